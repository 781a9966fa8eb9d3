//! How long the steps took.

use std::time::Duration;

use aggro::World;
use hdrhistogram::Histogram;
use serde_json::{Value, json};

/// Nanoseconds, to three digits, in memory that does not grow with the run.
pub struct StepTimes(Histogram<u64>);

impl StepTimes {
    pub fn new() -> Self {
        const A_DAY: u64 = 86_400_000_000_000;
        Self(Histogram::new_with_max(A_DAY, 3).expect("the bounds are constant and valid"))
    }

    pub fn record(&mut self, time: Duration) {
        self.0.saturating_record(time.as_nanos() as u64);
    }

    /// The time that a share `quantile` of the steps stayed within.
    pub fn milliseconds(&self, quantile: f64) -> f64 {
        self.0.value_at_quantile(quantile) as f64 / 1e6
    }

    pub fn to_json(&self, world: &World) -> Value {
        let [median, p99, max] = [0.5, 0.99, 1.0].map(|quantile| self.milliseconds(quantile));
        json!({
            "ticks": world.ticks(),
            "entities": world.entity_count(),
            "hash": format!("{:016x}", world.state_hash()),
            "step_ms": { "median": median, "p99": p99, "max": max },
        })
    }
}
