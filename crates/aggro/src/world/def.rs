//! The settings of a world, and of a new entity.

use aggro_space::Vec3;

use crate::{KindId, SimdLevel};

/// The settings of a [`World`](crate::World).
#[derive(Clone, Debug)]
pub struct WorldDef {
    /// Ticks a second, from 1 to 1,000. Default: 30.
    pub tick_rate: u32,
    /// Decides where monsters wander and whom they pick at random. Default: 1.
    pub seed: u64,
    /// Whether a blow that lands is only reported, as [`Event::Blow`](crate::Event::Blow), for the
    /// host to answer with [`World::hit`](crate::World::hit). Default: false.
    pub host_resolves_blows: bool,
    /// Whether monsters with nothing to do fall asleep. It changes no outcome. Default: true.
    pub sleep: bool,
    /// One of [`simd_levels`](crate::simd_levels). It changes no outcome. Default: the best.
    pub simd_level: Option<SimdLevel>,
}

impl Default for WorldDef {
    fn default() -> Self {
        Self { tick_rate: 30, seed: 1, host_resolves_blows: false, sleep: true, simd_level: None }
    }
}

/// A new entity.
#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct SpawnDef {
    /// What it is.
    pub kind: KindId,
    /// Its feet. A monster is placed on the nearest walkable point within 2 m, which is its home.
    pub position: Vec3,
    /// Where it looks; any length but 0. Default: +Z.
    pub facing: Vec3,
    /// Entities on different layers never meet. Default: 0.
    pub layer: u32,
    /// Whether the host moves this monster, by its [`Steering`](crate::Steering). Entities without a
    /// brain are always moved by the host. Such a monster needs no ground in the level. Default: false.
    pub host_moved: bool,
}

impl SpawnDef {
    /// An entity of `kind` at `position`, with the defaults.
    pub fn new(kind: KindId, position: Vec3) -> Self {
        Self { kind, position, facing: Vec3::Z, layer: 0, host_moved: false }
    }
}
