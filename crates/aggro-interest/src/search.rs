//! Decides which shelves to scan against which, and shares the work among threads.
//!
//! A pair can change only if one of the two has, so resting shelves never meet each other, and nor
//! do shelves of bodies that do not watch.

use std::ops::Range;

use aggro_space::parallel;
use fearless_simd::Level;

use crate::class::Tier;
use crate::events::Findings;
use crate::index::{CLASSES, Index};
use crate::scan::Scanner;
use crate::shelf::Shelf;
use crate::tiles::{Role, Sides};

const ROWS_PER_SCANNER: usize = 512;
const MAX_SCANNERS: usize = 32;

#[derive(Clone, Copy, Debug, PartialEq)]
struct ShelfId {
    class: usize,
    tier: Tier,
}

impl ShelfId {
    fn of(self, index: &Index) -> &Shelf {
        index.classes[self.class].shelf(self.tier)
    }
}

/// Each row of `seekers` looks for the rows of `targets` near it.
#[derive(Clone, Copy, Debug)]
struct Pass {
    seekers: ShelfId,
    targets: ShelfId,
    role: Role,
}

impl Pass {
    fn sides<'a>(&self, index: &'a Index) -> Sides<'a> {
        Sides { seekers: self.seekers.of(index), targets: self.targets.of(index), role: self.role }
    }

    fn rows(&self, index: &Index) -> usize {
        self.seekers.of(index).entries.len()
    }

    /// Whether it is a steady shelf against itself, whose tiles serve until that is sorted again.
    fn is_lasting(&self) -> bool {
        self.seekers == self.targets && self.seekers.tier == Tier::STEADY
    }
}

/// Scanners that share out some rows. How many depends on the rows alone, never on the threads.
#[derive(Debug, Default, educe::Educe)]
#[educe(Clone)]
struct Team {
    /// The first `size` are at work. The others are kept for their memory.
    scanners: Vec<Scanner>,
    size: usize,
}

/// One scanner's part of the work of a team.
#[derive(Clone, Copy)]
struct Share {
    member: usize,
    size: usize,
}

impl Share {
    fn of(self, rows: usize) -> Range<usize> {
        let start = |member: usize| (rows as u64 * member as u64 / self.size as u64) as usize;
        start(self.member)..start(self.member + 1)
    }
}

impl Team {
    fn work(&mut self, rows: usize, work: impl Fn(&mut Scanner, Share) + Sync) {
        let size = (rows / ROWS_PER_SCANNER).clamp(1, MAX_SCANNERS);
        self.size = size;
        self.scanners.resize_with(self.scanners.len().max(size), Scanner::default);
        parallel::for_each(&mut self.scanners[..size], |member, scanner| {
            scanner.findings.clear();
            work(scanner, Share { member, size });
        });
    }
}

#[derive(Debug, Default, educe::Educe)]
#[educe(Clone)]
pub(crate) struct Search {
    /// By class. Their tiles and answers are state.
    lasting: [Team; CLASSES],
    passing: Passing,
    shelves: Vec<ShelfId>,
    passes: Vec<Pass>,
}

/// The team for all other passes.
#[derive(Debug, Default)]
struct Passing(Team);

aggro_space::scratch!(Passing);

impl Search {
    /// Finds every pair whose subject has changed zone.
    pub fn run(&mut self, index: &Index, level: Level) -> impl Iterator<Item = &Findings> + Clone {
        self.plan(index);
        self.lasting.iter_mut().for_each(|team| team.size = 0);
        for pass in self.passes.extract_if(.., |pass| pass.is_lasting()) {
            let (class, sides, rows) = (pass.seekers.class, pass.sides(index), pass.rows(index));
            let steady = &index.classes[class].steady;
            self.lasting[class].work(rows, |scanner, share| {
                if steady.age == 0 {
                    return scanner.first_scan(level, sides, share.of(rows), steady.max_drift);
                }
                if steady.age == 1 {
                    scanner.prune(level, sides, steady.max_drift);
                }
                scanner.rescan(level, sides);
            });
        }
        let rows = self.passes.iter().map(|pass| pass.rows(index)).sum();
        self.passing.0.work(rows, |scanner, share| {
            for pass in &self.passes {
                scanner.scan(level, pass.sides(index), share.of(pass.rows(index)));
            }
        });
        let teams = self.lasting.iter().chain([&self.passing.0]);
        teams.flat_map(|team| &team.scanners[..team.size]).map(|scanner| &scanner.findings)
    }

    /// Frees the memory that is kept for reuse.
    pub fn release(&mut self) {
        self.passing = Passing::default();
        self.lasting.iter_mut().for_each(|team| team.scanners.truncate(team.size));
    }

    fn plan(&mut self, index: &Index) {
        self.shelves.clear();
        for (class, shelves) in index.classes.iter().enumerate() {
            self.shelves.extend(shelves.shelves().map(|(tier, _)| ShelfId { class, tier }));
        }
        self.passes.clear();
        for (at, &a) in self.shelves.iter().enumerate() {
            for &b in self.shelves[at..].iter().filter(|b| !(a.tier.rests() && b.tier.rests())) {
                // A search costs more than a row that it finds, so the smaller shelf seeks.
                let is_smaller = a.of(index).entries.len() <= b.of(index).entries.len();
                let (seekers, targets) = if is_smaller { (a, b) } else { (b, a) };
                let roles = roles(seekers, targets, index);
                self.passes.extend(roles.map(|role| Pass { seekers, targets, role }));
            }
        }
    }
}

fn roles(seekers: ShelfId, targets: ShelfId, index: &Index) -> impl Iterator<Item = Role> {
    let circles = |id: ShelfId| id.of(index).summary.shared_circles;
    let are_peers = seekers.class > 0 && seekers.class == targets.class;
    let are_twins = are_peers && circles(seekers).is_some() && circles(seekers) == circles(targets);
    [
        (Role::Twin, are_twins),
        (Role::Peer, are_peers && !are_twins),
        (Role::Watcher, !are_peers && seekers.class > 0),
        (Role::Subject, !are_peers && targets.class > 0),
    ]
    .into_iter()
    .filter_map(|(role, applies)| applies.then_some(role))
}
