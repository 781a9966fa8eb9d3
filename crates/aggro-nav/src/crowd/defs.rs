//! What the caller tells a crowd, and what it hears back.

pub(super) use aggro_space::PLACING_RANGE;
use aggro_space::{MAX_BODIES, MAX_COORDINATE, MAX_RANGE, is_in_world};
use glam::{Vec2, Vec3, Vec3Swizzles};

/// How far the host may carry a [`Mover::Steered`] body from the point that it has arrived at, in
/// metres, before it is sent back.
pub const COASTING_DISTANCE: f32 = 1.0;

/// Who moves a body.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum Mover {
    /// The crowd moves it.
    #[default]
    Crowd,
    /// The crowd computes a velocity and a facing; the host moves it and reports its pose.
    /// With no mesh near it, or none at all, it is pointed straight at its goal.
    Steered,
    /// The host moves it, on the mesh or off it. It is only an obstacle and a target.
    Host,
}

/// The shape and abilities of a body.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BodyDef {
    /// In metres.
    pub radius: f32,
    /// In metres. Bodies that are above one another do not meet.
    pub height: f32,
    /// In metres a second, on the ground plane.
    pub speed: f32,
    /// In degrees a second.
    pub turn_rate: f32,
    /// Bodies on different layers do not meet.
    pub layer: u32,
    /// The index of its navmesh among those that the crowd is given.
    pub mesh: u8,
    /// Who moves it.
    pub mover: Mover,
}

impl Default for BodyDef {
    fn default() -> Self {
        Self {
            radius: 0.4,
            height: 1.8,
            speed: 3.0,
            turn_rate: 540.0,
            layer: 0,
            mesh: 0,
            mover: Mover::Crowd,
        }
    }
}

/// What a body is trying to do.
#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
#[non_exhaustive]
pub enum Goal {
    /// Stand still.
    #[default]
    None,
    /// Stand still, and turn to this body.
    Face(u32),
    /// Walk to a point. If it is taken or out of reach, get as near as possible.
    Point {
        /// The point.
        at: Vec3,
        /// The direction to turn to on arrival.
        facing: Option<Vec3>,
    },
    /// Chase a body, then stand and face it. If it is out of reach, get as near as possible.
    Body {
        /// The body to chase.
        target: u32,
        /// The walking distance to get within, centre to centre. Touching is always near enough.
        within: f32,
    },
}

impl Goal {
    pub(super) fn target(self) -> Option<u32> {
        match self {
            Self::Face(target) | Self::Body { target, .. } => Some(target),
            Self::None | Self::Point { .. } => None,
        }
    }
}

/// How a body is doing with its [`Goal`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[non_exhaustive]
pub enum Progress {
    /// It has nowhere to go.
    Standing,
    /// It is on its way.
    Moving,
    /// It is at rest at its goal, or at the nearest point that it can reach.
    Arrived,
    /// It is at rest for lack of room, and moves up when there is some.
    Waiting,
}

/// Why a crowd refused a call. A refused call changes nothing.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum CrowdError {
    /// The id is too large.
    #[error("body id {0} is not below the limit of {MAX_BODIES}")]
    IdTooLarge(u32),
    /// The id is in use.
    #[error("body {0} is already in the crowd")]
    IdInUse(u32),
    /// No body has the id.
    #[error("body {0} is not in the crowd")]
    UnknownId(u32),
    /// A body was to chase or face itself.
    #[error("body {0} cannot be its own target")]
    OwnTarget(u32),
    /// A [`Mover::Host`] body was given a goal.
    #[error("body {0} is moved by the host alone, and takes no goal")]
    HostMoved(u32),
    /// A number is negative, too large or NaN.
    #[error("{name} must be from 0 to {MAX_RANGE}, but is {value}")]
    OutOfRange {
        /// The name of the field or argument.
        name: &'static str,
        /// What was given.
        value: f32,
    },
    /// A position is not finite, or too far out.
    #[error("position {0} is not within {MAX_COORDINATE} m of the origin")]
    BadPosition(Vec3),
    /// A facing is not finite.
    #[error("facing {0} is not finite")]
    BadFacing(Vec3),
    /// A body's `mesh` is not among the meshes.
    #[error("the body walks on navmesh {index}, but {count} were given")]
    UnknownMesh {
        /// The body's `mesh`.
        index: u8,
        /// The number of meshes.
        count: usize,
    },
    /// A body was put where it cannot stand.
    #[error("there is no walkable ground within {PLACING_RANGE} m of {0}")]
    NoGround(Vec3),
}

pub(super) fn check_range(name: &'static str, value: f32) -> Result<(), CrowdError> {
    (0.0..=MAX_RANGE).contains(&value).then_some(()).ok_or(CrowdError::OutOfRange { name, value })
}

pub(super) fn check_position(position: Vec3) -> Result<(), CrowdError> {
    is_in_world(position).then_some(()).ok_or(CrowdError::BadPosition(position))
}

/// The direction of `facing` on the ground plane. Straight up or down has none.
pub(super) fn check_facing(facing: Vec3) -> Result<Option<Vec2>, CrowdError> {
    facing.is_finite().then(|| facing.xz().try_normalize()).ok_or(CrowdError::BadFacing(facing))
}
