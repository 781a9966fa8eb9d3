//! Where an area skill strikes.

use aggro_space::{Vec3, Vec3Swizzles};

use crate::AreaDef;
use crate::bodies::{Body, is_within};
use crate::chance::direction;

/// The ground that a cast will strike: a circle, or a slice of one.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Area {
    /// The middle of a circle, or the tip of a cone.
    pub center: Vec3,
    /// In metres.
    pub radius: f32,
    /// The full angle in degrees: 360 for a circle.
    pub angle: f32,
    /// The middle of a cone, on the ground plane.
    pub direction: Vec3,
}

impl Area {
    pub(super) fn new(def: AreaDef, caster: &Body, target: &Body) -> Self {
        let ways = [target.position - caster.position, caster.facing];
        Self {
            center: if def.angle.is_some() { caster.position } else { target.position },
            radius: def.radius,
            angle: def.angle.unwrap_or(360.0),
            direction: ways
                .iter()
                .find_map(|way| way.with_y(0.0).try_normalize())
                .unwrap_or(Vec3::Z),
        }
    }

    /// Whether the feet of a body at `point` are in it. Walls still give shelter.
    pub fn contains(&self, point: Vec3) -> bool {
        let offset = (point - self.center).xz();
        let is_ahead =
            || offset.dot(self.direction.xz()) >= offset.length() * direction(self.angle / 720.0).x;
        is_within(self.center, point, self.radius) && (self.angle == 360.0 || is_ahead())
    }
}
