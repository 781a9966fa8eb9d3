//! One turn of all monsters that are awake.
//!
//! They are cut into jobs by id. A job changes only its own minds, and notes all else that it
//! decides, so jobs run on any thread. Between the passes, the lines that all jobs have asked for
//! are tested in one batch.

use aggro_space::Blocks;
use aggro_space::parallel::{self, Window};

use super::act::{Order, Outbox};
use super::ledger::Entries;
use super::notice::Lookout;
use super::perceive::Perception;
use super::refuge::{CIRCLES, Refuges};
use super::signals::Reception;
use super::targeting::Choice;
use super::vantage::Vantages;
use super::{Brain, Mind, rules};
use crate::line_batch::{LineBatch, Ticket};
use crate::surroundings::{Facts, Surroundings};
use crate::{Entity, Event};

pub(super) type Minds<'a> = Window<'a, Option<Mind>>;

/// The brain's scratch, and its decisions in this tick.
#[derive(Default)]
pub(crate) struct Thoughts {
    team: Team,
    reception: Reception,
    vantages: Vantages,
    pub orders: Vec<(u32, Order)>,
    /// The monsters that would strike, and whom.
    pub strikes: Vec<(u32, Entity)>,
    /// The monsters that would use a skill.
    pub casters: Vec<u32>,
}

#[derive(Default)]
struct Team {
    awake: Vec<u32>,
    /// The first `size` are at work. The others are kept for their memory.
    jobs: Vec<Job>,
    size: usize,
    lines: LineBatch,
}

#[derive(Default)]
struct Job {
    thoughts: Vec<Thought>,
    perception: Perception,
    lookout: Lookout,
    strike_lines: LineBatch,
    refuges: Refuges,
    out: Outbox,
}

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

impl Team {
    fn work(&mut self, minds: &mut [Option<Mind>], work: impl Fn(&mut Job, &[u32], Minds) + Sync) {
        self.size = parallel::for_each_id(minds, &self.awake, &mut self.jobs, work);
    }

    fn at_work(&mut self) -> &mut [Job] {
        &mut self.jobs[..self.size]
    }

    fn test(&mut self, around: &Surroundings, blocks: Blocks, of: fn(&mut Job) -> &mut LineBatch) {
        self.lines.run_for_all(&mut self.jobs[..self.size], of, |lines| around.test(lines, blocks));
    }
}

impl Brain {
    pub fn think(
        &mut self,
        around: &Surroundings,
        scratch: &mut Thoughts,
        events: &mut Vec<Event>,
    ) {
        self.wake_near_arrivals(around);
        self.credit_healers(around);
        self.deliver_signals(around, &mut scratch.reception, events);
        let team = &mut scratch.team;
        team.awake.clear();
        team.awake.extend(self.awake.iter());
        if self.awake.intersection(&self.perceptive).next().is_some() {
            self.perceive(around, team, events);
        }
        self.choose_targets(around, team);
        team.test(around, Blocks::ATTACK, |job| &mut job.strike_lines);
        let facts = &around.facts;
        team.work(&mut self.minds, |job, _, minds| job.decide(minds, facts));
        self.find_refuges(around, team);
        self.collect(scratch, events);
        self.find_vantages(around, &mut scratch.vantages);
    }

    fn wake_near_arrivals(&mut self, around: &Facts) {
        let Facts { presence, kinds, bodies, .. } = around;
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

    fn perceive(&mut self, around: &Surroundings, team: &mut Team, events: &mut Vec<Event>) {
        let (facts, perceptive) = (&around.facts, &self.perceptive);
        team.work(&mut self.minds, |job, ids, minds| {
            let ids = ids.iter().copied().filter(|&id| perceptive.contains(id));
            job.perception.glance(ids, &minds, facts);
        });
        team.test(around, Blocks::SIGHT, |job| &mut job.perception.glimpse_lines);
        team.work(&mut self.minds, |job, _, minds| {
            job.perception.sense(minds, facts, &mut job.out)
        });
        team.test(around, Blocks::SIGHT, |job| &mut job.perception.feeling_lines);
        team.at_work().iter_mut().for_each(|job| events.append(&mut job.out.events));
    }

    fn choose_targets(&mut self, around: &Surroundings, team: &mut Team) {
        let facts = &around.facts;
        team.work(&mut self.minds, |job, ids, minds| job.choose_targets(ids, minds, facts));
        if team.at_work().iter().any(|job| job.lookout.has_candidates()) {
            team.test(around, Blocks::SIGHT, |job| &mut job.lookout.lines);
            team.work(&mut self.minds, |job, _, _| job.lookout.try_the_others(facts));
            team.test(around, Blocks::SIGHT, |job| &mut job.lookout.lines);
            team.work(&mut self.minds, |job, _, minds| job.take_sightings(minds, facts));
        }
    }

    fn find_refuges(&mut self, around: &Surroundings, team: &mut Team) {
        if team.at_work().iter().all(|job| job.out.seekers.is_empty()) {
            return;
        }
        let facts = &around.facts;
        team.work(&mut self.minds, |Job { refuges, out, .. }, _, minds| {
            refuges.seekers.append(&mut out.seekers);
            refuges.review_spots(&minds, facts);
        });
        team.test(around, Blocks::SIGHT, |job| &mut job.refuges.lines);
        team.at_work().iter_mut().for_each(|job| job.refuges.keep_hidden_spots());
        for share in CIRCLES {
            team.work(&mut self.minds, |job, _, minds| {
                job.refuges.offer_spots(share, &minds, facts)
            });
            team.test(around, Blocks::SIGHT, |job| &mut job.refuges.lines);
            team.work(&mut self.minds, |job, _, mut minds| {
                job.refuges.take_offers(&mut minds, facts)
            });
        }
        team.work(&mut self.minds, |job, _, mut minds| job.refuges.give_up(&mut minds, facts));
    }

    /// Joins what the jobs have decided, in the order of the ids.
    fn collect(&mut self, scratch: &mut Thoughts, events: &mut Vec<Event>) {
        let Thoughts { team, vantages, orders, strikes, casters, .. } = scratch;
        orders.clear();
        strikes.clear();
        casters.clear();
        for Job { out, .. } in team.at_work() {
            events.append(&mut out.events);
            orders.append(&mut out.orders);
            strikes.append(&mut out.strikes);
            casters.append(&mut out.casters);
            vantages.seekers.append(&mut out.snipers);
            self.signals.append(&mut out.signals);
            self.ledger.enter(&mut out.entries);
            out.sleepy.drain(..).for_each(|id| self.awake.set(id, !self.may_sleep));
        }
    }
}

impl Job {
    fn choose_targets(&mut self, ids: &[u32], mut minds: Minds, around: &Facts) {
        let Self { thoughts, perception, lookout, strike_lines, out, .. } = self;
        perception.finish(&mut minds);
        thoughts.clear();
        lookout.clear();
        strike_lines.clear();
        for &id in ids {
            let Some(mind) = &mut minds[id] else { continue };
            let (monster, old_target) = (around.actor(id), mind.target);
            if !mind.enemies.is_empty() {
                mind.review_enemies(monster, &mut out.entries);
                mind.choose_target(monster);
            }
            let looks = mind.needs_an_enemy(monster);
            let all_quiet = looks && !lookout.look(thoughts.len(), monster, mind);
            let line_to_target = mind.ask_for_line(monster, strike_lines);
            thoughts.push(Thought { id, old_target, line_to_target, all_quiet });
        }
    }

    fn take_sightings(&mut self, mut minds: Minds, around: &Facts) {
        let entries: &mut Entries = &mut self.out.entries;
        for sighting in self.lookout.finish() {
            let thought = &mut self.thoughts[sighting.thought];
            let Some(mind) = &mut minds[thought.id] else { continue };
            let contact = sighting.contact(around);
            mind.list(contact, entries).is_sensed = true;
            mind.turn_to(contact.entity, mind.target.map_or(Choice::First, |_| Choice::Fallback));
            thought.line_to_target =
                mind.ask_for_line(around.actor(thought.id), &mut self.strike_lines);
        }
    }

    fn decide(&mut self, mut minds: Minds, around: &Facts) {
        let Self { thoughts, strike_lines, out, .. } = self;
        for thought in &*thoughts {
            let Some(mind) = &mut minds[thought.id] else { continue };
            let monster = around.actor(thought.id);
            out.id = thought.id;
            mind.in_reach = thought.line_to_target.is_some_and(|line| strike_lines.is_clear(line));
            match (thought.old_target, mind.target) {
                (Some(old), Some(target)) if old != target => {
                    out.events.push(Event::Target { who: monster.entity(), target });
                }
                _ => mind.follow_progress(monster),
            }
            if let Some(change) = rules::next_state(mind, monster, thought.old_target) {
                mind.enter(change, monster, out);
            }
            mind.act(monster, out);
            if thought.all_quiet && mind.has_nothing_to_do(monster) {
                out.sleepy.push(thought.id);
            }
        }
    }
}
