//! What the fuzz targets share.

mod calls;
mod files;
mod mutate;
mod play;
mod values;

pub use calls::make_calls;
pub use files::{folder, mended, open_level, start};
pub use mutate::{mutate_gltf, mutate_text};
pub use play::{ARENA, examine, play_level, play_on, runners};
