//! Who saw whom in the last update.

use std::ops::Range;

use rustc_hash::FxHashSet;

use crate::pair::Pair;

#[derive(Debug, Default, educe::Educe)]
#[educe(Clone)]
pub(crate) struct Seen {
    /// Sorted.
    pairs: Vec<Pair>,
    /// Each observer's run of `pairs`. Ids beyond the end see nothing.
    runs: Vec<Range<u32>>,
    /// The ids removed since the last update. Their pairs no longer count, even if the id is reused.
    pub removed: FxHashSet<u32>,
}

impl Seen {
    pub fn pairs(&self) -> &[Pair] {
        &self.pairs
    }

    #[inline]
    fn run_of(&self, observer: u32) -> &[Pair] {
        let run = self.runs.get(observer as usize);
        run.map_or(&[], |run| &self.pairs[run.start as usize..run.end as usize])
    }

    #[inline]
    pub fn targets_of(&self, observer: u32) -> impl Iterator<Item = u32> {
        let pairs = self.run_of(observer).iter();
        pairs.filter(|&&pair| !names_any(pair, &self.removed)).map(|pair| pair.target())
    }

    #[inline]
    pub fn contains(&self, observer: u32, target: u32) -> bool {
        let run = self.run_of(observer);
        run.binary_search_by_key(&target, |pair| pair.target())
            .is_ok_and(|at| !names_any(run[at], &self.removed))
    }

    /// Drops the pairs of removed bodies, and reports each.
    pub fn drop_removed(&mut self, mut lost: impl FnMut(Pair)) {
        for pair in self.pairs.extract_if(.., |pair| names_any(*pair, &self.removed)) {
            self.runs[pair.observer() as usize] = 0..0;
            lost(pair);
        }
        self.removed.clear();
        self.find_runs();
    }

    /// Swaps in the sorted pairs `now`, and reports in order those that came (true) and went.
    pub fn replace(&mut self, now: &mut Vec<Pair>, mut change: impl FnMut(Pair, bool)) {
        let (mut old, mut new) = (&self.pairs[..], &now[..]);
        loop {
            let same = old.iter().zip(new).take_while(|(old, new)| old == new).count();
            (old, new) = (&old[same..], &new[same..]);
            let has_gone = |pair: &&Pair| new.first().is_none_or(|next| *pair < next);
            if let Some(&pair) = old.first().filter(has_gone) {
                self.runs[pair.observer() as usize] = 0..0;
                change(pair, false);
                old = &old[1..];
            } else if let Some(&pair) = new.split_off_first() {
                change(pair, true);
            } else {
                break;
            }
        }
        std::mem::swap(&mut self.pairs, now);
        self.find_runs();
    }

    fn find_runs(&mut self) {
        let observers = self.pairs.last().map_or(0, |pair| pair.observer() as usize + 1);
        self.runs.resize(observers.max(self.runs.len()), 0..0);
        let (mut observer, mut start) = (u32::MAX, 0);
        for (index, pair) in (0..).zip(&self.pairs) {
            start = std::hint::select_unpredictable(pair.observer() == observer, start, index);
            observer = pair.observer();
            self.runs[observer as usize] = start..index + 1;
        }
    }
}

#[inline]
fn names_any(pair: Pair, ids: &FxHashSet<u32>) -> bool {
    !ids.is_empty() && (ids.contains(&pair.observer()) || ids.contains(&pair.target()))
}
