//! The fight of 10,000 monsters, hosted from C and from C#, against the same from Rust. A tick is poses
//! in, the step, and all events and poses out.
//!
//! Another host is a program that runs in the folder of a [`Fight`]. For each line of its input it plays
//! one tick, and answers with a line: the seconds that it took, and a [`Tally`].

mod fight;
mod rust_host;

use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};

use common::{Row, Timings};
use fight::Fight;
use rust_host::{RustHost, Tally};

/// An unoptimised build only shows that the hosts agree.
const WARM_UP_TICKS: usize = if cfg!(debug_assertions) { 10 } else { 150 };
const TICKS: usize = 5 * WARM_UP_TICKS;

fn main() {
    common::run(&[
        ("host-c", || measure(Command::new(built("AGGRO_C_HOST")))),
        ("host-csharp", || {
            let mut dotnet = Command::new("dotnet");
            dotnet.arg(built("AGGRO_CSHARP_HOST"));
            measure(dotnet)
        }),
    ]);
}

fn built(variable: &str) -> String {
    std::env::var(variable).unwrap_or_else(|_| panic!("`benches/run` sets {variable}"))
}

/// The two hosts take turns tick by tick, and must agree after each.
fn measure(mut program: Command) -> Row {
    let (fight, folder) = (Fight::new(TICKS), tempfile::tempdir().unwrap());
    fight.write_to(folder.path());
    program.current_dir(folder.path()).stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut child = program.spawn().expect("the host starts");
    let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
    let mut rust = RustHost::new(&fight);

    let (mut ours, mut theirs, mut blows) = (Vec::new(), Timings::default(), 0);
    for tick in 0..TICKS {
        writeln!(child.stdin.as_ref().unwrap()).unwrap();
        let answer = answers.next().expect("the host goes on").unwrap();
        let (seconds, tally) = answer.split_once(' ').unwrap();
        if tick < WARM_UP_TICKS {
            rust.tick();
        } else {
            theirs.time(|| rust.tick());
            ours.push(seconds.parse::<f64>().unwrap());
        }
        let expected @ Tally { hits, .. } = rust.tally();
        assert_eq!(tally, expected.to_string(), "the hosts disagree in tick {tick}");
        blows += hits;
    }
    assert!(child.wait().unwrap().success() && blows > 0);

    ours.sort_by(f64::total_cmp);
    let (ours, theirs) = (ours[ours.len() / 2] * 1e3, theirs.median() * 1e3);
    let over = (ours / theirs - 1.0) * 100.0;
    let note = format!("{over:+.1}% over Rust; {blows} blows; the same hash in all {TICKS} ticks");
    Row { unit: "ms", ours, peers: vec![("the same from Rust".to_owned(), theirs)], note }
}
