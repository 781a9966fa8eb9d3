//! The unit of work of a walk, and lists of it that grow without branching.

use fearless_simd::{i32x8, mask32x8, prelude::*};

use super::LANES;

/// What a box holds. Indices are below 2²³.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Child {
    Node(u32),
    Pack(u32),
}

/// A child above the number of a line, which takes the low byte. Visits to packs are negative.
pub type Visit = i32;

pub const LINE_BITS: u32 = u8::BITS;
/// How many visits ahead memory is fetched. Lists keep this much room after their end.
pub const LOOKAHEAD: usize = LANES;

impl Child {
    /// The visit of line 0. Only that to the root is 0.
    #[inline(always)]
    pub const fn visit(self) -> Visit {
        match self {
            Self::Node(index) => (index << LINE_BITS) as i32,
            Self::Pack(index) => (index << LINE_BITS | 1 << 31) as i32,
        }
    }

    pub fn of(visit: Visit) -> Self {
        let index = index_of(visit) as u32;
        if visit < 0 { Self::Pack(index) } else { Self::Node(index) }
    }
}

#[inline(always)]
pub fn index_of(visit: Visit) -> usize {
    (visit & i32::MAX) as usize >> LINE_BITS
}

#[inline(always)]
pub fn line_of(visit: Visit) -> usize {
    usize::from(visit as u8)
}

#[derive(Default)]
pub struct Visits {
    slots: Vec<Visit>,
    len: usize,
}

impl Visits {
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// Makes room for `count` more visits.
    #[inline(always)]
    pub fn append(&mut self, count: usize) -> Appender<'_> {
        if self.slots.len() < self.len + count + LOOKAHEAD {
            self.slots.resize(2 * (self.len + count + LOOKAHEAD), 0);
        }
        Appender { spare: &mut self.slots[self.len..], count: 0, len: &mut self.len }
    }

    /// Removes up to `count` visits from the end. They come with the slots [`LOOKAHEAD`] further
    /// on, of which the last hold stale visits.
    #[inline(always)]
    pub fn pop(&mut self, count: usize) -> (&[Visit], &[Visit]) {
        let end = self.len;
        self.len = end.saturating_sub(count);
        (&self.slots[self.len..end], &self.slots[self.len + LOOKAHEAD..end + LOOKAHEAD])
    }

    /// Removes all visits, in vectors that are filled up with zeros.
    #[inline(always)]
    pub fn drain_vectors(&mut self) -> &[[Visit; LANES]] {
        let len = std::mem::take(&mut self.len);
        self.slots[len..len + LANES].fill(0);
        &self.slots.as_chunks().0[..len.div_ceil(LANES)]
    }
}

/// Counts in a register while a list grows, and adds the count to its length when dropped.
pub struct Appender<'a> {
    spare: &'a mut [Visit],
    count: usize,
    len: &'a mut usize,
}

impl Appender<'_> {
    #[inline(always)]
    pub fn push_where<S: Simd>(&mut self, visits: i32x8<S>, keep: mask32x8<S>) {
        visits.compress(keep).store_slice(&mut self.spare[self.count..self.count + LANES]);
        self.count += keep.to_bitmask().count_ones() as usize;
    }
}

impl Drop for Appender<'_> {
    #[inline(always)]
    fn drop(&mut self) {
        *self.len += self.count;
    }
}
