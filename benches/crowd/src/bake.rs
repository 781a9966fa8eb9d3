//! `bake`: the town's navmesh, by aggro on two threads and by Recast on one.

use aggro_nav::{BakeDef, NavMesh};
use common::{Row, Timings, town};
use fastrand::Rng;
use glam::Vec3;

use crowd::peer::{RecastMesh, Regions};

const ROUNDS: usize = 3;

pub fn measure() -> Row {
    let town = town(1);
    let rng = &mut Rng::with_seed(2);
    let open = (0..10_000).map(|_| town.standing_point(rng));
    let points: Vec<Vec3> = open.chain(town.upper_floors.iter().copied()).collect();
    // The check: each mesh has all of these points. This gives its worst error in height.
    let describe = |polygons: i64, heights: Vec<f32>| {
        assert!(heights.iter().all(|height| height.is_finite()), "a mesh lacks open ground");
        let errors = points.iter().zip(heights).map(|(point, height)| (point.y - height).abs());
        format!("{polygons} polygons, heights within {:.0} mm", errors.fold(0.0, f32::max) * 1e3)
    };

    let bake = || NavMesh::bake(&town.geometry, &BakeDef::default()).expect("the town has ground");
    let two_threads = rayon::ThreadPoolBuilder::new().num_threads(2).build().expect("a pool");
    let (mut ours, mut alone) = (Timings::default(), Timings::default());
    let mut peers = [Regions::Watershed, Regions::Monotone].map(|r| (r, Timings::default()));
    let mut notes = Vec::new();
    for _ in 0..ROUNDS {
        alone.time(bake);
        let mesh = ours.time(|| two_threads.install(bake));
        let height = |&at: &Vec3| mesh.nearest_on(0, at, 1.0).map_or(f32::NAN, |p| p.position.y);
        let quality = describe(mesh.polygon_count().into(), points.iter().map(height).collect());
        notes = vec![format!("aggro: {:.0} ms on one thread, {quality}", alone.median() * 1e3)];
        for (regions, timings) in &mut peers {
            let mesh = timings.time(|| RecastMesh::bake(&town.geometry, *regions));
            let quality = describe(mesh.polygon_count().into(), mesh.heights(&points));
            notes.push(format!("{regions:?}: {quality}"));
        }
    }
    let peer = |(regions, timings): &(Regions, Timings)| {
        (format!("Recast, tiled, 0.3 m cells, {regions:?}"), timings.median() * 1e3)
    };
    let peers = peers.iter().map(peer).collect();
    Row { unit: "ms", ours: ours.median() * 1e3, peers, note: notes.join("; ") }
}
