//! What one monster remembers.

use std::sync::Arc;

use aggro_nav::COASTING_DISTANCE;
use aggro_space::Vec3;
use smallvec::SmallVec;

use super::awareness::Meter;
use super::enemies::Enemy;
use super::errand::Errand;
use super::targeting::Choice;
use super::{Command, Reason, State, Waypoint};
use crate::bodies::{Body, is_within};
use crate::clock::Time;
use crate::surroundings::Actor;
use crate::{Entity, Event};

/// A monster this near to its post is at home.
const HOME_RADIUS: f32 = 0.3;

#[derive(Clone, Copy, PartialEq, serde::Serialize, serde::Deserialize)]
pub(crate) struct Pose {
    pub position: Vec3,
    pub facing: Vec3,
}

impl Pose {
    pub fn of(body: &Body) -> Self {
        Self { position: body.position, facing: body.facing }
    }
}

#[derive(serde::Serialize, serde::Deserialize, educe::Educe)]
#[educe(Clone)]
pub(crate) struct Mind {
    pub state: State,
    pub reason: Option<Reason>,
    pub changed_at: Time,
    /// Where it was spawned, unless the host has moved it.
    pub home: Pose,
    /// Where it last settled, or broke off its patrol. The leash is tied here.
    pub post: Vec3,
    /// Its target first, if it has one.
    pub enemies: SmallVec<[Enemy; 1]>,
    pub target: Option<Entity>,
    pub choice: Choice,
    /// Whether the target can be struck.
    pub in_reach: bool,
    /// Whether it walks right up to the target, since the usual distance gave it no blow.
    pub closing_in: bool,
    /// Since when the state's way out has held: no way to the target, away from the post, or safe.
    pub waiting_since: Time,
    pub extras: Option<Box<Extras>>,
}

/// What a monster that only chases and strikes never needs.
#[derive(Clone, Default, serde::Serialize, serde::Deserialize)]
pub(crate) struct Extras {
    pub errand: Option<Errand>,
    /// A place to look into, and why. It lasts for one tick.
    pub alarm: Option<(Vec3, Reason)>,
    pub awareness: Meter,
    pub taunt: Option<(Entity, Time)>,
    pub assist_at: Option<Time>,
    pub has_called: bool,
    /// Which of its reactions has the turn, and until when.
    pub turn: u8,
    pub turn_ends_at: Option<Time>,
    pub route: Option<Arc<[Waypoint]>>,
    pub next_waypoint: usize,
    pub command: Command,
}

impl Mind {
    pub fn new(home: Pose) -> Self {
        Self {
            state: State::Idle,
            reason: None,
            changed_at: Time::default(),
            home,
            post: home.position,
            enemies: SmallVec::new(),
            target: None,
            choice: Choice::First,
            in_reach: false,
            closing_in: false,
            waiting_since: Time::NEVER,
            extras: None,
        }
    }

    pub fn extras(&mut self) -> &mut Extras {
        self.extras.get_or_insert_default()
    }

    /// Reads an optional field of the extras, without making them.
    pub fn extra<T>(&self, read: impl FnOnce(&Extras) -> Option<T>) -> Option<T> {
        self.extras.as_deref().and_then(read)
    }

    pub fn change_state(&mut self, who: Entity, (to, reason): (State, Reason), now: Time) -> Event {
        let event = Event::State { who, from: self.state, to, reason, target: self.target };
        (self.state, self.reason, self.changed_at) = (to, Some(reason), now);
        self.closing_in = false;
        self.waiting_since = Time::NEVER;
        if let Some(extras) = &mut self.extras {
            extras.errand = None;
        }
        event
    }

    pub(super) fn is_at_post(&self, monster: Actor) -> bool {
        let radius = if monster.body.host_moved { COASTING_DISTANCE } else { HOME_RADIUS };
        is_within(monster.body.position, self.post, radius)
    }

    pub(super) fn has_nothing_to_do(&self, monster: Actor) -> bool {
        let is_settled = self.state == State::Idle && self.is_at_post(monster);
        is_settled
            && self.awareness().value == 0.0
            && !self.has_rounds(monster)
            && !monster.body.is_busy()
    }

    /// Whether it walks, rather than runs.
    pub fn is_strolling(&self) -> bool {
        self.state == State::Patrol || self.reason == Some(Reason::Suspicious)
    }

    /// Starts the wait, keeps it going, or ends it.
    pub(super) fn keep_waiting(&mut self, is_waiting: bool, monster: Actor) {
        self.waiting_since =
            if is_waiting { self.waiting_since.min(monster.now()) } else { Time::NEVER };
    }

    pub(super) fn has_waited(&self, seconds: f64, monster: Actor) -> bool {
        monster.is_past(self.waiting_since, seconds)
    }
}
