//! Adding, moving and removing entities.

use aggro::{KindId, Vec3, World};

use super::kinds::Kind;
use super::library::Code;
use super::world::{WorldHandle, ask, edit, look};
use crate::boundary::{Failure, Flag, In, Items, Out, Result, Space, each};

/// An entity of one world. 0 is none. Only a restore or a load brings a removed one's number back.
/// Its low 32 bits are a small index for the host's own arrays, which a later entity may get.
pub type Entity = u64;

pub(super) fn id(entity: Entity) -> Result<aggro::Entity> {
    let never = || Failure::new(Code::Stale, format_args!("{entity} is no entity"));
    aggro::Entity::from_bits(entity).ok_or_else(never)
}

pub(super) fn entity_bits(entity: Option<aggro::Entity>) -> Entity {
    entity.map_or(0, aggro::Entity::to_bits)
}

/// C has no options: a direction of zero stands for none.
pub(super) fn direction(facing: Vec3) -> Option<Vec3> {
    (facing != Vec3::ZERO).then_some(facing)
}

/// A new entity.
#[repr(C)]
pub struct SpawnDef {
    /// Its feet. A monster is put on the nearest walkable point within 2 m, which is its home.
    pub position: Vec3,
    /// Where it looks. Zero is +Z.
    pub facing: Vec3,
    /// Entities on different layers never meet.
    pub layer: u32,
    /// What it is.
    pub kind: Kind,
    /// Whether the host moves this monster, by its steering. It always moves those without a brain.
    pub host_moved: Flag,
}

/// Where an entity is.
#[repr(C)]
pub struct Pose {
    /// Whose pose it is.
    pub entity: Entity,
    /// Its feet.
    pub position: Vec3,
    /// Where it looks. Going in, any length will do, and zero keeps the facing that it has.
    pub facing: Vec3,
}

/// How a monster wants to move, for a host that moves it.
#[repr(C)]
pub struct Steering {
    /// Follows the navmesh and avoids other bodies, in metres a second.
    pub velocity: Vec3,
    /// Where it wants to look.
    pub facing: Vec3,
    /// Where it is going, for a host with its own navigation.
    pub goal: Vec3,
    /// Whether it is going anywhere. If not, stop it.
    pub has_goal: Flag,
}

/// Adds an entity.
#[unsafe(no_mangle)]
pub extern "C" fn aggro_spawn(world: WorldHandle, def: In<SpawnDef>, entity: Out<Entity>) -> Code {
    edit(world, |world| {
        let SpawnDef { position, facing, layer, kind, host_moved } = *def.get()?;
        let (kind, facing) = (KindId::from_bits(kind), direction(facing).unwrap_or(Vec3::Z));
        let def = aggro::SpawnDef { kind, position, facing, layer, host_moved: host_moved.get() };
        entity.fill(|| Ok(world.spawn(&def)?.to_bits()))
    })
}

/// Takes an entity out of the world, with any helpers that it has summoned.
#[unsafe(no_mangle)]
pub extern "C" fn aggro_remove(world: WorldHandle, entity: Entity) -> Code {
    edit(world, |world| Ok(world.remove(id(entity)?)?))
}

/// Brings a dead entity back to life, fully reset.
#[unsafe(no_mangle)]
pub extern "C" fn aggro_revive(world: WorldHandle, entity: Entity) -> Code {
    edit(world, |world| Ok(world.revive(id(entity)?)?))
}

/// Whether an entity is in the world, alive or dead.
#[unsafe(no_mangle)]
pub extern "C" fn aggro_contains(world: WorldHandle, entity: Entity, found: Out<Flag>) -> Code {
    ask(world, found, |world| Ok(id(entity).is_ok_and(|entity| world.contains(entity)).into()))
}

/// Reports where the host has moved entities. A bad pose fails the call, but the others still count.
#[unsafe(no_mangle)]
pub extern "C" fn aggro_set_poses(world: WorldHandle, poses: Items<Pose>, count: usize) -> Code {
    edit(world, |world| {
        each(poses.get(count)?, |pose| match direction(pose.facing) {
            Some(facing) => Ok(world.set_pose(id(pose.entity)?, pose.position, facing)?),
            None => Ok(world.set_position(id(pose.entity)?, pose.position)?),
        })
    })
}

/// Turns an entity where it stands.
#[unsafe(no_mangle)]
pub extern "C" fn aggro_set_facing(world: WorldHandle, entity: Entity, facing: Vec3) -> Code {
    edit(world, |world| Ok(world.set_facing(id(entity)?, facing)?))
}

/// Moves an entity. The jump does not count as speed.
#[unsafe(no_mangle)]
pub extern "C" fn aggro_teleport(world: WorldHandle, entity: Entity, position: Vec3) -> Code {
    edit(world, |world| Ok(world.teleport(id(entity)?, position)?))
}

/// Moves an entity to another layer.
#[unsafe(no_mangle)]
pub extern "C" fn aggro_set_layer(world: WorldHandle, entity: Entity, layer: u32) -> Code {
    edit(world, |world| Ok(world.set_layer(id(entity)?, layer)?))
}

/// Lists the poses of all entities, the dead too, by rising index.
#[unsafe(no_mangle)]
pub extern "C" fn aggro_poses(
    world: WorldHandle,
    items: Space<Pose>,
    capacity: usize,
    count: Out<usize>,
) -> Code {
    look(world, |world| {
        items.list(capacity, count, world.entities().filter_map(|who| pose_of(world, who).ok()))
    })
}

/// Reads the poses of `count` entities. A stale one fails the call and gets zeros; the others are read.
#[unsafe(no_mangle)]
pub extern "C" fn aggro_poses_of(
    world: WorldHandle,
    entities: Items<Entity>,
    count: usize,
    poses: Space<Pose>,
) -> Code {
    look(world, |world| poses.answer(entities.get(count)?, |who| pose_of(world, id(who)?)))
}

/// Reads how `count` monsters wanted to move in the last step, in the manner of `aggro_poses_of`.
#[unsafe(no_mangle)]
pub extern "C" fn aggro_steering_of(
    world: WorldHandle,
    monsters: Items<Entity>,
    count: usize,
    steering: Space<Steering>,
) -> Code {
    look(world, |world| {
        steering.answer(monsters.get(count)?, |who| {
            let aggro::Steering { goal, velocity, facing, .. } = world.steering(id(who)?)?;
            let (goal, has_goal) = (goal.unwrap_or_default(), goal.is_some().into());
            Ok(Steering { velocity, facing, goal, has_goal })
        })
    })
}

#[inline]
fn pose_of(world: &World, who: aggro::Entity) -> Result<Pose> {
    let aggro::Status { position, facing, .. } = world.status(who)?;
    Ok(Pose { entity: who.to_bits(), position, facing })
}
