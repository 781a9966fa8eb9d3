//! Random points, spread evenly over the ground.

use glam::{DVec2, Vec2, Vec3Swizzles};

use aggro_space::Aabb;

use super::rect::area;
use super::{NavMesh, NavPoint, Rect};

/// Turns random numbers into points that are uniform over a part of a mesh.
#[derive(Clone, Debug)]
pub struct Sampler<'a> {
    mesh: &'a NavMesh,
    /// Never empty.
    triangles: Vec<Triangle>,
}

#[derive(Clone, Debug)]
struct Triangle {
    polygon: u32,
    corners: [DVec2; 3],
    /// The area of this triangle and all before it.
    total: f64,
}

impl NavMesh {
    /// A sampler of the ground between the (x, z) corners `min` and `max`, on every floor or on one
    /// island. `None` if there is no such ground.
    pub fn sampler(&self, min: Vec2, max: Vec2, island: Option<u32>) -> Option<Sampler<'_>> {
        let rect = Rect { min: min.as_dvec2(), max: max.as_dvec2() };
        let (mut triangles, mut outline, mut total) = (Vec::new(), Vec::new(), 0.0);
        let touches = |b: &Aabb| b.min.xz().cmple(max).all() && b.max.xz().cmpge(min).all();
        let mut add = |cell: u32| {
            let is_wanted = |&at: &u32| island.is_none_or(|island| island == self.island(at));
            for polygon in self.ground_of(cell).filter(is_wanted) {
                outline.clear();
                outline.extend(self.edges(polygon).map(|edge| edge.start.xz().as_dvec2()));
                rect.clip(&mut outline);
                let fan = outline.windows(2).map(|pair| [outline[0], pair[0], pair[1]]);
                for corners in fan.filter(|corners| area(corners) > 0.0) {
                    total += area(&corners);
                    triangles.push(Triangle { polygon, corners, total });
                }
            }
            0.0
        };
        let misses = |bounds: &Aabb| f32::from(!touches(bounds));
        self.index.tree.search(0.0, misses, |cell| self.search_zones(cell, 0.0, &misses, &mut add));
        (!triangles.is_empty()).then_some(Sampler { mesh: self, triangles })
    }
}

impl Sampler<'_> {
    /// The area that the points are spread over, in square metres.
    pub fn area(&self) -> f64 {
        self.triangles[self.triangles.len() - 1].total
    }

    /// The point for three random numbers, each uniform from 0 to 1.
    pub fn sample(&self, random: [f32; 3]) -> NavPoint {
        let [pick, u, v] = random.map(|r| if r > 0.0 { f64::from(r).min(1.0) } else { 0.0 });
        let index = self.triangles.partition_point(|triangle| triangle.total < pick * self.area());
        let Triangle { polygon, corners: [a, b, c], .. } = self.triangles[index];
        let (u, v) = if u + v > 1.0 { (1.0 - u, 1.0 - v) } else { (u, v) };
        self.mesh.point(polygon, (a + (b - a) * u + (c - a) * v).as_vec2())
    }
}
