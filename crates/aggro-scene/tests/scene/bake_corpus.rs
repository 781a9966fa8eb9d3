//! Bakes real levels, from the folder that `AGGRO_CORPUS` names, and checks the meshes with rays.

use std::path::{Path, PathBuf};

use aggro_nav::{BakeDef, NavMesh};
use aggro_scene::{LoadOptions, load_level};
use aggro_space::{Blocks, Geometry, Line, LineTest, RayTree};
use glam::{Quat, Vec2, Vec3, Vec3Swizzles, vec3};

fn corpus(path: &str) -> PathBuf {
    PathBuf::from(std::env::var_os("AGGRO_CORPUS").expect("AGGRO_CORPUS is not set")).join(path)
}

fn files(folder: &str, extensions: &[&str]) -> Vec<PathBuf> {
    let all = std::fs::read_dir(corpus(folder)).unwrap().map(|entry| entry.unwrap().path());
    let mut files: Vec<_> = all
        .filter(|path| extensions.iter().any(|e| path.extension() == Some(e.as_ref())))
        .collect();
    assert!(!files.is_empty());
    files.sort();
    files
}

fn load(path: &Path) -> Geometry {
    // The tower is a miniature.
    let is_tower = path.file_name().unwrap().to_string_lossy().starts_with("tower");
    let scale = if is_tower { 4.0 } else { 1.0 };
    load_level(path, &LoadOptions { scale, ..LoadOptions::default() }).unwrap()
}

fn assert_well_formed(mesh: &NavMesh) {
    for polygon in 0..mesh.polygon_count() {
        for edge in mesh.edges(polygon) {
            let [a, b] = [edge.start, edge.end].map(|end| end.xz().as_dvec2());
            let mut corners = mesh.edges(polygon).map(|other| other.start.xz().as_dvec2());
            assert!(corners.all(|c| (b - a).perp_dot(c - a) >= 0.0), "a dent at {}", edge.start);
            let Some(neighbour) = edge.neighbour else { continue };
            assert!(mesh.edges(neighbour).any(|back| {
                let ends = (back.end.xz(), back.start.xz());
                back.neighbour == Some(polygon) && ends == (edge.start.xz(), edge.end.xz())
            }));
        }
    }
}

/// What is wrong with a short step, if anything.
fn fault(rays: &RayTree, body: &BakeDef, from: Vec3, to: Vec3) -> Option<&'static str> {
    let hits = |from, to| rays.first_hit(Line { from, to }, Blocks::MOVE).is_some();
    let (knee, head) = (Vec3::Y * (body.climb + 0.05), Vec3::Y * (body.height - 0.05));
    let lift = Vec3::Y * from.y.max(to.y);
    let chest = knee.midpoint(head);
    let middle = chest + lift;
    let feet = [Vec3::ZERO, Vec3::X, Vec3::NEG_X, Vec3::Z, Vec3::NEG_Z];
    let feet = feet.map(|side| to + side * body.radius * 0.75);
    if hits(to + knee, to + head) {
        Some("something is in the body")
    } else if hits(from.with_y(0.0) + middle, to.with_y(0.0) + middle) {
        Some("the step crosses a surface")
    } else if (to.y - from.y).abs() > body.climb + 0.05 + from.xz().distance(to.xz()) {
        Some("the step is too high")
    } else if feet.iter().any(|&foot| hits(to + chest, foot + chest)) {
        Some("a wall is too near")
    } else if !feet.iter().any(|&foot| hits(foot + knee, foot - knee)) {
        Some("there is no ground")
    } else {
        None
    }
}

/// Bakes a level, and says what went wrong on random walks through it.
fn faults_of_walks(level: &Geometry, body: &BakeDef, walks: usize) -> Vec<String> {
    let (rays, mesh) = (RayTree::new(level), NavMesh::bake(level, body).unwrap());
    assert_well_formed(&mesh);
    let sampler = mesh.sampler(Vec2::MIN, Vec2::MAX, None).unwrap();
    let mut random = fastrand::Rng::with_seed(1);
    let walk = |_| {
        let mut at = sampler.sample([(); 3].map(|()| random.f32()));
        let step = Vec2::from_angle(random.f32() * 6.3) * body.radius / 8.0;
        (0..50).find_map(|_| {
            let from = at.position;
            at = mesh.slide(at, from.xz() + step);
            fault(&rays, body, from, at.position).map(|fault| format!("{fault} at {}", at.position))
        })
    };
    (0..walks).filter_map(walk).collect()
}

#[test]
#[ignore = "needs AGGRO_CORPUS"]
fn no_ground_passes_through_an_obstacle() {
    for path in files("levels", &["obj", "glb"]) {
        let level = load(&path);
        for (radius, height, climb) in [(0.4, 1.8, 0.4), (0.15, 0.6, 0.2), (0.8, 2.6, 0.6)] {
            let body = BakeDef { radius, height, climb, ..BakeDef::default() };
            let faults = faults_of_walks(&level, &body, 1500);
            assert!(faults.is_empty(), "{path:?}, radius {radius}: {faults:#?}");
        }
    }
}

#[test]
fn no_ground_passes_through_a_heap_of_tumbled_slabs() {
    for seed in 0..8 {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut point = || vec3(random.f32(), random.f32().powi(2), random.f32());
        let mut level = Geometry::new();
        level.add_floor(30.0, 30.0).unwrap();
        for _ in 0..50 {
            let mut slab = Geometry::new();
            slab.add_box("", Vec3::ZERO, point() * vec3(6.0, 2.0, 6.0) + 0.01).unwrap();
            let turn = Quat::from_rotation_y(point().x * 6.3) * Quat::from_rotation_x(point().y);
            let center = (point() - vec3(0.5, 0.0, 0.5)) * vec3(24.0, 4.0, 24.0);
            let vertices: Vec<_> = slab.vertices().iter().map(|&v| turn * v + center).collect();
            level.add_mesh("", &vertices, slab.triangles()).unwrap();
        }
        let faults = faults_of_walks(&level, &BakeDef::default(), 100);
        assert!(faults.is_empty(), "seed {seed}: {faults:#?}");
    }
}

/// Whether rays find gentle ground and free space for well over a radius all round `center`.
fn is_plainly_open(rays: &RayTree, ground: &RayTree, center: Vec3) -> bool {
    let hit = |from, to| rays.first_hit(Line { from, to }, Blocks::MOVE);
    (0..48).all(|ray| {
        let step = Vec2::from_angle(ray as f32 / 48.0 * std::f32::consts::TAU) * 0.05;
        let walk = (0..11).try_fold(center, |from, _| {
            let above = from + vec3(step.x, 0.04, step.y);
            let down = Line { from: above, to: above - Vec3::Y * 0.08 };
            let to = above - Vec3::Y * ground.first_hit(down, Blocks::MOVE)?.distance;
            let crossings = [0.1, 0.6, 1.2, 1.75].map(|y| (from + Vec3::Y * y, to + Vec3::Y * y));
            let mut lines = crossings.into_iter().chain([(above, to + Vec3::Y * 1.85)]);
            lines.all(|(from, to)| hit(from, to).is_none()).then_some(to)
        });
        walk.is_some()
    })
}

#[test]
#[ignore = "needs AGGRO_CORPUS"]
fn no_open_ground_is_missing() {
    let mut faults = Vec::new();
    for path in files("levels", &["obj", "glb"]) {
        let level = load(&path);
        let rays = RayTree::new(&level);
        let mesh = NavMesh::bake(&level, &BakeDef::default()).unwrap();
        let is_flat = |[a, b, c]: [Vec3; 3]| (b - a).cross(c - a).normalize().y > 0.8;
        let flat = (0..level.triangles().len()).filter(|&index| is_flat(level.corners(index)));
        let mut ground = Geometry::new();
        let triangles: Vec<_> = flat.clone().map(|index| level.triangles()[index]).collect();
        ground.add_mesh("", level.vertices(), &triangles).unwrap();
        let ground = RayTree::new(&ground);
        let corners = flat.map(|index| level.corners(index));
        let points = corners.flat_map(|[a, b, c]| [(a, b, c), (b, c, a), (c, a, b)]);
        let points = points.map(|(a, b, c)| a * 0.7 + b * 0.2 + c * 0.1);
        let missing = points.filter(|&point| mesh.nearest(point, 0.03).is_none());
        let open = missing.filter(|&point| is_plainly_open(&rays, &ground, point));
        faults.extend(open.map(|point| format!("{path:?}: no mesh at {point}")));
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
#[ignore = "needs AGGRO_CORPUS"]
fn the_ends_of_every_reference_path_are_connected() {
    let mesh = NavMesh::bake(&load(&corpus("levels/nav_test.obj")), &BakeDef::default()).unwrap();
    let table = std::fs::read_to_string(corpus("levels/nav_test.paths.tsv")).unwrap();
    for row in table.lines().skip(1) {
        let numbers: Vec<f32> = row.split('\t').map(|number| number.parse().unwrap()).collect();
        let island = |at| mesh.island_of(mesh.nearest(Vec3::from_slice(at), 0.5).expect(row));
        assert_eq!(island(&numbers[..3]), island(&numbers[3..]), "{row}");
    }
}

#[test]
#[ignore = "needs AGGRO_CORPUS"]
fn a_body_gets_between_any_two_open_cells_of_a_grid_that_share_a_side() {
    for path in files("grids", &["map"]) {
        let mesh = NavMesh::bake(&load(&path), &BakeDef::default()).unwrap();
        assert_well_formed(&mesh);
        let text = std::fs::read_to_string(&path).unwrap();
        let rows: Vec<&[u8]> = text.lines().skip(4).map(str::as_bytes).collect();
        let is_open = |x: usize, z: usize| {
            rows.get(z).and_then(|row| row.get(x)).is_some_and(|cell| b".GS".contains(cell))
        };
        let middle = |x: usize, z: usize| vec3(x as f32 + 0.5, 0.0, z as f32 + 0.5);
        for (x, z) in (0..rows.len()).flat_map(|z| (0..rows[0].len()).map(move |x| (x, z))) {
            let start = mesh.nearest(middle(x, z), 0.001);
            assert_eq!(start.is_some(), is_open(x, z), "{path:?}: {x}, {z}");
            let Some(start) = start else { continue };
            for (x, z) in [(x + 1, z), (x, z + 1)] {
                let arrives = mesh.walk(start, middle(x, z).xz()).wall.is_none();
                assert_eq!(arrives, is_open(x, z), "{path:?}: to {x}, {z}");
            }
        }
    }
}
