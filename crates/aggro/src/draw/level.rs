//! What belongs to no one entity: the navmesh, its links, and the grid.

use std::collections::BTreeMap;

use aggro_space::{Vec3, Vec3Swizzles};

use super::{Drawing, Layers, palette};
use crate::presence::CELL_SIZE;
use crate::{NavMesh, World};

impl Drawing {
    /// Adds those of `layers` that belong to no one entity: [`Layers::NAVMESH`] and [`Layers::GRID`].
    pub fn add_level(&mut self, world: &World, layers: Layers) {
        if layers.contains(Layers::NAVMESH) {
            world.level().navmeshes().iter().take(1).for_each(|mesh| self.add_navmesh(mesh));
        }
        if layers.contains(Layers::GRID) {
            self.grid(world);
        }
    }

    /// Adds the polygons and links of a navmesh. Walls are drawn more strongly than inner edges.
    pub fn add_navmesh(&mut self, mesh: &NavMesh) {
        for polygon in 0..mesh.polygon_count() {
            let edges = mesh.edges(polygon);
            let Some(first) = edges.clone().next() else { continue };
            self.fan(first.start, edges.clone().map(|edge| edge.end), palette::NAVMESH.faded(0.2));
            for edge in edges.filter(|edge| edge.neighbour.is_none_or(|other| other > polygon)) {
                let strength = if edge.neighbour.is_some() { 0.35 } else { 1.0 };
                self.trace([edge.start, edge.end], palette::NAVMESH.faded(strength));
            }
        }
        for link in mesh.links() {
            self.trace([link.from, link.to], palette::CLEAR);
            self.add_circle(link.to, 0.2, palette::CLEAR);
        }
    }

    /// A cell lies at the height of the lowest body in it.
    fn grid(&mut self, world: &World) {
        let mut cells = BTreeMap::<[i32; 2], (f32, bool)>::new();
        for status in world.entities().flat_map(|who| world.status(who)).filter(|it| !it.dead) {
            let cell = (status.position.xz() / CELL_SIZE).floor().as_ivec2().to_array();
            let (height, is_awake) = cells.entry(cell).or_insert((f32::INFINITY, false));
            (*height, *is_awake) = (height.min(status.position.y), *is_awake || !status.asleep);
        }
        for ([x, z], (height, is_awake)) in cells {
            let corners = [(0, 0), (0, 1), (1, 1), (1, 0), (0, 0)].map(|(dx, dz)| {
                Vec3::new((x + dx) as f32 * CELL_SIZE, height, (z + dz) as f32 * CELL_SIZE)
            });
            if is_awake {
                self.fan(corners[0], corners, palette::INTEREST.faded(0.12));
            }
            self.trace(corners, palette::INTEREST.faded(0.4));
        }
    }
}
