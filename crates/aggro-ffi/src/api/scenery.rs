//! Doors, obstacles and links.

use aggro::Vec3;

use super::entities::direction;
use super::geometry::{GeometryHandle, copy_of};
use super::library::Code;
use super::world::{WorldHandle, ask, edit};
use crate::boundary::{Flag, In, Out, Text};

/// An obstacle of one world. Only a restore or a load brings a removed one's number back.
pub type Obstacle = u64;

/// A way between two points that is no walk: a jump, a drop or a ladder.
#[repr(C)]
pub struct LinkDef {
    /// Where it begins. It is moved to the nearest walkable point within 2 m.
    pub from: Vec3,
    /// Where it ends, likewise.
    pub to: Vec3,
    /// How long a crossing takes. 0 is its length over the monster's speed.
    pub seconds: f32,
    /// The radius of the largest monster that may use it. 0 is any.
    pub max_radius: f32,
    /// Whether it also leads back.
    pub two_way: Flag,
}

/// Opens or shuts the doors that are called `name`.
#[unsafe(no_mangle)]
pub extern "C" fn aggro_set_door(world: WorldHandle, name: Text, open: bool) -> Code {
    edit(world, |world| Ok(world.set_door(name.get()?, open)?))
}

/// Whether the door that is called `name` is open. Every door begins shut.
#[unsafe(no_mangle)]
pub extern "C" fn aggro_is_door_open(world: WorldHandle, name: Text, open: Out<Flag>) -> Code {
    ask(world, open, |world| Ok(world.level().is_door_open(name.get()?)?.into()))
}

/// Puts a copy of `shape` into the level, with its origin at `position` and its +Z turned to `facing`,
/// unless that is zero. It blocks lines at once, and the navmeshes follow within a few steps.
#[unsafe(no_mangle)]
pub extern "C" fn aggro_add_obstacle(
    world: WorldHandle,
    shape: GeometryHandle,
    position: Vec3,
    facing: Vec3,
    obstacle: Out<Obstacle>,
) -> Code {
    let facing = direction(facing).unwrap_or(Vec3::Z);
    edit(world, |world| {
        obstacle.fill(|| Ok(world.add_obstacle(copy_of(shape)?, position, facing)?.to_bits()))
    })
}

/// Puts an obstacle somewhere else.
#[unsafe(no_mangle)]
pub extern "C" fn aggro_move_obstacle(
    world: WorldHandle,
    obstacle: Obstacle,
    position: Vec3,
    facing: Vec3,
) -> Code {
    let (obstacle, facing) = (aggro::Obstacle::from_bits(obstacle), direction(facing));
    edit(world, |world| Ok(world.move_obstacle(obstacle, position, facing.unwrap_or(Vec3::Z))?))
}

/// Takes an obstacle out of the level.
#[unsafe(no_mangle)]
pub extern "C" fn aggro_remove_obstacle(world: WorldHandle, obstacle: Obstacle) -> Code {
    edit(world, |world| Ok(world.remove_obstacle(aggro::Obstacle::from_bits(obstacle))?))
}

/// Adds a link, on all layers. Events give its `name`, to animate by.
#[unsafe(no_mangle)]
pub extern "C" fn aggro_add_link(world: WorldHandle, name: Text, def: In<LinkDef>) -> Code {
    let unless_zero = |value: f32| (value != 0.0).then_some(value);
    edit(world, |world| {
        let LinkDef { from, to, seconds, max_radius, two_way } = *def.get()?;
        Ok(world.add_link(&aggro::LinkDef {
            two_way: two_way.get(),
            seconds: unless_zero(seconds),
            max_radius: unless_zero(max_radius),
            ..aggro::LinkDef::new(name.get()?, from, to)
        })?)
    })
}
