//! Doors and obstacles: keeps the line tests and every navmesh in step with them.

use std::collections::BTreeMap;
use std::sync::Arc;

use aggro_nav::NavMesh;
use aggro_space::{Geometry, Vec3};

use super::Level;
use crate::error::{check_facing, check_position};
use crate::{Error, InvalidValue};

pub(super) const MAX_OBSTACLES: usize = 100_000;
const MAX_OBSTACLE_TRIANGLES: usize = 100_000;

/// A handle to an obstacle of one [`World`](crate::World). Only a world that has gone back, by
/// `restore` or `load`, gives a handle out again.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, serde::Deserialize,
)]
pub struct Obstacle(pub(crate) u64);

#[derive(Clone)]
pub(super) struct Standing {
    /// What the ray trees and navmeshes know it by.
    pub id: u32,
    pub shape: Arc<Geometry>,
    /// Its position and facing, as the host gave them.
    pub pose: (Vec3, Vec3),
    placed: Arc<Geometry>,
}

#[derive(Default, educe::Educe)]
#[educe(Clone)]
pub(super) struct Scenery {
    /// The parts that each door consists of, by name.
    doors: Arc<BTreeMap<String, Vec<usize>>>,
    pub obstacles: Arc<BTreeMap<Obstacle, Standing>>,
    pub free_ids: Vec<u32>,
    pub added: u64,
    /// Those of all obstacles.
    triangles: usize,
    /// Whether a navmesh may still have to follow an obstacle.
    pub is_rebaking: bool,
}

impl Scenery {
    pub fn new(geometry: &Geometry) -> Self {
        let mut doors = BTreeMap::<_, Vec<_>>::new();
        for (index, part) in geometry.parts().iter().enumerate().filter(|(_, part)| part.def.door) {
            doors.entry(part.def.name.clone()).or_default().push(index);
        }
        Self { doors: Arc::new(doors), ..Self::default() }
    }

    /// The same doors, and no obstacles.
    pub fn cleared(&self) -> Self {
        Self { doors: Arc::clone(&self.doors), ..Self::default() }
    }
}

impl Level {
    /// The name of each door, and whether it is open.
    pub fn doors(&self) -> impl Iterator<Item = (&str, bool)> {
        self.scenery.doors.iter().map(|(name, parts)| (name.as_str(), self.rays.is_open(parts[0])))
    }

    /// The parts that make up a door.
    fn door(&self, name: &str) -> Result<&[usize], Error> {
        match self.scenery.doors.get(name) {
            Some(parts) => Ok(parts),
            None if self.geometry.parts().iter().any(|part| part.def.name == name) => {
                Err(Error::NotADoor(name.to_owned()))
            }
            None => Err(Error::UnknownDoor(name.to_owned())),
        }
    }

    /// Whether the door of this name is open. Every door begins shut.
    pub fn is_door_open(&self, name: &str) -> Result<bool, Error> {
        Ok(self.rays.is_open(self.door(name)?[0]))
    }

    /// Each obstacle with its triangles where they now are, oldest first.
    pub fn obstacles(&self) -> impl Iterator<Item = (Obstacle, &Geometry)> {
        self.scenery.obstacles.iter().map(|(&obstacle, standing)| (obstacle, &*standing.placed))
    }

    pub(crate) fn set_door(&mut self, name: &str, is_open: bool) -> Result<(), Error> {
        self.door(name)?;
        for &part in &self.scenery.doors[name] {
            if self.rays.is_open(part) != is_open {
                Arc::make_mut(&mut self.rays).set_door(part, is_open);
                Arc::make_mut(&mut self.navmeshes)
                    .iter_mut()
                    .for_each(|mesh| mesh.set_door(part, is_open));
            }
        }
        Ok(())
    }

    pub(crate) fn add_obstacle(
        &mut self,
        shape: Arc<Geometry>,
        position: Vec3,
        facing: Vec3,
    ) -> Result<Obstacle, Error> {
        let count = self.scenery.obstacles.len();
        if count == MAX_OBSTACLES {
            return Err(Error::TooMany { what: "obstacles", limit: MAX_OBSTACLES });
        }
        let id = self.scenery.free_ids.last().copied().unwrap_or(count as u32);
        let obstacle = Obstacle(self.scenery.added + 1);
        self.stand(obstacle, id, shape, (position, facing))?;
        self.scenery.free_ids.pop();
        self.scenery.added += 1;
        Ok(obstacle)
    }

    pub(super) fn stand(
        &mut self,
        obstacle: Obstacle,
        id: u32,
        shape: Arc<Geometry>,
        pose: (Vec3, Vec3),
    ) -> Result<(), Error> {
        if shape.triangles().len() > MAX_OBSTACLE_TRIANGLES {
            let what = "triangles in one obstacle";
            return Err(Error::TooMany { what, limit: MAX_OBSTACLE_TRIANGLES });
        }
        let moved = self.scenery.obstacles.get(&obstacle).map(|old| old.shape.triangles().len());
        let triangles = self.scenery.triangles - moved.unwrap_or(0) + shape.triangles().len();
        check_triangles(triangles)?;
        let placed = place(&shape, pose.0, pose.1)?;
        self.scenery.triangles = triangles;
        self.show_obstacle(id, Some(&placed));
        let standing = Standing { id, shape, pose, placed };
        Arc::make_mut(&mut self.scenery.obstacles).insert(obstacle, standing);
        Ok(())
    }

    pub(crate) fn move_obstacle(
        &mut self,
        obstacle: Obstacle,
        position: Vec3,
        facing: Vec3,
    ) -> Result<(), Error> {
        let standing =
            self.scenery.obstacles.get(&obstacle).ok_or(Error::StaleObstacle(obstacle))?;
        // A host may report the pose of a resting crate in every tick.
        if standing.pose == (position, facing) {
            return Ok(());
        }
        self.stand(obstacle, standing.id, Arc::clone(&standing.shape), (position, facing))
    }

    pub(crate) fn remove_obstacle(&mut self, obstacle: Obstacle) -> Result<(), Error> {
        let standing = Arc::make_mut(&mut self.scenery.obstacles).remove(&obstacle);
        let standing = standing.ok_or(Error::StaleObstacle(obstacle))?;
        self.show_obstacle(standing.id, None);
        self.scenery.free_ids.push(standing.id);
        self.scenery.triangles -= standing.shape.triangles().len();
        Ok(())
    }

    fn show_obstacle(&mut self, id: u32, placed: Option<&Arc<Geometry>>) {
        Arc::make_mut(&mut self.rays).set_obstacle(id, placed.map(Arc::as_ref));
        Arc::make_mut(&mut self.navmeshes)
            .iter_mut()
            .for_each(|mesh| mesh.set_obstacle(id, placed.cloned()));
        self.scenery.is_rebaking = true;
    }

    /// Does one tick's share of the rebaking.
    pub(crate) fn follow_obstacles(&mut self) {
        if self.scenery.is_rebaking {
            let meshes = Arc::make_mut(&mut self.navmeshes).iter_mut();
            self.scenery.is_rebaking = meshes.fold(false, |any, mesh| mesh.update() | any);
        }
    }

    /// Gives a navmesh that has just been baked the doors and obstacles as they now are.
    pub(super) fn catch_up(&self, navmesh: &mut NavMesh) {
        for &part in self.scenery.doors.values().flatten() {
            navmesh.set_door(part, self.rays.is_open(part));
        }
        for Standing { id, placed, .. } in self.scenery.obstacles.values() {
            navmesh.set_obstacle(*id, Some(Arc::clone(placed)));
        }
        while navmesh.update() {}
    }
}

/// Obstacles may share a shape, but each has its own copy of it in place.
pub(super) fn check_triangles(total: usize) -> Result<(), Error> {
    let (what, limit) = ("triangles in obstacles", Geometry::MAX_TRIANGLES);
    if total > limit { Err(Error::TooMany { what, limit }) } else { Ok(()) }
}

fn place(shape: &Geometry, position: Vec3, facing: Vec3) -> Result<Arc<Geometry>, InvalidValue> {
    check_position(position)?;
    let placed = shape.placed(position, check_facing(facing)?).map(Arc::new);
    placed.map_err(|error| InvalidValue::new("position", format_args!("is too far out: {error}")))
}
