//! Queries on hand-made meshes.

use aggro_nav::{NavMesh, PolygonError};
use glam::{Vec2, Vec3, Vec3Swizzles, vec2, vec3};

fn slab(min: Vec2, max: Vec2, y: f32) -> [Vec3; 4] {
    [(min.x, min.y), (max.x, min.y), (max.x, max.y), (min.x, max.y)].map(|(x, z)| vec3(x, y, z))
}

/// An L whose arm meets the middle of an edge, under a deck.
fn corner_under_deck(origin: Vec2) -> NavMesh {
    NavMesh::from_polygons(&[
        slab(origin, origin + vec2(10.0, 2.0), 0.0),
        slab(origin + vec2(8.0, 2.0), origin + vec2(10.0, 10.0), 0.0),
        slab(origin, origin + vec2(4.0, 2.0), 3.0),
    ])
    .unwrap()
}

#[test]
fn nearest_picks_the_floor_and_the_island() {
    let mesh = corner_under_deck(Vec2::ZERO);
    assert_eq!(mesh.island_areas(), [36.0, 8.0]);
    let high = vec3(1.0, 2.0, 1.0);
    assert_eq!(mesh.nearest(high, 1.0).unwrap().position, vec3(1.0, 3.0, 1.0));
    assert_eq!(mesh.nearest_on(0, high, 5.0).unwrap().position, vec3(1.0, 0.0, 1.0));
    assert_eq!(mesh.nearest(vec3(6.0, 0.0, 3.0), 5.0).unwrap().position, vec3(6.0, 0.0, 2.0));
    for (point, reach) in [(high, 0.9), (high, -2.0), (high, f32::NAN), (Vec3::NAN, 9.0)] {
        assert_eq!(mesh.nearest(point, reach), None);
    }
}

#[test]
fn walks_graze_corners_and_slide_along_walls_also_far_out() {
    for origin in [Vec2::ZERO, vec2(5000.0, -5000.0)] {
        let mesh = corner_under_deck(origin);
        let start = mesh.point(0, origin + vec2(7.0, 1.0));
        assert_eq!(mesh.walk(start, origin + vec2(9.0, 3.0)).wall, None);
        let blocked = mesh.walk(start, origin + vec2(8.0, 3.0));
        assert_eq!((blocked.end - origin, blocked.wall.is_some()), (vec2(7.5, 2.0), true));
        let slid = |to: Vec2| mesh.slide(start, origin + to).position.xz() - origin;
        assert_eq!(slid(vec2(3.0, 5.0)), vec2(3.0, 2.0));
        assert_eq!(slid(vec2(-3.0, 5.0)), vec2(0.0, 2.0));
        assert_eq!(slid(Vec2::NAN), vec2(7.0, 1.0));
    }
}

#[test]
fn samples_are_uniform_within_the_rectangle() {
    let mesh = corner_under_deck(Vec2::ZERO);
    let sampler = mesh.sampler(vec2(2.0, 0.0), vec2(20.0, 6.0), Some(0)).unwrap();
    assert_eq!(sampler.area(), 24.0);
    let mut random = fastrand::Rng::with_seed(1);
    let points: Vec<_> =
        (0..3000).map(|_| sampler.sample([(); 3].map(|()| random.f32()))).collect();
    assert!(points.iter().all(|p| p.position.x >= 2.0 && p.position.z <= 6.0));
    assert!((900..1100).contains(&points.iter().filter(|p| p.position.z > 2.0).count()));
    assert!(mesh.sampler(vec2(0.0, 3.0), vec2(7.0, 9.0), None).is_none());
}

#[test]
fn a_polygon_without_area_is_refused() {
    let line = [Vec3::ZERO, Vec3::X, Vec3::Y];
    assert_eq!(NavMesh::from_polygons(&[line]), Err(PolygonError::BadPolygon(0)));
}
