//! What travels from a place to the monsters round it: noises, calls, and the sight of an ally's fight.

use aggro_space::{Blocks, Vec3};

use super::enemies::Contact;
use super::{Brain, Mind, Reason, State};
use crate::bodies::{Life, is_within};
use crate::line_batch::{LineBatch, Ticket};
use crate::surroundings::{Actor, Surroundings};
use crate::{Entity, Event, FactionId};

/// The share of its range that a sound keeps behind a surface that blocks sound.
const MUFFLED: f32 = 0.5;
/// Receipts are settled once there are this many, which bounds the memory of a mass alarm.
const BATCH: usize = 4096;

#[derive(Clone, Copy, serde::Serialize, serde::Deserialize)]
pub(crate) struct Signal {
    /// Who sent it, and for which side.
    pub sender: Option<(Entity, FactionId)>,
    pub layer: u32,
    pub at: Vec3,
    /// Where its lines start, above `at`.
    pub height: f32,
    pub range: f32,
    /// The enemy that allies are to join against. Without one it is a noise, for the sender's enemies.
    pub rally: Option<Contact>,
}

impl Signal {
    fn is_sound(&self) -> bool {
        self.rally.is_none_or(|contact| contact.cause != Reason::Assist)
    }

    fn is_for(&self, faction: FactionId, around: &Surroundings) -> bool {
        let factions = &around.kinds.factions;
        factions.get(faction).has_monsters
            && self
                .sender
                .is_none_or(|(_, side)| factions.are_hostile(side, faction) == self.rally.is_none())
    }
}

#[derive(Clone, Default)]
pub(super) struct Reception {
    signals: Vec<Signal>,
    /// A signal, a monster in its range, and the line that must be clear.
    receipts: Vec<(usize, u32, Option<Ticket>)>,
    listeners: Vec<u32>,
    sound_lines: LineBatch,
    sight_lines: LineBatch,
}

impl Brain {
    pub(super) fn deliver_signals(
        &mut self,
        around: &Surroundings,
        scratch: &mut Reception,
        events: &mut Vec<Event>,
    ) {
        scratch.signals.clear();
        scratch.signals.append(&mut self.signals);
        for index in 0..scratch.signals.len() {
            self.find_listeners(index, around, scratch);
            if scratch.receipts.len() >= BATCH || index + 1 == scratch.signals.len() {
                self.settle(around, scratch, events);
            }
        }
    }

    fn find_listeners(&self, index: usize, around: &Surroundings, scratch: &mut Reception) {
        let signal = scratch.signals[index];
        let range_with =
            |hearing| if signal.is_sound() { signal.range * hearing } else { signal.range };
        for faction in around.kinds.factions.all().filter(|&faction| signal.is_for(faction, around))
        {
            let widest = range_with(around.kinds.factions.get(faction).keenest_hearing);
            around.presence.visit((signal.layer, faction), signal.at, widest, |id| {
                if self.mind(id).is_some_and(|mind| mind.heeds(&signal, around.actor(id))) {
                    scratch.listeners.push(id);
                }
            });
        }
        scratch.listeners.sort_unstable();
        let lines =
            if signal.is_sound() { &mut scratch.sound_lines } else { &mut scratch.sight_lines };
        for id in scratch.listeners.drain(..) {
            let listener = around.actor(id);
            let (feet, range) = (listener.body.position, range_with(listener.kind.brain.hearing));
            if range > 0.0 && is_within(signal.at, feet, range) {
                let needs_line =
                    !(signal.is_sound() && is_within(signal.at, feet, range * MUFFLED));
                let line =
                    needs_line.then(|| lines.ask(signal.at + Vec3::Y * signal.height, id, feet));
                scratch.receipts.push((index, id, line));
            }
        }
    }

    fn settle(&mut self, around: &Surroundings, scratch: &mut Reception, events: &mut Vec<Event>) {
        around.test(&mut scratch.sound_lines, Blocks::SOUND);
        around.test(&mut scratch.sight_lines, Blocks::SIGHT);
        for (index, id, line) in scratch.receipts.drain(..) {
            let signal = &scratch.signals[index];
            let lines = if signal.is_sound() { &scratch.sound_lines } else { &scratch.sight_lines };
            let Some(mind) = self.minds[id as usize].as_mut().filter(|_| lines.allows(line)) else {
                continue;
            };
            let monster = around.actor(id);
            self.awake.insert(id);
            match signal.rally {
                Some(contact) if mind.enemies.is_empty() => {
                    _ = mind.list(contact, &mut self.ledger)
                }
                Some(_) => {}
                None => {
                    mind.hear(signal, monster);
                    events.push(Event::Heard { who: monster.entity(), at: signal.at });
                }
            }
        }
        scratch.sound_lines.clear();
        scratch.sight_lines.clear();
    }
}

impl Mind {
    fn heeds(&self, signal: &Signal, monster: Actor) -> bool {
        if monster.body.life != Life::Alive {
            return false;
        }
        let Some(contact) = signal.rally else {
            return self.quarry().is_none_or(|target| !target.is_sensed);
        };
        // One on its way home does not assist, or two monsters could keep each other fighting for ever.
        let is_free = self.state.is_calm()
            && (self.state != State::Return || contact.cause == Reason::Called);
        let enemy = monster.around.bodies.opponent(monster.body, contact.entity);
        is_free
            && self.enemies.is_empty()
            && enemy.is_some_and(|enemy| monster.is_hostile_to(enemy))
    }

    fn hear(&mut self, noise: &Signal, monster: Actor) {
        let maker = noise.sender.and_then(|(sender, _)| self.place_of(sender));
        if let Some(place) = maker {
            self.enemies[place].locate(noise.at, monster.now());
        } else if let Some(target) = self.target.and(self.enemies.first_mut()) {
            // A searcher takes any noise for its target, but that keeps it searching no longer.
            target.known_at = noise.at;
        } else {
            let distance = |at: Vec3| at.distance_squared(monster.body.position);
            let alarm = &mut self.extras().alarm;
            if alarm.is_none_or(|(other, _)| distance(noise.at) < distance(other)) {
                *alarm = Some((noise.at, Reason::Heard));
            }
        }
    }

    /// The signal with which a monster brings its allies against its target.
    pub(super) fn rally(&self, monster: Actor, cause: Reason, range: f32) -> Option<Signal> {
        let target = self.quarry()?;
        Some(Signal {
            sender: Some((monster.entity(), monster.body.faction)),
            layer: monster.body.layer,
            at: monster.body.position,
            height: monster.kind.eye_height,
            range,
            rally: Some(Contact {
                entity: target.entity,
                at: target.known_at,
                time: monster.now(),
                cause,
            }),
        })
    }
}
