//! What happened in a tick.

use crate::{Entity, FactionId, Reason, State};

/// Something that happened in the last step, or in a call of the host before it.
///
/// An event may name an entity that has since been removed.
#[derive(Clone, Copy, Debug, PartialEq)]
#[expect(missing_docs, reason = "each variant describes its fields")]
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
}
