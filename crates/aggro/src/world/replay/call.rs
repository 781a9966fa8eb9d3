//! One entry of a recording, and how it is played.

use aggro_space::Vec3;
use serde::{Deserialize, Serialize};

use super::answers::Answers;
use super::opening::Opening;
use crate::level::StoredGeometry;
use crate::{
    Command, Effect, Entity, Error, FactionId, KindDef, KindId, LinkDef, Noise, Obstacle, SpawnDef,
    Waypoint, World,
};

/// The first few are the recorder's own. Each of the others is the method of [`World`] of its name.
/// Files hold their numbers, so a new one goes at the end.
#[derive(Serialize, Deserialize)]
pub(crate) enum Call<'a> {
    /// The recording begins, or the world has been restored or loaded.
    Restart(#[serde(borrow)] Opening<'a>),
    /// With the host's answers, if it tested the lines.
    Step(Option<Answers>),
    /// The state has this hash.
    Check(u64),
    Name(Entity, &'a str),
    Note(&'a str),

    AddKind(&'a str, Box<KindDef>),
    SetKinds(Vec<(&'a str, KindDef)>),
    SetAllied(FactionId, FactionId, bool),
    BakeFor(KindId),
    Spawn(SpawnDef),
    Remove(Entity),
    Revive(Entity),
    SetPose(Entity, Vec3, Vec3),
    SetPosition(Entity, Vec3),
    Teleport(Entity, Vec3),
    SetLayer(Entity, u32),
    Apply(Entity, Entity, Effect),
    Swing(Entity, Entity),
    Cast(Entity, &'a str, Entity),
    Command(Entity, Command),
    HandBack(Entity),
    MakeNoise(Noise),
    SetVisibility(Entity, f32),
    SetBodyPoints(Entity, Option<Vec<f32>>),
    SetPatrol(Entity, Vec<Waypoint>),
    SetDoor(&'a str, bool),
    AddObstacle(StoredGeometry<'a>, Vec3, Vec3),
    MoveObstacle(Obstacle, Vec3, Vec3),
    RemoveObstacle(Obstacle),
    AddLink(LinkDef),
    SetHome(Entity, Vec3, Vec3),
}

impl Call<'_> {
    /// Whether it is one of those with which a host sets its scene.
    pub fn is_setup(&self) -> bool {
        use Call::*;
        matches!(
            self,
            Restart(_) | Name(..) | AddKind(..) | SetKinds(_) | SetAllied(..) | BakeFor(_)
        ) || matches!(self, Spawn(_) | SetPatrol(..) | AddLink(_) | SetHome(..))
    }

    /// Makes one of the host's calls again. Returns the entity that it has spawned, if any.
    pub fn make(self, world: &mut World) -> Result<Option<Entity>, Error> {
        match self {
            Self::Restart(_) | Self::Step(_) | Self::Check(_) | Self::Name(..) | Self::Note(_) => {}
            Self::AddKind(name, def) => _ = world.add_kind(name, &def)?,
            Self::SetKinds(kinds) => {
                world.set_kinds(kinds.iter().map(|(name, def)| (*name, def)))?
            }
            Self::SetAllied(a, b, allied) => world.set_allied(a, b, allied)?,
            Self::BakeFor(kind) => _ = world.bake_for(kind)?,
            Self::Spawn(def) => return world.spawn(&def).map(Some),
            Self::Remove(who) => world.remove(who)?,
            Self::Revive(who) => world.revive(who)?,
            Self::SetPose(who, position, facing) => world.set_pose(who, position, facing)?,
            Self::SetPosition(who, position) => world.set_position(who, position)?,
            Self::Teleport(who, position) => world.teleport(who, position)?,
            Self::SetLayer(who, layer) => world.set_layer(who, layer)?,
            Self::Apply(who, target, effect) => world.apply(who, target, &effect)?,
            Self::Swing(who, target) => _ = world.swing(who, target)?,
            Self::Cast(who, skill, target) => world.cast(who, skill, target)?,
            Self::Command(who, command) => world.command(who, command)?,
            Self::HandBack(who) => world.hand_back(who)?,
            Self::MakeNoise(noise) => world.make_noise(&noise)?,
            Self::SetVisibility(who, visibility) => world.set_visibility(who, visibility)?,
            Self::SetBodyPoints(who, points) => world.set_body_points(who, points.as_deref())?,
            Self::SetPatrol(who, route) => world.set_patrol(who, &route)?,
            Self::SetDoor(name, is_open) => world.set_door(name, is_open)?,
            Self::AddObstacle(shape, at, facing) => {
                _ = world.add_obstacle(shape.geometry()?, at, facing)?;
            }
            Self::MoveObstacle(obstacle, at, facing) => {
                world.move_obstacle(obstacle, at, facing)?
            }
            Self::RemoveObstacle(obstacle) => world.remove_obstacle(obstacle)?,
            Self::AddLink(def) => world.add_link(&def)?,
            Self::SetHome(who, position, facing) => world.set_home(who, position, facing)?,
        }
        Ok(None)
    }
}
