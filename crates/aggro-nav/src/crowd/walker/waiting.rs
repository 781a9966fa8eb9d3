//! What a walker does when it is held up: go round to a free spot, wait, or squeeze past.
//!
//! Waiting spreads outward from those who have arrived, so a pack comes to rest layer by layer, and a
//! queue at a door, in which nobody has arrived, never does. Bodies that stand in the way for reasons
//! of their own are not shoved: in time the walker passes through them.

use fearless_simd::Simd;
use glam::{Vec2, Vec3Swizzles};

use super::Walker;
use crate::crowd::body::Squeeze;
use crate::crowd::defs::Progress;
use crate::crowd::fan::{Fan, Manner};
use crate::crowd::near::{Near, Neighbour};
use crate::crowd::ring::Ring;
use crate::crowd::route::Need;
use crate::crowd::step::Scene;
use crate::mesh::{NONE, NavMesh};

/// A walker this many of its radii from its stop is near enough to care about the ring.
const RING_RANGE: f32 = 6.0;

/// The share of its radius that a walker must be able to gain for moving up to be worthwhile.
const WORTH_MOVING: f32 = 0.75;

impl Walker {
    #[inline(always)]
    fn ring(&self) -> Ring {
        let footing = self.route.end.point;
        if self.aim.target != NONE && self.route.end.is_goal {
            Ring { footing, center: self.aim.at.xz(), radius: self.stop_distance(0.0) }
        } else {
            Ring { footing, center: footing.position.xz(), radius: 0.0 }
        }
    }

    /// Whether it is time for a walker that is waiting to look for room.
    #[inline(always)]
    pub(super) fn is_due_to_look(&self, scene: &Scene) -> bool {
        self.body.progress == Progress::Waiting
            && scene.is_due(if self.is_near_ring() { 0.4 } else { 1.0 }, self.id)
    }

    #[inline(always)]
    fn is_near_ring(&self) -> bool {
        self.body.to_go < RING_RANGE * self.body.radius
    }

    /// Whether it has a ring, and no wall is between it and the centre.
    fn can_circle(&self) -> bool {
        self.ring().radius > 0.0 && self.route.is_straight()
    }

    /// The nearest spot of the ring that is free by `margin`.
    fn free_spot(
        &self,
        scene: &Scene,
        mesh: &NavMesh,
        near: &mut Near,
        margin: f32,
    ) -> Option<Vec2> {
        let ring = self.ring();
        ring.survey(scene, self.id, &self.body, &mut near.occupants);
        ring.free_spot(mesh, self.body.at(), &near.occupants, margin)
    }

    /// How to choose among the free directions.
    #[inline(always)]
    pub(super) fn manner(&self, near: &Near, heading: Vec2) -> Manner {
        let (mut is_met, mut is_blocked, mut is_behind) = (false, false, false);
        for other in &near.neighbours {
            let is_ahead = (other.offset.dot(heading) > 0.0) & (other.id != self.aim.target);
            is_met |= is_ahead & other.is_against(heading);
            is_blocked |= is_ahead & !other.is_moving;
            is_behind |= is_ahead & other.is_moving & (other.to_go < self.body.to_go);
        }
        match (is_met, self.holdup.is_held_up()) {
            _ if is_blocked && self.holdup.is_settling() => Manner::QUEUEING,
            (true, _) => Manner::PASSING,
            (_, true) if is_blocked => Manner::SKIRTING,
            (_, true) if is_behind => Manner::QUEUEING,
            _ => Manner::WALKING,
        }
    }

    /// The point to head for instead of the route's, while it goes round to a free spot.
    #[inline(always)]
    pub(super) fn detour(&self) -> Option<Vec2> {
        let spot = self.holdup.spot.filter(|_| self.holdup.is_circling())?;
        self.route.is_straight().then(|| self.ring().way_round(&self.body, spot))
    }

    /// Decides what to do about being held up, and says whether it has come to rest.
    #[inline(always)]
    pub(super) fn gives_up<S: Simd>(
        &mut self,
        simd: S,
        scene: &Scene,
        mesh: &NavMesh,
        near: &mut Near,
        heading: Vec2,
        is_crowded: bool,
    ) -> bool {
        if !self.holdup.is_held_up() && !self.holdup.is_circling()
            || !scene.is_due(0.1, self.id)
            || self.route.need != Need::Nothing
            || !self.should_queue(scene, mesh, near, heading)
            || is_crowded && !self.holdup.is_exhausted()
        {
            return false;
        }
        self.holdup.room = self.room(simd, mesh, near);
        if self.holdup.room > WORTH_MOVING * self.body.radius && !self.holdup.is_impatient() {
            return false;
        }
        self.stop(if self.aim.target == NONE { Progress::Arrived } else { Progress::Waiting });
        true
    }

    /// Says whether waiting is right. If not, it may start to circle or to squeeze.
    fn should_queue(
        &mut self,
        scene: &Scene,
        mesh: &NavMesh,
        near: &mut Near,
        heading: Vec2,
    ) -> bool {
        let (ring, goal) = (self.ring(), scene.orders[self.id as usize].goal);
        let horizon = self.horizon();
        let is_ahead =
            |other: &&Neighbour| other.gap < 0.5 * horizon && other.offset.dot(heading) > 0.0;
        let is_blocked = near.neighbours.iter().filter(is_ahead).any(|other| !other.is_moving);
        let mut is_full = false;
        if !self.is_near_ring() && !self.holdup.is_circling() {
            self.holdup.spot = None;
        } else if is_blocked || self.holdup.is_circling() {
            let spot = self.free_spot(scene, mesh, near, 0.0);
            is_full = spot.is_none();
            self.holdup.spot = spot.filter(|_| self.can_circle());
            if self.holdup.is_impatient() {
                self.holdup.stop_circling();
            }
        }
        if self.holdup.is_circling() {
            return false;
        }
        let ahead = near.neighbours.iter().filter(is_ahead);
        // So near to its own fight, it does not push through another.
        let is_busy = |other: &Neighbour| {
            ring.radius > 0.0
                && self.is_near_ring()
                && !other.is_moving
                && scene.orders[other.id as usize]
                    .goal
                    .target()
                    .is_some_and(|target| target != self.aim.target)
        };
        if is_blocked
            && (is_full
                || ahead.clone().any(|other| ring.is_mate(scene, goal, other) || is_busy(other)))
        {
            self.holdup.meet_mate();
            return self.holdup.is_stuck();
        }
        if self.holdup.is_stuck() {
            let example = ahead.map(|other| other.squeeze.min(Squeeze::Idlers)).max();
            self.holdup.insist(self.holdup.impatience().max(example.unwrap_or_default()));
        }
        false
    }

    /// Takes those that it squeezes past, and those that squeeze past it, off its list of neighbours.
    #[inline(always)]
    pub(super) fn squeeze(&mut self, scene: &Scene, near: &mut Near, heading: Vec2) {
        let to_go = self.body.to_go;
        let mine = if to_go < self.body.radius { Squeeze::Nobody } else { self.holdup.squeeze() };
        self.body.squeeze = Squeeze::Nobody;
        if mine == Squeeze::Nobody && near.neighbours.iter().all(|n| n.squeeze < Squeeze::Strangers)
        {
            return;
        }
        let (ring, goal) = (self.ring(), scene.orders[self.id as usize].goal);
        // Only the head of a jam passes through others that walk. The rest follow in its wake.
        let leads = |other: &Neighbour| other.is_moving && other.to_go < to_go;
        let is_first =
            !near.neighbours.iter().any(|other| leads(other) && !other.is_against(heading));
        near.neighbours.retain(|other| {
            let needs = match (other.is_moving, scene.orders[other.id as usize].goal.target()) {
                _ if other.id == self.aim.target || ring.is_mate(scene, goal, other) => {
                    return true;
                }
                (false, None) => Squeeze::Idlers,
                (false, Some(_)) => Squeeze::Strangers,
                (true, _) if other.squeeze == Squeeze::Strangers && other.is_against(heading) => {
                    return false;
                }
                (true, _) if is_first && other.offset.dot(heading) > 0.0 => Squeeze::Strangers,
                (true, _) => return true,
            };
            if mine >= needs {
                self.body.squeeze = self.body.squeeze.max(needs);
                if other.gap < 0.0 && other.offset.dot(heading) > 0.0 {
                    self.holdup.insist(needs);
                }
            }
            mine < needs
        });
    }

    /// How much nearer to its goal one straight move could bring it.
    #[inline(always)]
    fn room<S: Simd>(&self, simd: S, mesh: &NavMesh, near: &Near) -> f32 {
        let heading = (self.route.waypoint(self.aim.at) - self.body.at()).normalize_or(Vec2::X);
        let horizon = self.horizon();
        Fan::new(simd, heading, horizon, 0.0, near.neighbours.iter()).room(simd, mesh, self.footing)
    }

    /// Whether a walker that is waiting can move up, or is the nearest to a spot that has come free.
    #[inline(always)]
    pub(super) fn has_room<S: Simd>(
        &mut self,
        simd: S,
        scene: &Scene,
        mesh: &NavMesh,
        near: &mut Near,
    ) -> bool {
        near.look(simd, scene, self.id, &self.body, self.horizon());
        if self.room(simd, mesh, near) > self.holdup.room + WORTH_MOVING * self.body.radius {
            return true;
        }
        if !self.is_near_ring() || !self.can_circle() {
            return false;
        }
        // The margin keeps a trembling target from opening and closing a spot.
        let Some(spot) = self.free_spot(scene, mesh, near, 0.05) else {
            self.holdup.spot = None;
            return false;
        };
        let ring = self.ring();
        let mine = spot.distance(self.body.at() - ring.center);
        let is_rival = |at: Vec2, contact: f32| at.length() > ring.radius + 0.5 * contact;
        self.holdup.spot.is_none()
            && !near.occupants.iter().any(|&(at, c, _)| is_rival(at, c) && at.distance(spot) < mine)
    }
}
