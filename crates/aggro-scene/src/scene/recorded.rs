//! A replay file as a scene: it has a level and a length, and its calls stand in for all the rest.

use std::path::Path;

use aggro::Replay;

use super::{Fault, Scene, SceneError};
use crate::read_stored;

impl Scene {
    /// The scene that plays a [recording](aggro::World::recording). [`Self::open`] takes one too.
    pub fn open_replay(path: impl AsRef<Path>) -> Result<Self, SceneError> {
        let path = path.as_ref();
        let bytes = read_stored(path)
            .map_err(|error| Fault::new(format!("cannot read it: {error}")).locate(path, ""))?;
        Ok(Self { sources: vec![path.to_owned()], ..Self::from_replay(&bytes, path)? })
    }

    /// The same, from the bytes of the file. Errors name `path`.
    pub fn from_replay(bytes: &[u8], path: impl AsRef<Path>) -> Result<Self, SceneError> {
        let path = path.as_ref();
        let (replay, world) =
            Replay::from_bytes(bytes).map_err(|error| Fault::new(error).locate(path, ""))?;
        Ok(Self {
            seconds: replay.end_tick() as f64 / f64::from(world.tick_rate()),
            tick_rate: world.tick_rate(),
            level: world.level().clone(),
            recorded: Some((replay, world)),
            ..Self::parse("about = 'a replay'", path)?
        })
    }
}
