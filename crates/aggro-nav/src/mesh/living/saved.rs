//! What doors, obstacles and links have made of a mesh, for saving it.

use std::hash::{BuildHasher, BuildHasherDefault};
use std::sync::Arc;

use rustc_hash::FxHasher;

use super::Living;
use crate::mesh::{Corner, Islands, Links, NavMesh, Polygon};

/// A [`NavMesh`] without the parts that never change. Its serialized form suits only the same release.
#[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
pub struct MeshChanges {
    #[serde(with = "aggro_space::raw")]
    polygons: Vec<Polygon>,
    #[serde(with = "aggro_space::raw")]
    corners: Vec<Corner>,
    islands: Islands,
    living: Living,
    links: Links,
}

impl NavMesh {
    /// All that has changed since the bake.
    #[doc(hidden)]
    pub fn changes(&self) -> MeshChanges {
        let Self { polygons, corners, islands, living, links, .. } = self.clone();
        let living = Living { baked: Arc::default(), ..living };
        MeshChanges { polygons, corners, islands, living, links }
    }

    /// This mesh, with the changes of one that has the same [`Self::fingerprint`].
    #[doc(hidden)]
    pub fn with_changes(&self, changes: MeshChanges) -> Self {
        let MeshChanges { polygons, corners, islands, living, links } = changes;
        let living = Living { baked: Arc::clone(&self.living.baked), ..living };
        let (reliefs, index) = (Arc::clone(&self.reliefs), Arc::clone(&self.index));
        Self { polygons, corners, reliefs, islands, index, living, skin: self.skin, links }
    }

    /// A hash of the polygons as they were baked, which tells whether their numbers mean the same
    /// in two meshes.
    #[doc(hidden)]
    pub fn fingerprint(&self) -> u64 {
        let baked = &self.living.baked;
        let bytes: [&[u8]; 2] =
            [bytemuck::cast_slice(&baked.polygons), bytemuck::cast_slice(&baked.corners)];
        BuildHasherDefault::<FxHasher>::default().hash_one(bytes)
    }
}
