//! Adding kinds and factions, and changing them in a running world.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::{Call, World};
use crate::error::prechecked;
use crate::kind::Kind;
use crate::{Effect, Entity, Error, FactionId, KindDef, KindId, Name};

impl World {
    /// Checks a kind and adds it. A kind that it summons must have been added before.
    pub fn add_kind(&mut self, name: &str, def: &KindDef) -> Result<KindId, Error> {
        self.record(|| Call::AddKind(name, Box::new(def.clone())));
        def.check()?;
        def.check_summons(|other| other == name || self.kinds.find(other).is_some())?;
        if self.kinds.find(name).is_some() {
            return Err(Error::DuplicateKind(name.to_owned()));
        }
        Arc::make_mut(&mut self.kinds).set(name, def, self.clock, &mut self.sight)
    }

    /// Adds kinds, and replaces those of the same name, all or nothing. Other kinds stay.
    ///
    /// Entities of a replaced kind take on its new values at once. They keep their state, their
    /// enemies and threat, their share of health, their cooldowns, and the phase of the same name.
    pub fn set_kinds<'a>(
        &mut self,
        kinds: impl IntoIterator<Item = (&'a str, &'a KindDef)>,
    ) -> Result<(), Error> {
        let kinds: Vec<_> = kinds.into_iter().collect();
        self.record(|| {
            Call::SetKinds(kinds.iter().map(|&(name, def)| (name, def.clone())).collect())
        });
        let names: BTreeSet<_> = kinds.iter().map(|&(name, _)| name).collect();
        let is_known = |name: &str| names.contains(name) || self.kinds.find(name).is_some();
        let mut checked = BTreeSet::new();
        for &(name, def) in &kinds {
            if !checked.insert(name) {
                return Err(Error::DuplicateKind(name.to_owned()));
            }
            def.check()
                .and_then(|()| def.check_summons(is_known))
                .map_err(|error| Error::in_kind(name, error))?;
        }
        // What fails from here on, such as a body too big for its ground, fails on a copy.
        let mut changed = self.clone();
        changed.replace_kinds(&kinds)?;
        self.replace_with(changed);
        Ok(())
    }

    fn replace_kinds(&mut self, kinds: &[(&str, &KindDef)]) -> Result<(), Error> {
        let mut replaced = BTreeMap::new();
        for &(name, def) in kinds {
            let old = self.kinds.find(name).map(|id| (id, self.kinds[id].clone()));
            if old.as_ref().is_none_or(|(_, old)| old.def != *def) {
                Arc::make_mut(&mut self.kinds).set(name, def, self.clock, &mut self.sight)?;
                replaced.extend(old);
            }
        }
        for entity in self.entities().collect::<Vec<_>>() {
            if let Some(old) = replaced.get(&self.bodies[entity.id].kind) {
                self.refit(entity, old).map_err(|error| Error::in_kind(&old.name, error))?;
            }
        }
        Ok(())
    }

    fn refit(&mut self, entity: Entity, old: &Kind) -> Result<(), Error> {
        let (id, body) = (entity.id, &mut self.bodies[entity.id]);
        let kind = &self.kinds[body.kind];
        let begun = &old.phases[..usize::from(body.phases)];
        let was_in = |name| begun.iter().any(|phase| phase.name == name);
        body.take_on(kind, was_in);
        self.health[entity.index()].scale(old.def.health, kind.def.health);
        prechecked(self.sight.set_profile(id, kind.profile));
        prechecked(self.interest.set_watch(id, kind.watch()));
        self.brain.fit(id, body, kind);

        let (body, is_reshaped) = (*body, kind.shape() != old.shape());
        if self.needs_navmesh(&body) {
            self.navmesh_for(body.kind)?;
        }
        if !body.is_alive() {
            return Ok(());
        }
        if is_reshaped {
            self.land_at_once(id);
            prechecked(self.crowd.remove(id));
            let body = self.bodies[id];
            let position = self.enter_crowd(id, &body)?;
            self.record_pose(id, position, body.facing);
        }
        self.presence.insert(id, &self.bodies[id]);
        self.begin_phases(entity);
        self.update_pace(id);
        Ok(())
    }

    /// The kind named `name`.
    pub fn find_kind(&self, name: &str) -> Result<KindId, Error> {
        self.kinds.find(name).ok_or_else(|| Error::UnknownKindName(name.to_owned()))
    }

    /// The name of a kind.
    pub fn kind_name(&self, kind: KindId) -> Result<&str, Error> {
        Ok(&self.kinds.get(kind)?.name)
    }

    /// The definition of a kind.
    pub fn kind_def(&self, kind: KindId) -> Result<&KindDef, Error> {
        Ok(&self.kinds.get(kind)?.def)
    }

    /// The text of the name of a skill, a phase, an effect or a link. Empty if the world has none.
    pub fn name_text(&self, name: Name) -> &str {
        self.kinds.names.text(name)
    }

    /// The faction named `name`. A faction exists once a kind belongs to it.
    pub fn find_faction(&self, name: &str) -> Result<FactionId, Error> {
        self.kinds.factions.find(name).ok_or_else(|| Error::UnknownFactionName(name.to_owned()))
    }

    /// The name of a faction.
    pub fn faction_name(&self, faction: FactionId) -> Result<&str, Error> {
        self.kinds.factions.name(faction).ok_or(Error::UnknownFaction(faction))
    }

    /// Makes two factions allies, or enemies again.
    pub fn set_allied(&mut self, a: FactionId, b: FactionId, allied: bool) -> Result<(), Error> {
        self.record(|| Call::SetAllied(a, b, allied));
        self.faction_name(a).and(self.faction_name(b))?;
        Arc::make_mut(&mut self.kinds).factions.relations.set_allied(a.0, b.0, allied);
        self.sight.set_factions(&self.kinds.factions.relations);
        self.brain.wake_all();
        Ok(())
    }

    /// Bakes the navmesh for bodies of `kind`, unless it exists. Returns its place in
    /// [`Level::navmeshes`](crate::Level::navmeshes). Spawning a monster does this too.
    pub fn bake_for(&mut self, kind: KindId) -> Result<usize, Error> {
        self.record(|| Call::BakeFor(kind));
        self.navmesh_for(kind)
    }

    pub(super) fn navmesh_for(&mut self, kind: KindId) -> Result<usize, Error> {
        if let Some(index) = self.kinds.get(kind)?.navmesh {
            return Ok(index.into());
        }
        let index = self.level.bake_for(&self.kinds[kind].def)?;
        Arc::make_mut(&mut self.kinds).set_navmesh(kind, index as u8);
        // Its helpers' too, so that no summoning stalls a step.
        for skill in self.kinds[kind].skills.clone() {
            for effect in &skill.def.effects {
                let Effect::Summon { kind: helper, .. } = effect else { continue };
                if let Some(helper) =
                    self.kinds.find(helper).filter(|&helper| self.kinds[helper].has_brain())
                {
                    self.level.bake_for(&self.kinds[helper].def)?;
                }
            }
        }
        Ok(index)
    }
}
