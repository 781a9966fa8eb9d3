//! A run as a file: the world's save, with the host's part of the scene in it.

use std::collections::BTreeMap;

use aggro::{Entity, Error, FileError, Obstacle, World};
use serde::{Deserialize, Serialize};

use super::Runner;
use super::motion::Motion;

/// Its layout is frozen like the save's own. The script goes by the time, so it may be edited.
#[derive(Serialize, Deserialize)]
struct Progress {
    /// The name and size of each spawn.
    spawns: Vec<(String, usize)>,
    helper_names: BTreeMap<Entity, String>,
    obstacles: BTreeMap<String, Obstacle>,
    motions: BTreeMap<Entity, Motion>,
}

impl Runner {
    /// The state of the run, for [`Self::load`]. [`World::load`] reads it too.
    pub fn save(&self) -> Vec<u8> {
        let progress = Progress {
            spawns: self.spawns().collect(),
            helper_names: self.helper_names.clone(),
            obstacles: self.obstacles.clone(),
            motions: self.motions.clone(),
        };
        let bytes = postcard::to_allocvec(&progress).expect("every length is known");
        self.world.save_with(&bytes)
    }

    /// Goes on from a saved run of this scene, whose kinds, routes and script may have been edited
    /// since. On failure, nothing has changed.
    pub fn load(&mut self, save: &[u8]) -> Result<(), Error> {
        let unfit = |cause: &str| Error::from(FileError::Unfit(cause.to_owned()));
        let Progress { spawns, helper_names, obstacles, mut motions } =
            postcard::from_bytes(World::host_data(save)?)
                .map_err(|_| unfit("it was not made from a scene"))?;
        if self.replay.is_some() || !self.spawns().eq(spawns) {
            return Err(unfit("it was made from a scene with other spawns"));
        }
        self.world.load(save)?;
        let Self { scene, world, grounds, bodies, .. } = self;
        motions.retain(|&who, motion| {
            let spawn = bodies.binary_search(&who).ok().map(|body| scene.cast.spawn_of(body));
            spawn.is_some_and(|spawn| motion.resume(who, spawn, world, grounds))
        });
        let played = scene.script.partition_point(|cue| scene.tick_at(cue.time) < world.ticks());
        (self.helper_names, self.obstacles, self.motions) = (helper_names, obstacles, motions);
        (self.played, self.notes, self.hand) = (played..played, Vec::new(), None);
        Ok(())
    }

    fn spawns(&self) -> impl Iterator<Item = (String, usize)> {
        self.scene.cast.spawns.iter().map(|spawn| (spawn.name.clone(), spawn.bodies()))
    }
}
