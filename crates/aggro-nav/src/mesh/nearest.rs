//! Finds the polygons near a place, in a tree of boxes.

use glam::{Vec2, Vec3, Vec3Swizzles};

use aggro_space::Aabb;

use super::{NavMesh, NavPoint};

#[derive(Clone, Copy, Debug, PartialEq)]
struct Node {
    bounds: Aabb,
    /// How many polygons lie below. One child follows this node, and the other follows all of that.
    count: u32,
    /// The polygon of a leaf, or else the second child.
    index: u32,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Tree(Vec<Node>);

impl Tree {
    /// A tree over the boxes of the polygons, of which there is at least one.
    pub fn new(boxes: Vec<Aabb>) -> Self {
        let leaf = |(bounds, index)| Node { bounds, count: 1, index };
        let mut tree = Self(Vec::with_capacity(2 * boxes.len()));
        tree.add(&mut boxes.into_iter().zip(0..).map(leaf).collect::<Vec<_>>());
        tree
    }

    fn add(&mut self, leaves: &mut [Node]) {
        let at = self.0.len();
        self.0.push(leaves[0]);
        if leaves.len() == 1 {
            return;
        }
        let union = |a: Aabb, b: Aabb| Aabb { min: a.min.min(b.min), max: a.max.max(b.max) };
        let bounds = leaves.iter().map(|leaf| leaf.bounds).fold(leaves[0].bounds, union);
        let axis = (bounds.max - bounds.min).max_position();
        let middle = |leaf: &Node| leaf.bounds.min[axis] + leaf.bounds.max[axis];
        let half = leaves.len() / 2;
        leaves.select_nth_unstable_by(half, |a, b| {
            middle(a).total_cmp(&middle(b)).then(a.index.cmp(&b.index))
        });
        self.add(&mut leaves[..half]);
        self.0[at] = Node { bounds, count: leaves.len() as u32, index: self.0.len() as u32 };
        self.add(&mut leaves[half..]);
    }

    /// Visits the polygons whose boxes have a `distance` of at most `limit`, nearer ones first as a
    /// rule. Each visit returns the new limit.
    #[inline]
    pub fn search(
        &self,
        mut limit: f32,
        distance: impl Fn(&Aabb) -> f32,
        mut visit: impl FnMut(u32) -> f32,
    ) {
        let entry = |node: u32| (node, distance(&self.0[node as usize].bounds));
        let mut stack = [entry(0); 34];
        let mut depth = 1;
        while depth > 0 {
            depth -= 1;
            let (at, away) = stack[depth];
            if away <= limit {
                let Node { count, index, .. } = self.0[at as usize];
                if count == 1 {
                    limit = visit(index);
                    continue;
                }
                let (a, b) = (entry(at + 1), entry(index));
                (stack[depth], stack[depth + 1]) = if a.1 <= b.1 { (b, a) } else { (a, b) };
                depth += 2;
            }
        }
    }
}

/// The point of the given segments that is nearest to `at`.
pub(super) fn nearest_on_edges(edges: impl IntoIterator<Item = (Vec2, Vec2)>, at: Vec2) -> Vec2 {
    let mut best = (f32::INFINITY, at);
    for (start, end) in edges {
        let along = end - start;
        let point = start + along * ((at - start).dot(along) / along.dot(along)).clamp(0.0, 1.0);
        if point.distance_squared(at) < best.0 {
            best = (point.distance_squared(at), point);
        }
    }
    best.1
}

impl NavMesh {
    /// The point of the mesh nearest to `point` in 3D, if there is one within `max_distance`.
    ///
    /// Each polygon offers its point that is nearest as seen from above, so a point over a slope
    /// drops straight down.
    pub fn nearest(&self, point: Vec3, max_distance: f32) -> Option<NavPoint> {
        self.nearest_where(point, max_distance, |_| true)
    }

    /// As [`Self::nearest`], but on one island only.
    pub fn nearest_on(&self, island: u32, point: Vec3, max_distance: f32) -> Option<NavPoint> {
        let allows = |polygon: u32| self.polygons[polygon as usize].island == island;
        self.nearest_where(point, max_distance, allows)
    }

    fn nearest_where(
        &self,
        point: Vec3,
        max_distance: f32,
        allows: impl Fn(u32) -> bool,
    ) -> Option<NavPoint> {
        if !point.is_finite() {
            return None;
        }
        let mut limit = max_distance * max_distance.abs();
        let mut best: Option<NavPoint> = None;
        let distance = |b: &Aabb| point.max(b.min).min(b.max).distance_squared(point);
        self.tree.search(limit, distance, |polygon| {
            if !allows(polygon) {
                return limit;
            }
            let at = self.clamp_to(polygon, point.xz());
            if at.distance_squared(point.xz()) <= limit {
                let found = self.point(polygon, at);
                let away = found.position.distance_squared(point);
                if away < limit || (away == limit && best.is_none_or(|b| polygon < b.polygon)) {
                    (limit, best) = (away, Some(found));
                }
            }
            limit
        });
        best
    }

    /// The point of `polygon` nearest to `at`, on the ground plane.
    #[inline]
    pub(crate) fn clamp_to(&self, polygon: u32, at: Vec2) -> Vec2 {
        let edges = self.edges(polygon).map(|edge| (edge.start.xz(), edge.end.xz()));
        nearest_on_edges(edges.filter(|&(a, b)| (a - at).perp_dot(b - at) < 0.0), at)
    }
}
