//! What the brain and the skills may read of the world.

use std::ops::Deref;

use aggro_nav::{Crowd, NavMesh, NavPoint, Progress};
use aggro_senses::Sight;
use aggro_space::{Blocks, LineTest, PLACING_RANGE, Vec3};

use crate::Entity;
use crate::bodies::{Bodies, Body};
use crate::chance::{Draw, chance};
use crate::clock::{Clock, Time};
use crate::health::Health;
use crate::kind::{Kind, Kinds, Stats};
use crate::line_batch::{LineBatch, Ticket};
use crate::presence::Presence;

/// What any thread may read.
pub(crate) struct Facts<'a> {
    pub clock: Clock,
    pub seed: u64,
    pub kinds: &'a Kinds,
    pub bodies: &'a Bodies,
    pub health: &'a [Health],
    pub presence: &'a Presence,
    pub sight: &'a Sight,
    pub crowd: &'a Crowd,
    pub navmeshes: &'a [NavMesh],
}

/// The facts and the line tests, which only the thread that steps may use.
pub(crate) struct Surroundings<'a> {
    pub facts: Facts<'a>,
    pub lines: &'a dyn LineTest,
}

impl<'a> Deref for Surroundings<'a> {
    type Target = Facts<'a>;

    fn deref(&self) -> &Facts<'a> {
        &self.facts
    }
}

/// One entity in its surroundings.
#[derive(Clone, Copy)]
pub(crate) struct Actor<'a> {
    pub id: u32,
    pub body: &'a Body,
    pub kind: &'a Kind,
    pub stats: &'a Stats,
    pub around: &'a Facts<'a>,
}

impl Facts<'_> {
    pub fn actor(&self, id: u32) -> Actor<'_> {
        let body = &self.bodies[id];
        let kind = &self.kinds[body.kind];
        Actor { id, body, kind, stats: kind.stats(body.phases), around: self }
    }
}

impl Surroundings<'_> {
    pub fn test(&self, batch: &mut LineBatch, blocks: Blocks) {
        batch.run(self.sight, self.lines, blocks);
    }
}

impl<'a> Actor<'a> {
    pub fn entity(self) -> Entity {
        Entity { id: self.id, generation: self.body.generation }
    }

    pub fn now(self) -> Time {
        self.around.clock.now()
    }

    pub fn after(self, seconds: f64) -> Time {
        self.around.clock.after(seconds)
    }

    /// Whether `seconds` have passed since `then`.
    pub fn is_past(self, then: Time, seconds: f64) -> bool {
        self.now() >= then && self.now().since(then) >= self.around.clock.duration(seconds)
    }

    pub fn chance(self, draw: Draw) -> f32 {
        chance(self.around.seed, self.id, self.around.clock, draw)
    }

    pub fn health_share(self) -> f64 {
        self.around.health[self.id as usize].value() / self.kind.def.health
    }

    pub fn eye(self) -> Vec3 {
        self.body.position + Vec3::Y * self.kind.eye_height
    }

    pub fn ask_for_line(self, target: u32, lines: &mut LineBatch) -> Ticket {
        lines.ask(self.eye(), target, self.around.bodies[target].position)
    }

    pub fn is_hostile_to(self, other: &Body) -> bool {
        self.around.kinds.factions.are_hostile(self.body.faction, other.faction)
    }

    /// Whether its attack reaches `target`, with `slack` metres to spare.
    pub fn reaches(self, target: &Body, slack: f32) -> bool {
        self.body.reaches(target, self.stats.attack.range + slack, self.touch(target) + slack)
    }

    /// Whether `target` is within `range`, or touches it.
    pub fn is_within(self, target: &Body, range: f32) -> bool {
        self.body.reaches(target, range, self.touch(target))
    }

    /// The distance between the centres at which the two bodies meet.
    fn touch(self, other: &Body) -> f32 {
        self.kind.def.radius + self.around.kinds[other.kind].def.radius
    }

    /// Whether it is in reach of a body, or can walk to a spot that is.
    pub fn can_get_to(self, id: u32, slack: f32) -> bool {
        let Facts { bodies, crowd, navmeshes, .. } = self.around;
        let reach = || self.stats.attack.range.max(self.touch(&bodies[id]));
        self.reaches(&bodies[id], slack)
            || (self.stats.speed > 0.0 && crowd.can_reach(self.id, id, reach(), navmeshes))
    }

    /// Whether it has got as near to its last goal as it can.
    pub fn has_arrived(self) -> bool {
        self.stats.speed == 0.0 || self.around.crowd.progress(self.id) == Some(Progress::Arrived)
    }

    /// Its navmesh, and the point of it at `position`.
    pub fn ground_at(self, position: Vec3) -> Option<(&'a NavMesh, NavPoint)> {
        let navmesh = &self.around.navmeshes[usize::from(self.kind.navmesh?)];
        Some((navmesh, navmesh.nearest(position, PLACING_RANGE)?))
    }
}
