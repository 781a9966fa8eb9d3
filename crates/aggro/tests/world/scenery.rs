//! Doors, obstacles, and surfaces that block only some things.

use crate::arena::*;

/// A wall across z = 5, with a gate at each of `gates`, named by its index.
fn gated(gates: &[f32]) -> Arena {
    let mut geometry = Geometry::new();
    geometry.add_floor(40.0, 40.0).unwrap();
    let mut from = -20.0;
    for (index, &x) in gates.iter().chain(&[21.0]).enumerate() {
        geometry
            .add_box("wall", v((from + x - 1.0) / 2.0, 1.5, 5.0), v(x - 1.0 - from, 3.0, 0.2))
            .unwrap();
        let gate = PartDef { door: true, ..index.to_string().as_str().into() };
        geometry.add_box(gate, v(x, 1.5, 5.0), v(2.0, 3.0, 0.2)).unwrap();
        from = x + 1.0;
    }
    Arena::new(Level::new(geometry), &WorldDef::default())
}

fn crate_of(size: Vec3, blocks: Blocks) -> Geometry {
    let mut shape = Geometry::new();
    shape.add_box(PartDef { blocks, .."crate".into() }, Vec3::Y * size.y / 2.0, size).unwrap();
    shape
}

fn watchful() -> KindDef {
    KindDef { sight: Some(SightDef::new(20.0)), ..zombie_with(|brain, _| brain.leash_range = 60.0) }
}

#[test]
fn sight_follows_a_door_in_the_same_tick() {
    let mut arena = gated(&[0.0]);
    let (who, target) = arena.duel(&KindDef { speed: 0.0, ..watchful() }, v(0.0, 0.0, 10.0));
    for is_open in [false, true, false] {
        arena.set_door("0", is_open).unwrap();
        assert_eq!(arena.level().is_door_open("0").unwrap(), is_open);
        arena.run(1.0);
    }
    assert_eq!(arena.times(|&event| event == Event::Seen { who, target }), [1.0]);
    assert_eq!(arena.times(|&event| event == Event::Lost { who, target }), [2.0]);
}

#[test]
fn a_chaser_finds_another_door_or_learns_that_there_is_none() {
    for (other_is_open, outcome) in [(true, "in_range"), (false, "unreachable")] {
        let mut arena = gated(&[0.0, 12.0]);
        arena.set_door("0", true).unwrap();
        let (monster, _) = arena.duel(&watchful(), v(0.0, 0.0, 10.0));
        arena.run(1.0);
        arena.set_door("0", false).unwrap();
        arena.set_door("1", other_is_open).unwrap();
        arena.run_with(12.0, |arena| {
            let at = arena.at(monster);
            assert!((at.z - 5.0).abs() > 0.4 || at.x > 11.0, "in the wall at {at}");
        });
        assert_eq!(arena.reasons(monster)[..2], ["seen", outcome]);
    }
}

#[test]
fn a_monster_waiting_at_a_shut_door_goes_through_when_it_opens() {
    let mut arena = gated(&[0.0]);
    let (monster, hero) = arena.duel(&zombie(), v(0.0, 0.0, 10.0));
    arena.hit(hero, monster, 1.0).unwrap();
    arena.run(4.0);
    arena.set_door("0", true).unwrap();
    arena.run(3.0);
    assert_eq!(arena.reasons(monster), ["hit", "in_range"]);
}

#[test]
fn a_door_that_shuts_during_a_windup_spoils_the_blow() {
    let mut arena = gated(&[0.0]);
    arena.set_door("0", true).unwrap();
    let who = arena.add(&zombie_with(|_, attack| attack.windup = 0.5), v(0.0, 0.0, 4.4));
    let target = arena.add(&hero(), v(0.0, 0.0, 5.6));
    arena.run_until(who, State::Attack);
    arena.set_door("0", false).unwrap();
    arena.run(3.0);
    assert_eq!((arena.count(Event::Missed { who, target }), arena.hit_times(who).len()), (1, 0));
}

#[test]
fn nobody_is_left_inside_a_door_or_an_obstacle() {
    let mut arena = gated(&[0.0]);
    arena.set_door("0", true).unwrap();
    let [south, north, crushed] = [v(-0.5, 0.0, 4.95), v(0.5, 0.0, 5.05), v(0.2, 0.0, -8.0)]
        .map(|at| arena.add(&zombie(), at));
    arena.run(1.0);
    arena.set_door("0", false).unwrap();
    arena
        .add_obstacle(crate_of(Vec3::splat(3.0), Blocks::ALL), v(0.0, 0.0, -8.0), v(1.0, 0.0, 1.0))
        .unwrap();
    arena.run(0.2);
    arena.run_with(8.0, |arena| {
        assert!(arena.at(south).z < 4.55 && arena.at(north).z > 5.45);
        assert!(arena.at(crushed).distance(v(0.0, 0.0, -8.0)) > 1.8 && arena.at(crushed).y == 0.0);
    });
    assert!([south, north, crushed].iter().all(|&monster| arena.status(monster).unwrap().asleep));
}

#[test]
fn an_obstacle_blocks_where_it_is_and_only_there() {
    let mut arena = gated(&[0.0]);
    arena.set_door("0", true).unwrap();
    let cart = arena
        .add_obstacle(crate_of(v(1.0, 3.0, 4.0), Blocks::ALL), v(0.0, 0.0, 5.0), Vec3::X)
        .unwrap();
    let (monster, hero) = arena.duel(&watchful(), v(0.0, 0.0, 10.0));
    assert!(
        arena
            .explain_sight(monster, hero)
            .unwrap()
            .to_string()
            .contains("blocked by `crate` at 4.5 m")
    );
    arena.hit(hero, monster, 1.0).unwrap();
    arena.run(8.0);
    assert_eq!(arena.reasons(monster), ["hit", "unreachable", "home"]);

    arena.move_obstacle(cart, v(9.0, 0.0, 0.0), Vec3::X).unwrap();
    arena.run(4.0);
    assert_eq!(arena.reasons(monster)[3..], ["seen", "in_range"]);
    arena.remove_obstacle(cart).unwrap();
    arena.add_obstacle(Geometry::new(), Vec3::ZERO, Vec3::Z).unwrap();
    assert!(matches!(arena.remove_obstacle(cart), Err(Error::StaleObstacle(_))));
}

#[test]
fn smoke_hides_but_is_walked_and_struck_through() {
    let mut arena = Arena::open();
    arena
        .add_obstacle(crate_of(v(30.0, 4.0, 1.0), Blocks::SIGHT), v(0.0, 0.0, 2.9), Vec3::Z)
        .unwrap();
    let (monster, hero) = arena.duel(&watchful(), v(0.0, 0.0, 4.0));
    arena.run(1.0);
    assert_eq!(arena.state(monster), State::Idle);
    arena.hit(hero, monster, 1.0).unwrap();
    arena.run(1.0);
    assert_eq!(arena.reasons(monster), ["hit", "in_range"]);
}

#[test]
fn an_archer_shoots_through_a_grate_that_a_brute_cannot_pass() {
    for (range, outcome) in [(12.0, "in_range"), (1.4, "unreachable")] {
        let mut arena = Arena::with_boxes(&[(v(0.0, 1.5, 2.0), v(80.0, 3.0, 0.1), Blocks::MOVE)]);
        let (monster, _) =
            arena.duel(&zombie_with(|_, attack| attack.range = range), v(0.0, 0.0, 4.5));
        arena.run(5.5);
        assert_eq!(arena.reasons(monster)[..2], ["aggro", outcome]);
    }
}

#[test]
fn a_clone_keeps_its_own_doors_and_bad_calls_change_nothing() {
    let mut arena = gated(&[0.0]);
    arena.add(&zombie(), Vec3::ZERO);
    let twin = arena.world.clone();
    assert_eq!(arena.set_door("wall", true), Err(Error::NotADoor("wall".into())));
    assert_eq!(arena.set_door("well", true), Err(Error::UnknownDoor("well".into())));
    assert!(arena.add_obstacle(crate_of(Vec3::ONE, Blocks::ALL), Vec3::NAN, Vec3::Z).is_err());
    assert_eq!(arena.state_hash(), twin.state_hash());
    arena.set_door("0", true).unwrap();
    assert!(!twin.level().is_door_open("0").unwrap() && arena.state_hash() != twin.state_hash());
}
