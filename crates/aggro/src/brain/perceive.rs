//! The extra senses of monsters with `memory` or `notice_time`, which know only what they perceive.

use super::act::Outbox;
use super::awareness::strength_of;
use super::notice::is_off_leash;
use super::think::Minds;
use super::{Mind, State};
use crate::Event;
use crate::bodies::{Life, is_within};
use crate::line_batch::{LineBatch, Ticket};
use crate::surroundings::{Actor, Facts};

/// Even a monster with no `aggro_range` feels an enemy this many metres from its own edge.
const ARMS_LENGTH: f32 = 1.5;
/// An enemy that gets farther in one tick has vanished, not moved.
const LONGEST_STEP: f32 = 1.5;

#[derive(Default)]
pub(super) struct Perception {
    monsters: Vec<u32>,
    /// A monster, an enemy that it sees, and the line to one of that enemy's body points.
    glimpses: Vec<(u32, u32, Ticket)>,
    pub glimpse_lines: LineBatch,
    /// A monster, the place of an enemy in its list, and the line between them.
    unseen_but_near: Vec<(u32, usize, Ticket)>,
    pub feeling_lines: LineBatch,
}

impl Perception {
    /// Asks how much those who are not yet alerted see of each enemy.
    pub fn glance(&mut self, ids: impl Iterator<Item = u32>, minds: &Minds, around: &Facts) {
        self.monsters.clear();
        self.monsters.extend(ids);
        self.glimpses.clear();
        self.glimpse_lines.clear();
        let is_fair_game = |&id: &u32| around.bodies[id].life == Life::Alive;
        for &id in &self.monsters {
            let Some(mind) = minds[id].as_ref().filter(|mind| mind.enemies.is_empty()) else {
                continue;
            };
            let monster = around.actor(id);
            let is_worth_it =
                |&enemy: &u32| mind.tether().is_none_or(|post| !is_off_leash(post, monster, enemy));
            if is_fair_game(&id) && monster.kind.gradual_sight().is_some() {
                for enemy in around.sight.targets_of(id).filter(is_fair_game).filter(is_worth_it) {
                    let lines = around.sight.lines_in_cone(id, enemy);
                    let ask = |line| (id, enemy, self.glimpse_lines.ask_for(line));
                    self.glimpses.extend(lines.map(ask));
                }
            }
        }
    }

    /// Moves each meter, and asks for the lines to enemies that are unseen but near.
    pub fn sense(&mut self, mut minds: Minds, around: &Facts, out: &mut Outbox) {
        self.feeling_lines.clear();
        let mut next_glimpse = 0;
        for index in 0..self.monsters.len() {
            let Some(mind) = &mut minds[self.monsters[index]] else { continue };
            let (monster, before) = (around.actor(self.monsters[index]), mind.awareness().level);
            let strongest = self.strongest_glimpse(monster, &mut next_glimpse);
            if let Some(contact) = mind.grow_aware(monster, strongest) {
                mind.list(contact, &mut out.entries);
            }
            let level = mind.awareness().level;
            out.events.extend(
                (level != before).then(|| Event::Awareness { who: monster.entity(), level }),
            );
            if monster.kind.brain.memory.is_some() {
                mind.sense_enemies(monster, self);
            }
        }
    }

    /// The enemy in view that stands out most, and by how much. Its glimpses begin at `next`.
    fn strongest_glimpse(&self, monster: Actor, next: &mut usize) -> Option<(f32, u32)> {
        let rest = &self.glimpses[*next..];
        let own = &rest[..rest.iter().take_while(|glimpse| glimpse.0 == monster.id).count()];
        *next += own.len();
        let strengths = own.chunk_by(|a, b| a.1 == b.1).map(|points| {
            let clear = points.iter().filter(|point| self.glimpse_lines.is_clear(point.2));
            (strength_of(monster, points[0].1, clear.count()), points[0].1)
        });
        strengths.max_by(|a, b| a.0.total_cmp(&b.0).then(b.1.cmp(&a.1)))
    }

    pub fn finish(&mut self, minds: &mut Minds) {
        for (id, place, line) in self.unseen_but_near.drain(..) {
            if let Some(mind) = &mut minds[id] {
                mind.enemies[place].is_sensed = self.feeling_lines.is_clear(line);
            }
        }
    }
}

impl Mind {
    /// An enemy is sensed if it is seen, or is in the clear and near, or being followed by eye.
    fn sense_enemies(&mut self, monster: Actor, scratch: &mut Perception) {
        let Actor { body, kind, around, .. } = monster;
        let pursued = self.target.filter(|_| matches!(self.state, State::Chase | State::Attack));
        let sight_range =
            kind.def.sight.as_ref().map_or(0.0, |sight| sight.lose_range.unwrap_or(sight.range));
        for (place, enemy) in self.enemies.iter_mut().enumerate() {
            let (id, other) = (enemy.entity.id, &around.bodies[enemy.entity.id]);
            // A chaser turns its head while it swerves round corners and other bodies.
            let is_followed = enemy.is_sensed
                && pursued == Some(enemy.entity)
                && is_within(enemy.known_at, other.position, LONGEST_STEP);
            let range = kind.brain.aggro_range.max(if is_followed { sight_range } else { 0.0 });
            let range = (range * other.visibility).max(kind.def.radius + ARMS_LENGTH);
            enemy.is_sensed = around.sight.sees(monster.id, id);
            if !enemy.is_sensed && is_within(body.position, other.position, range) {
                let line = monster.ask_for_line(id, &mut scratch.feeling_lines);
                scratch.unseen_but_near.push((monster.id, place, line));
            }
        }
    }
}
