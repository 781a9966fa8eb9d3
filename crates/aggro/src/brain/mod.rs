//! The monster's brain: it gathers facts, looks them up in the table of [`rules`], and gives orders.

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
mod think;
mod vantage;

use aggro_space::IdSet;

pub use act::Command;
pub(crate) use act::Order;
pub use awareness::Awareness;
pub(crate) use enemies::Contact;
pub(crate) use mind::{Mind, Pose};
pub use patrol::Waypoint;
pub(crate) use saved::SavedBrain;
pub(crate) use signals::Signal;
pub use state::{Reason, State};
pub(crate) use think::Thoughts;

use crate::bodies::{Body, put};
use crate::kind::Kind;
use inbox::Healing;
use ledger::Ledger;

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
}
