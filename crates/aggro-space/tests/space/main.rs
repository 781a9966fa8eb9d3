//! Line tests against plain oracles.

mod changing;
mod rays;
