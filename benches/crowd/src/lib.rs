//! Recast and Detour, and the chase in which aggro is measured against them.

pub mod peer;
pub mod pursuit;
