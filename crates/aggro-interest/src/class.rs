//! The shelves of one class of bodies, and when to sort them again.
//!
//! - The *steady* shelf holds those that keep walking. It keeps its order for many updates, while
//!   searches widen by how far its rows can have drifted.
//! - The *fresh* shelf holds every other change, and is sorted anew in each update.
//! - The *resting* shelves are a stack, each far smaller than the one below. A body that stops is
//!   merged into the top, and one that starts is struck out, so the large ones are seldom touched.

use crate::bodies::{Body, Phase};
use crate::shelf::{Entry, Shelf};

/// The width of a strip, and the drift that calls for sorting, as shares of the typical range.
const STRIP_WIDTH: f32 = 1.1;
const MAX_DRIFT: f32 = 0.1;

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
    /// Also stands for no shelf, since no row outlasts an update there.
    pub const FRESH: Self = Self(0);
    pub const STEADY: Self = Self(1);
    const FIRST_RESTING: u8 = 2;

    pub fn rests(self) -> bool {
        self.0 >= Self::FIRST_RESTING
    }

    fn depth(self) -> usize {
        usize::from(self.0 - Self::FIRST_RESTING)
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Class {
    fresh: Shelf,
    steady: Shelf,
    /// The first `depth` are in use. The others are empty, and kept for their memory.
    resting: Vec<Shelf>,
    depth: usize,
    /// The work, in scans of a row, that sorting the steady shelf again would have saved.
    waste: usize,
    /// The number of watchers, and the sum of their leave ranges, as the host has last set them.
    pub watchers: usize,
    pub total_range: f64,
    /// Scratch: how many steady rows have stepped, and what is to go on which shelf.
    stepped: usize,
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
            Tier::STEADY => &self.steady,
            _ => &self.resting[tier.depth()],
        }
    }

    /// The shelves that are not empty.
    pub fn shelves(&self) -> impl Iterator<Item = (Tier, &Shelf)> {
        let tiers = (0..Tier::FIRST_RESTING + self.depth as u8).map(Tier);
        tiers.map(|tier| (tier, self.shelf(tier))).filter(|(_, shelf)| shelf.live > 0)
    }

    pub fn begin_update(&mut self) {
        self.stepped = 0;
        self.steady.begin_steps();
    }

    /// Moves a body of the steady shelf.
    #[inline]
    pub fn step(&mut self, body: &Body) {
        self.steady.step(body.row as usize, body.now.position);
        self.stepped += 1;
    }

    pub fn strike_out(&mut self, body: &mut Body) {
        match std::mem::replace(&mut body.tier, Tier::FRESH) {
            Tier::FRESH => {}
            Tier::STEADY => self.steady.strike_out(body.row as usize),
            tier => self.resting[tier.depth()].strike_out(body.row as usize),
        }
    }

    pub fn add_change(&mut self, entry: Entry) {
        if entry.has(Entry::STEPS) { &mut self.walking } else { &mut self.changed }.push(entry);
    }

    pub fn stop(&mut self, id: u32) {
        self.stopped.push(Entry::new(id, Entry::RESTS));
    }

    /// Ends an update, with strips that suit searches of `range`.
    pub fn shelve(&mut self, bodies: &mut [Body], range: f32) {
        let strip_width = range * STRIP_WIDTH;
        self.steady.end_steps();
        let rows = self.steady.entries.len();
        self.waste += (rows - self.stepped) + self.walking.len() * SCANS_PER_SORT;
        if self.waste > rows * SCANS_PER_SORT || self.steady.drift > range * MAX_DRIFT {
            self.sort_steady(bodies, strip_width);
        }
        self.changed.append(&mut self.walking);
        if self.fresh.live + self.changed.len() > 0 {
            self.fresh.rebuild(&self.changed, bodies, strip_width);
            self.changed.clear();
        }
        self.unstack();
        if !self.stopped.is_empty() {
            self.stack(bodies, strip_width);
        }
    }

    fn sort_steady(&mut self, bodies: &mut [Body], strip_width: f32) {
        let all_stepped = self.stepped == self.steady.live;
        for id in self.steady.drain() {
            let body = &mut bodies[id as usize];
            if all_stepped || body.phase == Phase::Moved {
                self.walking.push(Entry::new(id, Entry::STEPS));
            } else {
                // A body gets one more turn, since a host may well move it only now and then.
                let was_idle = std::mem::replace(&mut body.is_idle, true);
                let list = if was_idle { &mut self.stopped } else { &mut self.walking };
                list.push(Entry::new(id, Entry::RESTS));
            }
        }
        fill(&mut self.steady, Tier::STEADY, &mut self.walking, bodies, strip_width);
        self.waste = 0;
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

    fn stack(&mut self, bodies: &mut [Body], strip_width: f32) {
        self.resting.resize_with(self.resting.len().max(self.depth + 1), Shelf::default);
        let tier = Tier(Tier::FIRST_RESTING + self.depth as u8);
        fill(&mut self.resting[self.depth], tier, &mut self.stopped, bodies, strip_width);
        self.depth += 1;
    }

    /// Frees the memory that is kept for reuse. An update must follow.
    pub fn release(&mut self) {
        self.resting.truncate(self.depth);
        (self.fresh, self.changed, self.walking, self.stopped) = Default::default();
    }
}

/// Moves `entries` to a shelf on which they will stay, and tells each body where it is.
fn fill(
    shelf: &mut Shelf,
    tier: Tier,
    entries: &mut Vec<Entry>,
    bodies: &mut [Body],
    strip_width: f32,
) {
    shelf.rebuild(entries, bodies, strip_width);
    entries.clear();
    for (entry, row) in shelf.entries.iter().zip(0..) {
        let body = &mut bodies[entry.id() as usize];
        (body.tier, body.row) = (tier, row);
    }
}
