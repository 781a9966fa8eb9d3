//! An unbounded grid that is updated body by body, so that bodies at rest cost nothing.

use glam::{IVec2, Vec3, Vec3Swizzles};
use rustc_hash::FxHashMap;

const NONE: u32 = u32::MAX;

/// The first id of each cell in a square of four by four. A query then needs few look-ups, each of
/// which is a cache miss in a large world.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(align(64))]
struct Block([u32; 16]);

const EMPTY: Block = Block([NONE; 16]);

/// The number of each block of a group, by its place.
type Atlas = FxHashMap<IVec2, u32>;

#[inline]
fn block_of(cell: IVec2) -> IVec2 {
    cell >> 2
}

#[inline]
fn place_in_block(cell: IVec2) -> usize {
    ((cell.y & 3) * 4 + (cell.x & 3)) as usize
}

#[derive(Clone, Copy, Debug)]
struct Link {
    /// The number of its block times 16, plus its place in that.
    cell: u32,
    /// The one before it in the cell's list. A body that is not in the grid is its own.
    previous: u32,
}

/// Square cells on the ground plane, each with a list of ids. Only occupied places take memory.
///
/// Bodies belong to groups (a layer, a faction), and a query sees one group. The order of a query's
/// results depends on past changes, so no outcome may depend on it.
#[derive(Debug, educe::Educe)]
#[educe(Clone)]
pub struct Grid {
    cells_per_metre: f32,
    links: Vec<Link>,
    /// The one after each in its cell's list. On its own, it stays in the cache while a query runs.
    next: Vec<u32>,
    /// No group or listed block is empty.
    groups: FxHashMap<u64, Atlas>,
    blocks: Vec<Block>,
    /// The group and place of each block.
    sites: Vec<(u64, IVec2)>,
    free_blocks: Vec<u32>,
    spare: Spare,
}

/// The memory of the last group that became empty, for the next new one.
#[derive(Debug, Default)]
struct Spare(Atlas);

crate::scratch!(Spare);

impl Grid {
    /// An empty grid. Cells about as wide as a typical query are fastest.
    pub fn new(cell_size: f32) -> Self {
        let (links, next, groups, blocks, sites, free_blocks, spare) = Default::default();
        let cells_per_metre = 1.0 / cell_size;
        Self { cells_per_metre, links, next, groups, blocks, sites, free_blocks, spare }
    }

    #[inline]
    fn cell_of(&self, point: Vec3) -> IVec2 {
        // Truncating and correcting avoids a call to `floorf` on targets without SSE4.
        let scaled = point.xz() * self.cells_per_metre;
        let cell = scaled.as_ivec2();
        cell - IVec2::from(scaled.cmplt(cell.as_vec2()))
    }

    /// Whether `id` is in the grid.
    #[inline]
    pub fn contains(&self, id: u32) -> bool {
        self.links.get(id as usize).is_some_and(|link| link.previous != id)
    }

    /// Whether a move from one point to the other leaves its cell, and so needs [`Self::set`].
    #[inline]
    pub fn is_another_cell(&self, from: Vec3, to: Vec3) -> bool {
        self.cell_of(from) != self.cell_of(to)
    }

    /// Adds `id`, or moves it to another place or group.
    #[inline]
    pub fn set(&mut self, id: u32, group: u64, position: Vec3) {
        let cell = self.cell_of(position);
        let stays = |link: &Link| {
            link.previous != id
                && link.cell as usize % 16 == place_in_block(cell)
                && self.sites[link.cell as usize / 16] == (group, block_of(cell))
        };
        if !self.links.get(id as usize).is_some_and(stays) {
            self.relink(id, group, cell);
        }
    }

    fn relink(&mut self, id: u32, group: u64, cell: IVec2) {
        let left = self.unlink(id);
        let absent = |id| Link { cell: 0, previous: id };
        self.links.extend((self.links.len() as u32..=id).map(absent));
        self.next.resize(self.links.len(), NONE);
        let (block, place) = (self.block_at(group, block_of(cell)), place_in_block(cell));
        let next = std::mem::replace(&mut self.blocks[block as usize].0[place], id);
        if next != NONE {
            self.links[next as usize].previous = id;
        }
        self.links[id as usize] = Link { cell: block * 16 + place as u32, previous: NONE };
        self.next[id as usize] = next;
        // Only now, so that a group of one keeps its memory while that one walks.
        self.drop_if_empty(left);
    }

    /// The number of a block, which is made if there is none.
    fn block_at(&mut self, group: u64, place: IVec2) -> u32 {
        let atlas = self.groups.entry(group).or_insert_with(|| std::mem::take(&mut self.spare.0));
        *atlas.entry(place).or_insert_with(|| {
            if let Some(block) = self.free_blocks.pop() {
                self.sites[block as usize] = (group, place);
                return block;
            }
            self.blocks.push(EMPTY);
            self.sites.push((group, place));
            self.blocks.len() as u32 - 1
        })
    }

    /// Takes `id` out of the grid, if it is in.
    pub fn remove(&mut self, id: u32) {
        let left = self.unlink(id);
        self.drop_if_empty(left);
    }

    /// Returns the group that has lost a block, if one has.
    fn unlink(&mut self, id: u32) -> Option<u64> {
        let Link { cell, previous } = *self.links.get(id as usize)?;
        let next = self.next[id as usize];
        if std::mem::replace(&mut self.links[id as usize].previous, id) == id {
            return None;
        }
        if next != NONE {
            self.links[next as usize].previous = previous;
        }
        if previous != NONE {
            self.next[previous as usize] = next;
            return None;
        }
        let block = &mut self.blocks[cell as usize / 16];
        block.0[cell as usize % 16] = next;
        if *block != EMPTY {
            return None;
        }
        let (group, place) = self.sites[cell as usize / 16];
        self.free_blocks.extend(self.groups.get_mut(&group)?.remove(&place));
        Some(group)
    }

    fn drop_if_empty(&mut self, group: Option<u64>) {
        if let Some(group) = group.filter(|group| self.groups[group].is_empty()) {
            self.spare.0 = self.groups.remove(&group).unwrap_or_default();
        }
    }

    /// The groups that have members, in no particular order.
    pub fn groups(&self) -> impl Iterator<Item = u64> {
        self.groups.keys().copied()
    }

    /// Visits every id of `group` within `radius` of `center` on the ground plane, and some beyond.
    #[inline]
    pub fn visit(&self, group: u64, center: Vec3, radius: f32, mut visit: impl FnMut(u32)) {
        let Some(blocks) = self.groups.get(&group) else { return };
        // The padding covers the rounding of the caller's own distance test.
        let reach = radius + (radius + center.abs().max_element()) * 1e-6;
        let (min, max) = (self.cell_of(center - reach), self.cell_of(center + reach));
        let mut visit_block = |place: IVec2, block: &u32| {
            let Block(block) = &self.blocks[*block as usize];
            let (low, high) = (min.max(place << 2), max.min((place << 2) + 3));
            for z in low.y..high.y + 1 {
                for x in low.x..high.x + 1 {
                    let mut id = block[place_in_block(IVec2::new(x, z))];
                    while id != NONE {
                        visit(id);
                        id = self.next[id as usize];
                    }
                }
            }
        };
        let (first, last) = (block_of(min), block_of(max));
        if (last.as_i64vec2() - first.as_i64vec2() + 1).element_product() > blocks.capacity() as i64
        {
            return blocks.iter().for_each(|(&place, block)| visit_block(place, block));
        }
        for z in first.y..last.y + 1 {
            for place in (first.x..last.x + 1).map(|x| IVec2::new(x, z)) {
                blocks.get(&place).into_iter().for_each(|block| visit_block(place, block));
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn queries_find_all_that_brute_force_finds() {
        let mut rng = fastrand::Rng::with_seed(1);
        let point =
            |rng: &mut fastrand::Rng| Vec3::new(rng.f32() - 0.5, 0.0, rng.f32() - 0.5) * 90.0;
        let mut grid = Grid::new(8.0);
        let mut bodies = [None; 200];
        for _ in 0..5000 {
            let id = rng.u32(..200);
            bodies[id as usize] = (rng.f32() < 0.7).then(|| (rng.u64(..2), point(&mut rng)));
            match bodies[id as usize] {
                Some((group, at)) => grid.set(id, group, at),
                None => grid.remove(id),
            }
            let (center, radius) = (point(&mut rng), rng.f32().powi(4) * 200.0);
            let near = |id: u32| {
                bodies[id as usize].is_some_and(|(g, at)| g == 1 && at.distance(center) <= radius)
            };
            let mut found = Vec::new();
            grid.visit(1, center, radius, |id| found.push(id));
            assert!(found.iter().all(|&id| matches!(bodies[id as usize], Some((1, _)))));
            found.retain(|&id| near(id));
            found.sort_unstable();
            assert_eq!(found, (0..200).filter(|&id| near(id)).collect::<Vec<_>>());
        }
    }
}
