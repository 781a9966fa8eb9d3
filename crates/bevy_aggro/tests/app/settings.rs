//! The tick rate, kinds, and what the host can take over.

use crate::game::*;

#[test]
fn the_tick_rate_is_that_of_the_fixed_time_and_a_later_change_is_reported() {
    for rate in [10, 30, 64] {
        let mut game = Game::new();
        game.app.insert_resource(Time::<Fixed>::from_hz(rate.into()));
        game.body("hero", 0.0, 4.9);
        let zombie = game.body("zombie", 0.0, 0.0);
        game.run(rate);
        assert!((game.transform(zombie).translation.z - 3.0).abs() < 0.01);
        assert_eq!((game.aggro().ticks(), &game.errors[..]), (rate.into(), &[][..]));

        game.app.insert_resource(Time::<Fixed>::from_hz(50.0));
        game.run(3);
        game.assert_refused(None, &format!("runs at 50.00 Hz, but aggro at {rate}"));
    }
}

#[test]
fn a_changed_kind_retunes_its_bodies_and_a_bad_one_costs_no_other() {
    let mut game = Game::bare(AggroPlugin::default());
    let good = game.spawn(Kind::new("good", KindDef::default()));
    let bad = game.spawn(Kind::new("bad", KindDef { health: -1.0, ..KindDef::default() }));
    let body = game.body("good", 0.0, 0.0);
    game.run(2);
    game.assert_refused(Some(bad), "kind `bad`: `health`");
    game.get::<Kind>(good).def.health = 250.0;
    let text = game.spawn(KindsToml("[kind.typo]\nhealht = 1".into()));
    game.run(2);
    game.assert_refused(Some(text), "KindsToml:2");
    assert_eq!(game.status(body).health, 250.0);
}

#[test]
fn the_host_can_step_with_its_own_line_tests_and_resolve_blows() {
    let plugin = AggroPlugin { host_steps: true, host_resolves_blows: true, ..Default::default() };
    let mut game = Game::with_kinds(plugin);
    game.aggro().set_level(floor());
    let mut walls = Geometry::new();
    walls.add_box("wall", to_aggro(Vec3::Z), to_aggro(Vec3::new(9.0, 9.0, 0.1))).unwrap();
    let physics = Level::new(walls);
    let step = move |mut aggro: ResMut<Aggro>| {
        if aggro.ticks() == 0 {
            aggro.step_with(physics.rays());
        }
    };
    game.app.add_systems(FixedPostUpdate, step.in_set(AggroSystems::Step));
    let hero = game.body("hero", 0.0, 0.0);
    let (near, walled_off) = (game.body("zombie", 1.0, 0.0), game.body("zombie", 0.0, 3.0));
    game.run(3);
    assert_eq!(game.parties(|event| matches!(event, Event::State { .. })), [(near, Some(hero))]);
    assert_eq!(game.status(walled_off).state, Some(State::Idle));

    game.aggro().step();
    game.run(1);
    assert_eq!(game.parties(|event| matches!(event, Event::Blow { .. })), [(near, Some(hero))]);
}

#[test]
fn a_timed_step_sends_its_events() {
    let mut game = Game::with_kinds(AggroPlugin { host_steps: true, ..Default::default() });
    game.aggro().set_level(floor());
    let (hero, zombie) = (game.body("hero", 0.0, 0.0), game.body("zombie", 3.0, 0.0));
    game.run(3);
    game.aggro().step_timed(&mut aggro::StageTimes::default());
    game.run(1);
    assert_eq!(game.parties(|event| matches!(event, Event::State { .. })), [(zombie, Some(hero))]);
}
