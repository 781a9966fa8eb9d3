//! Level triangles, batched line tests and spatial indices: what aggro's other crates stand on.
//!
//! Units are metres, and Y is up.

mod blocks;
mod geometry;
mod grid;
mod id_set;
mod limits;
mod lines;
#[doc(hidden)]
pub mod parallel;
#[doc(hidden)]
pub mod raw;
mod rays;
mod scratch;
mod simd;
mod strips;

pub use blocks::Blocks;
pub use fearless_simd::Level as SimdLevel;
pub use geometry::{Aabb, Geometry, GeometryError, Part, PartDef};
pub use glam::{Vec2, Vec3, Vec3Swizzles};
#[doc(hidden)]
pub use grid::Grid;
#[doc(hidden)]
pub use id_set::IdSet;
pub use limits::{MAX_BODIES, MAX_COORDINATE, MAX_RANGE, PLACING_RANGE, is_in_world};
pub use lines::{Line, LineHit, LineTest};
pub use rays::{Occluders, RayTree};
pub use simd::simd_levels;
#[doc(hidden)]
pub use strips::{Runs, Strips};
