//! Saves of scenes.

#![no_main]

use std::sync::LazyLock;

use aggro_fuzz::{mended, play_on, runners, start};
use aggro_scene::Runner;
use libfuzzer_sys::fuzz_target;

static RUNNERS: LazyLock<Vec<Runner>> = LazyLock::new(runners);

/// Without its derived data, which are dropped after any mutation and would only soak them up.
fn bare_save(runner: &Runner) -> Vec<u8> {
    let save = runner.save();
    let lengths: Vec<_> = (0..save.len()).collect();
    let is_too_short = |&length: &usize| runner.clone().load(&mended(&save[..length])).is_err();
    save[..lengths.partition_point(is_too_short)].to_vec()
}

fn seeds() -> Vec<Vec<u8>> {
    let mut seeds = Vec::new();
    for (index, mut runner) in runners().into_iter().enumerate() {
        let (parts, ticks) = (if index == 0 { 12 } else { 1 }, runner.scene().ticks() * 2 / 3);
        for _ in 0..parts {
            (0..ticks / parts).for_each(|_| runner.step().unwrap());
            seeds.push(bare_save(&runner));
        }
    }
    seeds
}

fuzz_target!(init: start(seeds), |file: &[u8]| {
    let file = mended(file);
    for mut runner in RUNNERS.iter().cloned() {
        if runner.load(&file).is_ok() {
            return play_on(&mut runner, 24);
        }
    }
});
