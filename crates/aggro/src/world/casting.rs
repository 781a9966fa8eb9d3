//! Beginning, finishing and breaking off casts.

use std::mem;
use std::sync::Arc;

use aggro_nav::Goal;
use aggro_space::LineTest;

use super::{Call, World, surroundings};
use crate::kind::Skill;
use crate::skills::{Cast, Request, Spellwork, check_target};
use crate::{Aim, Area, Effect, Entity, Error, Event, Interruption, Name, Refusal};

/// A cast under way.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Casting {
    /// The skill.
    pub skill: Name,
    /// Whom it is aimed at.
    pub target: Entity,
    /// Where it will strike, if it has an area.
    pub area: Option<Area>,
    /// The whole cast time, in seconds.
    pub seconds: f64,
    /// How far it has got, from 0 to 1.
    pub progress: f64,
}

impl World {
    /// Has an entity use one of its own skills on `target`, or fails with the condition that does
    /// not hold. The next step begins the cast, or reports [`Event::Missed`] if the line is blocked.
    ///
    /// A skill with [`Aim::Caster`] goes to `who`, whatever `target` is. Any other may be aimed at
    /// anyone, friend or foe.
    pub fn cast(&mut self, who: Entity, skill: &str, target: Entity) -> Result<(), Error> {
        self.record(|| Call::Cast(who, skill, target));
        let found = self.skill_of(who, skill)?;
        self.bodies.find(target)?;
        let around = surroundings!(self, self.level.rays());
        let caster = around.actor(who.id);
        let aimed = self.skills.check_caster(caster, found).and_then(|()| match found.def.target {
            _ if self.skills.has_request(who.id) => Err(Refusal::Casting),
            Aim::Caster => Ok(who),
            _ => check_target(caster, found, target).map(|()| target),
        });
        let target =
            aimed.map_err(|refusal| Error::SkillRefused { skill: skill.to_owned(), refusal })?;
        self.skills.request(Request { who, skill: found.name, target });
        Ok(())
    }

    /// The seconds that are left of a skill's cooldown or opening delay, or 0.
    pub fn cooldown_of(&self, who: Entity, skill: &str) -> Result<f64, Error> {
        let ready_at = self.skills.ready_at(who.id, self.skill_of(who, skill)?.name);
        Ok(self.clock.seconds(ready_at.since(self.clock.now())))
    }

    fn skill_of(&self, who: Entity, skill: &str) -> Result<&Arc<Skill>, Error> {
        let kind = &self.kinds[self.bodies.find(who)?.kind];
        let unknown = || Error::UnknownSkill { kind: kind.name.clone(), skill: skill.to_owned() };
        self.kinds.names.find(skill).and_then(|name| kind.skill(name)).ok_or_else(unknown)
    }

    /// The cast that an entity is in the middle of.
    pub fn cast_of(&self, who: Entity) -> Result<Option<Casting>, Error> {
        self.bodies.find(who)?;
        Ok(self.skills.cast(who.id).map(|Cast { skill, target, area, began_at, ends_at }| {
            let seconds = self.clock.seconds(ends_at.since(began_at));
            let progress =
                (self.clock.seconds(self.clock.now().since(began_at)) / seconds).min(1.0);
            Casting { skill, target, area, seconds, progress }
        }))
    }

    pub(super) fn begin_casts(&mut self, lines: &dyn LineTest) {
        let (monsters, work) = (&self.scratch.thoughts.casters, &mut self.scratch.spellwork);
        let requests = self.skills.requests.len();
        if requests + monsters.len() == 0 {
            return;
        }
        self.skills.gather_wishes(monsters, &self.brain, &surroundings!(self, lines), work);
        for index in 0..self.scratch.spellwork.wishes.len() {
            let (request, line) = self.scratch.spellwork.wishes[index];
            let has_begun =
                self.scratch.spellwork.lines.allows(line) && self.begin_cast(request, lines);
            if !has_begun && !self.is_own_wish(request.who.id) {
                self.news.push(Event::Missed { who: request.who, target: request.target });
            }
        }
    }

    fn is_own_wish(&self, id: u32) -> bool {
        self.scratch.thoughts.casters.binary_search(&id).is_ok()
    }

    /// An earlier wish of the same caster, or the rest of the tick, may have come in between.
    fn begin_cast(
        &mut self,
        Request { who, skill, target }: Request,
        lines: &dyn LineTest,
    ) -> bool {
        let around = surroundings!(self, lines);
        let caster = around.actor(who.id);
        let is_ready = |skill: &&Arc<Skill>| self.skills.check_caster(caster, skill).is_ok();
        let Some(skill) = caster.kind.skill(skill).filter(is_ready) else { return false };
        if self.bodies.opponent(caster.body, target).is_none() {
            return false;
        }
        let cast = self.skills.begin(caster, skill, target);
        self.bodies[who.id].is_casting = true;
        if cast.ends_at > cast.began_at {
            self.news.push(Event::Cast { who, skill: cast.skill, target });
            let at = self.bodies[who.id].position;
            self.set_goal(
                who.id,
                match cast.area {
                    _ if target == who => Goal::None,
                    Some(area) => Goal::Point { at, facing: Some(area.direction) },
                    None => Goal::Face(target.id),
                },
            );
        }
        true
    }

    pub(super) fn finish_casts(&mut self, lines: &dyn LineTest) {
        if !self.skills.is_anyone_casting() {
            return;
        }
        let mut work = mem::take(&mut self.scratch.spellwork);
        self.skills.gather_endings(&surroundings!(self, lines), &mut work);
        for &id in &work.endings {
            // An earlier cast of this tick may have killed or stunned the caster.
            let Some(cast) = self.skills.cast(id) else { continue };
            let body = &self.bodies[id];
            let has_target =
                cast.area.is_some() || self.bodies.opponent(body, cast.target).is_some();
            match self.kinds[body.kind].skill(cast.skill).filter(|_| has_target).cloned() {
                Some(skill) => self.finish_cast(self.bodies.entity(id), &skill, cast, &work),
                None => self.break_off_cast(id),
            }
        }
        self.scratch.spellwork = work;
    }

    fn finish_cast(&mut self, who: Entity, skill: &Skill, cast: Cast, work: &Spellwork) {
        self.end_cast(who.id);
        self.news.push(Event::Skill { who, skill: skill.name, target: cast.target });
        if cast.area.is_none() && work.reached_by(who.id).next().is_none() {
            return self.news.push(Event::Missed { who, target: cast.target });
        }
        for effect in &skill.def.effects {
            if matches!(effect, Effect::Summon { .. }) {
                self.affect(who, who, effect, Some(skill.name));
                continue;
            }
            for id in work.reached_by(who.id) {
                let is_hostile = self
                    .kinds
                    .factions
                    .are_hostile(self.bodies[who.id].faction, self.bodies[id].faction);
                if cast.area.is_none() || is_hostile != matches!(effect, Effect::Heal(_)) {
                    self.affect(who, self.bodies.entity(id), effect, Some(skill.name));
                }
            }
        }
    }

    /// What the cast under way is broken off by, if there is one.
    pub(super) fn interruption_of(&self, id: u32) -> Option<Interruption> {
        let skill = self.kinds[self.bodies[id].kind].skill(self.skills.cast(id)?.skill)?;
        Some(skill.def.interrupted_by)
    }

    pub(super) fn break_off_cast(&mut self, id: u32) {
        if let Some(cast) = self.end_cast(id).filter(|cast| cast.ends_at > cast.began_at) {
            self.news.push(Event::Interrupted { who: self.bodies.entity(id), skill: cast.skill });
        }
    }

    fn end_cast(&mut self, id: u32) -> Option<Cast> {
        let cast = self.skills.end(id)?;
        self.bodies[id].is_casting = false;
        if cast.ends_at > cast.began_at {
            self.set_goal(id, Goal::None);
        }
        Some(cast)
    }

    /// Starts the opening delays of a monster that has entered a fight.
    pub(super) fn open_fight(&mut self, id: u32) {
        for skill in self.kinds[self.bodies[id].kind]
            .skills
            .iter()
            .filter(|skill| skill.def.opening_delay > 0.0)
        {
            self.skills.hold_back(id, skill.name, self.clock.after(skill.def.opening_delay));
        }
    }
}
