//! Who is in combat: exactly those whom some monster lists.

use crate::bodies::put;
use crate::id_set::IdSet;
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

impl Ledger {
    pub fn insert(&mut self, id: u32) {
        put(&mut self.listings, id, 0);
    }

    pub fn list(&mut self, enemy: Entity) {
        self.listings[enemy.index()] += 1;
        if self.listings[enemy.index()] == 1 {
            self.changed.push(enemy);
        }
    }

    pub fn unlist(&mut self, enemy: Entity) {
        self.listings[enemy.index()] -= 1;
        if self.listings[enemy.index()] == 0 {
            self.changed.push(enemy);
        }
    }

    pub fn is_listed(&self, id: u32) -> bool {
        self.listings[id as usize] > 0
    }

    /// Reports the net change of the tick, so that a hand-over between monsters is none.
    pub fn report(&mut self, events: &mut Vec<Event>) {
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
