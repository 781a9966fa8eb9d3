//! Pausing, stepping, scrubbing and reloading.

use aggro_scene::{Runner, Scene};

use crate::play::meet_the_zombie;
use crate::seat::{Key, Seat, scene_file};

const DUEL: &str = "level.floor = [40, 40]
kind.hero = { health = 100 }
kind.zombie = { attack = { damage = 1 }, brain = {} }
spawn = [{ kind = 'hero' }, { kind = 'zombie', at = [0, 0, 1.2], facing = [0, 0, -1] }]";

#[test]
fn time_pauses_steps_and_changes_speed() {
    let mut seat = Seat::at("zombie");
    seat.tap(Key::Space);
    seat.wait(1.0);
    seat.tap(Key::Period);
    seat.press("Step");
    assert_eq!(seat.play.tick(), 2);
    seat.tap(Key::Up);
    seat.press("Play");
    seat.wait(1.0);
    assert!((61..=62).contains(&seat.play.tick()));
    seat.press_beside("+", 440.0);
    assert!(
        seat.play.is_paused && (25..=36).contains(&seat.play.tick()),
        "half way along the slider"
    );
}

#[test]
fn scrubbing_finds_every_earlier_state_and_playing_on_begins_a_new_future() {
    let mut seat = meet_the_zombie();
    let mut past = Vec::new();
    for _ in 0..9 {
        seat.click_on("zombie");
        seat.hold(Key::A, 0.23);
        past.push((seat.play.tick(), seat.hash()));
    }
    assert!(seat.status("zombie").health < 100.0);
    for index in [0, 8, 3, 4, 1, 7, 2] {
        seat.play.seek(past[index].0);
        assert_eq!(seat.hash(), past[index].1, "{index}");
    }
    seat.tap(Key::Left);
    assert_eq!(seat.play.reach(), (0, past[8].0));
    assert_eq!(seat.play.tick(), past[2].0 - 30);
    seat.tap(Key::Space);
    seat.wait(0.2);
    assert!(seat.play.reach().1 == seat.play.tick() && seat.play.tick() < past[2].0);
}

#[test]
fn the_past_of_a_crowd_is_shorter_and_still_exact() {
    let (_folder, path) = scene_file(
        "tick_rate = 4\nlevel.floor = [900, 900]\nkind.a = {}
        spawn = [{ kind = 'a', count = 50, roam = true }, { name = 'b', kind = 'a', count = 49950 }]",
    );
    let mut seat = Seat::at(path);
    seat.play.run_to(50.0).unwrap();
    let hash = seat.hash();
    seat.play.run_to(60.0).unwrap();
    assert_eq!(seat.play.reach(), (4 * 48, 4 * 60), "four copies, four seconds apart");
    seat.play.seek(0);
    assert_eq!(seat.play.tick(), 4 * 48);
    seat.play.seek(4 * 50);
    assert_eq!(seat.hash(), hash);
}

#[test]
fn saving_reloads_the_kinds_and_an_error_shows_while_play_goes_on() {
    let (_folder, path) = scene_file(DUEL);
    let mut seat = Seat::at(&path);
    seat.wait(1.5);
    let early = (seat.play.tick(), seat.hash());
    assert_eq!(seat.status("hero").health, 98.0);

    std::fs::write(&path, DUEL.replace("damage = 1", "damagge = 1")).unwrap();
    seat.wait(1.0);
    seat.assert_reads(&["scene.toml:3: unknown key `damagge`"]);
    assert_eq!(seat.status("hero").health, 97.0);

    std::fs::write(&path, DUEL.replace("damage = 1", "damage = 20")).unwrap();
    seat.wait(1.0);
    assert_eq!((seat.play.problem(), seat.status("hero").health), (None, 77.0));

    let late = (seat.play.tick(), seat.hash());
    for (tick, hash) in [&early, &late, &early] {
        seat.play.seek(*tick);
        assert_eq!(seat.hash(), *hash);
    }
    seat.tap(Key::Space);
    seat.wait(1.0);
    assert_eq!(seat.status("hero").health, 78.0, "a new future has the kinds as last saved");
}

#[test]
fn a_script_that_fails_is_reported_and_play_goes_on() {
    let (_folder, path) = scene_file(
        "kind.a.skill = [{ name = 'bolt', range = 1, effects = [{ damage = 1 }] }]
        kind.b.faction = 'b'
        spawn = [{ kind = 'b', at = [9, 0, 0] }, { kind = 'a' }]
        script = [{ time = 0.5, who = 'a', cast = { skill = 'bolt', target = 'b' } }]",
    );
    let mut seat = Seat::at(path);
    seat.wait(1.02);
    seat.assert_reads(&["scene.toml:4", "tick 30"]);
}

#[test]
fn a_replay_plays_to_its_end_and_can_be_scrubbed() {
    let mut runner = Runner::new(Scene::open("zombie").unwrap()).unwrap();
    runner.start_recording();
    let mut hashes = Vec::new();
    for _ in 0..200 {
        runner.step().unwrap();
        hashes.push(runner.world().state_hash());
    }
    let (_folder, path) = scene_file("");
    let path = path.with_extension("replay");
    std::fs::write(&path, runner.world().recording().unwrap()).unwrap();

    let mut seat = Seat::at(path);
    seat.wait(9.0);
    assert!(seat.play.is_paused && seat.play.tick() == 199);
    seat.click_on("zombie");
    seat.assert_reads(&["hero hits zombie for 35"]);
    for tick in [199, 40, 170] {
        seat.play.seek(tick as u64);
        assert_eq!(seat.play.world().state_hash(), hashes[tick]);
    }
}
