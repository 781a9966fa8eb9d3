//! How the host changes the level. Doors and obstacles are the same on all layers.

use std::sync::Arc;

use aggro_space::{Geometry, Vec3};

use super::{Call, World};
use crate::level::StoredGeometry;
use crate::{Error, Obstacle};

impl World {
    /// Opens or shuts every part of the level that has this name and is a [door](crate::PartDef::door).
    /// The next step senses and walks accordingly, and moves monsters out of a door that shut on them.
    pub fn set_door(&mut self, name: &str, is_open: bool) -> Result<(), Error> {
        self.record(|| Call::SetDoor(name, is_open));
        self.level.set_door(name, is_open)
    }

    /// Puts `shape` into the level, with its origin at `position` and its +Z turned to `facing`. It
    /// blocks lines at once. The navmeshes follow within a few steps.
    pub fn add_obstacle(
        &mut self,
        shape: impl Into<Arc<Geometry>>,
        position: Vec3,
        facing: Vec3,
    ) -> Result<Obstacle, Error> {
        let shape = shape.into();
        self.record(|| Call::AddObstacle(StoredGeometry::of(&shape), position, facing));
        self.level.add_obstacle(shape, position, facing)
    }

    /// Puts an obstacle somewhere else.
    pub fn move_obstacle(
        &mut self,
        obstacle: Obstacle,
        position: Vec3,
        facing: Vec3,
    ) -> Result<(), Error> {
        self.record(|| Call::MoveObstacle(obstacle, position, facing));
        self.level.move_obstacle(obstacle, position, facing)
    }

    /// Takes an obstacle out of the level.
    pub fn remove_obstacle(&mut self, obstacle: Obstacle) -> Result<(), Error> {
        self.record(|| Call::RemoveObstacle(obstacle));
        self.level.remove_obstacle(obstacle)
    }
}
