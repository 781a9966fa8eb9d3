//! What the host can ask between steps.

use aggro_senses::{Explanation, SightError};
use aggro_space::{LineTest, Vec3};

use super::{Crossing, World};
use crate::bodies::Life;
use crate::brain::Mind;
use crate::{Awareness, Entity, Error, FactionId, InvalidValue, KindId, Name, Reason, State};

/// All that is needed to draw and animate an entity.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Status {
    /// What it is.
    pub kind: KindId,
    /// Whose side it is on.
    pub faction: FactionId,
    /// The layer that it is on.
    pub layer: u32,
    /// Whether it was spawned with [`host_moved`](crate::SpawnDef::host_moved).
    pub host_moved: bool,
    /// Its feet.
    pub position: Vec3,
    /// Where it looks, with length 1.
    pub facing: Vec3,
    /// Metres a second on the ground plane in the last tick, whoever moved it.
    pub speed: f32,
    /// The health that it has.
    pub health: f64,
    /// The health to show in a bar. It slides to `health`, and affects nothing.
    pub health_bar: f64,
    /// Whether its health has reached 0.
    pub dead: bool,
    /// Its state, if it is a monster.
    pub state: Option<State>,
    /// Why it last changed its state.
    pub reason: Option<Reason>,
    /// Its home, if it is a monster.
    pub home: Option<Vec3>,
    /// The enemy that it is after.
    pub target: Option<Entity>,
    /// Whether that enemy is in reach, with a clear line.
    pub in_reach: bool,
    /// Whether it has given up, and is untouchable until it is home.
    pub evading: bool,
    /// How far it has got in noticing an enemy, if it has `sight.notice_time`.
    pub awareness: Awareness,
    /// The meter behind `awareness`, from 0 to 1.
    pub awareness_meter: f32,
    /// Whether some monster lists it as an enemy.
    pub in_combat: bool,
    /// The last of its phases that has begun.
    pub phase: Option<Name>,
    /// Whether it can neither move, strike nor cast. Stopping a body that it moves is up to the host.
    pub stunned: bool,
    /// The share of its speed that stuns and slows leave it, for a host that moves it.
    pub speed_factor: f32,
    /// The link that it is on. It then neither strikes nor casts.
    pub link: Option<Crossing>,
    /// Whether it is a monster that costs nothing until something comes near.
    pub asleep: bool,
}

/// How a monster wants to move, for a host that moves it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Steering {
    /// Where it is going, for a host with its own navigation. `None` means stand still.
    pub goal: Option<Vec3>,
    /// The velocity that follows the navmesh and avoids other bodies, in metres a second. With no
    /// navmesh it points straight at the goal.
    pub velocity: Vec3,
    /// Where it wants to look. It turns at `turn_rate`, whatever facing the host reports.
    pub facing: Vec3,
}

impl World {
    /// All entities, the dead too, by rising index.
    pub fn entities(&self) -> impl Iterator<Item = Entity> {
        self.bodies.entities()
    }

    /// How many entities there are.
    pub fn entity_count(&self) -> usize {
        self.bodies.count()
    }

    /// Whether `entity` is in the world, alive or dead.
    pub fn contains(&self, entity: Entity) -> bool {
        self.bodies.get(entity).is_some()
    }

    /// All kinds, in the order in which they were added.
    pub fn kinds(&self) -> impl ExactSizeIterator<Item = KindId> + use<> {
        self.kinds.ids()
    }

    /// Whether two factions are allies. A faction is its own ally.
    pub fn are_allied(&self, a: FactionId, b: FactionId) -> bool {
        !self.kinds.factions.are_hostile(a, b)
    }

    /// The feet of an entity.
    pub fn position(&self, entity: Entity) -> Result<Vec3, Error> {
        Ok(self.bodies.find(entity)?.position)
    }

    /// The pose, health and state of an entity.
    pub fn status(&self, entity: Entity) -> Result<Status, Error> {
        let body = self.bodies.find(entity)?;
        let (health, now) = (&self.health[entity.index()], self.clock.now());
        let mind = self.brain.mind(entity.id);
        let meter = mind.map(Mind::awareness).unwrap_or_default();
        Ok(Status {
            kind: body.kind,
            faction: body.faction,
            layer: body.layer,
            host_moved: body.host_moved,
            position: body.position,
            facing: body.facing,
            speed: self.bodies.stride_length(entity.id, now) * self.clock.tick_rate as f32,
            health: health.value(),
            health_bar: health.shown(now, self.kinds[body.kind].health_bar_time),
            dead: body.life == Life::Dead,
            state: mind.map(|mind| mind.state),
            reason: mind.and_then(|mind| mind.reason),
            home: mind.map(|mind| mind.home.position),
            target: mind.and_then(|mind| mind.target),
            in_reach: mind.is_some_and(|mind| mind.in_reach),
            evading: body.life == Life::Evading,
            awareness: meter.level,
            awareness_meter: meter.value,
            in_combat: self.brain.ledger.is_listed(entity.id),
            phase: self.kinds[body.kind].phases[..body.phases.into()]
                .last()
                .map(|phase| phase.name),
            stunned: body.is_stunned,
            speed_factor: self.conditions.speed_factor(entity.id),
            link: self.crossing(entity.id),
            asleep: self.brain.is_asleep(entity.id),
        })
    }

    pub(super) fn mind_of(&self, entity: Entity) -> Result<&Mind, Error> {
        let kind = &self.kinds[self.bodies.find(entity)?.kind];
        self.brain
            .mind(entity.id)
            .ok_or_else(|| Error::KindLacks { kind: kind.name.clone(), part: "brain" })
    }

    /// How a monster wanted to move in the last step.
    pub fn steering(&self, entity: Entity) -> Result<Steering, Error> {
        let body = self.bodies.find(entity)?;
        self.mind_of(entity)?;
        Ok(Steering {
            goal: self.crowd.destination(entity.id),
            velocity: self.crowd.velocity(entity.id).unwrap_or(Vec3::ZERO),
            facing: self.crowd.facing(entity.id).unwrap_or(body.facing),
        })
    }

    /// The targets of its sight: the enemies that `who` saw in the last step.
    pub fn targets_of(&self, who: Entity) -> Result<impl Iterator<Item = Entity>, Error> {
        self.bodies.find(who)?;
        Ok(self.sight.targets_of(who.id).map(|id| self.bodies.entity(id)))
    }

    /// Whether `faction` sees `who`, or did less than its `hide_delay` ago.
    pub fn is_revealed(&self, who: Entity, faction: FactionId) -> Result<bool, Error> {
        self.bodies.find(who)?;
        Ok(self.sight.is_revealed(who.id, faction.0))
    }

    /// The share of the body points of `target` that `who` has in view, from 0 to 1.
    pub fn exposure(&self, who: Entity, target: Entity) -> Result<f32, Error> {
        self.exposure_with(who, target, self.level.rays())
    }

    /// Like [`Self::exposure`], for a world that is stepped with [`Self::step_with`].
    pub fn exposure_with(
        &self,
        who: Entity,
        target: Entity,
        lines: &dyn LineTest,
    ) -> Result<f32, Error> {
        self.bodies.find(who).and(self.bodies.find(target))?;
        self.sight.exposure(who.id, target.id, lines).map_err(sight_error)
    }

    /// Why `who` sees `target` from where both now stand, or which test fails, with its numbers.
    pub fn explain_sight(&self, who: Entity, target: Entity) -> Result<Explanation, Error> {
        self.explain_sight_with(who, target, self.level.rays())
    }

    /// Like [`Self::explain_sight`], for a world that is stepped with [`Self::step_with`].
    pub fn explain_sight_with(
        &self,
        who: Entity,
        target: Entity,
        lines: &dyn LineTest,
    ) -> Result<Explanation, Error> {
        self.bodies.find(who).and(self.bodies.find(target))?;
        self.sight.explain(who.id, target.id, lines).map_err(sight_error)
    }

    /// The view cone of `who` as a polygon on the ground, clipped by the walls.
    pub fn view_outline(&self, who: Entity) -> Result<Vec<Vec3>, Error> {
        self.view_outline_with(who, self.level.rays())
    }

    /// Like [`Self::view_outline`], for a world that is stepped with [`Self::step_with`].
    pub fn view_outline_with(&self, who: Entity, lines: &dyn LineTest) -> Result<Vec<Vec3>, Error> {
        let kind = &self.kinds[self.bodies.find(who)?.kind];
        kind.require("sight", kind.def.sight.is_some())?;
        self.sight.outline(who.id, lines).map_err(sight_error)
    }

    /// The entities in the area of interest of `who`, as of the last step.
    pub fn subjects_of(&self, who: Entity) -> Result<Vec<Entity>, Error> {
        self.bodies.find(who)?;
        Ok(self.interest.subjects_of(who.id).map(|id| self.bodies.entity(id)).collect())
    }

    /// The entities that have `who` in their area of interest, as of the last step.
    pub fn watchers_of(&self, who: Entity) -> Result<Vec<Entity>, Error> {
        self.bodies.find(who)?;
        Ok(self.interest.watchers_of(who.id).map(|id| self.bodies.entity(id)).collect())
    }
}

fn sight_error(error: SightError) -> Error {
    InvalidValue::new("who", format_args!("was refused: {error}")).into()
}
