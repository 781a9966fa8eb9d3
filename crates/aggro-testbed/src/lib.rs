//! Plays the scenes of aggro in a 3D window, and shows why each monster does what it does.
//!
//! A [`Testbed`] turns window events into play, and needs no graphics. A [`View`] draws it. Neither
//! holds a rule of the game: those are in `aggro` and `aggro-scene`.

mod actors;
mod camera;
mod controls;
mod figure;
mod hud;
mod palette;
mod play;
mod shapes;
mod testbed;
mod view;

pub use actors::Actor;
pub use camera::Camera;
pub use hud::Hud;
pub use play::{Mode, Play};
pub use testbed::Testbed;
pub use view::View;
