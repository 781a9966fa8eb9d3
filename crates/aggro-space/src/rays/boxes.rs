//! A line against eight boxes at once. The test may pass a box in error, but never misses one.
//!
//! Its rounding errors are a few parts in 2²⁴ of the box's coordinates and of the line's length.
//! Boxes are grown to cover the first, and `SLACK` covers the second.

use fearless_simd::{f32x8, i32x8, prelude::*, u32x8};
use glam::{Vec3, Vec3A};

use super::LANES;
use super::group::Group;
use super::visits::{Child, Visit};

const GROWTH: f32 = 1e-6;
const MIN_GROWTH: f32 = 1e-9;
/// A share of the line's length.
const SLACK: f32 = 4e-6;

/// A box that can be empty.
#[derive(Clone, Copy, Debug)]
pub struct Bounds {
    pub min: Vec3A,
    pub max: Vec3A,
}

impl Bounds {
    pub const EMPTY: Self = Self { min: Vec3A::INFINITY, max: Vec3A::NEG_INFINITY };

    pub fn around(points: [Vec3; 3]) -> Self {
        let [a, b, c] = points.map(Vec3A::from);
        Self { min: a.min(b).min(c), max: a.max(b).max(c) }
    }

    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    /// In proportion to the share of lines that meet the box. Most lines are nearly level.
    pub fn chance(self) -> f32 {
        let size = (self.max - self.min).max(Vec3A::ZERO);
        size.y * (size.x + size.z) + 0.4 * size.x * size.z
    }
}

/// One lane of a node.
#[derive(Clone, Copy, Debug)]
pub struct Branch {
    pub bounds: Bounds,
    pub child: Child,
}

/// Eight boxes, axis by axis, in three cache lines.
#[derive(Clone, Copy, Debug, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C, align(64))]
pub struct Node {
    pub center: [[f32; LANES]; 3],
    half_height: [f32; LANES],
    /// The high 16 bits of the half sizes along X and Z, rounded up. Read as a float, the whole word
    /// is a little above the first.
    half_sides: [u32; LANES],
    children: [Visit; LANES],
}

const UNUSED: Visit = Child::Pack(0).visit();

impl Node {
    pub const EMPTY: Self = Self {
        center: [[0.0; LANES]; 3],
        half_height: [f32::MIN; LANES],
        half_sides: [0; LANES],
        children: [UNUSED; LANES],
    };

    pub fn new(branches: &[Branch]) -> Self {
        let mut node = Self::EMPTY;
        for (lane, &Branch { bounds: Bounds { min, max }, child }) in branches.iter().enumerate() {
            let growth = min.abs().max(max.abs()) * GROWTH + MIN_GROWTH;
            let (center, half) = (min.midpoint(max), (max - min) / 2.0 + growth);
            let shorten = |value: f32| value.to_bits().div_ceil(1 << 16);
            (0..3).for_each(|axis| node.center[axis][lane] = center[axis]);
            node.half_height[lane] = half.y;
            node.half_sides[lane] = shorten(half.x) << 16 | shorten(half.z);
            node.children[lane] = child.visit();
        }
        node
    }

    /// The lanes in use. Their boxes are a little larger than those that were given.
    pub fn branches(&self) -> impl Iterator<Item = Branch> {
        (0..LANES).take_while(|&lane| self.children[lane] != UNUSED).map(|lane| {
            let center = Vec3A::from_array(self.center.each_ref().map(|axis| axis[lane]));
            let [x, z] = [self.half_sides[lane], self.half_sides[lane] << 16].map(f32::from_bits);
            let half = Vec3A::new(x, self.half_height[lane], z);
            let bounds = Bounds { min: center - half, max: center + half };
            Branch { bounds, child: Child::of(self.children[lane]) }
        })
    }

    /// The visits to the boxes that a line passes through, and 0 in the other lanes.
    #[inline(always)]
    pub fn test<S: Simd>(&self, simd: S, group: &Group, line: usize) -> i32x8<S> {
        let sides = u32x8::load_array_ref(simd, &self.half_sides);
        let height = f32x8::load_array_ref(simd, &self.half_height);
        let half_size = [f32x8::from_bits(sides), height, f32x8::from_bits(sides << 16)];
        let end = f32x8::splat(simd, group.end[line]);
        let (mut enter, mut leave) = ([end; 3], [end; 3]);
        for axis in 0..3 {
            let scale = f32x8::splat(simd, group.scale[axis][line]);
            let center = f32x8::load_array_ref(simd, &self.center[axis]);
            let middle = center.mul_add(scale, group.offset[axis][line]);
            enter[axis] = (-half_size[axis]).mul_add(scale.abs(), middle);
            leave[axis] = half_size[axis].mul_add(scale.abs(), middle);
        }
        let enter = enter[0].max(0.0).max(enter[1].max(enter[2]));
        let leave = leave[0].min(end).min(leave[1].min(leave[2]));
        let visits =
            i32x8::load_array_ref(simd, &self.children) | (end.to_bits() & 0xff).cast_signed();
        visits & enter.simd_le(leave + SLACK).to_vector()
    }
}
