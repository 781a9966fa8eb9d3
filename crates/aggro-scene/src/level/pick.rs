//! Picks the objects of a level file by name.

use std::collections::BTreeSet;

use aggro_space::{Blocks, PartDef};
use wildmatch::WildMatch;

use super::Fault;

const MOST_NAMES: usize = 12;

/// In characters.
const MAX_NAME: usize = 256;

/// The start of a name that many parts may each get a copy of.
pub(super) fn shortened(name: &str) -> &str {
    name.char_indices().nth(MAX_NAME).map_or(name, |(end, _)| &name[..end])
}

/// Changes the objects whose names match a pattern. A field that is `None` changes nothing, and
/// where two picks disagree, the later one wins.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Pick {
    /// The whole name of an object or of one of its ancestors. `*` stands for any text, and `?` for
    /// one character. It must match something.
    pub pattern: String,
    /// Whether they are left out.
    pub skip: Option<bool>,
    /// What they stop.
    pub blocks: Option<Blocks>,
    /// Whether bodies may stand on them.
    pub walkable: Option<bool>,
    /// Whether they are doors. A door takes the nearest name that matches, so that the pieces of a
    /// group open as one.
    pub door: Option<bool>,
}

impl From<&str> for Pick {
    fn from(pattern: &str) -> Self {
        Self { pattern: pattern.to_owned(), ..Self::default() }
    }
}

/// For each pick, the nearest name that it matches among an object and its ancestors.
#[derive(Clone, Default)]
pub(super) struct Matches(Vec<Option<String>>);

pub(super) struct Picker<'a> {
    picks: &'a [Pick],
    patterns: Vec<WildMatch>,
    is_used: Vec<bool>,
    names: BTreeSet<String>,
}

impl<'a> Picker<'a> {
    pub fn new(picks: &'a [Pick]) -> Self {
        let patterns = picks.iter().map(|pick| WildMatch::new(&pick.pattern)).collect();
        Self { picks, patterns, is_used: vec![false; picks.len()], names: BTreeSet::new() }
    }

    /// The matches of an object or a group that is called `name`.
    pub fn matches(&mut self, name: &str, parent: &Matches) -> Matches {
        if !self.picks.is_empty() && !name.is_empty() {
            self.names.insert(name.to_owned());
        }
        let nearest = |(index, pattern): (usize, &WildMatch)| match pattern.matches(name) {
            true => Some(name.to_owned()),
            false => parent.0.get(index).cloned().flatten(),
        };
        Matches(self.patterns.iter().enumerate().map(nearest).collect())
    }

    /// What becomes of an object that has triangles. `None` if it is left out.
    pub fn part(&mut self, mut def: PartDef, parent: &Matches) -> Option<PartDef> {
        let (mut skip, mut door) = (false, None);
        for (index, name) in self.matches(&def.name, parent).0.into_iter().enumerate() {
            let (Some(name), pick) = (name, &self.picks[index]) else { continue };
            self.is_used[index] = true;
            skip = pick.skip.unwrap_or(skip);
            def.blocks = pick.blocks.unwrap_or(def.blocks);
            def.walkable = pick.walkable.unwrap_or(def.walkable);
            door = pick.door.map_or(door, |is_door| is_door.then_some(name));
        }
        let (door, name) = (door.is_some(), door.unwrap_or(def.name));
        (!skip).then_some(PartDef { name, door, ..def })
    }

    /// Refuses a pattern that has matched nothing, and lists the names that are most like it.
    pub fn finish(self) -> Result<(), Fault> {
        let Some(index) = self.is_used.iter().position(|&is_used| !is_used) else { return Ok(()) };
        let pattern = &self.picks[index].pattern;
        let wanted = pattern.to_lowercase().replace('*', "");
        let likeness = |name: &str| strsim::jaro_winkler(&wanted, &name.to_lowercase());
        let mut names: Vec<_> = self.names.iter().map(|name| (likeness(name), name)).collect();
        names.sort_by(|a, b| b.0.total_cmp(&a.0));
        let listed: Vec<_> =
            names.iter().take(MOST_NAMES).map(|(_, name)| format!("`{name}`")).collect();
        let rest = match names.len() - listed.len() {
            0 => String::new(),
            more => format!(" and {more} more"),
        };
        let cause = format!(
            "no object with triangles matches `{pattern}`; there are {}{rest}",
            listed.join(", ")
        );
        Err(Fault { pick: Some(index), ..Fault::new(cause) })
    }
}
