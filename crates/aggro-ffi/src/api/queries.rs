//! Who sees whom, and why.

use aggro::{LineTest, Vec3, World};

use super::entities::{Entity, id};
use super::kinds::{Faction, faction_of};
use super::library::{Code, Raycaster};
use super::world::{Game, WorldHandle, ask, look, watch};
use crate::boundary::{Flag, HostRays, In, Out, Result, Space, Text};

/// An enemy of a monster.
#[repr(C)]
pub struct Threat {
    /// Who it is.
    pub enemy: Entity,
    /// How much threat it has.
    pub amount: f64,
}

fn bits(entities: impl IntoIterator<Item = aggro::Entity>) -> impl Iterator<Item = Entity> {
    entities.into_iter().map(aggro::Entity::to_bits)
}

fn with_lines<T>(
    world: &World,
    rays: &In<Raycaster>,
    work: impl FnOnce(&dyn LineTest) -> Result<T>,
) -> Result<T> {
    match HostRays::new(rays)? {
        Some(host) => work(&host),
        None => work(world.level().rays()),
    }
}

/// Lists the enemies that `who` saw in the last step.
#[unsafe(no_mangle)]
pub extern "C" fn aggro_targets_of(
    world: WorldHandle,
    who: Entity,
    items: Space<Entity>,
    capacity: usize,
    count: Out<usize>,
) -> Code {
    look(world, |world| items.list(capacity, count, bits(world.targets_of(id(who)?)?)))
}

/// Lists the entities in the area of interest of `who`.
#[unsafe(no_mangle)]
pub extern "C" fn aggro_subjects_of(
    world: WorldHandle,
    who: Entity,
    items: Space<Entity>,
    capacity: usize,
    count: Out<usize>,
) -> Code {
    look(world, |world| items.list(capacity, count, bits(world.subjects_of(id(who)?)?)))
}

/// Lists the entities that have `who` in their area of interest.
#[unsafe(no_mangle)]
pub extern "C" fn aggro_watchers_of(
    world: WorldHandle,
    who: Entity,
    items: Space<Entity>,
    capacity: usize,
    count: Out<usize>,
) -> Code {
    look(world, |world| items.list(capacity, count, bits(world.watchers_of(id(who)?)?)))
}

/// Lists the enemies of a monster. Its target comes first.
#[unsafe(no_mangle)]
pub extern "C" fn aggro_threat_of(
    world: WorldHandle,
    who: Entity,
    items: Space<Threat>,
    capacity: usize,
    count: Out<usize>,
) -> Code {
    let threat = |(enemy, amount): (aggro::Entity, f64)| Threat { enemy: enemy.to_bits(), amount };
    look(world, |world| items.list(capacity, count, world.threat_of(id(who)?)?.map(threat)))
}

/// Lists the corners of the view cone of `who`, as a polygon on the ground that walls clip.
#[unsafe(no_mangle)]
pub extern "C" fn aggro_view_outline(
    world: WorldHandle,
    who: Entity,
    rays: In<Raycaster>,
    items: Space<Vec3>,
    capacity: usize,
    count: Out<usize>,
) -> Code {
    look(world, |world| {
        let corners =
            with_lines(world, &rays, |lines| Ok(world.view_outline_with(id(who)?, lines)?));
        items.list(capacity, count, corners?)
    })
}

/// Whether `faction` sees `who`, or did less than its hide delay ago.
#[unsafe(no_mangle)]
pub extern "C" fn aggro_is_revealed(
    world: WorldHandle,
    who: Entity,
    faction: Faction,
    revealed: Out<Flag>,
) -> Code {
    ask(world, revealed, |world| {
        Ok(world.is_revealed(id(who)?, faction_of(world, faction)?)?.into())
    })
}

/// The share of the body points of `target` that `who` has in view, from 0 to 1.
#[unsafe(no_mangle)]
pub extern "C" fn aggro_exposure(
    world: WorldHandle,
    who: Entity,
    target: Entity,
    rays: In<Raycaster>,
    share: Out<f32>,
) -> Code {
    ask(world, share, |world| {
        with_lines(world, &rays, |lines| Ok(world.exposure_with(id(who)?, id(target)?, lines)?))
    })
}

/// Says why `who` sees `target`, or which test fails, with its numbers.
#[unsafe(no_mangle)]
pub extern "C" fn aggro_explain_sight(
    world: WorldHandle,
    who: Entity,
    target: Entity,
    rays: In<Raycaster>,
    text: Out<Text>,
) -> Code {
    look(world, |world| {
        let (who, target) = (id(who)?, id(target)?);
        text.lend(with_lines(world, &rays, |lines| {
            Ok(world.explain_sight_with(who, target, lines)?)
        })?)
    })
}

/// Says why a monster is in its state, has its target, and is not using each skill. An entity is
/// called by its name in a scene, and otherwise by its kind and index.
#[unsafe(no_mangle)]
pub extern "C" fn aggro_explain_monster(
    world: WorldHandle,
    who: Entity,
    rays: In<Raycaster>,
    text: Out<Text>,
) -> Code {
    watch(world, |game| {
        let (world, who, name) = (game.world(), id(who)?, |other| name_of(game, other));
        text.lend(with_lines(world, &rays, |lines| {
            Ok(world.explain_monster_with(who, name, lines)?)
        })?)
    })
}

fn name_of(game: &Game, who: aggro::Entity) -> String {
    match game {
        Game::Scripted(runner) if !runner.name(who).is_empty() => runner.name(who).to_owned(),
        _ => {
            let kind = game.world().status(who).and_then(|it| game.world().kind_name(it.kind));
            format!("{} {}", kind.unwrap_or("entity"), who.index())
        }
    }
}
