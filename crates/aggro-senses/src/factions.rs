//! Who is hostile to whom.

use rustc_hash::FxHashSet;

/// The alliances between factions. Different factions are hostile unless they are allied.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Factions {
    /// The lower id comes first.
    alliances: FxHashSet<(u8, u8)>,
}

impl Factions {
    /// Makes or ends an alliance, both ways. The ally of an ally stays hostile.
    pub fn set_allied(&mut self, a: u8, b: u8, allied: bool) {
        if allied {
            self.alliances.insert(ordered(a, b));
        } else {
            self.alliances.remove(&ordered(a, b));
        }
    }

    /// Whether the factions differ and are not allied.
    #[inline]
    pub fn are_hostile(&self, a: u8, b: u8) -> bool {
        a != b && !self.alliances.contains(&ordered(a, b))
    }
}

#[inline]
fn ordered(a: u8, b: u8) -> (u8, u8) {
    (a.min(b), a.max(b))
}
