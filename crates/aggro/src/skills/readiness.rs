//! Whether a skill can be used, and on whom. The tick and `explain` both ask here.

use super::Skills;
use crate::bodies::{Life, is_within};
use crate::brain::Mind;
use crate::chance::Draw;
use crate::kind::Skill;
use crate::surroundings::Actor;
use crate::{Aim, Effect, Entity, State};

/// Why a skill cannot be used now.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant describes its fields")]
pub enum Refusal {
    /// The caster is dead or evading.
    #[error("it is dead or evading")]
    OutOfAction,
    /// The caster is stunned.
    #[error("it is stunned")]
    Stunned,
    /// The caster is in the middle of a cast.
    #[error("it is casting")]
    Casting,
    /// The caster is on a link.
    #[error("it is crossing a link")]
    Crossing,
    /// A monster uses no skills in this `state`.
    #[error("it uses no skills in state `{state}`")]
    State { state: State },
    /// The skill's `phase` has not begun.
    #[error("its phase has not begun")]
    PhaseToCome,
    /// The skill's `until_phase` has begun.
    #[error("its phase is over")]
    PhaseOver,
    /// The caster's `share` of health is above the skill's `below`.
    #[error("its health is at {:.0}%, above {:.0}%", .share * 100.0, .below * 100.0)]
    Healthy { share: f64, below: f64 },
    /// The cooldown or the opening delay runs for this many more `seconds`.
    #[error("it is on cooldown for another {seconds:.1} s")]
    Cooldown { seconds: f64 },
    /// The caster has all the helpers that it may have, or is one itself.
    #[error("it may have no more helpers")]
    NoMoreHelpers,
    /// Nobody is there to aim it at.
    #[error("nobody fits its conditions")]
    NoTarget,
    /// The target's `share` of health is above the skill's `target_below`.
    #[error("the target's health is at {:.0}%, above {:.0}%", .share * 100.0, .target_below * 100.0)]
    TargetHealthy { share: f64, target_below: f64 },
    /// The target's `distance` is above the skill's `range`.
    #[error("the target is {distance:.1} m away, range {range}")]
    TooFar { distance: f32, range: f32 },
    /// The target's `distance` is below the skill's `min_range`.
    #[error("the target is {distance:.1} m away, min_range {min_range}")]
    TooNear { distance: f32, min_range: f32 },
    /// A surface that blocks attacks is in the way.
    #[error("the line to the target is blocked")]
    Blocked,
}

fn require(holds: bool, refusal: impl FnOnce() -> Refusal) -> Result<(), Refusal> {
    if holds { Ok(()) } else { Err(refusal()) }
}

impl Skills {
    /// The conditions on the caster's side.
    pub fn check_caster(&self, caster: Actor, skill: &Skill) -> Result<(), Refusal> {
        let Actor { body, around, .. } = caster;
        require(body.life == Life::Alive, || Refusal::OutOfAction)?;
        require(!body.is_stunned, || Refusal::Stunned)?;
        require(!body.is_casting, || Refusal::Casting)?;
        require(!body.is_crossing, || Refusal::Crossing)?;
        require(usize::from(body.phases) >= skill.phases.start, || Refusal::PhaseToCome)?;
        require(usize::from(body.phases) < skill.phases.end, || Refusal::PhaseOver)?;
        let wait = self.ready_at(caster.id, skill.name).since(caster.now());
        require(wait.0 == 0, || Refusal::Cooldown { seconds: around.clock.seconds(wait) })?;
        let share = caster.health_share();
        require(share <= skill.def.below, || Refusal::Healthy { share, below: skill.def.below })?;
        let has_room = |effect: &Effect| match effect {
            Effect::Summon { most, .. } => {
                self.room_for_helpers(caster.id, *most, around.bodies) > 0
            }
            _ => true,
        };
        require(skill.def.effects.iter().all(has_room), || Refusal::NoMoreHelpers)
    }

    /// The target at which a monster would use a skill now, if the line is clear.
    pub fn check_monster(
        &self,
        caster: Actor,
        mind: &Mind,
        skill: &Skill,
    ) -> Result<Entity, Refusal> {
        self.check_caster(caster, skill)?;
        require(mind.state.may_cast(), || Refusal::State { state: mind.state })?;
        let enemy = || mind.quarry().filter(|enemy| enemy.is_sensed).map(|enemy| enemy.entity);
        let target = match skill.def.target {
            Aim::Enemy | Aim::Caster => enemy(),
            Aim::RandomEnemy => random_enemy(caster, mind, skill),
            Aim::Ally => neediest_ally(caster, skill),
        };
        let target = target.ok_or(Refusal::NoTarget)?;
        check_target(caster, skill, target)?;
        Ok(if skill.def.target == Aim::Caster { caster.entity() } else { target })
    }
}

/// The conditions on the target's side, but for the line.
pub(crate) fn check_target(caster: Actor, skill: &Skill, target: Entity) -> Result<(), Refusal> {
    let def = &skill.def;
    let body = caster.around.bodies.opponent(caster.body, target).ok_or(Refusal::NoTarget)?;
    let (here, there) = (caster.body.position, body.position);
    require(caster.is_within(body, def.range), || Refusal::TooFar {
        distance: here.distance(there),
        range: def.range,
    })?;
    let is_too_near =
        target.id != caster.id && here.distance_squared(there) < def.min_range * def.min_range;
    require(!is_too_near, || Refusal::TooNear {
        distance: here.distance(there),
        min_range: def.min_range,
    })?;
    let share = caster.around.actor(target.id).health_share();
    require(share <= def.target_below, || Refusal::TargetHealthy {
        share,
        target_below: def.target_below,
    })
}

fn random_enemy(caster: Actor, mind: &Mind, skill: &Skill) -> Option<Entity> {
    let sensed = mind.enemies.iter().filter(|enemy| enemy.is_sensed).map(|enemy| enemy.entity);
    let mut fitting = sensed.filter(|&enemy| check_target(caster, skill, enemy).is_ok());
    fitting.nth((caster.chance(Draw::Victim) * fitting.clone().count() as f32) as usize)
}

fn neediest_ally(caster: Actor, skill: &Skill) -> Option<Entity> {
    let Actor { body, around, .. } = caster;
    let mut neediest: Option<(u64, Entity)> = None;
    for faction in around.kinds.factions.allies_of(body.faction) {
        around.presence.visit((body.layer, faction), body.position, skill.def.range, |id| {
            let ally = around.actor(id);
            let rank = (ally.health_share().to_bits(), ally.entity());
            if neediest.is_none_or(|best| rank < best)
                && is_within(body.position, ally.body.position, skill.def.range)
                && check_target(caster, skill, ally.entity()).is_ok()
            {
                neediest = Some(rank);
            }
        });
    }
    neediest.map(|(_, ally)| ally)
}
