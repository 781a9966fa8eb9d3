//! Small values that a foreign caller cannot be trusted to keep in range.

use std::ffi::CString;
use std::marker::PhantomData;

use bytemuck::CheckedBitPattern;

use super::{Failure, Result};
use crate::api::Code;

/// A `bool` in memory that the host writes. Any byte but 0 is true.
#[derive(Clone, Copy, Default)]
#[repr(transparent)]
pub struct Flag(u8);

impl Flag {
    pub fn get(self) -> bool {
        self.0 != 0
    }
}

impl From<bool> for Flag {
    fn from(value: bool) -> Self {
        Self(value.into())
    }
}

/// An enum that the host passes in, which may be any number.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Raw<E>(u32, PhantomData<E>);

impl<E: CheckedBitPattern> Raw<E> {
    pub fn get(self) -> Result<E> {
        bytemuck::checked::try_cast(self.0).map_err(|_| {
            let name = std::any::type_name::<E>().rsplit(':').next().unwrap_or_default();
            Failure::new(Code::Invalid, format_args!("{} is no `{name}`", self.0))
        })
    }
}

/// An enum of the core as a number: 0 for none, then its variants in order. The header generator
/// reads the variants from the core's source.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Numbered<E>(u8, PhantomData<E>);

impl<E> Default for Numbered<E> {
    fn default() -> Self {
        Self(0, PhantomData)
    }
}

macro_rules! numbered {
    ($($name:ty),*) => {$(
        impl From<$name> for Numbered<$name> {
            fn from(value: $name) -> Self {
                Self(value as u8 + 1, PhantomData)
            }
        }
    )*};
}

numbered!(aggro::State, aggro::Reason, aggro::Awareness);

/// A zero in `text` would cut it short, so it is spelled out.
pub fn c_string(text: String) -> CString {
    CString::new(text.replace('\0', "\\0")).unwrap_or_default()
}
