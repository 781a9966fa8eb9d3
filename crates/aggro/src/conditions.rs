//! Effects that last: stuns, slows and damage over time.

use aggro_space::IdSet;

use crate::bodies::Bodies;
use crate::clock::{Clock, Time};
use crate::kind::{AMOUNT, INTERVAL};
use crate::save::Adoption;
use crate::sparse::Sparse;
use crate::{Entity, FileError, Name};

#[derive(Clone, Copy, serde::Serialize, serde::Deserialize)]
pub(crate) enum Harm {
    Stun,
    Slow { factor: f32 },
    Damage { damage: f64, interval: Time, next_at: Time },
}

#[derive(Clone, Copy, serde::Serialize, serde::Deserialize)]
pub(crate) struct Condition {
    pub harm: Harm,
    pub source: Entity,
    /// None if the host did it.
    pub skill: Option<Name>,
    pub ends_at: Time,
}

/// What the conditions did in one tick.
#[derive(Clone, Default)]
pub(crate) struct Symptoms {
    /// The source, the sufferer, and the damage.
    pub damage: Vec<(Entity, u32, f64)>,
    /// Those who are rid of a condition.
    pub relieved: Vec<u32>,
    sufferers: Vec<u32>,
}

#[derive(Default, educe::Educe)]
#[educe(Clone)]
pub(crate) struct Conditions {
    lists: Sparse<Vec<Condition>>,
    sufferers: IdSet,
}

impl Conditions {
    pub fn add(&mut self, id: u32, new: Condition) {
        self.sufferers.insert(id);
        let list = self.lists.entry(id);
        let is_renewed = |old: &&mut Condition| match (old.harm, new.harm) {
            (Harm::Stun, Harm::Stun) => true,
            (Harm::Slow { factor: a }, Harm::Slow { factor: b }) => a == b,
            (
                Harm::Damage { damage: a, interval: i, .. },
                Harm::Damage { damage: b, interval: j, .. },
            ) => (old.source, old.skill, a, i) == (new.source, new.skill, b, j),
            _ => false,
        };
        // The old beat is kept, or renewing faster than the interval would never deal damage.
        match list.iter_mut().find(is_renewed) {
            Some(old) => old.ends_at = old.ends_at.max(new.ends_at),
            None => list.push(new),
        }
    }

    pub fn clear(&mut self, id: u32) {
        self.sufferers.remove(id);
        self.lists.get_mut(id).into_iter().for_each(Vec::clear);
    }

    pub fn of(&self, id: u32) -> &[Condition] {
        self.lists.get(id).map_or(&[], Vec::as_slice)
    }

    pub fn is_stunned(&self, id: u32) -> bool {
        self.of(id).iter().any(|condition| matches!(condition.harm, Harm::Stun))
    }

    pub fn speed_factor(&self, id: u32) -> f32 {
        let factor = |condition: &Condition| match condition.harm {
            Harm::Stun => 0.0,
            Harm::Slow { factor } => factor,
            Harm::Damage { .. } => 1.0,
        };
        self.of(id).iter().map(factor).fold(1.0, f32::min)
    }

    pub fn advance(&mut self, now: Time, symptoms: &mut Symptoms) {
        symptoms.sufferers.extend(self.sufferers.iter());
        for id in symptoms.sufferers.drain(..) {
            let list = self.lists.entry(id);
            for Condition { harm, source, ends_at, .. } in list.iter_mut() {
                let Harm::Damage { damage, interval, next_at } = harm else { continue };
                while *next_at <= now.min(*ends_at) {
                    symptoms.damage.push((*source, id, *damage));
                    *next_at = *next_at + *interval;
                }
            }
            if list.extract_if(.., |condition| condition.ends_at <= now).count() > 0 {
                symptoms.relieved.push(id);
                self.sufferers.set(id, !list.is_empty());
            }
        }
    }
}

/// For saves.
impl Conditions {
    pub fn saved(&self) -> Vec<(u32, Vec<Condition>)> {
        self.sufferers.iter().map(|id| (id, self.of(id).to_vec())).collect()
    }

    pub fn resumed(
        saved: Vec<(u32, Vec<Condition>)>,
        bodies: &mut Bodies,
        adoption: &Adoption,
    ) -> Result<Self, FileError> {
        let mut conditions = Self::default();
        for (id, mut list) in saved {
            adoption.ids([id])?;
            let mut skills = list.iter_mut().flat_map(|condition| &mut condition.skill);
            skills.try_for_each(|skill| adoption.name(skill))?;
            let is_sound = list.iter().all(|condition| condition.is_sound(adoption.clock));
            FileError::unless(is_sound && bodies[id].is_alive(), "conditions")?;
            conditions.sufferers.insert(id);
            *conditions.lists.entry(id) = list;
            bodies[id].is_stunned = conditions.is_stunned(id);
        }
        Ok(conditions)
    }
}

impl Condition {
    fn is_sound(&self, clock: Clock) -> bool {
        match self.harm {
            Harm::Stun => true,
            Harm::Slow { factor } => (0.0..=1.0).contains(&factor),
            Harm::Damage { damage, interval, next_at } => {
                AMOUNT.contains(&damage)
                    && interval >= clock.duration(*INTERVAL.start())
                    && clock.now().since(next_at) <= Time::TICK
            }
        }
    }
}
