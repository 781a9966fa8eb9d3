//! The files that a run writes. All are opened before the run, and none is an input.

use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use same_file::{Handle, is_same_file};

pub const STANDARD_OUTPUT: &str = "-";

/// Lines gather until there are this many bytes.
const CHUNK: usize = 1 << 16;

pub struct Output {
    name: String,
    sink: Box<dyn Write + Send>,
    /// Until the first flush, if it is a regular file.
    untouched: Option<Untouched>,
    pub is_standard_output: bool,
    /// Bytes that have yet to be written.
    pub pending: Vec<u8>,
}

/// A file that keeps its contents until there is something to write. One that was made for nothing
/// is removed again.
struct Untouched {
    file: File,
    made_at: Option<PathBuf>,
}

impl Untouched {
    fn empty(mut self) -> io::Result<()> {
        self.made_at = None;
        self.file.set_len(0)
    }
}

impl Drop for Untouched {
    fn drop(&mut self) {
        // The error that ended the run is the one to report.
        let _ = self.made_at.as_ref().map(std::fs::remove_file);
    }
}

impl Output {
    /// Writes what is pending if that is worth a system call.
    pub fn spill(&mut self) -> Result<()> {
        if self.pending.len() < CHUNK { Ok(()) } else { self.flush() }
    }

    pub fn flush(&mut self) -> Result<()> {
        let emptied = self.untouched.take().map_or(Ok(()), Untouched::empty);
        let written = emptied
            .and_then(|()| self.sink.write_all(&self.pending))
            .and_then(|()| self.sink.flush());
        self.pending.clear();
        written.with_context(|| format!("cannot write {}", self.name))
    }

    pub fn standard() -> Self {
        let (name, sink) = ("to standard output".to_owned(), Box::new(io::stdout()));
        Self { name, sink, untouched: None, is_standard_output: true, pending: Vec::new() }
    }
}

/// Writes `text` to standard output. Unlike `print!`, it does not panic on a closed pipe.
pub fn print(text: &str) -> Result<()> {
    Output { pending: text.into(), ..Output::standard() }.flush()
}

/// Opens an output for each path. A file keeps its contents until it is first flushed.
pub fn open_all<const N: usize>(
    paths: [Option<&PathBuf>; N],
    inputs: &[PathBuf],
) -> Result<[Option<Output>; N]> {
    let mut outputs = [const { None }; N];
    let mut files: Vec<Handle> = Vec::new();
    for (output, path) in outputs.iter_mut().zip(paths) {
        let Some(path) = path else { continue };
        *output = Some(if path.as_os_str() == STANDARD_OUTPUT {
            Output::standard()
        } else {
            open(path, inputs, &mut files).with_context(|| cannot_write(path))?
        });
    }
    Ok(outputs)
}

pub fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}

pub fn check_is_no_input(path: &Path, inputs: &[PathBuf]) -> Result<()> {
    let is_same = |input| match is_same_file(input, path) {
        Ok(is_same) => is_same && path.is_file(),
        Err(_) => place_of(input).is_ok_and(|input| place_of(path).is_ok_and(|path| path == input)),
    };
    if inputs.iter().map(PathBuf::as_path).any(is_same) {
        bail!("the same command reads or writes that file already");
    }
    Ok(())
}

/// Where a file is or would be, if its folder exists.
fn place_of(path: &Path) -> io::Result<PathBuf> {
    let path = std::path::absolute(path)?;
    let folder = path.parent().unwrap_or(&path).canonicalize()?;
    Ok(folder.join(path.file_name().unwrap_or_default()))
}

/// Finds out before a run whether a file can be replaced after it, and adds it to those `taken`.
pub fn reserve(path: &Path, taken: &mut Vec<PathBuf>) -> Result<()> {
    let is_regular = path.as_os_str() != STANDARD_OUTPUT && (path.is_file() || !path.exists());
    ensure!(is_regular, "it is not a regular file");
    check_is_no_input(path, taken)?;
    taken.push(place_of(path)?);
    Ok(())
}

/// Adds a regular file to `files`. A pipe or a device has no contents to lose.
fn open(path: &PathBuf, inputs: &[PathBuf], files: &mut Vec<Handle>) -> Result<Output> {
    check_is_no_input(path, inputs)?;
    let made_at = path.symlink_metadata().is_err().then(|| path.clone());
    let file = File::options().write(true).create(true).truncate(false).open(path)?;
    let untouched =
        if path.is_file() { Some(Untouched { file: file.try_clone()?, made_at }) } else { None };
    let handle = Handle::from_file(file.try_clone()?).ok();
    let is_standard_output = handle.is_some() && handle == Handle::stdout().ok();
    if let Some(handle) = handle.filter(|_| path.is_file()) {
        if files.contains(&handle) {
            bail!("another output goes to the same file");
        }
        files.push(handle);
    }
    let name = path.display().to_string();
    Ok(Output { name, sink: Box::new(file), untouched, is_standard_output, pending: Vec::new() })
}
