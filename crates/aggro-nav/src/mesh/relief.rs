//! The height of uneven ground, from the level's own triangles.

use glam::{DVec2, Vec2, Vec3, Vec3Swizzles};

use super::{Cells, Rect};

/// A triangle, ready for point tests.
#[derive(Clone, Copy, Debug, PartialEq)]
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
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Relief {
    facets: Vec<Facet>,
    cells: Cells,
    /// The widest crack between triangles.
    crack: f64,
}

impl Relief {
    /// The ground within `bounds`. No triangle may be vertical.
    pub fn new(triangles: impl Iterator<Item = [Vec3; 3]>, bounds: Rect, crack: f64) -> Self {
        let facets: Vec<Facet> = triangles.map(Facet::new).collect();
        let rects: Vec<Rect> = facets.iter().map(Facet::rect).collect();
        Self { cells: Cells::new(bounds, 2 * facets.len(), &rects), facets, crack }
    }

    #[inline]
    pub fn height(&self, at: Vec2) -> Option<f32> {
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
            (low.min(middle - spread), high.max(middle + spread))
        })
    }
}
