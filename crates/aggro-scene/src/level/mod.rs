//! Level files: OBJ, glTF, GLB, MovingAI grids and baked levels.

mod gltf;
mod grid;
mod obj;
mod pick;
mod polygon;

use std::borrow::Cow;
use std::fmt::Display;
use std::ops::Deref;
use std::path::{Path, PathBuf};

use aggro::{FileError, Level};
use aggro_space::{Geometry, GeometryError};
use glam::{DAffine3, DMat3, DVec3};
use serde::Deserialize;

pub use self::pick::Pick;
use self::pick::Picker;
use crate::files::{self, MAX_FILE_BYTES, MAX_STORED_BYTES, place, read};

/// The axis that points up in a level file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Up {
    /// As in aggro itself.
    #[default]
    #[serde(alias = "Y")]
    Y,
    /// The file's (x, y, z) becomes (x, z, -y).
    #[serde(alias = "Z")]
    Z,
}

/// How a file becomes a level. A baked file takes only the defaults.
#[derive(Clone, Debug, PartialEq)]
pub struct LoadOptions {
    /// Metres per unit of the file, or per cell of a grid. Default: 1.
    pub scale: f32,
    /// The file's upward axis. A grid has none. Default: Y.
    pub up: Up,
    /// Changes to objects, by name. Default: none.
    pub picks: Vec<Pick>,
}

impl Default for LoadOptions {
    fn default() -> Self {
        Self { scale: 1.0, up: Up::Y, picks: Vec::new() }
    }
}

impl LoadOptions {
    fn transform(&self) -> DAffine3 {
        let turn = match self.up {
            Up::Y => DMat3::IDENTITY,
            Up::Z => DMat3::from_cols(DVec3::X, DVec3::NEG_Z, DVec3::Y),
        };
        DAffine3::from_mat3(turn * f64::from(self.scale))
    }
}

/// Why a level file was refused.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("{}: {cause}", place(path, *line))]
#[non_exhaustive]
pub struct LevelError {
    /// The file.
    pub path: PathBuf,
    /// The line, counted from 1, where there is one to blame.
    pub line: Option<usize>,
    /// What is wrong.
    pub cause: String,
    /// The place in [`LoadOptions::picks`] of a pattern that matches nothing.
    pub pick: Option<usize>,
}

/// A [`LevelError`] that does not know its file yet.
#[derive(Debug)]
struct Fault {
    line: Option<usize>,
    cause: String,
    pick: Option<usize>,
}

impl Fault {
    fn new(cause: impl Display) -> Self {
        Self { line: None, cause: cause.to_string(), pick: None }
    }

    fn on_line(line: usize, cause: impl Display) -> Self {
        Self { line: Some(line), ..Self::new(cause) }
    }
}

impl From<GeometryError> for Fault {
    fn from(error: GeometryError) -> Self {
        match error {
            GeometryError::BadVertex(at) if at.is_finite() => {
                Self::new(format!("{error}; if the file is not in metres, set `scale`"))
            }
            _ => Self::new(error),
        }
    }
}

/// Whether `path` has the extension of a level file.
pub fn is_level_file(path: impl AsRef<Path>) -> bool {
    matches!(files::extension(path.as_ref()).as_str(), "obj" | "gltf" | "glb" | "map" | "aggro")
}

/// Reads the triangles of an `.obj`, `.gltf`, `.glb`, MovingAI `.map` or baked `.aggro` file.
///
/// Each object or node becomes a part of its name. Materials, points and lines are left out.
pub fn load_level(path: impl AsRef<Path>, options: &LoadOptions) -> Result<Geometry, LevelError> {
    Ok(match Contents::read(path.as_ref(), options, &mut Vec::new())? {
        Contents::Triangles(geometry) => geometry,
        Contents::Baked(level) => level.geometry().clone(),
    })
}

/// A level file of any format, ready for play.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct LevelFile {
    /// The level, with the navmeshes of a baked file.
    pub level: Level,
    /// The file, and the buffers that it names.
    pub sources: Vec<PathBuf>,
}

impl LevelFile {
    /// Reads what [`load_level`] reads, and keeps what a baked file has ready.
    pub fn open(path: impl AsRef<Path>, options: &LoadOptions) -> Result<Self, LevelError> {
        let mut sources = Vec::new();
        let level = Contents::read(path.as_ref(), options, &mut sources)?.into_level();
        Ok(Self { level, sources })
    }
}

pub(crate) enum Contents {
    Triangles(Geometry),
    Baked(Level),
}

impl Contents {
    /// Adds every file that it reads to `sources`.
    pub fn read(
        path: &Path,
        options: &LoadOptions,
        sources: &mut Vec<PathBuf>,
    ) -> Result<Self, LevelError> {
        let locate =
            |Fault { line, cause, pick }| LevelError { path: path.to_owned(), line, cause, pick };
        load(path, options, sources).map_err(locate)
    }

    pub fn into_level(self) -> Level {
        match self {
            Self::Triangles(geometry) => Level::new(geometry),
            Self::Baked(level) => level,
        }
    }
}

fn load(path: &Path, options: &LoadOptions, sources: &mut Vec<PathBuf>) -> Result<Contents, Fault> {
    if !(options.scale > 0.0 && options.scale.is_finite()) {
        return Err(Fault::new(format!("the scale must be above 0, but is {}", options.scale)));
    }
    let mut picker = Picker::new(&options.picks);
    let to_world = options.transform();
    let level = match files::extension(path).as_str() {
        "obj" => {
            let stem = path.file_stem().unwrap_or_default().to_string_lossy();
            let bytes = contents(read(path, MAX_FILE_BYTES, sources))?;
            obj::load(&text(&bytes)?, &stem, to_world, &mut picker)?
        }
        "gltf" | "glb" => {
            let bytes = contents(read(path, MAX_FILE_BYTES, sources))?;
            gltf::load(&bytes, path, to_world, &mut picker, sources)?
        }
        "map" => {
            let bytes = contents(read(path, MAX_FILE_BYTES, sources))?;
            grid::load(&text(&bytes)?, options.scale, &mut picker)?
        }
        _ => return load_baked(path, options, sources).map(Contents::Baked),
    };
    picker.finish()?;
    if level.triangles().is_empty() {
        let left = if options.picks.is_empty() { "" } else { " left" };
        return Err(Fault::new(format!("there are no triangles{left} in it")));
    }
    Ok(Contents::Triangles(level))
}

/// A baked file is known by its first bytes, whatever it is called.
fn load_baked(
    path: &Path,
    options: &LoadOptions,
    sources: &mut Vec<PathBuf>,
) -> Result<Level, Fault> {
    match Level::from_bytes(&contents(files::map(path, MAX_STORED_BYTES, sources))?) {
        Err(FileError::Foreign(_)) if !is_level_file(path) => {
            Err(Fault::new("unknown format: a level is an .obj, .gltf, .glb, .map or .aggro file"))
        }
        Ok(_) if *options != LoadOptions::default() => Err(Fault::new(
            "it is baked, so `scale`, `up` and picks cannot change it: give them when you bake",
        )),
        loaded => loaded.map_err(Fault::new),
    }
}

fn contents<T: Deref<Target = [u8]>>(read: std::io::Result<T>) -> Result<T, Fault> {
    let bytes = read.map_err(|e| Fault::new(format!("cannot read it: {e}")))?;
    if bytes.is_empty() {
        return Err(Fault::new("the file is empty"));
    }
    if bytes.starts_with(b"version https://git-lfs") {
        return Err(Fault::new("this is a Git LFS pointer, not the level: run `git lfs pull`"));
    }
    Ok(bytes)
}

/// Compilers and linkers write `.obj` and `.map` files too. Among texts, only UTF-16 has zeros.
fn text(bytes: &[u8]) -> Result<Cow<'_, str>, Fault> {
    if bytes.iter().take(64).any(|&byte| byte == 0)
        && encoding_rs::Encoding::for_bom(bytes).is_none()
    {
        return Err(Fault::new("this is not a text file"));
    }
    Ok(files::decode(bytes))
}
