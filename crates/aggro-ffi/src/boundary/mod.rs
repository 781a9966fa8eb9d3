//! What stands between a foreign caller and safe Rust.

mod failure;
pub mod handles;
#[expect(unsafe_code, reason = "it calls the host")]
mod host_lines;
#[expect(unsafe_code, reason = "it follows the host's pointers")]
mod pointers;
pub mod threads;
mod values;

pub use failure::{Failure, Result, call, each, last_error};
pub use host_lines::{HostLines, HostRays};
pub use pointers::{In, Items, Out, Space, Text};
pub use values::{Flag, Numbered, Raw};
