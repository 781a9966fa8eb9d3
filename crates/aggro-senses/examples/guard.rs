//! A thief walks behind a gate, and a guard tells what it sees.

use aggro_senses::{ProfileDef, Sight, View};
use aggro_space::{Geometry, RayTree, Vec3};

const GUARD: u32 = 0;
const THIEF: u32 = 1;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut level = Geometry::new();
    level.add_box("gate", Vec3::new(0.0, 1.5, 3.2), Vec3::new(2.0, 3.0, 0.2))?;
    let walls = RayTree::new(&level);

    let mut sight = Sight::new();
    let view = Some(View::new(10.0, 120.0));
    let guards = sight.add_profile(&ProfileDef { faction: 0, view, ..Default::default() })?;
    let thieves =
        sight.add_profile(&ProfileDef { faction: 1, hide_ticks: 2, ..Default::default() })?;
    sight.insert(GUARD, guards, 0, Vec3::ZERO, Vec3::Z)?;
    sight.insert(THIEF, thieves, 0, Vec3::new(-12.0, 0.0, 6.0), Vec3::X)?;

    for x in -12..=12 {
        sight.set_pose(THIEF, Vec3::new(x as f32, 0.0, 6.0), Vec3::X)?;
        sight.update(&walls);
        if !sight.events().is_empty() {
            println!("x = {x}: {:?}\n{}\n", sight.events(), sight.explain(GUARD, THIEF, &walls)?);
        }
    }
    Ok(())
}
