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
    /// When its timer is due, if it has one.
    timer: Option<u64>,
}

#[derive(Debug, Default, educe::Educe)]
#[educe(Clone)]
pub(crate) struct Reveal {
    /// By body and faction.
    showings: FxHashMap<(u32, u8), Showing>,
    /// When to look at a showing again. It may have been prolonged or ended since.
    timers: BinaryHeap<Reverse<(u64, u32, u8)>>,
    now: u64,
    /// The highest that has been shown anything.
    pub last_faction: u8,
}

impl Reveal {
    pub fn contains(&self, body: u32, faction: u8) -> bool {
        self.showings.contains_key(&(body, faction))
    }

    pub fn is_empty(&self) -> bool {
        self.showings.is_empty()
    }

    /// The showings that nobody keeps up, in order, each with the `hide_ticks` that it has left.
    pub fn fading(&self) -> Vec<(u32, u8, u32)> {
        let unseen = self.showings.iter().filter(|(_, showing)| showing.observers == 0);
        let left = |showing: &Showing| (showing.hide_at - self.now + 1) as u32;
        let mut fading: Vec<_> =
            unseen.map(|(&(body, faction), showing)| (body, faction, left(showing))).collect();
        fading.sort_unstable();
        fading
    }

    /// Returns whether the body was hidden until now.
    pub fn add_observer(&mut self, body: u32, faction: u8) -> bool {
        self.last_faction = self.last_faction.max(faction);
        let before = self.showings.len();
        self.showings.entry((body, faction)).or_default().observers += 1;
        self.showings.len() > before
    }

    pub fn remove_observer(&mut self, body: u32, faction: u8, hide_ticks: u32) {
        let Some(showing) = self.showings.get_mut(&(body, faction)) else { return };
        showing.observers -= 1;
        // The body was last seen in the update before this one.
        showing.hide_at = self.now + u64::from(hide_ticks.saturating_sub(1));
        if showing.observers == 0 && showing.timer.is_none_or(|due| due > showing.hide_at) {
            showing.timer = Some(showing.hide_at);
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
            if showing.timer.take_if(|timer| *timer == due).is_none() || showing.observers > 0 {
                continue;
            }
            if showing.hide_at > self.now {
                showing.timer = Some(showing.hide_at);
                self.timers.push(Reverse((showing.hide_at, body, faction)));
            } else {
                self.hide(body, faction);
                hidden(body, faction);
            }
        }
        self.now += 1;
    }
}
