//! Builds a binary tree from the top down, by the surface area heuristic.
//!
//! A set of triangles may be split by size as well as by place. That parts a huge floor from the
//! detail on it, and the ground from the walls, so that a line at eye height leaves the ground's
//! branch near the root.

use super::LANES;
use super::boxes::{Bounds, Branch, Node};
use super::triangles::{Pack, Triangle};
use super::visits::Child;
use super::widen::Binary;
use crate::Geometry;

const BINS: usize = 16;
const KEYS: usize = 5;
/// Below this depth sets are halved, so that no level can make the tree much deeper.
const MAX_TUNED_DEPTH: u32 = 48;
/// After this many packs, sets are halved into full packs, so that every index fits in a visit.
const MAX_TUNED_PACKS: usize = 1 << 21;
const _: () = assert!(MAX_TUNED_PACKS + Geometry::MAX_TRIANGLES / LANES < 7 << 20);

struct Item {
    bounds: Bounds,
    triangle: u32,
    part: u32,
}

impl Item {
    /// What a set can be split by: the centre, and roughly the logarithms of height and width.
    fn keys(&self) -> [f32; KEYS] {
        let (center, size) = (self.bounds.min + self.bounds.max, self.bounds.max - self.bounds.min);
        let logarithm = |length: f32| (length + 0.01).to_bits() as f32;
        [center.x, center.y, center.z, logarithm(size.y), logarithm(size.x + size.z)]
    }
}

#[derive(Clone, Debug, Default, serde::Serialize, serde::Deserialize)]
pub struct Tree {
    /// The root is first.
    #[serde(with = "crate::raw")]
    pub nodes: Vec<Node>,
    /// The leaves. The first is empty, and the unused lanes of nodes point to it.
    #[serde(with = "crate::raw")]
    pub packs: Vec<Pack>,
    /// The triangle in each lane of each pack.
    #[serde(with = "crate::raw")]
    pub triangles: Vec<[Triangle; LANES]>,
}

impl Tree {
    pub fn new(geometry: &Geometry) -> Self {
        let mut items = Vec::with_capacity(geometry.triangles().len());
        for (part, run) in (0..).zip(geometry.parts()) {
            for index in run.triangles.clone() {
                let corners = geometry.corners(index);
                if (Triangle { corners, part }).has_area() {
                    items.push(Item {
                        bounds: Bounds::around(corners),
                        triangle: index as u32,
                        part,
                    });
                }
            }
        }
        let mut tree = Self::default();
        tree.add_pack(&[], geometry);
        if items.is_empty() {
            tree.nodes.push(Node::EMPTY);
        } else {
            tree.split(&mut items, 0, geometry).add_node(&mut tree.nodes);
        }
        tree
    }

    fn split(&mut self, items: &mut [Item], depth: u32, geometry: &Geometry) -> Binary {
        if items.len() <= LANES {
            let bounds = items.iter().fold(Bounds::EMPTY, |all, item| all.union(item.bounds));
            return Binary::leaf(Branch { bounds, child: self.add_pack(items, geometry) });
        }
        let is_tuned = depth < MAX_TUNED_DEPTH && self.packs.len() < MAX_TUNED_PACKS;
        let tuned = if is_tuned { partition(items) } else { None };
        let middle = tuned.unwrap_or((items.len() / 2).next_multiple_of(LANES));
        let (left, right) = items.split_at_mut(middle);
        Binary::fork([left, right].map(|half| self.split(half, depth + 1, geometry)))
    }

    fn add_pack(&mut self, items: &[Item], geometry: &Geometry) -> Child {
        let (mut pack, mut triangles) = (Pack::default(), [Triangle::default(); LANES]);
        for (lane, &Item { triangle, part, .. }) in items.iter().enumerate() {
            let corners = geometry.corners(triangle as usize);
            pack.set(lane, corners, &geometry.parts()[part as usize].def);
            triangles[lane] = Triangle { corners, part };
        }
        self.packs.push(pack);
        self.triangles.push(triangles);
        Child::Pack(self.packs.len() as u32 - 1)
    }
}

#[derive(Clone, Copy)]
struct Bin {
    bounds: Bounds,
    count: usize,
}

impl Bin {
    const EMPTY: Self = Self { bounds: Bounds::EMPTY, count: 0 };

    fn add(&mut self, other: Self) -> Self {
        *self = Self { bounds: self.bounds.union(other.bounds), count: self.count + other.count };
        *self
    }

    fn cost(self) -> f32 {
        self.bounds.chance() * self.count.div_ceil(LANES) as f32
    }
}

/// Moves one side of the cheapest split to the front and returns its length, if the items differ.
fn partition(items: &mut [Item]) -> Option<usize> {
    let (mut low, mut high) = ([f32::MAX; KEYS], [f32::MIN; KEYS]);
    for keys in items.iter().map(Item::keys) {
        low = std::array::from_fn(|key| low[key].min(keys[key]));
        high = std::array::from_fn(|key| high[key].max(keys[key]));
    }
    let scale: [f32; KEYS] = std::array::from_fn(|key| BINS as f32 / (high[key] - low[key]));
    let bin_of =
        |key: usize, value: f32| (((value - low[key]) * scale[key]) as usize).min(BINS - 1);

    let mut bins = [[Bin::EMPTY; BINS]; KEYS];
    for item in &*items {
        for (key, value) in item.keys().into_iter().enumerate() {
            bins[key][bin_of(key, value)].add(Bin { bounds: item.bounds, count: 1 });
        }
    }
    let splits = (0..KEYS).filter_map(|key| Some((key, cheapest_split(&bins[key])?)));
    let (key, (first_right, _)) = splits.min_by(|(_, a), (_, b)| a.1.total_cmp(&b.1))?;

    let mut left = 0;
    for index in 0..items.len() {
        if bin_of(key, items[index].keys()[key]) < first_right {
            items.swap(left, index);
            left += 1;
        }
    }
    Some(left)
}

/// The first bin of the right side, and the cost.
fn cheapest_split(bins: &[Bin; BINS]) -> Option<(usize, f32)> {
    let (mut left, mut right) = (Bin::EMPTY, Bin::EMPTY);
    let lefts = bins.map(|bin| left.add(bin));
    let splits = (1..BINS).rev().filter(|&first| bins[first].count > 0).filter_map(|first| {
        let (left, right) = (lefts[first - 1], right.add(bins[first]));
        (left.count > 0).then(|| (first, left.cost() + right.cost()))
    });
    splits.min_by(|a, b| a.1.total_cmp(&b.1))
}
