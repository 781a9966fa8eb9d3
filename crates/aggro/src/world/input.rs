//! How the host adds, moves and removes entities.

use aggro_nav::{BodyDef, Mover};
use aggro_space::Vec3;

use super::{SpawnDef, World};
use crate::bodies::{Body, Life, put};
use crate::error::{check_facing, check_position, prechecked};
use crate::health::Health;
use crate::{Entity, Error};

impl World {
    /// Adds an entity. The first monster of each size bakes a navmesh.
    pub fn spawn(&mut self, def: &SpawnDef) -> Result<Entity, Error> {
        let kind = self.kinds.get(def.kind)?;
        check_position(def.position)?;
        let facing = check_facing(def.facing)?;
        let entity = self.bodies.next_entity()?;
        let (id, layer) = (entity.id, def.layer);

        let walker = BodyDef {
            radius: kind.def.radius,
            height: kind.def.height,
            speed: kind.def.speed,
            turn_rate: kind.def.turn_rate,
            layer,
            mesh: if kind.has_brain() { self.level.bake_for(&kind.def)? as u8 } else { 0 },
            mover: match (kind.has_brain(), def.host_moved) {
                (true, false) => Mover::Crowd,
                (true, true) => Mover::Steered,
                (false, _) => Mover::Host,
            },
        };
        let placed = self.crowd.insert(id, &walker, def.position, facing, self.level.navmeshes());
        placed.map_err(|_| Error::NoGround(def.position))?;
        let position = self.crowd.position(id).unwrap_or(def.position);

        let body = Body {
            position,
            facing,
            layer,
            kind: def.kind,
            faction: kind.faction,
            life: Life::Alive,
            generation: entity.generation,
        };
        self.bodies.insert(id, body);
        put(&mut self.health, id, Health::new(kind.def.health));
        self.presence.insert(id, &body);
        self.brain.insert(id, &body, kind);
        self.combat.insert(id);
        prechecked(self.sight.insert(id, kind.profile, layer, position, facing));
        prechecked(self.interest.insert(id, position, layer, kind.watch()));
        Ok(entity)
    }

    /// Takes an entity out of the world. The next step reports it as lost, hidden and left.
    pub fn remove(&mut self, entity: Entity) -> Result<(), Error> {
        if self.bodies.find(entity)?.is_alive() {
            self.leave_the_living(entity.id);
        }
        self.bodies.remove(entity.id);
        self.brain.remove(entity.id);
        prechecked(self.sight.remove(entity.id));
        prechecked(self.interest.remove(entity.id));
        Ok(())
    }

    /// Corpses are seen and watched, but not noticed, and nobody walks round them.
    pub(super) fn leave_the_living(&mut self, id: u32) {
        self.presence.remove(id);
        prechecked(self.crowd.remove(id));
    }

    /// Reports where the host has moved an entity, and where it looks. A monster that the library
    /// moves is placed on the nearest walkable point within 2 m.
    pub fn set_pose(&mut self, entity: Entity, position: Vec3, facing: Vec3) -> Result<(), Error> {
        self.bodies.find(entity)?;
        self.place(entity.id, position, check_facing(facing)?)
    }

    /// Like [`Self::set_pose`], keeping the facing.
    pub fn set_position(&mut self, entity: Entity, position: Vec3) -> Result<(), Error> {
        self.place(entity.id, position, self.bodies.find(entity)?.facing)
    }

    /// Like [`Self::set_pose`], keeping the position.
    pub fn set_facing(&mut self, entity: Entity, facing: Vec3) -> Result<(), Error> {
        self.set_pose(entity, self.bodies.find(entity)?.position, facing)
    }

    /// Like [`Self::set_position`], but the jump does not count as speed.
    pub fn teleport(&mut self, entity: Entity, position: Vec3) -> Result<(), Error> {
        self.set_position(entity, position)?;
        self.bodies.forget_stride(entity.id);
        Ok(())
    }

    /// Moves an entity to another layer.
    pub fn set_layer(&mut self, entity: Entity, layer: u32) -> Result<(), Error> {
        self.bodies.find(entity)?;
        let id = entity.id;
        self.bodies[id].layer = layer;
        if self.bodies[id].is_alive() {
            self.presence.insert(id, &self.bodies[id]);
            prechecked(self.crowd.set_layer(id, layer));
        }
        self.brain.wake(id);
        prechecked(self.sight.set_layer(id, layer));
        prechecked(self.interest.set_layer(id, layer));
        Ok(())
    }

    fn place(&mut self, id: u32, mut position: Vec3, facing: Vec3) -> Result<(), Error> {
        check_position(position)?;
        if self.bodies[id].is_alive() {
            let placed = self.crowd.set_pose(id, position, facing, self.level.navmeshes());
            placed.map_err(|_| Error::NoGround(position))?;
            position = self.crowd.position(id).unwrap_or(position);
        }
        self.record_pose(id, position, facing);
        Ok(())
    }

    /// Tells every stage but the crowd where a body now is.
    pub(super) fn record_pose(&mut self, id: u32, position: Vec3, facing: Vec3) {
        let body = &self.bodies[id];
        if (body.position, body.facing) == (position, facing) {
            return;
        }
        self.bodies.move_to(id, position, facing, self.clock.now());
        self.presence.follow(id, &self.bodies[id]);
        self.brain.wake(id);
        prechecked(self.sight.set_pose(id, position, facing));
        prechecked(self.interest.set_position(id, position));
    }
}
