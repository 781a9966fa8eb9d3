//! Keeps Bevy's entities and the world's in step, both ways.

use aggro::{Error, SpawnDef};
use bevy_ecs::prelude::*;
use bevy_transform::components::Transform;

use crate::Aggro;
use crate::events::Errors;
use crate::poses::{Frames, Pose, Synced, transform_of};

/// Puts an entity into the world. Its `Transform` is at its feet, and it looks along its -Z.
///
/// Another `layer` moves it there. Another `kind` or `host_moved` spawns it anew.
#[derive(Component, Clone, Debug, PartialEq)]
#[require(Transform)]
pub struct Body {
    /// The name of its kind.
    pub kind: String,
    /// Bodies on different layers never meet. Default: 0.
    pub layer: u32,
    /// Whether you move this monster, by [`steering`](aggro::World::steering). Default: false.
    pub host_moved: bool,
}

impl Body {
    /// A body of the kind `kind`, with the defaults.
    pub fn new(kind: impl Into<String>) -> Self {
        Self { kind: kind.into(), layer: 0, host_moved: false }
    }
}

/// The handle of a [`Body`], for calls on [`Aggro`]. The plugin adds it in the body's first tick.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[component(immutable, clone_behavior = Ignore)]
pub struct BodyId(pub aggro::Entity);

/// Marks an entity that the plugin has spawned, for one that appeared in the world.
#[derive(Component)]
pub(crate) struct Adopted;

/// The handles that have lost their entities since the last tick, however many frames ago that was.
#[derive(Resource, Default)]
pub(crate) struct Departed(Vec<aggro::Entity>);

pub(crate) fn unlink(removal: On<Remove, Body>, mut commands: Commands) {
    commands.entity(removal.entity).try_remove::<(BodyId, Synced, Adopted)>();
}

pub(crate) fn depart(
    removal: On<Remove, BodyId>,
    ids: Query<&BodyId>,
    mut departed: ResMut<Departed>,
) {
    departed.0.extend(ids.get(removal.entity).map(|id| id.0));
}

pub(crate) fn follow_changes(
    mut aggro: ResMut<Aggro>,
    bodies: Query<(Entity, &Body, &BodyId), Changed<Body>>,
    mut commands: Commands,
    mut errors: Errors,
) {
    for (entity, body, &BodyId(id)) in &bodies {
        let Ok(status) = aggro.status(id) else { continue };
        if aggro.find_kind(&body.kind) != Ok(status.kind) || body.host_moved != status.host_moved {
            commands.entity(entity).try_remove::<BodyId>();
        } else if body.layer != status.layer {
            errors.check(entity, aggro.set_layer(id, body.layer));
        }
    }
}

pub(crate) fn remove(mut aggro: ResMut<Aggro>, mut departed: ResMut<Departed>) {
    // The only refusal is that the world has removed it already.
    departed.0.drain(..).for_each(|id| _ = aggro.remove(id));
}

type Newcomer<'a> = (Entity, Ref<'a, Body>, &'a Transform, Option<&'a ChildOf>);

/// A body that is refused is tried again when it changes, or when there are new kinds.
pub(crate) fn spawn(
    mut aggro: ResMut<Aggro>,
    bodies: Query<Newcomer, Without<BodyId>>,
    frames: Frames,
    mut known_kinds: Local<usize>,
    mut commands: Commands,
    mut errors: Errors,
) {
    let has_new_kinds = std::mem::replace(&mut *known_kinds, aggro.kinds().len()) != *known_kinds;
    let bodies = bodies.iter().sort_by_key::<Entity, _>(|entity| entity.index_u32());
    for (entity, body, transform, parent) in bodies {
        if has_new_kinds || body.is_changed() {
            let pose = Pose::of(transform, parent.map(|parent| frames.of(parent.0)));
            let Some(id) = errors.check(entity, enter(&mut aggro, &body, pose)) else { continue };
            aggro.link(id, entity);
            commands.entity(entity).try_insert((BodyId(id), Synced::sent(pose, &aggro, id)));
        }
    }
}

fn enter(aggro: &mut Aggro, body: &Body, pose: Pose) -> Result<aggro::Entity, Error> {
    let (&Body { layer, host_moved, .. }, Pose { position, facing }) = (body, pose);
    let kind = aggro.find_kind(&body.kind)?;
    aggro.spawn(&SpawnDef { facing, layer, host_moved, ..SpawnDef::new(kind, position) })
}

/// Spawns an entity for each summoned helper, and for whatever else has appeared in the world.
pub(crate) fn adopt(mut aggro: ResMut<Aggro>, mut commands: Commands) {
    let strangers: Vec<_> = aggro.entities().filter(|&id| aggro.entity(id).is_none()).collect();
    for id in strangers {
        let Ok(status) = aggro.status(id) else { continue };
        let kind = aggro.kind_name(status.kind).unwrap_or_default().to_owned();
        let body = Body { kind, layer: status.layer, host_moved: status.host_moved };
        let transform = transform_of(Pose { position: status.position, facing: status.facing });
        let synced = Synced::sent(Pose::of(&transform, None), &aggro, id);
        aggro.link(id, commands.spawn((body, BodyId(id), transform, synced, Adopted)).id());
    }
}
