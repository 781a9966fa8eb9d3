//! What sight remembers from one update to the next, for saving it.

use crate::pair::Pair;
use crate::profile::check_points;
use crate::{Sight, SightError};

/// All that a [`Sight`] knows beyond its profiles and the bodies that it is given.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct SightMemory {
    /// Each observer with a target that it sees, and its own faction.
    pub seen: Vec<(u32, u32, u8)>,
    /// Each body that a faction is shown but no longer sees, with the updates until it is hidden.
    pub fading: Vec<(u32, u8, u32)>,
    /// The ids that have been removed since the last update.
    pub removed: Vec<u32>,
    /// The bodies that have body points of their own.
    pub postures: Vec<(u32, Vec<f32>)>,
}

impl Sight {
    /// What [`Self::recall`] needs in order to go on from here. Equal states give equal memories.
    #[doc(hidden)]
    pub fn memory(&self) -> SightMemory {
        let parts = |pair: &Pair| (pair.observer(), pair.target(), pair.faction());
        let mut removed = Vec::from_iter(self.seen.removed.iter().copied());
        removed.sort_unstable();
        let postures =
            self.profiles.postures.iter().filter(|&(&id, _)| self.bodies[id].has_posture);
        SightMemory {
            seen: self.seen.pairs().iter().map(parts).collect(),
            fading: self.reveal.fading(),
            removed,
            postures: postures.map(|(&id, points)| (id, points.clone())).collect(),
        }
    }

    /// A sight with the same profiles and alliances, and no bodies.
    #[doc(hidden)]
    pub fn emptied(&self) -> Self {
        let mut empty = Self::new();
        (empty.profiles, empty.level) = (self.profiles.clone(), self.level);
        empty.profiles.postures.clear();
        empty
    }

    /// Takes on a memory, in place of its own. Insert the bodies first.
    #[doc(hidden)]
    pub fn recall(&mut self, memory: &SightMemory) -> Result<(), SightError> {
        let paired = memory.seen.iter().flat_map(|&(observer, target, _)| [observer, target]);
        let fading = memory.fading.iter().map(|&(body, ..)| body);
        let named = paired.chain(fading).chain(memory.removed.iter().copied());
        if let Some(id) = named.max().filter(|&id| id >= aggro_space::MAX_BODIES) {
            return Err(SightError::IdTooLarge(id));
        }
        for (id, points) in &memory.postures {
            self.bodies.get(*id).and(check_points(points))?;
        }
        for (id, points) in &memory.postures {
            self.set_body_points(*id, Some(points))?;
        }
        let pair =
            |&(observer, target, faction): &(u32, u32, u8)| Pair::new(observer, target, faction);
        let mut pairs: Vec<_> = memory.seen.iter().map(pair).collect();
        pairs.sort_unstable();
        pairs.dedup();
        (self.seen, self.reveal) = Default::default();
        for &(body, faction, updates) in &memory.fading {
            self.reveal.add_observer(body, faction);
            self.reveal.remove_observer(body, faction, updates);
        }
        self.seen.replace(&mut pairs, |pair, _| {
            self.reveal.add_observer(pair.target(), pair.faction());
        });
        self.seen.removed.extend(&memory.removed);
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{ProfileDef, Vec3};

    #[test]
    fn a_refused_memory_changes_nothing() {
        let mut sight = Sight::new();
        let profile = sight.add_profile(&ProfileDef::default()).unwrap();
        sight.insert(0, profile, 0, Vec3::ZERO, Vec3::Z).unwrap();
        let (before, postures) = (sight.memory(), vec![(0, vec![0.5]), (1, vec![0.5])]);
        let refused = sight.recall(&SightMemory { postures, ..SightMemory::default() });
        assert_eq!((refused, sight.memory()), (Err(SightError::UnknownId(1)), before));
    }
}
