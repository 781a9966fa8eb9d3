//! Finds the ground again for a point from before a change.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::blocker::Solid;
use super::{box_around, touches};
use crate::mesh::nearest::{distance, edges_facing, nearest_on_edges};
use crate::mesh::{NONE, NavMesh, NavPoint};

/// How far above or below its ground a point may be, as on the edge of a step.
const ON_FLOOR: f32 = 0.5;

/// The most cells that are searched for a way out.
const MAX_CELLS: usize = 512;

/// Going round a corner of the level counts as passing through this many doors or obstacles.
const ROUND_A_CORNER: usize = 1 << 16;

impl NavMesh {
    /// A point from an earlier [revision](Self::revision), with the polygon that it now lies in.
    /// `None` if the ground there has gone.
    #[inline]
    pub fn relocate(&self, point: NavPoint) -> Option<NavPoint> {
        let NavPoint { position, polygon } = point;
        let holds = |polygon: u32| {
            distance(self.bounds(polygon), position) <= ON_FLOOR * ON_FLOOR
                && self.clamp_to(polygon, position.xz()).distance(position.xz()) <= 2.0 * self.skin
        };
        // The number of a baked polygon is never given to another.
        if self.is_ground(polygon) && (self.living.slot(polygon).is_none() || holds(polygon)) {
            return Some(point);
        }
        let cell = self.cell_under(position)?;
        let mut found = None;
        for cell in std::iter::once(cell).chain(self.living.baked_beside(cell)) {
            self.zones_in(cell, box_around([position]), |zone| {
                found = found.or_else(|| self.ground_of(zone).find(|&polygon| holds(polygon)));
            });
        }
        Some(NavPoint { position, polygon: found? })
    }

    /// The nearest ground for one whose own has gone, or `None` if the walls of the level leave none.
    /// It lies through a door or an obstacle only if all ground does. `cells` is memory to reuse.
    pub(crate) fn way_out(&self, from: Vec3, cells: &mut Vec<u32>) -> Option<NavPoint> {
        let (start, at) = (self.cell_under(from)?, from.xz());
        cells.clear();
        cells.push(start);
        let (mut best, mut rank, mut done) = (None, (usize::MAX, f32::INFINITY), 0);
        while let Some(&cell) = cells.get(done) {
            done += 1;
            let mut visit = |zone| {
                for polygon in self.ground_of(zone) {
                    let to = self.point(polygon, self.clamp_to(polygon, at));
                    let away = to.position.distance(from);
                    if (0, away) < rank {
                        let barriers = self.barriers(start, from, cell, to.position);
                        if (barriers, away) < rank {
                            (best, rank) = (Some(to), (barriers, away));
                        }
                    }
                }
                if rank.0 == 0 { rank.1 * rank.1 } else { f32::INFINITY }
            };
            self.search_zones(cell, f32::INFINITY, &|bounds| distance(bounds, from), &mut visit);
            for pair in self.living.ring(cell).windows(2) {
                let edge = (pair[0].position.xz(), pair[1].position.xz());
                let (next, away) = (pair[0].neighbour, nearest_on_edges([edge], at).distance(at));
                if next != NONE && (0, away) < rank && cells.len() < MAX_CELLS {
                    cells.extend((!cells.contains(&next)).then_some(next));
                }
            }
        }
        best
    }

    /// How much is in the way of a straight move from one cell to another.
    fn barriers(&self, mut cell: u32, from: Vec3, last: u32, to: Vec3) -> usize {
        let mut count = 0;
        for _ in 0..MAX_CELLS {
            self.zones_in(cell, box_around([from, to]), |zone| {
                count += self.solids(zone).filter(|solid| self.parts(solid, from, to)).count();
            });
            if cell == last {
                return count;
            }
            let ring = self.living.ring(cell);
            match self.exit(ring, (to - from).xz(), to.xz()) {
                Some(edge) if ring[edge].neighbour != NONE => cell = ring[edge].neighbour,
                None if (self.height(cell, to.xz()) - to.y).abs() <= ON_FLOOR => return count,
                _ => break,
            }
        }
        count + ROUND_A_CORNER
    }

    /// The shut doors and the obstacles near a cell.
    fn solids(&self, cell: u32) -> impl Iterator<Item = &Solid> {
        let living = &self.living;
        living.cells.get(&cell).into_iter().flat_map(|state| {
            let doors = state.doors.iter().map(|&door| &living.doors[door as usize]);
            let shut = doors.filter(|door| !door.is_open).map(|door| &door.blocker);
            let obstacles = state.obstacles.iter().map(|id| &living.obstacles[id]);
            shut.chain(obstacles).flat_map(|blocker| &blocker.solids)
        })
    }

    /// Whether a move goes through a solid that it does not begin in, at the shin, waist or head.
    fn parts(&self, solid: &Solid, from: Vec3, to: Vec3) -> bool {
        let fit = &self.living.fit;
        let (low, high) = (fit.step(solid), fit.height);
        let lifts = [0.05, 0.5, 0.95].map(|share| Vec3::Y * (low + (high - low) * share) as f32);
        touches(&fit.reach(solid.bounds), &box_around([from, to]))
            && !lifts.iter().any(|lift| solid.contains(from + lift))
            && lifts.iter().any(|lift| solid.crossings(from + lift, to + lift).next().is_some())
    }

    /// The baked polygon that a point is on.
    fn cell_under(&self, point: Vec3) -> Option<u32> {
        let mut best = (ON_FLOOR * ON_FLOOR, None);
        let visit = |cell| {
            let at = self.clamp_to_cell(cell, point.xz());
            let away = self.point(cell, at).position.distance_squared(point);
            if away < best.0 {
                best = (away, Some(cell));
            }
            best.0
        };
        self.index.tree.search(ON_FLOOR * ON_FLOOR, |bounds| distance(bounds, point), visit);
        best.1
    }

    /// The point of a baked polygon nearest to `at`, on the ground plane.
    pub(super) fn clamp_to_cell(&self, cell: u32, at: Vec2) -> Vec2 {
        nearest_on_edges(edges_facing(self.living.ring(cell), at), at)
    }
}
