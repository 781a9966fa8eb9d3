//! The monster's brain: it gathers facts, looks them up in the table of [`rules`], and gives orders.
//!
//! Only monsters that are awake are looked at. Line tests are asked for in one pass and read in the
//! next, so that they go out in batches.

mod act;
mod awareness;
mod enemies;
mod errand;
mod explain;
mod inbox;
mod ledger;
mod mind;
mod notice;
mod patrol;
mod perceive;
mod refuge;
mod rules;
mod saved;
mod signals;
mod state;
mod targeting;
mod vantage;

use aggro_space::Blocks;

pub use act::Command;
pub(crate) use act::Order;
pub use awareness::Awareness;
pub(crate) use enemies::Contact;
pub(crate) use mind::{Mind, Pose};
pub use patrol::Waypoint;
pub(crate) use saved::SavedBrain;
pub(crate) use signals::Signal;
pub use state::{Reason, State};

use crate::bodies::{Body, put};
use crate::id_set::IdSet;
use crate::kind::Kind;
use crate::line_batch::{LineBatch, Ticket};
use crate::surroundings::Surroundings;
use crate::{Entity, Event};
use act::Outbox;
use inbox::Healing;
use ledger::Ledger;
use targeting::Choice;

/// What one monster has found out in this tick.
#[derive(Clone, Copy)]
struct Thought {
    id: u32,
    /// Its target before this tick.
    old_target: Option<Entity>,
    /// Set if the target is near enough to strike.
    line_to_target: Option<Ticket>,
    /// Whether it looked round and found no enemy anywhere near.
    all_quiet: bool,
}

/// The brain's scratch, and its decisions in this tick.
#[derive(Clone, Default)]
pub(crate) struct Thoughts {
    thoughts: Vec<Thought>,
    reception: signals::Reception,
    perception: perceive::Perception,
    lookout: notice::Lookout,
    strike_lines: LineBatch,
    refuges: refuge::Refuges,
    vantages: vantage::Vantages,
    pub orders: Vec<(u32, Order)>,
    /// The monsters that would strike, and whom.
    pub strikes: Vec<(u32, Entity)>,
    /// The monsters that would use a skill.
    pub casters: Vec<u32>,
}

#[derive(Default, educe::Educe)]
#[educe(Clone)]
pub(crate) struct Brain {
    minds: Vec<Option<Mind>>,
    /// The living monsters.
    thinkers: IdSet,
    awake: IdSet,
    /// Those with `memory` or `notice_time`.
    perceptive: IdSet,
    pub ledger: Ledger,
    /// What waits for the next thought.
    signals: Vec<Signal>,
    healings: Vec<Healing>,
    pub may_sleep: bool,
}

impl Brain {
    pub fn new(may_sleep: bool) -> Self {
        Self { may_sleep, ..Self::default() }
    }

    pub fn insert(&mut self, id: u32, body: &Body, kind: &Kind) {
        self.ledger.insert(id);
        put(&mut self.minds, id, None);
        self.fit(id, body, kind);
    }

    /// Gives an entity a mind or takes it away, as its kind now says, and wakes it if it lives.
    pub fn fit(&mut self, id: u32, body: &Body, kind: &Kind) {
        if !kind.has_brain() {
            self.stop(id);
            self.minds[id as usize] = None;
            return;
        }
        let state = if body.is_alive() { State::Idle } else { State::Dead };
        let mind = self.minds[id as usize]
            .get_or_insert_with(|| Mind { state, ..Mind::new(Pose::of(body)) });
        if let (Some(extras), None) = (&mut mind.extras, kind.gradual_sight()) {
            extras.awareness = awareness::Meter::default();
        }
        let is_perceptive = kind.brain.memory.is_some() || kind.gradual_sight().is_some();
        self.perceptive.set(id, is_perceptive);
        self.thinkers.set(id, body.is_alive());
        self.awake.set(id, body.is_alive());
    }

    /// Ends the thoughts of a monster that has died or is being removed.
    pub fn stop(&mut self, id: u32) {
        self.thinkers.remove(id);
        self.awake.remove(id);
        if let Some(mind) = &mut self.minds[id as usize] {
            mind.forget_enemies(&mut self.ledger);
        }
    }

    pub fn mind(&self, id: u32) -> Option<&Mind> {
        self.minds[id as usize].as_ref()
    }

    /// Wakes the monster, since the caller is about to change it.
    pub fn mind_mut(&mut self, id: u32) -> Option<&mut Mind> {
        self.wake(id);
        self.minds[id as usize].as_mut()
    }

    pub fn is_asleep(&self, id: u32) -> bool {
        self.thinkers.contains(id) && !self.awake.contains(id)
    }

    pub fn wake(&mut self, id: u32) {
        if self.is_asleep(id) {
            self.awake.insert(id);
        }
    }

    pub fn wake_all(&mut self) {
        self.awake.clone_from(&self.thinkers);
    }

    pub fn think(
        &mut self,
        around: &Surroundings,
        scratch: &mut Thoughts,
        events: &mut Vec<Event>,
    ) {
        self.wake_near_arrivals(around);
        self.credit_healers(around);
        self.deliver_signals(around, &mut scratch.reception, events);
        self.perceive(around, &mut scratch.perception, events);
        self.choose_targets(around, scratch);
        around.test(&mut scratch.strike_lines, Blocks::ATTACK);
        self.decide(around, scratch, events);
        self.find_refuges(around, &mut scratch.refuges);
        self.find_vantages(around, &mut scratch.vantages);
    }

    fn wake_near_arrivals(&mut self, around: &Surroundings) {
        let Surroundings { presence, kinds, bodies, .. } = around;
        for &id in &presence.arrivals {
            for faction in kinds.factions.enemies_of(bodies[id].faction) {
                let range = kinds.factions.get(faction).widest_aggro;
                if range > 0.0 {
                    presence
                        .visit_around((bodies[id].layer, faction), id, range, |id| self.wake(id));
                }
            }
        }
    }

    fn choose_targets(&mut self, around: &Surroundings, scratch: &mut Thoughts) {
        let Thoughts { thoughts, lookout, strike_lines, .. } = scratch;
        thoughts.clear();
        lookout.clear();
        strike_lines.clear();
        for id in self.awake.iter() {
            let Some(mind) = &mut self.minds[id as usize] else { continue };
            let (monster, old_target) = (around.actor(id), mind.target);
            if !mind.enemies.is_empty() {
                mind.review_enemies(monster, &mut self.ledger);
                mind.choose_target(monster);
            }
            let looks = mind.needs_an_enemy(monster);
            let all_quiet = looks && !lookout.look(thoughts.len(), monster, mind);
            let line_to_target = mind.ask_for_line(monster, strike_lines);
            thoughts.push(Thought { id, old_target, line_to_target, all_quiet });
        }
        for sighting in lookout.finish(around) {
            let thought = &mut thoughts[sighting.thought];
            let Some(mind) = &mut self.minds[thought.id as usize] else { continue };
            let contact = sighting.contact(around);
            mind.list(contact, &mut self.ledger).is_sensed = true;
            mind.turn_to(contact.entity, mind.target.map_or(Choice::First, |_| Choice::Fallback));
            thought.line_to_target = mind.ask_for_line(around.actor(thought.id), strike_lines);
        }
    }

    fn decide(&mut self, around: &Surroundings, scratch: &mut Thoughts, events: &mut Vec<Event>) {
        let Thoughts {
            thoughts, strike_lines, refuges, vantages, orders, strikes, casters, ..
        } = scratch;
        orders.clear();
        strikes.clear();
        casters.clear();
        let (seekers, signals, ledger) =
            (&mut refuges.seekers, &mut self.signals, &mut self.ledger);
        let snipers = &mut vantages.seekers;
        let mut out =
            Outbox { id: 0, orders, strikes, casters, seekers, snipers, signals, ledger, events };
        for thought in &*thoughts {
            let Some(mind) = &mut self.minds[thought.id as usize] else { continue };
            let monster = around.actor(thought.id);
            out.id = thought.id;
            mind.in_reach = thought.line_to_target.is_some_and(|line| strike_lines.is_clear(line));
            match (thought.old_target, mind.target) {
                (Some(old), Some(target)) if old != target => {
                    out.events.push(Event::Target { who: monster.entity(), target });
                }
                _ => mind.follow_progress(monster),
            }
            if let Some(change) = rules::next_state(mind, monster) {
                mind.enter(change, monster, &mut out);
            }
            mind.act(monster, &mut out);
            if self.may_sleep && thought.all_quiet && mind.has_nothing_to_do(monster) {
                self.awake.remove(thought.id);
            }
        }
    }
}
