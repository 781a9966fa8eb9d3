//! Exact area of interest for game servers: who has come near whom, and who has gone.
//!
//! ```
//! use aggro_interest::{Change, Interest, InterestEvent, Vec3, Watch};
//!
//! let (player, wolf, layer) = (0, 1, 0);
//! let mut interest = Interest::new();
//! interest.insert(player, Vec3::ZERO, layer, Some(Watch::new(30.0)))?;
//! interest.insert(wolf, Vec3::new(40.0, 0.0, 0.0), layer, None)?;
//! interest.update();
//! assert!(interest.events().is_empty());
//!
//! interest.set_position(wolf, Vec3::new(25.0, 0.0, 0.0))?;
//! interest.update();
//! let enter = InterestEvent { watcher: player, subject: wolf, change: Change::Enter };
//! assert_eq!(interest.events(), [enter]);
//! assert!(interest.watchers_of(wolf).eq([player]));
//! # Ok::<(), aggro_interest::InterestError>(())
//! ```

mod bodies;
mod class;
mod error;
mod events;
mod index;
mod interest;
mod kernel;
mod lanes;
mod memory;
mod pair_set;
mod scan;
mod search;
mod shelf;
mod steady;
mod tiles;
mod watch;

pub use aggro_space::SimdLevel;
pub use error::InterestError;
pub use events::{Change, InterestEvent};
pub use glam::Vec3;
pub use interest::Interest;
#[doc(hidden)]
pub use memory::InterestMemory;
pub use watch::Watch;
