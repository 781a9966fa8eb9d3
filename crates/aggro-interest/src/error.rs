//! Why a call was refused.

use aggro_space::{MAX_BODIES, MAX_COORDINATE, MAX_RANGE};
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
    Position(Vec3),
    /// The range is NaN, negative or too long.
    #[error("range is {0}, but must be from 0 to {MAX_RANGE} m")]
    Range(f32),
    /// The leave range is NaN, below the range or too long.
    #[error("leave_range is {leave_range}, but must be from the range, {range}, to {MAX_RANGE} m")]
    LeaveRange {
        /// The watch's range.
        range: f32,
        /// The refused value.
        leave_range: f32,
    },
}
