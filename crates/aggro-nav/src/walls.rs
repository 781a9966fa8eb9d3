//! Places to stand along the walls near a point: the candidates for cover.

use glam::{Vec2, Vec3, Vec3Swizzles};
use rustc_hash::FxHashSet;

use crate::{Edge, NavMesh, NavPoint};

/// The scratch of [`WallSearch::find`], for reuse.
#[derive(Clone, Debug, Default)]
pub struct WallSearch {
    open: Vec<u32>,
    visited: FxHashSet<u32>,
}

impl WallSearch {
    /// Adds to `spots` the points, about `spacing` apart, along every wall within `range` of `start`
    /// that can be walked to without going much beyond that range. Their heights are those of a
    /// straight edge, since the ground's own take long to find.
    pub fn find(
        &mut self,
        mesh: &NavMesh,
        start: NavPoint,
        range: f32,
        spacing: f32,
        spots: &mut Vec<NavPoint>,
    ) {
        let (center, spacing) = (start.position.xz(), spacing.max(0.25));
        self.visited.clear();
        self.visited.insert(start.polygon);
        self.open.push(start.polygon);
        while let Some(polygon) = self.open.pop() {
            for edge in mesh.edges(polygon) {
                let Some([from, to]) = part_within(edge, center, range) else { continue };
                if let Some(neighbour) = edge.neighbour {
                    self.open.extend(self.visited.insert(neighbour).then_some(neighbour));
                    continue;
                }
                let count = (from.xz().distance(to.xz()) / spacing) as u32 + 1;
                let along =
                    (0..count).map(|index| from.lerp(to, (index as f32 + 0.5) / count as f32));
                spots.extend(along.map(|position| NavPoint { position, polygon }));
            }
        }
    }
}

/// The ends of the part of an edge that lies in a circle.
fn part_within(Edge { start, end, .. }: Edge, center: Vec2, radius: f32) -> Option<[Vec3; 2]> {
    let (way, offset) = ((end - start).xz(), center - start.xz());
    // In shares of the edge, times its squared length.
    let (whole, along, aside) = (way.length_squared(), way.dot(offset), way.perp_dot(offset));
    let half_chord =
        Some(radius * radius * whole - aside * aside).filter(|&square| square > 0.0)?.sqrt();
    let (from, to) = ((along - half_chord).max(0.0), (along + half_chord).min(whole));
    (from <= to).then(|| [from, to].map(|part| start + (end - start) * (part / whole)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spots_lie_on_the_near_walls_of_the_same_room() {
        let room = |x: f32| {
            [(x, 0.0), (x + 10.0, 0.0), (x + 10.0, 40.0), (x, 40.0)]
                .map(|(x, z)| Vec3::new(x, 0.0, z))
        };
        let mesh = NavMesh::from_polygons(&[room(-10.0), room(0.0), room(10.5)]).unwrap();
        let start = mesh.nearest(Vec3::new(7.0, 0.0, 20.0), 1.0).unwrap();
        let mut spots = Vec::new();
        WallSearch::default().find(&mesh, start, 5.0, 1.01, &mut spots);
        let mut spots: Vec<_> = spots.iter().map(|spot| spot.position).collect();
        spots.sort_by(|a, b| a.z.total_cmp(&b.z));
        assert_eq!(
            spots,
            (0..8).map(|z| Vec3::new(10.0, 0.0, 16.5 + z as f32)).collect::<Vec<_>>()
        );
    }
}
