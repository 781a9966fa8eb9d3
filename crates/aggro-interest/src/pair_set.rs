//! A set of pairs of ids whose look-ups can be fetched ahead.
//!
//! In a large world every look-up is a cache miss, and the standard set waits for each in turn. Here
//! a pair's hash names one cache line, and only the few pairs that find it full go to a standard set.

use prefetch_index::prefetch_index;
use rustc_hash::FxHashSet;

const SLOTS: usize = 7;
/// The mean number of pairs in a line at which the set grows.
const MAX_LOAD: usize = 5;
const VACANT: u64 = u64::MAX;

#[derive(Clone, Copy, Debug)]
#[repr(align(64))]
struct Line {
    slots: [u64; SLOTS],
    /// How many of its pairs are in the overflow.
    spilled: u32,
}

impl Line {
    const EMPTY: Self = Self { slots: [VACANT; SLOTS], spilled: 0 };

    /// Replaces one slot that holds `old`, if there is any. No branch depends on which it is.
    #[inline]
    fn replace(&mut self, old: u64, new: u64) -> bool {
        let holders =
            self.slots.iter().rfold(0_u32, |bits, &slot| bits << 1 | u32::from(slot == old));
        let slot = &mut self.slots[(holders.trailing_zeros() as usize).min(SLOTS - 1)];
        *slot = std::hint::select_unpredictable(holders != 0, new, *slot);
        holders != 0
    }
}

#[derive(Debug, educe::Educe)]
#[educe(Clone)]
pub(crate) struct PairSet {
    lines: Vec<Line>,
    overflow: FxHashSet<u64>,
    len: usize,
}

impl Default for PairSet {
    fn default() -> Self {
        Self::with_lines(1)
    }
}

impl PairSet {
    fn with_lines(count: usize) -> Self {
        Self { lines: vec![Line::EMPTY; count], overflow: FxHashSet::default(), len: 0 }
    }

    #[inline]
    fn line_of(&self, pair: u64) -> usize {
        let hash = (pair ^ pair >> 29).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32;
        ((hash * self.lines.len() as u64) >> 32) as usize
    }

    #[inline]
    pub fn prefetch(&self, pair: u64) {
        prefetch_index(&self.lines, self.line_of(pair));
    }

    pub fn contains(&self, pair: u64) -> bool {
        self.lines[self.line_of(pair)].slots.contains(&pair) || self.overflow.contains(&pair)
    }

    /// Adds a pair that is not in the set.
    #[inline]
    pub fn add(&mut self, pair: u64) {
        if self.len >= MAX_LOAD * self.lines.len() {
            self.grow();
        }
        let index = self.line_of(pair);
        if !self.lines[index].replace(VACANT, pair) {
            self.lines[index].spilled += u32::from(self.overflow.insert(pair));
        }
        self.len += 1;
    }

    #[cold]
    fn grow(&mut self) {
        let old = std::mem::replace(self, Self::with_lines(2 * self.lines.len()));
        old.iter().for_each(|pair| self.add(pair));
    }

    /// Returns whether the pair was in the set.
    #[inline]
    pub fn remove(&mut self, pair: u64) -> bool {
        let index = self.line_of(pair);
        let line = &mut self.lines[index];
        let had_spilled = line.spilled > 0 && self.overflow.remove(&pair);
        line.spilled -= u32::from(had_spilled);
        let was_in = had_spilled | line.replace(pair, VACANT);
        self.len -= usize::from(was_in);
        was_in
    }

    /// In no particular order.
    pub fn iter(&self) -> impl Iterator<Item = u64> {
        let in_lines = self.lines.iter().flat_map(|line| line.slots);
        in_lines.filter(|&pair| pair != VACANT).chain(self.overflow.iter().copied())
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn it_acts_as_a_standard_set() {
        let (mut rng, mut set, mut plain) =
            (fastrand::Rng::with_seed(1), PairSet::default(), BTreeSet::new());
        let mut has_spilled = false;
        for _ in 0..50_000 {
            let pair = rng.u64(..50) << 32 | rng.u64(..50);
            assert_eq!(set.contains(pair), plain.contains(&pair));
            if rng.bool() {
                assert_eq!(set.remove(pair), plain.remove(&pair));
            } else if plain.insert(pair) {
                set.add(pair);
            }
            has_spilled |= !set.overflow.is_empty();
        }
        assert!(has_spilled && set.len == plain.len());
        assert_eq!(set.iter().collect::<BTreeSet<_>>(), plain);
    }
}
