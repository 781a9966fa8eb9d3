//! Found and walked lengths against published ones, from the folder that `AGGRO_CORPUS` names.

use std::path::PathBuf;

use aggro_nav::{BakeDef, BodyDef, Crowd, Goal, NavMesh, NavPoint, PathFinder, Progress};
use aggro_scene::{LoadOptions, load_level};
use glam::{Vec2, Vec3, Vec3Swizzles, vec3};

fn corpus(path: &str) -> PathBuf {
    PathBuf::from(std::env::var_os("AGGRO_CORPUS").expect("AGGRO_CORPUS is not set")).join(path)
}

fn bake(path: &str) -> NavMesh {
    let level = load_level(corpus(path), &LoadOptions::default()).unwrap();
    NavMesh::bake(&level, &BakeDef::default()).unwrap()
}

/// The numbers in each row of a table with one line of heading.
fn rows(path: &str) -> Vec<Vec<f32>> {
    let numbers = |row: &str| row.split_whitespace().filter_map(|word| word.parse().ok()).collect();
    std::fs::read_to_string(corpus(path)).unwrap().lines().skip(1).map(numbers).collect()
}

/// For each trip, the length that is found and the length that a body walks, on the ground plane.
fn lengths(mesh: NavMesh, trips: &[[Vec3; 2]]) -> Vec<[f32; 2]> {
    let (meshes, mut crowd) = ([mesh], Crowd::new());
    let (mut finder, mut path, mut lengths) = (PathFinder::new(), Vec::new(), Vec::new());
    let mut ends: Vec<NavPoint> = Vec::new();
    for (trip, id) in trips.iter().zip(0..) {
        let [from, to] = trip.map(|point| meshes[0].nearest(point, 1.0).unwrap());
        assert!(finder.find(&meshes[0], from, to, &mut path), "no way for {trip:?}");
        lengths.push([path.windows(2).map(|leg| leg[0].xz().distance(leg[1].xz())).sum(), 0.0]);
        let def = BodyDef { layer: id, speed: 6.0, ..BodyDef::default() };
        crowd.insert(id, &def, from.position, Vec3::Z, &meshes).unwrap();
        crowd.set_goal(id, Goal::Point { at: to.position, facing: None }).unwrap();
        ends.push(to);
    }
    let longest = lengths.iter().map(|length| length[0]).fold(0.0, f32::max);
    for _ in 0..(longest * 5.0) as u32 + 150 {
        crowd.step(&meshes, 1.0 / 30.0);
        for &id in crowd.moved() {
            lengths[id as usize][1] += crowd.velocity(id).unwrap().length() / 30.0;
        }
    }
    for (end, id) in ends.iter().zip(0..) {
        let trip = trips[id as usize];
        assert_eq!(crowd.progress(id), Some(Progress::Arrived), "{trip:?}");
        assert!(crowd.position(id).unwrap().distance(end.position) < 0.01, "{trip:?}");
    }
    lengths
}

/// The mean and the greatest ratio to the reference, of the found and of the walked lengths.
fn ratios(name: &str, lengths: &[[f32; 2]], references: &[f32]) -> [(f32, f32); 2] {
    let ratios = [0, 1].map(|kind| {
        let pairs = lengths.iter().zip(references).filter(|pair| *pair.1 > 0.0);
        let all: Vec<f32> = pairs.map(|(ours, theirs)| ours[kind] / theirs).collect();
        assert!(all.len() >= 100);
        (all.iter().sum::<f32>() / all.len() as f32, all.iter().copied().fold(0.0, f32::max))
    });
    println!("{name}: mean and worst ratio, found and walked: {ratios:.4?}");
    ratios
}

#[test]
#[ignore = "needs AGGRO_CORPUS"]
fn lengths_agree_with_polyanya_on_recasts_mesh() {
    let rows = rows("levels/nav_test.paths.tsv");
    let trips: Vec<_> =
        rows.iter().map(|row| [0, 3].map(|i| Vec3::from_slice(&row[i..]))).collect();
    let references: Vec<f32> = rows.iter().map(|row| row[6]).collect();
    let lengths = lengths(bake("levels/nav_test.obj"), &trips);
    for (mean, worst) in ratios("nav_test", &lengths, &references) {
        assert!((0.97..1.01).contains(&mean) && worst < 1.05);
    }
}

#[test]
#[ignore = "needs AGGRO_CORPUS"]
fn no_way_is_longer_than_the_published_grid_cost() {
    for name in ["arena", "Berlin_0_256", "brc202d"] {
        let rows = rows(&format!("grids/{name}.map.scen"));
        let rows: Vec<_> = rows.iter().step_by(rows.len().div_ceil(200)).collect();
        let cell = |at: &[f32]| vec3(at[0] + 0.5, 0.0, at[1] + 0.5);
        let trips: Vec<_> = rows.iter().map(|row| [cell(&row[3..]), cell(&row[5..])]).collect();
        let costs: Vec<f32> = rows.iter().map(|row| row[7]).collect();
        for (mean, worst) in
            ratios(name, &lengths(bake(&format!("grids/{name}.map")), &trips), &costs)
        {
            assert!(mean > 0.9 && worst < 1.005);
        }
    }
}

#[test]
#[ignore = "needs AGGRO_CORPUS"]
fn bodies_walk_what_is_found_on_every_level() {
    for name in
        ["collision-world.glb", "dive_level.glb", "undulating.obj", "zdm2.glb", "nav_test.obj"]
    {
        let mesh = bake(&format!("levels/{name}"));
        let sampler = mesh.sampler(Vec2::splat(-1e4), Vec2::splat(1e4), Some(0)).unwrap();
        let mut rng = fastrand::Rng::with_seed(1);
        let mut point = || sampler.sample([(); 3].map(|()| rng.f32())).position;
        let trips: Vec<_> = (0..300).map(|_| [point(), point()]).collect();
        let lengths = lengths(mesh, &trips);
        let found: Vec<f32> = lengths.iter().map(|length| length[0]).collect();
        let [_, (mean, worst)] = ratios(name, &lengths, &found);
        assert!((0.99..1.01).contains(&mean) && worst < 1.1);
    }
}
