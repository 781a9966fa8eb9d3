//! The monster's brain: it gathers facts, looks them up in the table of [`rules`], and gives orders.
//!
//! Only monsters that are awake are looked at. Line tests are asked for in one pass and read in the
//! next, so that they go out in batches.

mod act;
mod enemies;
mod mind;
mod notice;
mod rules;
mod state;

use aggro_nav::{Crowd, Goal, NavMesh};
use aggro_senses::Sight;
use aggro_space::{Blocks, LineTest};

pub(crate) use mind::Mind;
pub use state::{Reason, State};

use crate::bodies::{Bodies, Body, put};
use crate::clock::Clock;
use crate::id_set::IdSet;
use crate::kind::{Kind, Kinds};
use crate::line_batch::{LineBatch, Ticket};
use crate::presence::Presence;
use crate::{Entity, Event};
use notice::Lookout;

/// All that a brain may read.
pub(crate) struct Surroundings<'a> {
    pub clock: Clock,
    pub kinds: &'a Kinds,
    pub bodies: &'a Bodies,
    pub presence: &'a Presence,
    pub sight: &'a Sight,
    pub crowd: &'a Crowd,
    pub navmeshes: &'a [NavMesh],
    pub lines: &'a dyn LineTest,
}

/// One monster in its surroundings.
#[derive(Clone, Copy)]
struct Monster<'a> {
    id: u32,
    body: &'a Body,
    kind: &'a Kind,
    around: &'a Surroundings<'a>,
}

impl Surroundings<'_> {
    fn monster(&self, id: u32) -> Monster<'_> {
        let body = &self.bodies[id];
        Monster { id, body, kind: &self.kinds[body.kind], around: self }
    }
}

/// What a brain wants done with its body.
#[derive(Clone, Copy)]
pub(crate) enum Order {
    Go(Goal),
    Strike(Entity),
    Evade,
    /// Stop evading, with full health.
    Recover,
}

/// What one monster has found out in this tick.
#[derive(Clone, Copy)]
struct Thought {
    id: u32,
    /// Its target before this tick.
    old_target: Option<Entity>,
    /// Set if the target is near enough to strike.
    line_to_target: Option<Ticket>,
    /// How it noticed its new target.
    noticed: Option<Reason>,
    /// Whether it looked round and found no enemy anywhere near.
    all_quiet: bool,
}

/// The brain's scratch, and its orders for this tick.
#[derive(Clone, Default)]
pub(crate) struct Thoughts {
    thoughts: Vec<Thought>,
    lookout: Lookout,
    strike_lines: LineBatch,
    pub orders: Vec<(u32, Order)>,
}

#[derive(Clone)]
pub(crate) struct Brain {
    minds: Vec<Option<Mind>>,
    /// The living monsters.
    thinkers: IdSet,
    awake: IdSet,
    may_sleep: bool,
}

impl Brain {
    pub fn new(may_sleep: bool) -> Self {
        Self { minds: Vec::new(), thinkers: IdSet::default(), awake: IdSet::default(), may_sleep }
    }

    pub fn insert(&mut self, id: u32, body: &Body, kind: &Kind) {
        put(&mut self.minds, id, kind.has_brain().then(|| Mind::new(body)));
        if kind.has_brain() {
            self.thinkers.insert(id);
            self.awake.insert(id);
        }
    }

    pub fn remove(&mut self, id: u32) {
        self.thinkers.remove(id);
        self.awake.remove(id);
    }

    pub fn mind(&self, id: u32) -> Option<&Mind> {
        self.minds[id as usize].as_ref()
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

    /// Tells a monster that an enemy has hit it.
    pub fn provoke(&mut self, id: u32, attacker: Entity, damage: f64) {
        if let Some(mind) = &mut self.minds[id as usize] {
            mind.add_threat(attacker, damage);
            self.wake(id);
        }
    }

    /// The first row of the table, which does not wait for the next thought.
    pub fn die(&mut self, who: Entity, events: &mut Vec<Event>) {
        self.remove(who.id);
        if let Some(mind) = &mut self.minds[who.index()] {
            mind.forget_enemies();
            events.push(mind.change_state(who, State::Dead, Reason::Killed));
        }
    }

    pub fn think(
        &mut self,
        around: &Surroundings,
        scratch: &mut Thoughts,
        events: &mut Vec<Event>,
    ) {
        self.wake_near_arrivals(around);
        self.choose_targets(around, scratch);
        scratch.strike_lines.run(around.bodies, around.kinds, around.lines, Blocks::ATTACK);
        self.decide(around, scratch, events);
    }

    fn wake_near_arrivals(&mut self, around: &Surroundings) {
        let Surroundings { presence, kinds, bodies, .. } = around;
        for &id in &presence.arrivals {
            for faction in kinds.factions.enemies_of(bodies[id].faction) {
                let Some(range) = kinds.factions.widest_aggro(faction) else { continue };
                presence.visit_around((bodies[id].layer, faction), id, range, |id| self.wake(id));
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
            let (monster, old_target) = (around.monster(id), mind.target);
            mind.review_enemies(monster);
            let looks = mind.needs_an_enemy(monster);
            let all_quiet = looks && !lookout.look(thoughts.len(), monster, mind);
            let line_to_target = mind.ask_for_line(monster, strike_lines);
            thoughts.push(Thought { id, old_target, line_to_target, noticed: None, all_quiet });
        }
        for sighting in lookout.finish(around) {
            let thought = &mut thoughts[sighting.thought];
            let Some(mind) = &mut self.minds[thought.id as usize] else { continue };
            mind.turn_to(around.bodies.entity(sighting.enemy));
            thought.noticed = Some(sighting.reason);
            thought.line_to_target = mind.ask_for_line(around.monster(thought.id), strike_lines);
        }
    }

    fn decide(&mut self, around: &Surroundings, scratch: &mut Thoughts, events: &mut Vec<Event>) {
        let Thoughts { thoughts, strike_lines, orders, .. } = scratch;
        orders.clear();
        for thought in &*thoughts {
            let Some(mind) = &mut self.minds[thought.id as usize] else { continue };
            let (monster, who) = (around.monster(thought.id), around.bodies.entity(thought.id));
            let mut order = |order| orders.push((thought.id, order));
            mind.in_reach = thought.line_to_target.is_some_and(|line| strike_lines.is_clear(line));
            match (thought.old_target, mind.target) {
                (Some(old), Some(target)) if old != target => {
                    events.push(Event::Target { who, target })
                }
                _ => mind.follow_progress(monster),
            }
            if let Some((state, reason)) = rules::next_state(mind, monster, thought.noticed) {
                mind.prepare_for(reason, monster, &mut order);
                events.push(mind.change_state(who, state, reason));
            }
            mind.act(monster, &mut order);
            if self.may_sleep && thought.all_quiet && mind.is_at_rest(monster) {
                self.awake.remove(thought.id);
            }
        }
    }
}
