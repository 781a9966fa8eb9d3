//! Handles to entities, and all handles as plain numbers for hosts in other languages.

use std::fmt;
use std::num::NonZeroU32;

use crate::{FactionId, KindId, Name, Obstacle};

/// A handle to an entity of one [`World`](crate::World). After a removal, calls with it fail with
/// [`Error::StaleEntity`](crate::Error::StaleEntity). Only a world that has gone back, by `restore`
/// or `load`, gives a handle out again.
#[derive(
    Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, serde::Deserialize,
)]
pub struct Entity {
    pub(crate) id: u32,
    pub(crate) generation: NonZeroU32,
}

impl Entity {
    /// A small number for indexing the host's own arrays. A later entity gets the same number only
    /// after the step that reports this one's removal.
    pub fn index(self) -> usize {
        self.id as usize
    }

    /// The handle as one number, never 0.
    pub fn to_bits(self) -> u64 {
        u64::from(self.generation.get()) << 32 | u64::from(self.id)
    }

    /// The handle that [`Self::to_bits`] made `bits` from.
    pub fn from_bits(bits: u64) -> Option<Self> {
        Some(Self { id: bits as u32, generation: NonZeroU32::new((bits >> 32) as u32)? })
    }
}

impl fmt::Debug for Entity {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}v{}", self.id, self.generation)
    }
}

macro_rules! plain_numbers {
    ($($handle:ident: $bits:ty),*) => {$(
        impl $handle {
            /// The handle as a number.
            pub fn to_bits(self) -> $bits {
                self.0
            }

            /// The handle that [`Self::to_bits`] made `bits` from.
            pub fn from_bits(bits: $bits) -> Self {
                Self(bits)
            }
        }
    )*};
}

plain_numbers!(FactionId: u8, KindId: u16, Name: u32, Obstacle: u64);
