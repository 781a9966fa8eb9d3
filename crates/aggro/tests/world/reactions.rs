//! What a monster does about an enemy: call, hide, run, or each in turn.

use crate::arena::*;

const PILLAR: (Vec3, Vec3, Blocks) =
    (Vec3::new(5.0, 1.5, 0.0), Vec3::new(1.5, 3.0, 1.5), Blocks::ALL);

fn reacting(reactions: &[Reaction]) -> KindDef {
    zombie_with(|brain, attack| {
        (brain.aggro_range, brain.reactions, attack.range) = (12.0, reactions.to_vec(), 15.0);
    })
}

fn scout() -> KindDef {
    KindDef { sight: Some(SightDef { fov: 360.0, ..SightDef::new(40.0) }), ..hero() }
}

#[test]
fn a_call_carries_through_walls_but_is_not_passed_on() {
    let mut arena = Arena::with_boxes(&[(v(0.0, 1.5, -4.0), v(30.0, 3.0, 0.3), Blocks::ALL)]);
    let crier = reacting(&[Reaction::Call]);
    let (who, target) = arena.duel(&crier, v(0.0, 0.0, 10.0));
    let spots = [v(0.0, 0.0, -9.0), v(19.0, 0.0, 0.0), v(0.0, 0.0, -14.0), v(30.0, 0.0, 0.0)];
    let allies = spots.map(|at| arena.add(&crier, at));
    arena.run(1.0);
    assert_eq!(arena.times(|event| matches!(event, Event::Called { .. })).len(), 1);
    assert_eq!(arena.count(Event::Called { who, target }), 1);
    assert_eq!(
        allies.map(|ally| arena.reasons(ally).first() == Some(&"called")),
        [true, true, false, false]
    );
}

#[test]
fn cover_is_a_spot_that_the_enemy_cannot_see_even_after_it_moves() {
    let mut arena = Arena::with_boxes(&[PILLAR]);
    let hiders = [0.0, 1.0].map(|x| arena.add(&reacting(&[Reaction::Cover]), v(x, 0.0, 0.0)));
    let scout = arena.add(&scout(), Vec3::ZERO);
    for at in [v(0.0, 0.0, 10.0), v(15.0, 0.0, -3.0)] {
        arena.teleport(scout, at).unwrap();
        arena.run(6.0);
        assert_eq!(arena.targets_of(scout).unwrap().count(), 0);
        assert!(hiders.iter().all(|&hider| arena.status(hider).unwrap().speed == 0.0));
    }
    assert_eq!(arena.reasons(hiders[0]), ["aggro"]);
}

#[test]
fn cover_that_cannot_be_walked_to_is_not_chosen() {
    let fence = (v(3.0, 1.5, 0.0), v(0.2, 3.0, 80.0), Blocks::MOVE);
    let mut arena = Arena::with_boxes(&[PILLAR, fence, (v(-9.0, 1.5, 0.0), PILLAR.1, Blocks::ALL)]);
    let hider = arena.add(&reacting(&[Reaction::Cover]), Vec3::ZERO);
    let scout = arena.add(&scout(), v(0.0, 0.0, 10.0));
    arena.run(6.0);
    assert!(arena.at(hider).x < -8.0 && arena.targets_of(scout).unwrap().count() == 0);
}

#[test]
fn an_archer_shoots_and_hides_in_turn() {
    let mut arena = Arena::with_boxes(&[PILLAR]);
    let who = arena.add(&reacting(&[Reaction::Attack, Reaction::Cover]), v(3.0, 0.0, 0.0));
    let scout = arena.add(&scout(), v(5.0, 0.0, 10.0));
    arena.run(20.0);
    assert_eq!(
        arena.reasons(who)[..7],
        ["aggro", "in_range", "reaction", "reaction", "in_range", "reaction", "reaction"]
    );
    assert!(arena.count(Event::Lost { who: scout, target: who }) >= 2);
    assert!((8..14).contains(&arena.hit_times(who).len()));
}

#[test]
fn with_no_cover_to_be_had_an_archer_keeps_shooting() {
    let mut arena = Arena::open();
    let (archer, _) =
        arena.duel(&reacting(&[Reaction::Attack, Reaction::Cover]), v(0.0, 0.0, 10.0));
    arena.run(20.0);
    assert!(arena.hit_times(archer).len() >= 18);
}

#[test]
fn a_coward_runs_until_it_is_safe_and_then_goes_home() {
    let mut arena = Arena::open();
    let (coward, hero) = arena.duel(&reacting(&[Reaction::Flee]), v(0.0, 0.0, 6.0));
    arena.run(8.0);
    assert!((20.0..27.0).contains(&arena.at(coward).distance(arena.at(hero))));
    arena.teleport(hero, v(0.0, 0.0, 39.0)).unwrap();
    arena.run(12.0);
    assert_eq!(arena.reasons(coward), ["aggro", "safe", "home"]);
    assert!(arena.hit_times(coward).is_empty());
}

#[test]
fn a_cornered_coward_stands_still() {
    let mut arena = Arena::open();
    let coward = arena.add(&reacting(&[Reaction::Flee]), v(35.0, 0.0, 35.0));
    arena.add(&hero(), v(30.0, 0.0, 30.0));
    arena.run(5.0);
    let corner = arena.at(coward);
    arena.run_with(3.0, |arena| assert_eq!(arena.at(coward), corner));
    assert!(corner.x > 38.0 && corner.z > 38.0);
}

#[test]
fn a_phase_can_turn_a_fighter_into_a_coward() {
    let mut arena = Arena::open();
    let reactions = Some(vec![Reaction::Call, Reaction::Flee]);
    let phases =
        vec![PhaseDef { name: "panic".into(), below: 0.3, reactions, ..PhaseDef::default() }];
    let (who, target) = arena.duel(&KindDef { phases, ..zombie() }, v(0.0, 0.0, 1.2));
    arena.run(1.0);
    arena.hit(target, who, 70.0).unwrap();
    arena.run(3.0);
    assert_eq!((arena.state(who), arena.count(Event::Called { who, target })), (State::Flee, 1));
    assert!(arena.at(who).z < -7.0);
}
