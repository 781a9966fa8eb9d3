//! The town: 500 m square and centred on the origin, with rolling ground, 400 buildings, 1,000 low
//! walls, and as many props as make 200,000 triangles.

mod buildings;
mod clearance;

use std::f32::consts::TAU;

use aggro_space::{Geometry, PartDef};
use fastrand::Rng;
use glam::{Vec2, Vec3, vec2, vec3};

use clearance::Clearance;

const TRIANGLES: usize = 200_000;
const GROUND_CELLS: u32 = 250;
const GROUND_CELL: f32 = Town::SIZE / GROUND_CELLS as f32;
const PLOTS: u32 = 20;
const LOW_WALLS: usize = 1000;
/// The gap between any two obstacles, which keeps all of the open ground connected.
const GAP: f32 = 2.0;
/// The gap between a standing point and any obstacle.
const ELBOW_ROOM: f32 = 1.0;

/// The level of the benchmarks.
pub struct Town {
    pub geometry: Geometry,
    /// A point in the middle of each upper floor. All can be reached by stairs.
    pub upper_floors: Vec<Vec3>,
    clearance: Clearance,
}

/// Generates the town.
pub fn town(seed: u64) -> Town {
    let rng = &mut Rng::with_seed(seed);
    let mut town =
        Town { geometry: Geometry::new(), upper_floors: Vec::new(), clearance: Clearance::new() };
    town.add_ground();
    for plot in 0..PLOTS * PLOTS {
        let cell = vec2((plot % PLOTS) as f32, (plot / PLOTS) as f32);
        let center = ((cell + 0.5) / PLOTS as f32 - 0.5) * Town::SIZE;
        if (plot + 2 * (plot / PLOTS)).is_multiple_of(5) {
            town.add_house(center, rng);
        } else {
            town.add_block(center, rng);
        }
    }
    (0..LOW_WALLS).for_each(|_| town.add_low_wall(rng));
    while town.geometry.triangles().len() < TRIANGLES {
        town.add_prop(rng);
    }
    town
}

impl Town {
    /// The length of a side, in metres.
    pub const SIZE: f32 = 500.0;

    /// The height of the ground's triangles.
    pub fn ground_height(&self, x: f32, z: f32) -> f32 {
        let scaled = (vec2(x, z) + Self::SIZE / 2.0) / GROUND_CELL;
        let (cell, within) = (scaled.floor(), scaled.fract_gl());
        let height = |offset: Vec2| ground_vertex(cell + offset).y;
        let side = if within.x > within.y { Vec2::X } else { Vec2::Y };
        let (more, less) = (within.max_element(), within.min_element());
        height(Vec2::ZERO) * (1.0 - more) + height(side) * (more - less) + height(Vec2::ONE) * less
    }

    /// The point of the ground at `x` and `z`.
    pub fn on_ground(&self, x: f32, z: f32) -> Vec3 {
        vec3(x, self.ground_height(x, z), z)
    }

    /// Whether a body can stand here: in the town, out of doors and clear of every obstacle.
    pub fn is_open(&self, x: f32, z: f32) -> bool {
        self.clearance.at(vec2(x, z)) >= ELBOW_ROOM
    }

    /// A random open point of the ground. Each can be reached from every other.
    pub fn standing_point(&self, rng: &mut Rng) -> Vec3 {
        let at = self.free_spot(ELBOW_ROOM, rng);
        self.on_ground(at.x, at.y)
    }

    /// A random open point of the ground, from `min` to `max` metres from `center` on the map.
    pub fn standing_point_near(&self, center: Vec3, min: f32, max: f32, rng: &mut Rng) -> Vec3 {
        loop {
            let offset = Vec2::from_angle(rng.f32() * TAU) * between(min, max, rng);
            let (x, z) = (center.x + offset.x, center.z + offset.y);
            if self.is_open(x, z) {
                return self.on_ground(x, z);
            }
        }
    }

    fn free_spot(&self, room: f32, rng: &mut Rng) -> Vec2 {
        loop {
            let at = (vec2(rng.f32(), rng.f32()) - 0.5) * Self::SIZE;
            if self.clearance.at(at) >= room {
                return at;
            }
        }
    }

    fn add_ground(&mut self) {
        let row = GROUND_CELLS + 1;
        let vertices: Vec<_> = (0..row * row)
            .map(|i| ground_vertex(vec2((i % row) as f32, (i / row) as f32)))
            .collect();
        let triangles: Vec<_> = (0..GROUND_CELLS * GROUND_CELLS)
            .map(|cell| cell + cell / GROUND_CELLS)
            .flat_map(|i| [[i, i + row, i + row + 1], [i, i + row + 1, i + 1]])
            .collect();
        self.geometry.add_mesh("ground", &vertices, &triangles).expect("a valid mesh");
    }

    /// A wall 3 to 8 m long, at any angle. The highest are just above the eye.
    fn add_low_wall(&mut self, rng: &mut Rng) {
        let (a, b) = loop {
            let a = self.free_spot(GAP, rng);
            let b = a + Vec2::from_angle(rng.f32() * TAU) * between(3.0, 8.0, rng);
            if (0..=16).all(|i| self.clearance.at(a.lerp(b, i as f32 / 16.0)) >= GAP + 0.2) {
                break (a, b);
            }
        };
        let side = (b - a).normalize().perp() * 0.2;
        let outline = [a - side, b - side, b + side, a + side];
        self.add_prism("low wall", &outline, between(0.9, 1.8, rng));
        self.clearance.occupy(a.min(b), a.max(b), |at| {
            let along = (at - a).dot(b - a) / a.distance_squared(b);
            at.distance(a.lerp(b, along.clamp(0.0, 1.0))) - 0.3
        });
    }

    /// A crate, a barrel or a post.
    fn add_prop(&mut self, rng: &mut Rng) {
        let (name, sides, radius, height) = match rng.u32(..3) {
            0 => ("crate", 4, between(0.5, 0.8, rng), between(0.8, 2.0, rng)),
            1 => ("barrel", 12, between(0.3, 0.5, rng), between(0.9, 1.3, rng)),
            _ => ("post", 8, between(0.15, 0.4, rng), between(3.0, 6.0, rng)),
        };
        let (center, turn) = (self.free_spot(GAP + radius, rng), rng.f32());
        let outline: Vec<_> = (0..sides)
            .map(|i| center + Vec2::from_angle((turn + i as f32 / sides as f32) * TAU) * radius)
            .collect();
        self.add_prism(name, &outline, height);
        self.clearance.occupy(center, center, |at| at.distance(center) - radius);
    }

    /// Raises a convex outline from just under the ground to `height` above it.
    fn add_prism(&mut self, name: &str, outline: &[Vec2], height: f32) {
        let feet = outline.iter().map(|at| self.on_ground(at.x, at.y));
        let vertices: Vec<_> =
            feet.flat_map(|foot| [foot - Vec3::Y * 0.3, foot + Vec3::Y * height]).collect();
        let count = outline.len() as u32;
        let sides = (0..count)
            .map(|i| (2 * i, 2 * ((i + 1) % count)))
            .flat_map(|(a, b)| [[a, a + 1, b + 1], [a, b + 1, b]]);
        let top = (1..count - 1).map(|i| [1, 2 * i + 3, 2 * i + 1]);
        let triangles: Vec<_> = sides.chain(top).collect();
        self.geometry.add_mesh(unwalkable(name), &vertices, &triangles).expect("a valid mesh");
    }
}

fn unwalkable(name: &str) -> PartDef {
    PartDef { walkable: false, ..name.into() }
}

fn ground_vertex(cell: Vec2) -> Vec3 {
    let Vec2 { x, y: z } = cell * GROUND_CELL - Town::SIZE / 2.0;
    vec3(x, 2.5 * (x / 45.0).sin() * (z / 38.0).cos() + 0.5 * (x / 13.0 + z / 17.0).sin(), z)
}

fn between(min: f32, max: f32, rng: &mut Rng) -> f32 {
    min + (max - min) * rng.f32()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_town_has_its_stated_size_and_its_ground_height_is_on_the_mesh() {
        let town = town(1);
        assert!((TRIANGLES..TRIANGLES + 40).contains(&town.geometry.triangles().len()));
        assert_eq!(town.upper_floors.len(), 80);
        for index in town.geometry.parts()[0].triangles.clone() {
            let [a, b, c] = town.geometry.corners(index);
            let inside = a * 0.2 + b * 0.3 + c * 0.5;
            assert!((town.ground_height(inside.x, inside.z) - inside.y).abs() < 1e-3);
            assert!((b - a).cross(c - a).y > 0.0);
        }
    }
}
