//! What is special about a body that the host moves: its steps are not the ones that were asked
//! for, and it may be where the crowd knows no ground.

use fearless_simd::Simd;
use glam::{Vec2, Vec3Swizzles};

use super::{RESTART_DISTANCE, STOP_MARGIN, Walker};
use crate::crowd::body::Body;
use crate::crowd::defs::{Mover, Progress};
use crate::crowd::near::Near;
use crate::crowd::ring::Ring;
use crate::crowd::step::Scene;
use crate::mesh::NONE;

/// The least and the most by which it may miss its stop.
const TOLERANCE: [f32; 2] = [0.05, 0.5];

/// Seconds for which the host has not moved it on, after which it...
/// ...waits behind its mates;
const BLOCKED_AFTER: f32 = 0.5;
/// ...is taken to have no way.
const STRANDED_AFTER: f32 = 3.0;

/// How the host has followed the velocities that it was given.
#[derive(Clone, Copy, Debug, Default, serde::Serialize, serde::Deserialize)]
pub(super) struct Response {
    /// How far it has moved the body since the last step.
    pub stride: f32,
    /// Where the body last got to, and for how many seconds it has been urged on from there.
    anchor: Vec2,
    urged: f32,
}

impl Walker {
    /// Judges what the host has made of the velocity of `seen`. Says whether that ended the walk.
    #[inline]
    pub(super) fn heed_host(&mut self, scene: &Scene, seen: &Body) -> bool {
        let (speed, response) = (scene.orders[self.id as usize].speed, &mut self.response);
        if response.anchor.distance(seen.at()) > RESTART_DISTANCE.min(0.5 * speed) {
            (response.anchor, response.urged) = (seen.at(), 0.0);
        } else if seen.velocity.length() > 0.5 * speed.min(seen.to_go / scene.dt) {
            response.urged += scene.dt;
        }
        let is_over = self.is_stranded() && self.aim.target == NONE;
        if is_over {
            self.stop(Progress::Arrived);
        }
        is_over
    }

    /// Whether the host has left it standing for so long that it seems to know no way.
    #[inline]
    fn is_stranded(&self) -> bool {
        self.response.urged >= STRANDED_AFTER
    }

    /// Whether it is stranded on its way to `target`.
    pub fn has_no_way_to(&self, target: u32) -> bool {
        self.aim.target == target && self.body.is_moving() && self.is_stranded()
    }

    /// A host that takes longer strides than this would step over its stop, to and fro.
    #[inline]
    pub(super) fn steered_tolerance(&self) -> f32 {
        self.response.stride.clamp(TOLERANCE[0], TOLERANCE[1])
    }

    /// Whether it has somewhere to go, and no ground to plan on.
    #[inline]
    pub(super) fn is_unmapped(&self) -> bool {
        self.body.mover == Mover::Steered
            && self.body.progress != Progress::Standing
            && !self.route.is_planned()
    }

    /// Points straight at the goal, and leaves the way to the host. Says whether it is on its way.
    #[inline(never)]
    pub(super) fn head_straight<S: Simd>(
        &mut self,
        simd: S,
        scene: &Scene,
        near: &mut Near,
    ) -> bool {
        self.footing.position = self.body.position;
        let was_moving = self.body.is_moving();
        self.body.to_go = self.straight_to_go(false).max(0.0);
        let is_at_stop = self.body.to_go <= self.steered_tolerance();
        let has_arrived = (is_at_stop || !was_moving) && self.straight_to_go(true) <= 0.0
            || self.is_stranded() && self.aim.target == NONE;
        let is_blocked = self.body.progress == Progress::Waiting
            || was_moving && self.response.urged >= BLOCKED_AFTER;
        if has_arrived {
            self.stop(Progress::Arrived);
        } else if is_blocked && self.is_behind_mate(simd, scene, near) {
            self.stop(Progress::Waiting);
        } else if !was_moving {
            self.set_off();
        }
        if self.body.is_moving() {
            let heading = (self.aim.at.xz() - self.body.at()).normalize_or(self.body.facing);
            self.body.velocity = heading * self.stride(scene).min(self.body.to_go) / scene.dt;
            self.turn(scene, heading);
        }
        self.body.is_moving()
    }

    /// As [`Self::to_go`], in a straight line. A goal on another floor is never near.
    fn straight_to_go(&self, is_resting: bool) -> f32 {
        let stop = match (is_resting, self.aim.target) {
            (false, _) => self.stop_distance(0.0),
            (true, NONE) => self.body.restart_distance(),
            (true, _) => self.stop_distance(STOP_MARGIN),
        };
        let offset = self.aim.at - self.body.position;
        let is_level = offset.y.abs() <= (0.9 * self.body.height).max(self.aim.stop + STOP_MARGIN);
        if is_level { offset.xz().length() - stop } else { offset.length() }
    }

    /// Whether one that is after the same target rests right in front of it.
    fn is_behind_mate<S: Simd>(&self, simd: S, scene: &Scene, near: &mut Near) -> bool {
        let (center, goal) = (self.aim.at.xz(), scene.orders[self.id as usize].goal);
        let ring = Ring { footing: self.footing, center, radius: self.stop_distance(STOP_MARGIN) };
        let way = center - self.body.at();
        near.look(simd, scene, self.id, &self.body, self.horizon());
        self.aim.target != NONE
            && near.neighbours.iter().any(|other| {
                let is_nearer = other.offset.distance_squared(way) < way.length_squared();
                is_nearer && ring.is_mate(scene, goal, other)
            })
    }
}
