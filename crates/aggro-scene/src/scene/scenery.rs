//! The script's changes to the level: doors, and obstacles.

use std::collections::BTreeSet;
use std::sync::Arc;

use aggro::{Geometry, PartDef, Vec3};
use toml::Spanned;

use super::error::{Fault, Span, unknown};
use super::format::{ObstacleTable, ScriptTable};
use super::script::{Cue, Deed};
use super::stage::blocks;
use crate::level::Contents;

#[derive(Clone, Debug)]
pub(crate) enum Change {
    Door {
        name: String,
        is_open: bool,
    },
    /// Replaces any obstacle of this name.
    Place {
        name: String,
        shape: Arc<Geometry>,
        center: Vec3,
        facing: Vec3,
    },
    Clear(String),
}

/// The changes that one entry of a script asks for. `standing` names the obstacles so far.
pub(super) fn read(
    table: &ScriptTable,
    standing: &mut BTreeSet<String>,
) -> Result<Vec<(Change, Span)>, Fault> {
    let door = |name: &Spanned<String>, is_open| {
        (Change::Door { name: name.get_ref().clone(), is_open }, name.span())
    };
    let mut changes = Vec::from_iter(table.open.as_ref().map(|name| door(name, true)));
    changes.extend(table.close.as_ref().map(|name| door(name, false)));
    if let Some(obstacle) = &table.obstacle {
        standing.insert(obstacle.name.clone());
        changes.push((place(obstacle)?, obstacle.size.span()));
    }
    if let Some(name) = &table.clear {
        if !standing.remove(name.get_ref()) {
            let known = standing.iter().map(String::as_str);
            return Err(Fault::at(name.span(), unknown("obstacle", name.get_ref(), known)));
        }
        changes.push((Change::Clear(name.get_ref().clone()), name.span()));
    }
    Ok(changes)
}

fn place(table: &ObstacleTable) -> Result<Change, Fault> {
    let mut shape = Geometry::new();
    let def = PartDef { blocks: blocks(table.blocks.as_deref()), ..table.name.as_str().into() };
    let added = shape.add_box(def, Vec3::ZERO, table.size.get_ref().point());
    added.map_err(|error| Fault::at(table.size.span(), format!("`size`: {error}")))?;
    let (center, facing) = (table.center.point(), table.facing.map_or(Vec3::Z, |way| way.0));
    Ok(Change::Place { name: table.name.clone(), shape: Arc::new(shape), center, facing })
}

/// The names that a script opens or closes, and where.
pub(super) fn doors(script: &[Cue]) -> impl Iterator<Item = (&str, Span)> {
    script.iter().filter_map(|cue| match &cue.deed {
        Some(Deed::Change(Change::Door { name, .. })) => Some((name.as_str(), cue.span.clone())),
        _ => None,
    })
}

/// Makes doors of the parts that the script opens or closes. In a baked level they must be doors already.
pub(super) fn make_doors(script: &[Cue], contents: &mut Contents) -> Result<(), Fault> {
    let level = match contents {
        Contents::Triangles(level) => level,
        Contents::Baked(level) => {
            return doors(script).try_for_each(|(name, span)| {
                let refuse = |error| {
                    Fault::at(span, format!("{error}; doors are marked when a level is baked"))
                };
                level.is_door_open(name).map(drop).map_err(refuse)
            });
        }
    };
    match doors(script).find(|(name, _)| !level.make_door(name)) {
        Some((name, span)) => {
            let known: BTreeSet<_> =
                level.parts().iter().map(|part| part.def.name.as_str()).collect();
            Err(Fault::at(span, unknown("box or object", name, known.into_iter())))
        }
        None => Ok(()),
    }
}
