//! A bad scene is refused with its file, its line and the cause.

use aggro_scene::{Runner, Scene, SceneError};

const CAST: &str = r#"
[kind.hero]
[kind.zombie.brain]
[[spawn]]
name = "hero"
kind = "hero"
[[spawn]]
name = "pack"
kind = "zombie"
count = 2
"#;

fn play(text: &str) -> Result<(), SceneError> {
    let mut runner = Runner::new(Scene::parse(text, "bad.toml")?)?;
    (0..3).try_for_each(|_| runner.step())
}

/// Each case is the start of a scene, in which `|` ends a line and `>` marks the one to blame.
fn assert_refused(cases: &[(&str, &str)]) {
    for &(start, cause) in cases {
        let line = start.split('|').position(|line| line.starts_with('>')).unwrap() + 1;
        let floor = if start.contains("[level]") { "" } else { "[level]\nfloor = [20, 20]" };
        let text = format!("{}\n{CAST}{floor}", start.replace('|', "\n").replace('>', ""));
        let message = play(&text).expect_err(start).to_string();
        let is_right =
            message.starts_with(&format!("bad.toml:{line}: ")) && message.contains(cause);
        assert!(is_right, "{start}\ngave: {message}");
    }
}

#[test]
fn the_cast_of_these_tests_is_sound() {
    play(&format!("{CAST}[level]\nfloor = [20, 20]")).unwrap();
}

#[test]
fn an_empty_file_is_refused() {
    assert_eq!(play("\n").unwrap_err().to_string(), "bad.toml: the scene is empty");
}

#[test]
fn unknown_names_get_a_suggestion() {
    assert_refused(&[
        (">second = 3", "unknown key `second`; did you mean `seconds`?"),
        ("[kind.a]|>sight = { rnage = 3 }", "did you mean `range`?"),
        ("[kind.a]|>extend = 'hero'", "did you mean `extends`?"),
        ("[kind.a]|>extends = 'zombi'", "unknown kind `zombi`; did you mean `zombie`?"),
        ("[[spawn]]|>kind = 'Zombie'", "did you mean `zombie`?"),
        ("[[spawn]]|>kind = 'dragon'", "expected `hero`, `zombie`"),
        (">allies = [['players', 'monster']]", "did you mean `monsters`?"),
        ("[[script]]|time = 1|>who = 'herp'|remove = true", "did you mean `hero`?"),
        ("[[script]]|time = 1|>who = 'pack#2'|remove = true", "a group of 2"),
        ("[[level.box]]|center = [0, 0, 0]|size = [1, 1, 1]|>blocks = ['sigth']", "mean `sight`?"),
    ]);
}

#[test]
fn numbers_out_of_range_are_refused() {
    assert_refused(&[
        (">seconds = 1e30", "`seconds`: must be from 0 to"),
        (">seconds = -1", "must be from 0 to"),
        (">tick_rate = 0", "`tick_rate` must be a whole number from 1 to 1000"),
        (">tick_rate = 29.5", "but is 29.5"),
        ("[kind.a.sight]|fov = 90|>range = -1", "`sight.range` must be from 0"),
        ("[kind.a]|>speed = nan", "`kind.a.speed` must be a finite number, but is nan"),
        ("[kind.b]|extends = 'a'|[kind.a]|>speed = -2", "`speed` must be"),
        ("[[spawn]]|kind = 'zombie'|>count = 1_000_000_000_000", "`count` must be"),
        ("[[spawn]]|kind = 'zombie'|>at = [0, 0, 1e30]", "must be within"),
        ("[[spawn]]|kind = 'zombie'|>at = [0, 0, 0, 0]", "must be 3 numbers, but is 4"),
        ("[[spawn]]|kind = 'zombie'|>facing = [0, 0, 0]", "must be a direction"),
        ("[[spawn]]|kind = 'zombie'|>area = [5, 5, 0, 0]", "each min below its max"),
        ("[[script]]|time = 1|who = 'hero'|>hit = { target = 'hero', damage = -1 }", "`damage`"),
        ("[level]|>floor = [10, 0]", "longer than 0"),
        ("[level]|>scale = 0", "`scale` must be above 0"),
    ]);
}

#[test]
fn bad_structure_is_refused() {
    assert_refused(&[
        ("seed = 1|>seconds = ", "not valid TOML"),
        ("[kind.ogre]|>[kind.ogre]", "duplicate key `ogre`"),
        (r#"[level]|>file = "C:\maps\keep.glb""#, "single quotes"),
        (r#"[level]|>file = "C:\Users\keep.glb""#, "single quotes"),
        ("[level]|floor = [9, 9]|>[level.box]", "double brackets"),
        (">seconds = 'ten'", "`seconds`: expected a number, but found string"),
        ("[kind.a]|>sight = { fov = 90 }", "missing key `range`"),
        ("[kind.a]|extends = 'b'|[kind.b]|>extends = 'a'", "cycle: a -> b -> a"),
        ("[[spawn]]|kind = 'zombie'|[[spawn]]|>kind = 'zombie'", "duplicate name `zombie`"),
        ("[[spawn]]|>name = 'pack#1'|kind = 'hero'", "duplicate name `pack#1`"),
        ("[[spawn]]|kind = 'zombie'|>roam = true", "has a brain"),
        ("[[spawn]]|kind = 'zombie'|>route = []", "at least one key"),
        (
            "[[spawn]]|kind = 'zombie'|route = [|{ time = 2, at = [0, 0, 0] },|>{ time = 1, at = [0, 0, 0] }]",
            "1 follows 2",
        ),
        (">[[script]]|time = 1|who = 'hero'", "needs an action"),
        (">[[script]]|time = 1|remove = true", "missing key `who`"),
        ("[[script]]|time = 1|who = 'hero'|remove = true|>face = [1, 0, 0]", "one action"),
        ("[[script]]|time = 1|who = 'pack#0'|>cast = { skill = 'bite' }", "unknown skill `bite`"),
        (
            "[[script]]|time = 2|>who = 'hero'|face = [1, 0, 0]|[[script]]|time = 1|who = 'hero'|remove = true",
            "removed at 1 s",
        ),
        ("[level]|>file = 'gone.glb'", "level gone.glb: cannot read it"),
    ]);
}

#[test]
fn places_without_ground_are_refused() {
    assert_refused(&[
        (
            "[[spawn]]|name = 'bat'|kind = 'zombie'|>at = [0, 2.5, 0]",
            "spawn `bat`: there is no walkable",
        ),
        ("[[spawn]]|kind = 'zombie'|count = 5|>area = [50, 50, 60, 60]", "no walkable ground"),
        ("[[script]]|time = 900|who = 'hero'|>walk_to = [50, 0, 0]", "no walkable ground"),
        ("[[script]]|time = 900|who = 'pack#0'|>teleport = [50, 0, 0]", "no walkable ground"),
        (
            "[[script]]|time = 0|who = 'hero'|teleport = [0, 9, 0]|[[script]]|time = 0.05|who = 'hero'|>walk_to = [1, 0, 0]",
            "no walkable ground",
        ),
    ]);
}

#[test]
fn what_would_be_copied_beyond_measure_is_refused() {
    let group = ">[[spawn]]|kind = 'zombie'|count = 4_000_000";
    let [stops, keys] = ["", "time = 0,"].map(|it| format!("{{ {it} at = [0, 0, 0] }},").repeat(6));
    let name = "x".repeat(101);
    assert_refused(&[
        (&format!("{group}|patrol = [{stops}]"), "at most 20000000 stops"),
        (&format!("{group}|route = [{keys}]"), "at most 20000000 stops"),
        (&format!("[[spawn]]|kind = 'hero'|count = 2|>name = '{name}'"), "at most 100 characters"),
    ]);
    let heirs: String = (0..999).map(|heir| format!("kind.k{heir}.extends = 'a'\n")).collect();
    let error = play(&format!("kind.a.faction = '{}'\n{heirs}", "x".repeat(300_000))).unwrap_err();
    assert!(error.cause.contains("more than 256 MiB"), "{error}");
}

#[test]
fn an_ally_that_is_named_again_and_again_counts_once() {
    let allies = "'players', 'monsters',".repeat(20_000);
    let text = format!("allies = [[{allies}]]\n{CAST}[level]\nfloor = [20, 20]");
    let mut runner = Runner::new(Scene::parse(&text, "").unwrap()).unwrap();
    let &[hero, zombie, _] = runner.bodies() else { panic!("not three bodies") };
    runner.step().unwrap();
    assert!(!runner.world().are_enemies(hero, zombie).unwrap());
}

#[test]
fn common_slips_are_told_how_to_mend_them() {
    let skill = "[[kind.hero.skill]]|name = 'a'";
    let summon = "{ summon = { kind = 'zombie', count = 1.5 } }";
    assert_refused(&[
        (&format!("{skill}|>effects = ['stun']"), "takes a value"),
        (&format!("{skill}|>effects = ['slow']"), "takes a value"),
        (&format!("{skill}|>effects = [{{ stun = 2, damage = 5 }}]"), "a table with one key"),
        (&format!("{skill}|>effects = [{summon}]"), "must be a whole number"),
        (">[[kind.zobmie.skill]]|name = 'a'|effects = [{ stun = 1 }]", "did you mean `zombie`?"),
        ("[[spawn]]|kind = 'zombie'|>patrol = [[1, 0, 1]]", "is a table: `{ at = [x, y, z] }`"),
        ("[kind.a]|>leash_range = 9", "`leash_range` belongs in `brain`"),
        ("[kind.a]|>extends = 'ghoul'", "only kinds in the same text"),
        ("[[script]]|time = 1|>xxxxxx = 1", "`obstacle`, `clear`"),
        (
            &format!(
                "{skill}|effects = [{{ stun = 1 }}]|[[script]]|time = 0|who = 'hero'|>cast = {{ skill = 'a' }}"
            ),
            "needs a `target`",
        ),
    ]);
}
