//! Who is in combat: exactly those whom some monster lists.

use aggro_space::IdSet;

use crate::bodies::put;
use crate::{Entity, Event};

#[derive(Default, educe::Educe)]
#[educe(Clone)]
pub(crate) struct Ledger {
    /// How many monsters list each entity.
    listings: Vec<u32>,
    /// Those whose count has left or reached 0 in this tick.
    pub(super) changed: Vec<Entity>,
    /// As last reported.
    pub(super) in_combat: IdSet,
}

/// Takes note of it when a monster lists an enemy, or takes it off its list.
pub(crate) trait Tally {
    fn count(&mut self, enemy: Entity, is_listed: bool);
}

impl Tally for Ledger {
    fn count(&mut self, enemy: Entity, is_listed: bool) {
        let listings = &mut self.listings[enemy.index()];
        *listings = if is_listed { *listings + 1 } else { *listings - 1 };
        if *listings == u32::from(is_listed) {
            self.changed.push(enemy);
        }
    }
}

/// What one job has to tell the ledger.
#[derive(Default)]
pub(super) struct Entries(Vec<(Entity, bool)>);

impl Tally for Entries {
    fn count(&mut self, enemy: Entity, is_listed: bool) {
        self.0.push((enemy, is_listed));
    }
}

impl Ledger {
    pub fn insert(&mut self, id: u32) {
        put(&mut self.listings, id, 0);
    }

    pub(super) fn enter(&mut self, entries: &mut Entries) {
        entries.0.drain(..).for_each(|(enemy, is_listed)| self.count(enemy, is_listed));
    }

    pub fn is_listed(&self, id: u32) -> bool {
        self.listings[id as usize] > 0
    }

    /// Reports the net change of the tick, so that a hand-over between monsters is none.
    pub fn report(&mut self, events: &mut Vec<Event>) {
        self.changed.sort_unstable();
        for who in self.changed.drain(..) {
            match (self.in_combat.contains(who.id), self.listings[who.index()] > 0) {
                (false, true) => {
                    self.in_combat.insert(who.id);
                    events.push(Event::CombatBegan { who });
                }
                (true, false) => {
                    self.in_combat.remove(who.id);
                    events.push(Event::CombatEnded { who });
                }
                _ => {}
            }
        }
    }
}
