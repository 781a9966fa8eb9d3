//! One tick. Only this file knows the order of the stages.

use std::mem;

use aggro_interest::Change;
use aggro_senses::SightEvent;
use aggro_space::LineTest;

use super::{Stage, StageTimes, World, surroundings};
use crate::brain::Order;
use crate::error::prechecked;
use crate::{Event, FactionId};

impl World {
    /// Advances the world by one tick. Read [`Self::events`] afterwards.
    pub fn step(&mut self) {
        self.tick_on_record(None, &mut |_| {});
    }

    /// Like [`Self::step`], with every line test answered by `lines`, such as the host's physics.
    pub fn step_with(&mut self, lines: &dyn LineTest) {
        self.tick_on_record(Some(lines), &mut |_| {});
    }

    /// Like [`Self::step`], and measures each stage.
    pub fn step_timed(&mut self, times: &mut StageTimes) {
        self.tick_on_record(None, &mut times.stopwatch());
    }

    pub(super) fn tick(&mut self, lines: &dyn LineTest, done: &mut dyn FnMut(Stage)) {
        self.level.follow_obstacles();
        self.meet_fates();
        self.suffer_conditions();
        done(Stage::Upkeep);
        self.sense(lines);
        done(Stage::Sight);
        self.think(lines);
        self.carry_out_orders();
        self.begin_casts(lines);
        self.begin_swings();
        done(Stage::Brain);
        self.walk();
        done(Stage::Movement);
        self.land_blows(lines);
        self.finish_casts(lines);
        done(Stage::Combat);
        self.watch();
        self.finish_tick();
        done(Stage::Interest);
    }

    /// What happened in the last step, and in the host's calls before it, in order. After
    /// [`Self::restore`] they are those of the snapshot, and after [`Self::load`] there are none.
    pub fn events(&self) -> &[Event] {
        &self.reported
    }

    #[deny(clippy::wildcard_enum_match_arm, reason = "every event of sight is passed on")]
    fn sense(&mut self, lines: &dyn LineTest) {
        self.sight.update(lines);
        let entity = |id| self.bodies.entity(id);
        for &event in self.sight.events() {
            self.news.push(match event {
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
                _ => continue,
            });
        }
    }

    fn think(&mut self, lines: &dyn LineTest) {
        self.brain.think(&surroundings!(self, lines), &mut self.scratch.thoughts, &mut self.news);
        self.presence.arrivals.clear();
    }

    fn carry_out_orders(&mut self) {
        for index in 0..self.scratch.thoughts.orders.len() {
            let (id, order) = self.scratch.thoughts.orders[index];
            match order {
                Order::Go(goal) => prechecked(self.crowd.set_goal(id, goal)),
                Order::ChangePace => self.update_pace(id),
                Order::Engage => self.open_fight(id),
                Order::Disengage => self.break_off_cast(id),
                Order::Evade => self.evade(id),
                Order::Recover => self.recover(id),
            }
        }
    }

    fn begin_swings(&mut self) {
        for index in 0..self.scratch.thoughts.strikes.len() {
            let (id, target) = self.scratch.thoughts.strikes[index];
            self.begin_swing(id, target);
        }
    }

    fn walk(&mut self) {
        self.crowd.step(self.level.navmeshes(), self.clock.tick_seconds());
        self.record_walks();
        self.note_crossings();
    }

    fn watch(&mut self) {
        self.interest.update();
        // The order in which they are found follows the past, which a save does not hold.
        let changes = &mut self.scratch.changes;
        self.interest.events().clone_into(changes);
        changes.sort_unstable_by_key(|event| {
            u64::from(event.watcher) << 32 | u64::from(event.subject)
        });
        self.news.extend(changes.iter().map(|event| {
            let (who, target) =
                (self.bodies.entity(event.watcher), self.bodies.entity(event.subject));
            match event.change {
                Change::Enter => Event::Enter { who, target },
                Change::Leave => Event::Leave { who, target },
            }
        }));
    }

    fn finish_tick(&mut self) {
        self.brain.ledger.report(&mut self.news);
        self.bodies.recycle_removed();
        mem::swap(&mut self.news, &mut self.reported);
        self.news.clear();
        self.clock.tick += 1;
    }
}
