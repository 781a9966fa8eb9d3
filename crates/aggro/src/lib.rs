//! The senses, combat AI and area of interest of game characters.
//!
//! Make a [`World`] on a [`Level`], add kinds, spawn entities, and call [`World::step`] once a tick.
//! Units are metres, seconds and degrees. Y is up, and a position is the body's feet.
//!
//! ```
//! use aggro::{AttackDef, BrainDef, Event, Geometry, KindDef, Level, SpawnDef, Vec3, World, WorldDef};
//!
//! let mut geometry = Geometry::new();
//! geometry.add_floor(40.0, 40.0)?;
//! let mut world = World::new(Level::new(geometry), &WorldDef::default())?;
//!
//! let hero = world.add_kind("hero", &KindDef::default())?;
//! let (brain, attack) = (Some(BrainDef::default()), Some(AttackDef::default()));
//! let zombie = world.add_kind("zombie", &KindDef { brain, attack, ..KindDef::default() })?;
//! let player = world.spawn(&SpawnDef::new(hero, Vec3::new(0.0, 0.0, 4.0)))?;
//! world.spawn(&SpawnDef::new(zombie, Vec3::ZERO))?;
//!
//! for _ in 0..45 {
//!     world.step();
//!     for event in world.events() {
//!         if let Event::Hit { damage, .. } = event {
//!             println!("the zombie bites for {damage}");
//!         }
//!     }
//! }
//! assert_eq!(world.status(player)?.health, 90.0);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod bodies;
mod brain;
mod chance;
mod clock;
mod combat;
mod conditions;
pub mod draw;
mod entity;
mod error;
mod event;
mod file;
mod health;
mod kind;
mod level;
mod line_batch;
mod named;
mod presence;
mod save;
mod skills;
mod sparse;
mod surroundings;
mod world;

pub use aggro_nav::{self as nav, NavMesh};
pub use aggro_senses::{Explanation, Outcome, PointReport, Unfit};
pub use aggro_space::{
    Aabb, Blocks, Geometry, GeometryError, Line, LineHit, LineTest, MAX_BODIES, MAX_COORDINATE,
    MAX_RANGE, Occluders, Part, PartDef, RayTree, Vec2, Vec3, Vec3Swizzles, simd_levels,
};
pub use brain::{Awareness, Command, Reason, State, Waypoint};
pub use entity::Entity;
pub use error::{Error, InvalidValue};
pub use event::Event;
pub use fearless_simd::Level as SimdLevel;
#[doc(hidden)]
pub use file::is_stored_file;
pub use file::{FileError, write_atomically};
pub use kind::{
    Aim, AreaDef, AttackChange, AttackDef, BrainDef, Effect, FactionId, InterestDef, Interruption,
    KindDef, KindId, Name, PhaseDef, Reaction, SightDef, SkillDef,
};
pub use level::{Level, LinkDef, Obstacle};
pub use skills::{Area, Refusal};
pub use world::{
    Casting, Crossing, MonsterExplanation, Noise, Replay, Snapshot, SpawnDef, Stage, StageTimes,
    Status, Steering, World, WorldDef,
};

#[cfg(doctest)]
#[doc = include_str!("../../../README.md")]
struct Readme;

#[cfg(doctest)]
#[doc = include_str!("../../../README.zh-CN.md")]
struct ChineseReadme;
