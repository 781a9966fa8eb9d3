//! The library's threads. rayon's global pool can be neither resized nor stopped, so it is never
//! used: each calling thread is a pool of one, and heavy work moves to workers of our own.

use std::cell::RefCell;
use std::num::NonZero;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::{self, JoinHandle};

use aggro::{Blocks, Line, LineHit, LineTest};
use rayon::{ThreadPool, ThreadPoolBuilder};

use super::{Failure, Result};
use crate::api::Code;

const MAX_THREADS: usize = 256;
const EPOCHS_TO_FREE: usize = 8;

/// Dropping it stops the pool and then waits for the threads, in the order of the fields.
struct Workers {
    pool: ThreadPool,
    _threads: Joined,
}

struct Joined(Vec<JoinHandle<()>>);

impl Drop for Joined {
    fn drop(&mut self) {
        self.0.drain(..).for_each(|thread| drop(thread.join()));
    }
}

struct Setting {
    /// 0 until it is set or first needed.
    count: usize,
    workers: Option<Arc<Workers>>,
}

fn setting() -> MutexGuard<'static, Setting> {
    static SETTING: Mutex<Setting> = Mutex::new(Setting { count: 0, workers: None });
    SETTING.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Keeps parallel work that starts on this thread on this thread.
pub fn adopt_caller() {
    thread_local!(static OWN_POOL: RefCell<Option<ThreadPool>> = const { RefCell::new(None) });
    if rayon::current_thread_index().is_none() {
        let pool = ThreadPoolBuilder::new().num_threads(1).use_current_thread().build().ok();
        let _ = OWN_POOL.try_with(|own| own.replace(pool));
    }
}

pub fn set_count(count: usize) -> Result {
    if count > MAX_THREADS {
        let problem = format_args!("there may be at most {MAX_THREADS} threads, not {count}");
        return Err(Failure::new(Code::Invalid, problem));
    }
    let mut setting = setting();
    if std::mem::replace(&mut setting.count, count) != count {
        setting.workers = None;
    }
    Ok(())
}

/// Workers that are in the middle of another thread's call stop when that returns.
pub fn stop() {
    setting().workers = None;
    // rayon's queues free the records of dead threads only as epochs pass, and a leak checker
    // would report them.
    (0..EPOCHS_TO_FREE).for_each(|_| crossbeam_epoch::pin().flush());
}

/// `None` if the caller is to work alone, which it also does where threads cannot be had.
fn workers() -> Option<Arc<Workers>> {
    let mut setting = setting();
    if setting.count == 0 {
        setting.count = thread::available_parallelism().map_or(1, NonZero::get);
    }
    if setting.count > 1 && setting.workers.is_none() {
        setting.workers = start(setting.count).map(Arc::new);
    }
    setting.workers.clone()
}

fn start(count: usize) -> Option<Workers> {
    let mut threads = Joined(Vec::new());
    let builder = ThreadPoolBuilder::new().num_threads(count).spawn_handler(|worker| {
        threads.0.push(thread::Builder::new().name("aggro".into()).spawn(|| worker.run())?);
        Ok(())
    });
    Some(Workers { pool: builder.build().ok()?, _threads: threads })
}

/// Does heavy work on the workers, while the caller waits.
pub fn run<R: Send>(work: impl FnOnce() -> R + Send) -> R {
    match workers() {
        Some(workers) => workers.pool.install(work),
        None => work(),
    }
}

/// Like [`run`], while the caller answers line tests: an engine's physics is bound to its thread.
pub fn run_asking(host: &dyn LineTest, work: impl FnOnce(&dyn LineTest) + Send) {
    let Some(workers) = workers() else { return work(host) };
    let ((ask, questions), (reply, answers)) = (channel(), channel());
    workers.pool.in_place_scope(|scope| {
        scope.spawn(|_| work(&Relay { ask, answers }));
        // It ends when the relay is dropped, even by a panic.
        for (lines, blocks) in questions {
            let mut blocked = vec![false; lines.len()];
            host.test(&lines, blocks, &mut blocked);
            let _ = reply.send(blocked);
        }
    });
}

struct Relay {
    ask: Sender<(Vec<Line>, Blocks)>,
    answers: Receiver<Vec<bool>>,
}

impl LineTest for Relay {
    fn test(&self, lines: &[Line], blocks: Blocks, blocked: &mut [bool]) {
        if !lines.is_empty() {
            self.ask.send((lines.to_vec(), blocks)).expect("the caller listens");
            blocked.copy_from_slice(&self.answers.recv().expect("the caller answers"));
        }
    }

    fn first_hit(&self, _: Line, _: Blocks) -> Option<LineHit> {
        None
    }
}
