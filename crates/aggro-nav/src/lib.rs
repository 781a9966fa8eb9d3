//! Navmesh baking, paths and crowds.

mod bake;
mod mesh;

pub use bake::{BakeDef, BakeError, Survey};
pub use mesh::{Edge, NavMesh, NavPoint, PolygonError, Sampler, Walk};
