//! Decides which shelves to scan against which, and shares the work among threads.
//!
//! A pair can change only if one of the two has, so resting shelves never meet each other, and nor
//! do shelves of bodies that do not watch.

use aggro_space::parallel;
use fearless_simd::Level;

use crate::class::Tier;
use crate::events::Findings;
use crate::index::Index;
use crate::scan::Scanner;
use crate::shelf::Shelf;
use crate::tiles::{Role, Sides};

const ROWS_PER_WORKER: usize = 512;
const MAX_WORKERS: usize = 32;

#[derive(Clone, Copy, Debug)]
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

/// Scratch only.
#[derive(Debug, Default)]
pub(crate) struct Search {
    shelves: Vec<ShelfId>,
    passes: Vec<Pass>,
    workers: Vec<Scanner>,
}

impl Clone for Search {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl Search {
    /// Finds every pair whose subject has changed zone.
    pub fn run(&mut self, index: &Index, level: Level) -> impl Iterator<Item = &Findings> + Clone {
        self.plan(index);
        let rows = |pass: &Pass| pass.seekers.of(index).entries.len();
        let count = self.passes.iter().map(rows).sum::<usize>() / ROWS_PER_WORKER;
        let count = count.clamp(1, MAX_WORKERS);
        self.workers.resize_with(self.workers.len().max(count), Scanner::default);
        parallel::for_each(&mut self.workers[..count], |worker, scanner| {
            scanner.findings.clear();
            for pass in &self.passes {
                let share = rows(pass) * worker / count..rows(pass) * (worker + 1) / count;
                let (seekers, targets) = (pass.seekers.of(index), pass.targets.of(index));
                scanner.scan(level, Sides { seekers, targets, role: pass.role }, share);
            }
        });
        self.workers[..count].iter().map(|scanner| &scanner.findings)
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
