//! Why a call was refused.

use std::fmt::{Debug, Display};
use std::ops::RangeInclusive;

use aggro_nav::BakeError;
use aggro_space::{MAX_COORDINATE, PLACING_RANGE, Vec3, is_in_world};

use crate::{Entity, FactionId, FileError, KindId, Obstacle, Refusal};

/// Why a call was refused. The world is then as it was.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The world has no such entity. Handles carry no mark of their world, so one from another world
    /// may instead name a stranger. The same holds for kinds, factions and obstacles.
    #[error("entity {0:?} does not exist: it was removed, or belongs to another world")]
    StaleEntity(Entity),
    /// The world has no kind of this number.
    #[error("{0:?} was not added to this world")]
    UnknownKind(KindId),
    /// The level has no door of this name.
    #[error("the level has no door named `{0}`")]
    UnknownDoor(String),
    /// The part of this name was not marked as a [door](crate::PartDef::door).
    #[error("the level has no door named `{0}`: that part was not marked as a `door`")]
    NotADoor(String),
    /// The world has no such obstacle.
    #[error("{0:?} does not exist: it was removed, or belongs to another world")]
    StaleObstacle(Obstacle),
    /// No kind has this name.
    #[error("there is no kind named `{0}`")]
    UnknownKindName(String),
    /// One of several kinds was refused.
    #[error("kind `{kind}`: {cause}")]
    InKind {
        /// The name of the kind.
        kind: String,
        /// What is wrong with it.
        cause: Box<Error>,
    },
    /// The kind has no skill of this name.
    #[error("kind `{kind}` has no skill named `{skill}`")]
    UnknownSkill {
        /// The name of the kind.
        kind: String,
        /// The name that was given.
        skill: String,
    },
    /// A condition of a skill does not hold.
    #[error("`{skill}` cannot be used, since {refusal}")]
    SkillRefused {
        /// The name of the skill.
        skill: String,
        /// The condition.
        refusal: Refusal,
    },
    /// A kind of this name was added before.
    #[error("there is already a kind named `{0}`")]
    DuplicateKind(String),
    /// No kind has this faction.
    #[error("no kind belongs to a faction named `{0}`")]
    UnknownFactionName(String),
    /// The world has no faction of this number.
    #[error("there is no faction {}", .0.to_bits())]
    UnknownFaction(FactionId),
    /// A number is out of its range.
    #[error(transparent)]
    Invalid(#[from] InvalidValue),
    /// A monster has nothing to stand on.
    #[error("there is no walkable ground within {PLACING_RANGE} m of {0}")]
    NoGround(Vec3),
    /// A link has a bad number, or an end without ground.
    #[error("link `{name}`: {cause}")]
    BadLink {
        /// The name of the link.
        name: String,
        /// What is wrong with it.
        cause: String,
    },
    /// The navmesh for a monster could not be baked.
    #[error(transparent)]
    Bake(#[from] BakeError),
    /// The call needs something that the entity's kind does not have.
    #[error("kind `{kind}` has no `{part}`")]
    KindLacks {
        /// The name of the kind.
        kind: String,
        /// The missing table, such as `sight`.
        part: &'static str,
    },
    /// A save or a replay was refused.
    #[error(transparent)]
    File(#[from] FileError),
    /// A replay has led to another state than the recorded one.
    #[error(
        "after {ticks} ticks the state is not the recorded one; was it recorded with another release?"
    )]
    Diverged {
        /// The [`World::ticks`](crate::World::ticks) at which that was noticed.
        ticks: u64,
    },
    /// A limit has been reached.
    #[error("a world holds at most {limit} {what}")]
    TooMany {
        /// What there is too much of.
        what: &'static str,
        /// The most that there may be.
        limit: usize,
    },
}

impl Error {
    pub(crate) fn in_kind(kind: &str, cause: impl Into<Self>) -> Self {
        Self::InKind { kind: kind.to_owned(), cause: Box::new(cause.into()) }
    }
}

/// A field or argument that is out of its range.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("`{key}` {problem}")]
pub struct InvalidValue {
    /// The path to the field, such as `sight.range`.
    pub key: String,
    /// What is wrong, such as `must be from 0 to 360, but is -1`.
    pub problem: String,
}

impl InvalidValue {
    #[cold]
    pub(crate) fn new(key: &str, problem: impl Display) -> Self {
        Self { key: key.to_owned(), problem: problem.to_string() }
    }
}

/// NaN is in no range.
pub(crate) fn check_range<T: PartialOrd + Display>(
    key: &str,
    value: T,
    range: RangeInclusive<T>,
) -> Result<(), InvalidValue> {
    if range.contains(&value) {
        return Ok(());
    }
    let (min, max) = range.into_inner();
    Err(InvalidValue::new(key, format_args!("must be from {min} to {max}, but is {value}")))
}

pub(crate) fn check_position(position: Vec3) -> Result<(), InvalidValue> {
    if is_in_world(position) {
        return Ok(());
    }
    let problem =
        format_args!("must be within {MAX_COORDINATE} m of the origin, but is {position}");
    Err(InvalidValue::new("position", problem))
}

/// The facing with length 1.
pub(crate) fn check_facing(facing: Vec3) -> Result<Vec3, InvalidValue> {
    // The length of a tiny vector has too few digits to divide by.
    facing.try_normalize().filter(|unit| unit.is_normalized()).ok_or_else(|| {
        InvalidValue::new("facing", format_args!("must be a direction, but is {facing}"))
    })
}

/// For calls into the other crates with values that the world has already checked.
#[track_caller]
pub(crate) fn prechecked<E: Debug>(result: Result<(), E>) {
    debug_assert!(result.is_ok(), "{result:?}");
}
