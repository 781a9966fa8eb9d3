//! Names, numbers and events as text.

use aggro::{Entity, Event, FactionId, Name};
use aggro_scene::Runner;

/// A body that the scene does not name is called by its number.
pub fn name(runner: &Runner, who: Entity) -> String {
    let name = runner.name(who);
    if name.is_empty() { format!("body {}", who.index()) } else { name.to_owned() }
}

pub fn number(value: f64) -> String {
    format!("{}", (value * 10.0).round() / 10.0)
}

/// Those in whose list of events this one belongs. A swing is told by its hit or miss.
pub fn parties(event: Event) -> impl Iterator<Item = Entity> {
    let who = event.who();
    let parties = match event {
        Event::Swing { .. } | Event::Blow { .. } | Event::LinkEnded { .. } => [None, None],
        Event::Enter { target, .. } | Event::Leave { target, .. } => [Some(target), None],
        Event::Hit { .. }
        | Event::Missed { .. }
        | Event::Healed { .. }
        | Event::Stunned { .. }
        | Event::Slowed { .. }
        | Event::Taunted { .. }
        | Event::Effect { .. }
        | Event::Died { .. }
        | Event::Summoned { .. } => [Some(who), event.other().filter(|&other| other != who)],
        _ => [Some(who), None],
    };
    parties.into_iter().flatten()
}

/// An event that is listed for one body alone leaves that body's name out.
#[deny(clippy::wildcard_enum_match_arm, reason = "every event needs its sentence")]
pub fn sentence(runner: &Runner, event: Event) -> String {
    let named = |who| name(runner, who);
    let say = |who, verb: &str, target| format!("{} {verb} {}", named(who), named(target));
    let text = |name: Name| runner.world().name_text(name);
    let side = |faction: FactionId| runner.world().faction_name(faction).unwrap_or_default();
    match event {
        Event::Seen { target, .. } => format!("sees {}", named(target)),
        Event::Lost { target, .. } => format!("loses sight of {}", named(target)),
        Event::Revealed { faction, .. } => format!("revealed to {}", side(faction)),
        Event::Hidden { faction, .. } => format!("hidden from {}", side(faction)),
        Event::Enter { who, .. } => format!("enters the area of {}", named(who)),
        Event::Leave { who, .. } => format!("leaves the area of {}", named(who)),
        Event::State { from, to, reason, .. } => format!("{from} to {to} ({reason})"),
        Event::Target { target, .. } => format!("turns on {}", named(target)),
        Event::Swing { who, target } | Event::Blow { who, target } => say(who, "swings at", target),
        Event::Hit { who, target, damage, .. } => {
            say(who, "hits", target) + " for " + &number(damage)
        }
        Event::Missed { who, target } => say(who, "misses", target),
        Event::Died { who, by } => say(by, "kills", who),
        Event::Respawned { .. } => "rises again".to_owned(),
        Event::Removed { .. } => "is removed".to_owned(),
        Event::LinkBegan { name, .. } => format!("takes the link {}", text(name)),
        Event::LinkEnded { name, .. } => format!("leaves the link {}", text(name)),
        Event::Awareness { level, .. } => format!("is now {level}"),
        Event::Heard { at, .. } => format!("hears a noise at {at:.0}"),
        Event::Called { target, .. } => format!("calls allies against {}", named(target)),
        Event::CombatBegan { .. } => "enters combat".to_owned(),
        Event::CombatEnded { .. } => "leaves combat".to_owned(),
        Event::Phase { name, .. } => format!("begins the phase {}", text(name)),
        Event::Cast { skill, target, .. } => format!("aims {} at {}", text(skill), named(target)),
        Event::Skill { skill, .. } => format!("casts {}", text(skill)),
        Event::Interrupted { skill, .. } => format!("breaks off {}", text(skill)),
        Event::Healed { who, target, amount, .. } => {
            say(who, "heals", target) + " for " + &number(amount)
        }
        Event::Stunned { who, target, .. } => say(who, "stuns", target),
        Event::Slowed { who, target, .. } => say(who, "slows", target),
        Event::Taunted { who, target } => say(who, "taunts", target),
        Event::Summoned { who, by } => say(by, "summons", who),
        Event::Effect { who, target, name } => say(who, &format!("does {} to", text(name)), target),
        _ => format!("{event:?}"),
    }
}
