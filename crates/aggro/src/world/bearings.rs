//! Where an entity is going, what it is tied to, and who is round it.

use aggro_space::Vec3;

use super::World;
use crate::bodies::is_within;
use crate::error::check_range;
use crate::kind::DISTANCE;
use crate::{Entity, Error};

impl World {
    /// The corners that a monster has yet to pass, and then the end of its way. Empty if it stands.
    pub fn path_of(&self, who: Entity) -> Result<impl Iterator<Item = Vec3>, Error> {
        self.mind_of(who)?;
        Ok(self.crowd.path(who.id))
    }

    /// Where a monster's leash is tied: at its home, or where it broke off its patrol.
    pub fn post_of(&self, who: Entity) -> Result<Vec3, Error> {
        Ok(self.mind_of(who)?.post)
    }

    /// Whether the two are of hostile factions.
    pub fn are_enemies(&self, a: Entity, b: Entity) -> Result<bool, Error> {
        let (a, b) = (self.bodies.find(a)?, self.bodies.find(b)?);
        Ok(self.kinds.factions.are_hostile(a.faction, b.faction))
    }

    /// The living enemies of `who` within `range`, seen or not, nearest first.
    pub fn enemies_near(&self, who: Entity, range: f32) -> Result<Vec<Entity>, Error> {
        let body = self.bodies.find(who)?;
        check_range("range", range, DISTANCE)?;
        let mut found = Vec::new();
        for faction in self.kinds.factions.enemies_of(body.faction) {
            self.presence.visit((body.layer, faction), body.position, range, |id| {
                if is_within(body.position, self.bodies[id].position, range) {
                    found.push(self.bodies.entity(id));
                }
            });
        }
        let distance = |enemy: &Entity| self.bodies[enemy.id].position.distance(body.position);
        found.sort_by(|a, b| distance(a).total_cmp(&distance(b)).then(a.cmp(b)));
        Ok(found)
    }
}
