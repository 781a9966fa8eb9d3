//! Random numbers that depend on the seed, the entity and the tick, and on nothing else.

use aggro_space::Vec2;
use xxhash_rust::xxh3::xxh3_64;

use crate::clock::Clock;

/// What a number is drawn for, so that two draws in one tick are unrelated.
#[derive(Clone, Copy)]
pub(crate) enum Draw {
    Direction,
    Distance,
    Pause,
    Victim,
}

/// From 0 up to, but not including, 1.
pub(crate) fn chance(seed: u64, id: u32, clock: Clock, draw: Draw) -> f32 {
    let key = [seed, id.into(), clock.tick, draw as u64].map(u64::to_le_bytes);
    (xxh3_64(key.as_flattened()) >> 40) as f32 / (1 << 24) as f32
}

/// The direction on the ground plane after `turns` of a full circle, the same on every platform.
pub(crate) fn direction(turns: f32) -> Vec2 {
    let (sin, cos) = libm::sincosf(turns * std::f32::consts::TAU);
    Vec2::new(cos, sin)
}
