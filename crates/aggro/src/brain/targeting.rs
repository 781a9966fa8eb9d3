//! A monster's choice of a target among its enemies, and whether it can get at it.

use super::enemies::Enemy;
use super::{Mind, State};
use crate::Entity;
use crate::bodies::Life;
use crate::clock::Time;
use crate::line_batch::{LineBatch, Ticket};
use crate::surroundings::Actor;

/// Seconds without a way to the target before the monster turns to another enemy.
const PATIENCE: f64 = 1.0;

/// Why a monster has its target.
#[derive(Clone, Copy, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub(crate) enum Choice {
    /// It had no target, and this was the best of its enemies.
    First,
    Taunted,
    /// This one passed the last target's threat by enough.
    Overtook,
    /// It had lost the last target, or had no way to it.
    Fallback,
    /// It has none: it gave up the last at the end of its leash.
    Leashed,
}

/// The percentage of the target's threat that a challenger must pass.
pub(crate) fn takeover_percent(is_in_reach: bool) -> f64 {
    if is_in_reach { 110.0 } else { 130.0 }
}

impl Mind {
    pub(super) fn turn_to(&mut self, target: Entity, choice: Choice) {
        let Some(place) = self.place_of(target) else { return };
        self.enemies[..=place].rotate_right(1);
        (self.target, self.choice) = (Some(target), choice);
        self.closing_in = false;
        self.waiting_since = Time::NEVER;
    }

    pub(super) fn choose_target(&mut self, monster: Actor) {
        if let (Some(target), State::Chase | State::Attack) = (self.quarry(), self.state) {
            self.keep_waiting(target.is_sensed && !self.is_open(target, monster), monster);
        }
        if let Some((target, choice)) = self.better_target(monster) {
            self.turn_to(target, choice);
        }
    }

    fn better_target(&self, monster: Actor) -> Option<(Entity, Choice)> {
        if let Some(taunter) = self.taunter(monster.now()) {
            return (self.target != Some(taunter)).then_some((taunter, Choice::Taunted));
        }
        let is_open = |enemy: &Enemy| self.is_open(enemy, monster);
        let Some(target) = self.quarry() else {
            let best = top(&self.enemies, is_open).or_else(|| top(&self.enemies, |_| true));
            return Some((best?, Choice::First));
        };
        let others = self.enemies.get(1..).filter(|others| !others.is_empty())?;
        if !target.is_sensed || self.is_impatient(monster) {
            return Some((top(others, is_open)?, Choice::Fallback));
        }
        let overtakes = |enemy: &Enemy| {
            let is_in_reach =
                || monster.reaches(&monster.around.bodies[enemy.entity.id], self.slack(monster));
            enemy.threat > target.threat
                && enemy.threat * 100.0 > target.threat * takeover_percent(is_in_reach())
        };
        Some((top(others, |enemy| overtakes(enemy) && is_open(enemy))?, Choice::Overtook))
    }

    pub fn taunter(&self, now: Time) -> Option<Entity> {
        let (taunter, until) = self.extra(|extras| extras.taunt)?;
        (now <= until && self.place_of(taunter).is_some()).then_some(taunter)
    }

    /// Whether the monster knows where an enemy is, and can get at it.
    pub fn is_open(&self, enemy: &Enemy, monster: Actor) -> bool {
        enemy.is_sensed
            && !enemy.is_sheltered
            && monster.can_get_to(enemy.entity.id, self.slack(monster))
    }

    fn is_impatient(&self, monster: Actor) -> bool {
        self.state == State::Chase
            && self.has_waited(PATIENCE.min(monster.kind.brain.give_up), monster)
    }

    pub(super) fn needs_an_enemy(&self, monster: Actor) -> bool {
        let has_one =
            self.quarry().is_some_and(|target| target.is_sensed) && !self.is_impatient(monster);
        !has_one && monster.body.life == Life::Alive && self.taunter(monster.now()).is_none()
    }

    /// An attack begins within reach, and goes on within reach and slack.
    pub(super) fn slack(&self, monster: Actor) -> f32 {
        if self.state == State::Attack { monster.stats.attack.slack } else { 0.0 }
    }

    /// Asks for the line to the target, if that is near enough to strike.
    pub(super) fn ask_for_line(&self, monster: Actor, lines: &mut LineBatch) -> Option<Ticket> {
        let target = self.quarry().filter(|target| target.is_sensed)?.entity.id;
        let is_near = monster.reaches(&monster.around.bodies[target], self.slack(monster));
        is_near.then(|| monster.ask_for_line(target, lines))
    }

    /// Learns from a walk that ended without a blow: first to go nearer, then that it is no use.
    pub(super) fn follow_progress(&mut self, monster: Actor) {
        let Some(target) = self.target.and(self.enemies.first_mut()) else { return };
        target.is_sheltered = false;
        if self.state == State::Chase
            && !self.in_reach
            && target.is_sensed
            && monster.kind.is_armed()
        {
            let has_arrived = monster.has_arrived();
            target.is_sheltered = has_arrived && self.closing_in;
            self.closing_in |=
                has_arrived || monster.reaches(&monster.around.bodies[target.entity.id], 0.0);
        }
    }
}

/// The eligible enemy with the most threat; of equals, the first.
fn top(enemies: &[Enemy], is_eligible: impl Fn(&Enemy) -> bool) -> Option<Entity> {
    let eligible = enemies.iter().filter(|enemy| is_eligible(enemy));
    eligible.min_by(|a, b| b.threat.total_cmp(&a.threat)).map(|enemy| enemy.entity)
}
