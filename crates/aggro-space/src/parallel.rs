//! The one place where aggro uses threads.
//!
//! Work runs on the current rayon pool. Callers cut it into jobs whose results do not depend on the
//! number of threads, and join the results in job order.

use std::ops::{Index, IndexMut};

use rayon::prelude::*;

/// The fewest ids that [`for_each_id`] gives a job, and the most jobs.
const IDS_PER_JOB: usize = 1024;
const MAX_JOBS: usize = 64;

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

/// A stretch of a column, indexed by the ids of the whole.
pub struct Window<'a, T> {
    first: u32,
    items: &'a mut [T],
}

impl<T> Index<u32> for Window<'_, T> {
    type Output = T;

    #[inline]
    fn index(&self, id: u32) -> &T {
        &self.items[(id - self.first) as usize]
    }
}

impl<T> IndexMut<u32> for Window<'_, T> {
    #[inline]
    fn index_mut(&mut self, id: u32) -> &mut T {
        &mut self.items[(id - self.first) as usize]
    }
}

/// Calls `work` with runs of the rising `ids`, each with a job and the stretch of `column` that it
/// names. Returns how many of `jobs` were used, which depends on the number of ids alone.
pub fn for_each_id<T: Send, J: Default + Send>(
    column: &mut [T],
    ids: &[u32],
    jobs: &mut Vec<J>,
    work: impl Fn(&mut J, &[u32], Window<T>) + Sync,
) -> usize {
    let count = (ids.len() / IDS_PER_JOB).clamp(1, MAX_JOBS);
    jobs.resize_with(jobs.len().max(count), J::default);
    share_out(&mut jobs[..count], ids, Window { first: 0, items: column }, &work);
    count
}

fn share_out<T: Send, J: Send>(
    jobs: &mut [J],
    ids: &[u32],
    window: Window<T>,
    work: &(impl Fn(&mut J, &[u32], Window<T>) + Sync),
) {
    if let [job] = jobs {
        return work(job, ids, window);
    }
    let (low_ids, high_ids) = ids.split_at(ids.len() * (jobs.len() / 2) / jobs.len());
    let (low_jobs, high_jobs) = jobs.split_at_mut(jobs.len() / 2);
    let (low, high) = window.items.split_at_mut((high_ids[0] - window.first) as usize);
    join(
        || share_out(low_jobs, low_ids, Window { first: window.first, items: low }, work),
        || share_out(high_jobs, high_ids, Window { first: high_ids[0], items: high }, work),
    );
}

/// Like [`join`] for work on `count` items. Little work stays on the calling thread.
pub fn join_for(count: usize, a: impl FnOnce() + Send, b: impl FnOnce() + Send) {
    if count < 2 * IDS_PER_JOB {
        a();
        b();
    } else {
        join(a, b);
    }
}

/// Does two different jobs, side by side if a thread is free.
pub fn join<A: Send, B: Send>(
    a: impl FnOnce() -> A + Send,
    b: impl FnOnce() -> B + Send,
) -> (A, B) {
    if rayon::current_num_threads() == 1 { (a(), b()) } else { rayon::join(a, b) }
}
