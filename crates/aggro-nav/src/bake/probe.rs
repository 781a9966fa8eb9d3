//! Finds where, along a line, a body of no width could stand.

use glam::{DVec2, Vec3Swizzles};

use super::patch::Patch;
use super::surface::{Kind, Span, Surface};
use crate::mesh::{Rect, clip};

/// A stretch of a line on which there is room to stand on `ground`.
#[derive(Clone, Copy)]
pub(super) struct Footing {
    pub span: Span,
    pub ground: u32,
}

/// Takes `hole` out of the footings from number `first` on.
pub(super) fn subtract(footings: &mut Vec<Footing>, first: usize, hole: Span) {
    for index in (first..footings.len()).rev() {
        let Footing { span, ground } = footings[index];
        if hole.and(span).is_empty() {
            continue;
        }
        footings.swap_remove(index);
        for span in [Span { to: hole.from, ..span }, Span { from: hole.to, ..span }] {
            // Less than this is what rounding leaves between two holes.
            if span.to - span.from > 1e-9 {
                footings.push(Footing { span, ground });
            }
        }
    }
}

/// A line on the ground, with the surfaces round it.
pub(super) struct Probe<'a> {
    pub patch: &'a Patch,
    pub line: [DVec2; 2],
    /// The height of the ground at the line's ends.
    pub heights: DVec2,
    /// One metre to the side on which a triangle lies of its edges.
    pub inward: DVec2,
    near: Vec<u32>,
    /// The surfaces over or under the shifted line, with their heights at its ends.
    crossed: Vec<(u32, Span, DVec2)>,
    outline: Vec<glam::DVec3>,
}

impl<'a> Probe<'a> {
    pub fn new(patch: &'a Patch) -> Self {
        let (line, heights, inward) = Default::default();
        Self { patch, line, heights, inward, near: vec![], crossed: vec![], outline: vec![] }
    }

    /// Moves to a line on the plane of `ground`, for questions up to `width` to either side.
    pub fn aim(&mut self, line: [DVec2; 2], ground: &Surface, width: f64) {
        let body = &self.patch.body;
        let heights = ground.heights(line);
        let (low, high) = (heights.min_element(), heights.max_element() + body.height);
        self.heights = heights;
        self.gather(line, width, low - 2.0 * body.climb, high + body.climb);
    }

    fn gather(&mut self, line: [DVec2; 2], width: f64, low: f64, high: f64) {
        self.line = line;
        self.inward = (line[1] - line[0]).normalize_or_zero().perp();
        self.near.clear();
        self.patch.near(Rect::around(line).grown(width), low, high, |id, _| self.near.push(id));
    }

    /// Those of `grounds`, which are in rising order, that have room above them at `at`.
    pub fn standing_at(&mut self, at: DVec2, grounds: &[u32]) -> Vec<u32> {
        let surfaces = grounds.iter().map(|&id| self.patch.surface(id));
        let (low, high) = surfaces
            .fold((f64::MAX, f64::MIN), |(low, high), s| (low.min(s.low), high.max(s.high)));
        self.gather([at; 2], 0.0, low, high + self.patch.body.height);
        let mut footings = Vec::new();
        self.footings(0.0, f64::MIN, f64::MAX, &mut footings);
        footings.iter().map(|f| f.ground).filter(|id| grounds.binary_search(id).is_ok()).collect()
    }

    /// Adds the footings along the line shifted `inward` by `shift`, on ground that is from `low`
    /// to `high` above the line.
    pub fn footings(&mut self, shift: f64, low: f64, high: f64, found: &mut Vec<Footing>) {
        let (patch, body) = (self.patch, &self.patch.body);
        let line = self.line.map(|end| end + self.inward * shift);
        self.crossed.clear();
        for &id in &self.near {
            let surface = patch.surface(id);
            if surface.kind != Kind::Upright {
                let span = surface.span(line, 1e-7);
                if !span.is_empty() {
                    self.crossed.push((id, span, surface.heights(line)));
                }
            }
        }
        for &(ground, span, heights) in &self.crossed {
            let span = span.between(heights - self.heights, low, high);
            if span.is_empty() || !patch.surface(ground).is_ground() {
                continue;
            }
            let first = found.len();
            found.push(Footing { span, ground });
            for &(id, over, tops) in &self.crossed {
                if id == ground || over.and(span).is_empty() {
                    continue;
                }
                // Higher ground takes the place of this ground. Low clutter is stepped over.
                let cover = patch.surface(id);
                let is_clutter = cover.walkable && !cover.is_ground();
                let rise = if is_clutter { body.climb } else { body.flush };
                let bottoms = tops.min(DVec2::splat(cover.bottom));
                let over = over.above_zero(tops - heights - rise);
                subtract(found, first, over.above_zero(heights + body.height - bottoms));
            }
        }
    }

    /// Takes out of `footings` the stretches where something stands in the way of a step from the
    /// line to `width` outward of it.
    pub fn subtract_obstructed(&mut self, width: f64, footings: &mut Vec<Footing>) {
        let body = &self.patch.body;
        let (start, along) = (self.line[0], self.line[1] - self.line[0]);
        let along = along / along.length_squared();
        for &id in &self.near {
            let surface = self.patch.surface(id);
            let rise = if surface.walkable { body.climb } else { body.flush };
            if surface.high <= self.heights.min_element() + rise {
                continue;
            }
            // As (share of the way, height above the line, distance outward).
            self.outline.clear();
            self.outline.extend(surface.corners.map(|corner| {
                let share = (corner.xz() - start).dot(along);
                let ground = self.heights.x + (self.heights.y - self.heights.x) * share;
                glam::dvec3(share, corner.y - ground, (start - corner.xz()).dot(self.inward))
            }));
            let depth = if surface.is_solid() { surface.high - surface.low } else { 0.0 };
            clip(&mut self.outline, |point| point.z + body.offset);
            clip(&mut self.outline, |point| width - point.z);
            clip(&mut self.outline, |point| point.y - rise);
            clip(&mut self.outline, |point| body.height + depth - point.y);
            let shares = super::surface::footprint(&self.outline);
            subtract(footings, 0, Span { from: shares.min.x, to: shares.max.x });
        }
    }
}
