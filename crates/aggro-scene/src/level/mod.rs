//! Level files: OBJ, glTF, GLB and MovingAI grids.

mod gltf;
mod grid;
mod obj;
mod polygon;

use std::fmt::Display;
use std::path::{Path, PathBuf};

use aggro_space::{Geometry, GeometryError};
use glam::{DAffine3, DMat3, DVec3};
use serde::Deserialize;

use crate::files::{self, place, read};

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

/// How a file's coordinates become aggro's.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct LoadOptions {
    /// Metres per unit of the file, or per cell of a grid. Default: 1.
    pub scale: f32,
    /// The file's upward axis. A grid has none. Default: Y.
    pub up: Up,
}

impl Default for LoadOptions {
    fn default() -> Self {
        Self { scale: 1.0, up: Up::Y }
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
}

/// A [`LevelError`] that does not know its file yet.
#[derive(Debug)]
struct Fault {
    line: Option<usize>,
    cause: String,
}

impl Fault {
    fn new(cause: impl Display) -> Self {
        Self { line: None, cause: cause.to_string() }
    }

    fn on_line(line: usize, cause: impl Display) -> Self {
        Self { line: Some(line), cause: cause.to_string() }
    }
}

impl From<GeometryError> for Fault {
    fn from(error: GeometryError) -> Self {
        Self::new(error)
    }
}

/// Reads the triangles of an `.obj`, `.gltf`, `.glb` or MovingAI `.map` file.
///
/// Each object or node becomes a part of its name. Materials, points and lines are left out.
pub fn load_level(path: impl AsRef<Path>, options: &LoadOptions) -> Result<Geometry, LevelError> {
    load_with_sources(path.as_ref(), options, &mut Vec::new())
}

/// As [`load_level`], and adds every file that was read to `sources`.
pub(crate) fn load_with_sources(
    path: &Path,
    options: &LoadOptions,
    sources: &mut Vec<PathBuf>,
) -> Result<Geometry, LevelError> {
    load(path, options, sources).map_err(|Fault { line, cause }| LevelError {
        path: path.to_owned(),
        line,
        cause,
    })
}

fn load(path: &Path, options: &LoadOptions, sources: &mut Vec<PathBuf>) -> Result<Geometry, Fault> {
    if !(options.scale > 0.0 && options.scale.is_finite()) {
        return Err(Fault::new(format!("the scale must be above 0, but is {}", options.scale)));
    }
    let bytes =
        read(path, sources).map_err(|error| Fault::new(format!("cannot read it: {error}")))?;
    if bytes.is_empty() {
        return Err(Fault::new("the file is empty"));
    }
    if bytes.starts_with(b"version https://git-lfs") {
        return Err(Fault::new("this is a Git LFS pointer, not the level: run `git lfs pull`"));
    }
    let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let level = match extension.as_str() {
        "obj" => obj::load(&files::decode(&bytes), &stem, options.transform())?,
        "gltf" | "glb" => gltf::load(&bytes, path, options.transform(), sources)?,
        "map" => grid::load(&files::decode(&bytes), options.scale)?,
        _ => {
            return Err(Fault::new("unknown format: a level is an .obj, .gltf, .glb or .map file"));
        }
    };
    if level.triangles().is_empty() {
        return Err(Fault::new("there are no triangles in it"));
    }
    Ok(level)
}
