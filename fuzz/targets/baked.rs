//! Baked levels.

#![no_main]

use aggro::Level;
use aggro_fuzz::{ARENA, mended, play_level, start};
use libfuzzer_sys::fuzz_target;

fuzz_target!(init: start(|| [ARENA.world().level().to_bytes()]), |file: &[u8]| {
    if let Ok(level) = Level::from_bytes(&mended(file)) {
        // A forged ray tree or navmesh need only be read, so they are made anew for play.
        play_level(Level::new(level.geometry().clone()));
    }
});
