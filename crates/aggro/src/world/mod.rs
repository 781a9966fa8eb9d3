//! The world: it owns the stages, and is the only thing that the host talks to.

mod damage;
mod def;
mod hash;
mod input;
mod query;
mod step;

use aggro_interest::Interest;
use aggro_nav::Crowd;
use aggro_senses::Sight;

pub use def::{SpawnDef, WorldDef};
pub use query::{Status, Steering};

use crate::bodies::Bodies;
use crate::brain::{Brain, Thoughts};
use crate::clock::Clock;
use crate::combat::{Blows, Combat};
use crate::error::check_range;
use crate::health::Health;
use crate::kind::Kinds;
use crate::presence::Presence;
use crate::{Error, Event, FactionId, KindDef, KindId, Level};

/// Entities on a level, advanced in fixed ticks.
///
/// Calls between steps take effect at once, and their events are reported by the next step. A step
/// runs on the current rayon pool: by default, on all cores. A clone is an independent world that
/// shares the level's data.
#[derive(Clone)]
pub struct World {
    level: Level,
    kinds: Kinds,
    clock: Clock,
    host_resolves_blows: bool,

    bodies: Bodies,
    health: Vec<Health>,
    presence: Presence,
    sight: Sight,
    brain: Brain,
    crowd: Crowd,
    combat: Combat,
    interest: Interest,
    /// The events so far of the running tick or, between steps, of the next one.
    events: Vec<Event>,
    last_events: Vec<Event>,

    scratch: Scratch,
}

/// Buffers that carry nothing from one tick to the next.
#[derive(Clone, Default)]
struct Scratch {
    thoughts: Thoughts,
    blows: Blows,
}

impl World {
    /// An empty world on `level`.
    pub fn new(level: Level, def: &WorldDef) -> Result<Self, Error> {
        check_range("tick_rate", def.tick_rate, 1..=1000)?;
        let mut world = Self {
            level,
            kinds: Kinds::default(),
            clock: Clock { tick_rate: def.tick_rate, tick: 0 },
            host_resolves_blows: def.host_resolves_blows,
            bodies: Bodies::default(),
            health: Vec::new(),
            presence: Presence::default(),
            sight: Sight::new(),
            brain: Brain::new(def.sleep),
            crowd: Crowd::new(),
            combat: Combat::default(),
            interest: Interest::new(),
            events: Vec::new(),
            last_events: Vec::new(),
            scratch: Scratch::default(),
        };
        if let Some(simd_level) = def.simd_level {
            world.level.set_simd_level(simd_level);
            world.sight.set_simd_level(simd_level);
            world.crowd.set_simd_level(simd_level);
            world.interest.set_simd_level(simd_level);
        }
        Ok(world)
    }

    /// Checks a kind and adds it.
    pub fn add_kind(&mut self, name: &str, def: &KindDef) -> Result<KindId, Error> {
        self.kinds.add(name, def, self.clock, &mut self.sight)
    }

    /// The kind named `name`.
    pub fn find_kind(&self, name: &str) -> Option<KindId> {
        self.kinds.find(name)
    }

    /// The name that a kind was added with.
    pub fn kind_name(&self, kind: KindId) -> Result<&str, Error> {
        Ok(&self.kinds.get(kind)?.name)
    }

    /// The definition that a kind was added with.
    pub fn kind_def(&self, kind: KindId) -> Result<&KindDef, Error> {
        Ok(&self.kinds.get(kind)?.def)
    }

    /// The faction named `name`. A faction exists once a kind belongs to it.
    pub fn find_faction(&self, name: &str) -> Result<FactionId, Error> {
        self.kinds.factions.find(name).ok_or_else(|| Error::UnknownFaction(name.to_owned()))
    }

    /// The name of a faction of this world.
    pub fn faction_name(&self, faction: FactionId) -> Option<&str> {
        self.kinds.factions.name(faction)
    }

    /// Makes two factions allies, or enemies again.
    pub fn set_allied(&mut self, a: FactionId, b: FactionId, allied: bool) {
        self.kinds.factions.relations.set_allied(a.0, b.0, allied);
        self.sight.set_factions(&self.kinds.factions.relations);
        self.brain.wake_all();
    }

    /// The level, with the navmeshes baked so far.
    pub fn level(&self) -> &Level {
        &self.level
    }

    /// Bakes the navmesh for bodies of `kind`, unless it exists. Returns its place in
    /// [`Level::navmeshes`]. Spawning a monster does this too.
    pub fn bake_for(&mut self, kind: KindId) -> Result<usize, Error> {
        self.level.bake_for(&self.kinds.get(kind)?.def)
    }

    /// Ticks a second.
    pub fn tick_rate(&self) -> u32 {
        self.clock.tick_rate
    }

    /// The number of steps so far, which is the number of the next tick.
    pub fn ticks(&self) -> u64 {
        self.clock.tick
    }
}
