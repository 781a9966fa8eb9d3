//! Turns changes of zone into events.

use crate::bodies::Phase;
use crate::index::Index;
use crate::pair_set::PairSet;
use crate::shelf::{Entry, Row};
use crate::watch::Zone;

/// How many crossings ahead their pairs are fetched.
const LOOKAHEAD: usize = 16;

/// What has happened to a subject in the eyes of a watcher.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Change {
    /// It has come within the watcher's range.
    Enter,
    /// It has gone beyond the leave range, or one of the two has been removed.
    Leave,
}

/// A change in what a watcher sees. For each pair, `Enter` and `Leave` alternate.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct InterestEvent {
    /// The id of the entity that watches.
    pub watcher: u32,
    /// The id of the entity that enters or leaves.
    pub subject: u32,
    /// Which of the two it does.
    pub change: Change,
}

#[derive(Clone, Copy, Debug)]
struct Crossing {
    watcher: u32,
    subject: u32,
    from: Zone,
    to: Zone,
}

impl Crossing {
    /// The event, given that there is one.
    #[inline]
    fn event(self) -> InterestEvent {
        let change = if self.to == Zone::INSIDE { Change::Enter } else { Change::Leave };
        InterestEvent { watcher: self.watcher, subject: self.subject, change }
    }
}

/// The crossings that one thread has found.
#[derive(Debug, Default)]
pub(crate) struct Findings {
    /// Those straight between inside and outside.
    events: Vec<InterestEvent>,
    /// Those into or out of the band, whose meaning depends on the pair's past.
    of_band: Vec<Crossing>,
    /// Those of a body with two rows, which tell half of the story.
    of_split: Vec<Crossing>,
}

aggro_space::scratch!(Findings);

impl Findings {
    pub fn clear(&mut self) {
        self.events.clear();
        self.of_band.clear();
        self.of_split.clear();
    }

    /// Adds the pair if its zone has changed, and if `is_mutual` its mirror image too.
    #[inline(always)]
    pub fn add(&mut self, watcher: Row, subject: Row, is_mutual: bool) {
        let from = watcher.circles.zone(subject.from - watcher.from);
        let to = watcher.circles.zone(subject.to - watcher.to);
        let is_split = watcher.entry.has(Entry::SPLIT) || subject.entry.has(Entry::SPLIT);
        let (watcher, subject) = (watcher.entry.id(), subject.entry.id());
        let crossing = Crossing { watcher, subject, from, to };
        let mirror = Crossing { watcher: subject, subject: watcher, from, to };
        if is_split {
            if from != to && watcher != subject {
                self.of_split.push(crossing);
                self.of_split.extend(is_mutual.then_some(mirror));
            }
        } else if from.is_opposite(to) {
            self.events.push(crossing.event());
            self.events.extend(is_mutual.then_some(mirror.event()));
        } else {
            // Adding and taking back costs less than a branch that cannot be predicted.
            let matters = (from != to) & (from != Zone::OUTSIDE);
            let len = self.of_band.len() + usize::from(matters) * (1 + usize::from(is_mutual));
            self.of_band.extend([crossing, mirror]);
            self.of_band.truncate(len);
        }
    }
}

/// The events of the last update, and all that has to be remembered of pairs.
#[derive(Debug, Default, educe::Educe)]
#[educe(Clone)]
pub(crate) struct Ledger {
    pub events: Vec<InterestEvent>,
    /// The pairs whose subject is in the band and still seen.
    lingering: PairSet,
}

fn pair(watcher: u32, subject: u32) -> u64 {
    u64::from(watcher) << 32 | u64::from(subject)
}

impl Ledger {
    /// In order.
    pub fn lingering(&self) -> Vec<(u32, u32)> {
        let ids = |pair: u64| ((pair >> 32) as u32, pair as u32);
        let mut pairs: Vec<_> = self.lingering.iter().map(ids).collect();
        pairs.sort_unstable();
        pairs
    }

    pub fn reset(&mut self, lingering: &[(u32, u32)]) {
        *self = Self::default();
        for &(watcher, subject) in lingering {
            self.lingering.remove(pair(watcher, subject));
            self.lingering.add(pair(watcher, subject));
        }
    }

    /// Whether `watcher` sees `subject`, which is in `zone`.
    pub fn sees(&self, watcher: u32, subject: u32, zone: Zone) -> bool {
        match zone {
            Zone::OUTSIDE => false,
            Zone::BAND => self.lingering.contains(pair(watcher, subject)),
            _ => watcher != subject,
        }
    }

    pub fn record<'a>(&mut self, all: impl Iterator<Item = &'a Findings> + Clone, index: &Index) {
        for findings in all.clone() {
            self.events.extend_from_slice(&findings.events);
            for (index, &crossing) in findings.of_band.iter().enumerate() {
                if let Some(ahead) = findings.of_band.get(index + LOOKAHEAD) {
                    self.lingering.prefetch(pair(ahead.watcher, ahead.subject));
                }
                self.apply(crossing);
            }
        }
        // Departures go first, so that an id's old owner leaves before its new one enters.
        let splits = all.flat_map(|findings| &findings.of_split);
        for departing in [true, false] {
            for &half in splits.clone().filter(|half| (half.to == Zone::OUTSIDE) == departing) {
                if let Some(crossing) = join_halves(half, index) {
                    self.apply(crossing);
                }
            }
        }
    }

    #[inline]
    fn apply(&mut self, crossing: Crossing) {
        let pair = pair(crossing.watcher, crossing.subject);
        let was_seen = match crossing.from {
            Zone::BAND => self.lingering.remove(pair),
            zone => zone == Zone::INSIDE,
        };
        if crossing.to == Zone::BAND {
            if was_seen {
                self.lingering.add(pair);
            }
        } else if was_seen != (crossing.to == Zone::INSIDE) {
            self.events.push(crossing.event());
        }
    }
}

/// The whole change of a pair that `half` is part of. Of two halves, only the arrival yields it.
fn join_halves(half: Crossing, index: &Index) -> Option<Crossing> {
    let ids = [half.watcher, half.subject];
    let bodies = ids.map(|id| &index.bodies.by_id[id as usize]);
    if bodies.iter().any(|body| body.phase == Phase::Moved && body.reborn) {
        return Some(half);
    }
    let [watcher, subject] = ids.map(|id| index.change_of(id));
    let (from, to) = (watcher[0].zone_of(&subject[0]), watcher[1].zone_of(&subject[1]));
    (to == half.to).then_some(Crossing { from, ..half })
}
