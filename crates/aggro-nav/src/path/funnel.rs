//! Taut strings from one source, kept as a tree so that many routes share their beginnings.
//!
//! The strings to the two ends of a polygon's edge part at their last common knot and bend away from
//! each other. That is the funnel of the edge, and the string to any point behind the edge leaves it
//! at one of its knots. A funnel is thus two indices, and a search can afford one for every step.

use glam::Vec2;

/// A point that a string reaches.
#[derive(Clone, Copy, Debug)]
pub(super) struct Knot {
    pub at: Vec2,
    /// The length of the string from the source.
    pub length: f32,
    /// The knot before this one, which has a lower index. The source is knot 0, and its own parent.
    pub parent: u32,
    pub height: f32,
    /// A polygon that the knot lies on.
    pub polygon: u32,
}

/// The knots at the ends of an edge, as seen when walking through it.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Funnel {
    pub left: u32,
    pub right: u32,
}

impl Funnel {
    /// The last knot on the string to `point`, which lies behind the edge, and that string's length.
    #[inline]
    pub fn reach(self, knots: &[Knot], point: Vec2) -> (u32, f32) {
        let Self { mut left, mut right } = self;
        let last = loop {
            if left == right {
                break left;
            }
            // The later knot cannot be the one at which the strings part.
            let (index, side) = if left > right { (&mut left, 1.0) } else { (&mut right, -1.0) };
            let knot = &knots[*index as usize];
            let along = knot.at - knots[knot.parent as usize].at;
            if along.perp_dot(point - knot.at) * side > 0.0 {
                break *index;
            }
            *index = knot.parent;
        };
        let knot = &knots[last as usize];
        (last, knot.length + knot.at.distance(point))
    }

    /// The length of the shortest string to `goal` that touches the edge, if nothing else is in the way.
    #[inline]
    pub fn bound(self, knots: &[Knot], goal: Vec2) -> f32 {
        let (left, right) = (knots[self.left as usize].at, knots[self.right as usize].at);
        let ahead = (right - left).perp();
        let depth = ahead.dot(goal - left);
        // Touching the edge and turning back is as long as going on to the goal's mirror image.
        let mirror = if depth < 0.0 { 2.0 * depth / ahead.length_squared() } else { 0.0 };
        self.reach(knots, goal - ahead * mirror).1
    }

    /// At most the distance from the edge to `goal`.
    #[inline]
    pub fn gap(self, knots: &[Knot], goal: Vec2) -> f32 {
        let (left, right) = (knots[self.left as usize].at, knots[self.right as usize].at);
        goal.clamp(left.min(right), left.max(right)).distance(goal)
    }

    /// About the length of the shortest string to the edge.
    #[inline]
    pub fn distance(self, knots: &[Knot]) -> f32 {
        let (left, right) = (knots[self.left as usize].at, knots[self.right as usize].at);
        let knot = &knots[self.reach(knots, left.midpoint(right)).0 as usize];
        let edge = right - left;
        let share = (knot.at - left).dot(edge) / edge.length_squared().max(f32::MIN_POSITIVE);
        knot.length + knot.at.distance(left + edge * share.clamp(0.0, 1.0))
    }
}
