//! How much ground a level has, for finding out that it was exported or loaded the wrong way.

use aggro_nav::{BakeDef, BakeError, NavMesh, Survey};

use super::{BodySize, Level};
use crate::Error;

impl Level {
    /// Whether any part is [`walkable`](crate::PartDef::walkable). If none is, nothing is baked for
    /// monsters that the host moves, and finding their way is up to the host.
    pub fn has_ground(&self) -> bool {
        self.geometry.parts().iter().any(|part| part.def.walkable)
    }

    /// The radius and height that each of [`Self::navmeshes`] was baked for.
    pub fn body_sizes(&self) -> impl ExactSizeIterator<Item = [f32; 2]> {
        self.sizes.iter().map(|size| [size.radius, size.height])
    }

    /// What the body of one of [`Self::navmeshes`] finds in the level, and what to try if that is
    /// not what you expect. It reads every triangle.
    pub fn survey(&self, navmesh: usize) -> Option<Survey> {
        let BodySize { radius, height } = *self.sizes.get(navmesh)?;
        let def = BakeDef { radius, height, ..BakeDef::default() };
        Some(Survey::new(&self.geometry, &def, self.walkable_area(navmesh)?))
    }

    /// The area of one of [`Self::navmeshes`] as seen from above, in square metres.
    pub fn walkable_area(&self, navmesh: usize) -> Option<f64> {
        self.navmeshes().get(navmesh).map(area_of)
    }

    /// Fails if even the roomiest navmesh so far has [hardly any ground](Survey::is_scant).
    pub fn check_ground(&self) -> Result<(), Error> {
        let by_area = |a: &usize, b: &usize| {
            area_of(&self.navmeshes[*a]).total_cmp(&area_of(&self.navmeshes[*b]))
        };
        let roomiest = (0..self.navmeshes().len()).max_by(by_area);
        match roomiest.and_then(|navmesh| self.survey(navmesh)).filter(Survey::is_scant) {
            Some(survey) => Err(BakeError::ScantGround(survey).into()),
            None => Ok(()),
        }
    }
}

fn area_of(navmesh: &NavMesh) -> f64 {
    navmesh.island_areas().iter().copied().map(f64::from).sum()
}
