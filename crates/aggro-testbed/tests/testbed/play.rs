//! Playing the built-in scenes.

use aggro::State;
use aggro::draw::Drawing;
use aggro_testbed::Mode;
use glam::{Vec3, vec3};

use crate::seat::{Key, Seat};

#[test]
fn in_lookout_an_enemy_appears_in_view_and_vanishes_after_its_delay() {
    let mut seat = Seat::at("lookout");
    assert!(seat.shows("scout") && !seat.shows("sentry"));
    seat.hold(Key::D, 2.0);
    seat.wait(1.0);
    assert!(seat.shows("sentry") && !seat.shows("lurker"), "the lurker is behind a wall");

    seat.point_at(vec3(-18.0, 0.0, -1.0));
    seat.wait(0.25);
    assert!(seat.status("scout").facing.x < -0.99 && seat.shows("sentry"));
    seat.wait(0.15);
    assert!(!seat.shows("sentry"));
    seat.point_at(seat.status("sentry").position);
    seat.wait(0.04);
    assert!(seat.shows("sentry"));

    seat.tap(Key::Key8);
    assert!(seat.shows("lurker"));
}

#[test]
fn in_lookout_a_wall_stops_the_scout_and_its_cone() {
    let mut seat = Seat::at("lookout");
    seat.hold(Key::A, 3.0);
    let at = seat.status("scout").position;
    assert!(at.distance(vec3(-20.6, 0.0, -1.0)) < 0.1, "{at}");
    let mut drawing = Drawing::new();
    seat.draw(&mut drawing);
    let corners = drawing.triangles.iter().flat_map(|triangle| triangle.corners);
    assert!((corners.fold(Vec3::MAX, Vec3::min).x + 21.0).abs() < 0.01);
}

/// The hero walks up to the tomb, and the zombie comes round it.
pub fn meet_the_zombie() -> Seat {
    let mut seat = Seat::at("zombie");
    seat.hold(Key::S, 2.5);
    assert_eq!(seat.status("zombie").state, Some(State::Idle));
    seat.hold(Key::D, 0.8);
    assert_eq!(seat.status("zombie").state, Some(State::Chase));
    seat.wait(2.5);
    assert_eq!(seat.status("zombie").state, Some(State::Attack));
    seat
}

#[test]
fn in_zombie_three_clicks_kill_and_the_health_bar_slides() {
    let mut seat = meet_the_zombie();
    seat.click_on("zombie");
    seat.wait(0.7);
    let zombie = seat.status("zombie");
    assert!(zombie.health == 65.0 && (70.0..99.0).contains(&zombie.health_bar), "{zombie:?}");
    seat.assert_reads(&["-35"]);
    for _ in 0..2 {
        seat.click_on("zombie");
        seat.wait(0.7);
    }
    assert!(seat.status("zombie").dead && !seat.status("hero").dead);
}

#[test]
fn in_zombie_dying_offers_a_restart() {
    let mut seat = meet_the_zombie();
    assert!(!seat.text().contains("You died"));
    seat.wait(10.0);
    seat.assert_reads(&["You died"]);
    seat.press("Restart (R)");
    assert_eq!((seat.play.tick(), seat.status("hero").health), (0, 100.0));
    assert_eq!(seat.hash(), Seat::at("zombie").hash());
}

#[test]
fn in_heist_a_thrown_noise_draws_rings_and_a_question_mark() {
    let mut seat = Seat::at("heist");
    seat.hold(Key::S, 0.8);
    seat.point_at(vec3(-14.0, 0.0, -5.0));
    let lines = |seat: &Seat| {
        let mut drawing = Drawing::new();
        seat.draw(&mut drawing);
        drawing.lines.len()
    };
    seat.tap(Key::Key1);
    let before = lines(&seat);
    seat.tap(Key::Q);
    seat.wait(0.2);
    assert!(lines(&seat) > before);

    seat.tap(Key::V);
    seat.wait(4.5);
    seat.assert_reads(&["?\n", "throws a pebble"]);
}

#[test]
fn in_kennel_a_key_works_the_gate_and_another_crouches() {
    let mut seat = Seat::at("kennel");
    seat.hold(Key::S, 0.35);
    seat.hold(Key::D, 2.5);
    seat.assert_reads(&["E: open gate"]);
    seat.tap(Key::E);
    seat.tap(Key::C);
    seat.wait(0.1);
    assert!(seat.play.world().level().is_door_open("gate").unwrap());
    assert!(seat.play.runner().is_player_crouching());
}

#[test]
fn walking_takes_the_player_over_from_the_script() {
    let mut seat = Seat::at("zombie");
    seat.tap(Key::V);
    seat.wait(1.0);
    assert!(seat.play.mode() == Mode::Watch && seat.status("hero").position.z > -7.0);
    seat.tap(Key::A);
    seat.wait(0.1);
    let at = seat.status("hero").position;
    seat.wait(1.0);
    assert!(seat.play.mode() == Mode::ByHand && seat.status("hero").position == at);
}
