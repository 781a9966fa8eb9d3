//! 10,000 plain monsters with sight fight 1,000 walking players, who watch an area.

use aggro::{
    AttackDef, BrainDef, InterestDef, KindDef, Level, SightDef, SpawnDef, World, WorldDef,
};

use crate::Players;

/// The world at tick 0, and its players.
pub fn fight() -> (World, Players) {
    let (town, mut rng) = (crate::town(1), fastrand::Rng::with_seed(1));
    let mut world = World::new(Level::new(town.geometry.clone()), &WorldDef::default()).unwrap();
    let player =
        KindDef { health: 1e9, interest: Some(InterestDef::new(30.0)), ..KindDef::default() };
    let players = Players::spawn(&mut world, &town, 1000, &player);
    let monster = KindDef {
        sight: Some(SightDef::new(20.0)),
        attack: Some(AttackDef::default()),
        brain: Some(BrainDef { leash_range: 1000.0, ..BrainDef::default() }),
        ..KindDef::default()
    };
    let kind = world.add_kind("monster", &monster).unwrap();
    for player in players.walkers.iter().cycle().take(10_000) {
        let position = town.standing_point_near(player.at.position, 5.0, 20.0, &mut rng);
        let monster = world.spawn(&SpawnDef::new(kind, position)).unwrap();
        world.hit(player.entity, monster, 1.0).unwrap();
    }
    (world, players)
}
