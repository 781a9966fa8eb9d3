//! Twenty wolves go through a door and surround a player.

use aggro_nav::{BakeDef, BodyDef, Crowd, Geometry, Goal, Mover, NavMesh, Progress, Vec3};

const PLAYER: u32 = 0;
const WOLVES: std::ops::Range<u32> = 1..21;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut level = Geometry::new();
    level.add_floor(40.0, 40.0)?;
    for x in [-10.75, 10.75] {
        level.add_box("wall", Vec3::new(x, 1.5, 0.0), Vec3::new(20.0, 3.0, 0.3))?;
    }
    let meshes = [NavMesh::bake(&level, &BakeDef::default())?];

    let mut crowd = Crowd::new();
    let player = BodyDef { mover: Mover::Host, ..BodyDef::default() };
    crowd.insert(PLAYER, &player, Vec3::new(4.0, 0.0, 8.0), Vec3::Z, &meshes)?;
    for wolf in WOLVES {
        let start = Vec3::new(wolf as f32 - 10.0, 0.0, -5.0);
        crowd.insert(wolf, &BodyDef::default(), start, Vec3::Z, &meshes)?;
        crowd.set_goal(wolf, Goal::Body { target: PLAYER, within: 1.4 })?;
    }

    for second in 1..=14 {
        for _ in 0..30 {
            crowd.step(&meshes, 1.0 / 30.0);
        }
        let [moving, arrived, waiting] = [Progress::Moving, Progress::Arrived, Progress::Waiting]
            .map(|progress| WOLVES.filter(|&wolf| crowd.progress(wolf) == Some(progress)).count());
        println!("{second:2} s: {moving:2} on the way, {arrived} in reach, {waiting:2} waiting");
    }
    Ok(())
}
