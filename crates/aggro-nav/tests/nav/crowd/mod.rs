//! Paths and crowds, seen from outside.

mod chase;
mod contract;
mod links;
mod living;
mod packs;
mod paths;
mod sim;
