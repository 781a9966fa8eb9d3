//! The kernel: finds the pairs from two shelves whose subject has changed zone.
//!
//! No list of neighbours is kept. Both the old and the new distance of each nearby pair are tested
//! against the watcher's circles, and the few lanes in which the answers differ are looked at one
//! by one. Seekers that stand together share one query, and each load of targets.

use std::ops::Range;

use fearless_simd::{Level, dispatch, f32x8, mask32x8, prelude::*};
use glam::Vec2;

use crate::events::Findings;
use crate::shelf::{LANES, Shelf};

/// A party's tests against one vector of targets fill a `u64`.
const MAX_PARTY: usize = u64::BITS as usize / LANES;

const MAX_HITS: usize = 256;

/// What the seekers are to their targets.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Watcher,
    Subject,
    /// Each watches the other.
    Peer,
    /// Each watches the other with the same circles, so one test answers for both.
    Twin,
}

/// Consecutive seekers that stand close together.
struct Party {
    rows: Range<usize>,
    min: Vec2,
    max: Vec2,
    largest_circle: f32,
}

impl Party {
    /// Takes from the front of `rows` those within `span` of the first.
    #[inline(always)]
    fn take(shelf: &Shelf, rows: &mut Range<usize>, span: f32) -> Self {
        let [from_x, from_z, to_x, to_z, _, outer] = shelf.columns();
        let (mut min, mut max, mut largest_circle) = (Vec2::INFINITY, Vec2::NEG_INFINITY, 0.0);
        let start = rows.start;
        for row in start..rows.end.min(start + MAX_PARTY) {
            let (x, z) = if to_x[row].is_nan() { (from_x, from_z) } else { (to_x, to_z) };
            let at = Vec2::new(x[row], z[row]);
            if at.x > min.x + span {
                break;
            }
            // These comparisons pass over the NaN of a row that is struck out.
            min = Vec2::select(at.cmplt(min), at, min);
            max = Vec2::select(at.cmpgt(max), at, max);
            largest_circle = if outer[row] > largest_circle { outer[row] } else { largest_circle };
            rows.start += 1;
        }
        Self { rows: start..rows.start, min, max, largest_circle }
    }
}

/// The pairs of a party and a vector of targets that have crossed a circle.
#[derive(Clone, Copy, Debug, Default)]
struct Hit {
    first_seeker: u32,
    first_target: u32,
    /// A byte for each seeker, with a bit for each target.
    pairs: u64,
}

/// One thread's scratch and results.
#[derive(Debug)]
pub(crate) struct Scanner {
    pub findings: Findings,
    hits: [Hit; MAX_HITS],
}

impl Default for Scanner {
    fn default() -> Self {
        Self { findings: Findings::default(), hits: [Hit::default(); MAX_HITS] }
    }
}

/// Two shelves to scan. If they are the same, the role is `Peer` or `Twin`.
#[derive(Clone, Copy)]
pub(crate) struct Sides<'a> {
    pub seekers: &'a Shelf,
    pub targets: &'a Shelf,
    pub role: Role,
}

impl Sides<'_> {
    /// Whether each pair would be met from both of its ends, though once is enough.
    fn is_mirrored(&self) -> bool {
        std::ptr::eq(self.seekers, self.targets)
    }
}

impl Scanner {
    /// Adds to the findings those of `rows` of the seekers.
    pub fn scan(&mut self, level: Level, sides: Sides, rows: Range<usize>) {
        let circles = |shelf: &Shelf| 1 + u8::from(shelf.summary.has_band);
        let (own, theirs) = (circles(sides.seekers), circles(sides.targets));
        match (sides.role, own, theirs) {
            (Role::Watcher | Role::Twin, 1, _) => self.dispatch::<1, 0>(level, sides, rows),
            (Role::Watcher | Role::Twin, ..) => self.dispatch::<2, 0>(level, sides, rows),
            (Role::Subject, _, 1) => self.dispatch::<0, 1>(level, sides, rows),
            (Role::Subject, ..) => self.dispatch::<0, 2>(level, sides, rows),
            (Role::Peer, 1, 1) => self.dispatch::<1, 1>(level, sides, rows),
            (Role::Peer, ..) => self.dispatch::<2, 2>(level, sides, rows),
        }
    }

    /// `OWN` and `THEIRS` are the numbers of circles to test, of each seeker and of each target.
    fn dispatch<const OWN: u8, const THEIRS: u8>(
        &mut self,
        level: Level,
        sides: Sides,
        rows: Range<usize>,
    ) {
        dispatch!(level, simd => self.scan_with::<_, OWN, THEIRS>(simd, sides, rows));
    }

    #[inline(always)]
    fn scan_with<S: Simd, const OWN: u8, const THEIRS: u8>(
        &mut self,
        simd: S,
        sides: Sides,
        rows: Range<usize>,
    ) {
        let Sides { seekers, targets, .. } = sides;
        let slack = seekers.longest_step + targets.longest_step + targets.drift;
        let their_range = if THEIRS > 0 { targets.summary.longest_range } else { 0.0 };
        let span = their_range.max(seekers.summary.longest_range);
        let columns = targets.columns();
        let mut count = 0;
        for (layer, mut strip) in seekers.strips.strips_in(rows) {
            while !strip.is_empty() {
                let party = Party::take(seekers, &mut strip, span);
                if party.min.x > party.max.x {
                    continue;
                }
                let own_range = if OWN > 0 { party.largest_circle.sqrt() } else { 0.0 };
                let reach = own_range.max(their_range) + slack;
                let lowest = if sides.is_mirrored() { party.rows.start + 1 } else { 0 };
                let members = seekers.columns_of(party.rows.clone());
                for run in targets.strips.runs_near_box(layer, party.min, party.max, reach) {
                    let mut first = run.start.max(lowest);
                    while first < run.end {
                        let in_run = u64::from(u8::MAX >> (LANES - LANES.min(run.end - first)));
                        let pairs = crossings::<S, OWN, THEIRS>(simd, members, columns, first)
                            & (in_run * u64::from_le_bytes([1; MAX_PARTY]));
                        // Always writing, and advancing only on a hit, leaves nothing to mispredict.
                        let (first_seeker, first_target) = (party.rows.start as u32, first as u32);
                        self.hits[count] = Hit { first_seeker, first_target, pairs };
                        count += usize::from(pairs != 0);
                        if count == MAX_HITS {
                            self.report(sides, std::mem::take(&mut count));
                        }
                        first += LANES;
                    }
                }
            }
        }
        self.report(sides, count);
    }

    #[inline(never)]
    fn report(&mut self, sides: Sides, count: usize) {
        for &Hit { first_seeker, first_target, mut pairs } in &self.hits[..count] {
            while pairs != 0 {
                let bit = pairs.trailing_zeros() as usize;
                pairs &= pairs - 1;
                let seeker = first_seeker as usize + bit / LANES;
                let target = first_target as usize + bit % LANES;
                if sides.is_mirrored() && target <= seeker {
                    continue;
                }
                let (own, other) = (sides.seekers.row(seeker), sides.targets.row(target));
                if sides.role != Role::Subject {
                    self.findings.add(own, other, sides.role == Role::Twin);
                }
                if matches!(sides.role, Role::Subject | Role::Peer) {
                    self.findings.add(other, own, false);
                }
            }
        }
    }
}

/// Tests each member of a party against the vector of targets from `first` on: see [`Hit::pairs`].
#[inline(always)]
fn crossings<S: Simd, const OWN: u8, const THEIRS: u8>(
    simd: S,
    party: [&[f32]; 6],
    targets: [&[f32]; 6],
    first: usize,
) -> u64 {
    let load = |column: usize| f32x8::from_slice(simd, &targets[column][first..first + LANES]);
    let (from_x, from_z, to_x, to_z) = (load(0), load(1), load(2), load(3));
    let (inner, outer) = (load(4), load(5));
    let mut pairs = 0;
    for member in (0..party[0].len()).rev() {
        let own = |column: usize| f32x8::splat(simd, party[column][member]);
        let (x, z) = (from_x - own(0), from_z - own(1));
        let before = x * x + z * z;
        let (x, z) = (to_x - own(2), to_z - own(3));
        let after = x * x + z * z;
        let mut crossed = mask32x8::splat(simd, false);
        for (is_tested, circle) in
            [(OWN > 0, own(4)), (OWN > 1, own(5)), (THEIRS > 0, inner), (THEIRS > 1, outer)]
        {
            if is_tested {
                crossed |= before.simd_le(circle) ^ after.simd_le(circle);
            }
        }
        pairs = pairs << LANES | crossed.to_bitmask();
    }
    pairs
}
