//! What happened in a tick.

use aggro_space::Vec3;

use crate::{Awareness, Entity, FactionId, Name, Reason, State};

/// Something that happened in the last step, or in a call of the host before it.
///
/// An event may name an entity that has since been removed.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
#[expect(missing_docs, reason = "each variant describes its fields")]
#[non_exhaustive]
pub enum Event {
    /// `who` began to see `target`.
    Seen { who: Entity, target: Entity },
    /// `who` no longer sees `target`.
    Lost { who: Entity, target: Entity },
    /// A member of `faction` sees `who`, who was hidden from it.
    Revealed { who: Entity, faction: FactionId },
    /// No member of `faction` has seen `who` for its `hide_delay`.
    Hidden { who: Entity, faction: FactionId },
    /// `target` came into the area of interest of `who`.
    Enter { who: Entity, target: Entity },
    /// `target` went out of the area of interest of `who`.
    Leave { who: Entity, target: Entity },
    /// Monster `who` changed its state. `target` is its target in the new state.
    State { who: Entity, from: State, to: State, reason: Reason, target: Option<Entity> },
    /// Monster `who` turned from one enemy to another, `target`.
    Target { who: Entity, target: Entity },
    /// `who` began a swing at `target`. The blow follows after `attack.windup`.
    Swing { who: Entity, target: Entity },
    /// A blow of `who` reached `target`, and the host decides the damage. Sent in place of `Hit`
    /// when [`WorldDef::host_resolves_blows`](crate::WorldDef::host_resolves_blows) is set.
    Blow { who: Entity, target: Entity },
    /// `who` dealt `damage` to `target`, who has `health` left.
    Hit { who: Entity, target: Entity, damage: f64, health: f64 },
    /// A blow of `who` did not land, or `target` evaded it.
    Missed { who: Entity, target: Entity },
    /// `who` was killed by `by`.
    Died { who: Entity, by: Entity },
    /// `who` is alive again, fully reset.
    Respawned { who: Entity },
    /// The library removed `who`: a corpse whose time was up, or a helper whose summoner reset.
    Removed { who: Entity },
    /// Monster `who` set off `from` one end of the link `name`, and gets `to` the other in `seconds`.
    LinkBegan { who: Entity, name: Name, from: Vec3, to: Vec3, seconds: f32 },
    /// Monster `who` is off the link: it has landed, or has died or been moved away. The fields are
    /// those of its `LinkBegan`.
    LinkEnded { who: Entity, name: Name, from: Vec3, to: Vec3, seconds: f32 },
    /// Monster `who` reached another `level` of awareness.
    Awareness { who: Entity, level: Awareness },
    /// Monster `who` heard a noise `at` a place.
    Heard { who: Entity, at: Vec3 },
    /// Monster `who` shouted for allies against `target`.
    Called { who: Entity, target: Entity },
    /// Some monster now lists `who` as an enemy.
    CombatBegan { who: Entity },
    /// No monster lists `who` any more.
    CombatEnded { who: Entity },
    /// The phase `name` of `who` began.
    Phase { who: Entity, name: Name },
    /// `who` began to cast `skill` at `target`. [`World::cast_of`](crate::World::cast_of) gives the
    /// time and the area, for a telegraph. `Skill` or `Interrupted` follows.
    Cast { who: Entity, skill: Name, target: Entity },
    /// The cast of `skill` by `who` at `target` is complete. The events of its effects follow.
    Skill { who: Entity, skill: Name, target: Entity },
    /// The cast of `skill` by `who` was broken off.
    Interrupted { who: Entity, skill: Name },
    /// `who` gave `amount` of health to `target`, who now has `health`.
    Healed { who: Entity, target: Entity, amount: f64, health: f64 },
    /// `who` stunned `target` for `seconds`.
    Stunned { who: Entity, target: Entity, seconds: f64 },
    /// `who` slowed `target` for `seconds`.
    Slowed { who: Entity, target: Entity, seconds: f64 },
    /// `who` taunted the monster `target`.
    Taunted { who: Entity, target: Entity },
    /// The new entity `who` was summoned by `by`.
    Summoned { who: Entity, by: Entity },
    /// `who` did the effect `name` to `target`, for the host to carry out.
    Effect { who: Entity, target: Entity, name: Name },
}

impl Event {
    /// Whom it is about: its `who`.
    pub fn who(&self) -> Entity {
        self.parties().0
    }

    /// Its `target` or its `by`, if it has one.
    pub fn other(&self) -> Option<Entity> {
        self.parties().1
    }

    fn parties(&self) -> (Entity, Option<Entity>) {
        match *self {
            Self::State { who, target, .. } => (who, target),
            Self::Died { who, by } | Self::Summoned { who, by } => (who, Some(by)),
            Self::Seen { who, target }
            | Self::Lost { who, target }
            | Self::Enter { who, target }
            | Self::Leave { who, target }
            | Self::Target { who, target }
            | Self::Swing { who, target }
            | Self::Blow { who, target }
            | Self::Hit { who, target, .. }
            | Self::Missed { who, target }
            | Self::Called { who, target }
            | Self::Cast { who, target, .. }
            | Self::Skill { who, target, .. }
            | Self::Healed { who, target, .. }
            | Self::Stunned { who, target, .. }
            | Self::Slowed { who, target, .. }
            | Self::Taunted { who, target }
            | Self::Effect { who, target, .. } => (who, Some(target)),
            Self::Revealed { who, .. }
            | Self::Hidden { who, .. }
            | Self::Respawned { who }
            | Self::Removed { who }
            | Self::LinkBegan { who, .. }
            | Self::LinkEnded { who, .. }
            | Self::Awareness { who, .. }
            | Self::Heard { who, .. }
            | Self::CombatBegan { who }
            | Self::CombatEnded { who }
            | Self::Phase { who, .. }
            | Self::Interrupted { who, .. } => (who, None),
        }
    }

    pub(crate) fn name_mut(&mut self) -> Option<&mut Name> {
        match self {
            Self::LinkBegan { name, .. }
            | Self::LinkEnded { name, .. }
            | Self::Phase { name, .. }
            | Self::Effect { name, .. }
            | Self::Cast { skill: name, .. }
            | Self::Skill { skill: name, .. }
            | Self::Interrupted { skill: name, .. } => Some(name),
            _ => None,
        }
    }
}
