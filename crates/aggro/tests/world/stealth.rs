//! Awareness, hearing, memory and patrols.

use crate::arena::*;

const WALL: (Vec3, Vec3, Blocks) =
    (Vec3::new(0.0, 1.5, 12.0), Vec3::new(16.0, 3.0, 0.4), Blocks::ALL);

fn guard(notice_time: f64) -> KindDef {
    let sight = Some(SightDef { notice_time, ..SightDef::new(20.0) });
    KindDef {
        sight,
        ..zombie_with(|brain, _| (brain.aggro_range, brain.memory) = (0.0, Some(5.0)))
    }
}

/// When a guard that cannot walk is alerted to a thief.
fn time_to_notice(z: f32, prepare: impl FnOnce(&mut Arena, Entity)) -> f64 {
    let mut arena = Arena::with_boxes(&[(v(0.0, 0.6, 8.0), v(8.0, 1.2, 0.2), Blocks::ALL)]);
    let (who, thief) = arena.duel(&KindDef { speed: 0.0, ..guard(2.0) }, v(0.0, 0.0, z));
    prepare(&mut arena, thief);
    arena.run(10.0);
    let alerts = arena.times(|&event| event == Event::Awareness { who, level: Awareness::Alerted });
    alerts.first().copied().unwrap_or(f64::INFINITY)
}

#[test]
fn awareness_rises_with_nearness_exposure_and_light() {
    assert_near(time_to_notice(4.0, |_, _| {}), 0.8, 0.05);
    assert_near(time_to_notice(6.0, |_, _| {}), 0.95, 0.05);
    assert_near(
        time_to_notice(6.0, |arena, thief| arena.set_visibility(thief, 0.5).unwrap()),
        1.9,
        0.05,
    );
    assert_near(time_to_notice(10.0, |_, _| {}), 3.0 * 1.25, 0.05);
}

#[test]
fn crouching_behind_a_low_wall_and_deep_shadow_both_hide() {
    let crouch =
        |arena: &mut Arena, thief| arena.set_body_points(thief, Some(&[0.2, 0.6, 1.0])).unwrap();
    assert_eq!(time_to_notice(10.0, crouch), f64::INFINITY);
    assert_eq!(
        time_to_notice(6.0, |arena, thief| arena.set_visibility(thief, 0.25).unwrap()),
        f64::INFINITY
    );
    let stand_up = |arena: &mut Arena, thief| {
        crouch(arena, thief);
        arena.set_body_points(thief, None).unwrap();
    };
    assert!(time_to_notice(10.0, stand_up) < 4.0);
}

#[test]
fn a_glimpse_draws_the_guard_to_look_and_then_fades() {
    let mut arena = Arena::open();
    let spot = v(3.0, 0.0, 15.0);
    let (who, thief) = arena.duel(&guard(4.0), spot);
    arena.run_until(who, State::Investigate);
    arena.teleport(thief, v(0.0, 0.0, -39.0)).unwrap();
    arena.run_until(who, State::Return);
    assert!(arena.at(who).distance(spot) < 0.1);
    arena.run(8.0);
    assert_eq!(arena.reasons(who), ["suspicious", "nothing_found", "home"]);
    for (level, count) in
        [(Awareness::Suspicious, 1), (Awareness::Alerted, 0), (Awareness::Unaware, 1)]
    {
        assert_eq!(arena.count(Event::Awareness { who, level }), count);
    }
    assert!(arena.status(who).unwrap().asleep);
}

#[test]
fn a_wall_halves_the_range_of_a_noise() {
    let grate = (WALL.0, WALL.1, Blocks::MOVE);
    for (wall, range, is_heard) in
        [(grate, 14.0, true), (grate, 13.9, false), (WALL, 27.0, false), (WALL, 28.0, true)]
    {
        let mut arena = Arena::with_boxes(&[wall]);
        let (who, at) = (arena.add(&zombie(), Vec3::ZERO), v(0.0, 0.0, 14.0));
        arena.run(1.0);
        arena.make_noise(&Noise::new(at, range)).unwrap();
        arena.run(8.0);
        assert_eq!(arena.count(Event::Heard { who, at }), usize::from(is_heard), "{range}");
        assert_eq!(arena.at(who), if is_heard { at } else { Vec3::ZERO });
    }
}

#[test]
fn the_deaf_the_busy_and_the_makers_friends_ignore_a_noise() {
    let mut arena = Arena::open();
    let (busy, hero) = arena.duel(&zombie(), v(0.0, 0.0, 1.0));
    let deaf = arena.add(&zombie_with(|brain, _| brain.hearing = 0.0), v(9.0, 0.0, 0.0));
    let idle = arena.add(&zombie(), v(-9.0, 0.0, 0.0));
    for (maker, hearers) in [(deaf, 0), (hero, 1)] {
        arena.tick();
        arena
            .make_noise(&Noise { maker: Some(maker), ..Noise::new(v(9.0, 0.0, 0.0), 30.0) })
            .unwrap();
        arena.tick();
        assert_eq!(arena.times(|event| matches!(event, Event::Heard { .. })).len(), hearers);
    }
    assert_eq!(
        [busy, deaf, idle].map(|who| arena.state(who)),
        [State::Attack, State::Idle, State::Investigate]
    );
}

#[test]
fn a_guard_knows_only_what_it_senses() {
    let last_seen = v(0.0, 0.0, 9.0);
    let trails = [v(-6.0, 0.0, 14.0), v(5.0, 0.0, 25.0), v(100.0, 9.0, 0.0)].map(|hideout| {
        let mut arena = Arena::with_boxes(&[WALL]);
        let (guard, thief) = arena.duel(&guard(0.0), last_seen);
        arena.run(0.5);
        arena.teleport(thief, hideout).unwrap();
        let mut trail = Vec::new();
        arena.run_with(12.0, |arena| {
            trail.push((arena.at(guard), arena.status(guard).unwrap().facing))
        });
        assert_eq!(arena.reasons(guard), ["seen", "lost", "forgot", "home"]);
        assert_near(arena.time_of(Reason::Forgot), 5.5, 0.04);
        assert_near(arena.times(|&event| event == Event::CombatEnded { who: thief })[0], 5.5, 0.04);
        trail
    });
    assert!(trails[0].iter().any(|&(at, facing)| at == last_seen && facing.z < -0.4));
    assert!(trails[0] == trails[1] && trails[0] == trails[2]);
}

#[test]
fn a_searching_guard_follows_a_noise_and_finds_its_maker() {
    let mut arena = Arena::with_boxes(&[WALL]);
    let (guard, thief) = arena.duel(&guard(0.0), v(6.0, 0.0, 9.0));
    arena.run(2.0);
    let hideout = v(6.0, 0.0, 13.5);
    arena.teleport(thief, hideout).unwrap();
    arena.run(2.0);
    arena.make_noise(&Noise { maker: Some(thief), ..Noise::new(hideout, 12.0) }).unwrap();
    arena.run(5.0);
    assert_eq!(arena.reasons(guard), ["seen", "lost", "found", "in_range"]);
}

#[test]
fn a_guard_shot_from_behind_goes_to_where_the_shot_came_from() {
    let mut arena = Arena::open();
    let nest = v(0.0, 0.0, -10.0);
    let (guard, sniper) = arena.duel(&guard(0.0), nest);
    arena.hit(sniper, guard, 1.0).unwrap();
    arena.teleport(sniper, v(39.0, 0.0, 39.0)).unwrap();
    arena.run(4.5);
    assert_eq!((arena.reasons(guard), arena.at(guard)), (vec!["hit", "lost"], nest));
}

#[test]
fn a_patrol_pauses_at_its_stops_and_loops() {
    let mut arena = Arena::open();
    let guard = arena.add(&zombie(), Vec3::ZERO);
    let lookout = Waypoint { at: v(6.0, 0.0, 0.0), pause: 2.0, facing: Some(Vec3::NEG_Z) };
    arena.set_patrol(guard, &[lookout, Waypoint::new(Vec3::ZERO)]).unwrap();
    for _ in 0..3 {
        arena.run(5.5);
        let status = arena.status(guard).unwrap();
        assert!(status.position == lookout.at && status.facing.z < -0.99, "{status:?}");
        arena.run(2.5);
        assert_near(arena.at(guard).x.into(), 3.0, 0.3);
        arena.run(2.0);
    }
    arena.set_patrol(guard, &[]).unwrap();
    arena.run(3.0);
    assert_eq!(arena.reasons(guard), ["patrol", "go_home", "home"]);
}

#[test]
fn the_leash_is_tied_where_the_patrol_was_broken_off() {
    let mut arena = Arena::open();
    let guard = arena.add(&zombie(), v(-35.0, 0.0, 0.0));
    let hero = arena.add(&hero(), v(-5.0, 0.0, 35.0));
    arena.set_patrol(guard, &[Waypoint::new(v(35.0, 0.0, 0.0))]).unwrap();
    arena.run(20.0);
    let post = arena.at(guard);
    arena.hit(hero, guard, 1.0).unwrap();
    arena.run_until(guard, State::Return);
    assert_near(arena.at(guard).distance(post).into(), 20.0, 0.2);
    arena.run_until(guard, State::Patrol);
    assert!(arena.at(guard).distance(post) < 0.2);
    assert_eq!(arena.reasons(guard), ["patrol", "hit", "leash", "home", "patrol"]);
}

#[test]
fn a_wanderer_keeps_near_home_and_follows_the_seed() {
    let trail = |seed| {
        let mut arena = Arena::new(level(&[]), &WorldDef { seed, ..WorldDef::default() });
        let wanderer = arena.add(&zombie_with(|brain, _| brain.wander = 6.0), Vec3::ZERO);
        let mut trail = Vec::new();
        arena.run_with(60.0, |arena| trail.push(arena.at(wanderer)));
        trail
    };
    let first = trail(1);
    assert!((3.0..6.01).contains(&first.iter().map(|at| at.length()).fold(0.0, f32::max)));
    assert!(first == trail(1) && first != trail(2));
}
