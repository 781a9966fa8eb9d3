//! How a run ended: who is left, the totals, and the cost.

use std::collections::BTreeMap;

use aggro::{Entity, Event, Reason, State};
use aggro_scene::Runner;
use console::{Alignment, measure_text_width, pad_str, style};
use indicatif::HumanCount;

use super::FEW;
use crate::stats::StepTimes;
use crate::words::{count, printable, short};

const TALLIES: [(&str, &str); 7] = [
    ("sighting", "sightings"),
    ("entry into an area", "entries into an area"),
    ("chase", "chases"),
    ("chase given up", "given up"),
    ("hit", "hits"),
    ("miss", "misses"),
    ("death", "deaths"),
];

/// A number for each of [`TALLIES`].
#[derive(Default)]
pub(super) struct Totals([u64; 7]);

impl Totals {
    pub fn add(&mut self, events: &[Event]) {
        for event in events {
            let tally = match event {
                Event::Seen { .. } => 0,
                Event::Enter { .. } => 1,
                Event::State {
                    from: State::Idle | State::Patrol | State::Investigate | State::Return,
                    to: State::Chase,
                    ..
                } => 2,
                Event::State { reason: Reason::Leash | Reason::Unreachable, .. } => 3,
                Event::Hit { .. } => 4,
                Event::Missed { .. } => 5,
                Event::Died { .. } => 6,
                _ => continue,
            };
            self.0[tally] += 1;
        }
    }
}

pub(super) fn write(runner: &Runner, totals: &Totals, times: &StepTimes) -> String {
    let rows = if runner.bodies().len() <= FEW { each_body(runner) } else { each_kind(runner) };
    let width = rows.iter().map(|(name, _)| measure_text_width(name)).max().unwrap_or(0);
    let mut text =
        format!("{}\n", style(format!("After {} s", short(runner.scene().seconds()))).bold());
    for (name, fate) in rows {
        text += &format!("  {}  {fate}\n", pad_str(&name, width, Alignment::Left, None));
    }
    let tallies = TALLIES.iter().zip(totals.0).filter(|&(_, total)| total > 0);
    let tallies: Vec<String> =
        tallies.map(|((one, many), total)| count(total, one, many)).collect();
    let tallies = if tallies.is_empty() { "no events".to_owned() } else { tallies.join(", ") };
    text += &format!("  {tallies}\n");
    let [median, p99] = [0.5, 0.99].map(|quantile| duration(times.milliseconds(quantile)));
    let steps = count(runner.world().ticks(), "step", "steps");
    text + &format!(
        "  {}\n",
        style(format!("{steps}: half within {median}, 99% within {p99}")).dim()
    )
}

fn each_body(runner: &Runner) -> Vec<(String, String)> {
    let fate = |body| {
        let Ok(status) = runner.world().status(body) else { return "removed".to_owned() };
        let state = if status.dead { Some(State::Dead) } else { status.state };
        let state = state.map(|state| format!(", {state}")).unwrap_or_default();
        health_bar(runner, body, status.health) + &state
    };
    runner.bodies().iter().map(|&body| (name(runner, body), fate(body))).collect()
}

fn each_kind(runner: &Runner) -> Vec<(String, String)> {
    let world = runner.world();
    let mut kinds = BTreeMap::<_, (u64, u64)>::new();
    for status in world.entities().flat_map(|body| world.status(body)) {
        let (alive, all) = kinds.entry(status.kind).or_default();
        *alive += u64::from(!status.dead);
        *all += 1;
    }
    let row = |(kind, (alive, all))| {
        let name = printable(world.kind_name(kind).unwrap_or_default());
        let share = bar(alive as f64 / all as f64);
        (name, format!("{share} {} of {} alive", HumanCount(alive), HumanCount(all)))
    };
    kinds.into_iter().map(row).collect()
}

fn duration(milliseconds: f64) -> String {
    match milliseconds {
        ..1.0 => format!("{:.1} µs", milliseconds * 1000.0),
        _ => format!("{milliseconds:.2} ms"),
    }
}

/// Monsters in one colour, the host's bodies in another.
pub(super) fn name(runner: &Runner, body: Entity) -> String {
    let name = style(printable(runner.name(body)));
    let is_monster = runner.world().status(body).is_ok_and(|status| status.state.is_some());
    if is_monster { name.yellow() } else { name.cyan() }.to_string()
}

pub(super) fn health_bar(runner: &Runner, body: Entity, health: f64) -> String {
    let world = runner.world();
    let full =
        world.status(body).and_then(|status| world.kind_def(status.kind)).map(|kind| kind.health);
    format!("{} {}", full.map(|full| bar(health / full)).unwrap_or_default(), short(health))
}

fn bar(share: f64) -> String {
    const CELLS: usize = 10;
    let filled = ((share * CELLS as f64 - 1e-9).ceil() as usize).min(CELLS);
    let left = style("█".repeat(filled));
    let left = if share > 0.3 { left.green() } else { left.red() };
    format!("{left}{}", style("░".repeat(CELLS - filled)).dim())
}
