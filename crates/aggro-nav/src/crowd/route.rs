//! A walker's way to a goal that may be moving.
//!
//! A route is a list of corners, planned for where the goal then was. It is planned again when the
//! goal has moved by a share of the distance that is left, so far chasers plan rarely. The straight
//! line is always tried first. Until a search has been granted, the walker keeps to what it has.
//! The corners stop at the entrance of the first link, which is never passed on foot.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::defs::PLACING_RANGE;
use crate::mesh::{NONE, NavMesh, NavPoint};
use crate::path::{Bend, is_straight};

/// A walker that is this near to a corner has passed it.
const AT_CORNER: f32 = 5e-4;

/// A goal that is this near to the height of the ground stands on it.
pub(super) const ON_GROUND: f32 = 0.1;

/// A walker that has lost sight of its next corner looks for a way to that corner alone, if the
/// path from there is longer than this.
const MEND_BEYOND: f32 = 15.0;

/// The point at which a route to a goal ends.
#[derive(Clone, Copy, Debug, serde::Serialize, serde::Deserialize)]
pub(super) struct End {
    pub point: NavPoint,
    /// Where the goal was.
    pub goal: Vec3,
    /// Whether the goal is on or beside ground that the walker can reach. If not, `point` is the nearest to it.
    pub is_goal: bool,
}

impl End {
    const NOWHERE: Self = Self {
        point: NavPoint { position: Vec3::ZERO, polygon: NONE },
        goal: Vec3::NAN,
        is_goal: false,
    };
}

/// Remembers a few ends, since neighbours tend to have the same goal.
pub(super) struct Ends([(u8, u32, End); 8]);

impl Default for Ends {
    fn default() -> Self {
        Self([(0, NONE, End::NOWHERE); 8])
    }
}

impl Ends {
    /// The end for a walker on `island`, which leads to `from`, in the mesh numbered `index`. It is
    /// found fastest if `from` is near, and if equal goals have equal `hint`s.
    #[inline]
    pub fn find(
        &mut self,
        mesh: &NavMesh,
        index: u8,
        island: u32,
        from: NavPoint,
        goal: Vec3,
        hint: u32,
    ) -> End {
        let known = &mut self.0[hint as usize % 8];
        if (known.0, known.1, known.2.goal) != (index, island, goal) {
            let nearest = || {
                mesh.nearest(goal, PLACING_RANGE).filter(|&p| mesh.leads(island, mesh.island_of(p)))
            };
            let under = track(mesh, from, goal).or_else(nearest);
            let point = under.or_else(|| mesh.nearest_from(island, goal, f32::INFINITY));
            let end = End { point: point.unwrap_or(from), goal, is_goal: under.is_some() };
            *known = (index, island, end);
        }
        known.2
    }
}

/// The point right under `goal`, if a short straight walk from `from` leads there.
#[inline]
pub(super) fn track(mesh: &NavMesh, from: NavPoint, goal: Vec3) -> Option<NavPoint> {
    let walk =
        (from.position.distance(goal) <= PLACING_RANGE).then(|| mesh.walk(from, goal.xz()))?;
    let point = walk.wall.is_none().then(|| mesh.point(walk.polygon, walk.end))?;
    ((point.position.y - goal.y).abs() <= ON_GROUND).then_some(point)
}

/// What a route is waiting for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub(super) enum Need {
    Nothing,
    /// A way to the end.
    Path,
    /// A way to the next corner.
    Mending,
}

#[derive(Debug, serde::Serialize, serde::Deserialize, educe::Educe)]
#[educe(Clone)]
pub(super) struct Route {
    /// The next corner is last.
    pub corners: Vec<Bend>,
    pub end: End,
    pub need: Need,
    /// For how many steps the need has gone unmet.
    pub waited: u32,
    /// Which way the path turns at the next corner, by its sign.
    turn: f32,
}

impl Default for Route {
    fn default() -> Self {
        Self { corners: Vec::new(), end: End::NOWHERE, need: Need::Nothing, waited: 0, turn: 0.0 }
    }
}

impl Route {
    pub fn clear(&mut self) {
        self.corners.clear();
        *self = Self { corners: std::mem::take(&mut self.corners), ..Self::default() };
    }

    #[inline]
    pub fn is_planned(&self) -> bool {
        self.end.point.polygon != NONE
    }

    /// Whether it is known to lead straight to its end.
    #[inline]
    pub fn is_straight(&self) -> bool {
        self.corners.is_empty() && self.need == Need::Nothing
    }

    #[inline]
    pub fn plan(&mut self, mesh: &NavMesh, from: NavPoint, end: End) {
        self.end = end;
        if is_straight(mesh, from, end.point) {
            self.corners.clear();
            (self.need, self.waited) = (Need::Nothing, 0);
        } else {
            self.need = Need::Path;
        }
    }

    /// Asks for a search if a wall has come between the walker and its next point.
    pub fn check(&mut self, mesh: &NavMesh, from: NavPoint) {
        if self.need == Need::Nothing && !is_straight(mesh, from, self.next()) {
            let is_long = self.corners.last().is_some_and(|next| next.onward > MEND_BEYOND);
            self.need = if is_long { Need::Mending } else { Need::Path };
        }
    }

    /// The point that a search should lead to.
    pub fn source(&self) -> NavPoint {
        if self.need == Need::Mending { self.next() } else { self.end.point }
    }

    /// Meets the need with the corners on the way from `from` to [`Self::source`].
    pub fn accept(&mut self, from: Vec2, bends: impl Iterator<Item = Bend>) {
        if self.need == Need::Path {
            self.corners.clear();
        }
        let (kept, base) = (self.corners.len(), self.corners.last().map_or(0.0, |c| c.onward));
        self.corners.extend(bends.map(|bend| Bend { onward: base + bend.onward, ..bend }));
        self.corners[kept..].reverse();
        if let Some(entrance) = self.corners.iter().rposition(|corner| corner.hop != NONE) {
            self.corners.drain(..entrance);
        }
        (self.need, self.waited) = (Need::Nothing, 0);
        self.note_turn(from);
    }

    #[inline]
    pub fn next(&self) -> NavPoint {
        self.corners.last().map_or(self.end.point, |corner| corner.point)
    }

    /// The hop that begins at the next corner, or `NONE`.
    #[inline]
    pub fn next_hop(&self) -> u32 {
        self.corners.last().map_or(NONE, |corner| corner.hop)
    }

    /// Whether there is a next corner, and it is passed on foot.
    #[inline]
    pub fn has_plain_corner(&self) -> bool {
        self.corners.last().is_some_and(|corner| corner.hop == NONE)
    }

    /// The point after the next corner.
    #[inline]
    fn after_next(&self) -> NavPoint {
        self.corners.iter().nth_back(1).map_or(self.end.point, |corner| corner.point)
    }

    #[inline]
    fn turn_from(&self, from: Vec2) -> f32 {
        let corner = self.next().position.xz();
        (corner - from).perp_dot(self.after_next().position.xz() - corner)
    }

    fn note_turn(&mut self, from: Vec2) {
        self.turn = self.turn_from(from);
    }

    /// Leaves the next corner behind, and returns it on the polygon that the path goes on through.
    pub fn pass_corner(&mut self) -> NavPoint {
        let corner = self.next();
        self.corners.pop();
        self.note_turn(corner.position.xz());
        if self.need == Need::Mending {
            self.need = Need::Path;
        }
        corner
    }

    /// Drops the corners that the walker has reached, or has rounded at a distance.
    #[inline]
    pub fn drop_passed(&mut self, mesh: &NavMesh, from: &mut NavPoint) {
        while self.has_plain_corner() {
            let at = from.position.xz();
            if self.next().position.xz().distance_squared(at) <= AT_CORNER * AT_CORNER {
                from.polygon = self.pass_corner().polygon;
            } else if self.turn_from(at) * self.turn <= 0.0
                && is_straight(mesh, *from, self.after_next())
            {
                self.pass_corner();
            } else {
                break;
            }
        }
    }

    /// The point to head for, given where the goal is by now.
    #[inline]
    pub fn waypoint(&self, goal: Vec3) -> Vec2 {
        let follows = self.corners.is_empty() && self.end.is_goal;
        self.next().position.xz() + if follows { (goal - self.end.goal).xz() } else { Vec2::ZERO }
    }

    /// The length of the way to the end, and of that to the goal itself.
    #[inline]
    pub fn lengths(&self, from: Vec2, goal: Vec3) -> (f32, f32) {
        let leg = from.distance(self.waypoint(goal));
        match self.corners.last() {
            None => (leg, from.distance(goal.xz())),
            Some(next) => {
                let beyond = self.end.point.position.xz().distance(goal.xz());
                (leg + next.onward, leg + next.onward + beyond)
            }
        }
    }
}
