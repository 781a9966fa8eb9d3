//! What the stages share when they take over a save. See `world/save.rs` for the file.

mod roster;

use aggro_space::{Vec3, is_in_world};

pub(crate) use roster::{Roster, SavedKind};

use crate::clock::Clock;
use crate::{FactionId, FileError, Name};

pub(crate) type Checked = Result<(), FileError>;

/// Turns the numbers of a save into those of the world that loads it, and checks them.
pub(crate) struct Adoption {
    pub clock: Clock,
    /// How many ids have ever been in use.
    pub slots: usize,
    names: Vec<Name>,
    factions: Vec<FactionId>,
}

impl Adoption {
    pub fn name(&self, name: &mut Name) -> Checked {
        *name = *self.names.get(name.0 as usize).ok_or_else(|| FileError::unsound("names"))?;
        Ok(())
    }

    pub fn faction(&self, faction: &mut FactionId) -> Checked {
        let adopted = self.factions.get(usize::from(faction.0));
        *faction = *adopted.ok_or_else(|| FileError::unsound("factions"))?;
        Ok(())
    }

    pub fn ids(&self, ids: impl IntoIterator<Item = u32>) -> Checked {
        FileError::unless(ids.into_iter().all(|id| (id as usize) < self.slots), "entities")
    }

    /// A column has a value for every id.
    pub fn column<T>(&self, column: &[T]) -> Checked {
        FileError::unless(column.len() == self.slots, "entities")
    }
}

pub(crate) fn check_point(point: Vec3) -> Checked {
    FileError::unless(is_in_world(point), "positions")
}
