//! Bad input gets an error that names the cause, and changes nothing.

use crate::arena::*;

#[test]
fn a_stale_handle_is_refused_everywhere() {
    let mut arena = Arena::open();
    let (stale, hero) = arena.duel(&zombie(), v(0.0, 0.0, 9.0));
    arena.remove(stale).unwrap();
    arena.tick();
    arena.add(&zombie(), Vec3::ZERO);
    let hash = arena.state_hash();
    for entity in [stale, Entity::from_bits(u64::MAX).unwrap()] {
        let errors = [
            arena.remove(entity).err(),
            arena.set_pose(entity, Vec3::ZERO, Vec3::Z).err(),
            arena.teleport(entity, Vec3::ZERO).err(),
            arena.set_layer(entity, 1).err(),
            arena.hit(hero, entity, 1.0).err(),
            arena.hit(entity, hero, 1.0).err(),
            arena.swing(entity, hero).err(),
            arena.status(entity).err(),
            arena.steering(entity).err(),
            arena.explain_sight(hero, entity).err(),
            arena.view_outline(entity).err(),
            arena.watchers_of(entity).err(),
        ];
        assert!(errors.iter().all(|e| matches!(e, Some(Error::StaleEntity(e)) if *e == entity)));
    }
    assert_eq!(arena.state_hash(), hash);
}

#[test]
fn bad_numbers_are_refused_by_name() {
    let mut arena = Arena::open();
    let (monster, hero) = arena.duel(&zombie(), v(0.0, 0.0, 9.0));
    let (kind, hash) = (arena.kind(&zombie()), arena.state_hash());
    let narrowing = SightDef { lose_range: Some(5.0), ..SightDef::new(10.0) };
    let refusals = [
        (arena.set_position(hero, Vec3::NAN).err(), "`position` must be within"),
        (arena.set_position(hero, Vec3::X * 1e7).err(), "`position` must be within"),
        (arena.set_facing(hero, Vec3::ZERO).err(), "`facing` must be a direction"),
        (arena.hit(hero, monster, f64::NAN).err(), "`damage` must be from 0"),
        (arena.hit(hero, monster, -1.0).err(), "but is -1"),
        (arena.swing(hero, monster).err(), "has no `attack`"),
        (arena.teleport(monster, Vec3::Y * 3.0).err(), "no walkable ground within 2 m"),
        (arena.spawn(&SpawnDef::new(kind, Vec3::X * 50.0)).err(), "no walkable ground within 2 m"),
        (arena.add_kind("kind0", &zombie()).err(), "already a kind named `kind0`"),
        (
            arena.add_kind("a", &zombie_with(|brain, _| brain.aggro_range = -1.0)).err(),
            "`brain.aggro_range` must be from 0",
        ),
        (
            arena.add_kind("b", &KindDef { sight: Some(narrowing), ..zombie() }).err(),
            "`sight.lose_range` must not be below `sight.range` (10), but is 5",
        ),
    ];
    for (error, expected) in refusals {
        let message = error.expect(expected).to_string();
        assert!(message.contains(expected), "{message}");
    }
    assert_eq!((arena.state_hash(), arena.entity_count()), (hash, 2));
}

#[test]
fn every_kind_that_passes_its_check_can_play() {
    let sight = |range, fov| Some(SightDef { fov, near_range: range, ..SightDef::new(range) });
    let least = KindDef {
        radius: 0.001,
        height: 0.001,
        speed: 0.0,
        turn_rate: 1.0,
        hide_delay: 0.0,
        sight: sight(0.0, 0.0),
        interest: Some(InterestDef::new(0.0)),
        ..zombie_with(|brain, attack| (brain.give_up, attack.range, attack.slack) = (0.0, 0.0, 0.0))
    };
    let most = KindDef {
        faction: Some("titans".into()),
        radius: 5.0,
        height: 100.0,
        speed: 1000.0,
        turn_rate: 1e5,
        hide_delay: 1e6,
        sight: sight(MAX_RANGE, 360.0),
        interest: Some(InterestDef::new(MAX_RANGE)),
        ..zombie_with(|brain, attack| (brain.aggro_range, attack.range) = (MAX_RANGE, MAX_RANGE))
    };
    let mut arena = Arena::at_rate(1000);
    let (mite, titan) = (arena.add(&least, Vec3::ZERO), arena.add(&most, Vec3::X * 20.0));
    arena.add(&KindDef { brain: None, radius: 100.0, ..most }, Vec3::splat(MAX_COORDINATE));
    arena.run(0.1);
    assert_eq!(arena.count(Event::Seen { who: titan, target: mite }), 1);
}

#[test]
fn a_monster_needs_ground_and_a_player_does_not() {
    let mut arena = Arena::new(Level::default(), &WorldDef::default());
    arena.add(&hero(), Vec3::ZERO);
    arena.tick();
    let kind = arena.kind(&zombie());
    assert!(matches!(arena.spawn(&SpawnDef::new(kind, Vec3::ZERO)), Err(Error::Bake(_))));
    assert!(arena.level().navmeshes().is_empty());
}

#[test]
fn nobody_wanders_or_flees_over_the_edge_of_the_world() {
    let mut arena = Arena::new(Level::default(), &WorldDef::default());
    let kind = arena.kind(&zombie_with(|brain, _| {
        (brain.wander, brain.reactions) = (5.0, vec![Reaction::Flee]);
    }));
    let corner = v(MAX_COORDINATE, 0.0, MAX_COORDINATE);
    let monsters = [0, 1, 2, 3].map(|layer| {
        arena.spawn(&SpawnDef { host_moved: true, layer, ..SpawnDef::new(kind, corner) }).unwrap()
    });
    arena.add(&hero(), corner - Vec3::X);
    arena.run(0.5);
    assert_eq!([arena.state(monsters[0]), arena.state(monsters[1])], [State::Flee, State::Patrol]);
    for monster in monsters {
        assert!(arena.steering(monster).unwrap().goal.is_none_or(|at| at.cmple(corner).all()));
    }
    let save = arena.save();
    arena.load(&save).unwrap();
}

#[test]
fn a_facing_too_short_to_normalize_is_refused() {
    let mut arena = Arena::open();
    let hero = arena.add(&hero(), Vec3::ZERO);
    let error = arena.set_facing(hero, Vec3::X * 4.5e-23).unwrap_err();
    assert!(error.to_string().contains("must be a direction"), "{error}");
}
