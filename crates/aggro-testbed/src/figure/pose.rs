//! The animations: idle, walk, attack, cast, crouch and death, and how they blend.

use std::f32::consts::FRAC_PI_2;

use aggro_scene::Figure;
use glam::{FloatExt, Vec2, vec2};

use super::Motion;

/// The quickest that a blow can be shown to land, and the seconds to recover from one.
const LEAST_WINDUP: f32 = 0.14;
const RECOVERY: f32 = 0.35;
const FALL_SECONDS: f32 = 0.7;

/// The angles of the joints, in radians. Of a pair, `x` is the right limb and `y` the left.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Pose {
    /// Metres by which the hips are lowered.
    pub sink: f32,
    /// Of the whole body, about its feet.
    pub fall: f32,
    /// Of the chest: forward, and about the spine.
    pub lean: f32,
    pub twist: f32,
    pub nod: f32,
    /// Forward and up.
    pub shoulders: Vec2,
    /// Of both arms, away from the body.
    pub spread: f32,
    pub elbows: Vec2,
    pub hips: Vec2,
    pub knees: Vec2,
}

impl Pose {
    /// All that the figure is doing, blended. A blow lands `windup` seconds into its swing.
    pub fn of(figure: Figure, motion: &Motion, windup: f32) -> Self {
        let idle = Self::idle(figure, motion.clock);
        let mut pose = idle.mix(idle.walking(figure, motion), motion.walk);
        pose = pose.mix(pose.crouching(), motion.crouch);
        pose = pose.mix(pose.casting(motion.clock), motion.cast);
        if let Some(since) = motion.since_swing {
            let (blow, [wound, struck]) = (windup.max(LEAST_WINDUP), pose.swinging(figure));
            let swing = wound.mix(struck, ramp(since, blow * 0.7, blow));
            let weight = ramp(since, 0.0, blow * 0.6) - ramp(since, blow + 0.1, blow + RECOVERY);
            pose = pose.mix(swing, weight);
        }
        if let Some(since) = motion.since_hurt {
            pose.lean -= 0.3 * (1.0 - ramp(since, 0.0, 0.25));
        }
        let Some(since) = motion.since_death else { return pose };
        let fall = FRAC_PI_2 * (since / FALL_SECONDS).min(1.0).powi(2);
        Self { fall, ..pose.mix(Self::dead(figure), ramp(since, 0.0, FALL_SECONDS)) }
    }

    fn idle(figure: Figure, clock: f32) -> Self {
        let breath = (clock * 2.0).sin();
        let still = Self { sink: 0.012 * (1.0 + breath), nod: 0.04 * breath, ..Self::default() };
        match figure {
            Figure::Beast => still,
            Figure::Zombie => Self {
                lean: 0.22,
                twist: 0.12 * (clock * 0.9).sin(),
                shoulders: vec2(1.45, 1.25) + vec2(0.1, -0.1) * breath,
                elbows: vec2(0.2, 0.35),
                spread: 0.05,
                ..still
            },
            _ => Self {
                shoulders: Vec2::splat(0.1 + 0.04 * breath),
                elbows: vec2(0.7, 0.8),
                spread: 0.14,
                ..still
            },
        }
    }

    fn walking(self, figure: Figure, motion: &Motion) -> Self {
        let (sin, cos) = motion.stride.sin_cos();
        let swing = vec2(sin, -sin) * (0.45 + 0.07 * motion.speed).min(0.85);
        let (arms, lean) = match figure {
            Figure::Beast => (1.0, 0.0),
            Figure::Zombie => (0.2, 0.1),
            _ => (0.7, 0.16),
        };
        Self {
            sink: 0.07 * sin * sin,
            lean: self.lean + lean,
            twist: 0.8 * lean * sin,
            shoulders: self.shoulders - swing * arms,
            hips: swing + lean,
            knees: vec2(cos, -cos).max(Vec2::ZERO) * 0.9 + 0.1,
            ..self
        }
    }

    fn crouching(self) -> Self {
        let (hips, knees) = (self.hips * 0.5 + 1.2, self.knees * 0.3 + 2.0);
        Self {
            sink: 0.42,
            lean: 0.75,
            nod: -0.55,
            shoulders: self.shoulders + 0.6,
            hips,
            knees,
            ..self
        }
    }

    fn casting(self, clock: f32) -> Self {
        let shoulders = Vec2::splat(2.3 + 0.12 * (clock * 12.0).sin());
        Self { lean: -0.15, nod: -0.25, shoulders, spread: 0.45, elbows: Vec2::splat(0.2), ..self }
    }

    /// Wound up, and at the blow.
    fn swinging(self, figure: Figure) -> [Self; 2] {
        let key = |lean, twist, shoulders: [f32; 2], elbows: [f32; 2]| Self {
            lean,
            twist,
            shoulders: shoulders.into(),
            elbows: elbows.into(),
            ..self
        };
        match figure {
            Figure::Beast => {
                [key(-0.55, 0.0, [1.0, 1.0], [0.0, 0.0]), key(0.15, 0.0, [0.9, 0.9], [0.0, 0.0])]
            }
            Figure::Zombie => {
                [key(-0.2, 0.0, [2.7, 2.6], [0.4, 0.4]), key(0.6, 0.0, [1.3, 1.3], [0.1, 0.1])]
            }
            Figure::Archer => {
                [key(0.0, -0.5, [0.9, 1.55], [1.9, 0.0]), key(-0.1, -0.6, [0.3, 1.55], [1.6, 0.0])]
            }
            Figure::Mage => {
                [key(-0.1, -0.3, [0.9, 0.3], [1.2, 0.8]), key(0.25, 0.3, [1.0, -0.2], [0.0, 0.8])]
            }
            _ => [key(-0.15, -0.5, [2.6, 0.4], [0.6, 1.0]), key(0.4, 0.5, [0.7, -0.2], [0.0, 1.0])],
        }
    }

    fn dead(figure: Figure) -> Self {
        let spread = if figure == Figure::Beast { 0.0 } else { 1.0 };
        let (shoulders, hips, knees) = (vec2(0.1, 0.25), vec2(0.1, 0.5), vec2(0.1, 0.9));
        Self { nod: -0.2, shoulders, spread, hips, knees, ..Self::default() }
    }

    fn mix(self, other: Self, share: f32) -> Self {
        Self {
            sink: self.sink.lerp(other.sink, share),
            fall: self.fall.lerp(other.fall, share),
            lean: self.lean.lerp(other.lean, share),
            twist: self.twist.lerp(other.twist, share),
            nod: self.nod.lerp(other.nod, share),
            shoulders: self.shoulders.lerp(other.shoulders, share),
            spread: self.spread.lerp(other.spread, share),
            elbows: self.elbows.lerp(other.elbows, share),
            hips: self.hips.lerp(other.hips, share),
            knees: self.knees.lerp(other.knees, share),
        }
    }
}

/// Rises smoothly from 0 at `start` to 1 at `end`.
fn ramp(time: f32, start: f32, end: f32) -> f32 {
    let share = ((time - start) / (end - start)).clamp(0.0, 1.0);
    share * share * (3.0 - 2.0 * share)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn angles(pose: Pose) -> Vec<f32> {
        let pairs = [pose.shoulders, pose.elbows, pose.hips, pose.knees].map(<[f32; 2]>::from);
        [pairs.as_flattened(), &[pose.fall, pose.lean, pose.twist, pose.spread]].concat()
    }

    #[test]
    fn a_swing_and_a_death_move_the_joints_far_but_never_at_a_jump() {
        let moments: [fn(f32) -> Motion; 2] = [
            |since| Motion { since_swing: Some(since), ..Motion::default() },
            |since| Motion { since_death: Some(since), ..Motion::default() },
        ];
        let gap = |a, b| {
            let pairs = angles(a).into_iter().zip(angles(b));
            pairs.map(|(a, b)| (a - b).abs()).fold(0.0, f32::max)
        };
        for (figure, moment) in
            [Figure::Zombie, Figure::Soldier].into_iter().flat_map(|it| moments.map(|m| (it, m)))
        {
            let idle = Pose::of(figure, &Motion::default(), 0.3);
            let poses = (0..500).map(|step| Pose::of(figure, &moment(step as f32 * 0.002), 0.3));
            let poses: Vec<Pose> = [idle].into_iter().chain(poses).collect();
            assert!(poses.windows(2).all(|pair| gap(pair[0], pair[1]) < 0.1));
            assert!(poses.iter().any(|&pose| gap(pose, idle) > 1.0));
        }
    }
}
