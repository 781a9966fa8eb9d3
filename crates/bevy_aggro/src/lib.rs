//! Runs an [`aggro::World`] in Bevy's fixed schedule.
//!
//! Add [`AggroPlugin`], and spawn [`Kind`]s, a level and [`Body`]s. Their transforms are read before
//! each step and written after it, and what happened comes out as [`AggroEvent`] messages. The rest of
//! the library is a call on the [`Aggro`] resource. The plugin decides nothing itself.

mod bodies;
mod events;
#[cfg(feature = "gizmos")]
mod gizmos;
mod kinds;
#[cfg(feature = "mesh")]
mod level;
mod poses;
mod world;

pub use aggro;
use aggro::WorldDef;
use bevy_app::{App, FixedPostUpdate, Plugin};
use bevy_ecs::prelude::*;
use bevy_time::{Fixed, Time};
pub use bodies::{Body, BodyId};
pub use events::{AggroError, AggroEvent};
#[cfg(feature = "gizmos")]
pub use gizmos::AggroGizmos;
pub use kinds::Kind;
#[cfg(feature = "toml")]
pub use kinds::KindsToml;
#[cfg(feature = "mesh")]
pub use level::LevelMesh;
pub use poses::{to_aggro, to_bevy};
pub use world::Aggro;

/// Adds the [`Aggro`] resource, and steps it once in each fixed tick.
///
/// The tick rate is that of `Time<Fixed>`.
#[derive(Clone, Debug)]
pub struct AggroPlugin {
    /// See [`WorldDef::seed`].
    pub seed: u64,
    /// See [`WorldDef::host_resolves_blows`].
    pub host_resolves_blows: bool,
    /// Whether your own system in [`AggroSystems::Step`] calls [`Aggro::step_with`], so that your
    /// physics answers the line tests. Default: false.
    pub host_steps: bool,
}

impl Default for AggroPlugin {
    fn default() -> Self {
        let WorldDef { seed, host_resolves_blows, .. } = WorldDef::default();
        Self { seed, host_resolves_blows, host_steps: false }
    }
}

/// The stages of a tick. They run in this order in `FixedPostUpdate`, and not while a level loads.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum AggroSystems {
    /// Kinds, and the bodies that were spawned, changed or despawned, go into the world.
    Prepare,
    /// The transforms that have changed go into the world.
    Read,
    /// The world advances by a tick.
    Step,
    /// Transforms, spawns, despawns and messages come out.
    Write,
}

impl Plugin for AggroPlugin {
    fn build(&self, app: &mut App) {
        use AggroSystems::{Prepare, Read, Step, Write};
        let Self { seed, host_resolves_blows, host_steps } = *self;
        let def = WorldDef { seed, host_resolves_blows, ..WorldDef::default() };
        let is_ready = |aggro: Res<Aggro>| !aggro.is_loading();
        let prepare = (
            world::renew,
            kinds::install,
            #[cfg(feature = "toml")]
            kinds::load,
            bodies::follow_changes,
            bodies::remove,
            bodies::spawn,
        );
        let write = (poses::write, bodies::adopt, events::send);
        app.insert_resource(Aggro::new(def))
            .init_resource::<Time<Fixed>>()
            .init_resource::<bodies::Departed>()
            .add_message::<AggroEvent>()
            .add_message::<AggroError>()
            .add_observer(bodies::unlink)
            .add_observer(bodies::depart)
            .configure_sets(FixedPostUpdate, (Prepare, Read, Step, Write).chain().run_if(is_ready))
            .add_systems(FixedPostUpdate, prepare.chain().in_set(Prepare))
            .add_systems(FixedPostUpdate, poses::read.in_set(Read))
            .add_systems(FixedPostUpdate, write.chain().in_set(Write));
        if !host_steps {
            app.add_systems(
                FixedPostUpdate,
                (|mut aggro: ResMut<Aggro>| aggro.step()).in_set(Step),
            );
        }
        #[cfg(feature = "mesh")]
        app.add_systems(FixedPostUpdate, level::collect.before(Prepare));
        #[cfg(feature = "gizmos")]
        app.add_plugins(gizmos::plugin);
    }
}

#[cfg(all(doctest, feature = "mesh", feature = "toml"))]
#[doc = include_str!("../../../docs/bevy.md")]
struct Guide;
