//! What a baked mesh promises, on small levels.

use aggro_nav::{BakeDef, NavMesh, NavPoint};
use aggro_space::{Blocks, Geometry, PartDef};
use glam::{Quat, Vec2, Vec3, Vec3Swizzles, vec2, vec3};

fn floor(side: f32) -> Geometry {
    let mut level = Geometry::new();
    level.add_floor(side, side).unwrap();
    level
}

fn add_block(level: &mut Geometry, def: impl Into<PartDef>, min: Vec3, max: Vec3) {
    level.add_box(def, min.midpoint(max), max - min).unwrap();
}

fn add_quad(level: &mut Geometry, corners: [Vec3; 4]) {
    level.add_mesh("", &corners, &[[0, 1, 2], [0, 2, 3]]).unwrap();
}

/// A sheet from z = -2 to 2 that runs between two (x, y) points.
fn add_ramp(level: &mut Geometry, from: Vec2, to: Vec2) {
    add_quad(level, [from.extend(-2.0), from.extend(2.0), to.extend(2.0), to.extend(-2.0)]);
}

/// The same triangles as one hollow mesh, moved.
fn as_mesh(level: &Geometry, place: impl Fn(Vec3) -> Vec3) -> Geometry {
    let vertices: Vec<Vec3> = level.vertices().iter().map(|&vertex| place(vertex)).collect();
    let mut mesh = Geometry::new();
    mesh.add_mesh("", &vertices, level.triangles()).unwrap();
    mesh
}

fn bake(level: &Geometry) -> NavMesh {
    NavMesh::bake(level, &BakeDef::default()).unwrap()
}

fn at(mesh: &NavMesh, point: Vec3) -> NavPoint {
    mesh.nearest(point, 0.05).unwrap_or_else(|| panic!("no ground at {point}"))
}

fn joined(mesh: &NavMesh, a: Vec3, b: Vec3) -> bool {
    mesh.island_of(at(mesh, a)) == mesh.island_of(at(mesh, b))
}

/// Checks whether a body can get from `a` to `b`: in the level as it is, and as a hollow mesh that
/// is turned and moved up to 5 km.
#[track_caller]
fn assert_way(level: &Geometry, a: Vec3, b: Vec3, expected: bool) {
    assert_eq!(joined(&bake(level), a, b), expected);
    let mut random = fastrand::Rng::with_seed(3);
    for round in 0..12 {
        let turn = Quat::from_rotation_y(if round == 0 { 0.0 } else { random.f32() * 6.3 });
        let shift = vec3(random.f32(), 0.01, -random.f32()) * [7.0, 5000.0][round % 2];
        let place = |point: Vec3| turn * point + shift;
        let mesh = bake(&as_mesh(level, place));
        assert_eq!(joined(&mesh, place(a), place(b)), expected, "round {round}");
    }
}

#[test]
fn a_bare_floor_of_any_size_is_one_polygon_at_its_own_height() {
    for side in [2.0, 60.0, 16_000.0] {
        let mesh = bake(&floor(side));
        assert_eq!(mesh.polygon_count(), 1);
        let corner = mesh.nearest(vec3(side, 1.0, side), f32::INFINITY).unwrap().position;
        assert!((corner.x - (side / 2.0 - 0.4)).abs() < 0.002 && corner.y == 0.0, "{corner}");
    }
}

#[test]
fn a_step_is_climbed_up_to_and_including_the_limit() {
    for (rise, expected) in [(0.05, true), (0.4, true), (0.42, false), (0.6, false)] {
        let mut level = floor(20.0);
        add_block(&mut level, "", vec3(0.0, 0.0, -3.0), vec3(6.0, rise, 3.0));
        assert_way(&level, vec3(-3.0, 0.0, 0.0), vec3(3.0, rise, 0.0), expected);
    }
}

#[test]
fn a_slope_is_climbed_up_to_and_including_the_limit() {
    for (degrees, expected) in [(10.0_f32, true), (45.0, true), (47.0, false), (55.0, false)] {
        let run = 3.0 / degrees.to_radians().tan();
        let mut level = floor(60.0);
        add_ramp(&mut level, vec2(0.0, 0.0), vec2(run, 3.0));
        add_ramp(&mut level, vec2(run, 3.0), vec2(run + 4.0, 3.0));
        assert_way(&level, vec3(-3.0, 0.0, 0.0), vec3(run + 2.0, 3.0, 0.0), expected);
    }
}

#[test]
fn stairs_of_every_build_lead_up() {
    for (rise, tread) in [(0.15, 0.15), (0.2, 0.3), (0.4, 0.25), (0.4, 0.5)] {
        // Columns, stacked slabs, and loose treads with slits between them.
        for build in 0..3 {
            let mut level = floor(30.0);
            let (top, end) = (16.0 * rise, 16.0 * tread);
            for step in (0..16).map(|step| step as f32) {
                let (x, y) = (step * tread, (step + 1.0) * rise);
                let (bottom, back) =
                    [(0.0, x + tread), (y - rise, end), (y - 0.05, x + tread - 0.02)][build];
                add_block(&mut level, "", vec3(x, bottom, -0.75), vec3(back, y, 0.75));
            }
            add_block(&mut level, "", vec3(end, top - 0.2, -2.0), vec3(end + 4.0, top, 2.0));
            assert_way(&level, vec3(-3.0, 0.0, 0.0), vec3(end + 2.0, top, 0.0), true);
            at(&bake(&level), vec3(7.5 * tread, 8.0 * rise, 0.0));
        }
    }
}

#[test]
fn a_wall_with_narrow_ledges_is_no_staircase() {
    let mut level = floor(20.0);
    for step in (0..8).map(|step| step as f32) {
        add_block(
            &mut level,
            "",
            vec3(step * 0.05, 0.0, -3.0),
            vec3(6.0, 0.35 * (step + 1.0), 3.0),
        );
    }
    assert_way(&level, vec3(-3.0, 0.0, 0.0), vec3(3.0, 2.8, 0.0), false);
}

#[test]
fn a_body_does_not_sink_between_the_planks_of_a_low_deck() {
    for slit in [0.001, 0.03, 0.15] {
        let mut level = floor(20.0);
        add_ramp(&mut level, vec2(-4.0, 0.0), vec2(0.0, 1.0));
        for x in (0..12).map(|plank| plank as f32 * 0.5) {
            add_block(&mut level, "", vec3(x + slit, 0.9, -2.0), vec3(x + 0.5, 1.0, 2.0));
        }
        assert_way(&level, vec3(-6.0, 0.0, 0.0), vec3(5.25, 1.0, 0.0), true);
        at(&bake(&level), vec3(3.0 + slit / 2.0, 1.0, 0.0));
    }
}

#[test]
fn a_body_fits_through_a_door_that_is_wider_than_itself() {
    for (width, lintel, expected) in [
        (1.2, 2.0, true),
        (0.9, 1.8, true),
        (0.6, 2.0, false),
        (0.78, 2.0, false),
        (2.0, 1.7, false),
    ] {
        for thickness in [0.001, 0.2, 3.0] {
            let mut level = floor(20.0);
            add_block(&mut level, "", vec3(0.0, 0.0, -10.0), vec3(thickness, 3.0, 0.0));
            add_block(&mut level, "", vec3(0.0, 0.0, width), vec3(thickness, 3.0, 10.0));
            add_block(&mut level, "", vec3(0.0, lintel, 0.0), vec3(thickness, 3.0, width));
            assert_way(&level, vec3(-5.0, 0.0, 0.0), vec3(5.0, 0.0, 0.0), expected);
        }
    }
}

#[test]
fn a_body_keeps_its_radius_from_a_wall_and_little_more() {
    for height in [0.5, 3.0] {
        let mut level = floor(20.0);
        add_block(&mut level, "", vec3(-1.0, 0.0, -2.0), vec3(1.0, height, 2.0));
        let mesh = bake(&level);
        for degrees in 0..360 {
            let out = Vec2::from_angle((degrees as f32).to_radians()) * 5.0;
            let stop = mesh.walk(at(&mesh, vec3(out.x, 0.0, out.y)), Vec2::ZERO).end;
            let clearance = stop.distance(stop.clamp(vec2(-1.0, -2.0), vec2(1.0, 2.0)));
            assert!((0.398..0.44).contains(&clearance), "{clearance} at {degrees}");
        }
    }
}

#[test]
fn a_needle_and_a_sheet_without_thickness_are_obstacles() {
    let mut level = floor(20.0);
    let needle = [vec3(3.0, 0.0, 3.0), vec3(3.001, 0.0, 3.0), vec3(3.0, 2.0, 3.0)];
    level.add_mesh("", &needle, &[[0, 1, 2]]).unwrap();
    assert_eq!(bake(&level).nearest(needle[0], 0.39), None);
    add_quad(
        &mut level,
        [(0.0, -10.0), (0.0, 10.0), (1.0, 10.0), (1.0, -10.0)].map(|(y, z)| vec3(0.0, y, z)),
    );
    assert_way(&level, vec3(-5.0, 0.0, 0.0), vec3(5.0, 0.0, 0.0), false);
}

#[test]
fn a_bridge_has_ground_on_its_deck_and_beneath() {
    let mut level = floor(40.0);
    add_block(&mut level, "", vec3(-4.0, 2.3, -2.0), vec3(4.0, 2.5, 2.0));
    add_ramp(&mut level, vec2(-10.0, 0.0), vec2(-4.0, 2.5));
    assert_way(&level, Vec3::ZERO, vec3(0.0, 2.5, 0.0), true);
    let mesh = bake(&level);
    for (from, y) in [(vec3(-12.0, 0.0, 0.0), 2.5), (vec3(0.0, 0.0, 9.0), 0.0)] {
        assert_eq!(mesh.slide(at(&mesh, from), Vec2::ZERO).position, Vec3::Y * y);
    }
}

#[test]
fn a_crack_is_stepped_over_unless_it_is_wide_or_has_a_wall_in_it() {
    for (width, has_wall, expected) in [(0.1, false, true), (0.1, true, false), (0.5, false, false)]
    {
        let mut level = Geometry::new();
        add_ramp(&mut level, vec2(-5.0, 0.0), vec2(0.0, 0.0));
        add_ramp(&mut level, vec2(width, 0.2), vec2(5.0, 0.2));
        if has_wall {
            add_block(&mut level, "", vec3(0.04, -1.0, -2.0), vec3(0.06, 2.0, 2.0));
        }
        assert_way(&level, vec3(-3.0, 0.0, 0.0), vec3(3.0, 0.2, 0.0), expected);
    }
}

#[test]
fn a_step_without_headroom_is_a_wall() {
    let mut level = floor(20.0);
    add_block(&mut level, "", vec3(0.0, 0.0, -10.0), vec3(2.0, 0.3, 10.0));
    add_block(&mut level, "", vec3(-1.0, 1.9, -10.0), vec3(3.0, 2.0, 10.0));
    assert_way(&level, vec3(-5.0, 0.0, 0.0), vec3(5.0, 0.0, 0.0), false);
}

#[test]
fn there_is_no_ground_inside_boxes() {
    for bottom in [0.0, -1.0] {
        let mut level = floor(40.0);
        add_block(&mut level, "", vec3(-5.0, bottom, -5.0), vec3(5.0, 9.0, 5.0));
        add_block(&mut level, "", vec3(-3.0, bottom, -3.0), vec3(8.0, 3.0, 3.0));
        let mesh = bake(&level);
        assert_eq!(mesh.nearest(Vec3::Y, 5.3), None);
        assert_eq!(mesh.island_areas().len(), 3);
    }
}

#[test]
fn parts_obstruct_and_carry_as_they_are_defined() {
    let mut level = floor(40.0);
    let smoke = PartDef { blocks: Blocks::SIGHT, ..PartDef::default() };
    add_block(&mut level, smoke, vec3(-9.0, 0.0, -2.0), vec3(-5.0, 2.0, 2.0));
    let bed = PartDef { walkable: false, ..PartDef::default() };
    add_block(&mut level, bed, vec3(-2.0, 0.0, -2.0), vec3(2.0, 0.2, 2.0));
    let mesh = bake(&level);
    at(&mesh, vec3(-7.0, 0.0, 0.0));
    assert_eq!(mesh.nearest(Vec3::ZERO, 2.39), None);
    assert_eq!(mesh.island_areas().len(), 1);
}

/// Rolling ground with enough triangles for several tiles, and boxes all over it.
fn hills() -> (Geometry, impl Fn(Vec2) -> f32) {
    let height = |at: Vec2| 3.0 * (at.x / 9.0).sin() * (at.y / 11.0).cos();
    let vertex = |i: u32| vec2((i % 81) as f32, (i / 81) as f32);
    let vertices: Vec<_> = (0..81 * 81).map(vertex).map(|v| vec3(v.x, height(v), v.y)).collect();
    let cells = (0..80 * 80).map(|cell| cell + cell / 80);
    let triangles: Vec<_> = cells.flat_map(|i| [[i, i + 81, i + 82], [i, i + 82, i + 1]]).collect();
    let mut level = Geometry::new();
    level.add_mesh("", &vertices, &triangles).unwrap();
    let mut random = fastrand::Rng::with_seed(5);
    for _ in 0..60 {
        let center = vec3(random.f32(), 0.0, random.f32()) * 80.0;
        level.add_box("", center, vec3(2.0, 20.0, 3.0)).unwrap();
    }
    (level, height)
}

#[test]
fn heights_follow_rolling_ground_across_tiles() {
    let (level, height) = hills();
    let mesh = bake(&level);
    let sampler = mesh.sampler(Vec2::ZERO, Vec2::splat(80.0), Some(0)).unwrap();
    assert!(sampler.area() > 5400.0);
    let mut random = fastrand::Rng::with_seed(6);
    for _ in 0..2000 {
        let point = sampler.sample([(); 3].map(|()| random.f32())).position;
        assert!((point.y - height(point.xz())).abs() < 0.03, "{point}");
    }
}

#[test]
fn nearest_equals_a_search_of_every_polygon() {
    let mesh = bake(&hills().0);
    let mut random = fastrand::Rng::with_seed(7);
    for _ in 0..1000 {
        let point = vec3(random.f32(), random.f32(), random.f32()) * vec3(90.0, 14.0, 90.0) - 3.0;
        let distance = |polygon| {
            let edges = mesh.edges(polygon).map(|e| (e.start.xz(), e.end.xz() - e.start.xz()));
            let is_over = edges.clone().all(|(a, along)| along.perp_dot(point.xz() - a) >= 0.0);
            let share = |a, along: Vec2| along.dot(point.xz() - a) / along.length_squared();
            let rim = edges.map(|(a, along)| a + along * share(a, along).clamp(0.0, 1.0));
            let away = |at: &Vec2| at.distance(point.xz());
            let at =
                rim.chain(is_over.then_some(point.xz())).min_by(|a, b| away(a).total_cmp(&away(b)));
            mesh.point(polygon, at.unwrap()).position.distance(point)
        };
        let least = (0..mesh.polygon_count()).map(distance).fold(f32::MAX, f32::min);
        for reach in [least + 0.01, f32::INFINITY] {
            let found = mesh.nearest(point, reach).unwrap().position;
            assert!((found.distance(point) - least).abs() < 1e-3, "{point}");
        }
        assert_eq!(mesh.nearest(point, least - 0.01), None);
    }
}

#[test]
fn the_mesh_is_the_same_at_any_thread_count() {
    let level = hills().0;
    let pool = |threads| rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
    assert!(pool(1).install(|| bake(&level)) == pool(3).install(|| bake(&level)));
}

#[test]
fn a_level_without_ground_says_what_to_try() {
    let message = |level: &Geometry, def| NavMesh::bake(level, &def).unwrap_err().to_string();
    let moved = |place: fn(Vec3) -> Vec3| as_mesh(&floor(20.0), place);
    for (level, advice) in [
        (Geometry::new(), "no triangles"),
        (moved(|v| v * 0.01), "scale"),
        (moved(|v| v.zyx()), "winding"),
        (moved(|v| vec3(v.x, -v.z, v.y)), "Z-up"),
    ] {
        let message = message(&level, BakeDef::default());
        assert!(message.contains(advice), "{message}");
    }
    let def = BakeDef { radius: f32::NAN, ..BakeDef::default() };
    assert_eq!(message(&floor(9.0), def), "the body's radius must be from 0 to 100, but is NaN");
}

#[test]
fn a_very_long_and_narrow_floor_bakes() {
    let mut level = Geometry::new();
    level.add_floor(2000.0, 1.5).unwrap();
    assert!((bake(&level).island_areas()[0] - 2000.0 * 0.7).abs() < 20.0);
}

#[test]
fn a_long_slanting_ramp_over_a_floor_is_cut_up_only_along_its_foot() {
    let mut level = floor(900.0);
    let ramp =
        [(-300.0, 0.0, -300.0), (-350.0, 30.0, -250.0), (250.0, 30.0, 350.0), (300.0, 0.0, 300.0)];
    level.add_mesh("ramp", &ramp.map(Vec3::from), &[[0, 1, 2], [0, 2, 3]]).unwrap();
    let mesh = bake(&level);
    assert!(mesh.polygon_count() < 10_000, "{}", mesh.polygon_count());
    assert_eq!(mesh.island_of(mesh.nearest(vec3(-25.0, 15.0, 25.0), 0.1).unwrap()), 0);
}

#[test]
fn a_detailed_miniature_is_refused_without_a_bake() {
    let mut level = floor(2.0);
    for step in 0..500 {
        level.add_box("", Vec3::splat(step as f32 / 1000.0), Vec3::splat(0.01)).unwrap();
    }
    let message = NavMesh::bake(&level, &BakeDef::default()).unwrap_err().to_string();
    assert!(message.contains("6002 triangles span only"), "{message}");
}
