//! The world: it owns the stages, and is the only thing that the host talks to.

mod bearings;
mod casting;
mod control;
mod damage;
mod def;
mod effects;
mod explain;
mod hash;
mod input;
mod kinds;
mod life;
mod links;
mod query;
mod replay;
mod resume;
mod save;
mod scenery;
mod snapshot;
mod stages;
mod stealth;
mod step;

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::fmt;
use std::sync::Arc;

use aggro_interest::{Interest, InterestEvent};
use aggro_nav::Crowd;
use aggro_senses::Sight;

pub use casting::Casting;
pub use def::{SpawnDef, WorldDef};
pub use explain::MonsterExplanation;
pub use links::Crossing;
pub use query::{Status, Steering};
pub use replay::Replay;
pub use snapshot::Snapshot;
pub use stages::{Stage, StageTimes};
pub use stealth::Noise;

use crate::bodies::Bodies;
use crate::brain::{Brain, Thoughts};
use crate::clock::{Clock, Time};
use crate::combat::{Blows, Combat};
use crate::conditions::{Conditions, Symptoms};
use crate::error::check_range;
use crate::health::Health;
use crate::kind::Kinds;
use crate::presence::Presence;
use crate::skills::{Skills, Spellwork};
use crate::{Entity, Error, Event, Level, SimdLevel};
use life::Fate;
use replay::{Call, Recording};

/// Borrows what the stages may read, field by field, so that each can still change its own state.
macro_rules! around {
    ($world:ident, $lines:expr) => {
        crate::surroundings::Surroundings {
            facts: crate::surroundings::Facts {
                clock: $world.clock,
                seed: $world.seed,
                kinds: &$world.kinds,
                bodies: &$world.bodies,
                health: &$world.health,
                presence: &$world.presence,
                sight: &$world.sight,
                crowd: &$world.crowd,
                navmeshes: $world.level.navmeshes(),
            },
            lines: $lines,
        }
    };
}
use around as surroundings;

/// Entities on a level, advanced in fixed ticks.
///
/// Calls between steps take effect at once, and their events are reported by the next step. A step
/// runs on the current rayon pool: by default, on all cores. A clone is an independent world that
/// shares the level's data.
#[derive(educe::Educe)]
#[educe(Clone)]
pub struct World {
    level: Level,
    kinds: Arc<Kinds>,
    clock: Clock,
    seed: u64,
    host_resolves_blows: bool,
    simd_level: Option<SimdLevel>,

    bodies: Bodies,
    health: Vec<Health>,
    presence: Presence,
    sight: Sight,
    brain: Brain,
    crowd: Crowd,
    combat: Combat,
    skills: Skills,
    conditions: Conditions,
    /// Earliest first.
    fates: BinaryHeap<Reverse<(Time, Entity, Fate)>>,
    interest: Interest,
    /// The events so far of the running tick or, between steps, of the next one.
    news: Vec<Event>,
    /// The events of the last step.
    reported: Vec<Event>,

    scratch: Scratch,
    recording: Recording,
}

/// Buffers that carry nothing from one tick to the next.
#[derive(Default)]
struct Scratch {
    thoughts: Thoughts,
    blows: Blows,
    spellwork: Spellwork,
    symptoms: Symptoms,
    changes: Vec<InterestEvent>,
}

aggro_space::scratch!(Scratch);

impl fmt::Debug for World {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("World")
            .field("ticks", &self.ticks())
            .field("tick_rate", &self.tick_rate())
            .field("entities", &self.entity_count())
            .finish_non_exhaustive()
    }
}

impl World {
    /// The longest run: 317 years at 1,000 ticks a second.
    pub const MAX_TICKS: u64 = 10_000_000_000_000;

    /// An empty world on `level`.
    pub fn new(level: Level, def: &WorldDef) -> Result<Self, Error> {
        check_range("tick_rate", def.tick_rate, 1..=1000)?;
        let mut world = Self {
            level,
            kinds: Arc::default(),
            clock: Clock { tick_rate: def.tick_rate, tick: 0 },
            seed: def.seed,
            host_resolves_blows: def.host_resolves_blows,
            simd_level: def.simd_level,
            bodies: Bodies::default(),
            health: Vec::new(),
            presence: Presence::default(),
            sight: Sight::new(),
            brain: Brain::new(def.sleep),
            crowd: Crowd::new(),
            combat: Combat::default(),
            skills: Skills::default(),
            conditions: Conditions::default(),
            fates: BinaryHeap::new(),
            interest: Interest::new(),
            news: Vec::new(),
            reported: Vec::new(),
            scratch: Scratch::default(),
            recording: Recording::default(),
        };
        if let Some(simd_level) = def.simd_level {
            world.level.set_simd_level(simd_level);
            world.sight.set_simd_level(simd_level);
            world.crowd.set_simd_level(simd_level);
            world.interest.set_simd_level(simd_level);
        }
        Ok(world)
    }

    fn def(&self) -> WorldDef {
        let Self { seed, host_resolves_blows, simd_level, .. } = *self;
        let (tick_rate, sleep) = (self.tick_rate(), self.brain.may_sleep);
        WorldDef { tick_rate, seed, host_resolves_blows, sleep, simd_level }
    }

    /// Ends a change that was tried on another world. The recording goes on.
    fn replace_with(&mut self, other: Self) {
        *self = Self { recording: std::mem::take(&mut self.recording), ..other };
    }

    /// The level, with the navmeshes baked so far.
    pub fn level(&self) -> &Level {
        &self.level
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{AttackDef, BrainDef, Geometry, KindDef, Vec3};

    #[test]
    fn a_fight_at_the_last_ticks_goes_as_one_at_the_first() {
        let [first, last] = [0, World::MAX_TICKS - 3000].map(|start| {
            let mut floor = Geometry::new();
            floor.add_floor(20.0, 20.0).unwrap();
            let def = WorldDef { tick_rate: 1000, ..WorldDef::default() };
            let mut world = World::new(Level::new(floor), &def).unwrap();
            world.clock.tick = start;
            let (brain, attack) = (Some(BrainDef::default()), Some(AttackDef::default()));
            let monster = KindDef { brain, attack, ..KindDef::default() };
            for (name, def, z) in [("monster", monster, 0.0), ("hero", KindDef::default(), 4.0)] {
                let kind = world.add_kind(name, &def).unwrap();
                world.spawn(&SpawnDef::new(kind, Vec3::Z * z)).unwrap();
            }
            let tick = |_| {
                world.step();
                world.events().to_vec()
            };
            (0..3000).map(tick).collect::<Vec<_>>()
        });
        let hits = first.iter().flatten().filter(|event| matches!(event, Event::Hit { .. }));
        assert_eq!(hits.count(), 3);
        assert_eq!(last, first);
    }
}
