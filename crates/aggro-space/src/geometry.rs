//! A level as plain, checked triangles, in named parts.

use std::ops::Range;

use glam::Vec3;

use crate::{Blocks, MAX_COORDINATE, is_in_world};

/// A box along the axes.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    serde::Serialize,
    serde::Deserialize,
    bytemuck::Pod,
    bytemuck::Zeroable,
)]
#[repr(C)]
pub struct Aabb {
    /// The lowest corner.
    pub min: Vec3,
    /// The highest corner.
    pub max: Vec3,
}

/// What a part of a level is called, and what it does.
#[derive(Clone, Debug, PartialEq)]
pub struct PartDef {
    /// Shown in explanations. Default: empty.
    pub name: String,
    /// What its surfaces stop. Default: everything.
    pub blocks: Blocks,
    /// Whether bodies may stand on it where it is flat enough. Default: true.
    pub walkable: bool,
    /// Whether it can be opened while the game runs. Open, it stops nothing. Default: false.
    pub door: bool,
}

impl Default for PartDef {
    fn default() -> Self {
        Self { name: String::new(), blocks: Blocks::ALL, walkable: true, door: false }
    }
}

impl From<&str> for PartDef {
    fn from(name: &str) -> Self {
        Self { name: name.to_owned(), ..Self::default() }
    }
}

/// One mesh or box of a [`Geometry`].
#[derive(Clone, Debug, PartialEq)]
pub struct Part {
    /// Its name and behaviour.
    pub def: PartDef,
    /// Its run of [`Geometry::triangles`].
    pub triangles: Range<usize>,
    /// The volume that it fills, if it is a box. There is no ground inside.
    pub solid: Option<Aabb>,
}

/// Why a part was refused. The geometry is then unchanged.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum GeometryError {
    /// A vertex is NaN, infinite or too far out.
    #[error("vertex {0} is not a finite point within {MAX_COORDINATE} m of the origin")]
    BadVertex(Vec3),
    /// A triangle names a vertex that does not exist.
    #[error("a triangle names vertex {index}, but the mesh has only {vertices} vertices")]
    BadIndex {
        /// The index that was given.
        index: u32,
        /// How many vertices there are.
        vertices: usize,
    },
    /// A side of a box or floor is not above zero.
    #[error("every side must be longer than 0, but one is {0}")]
    BadSide(f32),
    /// The parts leave out or share triangles, or the volume of one is out of the world.
    #[error("the parts do not fit the triangles")]
    BadParts,
    /// The level would have more than [`Geometry::MAX_TRIANGLES`] triangles.
    #[error("a level may have at most {} triangles", Geometry::MAX_TRIANGLES)]
    TooManyTriangles,
}

/// The triangles of a level. Every vertex is finite, and every index is valid.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Geometry {
    vertices: Vec<Vec3>,
    triangles: Vec<[u32; 3]>,
    parts: Vec<Part>,
}

/// Corner `i` of a box is at the maximum of x, y and z where bits 0, 1 and 2 of `i` are set.
const BOX_FACES: [[u32; 4]; 6] =
    [[0, 4, 6, 2], [1, 3, 7, 5], [0, 1, 5, 4], [2, 6, 7, 3], [0, 2, 3, 1], [4, 5, 7, 6]];

impl Geometry {
    /// The most triangles in one level.
    pub const MAX_TRIANGLES: usize = 1 << 25;

    /// An empty level.
    pub fn new() -> Self {
        Self::default()
    }

    /// A level made of what [`Self::vertices`], [`Self::triangles`] and [`Self::parts`] gave.
    #[doc(hidden)]
    pub fn from_parts(
        vertices: Vec<Vec3>,
        triangles: Vec<[u32; 3]>,
        parts: Vec<Part>,
    ) -> Result<Self, GeometryError> {
        check_mesh(&vertices, &triangles, triangles.len())?;
        let end = parts.iter().try_fold(0, |end, Part { triangles: run, solid, .. }| {
            let is_sound =
                solid.is_none_or(|Aabb { min, max }| is_in_world(min) && is_in_world(max));
            (is_sound && run.start == end && run.end >= end).then_some(run.end)
        });
        if end != Some(triangles.len()) {
            return Err(GeometryError::BadParts);
        }
        Ok(Self { vertices, triangles, parts })
    }

    /// Adds a mesh. Its triangles run counter-clockwise as seen from outside, or from above.
    pub fn add_mesh(
        &mut self,
        def: impl Into<PartDef>,
        vertices: &[Vec3],
        triangles: &[[u32; 3]],
    ) -> Result<(), GeometryError> {
        self.add_part(def.into(), vertices, triangles, None)
    }

    /// Adds a solid box.
    pub fn add_box(
        &mut self,
        def: impl Into<PartDef>,
        center: Vec3,
        size: Vec3,
    ) -> Result<(), GeometryError> {
        check_sides(&size.to_array())?;
        let (min, max) = (center - size / 2.0, center + size / 2.0);
        let corners: [Vec3; 8] = std::array::from_fn(|i| {
            Vec3::select(glam::BVec3::new(i & 1 != 0, i & 2 != 0, i & 4 != 0), max, min)
        });
        let triangles = BOX_FACES.map(|[a, b, c, d]| [[a, b, c], [a, c, d]]);
        self.add_part(def.into(), &corners, triangles.as_flattened(), Some(Aabb { min, max }))
    }

    /// Adds a flat floor at y = 0, centred on the origin, `width` along x and `depth` along z.
    pub fn add_floor(&mut self, width: f32, depth: f32) -> Result<(), GeometryError> {
        check_sides(&[width, depth])?;
        let (x, z) = (width / 2.0, depth / 2.0);
        let corners = [(-x, -z), (-x, z), (x, z), (x, -z)].map(|(x, z)| Vec3::new(x, 0.0, z));
        self.add_mesh("floor", &corners, &[[0, 1, 2], [0, 2, 3]])
    }

    fn add_part(
        &mut self,
        def: PartDef,
        vertices: &[Vec3],
        triangles: &[[u32; 3]],
        solid: Option<Aabb>,
    ) -> Result<(), GeometryError> {
        let run = self.triangles.len()..self.triangles.len() + triangles.len();
        check_mesh(vertices, triangles, run.end)?;
        let base = self.vertices.len() as u32;
        self.vertices.extend_from_slice(vertices);
        self.triangles.extend(triangles.iter().map(|triangle| triangle.map(|i| base + i)));
        self.parts.push(Part { def, triangles: run, solid });
        Ok(())
    }

    /// A copy that is turned about Y, so that its +Z points along `facing`, and then moved by `offset`.
    pub fn placed(&self, offset: Vec3, facing: Vec3) -> Result<Self, GeometryError> {
        let ahead = facing.with_y(0.0).normalize_or(Vec3::Z);
        let place = |at: Vec3| offset + Vec3::Y.cross(ahead) * at.x + Vec3::Y * at.y + ahead * at.z;
        let mut copy = self.clone();
        copy.vertices.iter_mut().for_each(|vertex| *vertex = place(*vertex));
        if let Some(&vertex) = copy.vertices.iter().find(|&&vertex| !is_in_world(vertex)) {
            return Err(GeometryError::BadVertex(vertex));
        }
        for part in &mut copy.parts {
            let corners = part.solid.map(|solid| (place(solid.min), place(solid.max)));
            let upright = corners.filter(|_| ahead.x == 0.0 || ahead.z == 0.0);
            part.solid = upright.map(|(a, b)| Aabb { min: a.min(b), max: a.max(b) });
        }
        Ok(copy)
    }

    /// Makes a door of every part that has this name. Returns whether there is one.
    pub fn make_door(&mut self, name: &str) -> bool {
        let named = self.parts.iter_mut().filter(|part| part.def.name == name);
        named.map(|part| part.def.door = true).count() > 0
    }

    /// The vertices of all parts.
    pub fn vertices(&self) -> &[Vec3] {
        &self.vertices
    }

    /// The triangles of all parts, as indices into [`Self::vertices`].
    pub fn triangles(&self) -> &[[u32; 3]] {
        &self.triangles
    }

    /// The parts, in the order in which they were added.
    pub fn parts(&self) -> &[Part] {
        &self.parts
    }

    /// The corners of triangle number `index`.
    ///
    /// # Panics
    /// If there is no such triangle.
    #[inline]
    pub fn corners(&self, index: usize) -> [Vec3; 3] {
        self.triangles[index].map(|i| self.vertices[i as usize])
    }

    /// The box round all triangles, if there are any.
    pub fn bounds(&self) -> Option<Aabb> {
        let corners = self.triangles.iter().flatten().map(|&i| self.vertices[i as usize]);
        corners
            .map(|corner| Aabb { min: corner, max: corner })
            .reduce(|a, b| Aabb { min: a.min.min(b.min), max: a.max.max(b.max) })
    }

    /// The area of all triangles, in square metres.
    pub fn area(&self) -> f64 {
        let corners = (0..self.triangles.len()).map(|i| self.corners(i).map(|v| v.as_dvec3()));
        corners.fold(0.0, |sum, [a, b, c]| sum + (b - a).cross(c - a).length() / 2.0)
    }
}

/// `total` is the number of triangles that the level would have.
fn check_mesh(
    vertices: &[Vec3],
    triangles: &[[u32; 3]],
    total: usize,
) -> Result<(), GeometryError> {
    if total > Geometry::MAX_TRIANGLES {
        return Err(GeometryError::TooManyTriangles);
    }
    if let Some(&vertex) = vertices.iter().find(|&&vertex| !is_in_world(vertex)) {
        return Err(GeometryError::BadVertex(vertex));
    }
    match triangles.as_flattened().iter().copied().max() {
        Some(index) if index as usize >= vertices.len() => {
            Err(GeometryError::BadIndex { index, vertices: vertices.len() })
        }
        _ => Ok(()),
    }
}

fn check_sides(sides: &[f32]) -> Result<(), GeometryError> {
    match sides.iter().find(|side| side.is_nan() || **side <= 0.0) {
        Some(&side) => Err(GeometryError::BadSide(side)),
        None => Ok(()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn boxes_face_outward_and_floors_face_up() {
        let mut level = Geometry::new();
        level.add_box("crate", Vec3::ZERO, Vec3::new(1.0, 2.0, 3.0)).unwrap();
        level.add_floor(4.0, 5.0).unwrap();
        for index in 0..14 {
            let [a, b, c] = level.corners(index);
            let outward = if index < 12 { a } else { Vec3::Y };
            assert!((b - a).cross(c - a).dot(outward) > 0.0, "triangle {index}");
        }
        assert_eq!(level.area(), 22.0 + 20.0);
        assert_eq!(level.bounds().unwrap().max, Vec3::new(2.0, 1.0, 2.5));
    }

    #[test]
    fn a_refused_part_changes_nothing() {
        let mut level = Geometry::new();
        assert!(matches!(level.add_mesh("", &[Vec3::NAN], &[]), Err(GeometryError::BadVertex(_))));
        assert_eq!(
            level.add_mesh("", &[Vec3::ZERO], &[[0, 0, 1]]),
            Err(GeometryError::BadIndex { index: 1, vertices: 1 })
        );
        assert_eq!(level.add_floor(1.0, -2.0), Err(GeometryError::BadSide(-2.0)));
        assert_eq!(level, Geometry::new());
    }
}
