//! Noticing by degrees.

use super::enemies::Contact;
use super::{Mind, Reason};
use crate::named::named_enum;
use crate::surroundings::Actor;

/// The meter's value from which a monster is suspicious.
const SUSPICION: f32 = 0.4;
/// The share of `notice_time` that it takes to notice a body that stands right in front.
const POINT_BLANK: f32 = 0.25;

named_enum! {
    /// How far a monster with `sight.notice_time` has got in noticing an enemy.
    Awareness {
        /// It has seen nothing worth a look.
        Unaware = "unaware",
        /// It goes to look.
        Suspicious = "suspicious",
        /// It knows of an enemy.
        Alerted = "alerted",
    }
}

#[derive(Clone, Copy, serde::Serialize, serde::Deserialize)]
pub(crate) struct Meter {
    /// From 0 to 1.
    pub value: f32,
    pub level: Awareness,
}

impl Default for Meter {
    fn default() -> Self {
        Self { value: 0.0, level: Awareness::Unaware }
    }
}

impl Mind {
    pub fn awareness(&self) -> Meter {
        self.extra(|extras| Some(extras.awareness)).unwrap_or_default()
    }

    /// Moves the meter by one tick, given the strongest glimpse and of whom. Returns the enemy that has filled it.
    pub(super) fn grow_aware(
        &mut self,
        monster: Actor,
        glimpse: Option<(f32, u32)>,
    ) -> Option<Contact> {
        let sight = monster.kind.gradual_sight()?;
        let (is_alerted, seconds) = (!self.enemies.is_empty(), monster.around.clock.tick_seconds());
        let Meter { value, level } = self.awareness();
        let value = match glimpse {
            _ if is_alerted => 1.0,
            Some((strength, _)) => (value + seconds * strength / sight.notice_time as f32).min(1.0),
            None => (value - seconds / sight.calm_time as f32).max(0.0),
        };
        let level = match value {
            1.0 => Awareness::Alerted,
            0.0 => Awareness::Unaware,
            SUSPICION.. => Awareness::Suspicious,
            _ => level.min(Awareness::Suspicious),
        };
        self.extras().awareness = Meter { value, level };

        let (_, id) = glimpse?;
        let (entity, at) = (monster.around.bodies.entity(id), monster.around.bodies[id].position);
        if level == Awareness::Suspicious {
            self.extras().alarm = Some((at, Reason::Suspicious));
        }
        (level == Awareness::Alerted).then(|| Contact {
            entity,
            at,
            time: monster.now(),
            cause: Reason::Seen,
        })
    }
}

/// How much an enemy stands out with that many body points in view: 1 is all, at the edge of sight.
pub(super) fn strength_of(monster: Actor, enemy: u32, points_in_view: usize) -> f32 {
    let (around, range) = (monster.around, monster.kind.gradual_sight().map_or(0.0, |s| s.range));
    let body = &around.bodies[enemy];
    let exposure = points_in_view as f32 / around.sight.body_points(enemy).len() as f32;
    let farness = (body.position.distance(monster.body.position) / range).min(1.0);
    exposure * body.visibility / (POINT_BLANK + (1.0 - POINT_BLANK) * farness)
}
