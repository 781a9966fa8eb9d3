//! In each town, 10,000 plain monsters with sight fight 1,000 walking players, who watch an area.

use aggro::{
    AttackDef, BrainDef, Geometry, InterestDef, KindDef, Level, SightDef, SpawnDef, Vec3, World,
    WorldDef,
};

use crate::{Players, Town};

/// The world at tick 0, and its players.
pub fn fight() -> (World, Players) {
    fight_in(1, 1000, Geometry::new())
}

/// The same in some copies of the town, each with that many players and ten monsters for each of
/// them. The towns are added to `geometry`, in a row along +X.
pub fn fight_in(towns: usize, players_each: usize, mut geometry: Geometry) -> (World, Players) {
    let (town, mut rng) = (crate::town(1), fastrand::Rng::with_seed(1));
    let centers: Vec<_> = (0..towns).map(|index| Vec3::X * Town::SIZE * index as f32).collect();
    centers.iter().for_each(|&center| add_copy(&mut geometry, &town.geometry, center));
    let mut world = World::new(Level::new(geometry), &WorldDef::default()).unwrap();
    let player =
        KindDef { health: 1e9, interest: Some(InterestDef::new(30.0)), ..KindDef::default() };
    let players = Players::spawn_in(&mut world, &town, &centers, players_each, &player);
    let monster = KindDef {
        sight: Some(SightDef::new(20.0)),
        attack: Some(AttackDef::default()),
        brain: Some(BrainDef { leash_range: 1000.0, ..BrainDef::default() }),
        ..KindDef::default()
    };
    let kind = world.add_kind("monster", &monster).unwrap();
    let in_towns = players.walkers.iter().zip(centers.iter().cycle());
    for (player, &center) in in_towns.cycle().take(10 * players.walkers.len()) {
        let position = town.standing_point_near(player.at.position - center, 5.0, 20.0, &mut rng);
        let monster = world.spawn(&SpawnDef::new(kind, center + position)).unwrap();
        world.hit(player.entity, monster, 1.0).unwrap();
    }
    (world, players)
}

fn add_copy(geometry: &mut Geometry, original: &Geometry, offset: Vec3) {
    let copy = original.placed(offset, Vec3::Z).unwrap();
    let (first_vertex, first) = (geometry.vertices().len() as u32, geometry.triangles().len());
    let triangles = copy.triangles().iter().map(|corners| corners.map(|at| first_vertex + at));
    let parts = copy.parts().iter().cloned().map(|mut part| {
        part.triangles = first + part.triangles.start..first + part.triangles.end;
        part
    });
    *geometry = Geometry::from_parts(
        [geometry.vertices(), copy.vertices()].concat(),
        geometry.triangles().iter().copied().chain(triangles).collect(),
        geometry.parts().iter().cloned().chain(parts).collect(),
    )
    .unwrap();
}
