//! Where a mesh has changed of late, for those who hold points of it.

use std::collections::VecDeque;

use aggro_space::Aabb;

use crate::mesh::NavMesh;

/// How many changes are remembered.
const MEMORY: usize = 1024;

/// A place where polygons have come or gone.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub(crate) struct Change {
    pub bounds: Aabb,
    /// False if ground has only gone, so that no way has become shorter.
    pub may_open: bool,
}

#[derive(Clone, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
pub(super) struct Journal {
    latest: VecDeque<Change>,
    count: u64,
}

impl Journal {
    fn add(&mut self, change: Change) {
        if self.latest.len() == MEMORY {
            self.latest.pop_front();
        }
        self.latest.reserve_exact(MEMORY - self.latest.len());
        self.latest.push_back(change);
        self.count += 1;
    }
}

impl NavMesh {
    /// Tells those who hold points of the mesh, the links among them, that it has changed.
    pub(in crate::mesh) fn announce(&mut self, change: Change) {
        self.living.journal.add(change);
        self.links.unsnap();
    }

    /// A number that grows whenever a door, an obstacle or a new link changes the mesh. Points, polygons and
    /// islands from before then are out of date.
    #[inline]
    pub fn revision(&self) -> u64 {
        self.living.journal.count
    }

    /// The changes after a revision. `None` if they are no longer all known.
    pub(crate) fn changes_since(&self, revision: u64) -> Option<impl Iterator<Item = Change>> {
        let Journal { latest, count } = &self.living.journal;
        let first = (latest.len() as u64).checked_sub(count.checked_sub(revision)?)?;
        Some(latest.range(first as usize..).copied())
    }
}
