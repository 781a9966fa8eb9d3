//! A line against eight triangles at once, exactly.
//!
//! Whether a line crosses a triangle follows from the signs of five triple products: the side on
//! which the line passes each edge, and the side of the plane on which each end lies. They are
//! worked out in `f32` with a bound on their error. The rare lane that the bound leaves in doubt
//! is settled by exact predicates.

use fearless_simd::{f32x8, prelude::*, u32x8};
use glam::Vec3;
use robust::{Coord, Coord3D, orient2d, orient3d};

use super::group::{Column, Group};
use super::{LANES, Vectors, load};
use crate::{Blocks, Line, PartDef};

/// Each term of a triple product is rounded at most ten times, the differences that it starts from
/// included, and the terms' magnitudes add up to no more than the product of the three 1-norms.
/// This is 16 roundings.
const ERROR: f32 = 8.0 * f32::EPSILON;
/// Covers underflow.
const MIN_ERROR: f32 = 1e-30;

/// Beside the bits of [`Blocks`]: the lane is of a door, and, in the first lane, that any is.
const DOOR: u32 = 0x40;
const ANY_DOOR: u32 = 0x80;

/// A triangle as it was given.
#[derive(Clone, Copy, Debug, Default, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub struct Triangle {
    pub corners: [Vec3; 3],
    pub part: u32,
}

impl Triangle {
    /// Whether the corners are not all on one line.
    pub fn has_area(&self) -> bool {
        [(0, 1), (1, 2), (2, 0)].into_iter().any(|(x, y)| {
            let [a, b, c] = self.corners.map(|corner| Coord { x: corner[x], y: corner[y] });
            orient2d(a, b, c) != 0.0
        })
    }

    pub fn is_crossed_by(&self, line: Line) -> bool {
        let [a, b, c] = self.corners;
        let ends = self.heights(line);
        let edges = || [(a, b), (b, c), (c, a)].map(|(p, q)| volume([line.from, line.to, p, q]));
        let differ = |sides: &[f64]| {
            sides.iter().any(|&side| side < 0.0) && sides.iter().any(|&side| side > 0.0)
        };
        differ(&ends) && !differ(&edges())
    }

    /// The metres from the start of a line that crosses the triangle to the crossing.
    pub fn distance_along(&self, line: Line) -> f32 {
        let [from, to] = self.heights(line);
        (line.from.as_dvec3().distance(line.to.as_dvec3()) * from / (from - to)) as f32
    }

    /// The heights of the line's ends over the plane, in some unit.
    fn heights(&self, line: Line) -> [f64; 2] {
        let [a, b, c] = self.corners;
        [line.from, line.to].map(|end| volume([a, b, c, end]))
    }
}

/// A multiple of a tetrahedron's signed volume. The sign is exact.
fn volume(corners: [Vec3; 4]) -> f64 {
    let [a, b, c, d] = corners.map(|Vec3 { x, y, z }| Coord3D { x, y, z });
    orient3d(a, b, c, d)
}

/// Eight triangles, axis by axis, each as a corner and the two edges from it.
#[derive(Clone, Copy, Debug, Default, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C, align(64))]
pub struct Pack {
    pub corner: [[f32; LANES]; 3],
    edges: [[[f32; LANES]; 3]; 2],
    /// The bits of a float above the 1-norm of both edges. Its lowest byte is the [`Blocks`], which
    /// keeps a pack to five cache lines.
    size_and_blocks: [u32; LANES],
}

/// The lanes of a pack that a line crosses, as bit masks.
pub struct Verdict {
    pub surely: u8,
    /// Includes `surely`.
    pub perhaps: u8,
}

impl Pack {
    /// Lanes are set in order.
    pub fn set(&mut self, lane: usize, [a, b, c]: [Vec3; 3], part: &PartDef) {
        for axis in 0..3 {
            self.corner[axis][lane] = a[axis];
            self.edges[0][axis][lane] = b[axis] - a[axis];
            self.edges[1][axis][lane] = c[axis] - a[axis];
        }
        let size = (b - a).abs().element_sum().max((c - a).abs().element_sum());
        self.size_and_blocks[lane] = (size.to_bits() | 0xff) + 1 + u32::from(part.blocks.bits());
        if part.door {
            self.size_and_blocks[lane] |= DOOR;
            self.size_and_blocks[0] |= ANY_DOOR;
        }
    }

    #[inline(always)]
    pub fn has_door(&self) -> bool {
        self.size_and_blocks[0] & ANY_DOOR != 0
    }

    pub fn is_door(&self, lane: usize) -> bool {
        self.size_and_blocks[lane] & DOOR != 0
    }

    #[inline(always)]
    pub fn test<S: Simd>(&self, simd: S, group: &Group, line: usize, blocks: Blocks) -> Verdict {
        let (first, second) = (load(simd, &self.edges[0]), load(simd, &self.edges[1]));
        let ([x, y, z], step) = (load(simd, &self.corner), splat(simd, &group.step, line));
        let from = splat(simd, &group.from, line);
        let from = [from[0] - x, from[1] - y, from[2] - z];

        let normal = cross(first, second);
        let (start, climb) = (dot(from, normal), dot(step, normal));
        let end = start + climb;
        // This and `within_edges` are above 0 for a crossing.
        let through_plane = start.max(end).min(-start.min(end));

        let moment = cross(step, from);
        let (u, v) = (dot(second, moment), -dot(first, moment));
        let w = climb - u - v;
        let within_edges = u.min(v).min(w).max(-u.max(v).max(w));

        let size_and_blocks = u32x8::load_array_ref(simd, &self.size_and_blocks);
        let size = f32x8::from_bits(size_and_blocks);
        let distance = from[0].abs() + from[1].abs() + from[2].abs();
        let length = f32x8::splat(simd, group.length[line]);
        let unit = size * ERROR;
        let plane_error = (distance + length).mul_add(size * unit, MIN_ERROR);
        let edge_error = (distance + distance + size).mul_add(length * unit, MIN_ERROR);

        let ignored = (size_and_blocks & u32::from(blocks.bits())).simd_eq(0);
        let missed = through_plane.simd_lt(-plane_error) | within_edges.simd_lt(-edge_error);
        let crossed = through_plane.simd_gt(plane_error) & within_edges.simd_gt(edge_error);
        let perhaps = !((ignored | missed).to_bitmask() as u8);
        Verdict { surely: crossed.to_bitmask() as u8 & perhaps, perhaps }
    }
}

#[inline(always)]
fn splat<S: Simd>(simd: S, [x, y, z]: &[Column; 3], line: usize) -> Vectors<S> {
    [f32x8::splat(simd, x[line]), f32x8::splat(simd, y[line]), f32x8::splat(simd, z[line])]
}

#[inline(always)]
fn dot<S: Simd>(a: Vectors<S>, b: Vectors<S>) -> f32x8<S> {
    a[0].mul_add(b[0], a[1].mul_add(b[1], a[2] * b[2]))
}

#[inline(always)]
fn cross<S: Simd>(a: Vectors<S>, b: Vectors<S>) -> Vectors<S> {
    [
        a[1].mul_sub(b[2], a[2] * b[1]),
        a[2].mul_sub(b[0], a[0] * b[2]),
        a[0].mul_sub(b[1], a[1] * b[0]),
    ]
}
