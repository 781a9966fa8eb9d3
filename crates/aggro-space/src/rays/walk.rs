//! Takes a group of lines through the tree together.
//!
//! One line's walk is a chain of cache misses and of branches that cannot be predicted. So the
//! work is kept as *visits*, each a line and a node or pack, and done in waves. The visits of a
//! wave do not depend on each other and append what they find without branching, which lets the
//! processor overlap them. Waves come off the top of a stack, which bounds its size.

use std::array::from_fn;
use std::cell::RefCell;

use fearless_simd::{dispatch, i32x8, prelude::*};
use prefetch_index::prefetch_index;

use super::boxes::Node;
use super::build::Tree;
use super::entries::Entries;
use super::group::{Ends, GROUP, Group, numbers};
use super::triangles::{Pack, Triangle};
use super::visits::{LINE_BITS, LOOKAHEAD, Visit, Visits, index_of, line_of};
use super::{LANES, RayTree, set_lanes};
use crate::{Blocks, Line};

/// The most nodes visited in a wave.
const WAVE: usize = 256;

/// Receives what a walk finds.
pub trait Crossings {
    /// Whether a line's walk may end at any crossing.
    const ONE_IS_ENOUGH: bool;

    /// Line number `line` crosses those of `triangles` whose bits are set in `lanes`, if any.
    fn add(&mut self, line: usize, triangles: &[Triangle; LANES], lanes: u8);
}

struct Scratch {
    group: Group,
    /// Visits to nodes.
    stack: Visits,
    /// For each node of a wave, the visits to its children, with 0 for those that were missed.
    hits: [[Visit; LANES]; WAVE],
    /// The same without the zeros.
    found: Visits,
    packs: Visits,
}

thread_local! {
    static SCRATCH: RefCell<Box<Scratch>> = RefCell::new(Box::new(Scratch {
        group: Group::EMPTY,
        stack: Visits::default(),
        hits: [[0; LANES]; WAVE],
        found: Visits::default(),
        packs: Visits::default(),
    }));
}

impl RayTree {
    pub(super) fn walk(
        &self,
        lines: &[Line],
        (blocks, open): (Blocks, &[bool]),
        crossings: &mut impl Crossings,
    ) {
        let Self { tree, entries, level, .. } = self;
        SCRATCH.with_borrow_mut(|scratch| {
            for (first, lines) in (0..).step_by(GROUP).zip(lines.chunks(GROUP)) {
                let mut walk = Walk { tree, scratch, lines, first, blocks, open };
                dispatch!(*level, simd => walk.run(simd, entries, crossings));
            }
        });
    }
}

/// The walk of one group.
struct Walk<'a> {
    tree: &'a Tree,
    scratch: &'a mut Scratch,
    lines: &'a [Line],
    /// The number of the group's first line.
    first: usize,
    blocks: Blocks,
    /// By part: the doors to ignore.
    open: &'a [bool],
}

impl Walk<'_> {
    #[inline(always)]
    fn run<S: Simd>(&mut self, simd: S, entries: &Entries, crossings: &mut impl Crossings) {
        self.start(simd, entries);
        while !self.scratch.stack.is_empty() {
            let count = self.visit_nodes(simd);
            self.sort_hits(simd, count);
            self.visit_packs(simd, crossings);
        }
    }

    #[inline(always)]
    fn start<S: Simd>(&mut self, simd: S, entries: &Entries) {
        let Scratch { group, stack, .. } = self.scratch;
        let mut stack = stack.append(self.lines.len());
        let (whole, rest) = self.lines.as_chunks();
        // The lines that fill up the last vector have no length, and so get no visit.
        let last =
            (!rest.is_empty()).then(|| from_fn(|i| rest.get(i).copied().unwrap_or_default()));
        for (first, lines) in (0..GROUP).step_by(LANES).zip(whole.iter().chain(&last)) {
            // Fetches the same lines of the next group, which span three cache lines.
            [0, 3, 6].into_iter().for_each(|line| prefetch_index(lines, GROUP + line));
            let ends = Ends::new(simd, lines);
            let visits = entries.nodes_for(simd, ends) << LINE_BITS | numbers(simd, first);
            stack.push_where(visits, group.set(simd, first, ends));
        }
    }

    /// Does a wave, and returns its size.
    #[inline(always)]
    fn visit_nodes<S: Simd>(&mut self, simd: S) -> usize {
        let Scratch { group, stack, hits, .. } = self.scratch;
        let (nodes, (wave, ahead)) = (&self.tree.nodes[..], stack.pop(WAVE));
        let fetch = prefetcher::<Node>(&nodes[0].center);
        wave.iter().take(LOOKAHEAD).for_each(&fetch);
        for ((&visit, ahead), hits) in wave.iter().zip(ahead).zip(hits) {
            fetch(ahead);
            nodes[index_of(visit)].test(simd, group, line_of(visit)).store_array(hits);
        }
        wave.len()
    }

    /// Packs the hits of a wave together, then parts visits to nodes from visits to packs.
    #[inline(always)]
    fn sort_hits<S: Simd>(&mut self, simd: S, count: usize) {
        let Scratch { stack, hits, found, packs, .. } = self.scratch;
        let mut all = found.append(count * LANES);
        for hits in &hits[..count] {
            let hits = i32x8::load_array_ref(simd, hits);
            all.push_where(hits, hits.simd_ne(0));
        }
        drop(all);
        let (mut stack, mut packs) = (stack.append(count * LANES), packs.append(count * LANES));
        for visits in found.drain_vectors() {
            let visits = i32x8::load_array_ref(simd, visits);
            stack.push_where(visits, visits.simd_gt(0));
            packs.push_where(visits, visits.simd_lt(0));
        }
    }

    #[inline(always)]
    fn visit_packs<S: Simd, C: Crossings>(&mut self, simd: S, crossings: &mut C) {
        let Scratch { group, packs, .. } = self.scratch;
        let ((wave, ahead), packs) = (packs.pop(usize::MAX), &self.tree.packs[..]);
        let fetch = prefetcher::<Pack>(&packs[0].corner);
        wave.iter().take(LOOKAHEAD).for_each(&fetch);
        for (&visit, ahead) in wave.iter().zip(ahead) {
            fetch(ahead);
            let (pack, line) = (index_of(visit), line_of(visit));
            let verdict = packs[pack].test(simd, group, line, self.blocks);
            let triangles = &self.tree.triangles[pack];
            let mut crossed = verdict.surely;
            if verdict.perhaps != crossed {
                crossed |= settle(triangles, verdict.perhaps & !crossed, self.lines[line]);
            }
            if packs[pack].has_door() {
                crossed &= !open_doors(&packs[pack], triangles, self.open);
            }
            crossings.add(self.first + line, triangles, crossed);
            group.stop_if(line, C::ONE_IS_ENOUGH && crossed != 0);
        }
    }
}

/// Starts to fetch the `T` of a visit, given the rows with which the array of `T` begins.
#[inline(always)]
fn prefetcher<T>(first_rows: &[[f32; LANES]]) -> impl Fn(&Visit) {
    let rows = size_of::<T>() / size_of::<[f32; LANES]>();
    move |&visit| {
        // Two rows make a cache line. A prefetch may name any index, also beyond its slice.
        for row in (0..rows).step_by(2) {
            prefetch_index(first_rows, index_of(visit) * rows + row);
        }
    }
}

/// Those of `lanes` that the line crosses.
#[cold]
fn settle(triangles: &[Triangle; LANES], lanes: u8, line: Line) -> u8 {
    let crossed = set_lanes(lanes).filter(|&lane| triangles[lane].is_crossed_by(line));
    crossed.fold(0, |mask, lane| mask | 1 << lane)
}

#[cold]
fn open_doors(pack: &Pack, triangles: &[Triangle; LANES], open: &[bool]) -> u8 {
    let is_open = |&lane: &usize| {
        pack.is_door(lane) && open.get(triangles[lane].part as usize) == Some(&true)
    };
    (0..LANES).filter(is_open).fold(0, |mask, lane| mask | 1 << lane)
}
