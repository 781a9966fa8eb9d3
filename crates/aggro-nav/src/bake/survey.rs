//! How much of a level is ground, and what to try when that is little.

use std::fmt;

use aggro_space::{Blocks, Geometry};
use glam::Vec3;

use super::{BakeDef, BakeError};

/// A level has hardly any ground if less than this share of its surface is walkable, and also fewer
/// than these square metres.
const SCANT: (f64, f64) = (0.03, 1000.0);
const MOST_TRIANGLES_IN_A_MINIATURE: usize = 5000;
/// A level that is longer or higher than this, in metres, may be in centimetres.
const VAST: Vec3 = Vec3::new(1500.0, 200.0, 1500.0);

/// What a level holds, as one body finds it. It displays as a finding and the likely remedies.
#[derive(Clone, Debug, PartialEq)]
pub struct Survey {
    def: BakeDef,
    triangles: usize,
    size: Vec3,
    /// Square metres of walkable parts that block movement: in all, and facing +Y, -Y and +Z.
    areas: [f64; 4],
    walkable: f64,
}

impl Survey {
    /// Surveys a level in which a body of `def` can stand on `walkable` square metres.
    #[doc(hidden)]
    pub fn new(level: &Geometry, def: &BakeDef, walkable: f64) -> Self {
        let parts = level.parts().iter();
        let parts =
            parts.filter(|part| part.def.walkable && part.def.blocks.intersects(Blocks::MOVE));
        let (mut areas, least) = ([0.0; 4], def.min_normal_y());
        for triangle in parts.flat_map(|part| part.triangles.clone()) {
            let [a, b, c] = level.corners(triangle).map(|corner| corner.as_dvec3());
            let (normal, twice) = (b - a).cross(c - a).normalize_and_length();
            for (area, facing) in areas.iter_mut().zip([1.0, normal.y, -normal.y, normal.z]) {
                *area += if facing >= least { twice / 2.0 } else { 0.0 };
            }
        }
        Self {
            def: *def,
            triangles: level.triangles().len(),
            size: size_of(level),
            areas,
            walkable,
        }
    }

    /// Whether the ground is under 3% of the surface of the walkable parts, and under 1,000 m².
    pub fn is_scant(&self) -> bool {
        self.walkable < (SCANT.0 * self.areas[0]).min(SCANT.1)
    }

    fn remedies(&self) -> Vec<String> {
        let [_, up, down, toward_z] = self.areas;
        let mut remedies = Vec::new();
        if down > 2.0 * up && down >= toward_z {
            remedies.push(format!(
                "{down:.2} m² face down, so export it with its normals (the winding) flipped"
            ));
        } else if toward_z > 1.5 * up {
            remedies.push(format!("{toward_z:.2} m² face +Z, so if it is Z-up, set `up` to \"z\""));
        }
        if self.size.cmpgt(VAST).any() {
            remedies.push("if it is in centimetres, set `scale` to 0.01".into());
        } else if self.walkable < 0.2 * up
            && (remedies.is_empty() || self.size.max_element() < 10.0)
        {
            remedies.push("if it is a miniature, raise `scale`, or else try a smaller body".into());
        }
        if remedies.is_empty() {
            remedies
                .push("check its `scale`, which axis is `up`, and that its floors face up".into());
        }
        if self.walkable > 0.0 && self.is_scant() {
            remedies.push("if the rest is scenery, pick it to be skipped or unwalkable".into());
        }
        remedies
    }
}

/// With every triangle in reach of every other, finding that there is no room would take minutes.
pub(super) fn refuse_miniature(level: &Geometry, def: &BakeDef) -> Result<(), BakeError> {
    let (triangles, size) = (level.triangles().len(), size_of(level));
    if triangles > MOST_TRIANGLES_IN_A_MINIATURE && size.max_element() < 2.0 * def.height {
        return Err(BakeError::Miniature { triangles, size });
    }
    Ok(())
}

fn size_of(level: &Geometry) -> Vec3 {
    level.bounds().map_or(Vec3::ZERO, |bounds| bounds.max - bounds.min)
}

impl fmt::Display for Survey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { def, triangles, size: Vec3 { x, y, z }, areas: [all, up, ..], walkable } = *self;
        let BakeDef { radius, height, slope, .. } = def;
        if triangles == 0 {
            return write!(f, "it has no triangles; add a floor or a mesh");
        }
        write!(f, "its {triangles} triangles span {x:.2} x {y:.2} x {z:.2} m, ")?;
        if all == 0.0 {
            return write!(f, "but no walkable part blocks movement; add a floor that does");
        }
        write!(f, "and {up:.2} of {all:.2} m² face up within {slope}°")?;
        if up > 0.0 {
            write!(
                f,
                ", with room on {walkable:.2} m² for a body of radius {radius} m and height {height} m"
            )?;
        }
        write!(f, "; {}", self.remedies().join("; "))
    }
}
