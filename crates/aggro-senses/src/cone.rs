//! The tests of range and angle.

use std::f64::consts::PI;

use aggro_space::{Line, Vec3};
use glam::{Vec2, Vec3Swizzles};

use crate::View;

/// Radians added to every half angle, so that rounding keeps the boundary inside.
const ANGLE_ROUNDING: f64 = 5e-7;

/// A range and an angle.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Cone {
    pub range: f32,
    pub fov: f32,
    near_range: f32,
    /// Of the half angle.
    sin: f32,
    pub cos: f32,
}

/// Which of a cone's tests a point passes.
#[derive(Clone, Copy)]
pub(crate) struct Fit {
    pub in_range: bool,
    pub in_angle: bool,
}

impl Fit {
    #[inline]
    pub fn is_inside(self) -> bool {
        self.in_range & self.in_angle
    }
}

impl Cone {
    fn new(range: f32, fov: f32, near_range: f32) -> Self {
        let half = f64::from(fov).to_radians() / 2.0 + ANGLE_ROUNDING;
        let (sin, cos) = if half < PI { libm::sincos(half) } else { (0.0, -1.0) };
        Self { range, fov, near_range, sin: sin as f32, cos: cos as f32 }
    }

    /// Tests a line from the eye. `facing` is a unit vector.
    #[inline]
    fn fit(&self, line: Line, facing: Vec3, visibility: f32) -> Fit {
        let offset = line.to - line.from;
        let is_within = |range: f32| offset.length_squared() <= range * range;
        // This is `sin × along >= cos × across`, with each side squared and its sign kept.
        // Comparing cosines alone would be too coarse for narrow cones.
        let along = self.sin * facing.dot(offset);
        let across_squared = facing.cross(offset).length_squared();
        let is_ahead = along * along.abs() >= self.cos * self.cos.abs() * across_squared;
        Fit {
            in_range: is_within(self.range * visibility),
            in_angle: is_ahead | is_within(self.near_range),
        }
    }
}

/// A [`View`], ready for use.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Eye {
    pub height: f32,
    /// For a target that is not yet seen.
    pub find: Cone,
    /// For one that is. It contains `find`.
    pub keep: Cone,
    /// One over the cosine of `keep`, or 0 if the cone is too wide to have a wedge.
    wedge_scale: f32,
    wedge_slack: f32,
}

/// A cheap shape on the ground that covers all that an eye can see. A point at `offset` from the
/// eye is inside if its distance is at most `reach`, and at most `axis.dot(offset) + slack`.
#[derive(Clone, Copy)]
pub(crate) struct Wedge {
    pub axis: Vec2,
    pub slack: f32,
    pub reach: f32,
}

impl Wedge {
    pub const EMPTY: Self = Self { axis: Vec2::ZERO, slack: 0.0, reach: -1.0 };
}

impl Eye {
    pub fn new(view: View) -> Self {
        let find = Cone::new(view.range, view.fov, view.near_range);
        let keep = Cone::new(view.lose_range, view.lose_fov, view.near_range);
        let (wedge_scale, wedge_slack) = if keep.cos > 0.01 {
            let rounding = keep.range * 1e-5 + 1e-9;
            (1.0 / keep.cos, (2.0 * view.near_range + rounding) / keep.cos)
        } else {
            (0.0, f32::INFINITY)
        };
        Self { height: view.eye_height, find, keep, wedge_scale, wedge_slack }
    }

    /// Tests a line from the eye, against `keep` if need be and if the target `is_seen`.
    #[inline]
    pub fn fit(
        &self,
        line: Line,
        facing: Vec3,
        visibility: f32,
        is_seen: impl FnOnce() -> bool,
    ) -> Fit {
        let fit = self.find.fit(line, facing, visibility);
        if !fit.is_inside() && is_seen() { self.keep.fit(line, facing, visibility) } else { fit }
    }

    #[inline]
    pub fn wedge(&self, facing: Vec3) -> Wedge {
        // The wedge ignores height, which can add this much to the distance along the facing.
        let tilt = facing.y.abs() * self.keep.range;
        Wedge {
            axis: facing.xz() * self.wedge_scale,
            slack: self.wedge_slack + tilt * self.wedge_scale,
            reach: self.keep.range * 1.000_01,
        }
    }
}
