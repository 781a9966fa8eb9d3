//! 10,000 guards with sight, awareness and memory patrol the town. 100 thieves make a noise a second.

use aggro::{
    AttackDef, BrainDef, Event, KindDef, Level, Noise, Reason, SightDef, SpawnDef, Waypoint, World,
    WorldDef,
};
use common::{Players, Row};

pub fn measure() -> Row {
    let (town, mut rng) = (common::town(1), fastrand::Rng::with_seed(1));
    let mut world = World::new(Level::new(town.geometry.clone()), &WorldDef::default()).unwrap();
    let mut thieves =
        Players::spawn(&mut world, &town, 100, &KindDef { health: 1e9, ..KindDef::default() });
    let guard = KindDef {
        sight: Some(SightDef { notice_time: 2.0, ..SightDef::new(15.0) }),
        attack: Some(AttackDef::default()),
        brain: Some(BrainDef { aggro_range: 1.0, memory: Some(5.0), ..BrainDef::default() }),
        ..KindDef::default()
    };
    let kind = world.add_kind("guard", &guard).unwrap();
    for _ in 0..10_000 {
        let home = town.standing_point(&mut rng);
        let stop = |_| Waypoint {
            pause: 1.0,
            ..Waypoint::new(town.standing_point_near(home, 5.0, 15.0, &mut rng))
        };
        let guard = world.spawn(&SpawnDef::new(kind, home)).unwrap();
        world.set_patrol(guard, &[(); 4].map(stop)).unwrap();
    }
    let host = |world: &mut World| {
        thieves.walk(world);
        for thief in thieves.walkers.iter().skip(world.ticks() as usize % 30).step_by(30) {
            let noise = Noise { maker: Some(thief.entity), ..Noise::new(thief.at.position, 12.0) };
            world.make_noise(&noise).unwrap();
        }
    };
    crate::measure(
        &mut world,
        host,
        &[
            ("noises heard", |event| matches!(event, Event::Heard { .. })),
            ("changes of awareness", |event| matches!(event, Event::Awareness { .. })),
            ("searches", |event| matches!(event, Event::State { reason: Reason::Lost, .. })),
        ],
    )
}
