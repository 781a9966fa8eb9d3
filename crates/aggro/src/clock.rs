//! Time in integers, so that no rounding adds up.

use std::ops::Add;

/// A moment or a duration, in millionths of a tick: whole microseconds at any tick rate.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    serde::Serialize,
    serde::Deserialize,
)]
pub(crate) struct Time(pub u64);

impl Time {
    pub const TICK: Self = Self(1_000_000);
    pub const NEVER: Self = Self(u64::MAX);

    /// The number of ticks after which this much time has passed.
    pub fn ticks(self) -> u64 {
        self.0.div_ceil(Self::TICK.0)
    }

    /// The time from `earlier` to this moment, or none if it is later.
    pub fn since(self, earlier: Self) -> Self {
        Self(self.0.saturating_sub(earlier.0))
    }
}

impl Add for Time {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0.saturating_add(other.0))
    }
}

#[derive(Clone, Copy, Debug, serde::Serialize, serde::Deserialize)]
pub(crate) struct Clock {
    pub tick_rate: u32,
    /// The number of the running tick or, between steps, of the next one.
    pub tick: u64,
}

impl Clock {
    pub fn now(self) -> Time {
        Time(self.tick * Time::TICK.0)
    }

    pub fn duration(self, seconds: f64) -> Time {
        let microseconds = (seconds * Time::TICK.0 as f64).round() as u64;
        Time(microseconds.saturating_mul(self.tick_rate.into()))
    }

    pub fn after(self, seconds: f64) -> Time {
        self.now() + self.duration(seconds)
    }

    pub fn seconds(self, time: Time) -> f64 {
        time.0 as f64 / (Time::TICK.0 * u64::from(self.tick_rate)) as f64
    }

    pub fn tick_seconds(self) -> f32 {
        1.0 / self.tick_rate as f32
    }
}
