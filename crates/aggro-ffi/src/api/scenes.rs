//! Worlds that a scene sets up and plays.

use aggro_scene::{Runner, Scene, SceneError};

use super::entities::{Entity, id};
use super::library::Code;
use super::world::{Game, WorldHandle, watch};
use crate::boundary::{Failure, Flag, Out, Result, Text, call, handles, threads};

fn start(
    world: Out<WorldHandle>,
    read: impl FnOnce() -> std::result::Result<Scene, SceneError> + Send,
) -> Result {
    world.fill(|| Ok(handles::add(Game::Scripted(threads::run(|| Runner::new(read()?))?.into()))))
}

fn with_runner(world: WorldHandle, work: impl FnOnce(&Runner) -> Result) -> Code {
    watch(world, |game| match game {
        Game::Scripted(runner) => work(runner),
        Game::Hosted(_) => Err(Failure::new(Code::Invalid, "the world is not a scene")),
    })
}

/// Makes the world of a built-in scene, a scene file or a replay file. `aggro_step` plays it.
#[unsafe(no_mangle)]
pub extern "C" fn aggro_scene_open(name_or_path: Text, world: Out<WorldHandle>) -> Code {
    call(|| {
        let name_or_path = name_or_path.get()?;
        start(world, || Scene::open(name_or_path))
    })
}

/// Makes the world of the scene in `toml`. Errors name `path`, and a level file is looked for beside it.
#[unsafe(no_mangle)]
pub extern "C" fn aggro_scene_parse(toml: Text, path: Text, world: Out<WorldHandle>) -> Code {
    call(|| {
        let (toml, path) = (toml.get()?, path.get()?);
        start(world, || Scene::parse(toml, path))
    })
}

/// Whether the scene's time has been played. Further steps are allowed.
#[unsafe(no_mangle)]
pub extern "C" fn aggro_scene_is_finished(world: WorldHandle, finished: Out<Flag>) -> Code {
    with_runner(world, |runner| finished.fill(|| Ok(runner.is_finished().into())))
}

/// The body that the scene calls `name`.
#[unsafe(no_mangle)]
pub extern "C" fn aggro_scene_find(world: WorldHandle, name: Text, entity: Out<Entity>) -> Code {
    with_runner(world, |runner| entity.fill(|| Ok(runner.find(name.get()?)?.to_bits())))
}

/// What the scene calls a body.
#[unsafe(no_mangle)]
pub extern "C" fn aggro_scene_name_of(world: WorldHandle, entity: Entity, name: Out<Text>) -> Code {
    with_runner(world, |runner| name.lend(runner.name(id(entity)?)))
}
