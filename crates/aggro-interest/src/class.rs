//! The shelves of one class of bodies, and when to sort them again.
//!
//! - The *steady* shelf holds those that keep walking. It keeps its order for many updates, while
//!   searches widen by how far its rows can have drifted.
//! - The *fresh* shelf holds every other change, and is sorted anew in each update.
//! - The *resting* shelves are a stack, each far smaller than the one below. A body that stops is
//!   merged into the top, and one that starts is struck out, so the large ones are seldom touched.

use crate::bodies::Bodies;
use crate::shelf::{Entry, Shelf};
use crate::steady::Steady;

/// The width of a strip, and the drift that calls for sorting, as shares of the typical range.
const STRIP_WIDTH: f32 = 1.15;
const MAX_DRIFT: f32 = 0.08;

/// Sorting a row costs about as much as scanning it this many times.
const SCANS_PER_SORT: usize = 4;

/// Each resting shelf is built at least this many times smaller than the one below it.
const STACK_RATIO: usize = 4;

/// A shelf of this many rows costs less to sort again than to search as one more shelf.
const FEW_ROWS: usize = 64;

/// One of a class's shelves. The resting ones follow the two that are named.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Tier(u8);

impl Tier {
    pub const FRESH: Self = Self(0);
    pub const STEADY: Self = Self(1);
    /// The body has changed by more than a step, but its steady row stands until the update.
    pub const VACATED: Self = Self(u8::MAX);
    const FIRST_RESTING: u8 = 2;

    pub fn rests(self) -> bool {
        self.0 >= Self::FIRST_RESTING
    }

    fn depth(self) -> usize {
        usize::from(self.0 - Self::FIRST_RESTING)
    }
}

/// Where a body's row is, if that outlasts an update.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Seat {
    pub row: u32,
    pub class: u8,
    pub tier: Tier,
}

impl Seat {
    pub const NONE: Self = Self { row: 0, class: 0, tier: Tier::FRESH };
}

#[derive(Debug, Default, educe::Educe)]
#[educe(Clone)]
pub(crate) struct Class {
    fresh: Shelf,
    pub steady: Steady,
    /// The first `depth` are in use. The others are empty, and kept for their memory.
    resting: Vec<Shelf>,
    depth: usize,
    /// The work, in scans of a row, that sorting the steady shelf again would have saved.
    waste: usize,
    /// The number of watchers, and the sum of their leave ranges, as the host has last set them.
    pub watchers: usize,
    pub total_range: f64,
    /// Scratch: what is to go on which shelf.
    changed: Vec<Entry>,
    walking: Vec<Entry>,
    stopped: Vec<Entry>,
}

impl Class {
    pub fn typical_range(&self) -> f32 {
        (self.total_range / self.watchers.max(1) as f64).max(1.0) as f32
    }

    pub fn shelf(&self, tier: Tier) -> &Shelf {
        match tier {
            Tier::FRESH => &self.fresh,
            Tier::STEADY => &self.steady.shelf,
            _ => &self.resting[tier.depth()],
        }
    }

    /// The shelves that are not empty.
    pub fn shelves(&self) -> impl Iterator<Item = (Tier, &Shelf)> {
        let tiers = (0..Tier::FIRST_RESTING + self.depth as u8).map(Tier);
        tiers.map(|tier| (tier, self.shelf(tier))).filter(|(_, shelf)| shelf.live > 0)
    }

    /// Moves the steady rows. Those that go farther than `longest_step` are touched instead.
    pub fn advance(&mut self, bodies: &mut Bodies, longest_step: f32) {
        if !self.steady.next.is_empty() {
            self.waste += self.steady.advance(longest_step, bodies);
        }
    }

    /// Takes a changed body off its resting shelf, or strikes out the steady row that it has left.
    pub fn strike_out(&mut self, Seat { row, tier, .. }: Seat) {
        match tier {
            Tier::FRESH => {}
            Tier::VACATED => self.steady.shelf.strike_out(row as usize),
            _ => self.resting[tier.depth()].strike_out(row as usize),
        }
    }

    pub fn add_change(&mut self, entry: Entry) {
        if entry.has(Entry::STEPS) { &mut self.walking } else { &mut self.changed }.push(entry);
    }

    pub fn stop(&mut self, id: u32) {
        self.stopped.push(Entry::new(id, Entry::RESTS));
    }

    /// Ends an update, with strips that suit searches of `range`.
    pub fn shelve(&mut self, class: u8, bodies: &mut Bodies, range: f32) {
        let (strip_width, steady) = (range * STRIP_WIDTH, &mut self.steady);
        self.waste += self.walking.len() * SCANS_PER_SORT;
        if self.waste > steady.next.len() * SCANS_PER_SORT || steady.shelf.drift > steady.max_drift
        {
            steady.disband(&mut bodies.by_id, &mut self.walking, &mut self.stopped);
            steady.shelf.rebuild(&self.walking, &bodies.by_id, strip_width);
            steady.reset(range * MAX_DRIFT);
            bodies.seat(&steady.shelf, class, Tier::STEADY);
            self.walking.clear();
            self.waste = 0;
        }
        self.changed.append(&mut self.walking);
        if self.fresh.live + self.changed.len() > 0 {
            self.fresh.rebuild(&self.changed, &bodies.by_id, strip_width);
            self.changed.clear();
        }
        self.unstack();
        if !self.stopped.is_empty() {
            self.stack(class, bodies, strip_width);
        }
    }

    /// Takes down the shelves that are mostly struck out, or too small to go below the next one.
    fn unstack(&mut self) {
        let is_worn = |shelf: &Shelf| shelf.live * 2 < shelf.entries.len();
        let sound = self.resting[..self.depth].iter().take_while(|shelf| !is_worn(shelf)).count();
        while let Some(top) = self.resting[..self.depth].last_mut() {
            let incoming = self.stopped.len();
            let is_small = incoming > 0 && top.live < incoming * STACK_RATIO + FEW_ROWS;
            if self.depth <= sound && !is_small {
                break;
            }
            self.stopped.extend(top.drain().map(|id| Entry::new(id, Entry::RESTS)));
            self.depth -= 1;
        }
    }

    fn stack(&mut self, class: u8, bodies: &mut Bodies, strip_width: f32) {
        self.resting.resize_with(self.resting.len().max(self.depth + 1), Shelf::default);
        let shelf = &mut self.resting[self.depth];
        shelf.rebuild(&self.stopped, &bodies.by_id, strip_width);
        bodies.seat(shelf, class, Tier(Tier::FIRST_RESTING + self.depth as u8));
        self.stopped.clear();
        self.depth += 1;
    }

    /// Frees the memory that is kept for reuse. An update must follow.
    pub fn release(&mut self) {
        self.resting.truncate(self.depth);
        (self.fresh, self.changed, self.walking, self.stopped) = Default::default();
    }
}
