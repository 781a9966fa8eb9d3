//! Timing a call, and a run of ticks.

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use aggro::{Event, StageTimes};
use cpu_time::ThreadTime;

use crate::site::Game;
use crate::table::{Figure, duration};

/// Quick work is repeated for this long, and the fastest round counts.
const REPEAT_FOR: Duration = Duration::from_millis(150);
const TICKS: usize = 30;
/// A run is cut short after this long, if it has shown what it should.
const RUN_FOR: Duration = Duration::from_millis(2500);
/// A run that has not shown it by then has failed.
const MOST_TICKS: usize = 600;

/// The lesser of two clocks: the thread's leaves out other programs, and the wall's is quicker to read.
pub fn seconds(work: impl FnOnce()) -> f64 {
    let start = ThreadTime::now();
    common::seconds(work).min(start.elapsed().as_secs_f64())
}

pub fn fastest(mut round: impl FnMut() -> Figure) -> Figure {
    let (start, mut best) = (Instant::now(), round());
    while start.elapsed() < REPEAT_FOR {
        best = std::cmp::min_by(best, round(), |a, b| a.seconds.total_cmp(&b.seconds));
    }
    best
}

/// The time of `call`, over `count` of `items` from all parts of the list. It returns whether it had
/// a result, which some call must have.
pub fn per_call<T: Copy>(items: &[T], count: usize, mut call: impl FnMut(T) -> bool) -> Figure {
    let items = items.iter().step_by(items.len().div_ceil(count)).copied();
    let items: Vec<_> = items.cycle().take(count).collect();
    fastest(|| {
        let mut results = 0;
        let taken = seconds(|| results = items.iter().filter(|&&item| call(item)).count());
        assert!(std::hint::black_box(results) > 0, "no call had a result");
        Figure::each(taken, count)
    })
}

/// The time for each entity and tick, of the host's calls and the step. The first step is shown
/// apart. `proof` picks the events that show the work was done.
pub fn per_tick(
    new_game: impl Fn() -> Game,
    host: impl Fn(&mut Game),
    proof: impl Fn(&Event) -> bool,
) -> Figure {
    fastest(|| {
        let mut game = new_game();
        let (first, start) = (seconds(|| game.world.step()), Instant::now());
        let mut proofs = game.world.events().iter().filter(|event| proof(event)).count();
        let (mut ticks, mut parts) = (Vec::new(), BTreeMap::new());
        while proofs == 0 || ticks.len() < TICKS && start.elapsed() < RUN_FOR {
            assert!(ticks.len() < MOST_TICKS, "the work was never done");
            let (mut times, mut hosting) = (StageTimes::default(), 0.0);
            ticks.push(seconds(|| {
                hosting = common::seconds(|| host(&mut game));
                game.world.step_timed(&mut times);
            }));
            let stages = times.iter().map(|(stage, time)| (stage.name(), time.as_secs_f64()));
            for (part, time) in stages.chain([("host", hosting)]) {
                *parts.entry(part).or_default() += time;
            }
            proofs += game.world.events().iter().filter(|event| proof(event)).count();
        }
        let total: f64 = ticks.iter().sum();
        let note = format!(
            "{} ticks: first {}, mean {}, worst {}; {}",
            ticks.len(),
            duration(first),
            duration(total / ticks.len() as f64),
            duration(ticks.iter().copied().fold(0.0, f64::max)),
            dearest(parts)
        );
        Figure { note, ..Figure::each(total, ticks.len() * game.world.entity_count()) }
    })
}

/// Names the part that took longest, with its share.
fn dearest(parts: BTreeMap<&str, f64>) -> String {
    let total: f64 = parts.values().sum();
    let (part, time) = parts.into_iter().max_by(|a, b| a.1.total_cmp(&b.1)).expect("some parts");
    format!("{:.0}% {part}", 100.0 * time / total)
}
