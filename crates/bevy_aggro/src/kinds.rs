//! Kinds as components. Changing one retunes the bodies that are of it.

use aggro::KindDef;
use bevy_ecs::prelude::*;

use crate::Aggro;
use crate::events::Errors;

/// Defines a kind, on any entity. The kind stays when the entity is despawned.
#[derive(Component, Clone, Debug)]
pub struct Kind {
    /// What a [`Body`](crate::Body) calls it.
    pub name: String,
    /// Its values.
    pub def: KindDef,
}

impl Kind {
    /// The kind `name`.
    pub fn new(name: impl Into<String>, def: KindDef) -> Self {
        Self { name: name.into(), def }
    }
}

/// Defines the kinds in a text with `[kind.NAME]` tables. It may be a whole scene file.
#[cfg(feature = "toml")]
#[derive(Component, Clone, Debug)]
pub struct KindsToml(pub String);

pub(crate) fn install(
    mut aggro: ResMut<Aggro>,
    kinds: Query<(Entity, &Kind), Changed<Kind>>,
    mut errors: Errors,
) {
    if kinds.is_empty() {
        return;
    }
    let kinds = in_order(kinds.iter());
    // Together, they may summon each other. If that fails, one bad kind should not cost the rest.
    if aggro.set_kinds(kinds.iter().map(|(_, kind)| (&*kind.name, &kind.def))).is_err() {
        let mut names = std::collections::BTreeSet::new();
        for (entity, Kind { name, def }) in kinds {
            let outcome = if names.insert(name) {
                aggro.set_kinds([(&**name, def)])
            } else {
                Err(aggro::Error::DuplicateKind(name.clone()))
            };
            errors.check(entity, outcome);
        }
    }
}

#[cfg(feature = "toml")]
pub(crate) fn load(
    mut aggro: ResMut<Aggro>,
    texts: Query<(Entity, &KindsToml), Changed<KindsToml>>,
    mut errors: Errors,
) {
    for (entity, text) in in_order(texts.iter()) {
        errors.check(entity, aggro_scene::load_kinds(&mut aggro, &text.0, "KindsToml"));
    }
}

/// A query's own `sort` would miss what changed in a frame that had no fixed tick.
fn in_order<T>(found: impl Iterator<Item = (Entity, T)>) -> Vec<(Entity, T)> {
    let mut found: Vec<_> = found.collect();
    found.sort_by_key(|(entity, _)| entity.index_u32());
    found
}
