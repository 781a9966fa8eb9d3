//! The parts of a tick that the host can take over. Movement is in `host_moves.rs`.

use std::cell::RefCell;

use crate::arena::*;

/// A host's physics, which holds the level in place of the world and notes the size of each batch.
struct Physics(Level, RefCell<Vec<usize>>);

impl Physics {
    fn with_a_gate() -> Self {
        let (mut geometry, wall) = (Geometry::new(), PartDef { walkable: false, .."wall".into() });
        geometry.add_box(wall, v(0.0, 1.5, 2.0), v(20.0, 3.0, 0.2)).unwrap();
        Self(Level::new(geometry), RefCell::default())
    }
}

impl LineTest for Physics {
    fn test(&self, lines: &[Line], blocks: Blocks, blocked: &mut [bool]) {
        self.1.borrow_mut().push(lines.len());
        self.0.rays().test(lines, blocks, blocked);
    }

    fn first_hit(&self, line: Line, blocks: Blocks) -> Option<LineHit> {
        self.0.rays().first_hit(line, blocks)
    }
}

/// A hundred guards who look at the gate, and a hero on either side of it, at x = -8 and x = 8.
fn guarded(level: Level) -> (Arena, Entity, Entity) {
    let mut arena = Arena::new(level, &WorldDef::default());
    let kind = arena.kind(&KindDef { sight: Some(SightDef::new(8.0)), ..zombie() });
    let guards: Vec<_> = (0..100)
        .map(|index| SpawnDef::new(kind, v(index as f32 * 0.2 - 10.0, 0.0, 0.0)))
        .map(|def| arena.spawn(&SpawnDef { host_moved: true, ..def }).unwrap())
        .collect();
    arena.add(&hero(), v(-8.0, 0.0, 1.0));
    let hidden = arena.add(&hero(), v(8.0, 0.0, 3.0));
    (arena, guards[90], hidden)
}

#[test]
fn the_host_answers_all_line_tests_in_a_few_batches_with_no_copy_of_the_level() {
    let physics = Physics::with_a_gate();
    let (mut hosted, guard, _) = guarded(Level::default());
    let (mut built_in, ..) = guarded(physics.0.clone());
    let noise = Noise::new(v(0.0, 0.0, 3.0), 8.0);
    hosted.make_noise(&noise).and(built_in.make_noise(&noise)).unwrap();
    for _ in 0..30 {
        hosted.step_with(&physics);
        built_in.tick();
        assert_eq!(hosted.events(), built_in.events());
        let batches = physics.1.take();
        assert!(batches.len() <= 15 && batches.iter().sum::<usize>() > 100, "{batches:?}");
    }
    assert!(!built_in.times(|event| matches!(event, Event::Hit { .. })).is_empty());
    assert!(!built_in.times(|event| matches!(event, Event::Heard { .. })).is_empty());
    assert_eq!(hosted.state(guard), State::Idle);
}

#[test]
fn sight_is_explained_and_outlined_with_the_line_tests_of_the_host() {
    let physics = Physics::with_a_gate();
    let (arena, guard, hidden) = guarded(Level::default());
    let explanation = arena.explain_sight_with(guard, hidden, &physics).unwrap().to_string();
    assert!(explanation.contains("blocked by `wall`"), "{explanation}");
    assert_eq!(arena.exposure_with(guard, hidden, &physics).unwrap(), 0.0);
    assert_eq!(arena.exposure(guard, hidden).unwrap(), 1.0);
    let outline = arena.view_outline_with(guard, &physics).unwrap();
    assert!(outline.len() > 2 && outline.iter().all(|point| point.z < 2.0 || point.x > 10.0));
}

#[test]
fn a_skill_is_explained_with_the_line_tests_of_the_host() {
    let bolt =
        SkillDef { name: "bolt".into(), cast_time: 0.0, cooldown: 0.0, ..SkillDef::default() };
    let mut arena = Arena::open();
    let (mage, _) = arena.duel(&KindDef { skills: vec![bolt], ..zombie() }, v(0.0, 0.0, 3.0));
    arena.tick();
    let with = |lines| arena.explain_monster_with(mage, |_| String::new(), lines).unwrap().skills;
    let physics = Physics::with_a_gate();
    assert_eq!(with(&physics)[0].1, Some(Refusal::Blocked));
    assert_eq!(with(arena.level().rays())[0].1, None);
}

#[test]
fn the_host_decides_what_each_blow_does() {
    let def = WorldDef { host_resolves_blows: true, ..WorldDef::default() };
    let mut arena = Arena::new(level(&[]), &def);
    let (who, target) = (arena.add(&zombie(), Vec3::ZERO), arena.add(&KindDef::default(), Vec3::Z));
    let mut rolls = [None, Some(7.0), None, Some(200.0)].into_iter();
    arena.run_with(6.0, |arena| {
        if arena.events().contains(&Event::Blow { who, target })
            && let Some(damage) = rolls.next().unwrap()
        {
            arena.hit(who, target, damage).unwrap();
        }
    });
    assert_eq!((arena.count(Event::Blow { who, target }), arena.hit_times(who).len()), (4, 2));
    assert_eq!(arena.count(Event::Hit { who, target, damage: 7.0, health: 93.0 }), 1);
    assert_eq!(arena.count(Event::Died { who: target, by: who }), 1);
    assert_eq!(arena.reasons(who), ["aggro", "in_range", "target_gone"]);
}

#[test]
fn a_player_swings_by_the_rules_of_monsters() {
    let mut arena = Arena::open();
    let player = arena.add(&KindDef { attack: Some(AttackDef::default()), ..hero() }, Vec3::ZERO);
    let dummy = arena.add(&KindDef { faction: Some("dummies".into()), ..hero() }, Vec3::Z);
    arena.run_with(2.5, |arena| {
        assert_eq!(arena.swing(player, dummy).unwrap(), arena.ticks() % 30 == 0);
    });
    assert_eq!(arena.hit_times(player), [0.0, 1.0, 2.0]);
}

#[test]
fn a_monster_that_is_taken_over_obeys_and_keeps_its_threat() {
    let mut arena = Arena::open();
    let (monster, hero) = arena.duel(&zombie(), v(0.0, 0.0, 4.0));
    let stage = v(-6.0, 0.0, 0.0);
    arena.command(monster, Command::WalkTo(stage)).unwrap();
    arena.hit(hero, monster, 30.0).unwrap();
    arena.run(4.0);
    assert_eq!((arena.at(monster), arena.target(monster)), (stage, Some(hero)));

    arena.command(monster, Command::Follow { target: hero, within: 1.2 }).unwrap();
    arena.run(4.0);
    assert!(arena.status(monster).unwrap().in_reach && arena.hit_times(monster).is_empty());
    arena.hand_back(monster).unwrap();
    arena.run(1.0);
    assert_eq!(arena.reasons(monster), ["taken_over", "handed_back", "hit", "in_range"]);
    assert!(arena.threat_of(monster).unwrap().eq([(hero, 30.0)]));
}

#[test]
fn the_host_can_tell_when_a_commanded_walk_has_arrived() {
    let mut arena = Arena::open();
    let monster = arena.add(&zombie(), Vec3::ZERO);
    for to in [v(6.0, 0.0, 0.0), v(6.0, 0.0, 6.0)] {
        arena.command(monster, Command::WalkTo(to)).unwrap();
        arena.run_with(1.5, |arena| assert_eq!(arena.has_arrived(monster), Ok(false)));
        arena.run(1.0);
        assert_eq!((arena.has_arrived(monster), arena.at(monster)), (Ok(true), to));
    }
}

#[test]
fn a_monster_moves_to_its_new_home_also_in_a_replay() {
    let mut arena = Arena::open();
    let (monster, home) = (arena.add(&zombie(), Vec3::ZERO), v(30.0, 0.0, 0.0));
    arena.start_recording();
    arena.run(1.0);
    let far = home * 2.0;
    assert_eq!(arena.set_home(monster, far, Vec3::X), Err(Error::NoGround(far)));
    arena.set_home(monster, home + Vec3::Y, Vec3::X).unwrap();
    arena.run(14.0);
    assert!(arena.at(monster).abs_diff_eq(home, 1e-3));
    assert_eq!(arena.reasons(monster), ["go_home", "home"]);

    let (mut replay, mut world) = Replay::from_bytes(&arena.recording().unwrap()).unwrap();
    while !replay.is_finished() {
        replay.step(&mut world).unwrap();
    }
    assert_eq!(world.state_hash(), arena.state_hash());
}

#[test]
fn an_unknown_faction_cannot_be_allied() {
    let (mut arena, stranger) = (Arena::open(), FactionId::from_bits(7));
    assert_eq!(arena.set_allied(stranger, stranger, true), Err(Error::UnknownFaction(stranger)));
}
