//! Why a bake failed, and what to try.

use std::fmt;

use aggro_space::{Blocks, Geometry};
use glam::Vec3;

use super::BakeDef;

/// Why there is no navmesh.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum BakeError {
    /// A field of the [`BakeDef`] is NaN or out of range.
    #[error("the body's {name} must be from {min} to {max}, but is {value}")]
    OutOfRange {
        /// The field.
        name: &'static str,
        /// What was given.
        value: f32,
        /// The least allowed.
        min: f32,
        /// The most allowed.
        max: f32,
    },
    /// The body can stand nowhere.
    #[error("the level has no walkable ground: {0}")]
    NoGround(Survey),
}

/// What a level without walkable ground holds. It displays as a finding and a remedy.
#[derive(Clone, Debug, PartialEq)]
pub struct Survey {
    def: BakeDef,
    triangles: usize,
    size: Vec3,
    /// Square metres of walkable parts that block movement: in all, and facing +Y, -Y and +Z.
    areas: [f64; 4],
}

impl Survey {
    pub(super) fn of(level: &Geometry, def: &BakeDef) -> Self {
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
        let size = level.bounds().map_or(Vec3::ZERO, |bounds| bounds.max - bounds.min);
        Self { def: *def, triangles: level.triangles().len(), size, areas }
    }
}

impl fmt::Display for Survey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { def: BakeDef { radius, height, slope, .. }, triangles, size, areas } = *self;
        let [all, up, down, toward_z] = areas;
        if triangles == 0 {
            return write!(f, "it has no triangles; add a floor or a mesh");
        }
        write!(
            f,
            "its {triangles} triangles span {:.2} x {:.2} x {:.2} m, ",
            size.x, size.y, size.z
        )?;
        if all == 0.0 {
            return write!(f, "but no walkable part blocks movement; add a floor that does");
        }
        write!(f, "and {up:.2} of {all:.2} m² face up within {slope}°")?;
        if up > 0.0 {
            write!(f, ", with no room for a body of radius {radius} m and height {height} m")?;
        }
        if down > 2.0 * up && down >= toward_z {
            write!(f, "; {down:.2} m² face down, so try reversing the winding of the triangles")
        } else if toward_z > 2.0 * up {
            write!(f, "; {toward_z:.2} m² face +Z, so if the level is Z-up, turn it to Y-up")
        } else if up > 0.0 {
            write!(f, "; check that the level's scale is in metres, or try a smaller body")
        } else {
            write!(f, "; add a floor, or check which axis is up")
        }
    }
}
