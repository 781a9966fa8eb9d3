//! How much ground a level has, for finding out that it was exported or loaded the wrong way.

use aggro_nav::{BakeDef, BakeError, Survey};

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
    ///
    /// # Panics
    /// If there is no such navmesh.
    pub fn survey(&self, navmesh: usize) -> Survey {
        let BodySize { radius, height } = self.sizes[navmesh];
        let def = BakeDef { radius, height, ..BakeDef::default() };
        Survey::new(&self.geometry, &def, self.walkable_area(navmesh))
    }

    /// The area of one of [`Self::navmeshes`] as seen from above, in square metres.
    ///
    /// # Panics
    /// If there is no such navmesh.
    pub fn walkable_area(&self, navmesh: usize) -> f64 {
        self.navmeshes()[navmesh].island_areas().iter().copied().map(f64::from).sum()
    }

    /// Fails if even the roomiest navmesh so far has [hardly any ground](Survey::is_scant).
    pub fn check_ground(&self) -> Result<(), Error> {
        let by_area =
            |a: &usize, b: &usize| self.walkable_area(*a).total_cmp(&self.walkable_area(*b));
        let roomiest = (0..self.navmeshes().len()).max_by(by_area);
        match roomiest.map(|navmesh| self.survey(navmesh)).filter(Survey::is_scant) {
            Some(survey) => Err(BakeError::ScantGround(survey).into()),
            None => Ok(()),
        }
    }
}
