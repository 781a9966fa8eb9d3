//! The methods of the textbooks. Each is exact, and makes its events as the peers do.

mod brute_force;
mod cross_list;
mod towers;

use glam::Vec2;

use crate::difference::Turn;
use crate::methods::Method;
use crate::plane::{Entity, Frame};

pub fn methods(first: &Frame) -> [(&'static str, Method); 4] {
    [
        ("tower grid, 15 m cells", towers::method(first, 15.0)),
        ("tower grid, 30 m cells", towers::method(first, 30.0)),
        ("cross-linked list", cross_list::method(first)),
        ("brute force", brute_force::method(first)),
    ]
}

/// The corners of a square round all that `watcher` can see, with a centimetre for rounding.
fn square(watcher: Entity) -> [Vec2; 2] {
    let reach = watcher.watch.leave_range + 0.01;
    [watcher.at - reach, watcher.at + reach]
}

/// Picks the candidates that are in range. It has no branch, as that would be hard to predict.
struct Sieve {
    near: Vec<(u32, f32)>,
    count: usize,
}

impl Sieve {
    fn new(first: &Frame) -> Self {
        Self { near: vec![(0, 0.0); first.entities.len() + 1], count: 0 }
    }

    fn offer(&mut self, watcher: Entity, candidates: impl Iterator<Item = (u32, Vec2)>) {
        let (near, mut count) = (&mut self.near[..], self.count);
        for (id, at) in candidates {
            let squared = watcher.at.distance_squared(at);
            near[count] = (id, squared);
            count += usize::from(squared <= watcher.watch.leave_range.powi(2));
        }
        self.count = count;
    }

    fn empty_into(&mut self, turn: &mut Turn) {
        let near = &self.near[..std::mem::take(&mut self.count)];
        near.iter().for_each(|&(id, squared)| turn.found(id, squared));
    }
}
