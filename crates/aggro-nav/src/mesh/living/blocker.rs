//! The triangles of a door or an obstacle.

use aggro_space::{Aabb, Blocks, Geometry, Part};
use glam::{DVec3, Vec3};

use super::{box_around, touches};

/// A part with more triangles than this is not examined for being convex.
const MAX_CONVEX: usize = 256;

/// Moves a line off the edges of triangles, on which round numbers would put it.
const NUDGE: DVec3 = DVec3::new(8.31e-7, 3.17e-7, 5.57e-7);

#[derive(Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub(super) struct Blocker {
    pub solids: Vec<Solid>,
}

/// One part of a blocker.
#[derive(Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub(super) struct Solid {
    #[serde(with = "aggro_space::raw")]
    pub triangles: Vec<[Vec3; 3]>,
    pub bounds: Aabb,
    /// Whether a body steps over it where it is low enough.
    pub walkable: bool,
    pub is_closed: bool,
    pub is_convex: bool,
}

impl Blocker {
    pub fn of_obstacle(geometry: &Geometry) -> Self {
        let solid = |part: &Part| Solid::new(geometry, part, part.def.walkable);
        Self { solids: geometry.parts().iter().filter_map(solid).collect() }
    }

    pub fn of_door(level: &Geometry, part: &Part) -> Self {
        Self { solids: Solid::new(level, part, false).into_iter().collect() }
    }
}

impl Solid {
    fn new(geometry: &Geometry, part: &Part, walkable: bool) -> Option<Self> {
        if !part.def.blocks.intersects(Blocks::MOVE) || part.triangles.is_empty() {
            return None;
        }
        let triangles: Vec<_> = part.triangles.clone().map(|i| geometry.corners(i)).collect();
        let bounds = box_around(triangles.as_flattened().iter().copied());
        let is_closed = is_closed(&triangles);
        let is_convex = is_closed && triangles.len() <= MAX_CONVEX && is_convex(&triangles);
        Some(Self { triangles, bounds, walkable, is_closed, is_convex })
    }

    pub fn contains(&self, point: Vec3) -> bool {
        self.is_closed
            && touches(&self.bounds, &Aabb { min: point, max: point })
            && self.crossings(point, point.with_y(self.bounds.max.y + 1.0)).sum::<i32>() != 0
    }

    /// For each triangle between two points, 1 or -1 by the way that it faces.
    pub fn crossings(&self, from: Vec3, to: Vec3) -> impl Iterator<Item = i32> {
        let (start, along) = (from.as_dvec3() + NUDGE, to.as_dvec3() - from.as_dvec3());
        self.triangles.iter().filter_map(move |triangle| {
            let [a, b, c] = triangle.map(|corner| corner.as_dvec3() - start);
            let sides = DVec3::from([(a, b), (b, c), (c, a)].map(|(p, q)| along.dot(p.cross(q))));
            let is_on_line = sides.min_element() > 0.0 || sides.max_element() < 0.0;
            let share = a.dot(b.cross(c)) / sides.element_sum();
            (is_on_line && (0.0..=1.0).contains(&share)).then(|| sides.x.signum() as i32)
        })
    }
}

/// Whether each edge is run along as often one way as the other.
fn is_closed(triangles: &[[Vec3; 3]]) -> bool {
    let edges = |turn: usize| {
        let bits = triangles.iter().map(|t| t.map(|at| (at + 0.0).to_array().map(f32::to_bits)));
        let mut edges: Vec<_> =
            bits.flat_map(|t| [0, 1, 2].map(|i| (t[i], t[(i + turn) % 3]))).collect();
        edges.sort_unstable();
        edges
    };
    edges(1) == edges(2)
}

/// Whether no corner is more than 5 mm in front of any triangle.
fn is_convex(triangles: &[[Vec3; 3]]) -> bool {
    triangles.iter().all(|&[a, b, c]| {
        let normal = (b - a).cross(c - a).normalize_or_zero();
        triangles.as_flattened().iter().all(|&corner| normal.dot(corner - a) <= 5e-3)
    })
}
