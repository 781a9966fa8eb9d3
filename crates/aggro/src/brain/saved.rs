//! What a save holds of the brain.

use serde::{Deserialize, Serialize};

use super::inbox::Healing;
use super::ledger::Tally;
use super::mind::Extras;
use super::{Brain, Command, Contact, Mind, Signal, State};
use crate::bodies::{Bodies, Life};
use crate::kind::{DISTANCE, Kinds};
use crate::save::{Adoption, Checked, check_point};
use crate::{Entity, FileError};

/// Who is asleep is left out: all wake up, which changes no outcome.
#[derive(Serialize, Deserialize)]
pub(crate) struct SavedBrain {
    minds: Vec<Option<Mind>>,
    /// Those last reported to be in combat, and those for whom that may have changed.
    in_combat: Vec<u32>,
    changed: Vec<Entity>,
    signals: Vec<Signal>,
    healings: Vec<Healing>,
}

impl Brain {
    pub fn saved(&self) -> SavedBrain {
        SavedBrain {
            minds: self.minds.clone(),
            in_combat: self.ledger.in_combat.iter().collect(),
            changed: self.ledger.changed.clone(),
            signals: self.signals.clone(),
            healings: self.healings.clone(),
        }
    }

    /// A brain with this one's settings and the saved minds, fitted to the kinds as they now are.
    pub fn resumed(
        &self,
        saved: SavedBrain,
        (bodies, kinds): (&Bodies, &Kinds),
        adoption: &Adoption,
    ) -> Result<Self, FileError> {
        let SavedBrain { minds, in_combat, changed, mut signals, healings } = saved;
        adoption.column(&minds)?;
        adoption.ids(in_combat.iter().copied().chain(changed.iter().map(|who| who.id)))?;
        signals.iter_mut().try_for_each(|signal| signal.adopt(adoption))?;
        FileError::unless(healings.iter().all(|healing| is_amount(healing.amount)), "healing")?;

        let mut brain = Self { minds, signals, healings, ..Self::new(self.may_sleep) };
        let nameable = bodies.nameable();
        (0..brain.minds.len() as u32).for_each(|id| brain.ledger.insert(id));
        for (mind, id) in brain.minds.iter_mut().zip(0..) {
            mind.take_if(|_| bodies[id].life == Life::Removed);
            let Some(mind) = mind else { continue };
            mind.check(id, bodies[id].is_alive())?;
            for enemy in &mind.enemies {
                FileError::unless(nameable(enemy.entity), "enemies")?;
                brain.ledger.count(enemy.entity, true);
            }
        }
        in_combat.into_iter().for_each(|id| brain.ledger.in_combat.insert(id));
        brain.ledger.changed = changed;
        for Entity { id, .. } in bodies.entities() {
            brain.fit(id, &bodies[id], &kinds[bodies[id].kind]);
        }
        Ok(brain)
    }
}

fn is_amount(amount: f64) -> bool {
    (0.0..=1e100).contains(&amount)
}

impl Mind {
    fn check(&self, id: u32, is_alive: bool) -> Checked {
        [self.home.position, self.post].into_iter().try_for_each(check_point)?;
        let first = self.enemies.first().map(|enemy| enemy.entity);
        let is_sound = self.home.facing.is_normalized()
            && is_alive == (self.state != State::Dead)
            && (is_alive || first.is_none())
            && self.target.is_none_or(|target| Some(target) == first)
            && self.enemies.iter().all(|enemy| enemy.entity.id != id && is_amount(enemy.threat));
        FileError::unless(is_sound, "minds")?;
        self.enemies.iter().try_for_each(|enemy| check_point(enemy.known_at))?;
        self.extras.iter().try_for_each(|extras| extras.check(id))
    }
}

impl Extras {
    fn check(&self, id: u32) -> Checked {
        let stops = self.route.as_deref().unwrap_or_default();
        stops.iter().try_for_each(|stop| stop.check()).map_err(FileError::damaged)?;
        self.alarm.iter().try_for_each(|alarm| check_point(alarm.0))?;
        self.errand.iter().try_for_each(|errand| check_point(errand.spot))?;
        let rest = self.errand.and_then(|errand| errand.arrival).map(|(_, pose)| pose);
        rest.iter().try_for_each(|pose| check_point(pose.position))?;
        let can_obey = match self.command {
            Command::Stand => true,
            Command::WalkTo(point) => check_point(point).is_ok(),
            Command::Face(target) => target.id != id,
            Command::Follow { target, within } => target.id != id && DISTANCE.contains(&within),
        };
        let is_sound = can_obey
            && rest.is_none_or(|pose| pose.facing.is_normalized())
            && (0.0..=1.0).contains(&self.awareness.value)
            && self.turn < u8::MAX
            && self.next_waypoint < self.route.as_ref().map_or(1, |stops| stops.len());
        FileError::unless(is_sound, "minds")
    }
}

impl Signal {
    fn adopt(&mut self, adoption: &Adoption) -> Checked {
        self.sender.iter_mut().try_for_each(|(_, faction)| adoption.faction(faction))?;
        check_point(self.at)?;
        self.rally.iter().try_for_each(|&Contact { at, .. }| check_point(at))?;
        FileError::unless(
            DISTANCE.contains(&self.range) && DISTANCE.contains(&self.height),
            "noise",
        )
    }
}
