//! Limits that every crate enforces alike.

use glam::Vec3;

/// The farthest that a point may lie from the origin along any axis, in metres.
pub const MAX_COORDINATE: f32 = 1_000_000.0;

/// The longest range of any sense, attack or area of interest, in metres.
pub const MAX_RANGE: f32 = 100_000.0;

/// How far from walkable ground a walking body or the end of a link may be put, in metres.
pub const PLACING_RANGE: f32 = 2.0;

/// The most bodies that exist at once. Ids index arrays, and must be below this number.
pub const MAX_BODIES: u32 = 1 << 24;

/// Whether `point` is finite and within [`MAX_COORDINATE`].
#[inline]
pub fn is_in_world(point: Vec3) -> bool {
    point.abs().cmple(Vec3::splat(MAX_COORDINATE)).all()
}
