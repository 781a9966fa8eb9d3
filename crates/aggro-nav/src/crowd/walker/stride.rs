//! One step of a walker that is on its way.

use fearless_simd::Simd;
use glam::{Vec2, Vec3Swizzles};

use super::Walker;
use crate::crowd::avoid::CROWDED;
use crate::crowd::body::Body;
use crate::crowd::defs::{Mover, Progress};
use crate::crowd::fan::Fan;
use crate::crowd::near::Near;
use crate::crowd::route::Need;
use crate::crowd::step::Scene;
use crate::mesh::{NONE, NavMesh, NavPoint};

/// How far ahead a walker looks for other bodies, in metres.
pub(super) const HORIZON: f32 = 1.0;

/// How near to its stop a body must be to have arrived, when the crowd moves it and when the host does.
const CROWD_TOLERANCE: f32 = 2e-3;
const STEERED_TOLERANCE: f32 = 0.05;

impl Walker {
    /// Takes a step. `seen` is its body as the others see it.
    #[inline(always)]
    pub(super) fn walk<S: Simd>(
        &mut self,
        simd: S,
        scene: &Scene,
        mesh: &NavMesh,
        near: &mut Near,
        seen: &Body,
    ) {
        self.route.drop_passed(mesh, &mut self.footing);
        let (start, stride) = (self.footing.position.xz(), self.stride(scene));
        let to_go = self.to_go(false).max(0.0);
        self.body.to_go = to_go;
        near.look(simd, scene, self.id, &self.body, HORIZON.max(2.0 * stride));
        let is_crowded =
            near.neighbours.iter().any(|n| n.gap < -CROWDED && n.id != self.aim.target);
        if self.may_arrive(is_crowded) {
            if self.is_bound_for_point() {
                let NavPoint { position, polygon } = self.route.end.point;
                (self.body.position, self.body.polygon) = (position, polygon);
            }
            self.stop(Progress::Arrived);
            return self.gaze(scene);
        }
        let waypoint = self.route.waypoint(self.aim.at);
        let heading = (waypoint - start).normalize_or(self.body.facing);
        if self.gives_up(simd, scene, mesh, near, heading, is_crowded) {
            return self.gaze(scene);
        }
        self.squeeze(scene, near, heading);
        near.limits.set(self.id, seen, self.aim.target, stride, scene.dt, &near.neighbours);

        let detour = self.detour();
        let heading = detour.map_or(heading, |to| (to - start).normalize_or(heading));
        let meets = near
            .neighbours
            .iter()
            .any(|other| other.is_oncoming(heading) && other.id != self.aim.target);
        let horizon = HORIZON.max(stride).min(detour.map_or(to_go, |to| to.distance(start)));
        let others = near.neighbours.iter().filter(|other| other.id != self.aim.target);
        let fan = Fan::new(simd, heading, horizon, horizon * scene.dt / stride.max(1e-6), others);
        if fan.is_clear() && detour.is_none() && near.limits.is_empty() {
            self.follow_route(mesh, stride.min(to_go));
        } else {
            let course = (seen.velocity * scene.dt / stride.max(1e-6)).clamp_length_max(1.0);
            let direction = fan.choose(simd, mesh, self.footing, course, meets);
            let length = stride.min(horizon).min(waypoint.distance(start).max(0.1));
            let to = start + near.limits.bend(direction * length);
            self.slide(mesh, to, |step| near.limits.allowed_share(step));
            self.has_strayed = true;
        }
        self.finish_stride(scene, start, heading);
        if self.body.mover == Mover::Crowd && to_go <= stride + CROWD_TOLERANCE {
            self.body.to_go = self.to_go(false).max(0.0);
            if self.may_arrive(is_crowded) && (self.body.to_go == 0.0 || !self.is_bound_for_point())
            {
                self.stop(Progress::Arrived);
            }
        }
    }

    /// Whether it has to end on an exact point.
    #[inline]
    fn is_bound_for_point(&self) -> bool {
        self.aim.target == NONE && self.body.mover == Mover::Crowd
    }

    #[inline]
    fn may_arrive(&self, is_crowded: bool) -> bool {
        let tolerance = match self.body.mover {
            Mover::Steered => STEERED_TOLERANCE,
            // Far from the origin, positions are coarser than the tolerance.
            _ => CROWD_TOLERANCE.max(self.body.at().abs().max_element() * 2.0 * f32::EPSILON),
        };
        self.body.to_go <= tolerance
            && self.route.need == Need::Nothing
            && (!is_crowded || self.holdup.is_exhausted())
    }

    /// Walks `length` metres along the route, round as many corners as that takes.
    #[inline]
    fn follow_route(&mut self, mesh: &NavMesh, mut length: f32) {
        loop {
            let (at, waypoint) = (self.footing.position.xz(), self.route.waypoint(self.aim.at));
            let leg = at.distance(waypoint);
            let is_last = leg > length || self.route.corners.is_empty();
            let to = if leg <= length { waypoint } else { at + (waypoint - at) * (length / leg) };
            self.slide(mesh, to, |_| 1.0);
            if is_last || self.has_bumped {
                return;
            }
            self.footing = self.route.pass_corner();
            length -= leg;
        }
    }

    /// Moves toward `to`. If a wall deflects the step, `allowed` says what share of it may be taken.
    #[inline]
    fn slide(&mut self, mesh: &NavMesh, to: Vec2, allowed: impl Fn(Vec2) -> f32) {
        let (from, at) = (self.footing, self.footing.position.xz());
        self.footing = mesh.slide(from, to);
        self.has_bumped = self.footing.position.xz() != to;
        if self.has_bumped {
            // A slide that grazes the end of a wall can overshoot.
            let step = self.footing.position.xz() - at;
            let share = allowed(step).min(at.distance(to) / step.length());
            if share < 1.0 {
                let walk = mesh.walk(from, at + step * share);
                self.footing =
                    walk.wall.map_or_else(|| mesh.point(walk.polygon, walk.end), |_| from);
            }
        }
    }

    /// Gives the body the outcome of a step from `start`.
    #[inline]
    fn finish_stride(&mut self, scene: &Scene, start: Vec2, heading: Vec2) {
        let step = self.footing.position.xz() - start;
        self.body.velocity = step / scene.dt;
        if self.body.mover == Mover::Crowd {
            (self.body.position, self.body.polygon) = (self.footing.position, self.footing.polygon);
        }
        let speed = scene.orders[self.id as usize].speed;
        self.holdup.count(step, heading, speed, scene.dt);
        // A body that only shuffles keeps looking the way that it wants to go.
        let shuffle = (speed * scene.dt - step.length()).max(0.0);
        self.turn(scene, (step + heading * shuffle * 2.0).normalize_or(heading));
    }
}
