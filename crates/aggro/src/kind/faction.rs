//! Factions by name, and who is hostile to whom.

use aggro_senses::Factions;

use crate::{BrainDef, Error};

const MAX_FACTIONS: usize = 256;

/// A faction of one [`World`](crate::World).
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, serde::Deserialize,
)]
pub struct FactionId(pub(crate) u8);

#[derive(Clone, Default)]
pub(crate) struct Faction {
    name: String,
    pub has_monsters: bool,
    /// The most that any of its kinds has, which bounds the searches for its members.
    pub widest_aggro: f32,
    pub keenest_hearing: f32,
}

#[derive(Clone, Default)]
pub(crate) struct FactionTable {
    factions: Vec<Faction>,
    pub relations: Factions,
}

impl FactionTable {
    pub fn find(&self, name: &str) -> Option<FactionId> {
        self.all().find(|&faction| self.get(faction).name == name)
    }

    pub fn find_or_add(&mut self, name: &str) -> Result<FactionId, Error> {
        if let Some(faction) = self.find(name) {
            return Ok(faction);
        }
        let index = u8::try_from(self.factions.len())
            .map_err(|_| Error::TooMany { what: "factions", limit: MAX_FACTIONS })?;
        self.factions.push(Faction { name: name.to_owned(), ..Faction::default() });
        Ok(FactionId(index))
    }

    pub fn name(&self, faction: FactionId) -> Option<&str> {
        self.factions.get(usize::from(faction.0)).map(|faction| faction.name.as_str())
    }

    pub fn get(&self, faction: FactionId) -> &Faction {
        &self.factions[usize::from(faction.0)]
    }

    pub fn widen_senses(&mut self, faction: FactionId, brain: &BrainDef) {
        let faction = &mut self.factions[usize::from(faction.0)];
        faction.has_monsters = true;
        faction.widest_aggro = faction.widest_aggro.max(brain.aggro_range);
        faction.keenest_hearing = faction.keenest_hearing.max(brain.hearing);
    }

    pub fn are_hostile(&self, a: FactionId, b: FactionId) -> bool {
        self.relations.are_hostile(a.0, b.0)
    }

    pub fn all(&self) -> impl Iterator<Item = FactionId> + use<> {
        (0..self.factions.len()).map(|index| FactionId(index as u8))
    }

    pub fn enemies_of(&self, faction: FactionId) -> impl Iterator<Item = FactionId> {
        self.all().filter(move |&other| self.are_hostile(faction, other))
    }

    /// The faction itself is among them.
    pub fn allies_of(&self, faction: FactionId) -> impl Iterator<Item = FactionId> {
        self.all().filter(move |&other| !self.are_hostile(faction, other))
    }
}
