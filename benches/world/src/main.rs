//! Whole steps of a `World`, for the jobs that no peer does.

mod bosses;
mod fight;
mod guards;
mod load;
mod rollback;
mod scale;

use std::alloc::System;

use aggro::{Event, World};
use common::{Row, Timings};
use stats_alloc::{INSTRUMENTED_SYSTEM, StatsAlloc};

#[global_allocator]
static ALLOCATOR: &StatsAlloc<System> = &INSTRUMENTED_SYSTEM;

const WARM_UP_TICKS: u32 = 150;
const TIMED_TICKS: u32 = 600;

/// What to call some events in the note, and which they are.
type Label = (&'static str, fn(&Event) -> bool);

fn main() {
    common::run(&[
        ("fight", fight::measure),
        ("guards", guards::measure),
        ("bosses", bosses::measure),
        ("load", load::measure),
        ("scale", scale::ten_towns),
        ("sleepers", scale::sleepers),
        ("small", scale::small),
        ("rollback-1k", rollback::small),
        ("rollback-100k", rollback::large),
    ]);
}

fn bytes_in_use() -> usize {
    let stats = ALLOCATOR.stats();
    stats.bytes_allocated - stats.bytes_deallocated
}

/// Times the host's calls and the step together. The note counts the events that `labels` name, each
/// of which must occur: a world in which nothing happens would be quick.
fn measure(world: &mut World, mut host: impl FnMut(&mut World), labels: &[Label]) -> Row {
    let (mut timings, mut counts) = (Timings::default(), vec![0; labels.len()]);
    for tick in 0..WARM_UP_TICKS + TIMED_TICKS {
        let mut round = || {
            host(world);
            world.step();
        };
        if tick < WARM_UP_TICKS {
            round();
            continue;
        }
        timings.time(round);
        for (count, (_, matches)) in counts.iter_mut().zip(labels) {
            *count += world.events().iter().filter(|event| matches(event)).count();
        }
    }
    assert!(counts.iter().all(|&count| count > 0), "something never happened: {counts:?}");
    let counted: Vec<_> =
        counts.iter().zip(labels).map(|(count, (label, _))| format!("{count} {label}")).collect();
    let note = format!(
        "99th percentile {:.2} ms; in {TIMED_TICKS} ticks: {}",
        timings.percentile(99) * 1e3,
        counted.join(", ")
    );
    Row::alone("ms", timings.median() * 1e3, note)
}
