//! The C ABI of aggro. `include/aggro.h` is its reference, and `docs/c.md` its guide.
//!
//! `api` has the exported functions, in safe code. `boundary` has what they share: pointers, handles,
//! errors and threads. After a change to `api`, run `./generate` for the header and the C# bindings.

#[expect(unsafe_code, reason = "`no_mangle` counts as unsafe")]
mod api;
mod boundary;
