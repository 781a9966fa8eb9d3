//! A monster's list of enemies, and its choice of a target among them.

use aggro_nav::Progress;
use aggro_space::Vec3;

use super::{Mind, Monster, State};
use crate::Entity;
use crate::bodies::{Body, Life, is_within};
use crate::line_batch::{LineBatch, Ticket};

/// Seconds without a way to the target before the monster turns to another enemy.
const PATIENCE: f64 = 1.0;
/// How far an enemy must move from where it was out of reach to be worth another try.
const RETRY_DISTANCE: f32 = 1.0;

#[derive(Clone, Copy)]
pub(crate) struct Enemy {
    pub entity: Entity,
    pub threat: f64,
    /// Where it stood when the monster had walked as near as it could, and still could not strike.
    pub sheltered_at: Option<Vec3>,
}

impl Monster<'_> {
    pub(super) fn reaches(self, target: &Body, slack: f32) -> bool {
        self.body.reaches(self.kind, target, &self.around.kinds[target.kind], slack)
    }

    /// Whether the monster is in reach of a body, or can walk to a spot that is.
    pub(super) fn can_get_to(self, id: u32, slack: f32) -> bool {
        let target = &self.around.bodies[id];
        let walks_there = || {
            let touch = self.kind.def.radius + self.around.kinds[target.kind].def.radius;
            let reach = self.kind.attack.range.max(touch);
            self.around.crowd.can_reach(self.id, id, reach, self.around.navmeshes)
        };
        self.reaches(target, slack) || (self.kind.def.speed > 0.0 && walks_there())
    }

    pub(super) fn progress(self) -> Option<Progress> {
        self.around.crowd.progress(self.id)
    }
}

impl Mind {
    pub fn add_threat(&mut self, entity: Entity, threat: f64) {
        match self.enemies.iter_mut().find(|enemy| enemy.entity == entity) {
            Some(enemy) => enemy.threat += threat,
            None => self.enemies.push(Enemy { entity, threat, sheltered_at: None }),
        }
    }

    pub(super) fn turn_to(&mut self, target: Entity) {
        self.add_threat(target, 0.0);
        self.target = Some(target);
        self.closing_in = false;
        self.waiting_since = None;
    }

    pub(super) fn forget_enemies(&mut self) {
        self.enemies.clear();
        self.target = None;
        self.in_reach = false;
    }

    /// Drops the enemies that are gone, and finds a new target if the old one is gone or cut off.
    pub(super) fn review_enemies(&mut self, monster: Monster) {
        let Monster { body, around, .. } = monster;
        self.enemies.retain(|enemy| {
            let Some(other) = around.bodies.opponent(body, enemy.entity) else { return false };
            enemy.sheltered_at.take_if(|at| !is_within(*at, other.position, RETRY_DISTANCE));
            around.kinds.factions.are_hostile(body.faction, other.faction)
        });
        let slack = self.slack(monster);
        let is_open = |enemy: &Enemy| {
            enemy.sheltered_at.is_none() && monster.can_get_to(enemy.entity.id, slack)
        };
        let current = self.enemies.iter().find(|enemy| Some(enemy.entity) == self.target);
        let successor = match current.map(is_open) {
            None => {
                self.target = None;
                self.top_enemy(is_open).or_else(|| self.top_enemy(|_| true))
            }
            Some(has_way) => {
                self.keep_waiting(!has_way, monster);
                self.is_impatient(monster).then(|| self.top_enemy(is_open)).flatten()
            }
        };
        if let Some(successor) = successor {
            self.turn_to(successor);
        }
    }

    /// The enemy with the most threat; of equals, the oldest.
    fn top_enemy(&self, is_eligible: impl Fn(&Enemy) -> bool) -> Option<Entity> {
        let eligible = self.enemies.iter().filter(|enemy| is_eligible(enemy));
        eligible.min_by(|a, b| b.threat.total_cmp(&a.threat)).map(|enemy| enemy.entity)
    }

    fn is_impatient(&self, monster: Monster) -> bool {
        let patience = || monster.around.clock.duration(PATIENCE).min(monster.kind.brain.give_up);
        self.waiting_since.is_some() && self.has_waited(patience(), monster)
    }

    pub(super) fn needs_an_enemy(&self, monster: Monster) -> bool {
        monster.body.life == Life::Alive && (self.target.is_none() || self.is_impatient(monster))
    }

    /// An attack begins within reach, and goes on within reach and slack.
    fn slack(&self, monster: Monster) -> f32 {
        if self.state == State::Attack { monster.kind.attack.slack } else { 0.0 }
    }

    /// Asks for the line to the target, if that is near enough to strike.
    pub(super) fn ask_for_line(&self, monster: Monster, lines: &mut LineBatch) -> Option<Ticket> {
        let target = self.target?.id;
        let is_near = monster.reaches(&monster.around.bodies[target], self.slack(monster));
        is_near.then(|| lines.ask(monster.id, target))
    }

    /// Learns from a walk that ended without a blow: first to go nearer, then that it is no use.
    pub(super) fn follow_progress(&mut self, monster: Monster) {
        let target = self.target;
        let Some(enemy) = self.enemies.iter_mut().find(|enemy| Some(enemy.entity) == target) else {
            return;
        };
        enemy.sheltered_at = None;
        if self.state == State::Chase && !self.in_reach && monster.kind.is_armed() {
            let other = &monster.around.bodies[enemy.entity.id];
            let stands =
                monster.progress() == Some(Progress::Arrived) || monster.kind.def.speed == 0.0;
            enemy.sheltered_at = (stands && self.closing_in).then_some(other.position);
            self.closing_in |= stands || monster.reaches(other, 0.0);
        }
    }
}
