//! Swings, damage, healing and phases.

use aggro_space::LineTest;

use super::{Call, World, surroundings};
use crate::bodies::Life;
use crate::{Entity, Error, Event, Interruption, Reason};

impl World {
    /// Has an entity swing its own attack at `target`, by the rules that monsters follow. Returns
    /// false, and does nothing, if it is dead, stunned, casting or on a link, or swung less than an
    /// interval ago. The range is not checked: a swing from too far is [`Event::Missed`] when it lands.
    pub fn swing(&mut self, who: Entity, target: Entity) -> Result<bool, Error> {
        self.record(|| Call::Swing(who, target));
        let kind = &self.kinds[self.bodies.find(who)?.kind];
        self.bodies.find(target)?;
        kind.require("attack", kind.is_armed())?;
        Ok(self.begin_swing(who.id, target))
    }

    pub(super) fn begin_swing(&mut self, id: u32, target: Entity) -> bool {
        let (body, pair) = (&self.bodies[id], (self.bodies.entity(id), target));
        body.life == Life::Alive
            && !body.is_busy()
            && self.combat.swing(
                pair,
                &self.kinds.stats(body).attack,
                self.clock.now(),
                &mut self.news,
            )
    }

    pub(super) fn land_blows(&mut self, lines: &dyn LineTest) {
        self.combat.finish_swings(&surroundings!(self, lines), &mut self.scratch.blows);
        for index in 0..self.scratch.blows.len() {
            let (swing, lands) = self.scratch.blows.outcome(index, &self.bodies);
            let (who, target) = (swing.who, swing.target);
            if !lands {
                self.news.push(Event::Missed { who, target });
            } else if self.host_resolves_blows {
                self.news.push(Event::Blow { who, target });
            } else {
                self.deal_damage(
                    who,
                    target,
                    self.kinds.stats(&self.bodies[who.id]).attack.damage,
                    true,
                );
            }
        }
    }

    /// Only a direct hit tells the target where `who` is. `who` may have been removed.
    pub(super) fn deal_damage(
        &mut self,
        who: Entity,
        target: Entity,
        damage: f64,
        is_direct: bool,
    ) {
        let id = target.id;
        let damage = damage * self.kinds.stats(&self.bodies[id]).damage_taken;
        let health = (self.health[target.index()].value() - damage).max(0.0);
        self.set_health(id, health);
        self.news.push(Event::Hit { who, target, damage, health });
        if health == 0.0 {
            return self.kill(target, who);
        }
        self.provoke(who, id, Reason::Hit, damage, is_direct);
        if self.bodies[id].is_casting && self.interruption_of(id) == Some(Interruption::Damage) {
            self.break_off_cast(id);
        }
        self.begin_phases(target);
    }

    pub(super) fn heal(&mut self, who: Entity, target: Entity, amount: f64) {
        let before = self.health[target.index()].value();
        let health = (before + amount).min(self.kinds[self.bodies[target.id].kind].def.health);
        self.set_health(target.id, health);
        self.news.push(Event::Healed { who, target, amount: health - before, health });
        self.brain.note_healing(who, target, health - before);
    }

    pub(super) fn set_health(&mut self, id: u32, health: f64) {
        let slide = self.kinds[self.bodies[id].kind].health_bar_time;
        self.health[id as usize].set(health, self.clock.now(), slide);
    }

    /// Begins, in order, every phase that the health has fallen to.
    pub(super) fn begin_phases(&mut self, who: Entity) {
        let body = &mut self.bodies[who.id];
        let (kind, before) = (&self.kinds[body.kind], body.phases);
        let share = self.health[who.index()].value() / kind.def.health;
        for phase in
            kind.phases[usize::from(before)..].iter().take_while(|phase| share <= phase.below)
        {
            body.phases += 1;
            self.news.push(Event::Phase { who, name: phase.name });
        }
        if body.phases != before {
            self.update_pace(who.id);
        }
    }
}
