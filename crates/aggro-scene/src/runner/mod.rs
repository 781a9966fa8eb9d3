//! Plays a scene as the host of a [`World`].

mod deeds;
mod diagnosis;
mod ground;
mod hand;
mod motion;
mod setup;

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;
use std::time::Duration;

use aggro::{Entity, Event, Obstacle, StageTimes, World};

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
    /// In the order of the file, which is how the script numbers them.
    bodies: Vec<Entity>,
    /// By [`Entity::index`].
    names: Arc<Vec<String>>,
    helper_names: BTreeMap<Entity, String>,
    /// The script's, by name.
    obstacles: BTreeMap<String, Obstacle>,
    /// Only the bodies that are on the move.
    motions: BTreeMap<Entity, Motion>,
    hand: Option<Hand>,
    /// The cues of the last tick.
    played: Range<usize>,
    stage_times: StageTimes,
}

impl Runner {
    /// Sets the scene up, ready for tick 0. Bakes the navmeshes that it needs.
    pub fn new(scene: impl Into<Arc<Scene>>) -> Result<Self, SceneError> {
        let scene = scene.into();
        Self::set_up(Arc::clone(&scene)).map_err(|fault| scene.locate(fault))
    }

    /// Plays one tick. Fails if the script asks what cannot be done from where the bodies now are.
    pub fn step(&mut self) -> Result<(), SceneError> {
        let scene = Arc::clone(&self.scene);
        let waiting = &scene.script[self.played.end..];
        let due = waiting.partition_point(|cue| scene.tick_at(cue.time) <= self.world.ticks());
        self.played = self.played.end..self.played.end + due;
        for cue in &waiting[..due] {
            if let Some(deed) = cue.deed.as_ref().filter(|_| !self.sets_aside(cue)) {
                let done = self.play(deed);
                done.map_err(|error| scene.locate(Fault::at(cue.span.clone(), error)))?;
            }
        }
        self.motions.retain(|&who, motion| motion.advance(who, &mut self.world, &self.grounds));

        self.world.step_timed(&mut self.stage_times);
        self.name_helpers();
        Ok(())
    }

    /// A summoned body is called after its kind and numbered. The `+` keeps it apart from a group's `#`.
    fn name_helpers(&mut self) {
        for &event in self.world.events() {
            if let Event::Summoned { who, .. } = event {
                let kind =
                    self.world.status(who).and_then(|status| self.world.kind_name(status.kind));
                let name = format!("{}+{}", kind.unwrap_or_default(), self.helper_names.len());
                self.helper_names.insert(who, name);
            }
        }
    }

    /// Whether the scene's `seconds` have been played. Further steps are allowed.
    pub fn is_finished(&self) -> bool {
        self.world.ticks() >= self.scene.ticks()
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

    /// The name of one of [`Self::bodies`], or of a summoned body.
    pub fn name(&self, body: Entity) -> &str {
        self.helper_names.get(&body).or(self.names.get(body.index())).map_or("", String::as_str)
    }

    /// The body called `name`.
    pub fn find(&self, name: &str) -> Result<Entity, SceneError> {
        let found = self.scene.cast.find(name).map(|(_, body)| self.bodies[body]);
        let helper =
            || self.helper_names.iter().find(|(_, known)| *known == name).map(|(&who, _)| who);
        found.or_else(|cause| helper().ok_or_else(|| self.scene.locate(Fault::new(cause))))
    }

    /// The script's notes for the last tick.
    pub fn notes(&self) -> impl Iterator<Item = &str> {
        let cues = self.scene.script[self.played.clone()].iter().filter(|_| self.hand.is_none());
        cues.filter_map(|cue| cue.note.as_deref())
    }

    /// How long [`World::step`] took in the last tick.
    pub fn step_time(&self) -> Duration {
        self.stage_times.total()
    }

    /// How that time was spent.
    pub fn stage_times(&self) -> StageTimes {
        self.stage_times
    }
}
