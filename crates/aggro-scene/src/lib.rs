//! Scene files, level files and the built-in scenes of aggro.

mod level;
mod text;

pub use level::{LevelError, LoadOptions, Up, load_level};
