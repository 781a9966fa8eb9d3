//! What a step costs, stage by stage.

use std::time::{Duration, Instant};

use crate::named::named_enum;

named_enum! {
    /// A part of a step.
    #[non_exhaustive]
    Stage {
        /// Navmeshes follow obstacles, and timers run out.
        Upkeep = "upkeep",
        /// Who sees whom.
        Sight = "sight",
        /// Monsters decide, and begin casts and swings.
        Brain = "brain",
        /// Paths and walking.
        Movement = "movement",
        /// Blows and casts land.
        Combat = "combat",
        /// Areas of interest, and the end of the tick.
        Interest = "interest",
    }
}

/// The time that each [`Stage`] of one step took.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct StageTimes([Duration; Stage::ALL.len()]);

impl StageTimes {
    /// To be called as each stage is done.
    pub(super) fn stopwatch(&mut self) -> impl FnMut(Stage) {
        let mut start = Instant::now();
        move |stage| {
            let end = Instant::now();
            self.0[stage as usize] = end - std::mem::replace(&mut start, end);
        }
    }

    /// Each stage with its time, in the order in which they run.
    pub fn iter(&self) -> impl Iterator<Item = (Stage, Duration)> + use<> {
        Stage::ALL.iter().copied().zip(self.0)
    }

    /// The time of the whole step.
    pub fn total(&self) -> Duration {
        self.0.iter().sum()
    }
}
