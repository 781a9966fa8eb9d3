//! How a crowd follows the doors and obstacles of its meshes.
//!
//! A step begins by reading where each mesh has changed. The bodies there get their ground back,
//! and each walker then decides for itself whether its route is concerned.

use aggro_space::Aabb;
use glam::{Vec3, Vec3Swizzles};
use rustc_hash::FxHashMap;

use super::walker::RESTART_DISTANCE;
use super::{Crowd, Goal, Mover, Progress};
use crate::mesh::{Change, NONE, NavMesh, NavPoint};

/// Changes are taken together while the box round them is no wider than this.
const MAX_JOINED: f32 = 24.0;

/// How far a body or a route may be beside the polygon that it counts as being on.
const MARGIN: Vec3 = Vec3::new(0.1, 0.5, 0.1);

/// A change of the mesh with this number.
pub(super) type News = (u8, Change);

#[derive(Debug, Default, serde::Serialize, serde::Deserialize, educe::Educe)]
#[educe(Clone)]
pub(super) struct Changes {
    /// The revision of each mesh at the last step.
    seen: Vec<u64>,
    news: Vec<News>,
    /// The bodies that have come to rest short of their point, and by how much.
    shortfalls: FxHashMap<u32, f32>,
    /// The bodies that this step has put on other ground, in rising order.
    displaced: Vec<u32>,
    /// Memory to reuse.
    ids: Vec<u32>,
    cells: Vec<u32>,
}

impl Changes {
    #[inline]
    pub fn has_seen(&self, index: u8, mesh: &NavMesh) -> bool {
        self.seen.get(usize::from(index)).copied().unwrap_or(0) == mesh.revision()
    }

    pub fn news(&self) -> &[News] {
        &self.news
    }

    /// Drops what is known of a body's goal.
    #[inline]
    pub fn forget(&mut self, id: u32) {
        if !self.shortfalls.is_empty() {
            self.shortfalls.remove(&id);
        }
    }

    /// Adds the displaced bodies to those that have walked.
    pub fn list_displaced(&mut self, moved: &mut Vec<u32>) {
        if !self.displaced.is_empty() {
            moved.retain(|id| self.displaced.binary_search(id).is_err());
            moved.append(&mut self.displaced);
        }
    }

    fn read(&mut self, index: u8, mesh: &NavMesh) {
        self.seen.resize(self.seen.len().max(usize::from(index) + 1), 0);
        let seen = std::mem::replace(&mut self.seen[usize::from(index)], mesh.revision());
        let Some(changes) = mesh.changes_since(seen) else {
            let far = Vec3::splat(2.0 * aggro_space::MAX_COORDINATE);
            return self
                .add(index, Change { bounds: Aabb { min: -far, max: far }, may_open: true });
        };
        changes.for_each(|change| self.add(index, change));
    }

    fn add(&mut self, index: u8, Change { bounds, may_open }: Change) {
        let (min, max) = (bounds.min - MARGIN, bounds.max + MARGIN);
        if let Some((_, last)) = self.news.last_mut().filter(|last| last.0 == index) {
            let bounds = Aabb { min: min.min(last.bounds.min), max: max.max(last.bounds.max) };
            if (bounds.max - bounds.min).max_element() <= MAX_JOINED {
                *last = Change { bounds, may_open: may_open || last.may_open };
                return;
            }
        }
        self.news.push((index, Change { bounds: Aabb { min, max }, may_open }));
    }
}

impl Crowd {
    /// Takes in what has changed in the meshes since the last step.
    #[inline]
    pub(super) fn follow_meshes(&mut self, meshes: &[NavMesh]) {
        self.changes.news.clear();
        for (mesh, index) in meshes.iter().zip(0..=u8::MAX) {
            if !self.changes.has_seen(index, mesh) {
                self.changes.read(index, mesh);
            }
        }
        if !self.changes.news.is_empty() {
            let mut ids = std::mem::take(&mut self.changes.ids);
            self.list_concerned(&mut ids);
            ids.drain(..).for_each(|id| self.refoot(id, meshes));
            self.list_hopeful(&mut ids, meshes);
            ids.drain(..).for_each(|id| _ = self.change_goal(id, self.orders[id as usize].goal));
            self.changes.ids = ids;
        }
    }

    /// The bodies that stand where their mesh has changed, in rising order.
    fn list_concerned(&self, ids: &mut Vec<u32>) {
        for &(mesh, Change { bounds: Aabb { min, max }, .. }) in &self.changes.news {
            self.index.visit_all(min.midpoint(max), (max - min).xz().max_element() / 2.0, |id| {
                let is_concerned = self.body(id).is_ok_and(|body| {
                    body.mover != Mover::Steered
                        && body.mesh == mesh
                        && !body.is_crossing
                        && body.position.clamp(min, max) == body.position
                });
                ids.extend(is_concerned.then_some(id));
            });
        }
        ids.sort_unstable();
        ids.dedup();
    }

    /// Tells a body its polygon, and puts it on the nearest ground if its own has gone.
    fn refoot(&mut self, id: u32, meshes: &[NavMesh]) {
        let Some(body) = &mut self.bodies[id as usize] else { return };
        if body.mover == Mover::Host {
            body.polygon = NONE;
            return;
        }
        let footing = body.refooted(&meshes[usize::from(body.mesh)], &mut self.changes.cells);
        body.polygon = footing.map_or(NONE, |footing| footing.polygon);
        let position = footing.map_or(body.position, |footing| footing.position);
        let shift = std::mem::replace(&mut body.position, position).distance(position);
        if let Some(walker) = self.walkers.get_mut(body.walker as usize) {
            walker.displace(shift);
        } else if shift > 0.0
            && let Goal::Point { at, .. } = self.orders[id as usize].goal
        {
            self.changes.shortfalls.insert(id, at.distance(position));
        }
        if shift > 0.0 {
            self.index.update(id, body);
            self.changes.displaced.push(id);
        }
    }

    /// The bodies at rest that can now come nearer to their point, in rising order.
    fn list_hopeful(&self, ids: &mut Vec<u32>, meshes: &[NavMesh]) {
        let nearer = |id: u32, shortfall: f32| {
            let (body, goal) = (self.body(id).ok()?, self.orders[id as usize].goal);
            let (Goal::Point { at, .. }, mesh) = (goal, meshes.get(usize::from(body.mesh))?) else {
                return None;
            };
            mesh.nearest_from(mesh.island_of(body.footing(mesh)?), at, shortfall - RESTART_DISTANCE)
        };
        let all = self.changes.shortfalls.iter();
        ids.extend(all.filter_map(|(&id, &shortfall)| nearer(id, shortfall).map(|_| id)));
        ids.sort_unstable();
    }

    /// Remembers a body whose walker is about to be dismissed, if its route ended short of its point.
    pub(super) fn note_shortfall(&mut self, id: u32) {
        if let Goal::Point { at, .. } = self.orders[id as usize].goal
            && let Ok(body) = self.body(id)
            && body.progress == Progress::Arrived
            && let Some(NavPoint { position: end, .. }) = self.walkers[body.walker as usize].end()
            && end.distance(at) > RESTART_DISTANCE
        {
            self.changes.shortfalls.insert(id, end.distance(at));
        }
    }
}
