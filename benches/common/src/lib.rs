//! What the benchmark programs share: workloads, timing and the report.

pub mod lookouts;
mod report;
mod town;

pub use report::{Row, Timings, Work, run};
pub use town::{Town, town};
