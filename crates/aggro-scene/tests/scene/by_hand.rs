//! Playing a scene by hand, and the keys that only a window reads.

use aggro::draw::Colour;
use aggro::{Event, State, Status, Vec3};
use aggro_scene::{Figure, Input, Runner, Scene};
use glam::Vec2;

/// A hero at the origin. A wall with a door in it stands 3 m to the north, and a fence to the east.
const YARD: &str = "
    kind.hero = { speed = 4, attack = { range = 2, damage = 30, interval = 0.5 } }
    kind.dummy = { faction = 'dummies' }
    kind.guard = { sight = { range = 20 }, brain = { aggro_range = 0 } }
    [level]
    floor = [40, 40]
    box = [
        { name = 'door', center = [0, 1.5, -3], size = [2, 3, 0.1], door = true },
        { center = [-10.5, 1.5, -3], size = [19, 3, 0.1] },
        { center = [10.5, 1.5, -3], size = [19, 3, 0.1] },
        { center = [6, 0.65, 0], size = [0.2, 1.3, 4] },
    ]
    [[spawn]]
    kind = 'hero'
";

fn yard(more: &str) -> Runner {
    Runner::new(Scene::parse(&format!("{YARD}{more}"), "yard.toml").unwrap()).unwrap()
}

fn hold(runner: &mut Runner, seconds: f64, input: Input) -> Vec<Event> {
    let mut events = Vec::new();
    for _ in 0..runner.scene().tick_at(seconds) {
        runner.step_by_hand(&input).unwrap();
        events.extend(runner.world().events());
    }
    events
}

fn status(runner: &Runner, name: &str) -> Status {
    runner.world().status(runner.find(name).unwrap()).unwrap()
}

fn walk(x: f32, z: f32) -> Input {
    Input { walk: Vec2::new(x, z), ..Input::default() }
}

fn aim(x: f32, z: f32) -> Input {
    Input { aim: Some(Vec3::new(x, 0.0, z)), ..Input::default() }
}

#[test]
fn the_player_walks_at_its_speed_in_any_direction_and_at_half_when_crouching() {
    for (input, metres) in [
        (walk(0.0, 1.0), 4.0),
        (walk(-1.0, 1.0), 4.0),
        (Input { crouch: true, ..walk(0.0, 1.0) }, 2.0),
        (walk(f32::NAN, 1.0), 0.0),
    ] {
        let mut runner = yard("");
        hold(&mut runner, 1.0, input);
        assert!((status(&runner, "hero").position.length() - metres).abs() < 1e-3, "{input:?}");
    }
}

#[test]
fn a_door_stops_the_player_until_it_is_opened_from_near_by() {
    let (mut runner, work) = (yard(""), Input { door: true, ..Input::default() });
    runner.step_by_hand(&work).unwrap();
    hold(&mut runner, 2.0, walk(0.0, -1.0));
    assert!((-2.6..-2.4).contains(&status(&runner, "hero").position.z));
    assert_eq!(runner.door_in_reach(), Some(("door", false)));
    runner.step_by_hand(&work).unwrap();
    hold(&mut runner, 1.0, walk(0.0, -1.0));
    assert!(status(&runner, "hero").position.z < -6.0);
}

#[test]
fn a_swing_goes_to_the_enemy_ahead_and_keeps_its_interval() {
    let mut runner = yard(
        "[[spawn]]\nname = 'east'\nkind = 'dummy'\nat = [1.8, 0, 0]
        [[spawn]]\nname = 'west'\nkind = 'dummy'\nat = [-1, 0, 0]",
    );
    runner.step_by_hand(&Input { attack: true, ..aim(0.0, 9.0) }).unwrap();
    assert!(runner.has_player_swung() && runner.world().events().is_empty());
    hold(&mut runner, 1.4, Input { attack: true, ..aim(9.0, 0.0) });
    assert_eq!((status(&runner, "east").health, status(&runner, "west").health), (40.0, 100.0));
}

#[test]
fn crouching_hides_behind_a_fence() {
    let mut runner = yard("[[spawn]]\nkind = 'guard'\nat = [18, 0, 0]\nfacing = [-1, 0, 0]");
    let events = hold(&mut runner, 1.0, Input { crouch: true, ..walk(1.0, 0.0) });
    assert_eq!(events, []);
    hold(&mut runner, 0.2, Input::default());
    assert_eq!(status(&runner, "guard").state, Some(State::Chase));
}

#[test]
fn a_throw_lands_at_the_aim_or_before_a_wall_and_lures_a_guard() {
    let mut runner = yard("[[spawn]]\nkind = 'guard'\nat = [0, 0, 16]");
    let mut throw = |x, z| {
        runner.step_by_hand(&Input { throw: true, ..aim(x, z) }).unwrap();
        (runner.noises().next().unwrap().at, status(&runner, "guard").state.unwrap())
    };
    let (at, state) = throw(0.0, -9.0);
    assert!((-2.9..-2.5).contains(&at.z) && state == State::Idle, "{at}");
    assert_eq!(throw(0.0, 9.0), (Vec3::Z * 9.0, State::Investigate));
    hold(&mut runner, 0.1, Input::default());
    assert_eq!(runner.noises().count(), 0);
}

#[test]
fn the_script_goes_on_for_all_but_the_player() {
    let mut runner = yard(
        "[[script]]\ntime = 0\nwho = 'hero'\nwalk_to = [0, 0, 15]
        [[script]]\ntime = 1.5\nwho = 'hero'\nteleport = [9, 0, 9]
        [[script]]\ntime = 1.5\nopen = 'door'",
    );
    (0..15).for_each(|_| runner.step().unwrap());
    let taken_at = status(&runner, "hero").position;
    hold(&mut runner, 2.0, Input::default());
    assert!(taken_at.z > 1.9 && status(&runner, "hero").position == taken_at);
    assert!(runner.world().level().is_door_open("door").unwrap());
}

#[test]
fn a_monster_can_be_the_player_and_cast() {
    let mut runner = Runner::new(Scene::open("boss").unwrap()).unwrap();
    let mage = runner.player().unwrap();
    hold(&mut runner, 1.0, walk(1.0, 0.0));
    let at = status(&runner, "mage").position;
    assert!(at.distance(Vec3::new(-6.0, 0.0, -3.0)) < 0.05, "{at}");
    runner.step_by_hand(&Input { skill: true, ..aim(9.0, 0.0) }).unwrap();
    let events = hold(&mut runner, 1.5, aim(9.0, 0.0));
    assert!(
        events.iter().any(|it| matches!(*it, Event::Hit { who, damage: 170.0, .. } if who == mage))
    );
    assert_eq!(status(&runner, "mage").position, at);
}

#[test]
fn every_built_in_scene_has_a_player_who_walks() {
    for name in Scene::built_in_names() {
        let mut runner = Runner::new(Scene::open(name).unwrap()).unwrap();
        let player = runner.player().unwrap();
        let start = runner.world().position(player).unwrap();
        hold(&mut runner, 0.5, walk(0.0, 1.0));
        assert!(runner.world().position(player).unwrap().z > start.z + 1.0, "{name}");
    }
}

#[test]
fn a_look_is_inherited_and_checked() {
    let text = "kind.a.look = { figure = 'mage', model = 'a.glb', clips = { walk = 'Run' } }
        kind.b = { extends = 'a', look = { colour = '#10ff80' } }";
    let scene = Scene::parse(text, "folder/scene.toml").unwrap();
    let look = scene.look("b").unwrap();
    assert_eq!((look.figure, look.clips.walk.as_deref()), (Some(Figure::Mage), Some("Run")));
    assert_eq!(look.colour.unwrap().0, Colour { r: 16, g: 255, b: 128, a: 255 });
    assert_eq!(scene.beside(look.model.as_ref().unwrap()), std::path::Path::new("folder/a.glb"));

    for (text, cause) in [
        ("kind.a.look.colour = 'red'", "must be a colour"),
        ("level.colours.floor = '#12345'", "must be a colour"),
        ("kind.a.look.scale = 0", "must be above 0"),
        ("kind.a.look.figure = 'zombi'", "zombie"),
        ("kind.a = {}\nspawn = [{ kind = 'a' }]\nplayer = 'b'", "unknown name `b`"),
    ] {
        let error = Scene::parse(text, "").err().unwrap();
        assert!(error.cause.contains(cause) && error.line.is_some(), "{error}");
    }
}
