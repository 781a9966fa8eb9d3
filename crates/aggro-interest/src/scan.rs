//! The kernel: finds the pairs from two shelves whose subject has changed zone.
//!
//! No list of neighbours is kept. Both the old and the new distance of each nearby pair are tested
//! against the watcher's circles, and the few lanes in which the answers differ are looked at one
//! by one. Seekers that stand together share one query, and each load of targets.

use std::ops::Range;

use fearless_simd::{Level, dispatch, f32x16, prelude::*};
use glam::Vec2;

use crate::events::Findings;
use crate::shelf::{LANES, Shelf};

type Lanes<S> = f32x16<S>;

const MAX_PARTY: usize = 16;

/// What the seekers are to their targets.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Watcher,
    Subject,
    /// All have the same watch, so one test answers for both directions.
    Both,
}

/// Consecutive seekers that stand close together.
struct Party {
    rows: Range<usize>,
    min: Vec2,
    max: Vec2,
    longest_range: f32,
}

impl Party {
    /// Takes from the front of `rows` those within `span` of the first.
    #[inline(always)]
    fn take(shelf: &Shelf, rows: &mut Range<usize>, span: f32) -> Self {
        let [from_x, from_z, to_x, to_z, _, leave_range] = shelf.columns();
        let (mut min, mut max, mut longest_range) = (Vec2::INFINITY, Vec2::NEG_INFINITY, 0.0);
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
            longest_range =
                if leave_range[row] > longest_range { leave_range[row] } else { longest_range };
            rows.start += 1;
        }
        Self { rows: start..rows.start, min, max, longest_range }
    }
}

/// A seeker, and the lanes in which it has crossed a circle with the targets from `first_target` on.
#[derive(Clone, Copy, Debug, Default)]
struct Hit {
    seeker: u32,
    first_target: u32,
    lanes: u32,
}

const MAX_HITS: usize = 256;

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

#[derive(Clone, Copy)]
struct Sides<'a> {
    seekers: &'a Shelf,
    targets: &'a Shelf,
    role: Role,
}

impl Sides<'_> {
    /// Whether each pair would be met from both of its ends, though once is enough.
    fn is_mirrored(&self) -> bool {
        self.role == Role::Both && std::ptr::eq(self.seekers, self.targets)
    }
}

impl Scanner {
    /// Adds to the findings those of `rows` of `seekers`.
    pub fn scan(
        &mut self,
        level: Level,
        seekers: &Shelf,
        rows: Range<usize>,
        targets: &Shelf,
        role: Role,
    ) {
        let sides = Sides { seekers, targets, role };
        let watchers = if role == Role::Subject { targets } else { seekers };
        dispatch!(level, simd => match (role == Role::Subject, watchers.summary.has_band) {
            (false, false) => self.scan_with::<_, false, false>(simd, sides, rows),
            (false, true) => self.scan_with::<_, false, true>(simd, sides, rows),
            (true, false) => self.scan_with::<_, true, false>(simd, sides, rows),
            (true, true) => self.scan_with::<_, true, true>(simd, sides, rows),
        });
    }

    #[inline(always)]
    fn scan_with<S: Simd, const TARGETS_WATCH: bool, const BAND: bool>(
        &mut self,
        simd: S,
        sides: Sides,
        rows: Range<usize>,
    ) {
        let Sides { seekers, targets, .. } = sides;
        let steps = (seekers.summary.longest_step + targets.summary.longest_step) * 1.001;
        let longest_range = if TARGETS_WATCH { targets } else { seekers }.summary.longest_range;
        let mut count = 0;
        for (layer, mut strip) in seekers.strips.strips_in(rows) {
            while !strip.is_empty() {
                let party = Party::take(seekers, &mut strip, longest_range);
                if party.min.x > party.max.x {
                    continue;
                }
                let reach = steps + if TARGETS_WATCH { longest_range } else { party.longest_range };
                let lowest = if sides.is_mirrored() { party.rows.start + 1 } else { 0 };
                for run in targets.strips.runs_near_box(layer, party.min, party.max, reach) {
                    let mut first = run.start.max(lowest);
                    while first < run.end {
                        count = self.test::<S, TARGETS_WATCH, BAND>(
                            simd,
                            sides,
                            party.rows.clone(),
                            first..run.end,
                            count,
                        );
                        if count > MAX_HITS - MAX_PARTY {
                            self.report(sides, std::mem::take(&mut count));
                        }
                        first += LANES;
                    }
                }
            }
        }
        self.report(sides, count);
    }

    /// Tests a party against the first [`LANES`] of a run. Takes and returns the number of hits.
    #[inline(always)]
    fn test<S: Simd, const TARGETS_WATCH: bool, const BAND: bool>(
        &mut self,
        simd: S,
        sides: Sides,
        party: Range<usize>,
        run: Range<usize>,
        mut count: usize,
    ) -> usize {
        let (seekers, targets) = (sides.seekers.columns(), sides.targets.columns());
        let in_run = (1 << run.len().min(LANES)) - 1;
        let load = |column: usize| Lanes::from_slice(simd, &targets[column][run.start..][..LANES]);
        let (from_x, from_z, to_x, to_z) = (load(0), load(1), load(2), load(3));
        let (ranges, leave_ranges) = (load(4), load(5));
        for seeker in party {
            let own = |column: usize| Lanes::splat(simd, seekers[column][seeker]);
            let (x, z) = (from_x - own(0), from_z - own(1));
            let before = x * x + z * z;
            let (x, z) = (to_x - own(2), to_z - own(3));
            let after = x * x + z * z;
            let range = if TARGETS_WATCH { ranges } else { own(4) };
            let mut crossed = before.simd_le(range * range) ^ after.simd_le(range * range);
            if BAND {
                let range = if TARGETS_WATCH { leave_ranges } else { own(5) };
                crossed |= before.simd_le(range * range) ^ after.simd_le(range * range);
            }
            // Always writing, and advancing only on a hit, leaves no branch to mispredict.
            let lanes = crossed.to_bitmask() as u32 & in_run;
            self.hits[count % MAX_HITS] =
                Hit { seeker: seeker as u32, first_target: run.start as u32, lanes };
            count += usize::from(lanes != 0);
        }
        count
    }

    #[inline(never)]
    fn report(&mut self, sides: Sides, count: usize) {
        for &Hit { seeker, first_target, mut lanes } in &self.hits[..count] {
            let own = sides.seekers.row(seeker as usize);
            while lanes != 0 {
                let target = first_target + lanes.trailing_zeros();
                lanes &= lanes - 1;
                if sides.is_mirrored() && target <= seeker {
                    continue;
                }
                let other = sides.targets.row(target as usize);
                match sides.role {
                    Role::Watcher => self.findings.add(own, other, false),
                    Role::Subject => self.findings.add(other, own, false),
                    Role::Both => self.findings.add(own, other, true),
                }
            }
        }
    }
}
