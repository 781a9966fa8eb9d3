//! Kinds, factions and names.

use aggro::{FactionId, KindId, World};

use super::library::Code;
use super::world::{WorldHandle, ask, edit, look};
use crate::boundary::{Flag, Out, Result, Text, threads};

/// A kind of one world.
pub type Kind = u16;
/// A faction of one world.
pub type Faction = u8;
/// The name of a skill, a phase, an effect or a link. 0 is none. `aggro_name_text` gives its text.
pub type Name = u32;

pub(super) fn name_bits(name: aggro::Name) -> Name {
    name.to_bits() + 1
}

pub(super) fn faction_of(world: &World, faction: Faction) -> Result<FactionId> {
    let id = FactionId::from_bits(faction);
    Ok(world.faction_name(id).map(|_| id)?)
}

/// Adds the `kind` tables of a TOML text, and replaces kinds of the same name, all or nothing. Their
/// entities keep their state. Errors name `source`, such as the file that the text is from.
#[unsafe(no_mangle)]
pub extern "C" fn aggro_load_kinds(world: WorldHandle, toml: Text, source: Text) -> Code {
    edit(world, |world| {
        let (toml, source) = (toml.get()?, source.get()?);
        Ok(threads::run(|| aggro_scene::load_kinds(world, toml, source))?)
    })
}

/// The kind called `name`.
#[unsafe(no_mangle)]
pub extern "C" fn aggro_find_kind(world: WorldHandle, name: Text, kind: Out<Kind>) -> Code {
    ask(world, kind, |world| Ok(world.find_kind(name.get()?)?.to_bits()))
}

/// The name of a kind.
#[unsafe(no_mangle)]
pub extern "C" fn aggro_kind_name(world: WorldHandle, kind: Kind, name: Out<Text>) -> Code {
    look(world, |world| name.lend(world.kind_name(KindId::from_bits(kind))?))
}

/// What a host needs to know of a kind to show it and move it.
#[repr(C)]
pub struct KindInfo {
    /// Full health.
    pub health: f64,
    /// Metres a second.
    pub speed: f32,
    /// Degrees a second.
    pub turn_rate: f32,
    /// In metres.
    pub radius: f32,
    /// In metres.
    pub height: f32,
    /// Whether it is a monster.
    pub has_brain: Flag,
    /// Whether it has a view cone.
    pub has_sight: Flag,
}

/// Reads the main values of a kind.
#[unsafe(no_mangle)]
pub extern "C" fn aggro_kind_info(world: WorldHandle, kind: Kind, info: Out<KindInfo>) -> Code {
    ask(world, info, |world| {
        let def = world.kind_def(KindId::from_bits(kind))?;
        let aggro::KindDef { health, speed, turn_rate, radius, height, .. } = *def;
        let (has_brain, has_sight) = (def.brain.is_some().into(), def.sight.is_some().into());
        Ok(KindInfo { health, speed, turn_rate, radius, height, has_brain, has_sight })
    })
}

/// Bakes the navmesh for a kind on all threads, unless it exists. Otherwise the first spawn of a
/// monster of each size bakes it, on one thread.
#[unsafe(no_mangle)]
pub extern "C" fn aggro_bake_for(world: WorldHandle, kind: Kind) -> Code {
    edit(world, |world| Ok(threads::run(|| world.bake_for(KindId::from_bits(kind))).map(drop)?))
}

/// The faction called `name`. A faction exists once a kind belongs to it.
#[unsafe(no_mangle)]
pub extern "C" fn aggro_find_faction(
    world: WorldHandle,
    name: Text,
    faction: Out<Faction>,
) -> Code {
    ask(world, faction, |world| Ok(world.find_faction(name.get()?)?.to_bits()))
}

/// The name of a faction.
#[unsafe(no_mangle)]
pub extern "C" fn aggro_faction_name(
    world: WorldHandle,
    faction: Faction,
    name: Out<Text>,
) -> Code {
    look(world, |world| name.lend(world.faction_name(FactionId::from_bits(faction))?))
}

/// Makes two factions allies, or enemies again.
#[unsafe(no_mangle)]
pub extern "C" fn aggro_set_allied(
    world: WorldHandle,
    a: Faction,
    b: Faction,
    allied: bool,
) -> Code {
    edit(world, |world| {
        Ok(world.set_allied(FactionId::from_bits(a), FactionId::from_bits(b), allied)?)
    })
}

/// Whether two factions are the same, or allies.
#[unsafe(no_mangle)]
pub extern "C" fn aggro_are_allied(
    world: WorldHandle,
    a: Faction,
    b: Faction,
    allied: Out<Flag>,
) -> Code {
    ask(world, allied, |it| Ok(it.are_allied(faction_of(it, a)?, faction_of(it, b)?).into()))
}

/// The text of a name. Empty for 0, and for a name that the world does not have.
#[unsafe(no_mangle)]
pub extern "C" fn aggro_name_text(world: WorldHandle, name: Name, text: Out<Text>) -> Code {
    look(world, |world| text.lend(world.name_text(aggro::Name::from_bits(name.wrapping_sub(1)))))
}
