//! What the runner does as the host.

use aggro::{Event, Status, Vec3};
use aggro_scene::{Runner, Scene};

fn start(text: &str) -> Runner {
    Runner::new(Scene::parse(text, "test.toml").unwrap()).unwrap()
}

fn status(runner: &Runner, name: &str) -> Status {
    runner.world().status(runner.find(name).unwrap()).unwrap()
}

fn positions(runner: &Runner) -> Vec<Vec3> {
    runner.bodies().iter().map(|&body| runner.world().position(body).unwrap()).collect()
}

/// Plays up to and including the tick at `seconds`. Returns the events.
fn play_to(runner: &mut Runner, seconds: f64) -> Vec<Event> {
    let mut events = Vec::new();
    while runner.world().ticks() <= runner.scene().tick_at(seconds) {
        runner.step().unwrap();
        events.extend(runner.world().events());
    }
    events
}

#[test]
fn a_route_rests_at_its_ends_and_goes_through_walls_with_no_navmesh() {
    let mut runner = start(
        "level = { floor = [40, 40], box = [{ center = [2, 1, 0], size = [1, 2, 9] }] }
        kind.a = {}
        spawn = [{ kind = 'a', route = [{ time = 1, at = [0, 0, 0] }, { time = 3, at = [4, 2, 0] }] }]",
    );
    for (time, at) in
        [(0.5, [0., 0., 0.]), (2.0, [2., 1., 0.]), (3.0, [4., 2., 0.]), (5.0, [4., 2., 0.])]
    {
        play_to(&mut runner, time);
        assert_eq!(
            (status(&runner, "a").position, status(&runner, "a").facing),
            (at.into(), Vec3::Z)
        );
    }
    assert!(runner.world().level().navmeshes().is_empty());
}

#[test]
fn actions_happen_in_the_first_tick_at_or_after_their_time() {
    let mut runner = start(
        "kind.a = {}
        spawn = [{ kind = 'a' }, { name = 'b', kind = 'a' }]
        script = [
            { time = 0.21, who = 'b', remove = true },
            { time = 0, who = 'a', face = [2, 0, 0] },
            { time = 0.1, who = 'a', hit = { target = 'b', damage = 30 } },
            { time = 0.11, who = 'a', teleport = [1, 50, 3] },
        ]",
    );
    let b = runner.find("b").unwrap();
    for tick in 0..9 {
        runner.step().unwrap();
        assert_eq!(status(&runner, "a").facing, Vec3::X);
        assert_eq!(
            runner.world().events().iter().any(|e| matches!(e, Event::Hit { .. })),
            tick == 3
        );
        assert_eq!(status(&runner, "a").position.y == 50.0, tick >= 4);
        assert_eq!(runner.world().contains(b), tick < 7);
    }
}

#[test]
fn a_walk_goes_round_walls_and_up_steps_at_the_speed_of_its_kind() {
    let mut runner = start(
        "kind.a.speed = 4
        spawn = [{ kind = 'a', at = [-5, 0, 0] }]
        script = [{ time = 0, who = 'a', walk_to = [7, 0.6, 0] }]
        [level]
        floor = [30, 30]
        box = [
            { center = [0, 1, 0], size = [1, 2, 8] },
            { center = [7, 0.15, 0], size = [6, 0.3, 6] },
            { center = [7, 0.3, 0], size = [3, 0.6, 3] },
        ]",
    );
    let mut last = status(&runner, "a").position;
    for _ in 0..130 {
        runner.step().unwrap();
        let at = status(&runner, "a").position;
        assert!(at.x.abs() > 0.5 || at.z.abs() > 4.0, "in the wall at {at}");
        assert!((at - last).with_y(0.0).length() <= 4.0 / 30.0 + 1e-4);
        last = at;
    }
    assert!(last.abs_diff_eq(Vec3::new(7.0, 0.6, 0.0), 0.11), "{last}");
}

#[test]
fn the_dead_walk_no_further() {
    let mut runner = start(
        "kind.a = {}
        spawn = [{ kind = 'a', route = [{ time = 0, at = [0, 0, 0] }, { time = 9, at = [9, 0, 0] }] }]
        script = [{ time = 1, who = 'a', hit = { target = 'a', damage = 100 } }]",
    );
    play_to(&mut runner, 3.0);
    assert!((0.9..=1.0).contains(&status(&runner, "a").position.x));
}

fn roamers(seed: u32) -> Runner {
    start(&format!(
        "seed = {seed}
        kind.a = {{}}
        spawn = [{{ kind = 'a', count = 200, area = [-10, -10, 10, 10], roam = true }}]
        level = {{ floor = [60, 60], box = [{{ center = [0, 2, 0], size = [16, 4, 16] }}] }}"
    ))
}

#[test]
fn a_group_is_scattered_by_the_seed() {
    assert_eq!(positions(&roamers(1)), positions(&roamers(1)));
    assert_ne!(positions(&roamers(1)), positions(&roamers(2)));
    let runner = roamers(1);
    assert_eq!(runner.name(runner.bodies()[199]), "a#199");
}

#[test]
fn roamers_keep_walking_on_the_ground_of_their_area_though_a_roof_covers_most_of_it() {
    let mut runner = roamers(1);
    let (mut before, mut walked) = (positions(&runner), 0.0);
    for _ in 0..150 {
        runner.step().unwrap();
        let now = positions(&runner);
        for (from, at) in before.iter().zip(&now) {
            assert!(at.y < 0.2 && (8.0..=10.001).contains(&at.x.abs().max(at.z.abs())), "{at}");
            walked += from.distance(*at);
        }
        before = now;
    }
    assert!(walked > 0.95 * 200.0 * 5.0 * 3.0, "{walked}");
}

#[test]
fn a_group_avoids_a_roof_that_is_the_largest_island_unless_a_named_body_stands_there() {
    for (named, is_on_roof) in [("", false), ("{ name = 'b', kind = 'a', at = [0, 4, 0] }", true)] {
        let runner = start(&format!(
            "kind.a = {{}}
            spawn = [{{ kind = 'a', count = 50 }}, {named}]
            level = {{ floor = [20, 20], box = [{{ center = [0, 3.5, 0], size = [30, 1, 30] }}] }}"
        ));
        assert!(positions(&runner).iter().all(|at| (at.y > 3.0) == is_on_roof));
    }
}

#[test]
fn roamers_on_a_bare_floor_need_no_navmesh() {
    let mut runner = start(
        "level.floor = [9000, 9000]\nkind.a = {}\nspawn = [{ kind = 'a', count = 9, roam = true }]",
    );
    play_to(&mut runner, 1.0);
    assert!((status(&runner, "a#8").speed - 3.0).abs() < 0.05);
    assert!(runner.world().level().navmeshes().is_empty());
}

#[test]
fn a_kind_inherits_key_by_key_through_its_ancestors() {
    let runner = start(
        "kind.c = { extends = 'b', sight.fov = 90 }
        kind.b = { extends = 'a', health = 7 }
        kind.a = { health = 5, speed = 2, sight = { range = 9, fov = 10 } }",
    );
    let kind = runner.world().kind_def(runner.world().find_kind("c").unwrap()).unwrap();
    let sight = kind.sight.as_ref().unwrap();
    assert_eq!((kind.health, kind.speed, sight.range, sight.fov), (7.0, 2.0, 9.0, 90.0));
}

#[test]
fn allies_other_layers_and_opaque_boxes_hide_a_body_but_glass_does_not() {
    let is_seen = |top: &str, blocks: &str, layer: u32| {
        let mut runner = start(&format!(
            "{top}
            level.box = [{{ center = [0, 1, 2], size = [4, 4, 0.1], blocks = [{blocks}] }}]
            kind = {{ a = {{ sight.range = 9 }}, b = {{ faction = 'others' }} }}
            spawn = [{{ kind = 'a' }}, {{ kind = 'b', at = [0, 0, 4], layer = {layer} }}]"
        ));
        !play_to(&mut runner, 0.0).is_empty()
    };
    assert!(is_seen("", "'move', 'attack'", 0));
    assert!(!is_seen("", "'sight'", 0));
    assert!(!is_seen("", "", 1));
    assert!(!is_seen("allies = [['players', 'others']]", "", 0));
}

#[test]
fn a_file_from_windows_with_floats_for_counts_finds_its_level_beside_it() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::create_dir(folder.path().join("levels")).unwrap();
    let grid = "type octile\nheight 1\nwidth 2\nmap\n..\n";
    std::fs::write(folder.path().join("levels/a.map"), grid).unwrap();
    let text = "\u{feff}tick_rate = 10.0\r\nseconds = 2\r\nseed = 4.0\r\nkind.a = {}\r\n\
        level = { file = 'levels\\a.map', scale = 5 }\r\nspawn = [{ kind = 'a', count = 1e1 }]\r\n";
    std::fs::write(folder.path().join("a.toml"), text).unwrap();
    let runner = Runner::new(Scene::open(folder.path().join("a.toml")).unwrap()).unwrap();
    assert_eq!((runner.scene().ticks(), runner.bodies().len()), (20, 10));
    assert_eq!(runner.world().level().geometry().area(), 50.0);
}

#[test]
fn a_clone_plays_on_alike() {
    let mut runner = roamers(3);
    play_to(&mut runner, 1.0);
    let mut clone = runner.clone();
    play_to(&mut runner, 3.0);
    play_to(&mut clone, 3.0);
    assert_eq!(runner.world().state_hash(), clone.world().state_hash());
}

#[test]
fn a_body_does_not_inherit_the_name_of_the_one_that_had_its_index() {
    let scene = Scene::parse("kind.a = {}\nspawn = [{ kind = 'a' }]", "").unwrap();
    let mut runner = Runner::new(scene).unwrap();
    let (old, world) = (runner.bodies()[0], runner.world_mut());
    world.remove(old).unwrap();
    world.step();
    let def = aggro::SpawnDef::new(world.find_kind("a").unwrap(), aggro::Vec3::ZERO);
    let new = world.spawn(&def).unwrap();
    assert_eq!((new.index(), runner.name(old), runner.name(new)), (old.index(), "a", ""));
}

#[test]
fn a_replay_that_is_opened_as_a_scene_has_the_limit_of_a_replay() {
    let mut runner = Runner::new(Scene::parse("seconds = 1", "").unwrap()).unwrap();
    runner.start_recording();
    let file = tempfile::Builder::new().suffix(".replay").tempfile().unwrap();
    std::fs::write(&file, runner.world().recording().unwrap()).unwrap();
    file.as_file().set_len(aggro_scene::MAX_STORED_BYTES + 1).unwrap();
    let error = Scene::open(&file).unwrap_err();
    assert!(error.cause.ends_with("the limit is 4096 MiB"), "{error}");
}
