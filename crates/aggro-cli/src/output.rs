//! The files that a run writes. All are opened before the run, and none is an input.

use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use same_file::{Handle, is_same_file};

pub const STANDARD_OUTPUT: &str = "-";

/// Lines gather until there are this many bytes.
const CHUNK: usize = 1 << 16;

pub struct Output {
    name: String,
    sink: Box<dyn Write + Send>,
    pub is_standard_output: bool,
    /// Bytes that have yet to be written.
    pub pending: Vec<u8>,
}

impl Output {
    /// Writes what is pending if that is worth a system call.
    pub fn spill(&mut self) -> Result<()> {
        if self.pending.len() < CHUNK { Ok(()) } else { self.flush() }
    }

    pub fn flush(&mut self) -> Result<()> {
        let written = self.sink.write_all(&self.pending).and_then(|()| self.sink.flush());
        self.pending.clear();
        written.with_context(|| format!("cannot write {}", self.name))
    }

    pub fn standard() -> Self {
        let (name, sink) = ("to standard output".to_owned(), Box::new(io::stdout()));
        Self { name, sink, is_standard_output: true, pending: Vec::new() }
    }
}

/// Writes `text` to standard output. Unlike `print!`, it does not panic on a closed pipe.
pub fn print(text: &str) -> Result<()> {
    Output { pending: text.into(), ..Output::standard() }.flush()
}

/// Opens an output for each path. No file loses its contents unless all could be opened.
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
            open(path, inputs, &mut files)
                .with_context(|| format!("cannot write {}", path.display()))?
        });
    }
    files.iter().try_for_each(|file| file.as_file().set_len(0))?;
    Ok(outputs)
}

pub fn check_is_no_input(path: &Path, inputs: &[PathBuf]) -> Result<()> {
    if path.is_file() && inputs.iter().any(|input| is_same_file(input, path).unwrap_or(false)) {
        bail!("the scene or level is read from that file");
    }
    Ok(())
}

/// Adds a regular file to `files`. A pipe or a device has no contents to lose.
fn open(path: &PathBuf, inputs: &[PathBuf], files: &mut Vec<Handle>) -> Result<Output> {
    check_is_no_input(path, inputs)?;
    let file = File::options().write(true).create(true).truncate(false).open(path)?;
    let handle = Handle::from_file(file.try_clone()?).ok();
    let is_standard_output = handle.is_some() && handle == Handle::stdout().ok();
    if let Some(handle) = handle.filter(|_| path.is_file()) {
        if files.contains(&handle) {
            bail!("another output goes to the same file");
        }
        files.push(handle);
    }
    let name = path.display().to_string();
    Ok(Output { name, sink: Box::new(file), is_standard_output, pending: Vec::new() })
}
