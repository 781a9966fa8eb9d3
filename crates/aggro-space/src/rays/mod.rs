//! Line tests against the triangles of a level.
//!
//! Every answer is that of exact arithmetic (see `triangles`). The boxes of the tree only have to
//! be generous, so neither the tree's shape nor the SIMD level can change a result.
//!
//! `build` and `widen` make the tree, `entries` picks the node at which a line starts, and `walk`
//! takes lines from there to the triangles.

mod boxes;
mod build;
mod changing;
mod entries;
mod group;
mod triangles;
mod visits;
mod walk;
mod widen;

use fearless_simd::{Level, f32x8, prelude::*};

use crate::{Blocks, Geometry, Line, LineHit, LineTest, parallel};
use build::Tree;
pub use changing::Occluders;
use entries::Entries;
use triangles::Triangle;

/// Boxes in a node, and triangles in a pack.
const LANES: usize = 8;
/// Lines that one thread takes at a time.
const LINES_PER_JOB: usize = 2048;

/// Answers line tests against the triangles of a [`Geometry`], exactly.
///
/// A line is blocked if its ends lie on opposite sides of a triangle's plane and it passes through
/// the triangle, edges and corners included. So it cannot slip between triangles that share an
/// edge, and a surface that it only ends on does not block it. A line that is not finite is clear.
/// The answers are exact for lines that end within 10¹² m of the origin.
///
/// ```
/// use aggro_space::{Blocks, Geometry, Line, LineTest, RayTree, Vec3};
///
/// let mut level = Geometry::new();
/// level.add_box("gate", Vec3::new(0.0, 1.0, 4.0), Vec3::splat(2.0))?;
/// let line = Line { from: Vec3::Y, to: Vec3::new(0.0, 1.0, 8.0) };
/// let hit = RayTree::new(&level).first_hit(line, Blocks::SIGHT).unwrap();
/// assert_eq!((hit.name.as_str(), hit.distance), ("gate", 3.0));
/// # Ok::<(), aggro_space::GeometryError>(())
/// ```
#[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
pub struct RayTree {
    tree: Tree,
    entries: Entries,
    part_names: Vec<String>,
    #[serde(skip, default = "Level::new")]
    level: Level,
}

impl RayTree {
    /// Builds the tree. It keeps its own copy of the triangles.
    pub fn new(geometry: &Geometry) -> Self {
        let mut tree = Tree::new(geometry);
        let entries = Entries::new(&mut tree.nodes);
        let part_names = geometry.parts().iter().map(|part| part.def.name.clone()).collect();
        Self { tree, entries, part_names, level: Level::new() }
    }

    /// Uses `level` in place of the best instruction set. The answers stay the same.
    #[must_use]
    pub fn with_simd_level(self, level: Level) -> Self {
        Self { level, ..self }
    }

    /// `open` says, by part, which doors to ignore.
    fn test_without(&self, open: &[bool], lines: &[Line], blocks: Blocks, blocked: &mut [bool]) {
        assert_eq!(lines.len(), blocked.len(), "every line needs one answer");
        parallel::for_each_chunk(blocked, LINES_PER_JOB, |first, blocked| {
            blocked.fill(false);
            let lines = &lines[first..first + blocked.len()];
            self.walk(lines, (blocks, open), &mut Blocked(blocked));
        });
    }

    fn first_hit_without(&self, open: &[bool], line: Line, blocks: Blocks) -> Option<LineHit> {
        let mut nearest = Nearest { line, hit: None };
        self.walk(&[line], (blocks, open), &mut nearest);
        let (distance, part) = nearest.hit?;
        Some(LineHit { distance, name: self.part_names[part as usize].clone() })
    }
}

impl LineTest for RayTree {
    /// # Panics
    /// If `lines` and `blocked` differ in length.
    fn test(&self, lines: &[Line], blocks: Blocks, blocked: &mut [bool]) {
        self.test_without(&[], lines, blocks, blocked);
    }

    fn first_hit(&self, line: Line, blocks: Blocks) -> Option<LineHit> {
        self.first_hit_without(&[], line, blocks)
    }
}

/// Notes which lines cross anything.
struct Blocked<'a>(&'a mut [bool]);

impl walk::Crossings for Blocked<'_> {
    const ONE_IS_ENOUGH: bool = true;

    #[inline(always)]
    fn add(&mut self, line: usize, _: &[Triangle; LANES], lanes: u8) {
        self.0[line] |= lanes != 0;
    }
}

/// Notes the distance and part of one line's nearest crossing. The earlier part wins a tie.
struct Nearest {
    line: Line,
    hit: Option<(f32, u32)>,
}

impl walk::Crossings for Nearest {
    const ONE_IS_ENOUGH: bool = false;

    fn add(&mut self, _: usize, triangles: &[Triangle; LANES], lanes: u8) {
        for triangle in set_lanes(lanes).map(|lane| &triangles[lane]) {
            let hit = (triangle.distance_along(self.line), triangle.part);
            if self.hit.is_none_or(|nearest| hit < nearest) {
                self.hit = Some(hit);
            }
        }
    }
}

fn set_lanes(mask: u8) -> impl Iterator<Item = usize> {
    (0..LANES).filter(move |lane| mask >> lane & 1 != 0)
}

/// Eight points or directions, axis by axis.
type Vectors<S> = [f32x8<S>; 3];

#[inline(always)]
fn load<S: Simd>(simd: S, [x, y, z]: &[[f32; LANES]; 3]) -> Vectors<S> {
    [f32x8::load_array_ref(simd, x), f32x8::load_array_ref(simd, y), f32x8::load_array_ref(simd, z)]
}
