//! Reading files, and naming places in them.

use std::borrow::Cow;
use std::path::{Path, PathBuf};

/// Reads a file and adds it to `sources`. Only regular files, since a device may never end.
pub(crate) fn read(path: &Path, sources: &mut Vec<PathBuf>) -> std::io::Result<Vec<u8>> {
    if !path.metadata()?.is_file() {
        return Err(std::io::Error::other("it is not a regular file"));
    }
    sources.push(path.to_owned());
    std::fs::read(path)
}

/// UTF-8, or what a byte order mark says. Stray bytes, as in a Latin-1 comment, become U+FFFD.
pub(crate) fn decode(bytes: &[u8]) -> Cow<'_, str> {
    let text = encoding_rs::UTF_8.decode(bytes).0;
    // Old Mac exporters end their lines with a carriage return alone.
    if text.contains('\n') { text } else { text.replace('\r', "\n").into() }
}

/// `file:line`, as editors understand it.
pub(crate) fn place(path: &Path, line: Option<usize>) -> String {
    format!("{}{}", path.display(), line.map(|line| format!(":{line}")).unwrap_or_default())
}
