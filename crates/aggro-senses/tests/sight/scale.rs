//! What costs nothing.

use glam::vec3;

use super::*;

#[test]
fn still_bodies_sleep_until_an_enemy_is_near() {
    let (mut sight, open) = (Sight::new(), walls(&[]));
    let view = View::new(10.0, 360.0);
    let guards = sight.add_profile(&guard(view)).unwrap();
    let thieves = sight.add_profile(&ProfileDef { faction: 1, ..guard(view) }).unwrap();
    for id in 1..=60_000 {
        let at = vec3((id % 300) as f32, 0.0, (id / 300) as f32) * 5.0;
        let (profile, side) = if id % 2 == 0 { (guards, 1.0) } else { (thieves, -1.0) };
        sight.insert(id, profile, 0, (at + Vec3::X * 100.0) * side, Vec3::Z).unwrap();
    }
    sight.insert(0, thieves, 0, Vec3::ZERO, Vec3::Z).unwrap();
    sight.update(&open);
    assert_eq!(sight.awake_count(), 0);

    sight.set_pose(0, vec3(500.0, 0.0, 500.0), Vec3::Z).unwrap();
    sight.update(&open);
    assert_eq!(sight.targets_of(0).count(), 3);
    assert!((4..40).contains(&sight.awake_count()));

    sight.remove(0).unwrap();
    (0..20).for_each(|_| sight.update(&open));
    assert_eq!(sight.awake_count(), 0);
}

#[test]
fn a_sleeper_sees_whoever_creeps_up_as_soon_as_it_is_in_range() {
    let (rng, open) = (&mut fastrand::Rng::with_seed(1), walls(&[]));
    for _ in 0..200 {
        let (range, direction) = (rng.f32() * 30.0, Vec3::X.rotate_y(rng.f32() * 7.0));
        let mut sight = duel(View::new(range, 360.0), &thief(&[1.6]), direction * 99.0);
        for step in (0..50).rev() {
            sight
                .set_pose(THIEF, direction * (range - 0.001 + step as f32 * 0.25), Vec3::Z)
                .unwrap();
            sight.update(&open);
            assert_eq!(sight.sees(GUARD, THIEF), step == 0, "range {range} towards {direction}");
        }
    }
}

#[test]
fn a_crowd_on_one_spot_sees_every_enemy() {
    let mut sight = Sight::new();
    let sides = [0, 1].map(|faction| {
        sight.add_profile(&ProfileDef { faction, ..guard(View::new(10.0, 360.0)) }).unwrap()
    });
    (0..600)
        .for_each(|id| sight.insert(id, sides[id as usize % 2], 0, Vec3::ONE, Vec3::Z).unwrap());
    sight.update(&walls(&[]));
    assert!((0..600).all(|id| sight.targets_of(id).eq((1 - id % 2..600).step_by(2))));
}

#[test]
fn sight_can_be_shared_between_threads() {
    let sight = duel(View::new(10.0, 120.0), &thief(&[1.0]), Vec3::Z);
    let exposure = || sight.exposure(GUARD, THIEF, &walls(&[]));
    assert_eq!(std::thread::scope(|scope| scope.spawn(exposure).join().unwrap()), Ok(1.0));
}
