//! Explanations and outlines.

use std::f32::consts::PI;

use glam::vec3;

use super::*;

#[test]
fn an_explanation_names_the_failed_test_with_its_numbers() {
    let wall = walls(&[(vec3(0.0, 0.7, 3.2), vec3(2.0, 1.4, 0.2))]);
    let explain = |points: &[f32], at, observer, target| {
        let sight = duel(View::new(10.0, 120.0), &thief(points), at);
        sight.explain(observer, target, &wall).unwrap().to_string()
    };
    assert_eq!(
        explain(&[1.7, 1.0], Vec3::Z * 6.0, GUARD, THIEF),
        "seen: 1 of 2 body points in view
  at height 1.70: in view, 6.0 m away, 1° off centre
  at height 1.00: blocked by `wall` at 3.1 m"
    );
    let at_eye_height = |at| explain(&[1.6], at, GUARD, THIEF);
    assert!(at_eye_height(Vec3::Z * 11.2).ends_with(": 11.2 m away, range 10"));
    assert!(at_eye_height(Vec3::Z * 10.002).ends_with(": 10.002 m away, range 10"));
    assert!(at_eye_height(Vec3::X).ends_with(": 90.0° off centre, beyond 60° (fov 120)"));
    assert_eq!(explain(&[1.0], Vec3::Z, THIEF, GUARD), "not seen: the observer has no sight");
    assert_eq!(explain(&[1.0], Vec3::Z, GUARD, GUARD), "not seen: the two are not enemies");
}

fn outline(view: View, facing: Vec3, walls: &RayTree) -> Vec<Vec3> {
    let mut sight = duel(view, &thief(&[1.0]), Vec3::ZERO);
    sight.set_pose(GUARD, Vec3::ZERO, facing).unwrap();
    sight.outline(GUARD, walls).unwrap()
}

#[test]
fn an_outline_has_the_true_corners_of_walls_and_shadows() {
    let room =
        walls(&[(Vec3::ZERO, Vec3::splat(12.0)), (vec3(0.0, 0.0, 3.5), vec3(2.0, 9.0, 1.0))]);
    let polygon = outline(View::new(20.0, 180.0), Vec3::Z, &room);
    let left = [(-6.0, 0.0), (-6.0, 6.0), (-2.0, 6.0), (-1.0, 3.0)];
    let right = left.iter().rev().map(|&(x, z)| (-x, z));
    let expected: Vec<_> = [(0.0, 0.0)].into_iter().chain(left).chain(right).collect();
    assert_eq!(polygon.len(), expected.len(), "{polygon:?}");
    for (corner, (x, z)) in polygon.into_iter().zip(expected) {
        assert!(corner.distance(vec3(x, 0.0, z)) < 0.005, "{corner} is not at {x}, {z}");
    }
}

#[test]
fn an_outline_in_the_open_has_the_area_of_its_sectors() {
    let cone = View::new(10.0, 90.0);
    for (view, facing, share) in [
        (cone, vec3(1.0, 0.0, -2.0), 0.25),
        (View::new(10.0, 360.0), Vec3::X, 1.0),
        (View::new(10.0, 360.0), Vec3::Y, 1.0),
        (View { near_range: 5.0, ..cone }, Vec3::Z, 0.25 + 0.75 / 4.0),
        (cone, Vec3::Y, 0.0),
    ] {
        let polygon = outline(view, facing, &walls(&[]));
        let edges = polygon.iter().zip(polygon.iter().cycle().skip(1));
        let area: f32 = edges.map(|(a, b)| a.cross(*b).y / 2.0).sum();
        assert!((area - share * PI * 100.0).abs() < 0.2, "{area} for {view:?}");
    }
}
