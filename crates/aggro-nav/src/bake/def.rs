//! The body that a mesh is baked for, and the tolerances that follow from it.

use super::BakeError;
use crate::mesh::Fit;

/// The size and abilities of a body. Every limit includes its boundary.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BakeDef {
    /// How far its centre keeps from walls and drops: 0 to 100 m. Less than 0.02 counts as 0.02.
    /// Default: 0.4.
    pub radius: f32,
    /// The headroom that it needs: 0.01 to 1,000 m. Default: 1.8.
    pub height: f32,
    /// The highest step that it takes, up or down: 0 to 1,000 m. More than half of `height` counts
    /// as half. Default: 0.4.
    pub climb: f32,
    /// The steepest ground that it walks on: 0 to 80 degrees. Default: 45.
    pub slope: f32,
}

impl Default for BakeDef {
    fn default() -> Self {
        Self { radius: 0.4, height: 1.8, climb: 0.4, slope: 45.0 }
    }
}

impl BakeDef {
    pub(super) fn check(&self) -> Result<(), BakeError> {
        let ranges = [
            ("radius", self.radius, 0.0, 100.0),
            ("height", self.height, 0.01, 1000.0),
            ("climb", self.climb, 0.0, 1000.0),
            ("slope", self.slope, 0.0, 80.0),
        ];
        match ranges.into_iter().find(|&(_, value, min, max)| !(min..=max).contains(&value)) {
            Some((name, value, min, max)) => Err(BakeError::OutOfRange { name, value, min, max }),
            None => Ok(()),
        }
    }

    /// The least y of a unit normal of ground. It allows for the rounding of vertices.
    pub(super) fn min_normal_y(&self) -> f64 {
        libm::cos((f64::from(self.slope) + 0.25).to_radians())
    }
}

/// A [`BakeDef`] with room for rounding, in metres.
#[derive(Clone, Copy, Debug)]
pub(super) struct Body {
    pub radius: f64,
    pub height: f64,
    pub climb: f64,
    /// Heights that differ by less than this are the same.
    pub flush: f64,
    /// How far to the side of a line the ground is examined.
    pub offset: f64,
    /// How much the ground may rise over `offset`.
    pub offset_rise: f64,
    /// The widest crack that is stepped over.
    pub crack: f64,
    /// Steps that are closer together than this count as one.
    pub tread: f64,
    /// How much the ground may rise over `tread`.
    pub tread_rise: f64,
    /// Vertices lie on multiples of this power of two, which `f32` holds exactly.
    pub unit: f64,
}

impl Body {
    /// For a level whose ground lies within `extent` of the origin.
    pub fn new(def: &BakeDef, extent: f64) -> Self {
        let unit = (extent as u64).next_power_of_two().max(1 << 14) as f64 / f64::from(1 << 24);
        let radius = f64::from(def.radius).max(0.02).max(2.0 * unit);
        let height = f64::from(def.height);
        let flush = (height / 100.0).min(0.002);
        let offset = (radius / 16.0).min(0.004);
        let gradient = libm::tan(f64::from(def.slope).to_radians());
        let offset_rise = flush + offset * gradient;
        let crack = (radius / 2.0).min(0.25);
        let tread = 0.6 * crack;
        Self {
            radius,
            height: height - flush,
            climb: f64::from(def.climb).min(height / 2.0) + offset_rise.min(height / 4.0),
            flush,
            offset,
            offset_rise,
            crack,
            tread,
            tread_rise: tread * gradient,
            unit,
        }
    }

    pub fn fit(&self) -> Fit {
        Fit { radius: self.radius, height: self.height, climb: self.climb, flush: self.flush }
    }

    /// How far a wall's effect reaches.
    pub fn reach(&self) -> f64 {
        1.1 * self.radius
    }

    /// How far beyond a tile the triangles that decide its walls may lie.
    pub fn margin(&self) -> f64 {
        self.reach() + 2.0 * self.crack
    }
}

impl Default for Fit {
    fn default() -> Self {
        Body::new(&BakeDef::default(), 0.0).fit()
    }
}
