//! Whether a change of its mesh concerns a walker.

use aggro_space::Aabb;
use glam::{Vec2, Vec3Swizzles};

use super::{RESTART_DISTANCE, Walker};
use crate::crowd::route::{End, Ends, Need};
use crate::crowd::step::Scene;
use crate::mesh::{Change, NONE, NavMesh, NavPoint};

impl Walker {
    /// Keeps its route valid, and has it planned again if it may be barred or no longer the best.
    pub fn heed_news(&mut self, scene: &Scene, ends: &mut Ends) {
        if !self.route.is_planned() {
            return;
        }
        let index = self.body.mesh;
        let Some(mesh) = scene.meshes.get(usize::from(index)) else { return };
        let mut news = scene.news.iter().filter(|news| news.0 == index);
        if news.any(|(_, change)| self.is_concerned(change)) {
            self.renew_route(mesh);
        } else if !self.is_end_right(mesh, ends) {
            self.route.clear();
        } else {
            return;
        }
        self.has_news = true;
        self.reconsider();
    }

    fn is_concerned(&self, &Change { bounds: Aabb { min, max }, may_open }: &Change) -> bool {
        let (at, End { point, goal, is_goal }) = (self.body.at(), self.route.end);
        let (min, max, end) = (min.xz(), max.xz(), point.position.xz());
        let next = self.route.corners.last();
        let length = next
            .map_or(at.distance(end), |next| at.distance(next.point.position.xz()) + next.onward);
        // No way through the box is shorter than the straight lines to it and from it. Ground that
        // appears nearer to the goal makes a better end.
        let away = |point: Vec2| point.clamp(min, max).distance(point);
        let beside = if is_goal { 2.0 * end.distance(goal.xz()) } else { 0.0 };
        let is_lost = self.route.need != Need::Nothing;
        if away(at) + away(end) > length + beside + RESTART_DISTANCE && !is_lost {
            return false;
        }
        let corners = self.route.corners.iter().map(|corner| corner.point.position.xz());
        let mut last = end;
        let crosses = |to: Vec2| {
            let (from, middle) = (std::mem::replace(&mut last, to), min.midpoint(max));
            let across = (to - from).perp();
            (from.min(to).cmple(max) & from.max(to).cmpge(min)).all()
                && across.dot(from - middle).abs() <= across.abs().dot(max - middle)
        };
        // Its corners stop at a link, so nothing says where it walks beyond one.
        let is_cut_short = self.route.corners.first().is_some_and(|corner| corner.hop != NONE);
        may_open || is_lost || is_cut_short || corners.chain([at]).any(crosses)
    }

    /// Gives the points of its route their polygons. It keeps to them until it has a new one.
    fn renew_route(&mut self, mesh: &NavMesh) {
        let renew = |point: &mut NavPoint| mesh.relocate(*point).map(|new| *point = new).is_some();
        if !renew(&mut self.route.end.point) {
            self.route.clear();
        } else if !self.route.corners.iter_mut().all(|corner| renew(&mut corner.point)) {
            self.route.corners.clear();
        }
    }

    /// False if a change elsewhere has cut it off from its end, or lets it come nearer to its goal.
    fn is_end_right(&self, mesh: &NavMesh, ends: &mut Ends) -> bool {
        let End { point, goal, is_goal } = self.route.end;
        let island = mesh.island_of(self.footing);
        let mut best =
            || ends.find(mesh, self.body.mesh, island, point, goal, self.aim.target).point;
        // One that moves compares the islands in every step anyway.
        (self.body.is_moving() || mesh.leads(island, mesh.island_of(point)))
            && (is_goal || best().position.distance(point.position) <= RESTART_DISTANCE)
    }
}
