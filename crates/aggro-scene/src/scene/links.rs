//! The `[[level.link]]` tables.

use aggro::{LinkDef, World};
use serde::Deserialize;
use toml::Spanned;

use super::error::Fault;
use super::format::Metres;

#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct LinkTable {
    name: Option<String>,
    from: Metres<3>,
    to: Metres<3>,
    #[serde(default)]
    two_way: bool,
    seconds: Option<f32>,
    max_radius: Option<f32>,
}

/// Best called once the navmeshes of the scene's monsters exist, since the ends are checked on them.
pub(crate) fn add_links(tables: &[Spanned<LinkTable>], world: &mut World) -> Result<(), Fault> {
    for (table, number) in tables.iter().zip(1..) {
        let LinkTable { name, from, to, two_way, seconds, max_radius } = table.get_ref().clone();
        let name = name.unwrap_or_else(|| format!("link {number}"));
        let def =
            LinkDef { name, from: from.point(), to: to.point(), two_way, seconds, max_radius };
        world.add_link(&def).map_err(|error| Fault::at(table.span(), error))?;
    }
    Ok(())
}
