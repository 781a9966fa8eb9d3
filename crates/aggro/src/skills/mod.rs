//! Skills: cooldowns, casts under way, and whom a finished cast reaches.

mod area;
mod readiness;
mod saved;

use aggro_space::{Blocks, IdSet, Vec3};

pub use area::Area;
pub use readiness::Refusal;
pub(crate) use readiness::check_target;
pub(crate) use saved::SavedSkills;

use crate::bodies::{Bodies, Life};
use crate::brain::Brain;
use crate::clock::Time;
use crate::kind::Skill;
use crate::line_batch::{LineBatch, Ticket};
use crate::sparse::Sparse;
use crate::surroundings::{Actor, Surroundings};
use crate::{Entity, Name};

/// Metres that a target may move beyond a skill's range while it is cast.
const CAST_SLACK: f32 = 1.0;

#[derive(Clone, Copy, serde::Serialize, serde::Deserialize)]
pub(crate) struct Cast {
    pub skill: Name,
    pub target: Entity,
    pub area: Option<Area>,
    pub began_at: Time,
    pub ends_at: Time,
}

#[derive(Default, serde::Serialize, serde::Deserialize, educe::Educe)]
#[educe(Clone)]
pub(crate) struct Caster {
    /// When each skill can next be used. One that is not listed is ready.
    pub cooldowns: Vec<(Name, Time)>,
    pub cast: Option<Cast>,
    pub helpers: Vec<Entity>,
    pub is_helper: bool,
}

/// A wish to cast.
#[derive(Clone, Copy, serde::Serialize, serde::Deserialize)]
pub(crate) struct Request {
    pub who: Entity,
    pub skill: Name,
    pub target: Entity,
}

#[derive(Default, educe::Educe)]
#[educe(Clone)]
pub(crate) struct Skills {
    pub casters: Sparse<Caster>,
    casting: IdSet,
    /// The host's, for the next step.
    pub requests: Vec<Request>,
    requesters: IdSet,
}

/// The scratch of this stage, and its results.
#[derive(Clone, Default)]
pub(crate) struct Spellwork {
    /// Requests that hold if their line is clear, each caster's in the order of its preference.
    pub wishes: Vec<(Request, Option<Ticket>)>,
    /// The casts that are complete, or have lost their target.
    pub endings: Vec<u32>,
    /// A caster, and a body that its cast reaches if the line is clear; by caster.
    reached: Vec<(u32, u32, Option<Ticket>)>,
    found: Vec<u32>,
    pub lines: LineBatch,
}

impl Skills {
    pub fn cast(&self, id: u32) -> Option<Cast> {
        self.casters.get(id)?.cast
    }

    pub fn is_anyone_casting(&self) -> bool {
        self.casting.iter().next().is_some()
    }

    /// Takes the host's wish for the next step, one for each caster.
    pub fn request(&mut self, request: Request) {
        self.requesters.insert(request.who.id);
        self.requests.push(request);
    }

    pub fn has_request(&self, id: u32) -> bool {
        self.requesters.contains(id)
    }

    pub fn ready_at(&self, id: u32, skill: Name) -> Time {
        let cooldowns = self.casters.get(id).map_or(&[][..], |caster| &caster.cooldowns);
        cooldowns.iter().find(|(name, _)| *name == skill).map_or(Time::default(), |&(_, at)| at)
    }

    /// Keeps a skill from being used before `until`.
    pub fn hold_back(&mut self, id: u32, skill: Name, until: Time) {
        let cooldowns = &mut self.casters.entry(id).cooldowns;
        match cooldowns.iter_mut().find(|(name, _)| *name == skill) {
            Some((_, at)) => *at = until.max(*at),
            None => cooldowns.push((skill, until)),
        }
    }

    pub fn room_for_helpers(&self, id: u32, most: u32, bodies: &Bodies) -> u32 {
        let Some(caster) = self.casters.get(id) else { return most };
        let living = caster.helpers.iter().filter(|&&helper| bodies.is_alive(helper)).count();
        if caster.is_helper { 0 } else { most.saturating_sub(living as u32) }
    }

    /// Lists the host's requests and what each of `monsters` could cast, and tests their lines.
    pub fn gather_wishes(
        &mut self,
        monsters: &[u32],
        brain: &Brain,
        around: &Surroundings,
        work: &mut Spellwork,
    ) {
        self.requests.iter().for_each(|request| self.requesters.remove(request.who.id));
        work.wishes.clear();
        work.lines.clear();
        for request in self.requests.drain(..).filter(|request| around.bodies.is_alive(request.who))
        {
            let caster = around.actor(request.who.id);
            if let Some(skill) = caster.kind.skill(request.skill) {
                work.wish(caster, skill, request.target);
            }
        }
        for &id in monsters {
            let (caster, Some(mind)) = (around.actor(id), brain.mind(id)) else { continue };
            for skill in &caster.kind.skills {
                if let Ok(target) = self.check_monster(caster, mind, skill) {
                    work.wish(caster, skill, target);
                }
            }
        }
        around.test(&mut work.lines, Blocks::ATTACK);
    }

    pub fn begin(&mut self, caster: Actor, skill: &Skill, target: Entity) -> Cast {
        let area =
            skill.def.area.map(|def| Area::new(def, caster.body, &caster.around.bodies[target.id]));
        let (began_at, ends_at) = (caster.now(), caster.after(skill.def.cast_time));
        let cast = Cast { skill: skill.name, target, area, began_at, ends_at };
        self.hold_back(caster.id, skill.name, caster.after(skill.def.cooldown));
        self.casters.entry(caster.id).cast = Some(cast);
        self.casting.insert(caster.id);
        cast
    }

    pub fn end(&mut self, id: u32) -> Option<Cast> {
        self.casting.remove(id);
        self.casters.get_mut(id)?.cast.take()
    }

    /// Finds the casts that end in this tick, and whom they reach.
    pub fn gather_endings(&self, around: &Surroundings, work: &mut Spellwork) {
        work.endings.clear();
        work.reached.clear();
        work.lines.clear();
        for id in self.casting.iter() {
            let (caster, Some(cast)) = (around.actor(id), self.cast(id)) else { continue };
            let has_target =
                cast.area.is_some() || around.bodies.opponent(caster.body, cast.target).is_some();
            let skill = caster.kind.skill(cast.skill).filter(|_| has_target);
            match skill {
                Some(_) if cast.ends_at > caster.now() => continue,
                Some(skill) => work.find_reached(caster, skill, cast),
                None => {}
            }
            work.endings.push(id);
        }
        around.test(&mut work.lines, Blocks::ATTACK);
    }
}

impl Spellwork {
    fn wish(&mut self, caster: Actor, skill: &Skill, target: Entity) {
        let line = line_for(caster, skill, target.id, &mut self.lines);
        self.wishes.push((Request { who: caster.entity(), skill: skill.name, target }, line));
    }

    fn find_reached(&mut self, caster: Actor, skill: &Skill, cast: Cast) {
        let around = caster.around;
        let Some(area) = cast.area else {
            if caster.is_within(&around.bodies[cast.target.id], skill.def.range + CAST_SLACK) {
                let line = line_for(caster, skill, cast.target.id, &mut self.lines);
                self.reached.push((caster.id, cast.target.id, line));
            }
            return;
        };
        for faction in around.kinds.factions.all() {
            around.presence.visit((caster.body.layer, faction), area.center, area.radius, |id| {
                if around.bodies[id].life == Life::Alive
                    && area.contains(around.bodies[id].position)
                {
                    self.found.push(id);
                }
            });
        }
        self.found.sort_unstable();
        // From near the ground, so that a giant's blast does not start above the ceiling.
        let origin = area.center + Vec3::Y * caster.kind.eye_height.min(1.0);
        for id in self.found.drain(..) {
            let line = self.lines.ask(origin, id, around.bodies[id].position);
            self.reached.push((caster.id, id, Some(line)));
        }
    }

    /// The bodies that the finished cast of `caster` reaches, by id.
    pub fn reached_by(&self, caster: u32) -> impl Iterator<Item = u32> {
        let first = self.reached.partition_point(|&(id, ..)| id < caster);
        let own = self.reached[first..].iter().take_while(move |&&(id, ..)| id == caster);
        own.filter(|&&(.., line)| self.lines.allows(line)).map(|&(_, body, _)| body)
    }
}

/// Asks for the line that a skill needs, if it needs one.
pub(crate) fn line_for(
    caster: Actor,
    skill: &Skill,
    target: u32,
    lines: &mut LineBatch,
) -> Option<Ticket> {
    (skill.def.line && target != caster.id).then(|| caster.ask_for_line(target, lines))
}
