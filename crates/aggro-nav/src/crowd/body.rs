//! What bodies know of each other.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::defs::{COASTING_DISTANCE, Goal, Mover, PLACING_RANGE, Progress};
use super::walker::RESTART_DISTANCE;
use crate::mesh::{NONE, NavMesh, NavPoint};

/// Whom a body passes through, having been held up for long.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    serde::Serialize,
    serde::Deserialize,
)]
pub(super) enum Squeeze {
    #[default]
    Nobody,
    /// Those that stand about and have no target.
    Idlers,
    /// Also those in other fights, and those that come the other way.
    Strangers,
}

/// The part of a body that its neighbours read. It is the same for all of them throughout a step.
#[derive(Clone, Copy, Debug, serde::Serialize, serde::Deserialize)]
#[repr(align(64))]
pub(super) struct Body {
    pub position: Vec3,
    /// The polygon under a [`Mover::Crowd`] body, or `NONE` while obstacles leave it no ground.
    /// A [`Mover::Host`] body may have one too.
    pub polygon: u32,
    pub facing: Vec2,
    pub velocity: Vec2,
    pub radius: f32,
    pub height: f32,
    pub layer: u32,
    /// How far it has yet to walk. The body with less has the right of way.
    pub to_go: f32,
    /// Its place among the walkers, while it has something to do.
    pub walker: u32,
    pub progress: Progress,
    pub mover: Mover,
    pub mesh: u8,
    pub squeeze: Squeeze,
    /// Whether the host has moved it since the last step.
    pub is_posed: bool,
    /// Whether it is on a link, and so on no polygon.
    pub is_crossing: bool,
}

impl Default for Body {
    fn default() -> Self {
        Self::BLANK
    }
}

impl Body {
    pub const BLANK: Self = Self {
        position: Vec3::ZERO,
        polygon: NONE,
        facing: Vec2::Y,
        velocity: Vec2::ZERO,
        radius: 0.0,
        height: 0.0,
        layer: 0,
        to_go: 0.0,
        walker: NONE,
        progress: Progress::Standing,
        mover: Mover::Host,
        mesh: 0,
        squeeze: Squeeze::Nobody,
        is_posed: false,
        is_crossing: false,
    };

    /// Where it stands on the mesh of that number, if that is known without a search.
    #[inline(always)]
    pub fn ground(&self, mesh: u8) -> Option<NavPoint> {
        let is_known = self.mesh == mesh && self.polygon != NONE && !self.is_crossing;
        is_known.then_some(NavPoint { position: self.position, polygon: self.polygon })
    }

    /// The point of its own mesh that it stands on, or is near.
    #[inline(always)]
    pub fn footing(&self, mesh: &NavMesh) -> Option<NavPoint> {
        if mesh.is_ground(self.polygon) {
            Some(NavPoint { position: self.position, polygon: self.polygon })
        } else if self.mover == Mover::Crowd {
            None
        } else {
            mesh.nearest(self.position, PLACING_RANGE)
        }
    }

    /// As [`Self::footing`], when the mesh may have changed under it. `cells` is memory to reuse.
    pub fn refooted(&self, mesh: &NavMesh, cells: &mut Vec<u32>) -> Option<NavPoint> {
        if self.mover != Mover::Crowd {
            return self.footing(mesh);
        }
        let old = NavPoint { position: self.position, polygon: self.polygon };
        mesh.relocate(old).or_else(|| mesh.way_out(self.position, cells))
    }

    /// How far from its point it may be at rest. A host takes a while to stop a body.
    #[inline(always)]
    pub fn restart_distance(&self) -> f32 {
        if self.mover == Mover::Steered { COASTING_DISTANCE } else { RESTART_DISTANCE }
    }

    #[inline(always)]
    pub fn at(&self) -> Vec2 {
        self.position.xz()
    }

    #[inline(always)]
    pub fn is_moving(&self) -> bool {
        self.progress == Progress::Moving
    }

    /// Whether the two are on one floor. The tolerance covers the error of a navmesh's heights.
    #[inline(always)]
    pub fn is_level_with(&self, other: &Self) -> bool {
        let rise = other.position.y - self.position.y;
        rise <= 0.9 * self.height && -rise <= 0.9 * other.height
    }
}

/// The part of a body that matters only while it has a goal.
#[derive(Clone, Copy, Debug, Default, serde::Serialize, serde::Deserialize)]
pub(super) struct Orders {
    pub goal: Goal,
    pub speed: f32,
    pub turn_rate: f32,
}

/// Turns a facing at a finite rate.
#[derive(Clone, Copy, Debug, Default, serde::Serialize, serde::Deserialize)]
pub(super) struct Turner {
    degrees: f32,
    /// The cosine and sine of `degrees`, or zero before the first turn.
    rotation: Vec2,
}

impl Turner {
    /// `facing`, turned by at most `degrees` toward `wanted`. Both are unit vectors.
    #[inline(always)]
    pub fn turn(&mut self, facing: Vec2, wanted: Vec2, degrees: f32) -> Vec2 {
        if degrees != self.degrees || self.rotation == Vec2::ZERO {
            let (sin, cos) = libm::sincosf(degrees.min(180.0).to_radians());
            *self = Self { degrees, rotation: Vec2::new(cos, sin) };
        }
        if degrees == 0.0 {
            facing
        } else if facing.dot(wanted) >= self.rotation.x || degrees >= 180.0 {
            wanted
        } else {
            let sin = self.rotation.y.copysign(facing.perp_dot(wanted));
            Vec2::new(self.rotation.x, sin).rotate(facing).normalize()
        }
    }
}
