//! Handles as plain numbers, for hosts in other languages.

use crate::{FactionId, KindId, Name, Obstacle};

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
