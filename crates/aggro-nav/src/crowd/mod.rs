//! Bodies that walk to goals, round walls and round each other.
//!
//! Every body has a [`Body`], which the others see. One with something to do also has a [`Walker`],
//! and a step touches only those. Walkers read the bodies as they were when the step began and write
//! only to themselves, so they can run in any order and on any thread.

mod avoid;
mod body;
mod changes;
mod crossing;
mod defs;
mod fan;
mod landing;
mod near;
mod ring;
mod route;
mod saved;
mod searches;
mod step;
mod walker;

use aggro_space::MAX_BODIES;
use fearless_simd::Level;
use glam::{Vec2, Vec3, Vec3Swizzles};

use body::{Body, Orders, Squeeze};
use changes::Changes;
pub use crossing::Crossing;
use crossing::Crossings;
pub use defs::{BodyDef, COASTING_DISTANCE, CrowdError, Goal, Mover, Progress};
use defs::{PLACING_RANGE, check_facing, check_position, check_range};
use near::BodyIndex;
use route::{ON_GROUND, track};
use step::Scratch;
use walker::{TELEPORT_DISTANCE, Walker};

use crate::mesh::{NONE, NavMesh, NavPoint};

/// Bodies that walk over navmeshes to their goals, and avoid each other.
///
/// Ids are the caller's, and index arrays: keep them dense. Each call that takes `meshes` must be
/// given the same ones.
#[derive(Debug, educe::Educe)]
#[educe(Clone)]
pub struct Crowd {
    bodies: Vec<Option<Body>>,
    orders: Vec<Orders>,
    index: BodyIndex,
    /// The first `busy` are in use. The others are kept for their memory.
    walkers: Vec<Walker>,
    busy: usize,
    /// How many have been added since all were last sorted.
    newcomers: usize,
    /// The [`Mover::Host`] bodies that have been moved since the last step, and from where.
    posed: Vec<(u32, Vec2)>,
    /// Those that had been moved before the last step, and so have a velocity.
    coasting: Vec<(u32, Vec2)>,
    moved: Vec<u32>,
    changes: Changes,
    crossings: Crossings,
    tick: u32,
    simd: Level,
    scratch: Scratch,
}

impl Default for Crowd {
    fn default() -> Self {
        Self::new()
    }
}

impl Crowd {
    /// An empty crowd.
    pub fn new() -> Self {
        Self {
            bodies: Vec::new(),
            orders: Vec::new(),
            index: BodyIndex::default(),
            walkers: Vec::new(),
            busy: 0,
            newcomers: 0,
            posed: Vec::new(),
            coasting: Vec::new(),
            moved: Vec::new(),
            changes: Changes::default(),
            crossings: Crossings::default(),
            tick: 0,
            simd: Level::new(),
            scratch: Scratch::default(),
        }
    }

    /// Chooses the instruction set. Results do not depend on it; the default is the fastest.
    pub fn set_simd_level(&mut self, level: Level) {
        self.simd = level;
    }

    /// Adds a body with no goal. A [`Mover::Crowd`] body is put on the nearest walkable point.
    pub fn insert(
        &mut self,
        id: u32,
        def: &BodyDef,
        position: Vec3,
        facing: Vec3,
        meshes: &[NavMesh],
    ) -> Result<(), CrowdError> {
        if id >= MAX_BODIES {
            return Err(CrowdError::IdTooLarge(id));
        }
        if self.contains(id) {
            return Err(CrowdError::IdInUse(id));
        }
        let BodyDef { radius, height, speed, turn_rate, layer, mesh, mover } = *def;
        check_range("radius", radius)?;
        check_range("height", height)?;
        check_range("speed", speed)?;
        check_range("turn_rate", turn_rate)?;
        let NavPoint { position, polygon } = place(mover, mesh, position, meshes)?;
        let body = Body {
            position,
            polygon,
            facing: check_facing(facing)?.unwrap_or(Vec2::Y),
            radius,
            height,
            layer,
            mover,
            mesh,
            ..Body::BLANK
        };
        let len = self.bodies.len().max(id as usize + 1);
        self.bodies.resize(len, None);
        self.orders.resize(len, Orders::default());
        self.bodies[id as usize] = Some(body);
        self.orders[id as usize] = Orders { goal: Goal::None, speed, turn_rate };
        self.index.insert(id, &body);
        Ok(())
    }

    /// Takes a body out. Those that chase or face it lose their goal in the next step.
    pub fn remove(&mut self, id: u32) -> Result<(), CrowdError> {
        self.body(id)?;
        self.leave_link(id);
        self.dismiss(id);
        self.changes.forget(id);
        self.index.remove(id);
        self.bodies[id as usize] = None;
        Ok(())
    }

    /// Reports where the host has moved a body, or teleports it. It keeps its goal.
    ///
    /// A `facing` with no direction on the ground plane leaves the facing as it is. A new position
    /// takes a body off its link, unless it is [`Mover::Steered`] and still near the link.
    ///
    /// Where a `Steered` body should look does not depend on `facing`, unless it is teleported: a
    /// host that lags would otherwise be sent its own old facings, in turns, for ever.
    #[inline]
    pub fn set_pose(
        &mut self,
        id: u32,
        position: Vec3,
        facing: Vec3,
        meshes: &[NavMesh],
    ) -> Result<(), CrowdError> {
        let mut old = *self.body(id)?;
        let facing = check_facing(facing)?.unwrap_or(old.facing);
        let stays_on = |crossing: Crossing| {
            position == old.position || old.mover == Mover::Steered && crossing.is_near(position)
        };
        let is_riding = old.is_crossing && self.crossing(id).is_some_and(stays_on);
        let mover = if is_riding { Mover::Host } else { old.mover };
        let NavPoint { position, polygon } = place(mover, old.mesh, position, meshes)?;
        if old.is_crossing && !is_riding {
            self.leave_link(id);
            old = *self.body(id)?;
        }
        let polygon = match old.mover {
            Mover::Host => self.ground_under(&old, position, meshes).unwrap_or(NONE),
            _ => polygon,
        };
        let shift = position.distance(old.position);
        let is_report = old.mover == Mover::Steered && shift <= TELEPORT_DISTANCE;
        let facing = if is_report { old.facing } else { facing };
        let body = self.bodies[id as usize].insert(Body { position, polygon, facing, ..old });
        self.index.update(id, body);
        if old.mover == Mover::Host {
            if shift > 0.0 && !std::mem::replace(&mut body.is_posed, true) {
                self.posed.push((id, old.at()));
            }
        } else if let Some(walker) = self.walkers.get_mut(old.walker as usize) {
            walker.displace(shift);
        } else if let Goal::Point { at, .. } = self.orders[id as usize].goal
            && shift > 0.0
            && at.distance(position) > old.restart_distance()
        {
            return self.change_goal(id, self.orders[id as usize].goal);
        }
        Ok(())
    }

    /// The polygon under a host-moved body's new position. Found once here, it serves all its chasers.
    #[inline]
    fn ground_under(&self, body: &Body, position: Vec3, meshes: &[NavMesh]) -> Option<u32> {
        let mesh = meshes.get(usize::from(body.mesh))?;
        if self.busy == 0 {
            return None;
        }
        let tracked =
            self.known_ground(body, body.mesh, mesh).and_then(|from| track(mesh, from, position));
        let is_under = |point: &NavPoint| point.position.xz() == position.xz();
        tracked.or_else(|| mesh.nearest(position, ON_GROUND).filter(is_under)).map(|at| at.polygon)
    }

    /// As [`Body::ground`], also when the mesh has changed since the last step.
    #[inline]
    fn known_ground(&self, body: &Body, index: u8, mesh: &NavMesh) -> Option<NavPoint> {
        let point = body.ground(index)?;
        if self.changes.has_seen(index, mesh) { Some(point) } else { mesh.relocate(point) }
    }

    /// Changes a body's speed, in metres a second.
    pub fn set_speed(&mut self, id: u32, speed: f32) -> Result<(), CrowdError> {
        self.body(id)?;
        check_range("speed", speed)?;
        self.orders[id as usize].speed = speed;
        Ok(())
    }

    /// Moves a body to another layer.
    pub fn set_layer(&mut self, id: u32, layer: u32) -> Result<(), CrowdError> {
        let body = Body { layer, ..*self.body(id)? };
        self.index.update(id, self.bodies[id as usize].insert(body));
        if let Some(walker) = self.walkers.get_mut(body.walker as usize) {
            walker.displace(0.0);
        }
        Ok(())
    }

    /// Gives a body a goal. Giving it the one that it has changes nothing, and is cheap.
    #[inline]
    pub fn set_goal(&mut self, id: u32, goal: Goal) -> Result<(), CrowdError> {
        self.body(id)?;
        if self.orders[id as usize].goal == goal { Ok(()) } else { self.change_goal(id, goal) }
    }

    fn change_goal(&mut self, id: u32, goal: Goal) -> Result<(), CrowdError> {
        self.check_goal(id, goal)?;
        self.changes.forget(id);
        let old = std::mem::replace(&mut self.orders[id as usize].goal, goal);
        let mut body = *self.body(id)?;
        if body.walker == NONE {
            body.walker = self.busy as u32;
            (self.busy, self.newcomers) = (self.busy + 1, self.newcomers.saturating_add(1));
            self.walkers.resize_with(self.walkers.len().max(self.busy), Walker::default);
        }
        let walker = &mut self.walkers[body.walker as usize];
        match (old, goal) {
            (Goal::Body { target: a, .. }, Goal::Body { target: b, .. }) if a == b => {
                walker.reconsider();
            }
            // It is only to turn, and would otherwise walk back by as much as it has coasted.
            (Goal::Point { .. }, Goal::Point { at, facing: Some(_) })
                if (body.mover, body.progress) == (Mover::Steered, Progress::Arrived)
                    && at.distance(body.position) <= COASTING_DISTANCE =>
            {
                walker.begin(id);
            }
            (_, Goal::None | Goal::Face(_)) => {
                walker.begin(id);
                (body.progress, body.velocity) = (Progress::Standing, Vec2::ZERO);
                body.squeeze = Squeeze::Nobody;
            }
            (_, Goal::Point { .. } | Goal::Body { .. }) => {
                walker.begin(id);
                body.progress = Progress::Moving;
            }
        }
        self.bodies[id as usize] = Some(body);
        Ok(())
    }

    fn check_goal(&self, id: u32, goal: Goal) -> Result<(), CrowdError> {
        if self.body(id)?.mover == Mover::Host {
            return Err(CrowdError::HostMoved(id));
        }
        match goal.target() {
            Some(target) if target == id => return Err(CrowdError::OwnTarget(id)),
            Some(target) => _ = self.body(target)?,
            None => {}
        }
        match goal {
            Goal::None | Goal::Face(_) => Ok(()),
            Goal::Body { within, .. } => check_range("within", within),
            Goal::Point { at, facing } => {
                check_facing(facing.unwrap_or_default())?;
                check_position(at)
            }
        }
    }

    /// Frees the walker of a body, if it has one.
    fn dismiss(&mut self, id: u32) {
        let slot = self.seat(id, NONE);
        if slot != NONE {
            self.busy -= 1;
            if slot as usize != self.busy {
                self.walkers.swap(slot as usize, self.busy);
                self.seat(self.walkers[slot as usize].id, slot);
            }
        }
    }

    /// Tells a body where its walker is, and returns where it was.
    fn seat(&mut self, id: u32, slot: u32) -> u32 {
        let body = self.bodies[id as usize].as_mut();
        body.map_or(NONE, |body| std::mem::replace(&mut body.walker, slot))
    }

    #[inline]
    fn body(&self, id: u32) -> Result<&Body, CrowdError> {
        self.bodies.get(id as usize).and_then(Option::as_ref).ok_or(CrowdError::UnknownId(id))
    }

    /// Whether a body has this id.
    #[inline]
    pub fn contains(&self, id: u32) -> bool {
        self.body(id).is_ok()
    }

    /// The bodies whose position or facing the last step changed.
    pub fn moved(&self) -> &[u32] {
        &self.moved
    }

    /// Where a body's feet are.
    #[inline]
    pub fn position(&self, id: u32) -> Option<Vec3> {
        self.body(id).ok().map(|body| body.position)
    }

    /// The level unit vector along which a body looks. For [`Mover::Steered`], where it should look.
    #[inline]
    pub fn facing(&self, id: u32) -> Option<Vec3> {
        self.body(id).ok().map(|body| level(body.facing))
    }

    /// A body's velocity on the ground plane in the last step. For [`Mover::Steered`], the one that
    /// it should have until the next.
    #[inline]
    pub fn velocity(&self, id: u32) -> Option<Vec3> {
        self.body(id).ok().map(|body| level(body.velocity))
    }

    /// A body's goal.
    pub fn goal(&self, id: u32) -> Option<Goal> {
        self.body(id).ok().map(|_| self.orders[id as usize].goal)
    }

    /// The point or the body that a body is walking to, unless it is at rest or has no speed.
    pub fn destination(&self, id: u32) -> Option<Vec3> {
        self.body(id).ok().filter(|body| body.is_moving())?;
        match self.orders[id as usize] {
            Orders { speed: 0.0, .. } => None,
            Orders { goal: Goal::Point { at, .. }, .. } => Some(at),
            Orders { goal, .. } => self.position(goal.target()?),
        }
    }

    /// How a body is doing with its goal.
    #[inline]
    pub fn progress(&self, id: u32) -> Option<Progress> {
        self.body(id).ok().map(|body| body.progress)
    }

    /// The corners that a moving body has yet to pass, and then the end of its way. A way over a link
    /// is planned up to the link's entrance, and goes straight to its end from there.
    pub fn path(&self, id: u32) -> impl Iterator<Item = Vec3> {
        let moving = self.body(id).ok().filter(|body| body.is_moving());
        let walker = moving.and_then(|body| self.walkers.get(body.walker as usize));
        walker.into_iter().flat_map(|walker| {
            let corners = walker.route.corners.iter().rev();
            corners.map(|corner| corner.point.position).chain(walker.end().map(|end| end.position))
        })
    }

    /// Whether a body could get to some point that is `within` metres of `target` in 3D, were no
    /// other body in the way. It is false if either is unknown. A body on a link counts from its far end.
    ///
    /// A [`Mover::Steered`] body with no mesh near it can, until its host leaves it standing in a chase.
    #[inline]
    pub fn can_reach(&self, id: u32, other: u32, within: f32, meshes: &[NavMesh]) -> bool {
        let (Ok(body), Ok(target)) = (self.body(id), self.body(other)) else { return false };
        let landing = self.crossing(id).map(|crossing| crossing.to);
        let is_near = |point: Vec3| point.distance(target.position) <= within;
        if is_near(landing.unwrap_or(body.position)) {
            return true;
        }
        let walker = self.walkers.get(body.walker as usize);
        let host_may_know = || {
            body.mover == Mover::Steered
                && !walker.is_some_and(|walker| walker.has_no_way_to(other))
        };
        let Some(mesh) = meshes.get(usize::from(body.mesh)) else { return host_may_know() };
        let is_current = self.changes.has_seen(body.mesh, mesh);
        if let Some(here) = self.known_ground(body, body.mesh, mesh) {
            let leads_to = |there| mesh.leads(mesh.island_of(here), mesh.island_of(there));
            let under = self.known_ground(target, body.mesh, mesh).filter(|_| within >= ON_GROUND);
            let end = || walker.and_then(Walker::end).filter(|end| is_near(end.position));
            if under.is_some_and(leads_to)
                || end().and_then(|end| mesh.relocate(end)).is_some_and(leads_to)
            {
                return true;
            }
        } else if is_current
            && walker.and_then(Walker::end).is_some_and(|end| is_near(end.position))
        {
            return true;
        }
        let footing = match landing {
            Some(landing) => mesh.nearest(landing, f32::INFINITY),
            None if is_current => body.footing(mesh),
            None => body.refooted(mesh, &mut vec![]),
        };
        let Some(footing) = footing else { return host_may_know() };
        mesh.nearest_from(mesh.island_of(footing), target.position, within).is_some()
    }
}

/// Where a body that is put at `position` stands.
#[inline]
fn place(
    mover: Mover,
    index: u8,
    position: Vec3,
    meshes: &[NavMesh],
) -> Result<NavPoint, CrowdError> {
    check_position(position)?;
    let unknown = CrowdError::UnknownMesh { index, count: meshes.len() };
    let mesh = meshes.get(usize::from(index)).ok_or(unknown);
    let exact = NavPoint { position, polygon: NONE };
    match mover {
        Mover::Host => Ok(exact),
        Mover::Steered if meshes.is_empty() => Ok(exact),
        Mover::Steered => mesh.map(|_| exact),
        Mover::Crowd => {
            mesh?.nearest(position, PLACING_RANGE).ok_or(CrowdError::NoGround(position))
        }
    }
}

fn level(direction: Vec2) -> Vec3 {
    Vec3::new(direction.x, 0.0, direction.y)
}
