//! Events and traces as JSON Lines. A big run writes tens of millions, so lines are put together
//! from names that were escaped once.

use aggro::{Entity, Event, FactionId};
use aggro_scene::Runner;
use anyhow::Result;
use serde_json::Value;

use crate::output::Output;

/// The name of each body as a JSON string, by [`Entity::index`].
pub struct Names(Vec<String>);

impl Names {
    pub fn new(runner: &Runner) -> Self {
        let mut names = vec![String::new(); runner.bodies().len()];
        for &body in runner.bodies() {
            names[body.index()] = Value::from(runner.name(body)).to_string();
        }
        Self(names)
    }
}

/// One object, after its first field.
struct Line<'a> {
    bytes: &'a mut Vec<u8>,
    names: &'a Names,
}

impl Line<'_> {
    #[inline]
    fn raw(&mut self, text: &str) -> &mut Self {
        self.bytes.extend_from_slice(text.as_bytes());
        self
    }

    #[inline]
    fn key(&mut self, key: &str) -> &mut Self {
        self.raw(",\"").raw(key).raw("\":")
    }

    /// `word` needs no escaping.
    #[inline]
    fn word(&mut self, key: &str, word: &str) -> &mut Self {
        self.key(key).raw("\"").raw(word).raw("\"")
    }

    #[inline]
    fn body(&mut self, key: &str, body: Entity) -> &mut Self {
        let names = self.names;
        self.key(key).raw(&names.0[body.index()])
    }

    /// The fewest digits that read back as `value`.
    #[inline]
    fn number<F: zmij::Float + Into<f64> + Copy>(&mut self, value: F) -> &mut Self {
        let whole = value.into() as i64;
        if whole as f64 == value.into() {
            self.raw(itoa::Buffer::new().format(whole))
        } else {
            self.raw(zmij::Buffer::new().format_finite(value))
        }
    }

    #[inline]
    fn begin(&mut self, event: &str, who: Entity) -> &mut Self {
        self.word("event", event).body("who", who)
    }

    #[inline]
    fn pair(&mut self, event: &str, who: Entity, target: Entity) -> &mut Self {
        self.begin(event, who).body("target", target)
    }

    fn faction(&mut self, faction: FactionId, runner: &Runner) -> &mut Self {
        self.key("faction");
        // Writing a string to memory cannot fail.
        let _ = serde_json::to_writer(&mut *self.bytes, &runner.world().faction_name(faction));
        self
    }

    fn event(&mut self, event: Event, runner: &Runner) -> &mut Self {
        match event {
            Event::Seen { who, target } => self.pair("seen", who, target),
            Event::Lost { who, target } => self.pair("lost", who, target),
            Event::Enter { who, target } => self.pair("enter", who, target),
            Event::Leave { who, target } => self.pair("leave", who, target),
            Event::Target { who, target } => self.pair("target", who, target),
            Event::Swing { who, target } => self.pair("swing", who, target),
            Event::Blow { who, target } => self.pair("blow", who, target),
            Event::Missed { who, target } => self.pair("missed", who, target),
            Event::Revealed { who, faction } => {
                self.begin("revealed", who).faction(faction, runner)
            }
            Event::Hidden { who, faction } => self.begin("hidden", who).faction(faction, runner),
            Event::State { who, from, to, reason, .. } => {
                self.begin("state", who).word("from", from.name()).word("to", to.name());
                self.word("reason", reason.name())
            }
            Event::Hit { who, target, damage, health } => {
                self.pair("hit", who, target).key("damage").number(damage);
                self.key("health").number(health)
            }
            Event::Died { who, by } => self.begin("died", who).body("by", by),
        }
    }
}

pub fn write_events(runner: &Runner, names: &Names, output: &mut Output) -> Result<()> {
    let (tick, time) = runner.now();
    let start = format!("{{\"tick\":{tick},\"time\":{}", (time * 1000.0).round() / 1000.0);
    for &event in runner.world().events() {
        Line { bytes: &mut output.pending, names }.raw(&start).event(event, runner).raw("}\n");
        output.spill()?;
    }
    Ok(())
}

pub fn write_trace(runner: &Runner, names: &Names, output: &mut Output) -> Result<()> {
    let start = format!("{{\"tick\":{}", runner.now().0);
    for body in runner.world().entities() {
        let status = runner.world().status(body)?;
        let [x, y, z] = status.position.to_array();
        let mut line = Line { bytes: &mut output.pending, names };
        line.raw(&start).body("who", body);
        line.key("at").raw("[").number(x).raw(",").number(y).raw(",").number(z).raw("]");
        line.key("health").number(status.health);
        if let Some(state) = status.state {
            line.word("state", state.name());
        }
        line.raw("}\n");
        output.spill()?;
    }
    Ok(())
}
