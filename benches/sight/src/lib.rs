//! Sight by aggro's peer, and by the textbook.

pub mod fan;
pub mod parry;
