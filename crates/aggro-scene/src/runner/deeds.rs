//! Carries out a script.

use std::sync::Arc;

use aggro::{Command, Entity, Error, Noise, Vec3};

use super::Runner;
use super::motion::Motion;
use crate::scene::{Action, Change, Deed};

impl Runner {
    /// A deed by or on a corpse that has since been removed is skipped.
    pub(super) fn play(&mut self, deed: &Deed) -> Result<(), Error> {
        let done = match *deed {
            Deed::By(body, ref action) => self.act(self.bodies[body], action),
            Deed::Change(ref change) => self.change_level(change),
            Deed::Noise { range, maker, at } => {
                let noise = self.noise(range, maker.map(|body| self.bodies[body]), at);
                noise.and_then(|noise| self.world.make_noise(&noise))
            }
        };
        if matches!(done, Err(Error::StaleEntity(_))) { Ok(()) } else { done }
    }

    fn change_level(&mut self, change: &Change) -> Result<(), Error> {
        match change {
            Change::Door { name, is_open } => self.world.set_door(name, *is_open),
            Change::Place { name, shape, center, facing } => {
                let obstacle = self.world.add_obstacle(Arc::clone(shape), *center, *facing)?;
                let replaced = self.obstacles.insert(name.clone(), obstacle);
                replaced.map_or(Ok(()), |old| self.world.remove_obstacle(old))
            }
            Change::Clear(name) => {
                self.obstacles.remove(name).map_or(Ok(()), |old| self.world.remove_obstacle(old))
            }
        }
    }

    pub(super) fn noise(
        &self,
        range: f32,
        maker: Option<Entity>,
        at: Option<Vec3>,
    ) -> Result<Noise, Error> {
        let at =
            at.or(maker.map(|maker| self.world.position(maker)).transpose()?).unwrap_or_default();
        Ok(Noise { maker, ..Noise::new(at, range) })
    }

    fn act(&mut self, who: Entity, action: &Action) -> Result<(), Error> {
        match *action {
            Action::Apply { target, ref effect } => {
                self.world.apply(who, self.bodies[target], effect)
            }
            Action::Cast { ref skill, target } => {
                self.world.cast(who, skill, target.map_or(who, |target| self.bodies[target]))
            }
            Action::Teleport(to) => {
                self.motions.remove(&who);
                self.world.teleport(who, to)
            }
            Action::Face(facing) => {
                self.motions.entry(who).and_modify(Motion::keep_facing);
                self.world.set_facing(who, facing)
            }
            Action::WalkTo(to) => self.walk(who, to),
            Action::HandBack => self.world.hand_back(who),
            Action::Visibility(share) => self.world.set_visibility(who, share),
            Action::BodyPoints(ref points) => self.world.set_body_points(who, points.as_deref()),
            Action::Remove => self.world.remove(who),
        }
    }

    fn walk(&mut self, who: Entity, to: Vec3) -> Result<(), Error> {
        let status = self.world.status(who)?;
        if status.state.is_some() {
            return self.world.command(who, Command::WalkTo(to));
        }
        if !status.dead {
            let ground = self.grounds.prepare(&mut self.world, status.kind)?;
            let mesh = self.grounds.mesh(&self.world, ground);
            let speed = self.world.kind_def(status.kind)?.speed;
            self.motions.insert(who, Motion::walk(mesh, ground, status.position, to, speed)?);
        }
        Ok(())
    }
}
