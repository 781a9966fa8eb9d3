//! Events and traces as JSON Lines. A big run writes tens of millions, so lines are put together
//! from names that were escaped once.

use aggro::{Entity, Event, FactionId, Name, Vec3};
use aggro_scene::Runner;
use anyhow::Result;
use serde_json::Value;

use crate::output::Output;

/// Each of the scene's bodies with its name as a JSON string, by [`Entity::index`].
pub struct Names(Vec<(Entity, String)>);

impl Names {
    pub fn new(runner: &Runner) -> Self {
        let entry = |&body| (body, Value::from(runner.name(body)).to_string());
        Self(runner.bodies().iter().map(entry).collect())
    }
}

/// One object, after its first field.
struct Line<'a> {
    bytes: &'a mut Vec<u8>,
    names: &'a Names,
    runner: &'a Runner,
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
        match self.names.0.get(body.index()) {
            Some((known, name)) if *known == body => self.key(key).raw(name),
            _ => self.text(key, self.runner.name(body)),
        }
    }

    fn text(&mut self, key: &str, text: &str) -> &mut Self {
        self.key(key);
        // Writing a string to memory cannot fail.
        let _ = serde_json::to_writer(&mut *self.bytes, text);
        self
    }

    fn name(&mut self, key: &str, name: Name) -> &mut Self {
        self.text(key, self.runner.world().name_text(name))
    }

    #[inline]
    fn point(&mut self, key: &str, Vec3 { x, y, z }: Vec3) -> &mut Self {
        self.key(key).raw("[").number(x).raw(",").number(y).raw(",").number(z).raw("]")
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

    fn faction(&mut self, faction: FactionId) -> &mut Self {
        self.text("faction", self.runner.world().faction_name(faction).unwrap_or_default())
    }

    /// What a host needs to telegraph a cast, unless it has already been broken off.
    fn telegraph(&mut self, who: Entity) -> &mut Self {
        let Ok(Some(cast)) = self.runner.world().cast_of(who) else { return self };
        self.key("seconds").number(cast.seconds);
        let Some(area) = cast.area else { return self };
        self.point("at", area.center).key("radius").number(area.radius);
        self.key("angle").number(area.angle).point("direction", area.direction)
    }

    #[deny(clippy::wildcard_enum_match_arm, reason = "every event needs its line")]
    fn event(&mut self, event: Event) -> &mut Self {
        match event {
            Event::Seen { who, target } => self.pair("seen", who, target),
            Event::Lost { who, target } => self.pair("lost", who, target),
            Event::Enter { who, target } => self.pair("enter", who, target),
            Event::Leave { who, target } => self.pair("leave", who, target),
            Event::Target { who, target } => self.pair("target", who, target),
            Event::Swing { who, target } => self.pair("swing", who, target),
            Event::Blow { who, target } => self.pair("blow", who, target),
            Event::Missed { who, target } => self.pair("missed", who, target),
            Event::Revealed { who, faction } => self.begin("revealed", who).faction(faction),
            Event::Hidden { who, faction } => self.begin("hidden", who).faction(faction),
            Event::State { who, from, to, reason, .. } => {
                self.begin("state", who).word("from", from.name()).word("to", to.name());
                self.word("reason", reason.name())
            }
            Event::Hit { who, target, damage, health } => {
                self.pair("hit", who, target).key("damage").number(damage);
                self.key("health").number(health)
            }
            Event::Died { who, by } => self.begin("died", who).body("by", by),
            Event::Respawned { who } => self.begin("respawned", who),
            Event::Removed { who } => self.begin("removed", who),
            Event::LinkBegan { who, name, from, to, seconds }
            | Event::LinkEnded { who, name, from, to, seconds } => {
                let begins = matches!(event, Event::LinkBegan { .. });
                self.begin(if begins { "link_began" } else { "link_ended" }, who)
                    .name("name", name);
                self.point("from", from).point("to", to).key("seconds").number(seconds)
            }
            Event::Awareness { who, level } => {
                self.begin("awareness", who).word("level", level.name())
            }
            Event::Heard { who, at } => self.begin("heard", who).point("at", at),
            Event::Called { who, target } => self.pair("called", who, target),
            Event::CombatBegan { who } => self.begin("combat_began", who),
            Event::CombatEnded { who } => self.begin("combat_ended", who),
            Event::Phase { who, name } => self.begin("phase", who).name("name", name),
            Event::Cast { who, skill, target } => {
                self.pair("cast", who, target).name("name", skill).telegraph(who)
            }
            Event::Skill { who, skill, target } => {
                self.pair("skill", who, target).name("name", skill)
            }
            Event::Interrupted { who, skill } => self.begin("interrupted", who).name("name", skill),
            Event::Healed { who, target, amount, health } => self
                .pair("healed", who, target)
                .key("amount")
                .number(amount)
                .key("health")
                .number(health),
            Event::Stunned { who, target, seconds } => {
                self.pair("stunned", who, target).key("seconds").number(seconds)
            }
            Event::Slowed { who, target, seconds } => {
                self.pair("slowed", who, target).key("seconds").number(seconds)
            }
            Event::Taunted { who, target } => self.pair("taunted", who, target),
            Event::Summoned { who, by } => self.begin("summoned", who).body("by", by),
            Event::Effect { who, target, name } => {
                self.pair("effect", who, target).name("name", name)
            }
            _ => self.begin("unknown", event.who()),
        }
    }
}

pub fn write_events(runner: &Runner, names: &Names, output: &mut Output) -> Result<()> {
    let (tick, time) = runner.now();
    let start = format!("{{\"tick\":{tick},\"time\":{}", (time * 1000.0).round() / 1000.0);
    for &event in runner.world().events() {
        Line { bytes: &mut output.pending, names, runner }.raw(&start).event(event).raw("}\n");
        output.spill()?;
    }
    Ok(())
}

pub fn write_trace(runner: &Runner, names: &Names, output: &mut Output) -> Result<()> {
    let start = format!("{{\"tick\":{}", runner.now().0);
    for body in runner.world().entities() {
        let status = runner.world().status(body)?;
        let mut line = Line { bytes: &mut output.pending, names, runner };
        line.raw(&start).body("who", body);
        line.point("at", status.position);
        line.key("health").number(status.health);
        if let Some(state) = status.state {
            line.word("state", state.name());
        }
        line.raw("}\n");
        output.spill()?;
    }
    Ok(())
}
