//! A walker whose route has brought it to a link.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::holdup::Holdup;
use super::{Stride, Walker};
use crate::crowd::body::{Body, Squeeze};
use crate::crowd::defs::Mover;
use crate::crowd::step::Scene;
use crate::mesh::{NONE, NavMesh};

/// Walkers wait this many of their radii short of a link.
const LINE_IN_RADII: f32 = 2.5;

/// Seconds without room to land on a free link, after which a walker lands among strangers.
const PATIENCE: f32 = 2.0;

/// Seconds beyond the walk that a cleared walker has to step up, before it goes to the back.
const GRACE: f32 = 1.0;

/// A walker that has found no room looks again once in this many steps.
const LOOK_PERIOD: u32 = 4;

/// A walker's place in the line at a link. Times are in seconds.
#[derive(Clone, Copy, Debug, Default, serde::Serialize, serde::Deserialize)]
pub(in crate::crowd) struct Gate {
    pub hop: u32,
    waited: f32,
    /// For how long it has had leave to step up.
    cleared: f32,
    /// For how long the link has been free, with no room to land.
    blocked: f32,
}

impl Gate {
    /// The highest goes first.
    pub fn rank(&self) -> f32 {
        if self.cleared > 0.0 { f32::INFINITY } else { self.waited }
    }

    pub fn is_impatient(&self) -> bool {
        self.blocked >= PATIENCE
    }

    pub fn is_due_to_look(&self, tick: u32) -> bool {
        self.blocked == 0.0 || self.cleared > 0.0 || tick.is_multiple_of(LOOK_PERIOD)
    }

    pub fn stand_by(&mut self) {
        (self.cleared, self.blocked) = (0.0, 0.0);
    }

    pub fn find_no_room(&mut self, dt: f32) {
        (self.cleared, self.blocked) = (0.0, self.blocked + dt);
    }

    /// Lets it step up. One whose host does not move it soon loses its turn.
    pub fn clear(&mut self, dt: f32, speed: f32, body: &Body) {
        self.cleared += dt;
        if self.cleared > GRACE + 2.0 * dt + LINE_IN_RADII * body.radius / speed {
            *self = Self { hop: self.hop, ..Self::default() };
        }
    }

    pub fn is_at(&self, body: &Body, entrance: Vec3) -> bool {
        let tolerance = if body.mover == Mover::Steered { 0.2 } else { 0.02 };
        // Far from the origin, positions are coarser than that.
        let rounding = entrance.abs().max_element() * 4.0 * f32::EPSILON;
        body.at().distance(entrance.xz()) <= rounding.max(tolerance)
    }
}

impl Walker {
    /// Lines up if a link is just ahead, and says whether that takes the place of its usual step.
    #[inline]
    pub(super) fn lines_up(&mut self, scene: &Scene, mesh: &NavMesh) -> bool {
        let (hop, last) = (self.route.next_hop(), self.gate.take());
        hop != NONE && self.approach(scene, mesh, hop, last)
    }

    #[cold]
    fn approach(&mut self, scene: &Scene, mesh: &NavMesh, hop: u32, last: Option<Gate>) -> bool {
        let (start, entrance) = (self.footing.position.xz(), self.route.next().position);
        if mesh.hop(hop).is_none_or(|hop| hop.entrance.position != entrance) {
            self.route.clear();
            return true;
        }
        let (stride, line) = (self.stride(scene), LINE_IN_RADII * self.body.radius);
        let way = entrance.xz() - start;
        // It asks a step early, so as not to pause at a link that is free.
        if way.length() > line + 2.0 * stride {
            return false;
        }
        let gate = last.filter(|gate| gate.hop == hop).unwrap_or(Gate { hop, ..Gate::default() });
        self.gate = Some(Gate { waited: gate.waited + scene.dt, ..gate });
        if gate.cleared > 0.0 {
            self.follow_route(mesh, stride);
        } else if way.length() > line {
            return false;
        }
        self.find_height(scene);
        let heading = way.normalize_or(self.body.facing);
        self.finish_stride(scene, Stride { start, heading, is_crowded: false });
        self.response.stride = 0.0;
        // Those behind must give way, wherever they are bound.
        (self.body.to_go, self.body.squeeze) = (0.0, Squeeze::Nobody);
        self.holdup = Holdup::default();
        true
    }

    /// Leaves the ground. It plans afresh where it lands.
    pub fn take_off(&mut self) {
        self.route.clear();
        self.gate = None;
    }

    /// Its facing after a step on a link that spans `span`. On a ladder it does not turn.
    pub fn ride(&mut self, facing: Vec2, span: Vec2, degrees: f32) -> Vec2 {
        self.is_dozing = false;
        let wanted = if span.length() > 0.1 { span.normalize() } else { facing };
        self.turner.turn(facing, wanted, degrees)
    }
}
