//! A* over routes through polygons, measured by their taut strings.
//!
//! Each step of the search carries the funnel of its route, so its cost is the true length however
//! large or thin the polygons are. A polygon may be entered by several routes. A later one goes on
//! only through edges where it is shorter, at either end, than all before it, which keeps the work
//! close to one step for each edge. The search can be taken up again for further goals.
//!
//! The search runs against the direction of travel. At the exit of a link, a string goes on from the
//! link's entrance as from a new source.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use glam::{Vec2, Vec3, Vec3Swizzles};
use prefetch_index::prefetch_index;

use super::funnel::{Funnel, Knot};
use crate::mesh::{NONE, NavMesh, NavPoint};

/// A later route counts as shorter when its length, times this, is.
const WORTHWHILE: f32 = 1.001;

/// The way that is left counts as longer by this share. That spares most of a long search, and
/// lengthens a path by this share at worst.
const HASTE: f32 = 0.03;

/// A route's entry into a polygon.
#[derive(Clone, Copy, Debug)]
struct Step {
    funnel: Funnel,
    polygon: u32,
    came_from: u32,
    /// The step that entered the same polygon before this one.
    earlier: u32,
}

/// What is known of a polygon that has been entered.
#[derive(Clone, Copy, Debug)]
struct Visit {
    polygon: u32,
    latest_step: u32,
    /// Where the lengths to its corners, and then to the exits of links, start in `Search::shortest`.
    shortest: u32,
}

/// A corner of a path, on the way to the source.
#[derive(Clone, Copy, Debug, serde::Serialize, serde::Deserialize)]
pub(crate) struct Bend {
    pub point: NavPoint,
    /// The length of the path from here to the source, on the ground plane.
    pub onward: f32,
    /// The hop that begins here and ends at the next corner, or `NONE`.
    pub hop: u32,
}

/// Shortest paths to one source.
#[derive(Clone, Debug, Default)]
pub(crate) struct Search {
    knots: Vec<Knot>,
    steps: Vec<Step>,
    /// The steps yet to be taken: the bits of a cost, and then an index.
    open: BinaryHeap<Reverse<u64>>,
    visits: Vec<Visit>,
    /// By polygon. An entry is valid if its visit points back, so nothing needs clearing.
    visit_of: Vec<u32>,
    shortest: Vec<f32>,
    /// For each corner of the polygon being entered: its knot, and whether that is the best yet.
    rim: Vec<(u32, bool)>,
    /// The point that the search leans toward. Without one it spreads evenly.
    aim: Option<Vec2>,
    /// The knot at the entrance of each hop that has been taken, and the hop. Sorted.
    hops: Vec<(u32, u32)>,
    speed: Option<f32>,
}

impl Search {
    /// Begins again from `source`, for bodies that cross links at `speed`, or take none.
    pub fn start(&mut self, mesh: &NavMesh, source: NavPoint, speed: Option<f32>) {
        let NavPoint { position, polygon } = source;
        self.knots.clear();
        self.steps.clear();
        self.open.clear();
        self.visits.clear();
        self.shortest.clear();
        self.visit_of.resize(self.visit_of.len().max(mesh.polygon_count() as usize), NONE);
        self.hops.clear();
        (self.aim, self.speed) = (None, speed);
        let height = position.y;
        self.knots.push(Knot { at: position.xz(), length: 0.0, parent: 0, height, polygon });
        self.push(Funnel::default(), polygon, NONE);
    }

    /// A measure of the work done since the start.
    pub fn work(&self) -> usize {
        self.steps.len()
    }

    /// Leans toward `goal` from now on. That pays unless there are many goals.
    pub fn aim_at(&mut self, goal: NavPoint) {
        self.aim = Some(goal.position.xz());
        let mut open = std::mem::take(&mut self.open).into_vec();
        open.iter_mut().for_each(|entry| *entry = self.entry(entry.0 as u32));
        self.open = open.into();
    }

    /// The corners of the path from `goal` to the source, without its ends. `None` if there is none.
    pub fn path_from(
        &mut self,
        mesh: &NavMesh,
        goal: NavPoint,
    ) -> Option<impl Iterator<Item = Bend> + '_> {
        let at = goal.position.xz();
        let mut best = (NONE, f32::INFINITY);
        let mut earlier = self.visit(goal.polygon).map_or(NONE, |at| self.visits[at].latest_step);
        while let Some(step) = self.steps.get(earlier as usize) {
            best = shorter(best, step.funnel.reach(&self.knots, at));
            earlier = step.earlier;
        }
        while let Some(&Reverse(entry)) = self.open.peek()
            && f32::from_bits((entry >> 32) as u32) * WORTHWHILE < best.1
        {
            self.open.pop();
            let step = self.take(mesh, entry as u32);
            if step.polygon == goal.polygon {
                best = shorter(best, step.funnel.reach(&self.knots, at));
            }
        }
        (best.0 != NONE).then(|| self.bends(best.0))
    }

    fn bends(&self, last: u32) -> impl Iterator<Item = Bend> + '_ {
        let string = std::iter::successors(Some(last), |&at| Some(self.knots[at as usize].parent));
        string.take_while(|&index| index != 0).map(|index| {
            let Knot { at, length, height, polygon, .. } = self.knots[index as usize];
            let position = Vec3::new(at.x, height, at.y);
            let hop = self.hops.binary_search_by_key(&index, |hop| hop.0);
            let hop = hop.map_or(NONE, |place| self.hops[place].1);
            Bend { point: NavPoint { position, polygon }, onward: length, hop }
        })
    }

    #[inline]
    fn visit(&self, polygon: u32) -> Option<usize> {
        let index = self.visit_of[polygon as usize] as usize;
        self.visits.get(index).is_some_and(|visit| visit.polygon == polygon).then_some(index)
    }

    #[inline(always)]
    fn entry(&self, step: u32) -> Reverse<u64> {
        let funnel = self.steps[step as usize].funnel;
        let cost = match self.aim {
            Some(goal) => funnel.bound(&self.knots, goal) + HASTE * funnel.gap(&self.knots, goal),
            None => funnel.distance(&self.knots),
        };
        Reverse(u64::from(cost.to_bits()) << 32 | u64::from(step))
    }

    #[inline(always)]
    fn push(&mut self, funnel: Funnel, polygon: u32, came_from: u32) {
        prefetch_index(&self.visit_of, polygon as usize);
        self.steps.push(Step { funnel, polygon, came_from, earlier: NONE });
        self.open.push(self.entry(self.steps.len() as u32 - 1));
    }

    /// Enters the polygon of a step, and queues the ways on.
    fn take(&mut self, mesh: &NavMesh, index: u32) -> Step {
        let step = self.steps[index as usize];
        let ring = mesh.ring(step.polygon);
        let corners = &ring[..ring.len() - 1];
        corners.iter().for_each(|corner| mesh.prefetch_outline(corner.neighbour));
        let hops = mesh.hops_into(step.polygon);
        let first = self.record(index, corners.len() + hops.len());
        let ends = [step.funnel.left, step.funnel.right].map(|i| (i, self.knots[i as usize].at));
        self.rim.clear();
        for (corner, shortest) in corners.iter().zip(&mut self.shortest[first..]) {
            let at = corner.position.xz();
            let knot = ends.iter().find(|end| end.1 == at).map(|end| end.0).unwrap_or_else(|| {
                let (parent, length) = step.funnel.reach(&self.knots, at);
                let (height, polygon) = (corner.position.y, step.polygon);
                self.knots.push(Knot { at, length, parent, height, polygon });
                self.knots.len() as u32 - 1
            });
            let length = self.knots[knot as usize].length;
            self.rim.push((knot, length * WORTHWHILE < *shortest));
            *shortest = shortest.min(length);
        }
        self.rim.push(self.rim[0]);
        for (edge, corner) in corners.iter().enumerate() {
            let (right, left) = (self.rim[edge], self.rim[edge + 1]);
            if (corner.neighbour != NONE)
                & (corner.neighbour != step.came_from)
                // From a source inside, the middle of an edge may be nearer though its ends are not.
                & (left.1 | right.1 | (step.came_from == NONE))
            {
                self.push(Funnel { left: left.0, right: right.0 }, corner.neighbour, step.polygon);
            }
        }
        for (hop, slot) in hops.zip(first + corners.len()..) {
            self.take_hop(mesh, step.funnel, hop, slot);
        }
        step
    }

    /// Goes back over a link, if no earlier route to its exit was as short.
    #[cold]
    fn take_hop(&mut self, mesh: &NavMesh, funnel: Funnel, index: u32, slot: usize) {
        let (Some(hop), Some(speed)) = (mesh.hop(index), self.speed) else { return };
        let (mut last, length) = funnel.reach(&self.knots, hop.exit.position.xz());
        if length * WORTHWHILE < self.shortest[slot] {
            self.shortest[slot] = length;
            for (end, length) in [(hop.exit, length), (hop.entrance, length + hop.cost(speed))] {
                let (at, height, polygon) = (end.position.xz(), end.position.y, end.polygon);
                self.knots.push(Knot { at, length, parent: last, height, polygon });
                last = self.knots.len() as u32 - 1;
            }
            self.hops.push((last, index));
            self.push(Funnel { left: last, right: last }, hop.entrance.polygon, NONE);
        }
    }

    /// Files a step under its polygon, and returns where that polygon's lengths start.
    #[inline]
    fn record(&mut self, step: u32, lengths: usize) -> usize {
        let polygon = self.steps[step as usize].polygon;
        let index = self.visit(polygon).unwrap_or_else(|| {
            let shortest = self.shortest.len() as u32;
            self.shortest.resize(self.shortest.len() + lengths, f32::INFINITY);
            self.visit_of[polygon as usize] = self.visits.len() as u32;
            self.visits.push(Visit { polygon, latest_step: NONE, shortest });
            self.visits.len() - 1
        });
        let visit = &mut self.visits[index];
        self.steps[step as usize].earlier = std::mem::replace(&mut visit.latest_step, step);
        visit.shortest as usize
    }
}

fn shorter(a: (u32, f32), b: (u32, f32)) -> (u32, f32) {
    if b.1 < a.1 { b } else { a }
}
