//! A line against eight boxes at once. The test may pass a box in error, but never misses one.
//!
//! Its rounding errors are a few parts in 2²⁴ of the box's coordinates and of the line's length.
//! Boxes are grown to cover the first, and `SLACK` covers the second.

use fearless_simd::{f32x8, mask32x8, prelude::*};
use glam::{Vec3, Vec3A};

use super::LANES;
use crate::Line;

const GROWTH: f32 = 1e-6;
const MIN_GROWTH: f32 = 1e-9;
/// A share of the line's length.
const SLACK: f32 = 4e-6;
/// Stands in for a step of zero along an axis. It is far below `MIN_GROWTH`.
const MIN_STEP: f32 = 1e-20;

/// A box that can be empty.
#[derive(Clone, Copy, Debug)]
pub struct Bounds {
    pub min: Vec3A,
    pub max: Vec3A,
}

impl Bounds {
    pub const EMPTY: Self = Self { min: Vec3A::INFINITY, max: Vec3A::NEG_INFINITY };

    pub fn round(points: [Vec3; 3]) -> Self {
        let [a, b, c] = points.map(Vec3A::from);
        Self { min: a.min(b).min(c), max: a.max(b).max(c) }
    }

    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }
}

/// What a box holds: a node, or a pack of triangles.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Child {
    Node(u32),
    Pack(u32),
}

/// Eight boxes, axis by axis.
#[derive(Clone, Debug)]
#[repr(C, align(32))]
pub struct Node {
    center: [[f32; LANES]; 3],
    half_size: [[f32; LANES]; 3],
    /// The index of a node, or the complement of that of a pack.
    pub children: [i32; LANES],
}

impl Node {
    pub const EMPTY: Self = Self {
        center: [[0.0; LANES]; 3],
        half_size: [[f32::MIN; LANES]; 3],
        children: [!0; LANES],
    };

    pub fn set(&mut self, lane: usize, bounds: Bounds, child: Child) {
        let growth = bounds.min.abs().max(bounds.max.abs()) * GROWTH + MIN_GROWTH;
        for axis in 0..3 {
            self.center[axis][lane] = (bounds.min[axis] + bounds.max[axis]) / 2.0;
            self.half_size[axis][lane] = (bounds.max[axis] - bounds.min[axis]) / 2.0 + growth[axis];
        }
        self.children[lane] = match child {
            Child::Node(index) => index as i32,
            Child::Pack(index) => !(index as i32),
        };
    }

    /// The boxes that the probe passes through.
    #[inline(always)]
    pub fn test<S: Simd>(&self, simd: S, probe: &Probe) -> mask32x8<S> {
        let mut enter = f32x8::splat(simd, probe.start);
        let mut leave = f32x8::splat(simd, probe.end);
        for axis in 0..3 {
            let center = f32x8::load_array_ref(simd, &self.center[axis]);
            let half_size = f32x8::load_array_ref(simd, &self.half_size[axis]);
            let middle = center.mul_add(probe.scale[axis], probe.offset[axis]);
            let rate = f32x8::splat(simd, probe.rate[axis]);
            enter = enter.max((-half_size).mul_add(rate, middle));
            leave = leave.min(half_size.mul_add(rate, middle));
        }
        enter.simd_le(leave + SLACK)
    }
}

/// A stretch of a line, made ready for box tests. Places on the line run from 0 to 1.
#[derive(Clone, Copy, Default)]
#[repr(C, align(64))]
pub struct Probe {
    /// A coordinate times `scale`, plus `offset`, is the place at which the line has it.
    scale: Vec3A,
    offset: Vec3A,
    /// The magnitude of `scale`.
    rate: Vec3A,
    pub start: f32,
    pub end: f32,
}

impl Probe {
    #[inline(always)]
    pub fn new(line: Line) -> Self {
        let from = Vec3A::from(line.from);
        let step = Vec3A::from(line.to) - from;
        let rate = step.abs().max(Vec3A::splat(MIN_STEP)).recip();
        let scale = rate.copysign(step);
        Self { scale, offset: -from * scale, rate, start: 0.0, end: 1.0 }
    }
}
