//! Roughly where the living are, by layer and faction.
//!
//! A body is filed under an *anchor*, which it leaves behind only after moving [`DRIFT`] metres. Most
//! moves therefore cost one comparison, and only a new anchor can wake a sleeping monster.

use aggro_space::{Grid, Vec3};

use crate::FactionId;
use crate::bodies::{Body, is_within};

/// How far a body may be from its anchor.
const DRIFT: f32 = 2.0;
pub(crate) const CELL_SIZE: f32 = 16.0;

#[derive(educe::Educe)]
#[educe(Clone)]
pub(crate) struct Presence {
    grid: Grid,
    anchors: Vec<Vec3>,
    /// Bodies with a new anchor, which the brain has not yet looked at.
    pub arrivals: Vec<u32>,
}

impl Default for Presence {
    fn default() -> Self {
        Self { grid: Grid::new(CELL_SIZE), anchors: Vec::new(), arrivals: Vec::new() }
    }
}

impl Presence {
    pub fn insert(&mut self, id: u32, body: &Body) {
        self.anchors.resize(self.anchors.len().max(id as usize + 1), Vec3::ZERO);
        self.anchors[id as usize] = body.position;
        self.grid.set(id, group(body.layer, body.faction), body.position);
        self.arrivals.push(id);
    }

    pub fn follow(&mut self, id: u32, body: &Body) {
        // Short of the full drift, to leave room for rounding.
        if body.is_alive() && !is_within(self.anchors[id as usize], body.position, DRIFT * 0.95) {
            self.insert(id, body);
        }
    }

    pub fn remove(&mut self, id: u32) {
        self.grid.remove(id);
    }

    /// Visits, in no fixed order, every member of a faction that is within `range` of `point`, or
    /// could get there without a new anchor.
    pub fn visit(
        &self,
        (layer, faction): (u32, FactionId),
        point: Vec3,
        range: f32,
        mut visit: impl FnMut(u32),
    ) {
        self.grid.visit(group(layer, faction), point, range + DRIFT, |id| {
            if is_within(self.anchors[id as usize], point, range + DRIFT) {
                visit(id);
            }
        });
    }

    /// Visits every member of a faction whose own [`Self::visit`] with `range` would find `id`.
    pub fn visit_around(
        &self,
        group: (u32, FactionId),
        id: u32,
        range: f32,
        visit: impl FnMut(u32),
    ) {
        self.visit(group, self.anchors[id as usize], range + DRIFT, visit);
    }
}

fn group(layer: u32, faction: FactionId) -> u64 {
    u64::from(layer) << 8 | u64::from(faction.0)
}
