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
        let mut sorted = self.0.clone();
        sorted.sort_by(f64::total_cmp);
        sorted[sorted.len() / 2]
    }
}

/// The result of one work.
pub struct Row {
    pub unit: &'static str,
    pub ours: f64,
    /// Every peer and setting that was tried, with its time. The fastest is reported.
    pub peers: Vec<(String, f64)>,
    /// What was checked, and figures of quality.
    pub note: String,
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
    let (peer, theirs) = peers.iter().min_by(|a, b| a.1.total_cmp(&b.1)).expect("a peer");
    let ratio = theirs / ours;
    if json {
        let round = |value: f64| (value * 1000.0).round() / 1000.0;
        let line = serde_json::json!({
            "work": work, "ours": round(*ours), "peer": peer, "theirs": round(*theirs),
            "unit": unit, "ratio": round(ratio),
        });
        println!("{line}");
        return;
    }
    println!("{work:<14}{ours:>9.2} {unit}{theirs:>9.2} {unit}{ratio:>7.1}x  {peer}");
    for (other, time) in peers.iter().filter(|(other, _)| other != peer) {
        println!("{:26}{time:>9.2} {unit}{:>7.1}x  {other}", "", time / ours);
    }
    println!("{:48}{note}", "");
}
