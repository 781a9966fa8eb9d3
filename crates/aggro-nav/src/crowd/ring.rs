//! The circle round a target on which its chasers stop, and the free spots on it.

use glam::{Vec2, Vec3Swizzles};

use super::body::Body;
use super::defs::{Goal, Progress};
use super::near::Neighbour;
use super::step::Scene;
use crate::mesh::{NavMesh, NavPoint};

/// A spot must be this much wider than the body, on each side.
const CLEARANCE: f32 = 0.02;

/// A ring with more bodies near it than this is taken to be full.
const MAX_OCCUPANTS: usize = 160;

/// The cosine and sine of how far round the ring a walker looks at a time.
const ARC: Vec2 = Vec2::new(0.819_152, 0.573_576_4);

/// The circle on which a walker means to stop. For a point its radius is zero.
#[derive(Clone, Copy, Debug)]
pub(super) struct Ring {
    /// The walkable point at the centre, or beside it.
    pub footing: NavPoint,
    pub center: Vec2,
    pub radius: f32,
}

impl Ring {
    /// Whether `other` is at rest because it is after the same thing, and as near as `goal` asks.
    pub fn is_mate(&self, scene: &Scene, goal: Goal, other: &Neighbour) -> bool {
        let Some(body) = scene.body(other.id).filter(|body| !body.is_moving()) else {
            return false;
        };
        match (goal, scene.orders[other.id as usize].goal) {
            (Goal::Point { at: mine, .. }, Goal::Point { at, .. }) => at == mine,
            (Goal::Body { target, .. }, theirs) if theirs.target() == Some(target) => {
                body.progress == Progress::Waiting
                    || body.at().distance(self.center) <= self.radius + other.contact
            }
            _ => false,
        }
    }

    /// Lists the others on or near the ring: each one's offset from the centre, its distance at
    /// contact, and whether it is moving.
    pub fn survey(&self, scene: &Scene, id: u32, me: &Body, out: &mut Vec<(Vec2, f32, bool)>) {
        // Of a wide ring, only the part near the walker matters.
        let range = (self.radius + 4.0 * me.radius).min(12.0 * me.radius);
        let toward = (me.at() - self.center).clamp_length_max((self.radius - 0.5 * range).max(0.0));
        let middle = if range < 12.0 * me.radius { self.center } else { self.center + toward };
        let position = me.position.with_xz(middle);
        let target = scene.orders[id as usize].goal.target();
        out.clear();
        scene.index.visit(me.layer, position, range, |other| {
            if let Some(body) = scene.body(other)
                && other != id
                && Some(other) != target
                && body.at().distance(middle) <= range + body.radius
                && me.is_level_with(body)
            {
                out.push((body.at() - self.center, body.radius + me.radius, body.is_moving()));
            }
        });
    }

    /// The nearest spot of the ring that is free by `margin`, as an offset from the centre.
    pub fn free_spot(
        &self,
        mesh: &NavMesh,
        from: Vec2,
        others: &[(Vec2, f32, bool)],
        margin: f32,
    ) -> Option<Vec2> {
        if others.len() > MAX_OCCUPANTS {
            return None;
        }
        let from = from - self.center;
        let standing = || others.iter().filter(|other| !other.2);
        // The nearest free spot is straight ahead, or else right beside somebody.
        let beside = standing().flat_map(|&(at, contact, _)| {
            self.crossings(at, contact + margin + CLEARANCE).into_iter().flatten()
        });
        let mut best: Option<(_, Vec2)> = None;
        for spot in beside.chain([from.normalize_or_zero() * self.radius]) {
            let rank = (spot.distance_squared(from), spot.x, spot.y);
            if best.is_none_or(|best| rank < best.0)
                && standing().all(|&(at, contact, _)| at.distance(spot) >= contact + margin)
                && mesh.walk(self.footing, self.center + spot).wall.is_none()
            {
                best = Some((rank, spot));
            }
        }
        best.map(|best| best.1)
    }

    /// The points of the ring that are `distance` from `point`.
    fn crossings(&self, point: Vec2, distance: f32) -> Option<[Vec2; 2]> {
        let (away, square) = (point.length(), self.radius * self.radius);
        let along = (square - distance * distance + away * away) / (2.0 * away);
        (square > along * along).then(|| {
            let across = (square - along * along).sqrt();
            [across, -across].map(|across| Vec2::new(along, across).rotate(point / away))
        })
    }

    /// The point to head for on the way round to `spot`, outside the bodies that stand on the ring.
    pub fn way_round(&self, me: &Body, spot: Vec2) -> Vec2 {
        let (here, there) = ((me.at() - self.center).normalize_or_zero(), spot.normalize_or_zero());
        if here.dot(there) >= ARC.x {
            return self.center + spot;
        }
        let arc = Vec2::new(ARC.x, ARC.y.copysign(here.perp_dot(there)));
        self.center + arc.rotate(here) * (self.radius + 2.0 * me.radius)
    }
}
