//! Paths and crowds, seen from outside.

mod chase;
mod contract;
mod living;
mod packs;
mod paths;
mod sim;
