//! A level as a file: a [`Source`], a [`STAMP`], and what was derived from the source.
//!
//! The source is all that a later release needs, so its layout is frozen: a change needs a new
//! version of the format, and a reader for the old one. The derived data are the ray tree and the
//! navmeshes as they lie in memory. They are used only if the stamp is this release's, and are
//! otherwise made anew. Everything is encoded by `postcard`, whose wire format is stable.

use std::sync::{Arc, LazyLock};

use aggro_space::{Aabb, Blocks, Geometry, Occluders, Part, PartDef, Vec3, parallel};
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use super::{BodySize, Level, Scenery};
use crate::KindDef;
use crate::file::{FileError, Format};

const FORMAT: Format = Format { tag: *b"levl", name: "a baked level", version: 1 };

#[derive(Serialize, Deserialize)]
struct Source<'a> {
    /// Three little-endian `f32` each.
    vertices: &'a [u8],
    /// Three little-endian `u32` each.
    triangles: &'a [u8],
    parts: Vec<SourcePart<'a>>,
    /// The radius and height of each body that has a navmesh.
    bodies: Vec<[f32; 2]>,
}

#[derive(Serialize, Deserialize)]
struct SourcePart<'a> {
    name: &'a str,
    blocks: u8,
    walkable: bool,
    door: bool,
    /// Where its triangles end, and those of the next part begin.
    end: usize,
    solid: Option<[[f32; 3]; 2]>,
}

/// Each is encoded on its own, so that both can be decoded at once.
#[derive(Serialize, Deserialize)]
struct Derived<'a> {
    #[serde(serialize_with = "aggro_space::raw::serialize")]
    rays: &'a [u8],
    #[serde(serialize_with = "aggro_space::raw::serialize")]
    navmeshes: &'a [u8],
}

impl Level {
    /// The level as a baked file: its triangles and parts, its ray tree and the navmeshes baked so
    /// far, with all doors shut and no obstacles. See also [`write_atomically`](crate::write_atomically).
    pub fn to_bytes(&self) -> Vec<u8> {
        let vertices = self.geometry.vertices().iter().flat_map(|vertex| vertex.to_array());
        let triangles = self.geometry.triangles().iter().flatten();
        let source = Source {
            vertices: &vertices.flat_map(f32::to_le_bytes).collect::<Vec<_>>(),
            triangles: &triangles.flat_map(|index| index.to_le_bytes()).collect::<Vec<_>>(),
            parts: self.geometry.parts().iter().map(SourcePart::of).collect(),
            bodies: self.body_sizes().collect(),
        };
        // Navmeshes that doors or obstacles have changed are of no use to a level that begins anew.
        let is_changed = self.navmeshes.iter().any(|navmesh| navmesh.revision() > 0)
            || self.obstacles().count() > 0;
        let fresh =
            is_changed.then(|| Self::baked_for(Geometry::clone(&self.geometry), &self.sizes));
        FORMAT.seal(|header| {
            fresh.as_ref().unwrap_or(self).append_derived(append(&(source, *STAMP), header))
        })
    }

    /// Loads what [`Self::to_bytes`] or `aggro bake` wrote. It plays exactly as the original does.
    ///
    /// A file from an earlier release loads too, but is baked anew.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, FileError> {
        let (_version, contents) = FORMAT.open(bytes)?;
        let ((source, stamp), derived): ((Source, u64), _) =
            postcard::take_from_bytes(contents).map_err(FileError::damaged)?;
        let sizes = source.bodies.iter().map(|&[radius, height]| BodySize { radius, height });
        if stamp != *STAMP {
            return Ok(Self::baked_for(source.geometry()?, &sizes.collect::<Vec<_>>()));
        }
        // Nearly all the time goes to touching fresh memory, which threads can share.
        let Derived { rays, navmeshes } = decode(derived)?;
        let (rays, (navmeshes, geometry)) = parallel::join(
            || decode(rays),
            || parallel::join(|| decode(navmeshes), || source.geometry()),
        );
        let geometry = geometry?;
        Ok(Self {
            scenery: Scenery::new(&geometry),
            geometry: Arc::new(geometry),
            rays: Arc::new(Occluders::new(rays?)),
            navmeshes: Arc::new(navmeshes?),
            sizes: sizes.collect(),
            links: Arc::default(),
        })
    }

    fn baked_for(geometry: Geometry, sizes: &[BodySize]) -> Self {
        let mut level = Self::new(geometry);
        for &BodySize { radius, height } in sizes {
            // The file still opens. The error comes again if such a body is ever spawned.
            let _ = level.bake_for(&KindDef { radius, height, ..KindDef::default() });
        }
        level
    }

    fn append_derived(&self, bytes: Vec<u8>) -> Vec<u8> {
        let rays = &append(self.rays().tree(), Vec::new());
        let navmeshes = &append(&self.navmeshes(), Vec::new());
        append(&Derived { rays, navmeshes }, bytes)
    }
}

/// The version of the derived data: a hash of the release's number and of how it stores a tiny
/// level. So it follows their layout and the machine's byte order, and nobody can forget to raise it.
static STAMP: LazyLock<u64> = LazyLock::new(|| {
    let mut geometry = Geometry::new();
    let ramp = [Vec3::ZERO, Vec3::new(0.0, 1.0, 8.0), Vec3::new(8.0, 0.0, 0.0)];
    geometry.add_mesh("ramp", &ramp, &[[0, 1, 2]]).expect("the ramp is valid");
    let door = PartDef { door: true, ..PartDef::default() };
    let leaf = [Vec3::ZERO, Vec3::Y, Vec3::new(1.0, 0.0, 1.0)];
    geometry.add_mesh(door, &leaf, &[[0, 1, 2]]).expect("the door is valid");
    let mut level = Level::new(geometry);
    level.bake_for(&KindDef::default()).expect("the ramp is walkable");
    xxh3_64(&level.append_derived(env!("CARGO_PKG_VERSION").into()))
});

fn append(value: &impl Serialize, bytes: Vec<u8>) -> Vec<u8> {
    postcard::to_extend(value, bytes).expect("every length is known, and a vector grows")
}

fn decode<'a, T: Deserialize<'a>>(bytes: &'a [u8]) -> Result<T, FileError> {
    postcard::from_bytes(bytes).map_err(FileError::damaged)
}

impl Source<'_> {
    fn geometry(&self) -> Result<Geometry, FileError> {
        let vertices = triples(self.vertices).map(|axes| axes.map(f32::from_le_bytes).into());
        let triangles = triples(self.triangles).map(|corners| corners.map(u32::from_le_bytes));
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

impl<'a> SourcePart<'a> {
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

#[cfg(test)]
mod tests {
    use super::*;

    fn yard() -> Level {
        let mut geometry = Geometry::new();
        geometry.add_floor(20.0, 16.0).unwrap();
        let ramp = [Vec3::new(2.0, 0.0, 2.0), Vec3::new(2.0, 2.0, 8.0), Vec3::new(9.0, 0.0, 2.0)];
        geometry.add_mesh("ramp", &ramp, &[[0, 1, 2]]).unwrap();
        let glass = Blocks::ATTACK | Blocks::MOVE;
        let pane = PartDef { blocks: glass, walkable: false, ..PartDef::from("pane") };
        geometry.add_box(pane, Vec3::new(-4.0, 1.0, 0.0), Vec3::new(0.2, 2.0, 6.0)).unwrap();
        let gate = PartDef { door: true, ..PartDef::from("gate") };
        geometry.add_box(gate, Vec3::new(0.0, 1.0, -4.0), Vec3::new(3.0, 2.0, 0.2)).unwrap();
        let mut level = Level::new(geometry);
        for (radius, height) in [(0.4, 1.8), (1.1, 3.0)] {
            level.bake_for(&KindDef { radius, height, ..KindDef::default() }).unwrap();
        }
        level
    }

    fn assert_is_the_yard(file: &[u8]) {
        let (loaded, yard) = (Level::from_bytes(file).unwrap(), yard());
        assert_eq!(loaded.geometry(), yard.geometry());
        assert_eq!(format!("{:?}", loaded.rays().tree()), format!("{:?}", yard.rays().tree()));
        assert_eq!(loaded.navmeshes(), yard.navmeshes());
        assert_eq!(loaded.to_bytes(), yard.to_bytes());
    }

    #[test]
    fn a_level_comes_back_as_it_was() {
        assert_is_the_yard(&yard().to_bytes());
    }

    #[test]
    fn open_doors_and_obstacles_are_not_stored() {
        let (mut level, mut shape) = (yard(), Geometry::new());
        shape.add_box("crate", Vec3::Y, Vec3::splat(2.0)).unwrap();
        level.set_door("gate", true).unwrap();
        level.add_obstacle(shape.into(), Vec3::ZERO, Vec3::Z).unwrap();
        level.follow_obstacles();
        assert_is_the_yard(&level.to_bytes());
    }

    /// Never write this file anew: it stands for those that users have stored.
    #[test]
    fn a_file_of_an_earlier_release_opens_and_is_baked_anew() {
        assert_is_the_yard(include_bytes!("../../tests/data/yard-1.aggro"));
    }
}
