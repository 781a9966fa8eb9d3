//! Plays a scene as the host of a [`World`].

mod deeds;
mod diagnosis;
mod ground;
mod hand;
mod motion;
mod replay;
mod save;
mod setup;

use std::collections::BTreeMap;
use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use aggro::{Entity, Event, Obstacle, Replay, StageTimes, World, WorldDef};

use self::ground::Grounds;
use self::hand::Hand;
pub use self::hand::Input;
use self::motion::Motion;
use crate::scene::Fault;
use crate::{Scene, SceneError};

/// A scene in play. Each [`Self::step`] does what the scene asks of the host, then steps the world.
///
/// A clone goes on from the same tick, independently.
#[derive(Clone)]
pub struct Runner {
    scene: Arc<Scene>,
    world: World,
    grounds: Grounds,
    /// In the order of the file, which is how the script numbers them, and so sorted.
    bodies: Vec<Entity>,
    /// By [`Entity::index`].
    names: Arc<Vec<String>>,
    /// Of the bodies that have come since the start.
    helper_names: BTreeMap<Entity, String>,
    /// The script's, by name.
    obstacles: BTreeMap<String, Obstacle>,
    /// Only the bodies that are on the move.
    motions: BTreeMap<Entity, Motion>,
    hand: Option<Hand>,
    /// The cues of the last tick.
    played: Range<usize>,
    /// Stands in for the script.
    replay: Option<Replay>,
    notes: Vec<String>,
    stage_times: StageTimes,
}

impl fmt::Debug for Runner {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Runner")
            .field("scene", &self.scene)
            .field("world", &self.world)
            .finish_non_exhaustive()
    }
}

impl Runner {
    /// Sets the scene up, ready for tick 0. Bakes the navmeshes that it needs.
    pub fn new(scene: impl Into<Arc<Scene>>) -> Result<Self, SceneError> {
        Self::with_settings(scene, &WorldDef::default())
    }

    /// Like [`Self::new`], with other settings for the world. The tick rate and seed are the scene's.
    pub fn with_settings(scene: impl Into<Arc<Scene>>, def: &WorldDef) -> Result<Self, SceneError> {
        let scene = scene.into();
        if let Some((replay, world)) = scene.recorded.clone() {
            return Ok(Self::of_replay(scene, replay, world));
        }
        Self::set_up(Arc::clone(&scene), def).map_err(|fault| scene.locate(fault))
    }

    /// Plays one tick. Fails if the script asks what cannot be done from where the bodies now are,
    /// or if a replay leads to another state than the recorded one.
    pub fn step(&mut self) -> Result<(), SceneError> {
        if !self.step_replay()? {
            self.play_cues()?;
            self.motions.retain(|&who, motion| motion.advance(who, &mut self.world, &self.grounds));
            self.world.step_timed(&mut self.stage_times);
        }
        self.name_helpers();
        Ok(())
    }

    fn play_cues(&mut self) -> Result<(), SceneError> {
        let scene = Arc::clone(&self.scene);
        let waiting = &scene.script[self.played.end..];
        let due = waiting.partition_point(|cue| scene.tick_at(cue.time) <= self.world.ticks());
        self.played = self.played.end..self.played.end + due;
        self.notes = waiting[..due].iter().filter_map(|cue| cue.note.clone()).collect();
        self.notes.iter().for_each(|note| self.world.record_note(note));
        for cue in &waiting[..due] {
            if let Some(deed) = cue.deed.as_ref().filter(|_| !self.sets_aside(cue)) {
                let done = self.play(deed);
                done.map_err(|error| scene.locate(Fault::at(cue.span.clone(), error)))?;
            }
        }
        Ok(())
    }

    /// A summoned body is called after its kind and numbered. The `+` keeps it apart from a group's `#`.
    fn name_helpers(&mut self) {
        for &event in self.world.events() {
            if let Event::Summoned { who, .. } = event {
                let name = format!("{}+{}", self.kind_name(who), self.helper_names.len());
                self.helper_names.insert(who, name);
            }
        }
    }

    fn kind_name(&self, who: Entity) -> &str {
        let status = self.world.status(who);
        status.and_then(|status| self.world.kind_name(status.kind)).unwrap_or_default()
    }

    /// Whether the scene's `seconds` have been played. Further steps are allowed.
    pub fn is_finished(&self) -> bool {
        let is_time = self.world.ticks() >= self.scene.ticks();
        // A replay of a host that rolls back may get to its last tick more than once.
        let is_cut_short = |replay: &Replay| is_time && self.scene.ticks() < replay.end_tick();
        self.replay.as_ref().map_or(is_time, |replay| replay.is_finished() || is_cut_short(replay))
    }

    /// The scene that is played.
    pub fn scene(&self) -> &Scene {
        &self.scene
    }

    /// The world, with the events of the last tick.
    pub fn world(&self) -> &World {
        &self.world
    }

    /// The world, for a host that joins in.
    pub fn world_mut(&mut self) -> &mut World {
        &mut self.world
    }

    /// The number of the last tick that was played, and its time in seconds.
    pub fn now(&self) -> (u64, f64) {
        let tick = self.world.ticks().saturating_sub(1);
        (tick, tick as f64 / f64::from(self.world.tick_rate()))
    }

    /// The scene's bodies, removed ones too, in the order of the file.
    pub fn bodies(&self) -> &[Entity] {
        &self.bodies
    }

    /// The name of one of [`Self::bodies`], or of a summoned body. Empty for any other.
    pub fn name(&self, body: Entity) -> &str {
        let first =
            || self.names.get(body.index()).filter(|_| self.bodies.binary_search(&body).is_ok());
        self.helper_names.get(&body).or_else(first).map_or("", String::as_str)
    }

    /// The body called `name`.
    pub fn find(&self, name: &str) -> Result<Entity, SceneError> {
        let found = self.scene.cast.find(name).map(|(_, body)| self.bodies[body]);
        let mut known = self.bodies.iter().chain(self.helper_names.keys()).copied();
        let other = |cause| known.find(|&who| self.name(who) == name).ok_or(cause);
        found.or_else(other).map_err(|cause| self.scene.locate(Fault::new(cause)))
    }

    /// The script's notes for the last tick.
    pub fn notes(&self) -> impl Iterator<Item = &str> {
        self.notes.iter().filter(|_| self.hand.is_none()).map(String::as_str)
    }

    /// How long each stage of [`World::step`] took in the last tick.
    pub fn stage_times(&self) -> StageTimes {
        self.stage_times
    }
}
