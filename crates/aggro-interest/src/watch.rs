//! A watcher's two circles, and the zones into which they divide the ground.

use aggro_space::MAX_RANGE;
use glam::Vec2;

use crate::InterestError;

/// The area that an entity watches, in metres on the ground plane. Both circles include their edge.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Watch {
    /// A subject enters on coming this near.
    pub range: f32,
    /// A subject leaves on going farther than this. A little more than `range` stops flicker.
    pub leave_range: f32,
}

impl Watch {
    /// Stands for no watch in columns of plain numbers.
    pub(crate) const NONE: Self = Self { range: -1.0, leave_range: -1.0 };

    /// A watch that subjects enter and leave at the same distance.
    pub const fn new(range: f32) -> Self {
        Self { range, leave_range: range }
    }

    /// Checks that `0 <= range <= leave_range <= MAX_RANGE`.
    pub(crate) fn validate(self) -> Result<Self, InterestError> {
        let Self { range, leave_range } = self;
        for (name, value, min) in [("range", range, 0.0), ("leave_range", leave_range, range)] {
            if !(min..=MAX_RANGE).contains(&value) {
                return Err(InterestError::OutOfRange { name, value, min, max: MAX_RANGE });
            }
        }
        Ok(self)
    }

    #[inline]
    pub(crate) fn is_some(self) -> bool {
        self.range >= 0.0
    }

    #[inline]
    pub(crate) fn circles(self) -> Circles {
        Circles { inner: self.range * self.range, outer: self.leave_range * self.leave_range }
    }
}

/// The squares of a watch's ranges.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Circles {
    pub inner: f32,
    pub outer: f32,
}

impl Circles {
    /// The zone of a subject at `offset` from the watcher. NaN is outside.
    #[inline]
    pub fn zone(self, offset: Vec2) -> Zone {
        let squared = offset.x * offset.x + offset.y * offset.y;
        Zone(u8::from(squared <= self.inner) + u8::from(squared <= self.outer))
    }
}

/// The number of a watcher's circles that hold a subject. As a number, it is found without a branch.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Zone(u8);

impl Zone {
    pub const OUTSIDE: Self = Self(0);
    /// Between the circles, where a subject is seen only if it came from inside.
    pub const BAND: Self = Self(1);
    pub const INSIDE: Self = Self(2);

    /// Whether one is inside and the other outside.
    #[inline]
    pub fn is_opposite(self, other: Self) -> bool {
        self.0 ^ other.0 == 2
    }
}
