//! Replays.

#![no_main]

use aggro_fuzz::{ARENA, mended, play_on, start};
use aggro_scene::{Runner, Scene};
use libfuzzer_sys::fuzz_target;

const TICKS: usize = 20;

fn recording_from(tick: usize) -> Vec<u8> {
    let mut runner = ARENA.clone();
    (0..tick).for_each(|_| runner.step().unwrap());
    runner.start_recording();
    (0..TICKS).for_each(|_| runner.step().unwrap());
    runner.world().recording().unwrap()
}

fuzz_target!(init: start(|| [0, 50, 80, 125].map(recording_from)), |file: &[u8]| {
    // A step after a divergence goes on with the next call, so wrong hashes stop nothing.
    if let Ok(mut runner) = Scene::from_replay(&mended(file), "replay").and_then(Runner::new) {
        play_on(&mut runner, TICKS);
    }
});
