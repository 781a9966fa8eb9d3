//! What is needed to draw and animate an entity.

use aggro::{Awareness, Reason, State, Vec3, World};

use super::entities::{Entity, entity_bits, id};
use super::kinds::{Faction, Kind, Name, name_bits};
use super::library::Code;
use super::world::{WorldHandle, ask, look};
use crate::boundary::{Flag, Items, Numbered, Out, Result, Space};

/// A monster's way over a link.
#[derive(Default)]
#[repr(C)]
pub struct Crossing {
    /// The name of the link, or 0 if it is on none.
    pub name: Name,
    /// Where it set off.
    pub from: Vec3,
    /// Where it lands.
    pub to: Vec3,
    /// The whole time.
    pub seconds: f32,
    /// How far it has got, from 0 to 1.
    pub progress: f32,
}

/// All that is needed to draw and animate an entity.
#[repr(C)]
pub struct Status {
    /// The enemy that it is after, or 0.
    pub target: Entity,
    /// The health that it has.
    pub health: f64,
    /// The health to show in a bar. It slides to `health`.
    pub health_bar: f64,
    /// The full health of its kind.
    pub max_health: f64,
    /// Its feet.
    pub position: Vec3,
    /// Where it looks, with length 1.
    pub facing: Vec3,
    /// Its home, if it is a monster.
    pub home: Vec3,
    /// Metres a second on the ground plane in the last tick, whoever moved it.
    pub speed: f32,
    /// The share of its speed that stuns and slows leave it, for a host that moves it.
    pub speed_factor: f32,
    /// The meter behind `awareness`, from 0 to 1.
    pub awareness_meter: f32,
    /// The layer that it is on.
    pub layer: u32,
    /// The last of its phases that has begun, or 0.
    pub phase: Name,
    /// The link that it is on.
    pub link: Crossing,
    /// What it is.
    pub kind: Kind,
    /// Whose side it is on.
    pub faction: Faction,
    /// Its state. None unless it is a monster.
    pub state: Numbered<State>,
    /// Why it last changed its state.
    pub reason: Numbered<Reason>,
    /// How far it has got in noticing an enemy.
    pub awareness: Numbered<Awareness>,
    /// Whether its health has reached 0.
    pub dead: Flag,
    /// Whether its target is in reach, with a clear line.
    pub in_reach: Flag,
    /// Whether it has given up, and is untouchable until it is home.
    pub evading: Flag,
    /// Whether some monster lists it as an enemy.
    pub in_combat: Flag,
    /// Whether it can neither move, strike nor cast.
    pub stunned: Flag,
    /// Whether it is a monster that costs nothing until something comes near.
    pub asleep: Flag,
    /// Whether it is a monster that the host moves.
    pub host_moved: Flag,
}

/// A cast under way, with what is needed to telegraph it.
#[derive(Default)]
#[repr(C)]
pub struct Casting {
    /// Whom it is aimed at.
    pub target: Entity,
    /// The whole time.
    pub seconds: f64,
    /// How far it has got, from 0 to 1.
    pub progress: f64,
    /// The skill, or 0 if the entity is not casting.
    pub skill: Name,
    /// The radius of its area, or 0 if it has none.
    pub radius: f32,
    /// The full angle of its area in degrees: 360 for a circle.
    pub angle: f32,
    /// The middle of a circle, or the tip of a cone.
    pub center: Vec3,
    /// The middle of a cone, on the ground plane.
    pub direction: Vec3,
}

/// Reads the status of `count` entities, in the manner of `aggro_poses_of`.
#[unsafe(no_mangle)]
pub extern "C" fn aggro_status_of(
    world: WorldHandle,
    entities: Items<Entity>,
    count: usize,
    statuses: Space<Status>,
) -> Code {
    look(world, |world| statuses.answer(entities.get(count)?, |who| status_of(world, who)))
}

/// Reads the cast that an entity is in the middle of.
#[unsafe(no_mangle)]
pub extern "C" fn aggro_cast_of(world: WorldHandle, who: Entity, casting: Out<Casting>) -> Code {
    ask(world, casting, |world| {
        let Some(cast) = world.cast_of(id(who)?)? else { return Ok(Casting::default()) };
        let area = cast.area.map(|aggro::Area { center, radius, angle, direction }| Casting {
            center,
            radius,
            angle,
            direction,
            ..Casting::default()
        });
        let (skill, target) = (name_bits(cast.skill), cast.target.to_bits());
        let aggro::Casting { seconds, progress, .. } = cast;
        Ok(Casting { skill, target, seconds, progress, ..area.unwrap_or_default() })
    })
}

fn status_of(world: &World, who: Entity) -> Result<Status> {
    let status = world.status(id(who)?)?;
    let link = status.link.map(|aggro::Crossing { name, from, to, seconds, progress, .. }| {
        Crossing { name: name_bits(name), from, to, seconds, progress }
    });
    Ok(Status {
        target: entity_bits(status.target),
        health: status.health,
        health_bar: status.health_bar,
        max_health: world.kind_def(status.kind)?.health,
        position: status.position,
        facing: status.facing,
        home: status.home.unwrap_or_default(),
        speed: status.speed,
        speed_factor: status.speed_factor,
        awareness_meter: status.awareness_meter,
        layer: status.layer,
        phase: status.phase.map_or(0, name_bits),
        link: link.unwrap_or_default(),
        kind: status.kind.to_bits(),
        faction: status.faction.to_bits(),
        state: status.state.map(Into::into).unwrap_or_default(),
        reason: status.reason.map(Into::into).unwrap_or_default(),
        awareness: status.awareness.into(),
        dead: status.dead.into(),
        in_reach: status.in_reach.into(),
        evading: status.evading.into(),
        in_combat: status.in_combat.into(),
        stunned: status.stunned.into(),
        asleep: status.asleep.into(),
        host_moved: status.host_moved.into(),
    })
}
