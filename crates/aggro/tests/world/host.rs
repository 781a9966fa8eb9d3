//! The parts of a tick that the host can take over.

use crate::arena::*;

struct Fog;

impl LineTest for Fog {
    fn test(&self, lines: &[Line], _: Blocks, blocked: &mut [bool]) {
        for (line, blocked) in lines.iter().zip(blocked) {
            *blocked = line.from.distance(line.to) > 3.0;
        }
    }

    fn first_hit(&self, _: Line, _: Blocks) -> Option<Hit> {
        None
    }
}

#[test]
fn the_host_can_answer_line_tests() {
    let mut arena = Arena::open();
    let (monster, hero) = arena.duel(&zombie(), Vec3::ZERO);
    for (z, state) in [(4.0, State::Idle), (2.9, State::Chase)] {
        arena.teleport(hero, v(0.0, 0.0, z)).unwrap();
        arena.step_with(&Fog);
        assert_eq!(arena.state(monster), state);
    }
}

#[test]
fn the_host_can_resolve_blows() {
    let def = WorldDef { host_resolves_blows: true, ..WorldDef::default() };
    let mut arena = Arena::new(level(&[]), &def);
    let (who, target) = arena.duel(&zombie(), v(0.0, 0.0, 1.0));
    arena.run(2.5);
    assert_eq!(arena.count(Event::Blow { who, target }), 3);
    assert_eq!(arena.health(target), 1e6);
}

#[test]
fn the_host_can_move_a_monster() {
    let mut arena = Arena::with_boxes(&[(v(0.0, 0.4, 2.0), v(4.0, 0.8, 0.3), Blocks::ALL)]);
    let kind = arena.kind(&zombie());
    let monster =
        arena.spawn(&SpawnDef { host_moved: true, ..SpawnDef::new(kind, Vec3::ZERO) }).unwrap();
    let hero = arena.add(&hero(), v(0.0, 0.0, 4.0));
    arena.run(0.5);
    assert_eq!(arena.at(monster), Vec3::ZERO);
    assert_eq!(arena.steering(monster).unwrap().goal, Some(arena.at(hero)));

    let follow = |arena: &mut Arena| {
        let steering = arena.steering(monster).unwrap();
        let position = arena.at(monster) + steering.velocity / 30.0;
        arena.set_pose(monster, position, steering.facing).unwrap();
    };
    arena.run_with(5.0, follow);
    arena.remove(hero).unwrap();
    arena.run_with(8.0, follow);
    assert_eq!(arena.reasons(monster), ["aggro", "in_range", "target_gone", "go_home", "home"]);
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
