//! Near-shortest paths over a navmesh.

mod funnel;
mod search;

use glam::{Vec3, Vec3Swizzles};

pub(crate) use search::{Bend, Search};

use crate::BodyDef;
use crate::mesh::{NavMesh, NavPoint};

/// Two polygons that share a point are on one floor if they agree on its height to within this.
const SAME_FLOOR: f32 = 0.5;

/// How far beside the ground an end of a path may be, as after a wall has been cut anew.
const BESIDE: f32 = 0.02;

/// Finds paths. It reuses its memory, and serves any mesh.
#[derive(Clone, Debug)]
pub struct PathFinder {
    /// In metres a second. It weighs the `seconds` of links against walking.
    pub speed: f32,
    /// Whether paths may lead over links. By default they may.
    pub takes_links: bool,
    search: Search,
    links: Vec<(usize, u32)>,
}

impl Default for PathFinder {
    fn default() -> Self {
        Self {
            speed: BodyDef::default().speed,
            takes_links: true,
            search: Search::default(),
            links: Vec::new(),
        }
    }
}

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
        self.links.clear();
        let renew = |p: NavPoint| {
            let is_valid = p.polygon < mesh.polygon_count() && p.position.is_finite();
            is_valid.then(|| mesh.relocate(p).or_else(|| mesh.nearest(p.position, BESIDE)))?
        };
        let (Some(from), Some(to)) = (renew(from), renew(to)) else { return false };
        let (here, there) = (mesh.island_of(from), mesh.island_of(to));
        if here != there && !(self.takes_links && mesh.leads(here, there)) {
            return false;
        }
        path.push(from.position);
        if !is_straight(mesh, from, to) {
            self.search.start(mesh, to, self.takes_links.then_some(self.speed));
            self.search.aim_at(from);
            let Some(bends) = self.search.path_from(mesh, from) else {
                path.clear();
                return false;
            };
            for Bend { point, hop, .. } in bends {
                let hop = mesh.hop(hop);
                let has_left = path.len() > 1 || point.position.xz() != from.position.xz();
                if has_left || hop.is_some() {
                    self.links.extend(hop.map(|hop| (path.len(), hop.link)));
                    path.push(point.position);
                }
            }
        }
        path.push(to.position);
        true
    }

    /// The links on the last path: the index of the point at which each begins, and its
    /// [`id`](crate::Link::id). It ends at the next point.
    pub fn links(&self) -> &[(usize, u32)] {
        &self.links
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
