//! Keeps every body on a shelf.
//!
//! Bodies are classed by how far they watch, so that a search for watchers goes no farther than
//! their class requires, and those who do not watch are never searched for each other.

use glam::Vec2;

use crate::Watch;
use crate::bodies::{Bodies, Body, Phase, State};
use crate::class::{Class, Seat, Tier};
use crate::shelf::{Entry, Shelf};

/// Class 0 does not watch. The others have leave ranges below 4 m, 16 m, 64 m and so on.
pub(crate) const CLASSES: usize = 10;

/// A move of this share of the range is a step, however slow the others are.
const SHORT_STEP: f32 = 1.0 / 16.0;

#[inline]
fn class_of(watch: Watch) -> usize {
    let exponent = (watch.leave_range.to_bits() >> 23 & 0xff).saturating_sub(127);
    if watch.is_some() { 1 + exponent as usize / 2 } else { 0 }
}

#[derive(Debug, Default, educe::Educe)]
#[educe(Clone)]
pub(crate) struct Index {
    pub bodies: Bodies,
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

    #[inline]
    fn steady_seat(&self, id: u32) -> Option<(usize, usize)> {
        let seat = self.bodies.seats.get(id as usize).filter(|seat| seat.tier == Tier::STEADY)?;
        Some((seat.class.into(), seat.row as usize))
    }

    /// Where to write the next position of `id`, if it is on a steady shelf.
    #[inline]
    pub fn next_position(&mut self, id: u32) -> Option<&mut Vec2> {
        let (class, row) = self.steady_seat(id)?;
        Some(&mut self.classes[class].steady.next[row])
    }

    /// The state of a known id, to be changed.
    pub fn touch(&mut self, id: u32) -> &mut State {
        if let Some((class, _)) = self.steady_seat(id) {
            self.classes[class].steady.unseat(id, &mut self.bodies);
        }
        self.bodies.touch(id)
    }

    /// The states of a known id before and after the running update.
    pub fn change_of(&self, id: u32) -> [State; 2] {
        let body = &self.bodies.by_id[id as usize];
        match self.steady_seat(id) {
            Some((class, row)) => self.classes[class].steady.states(row, body),
            None => [if body.phase == Phase::Moved { body.then } else { body.now }, body.now],
        }
    }

    /// The state of any id at the last update.
    pub fn last_state_of(&self, id: u32) -> State {
        match self.bodies.by_id.get(id as usize) {
            None => State::ABSENT,
            Some(body) if body.phase == Phase::Touched => body.then,
            Some(_) => self.change_of(id)[1],
        }
    }

    /// Shelves the bodies that have changed or stopped since the last call.
    pub fn update(&mut self) {
        let commonest = self.classes.iter().max_by_key(|class| class.watchers);
        let range = commonest.map_or(1.0, Class::typical_range);
        let common = self.longest_step(range);
        let longest_steps =
            self.classes.each_ref().map(|class| common.max(class.typical_range() * SHORT_STEP));
        for (class, longest_step) in self.classes.iter_mut().zip(longest_steps) {
            class.advance(&mut self.bodies, longest_step);
        }
        self.bodies.advance(|id, state| self.classes[class_of(state.watch)].stop(id));
        for index in 0..self.bodies.moved.len() {
            self.list_change(self.bodies.moved[index], &longest_steps);
        }
        for (class, number) in self.classes.iter_mut().zip(0..) {
            // Those who do not watch may lie on a shelf while watchers of any range come and go.
            let range = if number == 0 { range.clamp(4.0, 64.0) } else { class.typical_range() };
            class.shelve(number, &mut self.bodies, range);
        }
    }

    /// The longest move that counts as a step. Every search widens by the longest step taken, while
    /// a longer move costs only the mover, but much more. So the limit follows the crowd's pace.
    fn longest_step(&self, range: f32) -> f32 {
        let touched = pace(range, self.bodies.touched.len(), |index| {
            let body = &self.bodies.by_id[self.bodies.touched[index] as usize];
            body.then.position.distance(body.now.position)
        });
        let steady = self.classes.iter().map(|Class { steady, .. }| {
            pace(range, steady.next.len(), |row| steady.coming_step(row).length())
        });
        (3.0 * steady.fold(touched, f32::max)).max(range * SHORT_STEP)
    }

    #[inline]
    fn list_change(&mut self, id: u32, longest_steps: &[f32; CLASSES]) {
        let seat = std::mem::replace(&mut self.bodies.seats[id as usize], Seat::NONE);
        self.classes[usize::from(seat.class)].strike_out(seat);
        let Body { then, now, phase, reborn } = &mut self.bodies.by_id[id as usize];
        *phase = Phase::Moved;
        let longest_step = longest_steps[class_of(now.watch)];
        let is_near = then.position.distance_squared(now.position) <= longest_step * longest_step;
        if is_near && !*reborn && then.layer == now.layer && then.watch == now.watch {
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

/// The mean of a sample of `count` moves, leaving out those beyond `range`. It is less for a handful.
fn pace(range: f32, count: usize, length: impl Fn(usize) -> f32) -> f32 {
    const SAMPLES: usize = 32;
    let sample = (0..count).step_by(count / SAMPLES + 1).map(length);
    sample.filter(|&length| length <= range).sum::<f32>() / SAMPLES as f32
}
