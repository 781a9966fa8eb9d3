//! The host's physics. It alone knows the level.

use aggro::{Blocks, Line, LineHit, LineTest, Vec3};
use parry3d::math::Pose;
use parry3d::query::{Ray, contact};
use parry3d::shape::{Ball, SharedShape};

pub struct Collider {
    pub name: &'static str,
    pub center: Vec3,
    pub shape: SharedShape,
    pub blocks: Blocks,
}

pub struct Physics(pub Vec<Collider>);

impl Physics {
    /// Where a body that wants to stand at `feet` ends up, once it is pushed out of the colliders.
    pub fn settle(&self, feet: Vec3, radius: f32) -> Vec3 {
        self.stopping(Blocks::MOVE).fold(feet, |feet, collider| {
            let (body, wall) = (feet + Vec3::Y * radius, collider.center);
            let (body, wall) = (Pose::from_translation(body), Pose::from_translation(wall));
            match contact(&body, &Ball::new(radius), &wall, &*collider.shape, 0.0) {
                Ok(Some(contact)) => feet + (contact.normal1 * contact.dist).with_y(0.0),
                _ => feet,
            }
        })
    }

    fn stopping(&self, blocks: Blocks) -> impl Iterator<Item = &Collider> {
        self.0.iter().filter(move |collider| collider.blocks.intersects(blocks))
    }

    /// Each collider on a line, with its share of the way. A big level would ask a tree for them.
    fn hits(&self, line: Line, blocks: Blocks) -> impl Iterator<Item = (&Collider, f32)> {
        self.stopping(blocks).filter_map(move |collider| {
            let ray = Ray::new(line.from - collider.center, line.to - line.from);
            Some((collider, collider.shape.cast_local_ray(&ray, 1.0, false)?))
        })
    }
}

impl LineTest for Physics {
    fn test(&self, lines: &[Line], blocks: Blocks, blocked: &mut [bool]) {
        for (&line, blocked) in lines.iter().zip(blocked) {
            *blocked = self.hits(line, blocks).next().is_some();
        }
    }

    fn first_hit(&self, line: Line, blocks: Blocks) -> Option<LineHit> {
        let (collider, share) = self.hits(line, blocks).min_by(|a, b| a.1.total_cmp(&b.1))?;
        Some(LineHit { distance: share * line.from.distance(line.to), name: collider.name.into() })
    }
}
