//! How the brain and the crowd move a monster together.

use crate::arena::*;

#[test]
fn no_jitter_on_arrival() {
    let mut arena = Arena::open();
    let spot = v(1.0, 0.0, 4.0);
    let (monster, hero) = arena.duel(&zombie(), spot);
    arena.run_until(monster, State::Attack);
    let stopped_at = arena.at(monster);
    let mut rng = fastrand::Rng::with_seed(1);
    arena.run_with(10.0, |arena| {
        let tremble = v(rng.f32() - 0.5, 0.0, rng.f32() - 0.5).normalize() * 0.05;
        arena.set_position(hero, spot + tremble).unwrap();
        assert_eq!(arena.at(monster), stopped_at);
    });
    assert_eq!(arena.reasons(monster), ["aggro", "in_range"]);
}

#[test]
fn a_fast_monster_does_not_overshoot() {
    let mut arena = Arena::at_rate(10);
    let (monster, hero) = arena.duel(&KindDef { speed: 20.0, ..zombie() }, v(0.0, 0.0, 14.3));
    arena.hit(hero, monster, 1.0).unwrap();
    arena.run(5.0);
    assert_eq!(arena.reasons(monster), ["hit", "in_range"]);
    assert!((12.9..13.5).contains(&arena.at(monster).z));
}

#[test]
fn it_follows_a_walking_target_and_shows_it() {
    let mut arena = Arena::open();
    let (monster, hero) = arena.duel(&zombie(), v(0.0, 0.0, 4.5));
    arena.walk(hero, v(12.0, 0.0, 4.5), 3.0);
    let status = arena.status(monster).unwrap();
    assert_near(status.speed.into(), 3.0, 0.01);
    assert_near(arena.status(hero).unwrap().speed.into(), 1.5, 1.51);
    assert_eq!((status.target, status.in_reach), (Some(hero), false));
    assert!(status.facing.x > 0.95);
    arena.run(2.0);
    let status = arena.status(monster).unwrap();
    assert_eq!((status.state, status.speed, status.in_reach), (Some(State::Attack), 0.0, true));
    assert_eq!(arena.status(hero).unwrap().speed, 0.0);
}

fn pack(arena: &mut Arena, count: usize, corner: Vec3) -> Vec<Entity> {
    let hunter = zombie_with(|brain, _| (brain.aggro_range, brain.leash_range) = (30.0, 100.0));
    (0..count)
        .map(|i| arena.add(&hunter, corner + v((i % 7) as f32, 0.0, (i / 7) as f32)))
        .collect()
}

#[test]
fn a_pack_surrounds_its_target_and_comes_to_rest() {
    let mut arena = Arena::open();
    let pack = pack(&mut arena, 20, v(-3.0, 0.0, -10.0));
    arena.add(&hero(), Vec3::ZERO);
    arena.run(10.0);
    let spots: Vec<Vec3> = pack.iter().map(|&monster| arena.at(monster)).collect();
    arena.run(10.0);
    for (index, &monster) in pack.iter().enumerate() {
        assert_eq!(arena.at(monster), spots[index]);
        assert!(spots[..index].iter().all(|other| other.distance(spots[index]) > 0.75));
        assert!(!arena.reasons(monster).contains(&"unreachable"));
    }
    let strikers = pack.iter().filter(|&&monster| arena.hit_times(monster).len() > 9).count();
    assert!(strikers >= 7, "only {strikers} strike");
}

#[test]
fn a_pack_gets_through_a_doorway_and_back() {
    let wall = |x| (v(x, 1.5, 0.0), v(39.25, 3.0, 0.4), Blocks::ALL);
    let mut arena = Arena::with_boxes(&[wall(-20.375), wall(20.375)]);
    let pack = pack(&mut arena, 50, v(-3.0, 0.0, -12.0));
    let hero = arena.add(&hero(), v(0.0, 0.0, 15.0));
    pack.iter().for_each(|&monster| arena.hit(hero, monster, 1.0).unwrap());
    arena.run(25.0);
    let stuck: Vec<_> = pack.iter().filter(|&&monster| arena.at(monster).z < 5.0).collect();
    assert!(stuck.is_empty(), "{:?}", (stuck.len(), arena.status(*stuck[0])));
    arena.remove(hero).unwrap();
    arena.run(60.0);
    for monster in pack {
        let status = arena.status(monster).unwrap();
        assert!(
            status.asleep && status.position.distance(status.home.unwrap()) < 1.5,
            "{status:?}"
        );
    }
}

#[test]
fn a_target_on_a_bridge_is_reached_by_the_stairs() {
    let deck = (v(0.0, 2.3, 0.0), v(8.0, 0.2, 3.0), Blocks::ALL);
    let step = |i: u8| {
        let top = 2.4 - 0.3 * f32::from(i + 1);
        (v(4.25 + 0.5 * f32::from(i), top / 2.0, 0.0), v(0.5, top, 3.0), Blocks::ALL)
    };
    let mut arena = Arena::with_boxes(&(0..7).map(step).chain([deck]).collect::<Vec<_>>());
    let (monster, hero) = arena.duel(&zombie_with(|_, a| a.range = 2.6), v(0.0, 2.4, 0.0));
    arena.hit(hero, monster, 1.0).unwrap();
    arena.run_until(monster, State::Attack);
    assert_eq!(arena.reasons(monster), ["hit", "in_range"]);
    assert_near(arena.at(monster).y.into(), 2.4, 0.1);
}

#[test]
fn it_sees_through_glass_but_goes_round_to_strike() {
    let glass = (v(0.0, 1.5, 0.6), v(6.0, 3.0, 0.05), Blocks::ATTACK | Blocks::MOVE);
    let mut arena = Arena::with_boxes(&[glass]);
    let watchful = KindDef { sight: Some(SightDef::new(10.0)), ..zombie() };
    let (monster, hero) = arena.duel(&watchful, v(0.0, 0.0, 1.2));
    arena.tick();
    assert_eq!(arena.count(Event::Seen { who: monster, target: hero }), 1);
    arena.run_until(monster, State::Attack);
    assert!(arena.at(monster).z > 0.6);
    assert_eq!(arena.reasons(monster), ["aggro", "in_range"]);
}

#[test]
fn an_archer_moves_until_it_has_a_line() {
    let mut arena = Arena::with_boxes(&[(v(0.0, 1.5, 6.0), v(6.0, 3.0, 0.3), Blocks::ALL)]);
    let (monster, hero) = arena.duel(&zombie_with(|_, a| a.range = 15.0), v(0.0, 0.0, 10.0));
    arena.hit(hero, monster, 1.0).unwrap();
    arena.run(6.0);
    assert_eq!(arena.reasons(monster), ["hit", "in_range"]);
    assert!(arena.at(monster).distance(arena.at(hero)) > 4.0);
}

#[test]
fn an_archer_finds_a_line_to_a_tower_or_through_a_window() {
    let tower = [(v(0.0, 2.0, 5.0), v(6.0, 4.0, 6.0), Blocks::ALL)];
    let wall = |x, width, height| (v(x, height / 2.0, 4.0), v(width, height, 0.2), Blocks::ALL);
    let window = [wall(-19.0, 42.0, 3.0), wall(3.0, 2.0, 1.0), wall(22.0, 36.0, 3.0)];
    for (boxes, hero_at) in [(&tower[..], v(0.0, 4.0, 5.0)), (&window, v(0.0, 0.0, 7.0))] {
        let mut arena = Arena::with_boxes(boxes);
        let (monster, hero) = arena.duel(&zombie_with(|_, attack| attack.range = 15.0), hero_at);
        arena.hit(hero, monster, 1.0).unwrap();
        arena.run(10.0);
        assert_eq!(arena.reasons(monster), ["hit", "in_range"]);
    }
}

#[test]
fn a_target_a_little_above_the_ground_is_struck_and_one_higher_up_given_up() {
    for height in [0.9, 1.2, 1.3, 1.39, 1.5] {
        let ledge = [(v(0.0, height / 2.0, 5.0), v(4.0, height, 4.0), Blocks::ALL)];
        for boxes in [&ledge[..], &[]] {
            let mut arena = Arena::with_boxes(boxes);
            let (monster, _) = arena.duel(&zombie(), v(0.0, height, 3.2));
            arena.run(7.0);
            let outcome = if height < 1.4 { "in_range" } else { "unreachable" };
            assert_eq!(arena.reasons(monster)[..2], ["aggro", outcome], "{height}");
        }
    }
}

#[test]
fn a_monster_without_an_attack_follows_and_waits() {
    let mut arena = Arena::open();
    let (monster, hero) = arena.duel(&KindDef { attack: None, ..zombie() }, v(0.0, 0.0, 4.0));
    arena.run(10.0);
    assert_eq!(arena.reasons(monster), ["aggro"]);
    assert!(arena.at(monster).distance(arena.at(hero)) <= 1.4);
}

#[test]
fn an_ogre_does_not_fit_where_a_rat_does() {
    let wall = |x| (v(x, 2.0, 3.0), v(39.5, 4.0, 0.4), Blocks::ALL);
    for (radius, outcome) in [(0.2, "in_range"), (0.9, "unreachable")] {
        let mut arena = Arena::with_boxes(&[wall(-20.25), wall(20.25)]);
        let (monster, hero) = arena.duel(&KindDef { radius, ..zombie() }, v(0.0, 0.0, 9.0));
        arena.hit(hero, monster, 1.0).unwrap();
        arena.run(6.0);
        assert_eq!(arena.reasons(monster)[..2], ["hit", outcome]);
    }
}
