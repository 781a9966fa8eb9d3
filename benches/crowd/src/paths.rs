//! `path-short` and `path-long`: from two places in the town to the corners between them.

use aggro_nav::{BakeDef, NavMesh, PathFinder};
use common::{Row, Timings, town};
use crowd::peer::{DetourPaths, RecastMesh, Regions};
use fastrand::Rng;
use glam::{Vec3, Vec3Swizzles};

use crate::oracle::Oracle;

const ROUNDS: usize = 9;
/// The most by which the mean path may be longer than the shortest.
const MAX_EXCESS: f64 = 0.01;

/// Pairs 5 to 30 m apart.
pub fn short() -> Row {
    measure(20_000, 5.0..30.0)
}

/// Pairs at least 300 m apart.
pub fn long() -> Row {
    measure(300, 300.0..f32::INFINITY)
}

fn measure(count: usize, apart: std::ops::Range<f32>) -> Row {
    let (town, rng) = (town(1), &mut Rng::with_seed(2));
    let pair = || {
        let from = town.standing_point(rng);
        if apart.end.is_finite() {
            [from, town.standing_point_near(from, apart.start, apart.end, rng)]
        } else {
            [from, town.standing_point(rng)]
        }
    };
    let is_apart = |[from, to]: &[Vec3; 2]| apart.contains(&from.xz().distance(to.xz()));
    let pairs: Vec<_> = std::iter::repeat_with(pair).filter(is_apart).take(count).collect();

    let mesh = NavMesh::bake(&town.geometry, &BakeDef::default()).expect("the town has ground");
    let (mut finder, mut path) = (PathFinder::new(), Vec::new());
    let mut find = |from, to| {
        let (from, to) = (mesh.nearest(from, 1.0)?, mesh.nearest(to, 1.0)?);
        finder.find(&mesh, from, to, &mut path).then(|| length(&path))
    };
    let recast = RecastMesh::bake(&town.geometry, Regions::Watershed);
    let mut peers = [("Detour", false), ("Detour, raycast first", true)].map(|(name, ray)| {
        (name, DetourPaths::with_enough_nodes(&recast, &pairs, ray), Timings::default())
    });

    let (mut ours, mut notes) = (Timings::default(), Vec::new());
    for _ in 0..ROUNDS {
        let mean = ours.time(|| mean_length(&pairs, &mut find));
        notes = vec![format!("all {count} pairs connected; mean length: aggro {mean:.2} m")];
        for (name, peer, timings) in &mut peers {
            let mean = timings.time(|| mean_length(&pairs, |a, b| peer.find(a, b).map(length)));
            notes.push(format!("{name} {mean:.2} m with {} nodes", peer.nodes));
        }
    }
    notes.push(judge(&Oracle::new(&mesh), &pairs, find));
    let each = |timings: &Timings| timings.median() * 1e6 / count as f64;
    let peers = peers.iter().map(|(name, _, timings)| (name.to_string(), each(timings))).collect();
    Row { unit: "µs", ours: each(&ours), peers, note: notes.join("; ") }
}

/// Compares aggro's paths with the shortest on the same polygons.
fn judge(
    oracle: &Oracle,
    pairs: &[[Vec3; 2]],
    mut find: impl FnMut(Vec3, Vec3) -> Option<f32>,
) -> String {
    let mut worst = 0f32;
    let shortest = mean_length(pairs, |from, to| {
        let (ours, shortest) = (find(from, to)?, oracle.shortest(from, to)?);
        assert!(ours > shortest * 0.999, "{ours} m from {from} to {to} is less than {shortest} m");
        worst = worst.max(ours / shortest - 1.0);
        Some(shortest)
    });
    let excess = mean_length(pairs, find) / shortest - 1.0;
    let verdict = format!(
        "aggro's are {:.2}% longer than polyanya's shortest, the worst {:.0}%",
        excess * 100.0,
        worst * 100.0
    );
    assert!(excess <= MAX_EXCESS, "{verdict}");
    verdict
}

/// Panics unless every pair has a path, as all open points of the town do.
fn mean_length(pairs: &[[Vec3; 2]], mut find: impl FnMut(Vec3, Vec3) -> Option<f32>) -> f64 {
    let lengths =
        pairs.iter().map(|&[from, to]| find(from, to).expect("a path between open points"));
    lengths.map(f64::from).sum::<f64>() / pairs.len() as f64
}

fn length(path: &[Vec3]) -> f32 {
    path.windows(2).map(|leg| leg[0].xz().distance(leg[1].xz())).sum()
}
