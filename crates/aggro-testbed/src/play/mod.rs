//! A scene in play: time that runs, pauses and goes back, and a file that may change meanwhile.

mod history;
pub(crate) mod journal;
mod source;

use std::path::Path;
use std::sync::Arc;

use aggro::World;
use aggro_scene::{Input, Runner, Scene, SceneError};

use self::history::{History, Moment, Turn};
use self::journal::Journal;
use self::source::Source;

/// Who moves the player.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    /// The person at the keyboard.
    ByHand,
    /// The scene's script, or the player's own brain, until the person walks.
    Watch,
}

/// A scene in play, with its past.
pub struct Play {
    /// Whether time stands still.
    pub is_paused: bool,
    /// Seconds of play in one second.
    pub speed: f32,
    source: Source,
    /// The scene as its file last was when it was valid.
    scene: Arc<Scene>,
    /// Before tick 0, so that a restart need not bake again.
    start: Moment,
    now: Moment,
    history: History,
    /// The part of a tick that has passed and not been played.
    owed: f32,
    problem: Option<String>,
}

impl Play {
    /// Opens a built-in scene or a file, and plays its tick 0.
    pub fn open(name_or_path: impl AsRef<Path>, mode: Mode) -> Result<Self, SceneError> {
        let source = Source::new(name_or_path.as_ref());
        let scene = Arc::new(Scene::open(name_or_path)?);
        let start = Moment::first(&scene)?;
        let (now, history) = (start.clone(), History::default());
        let (is_paused, speed, owed, problem) = (false, 1.0, 0.0, None);
        let mut play = Self { is_paused, speed, source, scene, start, now, history, owed, problem };
        play.restart(mode);
        Ok(play)
    }

    /// Begins again, with the scene as it was last saved.
    pub fn restart(&mut self, mode: Mode) {
        if !Arc::ptr_eq(&self.start.kinds, &self.scene) {
            match Moment::first(&self.scene) {
                Ok(start) => self.start = start,
                Err(error) => return self.report(&error),
            }
        }
        (self.now, self.history) = (self.start.clone(), History::default());
        (self.is_paused, self.owed) = (false, 0.0);
        let is_by_hand = mode == Mode::ByHand && self.runner().player().is_some();
        if let Err(error) = self.play(is_by_hand.then(Input::default)) {
            self.report(&error);
        }
    }

    /// The runner, at the tick that is shown.
    pub fn runner(&self) -> &Runner {
        &self.now.runner
    }

    /// The world, at the tick that is shown.
    pub fn world(&self) -> &World {
        self.now.runner.world()
    }

    /// The scene as it was last saved without an error. The runner has its kinds, but not its level.
    pub fn scene(&self) -> &Arc<Scene> {
        &self.scene
    }

    pub(crate) fn journal(&self) -> &Journal {
        &self.now.journal
    }

    /// Whether there are too many bodies to show each one in full.
    pub(crate) fn is_crowd(&self) -> bool {
        self.world().entity_count() > 200
    }

    /// Who moves the player.
    pub fn mode(&self) -> Mode {
        if self.runner().is_played_by_hand() { Mode::ByHand } else { Mode::Watch }
    }

    /// The last error in the scene file or its script, until the file is saved without one.
    pub fn problem(&self) -> Option<&str> {
        self.problem.as_deref()
    }

    /// The number of the tick that is shown.
    pub fn tick(&self) -> u64 {
        self.runner().now().0
    }

    /// The first and the last tick that [`Self::seek`] can go to.
    pub fn reach(&self) -> (u64, u64) {
        self.history.reach()
    }

    /// How far the picture is from the tick before to the tick that is shown, from 0 to 1.
    pub(crate) fn blend(&self) -> f32 {
        if self.is_paused { 1.0 } else { self.owed }
    }

    /// The time of the picture, in seconds.
    pub(crate) fn time(&self) -> f64 {
        (self.tick() as f64 + f64::from(self.blend())) / f64::from(self.world().tick_rate())
    }

    /// Lets `seconds` pass. `input` is asked once for each tick that they are worth.
    pub(crate) fn pass(&mut self, seconds: f32, mut input: impl FnMut() -> Input) {
        if self.source.has_changed(seconds) {
            self.reload();
        }
        if !self.is_paused {
            self.owed += seconds * self.speed * self.world().tick_rate() as f32;
        }
        while self.owed >= 1.0 && !self.is_paused {
            self.owed -= 1.0;
            self.step(input());
        }
        self.owed = self.owed.fract();
    }

    /// Plays one tick. Any future that was scrubbed away from is dropped.
    pub(crate) fn step(&mut self, input: Input) {
        let takes_over = input.walk != glam::Vec2::ZERO && self.runner().player().is_some();
        let is_by_hand = self.mode() == Mode::ByHand || takes_over;
        let was_finished = self.runner().is_finished();
        let played = self.play(is_by_hand.then_some(input)).map_err(|error| self.report(&error));
        // A replay has no player, and nothing true to show beyond its end or an error.
        let has_ended = played.is_err() || (self.runner().is_finished() && !was_finished);
        self.is_paused |= has_ended && self.runner().player().is_none();
    }

    /// Lets the script play up to and including the tick at `seconds`.
    pub fn run_to(&mut self, seconds: f64) -> Result<(), SceneError> {
        while self.tick() < self.scene.tick_at(seconds) {
            self.play(None)?;
        }
        Ok(())
    }

    /// Pauses at `tick`, or as near to it as the past reaches.
    pub fn seek(&mut self, tick: u64) {
        self.is_paused = true;
        self.history.seek(&mut self.now, tick);
    }

    fn play(&mut self, input: Option<Input>) -> Result<(), SceneError> {
        self.history.play(&mut self.now, Turn { input, kinds: Arc::clone(&self.scene) })
    }

    fn reload(&mut self) {
        let reloaded = Scene::open(self.source.path()).map(Arc::new).and_then(|scene| {
            self.now.take_kinds(&scene)?;
            Ok(scene)
        });
        match reloaded {
            Ok(scene) => {
                self.history.forget_after(self.tick());
                (self.scene, self.problem) = (scene, None);
            }
            Err(error) => self.report(&error),
        }
    }

    pub(crate) fn report(&mut self, error: &SceneError) {
        self.problem = Some(format!("{error}\n{}", error.excerpt.trim()).trim_end().to_owned());
    }
}
