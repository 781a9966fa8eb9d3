//! Doors and obstacles: how a mesh changes after its bake.
//!
//! The baked polygons and their index never change. Each is a *cell*, and one that a door or an
//! obstacle reaches into is replaced by smaller polygons, always worked out from the baked one. So
//! a change is local, needs nothing of the level, and leaves no trace when it is undone.
//!
//! 1. `shape` finds where a `blocker` leaves no room on a cell's ground, as convex shapes.
//! 2. `cut` cuts the cell along them. What lies in an obstacle goes; what lies in a door is marked.
//! 3. `rebuild` makes polygons of the pieces and joins them to those round about.
//! 4. `islands` follows what that has joined or parted.
//!
//! `zones` halves a cell that has many obstacles, so that each change has few to cut.
//!
//! Doors are cut out once, so that opening one only switches its polygons on.

mod blocker;
mod cut;
mod doors;
mod footing;
mod islands;
mod journal;
mod rebuild;
mod saved;
mod shape;
mod zones;

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::sync::Arc;

use aggro_space::{Aabb, Geometry};
use glam::Vec3;

use super::{Corner, NONE, NavMesh, Polygon};
use blocker::Blocker;
use cut::{Contact, Cut};
use doors::Door;
pub(super) use islands::Islands;
pub(crate) use journal::Change;
use journal::Journal;
pub use saved::MeshChanges;
pub(crate) use shape::Fit;
use zones::Zone;

/// The most corners of a polygon that replaces a baked one.
const MAX_CORNERS: usize = 8;

/// The work after which an update takes on no further cell. A unit is about one triangle clipped.
const BUDGET: usize = 3000;

/// The work of rebuilding a cell because the one beside it has changed.
const NEIGHBOUR_WORK: usize = 100;

/// What a mesh needs in order to change.
#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub(super) struct Living {
    pub fit: Fit,
    baked: Arc<Baked>,
    /// In the order of their parts.
    doors: Vec<Door>,
    obstacles: BTreeMap<u32, Arc<Blocker>>,
    /// The cells that have something near them.
    cells: BTreeMap<u32, Cell>,
    /// The cells that are halves of others.
    zones: BTreeMap<u32, Zone>,
    /// The zones of each cell that is halved. Such a cell has no polygons and no entry in `cells`.
    halves: BTreeMap<u32, [u32; 2]>,
    /// The cells that wait to be cut again, oldest first.
    queue: VecDeque<u32>,
    /// One for each polygon after the baked ones.
    slots: Vec<Slot>,
    /// For each polygon, the next one that stands in for the same cell, or `NONE`.
    #[serde(with = "aggro_space::raw")]
    next: Vec<u32>,
    /// The polygons whose slots are unused.
    free: Vec<u32>,
    journal: Journal,
}

/// The polygons as they were baked.
#[derive(Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
struct Baked {
    #[serde(with = "aggro_space::raw")]
    polygons: Vec<Polygon>,
    #[serde(with = "aggro_space::raw")]
    corners: Vec<Corner>,
}

#[derive(Clone, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
struct Cell {
    /// Places in `Living::doors`.
    doors: Vec<u32>,
    /// Ids, in rising order.
    obstacles: Vec<u32>,
    /// The obstacles that it was last cut with, in rising order.
    carved: Vec<u32>,
    is_queued: bool,
    /// `None` while it is a whole baked polygon.
    cut: Option<Arc<Cut>>,
}

/// What is known of a polygon that stands in for a part of a cell.
#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
struct Slot {
    cell: u32,
    bounds: Aabb,
    edges: u32,
    /// Its neighbours, were all doors open.
    beyond: [u32; MAX_CORNERS],
    /// The doors that it lies in.
    doors: Vec<u32>,
}

impl Living {
    pub fn new(polygons: &[Polygon], corners: &[Corner]) -> Self {
        Self {
            fit: Fit::default(),
            baked: Arc::new(Baked { polygons: polygons.to_vec(), corners: corners.to_vec() }),
            doors: Vec::new(),
            obstacles: BTreeMap::new(),
            cells: BTreeMap::new(),
            zones: BTreeMap::new(),
            halves: BTreeMap::new(),
            queue: VecDeque::new(),
            slots: Vec::new(),
            next: vec![NONE; polygons.len()],
            free: Vec::new(),
            journal: Journal::default(),
        }
    }

    /// `None` for a baked polygon.
    #[inline]
    fn slot(&self, polygon: u32) -> Option<&Slot> {
        self.slots.get((polygon as usize).wrapping_sub(self.baked.polygons.len()))
    }

    fn slot_mut(&mut self, polygon: u32) -> Option<&mut Slot> {
        self.slots.get_mut((polygon as usize).wrapping_sub(self.baked.polygons.len()))
    }

    /// The corners of a cell as it was baked, with the first one again at the end.
    fn ring(&self, cell: u32) -> &[Corner] {
        let Polygon { first, end, .. } = self.baked.polygons[cell as usize];
        &self.baked.corners[first as usize..end as usize]
    }

    fn baked_beside(&self, cell: u32) -> impl Iterator<Item = u32> {
        self.ring(cell)[1..].iter().map(|corner| corner.neighbour).filter(|&cell| cell != NONE)
    }

    fn doors_of(&self, polygon: u32) -> &[u32] {
        self.slot(polygon).map_or(&[], |slot| &slot.doors)
    }

    /// Puts a cell in the queue, unless it is there.
    fn enqueue(&mut self, cell: u32) -> &mut Cell {
        let state = self.cells.entry(cell).or_default();
        if !std::mem::replace(&mut state.is_queued, true) {
            self.queue.push_back(cell);
        }
        state
    }

    /// Puts a cell at the head of the queue.
    fn put_first(&mut self, cell: u32) {
        self.enqueue(cell);
        self.queue.retain(|&other| other != cell);
        self.queue.push_front(cell);
    }
}

impl NavMesh {
    /// Adds, replaces or, with `None`, removes the obstacle `id`. It takes effect in [`Self::update`].
    ///
    /// Only its parts that block `MOVE` count. It carries no ground, and there is none inside a box
    /// or a closed mesh. Bodies walk through a `walkable` part that is low enough to step on.
    pub fn set_obstacle(&mut self, id: u32, obstacle: Option<Arc<Geometry>>) {
        let new = obstacle.map(|geometry| Blocker::of_obstacle(&geometry));
        if self.living.obstacles.get(&id).map(Arc::as_ref) == new.as_ref() {
            return;
        }
        if let Some(old) = self.living.obstacles.remove(&id) {
            for cell in self.cells_near(&old) {
                self.living.enqueue(cell).obstacles.retain(|&other| other != id);
            }
        }
        if let Some(new) = new {
            for cell in self.cells_near(&new) {
                let ids = &mut self.living.enqueue(cell).obstacles;
                ids.insert(ids.partition_point(|&other| other < id), id);
            }
            self.living.obstacles.insert(id, Arc::new(new));
        }
    }

    /// Does a bounded share of the work that [`Self::set_obstacle`] has left, oldest first, and says
    /// whether any remains. Call it once a step.
    #[inline]
    pub fn update(&mut self) -> bool {
        if !self.living.queue.is_empty() {
            self.work_off(BUDGET);
        }
        !self.living.queue.is_empty()
    }

    fn work_off(&mut self, budget: usize) {
        let (mut work, mut stale) = (0, BTreeSet::new());
        while work < budget
            && let Some(cell) = self.living.queue.pop_front()
        {
            let state = self.living.cells.entry(cell).or_default();
            state.is_queued = false;
            work += state.obstacles.len();
            if self.is_crowded(cell) {
                let halves = self.halve(cell, &mut stale);
                self.begin(&halves, &mut stale, &mut work);
            } else if let Some(parent) = self.sparse_parent(cell) {
                self.merge(parent, &mut stale);
                self.begin(&[parent], &mut stale, &mut work);
            } else {
                self.recut(cell, true, &mut stale, &mut work);
            }
        }
        self.rebuild_all(&mut stale);
    }

    /// Cuts the cells that halving or merging has made, and queues what more of either is due.
    fn begin(&mut self, cells: &[u32], stale: &mut BTreeSet<u32>, work: &mut usize) {
        let mut around = BTreeSet::from_iter(cells.iter().copied());
        for &cell in cells {
            self.recut(cell, !self.is_crowded(cell), stale, work);
            around.extend(self.cells_beside(cell));
        }
        // The largest is halved first. Were it to wait, it would gather ever more small neighbours.
        let mut around = Vec::from_iter(around);
        around.sort_by_key(|&cell| zones::size(self.bounds(cell)).to_bits());
        for cell in around {
            *work += NEIGHBOUR_WORK;
            stale.insert(cell);
            if self.is_crowded(cell) {
                self.living.put_first(cell);
            } else if self.sparse_parent(cell).is_some() {
                self.living.enqueue(cell);
            }
        }
    }

    /// Cuts a cell with all its obstacles, or else only with those that were cut out before.
    fn recut(&mut self, cell: u32, with_all: bool, stale: &mut BTreeSet<u32>, work: &mut usize) {
        let Cell { obstacles, carved, .. } = self.living.cells.entry(cell).or_default();
        if with_all {
            carved.clone_from(obstacles);
        } else {
            carved.retain(|id| obstacles.binary_search(id).is_ok());
        }
        let cut = self.cut(cell, work).map(Arc::new);
        let state = self.living.cells.entry(cell).or_default();
        let old = std::mem::replace(&mut state.cut, cut.clone());
        if cut.is_none() && state.doors.is_empty() && state.obstacles.is_empty() {
            self.living.cells.remove(&cell);
        }
        if old == cut {
            return;
        }
        stale.insert(cell);
        // A neighbour needs a corner wherever the border between them is cut.
        for Contact { other, own_line, marks, .. } in self.contacts(cell) {
            let [was, is] = [&old, &cut].map(|cut| {
                cut.iter().flat_map(|cut| cut.marks(own_line)).filter(|mark| marks.contains(mark))
            });
            if !was.eq(is) && stale.insert(other) {
                *work += NEIGHBOUR_WORK;
            }
        }
    }

    fn rebuild_all(&mut self, stale: &mut BTreeSet<u32>) {
        // Place by place, or the search that mends the islands would run from one to the next.
        while let Some(first) = stale.pop_first() {
            let (mut place, mut done) = (vec![first], 0);
            while let Some(&cell) = place.get(done) {
                place.extend(self.cells_beside(cell).into_iter().filter(|at| stale.remove(at)));
                done += 1;
            }
            self.rebuild(place);
        }
    }

    /// The cells on which a blocker may be in the way, in rising order.
    fn cells_near(&self, blocker: &Blocker) -> Vec<u32> {
        let mut cells = Vec::new();
        for solid in &blocker.solids {
            let reach = self.living.fit.reach(solid.bounds);
            let add = |cell| {
                self.zones_in(cell, reach, |zone| {
                    cells.extend(touches(self.bounds(zone), &reach).then_some(zone));
                });
                0.0
            };
            self.index.tree.search(0.0, |bounds| f32::from(!touches(bounds, &reach)), add);
        }
        cells.sort_unstable();
        cells.dedup();
        cells
    }

    /// A cell and then the polygons that stand in for it, open or not.
    #[inline]
    fn chain(&self, cell: u32) -> impl Iterator<Item = u32> {
        let next = |&at: &u32| Some(self.living.next[at as usize]).filter(|&next| next != NONE);
        std::iter::successors(Some(cell), next)
    }

    /// The polygons that are the ground of a cell now.
    #[inline]
    pub(super) fn ground_of(&self, cell: u32) -> impl Iterator<Item = u32> {
        let ground_after = |at| self.chain(at).skip(1).find(|&polygon| self.is_ground(polygon));
        // Most cells are whole, and then their chain is not even read.
        let mut next = if self.is_ground(cell) { Some(cell) } else { ground_after(cell) };
        std::iter::from_fn(move || {
            let polygon = next?;
            next = if polygon == cell { None } else { ground_after(polygon) };
            Some(polygon)
        })
    }

    /// The polygons that would be the ground of a cell, were all doors open.
    fn members(&self, cell: u32) -> impl Iterator<Item = u32> {
        self.chain(cell).filter(move |&polygon| polygon != cell || self.is_ground(cell))
    }

    /// As [`Self::ring`], for one of [`Self::members`].
    fn full_ring(&self, polygon: u32) -> &[Corner] {
        let first = self.polygons[polygon as usize].first as usize;
        let slot = self.living.slot(polygon);
        slot.map_or_else(|| self.ring(polygon), |s| &self.corners[first..=first + s.edges as usize])
    }

    /// What is beyond each edge of a member, or `NONE`. Only a baked one misses those in shut doors.
    fn beyond(&self, polygon: u32) -> impl Iterator<Item = u32> {
        let (ring, slot) = (self.full_ring(polygon), self.living.slot(polygon));
        (0..ring.len() - 1).map(move |edge| slot.map_or(ring[edge].neighbour, |s| s.beyond[edge]))
    }

    /// The box round a polygon.
    #[inline]
    pub(super) fn bounds(&self, polygon: u32) -> &Aabb {
        let baked = &self.index.boxes;
        let slot = || &self.living.slots[polygon as usize - baked.len()].bounds;
        baked.get(polygon as usize).unwrap_or_else(slot)
    }
}

fn touches(a: &Aabb, b: &Aabb) -> bool {
    (a.min.cmple(b.max) & b.min.cmple(a.max)).all()
}

fn box_around(points: impl IntoIterator<Item = Vec3>) -> Aabb {
    let empty = Aabb { min: Vec3::INFINITY, max: Vec3::NEG_INFINITY };
    points.into_iter().fold(empty, |all, at| Aabb { min: all.min.min(at), max: all.max.max(at) })
}
