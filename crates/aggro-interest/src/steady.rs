//! The shelf of the bodies that keep walking, which is where a busy world spends its time.
//!
//! A body seated here is moved by one write to `next`. Its [`Body`] is not touched, so the
//! positions in that go stale until it leaves its seat or the shelf is sorted again.

use glam::Vec2;

use crate::bodies::{Bodies, Body, State};
use crate::class::Tier;
use crate::shelf::{Entry, Shelf, root_of_largest};

#[derive(Debug, Default, educe::Educe)]
#[educe(Clone)]
pub(crate) struct Steady {
    pub shelf: Shelf,
    /// Where the host has last put each row, or NaN if the body has left its seat.
    pub next: Vec<Vec2>,
    /// The drift beyond which the shelf must be sorted again.
    pub max_drift: f32,
    /// The updates since it was sorted.
    pub age: u32,
    /// Whether each row has moved since the shelf was sorted, or in that very update.
    has_moved: Vec<bool>,
}

impl Steady {
    #[inline]
    pub fn coming_step(&self, row: usize) -> Vec2 {
        self.next[row] - self.position(row)
    }

    /// The squared length of the step that each row is about to take.
    #[inline]
    fn coming_steps(&self) -> impl Iterator<Item = f32> {
        let [_, _, x, z] = self.shelf.ends();
        x.iter().zip(z).zip(&self.next).map(|((&x, &z), to)| to.distance_squared(Vec2::new(x, z)))
    }

    /// Takes a body from its seat, and makes its move since the last update an ordinary change.
    pub fn unseat(&mut self, id: u32, bodies: &mut Bodies) {
        let seat = &mut bodies.seats[id as usize];
        let row = seat.row as usize;
        seat.tier = Tier::VACATED;
        bodies.by_id[id as usize].now.position = self.position(row);
        bodies.touch(id).position = std::mem::replace(&mut self.next[row], Vec2::NAN);
    }

    /// Unseats the rows that are about to go farther than `limit`, and moves the others. Returns
    /// how many rows stand still.
    pub fn advance(&mut self, limit: f32, bodies: &mut Bodies) -> usize {
        self.age = self.age.saturating_add(1);
        let mut longest = root_of_largest(self.coming_steps());
        if longest > limit {
            for row in 0..self.next.len() {
                if self.coming_step(row).length_squared() > limit * limit {
                    self.unseat(self.shelf.entries[row].id(), bodies);
                }
            }
            longest = root_of_largest(self.coming_steps());
        }
        self.shelf.step_to(&self.next, longest);
        self.next.len() - self.note_movers()
    }

    fn note_movers(&mut self) -> usize {
        let [from_x, from_z, to_x, to_z] = self.shelf.ends();
        let (xs, zs) = (from_x.iter().zip(to_x), from_z.iter().zip(to_z));
        let mut count = 0_u32;
        for (((a, b), (c, d)), has_moved) in xs.zip(zs).zip(&mut self.has_moved) {
            let moves = (a - b).abs() + (c - d).abs() > 0.0;
            *has_moved |= moves;
            count += u32::from(moves);
        }
        count as usize
    }

    /// Where a row was at the last update.
    #[inline]
    fn position(&self, row: usize) -> Vec2 {
        let [_, _, x, z] = self.shelf.ends();
        Vec2::new(x[row], z[row])
    }

    /// The states of a seated body before and after the last update.
    #[inline]
    pub fn states(&self, row: usize, body: &Body) -> [State; 2] {
        let row = self.shelf.rows()(row);
        [row.from, row.to].map(|position| State { position, ..body.now })
    }

    /// Brings each seated body up to date, and lists it as one that still walks or has stopped.
    pub fn disband(&self, bodies: &mut [Body], walking: &mut Vec<Entry>, stopped: &mut Vec<Entry>) {
        for (row, entry) in self.shelf.entries.iter().enumerate() {
            if !self.next[row].is_nan() {
                let body = &mut bodies[entry.id() as usize];
                [body.then, body.now] = self.states(row, body);
                if self.has_moved[row] {
                    walking.push(Entry::new(entry.id(), Entry::STEPS));
                } else {
                    stopped.push(Entry::new(entry.id(), Entry::RESTS));
                }
            }
        }
    }

    /// To be called when the shelf has been rebuilt.
    pub fn reset(&mut self, max_drift: f32) {
        (self.max_drift, self.age) = (max_drift, 0);
        let [_, _, x, z] = self.shelf.ends();
        self.next.clear();
        self.next.extend(x.iter().zip(z).map(|(&x, &z)| Vec2::new(x, z)));
        self.has_moved.clear();
        self.has_moved.resize(self.next.len(), false);
        self.note_movers();
    }
}
