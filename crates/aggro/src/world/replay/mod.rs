//! A recording as a file: the number of its steps, its last tick, and one [`Call`] after another.

mod answers;
mod call;
mod opening;
mod record;

use std::fmt;
use std::sync::Arc;

use aggro_space::LineTest;

pub(super) use call::Call;
pub(super) use record::Recording;

use crate::file::{Format, decode_front};
use crate::{Entity, Error, FileError, Level, StageTimes, World, WorldDef};

const FORMAT: Format = Format { tag: *b"play", name: "a replay", version: 1 };

/// Makes the calls of a [`World::recording`] again, and checks that they lead to the same states.
///
/// ```
/// # use aggro::*;
/// # let mut world = World::new(Level::default(), &WorldDef::default())?;
/// world.start_recording();
/// world.step();
/// let file = world.recording().unwrap();
///
/// let (mut replay, mut again) = Replay::from_bytes(&file)?;
/// while !replay.is_finished() {
///     replay.step(&mut again)?;
/// }
/// assert_eq!(again.state_hash(), world.state_hash());
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone)]
pub struct Replay {
    calls: Arc<[u8]>,
    played: usize,
    steps_left: u64,
    end: u64,
    spawned: Vec<Entity>,
    names: Vec<(Entity, String)>,
    notes: Vec<String>,
    stage_times: StageTimes,
}

impl fmt::Debug for Replay {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Replay")
            .field("steps_left", &self.steps_left)
            .field("end_tick", &self.end)
            .finish_non_exhaustive()
    }
}

impl Replay {
    /// A replay, and the world as the host had set it up before the first recorded step.
    pub fn from_bytes(file: &[u8]) -> Result<(Self, World), Error> {
        let ((steps_left, end), calls) = decode_front(FORMAT.open(file)?.1)?;
        let (spawned, names, notes, stage_times) = Default::default();
        let calls = calls.into();
        let mut replay =
            Self { calls, played: 0, steps_left, end, spawned, names, notes, stage_times };
        let mut world = World::new(Level::default(), &WorldDef::default())?;
        replay.play_while(&mut world, |call| call.is_setup())?;
        replay.check_end(&world)?;
        Ok((replay, world))
    }

    /// Makes the calls up to the next step, and that step. Fails with [`Error::Diverged`] if the
    /// state is then not the recorded one. Once the replay is finished, it does nothing.
    pub fn step(&mut self, world: &mut World) -> Result<(), Error> {
        if self.is_finished() {
            return Ok(());
        }
        (self.spawned, self.names, self.notes) = Default::default();
        let mut has_stepped = false;
        self.play_while(world, |call| {
            let goes_on = !has_stepped || matches!(call, Call::Check(_));
            has_stepped |= matches!(call, Call::Step(_));
            goes_on
        })?;
        FileError::unless(has_stepped, "steps")?;
        self.steps_left -= 1;
        self.check_end(world)
    }

    /// The last hash comes after whatever the host did last, which is tried on a copy.
    fn check_end(&self, world: &World) -> Result<(), Error> {
        if !self.is_finished() || self.played == self.calls.len() {
            return Ok(());
        }
        self.clone().play_while(&mut world.clone(), |_| true)
    }

    fn play_while(
        &mut self,
        world: &mut World,
        mut goes_on: impl FnMut(&Call) -> bool,
    ) -> Result<(), Error> {
        let calls = Arc::clone(&self.calls);
        while self.played < calls.len() {
            let (call, rest) = decode_front(&calls[self.played..])?;
            if !goes_on(&call) {
                break;
            }
            self.played = calls.len() - rest.len();
            self.play(call, world)?;
        }
        Ok(())
    }

    fn play(&mut self, call: Call, world: &mut World) -> Result<(), Error> {
        match call {
            Call::Restart(opening) => {
                *world = opening.world(world)?;
                self.spawned = world.entities().collect();
            }
            Call::Step(answers) => {
                let host = answers.as_ref().map(|answers| answers as &dyn LineTest);
                world.tick_on_record(host, &mut self.stage_times.stopwatch());
            }
            Call::Check(hash) if hash != world.state_hash() => {
                return Err(Error::Diverged { ticks: world.ticks() });
            }
            Call::Name(entity, name) => self.names.push((entity, name.to_owned())),
            Call::Note(note) => self.notes.push(note.to_owned()),
            // What is refused now was refused then.
            call => self.spawned.extend(call.make(world).ok().flatten()),
        }
        Ok(())
    }

    /// Whether every recorded step has been played.
    pub fn is_finished(&self) -> bool {
        self.steps_left == 0
    }

    /// The most [`World::ticks`] that the recording gets to.
    pub fn end_tick(&self) -> u64 {
        self.end
    }

    /// The entities that the host spawned before the last step, or all if it loaded a state.
    pub fn spawned(&self) -> &[Entity] {
        &self.spawned
    }

    /// What the host gave to [`World::record_name`] before the last step.
    pub fn names(&self) -> &[(Entity, String)] {
        &self.names
    }

    /// What the host gave to [`World::record_note`] before the last step.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    /// What the last step cost.
    pub fn stage_times(&self) -> StageTimes {
        self.stage_times
    }
}
