//! Turns errors and panics into a code and a text.

use std::any::Any;
use std::cell::RefCell;
use std::ffi::{CString, c_char};
use std::fmt::Display;
use std::panic::{AssertUnwindSafe, catch_unwind};

use super::threads;
use super::values::c_string;
use crate::api::Code;

pub type Result<T = ()> = std::result::Result<T, Failure>;

#[derive(Debug)]
pub struct Failure {
    code: Code,
    message: String,
}

impl Failure {
    #[cold]
    pub fn new(code: Code, message: impl Display) -> Self {
        Self { code, message: message.to_string() }
    }

    fn from_panic(payload: Box<dyn Any + Send>) -> Self {
        let owned = payload.downcast_ref::<String>().map(String::as_str);
        let cause = owned.or(payload.downcast_ref::<&str>().copied()).unwrap_or("unknown");
        Self::new(Code::Internal, format_args!("a bug in aggro: {cause}"))
    }
}

impl<E: std::error::Error + 'static> From<E> for Failure {
    fn from(error: E) -> Self {
        let code = match (&error as &dyn Any).downcast_ref() {
            Some(aggro::Error::StaleEntity(_) | aggro::Error::StaleObstacle(_)) => Code::Stale,
            Some(aggro::Error::SkillRefused { .. }) => Code::SkillRefused,
            _ => Code::Invalid,
        };
        Self::new(code, error)
    }
}

thread_local! {
    static LAST_ERROR: RefCell<CString> = RefCell::default();
}

/// The body of every exported function that can fail.
pub fn call(body: impl FnOnce() -> Result) -> Code {
    // A panic poisons the lock of the object that was being changed, so nobody sees it half done.
    let outcome = catch_unwind(AssertUnwindSafe(|| {
        threads::adopt_caller();
        body()
    }));
    let Err(failure) = outcome.unwrap_or_else(|panic| Err(Failure::from_panic(panic))) else {
        return Code::Ok;
    };
    // A host's destructor may call in after this thread's storage has gone.
    let _ = LAST_ERROR.try_with(|last| last.replace(c_string(failure.message)));
    failure.code
}

pub fn last_error() -> *const c_char {
    LAST_ERROR.try_with(|last| last.borrow().as_ptr()).unwrap_or(c"".as_ptr())
}

/// Tries every item, so that a bad one harms no other. Reports the first failure.
pub fn each<T>(items: impl IntoIterator<Item = T>, mut work: impl FnMut(T) -> Result) -> Result {
    let mut first = None;
    for (index, item) in items.into_iter().enumerate() {
        if let Err(Failure { code, message }) = work(item) {
            first.get_or_insert_with(|| Failure::new(code, format!("item {index}: {message}")));
        }
    }
    first.map_or(Ok(()), Err)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::boundary::handles::{self, Object};

    impl Object for u8 {
        const NAME: &str = "number";
    }

    #[test]
    fn a_panic_becomes_an_error_and_retires_its_object() {
        let handle = handles::add(0_u8);
        let broken = call(|| handles::write(handle, |_: &mut u8| panic!("out of {}", handle)));
        assert_eq!(broken, Code::Internal);
        let message = LAST_ERROR.take().into_string().unwrap();
        assert_eq!(message, format!("a bug in aggro: out of {handle}"));
        assert_eq!(call(|| handles::read(handle, |_: &u8| Ok(()))), Code::Internal);
        assert_eq!(call(|| handles::free(handle)), Code::Ok);
    }

    #[test]
    fn a_panic_on_a_worker_thread_is_caught_too() {
        threads::set_count(2).unwrap();
        assert_eq!(call(|| threads::run(|| panic!("on a worker"))), Code::Internal);
        let host = aggro::Level::default();
        let step = || {
            threads::run_asking(host.rays(), |_| panic!("between two questions"));
            Ok(())
        };
        assert_eq!(call(step), Code::Internal);
    }
}
