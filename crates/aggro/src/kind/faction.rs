//! Factions by name, and who is hostile to whom.

use aggro_senses::Factions;

use crate::Error;

const MAX_FACTIONS: usize = 256;

/// A faction of one [`World`](crate::World).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct FactionId(pub(crate) u8);

#[derive(Clone, Default)]
pub(crate) struct FactionTable {
    names: Vec<String>,
    /// The longest `aggro_range` among the kinds of each faction.
    widest_aggro: Vec<f32>,
    pub relations: Factions,
}

impl FactionTable {
    pub fn find(&self, name: &str) -> Option<FactionId> {
        self.names.iter().position(|known| known == name).map(|index| FactionId(index as u8))
    }

    pub fn find_or_add(&mut self, name: &str) -> Result<FactionId, Error> {
        if let Some(faction) = self.find(name) {
            return Ok(faction);
        }
        let index = u8::try_from(self.names.len())
            .map_err(|_| Error::TooMany { what: "factions", limit: MAX_FACTIONS })?;
        self.names.push(name.to_owned());
        self.widest_aggro.push(0.0);
        Ok(FactionId(index))
    }

    pub fn name(&self, faction: FactionId) -> Option<&str> {
        self.names.get(usize::from(faction.0)).map(String::as_str)
    }

    pub fn widen_aggro(&mut self, faction: FactionId, range: f32) {
        let widest = &mut self.widest_aggro[usize::from(faction.0)];
        *widest = widest.max(range);
    }

    /// None if no member notices anyone by nearness.
    pub fn widest_aggro(&self, faction: FactionId) -> Option<f32> {
        Some(self.widest_aggro[usize::from(faction.0)]).filter(|&range| range > 0.0)
    }

    pub fn are_hostile(&self, a: FactionId, b: FactionId) -> bool {
        self.relations.are_hostile(a.0, b.0)
    }

    pub fn enemies_of(&self, faction: FactionId) -> impl Iterator<Item = FactionId> {
        let all = (0..self.names.len()).map(|index| FactionId(index as u8));
        all.filter(move |&other| self.are_hostile(faction, other))
    }
}
