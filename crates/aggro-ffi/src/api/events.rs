//! Events, as one flat struct.

use aggro::{Awareness, Reason, State, Vec3};

use super::entities::{Entity, entity_bits};
use super::kinds::{Faction, Name, name_bits};
use super::library::Code;
use super::world::{WorldHandle, look};
use crate::boundary::{Numbered, Out, Space};

/// What happened. Each value names the fields of the event that it sets; the others are zero.
#[derive(Clone, Copy, Default)]
#[repr(u8)]
pub enum EventType {
    /// `who` began to see `target`.
    #[default]
    Seen,
    /// `who` no longer sees `target`.
    Lost,
    /// A member of `faction` sees `who`, who was hidden from it.
    Revealed,
    /// No member of `faction` has seen `who` for its hide delay.
    Hidden,
    /// `target` came into the area of interest of `who`.
    Enter,
    /// `target` went out of the area of interest of `who`.
    Leave,
    /// Monster `who` went from `old_state` to `state` for a `reason`. It is now after `target`, or 0.
    State,
    /// Monster `who` turned from one enemy to another, `target`.
    Target,
    /// `who` began a swing at `target`.
    Swing,
    /// A blow of `who` reached `target`, in a world whose host resolves blows.
    Blow,
    /// `who` dealt `amount` of damage to `target`, who has `health` left.
    Hit,
    /// A blow of `who` did not land, or `target` evaded it.
    Missed,
    /// `who` was killed by `target`.
    Died,
    /// `who` is alive again, fully reset.
    Respawned,
    /// The library removed `who`: a corpse whose time was up, or a helper whose summoner reset.
    Removed,
    /// Monster `who` set off `from` one end of the link `name`, and gets `to` the other in `amount` seconds.
    LinkBegan,
    /// Monster `who` is off the link. The fields are those with which it began.
    LinkEnded,
    /// Monster `who` reached another level of `awareness`.
    Awareness,
    /// Monster `who` heard a noise `from` a place.
    Heard,
    /// Monster `who` shouted for allies against `target`.
    Called,
    /// Some monster now lists `who` as an enemy.
    CombatBegan,
    /// No monster lists `who` any more.
    CombatEnded,
    /// The phase `name` of `who` began.
    Phase,
    /// `who` began to cast the skill `name` at `target`.
    Cast,
    /// The cast of the skill `name` by `who` at `target` is complete. The events of its effects follow.
    Skill,
    /// The cast of the skill `name` by `who` was broken off.
    Interrupted,
    /// `who` gave `amount` of health to `target`, who now has `health`.
    Healed,
    /// `who` stunned `target` for `amount` seconds.
    Stunned,
    /// `who` slowed `target` for `amount` seconds.
    Slowed,
    /// `who` taunted the monster `target`.
    Taunted,
    /// The new entity `who` was summoned by `target`.
    Summoned,
    /// `who` did the effect `name` to `target`, for the host to carry out.
    Effect,
}

/// Something that happened in the last step, or in a call before it. It may name a removed entity.
#[derive(Default)]
#[repr(C)]
pub struct Event {
    /// Whom it is about.
    pub who: Entity,
    /// The other entity, or 0.
    pub target: Entity,
    /// Damage, healing or seconds.
    pub amount: f64,
    /// The health that `target` now has.
    pub health: f64,
    /// The start of a link, or the place of a noise.
    pub from: Vec3,
    /// The end of a link.
    pub to: Vec3,
    /// The skill, phase, effect or link.
    pub name: Name,
    /// What happened.
    pub r#type: EventType,
    /// To whom `who` was revealed or hidden.
    pub faction: Faction,
    /// The state that `who` left.
    pub old_state: Numbered<State>,
    /// The state that `who` entered.
    pub state: Numbered<State>,
    /// Why it did.
    pub reason: Numbered<Reason>,
    /// The level that `who` reached.
    pub awareness: Numbered<Awareness>,
}

/// Lists what happened in the last step, and in the host's calls before it, in order.
#[unsafe(no_mangle)]
pub extern "C" fn aggro_events(
    world: WorldHandle,
    items: Space<Event>,
    capacity: usize,
    count: Out<usize>,
) -> Code {
    look(world, |world| items.list(capacity, count, world.events().iter().filter_map(flatten)))
}

impl EventType {
    fn of(self, who: aggro::Entity) -> Event {
        Event { r#type: self, who: who.to_bits(), ..Event::default() }
    }

    fn pair(self, who: aggro::Entity, target: aggro::Entity) -> Event {
        Event { target: target.to_bits(), ..self.of(who) }
    }
}

impl Event {
    fn named(self, name: aggro::Name) -> Self {
        Self { name: name_bits(name), ..self }
    }

    fn of_size(self, amount: f64, health: f64) -> Self {
        Self { amount, health, ..self }
    }
}

#[inline]
#[rustfmt::skip]
#[deny(clippy::wildcard_enum_match_arm, reason = "every event needs its type")]
fn flatten(event: &aggro::Event) -> Option<Event> {
    use EventType as T;
    use aggro::Event as E;
    Some(match *event {
        E::Seen { who, target } => T::Seen.pair(who, target),
        E::Lost { who, target } => T::Lost.pair(who, target),
        E::Revealed { who, faction } => Event { faction: faction.to_bits(), ..T::Revealed.of(who) },
        E::Hidden { who, faction } => Event { faction: faction.to_bits(), ..T::Hidden.of(who) },
        E::Enter { who, target } => T::Enter.pair(who, target),
        E::Leave { who, target } => T::Leave.pair(who, target),
        E::State { who, from, to, reason, target } => Event {
            old_state: from.into(),
            state: to.into(),
            reason: reason.into(),
            target: entity_bits(target),
            ..T::State.of(who)
        },
        E::Target { who, target } => T::Target.pair(who, target),
        E::Swing { who, target } => T::Swing.pair(who, target),
        E::Blow { who, target } => T::Blow.pair(who, target),
        E::Hit { who, target, damage, health } => T::Hit.pair(who, target).of_size(damage, health),
        E::Missed { who, target } => T::Missed.pair(who, target),
        E::Died { who, by } => T::Died.pair(who, by),
        E::Respawned { who } => T::Respawned.of(who),
        E::Removed { who } => T::Removed.of(who),
        E::LinkBegan { who, name, from, to, seconds } =>
            Event { from, to, amount: seconds.into(), ..T::LinkBegan.of(who).named(name) },
        E::LinkEnded { who, name, from, to, seconds } =>
            Event { from, to, amount: seconds.into(), ..T::LinkEnded.of(who).named(name) },
        E::Awareness { who, level } => Event { awareness: level.into(), ..T::Awareness.of(who) },
        E::Heard { who, at } => Event { from: at, ..T::Heard.of(who) },
        E::Called { who, target } => T::Called.pair(who, target),
        E::CombatBegan { who } => T::CombatBegan.of(who),
        E::CombatEnded { who } => T::CombatEnded.of(who),
        E::Phase { who, name } => T::Phase.of(who).named(name),
        E::Cast { who, skill, target } => T::Cast.pair(who, target).named(skill),
        E::Skill { who, skill, target } => T::Skill.pair(who, target).named(skill),
        E::Interrupted { who, skill } => T::Interrupted.of(who).named(skill),
        E::Healed { who, target, amount, health } =>
            T::Healed.pair(who, target).of_size(amount, health),
        E::Stunned { who, target, seconds } => T::Stunned.pair(who, target).of_size(seconds, 0.0),
        E::Slowed { who, target, seconds } => T::Slowed.pair(who, target).of_size(seconds, 0.0),
        E::Taunted { who, target } => T::Taunted.pair(who, target),
        E::Summoned { who, by } => T::Summoned.pair(who, by),
        E::Effect { who, target, name } => T::Effect.pair(who, target).named(name),
        _ => return None,
    })
}
