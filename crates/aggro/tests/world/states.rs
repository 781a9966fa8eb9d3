//! The table of states: noticing, giving up and going home.

use crate::arena::*;

/// A pillar 3 m high, with no way up.
const POST: (Vec3, Vec3, Blocks) =
    (Vec3::new(0.0, 1.5, 8.0), Vec3::new(2.0, 3.0, 2.0), Blocks::ALL);
const ON_POST: Vec3 = Vec3::new(0.0, 3.0, 8.0);

#[test]
fn aggro_includes_its_boundary_and_works_from_behind() {
    let mut arena = Arena::open();
    let (monster, hero) = arena.duel(&zombie(), v(0.0, 0.0, -5.01));
    arena.run(1.0);
    assert_eq!(arena.state(monster), State::Idle);
    arena.set_position(hero, v(0.0, 0.0, -5.0)).unwrap();
    arena.tick();
    assert_eq!(arena.reasons(monster), ["aggro"]);
}

#[test]
fn no_aggro_through_a_floor() {
    let slab = (v(0.0, 3.9, 0.0), v(10.0, 0.2, 10.0), Blocks::ALL);
    for (boxes, state) in [(&[slab][..], State::Idle), (&[], State::Chase)] {
        let mut arena = Arena::with_boxes(boxes);
        let (monster, _) = arena.duel(&zombie(), v(0.0, 4.0, 2.0));
        arena.run(1.0);
        assert_eq!(arena.state(monster), state);
    }
}

#[test]
fn a_hidden_near_enemy_does_not_mask_a_farther_one() {
    let mut arena = Arena::with_boxes(&[(v(0.0, 1.5, 1.5), v(3.0, 3.0, 0.2), Blocks::ALL)]);
    let (monster, _) = arena.duel(&zombie(), v(0.0, 0.0, 2.0));
    arena.add(&hero(), v(0.0, 0.0, -4.5));
    let nearest_in_the_open = arena.add(&hero(), v(4.0, 0.0, 0.0));
    arena.tick();
    assert_eq!(arena.target(monster), Some(nearest_in_the_open));
}

#[test]
fn a_monster_with_sight_chases_what_it_sees() {
    let mut arena = Arena::open();
    let watchful = KindDef { sight: Some(SightDef::new(12.0)), ..zombie() };
    let (monster, hero) = arena.duel(&watchful, v(0.0, 0.0, -10.0));
    arena.run(1.0);
    assert!(arena.status(monster).unwrap().asleep);
    arena.teleport(hero, v(0.0, 0.0, 10.0)).unwrap();
    arena.run(4.0);
    assert_eq!(arena.reasons(monster), ["seen", "in_range"]);
}

#[test]
fn allies_corpses_and_other_layers_are_left_alone() {
    let mut arena = Arena::open();
    let (monster, corpse) = arena.duel(&zombie(), v(0.0, 0.0, 2.0));
    arena.hit(corpse, corpse, 1e9).unwrap();
    let elsewhere = arena.add(&hero(), v(2.0, 0.0, 0.0));
    arena.set_layer(elsewhere, 7).unwrap();
    let friend = arena.add(&KindDef { faction: Some("cult".into()), ..hero() }, v(-2.0, 0.0, 0.0));
    let (monsters, cult) =
        (arena.find_faction("monsters").unwrap(), arena.find_faction("cult").unwrap());
    arena.set_allied(monsters, cult, true).unwrap();
    arena.hit(friend, monster, 1.0).unwrap();
    arena.run(1.0);
    assert_eq!(arena.state(monster), State::Idle);

    arena.set_allied(monsters, cult, false).unwrap();
    arena.tick();
    assert_eq!(arena.target(monster), Some(friend));
}

#[test]
fn a_sniper_is_chased() {
    let mut arena = Arena::open();
    let (monster, hero) = arena.duel(&zombie(), v(0.0, 0.0, 15.0));
    arena.run(1.0);
    arena.hit(hero, monster, 30.0).unwrap();
    arena.run(6.0);
    assert_eq!(arena.reasons(monster), ["hit", "in_range"]);
}

#[test]
fn damage_over_time_does_not_ping_pong_the_leash() {
    let mut arena = Arena::open();
    let (monster, hero) = arena.duel(&zombie(), v(0.0, 0.0, 30.0));
    arena.run_with(13.0, |arena| {
        if arena.ticks() % 15 == 0 {
            arena.hit(hero, monster, 1.0).unwrap();
        }
    });
    assert!(arena.status(monster).unwrap().evading);
    assert!(arena.count(Event::Missed { who: hero, target: monster }) > 10);
    arena.run(5.0);
    assert_eq!(arena.reasons(monster), ["hit", "leash", "home"]);
    let status = arena.status(monster).unwrap();
    assert_eq!((status.position, status.health, status.evading), (Vec3::ZERO, 100.0, false));
    assert!(status.facing.abs_diff_eq(Vec3::Z, 1e-3));
}

#[test]
fn an_evading_monster_notices_nobody_until_it_is_home() {
    let mut arena = Arena::open();
    let (monster, hero) = arena.duel(&zombie(), v(0.0, 0.0, 30.0));
    arena.hit(hero, monster, 1.0).unwrap();
    arena.run_until(monster, State::Return);
    arena.teleport(hero, v(2.0, 0.0, 2.0)).unwrap();
    arena.run(9.0);
    assert_eq!(arena.reasons(monster), ["hit", "leash", "home", "aggro", "in_range"]);
}

#[test]
fn without_evade_it_stays_hurt_and_alert_but_does_not_flicker() {
    let mut arena = Arena::open();
    let (monster, hero) =
        arena.duel(&zombie_with(|brain, _| brain.evade = false), v(0.0, 0.0, 23.0));
    arena.hit(hero, monster, 10.0).unwrap();
    arena.run(9.0);
    assert_eq!(arena.reasons(monster), ["hit", "leash"]);
    let beside = arena.at(monster) + Vec3::X * 3.0;
    arena.teleport(hero, beside).unwrap();
    arena.tick();
    arena.hit(hero, monster, 10.0).unwrap();
    arena.remove(hero).unwrap();
    arena.run(10.0);
    assert_eq!(arena.reasons(monster)[2..], ["aggro", "target_gone", "go_home", "home"]);
    assert_eq!(arena.health(monster), 80.0);
}

#[test]
fn after_a_kill_it_lingers_two_seconds_and_goes_home() {
    let mut arena = Arena::open();
    let monster = arena.add(&zombie(), Vec3::ZERO);
    arena.add(&KindDef { health: 20.0, ..hero() }, v(0.0, 0.0, 4.0));
    arena.run(8.0);
    assert_eq!(arena.reasons(monster), ["aggro", "in_range", "target_gone", "go_home", "home"]);
    assert_near(arena.time_of(Reason::GoHome) - arena.time_of(Reason::TargetGone), 2.0, 1e-9);
    assert!(arena.status(monster).unwrap().asleep);
}

#[test]
fn it_turns_to_its_other_enemy_without_idling() {
    let mut arena = Arena::open();
    let (monster, first) = arena.duel(&zombie(), v(0.0, 0.0, 3.0));
    let second = arena.add(&hero(), v(0.0, 0.0, -12.0));
    arena.hit(first, monster, 20.0).unwrap();
    arena.hit(second, monster, 10.0).unwrap();
    arena.run(2.0);
    arena.remove(first).unwrap();
    arena.run(6.0);
    assert_eq!(arena.reasons(monster), ["hit", "in_range", "out_of_range", "in_range"]);
    assert_eq!(arena.count(Event::Target { who: monster, target: second }), 1);
}

#[test]
fn a_player_on_a_post_is_given_up() {
    let mut arena = Arena::with_boxes(&[POST]);
    let (monster, hero) = arena.duel(&zombie(), ON_POST);
    arena.hit(hero, monster, 50.0).unwrap();
    arena.run(10.0);
    assert_eq!(arena.reasons(monster), ["hit", "unreachable", "home"]);
    assert_near(arena.time_of(Reason::Unreachable), 5.0, 0.07);
    assert_eq!(arena.health(monster), 100.0);
}

#[test]
fn a_reachable_enemy_is_preferred_to_a_player_on_a_post() {
    let mut arena = Arena::with_boxes(&[POST]);
    let (monster, sniper) = arena.duel(&zombie(), ON_POST);
    arena.hit(sniper, monster, 50.0).unwrap();
    arena.tick();
    let bystander = arena.add(&hero(), v(3.0, 0.0, 4.0));
    arena.run(10.0);
    assert_eq!(arena.reasons(monster), ["hit", "in_range"]);
    assert_eq!(arena.target(monster), Some(bystander));
}

#[test]
fn half_a_second_without_a_path_changes_nothing() {
    let mut arena = Arena::with_boxes(&[POST]);
    let ground = v(5.0, 0.0, 15.0);
    let (monster, hopper) = arena.duel(&zombie(), ground);
    let other = arena.add(&hero(), v(-9.0, 0.0, 0.0));
    arena.hit(hopper, monster, 20.0).unwrap();
    arena.hit(other, monster, 10.0).unwrap();
    for at in [ground, ON_POST, ground, ON_POST, ground] {
        arena.teleport(hopper, at).unwrap();
        arena.run(0.5);
        assert_eq!(arena.target(monster), Some(hopper));
    }
    assert_eq!(arena.reasons(monster), ["hit"]);
}

#[test]
fn a_player_in_a_glass_case_is_given_up() {
    let glass = Blocks::ATTACK | Blocks::MOVE;
    let mut arena = Arena::with_boxes(&[(v(0.0, 1.5, 4.0), v(1.0, 3.0, 1.0), glass)]);
    let (monster, _) = arena.duel(&zombie(), v(0.0, 0.1, 4.0));
    arena.run(7.5);
    assert_eq!(arena.reasons(monster)[..2], ["aggro", "unreachable"]);
    assert!(arena.hit_times(monster).is_empty());
}

#[test]
fn a_turret_strikes_in_reach_and_gives_up_beyond() {
    let mut arena = Arena::open();
    let turret = KindDef { speed: 0.0, ..zombie_with(|_, attack| attack.range = 4.0) };
    let (monster, hero) = arena.duel(&turret, v(0.0, 0.0, 3.0));
    arena.run(1.0);
    arena.teleport(hero, v(0.0, 0.0, 9.0)).unwrap();
    arena.run(7.0);
    assert_eq!(
        arena.reasons(monster),
        ["aggro", "in_range", "out_of_range", "unreachable", "home"]
    );
    assert_eq!(arena.at(monster), Vec3::ZERO);
}

#[test]
fn a_displaced_sleeper_walks_home_even_if_someone_stands_there() {
    let mut arena = Arena::open();
    let monster = arena.add(&zombie(), Vec3::ZERO);
    arena.run(1.0);
    arena.teleport(monster, v(6.0, 0.0, 0.0)).unwrap();
    arena.add(&zombie(), Vec3::ZERO);
    arena.run(15.0);
    assert_eq!(arena.reasons(monster), ["go_home", "home"]);
    assert!(arena.at(monster).length() < 1.5);
}

#[test]
fn an_enemy_in_sight_beyond_the_leash_is_chased_only_once() {
    for notice_time in [0.0, 0.5] {
        let mut arena = Arena::open();
        let sight = Some(SightDef { notice_time, ..SightDef::new(30.0) });
        let (monster, hero) = arena.duel(&KindDef { sight, ..zombie() }, v(0.0, 0.0, 28.0));
        arena.run(60.0);
        let reasons = arena.reasons(monster);
        let leashes = reasons.iter().filter(|&&reason| reason == "leash").count();
        assert_eq!((leashes, arena.state(monster)), (1, State::Idle), "{reasons:?}");
        let why = arena.explain_monster(monster, |_| "hero".into()).unwrap().state;
        assert!(why.contains("beyond its leash"), "{why}");
        arena.teleport(hero, v(0.0, 0.0, 20.5)).unwrap();
        arena.run(10.0);
        assert_eq!(arena.state(monster), State::Attack);
    }
}

#[test]
fn a_turret_without_evade_keeps_its_wounds() {
    let mut arena = Arena::open();
    let turret = KindDef { speed: 0.0, ..zombie_with(|brain, _| brain.evade = false) };
    let (monster, hero) = arena.duel(&turret, v(0.0, 0.0, 9.0));
    for _ in 0..3 {
        arena.hit(hero, monster, 10.0).unwrap();
        arena.run(6.0);
    }
    assert_eq!(arena.health(monster), 70.0);
}

#[test]
fn a_searcher_whose_target_dies_has_not_forgotten_it() {
    let mut arena = Arena::open();
    let (monster, hero) =
        arena.duel(&zombie_with(|brain, _| brain.memory = Some(5.0)), v(0.0, 0.0, 4.0));
    arena.tick();
    arena.teleport(hero, v(0.0, 0.0, 30.0)).unwrap();
    arena.run_until(monster, State::Search);
    arena.hit(hero, hero, 1e6).unwrap();
    arena.tick();
    assert_eq!(arena.reasons(monster), ["aggro", "lost", "target_gone"]);
}

#[test]
fn on_an_open_floor_no_explanation_blames_a_line() {
    let mut arena = Arena::open();
    let (monster, _) = arena.duel(&zombie(), v(0.0, 0.0, 4.0));
    let why = |arena: &Arena| arena.explain_monster(monster, |_| "hero".into()).unwrap().state;
    assert!(!why(&arena).contains("not clear"));
    arena.run_with(2.0, |arena| assert!(!why(arena).contains("blocked"), "{}", why(arena)));
}
