//! Real exports, from the folder that `AGGRO_CORPUS` names.

use std::path::PathBuf;

use aggro_scene::{LoadOptions, Runner, Scene, load_level};
use aggro_space::{Geometry, Vec3};

fn corpus(path: &str) -> PathBuf {
    PathBuf::from(std::env::var_os("AGGRO_CORPUS").expect("AGGRO_CORPUS is not set")).join(path)
}

fn load(path: &str) -> Geometry {
    load_level(corpus(path), &LoadOptions::default()).unwrap()
}

fn expected_rows() -> Vec<Vec<String>> {
    let table = std::fs::read_to_string(corpus("formats/expected.tsv")).unwrap();
    let rows: Vec<Vec<String>> =
        table.lines().skip(1).map(|row| row.split('\t').map(str::to_owned).collect()).collect();
    assert!(!rows.is_empty());
    rows
}

#[test]
#[ignore = "needs AGGRO_CORPUS"]
fn every_format_sample_has_its_expected_shape() {
    for row in expected_rows() {
        let level = load(&format!("formats/{}", row[0]));
        assert_eq!(level.triangles().len().to_string(), row[1], "{}", row[0]);
        let bounds = level.bounds().unwrap();
        let corners = [bounds.min, bounds.max].into_iter().flat_map(|v| v.as_dvec3().to_array());
        for (found, expected) in corners.chain([level.area()]).zip(&row[2..9]) {
            let expected: f64 = expected.parse().unwrap();
            // The table gives a bent face its projected area, which no triangles can have.
            let tolerance = if row[9].contains("non-planar") { 5e-4 } else { 1e-4 };
            let close = (found - expected).abs() <= tolerance * expected.abs().max(1.0);
            assert!(close, "{}: {found}, expected {expected}", row[0]);
        }
    }
}

#[test]
#[ignore = "needs AGGRO_CORPUS"]
fn every_level_loads_whole() {
    for (file, triangles) in [
        ("collision-world.glb", 1754),
        ("dive_level.glb", 2245),
        ("godot_navigation.obj", 138),
        ("nav_test.obj", 1612),
        ("tower.glb", 12826),
        ("tower.meshopt.glb", 11316),
        ("undulating.obj", 5202),
        ("zdm2.glb", 58772),
    ] {
        assert_eq!(load(&format!("levels/{file}")).triangles().len(), triangles, "{file}");
    }
    let area = load("levels/nav_test.obj").area();
    assert!((14999.8..15001.0).contains(&area), "{area}: the least is 14999.9, fans give 15109");
}

#[test]
#[ignore = "needs AGGRO_CORPUS"]
fn the_boxes_of_a_grid_cover_its_wall_cells_once() {
    for name in ["arena", "Berlin_0_256", "brc202d"] {
        let path = format!("grids/{name}.map");
        let text = std::fs::read_to_string(corpus(&path)).unwrap();
        let cells =
            text.lines().skip(4).flat_map(str::chars).filter(|c| !".GS".contains(*c)).count();
        let level = load(&path);
        let sizes = level.parts().iter().filter_map(|part| part.solid).map(|b| b.max - b.min);
        assert_eq!(sizes.map(|size| (size.x * size.z) as usize).sum::<usize>(), cells, "{name}");
        assert!(level.parts().len() < cells / 5, "{name}: {} boxes", level.parts().len());
    }
}

#[test]
#[ignore = "needs AGGRO_CORPUS"]
fn damaged_samples_never_panic() {
    let folder = tempfile::tempdir().unwrap();
    let mut random = fastrand::Rng::with_seed(1);
    let mut refused = 0;
    for row in expected_rows() {
        let source = corpus(&format!("formats/{}", row[0]));
        let whole = std::fs::read(&source).unwrap();
        let path = folder.path().join(source.file_name().unwrap());
        for _ in 0..if whole.len() < 10_000 { 600 } else { 10 } {
            let mut bytes = whole.clone();
            let at = random.usize(..bytes.len());
            match random.u8(..4) {
                0 => bytes.truncate(at),
                1 => bytes[at] = random.u8(..),
                _ => bytes[at] = random.u8(b'0'..=b'9'),
            }
            std::fs::write(&path, bytes).unwrap();
            refused += usize::from(load_level(&path, &LoadOptions::default()).is_err());
        }
    }
    assert!(refused > 1000, "only {refused} were refused");
}

fn start(text: &str) -> Runner {
    Runner::new(Scene::parse(text, corpus("levels/scene.toml")).unwrap()).unwrap()
}

fn positions(runner: &Runner) -> Vec<Vec3> {
    runner.bodies().iter().map(|&body| runner.world().position(body).unwrap()).collect()
}

#[test]
#[ignore = "needs AGGRO_CORPUS"]
fn a_group_starts_inside_an_indoor_level_and_not_on_its_roof() {
    let runner =
        start("level.file = 'zdm2.glb'\nkind.a = {}\nspawn = [{ kind = 'a', count = 100 }]");
    assert!(positions(&runner).iter().all(|at| at.y < 8.0));
}

#[test]
#[ignore = "needs AGGRO_CORPUS"]
fn scripted_walks_climb_a_tower_by_its_stairs() {
    let mut text = "seconds = 200
        level = { file = 'tower.glb', scale = 5 }
        kind.a.speed = 6
        spawn = [{ kind = 'a', count = 40 }]
        "
    .to_owned();
    let starts = positions(&start(&text));
    let goals: Vec<Vec3> = starts.iter().rev().copied().collect();
    assert!(starts.iter().zip(&goals).any(|(from, to)| to.y - from.y > 5.0));
    for (index, goal) in goals.iter().enumerate() {
        text += &format!("[[script]]\ntime = 0\nwho = 'a#{index}'\nwalk_to = {goal}\n");
    }
    let mut runner = start(&text);
    while !runner.is_finished() {
        let before = positions(&runner);
        runner.step().unwrap();
        for (from, to) in before.into_iter().zip(positions(&runner)) {
            assert!((to.y - from.y).abs() < 0.7, "a jump from {from} to {to}");
        }
    }
    assert!(positions(&runner).iter().zip(goals).all(|(at, goal)| at.distance(goal) < 0.01));
}
