//! Damage, healing and death.

use super::World;
use crate::bodies::Life;
use crate::error::{check_range, prechecked};
use crate::kind::AMOUNT;
use crate::{Entity, Error, Event};

impl World {
    /// Deals damage at any distance. A monster turns on an enemy that hits it. The dead take
    /// nothing, and a hit on an evading monster, or across layers, is [`Event::Missed`].
    pub fn hit(&mut self, who: Entity, target: Entity, damage: f64) -> Result<(), Error> {
        let attacker = self.bodies.find(who)?;
        let victim = self.bodies.find(target)?;
        check_range("damage", damage, AMOUNT)?;
        if self.bodies.opponent(attacker, target).is_some() {
            self.deal_damage(who, target, damage);
        } else if victim.is_alive() {
            self.events.push(Event::Missed { who, target });
        }
        Ok(())
    }

    /// Has an entity swing its own attack at `target`, by the rules that monsters follow. Returns
    /// false, and does nothing, if it is dead or its last swing began less than an interval ago.
    pub fn swing(&mut self, who: Entity, target: Entity) -> Result<bool, Error> {
        let attacker = self.bodies.find(who)?;
        self.bodies.find(target)?;
        let kind = &self.kinds[attacker.kind];
        kind.require("attack", kind.is_armed())?;
        Ok(attacker.life == Life::Alive
            && self.combat.swing((who, target), &kind.attack, self.clock.now(), &mut self.events))
    }

    pub(super) fn deal_damage(&mut self, who: Entity, target: Entity, damage: f64) {
        let health = (self.health[target.index()].value() - damage).max(0.0);
        self.set_health(target.id, health);
        self.events.push(Event::Hit { who, target, damage, health });
        let (attacker, victim) = (&self.bodies[who.id], &self.bodies[target.id]);
        if health == 0.0 {
            self.kill(target, who);
        } else if self.kinds.factions.are_hostile(attacker.faction, victim.faction) {
            self.brain.provoke(target.id, who, damage);
        }
    }

    pub(super) fn set_health(&mut self, id: u32, health: f64) {
        let slide = self.kinds[self.bodies[id].kind].health_bar_time;
        self.health[id as usize].set(health, self.clock.now(), slide);
    }

    fn kill(&mut self, who: Entity, by: Entity) {
        self.bodies[who.id].life = Life::Dead;
        self.leave_the_living(who.id);
        prechecked(self.sight.set_blind(who.id, true));
        self.events.push(Event::Died { who, by });
        self.brain.die(who, &mut self.events);
    }
}
