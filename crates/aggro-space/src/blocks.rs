//! What a surface stops.

use std::ops::BitOr;

/// A set of the things that a surface stops. Glass is `Blocks::ATTACK | Blocks::MOVE`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Blocks(u8);

impl Blocks {
    /// Stops nothing.
    pub const NONE: Self = Self(0);
    /// Stops lines of sight.
    pub const SIGHT: Self = Self(1);
    /// Muffles noise.
    pub const SOUND: Self = Self(2);
    /// Stops blows.
    pub const ATTACK: Self = Self(4);
    /// Stops bodies, and carries them.
    pub const MOVE: Self = Self(8);
    /// Stops everything.
    pub const ALL: Self = Self(15);

    /// Whether the two sets have a member in common.
    #[inline]
    pub const fn intersects(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    /// The set as a bit mask: sight 1, sound 2, attack 4, move 8.
    #[inline]
    pub const fn bits(self) -> u8 {
        self.0
    }

    /// The reverse of [`Self::bits`]. Other bits are ignored.
    pub const fn from_bits(bits: u8) -> Self {
        Self(bits & Self::ALL.0)
    }
}

impl BitOr for Blocks {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}
