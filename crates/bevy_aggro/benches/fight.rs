//! The row `bevy`: the fight of the row `fight`, through a Bevy app and through plain calls.
//!
//! Each side takes the players' poses, steps, counts the blows and has every body's pose in memory of
//! its own. Bevy's time is a whole `App::update`.

use aggro::{Entity, Event, Vec3, World};
use bevy_aggro::{Aggro, AggroEvent, AggroPlugin, to_aggro, to_bevy};
use bevy_app::{App, FixedLast};
use bevy_ecs::prelude::*;
use bevy_time::{Fixed, Time, TimePlugin, TimeUpdateStrategy};
use bevy_transform::components::Transform;
use common::{Row, Timings};

/// An unoptimised build only shows that the two sides agree.
const WARM_UP_TICKS: u32 = if cfg!(debug_assertions) { 5 } else { 150 };
const TIMED_TICKS: u32 = if cfg!(debug_assertions) { 30 } else { 600 };

type Pose = (Entity, Vec3, Vec3);

#[derive(Resource, Default)]
struct Blows(usize);

fn main() {
    common::run(&[("bevy", measure)]);
}

fn measure() -> Row {
    let (mut world, mut players) = common::fight();
    // The players find their way in a world of their own, outside the timed part.
    let (mut stage, mut app) = (world.clone(), app_with(&world));
    world.step();
    let (mut ours, mut plain) = (Timings::default(), Timings::default());
    let (mut poses, mut blows) = (Vec::new(), count_blows(world.events().iter()));
    for tick in 0..WARM_UP_TICKS + TIMED_TICKS {
        if tick == WARM_UP_TICKS {
            (ours, plain) = Default::default();
        }
        players.walk(&mut stage);
        let moves: Vec<_> = players.walkers.iter().map(|it| pose(&stage, it.entity)).collect();
        blows += plain.time(|| step(&mut world, &moves, &mut poses));
        ours.time(|| update(&mut app, &moves));
        check(&app, &world, &poses);
    }
    assert!(blows > 0 && blows == app.world().resource::<Blows>().0);
    let (ours, plain) = (ours.median() * 1e3, plain.median() * 1e3);
    let extra = (ours / plain - 1.0) * 100.0;
    let note =
        format!("{extra:+.1}% through Bevy; the same events and positions, with {blows} blows");
    Row { unit: "ms", ours, peers: vec![("aggro through Rust".into(), plain)], note }
}

/// An app that has played the first tick of `world`, and so has an entity for each body.
fn app_with(world: &World) -> App {
    let tally = |mut events: MessageReader<AggroEvent>, mut blows: ResMut<Blows>| {
        blows.0 += count_blows(events.read().map(|message| &message.event));
    };
    let mut app = App::new();
    app.add_plugins((TimePlugin, AggroPlugin::default()))
        .insert_resource(Time::<Fixed>::from_hz(world.tick_rate().into()))
        .insert_resource(TimeUpdateStrategy::FixedTimesteps(1))
        .init_resource::<Blows>()
        .add_systems(FixedLast, tally);
    // The first update only starts the clock.
    app.update();
    **app.world_mut().resource_mut::<Aggro>() = world.clone();
    app.update();
    app
}

fn pose(world: &World, who: Entity) -> Pose {
    let status = world.status(who).unwrap();
    (who, status.position, status.facing)
}

fn count_blows<'a>(events: impl Iterator<Item = &'a Event>) -> usize {
    events.filter(|event| matches!(event, Event::Hit { .. })).count()
}

fn step(world: &mut World, moves: &[Pose], poses: &mut Vec<Pose>) -> usize {
    for &(who, position, facing) in moves {
        world.set_pose(who, position, facing).unwrap();
    }
    world.step();
    poses.clear();
    poses.extend(world.entities().map(|who| pose(world, who)));
    count_blows(world.events().iter())
}

fn update(app: &mut App, moves: &[Pose]) {
    for &(who, position, facing) in moves {
        let entity = app.world().resource::<Aggro>().entity(who).unwrap();
        *app.world_mut().get_mut(entity).unwrap() = Transform::from_translation(to_bevy(position))
            .looking_to(to_bevy(facing), bevy_math::Vec3::Y);
    }
    app.update();
}

fn check(app: &App, world: &World, poses: &[Pose]) {
    let aggro = app.world().resource::<Aggro>();
    assert!(aggro.events() == world.events(), "other events in tick {}", world.ticks());
    for &(who, position, facing) in poses {
        let transform = app.world().get::<Transform>(aggro.entity(who).unwrap()).unwrap();
        assert_eq!(to_aggro(transform.translation), position);
        assert!(to_aggro(*transform.forward()).distance(facing) < 1e-3);
    }
}
