//! Turns a peer's range queries into events, with no sorting, hashing or allocation.

use std::ops::Range;

use aggro_interest::{Change, InterestEvent};

use crate::plane::{Entity, Frame};

/// What each watcher saw in the last tick, and sees in this one.
pub struct Difference {
    /// Watchers take their turns in order of place, which is kindest to a peer's caches.
    turns: Vec<(u32, Range<usize>)>,
    old: Vec<u32>,
    new: Vec<u32>,
    marks: Vec<u32>,
    mark: u32,
}

/// Takes the neighbours of one watcher.
pub struct Turn<'a> {
    watcher: u32,
    range_squared: f32,
    new: &'a mut Vec<u32>,
    /// `mark` on the subjects that the watcher saw, until they are found again.
    marks: &'a mut [u32],
    mark: u32,
    kept: usize,
    events: &'a mut Vec<InterestEvent>,
}

impl Turn<'_> {
    /// Takes a subject that is within the leave range.
    #[inline]
    pub fn found(&mut self, subject: u32, distance_squared: f32) {
        let mark = &mut self.marks[subject as usize];
        if *mark == self.mark {
            *mark = 0;
            self.kept += 1;
            self.new.push(subject);
        } else if distance_squared <= self.range_squared && subject != self.watcher {
            self.new.push(subject);
            self.events.push(InterestEvent {
                watcher: self.watcher,
                subject,
                change: Change::Enter,
            });
        }
    }
}

impl Difference {
    pub fn new(first: &Frame) -> Self {
        let mut entities: Vec<_> =
            first.present().filter(|&(id, _)| id >= first.first_watcher).collect();
        entities
            .sort_by_key(|(_, entity)| ((entity.at.y / 30.0).floor() as i32, entity.at.x as i32));
        let turns = entities.iter().map(|&(id, _)| (id, 0..0)).collect();
        let marks = vec![0; first.entities.len()];
        Self { turns, old: Vec::new(), new: Vec::new(), marks, mark: 0 }
    }

    pub fn tick(
        &mut self,
        frame: &Frame,
        events: &mut Vec<InterestEvent>,
        mut query: impl FnMut(u32, Entity, &mut Turn),
    ) {
        std::mem::swap(&mut self.old, &mut self.new);
        self.new.clear();
        for &mut (watcher, ref mut list) in &mut self.turns {
            self.mark += 1;
            let (old, start, mark) = (&self.old[list.clone()], self.new.len(), self.mark);
            old.iter().for_each(|&subject| self.marks[subject as usize] = mark);
            let mut kept = 0;
            if let Some(entity) = frame.entities[watcher as usize] {
                let (new, marks) = (&mut self.new, &mut self.marks[..]);
                let range_squared = entity.watch.range.powi(2);
                let mut turn = Turn { watcher, range_squared, new, marks, mark, kept, events };
                query(watcher, entity, &mut turn);
                kept = turn.kept;
            }
            let gone = old.iter().filter(|&&subject| self.marks[subject as usize] == mark);
            let leave = |&subject| InterestEvent { watcher, subject, change: Change::Leave };
            events.extend(gone.take(old.len() - kept).map(leave));
            *list = start..self.new.len();
        }
    }
}
