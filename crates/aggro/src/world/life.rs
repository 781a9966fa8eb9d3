//! Death and what follows it, resets, and summoned helpers.

use std::cmp::Reverse;

use aggro_space::{PLACING_RANGE, Vec3, Vec3Swizzles};

use super::{Call, SpawnDef, World};
use crate::bodies::{Body, Life};
use crate::brain::{Contact, Pose};
use crate::chance::direction;
use crate::clock::Time;
use crate::error::prechecked;
use crate::{Entity, Error, Event, KindId, Reason, State};

/// Seconds that the corpse of a helper stays, unless its kind says otherwise.
const HELPER_CORPSE_TIME: f64 = 5.0;

/// What is to become of an entity.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, serde::Serialize, serde::Deserialize)]
pub(super) enum Fate {
    /// Only if it has not been revived since it died at this time.
    Respawn(Time),
    Decay(Time),
    Dismissal,
}

impl World {
    /// Brings a dead entity back to life, fully reset: a monster at home, any other where it lies.
    /// The living are left as they are.
    pub fn revive(&mut self, who: Entity) -> Result<(), Error> {
        self.record(|| Call::Revive(who));
        let (id, mut body) = (who.id, *self.bodies.find(who)?);
        if body.is_alive() {
            return Ok(());
        }
        let Pose { position, facing } =
            self.brain.mind(id).map_or(Pose::of(&body), |mind| mind.home);
        (body.position, body.facing) = (position, facing);
        let position = self.enter_crowd(id, &body)?;
        (self.bodies[id].life, self.bodies[id].visibility) = (Life::Alive, 1.0);
        self.record_pose(id, position, facing);
        self.bodies.forget_stride(id);
        self.presence.insert(id, &self.bodies[id]);
        // It is seen anew, which also wakes the monsters that fell asleep facing its corpse.
        prechecked(self.sight.remove(id));
        prechecked(self.sight.insert(
            id,
            self.kinds[body.kind].profile,
            body.layer,
            position,
            facing,
        ));
        self.brain.fit(id, &self.bodies[id], &self.kinds[body.kind]);
        self.brain.mind_mut(id).into_iter().for_each(|mind| mind.reset());
        self.recover(id);
        self.news.push(Event::Respawned { who });
        self.brain.force(who, (State::Idle, Reason::Respawn), self.clock.now(), &mut self.news);
        Ok(())
    }

    pub(super) fn kill(&mut self, who: Entity, by: Entity) {
        self.leave_the_living(who.id);
        self.bodies[who.id].life = Life::Dead;
        prechecked(self.sight.set_blind(who.id, true));
        self.news.push(Event::Died { who, by });
        self.brain.force(who, (State::Dead, Reason::Killed), self.clock.now(), &mut self.news);

        let (kind, now) = (&self.kinds[self.bodies[who.id].kind], self.clock.now());
        let is_helper = self.skills.casters.get(who.id).is_some_and(|caster| caster.is_helper);
        let corpse_time = kind.def.corpse_time.or(is_helper.then_some(HELPER_CORPSE_TIME));
        let decay = corpse_time.map(|seconds| (seconds, Fate::Decay(now)));
        if let Some((seconds, fate)) =
            decay.or(kind.brain.respawn.map(|seconds| (seconds, Fate::Respawn(now))))
        {
            self.fates.push(Reverse((self.clock.after(seconds), who, fate)));
        }
    }

    /// Corpses are seen and watched, but not noticed, and nobody walks round them.
    pub(super) fn leave_the_living(&mut self, id: u32) {
        self.land_at_once(id);
        self.break_off_cast(id);
        self.conditions.clear(id);
        self.bodies[id].is_stunned = false;
        self.brain.stop(id);
        self.presence.remove(id);
        prechecked(self.crowd.remove(id));
    }

    /// Takes a monster out of everyone's reach, until it recovers.
    pub(super) fn evade(&mut self, id: u32) {
        self.bodies[id].life = Life::Evading;
        self.conditions.clear(id);
        self.dismiss_helpers(id);
        self.update_pace(id);
    }

    /// Gives an entity back its health, its phases and its skills.
    pub(super) fn recover(&mut self, id: u32) {
        (self.bodies[id].life, self.bodies[id].phases) = (Life::Alive, 0);
        self.set_health(id, self.kinds[self.bodies[id].kind].def.health);
        self.dismiss_helpers(id);
        self.skills.casters.get_mut(id).into_iter().for_each(|caster| caster.cooldowns.clear());
        self.update_pace(id);
    }

    /// They go at the start of the next step, so that this step's events stay whole.
    pub(super) fn dismiss_helpers(&mut self, id: u32) {
        let helpers =
            self.skills.casters.get_mut(id).into_iter().flat_map(|caster| caster.helpers.drain(..));
        self.fates
            .extend(helpers.map(|helper| Reverse((self.clock.now(), helper, Fate::Dismissal))));
    }

    pub(super) fn meet_fates(&mut self) {
        while let Some(&Reverse((_, who, fate))) =
            self.fates.peek().filter(|next| next.0.0 <= self.clock.now())
        {
            self.fates.pop();
            let Some(body) = self.bodies.get(who) else { continue };
            let died_at = (!body.is_alive()).then(|| self.health[who.index()].changed_at());
            match fate {
                Fate::Respawn(time) | Fate::Decay(time) if died_at != Some(time) => {}
                Fate::Respawn(_) => {
                    // An obstacle may stand on its home for a while.
                    let retry = self.revive(who).is_err().then(|| self.clock.after(1.0));
                    self.fates.extend(retry.map(|time| Reverse((time, who, fate))));
                }
                Fate::Decay(_) | Fate::Dismissal => {
                    self.news.push(Event::Removed { who });
                    prechecked(self.remove(who));
                }
            }
        }
    }

    pub(super) fn summon(&mut self, by: Entity, kind: &str, count: u32, most: u32) {
        let (Some(kind), summoner) = (self.kinds.find(kind), self.bodies[by.id]) else { return };
        let distance = self.kinds[summoner.kind].def.radius + self.kinds[kind].def.radius + 0.5;
        self.skills
            .casters
            .entry(by.id)
            .helpers
            .retain(|&helper| self.bodies.get(helper).is_some());
        for index in 0..count.min(self.skills.room_for_helpers(by.id, most, &self.bodies)) {
            let offset = direction(index as f32 / count as f32) * distance;
            let position = self.step_aside(&summoner, kind, Vec3::new(offset.x, 0.0, offset.y));
            let def = SpawnDef {
                facing: summoner.facing,
                layer: summoner.layer,
                host_moved: !self.level.has_ground(),
                ..SpawnDef::new(kind, position)
            };
            // With no ground nearby, or a full world, nobody comes.
            let Ok(who) = self.add_body(&def) else { return };
            self.skills.casters.entry(who.id).is_helper = true;
            self.skills.casters.entry(by.id).helpers.push(who);
            self.news.push(Event::Summoned { who, by });
            if let Some(&enemy) = self.brain.mind(by.id).and_then(|mind| mind.quarry()) {
                let (entity, at, time) = (enemy.entity, enemy.known_at, self.clock.now());
                self.brain.provoke(
                    who.id,
                    Contact { entity, at, time, cause: Reason::Summoned },
                    0.0,
                    true,
                );
            }
        }
    }

    /// The spot at `offset` from a body, or short of it where a wall is in the way of `kind`.
    fn step_aside(&mut self, body: &Body, kind: KindId, offset: Vec3) -> Vec3 {
        let aim = body.position + offset;
        let walks = self.kinds[kind].has_brain() && self.level.has_ground();
        let navmesh = walks.then(|| self.navmesh_for(kind).ok()).flatten();
        let walked = navmesh.map(|index| &self.level.navmeshes()[index]).and_then(|navmesh| {
            let start = navmesh.nearest(body.position, PLACING_RANGE)?;
            Some(navmesh.slide(start, aim.xz()).position)
        });
        walked.unwrap_or(aim)
    }
}
