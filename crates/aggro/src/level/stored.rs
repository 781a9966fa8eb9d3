//! Triangles as every file of aggro stores them. The layout is frozen.

use std::borrow::Cow;

use aggro_space::{Aabb, Blocks, Geometry, Part, PartDef};
use serde::{Deserialize, Serialize};

use crate::FileError;

#[derive(Serialize, Deserialize)]
pub(crate) struct StoredGeometry<'a> {
    /// Three little-endian `f32` each.
    #[serde(borrow, serialize_with = "aggro_space::raw::serialize")]
    vertices: Cow<'a, [u8]>,
    /// Three little-endian `u32` each.
    #[serde(borrow, serialize_with = "aggro_space::raw::serialize")]
    triangles: Cow<'a, [u8]>,
    parts: Vec<StoredPart<'a>>,
}

#[derive(Serialize, Deserialize)]
struct StoredPart<'a> {
    name: &'a str,
    blocks: u8,
    walkable: bool,
    door: bool,
    /// Where its triangles end, and those of the next part begin.
    end: usize,
    solid: Option<[[f32; 3]; 2]>,
}

impl<'a> StoredGeometry<'a> {
    pub fn of(geometry: &'a Geometry) -> Self {
        let vertices = geometry.vertices().iter().flat_map(|vertex| vertex.to_array());
        let triangles = geometry.triangles().iter().flatten();
        Self {
            vertices: vertices.flat_map(f32::to_le_bytes).collect(),
            triangles: triangles.flat_map(|index| index.to_le_bytes()).collect(),
            parts: geometry.parts().iter().map(StoredPart::of).collect(),
        }
    }

    pub fn geometry(&self) -> Result<Geometry, FileError> {
        let vertices = triples(&self.vertices).map(|axes| axes.map(f32::from_le_bytes).into());
        let triangles = triples(&self.triangles).map(|corners| corners.map(u32::from_le_bytes));
        let mut start = 0;
        let parts =
            self.parts.iter().map(|part| part.part(std::mem::replace(&mut start, part.end)));
        Geometry::from_parts(vertices.collect(), triangles.collect(), parts.collect())
            .map_err(FileError::damaged)
    }
}

fn triples(bytes: &[u8]) -> impl Iterator<Item = [[u8; 4]; 3]> {
    bytes.as_chunks().0.as_chunks().0.iter().copied()
}

impl<'a> StoredPart<'a> {
    fn of(Part { def, triangles, solid }: &'a Part) -> Self {
        let PartDef { ref name, blocks, walkable, door } = *def;
        let solid = solid.map(|solid| [solid.min.into(), solid.max.into()]);
        Self { name, blocks: blocks.bits(), walkable, door, end: triangles.end, solid }
    }

    fn part(&self, start: usize) -> Part {
        let Self { name, blocks, walkable, door, end, solid } = *self;
        Part {
            def: PartDef {
                name: name.to_owned(),
                blocks: Blocks::from_bits(blocks),
                walkable,
                door,
            },
            triangles: start..end,
            solid: solid.map(|[min, max]| Aabb { min: min.into(), max: max.into() }),
        }
    }
}
