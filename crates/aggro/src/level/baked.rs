//! A level as a file: a [`Source`], a [`STAMP`], and what was derived from the source.
//!
//! The source is all that a later release needs, so its layout is frozen: a change needs a new
//! version of the format, and a reader for the old one. The derived data are the ray tree and the
//! navmeshes as they lie in memory. They are used only if the stamp is this release's, and are
//! otherwise made anew.

use std::sync::{Arc, LazyLock};

use aggro_space::{Geometry, PartDef, Vec3, parallel};
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use super::{BodySize, Level, MAX_BODY_SIZES, StoredGeometry};
use crate::KindDef;
use crate::file::{Bytes, FileError, Format, decode, decode_front, encode};

const FORMAT: Format = Format { tag: *b"levl", name: "a baked level", version: 1 };

#[derive(Serialize, Deserialize)]
struct Source<'a> {
    #[serde(borrow)]
    geometry: StoredGeometry<'a>,
    /// The radius and height of each body that has a navmesh.
    bodies: Vec<[f32; 2]>,
}

impl Level {
    /// The level as a baked file: its triangles and parts, its ray tree and the navmeshes baked so
    /// far, with all doors shut and no obstacles. See also [`write_atomically`](crate::write_atomically).
    pub fn to_bytes(&self) -> Vec<u8> {
        let geometry = StoredGeometry::of(&self.geometry);
        let bodies = self.baked_sizes.iter().map(|size| [size.radius, size.height]).collect();
        FORMAT.seal(|header| {
            self.append_derived(encode(&(Source { geometry, bodies }, *STAMP), header))
        })
    }

    /// Loads what [`Self::to_bytes`] or `aggro bake` wrote. It plays exactly as the original does.
    ///
    /// A file from an earlier release loads too, but is baked anew.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, FileError> {
        let (_version, contents) = FORMAT.open(bytes)?;
        let ((source, stamp), derived): ((Source, u64), _) = decode_front(contents)?;
        FileError::unless(source.bodies.len() <= MAX_BODY_SIZES, "navmeshes")?;
        let sizes = source.bodies.iter().map(|&[radius, height]| BodySize { radius, height });
        let sizes: Vec<_> = sizes.collect();
        if stamp != *STAMP {
            return Ok(Self::baked_for(source.geometry.geometry()?, &sizes));
        }
        // Nearly all the time goes to touching fresh memory, which threads can share.
        let (rays, navmeshes) = decode(derived)?;
        let (rays, (navmeshes, geometry)) = parallel::join(
            || decode(rays),
            || parallel::join(|| decode(navmeshes), || source.geometry.geometry()),
        );
        let navmeshes: Arc<Vec<_>> = Arc::new(navmeshes?);
        FileError::unless(navmeshes.len() == sizes.len(), "navmeshes")?;
        Ok(Self {
            baked: Arc::clone(&navmeshes),
            baked_sizes: sizes.clone(),
            navmeshes,
            sizes,
            ..Self::with_tree(geometry?, rays?)
        })
    }

    fn baked_for(geometry: Geometry, sizes: &[BodySize]) -> Self {
        let mut level = Self::new(geometry);
        for &BodySize { radius, height } in sizes {
            // The file still opens. The error comes again if such a body is ever spawned.
            let _ = level.bake_for_body(radius, height);
        }
        level
    }

    fn append_derived(&self, bytes: Vec<u8>) -> Vec<u8> {
        // Each is encoded on its own, so that both can be decoded at once.
        let rays = encode(self.rays().tree(), Vec::new());
        let navmeshes = encode(&*self.baked, Vec::new());
        encode(&(Bytes(&rays), Bytes(&navmeshes)), bytes)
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

#[cfg(test)]
mod tests {
    use aggro_space::Blocks;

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
            level.bake_for_body(radius, height).unwrap();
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

    /// Each would be baked, even if only to find no ground.
    #[test]
    fn a_file_that_asks_for_too_many_navmeshes_is_refused() {
        let level = yard();
        let (geometry, bodies) = (StoredGeometry::of(&level.geometry), vec![[50.0, 2.0]; 65]);
        let file = FORMAT.seal(|header| encode(&(Source { geometry, bodies }, 0u64), header));
        assert_eq!(Level::from_bytes(&file).err(), Some(FileError::unsound("navmeshes")));
    }
}
