//! Chooses a direction among sixteen, by how far each is free.
//!
//! The directions are the lanes of a vector, fanned round the way that the walker wants to go. Each
//! neighbour shortens those that would run into it. Even a step aside scores a little, and more if
//! it keeps the walker's course, so a walker follows the rim of a group instead of pressing on it.

use fearless_simd::{f32x16, prelude::*};
use glam::{Vec2, Vec3Swizzles};

use super::near::Neighbour;
use crate::mesh::{NavMesh, NavPoint};

/// The lanes are at 0, 12, 25, 41, 60, 80, 98 and 122 degrees to either side, and at 150 to one.
#[rustfmt::skip]
const COS: [f32; 16] = [
    1.0, 0.978_148, 0.978_148, 0.906_308, 0.906_308, 0.754_71, 0.754_71, 0.5,
    0.5, 0.173_648, 0.173_648, -0.139_173, -0.139_173, -0.529_919, -0.529_919, -0.866_025,
];
#[rustfmt::skip]
const SIN: [f32; 16] = [
    0.0, 0.207_912, -0.207_912, 0.422_618, -0.422_618, 0.656_059, -0.656_059, 0.866_025,
    -0.866_025, 0.984_808, -0.984_808, 0.990_268, -0.990_268, 0.848_048, -0.848_048, 0.5,
];

/// What a walker values in a free step, where one straight ahead is worth 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Manner {
    /// The worth of moving at all.
    moving: f32,
    /// The worth of keeping its course.
    steady: f32,
    /// The worth of keeping to the side that all prefer, so that two who meet head on pass.
    handed: f32,
}

impl Manner {
    pub const WALKING: Self = Self { moving: 0.45, steady: 0.25, handed: 0.03 };
    /// In the face of oncoming traffic, which then forms lanes.
    pub const PASSING: Self = Self { moving: 0.45, steady: 0.25, handed: 0.7 };
    /// Along the rim of a group that stands in the way, without turning back at every dent.
    pub const SKIRTING: Self = Self { moving: 0.5, steady: 0.55, handed: 0.03 };
    /// Behind others that are held up themselves, where running about gains nothing.
    pub const QUEUEING: Self = Self { moving: 0.0, steady: 0.0, handed: 0.0 };
}

/// The most lanes that are tried against walls.
const MAX_PROBES: usize = 4;

/// How far each direction is free.
pub(super) struct Fan {
    heading: Vec2,
    /// The distance that is looked ahead.
    horizon: f32,
    /// Shares of the horizon.
    free: [f32; 16],
}

impl Fan {
    /// The fan of a walker that covers `horizon` metres in `seconds`. With 0, all others stand still.
    #[inline(always)]
    pub fn new<'a, S: Simd>(
        simd: S,
        heading: Vec2,
        horizon: f32,
        seconds: f32,
        neighbours: impl Iterator<Item = &'a Neighbour>,
    ) -> Self {
        let local = |v: Vec2| Vec2::new(heading.dot(v), heading.perp_dot(v));
        let x = f32x16::from_slice(simd, &COS) * horizon;
        let y = f32x16::from_slice(simd, &SIN) * horizon;
        let mut free = f32x16::splat(simd, 1.0);
        for other in neighbours {
            let (offset, shift) = (local(other.offset), local(other.velocity) * seconds);
            let clearance = (other.gap * (other.gap + 2.0 * other.contact)).max(0.0);
            let (dx, dy) = (x - shift.x, y - shift.y);
            let closing = dx * offset.x + dy * offset.y;
            let square = closing * closing - (dx * dx + dy * dy) * clearance;
            // What comes from behind is the other's affair.
            let ahead = x * offset.x + y * offset.y;
            let hits = square.simd_gt(0.0) & closing.simd_gt(0.0) & ahead.simd_gt(0.0);
            let share = f32x16::splat(simd, clearance) / (closing + square.abs().sqrt());
            free = (hits & share.simd_lt(free)).select(share, free);
        }
        Self { heading, horizon, free: free.into() }
    }

    /// Whether nobody is in the way straight ahead.
    #[inline(always)]
    pub fn is_clear(&self) -> bool {
        self.free[0] >= 1.0
    }

    /// The best direction for a walker whose velocity, as a share of its speed, is `course`, and how
    /// far that is free.
    #[inline(always)]
    pub fn choose<S: Simd>(
        self,
        simd: S,
        mesh: &NavMesh,
        from: NavPoint,
        course: Vec2,
        manner: Manner,
    ) -> (Vec2, f32) {
        let (cos, sin) = (f32x16::from_slice(simd, &COS), f32x16::from_slice(simd, &SIN));
        let along = 1.0 + manner.steady * self.heading.dot(course);
        let across = manner.handed + manner.steady * self.heading.perp_dot(course);
        let (lane, _) = self.best(simd, mesh, from, cos * along + sin * across + manner.moving);
        (self.direction(lane), self.free[lane] * self.horizon)
    }

    #[inline(always)]
    fn direction(&self, lane: usize) -> Vec2 {
        Vec2::new(COS[lane], SIN[lane]).rotate(self.heading)
    }

    /// How much nearer to its goal one straight move could bring the walker, in metres.
    #[inline(always)]
    pub fn room<S: Simd>(self, simd: S, mesh: &NavMesh, from: NavPoint) -> f32 {
        let worth = f32x16::from_slice(simd, &COS) * self.horizon;
        self.best(simd, mesh, from, worth).1
    }

    /// The lane whose free share times its `worth` is greatest, and that product.
    #[inline(always)]
    fn best<S: Simd>(
        &self,
        simd: S,
        mesh: &NavMesh,
        from: NavPoint,
        worth: f32x16<S>,
    ) -> (usize, f32) {
        let mut scores: [f32; 16] = (f32x16::from_slice(simd, &self.free) * worth).into();
        let (at, mut best) = (from.position.xz(), (0, scores[0]));
        for _ in 0..MAX_PROBES {
            let all = f32x16::from_slice(simd, &scores);
            let top = all.reduce_max();
            if top <= best.1 {
                break;
            }
            let lane = all.simd_eq(top).to_bitmask().trailing_zeros() as usize % 16;
            let length = self.free[lane] * self.horizon;
            let walk = mesh.walk(from, at + self.direction(lane) * length);
            if walk.wall.is_none() {
                return (lane, top);
            }
            let score = top * walk.end.distance(at) / length;
            if score > best.1 {
                best = (lane, score);
            }
            scores[lane] = 0.0;
        }
        best
    }
}
