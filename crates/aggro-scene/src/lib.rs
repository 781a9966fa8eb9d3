//! Scene files, level files and the built-in scenes of aggro, and a runner that plays them.
//!
//! ```
//! use aggro::Event;
//! use aggro_scene::{Runner, Scene};
//!
//! let mut runner = Runner::new(Scene::open("zombie")?)?;
//! let mut fallen = Vec::new();
//! while !runner.is_finished() {
//!     runner.step()?;
//!     for event in runner.world().events() {
//!         if let Event::Died { who, .. } = *event {
//!             fallen.push(runner.name(who).to_owned());
//!         }
//!     }
//! }
//! assert_eq!(fallen, ["zombie", "hero"]);
//! # Ok::<(), aggro_scene::SceneError>(())
//! ```

mod files;
mod level;
mod runner;
mod scene;

pub use aggro;
pub use files::{MAX_FILE_BYTES, MAX_STORED_BYTES, read_stored};
pub use level::{LevelError, LevelFile, LoadOptions, Pick, Up, is_level_file, load_level};
pub use runner::{Input, Runner};
pub use scene::{Clips, Figure, Look, Paint, Scale, Scene, SceneError, load_kinds};
