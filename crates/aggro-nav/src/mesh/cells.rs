//! A fixed grid of lists, for finding the rectangles near a place.

use glam::{DVec2, UVec2};

use super::Rect;

/// The most cells that a rectangle reaches into, on average. It keeps memory and searches linear.
const MAX_MEAN_CELLS: usize = 16;

/// For each cell of a grid, the items whose rectangles reach into it.
#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub(crate) struct Cells {
    origin: DVec2,
    per_metre: DVec2,
    last: UVec2,
    /// Cell `i` lists `items[starts[i]..starts[i + 1]]`.
    #[serde(with = "aggro_space::raw")]
    starts: Vec<u32>,
    #[serde(with = "aggro_space::raw")]
    items: Vec<u32>,
}

impl Cells {
    /// A grid of about `count` empty cells.
    fn empty(bounds: Rect, count: usize) -> Self {
        let size = bounds.size().max(DVec2::splat(1e-3));
        let side = (size.element_product() / count.max(1) as f64).sqrt();
        // However thin the bounds are, a count of 1 must give one cell, or `new` would never end.
        let most = UVec2::splat(count.clamp(1, 256) as u32);
        let shape = (size / side + 0.5).as_uvec2().clamp(UVec2::ONE, most);
        let per_metre = shape.as_dvec2() / size;
        Self { origin: bounds.min, per_metre, last: shape - 1, starts: vec![], items: vec![] }
    }

    fn entries(&self, rects: &[Rect]) -> usize {
        let cells = |rect: &Rect| self.cell_of(rect.max) + 1 - self.cell_of(rect.min);
        rects.iter().map(|rect| cells(rect).element_product() as usize).sum()
    }

    /// About `count` cells over `bounds`, or fewer if the rectangles are large. The outer cells also
    /// hold what lies beyond.
    pub fn new(bounds: Rect, mut count: usize, rects: &[Rect]) -> Self {
        let mut cells = Self::empty(bounds, count);
        while cells.entries(rects) > MAX_MEAN_CELLS * rects.len() {
            count /= 2;
            cells = Self::empty(bounds, count);
        }
        let mut starts = vec![0; cells.shape().element_product() as usize + 1];
        rects.iter().for_each(|&rect| cells.under(rect).for_each(|cell| starts[cell] += 1));
        let mut total = 0;
        for start in &mut starts {
            total += *start;
            *start = total;
        }
        let mut items = vec![0; total as usize];
        for (item, &rect) in rects.iter().enumerate().rev() {
            cells.under(rect).for_each(|cell| {
                starts[cell] -= 1;
                items[starts[cell] as usize] = item as u32;
            });
        }
        (cells.starts, cells.items) = (starts, items);
        cells
    }

    /// How many cells there are along x and z.
    #[inline]
    pub fn shape(&self) -> UVec2 {
        self.last + 1
    }

    /// The lowest corner of a cell.
    pub fn corner(&self, cell: UVec2) -> DVec2 {
        self.origin + cell.as_dvec2() / self.per_metre
    }

    /// The cell of `point`, and the place within it from 0 to 1.
    #[inline]
    pub fn locate(&self, point: DVec2) -> (UVec2, DVec2) {
        let cell = self.cell_of(point);
        (cell, (point - self.origin) * self.per_metre - cell.as_dvec2())
    }

    #[inline]
    fn cell_of(&self, point: DVec2) -> UVec2 {
        ((point - self.origin) * self.per_metre).as_uvec2().min(self.last)
    }

    #[inline]
    fn under(&self, rect: Rect) -> impl Iterator<Item = usize> + use<> {
        let (min, max, width) = (self.cell_of(rect.min), self.cell_of(rect.max), self.last.x + 1);
        (min.y..max.y + 1)
            .flat_map(move |z| (min.x..max.x + 1).map(move |x| (z * width + x) as usize))
    }

    #[inline]
    fn list(&self, cell: usize) -> &[u32] {
        &self.items[self.starts[cell] as usize..self.starts[cell + 1] as usize]
    }

    /// The items in the cell of `point`.
    #[inline]
    pub fn at(&self, point: DVec2) -> &[u32] {
        let cell = self.cell_of(point);
        self.list((cell.y * (self.last.x + 1) + cell.x) as usize)
    }

    /// Visits the items whose `rects` touch `rect`, once each.
    #[inline]
    pub fn touching(&self, rect: Rect, rects: &[Rect], mut visit: impl FnMut(u32)) {
        let (min, max) = (self.cell_of(rect.min), self.cell_of(rect.max));
        for z in min.y..max.y + 1 {
            for x in min.x..max.x + 1 {
                for &item in self.list((z * (self.last.x + 1) + x) as usize) {
                    let other = rects[item as usize];
                    // Of the cells that both reach into, only the first reports the item.
                    if other.touches(rect) && self.cell_of(other.min).max(min) == UVec2::new(x, z) {
                        visit(item);
                    }
                }
            }
        }
    }

    /// The items in the cells under `rect`, each as often as it is listed.
    #[inline]
    pub fn near(&self, rect: Rect) -> impl Iterator<Item = u32> {
        self.under(rect).flat_map(|cell| self.list(cell)).copied()
    }
}
