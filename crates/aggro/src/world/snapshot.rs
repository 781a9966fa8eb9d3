//! Going back in time, in memory.

use super::World;

/// The whole state of a [`World`] at one moment, kinds and doors too. It shares the level's data.
#[derive(Debug, educe::Educe)]
#[educe(Clone)]
pub struct Snapshot(World);

impl Snapshot {
    /// The world as it was, for reading.
    pub fn world(&self) -> &World {
        &self.0
    }
}

impl World {
    /// Copies the state, for [`Self::restore`].
    pub fn snapshot(&self) -> Snapshot {
        Snapshot(self.clone())
    }

    /// Like [`Self::snapshot`], into the memory of an old one, which is several times faster.
    pub fn snapshot_into(&self, snapshot: &mut Snapshot) {
        snapshot.0.clone_from(self);
    }

    /// Goes back, or forward, to a snapshot. The same calls then give the same events, state and
    /// handles as they did the first time. So drop the handles that were given out after it.
    pub fn restore(&mut self, snapshot: &Snapshot) {
        self.clone_from(&snapshot.0);
        self.record_restart();
    }
}
