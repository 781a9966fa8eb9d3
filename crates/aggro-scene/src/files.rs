//! Reading files, and naming places in them.

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use memmap2::Mmap;

/// The largest scene or level file. The buffers of a glTF file count toward it, and may also
/// unpack to this much.
pub const MAX_FILE_BYTES: u64 = 512 << 20;

/// The largest baked level, save or replay file.
pub const MAX_STORED_BYTES: u64 = 4 << 30;

const ENOUGH_TO_TELL: u64 = 64;

/// Reads a save, a replay or a baked level. Of any other file, only enough to refuse it.
pub fn read_stored(path: impl AsRef<Path>) -> io::Result<Vec<u8>> {
    admit(path.as_ref(), MAX_STORED_BYTES, &mut Vec::new())?;
    let (file, mut bytes) = (File::open(path)?, Vec::new());
    (&file).take(ENOUGH_TO_TELL).read_to_end(&mut bytes)?;
    if aggro::is_stored_file(&bytes) {
        (&file).read_to_end(&mut bytes)?;
    }
    Ok(bytes)
}

/// The most bytes that a scene or a replay at `path` may have, going by how it begins.
pub(crate) fn limit_for(path: &Path) -> u64 {
    let mut start = Vec::new();
    let is_stored = path.is_file()
        && File::open(path)
            .and_then(|file| file.take(ENOUGH_TO_TELL).read_to_end(&mut start))
            .is_ok()
        && aggro::is_stored_file(&start);
    if is_stored { MAX_STORED_BYTES } else { MAX_FILE_BYTES }
}

/// Reads a file of at most `limit` bytes and adds it to `sources`.
pub(crate) fn read(path: &Path, limit: u64, sources: &mut Vec<PathBuf>) -> io::Result<Vec<u8>> {
    admit(path, limit, sources)?;
    std::fs::read(path)
}

/// As [`read`], without a copy, which would take as long as all the rest of loading a baked level.
#[expect(unsafe_code)]
pub(crate) fn map(path: &Path, limit: u64, sources: &mut Vec<PathBuf>) -> io::Result<Mmap> {
    admit(path, limit, sources)?;
    // SAFETY: The file must not change while it is mapped. That is only for the moment of loading,
    // since the level keeps copies, and aggro replaces a file and never writes into it.
    unsafe { Mmap::map(&File::open(path)?) }
}

/// Only regular files, since a device may never end.
fn admit(path: &Path, limit: u64, sources: &mut Vec<PathBuf>) -> io::Result<()> {
    let metadata = path.metadata()?;
    if !metadata.is_file() {
        return Err(io::Error::other("it is not a regular file"));
    }
    if metadata.len() > limit {
        let (size, limit) = (metadata.len().div_ceil(1 << 20), limit >> 20);
        return Err(io::Error::other(format!("it has {size} MiB, and the limit is {limit} MiB")));
    }
    sources.push(path.to_owned());
    Ok(())
}

/// UTF-8, or what a byte order mark says. Stray bytes, as in a Latin-1 comment, become U+FFFD.
pub(crate) fn decode(bytes: &[u8]) -> Cow<'_, str> {
    let text = encoding_rs::UTF_8.decode(bytes).0;
    // Old Mac exporters end their lines with a carriage return alone.
    if text.contains('\n') || !text.contains('\r') { text } else { text.replace('\r', "\n").into() }
}

/// The extension in lower case, or nothing.
pub(crate) fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// `file:line`, as editors understand it.
pub(crate) fn place(path: &Path, line: Option<usize>) -> String {
    format!("{}{}", path.display(), line.map(|line| format!(":{line}")).unwrap_or_default())
}
