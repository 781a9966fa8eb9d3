//! The height of uneven ground, from the level's own triangles.
//!
//! Every moving body asks for a height in every tick, and searching triangles is slow for its cache
//! misses. So a grid of heights answers wherever it is provably close, as on terrain and ramps.
//! The triangles answer at steps, and wherever the grid would lift a body off a level floor.

use glam::{DVec2, UVec2, Vec2, Vec3, Vec3Swizzles, uvec2};
use prefetch_index::prefetch_index;

use super::{Cells, Rect};

/// How far the grid of heights may be from the triangles, in metres.
const TOLERANCE: f32 = 0.02;

/// A triangle, ready for point tests.
#[derive(Clone, Copy, Debug, PartialEq, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
struct Facet {
    corners: [Vec2; 3],
    /// The height of the first corner.
    base: f32,
    gradient: Vec2,
}

impl Facet {
    fn new(triangle: [Vec3; 3]) -> Self {
        let [a, b, c] = triangle.map(|corner| corner.as_dvec3());
        let normal = (b - a).cross(c - a);
        let order = if normal.y < 0.0 { [0, 1, 2] } else { [0, 2, 1] };
        let gradient = (-normal.xz() / normal.y).as_vec2();
        Self { corners: order.map(|i| triangle[i].xz()), base: triangle[0].y, gradient }
    }

    /// Two triangles compute their shared edge alike, so no point falls between them.
    #[inline]
    fn contains(&self, at: Vec2) -> bool {
        let [a, b, c] = self.corners.map(|corner| corner - at);
        (a.perp_dot(b) >= 0.0) & (b.perp_dot(c) >= 0.0) & (c.perp_dot(a) >= 0.0)
    }

    #[inline]
    fn height(&self, at: Vec2) -> f32 {
        self.base + self.gradient.dot(at - self.corners[0])
    }

    fn rect(&self) -> Rect {
        Rect::around(self.corners.map(|corner| corner.as_dvec2()))
    }

    fn nearest_on_edge(&self, at: Vec2) -> Vec2 {
        let [a, b, c] = self.corners;
        super::nearest::nearest_on_edges([(a, b), (b, c), (c, a)], at)
    }
}

/// The ground of one floor. Where its triangles overlap, the highest counts.
#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub(crate) struct Relief {
    #[serde(with = "aggro_space::raw")]
    facets: Vec<Facet>,
    cells: Cells,
    /// The height at each corner of the cells, row by row. Infinite where the triangles must answer.
    #[serde(with = "aggro_space::raw")]
    grid: Vec<f32>,
    /// The widest crack between triangles.
    crack: f64,
}

impl Relief {
    /// The ground within `bounds`. No triangle may be vertical.
    pub fn new(triangles: impl Iterator<Item = [Vec3; 3]>, bounds: Rect, crack: f64) -> Self {
        let facets: Vec<Facet> = triangles.map(Facet::new).collect();
        let rects: Vec<Rect> = facets.iter().map(Facet::rect).collect();
        let cells = Cells::new(bounds, 2 * facets.len(), &rects);
        let mut relief = Self { cells, facets, grid: Vec::new(), crack };
        relief.fill_grid(&rects);
        relief
    }

    fn fill_grid(&mut self, rects: &[Rect]) {
        let shape = self.cells.shape();
        let all =
            |size: UVec2| (0..size.y).flat_map(move |z| (0..size.x).map(move |x| uvec2(x, z)));
        let height =
            |node| self.exact_height(self.cells.corner(node).as_vec2()).unwrap_or(f32::INFINITY);
        self.grid = all(shape + 1).map(height).collect();
        let rough: Vec<UVec2> = all(shape).filter(|&cell| !self.is_smooth(cell, rects)).collect();
        for cell in rough {
            self.grid[(cell.y * (shape.x + 1) + cell.x) as usize] = f32::INFINITY;
        }
    }

    /// Whether the grid is close to every triangle in a cell. It differs most from a plane at the
    /// corners of any rectangle.
    fn is_smooth(&self, cell: UVec2, rects: &[Rect]) -> bool {
        let rect = Rect { min: self.cells.corner(cell), max: self.cells.corner(cell + 1) };
        let per_metre = rect.size().recip();
        self.cells.at(rect.min.midpoint(rect.max)).iter().all(|&index| {
            let facet = &self.facets[index as usize];
            let tolerance = if facet.gradient == Vec2::ZERO { 0.0 } else { TOLERANCE };
            let Rect { min, max } = rects[index as usize].intersection(rect);
            [min, min.with_x(max.x), max.with_x(min.x), max].into_iter().all(|at| {
                let smooth = self.grid_height(cell, (at - rect.min) * per_metre);
                (smooth - facet.height(at.as_vec2())).abs() <= tolerance
            })
        })
    }

    #[inline]
    fn grid_height(&self, cell: UVec2, within: DVec2) -> f32 {
        let (row, within) = (self.cells.shape().x as usize + 1, within.as_vec2());
        let first = cell.y as usize * row + cell.x as usize;
        // This form gives equal heights back exactly.
        let blend = |a: f32, b: f32, share: f32| a + (b - a) * share;
        let along = |node: usize| blend(self.grid[node], self.grid[node + 1], within.x);
        blend(along(first), along(first + row), within.y)
    }

    #[inline(always)]
    pub fn prefetch(&self, at: Vec2) {
        let (cell, row) = (self.cells.locate(at.as_dvec2()).0, self.cells.shape().x as usize + 1);
        let first = cell.y as usize * row + cell.x as usize;
        prefetch_index(&self.grid, first);
        prefetch_index(&self.grid, first + row);
    }

    /// `None` if there is no ground near.
    #[inline]
    pub fn height(&self, at: Vec2) -> Option<f32> {
        let (cell, within) = self.cells.locate(at.as_dvec2());
        let smooth = self.grid_height(cell, within);
        if smooth.is_finite() { Some(smooth) } else { self.exact_height(at) }
    }

    fn exact_height(&self, at: Vec2) -> Option<f32> {
        let mut top = f32::NEG_INFINITY;
        for &facet in self.cells.at(at.as_dvec2()) {
            let facet = &self.facets[facet as usize];
            let height = if facet.contains(at) { facet.height(at) } else { f32::NEG_INFINITY };
            top = if height > top { height } else { top };
        }
        if top > f32::NEG_INFINITY { Some(top) } else { self.height_over_crack(at) }
    }

    #[cold]
    fn height_over_crack(&self, at: Vec2) -> Option<f32> {
        let near = self.near(Rect::around([at.as_dvec2()]));
        let rims = near.map(|facet| (facet, facet.nearest_on_edge(at)));
        let nearest = rims.min_by(|a, b| a.1.distance(at).total_cmp(&b.1.distance(at)));
        nearest.map(|(facet, rim)| facet.height(rim))
    }

    fn near(&self, rect: Rect) -> impl Iterator<Item = &Facet> {
        let rect = rect.grown(self.crack);
        let listed = self.cells.near(rect).map(|facet| &self.facets[facet as usize]);
        listed.filter(move |facet| facet.rect().touches(rect))
    }

    /// Bounds on the height within `rect`: the lowest and the highest.
    pub fn range(&self, rect: Rect) -> (f32, f32) {
        self.near(rect).fold((f32::INFINITY, f32::NEG_INFINITY), |(low, high), facet| {
            let part = facet.rect().intersection(rect.grown(self.crack));
            let middle = facet.height(DVec2::midpoint(part.min, part.max).as_vec2());
            let spread = facet.gradient.abs().dot(part.size().as_vec2()) / 2.0;
            let spread = if spread > 0.0 { spread + TOLERANCE } else { 0.0 };
            (low.min(middle - spread), high.max(middle + spread))
        })
    }
}
