//! Faults that area-of-interest systems are known for, and the handling of bad input.

use aggro_interest::Change::{self, Enter, Leave};
use aggro_interest::{Interest, InterestError, Vec3, Watch};
use aggro_space::{MAX_BODIES, MAX_COORDINATE, MAX_RANGE};

const WATCH: Option<Watch> = Some(Watch::new(30.0));

fn at(x: f32) -> Vec3 {
    Vec3::X * x
}

/// Entities along the X axis, numbered in order, after their first update.
fn world(entities: &[(f32, Option<Watch>)]) -> Interest {
    let mut interest = Interest::new();
    for (id, &(x, watch)) in (0..).zip(entities) {
        interest.insert(id, at(x), 0, watch).unwrap();
    }
    interest.update();
    interest
}

/// The events by pair. Those of one pair keep their order.
fn update(interest: &mut Interest) -> Vec<(u32, u32, Change)> {
    interest.update();
    let mut events: Vec<_> =
        interest.events().iter().map(|e| (e.watcher, e.subject, e.change)).collect();
    events.sort_by_key(|&(watcher, subject, _)| (watcher, subject));
    events
}

#[test]
fn a_range_includes_its_edge_and_ignores_height() {
    let mut interest = world(&[(0.0, WATCH), (30.0_f32.next_up(), None)]);
    assert_eq!(interest.events(), []);
    interest.set_position(1, Vec3::new(18.0, 500.0, -24.0)).unwrap();
    assert_eq!(update(&mut interest), [(0, 1, Enter)]);
}

#[test]
fn a_leave_range_stops_flicker_at_the_edge() {
    let mut interest =
        world(&[(0.0, Some(Watch { range: 20.0, leave_range: 22.0 })), (21.0, None)]);
    let mut events = Vec::new();
    for x in [19.9, 20.1].repeat(50) {
        interest.set_position(1, at(x)).unwrap();
        events.extend(update(&mut interest));
    }
    assert_eq!(events, [(0, 1, Enter)]);
    interest.set_position(1, at(22.1)).unwrap();
    assert_eq!(update(&mut interest), [(0, 1, Leave)]);
}

#[test]
fn a_teleport_leaves_no_ghost() {
    let mut interest = world(&[(0.0, WATCH), (250.0, WATCH), (500.0, WATCH), (5.0, None)]);
    interest.set_position(3, at(505.0)).unwrap();
    assert_eq!(update(&mut interest), [(0, 3, Leave), (2, 3, Enter)]);
}

#[test]
fn an_entity_removed_while_moving_only_leaves_its_earlier_watchers() {
    let mut interest = world(&[(0.0, WATCH), (250.0, WATCH), (5.0, None)]);
    interest.set_position(2, at(255.0)).unwrap();
    interest.remove(2).unwrap();
    assert_eq!(update(&mut interest), [(0, 2, Leave)]);
    assert_eq!(update(&mut interest), []);
}

#[test]
fn a_removed_watcher_gets_a_leave_for_all_that_it_saw() {
    let mut interest = world(&[(0.0, WATCH), (5.0, None), (-5.0, None), (50.0, None)]);
    interest.remove(0).unwrap();
    assert_eq!(interest.subjects_of(0).count(), 2);
    assert_eq!(update(&mut interest), [(0, 1, Leave), (0, 2, Leave)]);
    assert_eq!(interest.subjects_of(0).count(), 0);
}

#[test]
fn a_reused_id_leaves_and_then_enters() {
    let mut interest = world(&[(0.0, WATCH), (5.0, WATCH)]);
    interest.remove(1).unwrap();
    interest.insert(1, at(5.0), 0, WATCH).unwrap();
    assert_eq!(update(&mut interest), [(0, 1, Leave), (0, 1, Enter), (1, 0, Leave), (1, 0, Enter)]);
}

#[test]
fn layers_never_meet_and_a_party_changes_layer_unnoticed() {
    let mut interest = world(&[(0.0, WATCH), (5.0, None), (6.0, None)]);
    interest.set_layer(0, 7).unwrap();
    interest.set_layer(1, 7).unwrap();
    assert_eq!(update(&mut interest), [(0, 2, Leave)]);
}

#[test]
fn the_first_watcher_sees_a_world_that_changed_unwatched() {
    let mut interest = world(&[(100.0, None), (5.0, None), (6.0, None)]);
    interest.set_position(0, at(10.0)).unwrap();
    interest.remove(1).unwrap();
    assert_eq!(update(&mut interest), []);
    interest.set_watch(2, WATCH).unwrap();
    assert_eq!(update(&mut interest), [(2, 0, Enter)]);
}

#[test]
fn the_limits_themselves_are_allowed() {
    let (edge, watch) = (MAX_COORDINATE, Some(Watch::new(MAX_RANGE)));
    let interest = world(&[(edge, watch), (edge - MAX_RANGE, None), (-edge, watch)]);
    assert!(interest.subjects_of(0).eq([1]));
    assert_eq!(interest.events().len(), 1);
}

#[test]
fn bad_input_is_refused_and_changes_nothing() {
    use InterestError::*;
    let mut interest = world(&[(0.0, WATCH), (5.0, None)]);
    assert_eq!(interest.insert(1, at(99.0), 0, None), Err(IdInUse(1)));
    assert_eq!(interest.insert(MAX_BODIES, at(0.0), 0, None), Err(IdTooLarge(MAX_BODIES)));
    for id in [2, u32::MAX] {
        assert_eq!(interest.remove(id), Err(UnknownId(id)));
        assert_eq!(interest.set_position(id, at(0.0)), Err(UnknownId(id)));
        assert_eq!(interest.set_layer(id, 1), Err(UnknownId(id)));
        assert_eq!(interest.set_watch(id, WATCH), Err(UnknownId(id)));
        assert_eq!(interest.subjects_of(id).chain(interest.watchers_of(id)).count(), 0);
    }
    for bad in [f32::NAN, f32::INFINITY, -2e6, 2e6] {
        assert!(matches!(interest.insert(2, at(bad), 0, None), Err(BadPosition(_))));
        assert!(matches!(interest.set_position(1, Vec3::new(0.0, bad, 0.0)), Err(BadPosition(_))));
        assert!(matches!(
            interest.insert(2, at(0.0), 0, Some(Watch::new(bad))),
            Err(OutOfRange { name: "range", .. })
        ));
        let watch = Watch { range: 1.0, leave_range: bad };
        assert!(matches!(
            interest.set_watch(0, Some(watch)),
            Err(OutOfRange { name: "leave_range", .. })
        ));
    }
    assert_eq!(update(&mut interest), []);
    assert!(interest.subjects_of(0).eq([1]));
}
