//! The ranges and cross-references of skills and phases.

use std::collections::BTreeSet;

use super::check::{AMOUNT, Checked, DISTANCE, INTERVAL, SECONDS, SHARE, check_limits};
use super::{Effect, KindDef, PhaseDef, SkillDef};
use crate::error::{InvalidValue, check_range};

/// The most skills, phases, effects or reactions in one list.
pub(super) const MAX_LIST: usize = 100;

impl KindDef {
    pub(super) fn check_phases_and_skills(&self) -> Checked {
        check_names("phase", self.phases.iter().map(|phase| &phase.name))?;
        check_names("skill", self.skills.iter().map(|skill| &skill.name))?;
        check_each("phase", &self.phases, |phase| self.check_phase(phase))?;
        check_each("skill", &self.skills, |skill| self.check_skill(skill))
    }

    /// Fails if a skill summons a kind that is not `known`.
    #[doc(hidden)]
    pub fn check_summons(&self, is_known: impl Fn(&str) -> bool) -> Checked {
        let check = |effect: &Effect| match effect {
            Effect::Summon { kind, .. } if !is_known(kind) => {
                Err(InvalidValue::new("summon.kind", format_args!("names no kind: `{kind}`")))
            }
            _ => Ok(()),
        };
        check_each("skill", &self.skills, |skill| check_each("effects", &skill.effects, check))
    }

    fn check_phase(&self, phase: &PhaseDef) -> Checked {
        if !(phase.below > 0.0 && phase.below < 1.0) {
            let problem = format!("must be a share between 0 and 1, but is {}", phase.below);
            return Err(InvalidValue::new("below", problem));
        }
        if phase.attack.is_some() && self.attack.is_none() {
            return Err(InvalidValue::new(
                "attack",
                "changes an attack that the kind does not have",
            ));
        }
        if let Some(reactions) = &phase.reactions {
            if self.brain.is_none() {
                return Err(InvalidValue::new("reactions", "needs a kind with a `brain`"));
            }
            check_each("reactions", reactions, |_| Ok(()))?;
        }
        let mut changed = self.clone();
        phase.apply_to(&mut changed);
        changed.check_stats()
    }

    fn check_skill(&self, skill: &SkillDef) -> Checked {
        check_limits(("min_range", skill.min_range), ("range", Some(skill.range)), DISTANCE)?;
        check_range("below", skill.below, SHARE)?;
        check_range("target_below", skill.target_below, SHARE)?;
        check_range("cooldown", skill.cooldown, SECONDS)?;
        check_range("opening_delay", skill.opening_delay, SECONDS)?;
        check_range("cast_time", skill.cast_time, SECONDS)?;
        self.check_phase_name("phase", &skill.phase)?;
        self.check_phase_name("until_phase", &skill.until_phase)?;
        if self.phases_of(skill).is_empty() {
            return Err(InvalidValue::new("until_phase", "must begin after `phase`"));
        }
        if let Some(area) = skill.area {
            check_range("area.radius", area.radius, DISTANCE)?;
            check_range("area.angle", area.angle.unwrap_or(0.0), 0.0..=360.0)?;
        }
        check_each("effects", &skill.effects, Effect::check)
    }

    fn check_phase_name(&self, key: &str, name: &Option<String>) -> Checked {
        let known: Vec<_> = self.phases.iter().map(|phase| &phase.name).collect();
        match name {
            Some(name) if !known.contains(&name) => {
                let problem =
                    format!("names no phase of this kind: `{name}` is not among {known:?}");
                Err(InvalidValue::new(key, problem))
            }
            _ => Ok(()),
        }
    }
}

impl Effect {
    /// Finds the first number that is out of its range.
    pub fn check(&self) -> Checked {
        match *self {
            Self::Damage(amount) => check_range("damage", amount, AMOUNT),
            Self::Heal(amount) => check_range("heal", amount, AMOUNT),
            Self::Stun(seconds) => check_range("stun", seconds, SECONDS),
            Self::Taunt(seconds) => check_range("taunt", seconds, SECONDS),
            Self::Threat(amount) => check_range("threat", amount, -AMOUNT.end()..=*AMOUNT.end()),
            Self::Slow { factor, seconds } => {
                check_range("slow.factor", factor, 0.0..=1.0)?;
                check_range("slow.seconds", seconds, SECONDS)
            }
            Self::DamageOverTime { damage, interval, seconds } => {
                check_range("damage_over_time.damage", damage, AMOUNT)?;
                check_range("damage_over_time.interval", interval, INTERVAL)?;
                check_range("damage_over_time.seconds", seconds, interval..=*SECONDS.end())
            }
            Self::Summon { count, most, .. } => {
                check_range("summon.most", most, 1..=1000)?;
                check_range("summon.count", count, 1..=most)
            }
            Self::Interrupt | Self::Host(_) => Ok(()),
        }
    }
}

/// Checks the items of the list at `key`, and puts the item's place in front of an error's key.
pub(super) fn check_each<T>(key: &str, items: &[T], check: impl Fn(&T) -> Checked) -> Checked {
    if items.len() > MAX_LIST {
        let problem = format!("may have at most {MAX_LIST} entries, but has {}", items.len());
        return Err(InvalidValue::new(key, problem));
    }
    items.iter().enumerate().try_for_each(|(index, item)| {
        check(item)
            .map_err(|error| InvalidValue { key: format!("{key}.{index}.{}", error.key), ..error })
    })
}

fn check_names<'a>(key: &str, names: impl Iterator<Item = &'a String>) -> Checked {
    let mut used = BTreeSet::new();
    for (index, name) in names.enumerate() {
        let problem = match (name.is_empty(), used.insert(name)) {
            (true, _) => "is missing".to_owned(),
            (_, false) => format!("is `{name}`, like an earlier one"),
            _ => continue,
        };
        return Err(InvalidValue::new(&format!("{key}.{index}.name"), problem));
    }
    Ok(())
}
