//! Line tests in a level that changes: doors open, and obstacles come and go.
//!
//! The level's tree never changes. Each obstacle has a small tree of its own, found through a grid,
//! so a change costs only as much as the obstacle.

use std::sync::Arc;

use fearless_simd::Level;
use glam::{Vec3, Vec3Swizzles};

use super::RayTree;
use crate::{Aabb, Blocks, Geometry, Grid, Line, LineHit, LineTest, parallel};

const CELL_SIZE: f32 = 16.0;
/// The obstacles of class `n` reach at most this far, times 4 to the power of `n`, from their centres.
const SMALLEST_REACH: f32 = 2.0;
const LINES_PER_JOB: usize = 1024;

/// A [`RayTree`] with doors that open and obstacles that move. Clones share the trees.
#[derive(Clone, Debug)]
pub struct Occluders {
    level: Arc<RayTree>,
    /// By part. Parts beyond its end are shut.
    open: Vec<bool>,
    /// By the caller's id.
    obstacles: Vec<Option<Obstacle>>,
    /// The centres, grouped by class of size.
    grid: Grid,
    /// One bit for each class that has ever had an obstacle.
    classes: u32,
}

#[derive(Clone, Debug)]
struct Obstacle {
    bounds: Aabb,
    tree: Arc<RayTree>,
}

impl Occluders {
    /// All doors are shut, and there are no obstacles.
    pub fn new(level: RayTree) -> Self {
        Self::over(Arc::new(level))
    }

    /// The same level, as [`Self::new`] made it.
    #[doc(hidden)]
    pub fn cleared(&self) -> Self {
        Self::over(Arc::clone(&self.level))
    }

    fn over(level: Arc<RayTree>) -> Self {
        let open = vec![false; level.part_names.len()];
        Self { level, open, obstacles: Vec::new(), grid: Grid::new(CELL_SIZE), classes: 0 }
    }

    /// The tree of the level as it was built.
    pub fn tree(&self) -> &RayTree {
        &self.level
    }

    /// Uses `level` in place of the best instruction set, also for obstacles that are added later.
    #[doc(hidden)]
    pub fn set_simd_level(&mut self, level: Level) {
        Arc::make_mut(&mut self.level).level = level;
    }

    /// Opens or shuts a part, by its index in the level's [`Geometry::parts`]. Only a door opens.
    #[doc(hidden)]
    pub fn set_door(&mut self, part: usize, is_open: bool) {
        self.open.get_mut(part).into_iter().for_each(|open| *open = is_open);
    }

    /// Whether a part was last set open.
    pub fn is_open(&self, part: usize) -> bool {
        self.open.get(part) == Some(&true)
    }

    /// Adds, replaces or removes an obstacle. Ids index an array, so keep them small.
    #[doc(hidden)]
    pub fn set_obstacle(&mut self, id: u32, geometry: Option<&Geometry>) {
        self.obstacles.resize(self.obstacles.len().max(id as usize + 1), None);
        self.grid.remove(id);
        self.obstacles[id as usize] = geometry.and_then(|geometry| {
            let bounds = geometry.bounds()?;
            let reach = (bounds.max - bounds.min).xz().length() / 2.0;
            let class = (0..).find(|&class| reach_of(class) >= reach)?;
            self.classes |= 1 << class;
            self.grid.set(id, class.into(), bounds.min.midpoint(bounds.max));
            let tree = RayTree::new(geometry).with_simd_level(self.level.level);
            Some(Obstacle { bounds, tree: Arc::new(tree) })
        });
    }

    /// Visits the trees of the obstacles that `line` may cross.
    fn visit_near(&self, line: Line, mut visit: impl FnMut(u32, &RayTree)) {
        let (middle, half) = (line.from.midpoint(line.to), (line.to - line.from) / 2.0);
        if !half.is_finite() {
            return;
        }
        for class in (0..=self.classes.ilog2()).filter(|class| self.classes >> class & 1 == 1) {
            let radius = half.xz().abs().max_element() + reach_of(class) * 1.01;
            self.grid.visit(class.into(), middle, radius, |id| {
                let obstacle = self.obstacles[id as usize].as_ref();
                if let Some(obstacle) = obstacle.filter(|it| may_cross(middle, half, it.bounds)) {
                    visit(id, &obstacle.tree);
                }
            });
        }
    }
}

fn reach_of(class: u32) -> f32 {
    SMALLEST_REACH * (1u32 << (2 * class)) as f32
}

/// The test of separating axes for a segment and a box, with room for rounding.
fn may_cross(middle: Vec3, half: Vec3, bounds: Aabb) -> bool {
    let (offset, length) = (middle - bounds.min.midpoint(bounds.max), half.abs());
    let rounding =
        (middle.abs() + length + bounds.max.abs().max(bounds.min.abs())).max_element() * 1e-5;
    let extent = (bounds.max - bounds.min) / 2.0 + rounding;
    let sideways = extent.yzx() * length.zxy() + extent.zxy() * length.yzx();
    offset.abs().cmple(extent + length).all() && offset.cross(half).abs().cmple(sideways).all()
}

impl LineTest for Occluders {
    /// # Panics
    /// If `lines` and `blocked` differ in length.
    fn test(&self, lines: &[Line], blocks: Blocks, blocked: &mut [bool]) {
        self.level.test_without(&self.open, lines, blocks, blocked);
        if self.classes == 0 {
            return;
        }
        parallel::for_each_chunk(blocked, LINES_PER_JOB, |first, blocked| {
            for (&line, blocked) in
                lines[first..].iter().zip(blocked).filter(|(_, blocked)| !**blocked)
            {
                self.visit_near(line, |_, tree| {
                    if !*blocked {
                        tree.test(&[line], blocks, std::slice::from_mut(blocked));
                    }
                });
            }
        });
    }

    fn first_hit(&self, line: Line, blocks: Blocks) -> Option<LineHit> {
        let mut hits = vec![(None, self.level.first_hit_without(&self.open, line, blocks))];
        if self.classes != 0 {
            self.visit_near(line, |id, tree| hits.push((Some(id), tree.first_hit(line, blocks))));
        }
        let hits = hits.into_iter().filter_map(|(id, hit)| Some((id, hit?)));
        hits.min_by(|a, b| a.1.distance.total_cmp(&b.1.distance).then(a.0.cmp(&b.0)))
            .map(|(_, hit)| hit)
    }
}
