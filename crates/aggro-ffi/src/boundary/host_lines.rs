//! Line tests that a function of the host answers: in batches for a step, or singly to explain.

use std::ffi::c_void;
use std::slice;

use aggro::{Blocks, Line, LineHit, LineTest};

use super::{Failure, Flag, In, Result};
use crate::api::{Code, LineTestFn, Raycaster};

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

    fn first_hit(&self, _: Line, _: Blocks) -> Option<LineHit> {
        None
    }
}

pub struct HostRays {
    cast: unsafe extern "C" fn(*mut c_void, *const Line, u32) -> f32,
    user: *mut c_void,
}

impl HostRays {
    pub fn new(rays: &In<Raycaster>) -> Result<Option<Self>> {
        Ok(rays.optional()?.and_then(|rays| Some(Self { cast: rays.cast?, user: rays.user })))
    }
}

impl LineTest for HostRays {
    fn test(&self, lines: &[Line], blocks: Blocks, blocked: &mut [bool]) {
        for (&line, blocked) in lines.iter().zip(blocked) {
            *blocked = self.first_hit(line, blocks).is_some();
        }
    }

    fn first_hit(&self, line: Line, blocks: Blocks) -> Option<LineHit> {
        // SAFETY: the line outlives the call, and the host vouches for its function.
        let distance = unsafe { (self.cast)(self.user, &line, blocks.bits().into()) };
        let is_on_line = (0.0..=line.from.distance(line.to)).contains(&distance);
        is_on_line.then(|| LineHit { distance, name: String::new() })
    }
}
