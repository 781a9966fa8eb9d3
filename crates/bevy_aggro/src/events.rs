//! What comes out as messages: the world's events, and whatever was refused.

use std::fmt::Display;

use aggro::Event;
use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;

use crate::Aggro;

/// An event of the world, with the Bevy entities that it names. They may have been despawned.
///
/// One that has been gone for so long that another has its [index](aggro::Entity::index), such as the
/// maker of a lasting poison, is `Entity::PLACEHOLDER`.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
pub struct AggroEvent {
    /// The event's `who`.
    pub who: Entity,
    /// Its `target` or its `by`, if it has one.
    pub other: Option<Entity>,
    /// What happened.
    pub event: Event,
}

/// Something that the plugin could not do. It is also logged.
#[derive(Message, Clone, Debug, PartialEq)]
pub struct AggroError {
    /// The entity whose component was refused, if there is one.
    pub entity: Option<Entity>,
    /// The cause.
    pub text: String,
}

#[derive(SystemParam)]
pub(crate) struct Errors<'w> {
    messages: MessageWriter<'w, AggroError>,
}

impl Errors<'_> {
    pub fn report(&mut self, entity: Option<Entity>, cause: impl Display) {
        match entity {
            Some(entity) => log::error!("entity {entity}: {cause}"),
            None => log::error!("{cause}"),
        }
        self.messages.write(AggroError { entity, text: cause.to_string() });
    }

    pub fn check<T>(&mut self, entity: Entity, outcome: Result<T, impl Display>) -> Option<T> {
        outcome.map_err(|cause| self.report(Some(entity), cause)).ok()
    }
}

pub(crate) fn send(mut aggro: ResMut<Aggro>, mut messages: MessageWriter<AggroEvent>) {
    if std::mem::take(&mut aggro.has_news) {
        let entity = |id| aggro.entity(id).unwrap_or(Entity::PLACEHOLDER);
        messages.write_batch(aggro.events().iter().map(|&event| AggroEvent {
            who: entity(event.who()),
            other: event.other().map(entity),
            event,
        }));
    }
}
