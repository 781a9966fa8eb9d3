//! The program, end to end.

mod stored;

use std::fs;
use std::io::Read;
use std::process::{Command, Stdio};

use serde_json::{Value, json};
use tempfile::TempDir;

const ODD_NAME: &str = "<b>\"Zoë\" & \\\n\u{1}";

const DUEL: &str = r#"seconds = 4
level.file = "floor.obj"
kind.hero = { health = 20, sight.range = 10, interest.range = 10 }
kind.zombie = { attack = {}, brain = {} }
spawn = [
    { name = "007", kind = "hero", at = [0, 0, 1.2], facing = [0, 0, -1] },
    { name = "<b>\"Zoë\" & \\\n\u0001", kind = "zombie" },
]
"#;

const FLOOR: &str = "v -9 0 -9\nv -9 0 9\nv 9 0 9\nv 9 0 -9\nf 1 2 3 4\n";

/// A folder with `duel.toml` and its level, in which the program runs.
struct Desk(TempDir);

impl Desk {
    fn new() -> Self {
        let desk = Self(tempfile::tempdir().unwrap());
        desk.write("duel.toml", DUEL);
        desk.write("floor.obj", FLOOR);
        desk
    }

    fn write(&self, name: &str, text: &str) {
        fs::write(self.0.path().join(name), text).unwrap();
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap()
    }

    fn command(&self, args: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_aggro"));
        command.args(args.split_whitespace()).current_dir(&self.0).env_remove("CLICOLOR_FORCE");
        command
    }

    /// Standard output of a call that must succeed and keep standard error empty.
    fn run(&self, args: &str) -> String {
        let output = self.command(args).output().unwrap();
        assert!(output.status.success() && output.stderr.is_empty(), "{args}: {output:?}");
        String::from_utf8(output.stdout).unwrap()
    }

    /// Standard error of a call that must end with `status` and print nothing else.
    fn fail(&self, args: &str, status: i32) -> String {
        let output = self.command(args).output().unwrap();
        assert!(
            output.status.code() == Some(status) && output.stdout.is_empty(),
            "{args}: {output:?}"
        );
        String::from_utf8(output.stderr).unwrap()
    }
}

fn json_lines(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[track_caller]
fn assert_has(text: &str, parts: &[&str]) {
    parts.iter().for_each(|part| assert!(text.contains(part), "no {part:?} in:\n{text}"));
}

#[test]
fn the_demo_is_a_short_story_whose_suggestions_work() {
    let desk = Desk::new();
    let story = desk.run("");
    assert_has(&story, &["zombie notices hero", "gives up", "hero kills zombie", "After 41 s"]);
    assert!(story.lines().count() < 50 && !story.contains('\x1b'), "{story}");
    assert_has(&story, &["aggro explain lookout scout lurker --time 1"]);
    assert_has(
        &desk.run("explain lookout scout lurker --time 1"),
        &["not seen", "blocked by `broken wall`"],
    );
}

#[test]
fn a_crowd_is_counted_and_not_narrated() {
    let story = Desk::new().run("run horde --seconds 1");
    assert_has(&story, &["asleep", "20,000 of 20,000 alive"]);
    assert!(story.lines().count() < 30, "{story}");
}

#[test]
fn events_on_standard_output_are_alone_there_and_names_stay_text() {
    let text = Desk::new().run("run duel.toml --events -");
    assert!(
        text.starts_with(r#"{"tick":0,"time":0,"event":"seen","who":"007","target":"<b>"#),
        "{text}"
    );
    let mut events = json_lines(&text);
    for event in events.iter_mut().filter_map(Value::as_object_mut) {
        let [tick, time] = ["tick", "time"].map(|key| event.remove(key).unwrap().as_f64().unwrap());
        assert_eq!(time, (tick / 30.0 * 1000.0).round() / 1000.0);
    }
    for expected in [
        json!({ "event": "revealed", "who": ODD_NAME, "faction": "players" }),
        json!({ "event": "enter", "who": "007", "target": ODD_NAME }),
        json!({ "event": "state", "who": ODD_NAME, "from": "idle", "to": "chase", "reason": "aggro" }),
        json!({ "event": "hit", "who": ODD_NAME, "target": "007", "damage": 10, "health": 10 }),
        json!({ "event": "died", "who": "007", "by": ODD_NAME }),
    ] {
        assert!(events.contains(&expected), "no {expected} in:\n{text}");
    }
}

#[test]
fn a_trace_has_each_body_in_each_tick_and_replaces_a_longer_file() {
    let desk = Desk::new();
    desk.write("trace", &"old\n".repeat(9000));
    desk.run("run duel.toml --seconds 0.5 --trace trace");
    let trace = json_lines(&desk.read("trace"));
    assert_eq!(trace.len(), 30);
    assert_eq!(trace[0], json!({ "tick": 0, "who": "007", "at": [0, 0, 1.2], "health": 20 }));
    assert_eq!((&trace[29]["tick"], &trace[29]["state"]), (&json!(14), &json!("attack")));
}

#[test]
fn the_hash_follows_the_run_and_not_the_threads() {
    let desk = Desk::new();
    let stats = |args| json_lines(&desk.run(&format!("run horde --stats - {args}"))).remove(0);
    let one = stats("--seconds 2 --threads 1");
    assert_eq!((&one["ticks"], &one["entities"]), (&json!(60), &json!(20013)));
    let [median, p99, max] =
        ["median", "p99", "max"].map(|key| one["step_ms"][key].as_f64().unwrap());
    assert!(0.0 < median && median <= p99 && p99 <= max);
    assert_eq!(one["hash"], stats("--seconds 2 --threads 3")["hash"]);
    assert_ne!(one["hash"], stats("--seconds 1")["hash"]);
}

#[test]
fn a_picture_is_well_formed_and_names_stay_text() {
    let desk = Desk::new();
    let svg = desk.run("run duel.toml --picture -");
    let document = roxmltree::Document::parse(&svg).unwrap();
    let texts: Vec<&str> = document.descendants().filter_map(|node| node.text()).collect();
    for expected in ["007", "<b>\"Zoë\" & \\ \u{fffd}", "view cone", "blows", "death"] {
        assert!(texts.contains(&expected), "no {expected:?} in {texts:?}");
    }
    assert!(!svg.contains("area of a cast"));
    assert!(desk.run("run boss --seconds 15 --picture -").contains("area of a cast"));
    desk.write("empty.toml", "seconds = 0");
    let empty = desk.run("run empty.toml --picture -");
    assert!(roxmltree::Document::parse(&empty).is_ok() && !empty.contains("NaN"));
}

#[test]
fn info_describes_a_level() {
    let desk = Desk::new();
    let facts = &json_lines(&desk.run("info floor.obj --json"))[0];
    let shape = ["triangles", "min", "max", "area"].map(|key| &facts[key]);
    assert_eq!(json!(shape), json!([2, [-9, 0, -9], [9, 0, 9], 324]));
    assert_has(
        &desk.run("info floor.obj --scale 0.5 --up z"),
        &["9 × 9 × 0 m", "floor (2 triangles)", "no walkable ground"],
    );
}

/// The floor, and a deck of 6 m by 6 m that floats 3 m above it.
fn two_floors() -> String {
    format!("{FLOOR}o Deck\nv -3 3 -3\nv -3 3 3\nv 3 3 3\nv 3 3 -3\nf 5 6 7 8\n")
}

#[test]
fn info_reports_and_draws_the_islands_of_a_body() {
    let desk = Desk::new();
    desk.write("house.obj", &two_floors());
    let areas = |options: &str| -> Vec<f64> {
        let facts = &json_lines(&desk.run(&format!("info house.obj --json {options}")))[0];
        let islands = facts["islands"].as_array().unwrap();
        assert_eq!(facts["problem"].is_null(), !islands.is_empty());
        islands.iter().map(|island| island["area"].as_f64().unwrap().round()).collect()
    };
    assert_eq!(areas("--body 1,2 --picture house.svg"), [256.0, 16.0]);
    assert_eq!(areas("--body 1,2 --unwalkable D*"), [256.0]);
    assert_eq!(areas("--body 1,2 --blocks Deck=sight,sound"), [256.0]);
    assert_eq!(areas("--body 1,2 --only Deck"), [16.0]);
    assert_eq!(areas("--body 10,2 --picture none.svg"), [0.0; 0]);
    let picture = desk.read("house.svg");
    assert_has(&picture, &["Floor 1: y = 0 m", "Floor 2: y = 3 m", "island 2: 16"]);
    roxmltree::Document::parse(&picture).unwrap();
    assert_has(&desk.read("none.svg"), &["No ground"]);
    assert_has(&desk.fail("info house.obj --skip deck", 1), &["`deck`", "`Deck`"]);
    assert_has(&desk.fail("info house.obj --picture house.obj", 1), &["reads or writes that file"]);
    assert_has(&desk.fail("info house.obj --body nan,2", 2), &["`radius`"]);
}

#[test]
fn a_baked_level_plays_as_its_source_and_is_never_written_over_it() {
    let desk = Desk::new();
    desk.write("floor.obj", &two_floors());
    assert_has(&desk.run("bake duel.toml --body 1,3"), &["duel.aggro", "radius 0.4", "radius 1 m"]);
    assert_has(&desk.run("bake floor.obj -o floor.nav"), &["floor.nav", "radius 0.4"]);
    assert_has(&desk.run("info duel.aggro"), &["baked for  radius 0.4", "2 islands"]);
    let trace = desk.run("run duel.toml --trace -");
    for file in ["duel.aggro", "floor.nav"] {
        desk.write("baked.toml", &DUEL.replace("floor.obj", file));
        assert_eq!(desk.run("run baked.toml --trace -"), trace);
    }
    for call in ["duel.aggro", "duel.toml -o ./floor.obj", "duel.toml -o duel.toml"] {
        assert_has(&desk.fail(&format!("bake {call}"), 1), &["reads or writes that file"]);
    }
    assert_has(&desk.fail("bake duel.toml --scale 2", 1), &["`[level]`"]);
    assert_has(&desk.fail("bake floor.obj --scale 0.01", 1), &["no walkable ground", "`scale`"]);
    desk.write("duel.aggro", FLOOR);
    assert_has(&desk.fail("info duel.aggro", 1), &["duel.aggro: this is not a baked level"]);
}

#[test]
fn bad_input_ends_with_1_and_names_the_place() {
    let desk = Desk::new();
    desk.write("bad.toml", "seed = 1\n[kind.a]\nhelth = 3");
    desk.write("kept", "the last run");
    assert_has(
        &desk.fail("run bad.toml --events kept", 1),
        &["bad.toml:3:", "`health`?", "helth = 3"],
    );
    assert_has(&desk.fail("run zombi", 1), &["did you mean `zombie`?"]);
    assert_has(&desk.fail("run floor.obj", 1), &["a level, not a scene"]);
    assert_has(&desk.fail("explain lookout scout lurkr", 1), &["did you mean `lurker`?"]);
    assert_has(&desk.fail("info gone.obj", 1), &["gone.obj: cannot read"]);
    assert_has(
        &desk.fail("run duel.toml --events kept --stats no/such", 1),
        &["cannot write no/such"],
    );
    assert_eq!(desk.read("kept"), "the last run");
}

#[test]
fn a_wrong_call_ends_with_2() {
    let desk = Desk::new();
    for args in [
        "walk",
        "run",
        "run zombie --threads 0",
        "run zombie --seconds nan",
        "run zombie --events - --trace -",
    ] {
        assert_has(&desk.fail(args, 2), &["error:"]);
    }
}

#[test]
fn an_output_never_replaces_an_input_or_another_output() {
    let desk = Desk::new();
    fs::hard_link(desk.0.path().join("duel.toml"), desk.0.path().join("link")).unwrap();
    for args in
        ["--events ./duel.toml", "--picture floor.obj", "--trace link", "--events a --trace ./a"]
    {
        assert_has(&desk.fail(&format!("run duel.toml {args}"), 1), &["cannot write"]);
    }
    assert_eq!(
        (desk.read("duel.toml"), desk.read("floor.obj")),
        (DUEL.to_owned(), FLOOR.to_owned())
    );
}

#[test]
fn a_closed_pipe_ends_the_program_quietly() {
    let desk = Desk::new();
    let mut command = desk.command("run duel.toml --seconds 1000000 --trace -");
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0; 10]).unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
}

#[test]
fn a_link_shows_in_the_events_the_story_and_the_picture() {
    let desk = Desk::new();
    let scene = r#"seconds = 4
        level.floor = [20, 20]
        level.box = [{ center = [0, 1, 3], size = [6, 2, 6] }]
        level.link = [{ name = "ladder", from = [0, 0, -1], to = [0, 2, 1], seconds = 1 }]
        kind = { hero = {}, zombie = { attack = {}, brain = {} } }
        spawn = [{ kind = "hero", at = [0, 2, 3] }, { kind = "zombie", at = [0, 0, -1] }]
    "#;
    desk.write("climb.toml", scene);
    let story = desk.run("run climb.toml --events events.jsonl --picture climb.svg");
    assert_has(&story, &["zombie goes up by `ladder`"]);
    assert_has(&desk.read("climb.svg"), &[">link<"]);
    let fields = r#""who":"zombie","name":"ladder","from":[0,0,-1],"to":[0,2,1],"seconds":1}"#;
    let lines = ["link_began", "link_ended"].map(|event| format!(r#""event":"{event}",{fields}"#));
    assert_has(&desk.read("events.jsonl"), &[&lines[0], &lines[1]]);
}

#[test]
fn a_run_that_fails_midway_keeps_the_earlier_picture_and_makes_no_empty_file() {
    let desk = Desk::new();
    let script = "script = [{ time = 1, who = '007', cast = { skill = 'rest' } }]
        [[kind.sage.skill]]\nname = 'rest'\ntarget = 'self'\nbelow = 0.1\neffects = [{ heal = 1 }]";
    desk.write("bad.toml", &format!("spawn = [{{ name = '007', kind = 'sage' }}]\n{script}"));
    desk.write("old.svg", "old");
    let error = desk.fail("run bad.toml --events - --picture old.svg --stats new.json", 1);
    assert_has(&error, &["`rest` cannot be used"]);
    assert_eq!(desk.read("old.svg"), "old");
    assert!(!desk.0.path().join("new.json").exists());
}

#[test]
fn merged_blows_are_told_at_the_time_of_the_last() {
    let story = Desk::new().run("run duel.toml");
    let blows = story.lines().find(|line| line.contains("twice for 20")).expect(&story);
    assert!(blows.trim_start().starts_with("1.0 s"), "{story}");
}

#[test]
fn a_monster_that_flees_gives_up_no_search() {
    let desk = Desk::new();
    let scene = "level.floor = [60, 60]
        kind.hero = {}
        kind.hare.brain = { memory = 1, reactions = ['flee'] }
        spawn = [{ kind = 'hare' }, { kind = 'hero', at = [0, 0, 4] }]";
    desk.write("hare.toml", scene);
    let story = desk.run("run hare.toml --seconds 4");
    assert!(story.contains("has lost track") && !story.contains("search"), "{story}");
}

#[test]
fn a_likely_slip_is_a_warning_on_standard_error() {
    let desk = Desk::new();
    desk.write("slip.toml", "seconds = 0.1\nkind.a.sight = { range = 9, fov = 1.57 }");
    let output = desk.command("run slip.toml").output().unwrap();
    assert!(output.status.success());
    assert_has(&String::from_utf8_lossy(&output.stderr), &["warning: slip.toml:2: ", "radians"]);
}
