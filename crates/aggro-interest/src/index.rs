//! Keeps every body on a shelf.
//!
//! Bodies are classed by how far they watch, so that a search for watchers goes no farther than
//! their class requires, and those who do not watch are never searched for each other.

use crate::Watch;
use crate::bodies::{Bodies, Body, Phase};
use crate::class::{Class, Tier};
use crate::shelf::{Entry, Shelf};

/// Class 0 does not watch. The others have leave ranges below 4 m, 16 m, 64 m and so on.
const CLASSES: usize = 10;

#[inline]
fn class_of(watch: Watch) -> usize {
    let exponent = (watch.leave_range.to_bits() >> 23 & 0xff).saturating_sub(127);
    if watch.is_some() { 1 + exponent as usize / 2 } else { 0 }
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
        self.classes[1..].iter().any(|class| class.watchers > 0 || class.shelves().next().is_some())
    }

    /// Shelves the bodies that have changed or stopped since the last call.
    pub fn update(&mut self, bodies: &mut Bodies) {
        bodies.advance(|id, state| self.classes[class_of(state.watch)].stop(id));
        self.classes.iter_mut().for_each(Class::begin_update);
        let commonest = self.classes.iter().max_by_key(|class| class.watchers);
        let range = commonest.map_or(1.0, Class::typical_range);
        let longest_step = longest_step(bodies, range);
        for &id in &bodies.moved {
            self.enter(id, &mut bodies.by_id[id as usize], longest_step);
        }
        // Those who do not watch may lie on a shelf while watchers of any range come and go.
        self.classes[0].shelve(&mut bodies.by_id, range.clamp(4.0, 64.0));
        for class in &mut self.classes[1..] {
            class.shelve(&mut bodies.by_id, class.typical_range());
        }
    }

    /// Tells the classes of a changed body.
    #[inline]
    fn enter(&mut self, id: u32, body: &mut Body, longest_step: f32) {
        let Body { then, now, .. } = &*body;
        let is_near = then.position.distance_squared(now.position) <= longest_step * longest_step;
        let is_step = is_near && !body.reborn && then.layer == now.layer && then.watch == now.watch;
        if is_step && body.tier == Tier::STEADY {
            self.classes[class_of(now.watch)].step(body);
        } else {
            self.take_off_shelf(id, body, is_step);
        }
        (body.phase, body.is_idle) = (Phase::Moved, false);
    }

    #[inline(never)]
    fn take_off_shelf(&mut self, id: u32, body: &mut Body, is_step: bool) {
        self.classes[class_of(body.then.watch)].strike_out(body);
        let Body { then, now, .. } = &*body;
        if is_step {
            return self.classes[class_of(now.watch)].add_change(Entry::new(id, Entry::STEPS));
        }
        let split = if then.is_present() && now.is_present() { Entry::SPLIT } else { 0 };
        for (state, end) in [(then, Entry::DEPARTS), (now, Entry::ARRIVES)] {
            if state.is_present() {
                self.classes[class_of(state.watch)].add_change(Entry::new(id, end | split));
            }
        }
    }

    /// Every shelf that has a body on it, from class `first` up.
    pub fn shelves(&self, first: usize) -> impl Iterator<Item = &Shelf> {
        self.classes[first..].iter().flat_map(Class::shelves).map(|(_, shelf)| shelf)
    }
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
