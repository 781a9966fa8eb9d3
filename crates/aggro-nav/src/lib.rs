//! Navmesh baking, paths and crowds.
//!
//! Bake a [`NavMesh`] from a level. Then ask a [`PathFinder`] for paths, or let a [`Crowd`] walk
//! bodies to their goals. Units are metres, seconds and degrees, and Y is up.
//!
//! ```
//! use aggro_nav::{BakeDef, BodyDef, Crowd, Geometry, Goal, NavMesh, Progress, Vec3};
//!
//! let mut level = Geometry::new();
//! level.add_floor(40.0, 40.0)?;
//! level.add_box("wall", Vec3::new(0.0, 1.5, 5.0), Vec3::new(6.0, 3.0, 0.5))?;
//! let meshes = [NavMesh::bake(&level, &BakeDef::default())?];
//!
//! let (mut crowd, wolf, den) = (Crowd::new(), 0, Vec3::new(0.0, 0.0, 10.0));
//! crowd.insert(wolf, &BodyDef::default(), Vec3::ZERO, Vec3::Z, &meshes)?;
//! crowd.set_goal(wolf, Goal::Point { at: den, facing: None })?;
//! while crowd.progress(wolf) == Some(Progress::Moving) {
//!     crowd.step(&meshes, 1.0 / 30.0);
//! }
//! assert_eq!(crowd.position(wolf), Some(den));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod bake;
mod crowd;
mod mesh;
mod path;
mod walls;

pub use aggro_space::{
    Blocks, Geometry, GeometryError, PLACING_RANGE, PartDef, SimdLevel, Vec2, Vec3,
};
pub use bake::{BakeDef, BakeError, Survey};
#[doc(hidden)]
pub use crowd::COASTING_DISTANCE;
pub use crowd::{BodyDef, Crossing, Crowd, CrowdError, Goal, Mover, Progress};
#[doc(hidden)]
pub use mesh::MeshChanges;
pub use mesh::{Edge, Link, LinkError, NavMesh, NavPoint, PolygonError, Sampler, Walk};
pub use path::PathFinder;
#[doc(hidden)]
pub use walls::WallSearch;
