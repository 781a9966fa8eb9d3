//! The workload of the rows `sight` and `rays-sight`: observers and targets that all walk the town.

use std::f32::consts::TAU;

use aggro_senses::{ProfileDef, Sight, View};
use aggro_space::LineTest;
use fastrand::Rng;
use glam::{Quat, Vec3};

use crate::Town;

/// Observers have the first ids, and targets the rest.
pub const OBSERVERS: usize = 10_000;
pub const TARGETS: usize = 1000;
pub const RANGE: f32 = 20.0;
pub const FOV: f32 = 120.0;
pub const EYE_HEIGHT: f32 = 1.6;
/// The height of a target's one body point.
pub const POINT_HEIGHT: f32 = 1.0;
const STRIDE: f32 = 0.15;

#[derive(Clone, Copy)]
pub struct Pose {
    pub position: Vec3,
    pub facing: Vec3,
}

/// The poses of all bodies, tick by tick. Each wanders, and turns away from obstacles.
pub fn walk(town: &Town, seed: u64) -> impl Iterator<Item = Vec<Pose>> {
    let mut rng = Rng::with_seed(seed);
    let mut poses: Vec<_> = (0..OBSERVERS + TARGETS)
        .map(|_| Pose {
            position: town.standing_point(&mut rng),
            facing: turn(Vec3::Z, TAU, &mut rng),
        })
        .collect();
    std::iter::repeat_with(move || {
        for Pose { position, facing } in &mut poses {
            let next = *position + *facing * STRIDE;
            let is_open = town.is_open(next.x, next.z);
            *facing = turn(*facing, if is_open { 0.1 } else { TAU }, &mut rng);
            if is_open {
                *position = town.on_ground(next.x, next.z);
            }
        }
        poses.clone()
    })
}

fn turn(facing: Vec3, spread: f32, rng: &mut Rng) -> Vec3 {
    (Quat::from_rotation_y((rng.f32() - 0.5) * spread) * facing).normalize()
}

/// aggro's side, with the bodies in `poses`.
pub fn sight(poses: &[Pose]) -> Sight {
    let mut sight = Sight::new();
    let view = View { eye_height: EYE_HEIGHT, ..View::new(RANGE, FOV) };
    let profiles = [(0, Some(view)), (1, None)].map(|(faction, view)| {
        let def = ProfileDef { faction, view, body_points: vec![POINT_HEIGHT], hide_ticks: 9 };
        sight.add_profile(&def).expect("a valid profile")
    });
    for (id, pose) in (0..).zip(poses) {
        let profile = profiles[usize::from(id as usize >= OBSERVERS)];
        sight.insert(id, profile, 0, pose.position, pose.facing).expect("a valid body");
    }
    sight
}

/// One tick of aggro's side: sets every pose, then updates.
pub fn tick(sight: &mut Sight, poses: &[Pose], lines: &dyn LineTest) {
    for (id, pose) in (0..).zip(poses) {
        sight.set_pose(id, pose.position, pose.facing).expect("a valid pose");
    }
    sight.update(lines);
}
