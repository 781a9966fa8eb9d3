//! Finds the pairs from two shelves whose subject has changed zone.
//!
//! No list of neighbours is kept. Both the old and the new distance of each nearby pair are tested
//! against the watcher's circles, and the few pairs whose answers differ are looked at one by one.
//! While two shelves keep their order, the tiles and the old answers can be kept too.

use std::ops::Range;

use fearless_simd::{Level, dispatch};

use crate::events::Findings;
use crate::kernel::{End, Kernel};
use crate::lanes::pair_of;
use crate::tiles::{Role, Sides, Tile};

/// The tiles that go through each stage together, while their rows are in the nearest cache.
const BATCH: usize = 256;

/// One thread's share of a search, and its results.
#[derive(Debug, Default, educe::Educe)]
#[educe(Clone)]
pub(crate) struct Scanner {
    pub findings: Findings,
    tiles: Vec<Tile>,
    answers: Vec<u64>,
    changed: Vec<Tile>,
}

impl Scanner {
    /// Adds to the findings those of `rows` of the seekers.
    pub fn scan(&mut self, level: Level, sides: Sides, mut rows: Range<usize>) {
        let slack = sides.seekers.longest_step + sides.targets.longest_step + sides.targets.drift;
        while !rows.is_empty() {
            self.list(level, sides, &mut rows, slack, BATCH);
            self.compare(level, sides, &[End::From, End::To]);
        }
    }

    /// Scans a shelf that has just been sorted against itself, and prepares for [`Self::rescan`].
    pub fn first_scan(
        &mut self,
        level: Level,
        sides: Sides,
        mut rows: Range<usize>,
        max_drift: f32,
    ) {
        let slack = 2.0 * max_drift.max(sides.seekers.longest_step);
        self.list(level, sides, &mut rows, slack, usize::MAX);
        self.compare(level, sides, &[End::From, End::To]);
    }

    /// Drops the tiles that cannot change before the next sort. To be called once, before the first
    /// rescan: sooner would be wasted on a shelf that is sorted in every update.
    pub fn prune(&mut self, level: Level, sides: Sides, max_drift: f32) {
        let (circles, mut kept) = (Kernel::for_sides(sides).circles, 0);
        dispatch!(level, simd => {
            for index in 0..self.tiles.len() {
                let tile = self.tiles[index];
                let pairs = tile.pairs_near_a_circle(simd, sides.seekers, 2.0 * max_drift);
                self.tiles[kept] = Tile { pairs, ..tile };
                for circle in 0..circles {
                    self.answers[kept * circles + circle] = self.answers[index * circles + circle];
                }
                kept += usize::from(pairs != 0);
            }
        });
        self.tiles.truncate(kept);
    }

    /// Scans the same rows one update later.
    pub fn rescan(&mut self, level: Level, sides: Sides) {
        self.compare(level, sides, &[End::To]);
    }

    /// Lists the tiles of the front of `rows`, until there are `enough`.
    fn list(
        &mut self,
        level: Level,
        sides: Sides,
        rows: &mut Range<usize>,
        slack: f32,
        enough: usize,
    ) {
        self.tiles.clear();
        dispatch!(level, simd => {
            for (layer, strip) in sides.seekers.strips.strips_in(rows.clone()) {
                while rows.start < strip.end {
                    if self.tiles.len() >= enough {
                        return;
                    }
                    let party = rows.start..strip.end;
                    rows.start += sides.list_tiles(simd, layer, party, slack, &mut self.tiles);
                }
            }
        });
    }

    /// Tests the tiles at each of `ends`, and reports what changes at the last.
    fn compare(&mut self, level: Level, sides: Sides, ends: &[End]) {
        let Kernel { test, circles } = Kernel::for_sides(sides);
        self.answers.resize(self.tiles.len() * circles, 0);
        self.changed.resize(BATCH, Tile::default());
        for (tiles, answers) in
            self.tiles.chunks(BATCH).zip(self.answers.chunks_mut(BATCH * circles))
        {
            let mut count = 0;
            for &end in ends {
                count = test(level, sides, end, tiles, answers, &mut self.changed);
            }
            report(sides, &mut self.changed[..count], &mut self.findings);
        }
    }
}

fn report(sides: Sides, tiles: &mut [Tile], findings: &mut Findings) {
    let (seekers, targets) = (sides.seekers.rows(), sides.targets.rows());
    let mut count = tiles.len();
    // Taking one pair from each tile in turn avoids a loop of unpredictable length.
    while count > 0 {
        for index in 0..std::mem::take(&mut count) {
            let tile = tiles[index];
            let (seeker, target) = pair_of(tile.pairs.trailing_zeros() as usize);
            tiles[count] = Tile { pairs: tile.pairs & (tile.pairs - 1), ..tile };
            count += usize::from(tiles[count].pairs != 0);
            let own = seekers(tile.first_seeker as usize + seeker);
            let other = targets(tile.first_target as usize + target);
            if sides.role != Role::Subject {
                findings.add(own, other, sides.role == Role::Twin);
            }
            if matches!(sides.role, Role::Subject | Role::Peer) {
                findings.add(other, own, false);
            }
        }
    }
}
