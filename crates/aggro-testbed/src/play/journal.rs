//! What happened lately, for animation, for signs in the air, and for the inspector.

use std::collections::VecDeque;
use std::sync::Arc;

use aggro::{Entity, Event, Noise, Vec3, World};
use aggro_scene::Runner;

use crate::hud::words::parties;

const EVENTS_PER_BODY: usize = 8;
const MOST_SIGNS: usize = 256;
/// A blow from farther away than this many metres is a shot.
const SHOT: f32 = 3.5;

#[derive(Clone, Default)]
pub struct Journal {
    /// By [`Entity::index`]. Copies of the journal share what has not changed.
    records: Vec<Option<Arc<Record>>>,
    /// Oldest first.
    pub signs: VecDeque<Sign>,
    /// The script's last note, with its time.
    pub note: Option<(f64, Arc<str>)>,
}

/// One body's past. Times are in seconds.
#[derive(Clone)]
pub struct Record {
    who: Entity,
    /// Oldest first.
    pub events: VecDeque<(f64, Event)>,
    pub swung_at: Option<f64>,
    pub hurt_at: Option<f64>,
    pub died_at: Option<f64>,
}

/// Something that shows for a moment.
#[derive(Clone, Copy)]
pub struct Sign {
    pub time: f64,
    pub shape: Shape,
}

#[derive(Clone, Copy)]
pub enum Shape {
    /// A change of health, or a miss if it is 0.
    Number {
        over: Entity,
        change: f64,
    },
    Shot {
        from: Vec3,
        to: Vec3,
    },
    Noise(Noise),
}

impl Journal {
    pub fn of(&self, who: Entity) -> Option<&Record> {
        self.records.get(who.index())?.as_deref().filter(|record| record.who == who)
    }

    /// Takes in the tick that `runner` has just played.
    pub fn note(&mut self, runner: &Runner) {
        let time = runner.now().1;
        for &event in runner.world().events() {
            self.remember(event, time);
            self.signs.extend(shapes(event, runner.world()).map(|shape| Sign { time, shape }));
        }
        self.signs.extend(runner.noises().map(|noise| Sign { time, shape: Shape::Noise(noise) }));
        self.signs.drain(..self.signs.len().saturating_sub(MOST_SIGNS));
        if let Some(player) = runner.player().filter(|_| runner.has_player_swung()) {
            self.record(player).swung_at = Some(time);
        }
        if let Some(note) = runner.notes().last() {
            self.note = Some((time, note.into()));
        }
    }

    fn remember(&mut self, event: Event, time: f64) {
        match event {
            Event::Swing { who, .. } | Event::Skill { who, .. } => {
                self.record(who).swung_at = Some(time);
            }
            Event::Hit { target, .. } => self.record(target).hurt_at = Some(time),
            Event::Died { who, .. } => self.record(who).died_at = Some(time),
            _ => {}
        }
        for who in parties(event) {
            let events = &mut self.record(who).events;
            events.drain(..events.len().saturating_sub(EVENTS_PER_BODY - 1));
            events.push_back((time, event));
        }
    }

    fn record(&mut self, who: Entity) -> &mut Record {
        self.records.resize(self.records.len().max(who.index() + 1), None);
        let slot = &mut self.records[who.index()];
        slot.take_if(|record| record.who != who);
        let (events, never) = (VecDeque::new(), None);
        let blank = Record { who, events, swung_at: never, hurt_at: never, died_at: never };
        Arc::make_mut(slot.get_or_insert_with(|| Arc::new(blank)))
    }
}

fn shapes(event: Event, world: &World) -> impl Iterator<Item = Shape> {
    let (over, change, by) = match event {
        Event::Hit { who, target, damage, .. } => (Some(target), -damage, Some(who)),
        Event::Missed { who, target } => (Some(target), 0.0, Some(who)),
        Event::Healed { target, amount, .. } if amount > 0.0 => (Some(target), amount, None),
        _ => (None, 0.0, None),
    };
    let number = over.map(|over| Shape::Number { over, change });
    let shot = by.zip(over).and_then(|(by, over)| shot(world, by, over));
    [number, shot, shout(event, world)].into_iter().flatten()
}

fn shot(world: &World, who: Entity, target: Entity) -> Option<Shape> {
    let chest = |who| {
        let status = world.status(who).ok()?;
        Some(status.position + Vec3::Y * world.kind_def(status.kind).ok()?.height * 0.65)
    };
    let (from, to) = (chest(who)?, chest(target)?);
    (from.distance(to) > SHOT).then_some(Shape::Shot { from, to })
}

fn shout(event: Event, world: &World) -> Option<Shape> {
    let Event::Called { who, .. } = event else { return None };
    let status = world.status(who).ok()?;
    let range = world.kind_def(status.kind).ok()?.brain.as_ref()?.call_range;
    Some(Shape::Noise(Noise::new(status.position, range)))
}
