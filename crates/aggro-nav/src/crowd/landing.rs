//! Where a body can come off a link without landing on somebody.

use std::f32::consts::FRAC_1_SQRT_2 as DIAGONAL;

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::body::Body;
use super::{Crowd, Goal};
use crate::mesh::{Hop, NavMesh};

/// Rotations of the link's own direction, the smallest first.
const TURNS: [Vec2; 8] = [
    Vec2::X,
    Vec2::new(DIAGONAL, DIAGONAL),
    Vec2::new(DIAGONAL, -DIAGONAL),
    Vec2::Y,
    Vec2::NEG_Y,
    Vec2::new(-DIAGONAL, DIAGONAL),
    Vec2::new(-DIAGONAL, -DIAGONAL),
    Vec2::NEG_X,
];

/// How far beside the end of a link a body may land, in its own radii.
const OFFSETS: [f32; 2] = [2.1, 4.2];

/// A body that walks faster than this, in metres a second, will have made room in time.
const LEAVING_SPEED: f32 = 1.0;

impl Crowd {
    /// The exit of `hop`, or else a free spot beside it. A body that `is_impatient` heeds only its
    /// target and those that are at rest where it wants to be.
    pub(super) fn landing(
        &self,
        id: u32,
        body: &Body,
        mesh: &NavMesh,
        hop: &Hop,
        is_impatient: bool,
    ) -> Option<Vec3> {
        let exit = hop.exit.position;
        let ahead = (exit - hop.entrance.position).xz().normalize_or(body.facing);
        let offsets = OFFSETS.into_iter().flat_map(|radii| TURNS.map(|turn| turn * radii));
        let beside = offsets.map(|offset| {
            let walk = mesh.walk(hop.exit, exit.xz() + offset.rotate(ahead) * body.radius);
            mesh.point(walk.polygon, walk.end).position
        });
        std::iter::once(exit).chain(beside).find(|&position| {
            let (landed, mut is_free) = (Body { position, ..*body }, true);
            self.index.visit(body.layer, position, body.radius, |other| {
                is_free &= other == id
                    || !self.is_in_the_way(other, &landed)
                    || is_impatient && !self.has_priority(other, id);
            });
            is_free
        })
    }

    fn is_in_the_way(&self, id: u32, landed: &Body) -> bool {
        self.body(id).is_ok_and(|body| {
            let is_leaving = body.is_moving() && body.velocity.length() > LEAVING_SPEED;
            let is_near = body.at().distance(landed.at()) < body.radius + landed.radius;
            is_near && landed.is_level_with(body) && !is_leaving
        })
    }

    fn has_priority(&self, other: u32, id: u32) -> bool {
        let is_resting = self.body(other).is_ok_and(|body| !body.is_moving());
        match (self.orders[id as usize].goal, self.orders[other as usize].goal) {
            (Goal::Body { target, .. }, theirs) => {
                other == target || is_resting && theirs.target() == Some(target)
            }
            (mine, theirs) => is_resting && mine == theirs,
        }
    }
}
