//! An observer and a target in one word, and a fast sort for them.

/// Orders by observer, then by target. It also holds the observer's faction, which is needed after
/// the observer has gone.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Pair(u64);

const _: () = assert!(aggro_space::MAX_BODIES <= 1 << 24);

impl Pair {
    #[inline]
    pub fn new(observer: u32, target: u32, faction: u8) -> Self {
        Self(u64::from(observer) << 32 | u64::from(target << 8 | u32::from(faction)))
    }

    #[inline]
    pub fn observer(self) -> u32 {
        (self.0 >> 32) as u32
    }

    #[inline]
    pub fn target(self) -> u32 {
        self.0 as u32 >> 8
    }

    pub fn faction(self) -> u8 {
        self.0 as u8
    }
}

const DIGIT_BITS: u32 = 11;
const MIN_RADIX_SORT: usize = 600;

/// A radix sort that skips the bits in which no two pairs differ.
pub(crate) fn sort(pairs: &mut Vec<Pair>, spare: &mut Vec<Pair>) {
    if pairs.len() < MIN_RADIX_SORT {
        return pairs.sort_unstable();
    }
    spare.resize(pairs.len(), Pair::default());
    let mut unsorted = pairs.iter().fold(0, |bits, pair| bits | (pair.0 ^ pairs[0].0)) & !0xff;
    while unsorted != 0 {
        let shift = unsorted.trailing_zeros();
        sort_by_digit(pairs, spare, shift);
        std::mem::swap(pairs, spare);
        unsorted &= !0 << shift << DIGIT_BITS;
    }
}

fn sort_by_digit(from: &[Pair], to: &mut [Pair], shift: u32) {
    let digit = |pair: Pair| (pair.0 >> shift) as usize % (1 << DIGIT_BITS);
    let mut starts = [0_u32; 1 << DIGIT_BITS];
    from.iter().for_each(|&pair| starts[digit(pair)] += 1);
    let mut total = 0;
    for start in &mut starts {
        total += std::mem::replace(start, total);
    }
    for &pair in from {
        let start = &mut starts[digit(pair)];
        to[*start as usize] = pair;
        *start += 1;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pairs_sort_as_by_comparison() {
        let mut rng = fastrand::Rng::with_seed(1);
        for ids in [1, 50, 5000, aggro_space::MAX_BODIES] {
            let pair = |_| Pair::new(rng.u32(..ids), rng.u32(..ids), 7);
            let mut pairs: Vec<_> = (0..3 * MIN_RADIX_SORT).map(pair).collect();
            let mut expected = pairs.clone();
            expected.sort();
            sort(&mut pairs, &mut Vec::new());
            assert_eq!(pairs, expected);
        }
    }
}
