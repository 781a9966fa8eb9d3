//! Snapshots, saves and recordings.

use aggro_scene::Runner;

use super::level::BytesHandle;
use super::library::Code;
use super::world::{Game, WorldHandle, edit, play, watch};
use crate::boundary::handles::{self, Object};
use crate::boundary::{Failure, Items, Out, threads};

/// The whole state of a world at one moment, in memory.
pub type SnapshotHandle = usize;

enum Moment {
    Hosted(Box<aggro::Snapshot>),
    Scripted(Box<Runner>),
}

impl Object for Moment {
    const NAME: &str = "snapshot";
}

impl Moment {
    fn of(game: &Game) -> Self {
        match game {
            Game::Hosted(world) => Self::Hosted(world.snapshot().into()),
            Game::Scripted(runner) => Self::Scripted(runner.clone()),
        }
    }
}

/// Copies the state of a world, with its kinds and doors.
#[unsafe(no_mangle)]
pub extern "C" fn aggro_snapshot(world: WorldHandle, snapshot: Out<SnapshotHandle>) -> Code {
    watch(world, |game| snapshot.fill(|| Ok(handles::add(Moment::of(game)))))
}

/// Like `aggro_snapshot`, into the memory of an old one, which is faster.
#[unsafe(no_mangle)]
pub extern "C" fn aggro_snapshot_into(world: WorldHandle, snapshot: SnapshotHandle) -> Code {
    watch(world, |game| {
        handles::write(snapshot, |moment| {
            match (game, moment) {
                (Game::Hosted(world), Moment::Hosted(old)) => world.snapshot_into(old),
                (_, moment) => *moment = Moment::of(game),
            }
            Ok(())
        })
    })
}

/// Goes back, or forward, to a snapshot. The same calls then give the same events, state and entities
/// as they did the first time. So forget the entities and obstacles that were made after it.
/// A scene stops recording.
#[unsafe(no_mangle)]
pub extern "C" fn aggro_restore(world: WorldHandle, snapshot: SnapshotHandle) -> Code {
    play(world, |game| {
        handles::read(snapshot, |moment| {
            match (game, moment) {
                (Game::Hosted(world), Moment::Hosted(then)) => world.restore(then),
                (Game::Scripted(runner), Moment::Scripted(then)) => runner.clone_from(then),
                _ => return Err(Failure::new(Code::Invalid, "only one of the two is of a scene")),
            }
            Ok(())
        })
    })
}

/// Writes the state as a checksummed file. It names the level and the kinds, and holds neither.
#[unsafe(no_mangle)]
pub extern "C" fn aggro_save(world: WorldHandle, bytes: Out<BytesHandle>) -> Code {
    let save = |game: &Game| match game {
        Game::Hosted(world) => world.save(),
        Game::Scripted(runner) => runner.save(),
    };
    watch(world, |game| bytes.fill(|| Ok(handles::add(save(game)))))
}

/// Takes on a saved state. The world must have the same level and tick rate, and kinds of the same
/// names. The entities and obstacles of the saved world are valid again.
#[unsafe(no_mangle)]
pub extern "C" fn aggro_load(world: WorldHandle, bytes: Items<u8>, count: usize) -> Code {
    play(world, |game| {
        let bytes = bytes.get(count)?;
        Ok(threads::run(|| match game {
            Game::Hosted(world) => world.load(bytes),
            Game::Scripted(runner) => runner.load(bytes),
        })?)
    })
}

/// Begins to note the state and then every call that changes it. An earlier recording is dropped.
#[unsafe(no_mangle)]
pub extern "C" fn aggro_start_recording(world: WorldHandle) -> Code {
    play(world, |game| {
        match game {
            Game::Hosted(world) => world.start_recording(),
            Game::Scripted(runner) => runner.start_recording(),
        }
        Ok(())
    })
}

/// Drops the recording.
#[unsafe(no_mangle)]
pub extern "C" fn aggro_stop_recording(world: WorldHandle) -> Code {
    edit(world, |world| {
        world.stop_recording();
        Ok(())
    })
}

/// The recording so far, as a .replay file that needs nothing else.
#[unsafe(no_mangle)]
pub extern "C" fn aggro_recording(world: WorldHandle, bytes: Out<BytesHandle>) -> Code {
    let none = || Failure::new(Code::Invalid, "the world is not recording");
    watch(world, |game| bytes.fill(|| game.world().recording().map(handles::add).ok_or_else(none)))
}
