//! A tower, or lighthouse, grid: each tower lists the entities in its cell, and a watcher asks the
//! towers under its range. A distance test then makes the answer exact.

use glam::{UVec2, Vec2};

use super::{Sieve, square};
use crate::difference::Difference;
use crate::methods::Method;
use crate::plane::Frame;

struct Towers {
    origin: Vec2,
    per_metre: f32,
    shape: UVec2,
    lists: Vec<Vec<(u32, Vec2)>>,
    /// The tower of each entity, and its place in that tower's list.
    places: Vec<(u32, u32)>,
}

impl Towers {
    fn new(first: &Frame, cell_size: f32) -> Self {
        let points = || first.present().map(|(_, entity)| entity.at);
        let origin = points().fold(Vec2::MAX, Vec2::min);
        let shape = ((points().fold(Vec2::MIN, Vec2::max) - origin) / cell_size).as_uvec2() + 1;
        let lists = vec![Vec::new(); shape.element_product() as usize];
        let places = vec![(0, 0); first.entities.len()];
        Self { origin, per_metre: cell_size.recip(), shape, lists, places }
    }

    /// The outer cells also hold what lies beyond.
    fn cell(&self, at: Vec2) -> UVec2 {
        ((at - self.origin) * self.per_metre).as_uvec2().min(self.shape - 1)
    }

    fn tower(&self, cell: UVec2) -> usize {
        (cell.y * self.shape.x + cell.x) as usize
    }

    fn insert(&mut self, id: u32, at: Vec2) {
        let tower = self.tower(self.cell(at));
        self.places[id as usize] = (tower as u32, self.lists[tower].len() as u32);
        self.lists[tower].push((id, at));
    }

    fn remove(&mut self, id: u32) {
        let (tower, place) = self.places[id as usize];
        let list = &mut self.lists[tower as usize];
        list.swap_remove(place as usize);
        if let Some(&(moved, _)) = list.get(place as usize) {
            self.places[moved as usize].1 = place;
        }
    }

    fn set_position(&mut self, id: u32, at: Vec2) {
        let (tower, place) = self.places[id as usize];
        if tower as usize == self.tower(self.cell(at)) {
            self.lists[tower as usize][place as usize].1 = at;
        } else {
            self.remove(id);
            self.insert(id, at);
        }
    }
}

pub fn method(first: &Frame, cell_size: f32) -> Method {
    let (mut difference, mut sieve) = (Difference::new(first), Sieve::new(first));
    let mut towers = Towers::new(first, cell_size);
    Box::new(move |frame, events| {
        frame.removed.iter().for_each(|&id| towers.remove(id));
        frame.newcomers().for_each(|(id, entity)| towers.insert(id, entity.at));
        frame.present().for_each(|(id, entity)| towers.set_position(id, entity.at));
        difference.tick(frame, events, |_, watcher, turn| {
            let [min, max] = square(watcher).map(|corner| towers.cell(corner));
            for y in min.y..=max.y {
                let row = towers.tower(min.with_y(y))..=towers.tower(max.with_y(y));
                towers.lists[row]
                    .iter()
                    .for_each(|list| sieve.offer(watcher, list.iter().copied()));
            }
            sieve.empty_into(turn);
        });
    })
}
