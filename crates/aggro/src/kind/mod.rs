//! Kinds: checked once, with their times in ticks and their defaults filled in.

mod check;
mod check_skills;
mod def;
mod faction;
mod names;
mod skill_def;
mod stats;

use std::collections::BTreeMap;
use std::ops::Index;
use std::sync::Arc;

use aggro_interest::Watch;
use aggro_senses::{Profile, ProfileDef, Sight, View};

pub(crate) use check::{AMOUNT, DISTANCE, INTERVAL, SECONDS, check_body_points, check_body_size};
pub use def::{AttackDef, BrainDef, InterestDef, KindDef, Reaction, SightDef};
pub use faction::FactionId;
pub(crate) use faction::FactionTable;
pub use names::Name;
use names::Names;
pub use skill_def::{Aim, AreaDef, AttackChange, Effect, Interruption, PhaseDef, SkillDef};
pub(crate) use stats::{Attack, Phase, Skill, Stats};

use crate::bodies::{Body, put};
use crate::clock::{Clock, Time};
use crate::{Error, InvalidValue};

const MAX_KINDS: usize = 1 << 16;

/// A kind of one [`World`](crate::World).
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, serde::Deserialize,
)]
pub struct KindId(pub(crate) u16);

#[derive(Clone)]
pub(crate) struct Kind {
    pub name: String,
    pub def: KindDef,
    pub faction: FactionId,
    pub profile: Profile,
    /// Its place among the level's navmeshes, once it has needed one.
    pub navmesh: Option<u8>,
    pub eye_height: f32,
    pub health_bar_time: Time,
    /// The default one if the kind has no brain.
    pub brain: BrainDef,
    stats: Stats,
    pub phases: Vec<Phase>,
    pub skills: Vec<Arc<Skill>>,
}

impl Kind {
    pub fn has_brain(&self) -> bool {
        self.def.brain.is_some()
    }

    /// All that the crowd knows of it, but for its speed.
    pub fn shape(&self) -> (f32, f32, f32, bool) {
        (self.def.radius, self.def.height, self.def.turn_rate, self.has_brain())
    }

    pub fn is_armed(&self) -> bool {
        self.def.attack.is_some()
    }

    /// Its numbers once `phases` of its phases have begun.
    pub fn stats(&self, phases: u8) -> &Stats {
        phases.checked_sub(1).map_or(&self.stats, |last| &self.phases[usize::from(last)].stats)
    }

    pub fn skill(&self, name: Name) -> Option<&Arc<Skill>> {
        self.skills.iter().find(|skill| skill.name == name)
    }

    /// Its sight, if it takes time to notice what it sees.
    pub fn gradual_sight(&self) -> Option<&SightDef> {
        self.def.sight.as_ref().filter(|sight| sight.notice_time > 0.0)
    }

    pub fn watch(&self) -> Option<Watch> {
        let &InterestDef { range, leave_range } = self.def.interest.as_ref()?;
        Some(Watch { range, leave_range: leave_range.unwrap_or(range) })
    }

    /// Fails unless the kind `has` the table named `part`.
    pub fn require(&self, part: &'static str, has: bool) -> Result<(), Error> {
        if has { Ok(()) } else { Err(Error::KindLacks { kind: self.name.clone(), part }) }
    }
}

#[derive(Clone, Default)]
pub(crate) struct Kinds {
    kinds: Vec<Kind>,
    by_name: BTreeMap<String, KindId>,
    pub factions: FactionTable,
    pub names: Names,
}

impl Kinds {
    /// Adds a checked kind, or replaces the one of that name.
    pub fn set(
        &mut self,
        name: &str,
        def: &KindDef,
        clock: Clock,
        sight: &mut Sight,
    ) -> Result<KindId, Error> {
        let next = u16::try_from(self.kinds.len()).ok().map(KindId);
        let id =
            self.find(name).or(next).ok_or(Error::TooMany { what: "kinds", limit: MAX_KINDS })?;
        let faction = self.factions.find_or_add(def.faction())?;
        let profile = sight
            .add_profile(&profile_def(def, faction, clock))
            .map_err(|error| InvalidValue::new("sight", format_args!("was refused: {error}")))?;
        def.brain.iter().for_each(|brain| self.factions.widen_senses(faction, brain));
        let names = &mut self.names;
        let kind = Kind {
            name: name.to_owned(),
            def: def.clone(),
            faction,
            profile,
            navmesh: None,
            eye_height: def.eye_height(),
            health_bar_time: clock.duration(def.health_bar_time),
            brain: def.brain.clone().unwrap_or_default(),
            stats: Stats::new(def, clock),
            phases: Phase::all_of(def, clock, names),
            skills: def
                .skills
                .iter()
                .map(|skill| Arc::new(Skill::new(skill, def, names)))
                .collect(),
        };
        put(&mut self.kinds, id.0.into(), kind);
        self.by_name.insert(name.to_owned(), id);
        Ok(id)
    }

    pub fn find(&self, name: &str) -> Option<KindId> {
        self.by_name.get(name).copied()
    }

    pub fn ids(&self) -> impl ExactSizeIterator<Item = KindId> + use<> {
        (0..self.kinds.len()).map(|index| KindId(index as u16))
    }

    pub fn get(&self, id: KindId) -> Result<&Kind, Error> {
        self.kinds.get(usize::from(id.0)).ok_or(Error::UnknownKind(id))
    }

    pub fn stats(&self, body: &Body) -> &Stats {
        self[body.kind].stats(body.phases)
    }

    /// In the order of their ids.
    pub fn iter(&self) -> impl Iterator<Item = &Kind> {
        self.kinds.iter()
    }

    /// The number for a name. Only a new one makes a copy of kinds that a snapshot shares.
    pub fn intern(self: &mut Arc<Self>, text: &str) -> Name {
        self.names.find(text).unwrap_or_else(|| Arc::make_mut(self).names.find_or_add(text))
    }

    pub fn forget_navmeshes(&mut self) {
        self.kinds.iter_mut().for_each(|kind| kind.navmesh = None);
    }

    pub fn set_navmesh(&mut self, id: KindId, navmesh: u8) {
        self.kinds[usize::from(id.0)].navmesh = Some(navmesh);
    }
}

impl Index<KindId> for Kinds {
    type Output = Kind;

    fn index(&self, id: KindId) -> &Kind {
        &self.kinds[usize::from(id.0)]
    }
}

fn profile_def(def: &KindDef, faction: FactionId, clock: Clock) -> ProfileDef {
    ProfileDef {
        faction: faction.0,
        view: def.sight.as_ref().map(|sight| View {
            range: sight.range,
            fov: sight.fov,
            lose_range: sight.lose_range.unwrap_or(sight.range),
            lose_fov: sight.lose_fov.unwrap_or(sight.fov),
            near_range: sight.near_range,
            eye_height: def.eye_height(),
        }),
        body_points: def.body_points(),
        hide_ticks: clock.duration(def.hide_delay).ticks() as u32,
    }
}
