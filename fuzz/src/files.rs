//! Inputs as files.

use std::path::Path;
use std::sync::LazyLock;
use std::{env, fs, process};

use aggro::Level;
use aggro_scene::{LevelFile, LoadOptions};
use tempfile::TempDir;
use xxhash_rust::xxh3::xxh3_64;

const HEADER: usize = 32;

/// This process's own folder.
pub fn folder() -> &'static Path {
    static FOLDER: LazyLock<TempDir> = LazyLock::new(|| TempDir::new().unwrap());
    FOLDER.path()
}

/// The level in a file of this name and these bytes.
pub fn open_level(name: &str, bytes: &[u8]) -> Option<Level> {
    let path = folder().join(name);
    fs::write(&path, bytes).unwrap();
    LevelFile::open(path, &LoadOptions::default()).ok().map(|file| file.level)
}

/// A stored file with its length and checksum put right, and the checksum of any save within it.
pub fn mended(file: &[u8]) -> Vec<u8> {
    let mut file = file.to_vec();
    let Some(last_start) = file.len().checked_sub(HEADER) else { return file };
    let length = file.len() as u64;
    file[16..24].copy_from_slice(&length.to_le_bytes());
    for start in (0..=last_start).rev() {
        let rest = &mut file[start..];
        if rest[0] == 0x89 && aggro::is_stored_file(rest) {
            let length = u64::from_le_bytes(rest.as_chunks().0[2]);
            let checksum = rest.get(16..length as usize).map_or(0, xxh3_64);
            rest[8..16].copy_from_slice(&checksum.to_le_bytes());
        }
    }
    file
}

/// Keeps all work on this thread, which is faster for small worlds. If `AGGRO_FUZZ_SEEDS` names a
/// folder, writes `seeds` into it and ends the process.
pub fn start<Seeds: IntoIterator<Item = Vec<u8>>>(seeds: impl FnOnce() -> Seeds) {
    rayon::ThreadPoolBuilder::new().num_threads(1).use_current_thread().build_global().unwrap();
    let Some(corpus) = env::var_os("AGGRO_FUZZ_SEEDS") else { return };
    for (index, seed) in seeds().into_iter().enumerate() {
        fs::write(Path::new(&corpus).join(format!("seed-{index}")), seed).unwrap();
    }
    process::exit(0);
}
