//! A set of ids that is listed in order, at a cost that follows its members.

#![expect(missing_docs, reason = "it is shared among the crates of aggro, and hidden from users")]

#[derive(Debug, Default, educe::Educe)]
#[educe(Clone)]
pub struct IdSet {
    words: Vec<u64>,
    /// One bit for each word that is not zero.
    used_words: Vec<u64>,
}

impl IdSet {
    #[inline]
    pub fn insert(&mut self, id: u32) {
        set_bit(&mut self.words, id);
        set_bit(&mut self.used_words, id / 64);
    }

    #[inline]
    pub fn remove(&mut self, id: u32) {
        let word = id as usize / 64;
        if let Some(bits) = self.words.get_mut(word) {
            *bits &= !(1 << (id % 64));
            if *bits == 0 {
                self.used_words[word / 64] &= !(1 << (word % 64));
            }
        }
    }

    pub fn set(&mut self, id: u32, is_member: bool) {
        if is_member { self.insert(id) } else { self.remove(id) }
    }

    #[inline]
    pub fn contains(&self, id: u32) -> bool {
        self.words.get(id as usize / 64).is_some_and(|bits| bits >> (id % 64) & 1 == 1)
    }

    /// Moves all ids to the end of `list`, in order.
    pub fn drain_into(&mut self, list: &mut Vec<u32>) {
        for (index, used) in (0..).zip(&mut self.used_words) {
            for word in members(index, std::mem::take(used)) {
                list.extend(members(word, std::mem::take(&mut self.words[word as usize])));
            }
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = u32> {
        self.intersection(self)
    }

    pub fn intersection(&self, other: &Self) -> impl Iterator<Item = u32> {
        let used = (0..).zip(self.used_words.iter().zip(&other.used_words));
        let words = used.flat_map(|(index, (ours, theirs))| members(index, ours & theirs));
        words.flat_map(|word| members(word, self.words[word as usize] & other.words[word as usize]))
    }
}

#[inline]
fn set_bit(words: &mut Vec<u64>, bit: u32) {
    let word = bit as usize / 64;
    if words.len() <= word {
        words.resize(word + 1, 0);
    }
    words[word] |= 1 << (bit % 64);
}

#[inline]
fn members(word: u32, mut bits: u64) -> impl Iterator<Item = u32> {
    (0..bits.count_ones()).map(move |_| {
        let bit = bits.trailing_zeros();
        bits &= bits - 1;
        word * 64 + bit
    })
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn behaves_like_an_ordered_set() {
        let mut rng = fastrand::Rng::with_seed(1);
        let (mut set, mut oracle) = (IdSet::default(), BTreeSet::new());
        for _ in 0..3000 {
            let id = rng.u32(..40) * rng.choice([1, 63, 4096]).unwrap();
            assert_eq!(set.contains(id), oracle.contains(&id));
            if rng.bool() {
                set.insert(id);
                oracle.insert(id);
            } else {
                set.remove(id);
                oracle.remove(&id);
            }
            assert!(set.iter().eq(oracle.iter().copied()));
        }
        let mut drained = Vec::new();
        set.drain_into(&mut drained);
        assert_eq!((drained, set.iter().count()), (Vec::from_iter(oracle), 0));
    }
}
