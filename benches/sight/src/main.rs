//! The row `sight`, against a ball query, an angle test and a ray on parry3d, and against a fan of rays.
//!
//! aggro's time includes setting every pose, the events and reveal. The peer only lists the pairs.

use std::collections::BTreeSet;

use aggro_space::RayTree;
use common::lookouts::{self, OBSERVERS};
use common::{Row, Timings};
use sight::fan::Fan;
use sight::parry;

const TICKS: usize = 60;
/// Each side runs this many ticks before the next takes its turn.
const TURN: usize = 10;
/// The peer rounds differently, so it may differ on pairs at the very edge of a test.
const MAX_DISAGREEMENT: f64 = 1e-4;
/// A ray every 5°, and every 2°.
const FAN_RAYS: [usize; 2] = [25, 61];

fn main() {
    common::run(&[("sight", sight)]);
}

fn sight() -> Row {
    let town = common::town(1);
    let ticks: Vec<_> = lookouts::walk(&town, 2).take(TICKS).collect();
    let (tree, mesh) = (RayTree::new(&town.geometry), parry::mesh(&town.geometry));
    let (mut sight, mut ours) = (lookouts::sight(&ticks[0]), Timings::default());
    let mut peers = parry::SETTINGS.map(|setting| (setting, Timings::default()));
    let mut fans = FAN_RAYS.map(|rays| (Fan::new(rays), Timings::default(), 0));
    let (mut pairs, mut total, mut differing) = (Vec::new(), 0, 0);
    for turn in ticks.chunks(TURN) {
        turn.iter().for_each(|poses| ours.time(|| lookouts::tick(&mut sight, poses, &tree)));
        let seen_by = |observer| sight.targets_of(observer).map(move |target| (observer, target));
        let seen: BTreeSet<_> = (0..OBSERVERS as u32).flat_map(seen_by).collect();
        for (setting, timings) in &mut peers {
            turn.iter().for_each(|poses| timings.time(|| setting.tick(&mesh, poses, &mut pairs)));
            differing += seen.symmetric_difference(&pairs.iter().copied().collect()).count();
        }
        for (fan, timings, missed) in &mut fans {
            turn.iter().for_each(|poses| timings.time(|| fan.tick(&mesh, poses, &mut pairs)));
            *missed += seen.difference(&pairs.iter().copied().collect()).count();
        }
        total += seen.len();
    }
    let answers = total * peers.len();
    assert!(differing as f64 <= answers as f64 * MAX_DISAGREEMENT, "{differing} pairs differ");
    let mut note =
        format!("{} pairs seen, {differing} of {answers} answers differ", total / (TICKS / TURN));
    let mut peers = Vec::from(peers.map(|(peer, timings)| (peer.name(), timings.median() * 1e3)));
    for (fan, timings, missed) in fans {
        assert!(missed < total * 3 / 4, "the {} sees next to nothing", fan.name());
        note += &format!("; the {} misses {}%", fan.name(), 100 * missed / total);
        peers.push((common::textbook(&fan.name()), timings.median() * 1e3));
    }
    Row { unit: "ms", ours: ours.median() * 1e3, peers, note }
}
