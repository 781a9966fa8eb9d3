//! Navmesh baking, paths and crowds.

mod bake;
mod crowd;
mod mesh;
mod path;
mod walls;

pub use bake::{BakeDef, BakeError, Survey};
pub use crowd::{BodyDef, Crowd, CrowdError, Goal, Mover, Progress};
pub use mesh::{Edge, NavMesh, NavPoint, PolygonError, Sampler, Walk};
pub use path::PathFinder;
pub use walls::WallSearch;
