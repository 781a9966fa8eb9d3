//! Events as sentences.

use std::collections::BTreeSet;

use aggro::{Entity, Event, FactionId, Reason, State};
use aggro_scene::Runner;

use super::Page;
use super::summary::{health_bar, name};
use crate::words::{printable, short};

/// With more monsters than these, single blows and then changes of target would drown the story.
const DUEL: usize = 3;
const PARTY: usize = 6;

#[derive(Default)]
pub(super) struct Narrator {
    monsters: usize,
    /// Blows wait until something else happens, so that an exchange takes one line for each side.
    blows: Vec<Blows>,
    /// Who has been told to be in reach of its target. It is told once for each chase.
    engaged: BTreeSet<Entity>,
    /// Likewise for ducking into cover, and for losing sight of the target.
    has_hidden: BTreeSet<Entity>,
    has_searched: BTreeSet<Entity>,
}

struct Blows {
    who: Entity,
    target: Entity,
    verb: &'static str,
    /// The time of the last, which left `health`.
    time: f64,
    count: u32,
    damage: f64,
    health: f64,
}

impl Narrator {
    pub fn new(runner: &Runner) -> Self {
        let monsters = runner.bodies().iter().filter(|&&body| is_monster(runner, body)).count();
        Self { monsters, ..Self::default() }
    }

    fn is_too_small(&self, event: Event) -> bool {
        match event {
            Event::Hit { .. }
            | Event::Missed { .. }
            | Event::State { reason: Reason::InRange, .. } => self.monsters > DUEL,
            Event::Target { .. } => self.monsters > PARTY,
            _ => false,
        }
    }

    pub fn watch(&mut self, runner: &Runner, page: &mut Page) {
        if page.is_full() {
            return;
        }
        let time = runner.now().1;
        for note in runner.notes() {
            self.tell_blows(runner, page);
            page.note(time, note);
        }
        for &event in runner.world().events() {
            if self.is_too_small(event) {
                continue;
            }
            if let Event::Hit { who, target, damage, health } = event {
                self.add_blow(Blows { who, target, verb: "hits", time, count: 1, damage, health });
            } else if let Event::Healed { who, target, amount: damage, health } = event {
                self.add_blow(Blows { who, target, verb: "heals", time, count: 1, damage, health });
            } else if let Some(sentence) = self.sentence(runner, event) {
                self.tell_blows(runner, page);
                page.line(time, format_args!("  {sentence}"));
            }
        }
    }

    fn add_blow(&mut self, mut blow: Blows) {
        let sides = |run: &Blows| (run.who, run.target, run.verb);
        if let Some(place) = self.blows.iter().position(|run| sides(run) == sides(&blow)) {
            let earlier = self.blows.remove(place);
            blow.count += earlier.count;
            blow.damage += earlier.damage;
        }
        self.blows.push(blow);
    }

    pub fn tell_blows(&mut self, runner: &Runner, page: &mut Page) {
        for Blows { who, target, verb, time, count, damage, health } in self.blows.drain(..) {
            let times = match count {
                1 => String::new(),
                2 => " twice".to_owned(),
                _ => format!(" {count} times"),
            };
            let (bar, damage) = (health_bar(runner, target, health), short(damage));
            let (who, target) = (name(runner, who), name(runner, target));
            page.line(time, format_args!("  {who} {verb} {target}{times} for {damage}  {bar}"));
        }
    }

    fn sentence(&mut self, runner: &Runner, event: Event) -> Option<String> {
        let world = runner.world();
        let say = |who, verb: &str, target| {
            format!("{} {verb} {}", name(runner, who), name(runner, target))
        };
        Some(match event {
            // What a monster sees shows in what it does.
            Event::Seen { who, target } if !is_monster(runner, who) => {
                say(who, "spots", target) + &how_far(runner, who, target)
            }
            Event::Lost { who, target } if !is_monster(runner, who) => {
                say(who, "loses sight of", target)
                    + &why_unseen(runner, who, target).unwrap_or_default()
            }
            Event::Hidden { who, faction } if has_watching_player(runner, faction) => {
                format!("{} vanishes", name(runner, who))
            }
            Event::Enter { who, target } => say(target, "enters the area of", who),
            Event::Leave { who, target } => say(target, "leaves the area of", who),
            Event::Target { who, target } => say(who, "turns on", target),
            Event::Missed { who, target } if world.status(target).is_ok_and(|it| it.evading) => {
                say(who, "cannot hurt", target) + ", who is evading"
            }
            Event::Missed { who, target } => say(who, "misses", target),
            Event::Died { who, by } => say(by, "kills", who),
            Event::Respawned { who } => format!("{} rises again", name(runner, who)),
            Event::LinkBegan { who, name: link, from, to, .. } => {
                let way = match to.y - from.y {
                    1.0.. => "up",
                    ..-1.0 => "down",
                    _ => "across",
                };
                format!(
                    "{} goes {way} by `{}`",
                    name(runner, who),
                    printable(world.name_text(link))
                )
            }
            Event::Called { who, .. } => format!("{} shouts for help", name(runner, who)),
            Event::Taunted { who, target } => say(who, "taunts", target),
            Event::Stunned { who, target, seconds } => {
                say(who, "stuns", target) + &format!(" for {} s", short(seconds))
            }
            Event::Summoned { who, by } => say(by, "summons", who),
            Event::Phase { who, name: phase } => {
                format!(
                    "{} enters the phase `{}`",
                    name(runner, who),
                    printable(world.name_text(phase))
                )
            }
            // Only the casts that someone could step out of.
            Event::Cast { who, skill, target } if world.cast_of(who).ok()??.area.is_some() => {
                say(who, &format!("aims `{}` at", printable(world.name_text(skill))), target)
            }
            Event::Interrupted { who, skill } if is_alive(runner, who) => {
                format!("{} breaks off `{}`", name(runner, who), printable(world.name_text(skill)))
            }
            Event::State { who, from, to, reason, target } => {
                if matches!(to, State::Idle | State::Return | State::Dead) {
                    for told in [&mut self.engaged, &mut self.has_hidden, &mut self.has_searched] {
                        told.remove(&who);
                    }
                }
                format!(
                    "{} {}",
                    name(runner, who),
                    self.decision(runner, who, (from, to, reason), target)?
                )
            }
            _ => return None,
        })
    }

    fn decision(
        &mut self,
        runner: &Runner,
        who: Entity,
        (from, to, reason): (State, State, Reason),
        target: Option<Entity>,
    ) -> Option<String> {
        let status = runner.world().status(who).ok()?;
        let brain = runner.world().kind_def(status.kind).ok()?.brain.as_ref()?;
        let enemy = target.map(|target| name(runner, target)).unwrap_or_default();
        let far = target.map(|target| how_far(runner, who, target)).unwrap_or_default();
        let deed = match to {
            State::Cover => "makes for cover",
            State::Flee => "runs",
            _ => "gives chase",
        };
        Some(match reason {
            Reason::Aggro => format!("notices {enemy}{far}, and {deed}"),
            Reason::Seen => format!("sees {enemy}{far}, and {deed}"),
            Reason::Hit | Reason::Taunt | Reason::Threat => format!("turns on {enemy}{far}"),
            Reason::Assist => format!("joins in against {enemy}"),
            Reason::Called => "answers the call".to_owned(),
            Reason::Reaction if to == State::Flee => format!("flees from {enemy}"),
            Reason::Reaction if to == State::Cover && self.has_hidden.insert(who) => {
                "ducks into cover".to_owned()
            }
            Reason::Lost if self.has_searched.insert(who) => {
                format!("cannot see {enemy}, and searches")
            }
            Reason::Forgot if from == State::Search => "gives up the search".to_owned(),
            Reason::Forgot => "has lost track of its enemy, and heads back".to_owned(),
            Reason::Safe => "feels safe, and heads back".to_owned(),
            Reason::Heard => "hears something, and goes to look".to_owned(),
            Reason::Suspicious => "glimpses something, and walks over".to_owned(),
            Reason::NothingFound => "finds nothing, and heads back".to_owned(),
            Reason::TakenOver => "is taken over by the host".to_owned(),
            Reason::HandedBack => "is handed back".to_owned(),
            Reason::InRange if self.engaged.insert(who) => format!("attacks {enemy}"),
            Reason::Leash => {
                format!("is {} m from home, gives up and turns back", brain.leash_range)
            }
            Reason::Unreachable => {
                format!("has found no way for {} s, and turns back", brain.give_up)
            }
            Reason::TargetGone => "has nobody left to fight".to_owned(),
            Reason::GoHome => "sets off for home".to_owned(),
            Reason::Home => format!("is home  {}", health_bar(runner, who, status.health)),
            _ => return None,
        })
    }
}

fn is_alive(runner: &Runner, body: Entity) -> bool {
    runner.world().status(body).is_ok_and(|status| !status.dead)
}

fn is_monster(runner: &Runner, body: Entity) -> bool {
    runner.world().status(body).is_ok_and(|status| status.state.is_some())
}

fn has_watching_player(runner: &Runner, faction: FactionId) -> bool {
    let world = runner.world();
    let mut members =
        world.entities().flat_map(|body| world.status(body)).filter(|it| it.faction == faction);
    members.any(|it| {
        it.state.is_none() && world.kind_def(it.kind).is_ok_and(|kind| kind.sight.is_some())
    })
}

/// What hides the first body point, which is the head by default.
fn why_unseen(runner: &Runner, who: Entity, target: Entity) -> Option<String> {
    let why = runner.world().explain_sight(who, target).ok().filter(|why| !why.is_seen())?;
    let report = why.points().first().map_or(why.to_string(), ToString::to_string);
    report.split_once(": ").map(|(_, cause)| format!(": {}", printable(cause)))
}

fn how_far(runner: &Runner, from: Entity, to: Entity) -> String {
    match [from, to].map(|body| runner.world().position(body)) {
        [Ok(from), Ok(to)] => format!(", {:.1} m away", from.distance(to)),
        _ => String::new(),
    }
}
