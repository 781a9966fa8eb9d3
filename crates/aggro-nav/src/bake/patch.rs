//! The triangles of one tile, indexed by place.

use glam::{DVec2, Vec3Swizzles};
use rustc_hash::FxHashMap;

use super::Body;
use super::surface::{Kind, Span, Surface};
use super::tiles::Source;
use crate::mesh::{Cells, Rect};

/// A place where a body can pass from one ground surface to another.
#[derive(Clone, Copy)]
pub(super) struct Contact {
    pub surfaces: [u32; 2],
    pub place: Band,
}

/// A rectangle, narrowed to a band of any direction. By its rectangle alone, a long slanting seam
/// would join ground all over an area, which `floors` would then have to cut into tiny pieces.
#[derive(Clone, Copy)]
pub(super) struct Band {
    rect: Rect,
    across: DVec2,
    /// The least and the greatest product of `across` with a point.
    range: [f64; 2],
}

impl Band {
    /// What lies within `margin` of some points, of which there is at least one.
    pub fn around(points: impl Iterator<Item = DVec2> + Clone, margin: f64) -> Self {
        let rect = Rect::around(points.clone());
        let axis = rect.size().max_position();
        let end = |side: DVec2| points.clone().find(|at| at[axis] == side[axis]).unwrap_or(side);
        let across = (end(rect.max) - end(rect.min)).perp();
        let room = (margin + 1e-6) * across.abs().element_sum();
        let range =
            points.map(|at| across.dot(at)).fold([f64::MAX, f64::MIN], |[low, high], at| {
                [low.min(at - room), high.max(at + room)]
            });
        Self { rect: rect.grown(margin), across, range }
    }

    pub fn touches(&self, rect: Rect) -> bool {
        let middle = self.across.dot(rect.min.midpoint(rect.max));
        let half = self.across.abs().dot(rect.size()) / 2.0;
        self.rect.touches(rect) && middle + half >= self.range[0] && middle - half <= self.range[1]
    }
}

pub(super) struct Patch {
    pub body: Body,
    /// The tile, and as much round it as its walls may lie in.
    pub window: Rect,
    pub surfaces: Vec<Surface>,
    pub rects: Vec<Rect>,
    cells: Cells,
}

impl Patch {
    pub fn new<'a>(sources: impl Iterator<Item = &'a Source>, window: Rect, body: Body) -> Self {
        let surfaces: Vec<Surface> = sources.map(Surface::new).collect();
        let rects: Vec<Rect> = surfaces.iter().map(Surface::rect).collect();
        let cells = Cells::new(window, rects.len() / 2, &rects);
        Self { body, window, surfaces, rects, cells }
    }

    pub fn add(&mut self, surfaces: Vec<Surface>) {
        if !surfaces.is_empty() {
            self.rects.extend(surfaces.iter().map(Surface::rect));
            self.surfaces.extend(surfaces);
            self.cells = Cells::new(self.window, self.rects.len() / 2, &self.rects);
        }
    }

    #[inline]
    pub fn surface(&self, id: u32) -> &Surface {
        &self.surfaces[id as usize]
    }

    /// Visits the surfaces that reach into `rect` between the heights `low` and `high`.
    #[inline]
    pub fn near(&self, rect: Rect, low: f64, high: f64, mut visit: impl FnMut(u32, &Surface)) {
        self.cells.touching(rect, &self.rects, |id| {
            let surface = self.surface(id);
            if surface.high >= low && surface.low <= high {
                visit(id, surface);
            }
        });
    }

    /// The stretch of a line within the window.
    #[inline]
    pub fn span(&self, line: [DVec2; 2]) -> Span {
        self.window.span(line)
    }

    /// Clears `is_rim` of each edge that two like surfaces share, and returns those of ground.
    pub fn join_edges(&mut self) -> Vec<Contact> {
        let mut contacts = Vec::new();
        let mut open = FxHashMap::default();
        open.reserve(self.surfaces.len());
        for id in 0..self.surfaces.len() {
            let Surface { kind, walkable, faces_up, bottom, corners, .. } = self.surfaces[id];
            if kind == Kind::Upright {
                continue;
            }
            let like = (kind as u8, walkable, faces_up, bottom.to_bits());
            let bits = corners.map(|corner| (corner.as_vec3() + 0.0).to_array().map(f32::to_bits));
            for edge in 0..3 {
                let (a, b) = (bits[edge], bits[(edge + 1) % 3]);
                let Some((twin, twin_edge)) = open.remove(&(like, b, a)) else {
                    open.insert((like, a, b), (id, edge));
                    continue;
                };
                self.surfaces[id].is_rim[edge] = false;
                self.surfaces[twin].is_rim[twin_edge] = false;
                if kind == Kind::Ground {
                    let ends = self.surfaces[id].edge(edge).map(|end| end.xz());
                    let place = Band::around(ends.into_iter(), 0.0);
                    contacts.push(Contact { surfaces: [id as u32, twin as u32], place });
                }
            }
        }
        contacts
    }
}

impl Rect {
    /// The stretch of a line that is inside.
    #[inline]
    pub(super) fn span(self, [a, b]: [DVec2; 2]) -> Span {
        let across = Span::WHOLE.between(DVec2::new(a.x, b.x), self.min.x, self.max.x);
        across.between(DVec2::new(a.y, b.y), self.min.y, self.max.y)
    }
}
