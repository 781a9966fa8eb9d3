//! The plugin in a real, headless app.

mod bodies;
mod game;
#[cfg(feature = "gizmos")]
mod gizmos;
mod level;
mod poses;
mod scenes;
mod settings;
