//! One tick. Only this file knows the order of the stages.

use std::mem;

use aggro_interest::Change;
use aggro_senses::SightEvent;
use aggro_space::LineTest;

use super::World;
use crate::bodies::Life;
use crate::brain::{Order, Surroundings};
use crate::error::prechecked;
use crate::{Event, FactionId};

impl World {
    /// Advances the world by one tick. Read [`Self::events`] afterwards.
    pub fn step(&mut self) {
        self.step_with(&*self.level.shared_rays());
    }

    /// Like [`Self::step`], with every line test answered by `lines`, such as the host's physics.
    pub fn step_with(&mut self, lines: &dyn LineTest) {
        self.sense(lines);
        self.think(lines);
        self.carry_out_orders();
        self.walk();
        self.land_blows(lines);
        self.watch();
        self.finish_tick();
    }

    /// What happened in the last step, and in the host's calls before it, in order.
    pub fn events(&self) -> &[Event] {
        &self.last_events
    }

    fn sense(&mut self, lines: &dyn LineTest) {
        self.sight.update(lines);
        let entity = |id| self.bodies.entity(id);
        for &event in self.sight.events() {
            self.events.push(match event {
                SightEvent::Seen { observer, target } => {
                    self.brain.wake(observer);
                    Event::Seen { who: entity(observer), target: entity(target) }
                }
                SightEvent::Lost { observer, target } => {
                    Event::Lost { who: entity(observer), target: entity(target) }
                }
                SightEvent::Revealed { body, faction } => {
                    Event::Revealed { who: entity(body), faction: FactionId(faction) }
                }
                SightEvent::Hidden { body, faction } => {
                    Event::Hidden { who: entity(body), faction: FactionId(faction) }
                }
            });
        }
    }

    fn think(&mut self, lines: &dyn LineTest) {
        let around = Surroundings {
            clock: self.clock,
            kinds: &self.kinds,
            bodies: &self.bodies,
            presence: &self.presence,
            sight: &self.sight,
            crowd: &self.crowd,
            navmeshes: self.level.navmeshes(),
            lines,
        };
        self.brain.think(&around, &mut self.scratch.thoughts, &mut self.events);
        self.presence.arrivals.clear();
    }

    fn carry_out_orders(&mut self) {
        for index in 0..self.scratch.thoughts.orders.len() {
            let (id, order) = self.scratch.thoughts.orders[index];
            let kind = &self.kinds[self.bodies[id].kind];
            match order {
                Order::Go(goal) => prechecked(self.crowd.set_goal(id, goal)),
                Order::Strike(target) => {
                    let pair = (self.bodies.entity(id), target);
                    self.combat.swing(pair, &kind.attack, self.clock.now(), &mut self.events);
                }
                Order::Evade => self.bodies[id].life = Life::Evading,
                Order::Recover => {
                    self.bodies[id].life = Life::Alive;
                    self.set_health(id, kind.def.health);
                }
            }
        }
    }

    fn walk(&mut self) {
        self.crowd.step(self.level.navmeshes(), self.clock.tick_seconds());
        for index in 0..self.crowd.moved().len() {
            let id = self.crowd.moved()[index];
            if let (Some(position), Some(facing)) = (self.crowd.position(id), self.crowd.facing(id))
            {
                self.record_pose(id, position, facing);
            }
        }
    }

    fn land_blows(&mut self, lines: &dyn LineTest) {
        let scene = (&self.bodies, &self.kinds);
        self.combat.finish_swings(self.clock.now(), scene, lines, &mut self.scratch.blows);
        for index in 0..self.scratch.blows.len() {
            let (swing, lands) = self.scratch.blows.outcome(index, &self.bodies);
            let (who, target) = (swing.who, swing.target);
            if !lands {
                self.events.push(Event::Missed { who, target });
            } else if self.host_resolves_blows {
                self.events.push(Event::Blow { who, target });
            } else {
                self.deal_damage(who, target, self.kinds[self.bodies[who.id].kind].attack.damage);
            }
        }
    }

    fn watch(&mut self) {
        self.interest.update();
        self.events.extend(self.interest.events().iter().map(|event| {
            let (who, target) =
                (self.bodies.entity(event.watcher), self.bodies.entity(event.subject));
            match event.change {
                Change::Enter => Event::Enter { who, target },
                Change::Leave => Event::Leave { who, target },
            }
        }));
    }

    fn finish_tick(&mut self) {
        self.bodies.recycle_removed();
        mem::swap(&mut self.events, &mut self.last_events);
        self.events.clear();
        self.clock.tick += 1;
    }
}
