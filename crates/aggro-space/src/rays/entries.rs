//! Lets a short line skip the top of the tree.
//!
//! A grid lies on the ground plane. For each square of three by three cells there is an extra node,
//! with the eight smallest branches that hold all that is in the square. Coarser copies of the grid,
//! each with cells twice as wide, serve longer lines. The outer cells reach to infinity.
//!
//! Lines and boxes find their cells by one function that never falls, so a line and a box that meet
//! have a cell in common whatever the rounding.

use fearless_simd::{f32x8, i32x8, prelude::*};
use glam::{UVec2, Vec2, Vec3A, Vec3Swizzles};

use super::LANES;
use super::boxes::{Bounds, Branch, Node};
use super::group::Ends;
use super::visits::Child;

/// The most cells along a side.
const MAX_SIDE: f32 = 4096.0;
/// More cells save visits, but fall out of the cache.
const CELLS_PER_NODE: f32 = 0.6;
/// Leaves room for the tree's own nodes among the indices of a visit.
const MAX_CELLS: f32 = 500_000.0;
const LAYERS: usize = 16;

/// The finest grid.
#[derive(Clone, Copy, Debug, Default, serde::Serialize, serde::Deserialize)]
struct Cells {
    origin: Vec2,
    per_metre: f32,
    last: Vec2,
}

impl Cells {
    /// A grid over where most nodes are, so that a huge floor or a far prop does not stretch it.
    fn over(nodes: &[Node]) -> Self {
        let center = |Branch { bounds, .. }| bounds.min.midpoint(bounds.max).xz();
        let mut centers: Vec<_> = nodes.iter().flat_map(Node::branches).map(center).collect();
        let Some(last) = centers.len().checked_sub(1) else { return Self::default() };
        let mut ranked = |rank: usize| {
            Vec2::from_array([0, 1].map(|axis| {
                centers.select_nth_unstable_by(rank, |a, b| a[axis].total_cmp(&b[axis])).1[axis]
            }))
        };
        let origin = ranked(last / 100);
        let size = (ranked(last - last / 100) - origin).max(Vec2::ONE);
        let count = (nodes.len() as f32 * CELLS_PER_NODE).min(MAX_CELLS);
        let per_metre = (count / size.element_product()).sqrt();
        let per_metre = per_metre.min(MAX_SIDE / size.max_element());
        Self { origin, per_metre, last: (size * per_metre).floor() }
    }

    fn cell(&self, point: Vec3A) -> UVec2 {
        ((point.xz() - self.origin) * self.per_metre).clamp(Vec2::ZERO, self.last).as_uvec2()
    }

    /// The same as `cell`, along X (0) or Z (1).
    #[inline(always)]
    fn cells<S: Simd>(&self, axis: usize, coordinates: f32x8<S>) -> i32x8<S> {
        ((coordinates - self.origin[axis]) * self.per_metre).max(0.0).min(self.last[axis]).to_int()
    }
}

#[derive(Clone, Copy, Debug, Default, serde::Serialize, serde::Deserialize)]
struct Layer {
    first_node: i32,
    columns: i32,
}

#[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
pub struct Entries {
    cells: Cells,
    /// Finest first. Those that are not needed lead to the root.
    layers: [Layer; LAYERS],
}

impl Entries {
    /// Appends the extra nodes to those of the tree.
    pub fn new(nodes: &mut Vec<Node>) -> Self {
        let cells = Cells::over(nodes);
        let mut layers = [Layer::default(); LAYERS];
        for (shift, layer) in (0_u32..).zip(&mut layers) {
            let last: UVec2 = cells.last.as_uvec2() >> shift;
            if last == UVec2::ZERO {
                break;
            }
            *layer = Layer { first_node: nodes.len() as i32, columns: last.x as i32 + 1 };
            for cell in (0..=last.y).flat_map(|z| (0..=last.x).map(move |x| UVec2::new(x, z))) {
                let meets = |Bounds { min, max }| {
                    (cells.cell(min) >> shift).cmple(cell + 2).all()
                        && (cells.cell(max) >> shift).cmpge(cell).all()
                };
                nodes.push(Node::new(&cut(nodes, &meets)));
            }
        }
        Self { cells, layers }
    }

    /// For each finite line, a node that holds all that it can meet.
    #[inline(always)]
    pub fn nodes_for<S: Simd>(&self, simd: S, Ends { from, to }: Ends<S>) -> i32x8<S> {
        let (from_x, to_x) = (self.cells.cells(0, from[0]), self.cells.cells(0, to[0]));
        let (from_z, to_z) = (self.cells.cells(1, from[2]), self.cells.cells(1, to[2]));
        // The finest layer in which the line surely ends within two cells of its first. The
        // exponent of a float is its logarithm, rounded down.
        let span: f32x8<S> =
            ((to_x - from_x).abs().max((to_z - from_z).abs()).max(2) - 1).to_float();
        let shift = (span.to_bits() >> 23).cast_signed() - 127;
        let (mut first_node, mut columns) = ([0; LANES], [0; LANES]);
        for (lane, shift) in shift.to_array().into_iter().enumerate() {
            let layer = self.layers[shift as usize % LAYERS];
            (first_node[lane], columns[lane]) = (layer.first_node, layer.columns);
        }
        let (x, z) = (from_x.min(to_x) >> shift, from_z.min(to_z) >> shift);
        z * i32x8::load_array(simd, columns) + x + i32x8::load_array(simd, first_node)
    }
}

/// Opens branches from the root down, largest first, for as long as those that `meet` fit in a node.
fn cut(nodes: &[Node], meets: &impl Fn(Bounds) -> bool) -> Vec<Branch> {
    let inside = |node: u32| nodes[node as usize].branches().filter(|it| meets(it.bounds));
    // Each with the number of its node's branches that meet, and shrunk to those.
    let shrink = |branch: Branch| match branch.child {
        Child::Node(node) => {
            let bounds = inside(node).fold(Bounds::EMPTY, |all, it| all.union(it.bounds));
            (Branch { bounds, ..branch }, inside(node).count())
        }
        Child::Pack(_) => (branch, 0),
    };
    let mut branches: Vec<_> = inside(0).map(shrink).collect();
    loop {
        let room = LANES + 1 - branches.len();
        let gains = branches.iter().enumerate().filter_map(|(index, &(branch, count))| {
            let Child::Node(node) = branch.child else { return None };
            let gain = if count <= 1 { f32::MAX } else { branch.bounds.chance() };
            (count <= room).then_some((index, node, gain))
        });
        let Some((index, node, _)) = gains.max_by(|a, b| a.2.total_cmp(&b.2)) else { break };
        branches.swap_remove(index);
        branches.extend(inside(node).map(shrink));
    }
    branches.into_iter().map(|(branch, _)| branch).collect()
}
