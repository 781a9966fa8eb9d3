//! Tells a level that was loaded the wrong way from a body that was put in the wrong place.

use aggro::{Error, KindId, MAX_COORDINATE};

use super::Runner;

impl Runner {
    /// The text of an error about a body of `kind`. For a lack of ground, it adds what ground there is.
    pub(super) fn diagnose(
        &mut self,
        error: &(dyn std::error::Error + 'static),
        kind: KindId,
    ) -> String {
        let Some(&Error::NoGround(at)) = error.downcast_ref() else { return error.to_string() };
        let Ok(index) = self.world.bake_for(kind) else { return error.to_string() };
        let level = self.world.level();
        let mut text = error.to_string();
        if let Some(nearest) = level.navmeshes()[index].nearest(at, 4.0 * MAX_COORDINATE) {
            let (nearest, away) = (nearest.position, nearest.position.distance(at));
            text += &format!("; the nearest is {away:.1} m away, at {nearest:.1}");
        }
        if self.scene.is_exported
            && let Some(survey) = level.survey(index)
        {
            text += &format!(". If the place is right, look at the level: {survey}");
        }
        text
    }
}
