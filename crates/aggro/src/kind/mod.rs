//! Kinds: checked once, with their times in ticks and their defaults filled in.

mod check;
mod def;
mod faction;

use std::collections::BTreeMap;
use std::ops::Index;

use aggro_interest::Watch;
use aggro_senses::{Profile, ProfileDef, Sight, View};

pub(crate) use check::AMOUNT;
pub use def::{AttackDef, BrainDef, InterestDef, KindDef, SightDef};
pub use faction::FactionId;
pub(crate) use faction::FactionTable;

use crate::clock::{Clock, Time};
use crate::{Error, InvalidValue};

const MAX_KINDS: usize = 1 << 16;

/// A kind of one [`World`](crate::World).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct KindId(pub(crate) u16);

#[derive(Clone)]
pub(crate) struct Kind {
    pub name: String,
    pub def: KindDef,
    pub faction: FactionId,
    pub profile: Profile,
    pub eye_height: f32,
    pub body_points: Vec<f32>,
    pub health_bar_time: Time,
    /// A kind without an attack has the default one here, for the distance that it follows at.
    pub attack: Attack,
    pub brain: Temper,
}

#[derive(Clone)]
pub(crate) struct Attack {
    pub range: f32,
    pub slack: f32,
    pub damage: f64,
    pub interval: Time,
    pub windup: Time,
}

/// The settings of a brain.
#[derive(Clone)]
pub(crate) struct Temper {
    pub aggro_range: f32,
    pub leash_range: f32,
    pub give_up: Time,
    pub evades: bool,
}

impl Kind {
    pub fn has_brain(&self) -> bool {
        self.def.brain.is_some()
    }

    pub fn is_armed(&self) -> bool {
        self.def.attack.is_some()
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
}

impl Kinds {
    pub fn add(
        &mut self,
        name: &str,
        def: &KindDef,
        clock: Clock,
        sight: &mut Sight,
    ) -> Result<KindId, Error> {
        def.check()?;
        if self.find(name).is_some() {
            return Err(Error::DuplicateKind(name.to_owned()));
        }
        let id = u16::try_from(self.kinds.len())
            .map_err(|_| Error::TooMany { what: "kinds", limit: MAX_KINDS })?;
        let faction = self.factions.find_or_add(def.faction())?;
        let profile = sight
            .add_profile(&profile_def(def, faction, clock))
            .map_err(|error| InvalidValue::new("sight", format_args!("was refused: {error}")))?;
        self.factions
            .widen_aggro(faction, def.brain.as_ref().map_or(0.0, |brain| brain.aggro_range));
        let attack = def.attack.clone().unwrap_or_default();
        let brain = def.brain.clone().unwrap_or_default();
        self.kinds.push(Kind {
            name: name.to_owned(),
            def: def.clone(),
            faction,
            profile,
            eye_height: def.eye_height(),
            body_points: def.body_points(),
            health_bar_time: clock.duration(def.health_bar_time),
            attack: Attack {
                range: attack.range,
                slack: attack.slack,
                damage: attack.damage,
                interval: clock.duration(attack.interval),
                windup: clock.duration(attack.windup),
            },
            brain: Temper {
                aggro_range: brain.aggro_range,
                leash_range: brain.leash_range,
                give_up: clock.duration(brain.give_up),
                evades: brain.evade,
            },
        });
        self.by_name.insert(name.to_owned(), KindId(id));
        Ok(KindId(id))
    }

    pub fn find(&self, name: &str) -> Option<KindId> {
        self.by_name.get(name).copied()
    }

    pub fn get(&self, id: KindId) -> Result<&Kind, Error> {
        self.kinds.get(usize::from(id.0)).ok_or(Error::UnknownKind(id))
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
