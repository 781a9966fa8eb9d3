//! Why a bake failed, and what to try.

use glam::Vec3;

use super::Survey;

/// Why there is no navmesh.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum BakeError {
    /// A field of the [`BakeDef`](crate::BakeDef) is NaN or out of range.
    #[error("the body's {name} must be from {min} to {max}, but is {value}")]
    OutOfRange {
        /// The field.
        name: &'static str,
        /// What was given.
        value: f32,
        /// The least allowed.
        min: f32,
        /// The most allowed.
        max: f32,
    },
    /// The body can stand nowhere.
    #[error("the level has no walkable ground: {0}")]
    NoGround(Survey),
    /// The body can stand almost nowhere: see [`Survey::is_scant`]. A bake itself allows that.
    #[error("the level has hardly any walkable ground: {0}")]
    ScantGround(Survey),
    /// The level has over 5,000 triangles, yet no side of it is twice the body's height.
    #[error(
        "the level has hardly any walkable ground: its {triangles} triangles span only {size:.2} m; if it is a miniature, raise `scale`, or else try a smaller body"
    )]
    Miniature {
        /// How many it has.
        triangles: usize,
        /// Its size along x, y and z.
        size: Vec3,
    },
}
