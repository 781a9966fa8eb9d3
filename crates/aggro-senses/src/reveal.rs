//! Which bodies each faction is shown. Only changes cost time.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashMap;

#[derive(Clone, Copy, Debug, Default)]
struct Showing {
    /// The members of the faction that see the body.
    observers: u32,
    /// The update in which it is hidden, if it has no observers by then.
    hide_at: u64,
    has_timer: bool,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Reveal {
    /// By body and faction.
    showings: FxHashMap<(u32, u8), Showing>,
    /// When to look at a showing again. It may have been prolonged or ended since.
    timers: BinaryHeap<Reverse<(u64, u32, u8)>>,
    now: u64,
}

impl Reveal {
    pub fn contains(&self, body: u32, faction: u8) -> bool {
        self.showings.contains_key(&(body, faction))
    }

    /// Returns whether the body was hidden until now.
    pub fn add_observer(&mut self, body: u32, faction: u8) -> bool {
        let before = self.showings.len();
        self.showings.entry((body, faction)).or_default().observers += 1;
        self.showings.len() > before
    }

    pub fn remove_observer(&mut self, body: u32, faction: u8, hide_ticks: u32) {
        let Some(showing) = self.showings.get_mut(&(body, faction)) else { return };
        showing.observers -= 1;
        // The body was last seen in the update before this one.
        showing.hide_at = self.now + u64::from(hide_ticks.saturating_sub(1));
        if showing.observers == 0 && !std::mem::replace(&mut showing.has_timer, true) {
            self.timers.push(Reverse((showing.hide_at, body, faction)));
        }
    }

    /// Hides a body at once, and returns whether it was revealed.
    pub fn hide(&mut self, body: u32, faction: u8) -> bool {
        self.showings.remove(&(body, faction)).is_some()
    }

    /// Ends the update: hides the bodies whose time is up, and reports each with its faction.
    pub fn tick(&mut self, mut hidden: impl FnMut(u32, u8)) {
        while let Some(&Reverse((due, body, faction))) = self.timers.peek()
            && due <= self.now
        {
            self.timers.pop();
            let Some(showing) = self.showings.get_mut(&(body, faction)) else { continue };
            if showing.observers > 0 {
                showing.has_timer = false;
            } else if showing.hide_at > self.now {
                self.timers.push(Reverse((showing.hide_at, body, faction)));
            } else {
                self.hide(body, faction);
                hidden(body, faction);
            }
        }
        self.now += 1;
    }
}
