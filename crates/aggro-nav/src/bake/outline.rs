//! Cuts a floor's rectangle into faces with its widened walls. Points are in the body's `unit`.

use std::f64::consts::SQRT_2;

use glam::DVec2;
use i_triangle::i_overlay::core::fill_rule::FillRule;
use i_triangle::i_overlay::core::overlay::{Overlay, ShapeType};
use i_triangle::i_overlay::core::overlay_rule::OverlayRule;
use i_triangle::i_overlay::i_float::int::point::IntPoint;

use super::Body;
use super::floors::Floor;

pub(super) type Point = IntPoint<i32>;

/// An outline followed by its holes.
pub(super) type Face = Vec<Vec<Point>>;

/// Half a side of the octagon round a unit circle.
const BEVEL: f64 = SQRT_2 - 1.0;

/// How far an outline may be moved to save a corner, as a share of the radius.
const TOLERANCE: f64 = 0.08;

pub(super) fn vector(point: Point) -> DVec2 {
    DVec2::new(point.x.into(), point.y.into())
}

/// What is left of the floor's rectangle at a radius from every wall.
pub(super) fn faces(floor: &Floor, body: &Body) -> Vec<Face> {
    let point = |at: DVec2| {
        let at = (at / body.unit).round().as_ivec2();
        Point::new(at.x, at.y)
    };
    let (min, max) = (point(floor.rect.min), point(floor.rect.max));
    let strokes = strokes(floor, body);
    let mut overlay = Overlay::new(8 * strokes.len() + 4);
    let frame = [min, Point::new(max.x, min.y), max, Point::new(min.x, max.y)];
    overlay.add_contour(&frame, ShapeType::Subject);
    for stroke in strokes {
        overlay.add_contour(&stroke.widened(body.radius).map(point), ShapeType::Clip);
    }
    let mut faces = overlay.overlay(OverlayRule::Difference, FillRule::NonZero);
    let on_frame = |p: Point| p.x <= min.x || p.x >= max.x || p.y <= min.y || p.y >= max.y;
    for ring in faces.iter_mut().flatten() {
        simplify(ring, TOLERANCE * body.radius / body.unit, on_frame);
    }
    faces
}

/// A straight run of walls.
struct Stroke {
    /// Equal for strokes on one line.
    line: [i64; 3],
    direction: DVec2,
    ends: [DVec2; 2],
}

impl Stroke {
    fn widened(&self, radius: f64) -> [DVec2; 8] {
        let (along, across) = (self.direction * radius, self.direction.perp() * radius);
        let cap = [(BEVEL, -1.0), (1.0, -BEVEL), (1.0, BEVEL), (BEVEL, 1.0)];
        let cap = cap.map(|(x, y)| along * x + across * y);
        std::array::from_fn(
            |i| if i < 4 { self.ends[1] + cap[i] } else { self.ends[0] - cap[i - 4] },
        )
    }
}

/// A wall comes in a piece for each triangle that it crosses. Joining them saves most of the work.
fn strokes(floor: &Floor, body: &Body) -> Vec<Stroke> {
    let window = floor.rect.grown(body.reach());
    let strokes = floor.found.walls.iter().filter_map(|wall| {
        let span = window.span(wall.ends);
        let [a, b] = span.of(wall.ends);
        let direction = (b - a).try_normalize().filter(|_| !span.is_empty())?;
        // No common direction is at right angles to this one, where rounding would pick the sign.
        let is_forward = direction.dot(DVec2::new(0.9, 0.37)) > 0.0;
        let (direction, ends) = if is_forward { (direction, [a, b]) } else { (-direction, [b, a]) };
        let offset = direction.perp_dot(a - window.min) / body.unit;
        let line = [direction.x * 1e6, direction.y * 1e6, offset].map(|x| x.round() as i64);
        Some(Stroke { line, direction, ends })
    });
    let mut strokes: Vec<Stroke> = strokes.collect();
    let start = |stroke: &Stroke| stroke.direction.dot(stroke.ends[0] - window.min);
    strokes.sort_by(|a, b| a.line.cmp(&b.line).then_with(|| start(a).total_cmp(&start(b))));
    strokes.dedup_by(|next, run| {
        let [from, to] = next.ends.map(|end| run.direction.dot(end - run.ends[1]));
        let joins = next.line == run.line && from <= 2.0 * BEVEL * body.radius;
        if joins && to > 0.0 {
            run.ends[1] = next.ends[1];
        }
        joins
    });
    strokes
}

/// Drops the points of a ring that it can do without (Douglas and Peucker), but no `fixed` one.
fn simplify(ring: &mut Vec<Point>, tolerance: f64, fixed: impl Fn(Point) -> bool) {
    let count = ring.len();
    let mut keep: Vec<bool> = ring.iter().map(|&point| fixed(point)).collect();
    if !keep.contains(&true) {
        keep[(0..count).min_by_key(|&index| ring[index]).unwrap_or(0)] = true;
    }
    let kept: Vec<usize> = (0..count).filter(|&index| keep[index]).collect();
    let ends = kept[1..].iter().copied().chain([kept[0] + count]);
    let mut runs: Vec<(usize, usize)> = kept.iter().copied().zip(ends).collect();
    let at = |index: usize| vector(ring[index % count]);
    while let Some((first, last)) = runs.pop() {
        let chord = at(last) - at(first);
        let error = |index: usize| {
            let offset = at(index) - at(first);
            let share = (offset.dot(chord) / chord.length_squared().max(1.0)).clamp(0.0, 1.0);
            (index, offset.distance_squared(chord * share))
        };
        let worst = (first + 1..last).map(error).max_by(|a, b| a.1.total_cmp(&b.1));
        if let Some((index, _)) = worst.filter(|worst| worst.1 > tolerance * tolerance) {
            keep[index % count] = true;
            runs.extend([(first, index), (index, last)]);
        }
    }
    let mut keep = keep.into_iter();
    ring.retain(|_| keep.next() == Some(true));
}
