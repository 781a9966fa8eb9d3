//! Chooses a direction among sixteen, by how far each is free.
//!
//! The directions are the lanes of a vector, fanned round the way that the walker wants to go. Each
//! neighbour shortens those that would run into it. Even a step aside scores a little, and more if
//! it keeps the walker's course, so a walker follows the rim of a group instead of pressing on it.

use fearless_simd::{f32x16, prelude::*};
use glam::{Vec2, Vec3Swizzles};

use super::near::Neighbour;
use crate::mesh::{NavMesh, NavPoint};

/// The lanes are at 0, 12, 25, 40, 56, 73, 91 and 112 degrees to either side, and 135 to one.
#[rustfmt::skip]
const COS: [f32; 16] = [
    1.0, 0.978_147_6, 0.978_147_6, 0.906_307_8, 0.906_307_8, 0.766_044_4, 0.766_044_4, 0.559_192_9,
    0.559_192_9, 0.292_371_7, 0.292_371_7, -0.017_452_4, -0.017_452_4, -0.374_606_6, -0.374_606_6,
    -0.694_658_3,
];
#[rustfmt::skip]
const SIN: [f32; 16] = [
    0.0, 0.207_911_7, -0.207_911_7, 0.422_618_2, -0.422_618_2, 0.642_787_6, -0.642_787_6,
    0.829_037_5, -0.829_037_5, 0.956_304_7, -0.956_304_7, 0.999_847_6, -0.999_847_6, 0.927_183_8,
    -0.927_183_8, 0.719_339_8,
];

/// What a free step straight aside is worth, where one straight ahead is worth 1 more.
const ASIDE: f32 = 0.45;
/// The weight of keeping the course.
const STEADINESS: f32 = 0.25;
/// All prefer one side, and much more so in the face of oncoming traffic, which then forms lanes.
const HANDEDNESS: [f32; 2] = [0.03, 0.7];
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
    #[inline]
    pub fn is_clear(&self) -> bool {
        self.free[0] >= 1.0
    }

    /// The best direction for a walker whose velocity, as a share of its speed, is `course`.
    #[inline(always)]
    pub fn choose<S: Simd>(
        self,
        simd: S,
        mesh: &NavMesh,
        from: NavPoint,
        course: Vec2,
        meets: bool,
    ) -> Vec2 {
        let (cos, sin) = (f32x16::from_slice(simd, &COS), f32x16::from_slice(simd, &SIN));
        let along = 1.0 + STEADINESS * self.heading.dot(course);
        let across = HANDEDNESS[usize::from(meets)] + STEADINESS * self.heading.perp_dot(course);
        self.best(simd, mesh, from, cos * along + sin * across + ASIDE).0
    }

    /// How much nearer to its goal one straight move could bring the walker, in metres.
    #[inline(always)]
    pub fn room<S: Simd>(self, simd: S, mesh: &NavMesh, from: NavPoint) -> f32 {
        let worth = f32x16::from_slice(simd, &COS) * self.horizon;
        self.best(simd, mesh, from, worth).1
    }

    /// The direction whose free share times its `worth` is greatest, and that product.
    #[inline(always)]
    fn best<S: Simd>(
        self,
        simd: S,
        mesh: &NavMesh,
        from: NavPoint,
        worth: f32x16<S>,
    ) -> (Vec2, f32) {
        let mut scores: [f32; 16] = (f32x16::from_slice(simd, &self.free) * worth).into();
        let (at, mut best) = (from.position.xz(), (self.heading, scores[0]));
        for _ in 0..MAX_PROBES {
            let all = f32x16::from_slice(simd, &scores);
            let top = all.reduce_max();
            if top <= best.1 {
                break;
            }
            let lane = all.simd_eq(top).to_bitmask().trailing_zeros() as usize % 16;
            let direction = Vec2::new(COS[lane], SIN[lane]).rotate(self.heading);
            let length = self.free[lane] * self.horizon;
            let walk = mesh.walk(from, at + direction * length);
            if walk.wall.is_none() {
                return (direction, top);
            }
            let score = top * walk.end.distance(at) / length;
            if score > best.1 {
                best = (direction, score);
            }
            scores[lane] = 0.0;
        }
        best
    }
}
