//! What must work on anything that a reader has accepted.

use std::hint::black_box;
use std::sync::LazyLock;

use aggro::draw::{Drawing, Layers};
use aggro::{BrainDef, Command, Entity, KindDef, Level, SightDef, SpawnDef, Vec3, World, WorldDef};
use aggro_scene::{Runner, Scene};

/// At most this many entities are examined, so that a crowd does not pass for a hang.
const EXAMINED: usize = 16;

/// The fuzzers' own scene at tick 0.
pub static ARENA: LazyLock<Runner> = LazyLock::new(|| runner(include_str!("../arena.toml")));

fn runner(text: &str) -> Runner {
    Runner::new(Scene::parse(text, "scene.toml").unwrap()).unwrap()
}

/// The arena, the scene of the stored test files, and the small built-in scenes, at tick 0.
pub fn runners() -> Vec<Runner> {
    let yard = runner(include_str!("../../crates/aggro-scene/tests/data/yard.toml"));
    let small = Scene::built_in_names().filter(|&name| name != "horde");
    let built_in = small.map(|name| Runner::new(Scene::open(name).unwrap()).unwrap());
    [ARENA.clone(), yard].into_iter().chain(built_in).collect()
}

/// Plays on, whatever errors the script or the replay gives, and examines the outcome.
pub fn play_on(runner: &mut Runner, ticks: usize) {
    runner.world().entities().take(EXAMINED).for_each(|who| ask(runner.world(), who));
    for _ in 0..ticks {
        _ = runner.step();
    }
    runner.world().entities().for_each(|who| _ = black_box(runner.name(who)));
    black_box(runner.save());
    examine(runner.world_mut());
}

/// Asks and draws all there is, hits, revives and removes entities, and saves.
pub fn examine(world: &mut World) {
    let entities: Vec<_> = world.entities().take(EXAMINED).collect();
    for (index, &who) in entities.iter().enumerate() {
        ask(world, who);
        // A cone costs more than all the rest.
        let layers = if index == 0 { Layers::all() } else { !Layers::CONES };
        Drawing::new().add_entity(world, who, layers).unwrap();
    }
    Drawing::new().add_level(world, Layers::all());
    for (index, &who) in entities.iter().enumerate() {
        _ = match index % 4 {
            0 => world.revive(who),
            1 => world.hit(entities[0], who, 1e9),
            2 => world.hit(entities[0], who, 1.0),
            _ => world.remove(who),
        };
    }
    world.step();
    world.step();
    black_box((world.state_hash(), world.save()));
}

fn ask(world: &World, who: Entity) {
    let status = world.status(who).unwrap();
    assert!(status.position.is_finite() && status.facing.is_normalized(), "{status:?}");
    assert!(status.health.is_finite() && status.speed.is_finite(), "{status:?}");
    let other = status.target.or(world.entities().next()).unwrap();
    _ = black_box(world.explain_monster(who, |_| String::new()));
    _ = black_box(world.explain_sight(who, other).map(|why| why.to_string()));
    _ = black_box((world.cast_of(who), world.steering(who), world.exposure(who, other)));
    _ = black_box((world.subjects_of(who), world.watchers_of(who)));
    _ = black_box((
        world.targets_of(who).map(Iterator::count),
        world.path_of(who).map(Iterator::count),
    ));
}

/// Bakes a small level, and has monsters walk from some of its triangles to others.
pub fn play_level(level: Level) {
    let geometry = level.geometry();
    let count = geometry.triangles().len();
    if count > 2000 {
        return;
    }
    let middle = |index| geometry.corners(index).into_iter().sum::<Vec3>() / 3.0;
    let spots: Vec<_> = (0..count).step_by(count / 4 + 1).map(middle).collect();
    let mut world = World::new(level, &WorldDef::default()).unwrap();
    let (brain, sight) = (Some(BrainDef::default()), Some(SightDef::new(20.0)));
    let kind = world.add_kind("walker", &KindDef { brain, sight, ..KindDef::default() }).unwrap();
    if world.bake_for(kind).is_err() {
        return;
    }
    _ = black_box(world.level().check_ground());
    for (&from, &to) in spots.iter().zip(spots.iter().rev()) {
        let monster = world.spawn(&SpawnDef::new(kind, from));
        _ = monster.and_then(|monster| world.command(monster, Command::WalkTo(to)));
    }
    (0..8).for_each(|_| world.step());
    examine(&mut world);
}
