//! The textbook's sight: a level fan of rays at chest height sees the bodies that it strikes. It
//! misses those between two rays, and those above or below it on a slope.
//!
//! A ray is tested against the level only if it strikes a body, and bodies hide nobody.

use common::lookouts::{FOV, OBSERVERS, POINT_HEIGHT, Pose, RANGE};
use glam::{Vec2, Vec3, Vec3Swizzles};
use parry3d::bounding_volume::Aabb;
use parry3d::query::Ray;
use parry3d::shape::TriMesh;

use crate::parry::{hits_any, point, tree_of};

/// A body is an upright cylinder.
const BODY_RADIUS: f32 = 0.4;
const BODY_HEIGHT: f32 = 1.8;

pub struct Fan {
    /// On the ground plane, for an observer that faces +X.
    directions: Vec<Vec2>,
}

impl Fan {
    pub fn new(rays: usize) -> Self {
        let angle = |ray| (ray as f32 / (rays - 1) as f32 - 0.5) * FOV.to_radians();
        Self { directions: (0..rays).map(angle).map(Vec2::from_angle).collect() }
    }

    pub fn name(&self) -> String {
        format!("fan of {} rays", self.directions.len())
    }

    /// Lists each observer with each target that it sees.
    pub fn tick(&self, mesh: &TriMesh, poses: &[Pose], pairs: &mut Vec<(u32, u32)>) {
        let tree = tree_of(poses, OBSERVERS..poses.len());
        pairs.clear();
        for (id, observer) in poses[..OBSERVERS].iter().enumerate() {
            let ball = Aabb::from_half_extents(point(poses, id), Vec3::splat(RANGE + BODY_RADIUS));
            for target in tree.intersect_aabb(&ball).map(|leaf| OBSERVERS + leaf as usize) {
                if self.strikes(mesh, observer, poses[target].position) {
                    pairs.push((id as u32, target as u32));
                }
            }
        }
    }

    fn strikes(&self, mesh: &TriMesh, observer: &Pose, feet: Vec3) -> bool {
        let origin = observer.position + Vec3::Y * POINT_HEIGHT;
        let (facing, offset) = (observer.facing.xz(), (feet - origin).xz());
        let centre = Vec2::new(facing.dot(offset), facing.perp_dot(offset));
        let strikes = |direction: &Vec2| {
            let (along, aside) = (direction.dot(centre), direction.perp_dot(centre));
            aside.abs() <= BODY_RADIUS && along > 0.0 && {
                let distance = along - (BODY_RADIUS.powi(2) - aside.powi(2)).sqrt();
                let ray = (facing.rotate(*direction) * distance).extend(0.0).xzy();
                distance <= RANGE && !hits_any(mesh, &Ray::new(origin, ray))
            }
        };
        (0.0..=BODY_HEIGHT).contains(&(origin.y - feet.y)) && self.directions.iter().any(strikes)
    }
}
