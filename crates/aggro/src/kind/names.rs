//! The names of skills, phases and effects, as small numbers that events can carry.

use std::collections::BTreeMap;

/// The name of a skill, a phase, an effect or a link. [`World::name_text`](crate::World::name_text) gives its text.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, serde::Deserialize,
)]
pub struct Name(pub(crate) u32);

/// Only grows, so that a name outlives a reload.
#[derive(Clone, Default)]
pub(crate) struct Names {
    texts: Vec<String>,
    by_text: BTreeMap<String, Name>,
}

impl Names {
    pub fn find(&self, text: &str) -> Option<Name> {
        self.by_text.get(text).copied()
    }

    pub fn find_or_add(&mut self, text: &str) -> Name {
        self.find(text).unwrap_or_else(|| {
            let name = Name(self.texts.len() as u32);
            self.texts.push(text.to_owned());
            self.by_text.insert(text.to_owned(), name);
            name
        })
    }

    pub fn texts(&self) -> &[String] {
        &self.texts
    }

    pub fn text(&self, name: Name) -> &str {
        self.texts.get(name.0 as usize).map_or("", String::as_str)
    }
}
