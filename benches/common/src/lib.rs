//! What the benchmark programs share: workloads, timing and the report.

mod fight;
pub mod lookouts;
mod players;
mod report;
mod town;

pub use fight::{fight, fight_in};
pub use players::Players;
pub use report::{Row, Timings, Work, run, seconds, textbook};
pub use town::{Town, town};
