//! Near-shortest paths over a navmesh.

mod funnel;
mod search;

use glam::{Vec3, Vec3Swizzles};

pub(crate) use search::{Bend, Search};

use crate::mesh::{NavMesh, NavPoint};

/// Two polygons that share a point are on one floor if they agree on its height to within this.
const SAME_FLOOR: f32 = 0.5;

/// How far beside the ground an end of a path may be, as after a wall has been cut anew.
const BESIDE: f32 = 0.02;

/// Finds paths. It holds only memory to reuse, and serves any mesh.
#[derive(Clone, Debug, Default)]
pub struct PathFinder(Search);

impl PathFinder {
    /// A finder that has no memory yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Replaces `path` with `from`, the corners on the way, and `to`, and says whether there is a way.
    /// If there is none, `path` is left empty. Both points must have come from `mesh`, at any revision.
    ///
    /// Lengths count on the ground plane. Between two corners the ground may rise and fall.
    pub fn find(
        &mut self,
        mesh: &NavMesh,
        from: NavPoint,
        to: NavPoint,
        path: &mut Vec<Vec3>,
    ) -> bool {
        path.clear();
        let renew = |p: NavPoint| {
            let is_valid = p.polygon < mesh.polygon_count() && p.position.is_finite();
            is_valid.then(|| mesh.relocate(p).or_else(|| mesh.nearest(p.position, BESIDE)))?
        };
        let (Some(from), Some(to)) = (renew(from), renew(to)) else { return false };
        if mesh.island_of(from) != mesh.island_of(to) {
            return false;
        }
        path.push(from.position);
        if !is_straight(mesh, from, to) {
            self.0.start(mesh, to);
            self.0.aim_at(from);
            let Some(bends) = self.0.path_from(mesh, from) else {
                path.clear();
                return false;
            };
            let corners = bends.map(|bend| bend.point.position);
            path.extend(corners.filter(|corner| corner.xz() != from.position.xz()));
        }
        path.push(to.position);
        true
    }
}

/// Whether a straight walk leads from one point to the other.
#[inline]
pub(crate) fn is_straight(mesh: &NavMesh, from: NavPoint, to: NavPoint) -> bool {
    from.polygon == to.polygon || {
        let walk = mesh.walk(from, to.position.xz());
        walk.wall.is_none()
            && (walk.polygon == to.polygon
                || (mesh.height(walk.polygon, walk.end) - to.position.y).abs() <= SAME_FLOOR)
    }
}
