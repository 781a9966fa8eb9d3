//! The past, in bounded memory.
//!
//! A copy of the whole state is kept every few ticks, and the input of every tick. Since a run is
//! deterministic, any tick between two copies is found by playing the inputs again.

use std::collections::VecDeque;
use std::sync::Arc;

use aggro_scene::{Input, Runner, Scene, SceneError};

use super::journal::Journal;

/// The bodies in all copies together. One takes about a kilobyte.
const MOST_BODIES: usize = 200_000;
const COPIES: std::ops::RangeInclusive<usize> = 2..=240;
/// Copies lie as far apart as it takes to reach back a minute, within these seconds.
const SPACING: std::ops::RangeInclusive<f64> = 0.5..=4.0;

/// All that is true after one tick.
#[derive(Clone)]
pub struct Moment {
    pub runner: Runner,
    pub journal: Journal,
    /// The scene whose kinds the world has.
    pub kinds: Arc<Scene>,
}

/// All that comes into one tick from outside.
pub struct Turn {
    /// Without it, the script has the player.
    pub input: Option<Input>,
    pub kinds: Arc<Scene>,
}

impl Moment {
    pub fn first(scene: &Arc<Scene>) -> Result<Self, SceneError> {
        let runner = Runner::new(Arc::clone(scene))?;
        Ok(Self { runner, journal: Journal::default(), kinds: Arc::clone(scene) })
    }

    pub fn take_kinds(&mut self, scene: &Arc<Scene>) -> Result<(), SceneError> {
        if !Arc::ptr_eq(&self.kinds, scene) {
            scene.install_kinds(self.runner.world_mut())?;
            self.kinds = Arc::clone(scene);
        }
        Ok(())
    }

    fn tick(&self) -> u64 {
        self.runner.now().0
    }

    /// After an error the tick is played without what failed, so that play goes on.
    fn play(&mut self, turn: &Turn) -> Result<(), SceneError> {
        let done = self.take_kinds(&turn.kinds).and_then(|()| match &turn.input {
            Some(input) => self.runner.step_by_hand(input),
            None => self.runner.step(),
        });
        if done.is_ok() || self.runner.step().is_ok() {
            self.journal.note(&self.runner);
        }
        done
    }
}

#[derive(Default)]
pub struct History {
    /// Oldest first.
    copies: VecDeque<Moment>,
    /// One for each tick after that of the oldest copy.
    turns: VecDeque<Turn>,
}

impl History {
    pub fn reach(&self) -> (u64, u64) {
        let first = self.copies.front().map_or(0, Moment::tick);
        (first, first + self.turns.len() as u64)
    }

    /// Plays `turn` on `now`, in place of any future that is known.
    pub fn play(&mut self, now: &mut Moment, turn: Turn) -> Result<(), SceneError> {
        let before = now.tick();
        self.forget_after(before);
        let done = now.play(&turn);
        if !self.copies.is_empty() && now.tick() == before + 1 {
            self.turns.push_back(turn);
            self.keep(now);
        } else if self.copies.is_empty() || now.tick() != before {
            // The first tick, or one of a replay whose host has rolled back.
            *self = Self { copies: [now.clone()].into(), turns: VecDeque::new() };
        }
        done
    }

    pub fn forget_after(&mut self, tick: u64) {
        self.turns.truncate(tick.saturating_sub(self.reach().0) as usize);
        self.copies.truncate(self.copies.partition_point(|copy| copy.tick() <= tick));
    }

    pub fn seek(&self, now: &mut Moment, tick: u64) {
        let (first, last) = self.reach();
        let tick = tick.clamp(first, last);
        let Some(copy) = self.copies.iter().rfind(|copy| copy.tick() <= tick) else { return };
        if !(copy.tick()..=tick).contains(&now.tick()) {
            now.clone_from(copy);
        }
        for turn in self.turns.range((now.tick() - first) as usize..(tick - first) as usize) {
            // Any error was shown when the tick was first played.
            let _ = now.play(turn);
        }
    }

    fn keep(&mut self, now: &Moment) {
        let bodies = now.runner.world().entity_count().max(1);
        let most = (MOST_BODIES / bodies).clamp(*COPIES.start(), *COPIES.end());
        let spacing = (60.0 / most as f64).clamp(*SPACING.start(), *SPACING.end());
        let last = self.copies.back().map_or(0, Moment::tick);
        if now.tick() < last + now.kinds.tick_at(spacing) {
            return;
        }
        let first = self.reach().0;
        self.copies.drain(..self.copies.len().saturating_sub(most - 1));
        self.turns.drain(..(self.reach().0 - first) as usize);
        self.copies.push_back(now.clone());
    }
}
