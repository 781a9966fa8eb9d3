//! The range of every number in a kind.

use std::ops::RangeInclusive;

use aggro_senses::MAX_BODY_POINTS;
use aggro_space::MAX_RANGE;

use super::check_skills::check_each;
use super::{AttackDef, BrainDef, InterestDef, KindDef, SightDef};
use crate::error::{InvalidValue, check_range};

pub(crate) const AMOUNT: RangeInclusive<f64> = 0.0..=1e15;
pub(crate) const DISTANCE: RangeInclusive<f32> = 0.0..=MAX_RANGE;
pub(crate) const SECONDS: RangeInclusive<f64> = 0.0..=1e6;
pub(crate) const INTERVAL: RangeInclusive<f64> = 0.01..=*SECONDS.end();
pub(super) const SHARE: RangeInclusive<f64> = 0.0..=1.0;
const BODY_SIZE: RangeInclusive<f32> = 0.001..=100.0;

pub(super) type Checked = Result<(), InvalidValue>;

impl KindDef {
    /// Finds the first value that is out of its range, or that contradicts another.
    pub fn check(&self) -> Checked {
        check_range("health", self.health, 0.001..=*AMOUNT.end())?;
        self.check_stats()?;
        check_range("turn_rate", self.turn_rate, 1.0..=1e5)?;
        check_body_size(self.radius, self.height)?;
        check_range("eye_height", self.eye_height(), 0.0..=*BODY_SIZE.end())?;
        check_body_points(&self.body_points())?;
        check_range("hide_delay", self.hide_delay, SECONDS)?;
        check_range("health_bar_time", self.health_bar_time, SECONDS)?;
        self.sight.iter().try_for_each(check_sight)?;
        self.interest.iter().try_for_each(check_interest)?;
        self.brain.iter().try_for_each(check_brain)?;
        check_range("corpse_time", self.corpse_time.unwrap_or(0.0), SECONDS)?;
        if self.corpse_time.is_some()
            && self.brain.as_ref().is_some_and(|brain| brain.respawn.is_some())
        {
            return Err(InvalidValue::new(
                "corpse_time",
                "would remove a monster that is to `respawn`",
            ));
        }
        self.check_phases_and_skills()
    }

    /// The values that a phase can change.
    pub(super) fn check_stats(&self) -> Checked {
        check_range("speed", self.speed, 0.0..=1000.0)?;
        check_range("damage_taken", self.damage_taken, 0.0..=1000.0)?;
        self.attack.iter().try_for_each(check_attack)
    }
}

pub(crate) fn check_body_size(radius: f32, height: f32) -> Checked {
    check_range("radius", radius, BODY_SIZE)?;
    check_range("height", height, BODY_SIZE)
}

pub(crate) fn check_body_points(points: &[f32]) -> Checked {
    if !(1..=MAX_BODY_POINTS).contains(&points.len()) {
        let problem = format!("must have 1 to {MAX_BODY_POINTS} heights, but has {}", points.len());
        return Err(InvalidValue::new("body_points", problem));
    }
    points.iter().try_for_each(|&point| check_range("body_points", point, 0.0..=*BODY_SIZE.end()))
}

/// A pair of limits: one to begin with, and a wider one to keep going.
pub(super) fn check_limits(
    (key, value): (&str, f32),
    (outer_key, outer): (&str, Option<f32>),
    range: RangeInclusive<f32>,
) -> Checked {
    check_range(key, value, range.clone())?;
    let outer = outer.unwrap_or(value);
    check_range(outer_key, outer, range)?;
    if outer < value {
        let problem = format!("must not be below `{key}` ({value}), but is {outer}");
        return Err(InvalidValue::new(outer_key, problem));
    }
    Ok(())
}

fn check_sight(sight: &SightDef) -> Checked {
    check_limits(("sight.range", sight.range), ("sight.lose_range", sight.lose_range), DISTANCE)?;
    check_limits(("sight.fov", sight.fov), ("sight.lose_fov", sight.lose_fov), 0.0..=360.0)?;
    check_range("sight.notice_time", sight.notice_time, SECONDS)?;
    check_range("sight.calm_time", sight.calm_time, INTERVAL)?;
    check_range("sight.near_range", sight.near_range, DISTANCE)
}

fn check_interest(interest: &InterestDef) -> Checked {
    let leave = ("interest.leave_range", interest.leave_range);
    check_limits(("interest.range", interest.range), leave, DISTANCE)
}

fn check_attack(attack: &AttackDef) -> Checked {
    check_range("attack.range", attack.range, DISTANCE)?;
    check_range("attack.damage", attack.damage, AMOUNT)?;
    check_range("attack.interval", attack.interval, INTERVAL)?;
    check_range("attack.windup", attack.windup, 0.0..=60.0)?;
    check_range("attack.slack", attack.slack, DISTANCE)
}

fn check_brain(brain: &BrainDef) -> Checked {
    check_range("brain.aggro_range", brain.aggro_range, DISTANCE)?;
    check_range("brain.leash_range", brain.leash_range, DISTANCE)?;
    check_range("brain.give_up", brain.give_up, SECONDS)?;
    check_range("brain.respawn", brain.respawn.unwrap_or(0.0), SECONDS)?;
    check_range("brain.assist_range", brain.assist_range, DISTANCE)?;
    check_range("brain.assist_delay", brain.assist_delay, SECONDS)?;
    check_range("brain.memory", brain.memory.unwrap_or(0.0), SECONDS)?;
    check_range("brain.hearing", brain.hearing, 0.0..=100.0)?;
    check_range("brain.look_time", brain.look_time, SECONDS)?;
    check_range("brain.wander", brain.wander, DISTANCE)?;
    check_range("brain.wander_pause", brain.wander_pause, SECONDS)?;
    check_range("brain.patrol_pace", brain.patrol_pace, 0.01..=1.0)?;
    check_each("brain.reactions", &brain.reactions, |_| Ok(()))?;
    check_range("brain.reaction_time", brain.reaction_time, SECONDS)?;
    check_range("brain.call_range", brain.call_range, DISTANCE)?;
    check_range("brain.cover_range", brain.cover_range, 0.0..=100.0)?;
    check_range("brain.safe_range", brain.safe_range, DISTANCE)
}
