//! A monster's list of enemies, with the threat of each.

use aggro_space::Vec3;

use super::ledger::Tally;
use super::{Mind, Reason, State};
use crate::Entity;
use crate::bodies::is_within;
use crate::clock::Time;
use crate::surroundings::Actor;

/// How far an enemy must move from where it was out of reach to be worth another try.
const RETRY_DISTANCE: f32 = 1.0;

#[derive(Clone, Copy, serde::Serialize, serde::Deserialize)]
pub(crate) struct Enemy {
    pub entity: Entity,
    pub threat: f64,
    /// How it came to be listed.
    pub cause: Reason,
    /// Where the monster believes that it is.
    pub known_at: Vec3,
    /// Always true for a monster without `memory`, which tracks its enemies.
    pub is_sensed: bool,
    /// For a monster with `memory`: when it last saw, heard or felt this enemy.
    pub last_contact: Time,
    /// Whether the monster has walked as near to `known_at` as it can, and still could not strike.
    pub is_sheltered: bool,
}

/// News of an enemy.
#[derive(Clone, Copy, serde::Serialize, serde::Deserialize)]
pub(crate) struct Contact {
    pub entity: Entity,
    pub at: Vec3,
    pub time: Time,
    pub cause: Reason,
}

impl Enemy {
    pub fn locate(&mut self, at: Vec3, time: Time) {
        // Held still while sheltered, to measure how far the enemy has got from there.
        self.is_sheltered = self.is_sheltered && is_within(self.known_at, at, RETRY_DISTANCE);
        if !self.is_sheltered {
            self.known_at = at;
        }
        self.last_contact = time;
    }
}

impl Mind {
    /// The entry of an enemy, which is made if there is none.
    pub fn list(&mut self, contact: Contact, ledger: &mut impl Tally) -> &mut Enemy {
        let index = self.place_of(contact.entity).unwrap_or_else(|| {
            ledger.count(contact.entity, true);
            self.enemies.push(Enemy {
                entity: contact.entity,
                threat: 0.0,
                cause: contact.cause,
                known_at: contact.at,
                is_sensed: matches!(contact.cause, Reason::Aggro | Reason::Seen),
                last_contact: contact.time,
                is_sheltered: false,
            });
            self.enemies.len() - 1
        });
        &mut self.enemies[index]
    }

    pub fn place_of(&self, entity: Entity) -> Option<usize> {
        self.enemies.iter().position(|enemy| enemy.entity == entity)
    }

    /// The entry of the target.
    pub fn quarry(&self) -> Option<&Enemy> {
        self.target.and(self.enemies.first())
    }

    pub fn taunt(&mut self, contact: Contact, until: Time, ledger: &mut impl Tally) {
        let top = self.enemies.iter().map(|enemy| enemy.threat).fold(0.0, f64::max);
        let taunter = self.list(contact, ledger);
        taunter.threat = top;
        taunter.locate(contact.at, contact.time);
        self.extras().taunt = Some((contact.entity, until));
    }

    pub fn forget_enemies(&mut self, ledger: &mut impl Tally) {
        self.enemies.drain(..).for_each(|enemy| ledger.count(enemy.entity, false));
        self.target = None;
        self.in_reach = false;
    }

    /// Drops the enemies that are gone or forgotten, and keeps track of the others.
    pub(super) fn review_enemies(&mut self, monster: Actor, ledger: &mut impl Tally) {
        let memory = monster.kind.brain.memory;
        // A lost target is searched for before it can be forgotten.
        let pursued = self.target.filter(|_| matches!(self.state, State::Chase | State::Attack));
        self.enemies.retain(|enemy| {
            let body = monster.around.bodies.opponent(monster.body, enemy.entity);
            let body = body.filter(|body| monster.is_hostile_to(body));
            enemy.is_sensed |= memory.is_none();
            if let (Some(body), true) = (body, enemy.is_sensed) {
                enemy.locate(body.position, monster.now());
            }
            let is_forgotten = memory.is_some_and(|seconds| {
                !enemy.is_sensed
                    && pursued != Some(enemy.entity)
                    && monster.is_past(enemy.last_contact, seconds)
            });
            let stays = body.is_some() && !is_forgotten;
            if !stays {
                ledger.count(enemy.entity, false);
                self.target.take_if(|target| *target == enemy.entity);
            }
            stays
        });
    }
}
