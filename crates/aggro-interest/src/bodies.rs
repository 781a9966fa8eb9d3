//! What the host has said of each entity, and what that was before it changed.

use aggro_space::MAX_BODIES;
use glam::Vec2;

use crate::class::{Seat, Tier};
use crate::shelf::Shelf;
use crate::watch::Zone;
use crate::{InterestError, Watch};

#[derive(Clone, Copy, Debug)]
pub(crate) struct State {
    /// NaN while the id is not in use, which puts it outside every circle.
    pub position: Vec2,
    pub layer: u32,
    pub watch: Watch,
}

impl State {
    pub const ABSENT: Self = Self { position: Vec2::NAN, layer: 0, watch: Watch::NONE };

    #[inline]
    pub fn is_present(&self) -> bool {
        !self.position.x.is_nan()
    }

    /// Where `subject` stands in the eyes of this entity.
    pub fn zone_of(&self, subject: &Self) -> Zone {
        if self.watch.is_some() && self.layer == subject.layer {
            self.watch.circles().zone(subject.position - self.position)
        } else {
            Zone::OUTSIDE
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Phase {
    Still,
    /// Changed since the last update.
    Touched,
    /// Changed before the last update, or the running one.
    Moved,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Body {
    pub now: State,
    /// The state before the latest change. It means nothing while the body is still.
    pub then: State,
    pub phase: Phase,
    /// The id was removed and inserted again, so `then` and `now` are different entities.
    pub reborn: bool,
}

impl Body {
    const UNUSED: Self =
        Self { now: State::ABSENT, then: State::ABSENT, phase: Phase::Still, reborn: false };
}

#[derive(Debug, Default, educe::Educe)]
#[educe(Clone)]
pub(crate) struct Bodies {
    pub by_id: Vec<Body>,
    /// By id. Apart from the bodies, since it is all that most moves need to read.
    pub seats: Vec<Seat>,
    /// The ids in [`Phase::Touched`].
    pub touched: Vec<u32>,
    /// The ids that the last update put in [`Phase::Moved`], and how many have been touched again.
    pub moved: Vec<u32>,
    pub moved_again: usize,
}

impl Bodies {
    #[inline]
    pub fn get(&self, id: u32) -> Result<&State, InterestError> {
        let state = self.by_id.get(id as usize).map(|body| &body.now);
        state.filter(|state| state.is_present()).ok_or(InterestError::UnknownId(id))
    }

    pub fn insert(&mut self, id: u32, state: State) -> Result<(), InterestError> {
        if id >= MAX_BODIES {
            return Err(InterestError::IdTooLarge(id));
        }
        if self.get(id).is_ok() {
            return Err(InterestError::IdInUse(id));
        }
        self.by_id.resize(self.by_id.len().max(id as usize + 1), Body::UNUSED);
        self.seats.resize(self.by_id.len(), Seat::NONE);
        *self.touch(id) = state;
        let body = &mut self.by_id[id as usize];
        body.reborn = body.then.is_present();
        Ok(())
    }

    /// The state of a known id, to be changed. It must have no seat on a steady shelf.
    #[inline]
    pub fn touch(&mut self, id: u32) -> &mut State {
        let body = &mut self.by_id[id as usize];
        if body.phase != Phase::Touched {
            self.moved_again += usize::from(body.phase == Phase::Moved);
            (body.then, body.phase, body.reborn) = (body.now, Phase::Touched, false);
            self.touched.push(id);
        }
        &mut body.now
    }

    /// Notes where the bodies of a rebuilt shelf are.
    pub fn seat(&mut self, shelf: &Shelf, class: u8, tier: Tier) {
        for (entry, row) in shelf.entries.iter().zip(0..) {
            self.seats[entry.id() as usize] = Seat { row, class, tier };
        }
    }

    /// Starts an update: the touched become `moved`, and `rest` is told of those that have stopped
    /// and have no shelf to stay on.
    pub fn advance(&mut self, mut rest: impl FnMut(u32, &State)) {
        if std::mem::take(&mut self.moved_again) < self.moved.len() {
            for &id in &self.moved {
                let body = &mut self.by_id[id as usize];
                if body.phase == Phase::Moved {
                    body.phase = Phase::Still;
                    if body.now.is_present() && self.seats[id as usize].tier != Tier::STEADY {
                        rest(id, &body.now);
                    }
                }
            }
        }
        std::mem::swap(&mut self.moved, &mut self.touched);
        self.touched.clear();
    }
}
