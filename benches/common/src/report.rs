//! Runs the works named on the command line, and prints a row for each.

use std::time::Instant;

/// The times of repeated rounds of one method. Rounds of rival methods should take turns, so that
/// a busy machine slows all of them alike.
#[derive(Default)]
pub struct Timings(Vec<f64>);

impl Timings {
    /// Times one round.
    pub fn time<T>(&mut self, round: impl FnOnce() -> T) -> T {
        let start = Instant::now();
        let result = std::hint::black_box(round());
        self.0.push(start.elapsed().as_secs_f64());
        result
    }

    /// The median round, in seconds.
    pub fn median(&self) -> f64 {
        self.percentile(50)
    }

    /// The round that `percent` of all are faster than, in seconds.
    pub fn percentile(&self, percent: usize) -> f64 {
        let mut sorted = self.0.clone();
        sorted.sort_by(f64::total_cmp);
        sorted[sorted.len() * percent / 100]
    }
}

impl FromIterator<f64> for Timings {
    fn from_iter<I: IntoIterator<Item = f64>>(seconds: I) -> Self {
        Self(seconds.into_iter().collect())
    }
}

/// How long `work` takes.
pub fn seconds(work: impl FnOnce()) -> f64 {
    let mut timings = Timings::default();
    timings.time(work);
    timings.0[0]
}

/// The result of one work.
pub struct Row {
    pub unit: &'static str,
    pub ours: f64,
    /// Every peer and setting that was tried, with its time. The fastest is reported. May be empty.
    pub peers: Vec<(String, f64)>,
    /// What was checked, and figures of quality.
    pub note: String,
}

/// The name among [`Row::peers`] of a textbook method. It counts like a peer if it is the fastest.
pub fn textbook(method: &str) -> String {
    format!("textbook: {method}")
}

impl Row {
    /// For a work that no peer does.
    pub fn alone(unit: &'static str, ours: f64, note: String) -> Self {
        Self { unit, ours, peers: Vec::new(), note }
    }
}

/// The name of a work, and the function that measures it. It panics if the answers disagree.
pub type Work = (&'static str, fn() -> Row);

/// The `main` of a benchmark program: `[--json] [WORK…]`, on one thread.
pub fn run(works: &[Work]) {
    rayon::ThreadPoolBuilder::new().num_threads(1).build_global().expect("the first pool");
    let (flags, names): (Vec<_>, Vec<_>) = std::env::args().skip(1).partition(|a| a == "--json");
    for &(work, measure) in works {
        if names.is_empty() || names.iter().any(|name| name == work) {
            print(work, &measure(), !flags.is_empty());
        }
    }
}

fn print(work: &str, Row { unit, ours, peers, note }: &Row, json: bool) {
    let mut peers: Vec<_> = peers.iter().collect();
    peers.sort_by(|a, b| a.1.total_cmp(&b.1));
    if json {
        let round = |value: f64| (value * 1000.0).round() / 1000.0;
        let (peer, theirs) = peers.first().map(|(peer, time)| (peer, *time)).unzip();
        let mut line = serde_json::json!({
            "work": work, "ours": round(*ours), "peer": peer, "theirs": theirs.map(round),
            "unit": unit, "ratio": theirs.map(|theirs| round(theirs / ours)), "note": note,
        });
        for (name, time) in peers {
            line["all"][name] = round(*time).into();
        }
        println!("{line}");
        return;
    }
    let rivals =
        peers.iter().map(|(peer, time)| format!("{time:>9.2} {unit}{:>7.1}x  {peer}", time / ours));
    let mut label = format!("{work:<14}{ours:>9.2} {unit}");
    for line in rivals.chain([format!("{:22}{note}", "")]) {
        println!("{:26}{line}", std::mem::take(&mut label));
    }
}
