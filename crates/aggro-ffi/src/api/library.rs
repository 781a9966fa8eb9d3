//! Errors, handles and threads.

use std::ffi::{c_char, c_void};

use aggro::Line;

use crate::boundary::{Failure, Flag, Result, call, handles, last_error, threads};

/// Goes up whenever a function, a struct or an enum changes.
pub const ABI_VERSION: u32 = 1;

/// How a call went. After any but the first, `aggro_last_error` gives the cause.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(i32)]
pub enum Code {
    /// It was done.
    Ok = 0,
    /// A value, a name or a file was refused.
    Invalid = 1,
    /// A handle, an entity or an obstacle is 0, or no longer exists.
    Stale = 2,
    /// A pointer is null or not aligned.
    BadPointer = 3,
    /// A string is not UTF-8.
    BadText = 4,
    /// The list is longer than the array. The array is full, and the count is that of the whole list.
    TooSmall = 5,
    /// The object is in use by another thread, or by the step that called the line test.
    Busy = 6,
    /// A condition of the skill does not hold.
    SkillRefused = 7,
    /// A bug in aggro. If the call was changing an object, that can now only be freed.
    Internal = 8,
}

/// A set of the things that a surface stops.
pub type Blocks = u32;
/// Lines of sight.
pub const BLOCKS_SIGHT: u32 = 1;
/// Noise.
pub const BLOCKS_SOUND: u32 = 2;
/// Blows and skills.
pub const BLOCKS_ATTACK: u32 = 4;
/// Bodies.
pub const BLOCKS_MOVE: u32 = 8;

/// Sets `blocked[i]`, which starts false, if `lines[i]` crosses a surface that stops any of `blocks`.
/// It is called on the thread that called the step, a few times a step. It must return: it may
/// neither throw nor jump out.
pub type LineTestFn = Option<
    unsafe extern "C" fn(
        user: *mut c_void,
        lines: *const Line,
        count: usize,
        blocks: Blocks,
        blocked: *mut Flag,
    ),
>;

/// Gives the metres from the start of `line` to the first surface on it that stops any of `blocks`,
/// or a negative number if there is none. It is called on the calling thread, and must return.
pub type RaycastFn =
    Option<unsafe extern "C" fn(user: *mut c_void, line: *const Line, blocks: Blocks) -> f32>;

/// The host's physics, for explaining and drawing. With a null pointer to it, or a null `cast`, the
/// level is asked.
#[repr(C)]
pub struct Raycaster {
    /// Casts one ray.
    pub cast: RaycastFn,
    /// What it is passed.
    pub user: *mut c_void,
}

pub(super) fn blocks_from(bits: Blocks) -> Result<aggro::Blocks> {
    if bits & !(BLOCKS_SIGHT | BLOCKS_SOUND | BLOCKS_ATTACK | BLOCKS_MOVE) != 0 {
        return Err(Failure::new(Code::Invalid, format_args!("{bits} is no set of `Blocks`")));
    }
    Ok(aggro::Blocks::from_bits(bits as u8))
}

/// The `AGGRO_ABI_VERSION` of the library that is loaded. It must be that of the header.
#[unsafe(no_mangle)]
pub extern "C" fn aggro_abi_version() -> u32 {
    ABI_VERSION
}

/// Why the last failed call on this thread failed. Never null, and valid until the next one fails.
#[unsafe(no_mangle)]
pub extern "C" fn aggro_last_error() -> *const c_char {
    last_error()
}

/// Frees an object of any type. What was made from it lives on.
#[unsafe(no_mangle)]
pub extern "C" fn aggro_free(handle: usize) -> Code {
    call(|| handles::free(handle))
}

/// Sets how many threads share a step or a bake, up to 256. 0, the default, is one for each core.
/// With 1, the library has no threads, and each call works on the thread that makes it. Results are
/// the same with any number.
#[unsafe(no_mangle)]
pub extern "C" fn aggro_set_threads(count: u32) -> Code {
    call(|| threads::set_count(count as usize))
}

/// Frees every object, and waits for the library's threads to end. It can be used again afterwards.
#[unsafe(no_mangle)]
pub extern "C" fn aggro_shutdown() -> Code {
    call(|| {
        handles::free_all();
        threads::stop();
        Ok(())
    })
}
