//! Monsters on jumps, drops and ladders.

use crate::arena::*;

const TOP: Vec3 = Vec3::new(0.0, 4.0, 0.6);
const FOOT: Vec3 = Vec3::new(0.0, 0.0, -0.6);

/// A block 4 m high, whose foot runs along z = 0.
fn cliff() -> Level {
    level(&[(v(0.0, 2.0, 10.0), v(20.0, 4.0, 20.0), Blocks::ALL)])
}

fn ladder() -> LinkDef {
    LinkDef { two_way: true, seconds: Some(2.0), ..LinkDef::new("ladder", FOOT, TOP) }
}

/// A monster below the cliff, which a hero on top has angered.
fn climb(mut level: Level, link: &LinkDef, kind: &KindDef) -> (Arena, Entity, Entity) {
    level.add_link(link).unwrap();
    let mut arena = Arena::new(level, &WorldDef::default());
    let (monster, hero) =
        (arena.add(kind, v(0.0, 0.0, -3.0)), arena.add(&hero(), v(0.0, 4.0, 1.6)));
    arena.hit(hero, monster, 1.0).unwrap();
    (arena, monster, hero)
}

fn half_way_up() -> (Arena, Entity, Entity) {
    let (mut arena, monster, hero) = climb(cliff(), &ladder(), &zombie());
    arena.run(1.8);
    assert!((1.0..3.0).contains(&arena.at(monster).y));
    (arena, monster, hero)
}

/// When crossings began, and when they ended.
fn link_times(arena: &Arena) -> [Vec<f64>; 2] {
    let began = arena.times(|event| matches!(event, Event::LinkBegan { .. }));
    [began, arena.times(|event| matches!(event, Event::LinkEnded { .. }))]
}

#[test]
fn a_monster_climbs_and_only_then_strikes() {
    let (mut arena, monster, hero) = half_way_up();
    let Crossing { name, from, to, seconds, progress, .. } =
        arena.status(monster).unwrap().link.unwrap();
    assert_eq!((arena.name_text(name), from, to, seconds), ("ladder", FOOT, TOP, 2.0));
    assert!(arena.at(monster).distance(from.lerp(to, progress)) < 1e-3);
    assert!(!arena.swing(monster, hero).unwrap());
    arena.set_facing(monster, Vec3::X).unwrap();
    arena.run(4.0);
    assert_eq!(arena.count(Event::LinkBegan { who: monster, name, from, to, seconds }), 1);
    assert_eq!(arena.count(Event::LinkEnded { who: monster, name, from, to, seconds }), 1);
    let [began, ended] = link_times(&arena);
    assert_near(ended[0] - began[0], 2.0, 0.01);
    assert!(arena.times(|event| matches!(event, Event::Swing { .. }))[0] > ended[0]);
    assert!(!arena.hit_times(monster).is_empty() && arena.status(monster).unwrap().link.is_none());
}

#[test]
fn a_monster_does_not_cast_from_a_link() {
    let skill =
        SkillDef { name: "mend".into(), effects: vec![Effect::Heal(1.0)], ..SkillDef::default() };
    let kind = KindDef { skills: vec![skill], ..zombie() };
    let (mut arena, monster, hero) = climb(cliff(), &ladder(), &kind);
    arena.command(monster, Command::WalkTo(TOP)).unwrap();
    arena.run(1.8);
    let refused = arena.cast(monster, "mend", hero);
    assert!(matches!(refused, Err(Error::SkillRefused { refusal: Refusal::Crossing, .. })));
}

#[test]
fn a_monster_that_has_dropped_settles_below_its_home() {
    let mut arena = Arena::new(cliff(), &WorldDef::default());
    let (monster, hero) =
        (arena.add(&zombie(), v(5.0, 4.0, 2.0)), arena.add(&hero(), v(0.0, 0.0, -5.0)));
    arena.add_link(&LinkDef::new("drop", TOP, FOOT)).unwrap();
    arena.hit(hero, monster, 1.0).unwrap();
    arena.run_until(monster, State::Attack);
    arena.remove(hero).unwrap();
    arena.run(40.0);
    assert_eq!(arena.reasons(monster), ["hit", "in_range", "target_gone", "go_home", "home"]);
    assert!(arena.at(monster).distance(v(5.0, 0.0, -0.4)) < 0.2, "{}", arena.at(monster));
    assert!(arena.status(monster).unwrap().asleep);
}

#[test]
fn every_crossing_ends_once_whatever_befalls_the_monster() {
    type Mishap = fn(&mut Arena, Entity, Entity);
    let mishaps: [(Mishap, Option<Vec3>); 5] = [
        (|arena, monster, hero| arena.hit(hero, monster, 1e9).unwrap(), Some(TOP)),
        (|arena, monster, hero| arena.apply(hero, monster, &Effect::Stun(9.0)).unwrap(), Some(TOP)),
        (|arena, monster, _| arena.remove(monster).unwrap(), None),
        (
            |arena, monster, _| arena.teleport(monster, v(0.0, 4.0, 2.6)).unwrap(),
            Some(v(0.0, 4.0, 2.6)),
        ),
        (
            |arena, _, _| {
                arena.set_kinds([("kind0", &KindDef { radius: 0.3, ..zombie() })]).unwrap()
            },
            Some(TOP),
        ),
    ];
    for (mishap, place) in mishaps {
        let (mut arena, monster, hero) = half_way_up();
        mishap(&mut arena, monster, hero);
        arena.run(4.0);
        assert_eq!(link_times(&arena).map(|times| times.len()), [1, 1]);
        assert_eq!(
            arena.status(monster).ok().map(|it| (it.position, it.link)),
            place.map(|at| (at, None))
        );
    }
}

#[test]
fn a_link_is_only_for_bodies_that_fit_and_works_on_a_loaded_level() {
    let mut baked = cliff();
    baked.bake_for(&zombie()).unwrap();
    for (radius, count) in [(0.2, 1), (0.4, 1), (0.6, 0)] {
        let level = Level::from_bytes(&baked.to_bytes()).unwrap();
        let link = LinkDef { max_radius: Some(0.5), ..ladder() };
        let (mut arena, ..) = climb(level, &link, &KindDef { radius, ..zombie() });
        arena.run(5.0);
        assert_eq!(link_times(&arena)[1].len(), count, "{radius}");
    }
}

#[test]
fn a_host_moved_monster_is_told_when_to_cross() {
    let mut arena = Arena::new(cliff(), &WorldDef::default());
    arena.add_link(&ladder()).unwrap();
    let def =
        SpawnDef { host_moved: true, ..SpawnDef::new(arena.kind(&zombie()), v(3.0, 0.0, -3.0)) };
    let (monster, hero) = (arena.spawn(&def).unwrap(), arena.add(&hero(), v(0.0, 4.0, 5.0)));
    arena.hit(hero, monster, 1.0).unwrap();
    arena.run_with(7.0, |arena| {
        let mut at = arena.at(monster) + arena.steering(monster).unwrap().velocity / 30.0;
        if let Some(Crossing { from, to, progress, .. }) = arena.status(monster).unwrap().link {
            at = from.lerp(to, progress) + Vec3::Y * progress * (1.0 - progress);
        } else if let Some(&Event::LinkEnded { to, .. }) = arena.events().last() {
            at = to;
        }
        arena.set_position(monster, at).unwrap();
    });
    assert_eq!(link_times(&arena).map(|times| times.len()), [1, 1]);
    assert!(!arena.hit_times(monster).is_empty());
}

#[test]
fn a_bad_link_is_refused_by_name_and_changes_nothing() {
    let mut level = cliff();
    for (link, cause) in [
        (
            LinkDef { to: v(0.0, 4.0, -9.0), ..ladder() },
            "no walkable ground within 2 m of its end [0, 4, -9]",
        ),
        (LinkDef { from: Vec3::NAN, ..ladder() }, "not within"),
        (LinkDef { seconds: Some(-1.0), ..ladder() }, "`seconds`"),
        (LinkDef { max_radius: Some(f32::NAN), ..ladder() }, "`max_radius`"),
    ] {
        let message = level.add_link(&link).unwrap_err().to_string();
        assert!(message.starts_with("link `ladder`: ") && message.contains(cause), "{message}");
    }
    assert!(level.links().is_empty() && level.navmeshes().is_empty());
}

#[test]
fn an_obstacle_on_a_link_bars_it_until_it_is_removed() {
    let (mut arena, monster, _) = climb(cliff(), &ladder(), &zombie());
    let mut shape = Geometry::new();
    shape.add_box("rubble", Vec3::Y, v(6.0, 2.0, 4.0)).unwrap();
    arena.teleport(monster, v(0.0, 0.0, -8.0)).unwrap();
    let rubble = arena.add_obstacle(shape, FOOT, Vec3::Z).unwrap();
    arena.run(3.0);
    assert!(link_times(&arena)[0].is_empty());
    arena.remove_obstacle(rubble).unwrap();
    arena.run(6.0);
    assert!(!arena.hit_times(monster).is_empty(), "{:?}", arena.reasons(monster));
}
