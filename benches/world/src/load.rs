//! Opening the town's baked file, against building its ray tree and navmesh. Both use two threads.

use aggro::{KindDef, Level};
use aggro_scene::{LevelFile, LoadOptions};
use common::{Row, Timings};

const ROUNDS: usize = 7;

pub fn measure() -> Row {
    let geometry = common::town(1).geometry;
    let path = std::env::temp_dir().join(format!("town-{}.aggro", std::process::id()));
    let two_threads = rayon::ThreadPoolBuilder::new().num_threads(2).build().unwrap();
    let (mut loading, mut baking) = (Timings::default(), Timings::default());
    // Every level is kept, so that each round gets fresh memory as a starting game does.
    let (mut levels, mut bytes) = (Vec::new(), 0);
    for _ in 0..ROUNDS {
        let triangles = geometry.clone();
        let bake = || {
            let mut level = Level::new(triangles);
            level.bake_for(&KindDef::default()).unwrap();
            level
        };
        let baked = baking.time(|| two_threads.install(bake));
        let file = baked.to_bytes();
        aggro::write_atomically(&path, &file).unwrap();
        let load = || LevelFile::open(&path, &LoadOptions::default()).unwrap().level;
        let loaded = loading.time(|| two_threads.install(load));
        assert!(loaded.navmeshes() == baked.navmeshes() && loaded.geometry() == baked.geometry());
        bytes = file.len();
        levels.push((baked, loaded, file));
    }
    std::fs::remove_file(path).unwrap();
    let peers = vec![("baking the same level".to_owned(), baking.median() * 1e3)];
    Row {
        unit: "ms",
        ours: loading.median() * 1e3,
        peers,
        note: format!("{} MB, from the page cache", bytes / 1_000_000),
    }
}
