//! Kinds, with `extends` laid out, and the alliances between their factions.
//!
//! `extends` is resolved on the TOML tree, before serde sees it: so it covers every key that
//! [`KindDef`] has, and an error in an inherited value points at the line where that is written.

use std::collections::BTreeSet;
use std::path::Path;

use aggro::{AttackDef, BrainDef, Error, InterestDef, KindDef, SightDef, World};
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::document::{self, Node, deserialize, refusal_of, span_of};
use super::error::{Fault, SceneError, Span, unknown};
use super::format::SceneTable;
use super::{Look, Scene};

const MAX_ANCESTORS: usize = 100;

/// The most bytes that the kinds may come to, each with its own copy of all that it inherits.
const MAX_WEIGHT: usize = 256 << 20;

#[derive(Clone, Debug)]
pub(crate) struct Kind {
    pub name: String,
    pub def: KindDef,
    pub look: Look,
    /// The kind that it extends.
    pub parent: Option<String>,
    pub span: Span,
}

/// The kinds of the scene `root`, in the order of the file.
pub(super) fn read(root: &Node) -> Result<Vec<Kind>, Fault> {
    let Some(kinds) = root.get_ref().get("kind") else { return Ok(Vec::new()) };
    let kinds = table_of(kinds)?;
    let mut total = 0;
    let read_one = |(name, written): (&Spanned<_>, &Node)| {
        let name = format!("{name}");
        let mut merged = inherit(&name, written, kinds)?;
        total += weight(&merged);
        if total > MAX_WEIGHT {
            let limit = MAX_WEIGHT >> 20;
            let cause = format!("with what they inherit, the kinds take more than {limit} MiB");
            return Err(Fault::at(written.span(), cause));
        }
        let look = take_look(&mut merged)?;
        let def: KindDef =
            deserialize(&merged).map_err(|fault| misplaced(&merged).unwrap_or(fault))?;
        def.check().and_then(|()| def.check_summons(|name| kinds.contains_key(name))).map_err(
            |bad| Fault::at(span_of(&merged, &bad.key), format!("kind `{name}`: {bad}")),
        )?;
        let parent = written.get_ref().get("extends").map(deserialize).transpose()?;
        Ok(Kind { name, def, look, parent, span: written.span() })
    };
    kinds.iter().map(read_one).collect()
}

/// A key that stands directly under a kind, and belongs in one of its tables.
fn misplaced(kind: &Node) -> Option<Fault> {
    let mut keys = kind.get_ref().as_table()?.keys();
    let key = keys.find(|key| refusal_of::<KindDef>(key).is_some())?;
    let tables = [
        ("brain", refusal_of::<BrainDef>(key)),
        ("attack", refusal_of::<AttackDef>(key)),
        ("sight", refusal_of::<SightDef>(key)),
        ("interest", refusal_of::<InterestDef>(key)),
    ];
    let homes: Vec<_> = tables.iter().filter(|it| it.1.is_none()).map(|it| it.0).collect();
    let cause = format!("`{key}` belongs in `{}`", homes.join("` or `"));
    (!homes.is_empty()).then(|| Fault::at(key.span(), cause))
}

/// About how many bytes `node` takes.
fn weight(node: &Node) -> usize {
    let contents = match node.get_ref() {
        DeValue::String(text) => text.len(),
        DeValue::Array(items) => items.iter().map(weight).sum(),
        DeValue::Table(table) => table.values().map(weight).sum(),
        _ => 0,
    };
    size_of::<Node>() + contents
}

/// The library knows nothing of looks, so the table is taken out before it reads the kind.
fn take_look(kind: &mut Node) -> Result<Look, Fault> {
    let DeValue::Table(table) = kind.get_mut() else { return Ok(Look::default()) };
    table.remove("look").map_or_else(|| Ok(Look::default()), |look| deserialize(&look))
}

impl Scene {
    /// Gives a running world the kinds of this scene, all or nothing.
    pub fn install_kinds(&self, world: &mut World) -> Result<(), SceneError> {
        install(&self.kinds, world).map_err(|fault| self.locate(fault))
    }
}

/// Adds the kinds to `world`, or replaces those that it has: all or nothing.
pub(crate) fn install(kinds: &[Kind], world: &mut World) -> Result<(), Fault> {
    world.set_kinds(kinds.iter().map(|kind| (kind.name.as_str(), &kind.def))).map_err(|error| {
        let is_to_blame =
            |it: &&Kind| matches!(&error, Error::InKind { kind, .. } if *kind == it.name);
        match kinds.iter().find(is_to_blame) {
            Some(kind) => Fault::at(kind.span.clone(), error),
            None => Fault::new(error),
        }
    })
}

/// Gives a running world the kinds in `text`, all or nothing. The text may be a whole scene, of which
/// only the kinds are read. A text without kinds is refused. Errors name `path`.
pub fn load_kinds(world: &mut World, text: &str, path: impl AsRef<Path>) -> Result<(), SceneError> {
    read_alone(text)
        .and_then(|kinds| install(&kinds, world))
        .map_err(|fault| fault.locate(path.as_ref(), text))
}

fn read_alone(text: &str) -> Result<Vec<Kind>, Fault> {
    let root = document::parse(text)?;
    table_of(&root)?.keys().find_map(refusal_of::<SceneTable>).map_or(Ok(()), Err)?;
    let kinds = Some(read(&root)?).filter(|kinds| !kinds.is_empty());
    kinds.ok_or_else(|| Fault::new("it has no kinds: each is a table such as `[kind.zombie]`"))
}

fn table_of<'n, 'a>(node: &'n Node<'a>) -> Result<&'n DeTable<'a>, Fault> {
    let cause = "a kind is a table with a name, such as `[kind.zombie]`";
    node.get_ref().as_table().ok_or_else(|| Fault::at(node.span(), cause))
}

/// The kind `name`, laid over all that it extends.
fn inherit<'a>(name: &str, written: &Node<'a>, kinds: &DeTable<'a>) -> Result<Node<'a>, Fault> {
    let mut merged = table_of(written)?.clone();
    let mut lineage = vec![name.to_owned()];
    while let Some(extends) = merged.remove("extends") {
        let refuse = |cause: String| Fault::at(extends.span(), cause);
        let parent: String = deserialize(&extends)?;
        let known = kinds.keys().map(|key| key.get_ref().as_ref());
        let inherited = kinds.get(&*parent).ok_or_else(|| {
            let cause = unknown("kind", &parent, known);
            refuse(format!("`extends` finds only kinds in the same text: {cause}"))
        })?;
        if lineage.contains(&parent) {
            let cycle = lineage.join(" -> ");
            return Err(refuse(format!("`extends` goes round in a cycle: {cycle} -> {parent}")));
        }
        if lineage.len() > MAX_ANCESTORS {
            return Err(refuse(format!("`extends` may go at most {MAX_ANCESTORS} kinds deep")));
        }
        fill_in(&mut merged, table_of(inherited)?);
        lineage.push(parent);
    }
    // serde cannot suggest `extends`, since it never sees that key.
    let like_extends = |key: &&Spanned<_>| strsim::osa_distance(&format!("{key}"), "extends") <= 2;
    if let Some(key) = merged.keys().find(like_extends) {
        return Err(Fault::at(key.span(), unknown("key", key.get_ref(), ["extends"].into_iter())));
    }
    Ok(Spanned::new(written.span(), DeValue::Table(merged)))
}

/// Gives `table` what only `parent` has, also within the tables that both have.
fn fill_in<'a>(table: &mut DeTable<'a>, parent: &DeTable<'a>) {
    for (key, inherited) in parent {
        match (table.get_mut(key).map(Spanned::get_mut), inherited.get_ref()) {
            (Some(DeValue::Table(own)), DeValue::Table(inherited)) => fill_in(own, inherited),
            (Some(_), _) => {}
            (None, _) => drop(table.insert(key.clone(), inherited.clone())),
        }
    }
}

/// The groups of allied factions, each faction known.
pub(super) fn alliances(
    written: Vec<Vec<Spanned<String>>>,
    kinds: &[Kind],
) -> Result<Vec<BTreeSet<String>>, Fault> {
    let factions: BTreeSet<&str> = kinds.iter().map(|k| k.def.faction()).collect();
    if let Some(name) = written.iter().flatten().find(|name| !factions.contains(&**name.get_ref()))
    {
        return Err(Fault::at(
            name.span(),
            unknown("faction", name.get_ref(), factions.into_iter()),
        ));
    }
    Ok(written
        .into_iter()
        .map(|group| group.into_iter().map(Spanned::into_inner).collect())
        .collect())
}
