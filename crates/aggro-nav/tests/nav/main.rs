//! Baking, navmeshes, paths and crowds, seen from outside.

mod bake;
mod crowd;
mod living;
mod surface;
