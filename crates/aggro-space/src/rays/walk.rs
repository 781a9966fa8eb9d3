//! Takes a group of lines through the tree together.
//!
//! One line's walk is a chain of cache misses and of branches that cannot be predicted. So the
//! work is kept as *visits*, each a line and a node or pack, and done in waves. The visits of a
//! wave do not depend on each other and append what they find without branching, which lets the
//! processor overlap them. Waves come off the top of a stack, which bounds its size.

use std::cell::RefCell;

use fearless_simd::{dispatch, i32x8, mask32x8, prelude::*};

use super::boxes::Probe;
use super::triangles::{Ray, Triangle};
use super::{LANES, RayTree, set_lanes};
use crate::{Blocks, Line};

/// The most lines in a group.
const GROUP: usize = 256;
/// The most nodes visited in a wave.
const WAVE: usize = 512;

/// Receives what a walk finds.
pub trait Crossings {
    /// Whether a line's walk may end at any crossing.
    const ONE_IS_ENOUGH: bool;

    /// Line number `line` crosses those of `triangles` whose bits are set in `lanes`, if any.
    fn add(&mut self, line: usize, triangles: &[Triangle; LANES], lanes: u8);
}

/// A list of visits: each has a child, as a node names it, above the number of a line in its group.
#[derive(Default)]
struct Visits {
    slots: Vec<i32>,
    len: usize,
}

impl Visits {
    /// Room for `count` more visits, and for a whole vector after the last.
    #[inline(always)]
    fn spare(&mut self, count: usize) -> Appender<'_> {
        if self.slots.len() < self.len + count + LANES {
            self.slots.resize(2 * (self.len + count + LANES), 0);
        }
        Appender { slots: &mut self.slots, len: self.len }
    }

    /// Removes up to `count` visits from the end.
    #[inline(always)]
    fn pop(&mut self, count: usize) -> &[i32] {
        let end = self.len;
        self.len = end.saturating_sub(count);
        &self.slots[self.len..end]
    }
}

/// Keeps a list's length in a register while it grows.
struct Appender<'a> {
    slots: &'a mut [i32],
    len: usize,
}

impl Appender<'_> {
    #[inline(always)]
    fn push<S: Simd>(&mut self, visits: i32x8<S>, keep: mask32x8<S>) {
        visits.compress(keep).store_slice(&mut self.slots[self.len..self.len + LANES]);
        self.len += keep.to_bitmask().count_ones() as usize;
    }
}

struct Scratch {
    probes: [Probe; GROUP],
    rays: [Ray; GROUP],
    /// Visits to nodes.
    stack: Visits,
    /// What the last wave found.
    found: Visits,
    packs: Visits,
}

thread_local! {
    static SCRATCH: RefCell<Box<Scratch>> = RefCell::new(Box::new(Scratch {
        probes: [Probe::default(); GROUP],
        rays: [Ray::default(); GROUP],
        stack: Visits::default(),
        found: Visits::default(),
        packs: Visits::default(),
    }));
}

impl RayTree {
    pub(super) fn walk(&self, lines: &[Line], blocks: Blocks, crossings: &mut impl Crossings) {
        // A huge tree leaves fewer bits of a visit for the line.
        let spare_bits = (self.packs.len().max(self.nodes.len()) as u32).leading_zeros() - 1;
        let line_bits = spare_bits.min(GROUP.ilog2());
        SCRATCH.with_borrow_mut(|scratch| {
            for (first, lines) in (0..).step_by(1 << line_bits).zip(lines.chunks(1 << line_bits)) {
                let mut walk = Walk { tree: self, scratch, lines, first, line_bits, blocks };
                dispatch!(self.level, simd => walk.run(simd, crossings));
            }
        });
    }
}

/// The walk of one group.
struct Walk<'a> {
    tree: &'a RayTree,
    scratch: &'a mut Scratch,
    lines: &'a [Line],
    /// The number of the group's first line.
    first: usize,
    line_bits: u32,
    blocks: Blocks,
}

impl Walk<'_> {
    #[inline(always)]
    fn run<S: Simd>(&mut self, simd: S, crossings: &mut impl Crossings) {
        self.start();
        while self.scratch.stack.len > 0 {
            self.visit_nodes(simd);
            self.sort_found(simd);
            self.visit_packs(simd, crossings);
        }
    }

    #[inline(always)]
    fn start(&mut self) {
        let Scratch { probes, rays, stack, .. } = self.scratch;
        let mut roots = stack.spare(self.lines.len());
        for (index, &line) in self.lines.iter().enumerate().take(GROUP) {
            probes[index] = Probe::new(line);
            rays[index] = Ray::new(line);
            roots.slots[roots.len] = index as i32;
            roots.len += usize::from(rays[index].can_cross());
        }
        stack.len = roots.len;
    }

    #[inline(always)]
    fn visit_nodes<S: Simd>(&mut self, simd: S) {
        let Scratch { probes, stack, found, .. } = self.scratch;
        let (nodes, line_bits) = (&self.tree.nodes[..], self.line_bits);
        let wave = stack.pop(WAVE);
        let mut more = found.spare(wave.len() * LANES);
        for &visit in wave {
            let (node, line) = split(visit, line_bits);
            let node = &nodes[node as usize];
            let children = i32x8::load_array_ref(simd, &node.children) << line_bits;
            more.push(children | i32::from(line), node.test(simd, &probes[usize::from(line)]));
        }
        found.len = more.len;
    }

    /// Parts visits to nodes from visits to packs.
    #[inline(always)]
    fn sort_found<S: Simd>(&mut self, simd: S) {
        let Scratch { stack, found, packs, .. } = self.scratch;
        let count = std::mem::take(&mut found.len);
        let (mut to_nodes, mut to_packs) = (stack.spare(count), packs.spare(count));
        let mut index = i32x8::load_array(simd, [0, 1, 2, 3, 4, 5, 6, 7]);
        for visits in &found.slots.as_chunks().0[..count.div_ceil(LANES)] {
            let visits = i32x8::load_array_ref(simd, visits);
            let (is_used, is_pack) = (index.simd_lt(count as i32), visits.simd_lt(0));
            to_nodes.push(visits, is_used & !is_pack);
            to_packs.push(visits, is_used & is_pack);
            index += LANES as i32;
        }
        (stack.len, packs.len) = (to_nodes.len, to_packs.len);
    }

    #[inline(always)]
    fn visit_packs<S: Simd, C: Crossings>(&mut self, simd: S, crossings: &mut C) {
        let Scratch { probes, rays, packs, .. } = self.scratch;
        for &visit in packs.pop(usize::MAX) {
            let (pack, line) = split(visit, self.line_bits);
            let (pack, line) = (!pack as usize, usize::from(line));
            let verdict = self.tree.packs[pack].test(simd, &rays[line], self.blocks);
            let triangles = &self.tree.triangles[pack];
            let mut crossed = verdict.surely;
            if verdict.perhaps != crossed {
                crossed |= settle(triangles, verdict.perhaps & !crossed, self.lines[line]);
            }
            crossings.add(self.first + line, triangles, crossed);
            if C::ONE_IS_ENOUGH {
                probes[line].end -= f32::from(crossed) * 2.0;
            }
        }
    }
}

/// The child and the line of a visit.
#[inline(always)]
fn split(visit: i32, line_bits: u32) -> (i32, u8) {
    (visit >> line_bits, (visit & ((1 << line_bits) - 1)) as u8)
}

/// Those of `lanes` that the line crosses.
#[cold]
fn settle(triangles: &[Triangle; LANES], lanes: u8, line: Line) -> u8 {
    let crossed = set_lanes(lanes).filter(|&lane| triangles[lane].is_crossed_by(line));
    crossed.fold(0, |mask, lane| mask | 1 << lane)
}
