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

const MAX_DIGIT_BITS: u32 = 12;
const MIN_RADIX_SORT: usize = 600;

/// A radix sort that skips the high bits of ids in which no two pairs differ.
pub(crate) fn sort(pairs: &mut Vec<Pair>, spare: &mut Vec<Pair>) {
    if pairs.len() < MIN_RADIX_SORT {
        return pairs.sort_unstable();
    }
    spare.resize(pairs.len(), Pair::default());
    let differing = Pair(pairs.iter().fold(0, |bits, pair| bits | (pair.0 ^ pairs[0].0)));
    for (low, id) in [(8, differing.target()), (32, differing.observer())] {
        let bits = u32::BITS - id.leading_zeros();
        let passes = bits.div_ceil(MAX_DIGIT_BITS);
        for pass in 0..passes {
            let width = bits.div_ceil(passes);
            sort_by_digit(pairs, spare, low + pass * width, width);
            std::mem::swap(pairs, spare);
        }
    }
}

fn sort_by_digit(from: &[Pair], to: &mut [Pair], shift: u32, width: u32) {
    let mask = ((1 << width) - 1) % (1 << MAX_DIGIT_BITS);
    let digit = |pair: Pair| (pair.0 >> shift) as usize & mask;
    let mut starts = [0_u32; 1 << MAX_DIGIT_BITS];
    from.iter().for_each(|&pair| starts[digit(pair)] += 1);
    let mut total = 0;
    for start in &mut starts[..=mask] {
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
