//! The exported functions and their types. Their comments go into the header.

mod actions;
mod drawing;
mod entities;
mod events;
mod geometry;
mod interest;
mod kinds;
mod level;
mod library;
mod queries;
mod saves;
mod scenery;
mod scenes;
mod sight;
mod status;
mod world;

pub use library::{Code, LineTestFn, Raycaster};
