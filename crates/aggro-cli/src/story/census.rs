//! A crowd's story: what the monsters are doing, at a few moments of the run.

use aggro::{State, World};
use aggro_scene::Runner;
use console::style;
use indicatif::HumanCount;

use super::Page;

const ROWS: u64 = 10;
const COLUMNS: [&str; 6] = ["asleep", "calm", "hunting", "attacking", "retreating", "dead"];

pub(super) struct Census {
    /// Ticks from one row to the next, if there are monsters to count.
    interval: Option<u64>,
}

impl Census {
    pub fn new(runner: &Runner, page: &mut Page) -> Self {
        let has_monsters = head_count(runner.world()).iter().any(|&count| count > 0);
        if has_monsters {
            let heading = COLUMNS.map(|column| format!("{column:>11}")).concat();
            page.text += &format!("{}\n", style(format!("monsters  {heading}")).dim());
        }
        Self { interval: has_monsters.then(|| runner.scene().ticks().div_ceil(ROWS)) }
    }

    pub fn watch(&self, runner: &Runner, page: &mut Page) {
        let (tick, time) = runner.now();
        runner.notes().for_each(|note| page.note(time, note));
        if self
            .interval
            .is_some_and(|interval| tick.is_multiple_of(interval) || runner.is_finished())
        {
            let cell = |count| format!("{:>11}", HumanCount(count).to_string());
            page.line(time, head_count(runner.world()).map(cell).concat());
        }
    }
}

/// The number of monsters for each of [`COLUMNS`].
fn head_count(world: &World) -> [u64; 6] {
    let mut counts = [0; 6];
    for status in world.entities().flat_map(|body| world.status(body)) {
        let column = match status.state {
            None => continue,
            Some(State::Idle) if status.asleep => 0,
            Some(State::Chase | State::Search | State::Investigate) => 2,
            Some(State::Attack) => 3,
            Some(State::Return | State::Cover | State::Flee) => 4,
            Some(State::Dead) => 5,
            Some(_) => 1,
        };
        counts[column] += 1;
    }
    counts
}
