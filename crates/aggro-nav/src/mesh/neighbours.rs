//! Finds the neighbour beyond each edge.
//!
//! Polygons of one sheet share vertices. Sheets meet along lines parallel to the axes, where each
//! side has its own vertices: there, edges are split until both sides have the same ones.

use glam::{Vec2, Vec3, Vec3Swizzles};
use rustc_hash::FxHashMap;

use super::{Corner, NONE};

/// Polygons as runs of vertex numbers.
#[derive(Default)]
pub(super) struct Outlines {
    pub vertices: Vec<Vec2>,
    pub indices: Vec<u32>,
    /// Where each polygon's run of `indices` ends.
    pub ends: Vec<u32>,
}

/// An edge of a polygon. Its slot is the place of its first vertex in `Outlines::indices`.
#[derive(Clone, Copy)]
struct Side {
    polygon: u32,
    slot: u32,
    ends: [u32; 2],
}

/// An edge along an axis that has no neighbour in its own sheet.
struct Border {
    side: Side,
    axis: usize,
    /// The other coordinate, as bits.
    line: u32,
    forward: bool,
    /// The vertices at its lower and higher end.
    ends: [u32; 2],
}

/// The stretch of an edge that it shares with `neighbour`, in the edge's direction.
struct Portal {
    slot: u32,
    neighbour: u32,
    ends: [Vec2; 2],
}

impl Outlines {
    fn sides(&self, polygon: u32) -> impl Iterator<Item = Side> {
        let first = polygon.checked_sub(1).map_or(0, |before| self.ends[before as usize]);
        let end = self.ends[polygon as usize];
        (first..end).map(move |slot| {
            let next = if slot + 1 == end { first } else { slot + 1 };
            Side { polygon, slot, ends: [slot, next].map(|at| self.indices[at as usize]) }
        })
    }

    fn all_sides(&self) -> impl Iterator<Item = Side> {
        (0..self.ends.len() as u32).flat_map(|polygon| self.sides(polygon))
    }

    fn at(&self, vertex: u32) -> Vec2 {
        self.vertices[vertex as usize]
    }

    /// Calls `add` with the corners of each polygon in turn, at height 0. Two borders join where
    /// `same_floor` says so, and their ends are made equal if they are within `snap`.
    pub fn link(
        mut self,
        snap: f32,
        same_floor: impl Fn([u32; 2], Vec2) -> bool,
        mut add: impl FnMut(&mut [Corner]),
    ) {
        let neighbours = self.neighbours_by_vertex();
        let borders = self.borders(&neighbours);
        let pairs = self.facing_pairs(&borders, same_floor);
        self.snap(&pairs, snap);
        let mut portals = self.portals(&pairs).into_iter().peekable();
        let mut corners = Vec::new();
        for polygon in 0..self.ends.len() as u32 {
            corners.clear();
            let mut push = |at: Vec2, neighbour| {
                corners.push(Corner { position: Vec3::new(at.x, 0.0, at.y), neighbour });
            };
            for side in self.sides(polygon) {
                let [mut from, end] = side.ends.map(|vertex| self.at(vertex));
                while let Some(portal) = portals.next_if(|portal| portal.slot == side.slot) {
                    if portal.ends[0] != from {
                        push(from, NONE);
                    }
                    push(portal.ends[0], portal.neighbour);
                    from = portal.ends[1];
                }
                if from != end {
                    push(from, neighbours[side.slot as usize]);
                }
            }
            add(&mut corners);
        }
    }

    fn neighbours_by_vertex(&self) -> Vec<u32> {
        let mut neighbours = vec![NONE; self.indices.len()];
        let mut open: FxHashMap<[u32; 2], Side> = FxHashMap::default();
        for side in self.all_sides() {
            if let Some(twin) = open.remove(&[side.ends[1], side.ends[0]]) {
                neighbours[side.slot as usize] = twin.polygon;
                neighbours[twin.slot as usize] = side.polygon;
            } else {
                open.insert(side.ends, side);
            }
        }
        neighbours
    }

    /// All borders, line by line and in order along each.
    fn borders(&self, neighbours: &[u32]) -> Vec<Border> {
        let open = self.all_sides().filter(|side| neighbours[side.slot as usize] == NONE);
        let border = |side: Side| {
            let [a, b] = side.ends.map(|vertex| self.at(vertex));
            let axis = (0..2).find(|&axis| a[1 - axis] == b[1 - axis])?;
            let forward = a[axis] < b[axis];
            let ends = if forward { side.ends } else { [side.ends[1], side.ends[0]] };
            Some(Border { side, axis, line: (a[1 - axis] + 0.0).to_bits(), forward, ends })
        };
        let mut borders: Vec<Border> = open.filter_map(border).collect();
        borders.sort_by(|a, b| {
            let by_line = (a.axis, a.line).cmp(&(b.axis, b.line));
            by_line.then_with(|| self.at(a.ends[0])[a.axis].total_cmp(&self.at(b.ends[0])[b.axis]))
        });
        borders
    }

    /// The lower and higher end of the stretch that two borders on one line share.
    fn overlap(&self, [a, b]: [&Border; 2]) -> Option<[Vec2; 2]> {
        let low = self.at(a.ends[0]).max(self.at(b.ends[0]));
        let high = self.at(a.ends[1]).min(self.at(b.ends[1]));
        (low[a.axis] < high[a.axis]).then_some([low, high])
    }

    /// The borders that join: one that runs forward, and one that runs back.
    fn facing_pairs<'a>(
        &self,
        borders: &'a [Border],
        same_floor: impl Fn([u32; 2], Vec2) -> bool,
    ) -> Vec<[&'a Border; 2]> {
        let mut pairs = Vec::new();
        for (index, a) in borders.iter().enumerate() {
            let on_line = borders[index + 1..].iter();
            let on_line = on_line.take_while(|b| (a.axis, a.line) == (b.axis, b.line));
            for (b, [low, high]) in on_line.map_while(|b| Some((b, self.overlap([a, b])?))) {
                let polygons = [a.side.polygon, b.side.polygon];
                if a.forward != b.forward && same_floor(polygons, low.midpoint(high)) {
                    pairs.push(if a.forward { [a, b] } else { [b, a] });
                }
            }
        }
        pairs
    }

    /// Two tiles round the place where a wall crosses their border each in its own way. The notch
    /// that this leaves would catch a body that slides along the wall.
    fn snap(&mut self, pairs: &[[&Border; 2]], snap: f32) {
        let before = self.vertices.clone();
        // A bit for each axis along which a vertex has a border. With both, it cannot move.
        let mut axes = vec![0_u8; before.len()];
        for border in pairs.as_flattened() {
            border.ends.iter().for_each(|&vertex| axes[vertex as usize] |= 1 << border.axis);
        }
        for ends in pairs.iter().flat_map(|[a, b]| [0, 1].map(|end| [a.ends[end], b.ends[end]])) {
            let [kept, moved] = if axes[ends[1] as usize] == 3 { [ends[1], ends[0]] } else { ends };
            if axes[moved as usize] != 3 && self.at(kept).distance(self.at(moved)) <= snap {
                self.vertices[moved as usize] = self.at(kept);
            }
        }
        while self.undo_dents(&before) {}
    }

    /// Puts back the moved vertices of each polygon that is no longer convex. True if there were any.
    fn undo_dents(&mut self, before: &[Vec2]) -> bool {
        let has_moved = |side: &Side| self.at(side.ends[0]) != before[side.ends[0] as usize];
        let is_sound = |side: Side| {
            let [a, b] = side.ends.map(|vertex| self.at(vertex).as_dvec2());
            let [old_a, old_b] = side.ends.map(|vertex| before[vertex as usize].as_dvec2());
            let mut corners =
                self.sides(side.polygon).map(|other| self.at(other.ends[0]).as_dvec2());
            (b - a).dot(old_b - old_a) > 0.0 && corners.all(|c| (b - a).perp_dot(c - a) >= 0.0)
        };
        let moved = self.all_sides().filter(has_moved);
        let dents: Vec<Side> =
            moved.filter(|side| !self.sides(side.polygon).all(is_sound)).collect();
        for Side { ends: [vertex, _], .. } in &dents {
            self.vertices[*vertex as usize] = before[*vertex as usize];
        }
        !dents.is_empty()
    }

    /// Both directions of each pair, by slot and in order along each edge.
    fn portals(&self, pairs: &[[&Border; 2]]) -> Vec<Portal> {
        let mut portals = Vec::new();
        for &[a, b] in pairs {
            let Some([low, high]) = self.overlap([a, b]) else { continue };
            portals.push(Portal {
                slot: a.side.slot,
                neighbour: b.side.polygon,
                ends: [low, high],
            });
            portals.push(Portal {
                slot: b.side.slot,
                neighbour: a.side.polygon,
                ends: [high, low],
            });
        }
        let along = |portal: &Portal| {
            let start = self.at(self.indices[portal.slot as usize]);
            start.distance_squared(portal.ends[0])
        };
        portals.sort_by(|a, b| a.slot.cmp(&b.slot).then_with(|| along(a).total_cmp(&along(b))));
        portals
    }
}

/// The ground-plane outline of some corners.
pub(super) fn outline(corners: &[Corner]) -> impl Iterator<Item = glam::DVec2> {
    corners.iter().map(|corner| corner.position.xz().as_dvec2())
}
