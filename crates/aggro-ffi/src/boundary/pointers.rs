//! The host's pointers. Only a foreign caller can make these types, and by doing so it promises what
//! the header asks: a pointer that is not null leads to as many values as it says, which nothing else
//! touches during the call. All that can be checked is checked here.

use std::cell::RefCell;
use std::ffi::{CStr, CString, c_char};
use std::fmt::Display;
use std::mem::MaybeUninit;
use std::slice;

use super::values::c_string;
use super::{Failure, Result, each};
use crate::api::Code;

/// One value from the host.
#[repr(transparent)]
pub struct In<T>(*const T);

/// An array from the host.
#[repr(transparent)]
pub struct Items<T>(*const T);

/// A string from the host, ended by a zero.
#[repr(transparent)]
pub struct Text(*const c_char);

/// Room for one value.
#[repr(transparent)]
pub struct Out<T>(*mut T);

/// Room for an array.
#[repr(transparent)]
pub struct Space<T>(*mut T);

fn check<T>(pointer: *const T, count: usize, role: &str) -> Result {
    let problem = if pointer.is_null() {
        "is null"
    } else if !pointer.is_aligned() {
        "is not aligned"
    } else if count > isize::MAX as usize / size_of::<T>() {
        "has an impossible length"
    } else {
        return Ok(());
    };
    Err(Failure::new(Code::BadPointer, format_args!("{role} {problem}")))
}

impl<T> In<T> {
    pub fn get(&self) -> Result<&T> {
        check(self.0, 1, "the definition")?;
        // SAFETY: checked above, and promised by the caller.
        Ok(unsafe { &*self.0 })
    }

    pub fn optional(&self) -> Result<Option<&T>> {
        (!self.0.is_null()).then(|| self.get()).transpose()
    }
}

impl<T> Items<T> {
    pub fn get(&self, count: usize) -> Result<&[T]> {
        if count == 0 {
            return Ok(&[]);
        }
        check(self.0, count, "an input array")?;
        // SAFETY: checked above, and promised by the caller.
        Ok(unsafe { slice::from_raw_parts(self.0, count) })
    }
}

impl Text {
    pub fn get(&self) -> Result<&str> {
        check(self.0, 1, "a string")?;
        // SAFETY: not null, and the caller promises the zero at its end.
        let text = unsafe { CStr::from_ptr(self.0) }.to_str();
        text.map_err(|e| Failure::new(Code::BadText, format_args!("a string is not UTF-8: {e}")))
    }
}

impl<T> Out<T> {
    /// Calls `make` only if there is room for its result, so that a refused call changes nothing.
    pub fn fill(self, make: impl FnOnce() -> Result<T>) -> Result {
        check(self.0, 1, "the pointer for the result")?;
        let value = make()?;
        // SAFETY: checked above, and promised by the caller.
        unsafe { self.0.write(value) };
        Ok(())
    }
}

impl Out<Text> {
    /// Lends `text` to the host until this thread is lent another.
    pub fn lend(self, text: impl Display) -> Result {
        thread_local!(static LENT: RefCell<CString> = RefCell::default());
        self.fill(|| {
            LENT.set(c_string(text.to_string()));
            Ok(Text(LENT.with_borrow(|lent| lent.as_ptr())))
        })
    }
}

impl<T> Space<T> {
    fn slots(&mut self, count: usize) -> Result<&mut [MaybeUninit<T>]> {
        if count == 0 {
            return Ok(&mut []);
        }
        check(self.0, count, "an output array")?;
        // SAFETY: checked above, and promised by the caller. The slots need not hold values.
        Ok(unsafe { slice::from_raw_parts_mut(self.0.cast(), count) })
    }

    /// Writes as many items as fit, and reports how many there are.
    pub fn list(
        mut self,
        capacity: usize,
        count: Out<usize>,
        items: impl IntoIterator<Item = T>,
    ) -> Result {
        let (mut items, mut total) = (items.into_iter().fuse(), 0);
        count.fill(|| {
            let pairs = self.slots(capacity)?.iter_mut().zip(&mut items);
            total = pairs.map(|(slot, item)| slot.write(item)).fold(0, |sum, _| sum + 1);
            total += items.count();
            Ok(total)
        })?;
        if total > capacity {
            let problem = format_args!("there are {total} items, but room for {capacity}");
            return Err(Failure::new(Code::TooSmall, problem));
        }
        Ok(())
    }

    /// Writes an answer for each question, and zeros for one that fails.
    pub fn answer<Q: Copy>(mut self, questions: &[Q], ask: impl Fn(Q) -> Result<T>) -> Result {
        each(self.slots(questions.len())?.iter_mut().zip(questions), |(slot, &question)| {
            let answer = ask(question).inspect_err(|_| *slot = MaybeUninit::zeroed())?;
            slot.write(answer);
            Ok(())
        })
    }
}
