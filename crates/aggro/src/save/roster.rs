//! The names behind a save's numbers, so that it loads into a world with other kinds.

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use super::Adoption;
use crate::clock::Clock;
use crate::file::encode;
use crate::kind::{Kind, Kinds};
use crate::{Error, FactionId, Name};

/// Each list is in the order of its ids.
#[derive(Serialize, Deserialize)]
pub(crate) struct Roster {
    pub kinds: Vec<SavedKind>,
    factions: Vec<String>,
    allies: Vec<[FactionId; 2]>,
    names: Vec<String>,
}

/// As much of a kind as its entities need in order to take on a retuned one.
#[derive(Serialize, Deserialize)]
pub(crate) struct SavedKind {
    pub name: String,
    pub health: f64,
    pub phases: Vec<Name>,
    /// Hashes of the whole definition, and of what the crowd knows of it.
    pub tuning: u64,
    pub shape: u64,
}

impl SavedKind {
    pub fn of(kind: &Kind) -> Self {
        Self {
            name: kind.name.clone(),
            health: kind.def.health,
            phases: kind.phases.iter().map(|phase| phase.name).collect(),
            tuning: xxh3_64(&encode(&kind.def, Vec::new())),
            shape: xxh3_64(&encode(&kind.shape(), Vec::new())),
        }
    }
}

impl Roster {
    pub fn of(kinds: &Kinds) -> Self {
        let factions = &kinds.factions;
        let allies_of = |a| factions.allies_of(a).filter(move |&b| b < a).map(move |b| [a, b]);
        Self {
            kinds: kinds.iter().map(SavedKind::of).collect(),
            factions: factions.all().flat_map(|id| factions.name(id)).map(str::to_owned).collect(),
            allies: factions.all().flat_map(allies_of).collect(),
            names: kinds.names.texts().to_vec(),
        }
    }

    /// Adds the factions and names that `kinds` lacks, and sets the alliances between the saved factions.
    pub fn adopt(&self, kinds: &mut Kinds, clock: Clock, slots: usize) -> Result<Adoption, Error> {
        let factions = self.factions.iter().map(|name| kinds.factions.find_or_add(name));
        let factions: Vec<_> = factions.collect::<Result<_, _>>()?;
        let names = self.names.iter().map(|text| kinds.names.find_or_add(text)).collect();
        let relations = &mut kinds.factions.relations;
        for (a, b) in
            factions.iter().flat_map(|a| factions.iter().map(move |b| (a, b))).take(1 << 16)
        {
            relations.set_allied(a.0, b.0, false);
        }
        let adoption = Adoption { clock, slots, names, factions };
        for &[mut a, mut b] in &self.allies {
            adoption.faction(&mut a).and(adoption.faction(&mut b))?;
            relations.set_allied(a.0, b.0, true);
        }
        Ok(adoption)
    }
}
