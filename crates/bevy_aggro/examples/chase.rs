//! A hero strolls past a zombie, with no window: `cargo run -p bevy_aggro --example chase`.

use bevy_aggro::aggro::Event;
use bevy_aggro::{AggroEvent, AggroPlugin, Body, KindsToml, LevelMesh};
use bevy_app::prelude::*;
use bevy_asset::Assets;
use bevy_ecs::prelude::*;
use bevy_math::prelude::*;
use bevy_mesh::{Mesh, Mesh3d};
use bevy_time::{Time, TimePlugin, TimeUpdateStrategy};
use bevy_transform::prelude::*;

const KINDS: &str = "
[kind.hero]

[kind.zombie]
attack = { damage = 25 }
brain = { aggro_range = 5 }
";

#[derive(Component)]
struct Hero;

fn main() -> AppExit {
    // In a game, `DefaultPlugins` brings the time, the meshes and the loop.
    let mut app = App::new();
    app.add_plugins((TimePlugin, AggroPlugin::default()))
        .init_resource::<Assets<Mesh>>()
        .insert_resource(TimeUpdateStrategy::FixedTimesteps(1))
        .add_systems(Startup, set_up)
        .add_systems(FixedUpdate, (stroll, narrate));
    (0..1000)
        .find_map(|_| {
            app.update();
            app.should_exit()
        })
        .unwrap_or_else(AppExit::error)
}

fn set_up(mut commands: Commands, mut meshes: ResMut<Assets<Mesh>>) {
    let ground = meshes.add(Plane3d::new(Vec3::Y, Vec2::splat(20.0)));
    commands.spawn((LevelMesh::default(), Mesh3d(ground)));
    commands.spawn(KindsToml(KINDS.into()));
    commands.spawn((Body::new("hero"), Hero, Transform::from_xyz(-6.0, 0.0, 3.0)));
    commands.spawn(Body::new("zombie"));
}

fn stroll(mut hero: Single<&mut Transform, With<Hero>>, time: Res<Time>) {
    hero.translation.x += time.delta_secs();
}

fn narrate(mut events: MessageReader<AggroEvent>, mut exit: MessageWriter<AppExit>) {
    for AggroEvent { who, event, .. } in events.read() {
        match event {
            Event::State { to, reason, .. } => println!("{who}: {to} ({reason})"),
            Event::Hit { damage, .. } => println!("{who} bites for {damage}"),
            Event::Died { .. } => _ = exit.write(AppExit::Success),
            _ => {}
        }
    }
}

#[test]
fn the_zombie_gets_the_hero() {
    assert_eq!(main(), AppExit::Success);
}
