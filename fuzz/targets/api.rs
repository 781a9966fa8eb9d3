//! Calls of `World` with absurd values.

#![no_main]

use aggro_fuzz::{ARENA, examine, make_calls, start};
use libfuzzer_sys::fuzz_target;
use xxhash_rust::xxh3::xxh3_64;

fn noise(seed: u8) -> Vec<u8> {
    (0..200).map(|index| xxh3_64(&[seed, index]) as u8).collect()
}

fuzz_target!(init: start(|| (0..100).map(noise)), |bytes: &[u8]| {
    let mut world = ARENA.world().clone();
    make_calls(&mut world, bytes);
    examine(&mut world);
});
