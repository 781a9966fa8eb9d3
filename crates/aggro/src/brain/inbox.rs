//! What the rest of the world tells a monster.

use std::mem;

use super::mind::Extras;
use super::{Brain, Contact, Mind, Reason, Signal, State};
use crate::clock::Time;
use crate::surroundings::Surroundings;
use crate::{Entity, Event};

#[derive(Clone, Copy, serde::Serialize, serde::Deserialize)]
pub(super) struct Healing {
    patient: Entity,
    healer: Entity,
    pub amount: f64,
}

impl Brain {
    /// Adds to the threat of an enemy. With `gives_away`, the monster also learns where it is.
    pub fn provoke(&mut self, id: u32, contact: Contact, threat: f64, gives_away: bool) {
        let Some(mind) = &mut self.minds[id as usize] else { return };
        if threat < 0.0 && mind.place_of(contact.entity).is_none() {
            return;
        }
        let enemy = mind.list(contact, &mut self.ledger);
        enemy.threat = (enemy.threat + threat).max(0.0);
        if gives_away {
            enemy.locate(contact.at, contact.time);
        }
        self.wake(id);
    }

    pub fn taunt(&mut self, id: u32, contact: Contact, until: Time) {
        let Some(mind) = &mut self.minds[id as usize] else { return };
        mind.taunt(contact, until, &mut self.ledger);
        self.wake(id);
    }

    pub fn send(&mut self, signal: Signal) {
        self.signals.push(signal);
    }

    pub fn note_healing(&mut self, healer: Entity, patient: Entity, amount: f64) {
        if amount > 0.0 && self.ledger.is_listed(patient.id) {
            self.healings.push(Healing { patient, healer, amount });
        }
    }

    /// Turns the healing of each monster's enemies into threat.
    pub(super) fn credit_healers(&mut self, around: &Surroundings) {
        if self.healings.is_empty() {
            return;
        }
        self.healings.sort_unstable_by_key(|healing| {
            (healing.patient, healing.healer, healing.amount.to_bits())
        });
        for id in self.awake.iter() {
            let Some(mind) = &mut self.minds[id as usize] else { continue };
            let monster = around.actor(id);
            for place in 0..mind.enemies.len() {
                let patient = mind.enemies[place].entity;
                let first = self.healings.partition_point(|healing| healing.patient < patient);
                for healing in
                    self.healings[first..].iter().take_while(|healing| healing.patient == patient)
                {
                    let healer = around.bodies.opponent(monster.body, healing.healer);
                    if let Some(healer) = healer.filter(|healer| monster.is_hostile_to(healer)) {
                        let (entity, at) = (healing.healer, healer.position);
                        let contact =
                            Contact { entity, at, time: monster.now(), cause: Reason::Threat };
                        mind.list(contact, &mut self.ledger).threat += healing.amount;
                    }
                }
            }
        }
        self.healings.clear();
    }

    /// A change of state that is not the monster's own decision.
    pub fn force(
        &mut self,
        who: Entity,
        change: (State, Reason),
        now: Time,
        events: &mut Vec<Event>,
    ) {
        if let Some(mind) = self.mind_mut(who.id) {
            events.push(mind.change_state(who, change, now));
        }
    }
}

impl Mind {
    /// Forgets all but its home and its patrol route. Its memory is kept for the next life.
    pub fn reset(&mut self) {
        let (mut enemies, mut extras) = (mem::take(&mut self.enemies), self.extras.take());
        enemies.clear();
        if let Some(extras) = &mut extras {
            **extras = Extras { route: extras.route.take(), ..Extras::default() };
        }
        *self = Self { state: self.state, enemies, extras, ..Self::new(self.home) };
    }
}
