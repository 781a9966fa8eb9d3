//! Making and stepping a world.

use std::ffi::c_void;

use aggro::{Level, World};
use aggro_scene::Runner;

use super::level::LevelHandle;
use super::library::{Code, LineTestFn};
use crate::boundary::handles::{self, Object};
use crate::boundary::{Failure, Flag, HostLines, In, Out, Result, call, threads};

/// A smaller world steps faster than a worker thread wakes.
const SMALL_WORLD: usize = 256;

/// Entities on a level, advanced in fixed ticks.
pub type WorldHandle = usize;

pub(super) enum Game {
    Hosted(Box<World>),
    Scripted(Box<Runner>),
}

impl Object for Game {
    const NAME: &str = "world";
}

impl Game {
    pub(super) fn world(&self) -> &World {
        match self {
            Self::Hosted(world) => world,
            Self::Scripted(runner) => runner.world(),
        }
    }

    fn world_mut(&mut self) -> &mut World {
        match self {
            Self::Hosted(world) => world,
            Self::Scripted(runner) => runner.world_mut(),
        }
    }

    /// For what would leave a scene's script behind.
    pub(super) fn hosted(&mut self) -> Result<&mut World> {
        match self {
            Self::Hosted(world) => Ok(world),
            Self::Scripted(_) => Err(Failure::new(Code::Invalid, "a scene cannot do this")),
        }
    }

    fn step(&mut self) -> Result {
        match self {
            Self::Hosted(world) => world.step(),
            Self::Scripted(runner) => runner.step()?,
        }
        Ok(())
    }
}

pub(super) fn watch(world: WorldHandle, work: impl FnOnce(&Game) -> Result) -> Code {
    call(|| handles::read(world, work))
}

pub(super) fn look(world: WorldHandle, work: impl FnOnce(&World) -> Result) -> Code {
    watch(world, |game| work(game.world()))
}

pub(super) fn ask<T>(
    world: WorldHandle,
    out: Out<T>,
    work: impl FnOnce(&World) -> Result<T>,
) -> Code {
    look(world, |world| out.fill(|| work(world)))
}

pub(super) fn play(world: WorldHandle, work: impl FnOnce(&mut Game) -> Result) -> Code {
    call(|| handles::write(world, work))
}

pub(super) fn edit(world: WorldHandle, work: impl FnOnce(&mut World) -> Result) -> Code {
    play(world, |game| work(game.world_mut()))
}

/// The settings of a world. A null pointer is 30 ticks a second and seed 1.
#[repr(C)]
pub struct WorldDef {
    /// Decides where monsters wander and whom they pick at random.
    pub seed: u64,
    /// Ticks a second, from 1 to 1,000.
    pub tick_rate: u32,
    /// Whether a blow that lands is only reported, for the host to answer with `aggro_hit`.
    pub host_resolves_blows: Flag,
}

/// Makes an empty world on `level`.
#[unsafe(no_mangle)]
pub extern "C" fn aggro_world_new(
    level: LevelHandle,
    def: In<WorldDef>,
    world: Out<WorldHandle>,
) -> Code {
    call(|| {
        let def = def.optional()?.map_or_else(aggro::WorldDef::default, |def| aggro::WorldDef {
            seed: def.seed,
            tick_rate: def.tick_rate,
            host_resolves_blows: def.host_resolves_blows.get(),
            ..Default::default()
        });
        let level = handles::read(level, |level: &Level| Ok(level.clone()))?;
        world.fill(|| Ok(handles::add(Game::Hosted(World::new(level, &def)?.into()))))
    })
}

/// Advances the world by one tick. A scene first plays what its script has for this tick.
#[unsafe(no_mangle)]
pub extern "C" fn aggro_step(world: WorldHandle) -> Code {
    play(world, |game| match game.world().entity_count() {
        ..SMALL_WORLD => game.step(),
        _ => threads::run(|| game.step()),
    })
}

/// Like `aggro_step`, with every line test answered by `test`, which is passed `user`. Not for scenes.
#[unsafe(no_mangle)]
pub extern "C" fn aggro_step_with(world: WorldHandle, test: LineTestFn, user: *mut c_void) -> Code {
    play(world, |game| {
        let (world, host) = (game.hosted()?, HostLines::new(test, user)?);
        match world.entity_count() {
            ..SMALL_WORLD => world.step_with(&host),
            _ => threads::run_asking(&host, |lines| world.step_with(lines)),
        }
        Ok(())
    })
}

/// The clock and the size of a world.
#[repr(C)]
pub struct WorldInfo {
    /// The number of steps so far.
    pub ticks: u64,
    /// Ticks a second.
    pub tick_rate: u32,
    /// How many entities there are, the dead too.
    pub entity_count: u32,
    /// How many kinds there are. They are numbered from 0.
    pub kind_count: u32,
}

/// Reads the clock and the size of a world.
#[unsafe(no_mangle)]
pub extern "C" fn aggro_world_info(world: WorldHandle, info: Out<WorldInfo>) -> Code {
    ask(world, info, |world| {
        let (entity_count, kind_count) = (world.entity_count() as u32, world.kinds().len() as u32);
        Ok(WorldInfo {
            ticks: world.ticks(),
            tick_rate: world.tick_rate(),
            entity_count,
            kind_count,
        })
    })
}

/// A hash of the state. The same calls give the same hash, in any language and with any threads.
#[unsafe(no_mangle)]
pub extern "C" fn aggro_state_hash(world: WorldHandle, hash: Out<u64>) -> Code {
    ask(world, hash, |world| Ok(world.state_hash()))
}
