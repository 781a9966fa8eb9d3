//! Each built-in scene plays the story that its notes tell.

use aggro::{Entity, Event, Reason, State};
use aggro_scene::{Runner, Scene};

/// A scene played to its end, and its events with their times.
struct Run {
    runner: Runner,
    events: Vec<(f64, Event)>,
}

impl Run {
    fn of(name: &str, mut each_tick: impl FnMut(&Runner)) -> Self {
        let mut runner = Runner::new(Scene::open(name).unwrap()).unwrap();
        let mut events = Vec::new();
        while !runner.is_finished() {
            runner.step().unwrap();
            events.extend(runner.world().events().iter().map(|&event| (runner.now().1, event)));
            each_tick(&runner);
        }
        Self { runner, events }
    }

    fn body(&self, name: &str) -> Entity {
        self.runner.find(name).unwrap()
    }

    fn times(&self, matches: impl Fn(Event) -> bool) -> Vec<f64> {
        self.events.iter().filter(|(_, event)| matches(*event)).map(|&(time, _)| time).collect()
    }

    /// Why a monster changed its state, but for going in and out of reach.
    fn decisions(&self, name: &str) -> Vec<&str> {
        let decision = |&(_, event): &(f64, Event)| match event {
            Event::State { reason: Reason::InRange | Reason::OutOfRange, .. } => None,
            Event::State { who, reason, .. } if who == self.body(name) => Some(reason.name()),
            _ => None,
        };
        self.events.iter().filter_map(decision).collect()
    }
}

#[test]
fn in_lookout_enemies_appear_at_once_and_vanish_after_a_delay() {
    let mut least_of_archer = 1f32;
    let run = Run::of("lookout", |runner| {
        let [scout, archer] = ["scout", "archer"].map(|name| runner.find(name).unwrap());
        let exposure = runner.world().exposure(scout, archer).unwrap();
        least_of_archer = least_of_archer.min(if exposure > 0.0 { exposure } else { 1.0 });
    });
    assert_eq!(least_of_archer, 1.0 / 3.0, "only the archer's head shows");
    for (name, due, sightings) in [
        ("sentry", 0.5, 1),
        ("lurker", 5.5, 1),
        ("archer", 7.5, 1),
        ("runner", 12.0, 3),
        ("mouse", 19.5, 1),
    ] {
        let body = run.body(name);
        let seen = run.times(|event| matches!(event, Event::Seen { target, .. } if target == body));
        let lost = run.times(|event| matches!(event, Event::Lost { target, .. } if target == body));
        let revealed =
            run.times(|event| matches!(event, Event::Revealed { who, .. } if who == body));
        let hidden = run.times(|event| matches!(event, Event::Hidden { who, .. } if who == body));
        assert!(seen.len() == sightings && (due..due + 1.0).contains(&seen[0]), "{name}: {seen:?}");
        assert_eq!(revealed, seen[..1], "{name}");
        assert_eq!(hidden.len(), usize::from(name != "mouse"), "{name}");
        assert!(
            hidden.iter().all(|time| (time - lost[sightings - 1] - 0.3).abs() < 0.04),
            "{name}"
        );
    }
}

#[test]
fn in_zombie_a_monster_chases_strikes_gives_up_and_dies_and_another_kills() {
    let mut healed = false;
    let run = Run::of("zombie", |runner| {
        let zombie = runner.world().status(runner.find("zombie").unwrap()).unwrap();
        healed |= zombie.reason == Some(Reason::Home) && zombie.health == 100.0;
    });
    let [hero, zombie, ghoul] = ["hero", "zombie", "ghoul"].map(|name| run.body(name));
    assert_eq!(run.decisions("zombie"), ["aggro", "leash", "home", "hit", "killed"]);
    assert_eq!(run.decisions("ghoul"), ["hit", "target_gone", "go_home", "home"]);
    assert!(healed);

    let bites = run.times(|event| matches!(event, Event::Hit { who, .. } if who == zombie));
    assert!((bites[1] - bites[0] - 1.0).abs() < 1e-9, "{bites:?}");
    assert_eq!(run.times(|event| event == Event::Missed { who: hero, target: zombie }), [15.0]);
    for (who, by) in [(zombie, hero), (hero, ghoul)] {
        assert_eq!(run.times(|event| event == Event::Died { who, by }).len(), 1);
    }
}

#[test]
fn in_horde_most_sleep_while_thousands_chase_and_the_courier_gets_through() {
    let mut most_awake = 0;
    let run = Run::of("horde", |runner| {
        if runner.now().0 % 60 == 30 {
            let world = runner.world();
            let awake = world.entities().filter(|&body| !world.status(body).unwrap().asleep);
            most_awake = awake.count().max(most_awake);
        }
    });
    assert!((1000..8000).contains(&most_awake), "{most_awake}");
    let count = |matches: fn(Event) -> bool| run.times(matches).len();
    assert!(count(|event| matches!(event, Event::State { to: State::Attack, .. })) > 100);
    assert!(count(|event| matches!(event, Event::State { reason: Reason::Leash, .. })) > 100);
    assert!(count(|event| matches!(event, Event::State { reason: Reason::Home, .. })) > 100);
    assert!(count(|event| matches!(event, Event::Leave { .. })) > 500);
    assert!(count(|event| matches!(event, Event::Died { .. })) > 0);
    let courier = run.runner.world().status(run.body("courier")).unwrap();
    assert!(!courier.dead && courier.position.x > 79.0, "{courier:?}");
}

#[test]
fn in_heist_a_noise_lures_the_guard_and_the_hunt_fails() {
    let run = Run::of("heist", |_| {});
    let doorman = run.decisions("doorman");
    assert_eq!(doorman, ["heard", "nothing_found", "suspicious", "seen", "lost", "forgot", "home"]);
    for guard in ["watchman", "sergeant"] {
        let decisions = run.decisions(guard);
        assert!(
            decisions.starts_with(&["patrol"]) && decisions.contains(&"called"),
            "{decisions:?}"
        );
        assert!(decisions.ends_with(&["lost", "forgot", "home", "patrol"]), "{decisions:?}");
    }
    let thief = run.runner.world().status(run.body("thief")).unwrap();
    assert_eq!((thief.health, thief.in_combat), (100.0, false));
}

#[test]
fn in_skirmish_archers_shoot_and_hide_and_the_wounded_flee() {
    let (mut longest_shot, mut hidden_archers) = (0f32, std::collections::BTreeSet::new());
    let run = Run::of("skirmish", |runner| {
        let world = runner.world();
        for &event in world.events() {
            if let Event::Hit { who, target, .. } = event {
                longest_shot = longest_shot
                    .max(world.position(who).unwrap().distance(world.position(target).unwrap()));
            }
        }
        for body in world.entities() {
            let status = world.status(body).unwrap();
            if let (Some(State::Cover), Some(enemy), 0.0) =
                (status.state, status.target, status.speed)
            {
                let why = world.explain_sight(enemy, body).unwrap().to_string();
                if why.matches("blocked by").count() == 3 {
                    hidden_archers.insert(world.kind_name(status.kind).unwrap().to_owned());
                }
            }
        }
    });
    assert!(longest_shot > 15.0);
    assert!(hidden_archers.iter().eq(["archer", "slinger"]), "{hidden_archers:?}");
    assert!(run.times(|event| matches!(event, Event::State { to: State::Flee, .. })).len() >= 3);
    assert!(run.times(|event| matches!(event, Event::Died { .. })).len() >= 2);
}

#[test]
fn in_boss_the_party_wins_through_every_phase() {
    let run = Run::of("boss", |_| {});
    let [warden, tank, healer, mage] =
        ["warden", "tank", "healer", "mage"].map(|name| run.body(name));
    let name = |name| run.runner.world().name_text(name);
    let beats: [&dyn Fn(Event) -> bool; 8] = [
        &|event| event == Event::Target { who: warden, target: mage },
        &|event| matches!(event, Event::Cast { skill, .. } if name(skill) == "cave-in"),
        &|event| event == Event::Taunted { who: tank, target: warden },
        &|event| event == Event::Target { who: warden, target: tank },
        &|event| matches!(event, Event::Phase { name: phase, .. } if name(phase) == "desperate"),
        &|event| matches!(event, Event::Summoned { by, .. } if by == warden),
        &|event| matches!(event, Event::Phase { name: phase, .. } if name(phase) == "berserk"),
        &|event| matches!(event, Event::Died { who, .. } if who == warden),
    ];
    let times = beats.map(|beat| run.times(beat)[0]);
    assert!(times.is_sorted(), "{times:?}");
    assert!(
        run.times(|event| matches!(event, Event::Healed { who, .. } if who == healer)).len() > 3
    );
    for hero in [tank, healer, mage] {
        let status = run.runner.world().status(hero).unwrap();
        assert!(!status.dead && !status.in_combat);
    }
    assert_eq!(run.runner.name(run.body("skeleton+1")), "skeleton+1");
}

#[test]
fn in_kennel_glass_doors_and_a_cart_each_stop_the_hound() {
    let mut gate_was_open = false;
    let run = Run::of("kennel", |runner| {
        let world = runner.world();
        gate_was_open |= world.level().is_door_open("gate").unwrap();
        let hound = world.position(runner.find("hound").unwrap()).unwrap();
        assert!(gate_was_open || hound.x > 0.0, "through the glass");
        assert!(hound.x > -9.2 || hound.z < 4.0, "in the storeroom");
    });
    assert_eq!(run.decisions("hound"), ["seen", "unreachable", "home"].repeat(3)[..8]);
    let first_blow = |name| {
        run.times(|event| matches!(event, Event::Hit { who, .. } if who == run.body(name)))[0]
    };
    assert!(first_blow("rat") < 10.0, "the rat needs no gate");
    assert!(first_blow("hound") > 10.0);
}
