//! The fight of the built-in scene `boss`, on 200 layers at once, each starting a little later.

use aggro::{Event, SpawnDef, World};
use aggro_scene::{Runner, Scene};
use common::Row;

const FIGHTS: u32 = 200;

pub fn measure() -> Row {
    let runner = Runner::new(Scene::open("boss").unwrap()).unwrap();
    let mut world = runner.world().clone();
    let cast: Vec<_> = world.entities().map(|entity| world.status(entity).unwrap()).collect();
    let mut layers = 1..FIGHTS;
    // Two fights begin in each tick, so all are under way before the timing starts.
    let host = |world: &mut World| {
        for layer in layers.by_ref().take(2) {
            for member in &cast {
                let def = SpawnDef {
                    facing: member.facing,
                    layer,
                    ..SpawnDef::new(member.kind, member.position)
                };
                world.spawn(&def).unwrap();
            }
        }
    };
    crate::measure(
        &mut world,
        host,
        &[
            ("skills", |event| matches!(event, Event::Skill { .. })),
            ("taunts", |event| matches!(event, Event::Taunted { .. })),
            ("summons", |event| matches!(event, Event::Summoned { .. })),
        ],
    )
}
