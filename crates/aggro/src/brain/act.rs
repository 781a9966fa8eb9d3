//! What a monster does on a change of state, and in each state.

use aggro_nav::Goal;
use aggro_space::Vec3;

use super::enemies::Enemy;
use super::errand::toward;
use super::ledger::Entries;
use super::signals::Signal;
use super::targeting::Choice;
use super::{Mind, Reason, State, refuge, vantage};
use crate::bodies::{Life, is_within};
use crate::clock::Time;
use crate::surroundings::Actor;
use crate::{Entity, Event, Reaction};

/// What the host has a monster do while it controls it.
#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
#[non_exhaustive]
pub enum Command {
    /// Stand still.
    #[default]
    Stand,
    /// Walk to a point, or as near as it can get.
    WalkTo(Vec3),
    /// Stand still, and keep turning to an entity.
    Face(Entity),
    /// Follow an entity.
    Follow {
        /// Whom to follow.
        target: Entity,
        /// The walking distance at which to stop, in metres.
        within: f32,
    },
}

/// What a brain wants done with its body.
#[derive(Clone, Copy)]
pub(crate) enum Order {
    Go(Goal),
    /// It has begun or stopped strolling.
    ChangePace,
    /// A fight has begun.
    Engage,
    /// The fight is over.
    Disengage,
    Evade,
    /// Stop evading, fully reset.
    Recover,
}

/// What the monsters of one job have decided.
#[derive(Default)]
pub(super) struct Outbox {
    /// The monster whose turn it is.
    pub id: u32,
    pub orders: Vec<(u32, Order)>,
    pub strikes: Vec<(u32, Entity)>,
    pub casters: Vec<u32>,
    /// Those who want cover or a way out, and those who want a spot to shoot from.
    pub seekers: Vec<u32>,
    pub snipers: Vec<u32>,
    /// Those who could fall asleep.
    pub sleepy: Vec<u32>,
    pub signals: Vec<Signal>,
    pub entries: Entries,
    pub events: Vec<Event>,
}

impl Outbox {
    fn order(&mut self, order: Order) {
        self.orders.push((self.id, order));
    }
}

impl Mind {
    pub(super) fn enter(
        &mut self,
        (state, reason): (State, Reason),
        monster: Actor,
        out: &mut Outbox,
    ) {
        let (was_strolling, was_fighting) = (self.is_strolling(), self.state.is_fighting());
        if state == State::Return {
            self.forget_enemies(&mut out.entries);
        }
        if reason == Reason::Leash {
            self.choice = Choice::Leashed;
        }
        out.events.push(self.change_state(monster.entity(), (state, reason), monster.now()));
        match (was_fighting, state.is_fighting()) {
            (false, true) => self.begin_fight(monster, out),
            (true, false) => out.order(Order::Disengage),
            _ => {}
        }
        if self.is_strolling() != was_strolling {
            out.order(Order::ChangePace);
        }
        match reason {
            Reason::Leash | Reason::Unreachable if monster.kind.brain.evade => {
                out.order(Order::Evade)
            }
            Reason::Home => {
                self.post = monster.body.position;
                if monster.body.life == Life::Evading {
                    out.order(Order::Recover);
                }
            }
            _ => {}
        }
    }

    fn begin_fight(&mut self, monster: Actor, out: &mut Outbox) {
        out.order(Order::Engage);
        let brain = &monster.kind.brain;
        let has_joined =
            matches!(self.reason, Some(Reason::Assist | Reason::Called | Reason::Summoned));
        if brain.assist_range > 0.0 || monster.stats.calls || self.extras.is_some() {
            let extras = self.extras();
            extras.assist_at = (brain.assist_range > 0.0 && !has_joined)
                .then(|| monster.after(brain.assist_delay));
            extras.has_called = has_joined;
        }
    }

    /// The reaction that has the turn.
    pub(super) fn stance(&self, monster: Actor) -> Reaction {
        let turn = self.extra(|extras| Some(extras.turn)).filter(|_| self.state.is_fighting());
        let stances = &monster.stats.stances;
        turn.map_or(stances[0], |turn| stances[usize::from(turn) % stances.len()])
    }

    /// Why it has a place to look into, unless it is already too far from its post.
    pub(super) fn alarm(&self, monster: Actor) -> Option<Reason> {
        let (_, reason) = self.extra(|extras| extras.alarm)?;
        is_within(monster.body.position, self.post, monster.kind.brain.leash_range)
            .then_some(reason)
    }

    pub(super) fn act(&mut self, monster: Actor, out: &mut Outbox) {
        let goal = self.goal(monster, out);
        if self.state.is_fighting() {
            self.bring_allies(monster, out);
            self.take_turns(monster);
        } else if let Some(extras) = &mut self.extras {
            (extras.turn, extras.turn_ends_at) = (0, None);
        }
        if let Some(extras) = &mut self.extras {
            extras.alarm = None;
        }
        if monster.body.is_busy() {
            return;
        }
        // Most keep their goal, unless another of their orders is about to take it away.
        let has_orders = out.orders.last().is_some_and(|order| order.0 == monster.id);
        let is_news =
            |&goal: &Goal| has_orders || monster.around.crowd.goal(monster.id) != Some(goal);
        goal.filter(is_news).into_iter().for_each(|goal| out.order(Order::Go(goal)));
        if let (State::Attack, Some(target)) = (self.state, self.target) {
            out.strikes.push((monster.id, target));
        }
        if !monster.kind.skills.is_empty() && self.state.may_cast() {
            out.casters.push(monster.id);
        }
    }

    /// Where to go in this state. None leaves the last goal standing.
    fn goal(&mut self, monster: Actor, out: &mut Outbox) -> Option<Goal> {
        Some(match (self.state, self.quarry().copied()) {
            (State::Chase, Some(target)) if target.is_sensed => self.approach(target, monster, out),
            (State::Chase | State::Search, Some(target)) => {
                self.look_into(target.known_at, monster)
            }
            (State::Attack, Some(target)) => Goal::Face(target.entity.id),
            (State::Cover | State::Flee, Some(target)) => {
                self.keep_waiting(self.is_safe(monster), monster);
                if refuge::is_turn_of(monster) {
                    out.seekers.push(monster.id);
                }
                let Some(errand) = &mut self.extras().errand else { return Some(Goal::None) };
                errand.pursue(monster, |_, pose| toward(pose, target.known_at))
            }
            (State::Investigate, _) => {
                if let Some((spot, _)) = self.extra(|extras| extras.alarm) {
                    // While there is something to see there, it does not look away.
                    self.head_for(spot)
                        .arrival
                        .iter_mut()
                        .for_each(|(time, _)| *time = monster.now());
                }
                self.look_into(self.errand()?.spot, monster)
            }
            (State::Patrol, _) => self.patrol(monster),
            (State::Return, _) => self.way_home(monster),
            (State::Controlled, _) => self.obey(monster),
            _ => {
                let is_away = !self.is_at_post(monster);
                self.keep_waiting(is_away, monster);
                // Having just come home, it finishes its turn.
                return (is_away || self.reason != Some(Reason::Home)).then_some(Goal::None);
            }
        })
    }

    /// Straight for the target, or for a spot to shoot from if that was no use.
    fn approach(&mut self, target: Enemy, monster: Actor, out: &mut Outbox) -> Goal {
        let range = monster.stats.attack.range;
        if let Some(extras) = &mut self.extras {
            extras.errand.take_if(|errand| {
                errand.arrival.is_some() || !is_within(errand.spot, target.known_at, range)
            });
            if let Some(errand) = &mut extras.errand {
                return errand.pursue(monster, |_, pose| toward(pose, target.known_at));
            }
        }
        let could_shoot = range >= vantage::LEAST_RANGE && monster.stats.speed > 0.0;
        if target.is_sheltered && could_shoot && refuge::is_turn_of(monster) {
            out.snipers.push(monster.id);
        }
        Goal::Body { target: target.entity.id, within: if self.closing_in { 0.0 } else { range } }
    }

    fn way_home(&self, monster: Actor) -> Goal {
        if self.has_rounds(monster) {
            Goal::Point { at: self.post, facing: None }
        } else {
            Goal::Point { at: self.home.position, facing: Some(self.home.facing) }
        }
    }

    fn obey(&mut self, monster: Actor) -> Goal {
        let is_there = |target| monster.around.bodies.is_alive(target);
        match self.extras().command {
            Command::WalkTo(at) => Goal::Point { at, facing: None },
            Command::Face(target) if is_there(target) => Goal::Face(target.id),
            Command::Follow { target, within } if is_there(target) => {
                Goal::Body { target: target.id, within }
            }
            _ => Goal::None,
        }
    }

    fn bring_allies(&mut self, monster: Actor, out: &mut Outbox) {
        let brain = &monster.kind.brain;
        if monster.stats.calls && !std::mem::replace(&mut self.extras().has_called, true) {
            out.signals.extend(self.rally(monster, Reason::Called, brain.call_range));
            out.events
                .extend(self.target.map(|target| Event::Called { who: monster.entity(), target }));
        }
        // A signal arrives in the next tick.
        let is_due = |at: &mut Time| *at <= monster.now() + Time::TICK;
        if self.extras.as_mut().is_some_and(|extras| extras.assist_at.take_if(is_due).is_some()) {
            out.signals.extend(self.rally(monster, Reason::Assist, brain.assist_range));
        }
    }

    /// A reaction's time runs from when the monster has got to where it can carry it out.
    fn take_turns(&mut self, monster: Actor) {
        let turns = monster.stats.stances.len() as u8;
        if turns == 1 {
            return;
        }
        let is_there = match self.state {
            State::Attack | State::Flee => true,
            State::Cover => self.errand().is_some_and(|errand| errand.arrival.is_some()),
            _ => false,
        };
        let extras = self.extras();
        if extras.turn_ends_at.take_if(|end| *end <= monster.now()).is_some() {
            extras.turn = (extras.turn + 1) % turns;
        } else if is_there {
            extras.turn_ends_at.get_or_insert(monster.after(monster.kind.brain.reaction_time));
        }
    }
}
