//! Joins separately made sheets of polygons into one mesh.

use glam::{DVec2, Vec2, Vec3, Vec3Swizzles};
use rustc_hash::FxHashMap;

use aggro_space::{Aabb, is_in_world};

use super::neighbours::{Outlines, outline};
use super::rect::area;
use super::{Corner, Islands, Links, Living, NONE, NavMesh, Polygon, PolygonIndex, Rect, Relief};

/// Polygons of one floor within one tile.
#[derive(Clone, Debug)]
pub(crate) struct Sheet {
    pub vertices: Vec<Vec2>,
    /// Convex, and wound as [`Edge`](super::Edge) says.
    pub polygons: Vec<Vec<u32>>,
    pub relief: Relief,
}

/// Why hand-made polygons were refused.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum PolygonError {
    /// The list is empty.
    #[error("a navmesh needs at least one polygon")]
    Empty,
    /// The polygon with this number is unusable.
    #[error("polygon {0} is not convex with some area as seen from above, or is out of the world")]
    BadPolygon(usize),
}

impl NavMesh {
    /// A mesh of hand-made convex polygons, wound either way.
    ///
    /// Two polygons are neighbours where they have an edge with the same ends, or where edges that
    /// run along the x or z axis overlap and differ in height by at most 0.5 m.
    pub fn from_polygons(polygons: &[impl AsRef<[Vec3]>]) -> Result<Self, PolygonError> {
        if polygons.is_empty() {
            return Err(PolygonError::Empty);
        }
        let (mut outlines, mut reliefs) = (Outlines::default(), Vec::new());
        let mut numbers = FxHashMap::default();
        for (index, corners) in polygons.iter().enumerate() {
            let corners = wound(corners.as_ref()).ok_or(PolygonError::BadPolygon(index))?;
            for corner in &corners {
                let key = (corner + 0.0).to_array().map(f32::to_bits);
                outlines.indices.push(*numbers.entry(key).or_insert_with(|| {
                    outlines.vertices.push(corner.xz());
                    outlines.vertices.len() as u32 - 1
                }));
            }
            outlines.ends.push(outlines.indices.len() as u32);
            let fan = corners.windows(2).map(|pair| [corners[0], pair[0], pair[1]]);
            let fan = fan.filter(|triangle| area(&triangle.map(flat)) > 0.0);
            reliefs.push(Relief::new(fan, Rect::around(corners.iter().copied().map(flat)), 0.01));
        }
        let relief_of: Vec<u32> = (0..polygons.len() as u32).collect();
        Ok(Self::assemble(outlines, reliefs, &relief_of, 0.5, 0.0))
    }

    /// Joins sheets, of which there is at least one, where their heights are within `step`.
    pub(crate) fn from_sheets(sheets: impl Iterator<Item = Sheet>, step: f32, snap: f32) -> Self {
        let (mut outlines, mut reliefs, mut relief_of) = (Outlines::default(), vec![], vec![]);
        for sheet in sheets {
            let base = outlines.vertices.len() as u32;
            outlines.vertices.extend(sheet.vertices);
            for polygon in sheet.polygons {
                outlines.indices.extend(polygon.iter().map(|vertex| base + vertex));
                outlines.ends.push(outlines.indices.len() as u32);
                relief_of.push(reliefs.len() as u32);
            }
            reliefs.push(sheet.relief);
        }
        Self::assemble(outlines, reliefs, &relief_of, step, snap)
    }

    fn assemble(
        outlines: Outlines,
        reliefs: Vec<Relief>,
        relief_of: &[u32],
        step: f32,
        snap: f32,
    ) -> Self {
        let extent = outlines.vertices.iter().fold(0.0, |far, v| v.abs().max_element().max(far));
        let ground = |polygon: usize| &reliefs[relief_of[polygon] as usize];
        let same_floor = |pair: [u32; 2], at| {
            let [a, b] = pair.map(|polygon| ground(polygon as usize).height(at));
            a.zip(b).is_some_and(|(a, b)| (a - b).abs() <= step)
        };
        let (mut polygons, mut corners, mut boxes) = (Vec::new(), Vec::new(), Vec::new());
        outlines.link(snap, same_floor, |ring| {
            let bounds = set_heights(ring, ground(polygons.len()));
            let relief =
                if bounds.min.y == bounds.max.y { NONE } else { relief_of[polygons.len()] };
            let first = corners.len() as u32;
            corners.extend_from_slice(ring);
            corners.push(ring[0]);
            polygons.push(Polygon { first, end: corners.len() as u32, region: NONE, relief });
            boxes.push(bounds);
        });
        let skin = (extent * 2.0 * f32::EPSILON).max(5e-4);
        let (index, living) = (PolygonIndex::new(boxes).into(), Living::new(&polygons, &corners));
        let (reliefs, islands) = (reliefs.into(), Islands::default());
        let links = Links::default();
        let mut mesh = Self { polygons, corners, reliefs, islands, index, living, skin, links };
        mesh.find_islands();
        mesh
    }
}

fn flat(point: Vec3) -> DVec2 {
    point.xz().as_dvec2()
}

/// Puts the corners on the ground, and returns the box round the polygon.
fn set_heights(ring: &mut [Corner], ground: &Relief) -> Aabb {
    let rect = Rect::around(outline(ring));
    let (low, high) = ground.range(rect);
    for corner in ring {
        corner.position.y = ground.height(corner.position.xz()).unwrap_or(low);
    }
    let (min, max) = (rect.min.as_vec2(), rect.max.as_vec2());
    Aabb { min: Vec3::new(min.x, low, min.y), max: Vec3::new(max.x, high, max.y) }
}

/// The corners in the order of a mesh, if they make a usable polygon.
fn wound(corners: &[Vec3]) -> Option<Vec<Vec3>> {
    let mut corners = corners.to_vec();
    let size = area(&corners.iter().copied().map(flat).collect::<Vec<_>>());
    if size < 0.0 {
        corners.reverse();
    }
    let is_convex = corners.iter().zip(corners.iter().cycle().skip(1)).all(|(&a, &b)| {
        let along = (flat(b) - flat(a)).normalize();
        corners.iter().all(|&corner| along.perp_dot(flat(corner) - flat(a)) >= -1e-3)
    });
    (size != 0.0 && is_convex && corners.iter().all(|&c| is_in_world(c))).then_some(corners)
}
