//! The triangles of one glTF mesh: lists, strips, fans and Draco.

use std::collections::BTreeMap;

use aggro_space::{Geometry, GeometryError};
use draco_core::{DecodeLimits, DecoderBuffer, MeshDecoder};
use glam::{DVec3, Vec3};
use gltf::json;
use gltf::json::mesh::{Mode, Primitive, Semantic};
use gltf::json::validation::Checked;
use rustc_hash::FxHashMap;
use serde::Deserialize;

use super::accessor::Accessor;
use super::views::Views;
use super::{Document, Fault, extension};
use crate::files::MAX_FILE_BYTES;

/// A mesh in its own coordinates, with only the vertices that its triangles use.
#[derive(Clone, Default)]
pub(super) struct Mesh {
    pub vertices: Vec<DVec3>,
    pub triangles: Vec<[u32; 3]>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Draco {
    buffer_view: usize,
    attributes: BTreeMap<String, u32>,
}

/// How many triangles the accessors say that a mesh has.
pub(super) fn claimed_triangles(mesh: &json::Mesh, document: &Document) -> usize {
    let claim = |primitive: &Primitive| {
        let positions = primitive.attributes.get(&Checked::Valid(Semantic::Positions)).copied();
        let corners = document.accessors.get(primitive.indices.or(positions)?.value())?.count.0;
        Some(triangle_count(primitive, corners as usize))
    };
    mesh.primitives.iter().filter_map(claim).fold(0, usize::saturating_add)
}

fn triangle_count(primitive: &Primitive, corners: usize) -> usize {
    match primitive.mode {
        Checked::Valid(Mode::Triangles) => corners / 3,
        Checked::Valid(Mode::TriangleFan | Mode::TriangleStrip) => corners.saturating_sub(2),
        _ => 0,
    }
}

impl Mesh {
    pub fn read(source: &json::Mesh, views: &Views) -> Result<Self, Fault> {
        let mut mesh = Self::default();
        for primitive in &source.primitives {
            let extensions = primitive.extensions.as_ref().map(|all| &all.others);
            match extension(extensions, "KHR_draco_mesh_compression")? {
                Some(draco) => mesh.add_draco(&draco, views)?,
                None => mesh.add_plain(primitive, views)?,
            }
        }
        Ok(mesh)
    }

    fn add_plain(&mut self, primitive: &Primitive, views: &Views) -> Result<(), Fault> {
        let Some(positions) = primitive.attributes.get(&Checked::Valid(Semantic::Positions)) else {
            return Ok(());
        };
        let positions = Accessor::new(views, positions.value(), 3)?;
        let indices = primitive.indices.map(|i| Accessor::new(views, i.value(), 1)).transpose()?;
        let corners = indices.as_ref().unwrap_or(&positions).len();
        let triangle: fn(usize) -> [usize; 3] = match primitive.mode {
            Checked::Valid(Mode::Triangles) => |i| [3 * i, 3 * i + 1, 3 * i + 2],
            Checked::Valid(Mode::TriangleFan) => |i| [0, i + 1, i + 2],
            Checked::Valid(Mode::TriangleStrip) => |i| [i, i + 1 + i % 2, i + 2 - i % 2],
            Checked::Valid(_) => return Ok(()),
            Checked::Invalid => return Err(Fault::new("a primitive has an unknown mode")),
        };
        let vertex = |corner| indices.as_ref().map_or(corner, |i| i.get(corner).x as usize);
        let triangles = (0..triangle_count(primitive, corners)).map(|i| triangle(i).map(vertex));
        self.add(triangles, positions.len(), |index| positions.get(index).truncate())
    }

    fn add_draco(&mut self, draco: &Draco, views: &Views) -> Result<(), Fault> {
        let mut decoded = draco_core::Mesh::new();
        let most = (Geometry::MAX_TRIANGLES - self.triangles.len()) as u64;
        let limits = DecodeLimits::default().with_max_faces(most).with_max_points(3 * most);
        let packed = DecoderBuffer::new(views.bytes(draco.buffer_view)?);
        MeshDecoder::new()
            .decode(
                &mut packed.with_limits(limits.with_max_decoded_bytes(MAX_FILE_BYTES)),
                &mut decoded,
            )
            .map_err(|error| Fault::new(format!("cannot unpack its Draco data: {error}")))?;
        // Any number of primitives may name the same data.
        views.reserve((decoded.num_points() + decoded.faces().len()) * size_of::<Vec3>())?;
        let id = draco.attributes.get("POSITION");
        let positions = id.and_then(|&id| decoded.attribute_by_unique_id(id));
        let positions = positions.ok_or_else(|| Fault::new("a Draco mesh has no positions"))?;
        let positions = positions.read_f32s(decoded.num_points(), 3);
        let positions = positions.as_chunks::<3>().0;
        let triangles = decoded.faces().iter().map(|face| face.map(|point| point.0 as usize));
        self.add(triangles, positions.len(), |index| Vec3::from(positions[index]).as_dvec3())
    }

    /// Adds `triangles`, which index an array of `vertices` positions.
    fn add(
        &mut self,
        triangles: impl ExactSizeIterator<Item = [usize; 3]>,
        vertices: usize,
        position: impl Fn(usize) -> DVec3,
    ) -> Result<(), Fault> {
        if triangles.len() > Geometry::MAX_TRIANGLES - self.triangles.len() {
            return Err(GeometryError::TooManyTriangles.into());
        }
        let mut renumbered = FxHashMap::default();
        for triangle in triangles {
            if let Some(&index) = triangle.iter().find(|&&index| index >= vertices) {
                return Err(GeometryError::BadIndex { index: index as u32, vertices }.into());
            }
            self.triangles.push(triangle.map(|index| {
                *renumbered.entry(index).or_insert_with(|| {
                    self.vertices.push(position(index));
                    self.vertices.len() as u32 - 1
                })
            }));
        }
        Ok(())
    }
}
