//! The default output of a run: a few bodies are followed one by one, a crowd is counted.

mod census;
mod narrator;
mod summary;

use aggro_scene::Runner;
use console::style;

use self::census::Census;
use self::narrator::Narrator;
use self::summary::Totals;
use crate::stats::StepTimes;
use crate::words::{count, printable, short};

/// More bodies than this are a crowd.
const FEW: usize = 16;

/// The story breaks off after this many lines.
const MOST_LINES: usize = 80;

pub struct Story {
    page: Page,
    teller: Teller,
    totals: Totals,
}

enum Teller {
    Few(Narrator),
    Crowd(Census),
}

/// Text that waits to be printed.
#[derive(Default)]
struct Page {
    text: String,
    lines: usize,
}

impl Page {
    fn is_full(&self) -> bool {
        self.lines > MOST_LINES
    }

    fn line(&mut self, time: f64, text: impl std::fmt::Display) {
        if self.lines < MOST_LINES {
            self.text += &format!("{}  {text}\n", style(format!("{time:6.1} s")).dim());
        } else if self.lines == MOST_LINES {
            self.text += "          … and so on: `--events FILE` has all of it.\n";
        }
        self.lines += 1;
    }

    fn note(&mut self, time: f64, note: &str) {
        self.line(time, style(printable(note)).bold());
    }
}

impl Story {
    pub fn new(runner: &Runner) -> Self {
        let mut page = Page { text: heading(runner), lines: 0 };
        let teller = match runner.bodies().len() {
            0..=FEW => Teller::Few(Narrator::new(runner)),
            _ => Teller::Crowd(Census::new(runner, &mut page)),
        };
        Self { page, teller, totals: Totals::default() }
    }

    /// What there is to print after the last tick.
    pub fn watch(&mut self, runner: &Runner) -> String {
        self.totals.add(runner.world().events());
        match &mut self.teller {
            Teller::Few(narrator) => narrator.watch(runner, &mut self.page),
            Teller::Crowd(census) => census.watch(runner, &mut self.page),
        }
        std::mem::take(&mut self.page.text)
    }

    /// The rest of the story, and the summary.
    pub fn finish(mut self, runner: &Runner, times: &StepTimes) -> String {
        if let Teller::Few(narrator) = &mut self.teller {
            narrator.tell_blows(runner, &mut self.page);
        }
        let gap = if self.page.lines == 0 { "" } else { "\n" };
        format!("{}{gap}{}", self.page.text, summary::write(runner, &self.totals, times))
    }
}

fn heading(runner: &Runner) -> String {
    let (scene, world) = (runner.scene(), runner.world());
    let about = Some(scene.about()).filter(|about| !about.is_empty());
    let facts = format!(
        "{} and {}, for {} s at {} a second",
        count(runner.bodies().len(), "body", "bodies"),
        count(world.level().geometry().triangles().len(), "triangle", "triangles"),
        short(scene.seconds()),
        count(world.tick_rate(), "tick", "ticks"),
    );
    format!(
        "{}{}\n{}\n\n",
        style(printable(&scene.name())).bold(),
        about.map(|about| format!(": {}", printable(about))).unwrap_or_default(),
        style(facts).dim(),
    )
}
