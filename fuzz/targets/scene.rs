//! Scene files.

#![no_main]

use std::fs;

use aggro_fuzz::{folder, mutate_text, play_on, start};
use aggro_scene::{Runner, Scene};
use libfuzzer_sys::{fuzz_mutator, fuzz_target};
use toml::{Table, Value};

const LEVEL: &str = "v -9 0 -9\nv -9 0 9\nv 9 0 9\nv 0 3 0\no floor\nf 1 2 3\no gate\nf 1 3 4\n";
const SEED: &str = "level = { file = 'level.obj', scale = 2, up = 'y', open = ['gate'], \
    pick = [{ name = 'ga*', door = true, blocks = ['sight'] }] }\n\
    kind.a.brain = {}\nkind.b.extends = 'a'\nspawn = [{ kind = 'b', count = 3 }]\n";

fn is_small(text: &str) -> bool {
    let scene: Table = text.parse().unwrap_or_default();
    let spawns = scene.get("spawn").and_then(Value::as_array).into_iter().flatten();
    let mut counts = spawns.filter_map(|spawn| spawn.get("count"));
    counts.all(|count| count.as_integer().is_some_and(|count| count < 50))
}

fuzz_target!(
    init: {
        start(|| [SEED.into()]);
        fs::write(folder().join("level.obj"), LEVEL).unwrap();
    },
    |file: &[u8]| {
        // With no separator and no escape, a scene can name no file outside its folder.
        let text = String::from_utf8_lossy(file).replace(['/', '\\'], "_");
        let scene = Scene::parse(&text, folder().join("scene.toml"));
        if let Some(Ok(mut runner)) = scene.ok().filter(|_| is_small(&text)).map(Runner::new) {
            play_on(&mut runner, 16);
        }
    }
);

fuzz_mutator!(|data: &mut [u8], size: usize, max_size: usize, seed: u32| {
    mutate_text(data, size, max_size, seed)
});
