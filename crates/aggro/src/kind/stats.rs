//! The numbers that a phase can change, worked out for each phase in advance.

use std::ops::Range;

use smallvec::SmallVec;

use super::{AttackDef, KindDef, Name, Names, PhaseDef, Reaction, SkillDef};
use crate::clock::{Clock, Time};

#[derive(Clone)]
pub(crate) struct Stats {
    pub speed: f32,
    pub damage_taken: f64,
    /// A kind without an attack has the default one here, for the distance that it follows at.
    pub attack: Attack,
    /// The reactions that take turns. Never empty.
    pub stances: SmallVec<[Reaction; 8]>,
    pub calls: bool,
}

#[derive(Clone)]
pub(crate) struct Attack {
    pub range: f32,
    pub slack: f32,
    pub damage: f64,
    pub interval: Time,
    pub windup: Time,
}

#[derive(Clone)]
pub(crate) struct Phase {
    pub name: Name,
    pub below: f64,
    pub stats: Stats,
}

pub(crate) struct Skill {
    pub name: Name,
    pub def: SkillDef,
    /// The numbers of begun phases with which it can be used.
    pub phases: Range<usize>,
}

impl Stats {
    pub fn new(def: &KindDef, clock: Clock) -> Self {
        let attack = def.attack.clone().unwrap_or_default();
        let reactions = def.brain.as_ref().map_or(&[][..], |brain| &brain.reactions);
        let mut stances: SmallVec<_> =
            reactions.iter().copied().filter(|&reaction| reaction != Reaction::Call).collect();
        if stances.is_empty() {
            stances.push(Reaction::Attack);
        }
        Self {
            speed: def.speed,
            damage_taken: def.damage_taken,
            attack: Attack {
                range: attack.range,
                slack: attack.slack,
                damage: attack.damage,
                interval: clock.duration(attack.interval),
                windup: clock.duration(attack.windup),
            },
            stances,
            calls: reactions.contains(&Reaction::Call),
        }
    }
}

impl Phase {
    pub fn all_of(def: &KindDef, clock: Clock, names: &mut Names) -> Vec<Self> {
        let mut changed = def.clone();
        let compile = |phase: &PhaseDef| {
            phase.apply_to(&mut changed);
            let (name, stats) = (names.find_or_add(&phase.name), Stats::new(&changed, clock));
            Self { name, below: phase.below, stats }
        };
        def.phases_in_order().into_iter().map(compile).collect()
    }
}

impl Skill {
    pub fn new(def: &SkillDef, kind: &KindDef, names: &mut Names) -> Self {
        Self { name: names.find_or_add(&def.name), def: def.clone(), phases: kind.phases_of(def) }
    }
}

impl KindDef {
    /// By falling health, which is the order in which they begin.
    fn phases_in_order(&self) -> Vec<&PhaseDef> {
        let mut phases: Vec<_> = self.phases.iter().collect();
        phases.sort_by(|a, b| b.below.total_cmp(&a.below));
        phases
    }

    pub(super) fn phases_of(&self, skill: &SkillDef) -> Range<usize> {
        let phases = self.phases_in_order();
        let number = |name: &Option<String>| {
            phases
                .iter()
                .position(|phase| Some(&phase.name) == name.as_ref())
                .map(|index| index + 1)
        };
        number(&skill.phase).unwrap_or(0)..number(&skill.until_phase).unwrap_or(usize::MAX)
    }
}

impl PhaseDef {
    pub(super) fn apply_to(&self, kind: &mut KindDef) {
        kind.speed = self.speed.unwrap_or(kind.speed);
        kind.damage_taken = self.damage_taken.unwrap_or(kind.damage_taken);
        if let (Some(change), Some(attack)) = (&self.attack, &mut kind.attack) {
            *attack = AttackDef {
                range: change.range.unwrap_or(attack.range),
                damage: change.damage.unwrap_or(attack.damage),
                interval: change.interval.unwrap_or(attack.interval),
                windup: change.windup.unwrap_or(attack.windup),
                slack: change.slack.unwrap_or(attack.slack),
            };
        }
        if let (Some(reactions), Some(brain)) = (&self.reactions, &mut kind.brain) {
            brain.reactions.clone_from(reactions);
        }
    }
}
