//! The reference scenes, played through Bevy beside the program's runner.

use aggro_scene::{Runner, Scene};
use bevy_mesh::PrimitiveTopology;

use crate::game::*;
use crate::level::{mesh, unindexed};

const LOOKOUT: &str = include_str!("../../../aggro-scene/scenes/lookout.toml");
const ZOMBIE: &str = include_str!("../../../aggro-scene/scenes/zombie.toml");

fn transform_of(status: &Status) -> Transform {
    Transform::from_translation(to_bevy(status.position))
        .looking_to(to_bevy(status.facing), Vec3::Y)
}

/// The scene at tick 0, made of components alone. Returns its bodies in the order of the file.
fn set_up(game: &mut Game, runner: &Runner, text: &str) -> Vec<Entity> {
    let (world, geometry) = (runner.world(), runner.world().level().geometry());
    game.spawn(KindsToml(text.into()));
    for part in geometry.parts() {
        let corners = part.triangles.clone().flat_map(|index| geometry.corners(index));
        let points = corners.map(|corner| corner.to_array()).collect();
        let mesh = mesh(game, unindexed(PrimitiveTopology::TriangleList, points));
        game.spawn((mesh, LevelMesh(part.def.clone())));
    }
    let body = |&id| {
        let status = world.status(id).unwrap();
        game.spawn((Body::new(world.kind_name(status.kind).unwrap()), transform_of(&status)))
    };
    runner.bodies().iter().map(body).collect()
}

/// The script's hits: the tick, who, the target and the damage.
fn hits(runner: &Runner, text: &str) -> Vec<(u64, aggro::Entity, aggro::Entity, f64)> {
    let scene: toml::Table = text.parse().unwrap();
    let number = |value: &toml::Value| value.clone().try_into::<f64>().unwrap();
    let body = |name: &toml::Value| runner.find(name.as_str().unwrap()).unwrap();
    let hit = |cue: &toml::Value| {
        let (hit, tick) = (cue.get("hit")?, (number(&cue["time"]) * 30.0).round() as u64);
        Some((tick, body(&cue["who"]), body(&hit["target"]), number(&hit["damage"])))
    };
    scene["script"].as_array().unwrap().iter().filter_map(hit).collect()
}

/// Bevy gets the players' moves and hits. All else must come out as it does in the runner.
fn play(name: &str, text: &str) -> Game {
    let mut runner = Runner::new(Scene::open(name).unwrap()).unwrap();
    let mut game = Game::bare(AggroPlugin::default());
    let (bodies, hits) = (set_up(&mut game, &runner, text), hits(&runner, text));
    while !runner.is_finished() {
        runner.step().unwrap();
        let (world, tick) = (runner.world(), runner.now().0);
        let statuses = || runner.bodies().iter().map(|&id| world.status(id).unwrap()).zip(&bodies);
        for &(_, who, target, damage) in hits.iter().filter(|hit| hit.0 == tick) {
            game.aggro().hit(who, target, damage).unwrap();
        }
        for (status, &entity) in statuses().filter(|(status, _)| status.state.is_none()) {
            *game.get(entity) = transform_of(&status);
        }
        let sent = game.events.len();
        game.run(1);
        let events: Vec<_> = game.events[sent..].iter().map(|message| message.event).collect();
        assert_eq!(events, world.events(), "tick {tick}");
        for (status, &entity) in statuses() {
            assert_near(game.transform(entity).translation, to_bevy(status.position));
            assert_near(*game.transform(entity).forward(), to_bevy(status.facing));
            assert_eq!(game.status(entity).health, status.health);
        }
    }
    assert_eq!(game.errors, []);
    game
}

#[test]
fn lookout_has_the_same_outcome_as_in_the_program() {
    let game = play("lookout", LOOKOUT);
    assert!(game.parties(|event| matches!(event, Event::Revealed { .. })).len() >= 5);
}

#[test]
fn zombie_has_the_same_outcome_as_in_the_program() {
    let game = play("zombie", ZOMBIE);
    assert_eq!(game.parties(|event| matches!(event, Event::Died { .. })).len(), 2);
}
