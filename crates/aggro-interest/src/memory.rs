//! What the area of interest remembers from one update to the next, for saving it.

use glam::Vec3;

use crate::{Interest, InterestError, Watch};

/// An [`Interest`] as it was at its last update.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct InterestMemory {
    /// The id, position, layer and watch of each entity.
    pub entities: Vec<(u32, Vec3, u32, Option<Watch>)>,
    /// Each watcher with a subject that it still sees, between its range and its leave range.
    pub lingering: Vec<(u32, u32)>,
}

impl Interest {
    /// The state at the last update, without the changes since.
    #[doc(hidden)]
    pub fn memory(&self) -> InterestMemory {
        let entity = |id| {
            let state = self.index.last_state_of(id);
            let position = Vec3::new(state.position.x, 0.0, state.position.y);
            let watch = state.watch.is_some().then_some(state.watch);
            state.is_present().then_some((id, position, state.layer, watch))
        };
        let ids = 0..self.index.bodies.by_id.len() as u32;
        InterestMemory {
            entities: ids.filter_map(entity).collect(),
            lingering: self.ledger.lingering(),
        }
    }

    /// Goes back to a memory. The same changes then give the same events, though in another order.
    #[doc(hidden)]
    pub fn recall(&mut self, memory: &InterestMemory) -> Result<(), InterestError> {
        let named = memory.lingering.iter().map(|&(watcher, subject)| watcher.max(subject));
        if let Some(id) = named.max().filter(|&id| id >= aggro_space::MAX_BODIES) {
            return Err(InterestError::IdTooLarge(id));
        }
        let mut recalled = Self::new();
        recalled.level = self.level;
        for &(id, position, layer, watch) in &memory.entities {
            recalled.insert(id, position, layer, watch)?;
        }
        recalled.update();
        recalled.ledger.reset(&memory.lingering);
        *self = recalled;
        Ok(())
    }
}
