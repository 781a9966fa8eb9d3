//! Opens and shuts the polygons that lie in doors.

use std::collections::BTreeSet;
use std::sync::Arc;

use aggro_space::Geometry;

use super::blocker::Blocker;
use super::rebuild::is_reverse;
use super::{Change, Fit, Living, box_around};
use crate::mesh::{NONE, NavMesh};

#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub(super) struct Door {
    part: usize,
    pub is_open: bool,
    pub blocker: Arc<Blocker>,
    /// The cells that it may reach into.
    pub cells: Arc<[u32]>,
    /// Its polygons, each paired with every neighbour that lies in other doors or in none.
    pub thresholds: Arc<[[u32; 2]]>,
}

impl Living {
    pub(super) fn are_open(&self, doors: &[u32]) -> bool {
        doors.iter().all(|&door| self.doors[door as usize].is_open)
    }
}

impl NavMesh {
    /// Shuts the doors of a level on a mesh that was baked without them.
    pub(crate) fn hang_doors(&mut self, level: &Geometry, fit: Fit) {
        self.living.fit = fit;
        for (part, door) in level.parts().iter().enumerate().filter(|(_, part)| part.def.door) {
            let blocker = Arc::new(Blocker::of_door(level, door));
            let (cells, index) = (self.cells_near(&blocker), self.living.doors.len() as u32);
            cells.iter().for_each(|&cell| self.living.enqueue(cell).doors.push(index));
            let (cells, thresholds) = (cells.into(), Arc::default());
            self.living.doors.push(Door { part, is_open: false, blocker, cells, thresholds });
        }
        self.work_off(usize::MAX);
        self.living.journal = Default::default();
    }

    /// Opens or shuts a door at once. `part` is its index in the level's [`Geometry::parts`]. For a
    /// part that is no door, or does not block `MOVE`, nothing happens.
    pub fn set_door(&mut self, part: usize, open: bool) {
        let doors = &mut self.living.doors;
        let Ok(index) = doors.binary_search_by_key(&part, |door| door.part) else { return };
        if std::mem::replace(&mut doors[index].is_open, open) == open {
            return;
        }
        for &cell in &*doors[index].cells.clone() {
            let (mut polygon, mut changed) = (self.living.next[cell as usize], box_around([]));
            while let Some(slot) = self.living.slot(polygon) {
                if self.living.are_open(&slot.doors) != self.is_ground(polygon) {
                    changed.min = changed.min.min(slot.bounds.min);
                    changed.max = changed.max.max(slot.bounds.max);
                    self.switch(polygon, open);
                }
                polygon = self.living.next[polygon as usize];
            }
            if changed.min.is_finite() {
                self.announce(Change { bounds: changed, may_open: open });
            }
        }
        self.islands.number();
    }

    /// Renews the thresholds of the doors in some cells, and says whether there are any such doors.
    pub(super) fn find_thresholds(&mut self, cells: &[u32]) -> bool {
        let states = cells.iter().filter_map(|cell| self.living.cells.get(cell));
        let doors: BTreeSet<u32> = states.flat_map(|state| &state.doors).copied().collect();
        for &door in &doors {
            let mut pairs = Vec::new();
            let cells = self.living.doors[door as usize].cells.iter();
            for polygon in cells.flat_map(|&cell| self.chain(cell)) {
                let own = self.living.doors_of(polygon);
                if own.first() == Some(&door) {
                    let differs = |&at: &u32| at != NONE && self.living.doors_of(at) != own;
                    pairs.extend(self.beyond(polygon).filter(differs).map(|at| [polygon, at]));
                }
            }
            self.living.doors[door as usize].thresholds = pairs.into();
        }
        !doors.is_empty()
    }

    /// Makes a polygon ground or not, and its neighbours' edges to it ways or walls.
    fn switch(&mut self, polygon: u32, open: bool) {
        let Some(slot) = self.living.slot(polygon) else { return };
        let (edges, beyond) = (slot.edges, slot.beyond);
        let own = &mut self.polygons[polygon as usize];
        own.end = own.first + 1 + if open { edges } else { 0 };
        self.islands.set_open(own.region, open);
        for (edge, other) in beyond.into_iter().enumerate().filter(|&(_, other)| other != NONE) {
            let ends = &self.full_ring(polygon)[edge..];
            let twin = self.full_ring(other).windows(2).position(|twin| is_reverse(ends, twin));
            if let Some(twin) = twin {
                let corner = self.polygons[other as usize].first as usize + twin;
                self.corners[corner].neighbour = if open { polygon } else { NONE };
            }
        }
    }
}
