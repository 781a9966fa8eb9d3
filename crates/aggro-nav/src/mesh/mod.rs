//! The walkable surface: convex polygons, their neighbours and their heights.
//!
//! Polygons are flat on the ground plane only. The ground under one may roll or climb stairs, and
//! its height comes from the level's own triangles, so that polygons can stay few and large.

mod assemble;
mod cells;
mod links;
mod living;
mod nearest;
mod neighbours;
mod prefetch;
mod reach;
mod rect;
mod relief;
mod sample;
mod tree;
mod walk;

use std::sync::Arc;

use glam::{Vec2, Vec3};

pub use assemble::PolygonError;
pub(crate) use assemble::Sheet;
pub(crate) use cells::Cells;
pub(crate) use links::Hop;
use links::Links;
pub use links::{Link, LinkError};
pub use living::MeshChanges;
pub(crate) use living::{Change, Fit};
use living::{Islands, Living};
use nearest::PolygonIndex;
pub(crate) use rect::{Rect, clip};
pub(crate) use relief::Relief;
pub use sample::Sampler;
pub use walk::Walk;

/// In place of an index: no neighbour, or no relief.
pub(crate) const NONE: u32 = u32::MAX;

/// A point on a [`NavMesh`]. The polygon tells the floors apart.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct NavPoint {
    /// Where it is, on the ground.
    pub position: Vec3,
    /// The polygon that it lies in. It has a meaning only for the mesh that gave it.
    pub polygon: u32,
}

/// One side of a polygon. A point `p` of the polygon has
/// `(end - start).xz().perp_dot((p - start).xz()) >= 0`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Edge {
    /// The corner where it begins.
    pub start: Vec3,
    /// The corner where it ends, and the next edge begins.
    pub end: Vec3,
    /// The polygon beyond, which has the same edge in reverse. `None` at a wall or a drop.
    pub neighbour: Option<u32>,
}

/// A corner of a polygon, with what lies beyond the edge that begins there.
#[derive(Clone, Copy, Debug, PartialEq, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub(crate) struct Corner {
    pub position: Vec3,
    pub neighbour: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
struct Polygon {
    /// Its run of `NavMesh::corners`, in which the first corner is repeated at the end.
    first: u32,
    end: u32,
    /// The connected ground that it is part of, which tells its island.
    region: u32,
    /// `NONE` if all of it is as high as its first corner.
    relief: u32,
}

/// Where the centre of a body of one size can stand.
///
/// Polygons and islands are numbered from 0. A number that this mesh did not give out panics, as
/// it would in a slice.
#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct NavMesh {
    #[serde(with = "aggro_space::raw")]
    polygons: Vec<Polygon>,
    #[serde(with = "aggro_space::raw")]
    corners: Vec<Corner>,
    reliefs: Arc<[Relief]>,
    islands: Islands,
    /// Of the baked polygons.
    index: Arc<PolygonIndex>,
    living: Living,
    /// How far a point may lie beyond a wall, which covers the rounding of positions.
    skin: f32,
    links: Links,
}

impl NavMesh {
    /// How many polygon numbers there are. Doors and obstacles leave some of them with no edges.
    #[inline]
    pub fn polygon_count(&self) -> u32 {
        self.polygons.len() as u32
    }

    /// Whether a number is that of a polygon which can be walked on now.
    #[inline]
    pub(crate) fn is_ground(&self, polygon: u32) -> bool {
        self.polygons.get(polygon as usize).is_some_and(|polygon| polygon.end > polygon.first + 1)
    }

    /// The corners of a polygon in order, with the first one again at the end.
    #[inline]
    pub(crate) fn ring(&self, polygon: u32) -> &[Corner] {
        let Polygon { first, end, .. } = self.polygons[polygon as usize];
        &self.corners[first as usize..end as usize]
    }

    /// The edges of a convex polygon, in order. Successive edges may lie on one line.
    #[inline]
    pub fn edges(&self, polygon: u32) -> impl ExactSizeIterator<Item = Edge> + Clone + '_ {
        self.ring(polygon).windows(2).map(|pair| Edge {
            start: pair[0].position,
            end: pair[1].position,
            neighbour: Some(pair[0].neighbour).filter(|&neighbour| neighbour != NONE),
        })
    }

    /// The corners of every polygon, for drawing.
    pub fn polygons(&self) -> impl Iterator<Item = impl Iterator<Item = Vec3>> + '_ {
        let ground = (0..self.polygon_count()).filter(|&polygon| self.is_ground(polygon));
        ground.map(|polygon| self.edges(polygon).map(|edge| edge.start))
    }

    /// The height of the ground of `polygon` at `at`, which is (x, z).
    #[inline]
    pub fn height(&self, polygon: u32, at: Vec2) -> f32 {
        let Polygon { first, relief, .. } = self.polygons[polygon as usize];
        let rolling = self.reliefs.get(relief as usize).and_then(|relief| relief.height(at));
        rolling.unwrap_or_else(|| self.corners[first as usize].position.y)
    }

    /// The point of `polygon` at `at`, which is (x, z) and lies in it.
    #[inline]
    pub fn point(&self, polygon: u32, at: Vec2) -> NavPoint {
        NavPoint { position: Vec3::new(at.x, self.height(polygon, at), at.y), polygon }
    }

    /// The island of a point. One can walk between two points exactly if their islands are equal.
    /// [`Self::leads`] also counts links.
    #[inline]
    pub fn island_of(&self, point: NavPoint) -> u32 {
        self.island(point.polygon)
    }

    #[inline]
    fn island(&self, polygon: u32) -> u32 {
        let region = self.polygons[polygon as usize].region;
        self.islands.of_region.get(region as usize).copied().unwrap_or(NONE)
    }

    /// The area of each island as seen from above, in square metres. Island 0 is the largest.
    pub fn island_areas(&self) -> &[f32] {
        &self.islands.areas
    }
}
