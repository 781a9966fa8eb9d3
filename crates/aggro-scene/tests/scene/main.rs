//! Level files, scene files and the runner.

mod bake_corpus;
mod by_hand;
mod designer;
mod exports;
mod hunt_corpus;
mod level_corpus;
mod levels;
mod links;
mod paths_corpus;
mod refusals;
mod runner;
mod stories;

/// Compiles only if hosts can share these among threads, and print them.
#[test]
fn the_main_types_are_send_sync_and_debug() {
    use aggro_scene::aggro::{Error, Level, NavMesh, Replay, Snapshot, World, nav::Crowd};
    use aggro_scene::{LevelFile, Runner, Scene, SceneError};

    fn check<T: Send + Sync + std::fmt::Debug>() {}
    check::<(World, Level, Snapshot, Replay, Error, NavMesh, Crowd)>();
    check::<(Scene, Runner, LevelFile, SceneError)>();
}
