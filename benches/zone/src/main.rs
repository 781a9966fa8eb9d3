//! The row `zone`: 10,000 monsters with sight chase and strike 1,000 moving players, who each watch
//! an area. A whole `World` runs against DetourCrowd, parry3d and kiddo put together.
//!
//! The players take the same ways on both sides, and the monsters start from the same places.

mod ours;
mod theirs;

use common::Row;
use crowd::peer::{RecastMesh, Regions};
use crowd::pursuit::{Pursuit, SECONDS, Score};

const INTEREST_RANGE: f32 = 30.0;
/// Each side moves its own monsters, so their counts differ, by at most this factor.
const MAX_DIFFERENCE: f64 = 1.25;

/// What one side did, and how long it took.
#[derive(Default)]
struct Tally {
    score: Score,
    blows: usize,
    /// Entries into areas of interest, and exits from them.
    crossings: usize,
    /// Pairs of a monster and a player that it sees, summed over the ends of all seconds.
    seen: usize,
}

fn main() {
    common::run(&[("zone", measure)]);
}

fn measure() -> Row {
    let town = common::town(1);
    let mut pursuit = Pursuit::new(&town);
    let mesh = RecastMesh::bake(&town.geometry, Regions::Watershed);
    let mut aggro = ours::Zone::new(&town, &pursuit);
    let mut peers = theirs::Zone::new(&town, &mesh, &pursuit);
    for _ in 0..SECONDS {
        let ticks = pursuit.next_second();
        aggro.play(&ticks);
        peers.play(&ticks);
    }
    let (ours, theirs) = (&aggro.tally, &peers.tally);
    let notes = [
        ours.score.describe("aggro"),
        theirs.score.describe("peers"),
        compare("blows", ours.blows, theirs.blows),
        compare("pairs seen", ours.seen / SECONDS, theirs.seen / SECONDS),
        compare("entries and exits", ours.crossings, theirs.crossings),
        peers.describe_parts(),
    ];
    let name = "parry3d + DetourCrowd + kiddo".to_owned();
    Row {
        unit: "ms",
        ours: ours.score.milliseconds_a_tick(),
        peers: vec![(name, peers.milliseconds_a_tick())],
        note: notes.join("; "),
    }
}

/// Panics unless both sides did about as much.
fn compare(what: &str, ours: usize, theirs: usize) -> String {
    let note = format!("{ours} {what} against {theirs}");
    assert!((ours.max(theirs) as f64) < ours.min(theirs) as f64 * MAX_DIFFERENCE, "{note}");
    note
}
