//! What each effect does. Skills and the host both come through here.

use std::mem;

use aggro_nav::Goal;

use super::{Call, World};
use crate::brain::Contact;
use crate::conditions::{Condition, Harm};
use crate::error::prechecked;
use crate::{Effect, Entity, Error, Event, Interruption, Name, Reason};

impl World {
    /// Does to `target` what a skill of `who` would, at once and at any distance. Nothing is done to
    /// the dead. An evading monster, or a target on another layer, gives [`Event::Missed`].
    pub fn apply(&mut self, who: Entity, target: Entity, effect: &Effect) -> Result<(), Error> {
        self.record(|| Call::Apply(who, target, effect.clone()));
        let (source, victim) = (self.bodies.find(who)?, self.bodies.find(target)?);
        effect.check()?;
        if let Effect::Summon { kind, .. } = effect {
            self.find_kind(kind)?;
        }
        if self.bodies.opponent(source, target).is_none() && victim.is_alive() {
            self.news.push(Event::Missed { who, target });
        }
        self.affect(who, target, effect, None);
        Ok(())
    }

    /// Applies [`Effect::Damage`]. A monster turns on an enemy that hits it. For damage with no
    /// attacker, such as a fall, give the target as `who`.
    pub fn hit(&mut self, who: Entity, target: Entity, damage: f64) -> Result<(), Error> {
        self.apply(who, target, &Effect::Damage(damage))
    }

    pub(super) fn affect(
        &mut self,
        who: Entity,
        target: Entity,
        effect: &Effect,
        skill: Option<Name>,
    ) {
        if self.bodies.opponent(&self.bodies[who.id], target).is_none() {
            return;
        }
        let (id, clock) = (target.id, self.clock);
        let lasting =
            |harm, seconds| Condition { harm, source: who, skill, ends_at: clock.after(seconds) };
        match *effect {
            Effect::Damage(damage) => self.deal_damage(who, target, damage, true),
            Effect::Heal(amount) => self.heal(who, target, amount),
            Effect::Stun(_) | Effect::Interrupt
                if self.interruption_of(id) == Some(Interruption::Nothing) =>
            {
                self.news.push(Event::Missed { who, target });
            }
            Effect::Stun(seconds) => {
                self.news.push(Event::Stunned { who, target, seconds });
                self.break_off_cast(id);
                self.set_goal(id, Goal::None);
                self.afflict(id, lasting(Harm::Stun, seconds));
            }
            Effect::Slow { factor, seconds } => {
                self.news.push(Event::Slowed { who, target, seconds });
                self.afflict(id, lasting(Harm::Slow { factor }, seconds));
            }
            Effect::DamageOverTime { damage, interval, seconds } => {
                let (interval, next_at) = (clock.duration(interval), clock.after(interval));
                self.afflict(id, lasting(Harm::Damage { damage, interval, next_at }, seconds));
            }
            Effect::Taunt(seconds) => {
                if let Some(contact) = self.contact(who, id, Reason::Taunt) {
                    self.news.push(Event::Taunted { who, target });
                    self.brain.taunt(id, contact, clock.after(seconds));
                }
            }
            Effect::Threat(threat) => self.provoke(who, id, Reason::Threat, threat, false),
            Effect::Interrupt => self.break_off_cast(id),
            Effect::Summon { ref kind, count, most } => self.summon(who, kind, count, most),
            Effect::Host(ref name) => {
                let name = self.kinds.intern(name);
                self.news.push(Event::Effect { who, target, name });
            }
        }
    }

    /// What the monster `id` learns of `who`, if that is an enemy that it can fight.
    fn contact(&self, who: Entity, id: u32, cause: Reason) -> Option<Contact> {
        let monster = self.brain.mind(id).and(Some(&self.bodies[id]))?;
        let enemy = self.bodies.opponent(monster, who)?;
        let contact = Contact { entity: who, at: enemy.position, time: self.clock.now(), cause };
        self.kinds.factions.are_hostile(monster.faction, enemy.faction).then_some(contact)
    }

    pub(super) fn provoke(
        &mut self,
        who: Entity,
        id: u32,
        cause: Reason,
        threat: f64,
        gives_away: bool,
    ) {
        if let Some(contact) = self.contact(who, id, cause) {
            self.brain.provoke(id, contact, threat, gives_away);
        }
    }

    fn afflict(&mut self, id: u32, condition: Condition) {
        self.conditions.add(id, condition);
        self.update_pace(id);
        self.provoke(condition.source, id, Reason::Hit, 0.0, true);
    }

    pub(super) fn suffer_conditions(&mut self) {
        let mut symptoms = mem::take(&mut self.scratch.symptoms);
        self.conditions.advance(self.clock.now(), &mut symptoms);
        symptoms.relieved.drain(..).for_each(|id| self.update_pace(id));
        for (source, id, damage) in symptoms.damage.drain(..) {
            if self.bodies[id].is_alive() {
                self.deal_damage(source, self.bodies.entity(id), damage, false);
            }
        }
        self.scratch.symptoms = symptoms;
    }

    /// Works out a body's speed from its phase, its state and its conditions.
    pub(super) fn update_pace(&mut self, id: u32) {
        self.bodies[id].is_stunned = self.conditions.is_stunned(id);
        let body = &self.bodies[id];
        if let (Some(mind), true) = (self.brain.mind_mut(id), body.is_alive()) {
            let pace =
                if mind.is_strolling() { self.kinds[body.kind].brain.patrol_pace } else { 1.0 };
            let speed = self.kinds.stats(body).speed * pace * self.conditions.speed_factor(id);
            prechecked(self.crowd.set_speed(id, speed));
        }
    }
}
