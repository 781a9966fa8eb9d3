//! The inspector, the layers and the costs.

use aggro::draw::{Drawing, Layers};

use crate::play::meet_the_zombie;
use crate::seat::{Key, Seat};

#[test]
fn a_click_shows_a_monsters_state_threat_and_events() {
    let mut seat = meet_the_zombie();
    seat.click_on("zombie");
    seat.wait(0.1);
    let expected = ["attack since", "leash_range 20", "THREAT\nhero\n35", "idle to chase (aggro)"];
    seat.assert_reads(&expected);
    seat.tap(Key::Escape);
    assert!(!seat.text().contains("attack since"));
}

#[test]
fn a_guard_says_why_it_cannot_see_you() {
    let mut seat = Seat::at("heist");
    seat.click_on("doorman");
    seat.assert_reads(&["WHY IT CANNOT SEE YOU", "17.8 m away, range 14", "unaware"]);
    seat.click_on("thief");
    seat.assert_reads(&["doorman cannot see you"]);
}

#[test]
fn a_layer_follows_its_key_and_its_box() {
    let (mut seat, mut drawing) = (Seat::at("zombie"), Drawing::new());
    seat.tap(Key::Key5);
    seat.draw(&mut drawing);
    assert!(seat.layers.contains(Layers::NAVMESH) && drawing.triangles.len() > 50);
    seat.press("Navmesh");
    seat.draw(&mut drawing);
    assert_eq!(drawing.triangles, []);
    seat.assert_reads(&["for 3 bodies", "movement"]);
}
