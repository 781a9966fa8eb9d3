//! Known ways in which sight goes wrong.

use aggro_senses::SightError;
use glam::vec3;

use super::*;

fn is_seen(view: View, body_points: &[f32], at: Vec3, walls: &RayTree) -> bool {
    let mut sight = duel(view, &thief(body_points), at);
    sight.update(walls);
    sight.sees(GUARD, THIEF)
}

fn step_to(sight: &mut Sight, at: Vec3) -> Vec<SightEvent> {
    sight.set_pose(THIEF, at, Vec3::Z).unwrap();
    sight.update(&walls(&[]));
    sight.events().to_vec()
}

#[test]
fn a_tiny_far_target_is_seen() {
    assert!(is_seen(View::new(20.0, 120.0), &[0.05], vec3(7.3, 0.0, 17.54), &walls(&[])));
}

#[test]
fn a_half_hidden_target_is_seen_by_the_share_of_its_points() {
    let (view, at) = (View::new(20.0, 120.0), Vec3::Z * 10.0);
    let wall = walls(&[(vec3(0.0, 0.6, 8.0), vec3(6.0, 1.2, 0.2))]);
    assert!(is_seen(view, &[0.2, 1.0, 1.7], at, &wall));
    assert!(!is_seen(view, &[0.2, 0.6, 1.0], at, &wall));
    let sight = duel(view, &thief(&[1.7, 1.0, 0.2]), at);
    assert_eq!(sight.exposure(GUARD, THIEF, &wall), Ok(1.0 / 3.0));
}

#[test]
fn a_target_that_is_very_close_is_seen() {
    let (view, points, open) = (View::new(10.0, 120.0), [1.7, 1.0, 0.2], walls(&[]));
    assert!(is_seen(view, &points, Vec3::Z * 0.5, &open));
    assert!(is_seen(View { near_range: 1.0, ..view }, &points, Vec3::ZERO, &open));
    let in_the_eye = duel(view, &thief(&[1.6]), Vec3::ZERO).explain(GUARD, THIEF, &open).unwrap();
    assert!(in_the_eye.is_seen() && in_the_eye.points()[0].angle == 0.0);
}

#[test]
fn limits_include_their_boundary() {
    let sees =
        |range, fov, x, z| is_seen(View::new(range, fov), &[1.6], vec3(x, 0.0, z), &walls(&[]));
    assert!(sees(5.0, 120.0, 3.0, 4.0) && !sees(4.9999, 120.0, 3.0, 4.0));
    assert!(sees(9.0, 90.0, 3.0, 3.0) && !sees(9.0, 89.999, 3.0, 3.0));
    assert!(sees(9.0, 180.0, 3.0, 0.0) && !sees(9.0, 179.999, 3.0, 0.0));
    assert!(sees(9.0, 360.0, 0.0, -3.0) && !sees(9.0, 359.999, 0.0, -3.0));
    assert!(sees(9.0, 0.0, 0.0, 3.0) && !sees(9.0, 0.0, 0.0001, 3.0) && !sees(9.0, 0.0, 0.0, -3.0));
}

#[test]
fn a_floor_blocks_sight_but_not_of_what_lies_on_it() {
    let (view, slab) = (View::new(10.0, 360.0), walls(&[(Vec3::Y * 3.75, vec3(9.0, 0.5, 9.0))]));
    assert!(!is_seen(view, &[1.7, 1.0, 0.2], vec3(0.0, 4.0, 2.0), &slab));
    assert!(is_seen(view, &[1.7, 1.0, 0.2], vec3(0.0, 4.0, 2.0), &walls(&[])));
    assert!(is_seen(view, &[0.0], Vec3::Z * 3.0, &walls(&[(-Vec3::Y * 5.0, Vec3::splat(10.0))])));
}

#[test]
fn a_target_at_the_edge_does_not_flicker() {
    let view = View { lose_range: 22.0, ..View::new(20.0, 120.0) };
    let mut sight = duel(view, &thief(&[1.6]), Vec3::ZERO);
    let mut walk = |path: &[f32]| -> Vec<_> {
        path.iter().flat_map(|&z| step_to(&mut sight, Vec3::Z * z)).collect()
    };
    assert_eq!(walk(&[20.1, 19.9].repeat(30)), [SEEN, REVEALED]);
    assert_eq!(walk(&[22.0, 22.1, 21.0]), [LOST, HIDDEN]);
}

#[test]
fn a_body_starts_hidden_shows_at_once_and_hides_after_its_delay() {
    let (ahead, behind) = (Vec3::Z * 5.0, Vec3::Z * -5.0);
    let def = ProfileDef { hide_ticks: 3, ..thief(&[1.0]) };
    let mut sight = duel(View::new(10.0, 120.0), &def, behind);
    let path = [behind, ahead, behind, ahead, behind, behind, behind, behind];
    let expected: [&[_]; 8] =
        [&[], &[SEEN, REVEALED], &[LOST], &[SEEN], &[LOST], &[], &[HIDDEN], &[]];
    assert_eq!(path.map(|at| step_to(&mut sight, at)), expected);
}

#[test]
fn a_reused_id_is_a_new_body() {
    let mut sight = duel(View::new(10.0, 120.0), &thief(&[1.0]), Vec3::ZERO);
    step_to(&mut sight, Vec3::Z * 5.0);
    let profile = sight.add_profile(&thief(&[1.0])).unwrap();
    sight.remove(THIEF).unwrap();
    sight.insert(THIEF, profile, 0, Vec3::ZERO, Vec3::Z).unwrap();
    assert!(!sight.sees(GUARD, THIEF) && !sight.is_revealed(THIEF, 0));
    assert_eq!(step_to(&mut sight, Vec3::Z * 5.0), [LOST, HIDDEN, SEEN, REVEALED]);
}

#[test]
fn still_bodies_notice_a_door_in_the_same_update() {
    let mut sight = duel(View::new(10.0, 120.0), &thief(&[1.0]), Vec3::Z * 5.0);
    let shut = walls(&[(Vec3::Z * 3.0, vec3(4.0, 4.0, 0.1))]);
    (0..100).for_each(|_| sight.update(&shut));
    sight.update(&walls(&[]));
    assert_eq!(sight.events(), [SEEN, REVEALED]);
}

#[test]
fn bad_input_is_refused_by_name_and_changes_nothing() {
    let view = View::new(10.0, 120.0);
    let mut sight = duel(view, &thief(&[1.0]), Vec3::Z * 5.0);
    let mut refusal = |def| sight.add_profile(&def).unwrap_err().to_string();
    assert_eq!(refusal(guard(View::new(-1.0, 9.0))), "`range` must be from 0 to 100000, but is -1");
    assert!(
        refusal(guard(View { lose_fov: 90.0, ..view })).starts_with("`lose_fov` must be from 120")
    );
    assert!(refusal(thief(&[f32::NAN])).starts_with("`body_points`"));
    assert!(refusal(thief(&[])).ends_with("but has 0"));

    let profile = sight.add_profile(&thief(&[1.0])).unwrap();
    let mut insert = |id| sight.insert(id, profile, 0, Vec3::ZERO, Vec3::Z);
    assert_eq!(insert(THIEF), Err(SightError::IdInUse(THIEF)));
    assert_eq!(insert(u32::MAX), Err(SightError::IdTooLarge(u32::MAX)));
    let foreign = Sight::new().insert(0, profile, 0, Vec3::ZERO, Vec3::Z);
    assert_eq!(foreign, Err(SightError::UnknownProfile));
    assert!(matches!(sight.set_pose(THIEF, Vec3::NAN, Vec3::Z), Err(SightError::BadPosition(_))));
    for facing in [Vec3::ZERO, Vec3::NAN, Vec3::INFINITY] {
        assert!(matches!(sight.set_pose(THIEF, -Vec3::Z, facing), Err(SightError::BadFacing(_))));
    }
    assert_eq!(sight.remove(7), Err(SightError::UnknownId(7)));
    assert_eq!(sight.outline(THIEF, &walls(&[])), Err(SightError::NoView(THIEF)));
    sight.set_pose(GUARD, Vec3::ZERO, Vec3::Z * 1e-40).unwrap();
    sight.update(&walls(&[]));
    assert_eq!(sight.events(), [SEEN, REVEALED]);
}
