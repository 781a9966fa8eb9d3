//! Swings, and whether their blows land.

use aggro_space::Blocks;

use crate::bodies::{Bodies, Life, put};
use crate::clock::Time;
use crate::kind::Attack;
use crate::line_batch::{LineBatch, Ticket};
use crate::save::Adoption;
use crate::surroundings::Surroundings;
use crate::{Entity, Event, FileError};

#[derive(Clone, Copy, serde::Serialize, serde::Deserialize)]
pub(crate) struct Swing {
    pub who: Entity,
    pub target: Entity,
    pub lands_at: Time,
}

#[derive(Default, serde::Serialize, serde::Deserialize, educe::Educe)]
#[educe(Clone)]
pub(crate) struct Combat {
    /// When each entity may start its next swing.
    ready_at: Vec<Time>,
    /// Swings that are winding up, oldest first.
    swings: Vec<Swing>,
}

/// The swings whose time has come in this tick.
#[derive(Clone, Default)]
pub(crate) struct Blows {
    /// Without a ticket, the target is out of reach.
    due: Vec<(Swing, Option<Ticket>)>,
    lines: LineBatch,
}

impl Combat {
    pub fn insert(&mut self, id: u32) {
        put(&mut self.ready_at, id, Time::default());
    }

    pub fn checked(self, adoption: &Adoption) -> Result<Self, FileError> {
        adoption.column(&self.ready_at)?;
        adoption.ids(self.swings.iter().flat_map(|swing| [swing.who.id, swing.target.id]))?;
        Ok(self)
    }

    pub fn ready_at(&self, id: u32) -> Time {
        self.ready_at[id as usize]
    }

    pub fn swings(&self) -> &[Swing] {
        &self.swings
    }

    /// Starts the swings that fall into this tick. Returns whether there was one.
    pub fn swing(
        &mut self,
        (who, target): (Entity, Entity),
        attack: &Attack,
        now: Time,
        events: &mut Vec<Event>,
    ) -> bool {
        let ready_at = &mut self.ready_at[who.index()];
        // Part of a tick is carried over. A whole tick unused is a pause, and banks nothing.
        if now.since(*ready_at) >= Time::TICK {
            *ready_at = now;
        }
        let is_ready = *ready_at <= now;
        while *ready_at <= now {
            self.swings.push(Swing { who, target, lands_at: *ready_at + attack.windup });
            events.push(Event::Swing { who, target });
            *ready_at = *ready_at + attack.interval;
        }
        is_ready
    }

    /// Moves the swings that are due into `blows`, and tests their reach and their lines.
    pub fn finish_swings(&mut self, around: &Surroundings, blows: &mut Blows) {
        blows.due.clear();
        blows.lines.clear();
        for swing in self.swings.extract_if(.., |swing| swing.lands_at <= around.clock.now()) {
            let attacker = around.bodies.get(swing.who).map(|_| around.actor(swing.who.id));
            let in_reach = attacker.filter(|attacker| {
                let target = around.bodies.opponent(attacker.body, swing.target);
                target.is_some_and(|target| attacker.reaches(target, attacker.stats.attack.slack))
            });
            let line =
                in_reach.map(|attacker| attacker.ask_for_line(swing.target.id, &mut blows.lines));
            blows.due.push((swing, line));
        }
        around.test(&mut blows.lines, Blocks::ATTACK);
    }
}

impl Blows {
    pub fn len(&self) -> usize {
        self.due.len()
    }

    /// A swing, and whether it lands. An earlier blow of this tick may have killed either side.
    pub fn outcome(&self, index: usize, bodies: &Bodies) -> (Swing, bool) {
        let (swing, ticket) = self.due[index];
        let lands = ticket.is_some_and(|ticket| self.lines.is_clear(ticket))
            && bodies[swing.who.id].life == Life::Alive
            && !bodies[swing.who.id].is_stunned
            && !bodies[swing.who.id].is_crossing
            && bodies[swing.target.id].life == Life::Alive;
        (swing, lands)
    }
}
