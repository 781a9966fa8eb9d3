//! Cuts a level into tiles of about equal work: small where it is detailed, large where it is plain.

use aggro_space::{Blocks, Geometry, Part};
use glam::{Vec3, Vec3Swizzles};

use super::{BakeDef, Body};
use crate::mesh::Rect;

/// A tile with more triangles than this is halved.
const MAX_SOURCES: usize = 2000;

/// A tile is not halved below this many margins, where its halves would share most of their work.
const MIN_MARGINS: f64 = 16.0;

/// A triangle that stops bodies.
pub(super) struct Source {
    pub corners: [Vec3; 3],
    /// Everything from here up to the triangle is filled. Infinite unless it is the top of a box.
    pub bottom: f32,
    /// Whether its part may be walked on.
    pub walkable: bool,
    /// Whether it is also flat enough.
    pub is_ground: bool,
}

impl Source {
    pub fn rect(&self) -> Rect {
        Rect::around(self.corners.map(|corner| corner.xz().as_dvec2()))
    }

    /// False if the line of one of its edges parts it from `rect`.
    fn reaches(&self, rect: Rect) -> bool {
        let (middle, half) = (rect.min.midpoint(rect.max), rect.size() / 2.0);
        let [a, b, c] = self.corners.map(|corner| corner.xz().as_dvec2() - middle);
        a.abs().cmple(half).all()
            || [(a, b, c), (b, c, a), (c, a, b)].into_iter().all(|(start, end, third)| {
                let across = (end - start).perp();
                let (edge, tip) = (across.dot(start), across.dot(third));
                edge.min(tip).max(-edge.max(tip)) <= across.abs().dot(half)
            })
    }
}

pub(super) struct Tile {
    pub rect: Rect,
    /// The triangles within the body's margin of `rect`.
    pub sources: Vec<u32>,
}

pub(super) fn sources(level: &Geometry, def: &BakeDef) -> Vec<Source> {
    let min_normal_y = def.min_normal_y();
    let source = |part: &Part, triangle: usize| {
        let corners = level.corners(triangle);
        let [a, b, c] = corners.map(|corner| corner.as_dvec3());
        let normal = (b - a).cross(c - a);
        // A box is all in its top and its depth.
        let counts = if part.solid.is_some() { normal.y > 0.0 } else { normal.length() > 0.0 };
        counts.then(|| Source {
            corners,
            bottom: part.solid.map_or(f32::INFINITY, |solid| solid.min.y),
            walkable: part.def.walkable,
            is_ground: part.def.walkable && normal.y >= min_normal_y * normal.length(),
        })
    };
    let parts = level.parts().iter().filter(|part| part.def.blocks.intersects(Blocks::MOVE));
    let parts = parts.filter(|part| !part.def.door);
    parts.flat_map(|part| part.triangles.clone().filter_map(|index| source(part, index))).collect()
}

/// How far the ground reaches from the origin along x or z.
pub(super) fn extent(sources: &[Source]) -> f64 {
    let corners = sources.iter().filter(|source| source.is_ground).flat_map(|s| s.corners);
    corners.fold(0.0, |far, corner| corner.xz().abs().max_element().max(far)).into()
}

pub(super) fn split(sources: &[Source], body: &Body) -> Vec<Tile> {
    let rects: Vec<Rect> = sources.iter().map(|s| s.rect().grown(body.margin())).collect();
    let everything = Rect::around([glam::DVec2::ZERO]).grown(f64::INFINITY);
    let mut open = vec![Tile { rect: everything, sources: (0..sources.len() as u32).collect() }];
    let mut tiles = Vec::new();
    while let Some(tile) = open.pop() {
        let ground = tile.sources.iter().filter(|&&source| sources[source as usize].is_ground);
        let ground = ground.fold(Rect::EMPTY, |all, &source| all.union(rects[source as usize]));
        let rect = tile.rect.intersection(ground.rounded_out(body.unit));
        if rect.size().min_element() <= 0.0 {
            continue;
        }
        let is_small = rect.size().max_element() < MIN_MARGINS * body.margin();
        if !is_small && tile.sources.len() > MAX_SOURCES {
            let halves = rect.halves(body.unit).map(|rect| {
                let is_near = |&source: &u32| {
                    rects[source as usize].touches(rect)
                        && sources[source as usize].reaches(rect.grown(body.margin()))
                };
                Tile { rect, sources: tile.sources.iter().copied().filter(is_near).collect() }
            });
            // A cut through nearly every triangle would only double the work.
            if halves.iter().any(|half| half.sources.len() * 10 < tile.sources.len() * 9) {
                open.extend(halves);
                continue;
            }
        }
        tiles.push(Tile { rect, ..tile });
    }
    tiles
}
