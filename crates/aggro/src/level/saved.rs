//! What a save holds of a level: which one it is, and what has become of it.

use std::collections::BTreeMap;
use std::sync::Arc;

use aggro_nav::{MeshChanges, NavMesh};
use aggro_space::{Occluders, Vec3};
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use super::scenery::{MAX_OBSTACLES, check_triangles};
use super::{BodySize, Level, LinkDef, Obstacle, Scenery, StoredGeometry};
use crate::file::encode;
use crate::{Error, FileError};

#[derive(Serialize, Deserialize)]
pub(crate) struct SavedLevel<'a> {
    fingerprint: u64,
    /// The radius and height that each navmesh is for.
    sizes: Vec<[f32; 2]>,
    open_doors: Vec<&'a str>,
    links: Vec<LinkDef>,
    #[serde(borrow)]
    shapes: Vec<StoredGeometry<'a>>,
    obstacles: Vec<SavedObstacle>,
    free_ids: Vec<u32>,
    obstacles_added: u64,
}

#[derive(Serialize, Deserialize)]
struct SavedObstacle {
    handle: Obstacle,
    id: u32,
    /// Its place in `shapes`.
    shape: usize,
    position: Vec3,
    facing: Vec3,
}

/// Each navmesh's fingerprint, and its changes if it has any.
pub(crate) type SavedMeshes = Vec<(u64, Option<MeshChanges>)>;

impl Level {
    /// A hash of the triangles and parts.
    fn fingerprint(&self) -> u64 {
        let hash = || xxh3_64(&encode(&StoredGeometry::of(&self.geometry), Vec::new()));
        *self.fingerprint.get_or_init(hash)
    }

    pub(crate) fn saved(&self) -> SavedLevel<'_> {
        let (mut shapes, mut places) = (Vec::new(), BTreeMap::new());
        let obstacles = self.scenery.obstacles.iter().map(|(&handle, standing)| {
            let shape = *places.entry(Arc::as_ptr(&standing.shape)).or_insert_with(|| {
                shapes.push(StoredGeometry::of(&standing.shape));
                shapes.len() - 1
            });
            let (position, facing) = standing.pose;
            SavedObstacle { handle, id: standing.id, shape, position, facing }
        });
        SavedLevel {
            fingerprint: self.fingerprint(),
            sizes: self.body_sizes().collect(),
            open_doors: self.doors().filter(|door| door.1).map(|door| door.0).collect(),
            links: self.links.to_vec(),
            obstacles: obstacles.collect(),
            shapes,
            free_ids: self.scenery.free_ids.clone(),
            obstacles_added: self.scenery.added,
        }
    }

    pub(crate) fn saved_meshes(&self) -> SavedMeshes {
        let has_changed = |mesh: &NavMesh| mesh.revision() > 0 || self.scenery.added > 0;
        let save = |mesh: &NavMesh| (mesh.fingerprint(), has_changed(mesh).then(|| mesh.changes()));
        self.navmeshes.iter().map(save).collect()
    }

    /// This level with the saved doors and links. It has no obstacles yet, and no navmesh in use.
    pub(crate) fn resumed(&self, saved: &SavedLevel) -> Result<Self, Error> {
        if saved.fingerprint != self.fingerprint() {
            return Err(FileError::Unfit("it was made on another level".into()).into());
        }
        let mut level = Self {
            rays: Arc::new(Occluders::cleared(&self.rays)),
            scenery: Scenery::cleared(&self.scenery),
            navmeshes: Arc::default(),
            sizes: Vec::new(),
            links: Arc::new(saved.links.clone()),
            ..self.clone()
        };
        saved.links.iter().try_for_each(LinkDef::check)?;
        saved.open_doors.iter().try_for_each(|door| level.set_door(door, true))?;
        Ok(level)
    }

    /// Puts the saved navmeshes to use, worked out anew from the doors and links.
    pub(crate) fn rebake(&mut self, saved: &SavedLevel) -> Result<(), Error> {
        for &[radius, height] in &saved.sizes {
            self.bake_for_body(radius, height)?;
        }
        Ok(())
    }

    /// The navmeshes exactly as they were saved, unless this release bakes them differently.
    pub(crate) fn recall_meshes(
        &mut self,
        saved: &SavedLevel,
        meshes: SavedMeshes,
    ) -> Option<Vec<NavMesh>> {
        let recall = |(&[radius, height], (fingerprint, changes)): (&[f32; 2], (_, Option<_>))| {
            let baked = self.as_baked(radius, height).ok()?;
            let baked = Some(baked).filter(|baked| baked.fingerprint() == fingerprint)?;
            Some(changes.map_or_else(|| baked.clone(), |changes| baked.with_changes(changes)))
        };
        saved.sizes.iter().zip(meshes).map(recall).collect()
    }

    /// To be called once the obstacles are back, since these meshes have followed them already.
    pub(crate) fn use_meshes(&mut self, saved: &SavedLevel, meshes: Vec<NavMesh>) {
        self.sizes =
            saved.sizes.iter().map(|&[radius, height]| BodySize { radius, height }).collect();
        self.navmeshes = Arc::new(meshes);
    }

    pub(crate) fn put_back_obstacles(&mut self, saved: &SavedLevel) -> Result<(), Error> {
        let taken = saved.obstacles.iter().map(|obstacle| obstacle.id);
        let mut ids: Vec<u32> = taken.chain(saved.free_ids.iter().copied()).collect();
        ids.sort_unstable();
        let handles = saved.obstacles.iter().map(|obstacle| obstacle.handle.to_bits());
        let is_sound = ids.len() <= MAX_OBSTACLES
            && ids.iter().copied().eq(0..ids.len() as u32)
            && saved.obstacles_added < u64::MAX / 2
            && handles.chain([saved.obstacles_added + 1]).is_sorted_by(|a, b| a < b)
            && saved.obstacles.iter().all(|obstacle| obstacle.shape < saved.shapes.len());
        FileError::unless(is_sound, "obstacles")?;
        let shapes = saved.shapes.iter().map(|shape| shape.geometry().map(Arc::new));
        let shapes: Vec<_> = shapes.collect::<Result<_, _>>()?;
        let sizes = saved.obstacles.iter().map(|obstacle| shapes[obstacle.shape].triangles().len());
        check_triangles(sizes.fold(0, usize::saturating_add))?;
        for &SavedObstacle { handle, id, shape, position, facing } in &saved.obstacles {
            self.stand(handle, id, Arc::clone(&shapes[shape]), (position, facing))?;
        }
        self.scenery.free_ids.clone_from(&saved.free_ids);
        (self.scenery.added, self.scenery.is_rebaking) = (saved.obstacles_added, true);
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use aggro_space::Geometry;

    use super::*;

    #[test]
    fn many_copies_of_a_large_obstacle_are_refused_before_one_is_made() {
        let (mut level, mut shape) = (Level::default(), Geometry::new());
        shape.add_mesh("", &[Vec3::X, Vec3::Y, Vec3::Z], &[[0, 1, 2]].repeat(10_000)).unwrap();
        let copy = |id: u32| {
            let (handle, position, facing) = (Obstacle(u64::from(id) + 1), Vec3::ZERO, Vec3::Z);
            SavedObstacle { handle, id, shape: 0, position, facing }
        };
        let empty = level.clone();
        let saved = SavedLevel {
            shapes: vec![StoredGeometry::of(&shape)],
            obstacles: (0..4000).map(copy).collect(),
            obstacles_added: 4000,
            ..empty.saved()
        };
        assert!(matches!(level.put_back_obstacles(&saved), Err(Error::TooMany { .. })));
        assert_eq!(level.obstacles().count(), 0);
    }
}
