//! The objects that the host holds. A handle is a serial number, never an address, so a wrong one is
//! found out without being followed.

use std::any::Any;
use std::collections::BTreeMap;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, PoisonError, RwLock, RwLockWriteGuard, TryLockError};

use super::{Failure, Result};
use crate::api::Code;

pub trait Object: Any + Send + Sync {
    /// What errors call it.
    const NAME: &str;
}

/// Each is an `RwLock` of an [`Object`]. A call keeps its own count, so freeing one in use is safe.
type Objects = BTreeMap<usize, Arc<dyn Any + Send + Sync>>;

static OBJECTS: RwLock<Objects> = RwLock::new(BTreeMap::new());
static NEXT: AtomicUsize = AtomicUsize::new(1);

fn objects_mut() -> RwLockWriteGuard<'static, Objects> {
    OBJECTS.write().unwrap_or_else(PoisonError::into_inner)
}

pub fn add<T: Object>(object: T) -> usize {
    let handle = NEXT.fetch_add(1, Ordering::Relaxed);
    objects_mut().insert(handle, Arc::new(RwLock::new(object)));
    handle
}

pub fn free(handle: usize) -> Result {
    let removed = objects_mut().remove(&handle);
    removed.map(drop).ok_or_else(|| missing(handle, "object"))
}

pub fn free_all() {
    objects_mut().clear();
}

pub fn read<T: Object, R>(handle: usize, work: impl FnOnce(&T) -> Result<R>) -> Result<R> {
    work(&*find::<T>(handle)?.try_read().map_err(|error| locked(T::NAME, error))?)
}

pub fn write<T: Object, R>(handle: usize, work: impl FnOnce(&mut T) -> Result<R>) -> Result<R> {
    work(&mut *find::<T>(handle)?.try_write().map_err(|error| locked(T::NAME, error))?)
}

fn find<T: Object>(handle: usize) -> Result<Arc<RwLock<T>>> {
    let object = OBJECTS.read().unwrap_or_else(PoisonError::into_inner).get(&handle).cloned();
    object.and_then(|object| object.downcast().ok()).ok_or_else(|| missing(handle, T::NAME))
}

fn missing(handle: usize, name: &str) -> Failure {
    let problem = format_args!("handle {handle} is no {name}: it was freed, or never was one");
    Failure::new(Code::Stale, problem)
}

fn locked<G>(name: &str, error: TryLockError<G>) -> Failure {
    let (code, problem) = match error {
        TryLockError::WouldBlock => (Code::Busy, "is in use by another thread, or by a step"),
        TryLockError::Poisoned(_) => {
            (Code::Internal, "has met a bug in aggro, and can only be freed")
        }
    };
    Failure::new(code, format_args!("the {name} {problem}"))
}
