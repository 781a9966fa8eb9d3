//! Every change of state, in one table. Death, the row above them all, is `Brain::die`.

use aggro_nav::Progress;

use super::State::{Attack, Chase, Idle, Return};
use super::{Mind, Monster, Reason, State};
use crate::bodies::is_within;

/// Seconds that an idle monster lingers away from home.
const LINGER: f64 = 2.0;

/// The first row that applies. `noticed` is how the monster came by its target in this tick.
pub(super) fn next_state(
    mind: &Mind,
    monster: Monster,
    noticed: Option<Reason>,
) -> Option<(State, Reason)> {
    let temper = &monster.kind.brain;
    let has_target = mind.target.is_some();
    let is_off_leash = || !is_within(monster.body.position, mind.post, temper.leash_range);
    let linger = || monster.around.clock.duration(LINGER);
    Some(match mind.state {
        Chase | Attack if is_off_leash() => (Return, Reason::Leash),
        Chase | Attack if !has_target => (Idle, Reason::TargetGone),
        Chase if mind.has_waited(temper.give_up, monster) => (Return, Reason::Unreachable),
        Idle | Return if has_target => (Chase, noticed.unwrap_or(Reason::Hit)),
        Chase if mind.in_reach && monster.kind.is_armed() => (Attack, Reason::InRange),
        Attack if !mind.in_reach => (Chase, Reason::OutOfRange),
        Idle if mind.has_waited(linger(), monster) => (Return, Reason::GoHome),
        Return if monster.progress() == Some(Progress::Arrived) => (Idle, Reason::Home),
        _ => return None,
    })
}
