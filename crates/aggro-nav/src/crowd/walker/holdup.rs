//! Measures how long a walker has been getting nowhere.

use glam::Vec2;

use super::RESTART_DISTANCE;
use crate::crowd::body::Squeeze;

// Seconds without headway, after which a walker...
/// ...counts as held up, and looks for a free spot on the ring round its target;
const HELD_UP_AFTER: f32 = 0.15;
/// ...waits behind its mates, or follows another that is squeezing past;
const STUCK_AFTER: f32 = 0.4;
/// ...squeezes past idlers, or gives up on a spot;
const IMPATIENT_AFTER: f32 = 1.2;
/// ...squeezes past any stranger, or comes to rest even though it overlaps somebody.
const EXHAUSTED_AFTER: f32 = 5.0;

/// A walker goes round a ring for as long as it takes to walk this many of its radii.
const MAX_CIRCLING: f32 = 30.0;

/// For how many seconds a walker goes along the rim of its pack.
const MAX_SKIRTING: f32 = 1.5;

/// For how many seconds a walker goes on squeezing after the last cause.
const SQUEEZE_TIME: f32 = 1.0;

/// How a walker is held up.
#[derive(Clone, Copy, Debug, Default, serde::Serialize, serde::Deserialize)]
pub(super) struct Holdup {
    /// Seconds since the last headway.
    stalled: f32,
    /// How far it has moved since then, in all and toward the goal.
    shift: Vec2,
    gained: f32,
    /// How far it had to go at the last headway, and where the goal was.
    record: Option<(f32, Vec2)>,
    /// The free spot that it is going round to, or has given up on, and for how long it has been.
    pub spot: Option<Vec2>,
    circled: f32,
    /// Seconds since it first ran into a mate at rest.
    skirted: Option<f32>,
    /// Whom it squeezes past, and for how many more seconds.
    squeeze: (Squeeze, f32),
    /// The room that it had when it began to wait.
    pub room: f32,
}

impl Holdup {
    /// Lets `dt` seconds pass, in which it took a `step` that should have been along `heading`.
    /// At full speed it would have covered `radii` times its radius.
    #[inline(always)]
    pub fn count(&mut self, step: Vec2, heading: Vec2, dt: f32, radii: f32) {
        self.stalled += dt;
        self.shift += step;
        // Ground that is lost must be won back, or swaying to and fro would count as headway.
        self.gained = (self.gained + step.dot(heading)).max(-1.0);
        self.squeeze.1 -= dt;
        self.circled += if self.spot.is_some() { radii } else { 0.0 };
        self.skirted = self.skirted.map(|seconds| seconds + dt);
    }

    /// Notes any headway: both a move the right way, and less to go than the goal's own moves explain.
    #[inline(always)]
    pub fn judge(&mut self, to_go: f32, goal: Vec2, speed: f32) {
        let (record, anchor) = self.record.get_or_insert((f32::INFINITY, goal));
        if anchor.distance_squared(goal) > RESTART_DISTANCE * RESTART_DISTANCE {
            (*record, *anchor) = (*record + anchor.distance(goal), goal);
            (self.skirted, self.circled) = (None, 0.0);
        }
        let headway = (0.05 * speed).min(0.15);
        if self.gained >= headway && (to_go <= *record - 0.5 * headway || self.spot.is_some()) {
            *record = to_go;
            (self.stalled, self.gained, self.shift) = (0.0, 0.0, Vec2::ZERO);
        }
    }

    /// Forgets how near it has been, when that says nothing about being held up.
    #[inline(always)]
    pub fn clear_record(&mut self) {
        (self.record, self.skirted) = (None, None);
    }

    #[inline(always)]
    pub fn is_held_up(&self) -> bool {
        self.stalled >= HELD_UP_AFTER
    }

    pub fn is_stuck(&self) -> bool {
        self.stalled >= STUCK_AFTER
    }

    pub fn is_impatient(&self) -> bool {
        self.stalled >= IMPATIENT_AFTER
    }

    #[inline(always)]
    pub fn is_exhausted(&self) -> bool {
        self.stalled >= EXHAUSTED_AFTER
    }

    #[inline(always)]
    pub fn is_circling(&self) -> bool {
        self.spot.is_some() && self.circled < MAX_CIRCLING
    }

    pub fn stop_circling(&mut self) {
        self.circled = MAX_CIRCLING;
    }

    pub fn meet_mate(&mut self) {
        self.skirted.get_or_insert(0.0);
    }

    /// Whether it has looked for a better place in its pack for long enough.
    #[inline(always)]
    pub fn is_settling(&self) -> bool {
        self.skirted.is_some_and(|seconds| seconds >= MAX_SKIRTING) && !self.is_circling()
    }

    /// Whom it has waited long enough to squeeze past.
    pub fn impatience(&self) -> Squeeze {
        // One that is getting somewhere sideways may yet find a way round.
        match self.stalled - self.shift.length().min(2.0) {
            EXHAUSTED_AFTER.. => Squeeze::Strangers,
            IMPATIENT_AFTER.. => Squeeze::Idlers,
            _ => Squeeze::Nobody,
        }
    }

    /// Whom it squeezes past.
    #[inline(always)]
    pub fn squeeze(&self) -> Squeeze {
        if self.squeeze.1 > 0.0 { self.squeeze.0 } else { Squeeze::Nobody }
    }

    /// Squeezes past `whom` for a while, unless it already does more.
    pub fn insist(&mut self, whom: Squeeze) {
        if whom >= self.squeeze() {
            self.squeeze = (whom, SQUEEZE_TIME);
        }
    }
}
