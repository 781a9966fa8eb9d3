//! Every change of state that a monster makes by itself, in one table.
//!
//! The others are forced on it: death, respawning, and being taken over or handed back.

use super::State::{Attack, Chase, Cover, Flee, Idle, Investigate, Patrol, Return, Search};
use super::{Mind, Reason, State};
use crate::bodies::is_within;
use crate::surroundings::Actor;
use crate::{Entity, Reaction};

/// Seconds that an idle monster lingers away from home.
pub(super) const LINGER: f64 = 2.0;

/// The first row that applies. `old_target` is the monster's target before this tick.
pub(super) fn next_state(
    mind: &Mind,
    monster: Actor,
    old_target: Option<Entity>,
) -> Option<(State, Reason)> {
    let brain = &monster.kind.brain;
    let is_off_leash = || !is_within(monster.body.position, mind.post, brain.leash_range);
    let has_waited = |seconds| mind.has_waited(seconds, monster);
    let stance = || stance_state(mind.stance(monster));
    let has_looked =
        || mind.errand().is_some_and(|errand| errand.has_stayed(brain.look_time, monster));
    let has_forgotten = || {
        let body = old_target.and_then(|old| monster.around.bodies.opponent(monster.body, old));
        brain.memory.is_some() && body.is_some_and(|body| monster.is_hostile_to(body))
    };

    Some(match (mind.state, mind.quarry()) {
        (Chase | Attack | Search, _) if is_off_leash() => (Return, Reason::Leash),
        (Search | Cover | Flee, None) if has_forgotten() => (Return, Reason::Forgot),
        (state, None) if state.is_fighting() => (Idle, Reason::TargetGone),
        (Chase, _) if has_waited(brain.give_up) => (Return, Reason::Unreachable),
        (Cover | Flee, _) if has_waited(brain.give_up) => (Return, Reason::Safe),
        (Idle | Patrol | Investigate | Return, Some(target)) => (stance(), target.cause),

        (Chase | Attack | Search, _) if stance() != Chase => (stance(), Reason::Reaction),
        (Cover | Flee, _) if stance() != mind.state => (stance(), Reason::Reaction),
        (Chase | Attack, Some(target)) if !target.is_sensed => (Search, Reason::Lost),
        (Search, Some(target)) if target.is_sensed => (Chase, Reason::Found),
        (Chase, _) if mind.in_reach && monster.kind.is_armed() => (Attack, Reason::InRange),
        (Attack, _) if !mind.in_reach => (Chase, Reason::OutOfRange),

        (Idle | Patrol | Return, _) if let Some(reason) = mind.alarm(monster) => {
            (Investigate, reason)
        }
        (Investigate, _) if has_looked() || is_off_leash() => (Return, Reason::NothingFound),
        (Idle, _) if has_waited(LINGER) => (Return, Reason::GoHome),
        (Return, _) if monster.has_arrived() => (Idle, Reason::Home),
        (Idle, _) if mind.has_rounds(monster) && mind.is_at_post(monster) => {
            (Patrol, Reason::Patrol)
        }
        (Patrol, _) if !mind.has_rounds(monster) => (Return, Reason::GoHome),
        _ => return None,
    })
}

/// The state in which a monster carries out a reaction.
fn stance_state(reaction: Reaction) -> State {
    match reaction {
        Reaction::Attack | Reaction::Call => Chase,
        Reaction::Cover => Cover,
        Reaction::Flee => Flee,
    }
}
