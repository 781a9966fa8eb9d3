//! Finds the bodies round a walker.
//!
//! All bodies are in one grid, which costs nothing for those at rest. A walker copies out a patch
//! of it that is wider than it needs, and the walkers after it, which are mostly its neighbours,
//! filter that same patch. No result depends on the order of the patch.

use aggro_space::Grid;
use fearless_simd::{f32x8, prelude::*};
use glam::{Vec2, Vec3, Vec3Swizzles};
use prefetch_index::prefetch_index;

use super::avoid::Limits;
use super::body::{Body, Squeeze};
use super::step::Scene;

const CELL_SIZE: f32 = 6.0;

/// How far apart, along each axis, the walkers that share a patch may be.
const PATCH_SPAN: f32 = 6.0;

/// How many of the following walkers a patch is made to suit.
const MAX_SHARERS: usize = 16;

/// Bodies with a greater radius are kept apart, so that a giant does not widen every query.
const GIANT_RADIUS: f32 = 1.0;

/// A patch of more bodies than this is a pile, of which a walker heeds a changing sample.
const MAX_PATCH: usize = 512;

/// The most neighbours that a walker heeds: the nearest.
const MAX_NEIGHBOURS: usize = 24;

/// The places of all bodies.
#[derive(Debug, serde::Serialize, serde::Deserialize, educe::Educe)]
#[educe(Clone)]
pub(super) struct BodyIndex {
    #[serde(skip, default = "empty_grid")]
    grid: Grid,
    /// The greatest radius that there has been among ordinary bodies, and among giants.
    widest: [Option<f32>; 2],
}

impl Default for BodyIndex {
    fn default() -> Self {
        Self { grid: empty_grid(), widest: [None; 2] }
    }
}

fn empty_grid() -> Grid {
    Grid::new(CELL_SIZE)
}

impl BodyIndex {
    pub fn insert(&mut self, id: u32, body: &Body) {
        let widest = &mut self.widest[usize::from(body.radius > GIANT_RADIUS)];
        *widest = Some(widest.unwrap_or(0.0).max(body.radius));
        self.update(id, body);
    }

    #[inline]
    pub fn update(&mut self, id: u32, body: &Body) {
        let group = u64::from(body.layer) << 1 | u64::from(body.radius > GIANT_RADIUS);
        self.grid.set(id, group, body.position);
    }

    #[inline]
    pub fn has_left_cell(&self, old: &Body, body: &Body) -> bool {
        self.grid.is_another_cell(old.position, body.position)
    }

    pub fn remove(&mut self, id: u32) {
        self.grid.remove(id);
    }

    /// Visits every body of `layer` with some part within `range` of `center`, and some beyond.
    #[inline]
    pub fn visit(&self, layer: u32, center: Vec3, range: f32, mut visit: impl FnMut(u32)) {
        for (widest, size) in self.widest.into_iter().zip(0..) {
            if let Some(widest) = widest {
                self.grid.visit(u64::from(layer) << 1 | size, center, range + widest, &mut visit);
            }
        }
    }

    /// Visits every body, of any layer, whose centre is within `range` of `center`, and some beyond.
    pub fn visit_all(&self, center: Vec3, range: f32, mut visit: impl FnMut(u32)) {
        self.grid.groups().for_each(|group| self.grid.visit(group, center, range, &mut visit));
    }

    /// A key that tends to be near for bodies that are: the layer, and then a Z-order curve.
    pub fn place_of(body: &Body) -> u64 {
        let spread = |coordinate: f32| {
            let masks = [(8, 0x00ff_00ff), (4, 0x0f0f_0f0f), (2, 0x3333_3333), (1, 0x5555_5555)];
            let cell = (coordinate + 32_768.0) as i32 as u32 & 0xffff;
            masks.into_iter().fold(cell, |bits, (shift, mask)| (bits | bits << shift) & mask)
        };
        let curve = spread(body.position.x) << 1 | spread(body.position.z);
        u64::from(body.layer) << 32 | u64::from(curve)
    }
}

/// Another body, as a walker sees it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Neighbour {
    pub id: u32,
    pub offset: Vec2,
    pub velocity: Vec2,
    /// The distance between the centres when the two touch.
    pub contact: f32,
    /// The distance between the two bodies' sides, which is negative if they overlap.
    pub gap: f32,
    pub to_go: f32,
    pub is_moving: bool,
    pub squeeze: Squeeze,
    pub facing: Vec2,
}

/// The bodies round one walker after another.
#[derive(Clone, Debug, Default)]
pub(super) struct Near {
    /// Those of the last walker, in no particular order.
    pub neighbours: Vec<Neighbour>,
    /// What the closest of them allow it.
    pub limits: Limits,
    /// Where the walkers of this job are, and whose turn it is.
    expected: Vec<Vec2>,
    pub turn: usize,
    /// The layer of the patch, and its lowest and highest corner.
    patch: Option<(u32, Vec2, Vec2)>,
    ids: Vec<u32>,
    blocks: Vec<Block>,
    /// Memory for [`Ring`](super::ring::Ring).
    pub occupants: Vec<(Vec2, f32, bool)>,
}

/// Eight bodies of a patch.
#[derive(Clone, Copy, Debug)]
struct Block {
    x: [f32; 8],
    z: [f32; 8],
    radius: [f32; 8],
}

impl Block {
    const EMPTY: Self = Self { x: [f32::INFINITY; 8], z: [0.0; 8], radius: [0.0; 8] };
}

impl Near {
    /// Starts afresh, for walkers at these places.
    pub fn expect(&mut self, places: impl Iterator<Item = Vec2>) {
        self.patch = None;
        self.expected.clear();
        self.expected.extend(places);
    }

    /// Lists the bodies on the floor of `me` whose sides are within `range` of its own.
    #[inline(always)]
    pub fn look<S: Simd>(&mut self, simd: S, scene: &Scene, id: u32, me: &Body, range: f32) {
        let (at, reach) = (me.at(), me.radius + range);
        let covers = |(layer, min, max): (u32, Vec2, Vec2)| {
            layer == me.layer && (min.cmple(at - reach) & max.cmpge(at + reach)).all()
        };
        if !self.patch.is_some_and(covers) {
            self.copy_patch(scene, me, reach);
        }
        self.neighbours.clear();
        for (block, ids) in self.blocks.iter().zip(self.ids.chunks(8)) {
            let x = f32x8::from_slice(simd, &block.x) - at.x;
            let z = f32x8::from_slice(simd, &block.z) - at.y;
            let limit = f32x8::from_slice(simd, &block.radius) + reach;
            let mut hits = (x * x + z * z).simd_le(limit * limit).to_bitmask();
            while hits != 0 {
                let other = ids[hits.trailing_zeros() as usize];
                hits &= hits - 1;
                if let Some(body) = scene.body(other)
                    && (other != id) & me.is_level_with(body)
                {
                    self.neighbours.push(Neighbour::new(other, body, me));
                }
            }
        }
        if self.neighbours.len() > MAX_NEIGHBOURS {
            let nearer =
                |a: &Neighbour, b: &Neighbour| a.gap.total_cmp(&b.gap).then(a.id.cmp(&b.id));
            self.neighbours.select_nth_unstable_by(MAX_NEIGHBOURS, nearer);
            self.neighbours.truncate(MAX_NEIGHBOURS);
        }
    }

    #[inline(always)]
    fn copy_patch(&mut self, scene: &Scene, me: &Body, reach: f32) {
        let (mut min, mut max) = (me.at(), me.at());
        for &next in self.expected.iter().skip(self.turn + 1).take(MAX_SHARERS) {
            if (max.max(next) - min.min(next)).max_element() <= PATCH_SPAN {
                (min, max) = (min.min(next), max.max(next));
            }
        }
        (min, max) = (min - reach, max + reach);
        self.patch = Some((me.layer, min, max));
        self.ids.clear();
        let (center, half) =
            (me.position.with_xz(min.midpoint(max)), (max - min).max_element() / 2.0);
        scene.index.visit(me.layer, center, half, |id| {
            prefetch_index(scene.bodies, id as usize);
            self.ids.push(id);
        });
        let mut kept = 0;
        for index in 0..self.ids.len() {
            let id = self.ids[index];
            self.ids[kept] = id;
            kept += usize::from(scene.body(id).is_some_and(|body| {
                (min.cmple(body.at() + body.radius) & max.cmpge(body.at() - body.radius)).all()
            }));
        }
        self.ids.truncate(kept);
        if self.ids.len() > MAX_PATCH {
            let one_in = self.ids.len().div_ceil(MAX_PATCH) as u32;
            self.ids.retain(|&id| (scramble(id ^ scene.tick << 20) >> 8).is_multiple_of(one_in));
        }
        self.blocks.clear();
        self.blocks.extend(self.ids.chunks(8).map(|ids| {
            let mut block = Block::EMPTY;
            for (lane, body) in ids.iter().filter_map(|&id| scene.body(id)).enumerate() {
                (block.x[lane], block.z[lane]) = (body.position.x, body.position.z);
                block.radius[lane] = body.radius;
            }
            block
        }));
    }
}

impl Neighbour {
    #[inline(always)]
    fn new(id: u32, body: &Body, me: &Body) -> Self {
        let (offset, contact) = (body.at() - me.at(), body.radius + me.radius);
        Self {
            id,
            offset,
            velocity: body.velocity,
            contact,
            gap: offset.length() - contact,
            to_go: body.to_go,
            is_moving: body.is_moving(),
            squeeze: body.squeeze,
            facing: body.facing,
        }
    }

    /// Whether it is walking against `heading`.
    #[inline]
    pub fn is_against(&self, heading: Vec2) -> bool {
        self.is_moving & (self.facing.dot(heading) < -0.7)
    }

    /// The direction to it from the walker `id`. Bodies on one spot are taken to be a hair apart.
    #[inline]
    pub fn direction(&self, id: u32) -> Vec2 {
        let distance = self.gap + self.contact;
        if distance > 1e-3 {
            return self.offset / distance;
        }
        let hair = |id| Vec2::new((scramble(id) >> 16) as f32, (scramble(id) & 0xffff) as f32);
        (hair(self.id) - hair(id)).normalize_or(Vec2::X)
    }
}

fn scramble(value: u32) -> u32 {
    let mixed = value.wrapping_add(1).wrapping_mul(0x9e37_79b1);
    (mixed ^ mixed >> 15).wrapping_mul(0x85eb_ca6b)
}
