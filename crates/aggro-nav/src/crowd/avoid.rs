//! Keeps a walker's step out of its neighbours.
//!
//! Two bodies split the gap between them, each by the same rule, and neither steps past its share.
//! Standing still is always allowed, so no new overlap arises whatever the others do. That alone
//! would lock up in a doorway. So the one with farther to go also keeps a little distance, and backs
//! off as the other takes it.

use glam::Vec2;

use super::body::Body;
use super::near::Neighbour;

/// How deep bodies may press into each other, in metres.
const GIVE: f32 = 0.02;

/// Bodies that overlap by more than this step apart before they come to rest.
pub(super) const CROWDED: f32 = 0.035;

/// Bodies that overlap by more than this are a pile, in which they may pass through each other.
const PILED: f32 = 0.12;

/// A pile pushes a body that is more than this many of its radii from its goal by at most this
/// share of a stride. Otherwise the pushes would drown out the goal, and the core would never leave.
const FAR_IN_RADII: f32 = 25.0;
const FAR_PUSH: f32 = 0.6;

/// The distance kept from a body with the right of way.
const COURTESY: f32 = 0.1;

/// A step's limit along one direction.
#[derive(Clone, Copy, Debug)]
struct Limit {
    id: u32,
    direction: Vec2,
    /// Never negative.
    hard: f32,
    /// At most `hard`. If it is negative, the walker should back off.
    soft: f32,
}

/// The limits that a walker's closest neighbours set to its step.
#[derive(Clone, Debug, Default)]
pub(super) struct Limits {
    /// They are applied in turn, and the most pressing has the last word.
    limits: Vec<Limit>,
    stride: f32,
    longest_push: f32,
}

impl Limits {
    /// Sets the limits for the body `me`, as its neighbours see it, which can move by `stride`.
    #[inline(always)]
    pub fn set(
        &mut self,
        id: u32,
        me: &Body,
        target: u32,
        stride: f32,
        dt: f32,
        all: &[Neighbour],
    ) {
        self.limits.clear();
        self.stride = stride;
        let is_far = me.to_go > FAR_IN_RADII * me.radius;
        self.longest_push = if is_far { FAR_PUSH * stride } else { f32::INFINITY };
        for other in all.iter().filter(|other| other.gap < 2.0 * stride + COURTESY) {
            let direction = other.direction(id);
            let gap = (other.gap + GIVE).max(0.0);
            let mut hard = match (me.is_moving(), other.is_moving) {
                (true, true) => {
                    let drift = (me.velocity + other.velocity).dot(direction) * dt;
                    (0.5 * (gap + drift)).max(0.0).min(gap)
                }
                (true, false) => gap,
                (false, true) => 0.0,
                (false, false) => 0.5 * gap,
            };
            let mut soft = hard;
            if other.id != target {
                if other.is_moving && (other.to_go, other.id) < (me.to_go, id) {
                    soft = soft.min(other.gap - COURTESY + other.velocity.dot(direction) * dt);
                }
                if other.gap < -CROWDED {
                    soft = soft.min(other.gap);
                }
                if other.gap < -PILED {
                    hard = f32::INFINITY;
                }
            }
            if soft < stride {
                self.limits.push(Limit { id: other.id, direction, hard, soft });
            }
        }
        self.limits.sort_unstable_by(|a, b| b.soft.total_cmp(&a.soft).then(a.id.cmp(&b.id)));
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.limits.is_empty()
    }

    /// The allowed step that is most like `step`.
    #[inline(always)]
    pub fn bend(&self, mut step: Vec2) -> Vec2 {
        let mut out_of_pile = Vec2::ZERO;
        for limit in &self.limits {
            if limit.hard == f32::INFINITY {
                out_of_pile += limit.direction * limit.soft;
            } else {
                let allowed = limit.soft.max(-0.5 * self.stride);
                step -= limit.direction * (step.dot(limit.direction) - allowed).max(0.0);
            }
        }
        step += out_of_pile.clamp_length_max(self.longest_push);
        step = step.clamp_length_max(self.stride);
        for limit in &self.limits {
            step -= limit.direction * (step.dot(limit.direction) - limit.hard).max(0.0);
        }
        step * self.allowed_share(step)
    }

    /// The share of `step` that passes no hard limit.
    #[inline(always)]
    pub fn allowed_share(&self, step: Vec2) -> f32 {
        // Without the tolerance, rounding would stop a step that slides along a limit of zero.
        let share = |limit: &Limit| (limit.hard + 1e-4) / step.dot(limit.direction).max(1e-9);
        self.limits.iter().map(share).fold(1.0, f32::min)
    }
}
