//! Straight moves over the surface, from polygon to polygon.
//!
//! Paths run exactly through corners and along walls, so rounding must not decide what happens
//! there. Walls give way by the mesh's `skin`, and a line that grazes a corner takes the open side.

use glam::{Vec2, Vec3Swizzles};

use super::{Corner, NONE, NavMesh, NavPoint};

/// The most walls that one move slides along.
const MAX_SLIDES: usize = 4;

/// Where a straight walk ended. [`NavMesh::point`] gives the height there.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Walk {
    /// The last polygon.
    pub polygon: u32,
    /// The (x, z) of the goal, or of the place where a wall was hit.
    pub end: Vec2,
    /// The ends of the wall that was hit, in the order of [`Edge`](super::Edge). `None` on arrival.
    pub wall: Option<[Vec2; 2]>,
}

impl NavMesh {
    /// Walks in a straight line toward `to`, which is (x, z), until it arrives or hits a wall.
    ///
    /// It stays on its own floor, so it may arrive above or below the point that the caller means.
    #[inline(always)]
    pub fn walk(&self, from: NavPoint, to: Vec2) -> Walk {
        if self.holds(from.polygon, to) {
            return Walk { polygon: from.polygon, end: to, wall: None };
        }
        self.walk_from(from.polygon, from.position.xz(), to)
    }

    /// Most short moves end in their own polygon. This finds that out with one branch.
    #[inline(always)]
    pub(super) fn holds(&self, polygon: u32, at: Vec2) -> bool {
        let is_inside = |pair: &[Corner]| {
            (pair[0].position.xz() - at).perp_dot(pair[1].position.xz() - at) >= 0.0
        };
        self.is_ground(polygon)
            && at.is_finite()
            && self.ring(polygon).windows(2).fold(true, |all, pair| all & is_inside(pair))
    }

    /// Moves toward `to`, which is (x, z), and slides along the walls in the way.
    #[inline]
    pub fn slide(&self, from: NavPoint, to: Vec2) -> NavPoint {
        let walk = self.slide_level(from, to);
        self.point(walk.polygon, walk.end)
    }

    /// The same, without finding the height.
    #[inline(always)]
    pub(crate) fn slide_level(&self, from: NavPoint, mut to: Vec2) -> Walk {
        let wish = to - from.position.xz();
        let mut walk = self.walk(from, to);
        for _ in 0..MAX_SLIDES {
            let Some([start, end]) = walk.wall else { break };
            let along = end - start;
            let rest = along * ((to - walk.end).dot(along) / along.dot(along));
            if rest.dot(wish) <= 0.0 {
                break;
            }
            to = walk.end + rest;
            walk = self.walk_from(walk.polygon, walk.end, to);
        }
        walk
    }

    #[inline]
    fn walk_from(&self, start: u32, from: Vec2, to: Vec2) -> Walk {
        let mut polygon = start;
        if to.is_finite() && self.is_ground(start) {
            // A line crosses a convex polygon once at most.
            for _ in 0..self.polygons.len() {
                let ring = self.ring(polygon);
                let Some(exit) = self.exit(ring, to - from, to) else {
                    return Walk { polygon, end: to, wall: None };
                };
                if ring[exit].neighbour == NONE {
                    let wall = [ring[exit].position.xz(), ring[exit + 1].position.xz()];
                    return Walk { polygon, end: crossing(wall, from, to), wall: Some(wall) };
                }
                polygon = ring[exit].neighbour;
            }
        }
        // With nowhere to go, stay.
        let ring = &self.corners[self.polygons[start as usize].first as usize..];
        Walk { polygon: start, end: from, wall: Some([0, 1].map(|i| ring[i].position.xz())) }
    }

    /// The edge through which a line along `heading` leaves for `to`, unless `to` is inside.
    #[inline(always)]
    pub(super) fn exit(&self, ring: &[Corner], heading: Vec2, to: Vec2) -> Option<usize> {
        let mut best = (f32::INFINITY, None);
        for (index, pair) in ring.windows(2).enumerate() {
            let (a, b) = (pair[0].position.xz() - to, pair[1].position.xz() - to);
            let inside = a.perp_dot(b);
            if inside >= 0.0 {
                continue;
            }
            // Negative if the line passes between the ends.
            let mut miss = heading.perp_dot(a).max(-heading.perp_dot(b));
            if pair[0].neighbour == NONE {
                if inside * inside <= self.skin * self.skin * a.distance_squared(b) {
                    continue;
                }
                miss += 2.0 * self.skin * heading.length();
            }
            if miss < best.0 {
                best = (miss, Some(index));
            }
        }
        best.1
    }
}

/// The point of a wall at which the move from `from` to `to` crosses it.
fn crossing([start, end]: [Vec2; 2], from: Vec2, to: Vec2) -> Vec2 {
    let (start, from, to) = (start.as_dvec2(), from.as_dvec2(), to.as_dvec2());
    let along = end.as_dvec2() - start;
    let (before, after) = (along.perp_dot(from - start), along.perp_dot(to - start));
    let hit = if before > 0.0 { from.lerp(to, before / (before - after)) } else { from };
    (start + along * ((hit - start).dot(along) / along.dot(along)).clamp(0.0, 1.0)).as_vec2()
}
