//! Why a call was refused.

use aggro_space::{MAX_BODIES, MAX_COORDINATE};
use glam::Vec3;

/// Bad input to [`Interest`](crate::Interest). The call has changed nothing.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum InterestError {
    /// The id was never inserted, or has been removed.
    #[error("there is no entity with id {0}")]
    UnknownId(u32),
    /// The id is in use.
    #[error("there is already an entity with id {0}")]
    IdInUse(u32),
    /// The id is too large to index an array.
    #[error("id {0} is too large: ids must be below {MAX_BODIES}")]
    IdTooLarge(u32),
    /// The position is NaN, infinite or too far out.
    #[error("position {0} must be finite and within {MAX_COORDINATE} m of the origin on each axis")]
    BadPosition(Vec3),
    /// A number in a watch is NaN or beyond its limits.
    #[error("`{name}` must be from {min} to {max}, but is {value}")]
    OutOfRange {
        /// The name of the field.
        name: &'static str,
        /// What was given.
        value: f32,
        /// The least that is allowed.
        min: f32,
        /// The most that is allowed.
        max: f32,
    },
}
