//! The container of every file that aggro stores. Its header never changes:
//!
//! | Bytes | Holds, little-endian |
//! |---|---|
//! | 0 to 7 | [`MAGIC`] |
//! | 8 to 15 | The XXH3 of all that follows |
//! | 16 to 23 | The length of the file |
//! | 24 to 27 | What is in it: a [`Format::tag`] |
//! | 28 to 31 | The version of that format |
//!
//! The contents are encoded by `postcard`, whose wire format is stable.

use std::fs::File;
use std::io::{self, Write};
use std::path::Path;

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

/// The first byte and the line ending show when a file was treated as text.
const MAGIC: [u8; 8] = *b"\x89aggro\r\n";
const HEADER: usize = 32;

/// Why the bytes of a stored file were refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum FileError {
    /// It is some other kind of file than the one that is named here.
    #[error("this is not {0} of aggro")]
    Foreign(&'static str),
    /// Its end is missing.
    #[error("the file is cut short: it ends after {0} bytes")]
    CutShort(usize),
    /// It is not as it was written.
    #[error("the file is damaged: {0}")]
    Damaged(String),
    /// It is a save of some other world.
    #[error("the save does not fit: {0}")]
    Unfit(String),
    /// A later release wrote it.
    #[error(
        "a newer aggro wrote the file: it has version {found}, and this one reads up to {known}"
    )]
    Newer {
        /// The file's version.
        found: u32,
        /// The latest version that this release knows.
        known: u32,
    },
}

impl FileError {
    pub(crate) fn damaged(cause: impl ToString) -> Self {
        Self::Damaged(cause.to_string())
    }

    /// For a file whose checksum is right, but which aggro cannot have written.
    pub(crate) fn unsound(what: &str) -> Self {
        Self::Damaged(format!("what it says of {what} cannot be true"))
    }

    pub(crate) fn unless(is_sound: bool, what: &str) -> Result<(), Self> {
        if is_sound { Ok(()) } else { Err(Self::unsound(what)) }
    }
}

/// One kind of file.
pub(crate) struct Format {
    pub tag: [u8; 4],
    /// For errors, such as `a baked level`.
    pub name: &'static str,
    /// The version that is written. All earlier ones are read too.
    pub version: u32,
}

impl Format {
    /// A file of what `append` adds to the bytes that it is given.
    pub fn seal(&self, append: impl FnOnce(Vec<u8>) -> Vec<u8>) -> Vec<u8> {
        let mut file =
            append([&MAGIC[..], &[0; 16], &self.tag, &self.version.to_le_bytes()].concat());
        let length = file.len() as u64;
        file[16..24].copy_from_slice(&length.to_le_bytes());
        let checksum = xxh3_64(&file[16..]);
        file[8..16].copy_from_slice(&checksum.to_le_bytes());
        file
    }

    /// The version and the contents of an intact file.
    pub fn open<'a>(&self, file: &'a [u8]) -> Result<(u32, &'a [u8]), FileError> {
        if !file.iter().zip(&MAGIC).all(|(a, b)| a == b) {
            return Err(FileError::Foreign(self.name));
        }
        let (header, contents) =
            file.split_first_chunk::<HEADER>().ok_or(FileError::CutShort(file.len()))?;
        let word = |index: usize| u64::from_le_bytes(header.as_chunks().0[index]);
        if word(2) > file.len() as u64 {
            return Err(FileError::CutShort(file.len()));
        }
        if word(1) != xxh3_64(&file[16..]) {
            return Err(FileError::damaged("its checksum is wrong"));
        }
        if header[24..28] != self.tag {
            return Err(FileError::Foreign(self.name));
        }
        match u32::from_le_bytes(header.as_chunks().0[7]) {
            found if found > self.version => Err(FileError::Newer { found, known: self.version }),
            version => Ok((version, contents)),
        }
    }
}

/// Appends `value` to `bytes`.
pub(crate) fn encode(value: &impl Serialize, bytes: Vec<u8>) -> Vec<u8> {
    postcard::to_extend(value, bytes).expect("every length is known, and a vector grows")
}

/// The value at the front of `bytes`.
pub(crate) fn decode<'a, T: Deserialize<'a>>(bytes: &'a [u8]) -> Result<T, FileError> {
    decode_front(bytes).map(|(value, _)| value)
}

/// The same, and the bytes after it.
pub(crate) fn decode_front<'a, T: Deserialize<'a>>(
    bytes: &'a [u8],
) -> Result<(T, &'a [u8]), FileError> {
    postcard::take_from_bytes(bytes).map_err(FileError::damaged)
}

/// Is encoded in one piece, and decoded as a `&[u8]`.
#[derive(Serialize)]
pub(crate) struct Bytes<'a>(#[serde(serialize_with = "aggro_space::raw::serialize")] pub &'a [u8]);

/// Whether `bytes` begin like a file that aggro stores: a baked level, a save or a replay.
pub fn is_stored_file(bytes: &[u8]) -> bool {
    bytes.starts_with(&MAGIC)
}

/// Writes a file so that a crash or a full disk leaves either the old one or all of the new one.
///
/// A symbolic link is followed. A folder, a device or a pipe is refused.
pub fn write_atomically(path: impl AsRef<Path>, bytes: &[u8]) -> io::Result<()> {
    let path = path.as_ref();
    if path.exists() && !path.is_file() {
        return Err(io::Error::other("it is not a regular file"));
    }
    let path = if path.exists() { path.canonicalize()? } else { std::path::absolute(path)? };
    // A plain temporary file could be read by its owner alone.
    let mut draft = tempfile::Builder::new()
        .make_in(path.parent().unwrap_or(&path), |at| File::create_new(at))?;
    draft.as_file_mut().write_all(bytes)?;
    draft.as_file().sync_all()?;
    draft.persist(path)?;
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    const NOTE: Format = Format { tag: *b"note", name: "a note", version: 2 };

    fn hello(format: &Format) -> Vec<u8> {
        format.seal(|header| [&header[..], b"hello"].concat())
    }

    #[test]
    fn older_files_open_and_newer_or_foreign_ones_do_not() {
        assert_eq!(NOTE.open(&hello(&Format { version: 1, ..NOTE })), Ok((1, &b"hello"[..])));
        let newer = hello(&Format { version: 3, ..NOTE });
        assert_eq!(NOTE.open(&newer), Err(FileError::Newer { found: 3, known: 2 }));
        let other = hello(&Format { tag: *b"list", ..NOTE });
        assert_eq!(NOTE.open(&other), Err(FileError::Foreign("a note")));
        assert_eq!(NOTE.open(b"v 0 0 0"), Err(FileError::Foreign("a note")));
    }

    #[test]
    fn every_cut_and_every_flipped_bit_is_noticed() {
        let file = hello(&NOTE);
        for length in 0..file.len() {
            assert_eq!(NOTE.open(&file[..length]), Err(FileError::CutShort(length)));
        }
        for bit in 0..file.len() * 8 {
            let mut altered = file.clone();
            altered[bit / 8] ^= 1 << (bit % 8);
            assert!(NOTE.open(&altered).is_err(), "bit {bit}");
        }
        assert!(NOTE.open(&[&file[..], b"\n"].concat()).is_err());
    }

    #[test]
    fn writing_replaces_a_file_and_leaves_nothing_else() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("note");
        write_atomically(&path, b"the first").unwrap();
        write_atomically(&path, b"second").unwrap();
        assert_eq!(std::fs::read(&path).unwrap(), b"second");
        assert!(write_atomically(folder.path(), b"").is_err());
        assert_eq!(folder.path().read_dir().unwrap().count(), 1);
    }
}
