//! How the host moves its own bodies: along a route, along a path, or at random.

use aggro::nav::{NavPoint, PathFinder};
use aggro::{Entity, Error, NavMesh, Vec3, World};
use aggro_space::is_in_world;
use glam::{Vec2, Vec3Swizzles};

use super::ground::{Ground, Grounds, footing, lies_in, on_the_level, random_direction};
use crate::scene::{Place, RouteKey, Spawn};

/// The shortest and the longest stretch that a roamer walks before it turns, in metres.
const STROLL: [f32; 2] = [3.0, 12.0];

#[derive(Clone, serde::Serialize, serde::Deserialize)]
pub(super) struct Motion {
    course: Course,
    faces_ahead: bool,
}

#[derive(Clone, serde::Serialize, serde::Deserialize)]
enum Course {
    Route(#[serde(skip)] Vec<RouteKey>),
    Walk(Walk),
    Roam(Roam),
}

#[derive(Clone, serde::Serialize, serde::Deserialize)]
struct Walk {
    #[serde(skip)]
    ground: Ground,
    #[serde(skip)]
    speed: f32,
    at: Vec2,
    /// Follows `at` over the mesh, which gives the height on the walker's own floor.
    below: NavPoint,
    /// The corners still to come, the next one last.
    corners: Vec<Vec3>,
    goal: Vec3,
    /// The revision of the mesh that the path was found on.
    revision: u64,
}

#[derive(Clone, serde::Serialize, serde::Deserialize)]
struct Roam {
    #[serde(skip)]
    ground: Ground,
    #[serde(skip)]
    speed: f32,
    at: NavPoint,
    /// The revision of the mesh that `at` is of.
    revision: u64,
    area: [Vec2; 2],
    heading: Vec2,
    /// Metres until the next turn.
    left: f32,
    /// The state of its random numbers.
    seed: u64,
}

impl Motion {
    pub fn route(keys: &[RouteKey], faces_ahead: bool) -> Self {
        Self { course: Course::Route(keys.to_vec()), faces_ahead }
    }

    /// Along the shortest path, or as near to `to` as there is a way.
    pub fn walk(
        mesh: &NavMesh,
        ground: Ground,
        from: Vec3,
        to: Vec3,
        speed: f32,
    ) -> Result<Self, Error> {
        Ok(Self {
            course: Course::Walk(Walk::plan(mesh, ground, from, to, speed)?),
            faces_ahead: true,
        })
    }

    pub fn roam(
        ground: Ground,
        at: NavPoint,
        area: [Vec2; 2],
        speed: f32,
        random: fastrand::Rng,
    ) -> Self {
        let (heading, seed) = (Vec2::ZERO, random.get_seed());
        let roam = Roam { ground, speed, at, revision: 0, area, heading, left: 0.0, seed };
        Self { course: Course::Roam(roam), faces_ahead: true }
    }

    /// Fills in what a save leaves to the scene. Returns whether the body can go on with it.
    pub fn resume(
        &mut self,
        who: Entity,
        spawn: &Spawn,
        world: &mut World,
        grounds: &Grounds,
    ) -> bool {
        let mut walker = |point: NavPoint| {
            let kind = world.status(who).ok()?.kind;
            let ground = grounds.prepare(world, kind).ok()?;
            // A number means nothing in a mesh that was baked anew, so the body then looks afresh.
            let is_lost = !lies_in(grounds.mesh(world, ground), point);
            Some((ground, world.kind_def(kind).ok()?.speed, is_lost))
        };
        match (&mut self.course, &spawn.place) {
            (Course::Route(saved), Place::Route { keys, .. }) => saved.clone_from(keys),
            (Course::Route(_), _) => return false,
            (Course::Walk(walk), _) => {
                let Some((ground, speed, is_lost)) = walker(walk.below) else { return false };
                (walk.ground, walk.speed) = (ground, speed);
                walk.revision = if is_lost { u64::MAX } else { walk.revision };
                return walk
                    .corners
                    .iter()
                    .chain([&walk.goal, &walk.position()])
                    .copied()
                    .all(is_in_world);
            }
            (Course::Roam(roam), _) => {
                let Some((ground, speed, is_lost)) = walker(roam.at) else { return false };
                (roam.ground, roam.speed) = (ground, speed);
                roam.revision = if is_lost { u64::MAX } else { roam.revision };
                return roam.heading.length() < 2.0 && is_in_world(roam.at.position);
            }
        }
        true
    }

    /// Leaves the body's facing alone from now on.
    pub fn keep_facing(&mut self) {
        self.faces_ahead = false;
    }

    /// Moves `who` to its place for the coming tick. Returns whether it has further to go.
    pub fn advance(&mut self, who: Entity, world: &mut World, grounds: &Grounds) -> bool {
        let Some(status) = world.status(who).ok().filter(|status| !status.dead) else {
            return false;
        };
        let tick_rate = world.tick_rate();
        let (position, goes_on) = match &mut self.course {
            Course::Route(keys) => on_route(keys, world.ticks() as f64 / f64::from(tick_rate)),
            Course::Walk(walk) => walk.advance(grounds.mesh(world, walk.ground), tick_rate),
            Course::Roam(roam) => roam.advance(grounds.mesh(world, roam.ground), tick_rate),
        };
        let ahead = (position - status.position).with_y(0.0).try_normalize();
        let facing = ahead.filter(|_| self.faces_ahead).unwrap_or(status.facing);
        world.set_pose(who, position, facing).is_ok() && goes_on
    }
}

fn on_route(keys: &[RouteKey], time: f64) -> (Vec3, bool) {
    let passed = keys.partition_point(|key| key.time.0 <= time);
    let last = keys[passed.saturating_sub(1)];
    let Some(next) = keys.get(passed).filter(|_| passed > 0) else {
        return (last.at.point(), passed == 0);
    };
    let share = (time - last.time.0) / (next.time.0 - last.time.0);
    (last.at.point().as_dvec3().lerp(next.at.point().as_dvec3(), share).as_vec3(), true)
}

impl Walk {
    fn plan(
        mesh: &NavMesh,
        ground: Ground,
        from: Vec3,
        goal: Vec3,
        speed: f32,
    ) -> Result<Self, Error> {
        let below = footing(mesh, from)?;
        let end = mesh.nearest_on(mesh.island_of(below), goal, f32::INFINITY).unwrap_or(below);
        let mut corners = Vec::new();
        let mut finder = PathFinder::new();
        finder.takes_links = false;
        finder.find(mesh, below, end, &mut corners);
        corners.reverse();
        Ok(Self { ground, speed, at: from.xz(), below, corners, goal, revision: mesh.revision() })
    }

    fn position(&self) -> Vec3 {
        on_the_level(self.at).with_y(self.below.position.y)
    }

    fn advance(&mut self, mesh: &NavMesh, tick_rate: u32) -> (Vec3, bool) {
        if self.revision != mesh.revision() {
            match Self::plan(mesh, self.ground, self.position(), self.goal, self.speed) {
                Ok(walk) => *self = walk,
                Err(_) => return (self.position(), false),
            }
        }
        let mut stride = self.speed / tick_rate as f32;
        while let Some(&corner) = self.corners.last().filter(|_| stride > 0.0) {
            let to = self.at.move_towards(corner.xz(), stride);
            stride -= self.at.distance(corner.xz());
            self.at = to;
            let reached = self.corners.pop_if(|_| to == corner.xz());
            let at_corner = reached.and_then(|corner| footing(mesh, corner).ok());
            self.below = at_corner.unwrap_or_else(|| mesh.slide(self.below, to));
        }
        (self.position(), !self.corners.is_empty())
    }
}

impl Roam {
    /// Straight stretches need no path search, so a roamer costs one short walk on the mesh.
    fn advance(&mut self, mesh: &NavMesh, tick_rate: u32) -> (Vec3, bool) {
        const TRIES: usize = 4;
        if self.revision != mesh.revision() {
            let Ok(at) = footing(mesh, self.at.position) else { return (self.at.position, true) };
            (self.at, self.revision) = (at, mesh.revision());
        }
        let stride = self.speed / tick_rate as f32;
        let outside = |point: Vec2| point.distance_squared(point.clamp(self.area[0], self.area[1]));
        for _ in 0..TRIES {
            if self.left <= 0.0 {
                let mut random = fastrand::Rng::with_seed(self.seed);
                self.heading = random_direction(&mut random);
                self.left = STROLL[0] + (STROLL[1] - STROLL[0]) * random.f32();
                self.seed = random.get_seed();
            }
            let from = self.at.position.xz();
            let walk = mesh.walk(self.at, from + self.heading * stride);
            if walk.wall.is_none() && outside(walk.end) <= outside(from) {
                self.at = mesh.point(walk.polygon, walk.end);
                self.left -= stride;
                break;
            }
            self.left = 0.0;
        }
        (self.at.position, true)
    }
}
