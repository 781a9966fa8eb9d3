//! Navigation in the town, against Recast and DetourCrowd.

mod bake;
mod chase;
mod peer;

fn main() {
    common::run(&[("crowd", chase::measure), ("bake", bake::measure)]);
}
