//! Navmesh baking, paths and crowds.

#[allow(dead_code, unused_imports)]
mod mesh;

pub use mesh::{Edge, NavMesh, NavPoint, PolygonError, Sampler, Walk};
