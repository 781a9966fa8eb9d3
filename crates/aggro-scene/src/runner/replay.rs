//! Recording a run, and playing a recording in place of a script.

use std::sync::Arc;

use aggro::{Replay, World};

use super::Runner;
use crate::scene::Fault;
use crate::{Scene, SceneError};

impl Runner {
    /// Has the world [record](World::start_recording) from now on, with the scene's names and notes.
    pub fn start_recording(&mut self) {
        self.world.start_recording();
        for &body in &self.bodies {
            self.world.record_name(body, &self.names[body.index()]);
        }
    }

    pub(super) fn of_replay(scene: Arc<Scene>, replay: Replay, world: World) -> Self {
        let mut runner = Self { replay: Some(replay), ..Self::on(scene, world) };
        runner.name_recorded();
        let (bodies, names): (Vec<_>, Vec<_>) =
            std::mem::take(&mut runner.helper_names).into_iter().unzip();
        let by_index = Arc::make_mut(&mut runner.names);
        for (body, name) in bodies.iter().zip(names) {
            by_index.resize(body.index() + 1, String::new());
            by_index[body.index()] = name;
        }
        Self { bodies, ..runner }
    }

    /// Plays the next recorded step, if there is one.
    pub(super) fn step_replay(&mut self) -> Result<bool, SceneError> {
        let Some(replay) = self.replay.as_mut().filter(|replay| !replay.is_finished()) else {
            return Ok(false);
        };
        replay.step(&mut self.world).map_err(|error| self.scene.locate(Fault::new(error)))?;
        (self.stage_times, self.notes) = (replay.stage_times(), replay.notes().to_vec());
        self.name_recorded();
        Ok(true)
    }

    /// What the host has not named is called after its kind.
    fn name_recorded(&mut self) {
        let Some(replay) = &self.replay else { return };
        let is_late = |body| self.bodies.binary_search(body).is_err();
        for body in replay.spawned().iter().filter(|body| is_late(body)) {
            let name = format!("{}#{}", self.kind_name(*body), self.helper_names.len());
            self.helper_names.entry(*body).or_insert(name);
        }
        for (body, name) in replay.names() {
            self.helper_names.entry(*body).and_modify(|known| known.clone_from(name));
        }
    }
}
