//! Where on the ground of a cell a solid leaves no room for a body.

use aggro_space::Aabb;
use glam::{DVec2, DVec3, Vec3, Vec3Swizzles};

use super::blocker::Solid;
use crate::mesh::{NavMesh, Rect, clip};

/// Ground that rises by less than this counts as level.
const LEVEL: f64 = 0.02;

/// How far a side may move out to save a corner, as a share of the radius.
const TOLERANCE: f64 = 0.04;

/// The body that a mesh is for, in metres.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub(crate) struct Fit {
    pub radius: f64,
    pub height: f64,
    pub climb: f64,
    /// Heights that differ by less than this are the same.
    pub flush: f64,
}

impl Fit {
    /// The box in which the ground lies that something within `bounds` can take away.
    pub(super) fn reach(&self, bounds: Aabb) -> Aabb {
        let side = self.margin() as f32;
        let below = Vec3::new(side, self.height as f32, side);
        Aabb { min: bounds.min - below, max: bounds.max + below.with_y(0.0) }
    }

    fn margin(&self) -> f64 {
        1.1 * self.radius
    }

    /// How far above the ground a solid begins to be in the way.
    pub(super) fn step(&self, solid: &Solid) -> f64 {
        if solid.walkable { self.climb } else { self.flush }
    }
}

/// A convex area: the points that are behind all of its sides.
pub(super) struct Shape {
    /// The outward unit normal of each side, and the side's distance from the origin along it.
    pub sides: Vec<(DVec2, f64)>,
    pub rect: Rect,
}

impl Shape {
    /// All that is within the radius of the hull of some points, with bevelled corners.
    fn around(points: &mut [DVec2], fit: &Fit) -> Self {
        let hull = hull(points);
        let edges = hull.iter().zip(hull.iter().cycle().skip(1)).map(|(&a, &b)| b - a);
        let mut normals: Vec<DVec2> = Vec::new();
        for edge in edges.filter(|edge| edge.length() > 1e-6) {
            let adds_little = |last: &DVec2| {
                last.dot(edge).abs() < TOLERANCE * fit.radius && last.perp_dot(edge) > 0.0
            };
            if !normals.last().is_some_and(adds_little) {
                normals.push(-edge.perp().normalize());
            }
        }
        if normals.len() < 2 {
            let normal = normals.pop().unwrap_or(DVec2::X);
            normals.extend([normal, -normal]);
        }
        let mut index = 0;
        while index < normals.len() {
            let (a, b) = (normals[index], normals[(index + 1) % normals.len()]);
            if a.dot(b) < 0.7 {
                normals.insert(index + 1, (a - b).perp().normalize());
            } else {
                index += 1;
            }
        }
        let side = |normal: DVec2| {
            (normal, hull.iter().fold(f64::MIN, |far, at| far.max(normal.dot(*at))) + fit.radius)
        };
        let rect = Rect::around(hull.iter().copied()).grown(fit.margin());
        Self { sides: normals.into_iter().map(side).collect(), rect }
    }
}

/// The corners of the convex hull, wound as polygons are.
fn hull(points: &mut [DVec2]) -> Vec<DVec2> {
    points.sort_unstable_by(|a, b| a.x.total_cmp(&b.x).then(a.y.total_cmp(&b.y)));
    let mut hull: Vec<DVec2> = Vec::new();
    for _ in 0..2 {
        let start = hull.len();
        for &point in &*points {
            while let [.., a, b] = hull[start..]
                && (b - a).perp_dot(point - a) <= 0.0
            {
                hull.pop();
            }
            hull.push(point);
        }
        hull.truncate((hull.len() - 1).max(1));
        points.reverse();
    }
    hull
}

/// Gathers the parts of triangles that are between step and head height over a cell.
struct Section<'a> {
    mesh: &'a NavMesh,
    cell: u32,
    /// The band, as heights above the ground.
    band: [f64; 2],
    points: Vec<DVec2>,
    work: &'a mut usize,
}

impl Section<'_> {
    /// Halves an outline until the ground under it is level, or its height no longer matters.
    fn add(&mut self, mut outline: Vec<DVec3>) {
        *self.work += 2;
        let rect = Rect::around(outline.iter().map(|point| point.xz()));
        let is_small = rect.size().max_element() <= self.mesh.living.fit.radius.max(0.25);
        let (low, high) = self.ground(rect, is_small);
        let [step, head] = self.band;
        clip(&mut outline, |point| point.y - low - step);
        clip(&mut outline, |point| high + head - point.y);
        let is_sure = |point: &DVec3| (high + step..=low + head).contains(&point.y);
        if high - low <= LEVEL || outline.iter().all(is_sure) {
            return self.points.extend(outline.iter().map(|point| point.xz()));
        }
        let axis = rect.size().max_position();
        let middle = rect.min[axis].midpoint(rect.max[axis]);
        for (mut half, sign) in [(outline.clone(), 1.0), (outline, -1.0)] {
            clip(&mut half, |point| sign * (point.xz()[axis] - middle));
            if !half.is_empty() {
                self.add(half);
            }
        }
    }

    /// The lowest and highest ground under `rect`, or at the nearest part of the cell.
    fn ground(&self, rect: Rect, is_small: bool) -> (f64, f64) {
        let Self { mesh, cell, .. } = *self;
        if is_small {
            let middle = rect.min.midpoint(rect.max).as_vec2();
            let height =
                mesh.height(cell, mesh.clamp_to_cell(mesh.living.root(cell), middle)).into();
            return (height, height);
        }
        let bounds = mesh.bounds(cell);
        let (low, high) = mesh
            .reliefs
            .get(mesh.polygons[cell as usize].relief as usize)
            .map(|relief| relief.range(rect.grown(mesh.living.fit.margin())))
            .filter(|(low, high)| low <= high)
            .unwrap_or((bounds.min.y, bounds.max.y));
        (low.into(), high.into())
    }
}

impl NavMesh {
    /// The shapes that the surface of a solid takes out of a cell. Its inside is not among them.
    pub(super) fn shapes(&self, cell: u32, solid: &Solid, work: &mut usize) -> Vec<Shape> {
        let fit = &self.living.fit;
        let Aabb { min, max } = *self.bounds(cell);
        let window = Rect::around([min, max].map(|at| at.xz().as_dvec2())).grown(fit.margin());
        let band = [fit.step(solid), fit.height];
        let mut section = Section { mesh: self, cell, band, points: Vec::new(), work };
        let mut shapes = Vec::new();
        for group in solid.triangles.chunks(if solid.is_convex { usize::MAX } else { 1 }) {
            for triangle in group {
                let mut outline = triangle.map(|corner| corner.as_dvec3()).to_vec();
                for axis in 0..2 {
                    clip(&mut outline, |point| point.xz()[axis] - window.min[axis]);
                    clip(&mut outline, |point| window.max[axis] - point.xz()[axis]);
                }
                *section.work += 1;
                if !outline.is_empty() {
                    section.add(outline);
                }
            }
            if !section.points.is_empty() {
                shapes.push(Shape::around(&mut section.points, fit));
                section.points.clear();
            }
        }
        shapes
    }
}
