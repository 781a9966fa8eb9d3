//! Who sees whom: exact view cones, line of sight and reveal.
//!
//! Units are metres and degrees, and Y is up.
//!
//! ```
//! use aggro_senses::{Geometry, ProfileDef, RayTree, Sight, Vec3, View};
//!
//! let mut level = Geometry::new();
//! level.add_box("gate", Vec3::new(0.0, 1.5, 4.0), Vec3::new(2.0, 3.0, 0.2))?;
//! let walls = RayTree::new(&level);
//!
//! let mut sight = Sight::new();
//! let view = Some(View::new(10.0, 120.0));
//! let guards = sight.add_profile(&ProfileDef { faction: 1, view, ..Default::default() })?;
//! let thieves = sight.add_profile(&ProfileDef { faction: 2, ..Default::default() })?;
//! let (guard, thief) = (0, 1);
//! sight.insert(guard, guards, 0, Vec3::ZERO, Vec3::Z)?;
//! sight.insert(thief, thieves, 0, Vec3::new(0.0, 0.0, 8.0), Vec3::X)?;
//! sight.update(&walls);
//! assert!(!sight.sees(guard, thief));
//!
//! sight.set_pose(thief, Vec3::new(3.0, 0.0, 8.0), Vec3::X)?;
//! sight.update(&walls);
//! assert!(sight.sees(guard, thief));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod bodies;
mod candidates;
mod cone;
mod error;
mod explain;
mod factions;
mod memory;
mod outline;
mod pair;
mod profile;
mod reveal;
mod search;
mod seen;
mod sight;
mod sleep;

pub use aggro_space::{Blocks, Geometry, Line, LineHit, LineTest, RayTree, SimdLevel, Vec3};
pub use error::SightError;
pub use explain::{Explanation, Outcome, PointReport, Unfit};
pub use factions::Factions;
#[doc(hidden)]
pub use memory::SightMemory;
pub use profile::{MAX_BODY_POINTS, Profile, ProfileDef, View};
pub use sight::{Sight, SightEvent};
