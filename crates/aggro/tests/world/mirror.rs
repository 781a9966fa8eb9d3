//! Left-handed games pass their coordinates as they are, which gives aggro a mirror image.

use crate::arena::*;

/// Every event among scouts who stroll between boxes, with all coordinates multiplied by `mirror`.
fn events(mirror: Vec3) -> Vec<(f64, Event)> {
    let mut rng = fastrand::Rng::with_seed(7);
    let mut point = |size: f32| v(rng.f32() - 0.5, 0.0, rng.f32() - 0.5) * size * mirror;
    let boxes: Vec<_> = (0..40)
        .map(|_| (point(60.0) + Vec3::Y, point(8.0).abs() + v(0.2, 2.0, 0.2), Blocks::ALL))
        .collect();
    let mut arena = Arena::with_boxes(&boxes);
    let (sight, interest) = (Some(SightDef::new(15.0)), Some(InterestDef::new(12.0)));
    let scout = KindDef { sight, interest, ..KindDef::default() };
    let strolls: Vec<_> = ["red", "green", "blue"]
        .repeat(20)
        .into_iter()
        .map(|faction| {
            let kind = KindDef { faction: Some(faction.into()), ..scout.clone() };
            (arena.add(&kind, point(60.0)), point(0.3), point(1.0), point(0.02))
        })
        .collect();
    arena.run_with(10.0, |arena| {
        for &(who, step, facing, turn) in &strolls {
            let (position, facing) = (arena.at(who) + step, facing + turn * arena.ticks() as f32);
            arena.set_pose(who, position, facing).unwrap();
        }
    });
    arena.log
}

#[test]
fn a_mirrored_world_gives_the_same_sight_and_interest_events() {
    let plain = events(Vec3::ONE);
    let count = |is: fn(&Event) -> bool| plain.iter().filter(|(_, event)| is(event)).count();
    assert!(count(|event| matches!(event, Event::Lost { .. })) > 100);
    assert!(count(|event| matches!(event, Event::Hidden { .. })) > 50);
    assert!(count(|event| matches!(event, Event::Leave { .. })) > 100);
    for mirrored in [v(-1.0, 1.0, 1.0), v(1.0, 1.0, -1.0)].map(events) {
        plain.iter().zip(&mirrored).for_each(|(plain, mirrored)| assert_eq!(plain, mirrored));
        assert_eq!(plain.len(), mirrored.len());
    }
}
