//! The one place where aggro uses threads.
//!
//! Work runs on the current rayon pool. Callers cut it into jobs whose results do not depend on the
//! number of threads, and join the results in job order.

use rayon::prelude::*;

/// Calls `work` with each job and its index. A single job stays on the calling thread.
pub fn for_each<T: Send>(jobs: &mut [T], work: impl Fn(usize, &mut T) + Sync) {
    for_each_chunk(jobs, 1, |index, job| work(index, &mut job[0]));
}

/// Calls `work` with each run of `chunk_len` items, and the index of the run's first item.
pub fn for_each_chunk<T: Send>(
    items: &mut [T],
    chunk_len: usize,
    work: impl Fn(usize, &mut [T]) + Sync,
) {
    let run = |(index, chunk)| work(index * chunk_len, chunk);
    if items.len() <= chunk_len || rayon::current_num_threads() == 1 {
        items.chunks_mut(chunk_len).enumerate().for_each(run);
    } else {
        items.par_chunks_mut(chunk_len).enumerate().for_each(run);
    }
}

/// Does two different jobs, side by side if a thread is free.
pub fn join<A: Send, B: Send>(
    a: impl FnOnce() -> A + Send,
    b: impl FnOnce() -> B + Send,
) -> (A, B) {
    rayon::join(a, b)
}
