//! Paths and crowds, seen from outside.

mod chase;
mod contract;
mod living;
mod paths;
#[allow(dead_code)]
mod sim;
