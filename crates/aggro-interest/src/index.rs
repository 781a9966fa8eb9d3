//! Keeps every body on a shelf.
//!
//! Bodies are classed by how far they watch, so that a search for watchers goes no farther than
//! their class requires. Each class has one shelf for the bodies that have just changed, which is
//! sorted anew in every update, and a stack of ever smaller shelves for those at rest. A body that
//! stops is merged into the top of the stack, and one that starts is struck out, so the large
//! shelves at the bottom are seldom touched.

use crate::Watch;
use crate::bodies::{Bodies, Body, Phase};
use crate::shelf::{Entry, Shelf};

/// Class 0 does not watch. The others have leave ranges below 4 m, 16 m, 64 m and so on.
pub(crate) const CLASSES: usize = 10;

/// Each resting shelf is built at least this many times smaller than the one below it.
const STACK_RATIO: usize = 4;

/// A shelf of this many rows costs less to sort again than to search as one more shelf.
const FEW_ROWS: usize = 64;

#[inline]
fn class_of(watch: Watch) -> usize {
    let exponent = (watch.leave_range.to_bits() >> 23 & 0xff).saturating_sub(127);
    if watch.is_some() { 1 + exponent as usize / 2 } else { 0 }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Class {
    pub moving: Shelf,
    /// The first `depth` are in use. The others are empty, and kept for their memory.
    pub resting: Vec<Shelf>,
    depth: usize,
    /// The number of watchers, and the sum of their leave ranges, as the host has last set them.
    watchers: usize,
    total_range: f64,
    /// Scratch: what is to go on the moving shelf, and on a resting one.
    changed: Vec<Entry>,
    stopped: Vec<Entry>,
}

impl Class {
    fn typical_range(&self) -> f32 {
        (self.total_range / self.watchers.max(1) as f64).max(1.0) as f32
    }

    fn shelve(&mut self, bodies: &mut [Body], strip_width: f32) {
        if self.moving.live + self.changed.len() > 0 {
            self.moving.rebuild(&self.changed, bodies, strip_width);
            self.changed.clear();
        }
        self.unstack();
        if self.stopped.is_empty() {
            return;
        }
        self.resting.resize_with(self.resting.len().max(self.depth + 1), Shelf::default);
        let shelf = &mut self.resting[self.depth];
        shelf.rebuild(&self.stopped, bodies, strip_width);
        for (entry, row) in shelf.entries.iter().zip(0..) {
            let body = &mut bodies[entry.id() as usize];
            (body.shelf, body.row) = (Some(self.depth as u8), row);
        }
        self.stopped.clear();
        self.depth += 1;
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
            top.empty_into(&mut self.stopped);
            self.depth -= 1;
        }
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Index {
    pub classes: [Class; CLASSES],
}

impl Index {
    /// Notes that the host has replaced an entity's watch.
    pub fn recount(&mut self, old: Watch, new: Watch) {
        for (watch, sign) in [(old, -1), (new, 1)] {
            if watch.is_some() {
                let class = &mut self.classes[class_of(watch)];
                class.watchers = class.watchers.wrapping_add_signed(sign);
                class.total_range += f64::from(watch.leave_range) * sign as f64;
            }
        }
    }

    /// Whether anybody watches now, or did in the last update.
    pub fn has_watchers(&self) -> bool {
        self.classes[1..].iter().any(|class| class.watchers + class.moving.live + class.depth > 0)
    }

    /// Shelves the bodies that have changed or stopped since the last call.
    pub fn update(&mut self, bodies: &mut Bodies) {
        bodies.advance(|id, state| {
            self.classes[class_of(state.watch)].stopped.push(Entry::new(id, Entry::RESTS));
        });
        let commonest = self.classes.iter().max_by_key(|class| class.watchers);
        let range = commonest.map_or(1.0, Class::typical_range);
        let longest_step = longest_step(bodies, range);
        for &id in &bodies.moved {
            self.enter(id, &mut bodies.by_id[id as usize], longest_step);
        }
        // Those who do not watch may lie on a shelf while watchers of any range come and go.
        self.classes[0].shelve(&mut bodies.by_id, strip_width(range.clamp(4.0, 64.0)));
        for class in &mut self.classes[1..] {
            class.shelve(&mut bodies.by_id, strip_width(class.typical_range()));
        }
    }

    /// Lists a changed body for the moving shelves.
    #[inline]
    fn enter(&mut self, id: u32, body: &mut Body, longest_step: f32) {
        body.phase = Phase::Moved;
        let Body { then, now, .. } = &*body;
        let class = &mut self.classes[class_of(then.watch)];
        if let Some(shelf) = body.shelf {
            class.resting[usize::from(shelf)].strike_out(body.row as usize);
        }
        let is_near = then.position.distance_squared(now.position) <= longest_step * longest_step;
        if is_near && !body.reborn && then.layer == now.layer && then.watch == now.watch {
            class.changed.push(Entry::new(id, Entry::STEPS));
        } else {
            let split = if then.is_present() && now.is_present() { Entry::SPLIT } else { 0 };
            for (state, end) in [(then, Entry::DEPARTS), (now, Entry::ARRIVES)] {
                if state.is_present() {
                    self.classes[class_of(state.watch)].changed.push(Entry::new(id, end | split));
                }
            }
        }
        body.shelf = None;
    }

    /// Every shelf that has a body on it, from class `first` up.
    pub fn shelves(&self, first: usize) -> impl Iterator<Item = &Shelf> {
        let classes = self.classes[first..].iter();
        let shelves = classes.flat_map(|class| class.resting.iter().chain([&class.moving]));
        shelves.filter(|shelf| shelf.live > 0)
    }

    /// Frees the memory that is kept for reuse. An update must follow.
    pub fn release(&mut self) {
        for class in &mut self.classes {
            class.resting.truncate(class.depth);
            (class.moving, class.changed, class.stopped) = Default::default();
        }
    }
}

fn strip_width(range: f32) -> f32 {
    range * 1.05
}

/// The longest move that counts as a step. Every search widens by the longest step taken, whereas a
/// longer move costs only the mover, but much more. So the limit follows the pace of the crowd.
fn longest_step(bodies: &Bodies, range: f32) -> f32 {
    const SAMPLES: usize = 32;
    let sample = bodies.moved.iter().step_by(bodies.moved.len() / SAMPLES + 1);
    let steps = sample.map(|&id| &bodies.by_id[id as usize]);
    let steps = steps.map(|body| body.then.position.distance(body.now.position));
    let total: f32 = steps.filter(|&step| step <= range).sum();
    (3.0 * total / SAMPLES as f32).max(range / 16.0)
}
