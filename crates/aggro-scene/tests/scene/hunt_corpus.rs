//! Monsters hunt a player through real levels, from the folder that `AGGRO_CORPUS` names.

use std::path::PathBuf;

use aggro::nav::PathFinder;
use aggro::{
    AttackDef, BrainDef, Event, KindDef, Level, Reason, SpawnDef, Vec3Swizzles, World, WorldDef,
};
use aggro_scene::{LoadOptions, load_level};
use glam::Vec2;

const HUNTS: u32 = 40;
const SPEED: f32 = 6.0;

/// Plays hunts between random spots of the largest island, each on its own layer. Returns the greatest
/// difference in height that a monster overcame.
fn hunt(name: &str, scale: f32) -> f32 {
    let corpus = PathBuf::from(std::env::var_os("AGGRO_CORPUS").expect("AGGRO_CORPUS is not set"));
    let geometry = load_level(corpus.join(name), &LoadOptions { scale, ..LoadOptions::default() });
    let mut world = World::new(Level::new(geometry.unwrap()), &WorldDef::default()).unwrap();
    let brain = Some(BrainDef { leash_range: 1e4, ..BrainDef::default() });
    let monster =
        KindDef { brain, attack: Some(AttackDef::default()), speed: SPEED, ..KindDef::default() };
    let monster = world.add_kind("monster", &monster).unwrap();
    let player = world.add_kind("player", &KindDef { health: 1.0, ..KindDef::default() }).unwrap();
    world.bake_for(monster).unwrap();
    let mesh = world.level().navmeshes()[0].clone();
    let sampler = mesh.sampler(Vec2::splat(-1e4), Vec2::splat(1e4), Some(0)).unwrap();

    let (mut rng, mut path) = (fastrand::Rng::with_seed(1), Vec::new());
    let (mut deadlines, mut climb) = (Vec::new(), 0f32);
    for layer in 0..HUNTS {
        let [from, to] = [(); 2].map(|()| sampler.sample([(); 3].map(|()| rng.f32())));
        assert!(PathFinder::new().find(&mesh, from, to, &mut path));
        let length: f32 = path.windows(2).map(|leg| leg[0].xz().distance(leg[1].xz())).sum();
        let [hunter, prey] = [(monster, from), (player, to)].map(|(kind, at)| {
            world.spawn(&SpawnDef { layer, ..SpawnDef::new(kind, at.position) }).unwrap()
        });
        world.hit(prey, hunter, 1.0).unwrap();
        deadlines.push((prey, (length * 1.05 / SPEED * 30.0) as u64 + 15));
        climb = climb.max((from.position.y - to.position.y).abs());
    }
    while !deadlines.is_empty() {
        world.step();
        let gives_up =
            |event: &&Event| matches!(event, Event::State { reason: Reason::Unreachable, .. });
        assert_eq!(world.events().iter().find(gives_up), None, "{name}");
        deadlines.retain(|&(prey, _)| !world.status(prey).unwrap().dead);
        let late = deadlines.iter().find(|&&(_, deadline)| deadline < world.ticks());
        assert_eq!(late.map(|&(prey, _)| world.position(prey).unwrap()), None, "{name}");
    }
    climb
}

#[test]
#[ignore = "needs AGGRO_CORPUS"]
fn every_hunt_ends_in_about_the_time_of_the_shortest_path() {
    for (name, scale, least_climb) in [
        ("levels/nav_test.obj", 1.0, 0.0),
        ("levels/collision-world.glb", 1.0, 2.0),
        ("levels/dive_level.glb", 1.0, 4.0),
        ("levels/undulating.obj", 1.0, 6.0),
        ("levels/zdm2.glb", 1.0, 1.0),
        ("levels/godot_navigation.obj", 4.0, 15.0),
        ("levels/tower.glb", 5.0, 45.0),
        ("levels/tower.meshopt.glb", 5.0, 45.0),
        ("grids/brc202d.map", 1.0, 0.0),
    ] {
        assert!(hunt(name, scale) >= least_climb, "{name}");
    }
}
