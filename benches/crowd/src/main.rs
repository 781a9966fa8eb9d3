//! Navigation in the town, against Recast and DetourCrowd.

mod bake;
mod chase;
mod oracle;
mod paths;

fn main() {
    common::run(&[
        ("path-short", paths::short),
        ("path-long", paths::long),
        ("crowd", chase::measure),
        ("bake", bake::measure),
    ]);
}
