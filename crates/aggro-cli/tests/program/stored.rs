//! Saves and replays through the program, and its limits on a small machine.

use std::fs;

use serde_json::Value;

use super::{DUEL, Desk};

impl Desk {
    fn hash(&self, args: &str) -> Value {
        serde_json::from_str::<Value>(&self.run(&format!("{args} --stats -"))).unwrap()["hash"]
            .take()
    }

    fn bytes(&self, name: &str) -> Vec<u8> {
        fs::read(self.0.path().join(name)).unwrap()
    }

    /// Runs the program after some lines of shell, and returns its exit status and standard error.
    #[cfg(target_os = "linux")]
    fn run_after(&self, shell: &str, args: &str) -> (Option<i32>, String) {
        let script = format!("{shell}; exec \"$0\" {args}");
        let mut command = std::process::Command::new("sh");
        command.args(["-c", &script, env!("CARGO_BIN_EXE_aggro")]).current_dir(&self.0);
        let output = command.output().unwrap();
        (output.status.code(), String::from_utf8(output.stderr).unwrap())
    }
}

#[test]
fn a_resumed_run_gives_the_rest_of_the_events_and_the_same_hash() {
    let desk = Desk::new();
    let whole = desk.run("run boss --events -");
    let first = desk.run("run boss --seconds 11.3 --save boss.save --events -");
    assert_eq!(first + &desk.run("run boss --resume boss.save --events -"), whole);
    desk.run("run boss --resume boss.save --seconds 20 --save boss.save");
    assert_eq!(desk.hash("run boss --resume boss.save"), desk.hash("run boss"));
}

#[test]
fn a_save_loads_after_kinds_were_retuned_and_added() {
    let desk = Desk::new();
    desk.run("run duel.toml --seconds 0.5 --save duel.save");
    let retuned =
        DUEL.replace("kind.hero = { health = 20", "kind.bat = {}\nkind.hero = { health = 200");
    desk.write("duel.toml", &retuned);
    let hits = desk.run("run duel.toml --resume duel.save --seconds 1.5 --events -");
    assert!(hits.contains(r#""damage":10,"health":90}"#), "{hits}");
}

#[test]
fn a_bad_save_is_refused_before_any_output_is_touched() {
    let desk = Desk::new();
    desk.run("run duel.toml --save duel.save");
    desk.run("run zombie --seconds 1 --save zombie.save");
    let mut save = desk.bytes("duel.save");
    fs::write(desk.0.path().join("cut.save"), &save[..100]).unwrap();
    save[200] ^= 1;
    fs::write(desk.0.path().join("altered.save"), &save).unwrap();
    desk.write("events", "kept");
    for (file, cause) in [
        ("cut.save", "cut short"),
        ("altered.save", "checksum"),
        ("zombie.save", "other spawns"),
        ("floor.obj", "not a save"),
        ("missing.save", "os error 2"),
    ] {
        let error = desk.fail(&format!("run duel.toml --resume {file} --events events"), 1);
        assert!(error.contains(file) && error.contains(cause), "{error}");
    }
    assert_eq!(desk.read("events"), "kept");
}

#[test]
fn a_save_that_could_not_be_written_or_would_destroy_a_file_is_refused_before_the_run() {
    let desk = Desk::new();
    desk.run("run duel.toml --save old.save");
    for options in [
        "--save duel.toml",
        "--save no/such/folder",
        "--save -",
        "--save . ",
        "--save new --stats ./new",
        "--save new --record new",
        "--resume old.save --trace old.save",
    ] {
        assert!(desk.fail(&format!("run duel.toml {options}"), 1).contains("cannot write"));
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_kill_or_a_full_disk_leaves_the_earlier_save_whole() {
    let desk = Desk::new();
    desk.run("run boss --seconds 1 --save boss.save");
    let earlier = desk.bytes("boss.save");
    // A write past this limit kills the program, or fails if the signal is ignored.
    let (status, error) = desk.run_after("ulimit -f 1; trap '' XFSZ", "run boss --save boss.save");
    assert!(status == Some(1) && error.contains("cannot write boss.save"), "{error}");
    assert_eq!(desk.0.path().read_dir().unwrap().count(), 3);
    assert_eq!(desk.run_after("ulimit -f 1; ulimit -c 0", "run boss --save boss.save").0, None);
    assert_eq!(desk.bytes("boss.save"), earlier);
}

#[test]
fn a_replay_has_the_outputs_of_its_run() {
    let desk = Desk::new();
    for scene in ["duel.toml", "boss", "kennel"] {
        desk.run(&format!("run {scene} --record a.replay --events events --trace trace"));
        assert_eq!(desk.run("replay a.replay --events -"), desk.read("events"));
        assert_eq!(desk.run("replay a.replay --trace - --threads 1"), desk.read("trace"));
        let until = |command| desk.hash(&format!("{command} --seconds 2"));
        assert_eq!(until("replay a.replay"), until(&format!("run {scene}")));
    }
    assert!(desk.run("replay a.replay --picture a.svg").contains("He opens the gate."));
    assert!(desk.run("explain a.replay keeper rat --time 1").contains("keeper looks for rat"));
    assert!(desk.fail("replay floor.obj", 1).contains("floor.obj: this is not a replay"));
}

#[cfg(target_os = "linux")]
#[test]
fn what_is_beyond_a_limit_is_refused_within_two_gigabytes() {
    let desk = Desk::new();
    let refusal = |args: &str| {
        let (status, error) = desk.run_after("ulimit -v 2000000", &format!("{args} --threads 2"));
        assert_eq!(status, Some(1), "{args}: {error}");
        error
    };
    let crowd = |count| format!("kind.a = {{}}\nspawn = [{{ kind = 'a', count = {count} }}]");
    for (scene, limit) in [
        (crowd(5_000_001_u64), "5000000"),
        (crowd(1 << 40), "5000000"),
        ("tick_rate = 1001".into(), "1000"),
        ("seconds = 1e12".into(), "1000000"),
        ("level.floor = [1e9, 1e9]".into(), "1000000"),
        ("kind.a.sight.range = 1e9".into(), "100000"),
        ("kind.a = {}\nspawn = [{ kind = 'a', at = [0, 0, 1e7] }]".into(), "1000000"),
    ] {
        desk.write("big.toml", &scene);
        let error = refusal("run big.toml");
        assert!(error.contains("big.toml:") && error.replace(',', "").contains(limit), "{error}");
    }
    let huge = fs::File::create(desk.0.path().join("huge")).unwrap();
    for (size, cause) in [(3 << 30, "this is not a"), (5 << 30, "the limit is 4096 MiB")] {
        huge.set_len(size).unwrap();
        assert!(refusal("run duel.toml --resume huge").contains(cause));
        assert!(refusal("replay huge").contains(cause));
    }
}
