//! What the benchmark programs share: workloads, timing and the report.

mod report;

pub use report::{Row, Timings, Work, run};
