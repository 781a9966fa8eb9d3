//! Doors and obstacles in a mesh, against fresh bakes.

use std::sync::Arc;

use aggro_nav::{BakeDef, NavMesh, PathFinder};
use aggro_space::{Blocks, Geometry, PartDef};
use fastrand::Rng;
use glam::{Quat, Vec2, Vec3, Vec3Swizzles, vec2, vec3};

fn bake(level: &Geometry) -> NavMesh {
    NavMesh::bake(level, &BakeDef::default()).unwrap()
}

fn door() -> PartDef {
    PartDef { door: true, ..PartDef::default() }
}

fn unwalkable() -> PartDef {
    PartDef { walkable: false, ..PartDef::default() }
}

fn floor(side: f32) -> Geometry {
    let mut level = Geometry::new();
    level.add_floor(side, side).unwrap();
    level
}

fn block(center: Vec3, size: Vec3) -> Option<Arc<Geometry>> {
    let mut block = Geometry::new();
    block.add_box("", center, size).unwrap();
    Some(Arc::new(block))
}

/// Returns how many updates it took.
fn settle(mesh: &mut NavMesh) -> usize {
    (1..).find(|_| !mesh.update()).unwrap()
}

fn island(mesh: &NavMesh, point: Vec3) -> Option<u32> {
    mesh.nearest(point, 0.05).map(|point| mesh.island_of(point))
}

/// Checks that polygons are convex, that neighbours agree, and that islands are what is connected.
#[track_caller]
fn assert_sound(mesh: &NavMesh) {
    let island_of = |polygon| mesh.island_of(mesh.point(polygon, Vec2::ZERO));
    let mut areas = vec![None; mesh.island_areas().len()];
    let mut seen: Vec<bool> = (0..mesh.polygon_count()).map(|p| mesh.edges(p).len() == 0).collect();
    for first in 0..mesh.polygon_count() {
        if seen[first as usize] {
            continue;
        }
        let (mut open, mut area) = (vec![first], 0.0);
        while let Some(polygon) = open.pop() {
            if std::mem::replace(&mut seen[polygon as usize], true) {
                continue;
            }
            assert_eq!(island_of(polygon), island_of(first));
            for edge in mesh.edges(polygon) {
                let [a, b] = [edge.start, edge.end].map(|end| end.xz().as_dvec2());
                area += a.perp_dot(b) / 2.0;
                let mut corners = mesh.edges(polygon).map(|edge| edge.start.xz().as_dvec2());
                assert!(a != b && corners.all(|c| (b - a).perp_dot(c - a) >= -1e-9), "{a} {b}");
                let Some(other) = edge.neighbour else { continue };
                assert!(mesh.edges(other).any(|twin| twin.neighbour == Some(polygon)
                    && [twin.end.xz(), twin.start.xz()] == [edge.start.xz(), edge.end.xz()]));
                open.push(other);
            }
        }
        assert_eq!(areas[island_of(first) as usize].replace(area), None, "two islands are one");
    }
    for (found, &listed) in areas.iter().zip(mesh.island_areas()) {
        assert!((found.unwrap() as f32 - listed).abs() < 0.01 + listed * 2e-7);
    }
    assert!(mesh.island_areas().is_sorted_by(|a, b| a >= b));
}

/// Checks that both have the same ground and the same walls, but for the tolerance of a bake.
#[track_caller]
fn assert_alike(a: &NavMesh, b: &NavMesh, rng: &mut Rng) {
    for (one, other) in [(a, b), (b, a)] {
        let sampler = one.sampler(Vec2::MIN, Vec2::MAX, None).unwrap();
        for _ in 0..400 {
            let point = sampler.sample([(); 3].map(|()| rng.f32()));
            let (at, way) = (point.position.xz(), Vec2::from_angle(rng.f32() * 6.3));
            let sides = [way, way.perp(), -way, -way.perp()].map(|side| side * 0.15);
            let stands_free = |side: Vec2| one.walk(point, at + side).wall.is_none();
            if !sides.into_iter().all(stands_free) {
                continue;
            }
            let twin = other.nearest(point.position, 0.05);
            let twin = twin.unwrap_or_else(|| panic!("no ground at {}", point.position));
            let goes = |side: Vec2| one.walk(one.slide(point, at + side), at + side + way * 4.0);
            if sides.into_iter().chain([Vec2::ZERO]).all(|side| goes(side).wall.is_none()) {
                assert_eq!(other.walk(twin, at + way * 4.0).wall, None, "from {at} along {way}");
            }
        }
    }
}

/// A box, a turned box, two crossed boxes as one mesh, or a bare sheet.
#[derive(Clone, Copy)]
struct Thing {
    center: Vec3,
    size: Vec3,
    turn: f32,
    kind: u8,
}

impl Thing {
    fn random(origin: Vec3, rng: &mut Rng) -> Self {
        let [x, y, z, width, height, depth, turn] = [(); 7].map(|()| rng.f32());
        // Clear of head and foot height, where a centimetre decides about metres of sloping ground.
        let y = if y < 0.8 { 0.4 + y / 2.0 } else { 4.2 };
        let center = origin + vec3(x * 26.0 - 13.0, y, z * 26.0 - 13.0);
        let size = vec3(0.1 + 12.0 * width.powi(3), 0.5 + 3.0 * height, 0.1 + 3.0 * depth.powi(2));
        Self { center, size, turn: turn * 6.3, kind: rng.u8(..4) }
    }

    fn add_to(&self, level: &mut Geometry, def: PartDef) {
        if self.kind == 0 {
            return level.add_box(def, self.center, self.size).unwrap();
        }
        let mut shape = Geometry::new();
        // Thin, because a bake finds ground inside a mesh that has room for it.
        let size = self.size.with_z(self.size.z.min(0.6));
        shape.add_box("", Vec3::ZERO, size).unwrap();
        if self.kind == 2 {
            shape.add_box("", Vec3::ZERO, size.zyx()).unwrap();
        }
        let place = |&vertex: &Vec3| self.center + Quat::from_rotation_y(self.turn) * vertex;
        let vertices: Vec<Vec3> = shape.vertices().iter().map(place).collect();
        let triangles = if self.kind == 3 { &shape.triangles()[8..10] } else { shape.triangles() };
        level.add_mesh(def, &vertices, triangles).unwrap();
    }
}

/// Flat or rolling ground with some walls, in one tile or several.
fn terrain(origin: Vec3, roll: f32, rng: &mut Rng) -> Geometry {
    let side = [10, 50][rng.usize(..2)];
    let row = side + 1;
    let vertex = |i: u32| {
        let [x, z] = [i % row, i / row].map(|at| at as f32 * 30.0 / side as f32 - 15.0);
        origin + vec3(x, roll * (x / 5.0).sin() * (z / 6.0).cos(), z)
    };
    let halves = |i: u32| [[i, i + row, i + row + 1], [i, i + row + 1, i + 1]];
    let triangles: Vec<_> = (0..side * side).flat_map(|cell| halves(cell + cell / side)).collect();
    let mut level = Geometry::new();
    level.add_mesh("", &(0..row * row).map(vertex).collect::<Vec<_>>(), &triangles).unwrap();
    (0..rng.u32(..10)).for_each(|_| Thing::random(origin, rng).add_to(&mut level, unwalkable()));
    level
}

#[test]
fn any_changes_leave_the_ground_of_a_fresh_bake() {
    (0..12).for_each(|seed| change_at_random(seed, false));
}

#[test]
fn any_changes_to_a_crowded_floor_leave_the_ground_of_a_fresh_bake() {
    (0..6).for_each(|seed| change_at_random(seed, true));
}

fn change_at_random(seed: u64, is_crowded: bool) {
    println!("seed {seed}");
    let rng = &mut Rng::with_seed(seed);
    let origin = vec3(4000.0, 10.0, -3000.0) * [0.0, 0.05, 1.0][seed as usize % 3];
    let mut fixed = terrain(origin, (seed % 2) as f32 * 0.5, rng);
    if is_crowded && seed < 3 {
        fixed = Geometry::new();
        fixed.add_box("", origin - Vec3::Y * 0.5, vec3(30.0, 1.0, 30.0)).unwrap();
    }
    let mut doors = [(); 12].map(|()| (Thing::random(origin, rng), false));
    let mut obstacles = vec![None; if is_crowded { 150 } else { 20 }];
    let mut level = fixed.clone();
    doors.iter().for_each(|(thing, _)| thing.add_to(&mut level, door()));
    let mut mesh = bake(&level);
    let at_first = mesh.clone();
    for round in 1..=60 {
        if rng.bool() {
            let index = rng.usize(..doors.len());
            doors[index].1 ^= true;
            mesh.set_door(fixed.parts().len() + index, doors[index].1);
        } else {
            for _ in 0..if is_crowded { rng.u32(..20) } else { 1 } {
                let (id, mut geometry) = (rng.usize(..obstacles.len()), Geometry::new());
                obstacles[id] = (rng.u8(..4) > 0).then(|| Thing::random(origin, rng));
                if is_crowded
                    && id > 5
                    && let Some(thing) = &mut obstacles[id]
                {
                    thing.size = thing.size.min(vec3(0.6, 9.0, 0.6));
                }
                obstacles[id].inspect(|thing| thing.add_to(&mut geometry, unwalkable()));
                mesh.set_obstacle(id as u32, obstacles[id].map(|_| Arc::new(geometry)));
            }
        }
        if rng.bool() {
            mesh.update();
        }
        assert_sound(&mesh);
        if round % 15 == 0 {
            let mut fresh = fixed.clone();
            let shut = doors.iter().filter(|door| !door.1).map(|door| &door.0);
            let things = shut.chain(obstacles.iter().flatten());
            things.for_each(|thing| thing.add_to(&mut fresh, unwalkable()));
            settle(&mut mesh);
            assert_alike(&mesh, &bake(&fresh), rng);
        }
    }
    (0..obstacles.len() as u32).for_each(|id| mesh.set_obstacle(id, None));
    (0..level.parts().len()).for_each(|part| mesh.set_door(part, false));
    settle(&mut mesh);
    assert_eq!(mesh.polygons().count(), at_first.polygons().count());
    assert_eq!(mesh.island_areas().len(), at_first.island_areas().len());
}

#[test]
fn a_way_through_overlapping_doors_needs_both_open() {
    let mut level = floor(200.0);
    level.add_box(door(), vec3(0.0, 1.0, 0.0), vec3(300.0, 2.0, 0.2)).unwrap();
    level.add_box(door(), vec3(0.0, 1.0, 0.3), vec3(300.0, 2.0, 0.2)).unwrap();
    level.add_box(PartDef { blocks: Blocks::SIGHT, ..door() }, Vec3::Z * 5.0, Vec3::ONE).unwrap();
    let mut mesh = bake(&level);
    let [from, to] = [-5.0, 5.0].map(|z| mesh.nearest(Vec3::Z * z, 0.0).unwrap());
    for (part, open, expected) in [(1, true, false), (2, true, true), (1, false, false)] {
        mesh.set_door(part, open);
        assert_eq!(PathFinder::new().find(&mesh, from, to, &mut Vec::new()), expected);
        assert_eq!(mesh.walk(from, to.position.xz()).wall.is_none(), expected);
        assert_eq!(mesh.nearest(Vec3::ZERO, 0.1).is_some(), open && expected);
        assert_eq!(mesh.island_areas().len(), if expected { 1 } else { 2 });
    }
    let before = mesh.revision();
    [0, 3, 99].into_iter().for_each(|part| mesh.set_door(part, true));
    assert_eq!(mesh.revision(), before);
}

#[test]
fn doors_on_stairs_and_upstairs_leave_the_floor_below_alone() {
    let mut level = floor(40.0);
    level.add_box("deck", vec3(0.0, 2.9, 0.0), vec3(16.0, 0.2, 4.0)).unwrap();
    for step in 0..12 {
        let (x, top) = (8.25 + 0.5 * step as f32, 3.0 - 0.25 * step as f32);
        level.add_box("stair", vec3(x, top / 2.0, 0.0), vec3(0.5, top, 4.0)).unwrap();
    }
    level.add_box(door(), vec3(0.0, 4.0, 0.0), vec3(0.1, 2.0, 4.0)).unwrap();
    level.add_box(door(), vec3(10.25, 3.0, 0.0), vec3(0.1, 2.0, 4.0)).unwrap();
    let mut mesh = bake(&level);
    for (upstairs, on_stairs) in [(false, false), (true, false), (false, true), (true, true)] {
        mesh.set_door(14, upstairs);
        mesh.set_door(15, on_stairs);
        assert_sound(&mesh);
        assert_eq!(island(&mesh, Vec3::ZERO), Some(0));
        assert_eq!(island(&mesh, vec3(5.0, 3.0, 0.0)) == Some(0), on_stairs);
        assert_eq!(island(&mesh, vec3(-5.0, 3.0, 0.0)) == Some(0), on_stairs && upstairs);
    }
}

#[test]
fn there_is_no_ground_in_or_on_an_obstacle() {
    let mut cross = Geometry::new();
    cross.add_box("", Vec3::Y, vec3(20.0, 9.0, 6.0)).unwrap();
    cross.add_box("", Vec3::Y, vec3(6.0, 9.0, 20.0)).unwrap();
    let mut closed = Geometry::new();
    closed.add_mesh("", cross.vertices(), cross.triangles()).unwrap();
    for obstacle in [cross, closed] {
        let mut mesh = bake(&floor(40.0));
        mesh.set_obstacle(7, Some(Arc::new(obstacle)));
        assert_eq!(settle(&mut mesh), 1);
        assert_eq!(mesh.island_areas().len(), 1);
        assert_eq!(mesh.nearest(Vec3::ZERO, 4.5), None);
        assert_eq!(island(&mesh, vec3(4.0, 0.0, 4.0)), Some(0));
    }
}

#[test]
fn what_is_low_overhead_or_no_bar_to_moving_changes_nothing() {
    let mut obstacle = Geometry::new();
    obstacle.add_box("mat", Vec3::ZERO, vec3(2.0, 0.6, 2.0)).unwrap();
    obstacle.add_box("beam", Vec3::Y * 2.5, Vec3::ONE).unwrap();
    obstacle.add_box(PartDef { blocks: Blocks::SIGHT, ..door() }, Vec3::Y, Vec3::ONE).unwrap();
    let mut mesh = bake(&floor(20.0));
    mesh.set_obstacle(0, Some(Arc::new(obstacle)));
    settle(&mut mesh);
    assert_eq!(mesh.revision(), 0);
}

#[test]
fn many_obstacles_take_turns_and_a_moving_one_uses_no_more_memory() {
    let mut level = floor(120.0);
    let place = |i: u32| vec3((i % 10) as f32 - 4.5, 0.0, (i / 10) as f32 - 4.5) * 10.0;
    (0..100).for_each(|i| level.add_box("", place(i), vec3(1.0, 9.0, 1.0)).unwrap());
    let mut mesh = bake(&level);
    let snapshot = mesh.clone();
    (0..100).for_each(|i| mesh.set_obstacle(i, block(place(i) + 3.0 * Vec3::X, Vec3::splat(2.0))));
    assert!(mesh.update());
    let mut counts = Vec::new();
    for tick in 0..300 {
        let at = Vec2::from_angle((tick % 100) as f32 * 0.063) * 20.0;
        mesh.set_obstacle(u32::MAX, block(vec3(at.x, 0.0, at.y), Vec3::splat(2.0)));
        mesh.update();
        counts.push(mesh.polygon_count());
        let is_gone = |i| island(&mesh, place(i) + 3.0 * Vec3::X).is_none();
        assert!(tick < 40 || (0..100).all(is_gone));
    }
    assert_eq!(counts[199], counts[299]);
    assert_sound(&mesh);
    assert_eq!(snapshot, bake(&level));
}

#[test]
fn a_point_whose_ground_has_gone_leads_nowhere() {
    let mut mesh = bake(&floor(20.0));
    let [under, left, right] = [0.0, -5.0, 5.0].map(|x| mesh.nearest(Vec3::X * x, 0.0).unwrap());
    mesh.set_obstacle(0, block(Vec3::ZERO, Vec3::splat(2.0)));
    settle(&mut mesh);
    assert_eq!(mesh.relocate(under), None);
    assert_eq!(mesh.slide(left, vec2(5.0, 0.0)).position, left.position);
    let (mut finder, mut path) = (PathFinder::new(), Vec::new());
    assert!(!finder.find(&mesh, under, right, &mut path));
    assert!(finder.find(&mesh, left, right, &mut path) && path.len() > 2);
}

#[test]
fn a_change_to_a_crowded_floor_replaces_few_polygons() {
    let outlines = |mesh: &NavMesh| -> Vec<Vec<Vec3>> {
        let corners = |polygon| mesh.edges(polygon).map(|edge| edge.start).collect();
        (0..mesh.polygon_count()).map(corners).collect()
    };
    // The last crowd stands along the line at which the floor is first halved.
    for (side, spread) in [(100.0, [48.0; 2]), (16e3, [7900.0; 2]), (16e3, [3.0, 2000.0])] {
        let (rng, mut mesh) = (&mut Rng::with_seed(1), bake(&floor(side)));
        let mut place = || vec3(1.0 + rng.f32() * spread[0], 0.0, rng.f32() * spread[1]);
        let mut places: Vec<Vec3> = (0..600).map(|_| place()).collect();
        let size = vec3(0.5, 2.0, 0.5);
        let is_cut = |mesh: &NavMesh, at: &Vec3| island(mesh, *at).is_none();
        (0..5).for_each(|id| mesh.set_obstacle(id, block(places[id as usize], size)));
        settle(&mut mesh);
        (0..).zip(&places).for_each(|(id, &at)| mesh.set_obstacle(id, block(at, size)));
        let mut count = mesh.polygon_count();
        while mesh.update() {
            assert!(mesh.polygon_count() < count + 300, "one update did too much");
            assert!(places[..5].iter().all(|at| is_cut(&mesh, at)), "an old crate came and went");
            count = mesh.polygon_count();
        }
        for (id, at) in (0..20).zip(&mut places) {
            let before = outlines(&mesh);
            *at = place();
            mesh.set_obstacle(id, block(*at, size));
            assert!(settle(&mut mesh) <= 4);
            let changed = outlines(&mesh).iter().zip(&before).filter(|(a, b)| a != b).count();
            assert!(changed < 600, "{changed} of {} polygons", before.len());
        }
        assert_sound(&mesh);
        assert!(places.iter().all(|at| is_cut(&mesh, at)));
        (0..600).for_each(|id| mesh.set_obstacle(id, None));
        settle(&mut mesh);
        assert_eq!(mesh.polygons().count(), bake(&floor(side)).polygons().count());
    }
}
