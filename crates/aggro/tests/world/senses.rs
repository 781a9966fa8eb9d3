//! Sight and interest, as the world reports them.

use crate::arena::*;

fn scout() -> KindDef {
    KindDef { sight: Some(SightDef::new(20.0)), interest: Some(InterestDef::new(30.0)), ..hero() }
}

fn enemy() -> KindDef {
    KindDef { faction: Some("enemies".into()), ..KindDef::default() }
}

#[test]
fn a_body_is_revealed_at_once_and_hidden_after_its_delay() {
    for rate in [10, 30, 144] {
        let mut arena = Arena::at_rate(rate);
        let (scout, who) =
            (arena.add(&scout(), Vec3::ZERO), arena.add(&enemy(), v(0.0, 0.0, -9.0)));
        let faction = arena.find_faction("players").unwrap();
        for facing in [Vec3::Z, Vec3::NEG_Z, Vec3::Z] {
            arena.set_facing(scout, facing).unwrap();
            arena.run(1.0);
            assert_eq!(arena.is_revealed(who, faction).unwrap(), facing == Vec3::NEG_Z);
        }
        assert_eq!(arena.times(|&event| event == Event::Revealed { who, faction }), [1.0]);
        let hidden = arena.times(|&event| event == Event::Hidden { who, faction });
        assert_near(hidden[0], 2.3, 1.001 / f64::from(rate));
    }
}

#[test]
fn the_dead_see_nothing_but_are_seen() {
    let mut arena = Arena::open();
    let scout = arena.add(&scout(), Vec3::ZERO);
    let rival =
        arena.add(&KindDef { sight: Some(SightDef::new(20.0)), ..enemy() }, v(0.0, 0.0, 9.0));
    arena.set_facing(rival, Vec3::NEG_Z).unwrap();
    arena.tick();
    arena.hit(scout, rival, 100.0).unwrap();
    arena.tick();
    assert_eq!(arena.count(Event::Lost { who: rival, target: scout }), 1);
    assert!(arena.targets_of(scout).unwrap().eq([rival]));
}

#[test]
fn a_removed_entity_is_lost_and_left_under_its_own_handle() {
    let mut arena = Arena::open();
    let (who, old) = (arena.add(&scout(), Vec3::ZERO), arena.add(&enemy(), v(0.0, 0.0, 9.0)));
    arena.tick();
    arena.remove(old).unwrap();
    let successor = arena.add(&enemy(), v(0.0, 0.0, 9.0));
    arena.tick();
    let in_the_old_slot = arena.add(&enemy(), v(0.0, 0.0, 8.0));
    arena.tick();
    assert_eq!(in_the_old_slot.index(), old.index());
    for (target, ends) in [(old, 1), (successor, 0), (in_the_old_slot, 0)] {
        let starts = [Event::Seen { who, target }, Event::Enter { who, target }];
        assert_eq!(starts.map(|event| arena.count(event)), [1, 1]);
        let stops = [Event::Lost { who, target }, Event::Leave { who, target }];
        assert_eq!(stops.map(|event| arena.count(event)), [ends, ends]);
    }
    assert_eq!(arena.subjects_of(who).unwrap().len(), 2);
    assert_eq!(arena.watchers_of(successor).unwrap(), [who]);
}

#[test]
fn explain_names_the_wall() {
    let mut arena = Arena::with_boxes(&[(v(0.0, 1.5, 3.2), v(4.0, 3.0, 0.2), Blocks::ALL)]);
    let (scout, enemy) = (arena.add(&scout(), Vec3::ZERO), arena.add(&enemy(), v(0.0, 0.0, 9.0)));
    let text = arena.explain_sight(scout, enemy).unwrap().to_string();
    assert!(text.contains("blocked by `wall` at 3.1"), "{text}");
    assert_eq!(arena.exposure(scout, enemy).unwrap(), 0.0);
}
