//! An unbounded grid that is updated body by body, so that bodies at rest cost nothing.

use glam::{IVec2, Vec3, Vec3Swizzles};
use rustc_hash::FxHashMap;

const NONE: u32 = u32::MAX;

/// The first id of each cell in a square of four by four. A query then needs few look-ups, each of
/// which is a cache miss in a large world.
type Block = [u32; 16];
type Blocks = FxHashMap<IVec2, Block>;

const EMPTY: Block = [NONE; 16];

#[inline]
fn block_of(cell: IVec2) -> IVec2 {
    cell >> 2
}

#[inline]
fn place_in_block(cell: IVec2) -> usize {
    ((cell.y & 3) * 4 + (cell.x & 3)) as usize
}

#[derive(Clone, Copy, Debug)]
#[repr(Rust, packed(4))]
struct Link {
    group: u64,
    cell: IVec2,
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
    /// No group or block is empty.
    groups: FxHashMap<u64, Blocks>,
    spare: Spare,
}

/// The memory of the last group that became empty, for the next new one.
#[derive(Debug, Default)]
struct Spare(Blocks);

crate::scratch!(Spare);

impl Grid {
    /// An empty grid. Cells about as wide as a typical query are fastest.
    pub fn new(cell_size: f32) -> Self {
        let (links, next, groups, spare) = Default::default();
        Self { cells_per_metre: 1.0 / cell_size, links, next, groups, spare }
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
        let stays = |link: &Link| link.previous != id && link.cell == cell && link.group == group;
        if !self.links.get(id as usize).is_some_and(stays) {
            self.relink(id, group, cell);
        }
    }

    fn relink(&mut self, id: u32, group: u64, cell: IVec2) {
        let left = self.unlink(id);
        let absent = |id| Link { group, cell, previous: id };
        self.links.extend((self.links.len() as u32..=id).map(absent));
        self.next.resize(self.links.len(), NONE);
        let blocks = self.groups.entry(group).or_insert_with(|| std::mem::take(&mut self.spare.0));
        let block = blocks.entry(block_of(cell)).or_insert(EMPTY);
        let next = std::mem::replace(&mut block[place_in_block(cell)], id);
        if next != NONE {
            self.links[next as usize].previous = id;
        }
        self.links[id as usize] = Link { group, cell, previous: NONE };
        self.next[id as usize] = next;
        // Only now, so that a group of one keeps its memory while that one walks.
        self.drop_if_empty(left);
    }

    /// Takes `id` out of the grid, if it is in.
    pub fn remove(&mut self, id: u32) {
        let left = self.unlink(id);
        self.drop_if_empty(left);
    }

    /// Returns the group that has lost a block, if one has.
    fn unlink(&mut self, id: u32) -> Option<u64> {
        let Link { group, cell, previous } = *self.links.get(id as usize)?;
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
        let blocks = self.groups.get_mut(&group)?;
        let block = blocks.get_mut(&block_of(cell))?;
        block[place_in_block(cell)] = next;
        (*block == EMPTY).then(|| blocks.remove(&block_of(cell))).map(|_| group)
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
        let mut visit_block = |place: IVec2, block: &Block| {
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
