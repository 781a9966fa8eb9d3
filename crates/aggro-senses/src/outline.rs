//! The view as a polygon, for drawing.
//!
//! A [`LineTest`] gives distances and no triangles, so corners are found by halving the angle
//! between two rays until the wall between them is straight.

use std::f32::consts::{PI, TAU};

use aggro_space::{Blocks, Line, LineTest, Vec3};
use glam::{Vec2, Vec3Swizzles, vec2, vec3};

use crate::{Sight, SightError};

/// The widest angle between two rays.
const STEP: f32 = TAU / 720.0;
const MAX_HALVINGS: u32 = 12;
/// Metres by which the polygon may be off, where floats are that fine.
const TOLERANCE: f32 = 0.002;

impl Sight {
    /// What `observer` has in view at the height of its eye, clipped by the walls, as a polygon at
    /// the height of its feet. A cone with no near range starts at the feet. A blind body's is empty.
    pub fn outline(&self, observer: u32, lines: &dyn LineTest) -> Result<Vec<Vec3>, SightError> {
        let Self { bodies, profiles, .. } = self;
        let body = bodies.get(observer)?;
        let view = profiles[body.profile].def.view.ok_or(SightError::NoView(observer))?;
        let Some(eye) = body.eye(profiles) else { return Ok(Vec::new()) };

        let heading = libm::atan2f(body.facing.x, body.facing.z);
        // A tilted cone cuts the level plane at another angle than its own.
        let half = libm::acosf((eye.find.cos / body.facing.xz().length()).clamp(-1.0, 1.0));
        let rounding = (body.position.abs().max_element() + view.range) * 4.0 * f32::EPSILON;
        let from = body.above_feet(eye.height);
        let sweep = |range| Sweep { lines, from, range, tolerance: TOLERANCE + rounding };

        let near_range = view.near_range.min(view.range);
        let mut corners = sweep(near_range).corners(heading + half, 2.0 * (PI - half));
        corners.extend(sweep(view.range).corners(heading - half, 2.0 * half));
        Ok(corners.iter().map(|at| body.position + vec3(at.x, 0.0, at.y)).collect())
    }
}

/// Level rays of one length from one point.
struct Sweep<'a> {
    lines: &'a dyn LineTest,
    from: Vec3,
    range: f32,
    tolerance: f32,
}

#[derive(Clone, Copy)]
struct Sample {
    angle: f32,
    /// Where the ray stops, from the eye.
    end: Vec2,
    is_blocked: bool,
}

impl Sweep<'_> {
    /// The corners of the sector that begins at the angle `start`.
    fn corners(&self, start: f32, width: f32) -> Vec<Vec2> {
        if width < 1e-5 {
            return Vec::new();
        }
        if self.range == 0.0 {
            return vec![Vec2::ZERO];
        }
        let steps = (width / STEP).ceil() as u32;
        let mut last = self.cast(start);
        let mut ends = vec![last.end];
        for step in 1..=steps {
            let next = self.cast(start + width * step as f32 / steps as f32);
            self.refine(last, next, MAX_HALVINGS, &mut ends);
            last = next;
        }
        let mut corners = vec![ends[0]];
        self.simplify(&ends, &mut corners);
        corners
    }

    fn cast(&self, angle: f32) -> Sample {
        let direction = vec2(libm::sinf(angle), libm::cosf(angle));
        let to = self.from + vec3(direction.x, 0.0, direction.y) * self.range;
        let hit = self.lines.first_hit(Line { from: self.from, to }, Blocks::SIGHT);
        let distance = hit.as_ref().map_or(self.range, |hit| hit.distance.min(self.range));
        Sample { angle, end: direction * distance, is_blocked: hit.is_some() }
    }

    /// Appends the ends of the rays that are needed after `a`, up to and including `b`.
    fn refine(&self, a: Sample, b: Sample, halvings: u32, ends: &mut Vec<Vec2>) {
        let is_wide = (b.angle - a.angle) * self.range > self.tolerance / 16.0;
        if halvings > 0 && is_wide && (a.is_blocked || b.is_blocked) {
            let middle = self.cast(a.angle.midpoint(b.angle));
            // The bisector of an angle cuts the opposite side in the ratio of the other two.
            let (near, far) = (a.end.length(), b.end.length());
            let on_straight_wall = a.end.lerp(b.end, near / (near + far).max(f32::MIN_POSITIVE));
            if middle.end.distance(on_straight_wall) > self.tolerance / 2.0 {
                self.refine(a, middle, halvings - 1, ends);
                return self.refine(middle, b, halvings - 1, ends);
            }
        }
        ends.push(b.end);
    }

    /// Appends those of `points` after the first that are corners (Douglas and Peucker's method).
    fn simplify(&self, points: &[Vec2], corners: &mut Vec<Vec2>) {
        let (first, last) = (points[0], points[points.len() - 1]);
        let offsets =
            (1..points.len() - 1).map(|i| (i, distance_to_segment(points[i], first, last)));
        match offsets.max_by(|a, b| a.1.total_cmp(&b.1)) {
            Some((farthest, offset)) if offset > self.tolerance => {
                self.simplify(&points[..=farthest], corners);
                self.simplify(&points[farthest..], corners);
            }
            _ => {
                // A wall that is parallel to a chord can be cut anywhere along its length.
                if let [.., before, cut] = corners[..]
                    && distance_to_segment(cut, before, last) < self.tolerance / 2.0
                {
                    corners.pop();
                }
                corners.push(last);
            }
        }
    }
}

fn distance_to_segment(point: Vec2, a: Vec2, b: Vec2) -> f32 {
    let along = (point - a).dot(b - a) / a.distance_squared(b).max(f32::MIN_POSITIVE);
    point.distance(a.lerp(b, along.clamp(0.0, 1.0)))
}
