//! Transforms in and out.

use crate::game::*;

#[test]
fn a_body_looks_along_its_minus_z() {
    let mut game = Game::new();
    let hero = game.body("hero", 0.0, 0.0);
    let (ahead, behind) = (game.body("zombie", 0.0, -10.0), game.body("zombie", 0.0, 10.0));
    game.run(1);
    let turned = Transform::default().looking_to(Vec3::new(0.0, 0.2, 1.0), Vec3::Y);
    *game.get(hero) = turned;
    game.run(2);
    let seen = game.parties(|event| matches!(event, Event::Seen { .. }));
    assert_eq!(seen, [(hero, Some(ahead)), (hero, Some(behind))]);
    assert_eq!(game.transform(hero), turned);
}

#[test]
fn a_monster_walks_and_turns_keeps_its_scale_and_is_not_written_at_rest() {
    for way in [Vec3::X, Vec3::NEG_X, Vec3::Z, Vec3::NEG_Z, Vec3::new(0.6, 0.0, 0.8)] {
        let mut game = Game::new();
        game.body("hero", 4.0 * way.x, 4.0 * way.z);
        let zombie = game.spawn((Body::new("zombie"), Transform::from_scale(Vec3::splat(2.0))));
        game.run(60);
        let transform = game.transform(zombie);
        assert!(transform.translation.dot(way) > 2.5 && transform.scale == Vec3::splat(2.0));
        assert_near(*transform.forward(), way);
        let written = game.get::<Transform>(zombie).last_changed();
        game.run(10);
        assert_eq!(game.get::<Transform>(zombie).last_changed(), written);
    }
}

#[test]
fn children_are_read_and_written_in_world_space() {
    let mut game = Game::new();
    let frame = Transform::from_xyz(3.0, 1.0, 0.0)
        .with_rotation(Quat::from_rotation_y(1.0))
        .with_scale(Vec3::new(2.0, 1.0, 0.5));
    let (room, cart) = (game.spawn(frame), game.spawn(Transform::from_xyz(3.0, 0.0, 9.0)));
    let zombie = game.spawn((Body::new("zombie"), ChildOf(room)));
    let hero = game.spawn((Body::new("hero"), ChildOf(cart)));
    game.run(1);
    game.get::<Transform>(cart).translation.z = 4.0;
    game.run(1);
    assert_eq!(to_bevy(game.status(hero).position), Vec3::new(3.0, 0.0, 4.0));
    game.run(60);
    let (global, status) = (*game.get::<GlobalTransform>(zombie), game.status(zombie));
    assert_eq!((status.state, status.speed), (Some(State::Attack), 0.0));
    assert_near(global.translation(), to_bevy(status.position));
    assert_near(*global.forward(), Vec3::Z);

    game.get::<Transform>(room).scale = Vec3::ZERO;
    game.run(5);
    assert!(game.transform(zombie).is_finite() && game.errors.is_empty());
}

#[test]
fn a_moved_monster_lands_on_the_ground_or_is_put_back() {
    let mut game = Game::new();
    let zombie = game.body("zombie", 0.0, 0.0);
    game.run(1);
    game.get::<Transform>(zombie).translation = Vec3::new(5.0, 1.0, 0.0);
    game.run(1);
    assert_near(game.transform(zombie).translation, Vec3::X * 5.0);
    for (bad, words) in [(Vec3::X * 90.0, "no walkable ground"), (Vec3::NAN, "`position` must")] {
        game.get::<Transform>(zombie).translation = bad;
        game.run(3);
        game.assert_refused(Some(zombie), words);
        assert_near(game.transform(zombie).translation, Vec3::X * 5.0);
    }
}

#[test]
fn a_teleport_moves_the_transform_and_is_no_speed() {
    let mut game = Game::new();
    let hero = game.body("hero", 0.0, 0.0);
    game.run(1);
    let id = game.id(hero);
    game.aggro().teleport(id, to_aggro(Vec3::X * 9.0)).unwrap();
    game.run(1);
    assert_eq!((game.transform(hero).translation.x, game.status(hero).speed), (9.0, 0.0));
}

#[test]
fn a_monster_that_the_host_moves_is_left_to_it_and_needs_no_level() {
    fn steer(aggro: Res<Aggro>, mut bodies: Query<(&BodyId, &mut Transform)>, time: Res<Time>) {
        for (id, mut transform) in &mut bodies {
            let Ok(steering) = aggro.steering(id.0) else { continue };
            transform.translation += to_bevy(steering.velocity) * time.delta_secs();
            transform.look_to(to_bevy(steering.facing), Vec3::Y);
        }
    }
    let mut game = Game::with_kinds(AggroPlugin::default());
    let hero = game.body("hero", 4.0, 0.0);
    let zombie = game.spawn(Body { host_moved: true, ..Body::new("zombie") });
    game.run(30);
    assert_eq!(game.transform(zombie), Transform::IDENTITY);
    assert_near(to_bevy(game.status(zombie).facing), Vec3::NEG_Z);

    game.app.add_systems(FixedUpdate, steer);
    game.run(40);
    assert_eq!(game.parties(|event| matches!(event, Event::Hit { .. })), [(zombie, Some(hero))]);
    assert_near(*game.transform(zombie).forward(), Vec3::X);
}
