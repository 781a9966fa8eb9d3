//! The extra senses of monsters with `memory` or `notice_time`, which know only what they perceive.

use aggro_space::Blocks;

use super::{Brain, Mind, State};
use crate::Event;
use crate::bodies::is_within;
use crate::line_batch::{LineBatch, Ticket};
use crate::surroundings::{Actor, Surroundings};

/// Even a monster with no `aggro_range` feels an enemy this many metres from its own edge.
const ARMS_LENGTH: f32 = 1.5;
/// An enemy that gets farther in one tick has vanished, not moved.
const LONGEST_STEP: f32 = 1.5;

#[derive(Clone, Default)]
pub(super) struct Perception {
    /// A monster, the place of an enemy in its list, and the line between them.
    unseen_but_near: Vec<(u32, usize, Ticket)>,
    lines: LineBatch,
}

impl Brain {
    pub(super) fn perceive(
        &mut self,
        around: &Surroundings,
        scratch: &mut Perception,
        events: &mut Vec<Event>,
    ) {
        scratch.lines.clear();
        for id in self.awake.intersection(&self.perceptive) {
            let Some(mind) = &mut self.minds[id as usize] else { continue };
            let (monster, before) = (around.actor(id), mind.awareness().level);
            if let Some(contact) = mind.grow_aware(monster) {
                mind.list(contact, &mut self.ledger);
            }
            if mind.awareness().level != before {
                events.push(Event::Awareness {
                    who: monster.entity(),
                    level: mind.awareness().level,
                });
            }
            if monster.kind.brain.memory.is_some() {
                mind.sense_enemies(monster, scratch);
            }
        }
        around.test(&mut scratch.lines, Blocks::SIGHT);
        for (id, place, line) in scratch.unseen_but_near.drain(..) {
            if let Some(mind) = &mut self.minds[id as usize] {
                mind.enemies[place].is_sensed = scratch.lines.is_clear(line);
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
                let line = monster.ask_for_line(id, &mut scratch.lines);
                scratch.unseen_but_near.push((monster.id, place, line));
            }
        }
    }
}
