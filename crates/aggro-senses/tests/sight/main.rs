//! Sight, through its public API.

mod brute_force;
mod cases;
mod drawing;
mod scale;

use aggro_senses::{ProfileDef, Sight, SightEvent, View};
use aggro_space::{Geometry, RayTree, Vec3};

const GUARD: u32 = 0;
const THIEF: u32 = 1;
const SEEN: SightEvent = SightEvent::Seen { observer: GUARD, target: THIEF };
const LOST: SightEvent = SightEvent::Lost { observer: GUARD, target: THIEF };
const REVEALED: SightEvent = SightEvent::Revealed { body: THIEF, faction: 0 };
const HIDDEN: SightEvent = SightEvent::Hidden { body: THIEF, faction: 0 };

fn guard(view: View) -> ProfileDef {
    ProfileDef { view: Some(view), ..ProfileDef::default() }
}

fn thief(body_points: &[f32]) -> ProfileDef {
    ProfileDef { faction: 1, body_points: body_points.to_vec(), ..ProfileDef::default() }
}

/// A guard at the origin that faces +Z, and a thief.
fn duel(view: View, thief: &ProfileDef, at: Vec3) -> Sight {
    let mut sight = Sight::new();
    for (id, def, at) in [(GUARD, &guard(view), Vec3::ZERO), (THIEF, thief, at)] {
        let profile = sight.add_profile(def).unwrap();
        sight.insert(id, profile, 0, at, Vec3::Z).unwrap();
    }
    sight
}

/// Boxes named "wall", each by its centre and size.
fn walls(boxes: &[(Vec3, Vec3)]) -> RayTree {
    let mut level = Geometry::new();
    boxes.iter().for_each(|&(center, size)| level.add_box("wall", center, size).unwrap());
    RayTree::new(&level)
}
