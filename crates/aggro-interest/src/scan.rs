//! The kernel: finds the pairs from two shelves whose subject has changed zone.
//!
//! No list of neighbours is kept. Both the old and the new distance of each nearby pair are tested
//! against the watcher's circles, and the few lanes in which the answers differ are looked at one
//! by one. Listing, testing and reporting are separate loops over a batch of tiles, so that the
//! branches of one do not stall the arithmetic of another.

use std::ops::Range;

use fearless_simd::{Level, dispatch, f32x8, mask32x8, prelude::*};

use crate::events::Findings;
use crate::shelf::{LANES, Window, load, window};
use crate::tiles::{Role, Sides, Tile};

const BATCH: usize = 256;

/// One thread's scratch and results.
#[derive(Debug, Default)]
pub(crate) struct Scanner {
    pub findings: Findings,
    tiles: Vec<Tile>,
}

impl Scanner {
    /// Adds to the findings those of `rows` of the seekers.
    pub fn scan(&mut self, level: Level, sides: Sides, rows: Range<usize>) {
        dispatch!(level, simd => {
            for (layer, mut strip) in sides.seekers.strips.strips_in(rows) {
                while !strip.is_empty() {
                    sides.list_tiles(simd, layer, &mut strip, &mut self.tiles);
                    if self.tiles.len() >= BATCH {
                        self.finish_batch(level, sides);
                    }
                }
            }
        });
        self.finish_batch(level, sides);
    }

    #[inline(never)]
    fn finish_batch(&mut self, level: Level, sides: Sides) {
        let (own, theirs) = (sides.seekers.summary.has_band, sides.targets.summary.has_band);
        let keep_crossings = match (sides.role, own, theirs) {
            (Role::Watcher | Role::Twin, false, _) => keep_crossings::<1, 0>,
            (Role::Watcher | Role::Twin, true, _) => keep_crossings::<2, 0>,
            (Role::Subject, _, false) => keep_crossings::<0, 1>,
            (Role::Subject, _, true) => keep_crossings::<0, 2>,
            (Role::Peer, false, false) => keep_crossings::<1, 1>,
            (Role::Peer, ..) => keep_crossings::<2, 2>,
        };
        let kept = keep_crossings(level, sides, &mut self.tiles);
        self.report(sides, kept);
        self.tiles.clear();
    }

    fn report(&mut self, sides: Sides, mut count: usize) {
        let (seekers, targets) = (sides.seekers.rows(), sides.targets.rows());
        let tiles = &mut self.tiles[..];
        // Taking one pair from each tile in turn avoids a loop of unpredictable length.
        while count > 0 {
            for index in 0..std::mem::take(&mut count) {
                let tile = tiles[index];
                let bit = tile.pairs.trailing_zeros() as usize;
                tiles[count] = Tile { pairs: tile.pairs & (tile.pairs - 1), ..tile };
                count += usize::from(tiles[count].pairs != 0);
                let own = seekers(tile.first_seeker as usize + bit / LANES);
                let other = targets(tile.first_target as usize + bit % LANES);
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

/// Keeps the pairs that have crossed a circle, moves their tiles to the front, and counts those.
///
/// `OWN` and `THEIRS` are the numbers of circles to test, of each seeker and of each target.
fn keep_crossings<const OWN: u8, const THEIRS: u8>(
    level: Level,
    sides: Sides,
    tiles: &mut [Tile],
) -> usize {
    dispatch!(level, simd => {
        let (seekers, targets, mut kept) = (sides.seekers.columns(), sides.targets.columns(), 0);
        for index in 0..tiles.len() {
            let tile = tiles[index];
            let party = window(seekers, tile.first_seeker as usize);
            let lanes = load(simd, window(targets, tile.first_target as usize));
            let mut pairs = 0;
            for member in (0..LANES - tile.pairs.leading_zeros() as usize / LANES).rev() {
                pairs = pairs << LANES | crossings::<_, OWN, THEIRS>(simd, party, member, lanes);
            }
            pairs &= tile.pairs;
            // Always writing, and advancing only on a hit, leaves nothing to mispredict.
            tiles[kept] = Tile { pairs, ..tile };
            kept += usize::from(pairs != 0);
        }
        kept
    })
}

/// A bit for each target that has crossed a circle with one seeker.
#[inline(always)]
fn crossings<S: Simd, const OWN: u8, const THEIRS: u8>(
    simd: S,
    party: Window,
    member: usize,
    [from_x, from_z, to_x, to_z, inner, outer]: [f32x8<S>; 6],
) -> u64 {
    let (x, z) = (from_x - party[0][member], from_z - party[1][member]);
    let before = x * x + z * z;
    let (x, z) = (to_x - party[2][member], to_z - party[3][member]);
    let after = x * x + z * z;
    let mut crossed = mask32x8::splat(simd, false);
    for (is_tested, circle) in [
        (OWN > 0, f32x8::splat(simd, party[4][member])),
        (OWN > 1, f32x8::splat(simd, party[5][member])),
        (THEIRS > 0, inner),
        (THEIRS > 1, outer),
    ] {
        if is_tested {
            crossed |= before.simd_le(circle) ^ after.simd_le(circle);
        }
    }
    crossed.to_bitmask()
}
