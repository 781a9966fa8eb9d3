//! Halves a cell that gets crowded, so that a change costs the same however many obstacles there are.
//!
//! The halves are *zones*: cells of their own, which may be halved in turn, and which become one
//! again when the crowd has gone. A zone has the number of a polygon with no edges, which holds its
//! box and its heights. Its borders are stretches of the lines that its parent had, so the marks of
//! its neighbours stay valid, and they need not be cut again.

use std::collections::BTreeSet;

use aggro_space::Aabb;
use glam::{Vec2, Vec3Swizzles};

use super::blocker::Blocker;
use super::cut::Border;
use super::{Cell, Living, touches};
use crate::mesh::{NONE, NavMesh};

/// A cell is halved when its load is above this.
const CROWDED: usize = 8;

/// Halves become one when the load of the whole is no more than this.
const SPARSE: usize = 4;

/// A cell no longer than this is never halved, in metres.
const MIN_SIZE: f32 = 1.0;

#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub(super) struct Zone {
    /// The baked cell that it is part of.
    root: u32,
    parent: u32,
    pub borders: Vec<Border>,
}

impl Living {
    /// The baked cell that a cell is, or is part of.
    pub(super) fn root(&self, cell: u32) -> u32 {
        self.zones.get(&cell).map_or(cell, |zone| zone.root)
    }
}

impl NavMesh {
    /// Visits a cell or, if it is halved, those of its zones whose boxes have a `distance` of at most
    /// `limit`. Each visit returns the new limit, and so does this.
    #[inline]
    pub(in crate::mesh) fn search_zones(
        &self,
        cell: u32,
        limit: f32,
        distance: &impl Fn(&Aabb) -> f32,
        visit: &mut impl FnMut(u32) -> f32,
    ) -> f32 {
        match self.living.halves.get(&cell) {
            None => visit(cell),
            Some(&halves) => self.search_halves(halves, limit, distance, visit),
        }
    }

    #[inline(never)]
    fn search_halves(
        &self,
        halves: [u32; 2],
        mut limit: f32,
        distance: &impl Fn(&Aabb) -> f32,
        visit: &mut impl FnMut(u32) -> f32,
    ) -> f32 {
        let [a, b] = halves.map(|half| (half, distance(self.bounds(half))));
        for (half, away) in if a.1 <= b.1 { [a, b] } else { [b, a] } {
            if away <= limit {
                limit = self.search_zones(half, limit, distance, visit);
            }
        }
        limit
    }

    /// Visits a cell or, if it is halved, those of its zones that reach into a box as seen from above.
    #[inline]
    pub(in crate::mesh) fn zones_in(&self, cell: u32, area: Aabb, mut visit: impl FnMut(u32)) {
        let (min, max) = (area.min.xz() - 2.0 * self.skin, area.max.xz() + 2.0 * self.skin);
        let misses = |b: &Aabb| f32::from((b.min.xz().cmpgt(max) | b.max.xz().cmplt(min)).any());
        self.search_zones(cell, 0.0, &misses, &mut |zone| {
            visit(zone);
            0.0
        });
    }

    /// The cells, none of them halved, that may share an edge with a cell.
    pub(super) fn cells_beside(&self, cell: u32) -> Vec<u32> {
        let (root, bounds, mut cells) = (self.living.root(cell), *self.bounds(cell), Vec::new());
        for other in self.living.baked_beside(root).chain([root]) {
            self.zones_in(other, bounds, |zone| cells.push(zone));
        }
        // A large baked cell may have many neighbours that are far from this part of it.
        let is_near = |other: &Aabb| {
            let gap = (other.min - bounds.max).max(bounds.min - other.max);
            gap.xz().max_element() <= 2.0 * self.skin
        };
        cells.retain(|&other| other != cell && is_near(self.bounds(other)));
        cells.sort_unstable();
        cells.dedup();
        cells
    }

    /// Whether a cell with these obstacles has more than `most` of either kind of load: solids, or
    /// far smaller zones beside it, each of which puts corners on its edges. Halving would not
    /// part solids that are larger than the cell, so those do not count.
    fn is_loaded(&self, cell: u32, obstacles: &[u32], most: usize) -> bool {
        let (living, bounds) = (&self.living, self.bounds(cell));
        let solids = obstacles.iter().flat_map(|id| &living.obstacles[id].solids);
        let reaches = solids.map(|solid| living.fit.reach(solid.bounds));
        let mut small = reaches.filter(|r| touches(r, bounds) && size(r) < size(bounds));
        let is_fine = |other: &u32| {
            living.zones.contains_key(other)
                && 4.0 * size(self.bounds(*other)) < size(bounds)
                && !std::iter::successors(Some(*other), |at| Some(living.zones.get(at)?.parent))
                    .any(|ancestor| ancestor == cell)
        };
        small.nth(most).is_some()
            || !living.zones.is_empty()
                && self.cells_beside(cell).into_iter().filter(is_fine).count() > most
    }

    pub(super) fn is_crowded(&self, cell: u32) -> bool {
        let obstacles = self.living.cells.get(&cell).map_or(&[][..], |state| &state.obstacles);
        size(self.bounds(cell)) > MIN_SIZE && self.is_loaded(cell, obstacles, CROWDED)
    }

    /// The parent of a zone, if its halves should become one.
    pub(super) fn sparse_parent(&self, cell: u32) -> Option<u32> {
        let living = &self.living;
        let parent = living.zones.get(&cell)?.parent;
        let [a, b] = living.halves[&parent].map(|half| living.cells.get(&half));
        let (a, b) = (a?, b?);
        // One that waits has its own turn, and the queue must not name a zone that has gone.
        let waits = a.is_queued || b.is_queued;
        (!waits && !self.is_loaded(parent, &union(&a.obstacles, &b.obstacles), SPARSE))
            .then_some(parent)
    }

    /// Replaces a cell with two zones, and returns them.
    pub(super) fn halve(&mut self, cell: u32, stale: &mut BTreeSet<u32>) -> [u32; 2] {
        if self.is_ground(cell) {
            // A baked polygon cannot be handed over, but one that stands in for it can.
            self.living.cells.entry(cell).or_default().cut = Some(self.whole(cell).into());
            stale.insert(cell);
            self.rebuild_all(stale);
        }
        let state = self.living.cells.remove(&cell).unwrap_or_default();
        let (root, outer) = (self.living.root(cell), *self.bounds(cell));
        let halves = self.halved_borders(cell).map(|borders| {
            let ring: Vec<Vec2> = borders.iter().map(Border::start).collect();
            let Aabb { min, max } = self.box_over(cell, &ring);
            let bounds = Aabb { min: min.max(outer.min), max: max.min(outer.max) };
            let half = self.add_slot(cell, bounds);
            self.living.zones.insert(half, Zone { root, parent: cell, borders });
            self.living.cells.insert(half, self.living.share(&state, &bounds));
            half
        });
        self.living.halves.insert(cell, halves);
        self.hand_over(cell, halves[0], stale);
        self.renew_doors(&state.doors);
        halves
    }

    /// Makes one cell of its two zones again.
    pub(super) fn merge(&mut self, cell: u32, stale: &mut BTreeSet<u32>) {
        let mut state = Cell::default();
        for half in self.living.halves.remove(&cell).into_iter().flatten() {
            let own = self.living.cells.remove(&half).unwrap_or_default();
            state.doors = union(&state.doors, &own.doors);
            state.obstacles = union(&state.obstacles, &own.obstacles);
            self.hand_over(half, cell, stale);
            self.living.zones.remove(&half);
            self.living.free.push(half);
        }
        self.renew_doors(&state.doors);
        self.living.cells.insert(cell, state);
    }

    /// Gives the polygons of a cell that goes to one that comes, whose rebuild will replace them.
    fn hand_over(&mut self, from: u32, to: u32, stale: &mut BTreeSet<u32>) {
        stale.remove(&from);
        let living = &mut self.living;
        let mut polygon = std::mem::replace(&mut living.next[from as usize], NONE);
        while let Some(slot) = living.slot_mut(polygon) {
            slot.cell = to;
            let rest = std::mem::replace(&mut living.next[to as usize], polygon);
            polygon = std::mem::replace(&mut living.next[polygon as usize], rest);
        }
    }

    fn renew_doors(&mut self, doors: &[u32]) {
        for &door in doors {
            let cells = self.cells_near(&self.living.doors[door as usize].blocker);
            self.living.doors[door as usize].cells = cells.into();
        }
    }
}

impl Living {
    /// What of a cell's doors and obstacles is near a part of it.
    fn share(&self, state: &Cell, bounds: &Aabb) -> Cell {
        let is_near = |blocker: &Blocker| {
            blocker.solids.iter().any(|solid| touches(&self.fit.reach(solid.bounds), bounds))
        };
        let Cell { mut doors, mut obstacles, carved, .. } = state.clone();
        doors.retain(|&door| is_near(&self.doors[door as usize].blocker));
        obstacles.retain(|id| is_near(&self.obstacles[id]));
        Cell { doors, obstacles, carved, ..Cell::default() }
    }
}

/// The longer side of a box, as seen from above.
pub(super) fn size(bounds: &Aabb) -> f32 {
    (bounds.max - bounds.min).xz().max_element()
}

fn union(a: &[u32], b: &[u32]) -> Vec<u32> {
    let mut all = [a, b].concat();
    all.sort_unstable();
    all.dedup();
    all
}
