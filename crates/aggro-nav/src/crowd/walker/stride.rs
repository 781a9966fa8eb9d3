//! One step of a walker that is on its way.

use fearless_simd::Simd;
use glam::{Vec2, Vec3Swizzles};

use super::Walker;
use crate::crowd::avoid::CROWDED;
use crate::crowd::body::Body;
use crate::crowd::defs::{Mover, Progress};
use crate::crowd::fan::{Fan, Manner};
use crate::crowd::near::Near;
use crate::crowd::route::Need;
use crate::crowd::step::Scene;
use crate::mesh::{NONE, NavMesh, NavPoint};

/// How far ahead a walker looks for other bodies.
const HORIZON_IN_RADII: f32 = 2.5;

/// A move so short that no wall of a baked mesh fits into it.
const NUDGE: f32 = 0.01;

/// Among other bodies, a step that reaches a corner may still be this long.
const CORNER_OVERRUN: f32 = 0.1;

/// The share of the free way ahead that a walker in a queue covers in a second.
const QUEUE_PACE: f32 = 6.0;

/// How near to its stop a body that the crowd moves must be to have arrived.
const CROWD_TOLERANCE: f32 = 2e-3;

/// A step that has been taken on the ground plane.
#[derive(Clone, Copy, Debug)]
pub(in crate::crowd) struct Stride {
    pub start: Vec2,
    /// The direction that the walker wanted to go in.
    pub heading: Vec2,
    pub is_crowded: bool,
}

impl Walker {
    /// Takes a step, unless it stops. `seen` is its body as the others see it.
    #[inline(always)]
    pub(super) fn walk<S: Simd>(
        &mut self,
        simd: S,
        scene: &Scene,
        mesh: &NavMesh,
        near: &mut Near,
        seen: &Body,
    ) -> Option<Stride> {
        self.route.drop_passed(mesh, &mut self.footing);
        let (start, stride) = (self.footing.position.xz(), self.stride(scene));
        self.body.to_go = self.to_go(false).max(0.0);
        near.look(simd, scene, self.id, &self.body, self.horizon().max(2.0 * stride));
        if near.neighbours.is_empty() || self.route.need != Need::Nothing {
            self.holdup.clear_record();
        }
        let is_crowded =
            near.neighbours.iter().any(|n| n.gap < -CROWDED && n.id != self.aim.target);
        if self.may_arrive(is_crowded) {
            self.arrive();
            self.gaze(scene);
            return None;
        }
        if self.lines_up(scene, mesh) {
            return None;
        }
        let heading = (self.route.waypoint(self.aim.at) - start).normalize_or(self.body.facing);
        if self.gives_up(simd, scene, mesh, near, heading, is_crowded) {
            self.gaze(scene);
            return None;
        }
        self.squeeze(scene, near, heading);
        near.limits.set(self.id, seen, self.aim.target, stride, scene.dt, &near.neighbours);
        let heading = self.advance(simd, scene, mesh, near, heading, seen.velocity);
        Some(Stride { start, heading, is_crowded })
    }

    /// A stride leaves the footing at its old height.
    #[inline(always)]
    pub fn find_height(&mut self, scene: &Scene) {
        let NavPoint { position, polygon } = &mut self.footing;
        position.y = scene.meshes[usize::from(self.body.mesh)].height(*polygon, position.xz());
    }

    #[inline(always)]
    pub fn stop_if_there(&mut self, scene: &Scene, Stride { is_crowded, .. }: Stride) {
        self.response.stride = 0.0;
        let is_near = self.body.to_go <= self.stride(scene) + CROWD_TOLERANCE;
        if self.body.mover == Mover::Crowd && is_near {
            self.body.to_go = self.to_go(false).max(0.0);
            // The last hair's breadth to a point has to wait, or the step would be too long.
            if self.may_arrive(is_crowded) && (self.body.to_go == 0.0 || self.aim.target != NONE) {
                self.arrive();
            }
        }
    }

    /// How far ahead it looks for other bodies.
    #[inline(always)]
    pub(super) fn horizon(&self) -> f32 {
        HORIZON_IN_RADII * self.body.radius
    }

    /// Moves its footing past its neighbours, and returns the direction that it wanted to go in.
    #[inline(always)]
    fn advance<S: Simd>(
        &mut self,
        simd: S,
        scene: &Scene,
        mesh: &NavMesh,
        near: &Near,
        heading: Vec2,
        velocity: Vec2,
    ) -> Vec2 {
        let (start, stride) = (self.footing.position.xz(), self.stride(scene));
        let detour = self.detour().map(|to| to - start);
        let heading = detour.map_or(heading, |way| way.normalize_or(heading));
        let horizon = self.horizon().max(stride).min(detour.map_or(self.body.to_go, Vec2::length));
        let pace = scene.dt / stride.max(1e-6);
        let others = near.neighbours.iter().filter(|other| other.id != self.aim.target);
        let fan = Fan::new(simd, heading, horizon, horizon * pace, others);
        if fan.is_clear() && detour.is_none() && near.limits.is_empty() {
            self.follow_route(mesh, stride.min(self.body.to_go));
            return heading;
        }
        let (course, manner) =
            ((velocity * pace).clamp_length_max(1.0), self.manner(near, heading));
        let (direction, free) = fan.choose(simd, mesh, self.footing, course, manner);
        let leg = self.route.waypoint(self.aim.at).distance(start);
        let mut length = stride.min(horizon).min(leg.max(CORNER_OVERRUN));
        if manner == Manner::QUEUEING {
            length = length.min(free * (QUEUE_PACE * scene.dt).min(0.5));
        }
        let to = start + near.limits.bend(direction * length);
        self.slide(mesh, to, |step| near.limits.allowed_share(step));
        self.has_strayed = true;
        heading
    }

    fn arrive(&mut self) {
        if self.aim.target == NONE && self.body.mover == Mover::Crowd {
            let NavPoint { position, polygon } = self.route.end.point;
            (self.body.position, self.body.polygon) = (position, polygon);
        }
        self.stop(Progress::Arrived);
    }

    #[inline(always)]
    fn may_arrive(&self, is_crowded: bool) -> bool {
        let tolerance = match self.body.mover {
            Mover::Steered => self.steered_tolerance(),
            // Far from the origin, positions are coarser than the tolerance.
            _ => CROWD_TOLERANCE.max(self.body.at().abs().max_element() * 2.0 * f32::EPSILON),
        };
        self.body.to_go <= tolerance
            && (self.body.mover == Mover::Crowd || self.to_go(true) <= 0.0)
            && self.route.need == Need::Nothing
            && (!is_crowded || self.holdup.is_exhausted())
    }

    /// Walks `length` metres along the route, round as many corners as that takes.
    #[inline]
    pub(super) fn follow_route(&mut self, mesh: &NavMesh, mut length: f32) {
        loop {
            let (at, waypoint) = (self.footing.position.xz(), self.route.waypoint(self.aim.at));
            let leg = at.distance(waypoint);
            let is_last = leg > length || !self.route.has_plain_corner();
            let to = if leg <= length { waypoint } else { at + (waypoint - at) * (length / leg) };
            self.slide(mesh, to, |_| 1.0);
            if self.has_bumped && self.footing.position.xz().distance(at) < 0.1 * NUDGE {
                self.nudge(mesh, at + (to - at).clamp_length_max(NUDGE));
            }
            if is_last || self.has_bumped {
                return;
            }
            self.footing = self.route.pass_corner();
            length -= leg;
        }
    }

    /// Frees a walker whose line grazes a corner, at which it stands in a polygon that faces away.
    #[cold]
    fn nudge(&mut self, mesh: &NavMesh, to: Vec2) {
        let island = mesh.island_of(self.footing);
        let point =
            mesh.nearest_on(island, self.footing.position.with_xz(to), self.body.height / 4.0);
        let is_there = |point: &NavPoint| point.position.xz().distance(to) < 0.2 * NUDGE;
        self.footing = point.filter(is_there).unwrap_or(self.footing);
    }

    /// Moves toward `to`. If a wall deflects the step, `allowed` says what share of it may be taken.
    #[inline(always)]
    fn slide(&mut self, mesh: &NavMesh, to: Vec2, allowed: impl Fn(Vec2) -> f32) {
        let (from, at) = (self.footing, self.footing.position.xz());
        let slid = mesh.slide_level(from, to);
        self.footing =
            NavPoint { position: from.position.with_xz(slid.end), polygon: slid.polygon };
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
    #[inline(always)]
    pub fn finish_stride(&mut self, scene: &Scene, Stride { start, heading, .. }: Stride) {
        let step = self.footing.position.xz() - start;
        self.body.velocity = step / scene.dt;
        if self.body.mover == Mover::Crowd {
            (self.body.position, self.body.polygon) = (self.footing.position, self.footing.polygon);
        }
        let speed = scene.orders[self.id as usize].speed;
        self.holdup.count(step, heading, scene.dt, speed * scene.dt / self.body.radius);
        self.holdup.judge(self.body.to_go, self.aim.at.xz(), speed);
        // A body that only shuffles keeps looking the way that it wants to go.
        let shuffle = (speed * scene.dt - step.length()).max(0.0);
        self.turn(scene, (step + heading * shuffle * 2.0).normalize_or(heading));
    }
}
