//! Lists the pairs of two shelves that are worth testing, as tiles of up to 8 seekers by 8 targets.
//!
//! Seekers that stand together form a party, which shares one query.

use std::ops::Range;

use fearless_simd::{f32x8, prelude::*};
use glam::Vec2;

use crate::lanes::{self, BITS_PER_TURN, FIRST_SEEKERS, FIRST_TARGETS, IN_ORDER, TURNS};
use crate::shelf::{LANES, Shelf, window};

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

/// Two shelves to scan. If they are the same, the role is `Peer` or `Twin`.
#[derive(Clone, Copy)]
pub(crate) struct Sides<'a> {
    pub seekers: &'a Shelf,
    pub targets: &'a Shelf,
    pub role: Role,
}

/// Pairs of the [`LANES`] rows from `first_seeker` and those from `first_target`.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Tile {
    pub first_seeker: u32,
    pub first_target: u32,
    /// A bit for each, as [`lanes`] lays them out.
    pub pairs: u64,
}

const LANE_INDICES: [f32; LANES] = [0.0, 1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0];

/// Consecutive seekers, and the box round them.
struct Party {
    len: usize,
    min: Vec2,
    max: Vec2,
    longest_range: f32,
}

impl Party {
    /// The first of `rows`, and those that follow it within `span`.
    #[inline(always)]
    fn at_front<S: Simd>(simd: S, shelf: &Shelf, rows: &Range<usize>, span: f32) -> Self {
        let [from_x, from_z, to_x, to_z, _, outer] = shelf.columns();
        let load = |column| f32x8::load_array_ref(simd, window(column, rows.start));
        let departs = load(to_x).is_nan();
        let x = departs.select(load(from_x), load(to_x));
        let z = departs.select(load(from_z), load(to_z));
        let too_far = (x - x[0]).abs().simd_gt(span).to_bitmask() | 1 << LANES;
        let len = rows.len().min(too_far.trailing_zeros() as usize);
        // A row that is struck out is NaN at both ends.
        let counts = f32x8::load_array(simd, LANE_INDICES).simd_lt(len as f32) & !x.is_nan();
        let (low, high) = (f32x8::splat(simd, f32::MIN), f32x8::splat(simd, f32::MAX));
        Self {
            len,
            min: Vec2::new(
                counts.select(x, high).reduce_min(),
                counts.select(z, high).reduce_min(),
            ),
            max: Vec2::new(counts.select(x, low).reduce_max(), counts.select(z, low).reduce_max()),
            longest_range: counts.select(load(outer), low).reduce_max().sqrt(),
        }
    }
}

impl Sides<'_> {
    /// Takes a party from the front of `rows`, which lie in one strip, and lists its tiles with
    /// every target that is in range or within `slack` of it. Returns the size of the party.
    #[inline(always)]
    pub fn list_tiles<S: Simd>(
        self,
        simd: S,
        layer: u64,
        rows: Range<usize>,
        slack: f32,
        tiles: &mut Vec<Tile>,
    ) -> usize {
        let Self { seekers, targets, role } = self;
        let targets_watch = matches!(role, Role::Subject | Role::Peer);
        let their_range = if targets_watch { targets.summary.longest_range } else { 0.0 };
        let span = their_range.max(seekers.summary.longest_range);
        let (first_seeker, party) = (rows.start, Party::at_front(simd, seekers, &rows, span));
        if party.min.x > party.max.x {
            return party.len;
        }
        let own_range = if role == Role::Subject { 0.0 } else { party.longest_range };
        let reach = own_range.max(their_range) + slack;
        // Within one shelf, a pair is tested only from its earlier row.
        let lowest = if std::ptr::eq(seekers, targets) { first_seeker + 1 } else { 0 };
        for run in targets.strips.runs_near_box(layer, party.min, party.max, reach) {
            let (start, listed) = (run.start.max(lowest), tiles.len());
            if start >= run.end {
                continue;
            }
            let count = (run.end - start).div_ceil(LANES);
            tiles.extend((0..count).map(|tile| Tile {
                first_seeker: first_seeker as u32,
                first_target: (start + tile * LANES) as u32,
                pairs: FIRST_SEEKERS[party.len],
            }));
            tiles[listed + count - 1].pairs &= FIRST_TARGETS[run.end - start - (count - 1) * LANES];
            if start < lowest + LANES && lowest > 0 {
                tiles[listed].pairs &= IN_ORDER[start - lowest];
            }
        }
        party.len
    }
}

impl Tile {
    /// Those of its pairs that began this update within `slack` of a circle of either row.
    #[inline(always)]
    pub fn pairs_near_a_circle<S: Simd>(&self, simd: S, shelf: &Shelf, slack: f32) -> u64 {
        let own = rings(simd, shelf, self.first_seeker as usize, slack);
        let theirs = rings(simd, shelf, self.first_target as usize, slack);
        let [x, z, nearest, farthest] = lanes::targets(simd, theirs.each_ref());
        let mut pairs = 0;
        for turn in 0..TURNS {
            let x = x - lanes::seekers(simd, &own[0], turn);
            let z = z - lanes::seekers(simd, &own[1], turn);
            let low = nearest.min(lanes::seekers(simd, &own[2], turn));
            let high = farthest.max(lanes::seekers(simd, &own[3], turn));
            let squared = x * x + z * z;
            let is_near = squared.simd_ge(low * low) & squared.simd_le(high * high);
            pairs |= is_near.to_bitmask() << (BITS_PER_TURN * turn);
        }
        pairs & self.pairs
    }
}

/// For the rows from `first` on: X, Z, and the radii of a ring round both circles, `slack` wider.
#[inline(always)]
fn rings<S: Simd>(simd: S, shelf: &Shelf, first: usize, slack: f32) -> [[f32; LANES]; 4] {
    let [x, z, _, _, inner, outer] = shelf.columns();
    let load = |column| f32x8::load_array_ref(simd, window(column, first));
    // The factors cover rounding.
    let nearest = (load(inner).sqrt() * 0.9999 - slack).max(0.0);
    let farthest = load(outer).sqrt() * 1.0001 + slack;
    [*window(x, first), *window(z, first), nearest.into(), farthest.into()]
}
