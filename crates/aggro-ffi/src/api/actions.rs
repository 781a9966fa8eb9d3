//! Fighting, sneaking, and giving orders.

use aggro::{Noise, Vec3};
use bytemuck::CheckedBitPattern;

use super::entities::{Entity, direction, id};
use super::library::Code;
use super::world::{WorldHandle, ask, edit};
use crate::boundary::{Flag, In, Items, Out, Raw, Result, Text};

/// What an effect does. Each value names the fields that it reads.
#[derive(Clone, Copy, CheckedBitPattern)]
#[repr(u32)]
#[expect(dead_code, reason = "only the host makes these")]
pub enum EffectType {
    /// Takes `amount` of health.
    Damage,
    /// Gives up to `amount` of health.
    Heal,
    /// Stops the target from moving, striking and casting for `seconds`.
    Stun,
    /// Leaves the target the share `amount` of its speed for `seconds`.
    Slow,
    /// Takes `amount` of health after every `interval`, for `seconds`.
    DamageOverTime,
    /// Raises the doer to a monster's top threat, and holds it for `seconds`.
    Taunt,
    /// Adds `amount` to the doer's threat with a monster.
    Threat,
    /// Breaks off the target's cast.
    Interrupt,
    /// Brings `count` helpers of the named kind, until the doer has `most` living ones.
    Summon,
    /// Is only reported, by its name.
    Host,
}

/// What a skill, or the host, does to a target.
#[repr(C)]
pub struct Effect {
    /// What it does.
    pub r#type: Raw<EffectType>,
    /// Health, threat or a share of speed.
    pub amount: f64,
    /// How long it lasts.
    pub seconds: f64,
    /// Seconds before each dose of damage.
    pub interval: f64,
    /// How many helpers come at once.
    pub count: u32,
    /// The most living helpers.
    pub most: u32,
}

impl Effect {
    fn to_core(&self, name: &Text) -> Result<aggro::Effect> {
        use aggro::Effect as E;
        let Self { r#type, amount, seconds, interval, count, most } = *self;
        Ok(match r#type.get()? {
            EffectType::Damage => E::Damage(amount),
            EffectType::Heal => E::Heal(amount),
            EffectType::Stun => E::Stun(seconds),
            EffectType::Slow => E::Slow { factor: amount as f32, seconds },
            EffectType::DamageOverTime => E::DamageOverTime { damage: amount, interval, seconds },
            EffectType::Taunt => E::Taunt(seconds),
            EffectType::Threat => E::Threat(amount),
            EffectType::Interrupt => E::Interrupt,
            EffectType::Summon => E::Summon { kind: name.get()?.to_owned(), count, most },
            EffectType::Host => E::Host(name.get()?.to_owned()),
        })
    }
}

/// What a monster does while the host controls it.
#[derive(Clone, Copy, CheckedBitPattern)]
#[repr(u32)]
#[expect(dead_code, reason = "only the host makes these")]
pub enum CommandType {
    /// Stands still.
    Stand,
    /// Walks to `point`, or as near as it can get.
    WalkTo,
    /// Stands still, and keeps turning to `target`.
    Face,
    /// Follows `target` until it is `within` that many metres.
    Follow,
}

/// An order that stands until the next.
#[repr(C)]
pub struct Command {
    /// What to do.
    pub r#type: Raw<CommandType>,
    /// Where to walk to.
    pub point: Vec3,
    /// Whom to face or follow.
    pub target: Entity,
    /// The walking distance at which to stop following.
    pub within: f32,
}

/// A stop on a patrol.
#[repr(C)]
pub struct Waypoint {
    /// Where to walk to.
    pub at: Vec3,
    /// Where to look while it stands there. Zero is straight on.
    pub facing: Vec3,
    /// Seconds to stand there.
    pub pause: f64,
}

/// Deals damage at once, at any distance. A monster turns on an enemy that hits it.
#[unsafe(no_mangle)]
pub extern "C" fn aggro_hit(world: WorldHandle, who: Entity, target: Entity, damage: f64) -> Code {
    edit(world, |world| Ok(world.hit(id(who)?, id(target)?, damage)?))
}

/// Does to `target` what a skill of `who` would. `name` may be null unless the effect needs one.
#[unsafe(no_mangle)]
pub extern "C" fn aggro_apply(
    world: WorldHandle,
    who: Entity,
    target: Entity,
    effect: In<Effect>,
    name: Text,
) -> Code {
    edit(world, |world| Ok(world.apply(id(who)?, id(target)?, &effect.get()?.to_core(&name)?)?))
}

/// Has an entity swing its own attack. `began` is false if it cannot yet, or is dead, stunned or busy.
#[unsafe(no_mangle)]
pub extern "C" fn aggro_swing(
    world: WorldHandle,
    who: Entity,
    target: Entity,
    began: Out<Flag>,
) -> Code {
    edit(world, |world| began.fill(|| Ok(world.swing(id(who)?, id(target)?)?.into())))
}

/// Has an entity use one of its own skills. The next step begins the cast.
#[unsafe(no_mangle)]
pub extern "C" fn aggro_cast(world: WorldHandle, who: Entity, skill: Text, target: Entity) -> Code {
    edit(world, |world| Ok(world.cast(id(who)?, skill.get()?, id(target)?)?))
}

/// The seconds that are left of a skill's cooldown or opening delay, or 0.
#[unsafe(no_mangle)]
pub extern "C" fn aggro_cooldown_of(
    world: WorldHandle,
    who: Entity,
    skill: Text,
    seconds: Out<f64>,
) -> Code {
    ask(world, seconds, |world| Ok(world.cooldown_of(id(who)?, skill.get()?)?))
}

/// Makes a noise that carries `range` metres. Only the enemies of `maker` heed it. If that is 0, all
/// monsters on `layer` do.
#[unsafe(no_mangle)]
pub extern "C" fn aggro_make_noise(
    world: WorldHandle,
    at: Vec3,
    range: f32,
    maker: Entity,
    layer: u32,
) -> Code {
    edit(world, |world| {
        let maker = (maker != 0).then(|| id(maker)).transpose()?;
        Ok(world.make_noise(&Noise { at, range, maker, layer })?)
    })
}

/// Sets how visible an entity is, from 0 to 1, for light and camouflage.
#[unsafe(no_mangle)]
pub extern "C" fn aggro_set_visibility(world: WorldHandle, who: Entity, visibility: f32) -> Code {
    edit(world, |world| Ok(world.set_visibility(id(who)?, visibility)?))
}

/// Sets the heights by which an entity is seen and struck. With none, it has those of its kind again.
#[unsafe(no_mangle)]
pub extern "C" fn aggro_set_body_points(
    world: WorldHandle,
    who: Entity,
    heights: Items<f32>,
    count: usize,
) -> Code {
    edit(world, |world| {
        Ok(world.set_body_points(id(who)?, (count > 0).then_some(heights.get(count)?))?)
    })
}

/// Gives a monster a route that it walks in a loop. An empty route ends that.
#[unsafe(no_mangle)]
pub extern "C" fn aggro_set_patrol(
    world: WorldHandle,
    who: Entity,
    route: Items<Waypoint>,
    count: usize,
) -> Code {
    let stop = |&Waypoint { at, facing, pause }: &Waypoint| aggro::Waypoint {
        at,
        pause,
        facing: direction(facing),
    };
    edit(world, |world| {
        Ok(world.set_patrol(id(who)?, &route.get(count)?.iter().map(stop).collect::<Vec<_>>())?)
    })
}

/// Takes a monster over. It goes on sensing, but moves, strikes and casts only when told.
#[unsafe(no_mangle)]
pub extern "C" fn aggro_command(world: WorldHandle, who: Entity, command: In<Command>) -> Code {
    edit(world, |world| {
        let Command { r#type, point, target, within } = *command.get()?;
        let command = match r#type.get()? {
            CommandType::Stand => aggro::Command::Stand,
            CommandType::WalkTo => aggro::Command::WalkTo(point),
            CommandType::Face => aggro::Command::Face(id(target)?),
            CommandType::Follow => aggro::Command::Follow { target: id(target)?, within },
        };
        Ok(world.command(id(who)?, command)?)
    })
}

/// Whether a controlled monster has come to rest at the end of its walk, or as near as it can get.
#[unsafe(no_mangle)]
pub extern "C" fn aggro_has_arrived(world: WorldHandle, who: Entity, arrived: Out<Flag>) -> Code {
    ask(world, arrived, |world| Ok(world.has_arrived(id(who)?)?.into()))
}

/// Moves a monster's home, and ties its leash there. It walks there once it is idle.
#[unsafe(no_mangle)]
pub extern "C" fn aggro_set_home(
    world: WorldHandle,
    who: Entity,
    position: Vec3,
    facing: Vec3,
) -> Code {
    edit(world, |world| Ok(world.set_home(id(who)?, position, facing)?))
}

/// Gives a controlled monster back to its brain.
#[unsafe(no_mangle)]
pub extern "C" fn aggro_hand_back(world: WorldHandle, who: Entity) -> Code {
    edit(world, |world| Ok(world.hand_back(id(who)?)?))
}
