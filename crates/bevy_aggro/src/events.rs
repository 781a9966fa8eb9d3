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
        messages.write_batch(aggro.events().iter().map(|&event| {
            let (who, other) = parties(event);
            AggroEvent { who: entity(who), other: other.map(entity), event }
        }));
    }
}

fn parties(event: Event) -> (aggro::Entity, Option<aggro::Entity>) {
    match event {
        Event::State { who, target, .. } => (who, target),
        Event::Died { who, by } | Event::Summoned { who, by } => (who, Some(by)),
        Event::Seen { who, target }
        | Event::Lost { who, target }
        | Event::Enter { who, target }
        | Event::Leave { who, target }
        | Event::Target { who, target }
        | Event::Swing { who, target }
        | Event::Blow { who, target }
        | Event::Hit { who, target, .. }
        | Event::Missed { who, target }
        | Event::Called { who, target }
        | Event::Cast { who, target, .. }
        | Event::Skill { who, target, .. }
        | Event::Healed { who, target, .. }
        | Event::Stunned { who, target, .. }
        | Event::Slowed { who, target, .. }
        | Event::Taunted { who, target }
        | Event::Effect { who, target, .. } => (who, Some(target)),
        Event::Revealed { who, .. }
        | Event::Hidden { who, .. }
        | Event::Respawned { who }
        | Event::Removed { who }
        | Event::LinkBegan { who, .. }
        | Event::LinkEnded { who, .. }
        | Event::Awareness { who, .. }
        | Event::Heard { who, .. }
        | Event::CombatBegan { who }
        | Event::CombatEnded { who }
        | Event::Phase { who, .. }
        | Event::Interrupted { who, .. } => (who, None),
    }
}
