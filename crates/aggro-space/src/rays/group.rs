//! The lines that walk the tree together, made ready for box and triangle tests.

use fearless_simd::{f32x8, i32x8, mask32x8, prelude::*};

use super::{LANES, Vectors};
use crate::Line;

/// The most lines in a group. A visit has one byte for the line.
pub const GROUP: usize = 256;
/// Stands in for a step of zero along an axis. It is far below the least growth of a box.
const MIN_STEP: f32 = 1e-20;

/// A number for each line. The padding keeps columns from competing for the same cache sets.
pub type Column = [f32; GROUP + 2 * LANES];

const ZEROS: Column = [0.0; _];

/// Places on a line run from 0 at its start to 1 at its end.
#[repr(align(64))]
pub struct Group {
    pub from: [Column; 3],
    /// From the start to the end.
    pub step: [Column; 3],
    /// The 1-norm of `step`.
    pub length: Column,
    /// A coordinate times `scale`, plus `offset`, is the place at which the line has it.
    pub scale: [Column; 3],
    pub offset: [Column; 3],
    /// Just over 1, and negative for a line that is stopped and so misses every box. Its lowest
    /// byte is the line's number, which saves a load in each visit.
    pub end: Column,
}

/// Eight lines, axis by axis.
#[derive(Clone, Copy)]
pub struct Ends<S: Simd> {
    pub from: Vectors<S>,
    pub to: Vectors<S>,
}

impl<S: Simd> Ends<S> {
    #[inline(always)]
    pub fn new(simd: S, lines: &[Line; LANES]) -> Self {
        let mut rows = [[0.0; LANES]; 6];
        for (lane, Line { from, to }) in lines.iter().enumerate() {
            for axis in 0..3 {
                (rows[axis][lane], rows[3 + axis][lane]) = (from[axis], to[axis]);
            }
        }
        let [x, y, z, to @ ..] = rows;
        Self { from: super::load(simd, &[x, y, z]), to: super::load(simd, &to) }
    }
}

impl Group {
    pub const EMPTY: Self = Self {
        from: [ZEROS; 3],
        step: [ZEROS; 3],
        length: ZEROS,
        scale: [ZEROS; 3],
        offset: [ZEROS; 3],

        end: ZEROS,
    };

    /// Sets eight lines, from number `first` on. Returns those that are finite and more than a point.
    #[inline(always)]
    pub fn set<S: Simd>(
        &mut self,
        simd: S,
        first: usize,
        Ends { from, to }: Ends<S>,
    ) -> mask32x8<S> {
        let lanes = || first..first + LANES;
        let (one, mut length) = (f32x8::splat(simd, 1.0), f32x8::splat(simd, 0.0));
        for axis in 0..3 {
            let step = to[axis] - from[axis];
            let scale = one / step.abs().max(MIN_STEP).copysign(step);
            from[axis].store_slice(&mut self.from[axis][lanes()]);
            step.store_slice(&mut self.step[axis][lanes()]);
            scale.store_slice(&mut self.scale[axis][lanes()]);
            (-from[axis] * scale).store_slice(&mut self.offset[axis][lanes()]);

            length += step.abs();
        }
        length.store_slice(&mut self.length[lanes()]);
        let end = f32x8::from_bits(one.to_bits() | numbers(simd, first).cast_unsigned());
        end.store_slice(&mut self.end[lanes()]);
        length.simd_gt(0.0) & length.simd_lt(f32::INFINITY)
    }

    #[inline(always)]
    pub fn stop_if(&mut self, line: usize, stop: bool) {
        self.end[line] = f32::from_bits(self.end[line].to_bits() | u32::from(stop) << 31);
    }
}

/// The numbers of eight lines.
#[inline(always)]
pub fn numbers<S: Simd>(simd: S, first: usize) -> i32x8<S> {
    i32x8::load_array(simd, [0, 1, 2, 3, 4, 5, 6, 7]) + first as i32
}
