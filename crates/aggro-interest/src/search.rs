//! Decides which shelves to scan against which, and shares the work among threads.
//!
//! A pair can change only if one of the two has, so resting shelves never meet each other, and nor
//! do shelves of bodies that do not watch.

use std::iter::once;

use aggro_space::parallel;
use fearless_simd::Level;

use crate::events::Findings;
use crate::index::{CLASSES, Index};
use crate::scan::{Role, Scanner};
use crate::shelf::Shelf;

const ROWS_PER_WORKER: usize = 512;
const MAX_WORKERS: usize = 32;

/// A class, and a resting shelf of it or else the moving one.
#[derive(Clone, Copy, Debug, PartialEq)]
struct ShelfId(usize, Option<usize>);

impl ShelfId {
    fn of(self, index: &Index) -> &Shelf {
        let class = &index.classes[self.0];
        self.1.map_or(&class.moving, |shelf| &class.resting[shelf])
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
                scanner.scan(level, seekers, share, targets, pass.role);
            }
        });
        self.workers[..count].iter().map(|scanner| &scanner.findings)
    }

    fn plan(&mut self, index: &Index) {
        self.shelves.clear();
        for class in 0..CLASSES {
            let shelves = once(None).chain((0..index.classes[class].resting.len()).map(Some));
            let ids = shelves.map(|shelf| ShelfId(class, shelf));
            self.shelves.extend(ids.filter(|id| id.of(index).live > 0));
        }
        self.passes.clear();
        for (at, &a) in self.shelves.iter().enumerate() {
            for &b in self.shelves[at..].iter().filter(|b| a.1.is_none() || b.1.is_none()) {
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
    let watch = |id: ShelfId| id.of(index).summary.shared_watch;
    let is_mutual = watch(seekers).is_some() && watch(seekers) == watch(targets);
    let first = (seekers.0 > 0).then_some(if is_mutual { Role::Both } else { Role::Watcher });
    let second = (targets.0 > 0 && !is_mutual && seekers != targets).then_some(Role::Subject);
    first.into_iter().chain(second)
}
