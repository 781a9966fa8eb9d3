//! Writing down the host's calls.

use std::mem;
use std::sync::Arc;

use aggro_space::{Geometry, LineTest};

use super::answers::Witness;
use super::opening::Opening;
use super::{Call, FORMAT};
use crate::file::encode;
use crate::{Entity, Stage, World};

/// The state is hashed after every step, or for each so many entities once in as many steps.
const ENTITIES_PER_CHECK: usize = 1024;

/// A clone of a world does not record.
#[derive(Default)]
pub(in crate::world) struct Recording(Option<Box<Tape>>);

aggro_space::scratch!(Recording);

#[derive(Default)]
struct Tape {
    calls: Vec<u8>,
    steps: u64,
    /// The most ticks that the world has had.
    end: u64,
    /// That of the last opening.
    geometry: Option<Arc<Geometry>>,
}

impl Tape {
    fn write(&mut self, call: &Call) {
        self.calls = encode(call, mem::take(&mut self.calls));
    }
}

impl World {
    /// Begins to note the state and then every call that changes it, for a [`Replay`](crate::Replay).
    /// An earlier recording is dropped, so calling this now and then bounds the memory.
    pub fn start_recording(&mut self) {
        self.recording.0 = Some(Box::default());
        self.record_restart();
    }

    /// Drops the recording.
    pub fn stop_recording(&mut self) {
        self.recording.0 = None;
    }

    /// The recording so far, as a file that needs nothing else: it holds the level and the kinds.
    pub fn recording(&self) -> Option<Vec<u8>> {
        let tape = self.recording.0.as_ref()?;
        Some(FORMAT.seal(|header| {
            let mut bytes = encode(&(tape.steps, tape.end), header);
            bytes.extend(&tape.calls);
            encode(&Call::Check(self.state_hash()), bytes)
        }))
    }

    /// Gives an entity a name in the recording, if there is one. Others are called after their kind.
    pub fn record_name(&mut self, entity: Entity, name: &str) {
        self.record(|| Call::Name(entity, name));
    }

    /// Adds a line to the recording, if there is one. It is told with the next step.
    pub fn record_note(&mut self, note: &str) {
        self.record(|| Call::Note(note));
    }

    /// Each public method that changes the world begins with this, and calls no other that does.
    #[inline]
    pub(in crate::world) fn record<'a>(&mut self, call: impl FnOnce() -> Call<'a>) {
        if let Some(tape) = &mut self.recording.0 {
            tape.write(&call());
        }
    }

    pub(in crate::world) fn record_restart(&mut self) {
        let Some(mut tape) = self.recording.0.take() else { return };
        let geometry = self.level.shared_geometry();
        let is_new = tape.geometry.as_ref().is_none_or(|last| !Arc::ptr_eq(last, &geometry));
        tape.write(&Call::Restart(Opening::of(self, is_new)));
        (tape.geometry, tape.end) = (Some(geometry), tape.end.max(self.ticks()));
        self.recording.0 = Some(tape);
    }

    /// One tick, with the host's line tests or else the level's.
    pub(in crate::world) fn tick_on_record(
        &mut self,
        host: Option<&dyn LineTest>,
        done: &mut dyn FnMut(Stage),
    ) {
        let rays = self.level.shared_rays();
        // What the step does through public methods is no call of the host's.
        let Some(mut tape) = self.recording.0.take() else {
            return self.tick(host.unwrap_or(&*rays), done);
        };
        let witness = host.map(|host| Witness { host, answers: Default::default() });
        self.tick(witness.as_ref().map_or(&*rays, |witness| witness), done);
        tape.write(&Call::Step(witness.map(|witness| witness.answers.into_inner())));
        (tape.steps, tape.end) = (tape.steps + 1, tape.end.max(self.ticks()));
        if tape.steps.is_multiple_of((self.entity_count() / ENTITIES_PER_CHECK + 1) as u64) {
            tape.write(&Call::Check(self.state_hash()));
        }
        self.recording.0 = Some(tape);
    }
}
