//! How the 64 pairs of a tile lie in vectors, and so in the bits of a mask.
//!
//! A vector holds two neighbouring seekers against all eight targets, with the seekers in alternate
//! lanes. That way one load of eight bytes fills a vector with both.

use fearless_simd::{f32x8, f32x16, prelude::*, u64x8};

use crate::shelf::LANES;

/// The vectors of a tile, and the bits that each gives.
pub(crate) const TURNS: usize = LANES / 2;
pub(crate) const BITS_PER_TURN: usize = 2 * LANES;

/// The seeker and the target of a bit.
#[inline(always)]
pub(crate) const fn pair_of(bit: usize) -> (usize, usize) {
    (bit / BITS_PER_TURN * 2 + bit % 2, bit / 2 % LANES)
}

#[inline(always)]
pub(crate) fn seekers<S: Simd>(simd: S, values: &[f32; LANES], turn: usize) -> f32x16<S> {
    u64x8::splat(simd, bytemuck::cast([values[2 * turn], values[2 * turn + 1]])).bitcast()
}

#[inline(always)]
pub(crate) fn targets<S: Simd>(simd: S, columns: [&[f32; LANES]; 4]) -> [f32x16<S>; 4] {
    let mut vectors = [f32x16::splat(simd, 0.0); 4];
    for (vector, column) in vectors.iter_mut().zip(columns) {
        let values = f32x8::load_array_ref(simd, column);
        *vector = values.combine(values).zip_low(values.combine(values));
    }
    vectors
}

/// For each number up to [`LANES`], the mask of the pairs that meet a condition.
macro_rules! masks {
    (|$number:ident, $seeker:ident, $target:ident| $condition:expr) => {{
        let (mut masks, mut index) = ([0; LANES + 1], 0);
        while index < 64 * masks.len() {
            let ($number, ($seeker, $target)) = (index / 64, pair_of(index % 64));
            masks[$number] |= ($condition as u64) << (index % 64);
            index += 1;
        }
        masks
    }};
}

pub(crate) const FIRST_SEEKERS: [u64; LANES + 1] = masks!(|count, seeker, _target| seeker < count);
pub(crate) const FIRST_TARGETS: [u64; LANES + 1] = masks!(|count, _seeker, target| target < count);
/// The pairs whose target comes after their seeker, by the rows between the first of each.
pub(crate) const IN_ORDER: [u64; LANES + 1] = masks!(|gap, seeker, target| seeker <= gap + target);
