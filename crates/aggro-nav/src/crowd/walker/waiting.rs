//! What a walker does when it is held up: go round to a free spot, wait, or squeeze past.
//!
//! Waiting spreads outward from those who have arrived, so a pack comes to rest layer by layer, and a
//! queue at a door, in which nobody has arrived, never does. Bodies that stand in the way for reasons
//! of their own are not shoved: in time the walker passes through them.

use fearless_simd::Simd;
use glam::{Vec2, Vec3Swizzles};

use super::Walker;
use super::stride::HORIZON;
use crate::crowd::body::Squeeze;
use crate::crowd::defs::Progress;
use crate::crowd::fan::Fan;
use crate::crowd::near::{Near, Neighbour};
use crate::crowd::ring::Ring;
use crate::crowd::route::Need;
use crate::crowd::step::Scene;
use crate::mesh::{NONE, NavMesh};

// Seconds without headway, after which a walker...
/// ...looks for a free spot on the ring round its target;
const LOOK_ROUND_AFTER: f32 = 0.15;
/// ...waits behind its mates, or follows another that is squeezing past;
const WAIT_AFTER: f32 = 0.4;
/// ...squeezes past idlers, or gives up on a spot;
const SQUEEZE_AFTER: f32 = 1.2;
/// ...squeezes past any stranger, and comes to rest even though it overlaps somebody.
const EXHAUSTED_AFTER: f32 = 3.0;

/// For how many seconds a walker goes round a ring at most.
const MAX_CIRCLING: f32 = 4.0;

/// For how many seconds a walker goes on squeezing after the last cause.
const SQUEEZE_TIME: f32 = 1.0;

/// A walker this many of its radii from its stop is near enough to care about the ring.
const RING_RANGE: f32 = 6.0;

/// The share of its radius that a walker must be able to gain for moving up to be worthwhile.
const WORTH_MOVING: f32 = 0.75;

/// How a walker is held up.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Holdup {
    /// Seconds since the last headway, and metres gained in them.
    stalled: f32,
    gained: f32,
    /// The free spot that it is going round to, or that it has given up on.
    spot: Option<Vec2>,
    circled: f32,
    /// How far it has moved in them.
    shift: Vec2,
    /// Whom it squeezes past, and for how many more seconds.
    squeeze: Squeeze,
    squeezing: f32,
    /// The room that it had when it began to wait.
    room: f32,
}

impl Holdup {
    /// Counts a `step` that should have been along `heading`.
    #[inline]
    pub fn count(&mut self, step: Vec2, heading: Vec2, speed: f32, dt: f32) {
        self.stalled += dt;
        self.shift += step;
        // Ground that is lost must be won back, or swaying to and fro would count as headway.
        self.gained = (self.gained + step.dot(heading)).max(-1.0);
        if self.gained >= (0.05 * speed).min(0.15) {
            (self.stalled, self.gained, self.shift) = (0.0, 0.0, Vec2::ZERO);
        }
        self.squeezing -= dt;
        if self.squeezing <= 0.0 {
            self.squeeze = Squeeze::Nobody;
        }
        self.circled += if self.spot.is_some() { dt } else { 0.0 };
    }

    /// Whom it has waited long enough to squeeze past.
    fn impatience(&self) -> Squeeze {
        // One that is getting somewhere sideways may yet find a way round.
        match self.stalled - self.shift.length().min(2.0) {
            EXHAUSTED_AFTER.. => Squeeze::Strangers,
            SQUEEZE_AFTER.. => Squeeze::Idlers,
            _ => Squeeze::Nobody,
        }
    }

    #[inline]
    pub fn is_exhausted(&self) -> bool {
        self.stalled >= EXHAUSTED_AFTER
    }

    #[inline]
    fn is_circling(&self) -> bool {
        self.spot.is_some() && self.circled < MAX_CIRCLING
    }
}

impl Walker {
    fn ring(&self) -> Ring {
        let footing = self.route.end.point;
        if self.aim.target != NONE && self.route.end.is_goal {
            Ring { footing, center: self.aim.at.xz(), radius: self.stop_distance(0.0) }
        } else {
            Ring { footing, center: footing.position.xz(), radius: 0.0 }
        }
    }

    fn is_near_ring(&self) -> bool {
        self.body.to_go < RING_RANGE * self.body.radius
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

    /// The point to head for instead of the route's, while it goes round to a free spot.
    #[inline]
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
        let stalled = self.holdup.stalled;
        if stalled < LOOK_ROUND_AFTER && !self.holdup.is_circling()
            || !scene.is_due(0.1, self.id)
            || self.route.need != Need::Nothing
            || !self.should_queue(scene, mesh, near, heading)
            || is_crowded && !self.holdup.is_exhausted()
        {
            return false;
        }
        self.holdup.room = self.room(simd, mesh, near);
        if self.holdup.room > WORTH_MOVING * self.body.radius && stalled < SQUEEZE_AFTER {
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
        let (ring, stalled) = (self.ring(), self.holdup.stalled);
        let is_ahead =
            |other: &&Neighbour| other.gap < 0.5 * HORIZON && other.offset.dot(heading) > 0.0;
        let is_blocked = near.neighbours.iter().filter(is_ahead).any(|other| !other.is_moving);
        let mut is_full = false;
        if !self.is_near_ring() && !self.holdup.is_circling() {
            self.holdup.spot = None;
        } else if is_blocked || self.holdup.is_circling() {
            let spot = self.free_spot(scene, mesh, near, 0.0);
            is_full = spot.is_none();
            self.holdup.spot = spot.filter(|_| ring.radius > 0.0 && self.route.is_straight());
            if stalled >= SQUEEZE_AFTER {
                self.holdup.circled = MAX_CIRCLING;
            }
        }
        if stalled < WAIT_AFTER || self.holdup.is_circling() {
            return false;
        }
        let goal = scene.orders[self.id as usize].goal;
        let ahead = near.neighbours.iter().filter(is_ahead);
        if is_blocked && is_full || ahead.clone().any(|other| ring.is_mate(scene, goal, other)) {
            return true;
        }
        let example = ahead.map(|other| other.squeeze.min(Squeeze::Idlers)).max();
        let squeeze = self.holdup.impatience().max(example.unwrap_or_default());
        if squeeze >= self.holdup.squeeze {
            (self.holdup.squeeze, self.holdup.squeezing) = (squeeze, SQUEEZE_TIME);
        }
        false
    }

    /// Takes those that it squeezes past, and those that squeeze past it, off its list of neighbours.
    #[inline]
    pub(super) fn squeeze(&mut self, scene: &Scene, near: &mut Near, heading: Vec2) {
        let mine =
            if self.body.to_go < self.body.radius { Squeeze::Nobody } else { self.holdup.squeeze };
        self.body.squeeze = Squeeze::Nobody;
        if mine == Squeeze::Nobody && near.neighbours.iter().all(|n| n.squeeze < Squeeze::Strangers)
        {
            return;
        }
        let (ring, goal) = (self.ring(), scene.orders[self.id as usize].goal);
        near.neighbours.retain(|other| {
            let is_idle =
                !other.is_moving && scene.orders[other.id as usize].goal.target().is_none();
            let needs = if is_idle { Squeeze::Idlers } else { Squeeze::Strangers };
            let is_stranger = other.id != self.aim.target
                && (other.is_against(heading)
                    || !other.is_moving && !ring.is_mate(scene, goal, other));
            if is_stranger && mine >= needs {
                self.body.squeeze = mine;
                if other.gap < 0.0 && other.offset.dot(heading) > 0.0 {
                    self.holdup.squeezing = SQUEEZE_TIME;
                }
            }
            !is_stranger || mine.max(other.squeeze) < needs
        });
    }

    /// How much nearer to its goal one straight move could bring it.
    #[inline(always)]
    fn room<S: Simd>(&self, simd: S, mesh: &NavMesh, near: &Near) -> f32 {
        let heading = (self.route.waypoint(self.aim.at) - self.body.at()).normalize_or(Vec2::X);
        let horizon = HORIZON.max(2.0 * self.body.radius);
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
        near.look(simd, scene, self.id, &self.body, HORIZON.max(2.0 * self.body.radius));
        if self.room(simd, mesh, near) > self.holdup.room + WORTH_MOVING * self.body.radius {
            return true;
        }
        if !self.is_near_ring() {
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
