//! Swings, health and death.

use crate::arena::*;

const IN_REACH: Vec3 = Vec3::new(0.0, 0.0, 1.2);

#[test]
fn damage_does_not_follow_the_tick_rate() {
    for (interval, expected) in [(0.25, 240.0), (0.04, 1500.0)] {
        for rate in [10, 30, 60, 144] {
            let mut arena = Arena::at_rate(rate);
            let (monster, _) = arena.duel(&zombie_with(|_, a| a.interval = interval), IN_REACH);
            arena.run_until(monster, State::Attack);
            arena.run(60.0);
            assert_eq!(arena.hit_times(monster).len() as f64, expected + 1.0, "at {rate} Hz");
        }
    }
}

#[test]
fn time_out_of_reach_banks_nothing_and_stepping_out_saves_none() {
    let mut arena = Arena::open();
    let (monster, hero) = arena.duel(&KindDef { speed: 0.01, ..zombie() }, IN_REACH);
    for away in [3.0, 0.2, 0.2, 0.2, 2.5] {
        arena.run(0.2);
        arena.teleport(hero, v(0.0, 0.0, 4.0)).unwrap();
        arena.run(away);
        arena.teleport(hero, IN_REACH).unwrap();
    }
    arena.run(2.5);
    let times = arena.hit_times(monster);
    assert!(times.len() >= 5);
    assert!(times.windows(2).all(|pair| pair[1] - pair[0] > 0.99), "{times:?}");
}

#[test]
fn a_blow_lands_after_its_windup_even_one_longer_than_the_interval() {
    for windup in [0.4, 1.5] {
        let mut arena = Arena::open();
        let (monster, hero) = arena.duel(&zombie_with(|_, a| a.windup = windup), IN_REACH);
        arena.run(5.0);
        let swings = arena.times(|&event| event == Event::Swing { who: monster, target: hero });
        let hits = arena.hit_times(monster);
        assert!(hits.len() >= 4);
        hits.iter().zip(swings).for_each(|(hit, swing)| assert_near(hit - swing, windup, 1e-9));
    }
}

#[test]
fn a_blow_lands_within_the_slack_and_misses_beyond() {
    for (z, hits) in [(1.69, 1), (1.75, 0)] {
        let mut arena = Arena::open();
        let slow = KindDef { speed: 0.001, ..zombie_with(|_, attack| attack.windup = 0.5) };
        let (monster, hero) = arena.duel(&slow, IN_REACH);
        arena.run_until(monster, State::Attack);
        arena.teleport(hero, v(0.0, 0.0, z)).unwrap();
        arena.run(0.9);
        assert_eq!(arena.hit_times(monster).len(), hits);
        assert_eq!(arena.count(Event::Missed { who: monster, target: hero }), 1 - hits);
    }
}

#[test]
fn bodies_that_touch_are_in_reach() {
    let mut arena = Arena::open();
    let giant = KindDef { radius: 1.5, ..zombie_with(|_, attack| attack.range = 0.5) };
    let (monster, _) = arena.duel(&giant, v(0.0, 0.0, 4.0));
    arena.run(3.0);
    assert_eq!(arena.reasons(monster), ["aggro", "in_range"]);
}

#[test]
fn a_corpse_does_not_fight_on() {
    let mut arena = Arena::open();
    let (monster, hero) = arena.duel(&zombie_with(|_, attack| attack.windup = 0.5), IN_REACH);
    let idler = arena.add(&zombie(), v(30.0, 0.0, 0.0));
    arena.run_until(monster, State::Attack);
    let fell_at = arena.at(monster);
    arena.run_with(2.0, |arena| {
        arena.hit(hero, monster, 500.0).unwrap();
        arena.hit(hero, idler, 500.0).unwrap();
    });
    assert!(arena.hit_times(monster).is_empty());
    assert_eq!(arena.hit_times(hero).len(), 2);
    assert_eq!(arena.count(Event::Died { who: monster, by: hero }), 1);
    assert_eq!(arena.reasons(idler), ["killed"]);
    let status = arena.status(monster).unwrap();
    assert_eq!((status.dead, status.health, status.target), (true, 0.0, None));
    assert_eq!(status.position, fell_at);
}

#[test]
fn of_several_blows_in_one_tick_only_one_kills() {
    let mut arena = Arena::open();
    let victim = arena.add(&KindDef { health: 10.0, ..hero() }, Vec3::ZERO);
    let [first, second] = [1.2, -1.2].map(|z| arena.add(&zombie(), v(0.0, 0.0, z)));
    arena.run(1.0);
    assert_eq!(arena.count(Event::Died { who: victim, by: first }), 1);
    assert_eq!(arena.count(Event::Missed { who: second, target: victim }), 1);
}

#[test]
fn small_blows_wear_down_a_huge_pool() {
    let mut arena = Arena::open();
    let boss = arena.add(&KindDef { health: 1e12, ..hero() }, Vec3::ZERO);
    arena.hit(boss, boss, 1.0).unwrap();
    assert_eq!(arena.health(boss), 1e12 - 1.0);
}

#[test]
fn the_health_bar_slides_for_two_seconds_and_never_jumps() {
    let mut arena = Arena::open();
    let hero = arena.add(&KindDef::default(), Vec3::ZERO);
    let bar = |arena: &Arena| arena.status(hero).unwrap().health_bar;
    let mut shown = 100.0;
    for (damage, seconds) in [(30.0, 1.0), (30.0, 1.9)] {
        arena.hit(hero, hero, damage).unwrap();
        arena.run_with(seconds, |arena| {
            assert!((shown - 2.0..=shown).contains(&bar(arena)));
            shown = bar(arena);
        });
        assert!(bar(&arena) > arena.health(hero));
    }
    arena.run(0.1);
    assert_eq!(bar(&arena), 40.0);
}
