//! A body with something to do: how it plans, when it stops and starts, and where it looks.

mod gate;
mod holdup;
mod news;
mod steered;
mod stride;
mod waiting;

use fearless_simd::Simd;
use glam::{Vec2, Vec3, Vec3Swizzles};
use prefetch_index::prefetch_index;

use super::body::{Body, Squeeze, Turner};
use super::defs::{Goal, Mover, Progress};
use super::near::Near;
use super::route::{End, Ends, Need, Route};
use super::step::Scene;
use crate::mesh::{NONE, NavMesh, NavPoint};
use gate::Gate;
use holdup::Holdup;
use steered::Response;
pub(super) use stride::Stride;

/// A chaser stops this much inside its `within`, and so stays at rest while its target trembles.
const STOP_MARGIN: f32 = 0.15;

/// A chaser that has come to touch its target starts again at this gap.
const TOUCH_MARGIN: f32 = 0.1;

/// A walker at rest short of its goal starts again when the goal has moved by this much.
pub(super) const RESTART_DISTANCE: f32 = 0.3;

/// A route is planned again after this many seconds for each metre that is left.
const SECONDS_PER_METRE: f32 = 0.025;

/// A standing body lets its target be this far from the line that it looks along.
const GAZE_TOLERANCE: f32 = 0.11;

/// Room for this many corners is made at once, so that a chase seldom allocates.
const USUAL_CORNERS: usize = 16;

/// A body that is moved farther than this at once has been teleported.
pub(super) const TELEPORT_DISTANCE: f32 = 2.0;

/// What a walker has done in its turn.
pub(super) enum Deed {
    Nothing,
    Change,
    /// Its footing has moved, and all that follows from that is still to be done.
    Stride(Stride),
}

/// A walker's goal as it is in this step.
#[derive(Clone, Copy, Debug, Default, serde::Serialize, serde::Deserialize)]
struct Aim {
    at: Vec3,
    /// The id of the body that is chased or faced, or `NONE`.
    target: u32,
    /// The distance to stop at.
    stop: f32,
    /// The distance on the ground plane at which it touches its target.
    touch: f32,
}

#[derive(Debug, serde::Serialize, serde::Deserialize, educe::Educe)]
#[educe(Clone)]
pub(super) struct Walker {
    pub id: u32,
    /// Its body as it will be after this step.
    pub body: Body,
    /// The point of the mesh that it stands on.
    pub footing: NavPoint,
    pub route: Route,
    /// Its place in the line at a link.
    pub gate: Option<Gate>,
    /// Whether it has nothing left to do.
    pub is_finished: bool,
    aim: Aim,
    /// How far the goal may move before a walker at rest looks again. Negative: look now.
    slack: f32,
    /// Whether it has left the line to its next corner since that was last checked.
    has_strayed: bool,
    /// Whether a wall has stopped it.
    has_bumped: bool,
    /// Whether the mesh has changed where it might want to go.
    has_news: bool,
    is_turning: bool,
    /// Whether its last turn changed nothing, and the host has not touched it since.
    pub is_dozing: bool,
    turner: Turner,
    holdup: Holdup,
    response: Response,
}

impl Default for Walker {
    fn default() -> Self {
        Self {
            id: NONE,
            body: Body::BLANK,
            footing: NavPoint { position: Vec3::ZERO, polygon: NONE },
            route: Route::default(),
            gate: None,
            is_finished: false,
            aim: Aim::default(),
            slack: 0.0,
            has_strayed: false,
            has_bumped: false,
            has_news: false,
            is_turning: true,
            is_dozing: false,
            turner: Turner::default(),
            holdup: Holdup::default(),
            response: Response::default(),
        }
    }
}

impl Walker {
    /// Starts afresh, for a new goal.
    pub fn begin(&mut self, id: u32) {
        self.route.clear();
        self.route.corners.reserve(USUAL_CORNERS);
        let route = std::mem::take(&mut self.route);
        *self = Self { id, route, turner: self.turner, ..Self::default() };
    }

    /// Looks again at whether it is near enough.
    pub fn reconsider(&mut self) {
        (self.slack, self.is_dozing) = (-1.0, false);
    }

    /// Takes note that the host has moved its body by `distance`.
    pub fn displace(&mut self, distance: f32) {
        self.slack -= distance;
        self.response.stride += distance;
        (self.has_strayed, self.is_dozing) = (true, false);
        if distance > TELEPORT_DISTANCE || distance > 0.0 && self.body.mover != Mover::Steered {
            self.route.clear();
            self.reconsider();
        }
    }

    /// Where its route ends.
    #[inline(always)]
    pub fn end(&self) -> Option<NavPoint> {
        self.route.is_planned().then_some(self.route.end.point)
    }

    /// Begins to fetch what its turn will read first.
    #[inline(always)]
    pub fn prefetch(&self, scene: &Scene) {
        prefetch_index(scene.bodies, self.id as usize);
        prefetch_index(scene.orders, self.id as usize);
        prefetch_index(scene.bodies, self.aim.target as usize);
        prefetch_index(&self.route.corners, self.route.corners.len().saturating_sub(1));
        if let Some(mesh) = scene.meshes.get(usize::from(self.body.mesh)) {
            mesh.prefetch_polygon(self.footing.polygon);
            mesh.prefetch_polygon(self.route.end.point.polygon);
        }
    }

    #[inline(always)]
    pub fn prefetch_body(&self) {
        prefetch_index(std::slice::from_ref(&self.body), 0);
    }

    /// Takes in its body and its goal, which the host may have changed, unless it can doze on.
    #[inline(always)]
    pub fn read(&mut self, scene: &Scene) {
        self.is_dozing = self.is_dozing
            && scene.news.is_empty()
            && scene.body(self.aim.target).is_some_and(|target| target.position == self.aim.at)
            && !self.is_due_to_look(scene);
        if !self.is_dozing {
            self.body = scene.body(self.id).copied().unwrap_or_default();
            self.is_finished = !self.take_aim(scene);
        }
    }

    /// Brings the route up to date, and says whether it needs a search.
    #[inline(always)]
    pub fn plan(&mut self, scene: &Scene, ends: &mut Ends) -> bool {
        if self.is_finished || self.body.progress == Progress::Standing || self.body.is_crossing {
            return false;
        }
        let mesh = scene.meshes.get(usize::from(self.body.mesh));
        let Some((mesh, footing)) = mesh.and_then(|mesh| Some((mesh, self.body.footing(mesh)?)))
        else {
            self.take_off();
            return false;
        };
        let island = mesh.island_of(footing);
        if self.route.is_planned() && !mesh.leads(island, mesh.island_of(self.route.end.point)) {
            self.route.clear();
        }
        self.footing = footing;
        let has_news = std::mem::take(&mut self.has_news);
        if has_news || self.is_route_stale(scene) {
            let from =
                if self.route.is_planned() && !has_news { self.route.end.point } else { footing };
            let under =
                scene.body(self.aim.target).and_then(|target| target.ground(self.body.mesh));
            let end = match under.filter(|&point| mesh.leads(island, mesh.island_of(point))) {
                Some(point) => End { point, goal: self.aim.at, is_goal: true },
                None => ends.find(mesh, self.body.mesh, island, from, self.aim.at, self.aim.target),
            };
            self.route.plan(mesh, footing, end);
            (self.has_strayed, self.has_bumped, self.slack) = (false, false, -1.0);
        } else if self.body.is_moving()
            && (self.has_bumped || self.has_strayed && scene.is_due(0.2, self.id))
        {
            self.route.check(mesh, footing);
            (self.has_strayed, self.has_bumped) = (false, false);
        }
        self.route.need != Need::Nothing
    }

    /// Reads the goal, and says whether there still is one.
    #[inline(always)]
    fn take_aim(&mut self, scene: &Scene) -> bool {
        let (target, within) = match scene.orders[self.id as usize].goal {
            Goal::None => return false,
            Goal::Point { at, .. } => {
                self.aim = Aim { at, target: NONE, stop: 0.0, touch: 0.0 };
                return true;
            }
            Goal::Face(target) => (target, 0.0),
            Goal::Body { target, within } => (target, within),
        };
        let Some(body) = scene.body(target) else { return false };
        // Stopping a hair inside leaves no doubt that they touch.
        let touch = (self.body.radius + body.radius - 0.01).max(0.0);
        self.aim = Aim { at: body.position, target, stop: (within - STOP_MARGIN).max(0.0), touch };
        true
    }

    #[inline(always)]
    fn is_route_stale(&self, scene: &Scene) -> bool {
        if !self.route.is_planned() {
            return true;
        }
        let drift = self.aim.at.distance(self.route.end.goal);
        if !self.body.is_moving() {
            return drift > self.slack;
        }
        let to_go = self.body.to_go;
        let distance = to_go.max(self.body.position.distance(self.aim.at));
        // Chasers of one target are due in the same steps, and so share their searches.
        let is_due = scene.is_due(distance * SECONDS_PER_METRE, self.aim.target);
        let may_arrive =
            self.route.end.is_goal && self.gate.is_none() && to_go <= drift + self.stride(scene);
        drift > 0.0
            && (self.has_bumped && self.route.corners.is_empty()
                || may_arrive
                || self.route.need == Need::Path
                || drift > distance * if is_due { 0.03 } else { 0.3 })
    }

    /// How far it can move in this step.
    #[inline(always)]
    fn stride(&self, scene: &Scene) -> f32 {
        scene.orders[self.id as usize].speed * scene.dt
    }

    /// The distance on the ground plane to stop at, with `margin` added.
    #[inline(always)]
    fn stop_distance(&self, margin: f32) -> f32 {
        let (stop, rise) = (self.aim.stop + margin, self.aim.at.y - self.footing.position.y);
        (stop * stop - rise * rise).max(0.0).sqrt().max(self.aim.touch + margin.min(TOUCH_MARGIN))
    }

    /// How far it has to walk until it stops or, with `is_resting`, until it would not start again.
    #[inline(always)]
    fn to_go(&self, is_resting: bool) -> f32 {
        let (to_end, to_goal) = self.route.lengths(self.footing.position.xz(), self.aim.at);
        let (margin, end_margin) =
            if is_resting { (STOP_MARGIN, self.body.restart_distance()) } else { (0.0, 0.0) };
        if self.route.end.is_goal && self.aim.target != NONE && self.route.need != Need::Path {
            (to_goal - self.stop_distance(margin)).min(to_end - margin)
        } else {
            to_end - end_margin
        }
    }

    /// Moves and turns.
    #[inline(always)]
    pub fn act<S: Simd>(&mut self, simd: S, scene: &Scene, near: &mut Near) -> Deed {
        let before = self.body;
        self.body.velocity = Vec2::ZERO;
        if self.is_finished {
            (self.body.progress, self.body.squeeze) = (Progress::Standing, Squeeze::Nobody);
            return Deed::Change;
        }
        if self.body.is_crossing {
            return Deed::Nothing;
        }
        let is_urged = self.body.mover == Mover::Steered && self.body.is_moving();
        if is_urged && self.heed_host(scene, &before) {
            self.gaze(scene);
            return Deed::Change;
        }
        if self.route.is_planned() {
            let mesh = &scene.meshes[usize::from(self.body.mesh)];
            if !self.body.is_moving() {
                self.rest(simd, scene, mesh, near);
            }
            if self.body.is_moving() {
                return self
                    .walk(simd, scene, mesh, near, &before)
                    .map_or(Deed::Change, Deed::Stride);
            }
        } else if self.is_unmapped() && self.head_straight(simd, scene, near) {
            self.response.stride = 0.0;
            return Deed::Change;
        }
        self.gaze(scene);
        let has_changed = self.is_finished
            || (self.body.facing, self.body.progress) != (before.facing, before.progress)
            || before.velocity != Vec2::ZERO;
        self.is_dozing = !has_changed && !self.body.is_moving() && self.route.need == Need::Nothing;
        if has_changed { Deed::Change } else { Deed::Nothing }
    }

    /// Starts again if the goal has moved away, or if room has appeared.
    #[inline(always)]
    fn rest<S: Simd>(&mut self, simd: S, scene: &Scene, mesh: &NavMesh, near: &mut Near) {
        if self.slack < 0.0 && self.route.need == Need::Nothing {
            if self.to_go(true) > 0.0 {
                self.set_off();
            } else {
                self.stop(Progress::Arrived);
            }
        } else if self.is_due_to_look(scene) && self.has_room(simd, scene, mesh, near) {
            self.set_off();
        }
    }

    fn set_off(&mut self) {
        self.body.progress = Progress::Moving;
        (self.holdup, self.response) = Default::default();
    }

    fn stop(&mut self, progress: Progress) {
        self.is_turning |= self.body.is_moving();
        self.gate = None;
        (self.body.progress, self.body.squeeze) = (progress, Squeeze::Nobody);
        if !self.route.is_planned() {
            return;
        }
        let End { point, goal, is_goal } = self.route.end;
        let drift = self.aim.at.distance(goal);
        self.slack = if !is_goal {
            drift + RESTART_DISTANCE.max(0.1 * point.position.distance(goal))
        } else if progress == Progress::Waiting {
            drift + RESTART_DISTANCE
        } else {
            (-self.to_go(true) - drift).max(0.0)
        };
    }

    /// Turns a body at rest to where it should look.
    #[inline(always)]
    fn gaze(&mut self, scene: &Scene) {
        let (facing, offset) = (self.body.facing, self.aim.at.xz() - self.body.at());
        let wanted = match scene.orders[self.id as usize].goal {
            Goal::Point { facing, .. } => facing.unwrap_or_default().xz(),
            _ => offset,
        };
        self.is_turning |= facing.perp_dot(offset).abs() > GAZE_TOLERANCE
            || facing.dot(offset) < -GAZE_TOLERANCE
            || self.aim.target == NONE;
        if self.is_turning {
            let wanted = wanted.try_normalize().unwrap_or(facing);
            self.turn(scene, wanted);
            self.is_turning = self.body.facing != wanted && self.body.facing != facing;
            self.is_finished = self.aim.target == NONE
                && self.body.progress == Progress::Arrived
                && !self.is_turning;
        }
    }

    #[inline(always)]
    fn turn(&mut self, scene: &Scene, wanted: Vec2) {
        let degrees = scene.orders[self.id as usize].turn_rate * scene.dt;
        self.body.facing = self.turner.turn(self.body.facing, wanted, degrees);
    }
}
