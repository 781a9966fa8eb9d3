//! MovingAI grids.

#![no_main]

use aggro_fuzz::{open_level, play_level, start};
use libfuzzer_sys::fuzz_target;

const SEED: &str = "type octile\nheight 4\nwidth 6\nmap\n..@@..\n.T...G\n...W.S\n@.....\n";

fuzz_target!(init: start(|| [SEED.into()]), |file: &[u8]| {
    open_level("level.map", file).into_iter().for_each(play_level);
});
