//! Replaces the polygons of some cells with those of their pieces.

use aggro_space::Aabb;
use glam::{Vec2, Vec3Swizzles};
use rustc_hash::FxHashMap;

use super::cut::{Contact, Cut, Piece};
use super::{Change, MAX_CORNERS, Slot, box_around};
use crate::mesh::{Corner, NONE, NavMesh, Polygon};

impl NavMesh {
    pub(super) fn rebuild(&mut self, mut cells: Vec<u32>) {
        cells.sort_unstable();
        let mut around: Vec<u32> = cells.iter().flat_map(|&cell| self.cells_beside(cell)).collect();
        around.extend(&cells);
        around.sort_unstable();
        around.dedup();
        self.detach(&cells, &around);
        for &cell in &cells {
            self.clear(cell);
            self.fill(cell);
            self.announce(Change { bounds: *self.bounds(cell), may_open: true });
        }
        self.attach(&cells, &around);
        let seeds = around.iter().flat_map(|&cell| self.members(cell)).collect();
        let is_at_door = self.find_thresholds(&around);
        self.mend_regions(seeds, is_at_door);
    }

    /// Makes walls of all edges that lead into `cells`.
    fn detach(&mut self, cells: &[u32], around: &[u32]) {
        let cell_of = |polygon| self.living.slot(polygon).map_or(polygon, |slot| slot.cell);
        let mut edges = Vec::new();
        for polygon in around.iter().flat_map(|&cell| self.members(cell)) {
            let beyond = self.beyond(polygon).enumerate();
            let inward = beyond.filter(|&(_, other)| cells.binary_search(&cell_of(other)).is_ok());
            edges.extend(inward.map(|(edge, _)| (polygon, edge)));
        }
        edges.into_iter().for_each(|(polygon, edge)| self.lead(polygon, edge, NONE));
    }

    /// Joins each edge in `cells` to its reverse, in the same cell or one beside it.
    fn attach(&mut self, cells: &[u32], around: &[u32]) {
        let edges_of = |cell: u32| {
            let bits = |corner: Corner| (corner.position.xz() + 0.0).to_array().map(f32::to_bits);
            let mesh = &*self;
            mesh.members(cell).flat_map(move |polygon| {
                let pairs = mesh.full_ring(polygon).windows(2).enumerate();
                pairs.map(move |(edge, p)| ((cell, bits(p[0]), bits(p[1])), (polygon, edge)))
            })
        };
        let all: FxHashMap<_, _> = around.iter().flat_map(|&cell| edges_of(cell)).collect();
        let mut joins = Vec::new();
        for &cell in cells {
            let beside = self.cells_beside(cell);
            for ((_, start, end), edge) in edges_of(cell) {
                let mut near = std::iter::once(&cell).chain(&beside);
                joins.extend(near.find_map(|&other| Some([edge, *all.get(&(other, end, start))?])));
            }
        }
        for [a, b] in joins {
            self.lead(a.0, a.1, b.0);
            self.lead(b.0, b.1, a.0);
        }
    }

    /// Lets an edge lead to `other`, whenever that is open.
    fn lead(&mut self, polygon: u32, edge: usize, other: u32) {
        if let Some(slot) = self.living.slot_mut(polygon) {
            slot.beyond[edge] = other;
        }
        let neighbour = if self.is_ground(other) { other } else { NONE };
        self.corners[self.polygons[polygon as usize].first as usize + edge].neighbour = neighbour;
    }

    /// Leaves a cell with no polygons.
    fn clear(&mut self, cell: u32) {
        for polygon in self.members(cell).collect::<Vec<_>>() {
            self.set_region(polygon, NONE);
            self.living.free.extend((polygon != cell).then_some(polygon));
            let unused = &mut self.polygons[polygon as usize];
            unused.end = unused.first + 1;
        }
        self.living.next[cell as usize] = NONE;
    }

    fn fill(&mut self, cell: u32) {
        let cut_of = |cell| self.living.cells.get(&cell).and_then(|state| state.cut.as_ref());
        let mut stops = Vec::new();
        for Contact { other, own_line, other_line, .. } in self.contacts(cell) {
            let marks = cut_of(other).into_iter().flat_map(|cut| cut.marks(other_line));
            stops.extend(marks.map(|mark| (own_line, mark)));
        }
        let cut = match cut_of(cell) {
            Some(cut) => cut.clone(),
            None if !stops.is_empty() => self.whole(cell).into(),
            None => {
                self.polygons[cell as usize].end = self.living.baked.polygons[cell as usize].end;
                return;
            }
        };
        stops.extend(&cut.stops);
        stops.sort_unstable();
        stops.dedup();
        for piece in &cut.pieces {
            for ring in convex_parts(outline(&cut, piece, &stops)) {
                self.add_polygon(cell, &ring, &piece.doors);
            }
        }
    }

    /// The box round a part of a cell.
    pub(super) fn box_over(&self, cell: u32, ring: &[Vec2]) -> Aabb {
        let Aabb { min, max } = *self.bounds(cell);
        box_around(ring.iter().flat_map(|&at| [min, max].map(|y| y.with_xz(at))))
    }

    /// A new polygon with no edges, which has the heights of a cell.
    pub(super) fn add_slot(&mut self, cell: u32, bounds: Aabb) -> u32 {
        let slot = Slot { cell, bounds, edges: 0, beyond: [NONE; MAX_CORNERS], doors: Vec::new() };
        let model = self.polygons[cell as usize];
        let blank = Corner { neighbour: NONE, ..self.corners[model.first as usize] };
        let polygon = self.living.free.pop().unwrap_or_else(|| {
            let first = self.corners.len();
            self.corners.resize(first + MAX_CORNERS + 1, blank);
            self.polygons.push(Polygon { first: first as u32, ..model });
            self.living.next.push(NONE);
            self.living.slots.push(slot.clone());
            self.polygon_count() - 1
        });
        self.living.slots[polygon as usize - self.living.baked.polygons.len()] = slot;
        self.living.next[polygon as usize] = NONE;
        let first = self.polygons[polygon as usize].first;
        self.corners[first as usize] = blank;
        self.polygons[polygon as usize] = Polygon { first, end: first + 1, region: NONE, ..model };
        polygon
    }

    fn add_polygon(&mut self, cell: u32, ring: &[Vec2], doors: &[u32]) {
        let (polygon, edges) = (self.add_slot(cell, self.box_over(cell, ring)), ring.len() as u32);
        if let Some(slot) = self.living.slot_mut(polygon) {
            (slot.edges, slot.doors) = (edges, doors.to_vec());
        }
        let first = self.polygons[polygon as usize].first;
        for (index, &at) in (first as usize..).zip(ring.iter().chain(&ring[..1])) {
            self.corners[index] =
                Corner { position: self.point(cell, at).position, neighbour: NONE };
        }
        let end = first + 1 + if self.living.are_open(doors) { edges } else { 0 };
        self.polygons[polygon as usize].end = end;
        self.living.next[polygon as usize] =
            std::mem::replace(&mut self.living.next[cell as usize], polygon);
    }
}

/// Whether two edges, each given by its two corners, are the same from opposite sides.
pub(super) fn is_reverse(a: &[Corner], b: &[Corner]) -> bool {
    a[0].position.xz() == b[1].position.xz() && a[1].position.xz() == b[0].position.xz()
}

/// The corners of a piece, and those that the pieces round it have on its sides.
fn outline(cut: &Cut, piece: &Piece, stops: &[(u32, u32)]) -> Vec<Vec2> {
    let mut ring = Vec::new();
    for side in &piece.sides {
        let [from, to] = side.marks;
        let first = stops.partition_point(|&stop| stop <= (side.line, from.min(to)));
        let inner = stops[first..].iter().take_while(|&&stop| stop < (side.line, from.max(to)));
        ring.push(side.start);
        let count = ring.len();
        ring.extend(inner.map(|stop| cut.lines[side.line as usize].at(stop.1)));
        if from > to {
            ring[count..].reverse();
        }
    }
    // At the tip of a thin wedge, rounding can make two corners one.
    ring.dedup();
    if ring.first() == ring.last() {
        ring.pop();
    }
    ring
}

/// Divides a ring that has too many corners, or that rounding has dented. Walks need polygons to be
/// exactly convex.
fn convex_parts(ring: Vec<Vec2>) -> Vec<Vec<Vec2>> {
    let (mut open, mut parts) = (vec![ring], Vec::new());
    while let Some(mut ring) = open.pop() {
        let count = ring.len();
        let at = |index: usize| ring[index % count].as_dvec2();
        let ways = |i: usize| [at(i) - at(i + count - 1), at(i + 1) - at(i)];
        let turn = |&i: &usize| ways(i)[0].perp_dot(ways(i)[1]);
        let flattest = (0..count).min_by(|a, b| turn(a).total_cmp(&turn(b))).unwrap_or(0);
        if count <= 3 || count <= MAX_CORNERS && turn(&flattest) >= 0.0 {
            parts.extend((count >= 3).then_some(ring));
            continue;
        }
        let [before, after] = ways(flattest).map(|way| way.normalize_or_zero());
        let steepness = |&ahead: &usize| {
            let way = (at(flattest + ahead) - at(flattest)).normalize_or_zero();
            before.perp_dot(way).min(after.perp_dot(way))
        };
        let ahead =
            (2..count - 1).max_by(|a, b| steepness(a).total_cmp(&steepness(b))).unwrap_or(2);
        ring.rotate_left(flattest);
        open.push([&ring[ahead..], &ring[..1]].concat());
        ring.truncate(ahead + 1);
        open.push(ring);
    }
    parts
}
