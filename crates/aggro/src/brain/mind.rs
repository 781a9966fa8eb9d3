//! What one monster remembers.

use aggro_space::Vec3;
use smallvec::SmallVec;

use super::enemies::Enemy;
use super::{Monster, Reason, State};
use crate::bodies::{Bodies, Body, is_within};
use crate::clock::Time;
use crate::{Entity, Event};

/// A monster this near to its post is at home.
const HOME_RADIUS: f32 = 0.3;

#[derive(Clone)]
pub(crate) struct Mind {
    pub state: State,
    pub reason: Option<Reason>,
    pub home: Vec3,
    pub home_facing: Vec3,
    /// Where it last settled: at home, or as near as it could get. The leash is tied here.
    pub post: Vec3,
    /// In the order in which they became enemies.
    pub enemies: SmallVec<[Enemy; 1]>,
    /// One of `enemies`.
    pub target: Option<Entity>,
    /// Whether the target can be struck.
    pub in_reach: bool,
    /// Whether it walks right up to the target, since the usual distance gave it no blow.
    pub closing_in: bool,
    /// Since when it has had no way to its target or, when idle, has been away from its post.
    pub waiting_since: Option<Time>,
}

impl Mind {
    pub fn new(body: &Body) -> Self {
        Self {
            state: State::Idle,
            reason: None,
            home: body.position,
            home_facing: body.facing,
            post: body.position,
            enemies: SmallVec::new(),
            target: None,
            in_reach: false,
            closing_in: false,
            waiting_since: None,
        }
    }

    pub fn change_state(&mut self, who: Entity, to: State, reason: Reason) -> Event {
        let event = Event::State { who, from: self.state, to, reason, target: self.target };
        (self.state, self.reason) = (to, Some(reason));
        self.closing_in = false;
        self.waiting_since = None;
        event
    }

    /// Where it is walking to.
    pub fn destination(&self, bodies: &Bodies) -> Option<Vec3> {
        match self.state {
            State::Chase => Some(bodies.get(self.target?)?.position),
            State::Return => Some(self.home),
            State::Idle | State::Attack | State::Dead => None,
        }
    }

    pub(super) fn is_at_rest(&self, monster: Monster) -> bool {
        self.state == State::Idle && is_within(monster.body.position, self.post, HOME_RADIUS)
    }

    /// Starts the wait, keeps it going, or ends it.
    pub(super) fn keep_waiting(&mut self, is_waiting: bool, monster: Monster) {
        let now = monster.around.clock.now();
        self.waiting_since = is_waiting.then(|| self.waiting_since.unwrap_or(now));
    }

    pub(super) fn has_waited(&self, duration: Time, monster: Monster) -> bool {
        self.waiting_since.is_some_and(|since| monster.around.clock.now().since(since) >= duration)
    }
}
