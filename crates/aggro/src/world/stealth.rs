//! What the host tells the senses: noise, light, posture and patrol routes.

use aggro_space::{PLACING_RANGE, Vec3};

use super::{Call, World};
use crate::brain::Signal;
use crate::error::{check_position, check_range, prechecked};
use crate::kind::{DISTANCE, check_body_points};
use crate::{Entity, Error, Waypoint};

/// A noise sounds from this far above its place, clear of the ground.
const NOISE_HEIGHT: f32 = 0.5;

/// A sound that monsters may hear.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Noise {
    /// Its place.
    pub at: Vec3,
    /// How far it carries, in metres. Behind a surface that blocks sound, half as far.
    pub range: f32,
    /// Who made it: only that one's enemies heed it. Default: nobody, and all monsters do.
    pub maker: Option<Entity>,
    /// Its layer, if it has no maker. Default: 0.
    pub layer: u32,
}

impl Noise {
    /// A noise that nobody made.
    pub fn new(at: Vec3, range: f32) -> Self {
        Self { at, range, maker: None, layer: 0 }
    }
}

impl World {
    /// Makes a noise. In the next step, monsters that hear it go to look.
    pub fn make_noise(&mut self, noise: &Noise) -> Result<(), Error> {
        self.record(|| Call::MakeNoise(*noise));
        let maker = noise.maker.map(|maker| self.bodies.find(maker)).transpose()?;
        check_position(noise.at)?;
        check_range("range", noise.range, DISTANCE)?;
        self.brain.send(Signal {
            sender: noise.maker.zip(maker.map(|body| body.faction)),
            layer: maker.map_or(noise.layer, |body| body.layer),
            at: noise.at,
            height: NOISE_HEIGHT,
            range: noise.range,
            rally: None,
        });
        Ok(())
    }

    /// Sets how visible an entity is, from 0 to 1, for light and camouflage. It is seen and noticed
    /// at that share of the usual distance, and raises awareness at that share of the usual rate.
    pub fn set_visibility(&mut self, who: Entity, visibility: f32) -> Result<(), Error> {
        self.record(|| Call::SetVisibility(who, visibility));
        self.bodies.find(who)?;
        check_range("visibility", visibility, 0.0..=1.0)?;
        self.bodies[who.id].visibility = visibility;
        prechecked(self.sight.set_visibility(who.id, visibility));
        Ok(())
    }

    /// Sets the heights by which an entity is seen and struck, as when it crouches. `None` goes
    /// back to those of its kind. Its eye stays at `eye_height`.
    pub fn set_body_points(&mut self, who: Entity, points: Option<&[f32]>) -> Result<(), Error> {
        self.record(|| Call::SetBodyPoints(who, points.map(<[f32]>::to_vec)));
        self.bodies.find(who)?;
        points.map(check_body_points).transpose()?;
        prechecked(self.sight.set_body_points(who.id, points));
        Ok(())
    }

    /// Gives a monster a route that it walks in a loop, from its first stop. An empty route ends that.
    pub fn set_patrol(&mut self, who: Entity, route: &[Waypoint]) -> Result<(), Error> {
        self.record(|| Call::SetPatrol(who, route.to_vec()));
        let kind = &self.kinds[self.bodies.find(who)?.kind];
        kind.require("brain", kind.has_brain())?;
        let navmesh = kind.navmesh.map(|index| &self.level.navmeshes()[usize::from(index)]);
        for stop in route {
            stop.check()?;
            if navmesh.is_some_and(|navmesh| navmesh.nearest(stop.at, PLACING_RANGE).is_none()) {
                return Err(Error::NoGround(stop.at));
            }
        }
        self.brain.mind_mut(who.id).into_iter().for_each(|mind| mind.set_route(route));
        Ok(())
    }
}
