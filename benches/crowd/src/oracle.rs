//! The shortest paths on aggro's own polygons, by polyanya's exact search.

use std::collections::HashMap;
use std::iter::successors;

use aggro_nav::{Edge, NavMesh};
use glam::{Vec2, Vec3, Vec3Swizzles};
use polyanya::{Mesh, Polygon, Vertex};

/// What polyanya lists round a vertex where there is no polygon.
const OUTSIDE: u32 = u32::MAX;

pub struct Oracle(Mesh);

impl Oracle {
    pub fn new(mesh: &NavMesh) -> Self {
        let (mut vertices, mut numbers) = (Vec::new(), HashMap::new());
        let mut vertex = |polygon, at: Vec2| {
            let ring = ring(mesh, polygon, at);
            // Corners at one place on different floors are different vertices.
            let key = (ring.iter().min().copied(), (at + 0.0).to_array().map(f32::to_bits));
            *numbers.entry(key).or_insert_with(|| {
                vertices.push(Vertex::new(at, ring));
                vertices.len() as u32 - 1
            })
        };
        let polygon = |polygon| {
            let corners = mesh.edges(polygon).map(|edge| vertex(polygon, edge.start.xz()));
            Polygon::new(corners.collect(), false)
        };
        let polygons = (0..mesh.polygon_count()).map(polygon).collect();
        Self(Mesh::new(vertices, polygons).expect("a valid mesh"))
    }

    /// The length on the map. Each end must have just one floor above or below it.
    pub fn shortest(&self, from: Vec3, to: Vec3) -> Option<f32> {
        self.0.path(from.xz(), to.xz()).map(|path| path.length)
    }
}

/// The polygons round the corner `at` of `polygon`, counterclockwise.
fn ring(mesh: &NavMesh, polygon: u32, at: Vec2) -> Vec<u32> {
    let turn = |from: u32, end: fn(&Edge) -> Vec3| {
        successors(Some(from), move |&polygon| {
            let edge = mesh.edges(polygon).find(|edge| end(edge).xz() == at)?;
            edge.neighbour.filter(|&next| next != from)
        })
    };
    let first = turn(polygon, |edge| edge.start).last().unwrap_or(polygon);
    let is_at_wall = |edge: Edge| edge.start.xz() == at && edge.neighbour.is_none();
    let outside = mesh.edges(first).any(is_at_wall).then_some(OUTSIDE);
    turn(first, |edge| edge.end).chain(outside).collect()
}
