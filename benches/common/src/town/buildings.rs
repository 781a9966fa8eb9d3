//! Solid blocks, and houses with two doors, stairs and an upper floor.

use aggro_space::PartDef;
use fastrand::Rng;
use glam::{Vec2, Vec3, vec2, vec3};

use super::{Town, between, unwalkable};

const WALL: f32 = 0.3;
const SLAB: f32 = 0.2;
const STOREY: f32 = 3.0;
const DOOR_WIDTH: f32 = 2.0;
const DOOR_HEIGHT: f32 = 2.5;
const STAIR_WIDTH: f32 = 2.0;
const MAX_RISE: f32 = 0.2;
const TREAD: f32 = 0.35;

impl Town {
    /// Hangs two shut leaves in each doorway. They are named by its number: `door 0` and so on.
    pub fn hang_doors(&mut self) {
        let lintels = self.geometry.parts().iter().filter(|part| part.def.name == "lintel");
        let lintels: Vec<_> = lintels.filter_map(|part| part.solid).collect();
        for (number, lintel) in lintels.iter().enumerate() {
            let def = PartDef { door: true, name: format!("door {number}"), ..PartDef::default() };
            let top = lintel.min.midpoint(lintel.max).with_y(lintel.min.y);
            for z in [-0.5, 0.5] {
                let (center, size) = (top + vec3(0.0, -1.5, z), vec3(0.1, 3.0, 1.0));
                self.geometry.add_box(def.clone(), center, size).expect("a valid box");
            }
        }
    }

    pub(super) fn add_block(&mut self, plot: Vec2, rng: &mut Rng) {
        let (min, max) = self.claim_site(plot, 7.0, rng);
        self.add_cuboid(unwalkable("block"), min, max + Vec3::Y * between(4.0, 12.0, rng));
    }

    /// The doors are in the two walls that run along z, and the stairs climb along x.
    pub(super) fn add_house(&mut self, plot: Vec2, rng: &mut Rng) {
        let (min, site_max) = self.claim_site(plot, 13.0, rng);
        let upper = site_max.y + STOREY;
        let max = site_max.with_y(upper + STOREY);
        self.add_cuboid(unwalkable("wall"), min, max.with_z(min.z + WALL));
        self.add_cuboid(unwalkable("wall"), min.with_z(max.z - WALL), max);
        self.add_wall_with_door(min, max.with_x(min.x + WALL));
        self.add_wall_with_door(min.with_x(max.x - WALL), max);
        self.add_cuboid(unwalkable("roof"), min.with_y(max.y), max + Vec3::Y * SLAB);

        let well_z = min.z + WALL + STAIR_WIDTH;
        let landing_x = self.add_stairs(min + vec3(WALL + 2.0, 0.0, WALL), upper);
        let floor_max = vec3(max.x - WALL, upper, max.z - WALL);
        let landing = vec3(landing_x, upper - SLAB, min.z + WALL);
        self.add_cuboid("landing".into(), landing, floor_max.with_z(well_z));
        self.add_cuboid("upper floor".into(), vec3(min.x + WALL, upper - SLAB, well_z), floor_max);
        self.upper_floors.push(min.midpoint(max).with_y(upper));
    }

    /// Picks a footprint on the plot. Its box runs from under the ground to the ground's top.
    fn claim_site(&mut self, plot: Vec2, min_side: f32, rng: &mut Rng) -> (Vec3, Vec3) {
        let half = vec2(between(min_side, 16.0, rng), between(min_side, 16.0, rng)) / 2.0;
        let center = plot + vec2(between(-2.5, 2.5, rng), between(-2.5, 2.5, rng));
        let (min, max) = (center - half, center + half);
        self.clearance.occupy(min, max, |at| at.distance(at.clamp(min, max)));
        let corners = [min, max, vec2(min.x, max.y), vec2(max.x, min.y), center];
        let heights = corners.map(|at| self.ground_height(at.x, at.y));
        let low = heights.into_iter().fold(f32::MAX, f32::min) - 0.5;
        let high = heights.into_iter().fold(f32::MIN, f32::max);
        (vec3(min.x, low, min.y), vec3(max.x, high, max.y))
    }

    fn add_wall_with_door(&mut self, min: Vec3, max: Vec3) {
        let middle = min.midpoint(max);
        let (left, right) = (middle.z - DOOR_WIDTH / 2.0, middle.z + DOOR_WIDTH / 2.0);
        let lintel = self.ground_height(middle.x, middle.z) + DOOR_HEIGHT;
        self.add_cuboid(unwalkable("wall"), min, max.with_z(left));
        self.add_cuboid(unwalkable("wall"), min.with_z(right), max);
        self.add_cuboid(unwalkable("lintel"), vec3(min.x, lintel, left), max.with_z(right));
    }

    /// Adds solid steps from the ground at `corner` up to `top`, and returns the x where they end.
    fn add_stairs(&mut self, corner: Vec3, top: f32) -> f32 {
        let ground = self.ground_height(corner.x, corner.z + STAIR_WIDTH / 2.0);
        let steps = ((top - ground) / MAX_RISE).ceil();
        for step in (0..steps as u32).map(|step| step as f32) {
            let min = corner + Vec3::X * step * TREAD;
            let height = ground + (top - ground) * (step + 1.0) / steps;
            self.add_cuboid("step".into(), min, vec3(min.x + TREAD, height, min.z + STAIR_WIDTH));
        }
        corner.x + steps * TREAD
    }

    fn add_cuboid(&mut self, def: PartDef, min: Vec3, max: Vec3) {
        self.geometry.add_box(def, min.midpoint(max), max - min).expect("a valid box");
    }
}
