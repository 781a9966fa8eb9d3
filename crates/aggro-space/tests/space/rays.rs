//! The ray tree gives the answers of exact arithmetic, at every SIMD level.

use aggro_space::{Blocks, Geometry, Line, LineTest, PartDef, RayTree, Vec3, simd_levels};
use fastrand::Rng;
use glam::{I64Vec3, vec3};

const FAR_AWAY: Vec3 = vec3(5000.0, 0.0, -5000.0);

fn line(from: Vec3, to: Vec3) -> Line {
    Line { from, to }
}

fn scatter(rng: &mut Rng, side: f32) -> Vec3 {
    (vec3(rng.f32(), rng.f32(), rng.f32()) - 0.5) * side
}

fn lattice_point(rng: &mut Rng, reach: i32) -> Vec3 {
    Vec3::from_array([(); 3].map(|()| rng.i32(-reach..=reach) as f32))
}

/// The answers to `lines`, on which all SIMD levels and `first_hit` agree.
fn blocked(level: &Geometry, lines: &[Line], blocks: Blocks) -> Vec<bool> {
    let tree = RayTree::new(level);
    let hit: Vec<_> = lines.iter().map(|&line| tree.first_hit(line, blocks).is_some()).collect();
    for simd in simd_levels() {
        let mut answers: Vec<_> = hit.iter().map(|hit| !hit).collect();
        tree.clone().with_simd_level(simd).test(lines, blocks, &mut answers);
        let wrong = (0..lines.len()).find(|&i| answers[i] != hit[i]).map(|i| lines[i]);
        assert_eq!(wrong, None, "{simd:?}");
    }
    hit
}

/// Rounds to a grid on which `crosses` is exact.
fn snap(point: Vec3) -> Vec3 {
    (point * 65536.0).round() / 65536.0
}

/// The oracle, in integers.
fn crosses(Line { from, to }: Line, [a, b, c]: [Vec3; 3]) -> bool {
    let side = |points: [Vec3; 4]| {
        let [p, q, r, s]: [I64Vec3; 4] = points.map(|point| (point * 65536.0).as_i64vec3());
        let [u, v, w] = [q - p, r - p, s - p].map(|edge| edge.to_array().map(i128::from));
        let minor = |i: usize, j: usize| v[i] * w[j] - v[j] * w[i];
        (u[0] * minor(1, 2) + u[1] * minor(2, 0) + u[2] * minor(0, 1)).signum()
    };
    side([a, b, c, from]) * side([a, b, c, to]) < 0 && {
        let edges = [(a, b), (b, c), (c, a)].map(|(p, q)| side([from, to, p, q]));
        !(edges.contains(&1) && edges.contains(&-1))
    }
}

fn assert_exact(triangles: &[[Vec3; 3]], lines: &[Line]) {
    let mut level = Geometry::new();
    triangles.iter().for_each(|corners| level.add_mesh("", corners, &[[0, 1, 2]]).unwrap());
    let answers = blocked(&level, lines, Blocks::SIGHT);
    for (&line, &answer) in lines.iter().zip(&answers) {
        assert_eq!(answer, triangles.iter().any(|&corners| crosses(line, corners)), "{line:?}");
    }
    let count = answers.iter().filter(|&&answer| answer).count();
    assert!(count > lines.len() / 20 && count < lines.len() * 19 / 20, "{count} blocked");
}

#[test]
fn short_and_long_lines_among_triangles_of_all_sizes_equal_brute_force() {
    let rng = &mut Rng::with_seed(1);
    for (center, side) in [(Vec3::ZERO, 40.0), (FAR_AWAY, 400.0), (Vec3::splat(9e5), 150.0)] {
        let mut near = |spread: f32| {
            let at = center + scatter(rng, side) * vec3(1.0, 0.05, 1.0);
            let size = rng.f32().powi(3) * spread;
            [(); 3].map(|()| snap(at + scatter(rng, size) * vec3(1.0, 0.3, 1.0)))
        };
        let triangles: Vec<_> = (0..1500).map(|_| near(side / 8.0)).collect();
        let lines: Vec<_> = (0..2500).map(|_| near(side * 3.0)).map(|p| line(p[0], p[1])).collect();
        assert_exact(&triangles, &lines);
    }
}

/// On a small lattice, lines are often parallel to an axis, of no length, in a triangle's plane or
/// through its corner, and triangles often have no area.
#[test]
fn degenerate_cases_equal_brute_force() {
    let rng = &mut Rng::with_seed(2);
    for center in [Vec3::ZERO, FAR_AWAY] {
        let mut near = || {
            let at = center + lattice_point(rng, 3);
            [(); 3].map(|()| at + lattice_point(rng, 1))
        };
        let triangles: Vec<_> = (0..200).map(|_| near()).collect();
        let lines: Vec<_> = (0..5000).map(|_| near()).map(|p| line(p[0], p[1])).collect();
        assert_exact(&triangles, &lines);
    }
}

#[test]
fn lines_that_graze_an_edge_or_end_at_a_face_equal_brute_force() {
    let rng = &mut Rng::with_seed(3);
    for size in [0.5, 100.0, 16_000.0].repeat(20) {
        let [a, b, c] = [(); 3].map(|()| snap(scatter(rng, size)));
        let lines: Vec<_> = (0..200)
            .map(|i| {
                let (on_edge, from) = (a.lerp([b, c][i % 2], rng.f32()), scatter(rng, size));
                let to = [on_edge * 2.0 - from, on_edge.lerp(b.midpoint(c), 0.5)][i / 100];
                line(snap(from), snap(to))
            })
            .collect();
        assert_exact(&[[a, b, c]], &lines);
    }
}

#[test]
fn sight_never_leaks_through_a_diagonal_a_shared_edge_or_a_vertex() {
    let rng = &mut Rng::with_seed(4);
    for center in [Vec3::ZERO, FAR_AWAY] {
        let wall: Vec<_> = (0..100)
            .map(|i| center + vec3((i % 10) as f32, (i / 10) as f32, 0.0) + scatter(rng, 0.2))
            .collect();
        let cells = (0..81).map(|cell| cell + cell / 9);
        let faces: Vec<_> = cells.flat_map(|i| [[i, i + 1, i + 11], [i, i + 10, i + 11]]).collect();
        let mut level = Geometry::new();
        level.add_mesh("wall", &wall, &faces).unwrap();
        let lines: Vec<_> = (0..6000)
            .map(|i| {
                let vertex = rng.usize(1..8) * 10 + rng.usize(1..8);
                let seam = wall[vertex].lerp(wall[vertex + [0, 1, 10, 11][i % 4]], rng.f32());
                let across = scatter(rng, [0.0, 4.0, 4.0][i % 3]).with_z([-3.0, 3.0][i / 3000]);
                line(seam - across, seam + across)
            })
            .collect();
        assert!(!blocked(&level, &lines, Blocks::SIGHT).contains(&false));
    }
}

#[test]
fn each_part_stops_only_what_it_blocks_and_the_nearest_is_named() {
    let mut level = Geometry::new();
    let glass = PartDef { blocks: Blocks::ATTACK | Blocks::MOVE, .."glass".into() };
    let smoke = PartDef { blocks: Blocks::SIGHT, .."smoke".into() };
    level.add_box(smoke, Vec3::Z * 5.0, Vec3::splat(2.0)).unwrap();
    level.add_box(glass, Vec3::Z * 2.0, Vec3::ONE).unwrap();
    let (tree, lines) = (RayTree::new(&level), [line(Vec3::ZERO, Vec3::Z * 9.0)]);
    let first = |blocks| {
        let hit = tree.first_hit(lines[0], blocks);
        assert_eq!(blocked(&level, &lines, blocks), [hit.is_some()]);
        hit.map(|hit| format!("{} at {}", hit.name, hit.distance))
    };
    assert_eq!(first(Blocks::SIGHT).unwrap(), "smoke at 4");
    assert_eq!(first(Blocks::ALL).unwrap(), "glass at 1.5");
    assert_eq!((first(Blocks::SOUND), first(Blocks::NONE)), (None, None));
}

#[test]
fn a_huge_floor_blocks_to_the_millimetre_beside_small_detail() {
    let mut level = Geometry::new();
    level.add_floor(16_000.0, 16_000.0).unwrap();
    level.add_box("pebble", FAR_AWAY, Vec3::splat(0.02)).unwrap();
    let across = |y: f32| line(vec3(-7000.0, y, FAR_AWAY.z), vec3(7000.0, y, FAR_AWAY.z));
    let down_to = |y: f32| line(vec3(-7000.0, 1.6, -7000.0), vec3(7000.0, y, 7000.0));
    let lines = [across(0.009), across(0.011), down_to(-0.001), down_to(0.0), down_to(0.001)];
    assert_eq!(blocked(&level, &lines, Blocks::SIGHT), [true, false, true, false, false]);
}

#[test]
fn deeply_nested_and_far_flung_triangles_equal_brute_force() {
    let rng = &mut Rng::with_seed(5);
    let at_any_scale = |rng: &mut Rng| {
        let side = 0.001 * 2e9_f32.powf(rng.f32());
        let at = scatter(rng, side / 2.0);
        [(); 3].map(|()| snap(at + scatter(rng, side / 4.0)))
    };
    let triangles: Vec<_> = (0..1000).map(|_| at_any_scale(rng)).collect();
    let lines: Vec<_> = (0..1000).map(|_| at_any_scale(rng)).map(|p| line(p[0], p[1])).collect();
    assert_exact(&triangles, &lines);
}

#[test]
fn empty_levels_and_odd_lines_are_answered() {
    let up_to = |y: f32| line(Vec3::NEG_Y, Vec3::Y * y);
    let lines = [up_to(1.0), up_to(1e30), up_to(-1.0), up_to(f32::NAN), up_to(f32::INFINITY)];
    let mut level = Geometry::new();
    assert_eq!(blocked(&level, &lines, Blocks::ALL), [false; 5]);
    (0..3000).for_each(|_| level.add_floor(2.0, 2.0).unwrap());
    assert_eq!(blocked(&level, &lines, Blocks::ALL), [true, true, false, false, false]);
    assert_eq!(blocked(&level, &[], Blocks::ALL), [false; 0]);
}
