//! Skills and phases as a designer writes them.

use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize};

use super::Reaction;

/// Something that an entity can do besides its attack. A monster uses the first that it can.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct SkillDef {
    /// Its name, unique within the kind.
    pub name: String,
    /// Whom a monster aims it at. Default: its target.
    pub target: Aim,
    /// The farthest that this one may be, in metres; for `self`, the monster's target. Default: 20.
    pub range: f32,
    /// The nearest that it may be. Default: 0.
    pub min_range: f32,
    /// Whether it needs a clear line. Default: true.
    pub line: bool,
    /// The caster's share of health must be at most this. Default: 1.
    pub below: f64,
    /// The target's share of health must be at most this; for `self`, the monster's target's.
    /// Default: 1.
    pub target_below: f64,
    /// The phase from which it can be used.
    pub phase: Option<String>,
    /// The phase from which it can no longer be used.
    pub until_phase: Option<String>,
    /// Seconds from the start of one cast to the start of the next. Default: 5.
    pub cooldown: f64,
    /// Seconds into a fight before a monster first uses it. Default: 0.
    pub opening_delay: f64,
    /// Seconds for which the caster stands before the effects come. Default: 0.
    pub cast_time: f64,
    /// What breaks off a cast. Default: a stun or an `interrupt`.
    pub interrupted_by: Interruption,
    /// With an area, the effects go to everyone in it.
    pub area: Option<AreaDef>,
    /// What it does, in order.
    pub effects: Vec<Effect>,
}

impl Default for SkillDef {
    fn default() -> Self {
        Self {
            name: String::new(),
            target: Aim::Enemy,
            range: 20.0,
            min_range: 0.0,
            line: true,
            below: 1.0,
            target_below: 1.0,
            phase: None,
            until_phase: None,
            cooldown: 5.0,
            opening_delay: 0.0,
            cast_time: 0.0,
            interrupted_by: Interruption::Stun,
            area: None,
            effects: Vec::new(),
        }
    }
}

/// Whom a monster aims a skill at.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Aim {
    /// Its target.
    Enemy,
    /// Any one of its enemies.
    RandomEnemy,
    /// The ally with the smallest share of health, who may be the monster itself.
    Ally,
    /// The monster itself.
    #[serde(rename = "self")]
    Caster,
}

/// What breaks off a cast, besides death.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Interruption {
    /// Nothing. The caster cannot be stunned while it casts.
    Nothing,
    /// A stun, or [`Effect::Interrupt`].
    Stun,
    /// Those, and any damage.
    Damage,
}

/// A circle round the target, or a cone from the caster toward it. It is fixed when the cast begins.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct AreaDef {
    /// In metres.
    pub radius: f32,
    /// Makes it a cone, of this full angle in degrees.
    pub angle: Option<f32>,
}

impl AreaDef {
    /// A circle.
    pub fn new(radius: f32) -> Self {
        Self { radius, angle: None }
    }
}

/// What a skill, or the host, does to a target. In an area, `Heal` goes to the caster's allies,
/// `Summon` happens once, and the others go to its enemies.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
#[non_exhaustive]
pub enum Effect {
    /// Takes this much health.
    Damage(f64),
    /// Gives up to this much health. What is given is threat with each monster that lists the target.
    Heal(f64),
    /// Stops the target from moving, striking and casting for this many seconds.
    Stun(f64),
    /// Slows the target. Of several slows the strongest counts.
    Slow {
        /// The share of its speed that is left.
        factor: f32,
        /// How long it lasts.
        seconds: f64,
    },
    /// Deals damage again and again. The same skill from the same caster only prolongs it.
    DamageOverTime {
        /// Health taken each time.
        damage: f64,
        /// Seconds before each time.
        interval: f64,
        /// How long it lasts.
        seconds: f64,
    },
    /// Raises the caster to a monster's top threat, and holds it for this many seconds.
    Taunt(f64),
    /// Adds to the caster's threat with a monster. Below 0 it takes away, down to 0.
    Threat(f64),
    /// Breaks off the target's cast.
    Interrupt,
    /// Brings helpers to the caster's side. They go when it evades or respawns.
    Summon {
        /// The name of their kind.
        kind: String,
        /// How many come at once.
        #[serde(deserialize_with = "whole")]
        count: u32,
        /// The most living helpers that the caster may have. Default: 10.
        #[serde(default = "default_most_summons", deserialize_with = "whole")]
        most: u32,
    },
    /// Only reported, by this name, for the host to carry out.
    Host(String),
}

/// A count, which a text may give as `2` or `2.0`.
fn whole<'de, D: Deserializer<'de>>(from: D) -> Result<u32, D::Error> {
    if !from.is_human_readable() {
        return u32::deserialize(from);
    }
    let number = f64::deserialize(from)?;
    let refuse =
        || D::Error::custom(format_args!("must be a whole number, 0 or more, but is {number}"));
    Some(number as u32).filter(|&whole| f64::from(whole) == number).ok_or_else(refuse)
}

fn default_most_summons() -> u32 {
    10
}

/// A stage of a fight. What it sets holds from then on, and the rest stays as it was.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PhaseDef {
    /// Its name, unique within the kind.
    pub name: String,
    /// It begins when health falls to this share of the maximum.
    pub below: f64,
    /// A new walking speed.
    pub speed: Option<f32>,
    /// A new share of the damage dealt to it that it takes.
    pub damage_taken: Option<f64>,
    /// Changes to the attack.
    pub attack: Option<AttackChange>,
    /// New reactions.
    pub reactions: Option<Vec<Reaction>>,
}

/// New values for some fields of an [`AttackDef`](crate::AttackDef).
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[expect(missing_docs, reason = "the fields are those of `AttackDef`")]
pub struct AttackChange {
    pub range: Option<f32>,
    pub damage: Option<f64>,
    pub interval: Option<f64>,
    pub windup: Option<f64>,
    pub slack: Option<f32>,
}
