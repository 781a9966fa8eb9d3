//! Health, and the value that a health bar shows.

use crate::clock::Time;

#[derive(Clone, Copy, serde::Serialize, serde::Deserialize)]
pub(crate) struct Health {
    value: f64,
    /// What the bar showed at the last change. The slide is worked out on demand.
    shown_then: f64,
    changed_at: Time,
}

impl Health {
    pub fn new(value: f64) -> Self {
        Self { value, shown_then: value, changed_at: Time::default() }
    }

    pub fn value(&self) -> f64 {
        self.value
    }

    pub fn changed_at(&self) -> Time {
        self.changed_at
    }

    /// Whether a save can have been made with this.
    pub fn is_sound(&self, maximum: f64, is_alive: bool) -> bool {
        let is_share = |value: f64| (0.0..=2.0).contains(&(value / maximum));
        maximum > 0.0
            && is_share(self.value)
            && is_share(self.shown_then)
            && is_alive == (self.value > 0.0)
    }

    /// Keeps the share of a maximum that changes.
    pub fn scale(&mut self, old_maximum: f64, maximum: f64) {
        if old_maximum != maximum {
            self.value = self.value / old_maximum * maximum;
            self.shown_then = self.shown_then / old_maximum * maximum;
        }
    }

    pub fn set(&mut self, value: f64, now: Time, slide: Time) {
        *self = Self { value, shown_then: self.shown(now, slide), changed_at: now };
    }

    /// Starts fast and settles, so that a bar also keeps up with a hit in every tick.
    pub fn shown(&self, now: Time, slide: Time) -> f64 {
        let elapsed = now.since(self.changed_at);
        if elapsed >= slide {
            return self.value;
        }
        let left = 1.0 - elapsed.0 as f64 / slide.0 as f64;
        self.value + (self.shown_then - self.value) * left * left
    }
}
