//! How the host adds, moves and removes entities.

use aggro_nav::{BodyDef, Crowd, Goal, Mover};
use aggro_space::{Vec3, parallel};

use super::{Call, SpawnDef, World};
use crate::bodies::{Body, Life, put};
use crate::error::{check_facing, check_position, prechecked};
use crate::health::Health;
use crate::{Entity, Error, KindDef};

impl World {
    /// Adds an entity. The first monster of each size bakes a navmesh.
    pub fn spawn(&mut self, def: &SpawnDef) -> Result<Entity, Error> {
        self.record(|| Call::Spawn(def.clone()));
        self.add_body(def)
    }

    pub(super) fn add_body(&mut self, def: &SpawnDef) -> Result<Entity, Error> {
        let faction = self.kinds.get(def.kind)?.faction;
        check_position(def.position)?;
        let entity = self.bodies.next_entity()?;
        let mut body = Body {
            position: def.position,
            facing: check_facing(def.facing)?,
            layer: def.layer,
            kind: def.kind,
            faction,
            life: Life::Alive,
            phases: 0,
            is_casting: false,
            is_stunned: false,
            is_crossing: false,
            host_moved: def.host_moved,
            visibility: 1.0,
            generation: entity.generation,
        };
        body.position = self.enter_crowd(entity.id, &body)?;

        let (id, kind) = (entity.id, &self.kinds[def.kind]);
        self.bodies.insert(id, body);
        put(&mut self.health, id, Health::new(kind.def.health));
        self.presence.insert(id, &body);
        self.brain.insert(id, &body, kind);
        self.combat.insert(id);
        prechecked(self.sight.insert(id, kind.profile, body.layer, body.position, body.facing));
        prechecked(self.interest.insert(id, body.position, body.layer, kind.watch()));
        Ok(entity)
    }

    pub(super) fn needs_navmesh(&self, body: &Body) -> bool {
        self.kinds[body.kind].has_brain() && (!body.host_moved || self.level.has_ground())
    }

    /// Returns where the crowd has put the body.
    pub(super) fn enter_crowd(&mut self, id: u32, body: &Body) -> Result<Vec3, Error> {
        let has_brain = self.kinds[body.kind].has_brain();
        let mesh = if self.needs_navmesh(body) { self.navmesh_for(body.kind)? as u8 } else { 0 };
        let mover = match (has_brain, body.host_moved) {
            (true, false) => Mover::Crowd,
            (true, true) => Mover::Steered,
            (false, _) => Mover::Host,
        };
        let KindDef { radius, height, speed, turn_rate, .. } = self.kinds[body.kind].def;
        let walker = BodyDef { radius, height, speed, turn_rate, layer: body.layer, mesh, mover };
        let placed =
            self.crowd.insert(id, &walker, body.position, body.facing, self.level.navmeshes());
        placed.map_err(|_| Error::NoGround(body.position))?;
        Ok(self.crowd.position(id).unwrap_or(body.position))
    }

    /// Takes an entity out of the world, with any helpers that it has summoned. The next step reports
    /// it as lost, hidden and left.
    pub fn remove(&mut self, entity: Entity) -> Result<(), Error> {
        self.record(|| Call::Remove(entity));
        if self.bodies.find(entity)?.is_alive() {
            self.leave_the_living(entity.id);
        }
        self.dismiss_helpers(entity.id);
        self.skills.casters.remove(entity.id);
        self.bodies.remove(entity.id);
        prechecked(self.sight.remove(entity.id));
        prechecked(self.interest.remove(entity.id));
        Ok(())
    }

    /// Has a monster go somewhere. Other entities are the host's to move.
    pub(super) fn set_goal(&mut self, id: u32, goal: Goal) {
        if self.brain.mind(id).is_some() {
            prechecked(self.crowd.set_goal(id, goal));
        }
    }

    /// Reports where the host has moved an entity, and where it looks. A monster that the library
    /// moves is placed on the nearest walkable point within 2 m.
    pub fn set_pose(&mut self, entity: Entity, position: Vec3, facing: Vec3) -> Result<(), Error> {
        self.record(|| Call::SetPose(entity, position, facing));
        self.bodies.find(entity)?;
        self.place(entity.id, position, check_facing(facing)?)
    }

    /// Like [`Self::set_pose`], keeping the facing.
    pub fn set_position(&mut self, entity: Entity, position: Vec3) -> Result<(), Error> {
        self.record(|| Call::SetPosition(entity, position));
        self.place(entity.id, position, self.bodies.find(entity)?.facing)
    }

    /// Like [`Self::set_pose`], keeping the position.
    pub fn set_facing(&mut self, entity: Entity, facing: Vec3) -> Result<(), Error> {
        self.set_pose(entity, self.bodies.find(entity)?.position, facing)
    }

    /// Like [`Self::set_position`], but the jump does not count as speed.
    pub fn teleport(&mut self, entity: Entity, position: Vec3) -> Result<(), Error> {
        self.record(|| Call::Teleport(entity, position));
        self.place(entity.id, position, self.bodies.find(entity)?.facing)?;
        self.bodies.forget_stride(entity.id);
        Ok(())
    }

    /// Moves an entity to another layer.
    pub fn set_layer(&mut self, entity: Entity, layer: u32) -> Result<(), Error> {
        self.record(|| Call::SetLayer(entity, layer));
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
            let crossing = self.crowd.crossing(id);
            let placed = self.crowd.set_pose(id, position, facing, self.level.navmeshes());
            placed.map_err(|_| Error::NoGround(position))?;
            position = self.crowd.position(id).unwrap_or(position);
            if let Some(left) = crossing.filter(|_| self.crowd.crossing(id).is_none()) {
                self.note_crossing(left, false);
            }
        }
        self.record_pose(id, position, facing);
        Ok(())
    }

    /// Tells every stage but the crowd where a body now is.
    pub(super) fn record_pose(&mut self, id: u32, position: Vec3, facing: Vec3) {
        let body = &self.bodies[id];
        if (body.position, body.facing) != (position, facing) {
            self.record_poses(1, |_, _| Some((id, position, facing)));
        }
    }

    /// The same for all that the crowd has moved.
    pub(super) fn record_walks(&mut self) {
        self.record_poses(self.crowd.moved().len(), |crowd, index| {
            let id = crowd.moved()[index];
            Some((id, crowd.position(id)?, crowd.facing(id)?))
        });
    }

    #[inline]
    fn record_poses(
        &mut self,
        count: usize,
        pose: impl Fn(&Crowd, usize) -> Option<(u32, Vec3, Vec3)> + Sync,
    ) {
        let Self { crowd, bodies, presence, brain, sight, interest, clock, .. } = self;
        let poses = || (0..count).filter_map(|index| pose(crowd, index));
        let tell_brain = || {
            for (id, position, facing) in poses() {
                bodies.move_to(id, position, facing, clock.now());
                presence.follow(id, &bodies[id]);
                brain.wake(id);
            }
        };
        let tell_senses = || {
            for (id, position, facing) in poses() {
                prechecked(sight.set_pose(id, position, facing));
                prechecked(interest.set_position(id, position));
            }
        };
        parallel::join_for(count, tell_brain, tell_senses);
    }
}
