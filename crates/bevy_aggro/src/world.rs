//! The world as a resource, and how it is replaced for another level or tick rate.

use std::ops::{Deref, DerefMut};

use aggro::{Error, Level, LineTest, StageTimes, World, WorldDef};
use bevy_ecs::prelude::*;
use bevy_time::{Fixed, Time};

use crate::bodies::{Adopted, Body, BodyId};
use crate::events::Errors;

/// The [`aggro::World`], with all its calls. They take the handle in a [`BodyId`].
#[derive(Resource)]
pub struct Aggro {
    world: World,
    def: WorldDef,
    /// By [`aggro::Entity::index`]. An entry outlives its entity, which events may still name.
    entities: Vec<Option<(aggro::Entity, Entity)>>,
    next_level: Option<Level>,
    pub(crate) is_loading: bool,
    /// Whether the events of the last step have yet to be sent.
    pub(crate) has_news: bool,
}

impl Aggro {
    pub(crate) fn new(def: WorldDef) -> Self {
        let world = World::new(Level::default(), &def).expect("the default tick rate is valid");
        let entities = Vec::new();
        Self { world, def, entities, next_level: None, is_loading: false, has_news: false }
    }

    /// Starts afresh on `level` in the next tick. Kinds and alliances stay, every [`Body`] is spawned
    /// anew where its transform is, and summoned helpers are despawned.
    pub fn set_level(&mut self, level: Level) {
        self.next_level = Some(level);
    }

    /// Whether the world stands still until the meshes of a level have loaded.
    pub fn is_loading(&self) -> bool {
        self.is_loading
    }

    /// The Bevy entity of a handle. It may have been despawned since.
    pub fn entity(&self, handle: aggro::Entity) -> Option<Entity> {
        let (known, entity) = (*self.entities.get(handle.index())?)?;
        (known == handle).then_some(entity)
    }

    /// As [`World::step`]. The plugin calls it, unless [`host_steps`](crate::AggroPlugin::host_steps).
    pub fn step(&mut self) {
        self.world.step();
        self.has_news = true;
    }

    /// As [`World::step_with`], for a system in [`AggroSystems::Step`](crate::AggroSystems::Step).
    pub fn step_with(&mut self, lines: &dyn LineTest) {
        self.world.step_with(lines);
        self.has_news = true;
    }

    /// As [`World::step_timed`], likewise.
    pub fn step_timed(&mut self, times: &mut StageTimes) {
        self.world.step_timed(times);
        self.has_news = true;
    }

    pub(crate) fn link(&mut self, handle: aggro::Entity, entity: Entity) {
        self.entities.resize(self.entities.len().max(handle.index() + 1), None);
        self.entities[handle.index()] = Some((handle, entity));
    }

    /// Replaces the world by an empty one with the same kinds and alliances.
    fn restart(&mut self, level: Level, tick_rate: u32) -> Result<(), Error> {
        let old = &self.world;
        let mut new = World::new(level, &WorldDef { tick_rate, ..self.def.clone() })?;
        let kinds = old.kinds().map(|kind| Ok((old.kind_name(kind)?, old.kind_def(kind)?)));
        let kinds = kinds.collect::<Result<Vec<_>, Error>>()?;
        new.set_kinds(kinds.iter().copied())?;
        let mut factions: Vec<_> = kinds.iter().map(|(_, def)| def.faction()).collect();
        factions.sort_unstable();
        factions.dedup();
        for (index, a) in factions.iter().enumerate() {
            for b in &factions[..index] {
                let are_allied = old.are_allied(old.find_faction(a)?, old.find_faction(b)?);
                new.set_allied(new.find_faction(a)?, new.find_faction(b)?, are_allied)?;
            }
        }
        self.world = new;
        self.entities.clear();
        Ok(())
    }
}

impl Deref for Aggro {
    type Target = World;

    fn deref(&self) -> &World {
        &self.world
    }
}

impl DerefMut for Aggro {
    fn deref_mut(&mut self) -> &mut World {
        &mut self.world
    }
}

/// Starts afresh for a new level, and takes on Bevy's tick rate while that costs nothing.
pub(crate) fn renew(
    mut aggro: ResMut<Aggro>,
    time: Res<Time<Fixed>>,
    mut refused_rate: Local<f64>,
    mut bodies: Query<(Entity, &mut Body, Has<Adopted>)>,
    mut commands: Commands,
    mut errors: Errors,
) {
    let rate = 1.0 / time.timestep().as_secs_f64();
    let tick_rate = rate.round().clamp(1.0, 1000.0) as u32;
    let is_unused = aggro.ticks() == 0 && aggro.entity_count() == 0;
    let retimed = (is_unused && aggro.tick_rate() != tick_rate).then(|| aggro.level().clone());
    if let Some(level) = aggro.next_level.take().or(retimed) {
        if let Err(error) = aggro.restart(level, tick_rate) {
            return errors.report(None, error);
        }
        for (entity, mut body, is_adopted) in &mut bodies {
            body.set_changed();
            commands.entity(entity).try_remove::<BodyId>();
            if is_adopted {
                commands.entity(entity).try_despawn();
            }
        }
    }
    let ours = f64::from(aggro.tick_rate());
    if (rate / ours - 1.0).abs() > 1e-3 && std::mem::replace(&mut *refused_rate, rate) != rate {
        let advice = "set it at the start, to a whole number from 1 to 1,000";
        errors.report(
            None,
            format!("`Time<Fixed>` runs at {rate:.2} Hz, but aggro at {ours}: {advice}"),
        );
    }
}
