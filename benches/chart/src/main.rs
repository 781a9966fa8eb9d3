//! Draws the ratios of the rows that have a target as a bar chart, from JSON lines to SVG:
//!
//! ```sh
//! benches/run --json | cargo run -q --manifest-path benches/chart/Cargo.toml > docs/speed.svg
//! ```

mod svg;

use std::error::Error;
use std::process::ExitCode;

use serde_json::Value;

/// Each row, what it does, and the ratio that it aims at.
const TARGETS: [(&str, &str, f64); 11] = [
    ("zone", "A whole zone", 8.0),
    ("interest", "Area of interest", 40.0),
    ("interest-mixed", "Interest, mixed ranges", 15.0),
    ("interest-hot", "Interest, hot spot", 30.0),
    ("sight", "Sight", 20.0),
    ("rays-random", "Random rays", 2.5),
    ("rays-sight", "Rays of sight", 2.0),
    ("crowd", "Chasing crowd", 4.0),
    ("path-short", "Short paths", 2.0),
    ("path-long", "Long paths", 3.0),
    ("bake", "Navmesh bake", 2.0),
];

struct Bar {
    label: &'static str,
    peer: String,
    ratio: f64,
    target: f64,
}

fn main() -> ExitCode {
    match read_bars() {
        Ok(bars) => {
            print!("{}", svg::chart(&bars));
            ExitCode::SUCCESS
        }
        Err(error) => {
            eprintln!("Expected the output of `benches/run --json` on standard input: {error}");
            ExitCode::FAILURE
        }
    }
}

fn read_bars() -> Result<Vec<Bar>, Box<dyn Error>> {
    let rows = serde_json::Deserializer::from_reader(std::io::stdin().lock()).into_iter();
    let rows: Vec<Value> = rows.collect::<Result<_, _>>()?;
    let mut bars = Vec::new();
    for (work, label, target) in TARGETS {
        let Some(row) = rows.iter().rfind(|row| row["work"] == work) else { continue };
        let figures = row["peer"].as_str().zip(row["ratio"].as_f64().filter(|&ratio| ratio > 0.0));
        let (peer, ratio) = figures.ok_or(format!("`{work}` lacks a peer or a ratio"))?;
        // What follows a comma is the peer's setting.
        let peer = peer.split(',').next().unwrap_or(peer).to_owned();
        bars.push(Bar { label, peer, ratio, target });
    }
    if bars.is_empty() { Err("it has no row with a target".into()) } else { Ok(bars) }
}
