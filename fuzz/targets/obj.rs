//! Wavefront OBJ, and the baking of whatever triangles it holds.

#![no_main]

use aggro_fuzz::{mutate_text, open_level, play_level, start};
use libfuzzer_sys::{fuzz_mutator, fuzz_target};

const FLOOR: &str = "o floor\nv -9 0 -9\nv -9 0 9\nv 9 0 9\nv 2 0 1\nv 9 0 -9\nf 1 2 3 4 5\n";
const ON_TOP: [&str; 3] = [
    "g ramp\nv 0 0 0\nv 0 2 7\nv -5 2.5 7\nv -5 0 0\nf -1/1 -2//1 -3 \\\n-4\n",
    "g sliver\nv -9e5 1 0\nv 9e5 1 1e-3\nv 9e5 1 0\nf 6 7 8\n",
    "g wall\nv 1e2 0 3\nv -1e2 0 -3\nv 0 3e1 0\nf 6 7 8\nf 1 6 8\n",
];

fuzz_target!(init: start(|| ON_TOP.map(|top| [FLOOR, top].concat().into())), |file: &[u8]| {
    open_level("level.obj", file).into_iter().for_each(play_level);
});

fuzz_mutator!(|data: &mut [u8], size: usize, max_size: usize, seed: u32| {
    mutate_text(data, size, max_size, seed)
});
