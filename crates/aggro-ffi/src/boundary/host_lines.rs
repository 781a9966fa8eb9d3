//! Line tests that a function of the host answers.

use std::ffi::c_void;
use std::slice;

use aggro::{Blocks, Hit, Line, LineTest};

use super::{Failure, Flag, Result};
use crate::api::{Code, LineTestFn};

pub struct HostLines {
    test: unsafe extern "C" fn(*mut c_void, *const Line, usize, u32, *mut Flag),
    user: *mut c_void,
}

impl HostLines {
    pub fn new(test: LineTestFn, user: *mut c_void) -> Result<Self> {
        let test = test.ok_or_else(|| Failure::new(Code::BadPointer, "the line test is null"))?;
        Ok(Self { test, user })
    }
}

impl LineTest for HostLines {
    fn test(&self, lines: &[Line], blocks: Blocks, blocked: &mut [bool]) {
        if lines.is_empty() {
            return;
        }
        let answers = &mut blocked[..lines.len()];
        answers.fill(false);
        let (bytes, count) = (answers.as_mut_ptr().cast::<u8>(), answers.len());
        // SAFETY: both arrays have `count` items, and the host promises to keep within them. It may
        // write any byte, so each is made 0 or 1 before it is seen as a `bool` again.
        unsafe {
            (self.test)(self.user, lines.as_ptr(), count, blocks.bits().into(), bytes.cast());
            slice::from_raw_parts_mut(bytes, count).iter_mut().for_each(|b| *b = (*b).min(1));
        }
    }

    fn first_hit(&self, _: Line, _: Blocks) -> Option<Hit> {
        None
    }
}
