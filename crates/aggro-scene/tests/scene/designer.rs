//! What a designer does: follow the guides, script a fight, and retune a running world.

use aggro::{Event, Reason, State};
use aggro_scene::{Runner, Scene, SceneError, load_kinds};

fn play(text: &str) -> (Runner, Vec<Event>) {
    let mut runner = Runner::new(Scene::parse(text, "scene.toml").unwrap()).unwrap();
    let mut events = Vec::new();
    while !runner.is_finished() {
        runner.step().unwrap();
        events.extend(runner.world().events());
    }
    (runner, events)
}

fn events_of_guide(name: &str) -> Vec<Event> {
    let page = std::fs::read_to_string(format!("../../docs/{name}.md")).unwrap();
    play(page.split("```").nth(1).unwrap().strip_prefix("toml").unwrap()).1
}

macro_rules! assert_happens {
    ($events:expr, $($pattern:pat),+) => {{
        let events = $events;
        $(assert!(events.iter().any(|event| matches!(event, $pattern)), "{}", stringify!($pattern));)+
    }};
}

#[test]
fn the_scene_of_each_guide_shows_what_it_is_about() {
    assert_happens!(
        events_of_guide("guide-stealth"),
        Event::Heard { .. },
        Event::Called { .. },
        Event::State { to: State::Cover, .. }
    );
    assert_happens!(
        events_of_guide("guide-action-rpg"),
        Event::Slowed { .. },
        Event::Healed { .. },
        Event::State { to: State::Flee, .. }
    );
    assert_happens!(
        events_of_guide("guide-mmo"),
        Event::Phase { .. },
        Event::Taunted { .. },
        Event::Effect { .. }
    );
}

const DUEL: &str = r#"
seconds = 4
level.floor = [40, 40]
kind.hero.health = 1000
spawn = [{ kind = "zombie" }, { kind = "hero", at = [0, 0, 4] }]
[kind.zombie]
attack = {}
brain = {}
"#;

#[test]
fn a_script_can_stun_heal_and_take_a_monster_over() {
    let script = r#"script = [
        { time = 0, who = "zombie", walk_to = [5, 0, 0] },
        { time = 2, who = "zombie", hand_back = true },
        { time = 3, who = "hero", apply = { target = "zombie", effect = { stun = 1 } } },
        { time = 3, who = "hero", heal = { target = "hero", amount = 5 } },
    ]"#;
    assert_happens!(
        play(&format!("{script}{DUEL}")).1,
        Event::State { reason: Reason::TakenOver, .. },
        Event::State { reason: Reason::HandedBack, .. },
        Event::Stunned { seconds: 1.0, .. },
        Event::Healed { .. }
    );
}

#[test]
fn kinds_reload_from_text_all_or_nothing() {
    let (mut runner, _) = play(DUEL);
    let hero = runner.find("hero").unwrap();
    let (world, tougher) = (runner.world_mut(), DUEL.replace("1000", "2000"));
    let (health, hash) = (world.status(hero).unwrap().health, world.state_hash());
    for (fault, line, cause) in [
        ("sight = { range = 9, lose_range = 8 }", 9, "`sight.lose_range` must not be below"),
        (
            "[[kind.zombie.skill]]\nname = 'a'\n[[kind.zombie.skill]]\nname = 'b'\nphase = 'rage'",
            13,
            "names no phase",
        ),
        (
            "skill = [{ name = 'a', effects = [\n{ summon = { kind = 'imp', count = 1 } }] }]",
            10,
            "names no kind",
        ),
        ("extends = 'ghoul'\n[kind.ghoul]\nextends = 'zombie'", 11, "cycle"),
        ("radius = 30", 6, "no walkable ground"),
    ] {
        let error = load_kinds(world, &format!("{tougher}{fault}"), "kinds.toml").unwrap_err();
        assert!(error.line == Some(line) && error.cause.contains(cause), "{error}");
        assert_eq!(world.state_hash(), hash);
    }
    load_kinds(world, &tougher, "kinds.toml").unwrap();
    assert_eq!(world.status(hero).unwrap().health, health * 2.0);
}

#[test]
fn the_reference_has_every_key() {
    let page = std::fs::read_to_string("../../docs/kinds.md").unwrap();
    for table in [
        "",
        ".sight",
        ".interest",
        ".attack",
        ".brain",
        ".look",
        ".look.clips",
        ".skill]",
        ".phase]",
    ] {
        let header = format!("{}[kind.k{table}]", if table.ends_with(']') { "[" } else { "" });
        let refusal = Scene::parse(&format!("{header}\nxxxxxx = 1"), "").err().unwrap().cause;
        let keys: Vec<_> = refusal.split('`').skip(3).step_by(2).collect();
        assert!(keys.len() >= 2, "{refusal}");
        for key in keys {
            assert!(page.contains(&format!("`{key}`")), "{key}");
        }
    }
}

#[test]
fn a_text_with_stray_keys_or_no_kinds_is_not_loaded() {
    let (mut runner, _) = play(DUEL);
    for (text, cause) in [
        ("[kinds.big]\nhealth = 5", "k.toml:1: unknown key `kinds`; did you mean `kind`?"),
        ("kind.a = {}\n[big]\nhealth = 5", "k.toml:2: unknown key `big`"),
        ("", "k.toml: it has no kinds"),
    ] {
        let error = load_kinds(runner.world_mut(), text, "k.toml").unwrap_err();
        assert!(error.to_string().starts_with(cause), "{error}");
    }
}

#[test]
fn a_count_of_helpers_may_be_a_whole_float() {
    let effect = "{ summon = { kind = 'zombie', count = 2.0, most = 1e1 } }";
    let (runner, _) = play(&format!("{DUEL}skill = [{{ name = 'a', effects = [{effect}] }}]"));
    assert_eq!(runner.world().entity_count(), 4);
}

#[test]
fn likely_slips_give_warnings() {
    let slips = "turn_rate = 3.14\n[kind.zombei]\nhealth = 5\n[[script]]\ntime = 4\nnote = 'a'";
    let mut scene = Scene::parse(&format!("{DUEL}{slips}"), "").unwrap();
    let warnings = scene.warnings();
    assert_eq!(warnings.len(), 3, "{warnings:?}");
    for (line, cause) in [(9, "did you mean 180?"), (10, "mean `zombie`?"), (12, "never played")] {
        let is_it = |it: &SceneError| it.line == Some(line) && it.cause.contains(cause);
        assert!(warnings.iter().any(is_it), "{warnings:?}");
    }
    scene.set_seconds(5.0).unwrap();
    assert_eq!(scene.warnings().len(), 2);
    for name in Scene::built_in_names() {
        assert_eq!(Scene::open(name).unwrap().warnings(), []);
    }
}
