//! Why a call was refused.

use aggro_space::{MAX_BODIES, MAX_COORDINATE, Vec3};

use crate::MAX_BODY_POINTS;

/// Why a call was refused. Nothing has then changed.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum SightError {
    /// No body has this id.
    #[error("there is no body with id {0}")]
    UnknownId(u32),
    /// A body has this id already.
    #[error("there is already a body with id {0}")]
    IdInUse(u32),
    /// The id is not below [`MAX_BODIES`].
    #[error("ids must be below {MAX_BODIES}, but one is {0}")]
    IdTooLarge(u32),
    /// The profile was added to another [`Sight`](crate::Sight).
    #[error("the profile was not added to this `Sight`")]
    UnknownProfile,
    /// The body's profile has no view.
    #[error("body {0} has no view")]
    NoView(u32),
    /// A position is NaN, infinite or too far out.
    #[error("position {0} is not a finite point within {MAX_COORDINATE} m of the origin")]
    BadPosition(Vec3),
    /// A facing is zero, NaN or infinite.
    #[error("facing {0} is not a direction: it must be finite and not zero")]
    BadFacing(Vec3),
    /// A number in a profile is NaN or beyond its limits.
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
    /// A profile has no body points, or too many.
    #[error("`body_points` must have 1 to {MAX_BODY_POINTS} heights, but has {0}")]
    BadPointCount(usize),
}
