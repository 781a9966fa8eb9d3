//! Outlines and fills on the ground.

use aggro_space::Vec3;

use super::{Colour, Drawing, LIFT, Segment, Triangle, palette};
use crate::chance::direction;
use crate::{Area, Noise};

/// The sides of a full circle.
const SIDES: f32 = 96.0;

impl Drawing {
    /// Adds a circle on the ground.
    pub fn add_circle(&mut self, center: Vec3, radius: f32, colour: Colour) {
        self.trace(arc(center, radius, Vec3::Z, 360.0), colour);
    }

    /// Adds the ground that a cast will strike, filled from its centre out to `progress`, from 0 to 1.
    pub fn add_area(&mut self, area: &Area, progress: f32, colour: Colour) {
        let &Area { center, radius, angle, direction } = area;
        let rim = |share: f32| arc(center, radius * share, direction, angle);
        self.fan(center, rim(1.0), colour.faded(0.2));
        self.fan(center, rim(progress.clamp(0.0, 1.0)), colour.faded(0.35));
        let tip = (angle < 360.0).then_some(center);
        self.trace(tip.into_iter().chain(rim(1.0)).chain(tip), colour);
    }

    /// Adds rings that spread from a noise to its range and fade, as `progress` goes from 0 to 1. A
    /// world does not remember noises, so the host that made one keeps the time.
    pub fn add_noise(&mut self, noise: &Noise, progress: f32) {
        let left = 1.0 - progress.clamp(0.0, 1.0);
        let reach = noise.range * (1.0 - left * left * left);
        for share in [1.0, 0.8, 0.6] {
            self.add_circle(noise.at, reach * share, palette::NOISE.faded(left.sqrt() * share));
        }
    }

    /// Every other side of a circle.
    pub(super) fn dashed_circle(&mut self, center: Vec3, radius: f32, colour: Colour) {
        let rim = arc(center, radius, Vec3::Z, 360.0);
        for (from, to) in sides(rim).step_by(2) {
            self.trace([from, to], colour);
        }
    }

    pub(super) fn disc(&mut self, center: Vec3, radius: f32, colour: Colour) {
        self.fan(center, arc(center, radius, Vec3::Z, 360.0), colour);
    }

    /// A line through points on the ground.
    pub(super) fn trace(&mut self, points: impl IntoIterator<Item = Vec3>, colour: Colour) {
        let lines = sides(points.into_iter().map(lifted));
        self.lines.extend(lines.map(|(from, to)| Segment { from, to, colour }));
    }

    /// Fills the ground between `center` and a line through the points of `rim`.
    pub(super) fn fan(
        &mut self,
        center: Vec3,
        rim: impl IntoIterator<Item = Vec3>,
        colour: Colour,
    ) {
        let slices = sides(rim.into_iter()).filter(|&(a, b)| a != center && b != center);
        let triangle = |(a, b)| Triangle { corners: [center, a, b].map(lifted), colour };
        self.triangles.extend(slices.map(triangle));
    }
}

fn lifted(point: Vec3) -> Vec3 {
    point + Vec3::Y * LIFT
}

/// Each point with the next.
fn sides(mut points: impl Iterator<Item = Vec3>) -> impl Iterator<Item = (Vec3, Vec3)> {
    let first = points.next().unwrap_or_default();
    points.scan(first, |last, point| Some((std::mem::replace(last, point), point)))
}

/// Points on a level arc of `angle` degrees, whose middle lies toward `middle`.
fn arc(center: Vec3, radius: f32, middle: Vec3, angle: f32) -> impl Iterator<Item = Vec3> {
    let turns = angle.clamp(0.0, 360.0) / 360.0;
    let steps = (turns * SIDES).ceil().max(1.0) as u32;
    (0..=steps).map(move |step| {
        let turned = direction(turns * (step as f32 / steps as f32 - 0.5));
        center + (middle * turned.x + middle.cross(Vec3::Y) * turned.y) * radius
    })
}
