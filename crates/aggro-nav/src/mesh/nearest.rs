//! Finds the point of the mesh that is nearest to a place.
//!
//! Most points are on or just over the ground, and a grid finds their polygon at once. The tree
//! answers for the others, and where a level's detail is too uneven for a grid.

use glam::{Vec2, Vec3, Vec3Swizzles};

use aggro_space::Aabb;

use super::tree::Tree;
use super::{Cells, Corner, NavMesh, NavPoint, Rect};

/// The grid is not used where a cell lists more polygons than this.
const MAX_LISTED: usize = 32;

/// The grid is not used for searches that reach farther than this, in metres.
const MAX_GRID_REACH: f32 = 2.0;

#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub(super) struct PolygonIndex {
    #[serde(with = "aggro_space::raw")]
    pub boxes: Vec<Aabb>,
    cells: Cells,
    pub tree: Tree,
}

impl PolygonIndex {
    pub fn new(boxes: Vec<Aabb>) -> Self {
        let flat = |b: &Aabb| Rect { min: b.min.xz().as_dvec2(), max: b.max.xz().as_dvec2() };
        let rects: Vec<Rect> = boxes.iter().map(flat).collect();
        let bounds = rects.iter().copied().fold(Rect::EMPTY, Rect::union);
        Self { cells: Cells::new(bounds, rects.len(), &rects), tree: Tree::new(&boxes), boxes }
    }
}

/// The best answer so far. Distances are squared.
struct Search<'a, F> {
    mesh: &'a NavMesh,
    point: Vec3,
    /// Which islands count.
    allows: F,
    limit: f32,
    best: Option<NavPoint>,
}

impl<F: Fn(u32) -> bool> Search<'_, F> {
    #[inline]
    fn consider(&mut self, cell: u32) {
        let (mesh, point) = (self.mesh, self.point);
        if distance(&mesh.index.boxes[cell as usize], point) <= self.limit {
            mesh.search_zones(cell, self.limit, &|bounds| distance(bounds, point), &mut |zone| {
                for polygon in mesh.ground_of(zone) {
                    if self.best.is_none_or(|best| best.polygon != polygon)
                        && (polygon == cell || distance(mesh.bounds(polygon), point) <= self.limit)
                    {
                        self.offer(polygon, mesh.clamp_to(polygon, point.xz()));
                    }
                }
                self.limit
            });
        }
    }

    #[inline]
    fn offer(&mut self, polygon: u32, at: Vec2) {
        let is_allowed = || (self.allows)(self.mesh.island(polygon));
        if at.distance_squared(self.point.xz()) <= self.limit && is_allowed() {
            let found = self.mesh.point(polygon, at);
            let away = found.position.distance_squared(self.point);
            let wins_tie = self.best.is_none_or(|best| polygon < best.polygon);
            if away < self.limit || (away == self.limit && wins_tie) {
                (self.limit, self.best) = (away, Some(found));
            }
        }
    }

    fn run(mut self) -> Option<NavPoint> {
        let (mesh, at) = (self.mesh, self.point.xz());
        let PolygonIndex { boxes, cells, tree } = &*mesh.index;
        let listed = cells.at(at.as_dvec2());
        if listed.len() <= MAX_LISTED {
            // With no branch between them, the cache misses of all that are listed overlap.
            let mut over = listed.iter().rfold(0_u32, |bits, &cell| {
                let Aabb { min, max } = boxes[cell as usize];
                mesh.prefetch_outline(cell);
                bits << 1 | u32::from((min.xz().cmple(at) & at.cmple(max.xz())).all())
            });
            while over != 0 {
                let cell = listed[over.trailing_zeros() as usize];
                over &= over - 1;
                mesh.prefetch_height(NavPoint { position: self.point, polygon: cell });
                mesh.zones_in(cell, Aabb { min: self.point, max: self.point }, |zone| {
                    if let Some(polygon) =
                        mesh.ground_of(zone).find(|&polygon| mesh.holds(polygon, at))
                    {
                        self.offer(polygon, at);
                    }
                });
            }
            if self.limit <= MAX_GRID_REACH * MAX_GRID_REACH {
                let reach =
                    Rect::around([at.as_dvec2()]).grown((self.limit.sqrt() + mesh.skin).into());
                cells.near(reach).for_each(|polygon| self.consider(polygon));
                return self.best;
            }
        }
        let point = self.point;
        tree.search(
            self.limit,
            |bounds| distance(bounds, point),
            |polygon| {
                self.consider(polygon);
                self.limit
            },
        );
        self.best
    }
}

#[inline]
pub(super) fn distance(bounds: &Aabb, point: Vec3) -> f32 {
    point.max(bounds.min).min(bounds.max).distance_squared(point)
}

/// The edges of a ring that have `at` on their outer side.
#[inline]
pub(super) fn edges_facing(ring: &[Corner], at: Vec2) -> impl Iterator<Item = (Vec2, Vec2)> {
    let edges = ring.windows(2).map(|pair| (pair[0].position.xz(), pair[1].position.xz()));
    edges.filter(move |&(a, b)| (a - at).perp_dot(b - at) < 0.0)
}

/// The point of the given segments that is nearest to `at`.
pub(super) fn nearest_on_edges(edges: impl IntoIterator<Item = (Vec2, Vec2)>, at: Vec2) -> Vec2 {
    let mut best = (f32::INFINITY, at);
    for (start, end) in edges {
        let along = end - start;
        let point = start + along * ((at - start).dot(along) / along.dot(along)).clamp(0.0, 1.0);
        if point.distance_squared(at) < best.0 {
            best = (point.distance_squared(at), point);
        }
    }
    best.1
}

impl NavMesh {
    /// The point of the mesh nearest to `point` in 3D, if there is one within `max_distance`.
    ///
    /// Each polygon offers its point that is nearest as seen from above, so a point over a slope
    /// drops straight down.
    pub fn nearest(&self, point: Vec3, max_distance: f32) -> Option<NavPoint> {
        self.search(|_| true, point, max_distance)
    }

    /// As [`Self::nearest`], but on one island only.
    pub fn nearest_on(&self, island: u32, point: Vec3, max_distance: f32) -> Option<NavPoint> {
        self.search(|other| other == island, point, max_distance)
    }

    /// As [`Self::nearest`], but only where `island` [leads](Self::leads) to.
    pub fn nearest_from(&self, island: u32, point: Vec3, max_distance: f32) -> Option<NavPoint> {
        self.search(|other| self.leads(island, other), point, max_distance)
    }

    #[inline]
    fn search(
        &self,
        allows: impl Fn(u32) -> bool,
        point: Vec3,
        max_distance: f32,
    ) -> Option<NavPoint> {
        let limit = max_distance * max_distance;
        let search = Search { mesh: self, point, allows, limit, best: None };
        if point.is_finite() && max_distance >= 0.0 { search.run() } else { None }
    }

    /// The point of `polygon` nearest to `at`, on the ground plane.
    #[inline]
    pub(crate) fn clamp_to(&self, polygon: u32, at: Vec2) -> Vec2 {
        nearest_on_edges(edges_facing(self.ring(polygon), at), at)
    }
}
