//! From a save to a world. Every value is checked, or worked out anew from those that are.

use std::cmp::Reverse;
use std::sync::Arc;

use aggro_interest::{InterestMemory, Watch};
use aggro_senses::SightMemory;
use aggro_space::Vec3;

use super::World;
use super::save::{Derived, Saved, SavedSenses};
use crate::bodies::{Body, Life};
use crate::clock::Clock;
use crate::conditions::Conditions;
use crate::error::prechecked;
use crate::level::SavedLevel;
use crate::save::{Adoption, SavedKind, check_point};
use crate::skills::Skills;
use crate::{Entity, Error, Event, FactionId, FileError, KindId};

/// The entities whose kind is not what it was when they were saved.
#[derive(Default)]
struct Retuning {
    entities: Vec<Entity>,
    /// The ids that now belong to another faction.
    turncoats: Vec<u32>,
    /// Whether the crowd's idea of some body is out of date.
    has_reshaped: bool,
}

impl World {
    /// A world with this one's level, kinds and settings, in the saved state.
    pub(super) fn resumed(
        &self,
        mut saved: Saved,
        derived: Option<Derived>,
    ) -> Result<Self, Error> {
        self.check_clock(saved.clock)?;
        let mut world = Self::new(self.level.resumed(&saved.level)?, &self.def())?;
        (world.clock, world.seed) = (saved.clock, saved.seed);
        (world.kinds, world.sight) = (Arc::clone(&self.kinds), self.sight.emptied());
        let kinds = Arc::make_mut(&mut world.kinds);
        kinds.forget_navmeshes();
        let adoption = &saved.roster.adopt(kinds, saved.clock, saved.bodies.slots())?;
        world.sight.set_factions(&world.kinds.factions.relations);

        adoption.column(&saved.health)?;
        (world.bodies, world.health) = (saved.bodies.checked()?, saved.health);
        let retuning = world.adopt_bodies(&mut saved.roster.kinds, adoption)?;
        world.brain = self.brain.resumed(saved.brain, (&world.bodies, &world.kinds), adoption)?;
        world.combat = saved.combat.checked(adoption)?;
        world.skills = Skills::resumed(saved.skills, &mut world.bodies, adoption)?;
        world.conditions = Conditions::resumed(saved.conditions, &mut world.bodies, adoption)?;
        world.fates.extend(saved.fates.into_iter().map(Reverse));
        let events = saved.news.iter_mut().chain(&mut saved.landings);
        events.filter_map(Event::name_mut).try_for_each(|name| adoption.name(name))?;
        world.news = saved.news;

        let derived = derived.filter(|_| !retuning.has_reshaped);
        if !world.recall_walking(&saved.level, derived)? {
            world.begin_walking(&saved.level, &saved.landings)?;
        }
        world.recall_senses(saved.senses, retuning.turncoats, adoption)?;
        for who in retuning.entities {
            world.begin_phases(who);
            world.update_pace(who.id);
        }
        Ok(world)
    }

    fn check_clock(&self, saved: Clock) -> Result<(), FileError> {
        let (theirs, ours) = (saved.tick_rate, self.clock.tick_rate);
        if theirs != ours {
            let cause = format!("it was made at {theirs} ticks a second, not {ours}");
            return Err(FileError::Unfit(cause));
        }
        FileError::unless(saved.tick <= Self::MAX_TICKS, "ticks")
    }

    fn adopt_bodies(
        &mut self,
        saved_kinds: &mut [SavedKind],
        adoption: &Adoption,
    ) -> Result<Retuning, Error> {
        let mut phases = saved_kinds.iter_mut().flat_map(|kind| &mut kind.phases);
        phases.try_for_each(|name| adoption.name(name))?;
        let current = |id| (id, SavedKind::of(&self.kinds[id]));
        let successors: Vec<_> =
            saved_kinds.iter().map(|old| self.kinds.find(&old.name).map(current)).collect();
        let mut retuning = Retuning::default();
        for id in 0..adoption.slots as u32 {
            let body = &mut self.bodies[id];
            if body.life == Life::Removed {
                (body.kind, body.faction, body.phases) = (KindId(0), FactionId(0), 0);
                continue;
            }
            let index = usize::from(body.kind.0);
            let old = saved_kinds.get(index).ok_or_else(|| FileError::unsound("kinds"))?;
            let missing = || FileError::Unfit(format!("there is no kind named `{}`", old.name));
            let (kind, new) = successors[index].as_ref().ok_or_else(missing)?;
            let begun = old.phases.get(..body.phases.into());
            let begun = begun.ok_or_else(|| FileError::unsound("phases"))?;
            let health = &mut self.health[id as usize];
            FileError::unless(health.is_sound(old.health, body.is_alive()), "health")?;
            health.scale(old.health, new.health);

            adoption.faction(&mut body.faction)?;
            retuning.turncoats.extend((body.faction != self.kinds[*kind].faction).then_some(id));
            body.kind = *kind;
            body.take_on(&self.kinds[*kind], |name| begun.contains(&name));
            retuning.has_reshaped |= old.shape != new.shape;
            if old.tuning != new.tuning && body.is_alive() {
                retuning.entities.push(self.bodies.entity(id));
            }
        }
        Ok(retuning)
    }

    /// Takes on the saved navmeshes and crowd. Returns whether they were of use.
    fn recall_walking(
        &mut self,
        saved: &SavedLevel,
        derived: Option<Derived>,
    ) -> Result<bool, Error> {
        let Some((meshes, crowd)) = derived else { return Ok(false) };
        let Some(meshes) = self.level.recall_meshes(saved, meshes) else { return Ok(false) };
        self.level.put_back_obstacles(saved)?;
        self.level.use_meshes(saved, meshes);
        self.crowd = crowd;
        self.simd_level.into_iter().for_each(|level| self.crowd.set_simd_level(level));
        for id in 0..self.bodies.slots() as u32 {
            self.bodies[id].is_crossing = self.crowd.crossing(id).is_some();
            let body = self.bodies[id];
            if body.life != Life::Removed && self.needs_navmesh(&body) {
                self.navmesh_for(body.kind)?;
            }
        }
        Ok(true)
    }

    /// Makes the navmeshes and the crowd anew. Monsters find new paths in the next step.
    fn begin_walking(&mut self, saved: &SavedLevel, landings: &[Event]) -> Result<(), Error> {
        self.level.rebake(saved)?;
        for &landing in landings {
            let Event::LinkEnded { who, to, .. } = landing else { continue };
            check_point(to)?;
            if !self.bodies.find(who)?.host_moved {
                self.bodies[who.id].position = to;
            }
            self.news.push(landing);
        }
        for id in 0..self.bodies.slots() as u32 {
            self.bodies[id].is_crossing = false;
            let body = self.bodies[id];
            if body.is_alive() {
                let placed = self.enter_crowd(id, &body);
                let refuse = |error| Error::in_kind(&self.kinds[body.kind].name, error);
                self.bodies[id].position = placed.map_err(refuse)?;
                self.update_pace(id);
            }
        }
        // Only now, so that a monster whom an obstacle has left no ground still has its place.
        self.level.put_back_obstacles(saved)
    }

    fn recall_senses(
        &mut self,
        saved: SavedSenses,
        turncoats: Vec<u32>,
        adoption: &Adoption,
    ) -> Result<(), FileError> {
        let SavedSenses { mut seen, mut fading, mut removed, postures, watched, lingering } = saved;
        adoption.ids(seen.iter().flat_map(|pair| [pair.0, pair.1]))?;
        adoption.ids(fading.iter().map(|showing| showing.0).chain(removed.iter().copied()))?;
        let factions = seen.iter_mut().map(|pair| &mut pair.2);
        for number in factions.chain(fading.iter_mut().map(|showing| &mut showing.1)) {
            let mut faction = FactionId(*number);
            adoption.faction(&mut faction)?;
            *number = faction.0;
        }
        for Entity { id, .. } in self.bodies.entities() {
            let body = &self.bodies[id];
            let profile = self.kinds[body.kind].profile;
            prechecked(self.sight.insert(id, profile, body.layer, body.position, body.facing));
            prechecked(self.sight.set_visibility(id, body.visibility));
            prechecked(self.sight.set_blind(id, !body.is_alive()));
            if body.is_alive() {
                self.presence.insert(id, body);
            }
        }
        removed.extend(turncoats);
        let memory = SightMemory { seen, fading, removed, postures };
        self.sight.recall(&memory).map_err(FileError::damaged)?;
        self.recall_interest(watched, lingering, adoption)
    }

    /// Goes back to the last step, and then makes the changes that the host has made since.
    fn recall_interest(
        &mut self,
        watched: Vec<(u32, Vec3, u32, Option<[f32; 2]>)>,
        lingering: Vec<(u32, u32)>,
        adoption: &Adoption,
    ) -> Result<(), FileError> {
        adoption.ids(watched.iter().map(|entity| entity.0))?;
        let watch = |[range, leave_range]: [f32; 2]| Watch { range, leave_range };
        let entities =
            watched.into_iter().map(|(id, at, layer, ranges)| (id, at, layer, ranges.map(watch)));
        let memory = InterestMemory { entities: entities.collect(), lingering };
        self.interest.recall(&memory).map_err(FileError::damaged)?;
        for id in 0..adoption.slots as u32 {
            let Body { position, layer, kind, life, .. } = self.bodies[id];
            if life == Life::Removed {
                // It may have come and gone between two steps.
                _ = self.interest.remove(id);
            } else if self.interest.set_position(id, position).is_ok() {
                prechecked(self.interest.set_layer(id, layer));
                prechecked(self.interest.set_watch(id, self.kinds[kind].watch()));
            } else {
                prechecked(self.interest.insert(id, position, layer, self.kinds[kind].watch()));
            }
        }
        Ok(())
    }
}
