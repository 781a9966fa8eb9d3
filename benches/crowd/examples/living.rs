//! What doors and obstacles cost in the town, with a crowd of chasers in it.

use std::sync::Arc;
use std::time::Instant;

use aggro_nav::{BakeDef, BodyDef, Crowd, Goal, Mover, NavMesh};
use aggro_space::{Geometry, PartDef};
use common::{Town, town};
use fastrand::Rng;
use glam::{Quat, Vec3, vec3};

const TICK: f32 = 1.0 / 30.0;

fn micros(work: impl FnOnce()) -> f64 {
    let start = Instant::now();
    work();
    start.elapsed().as_secs_f64() * 1e6
}

/// Runs a series of timings several times, and keeps the least of each, which other programs have
/// disturbed least.
fn least(mut series: impl FnMut() -> Vec<f64>) -> Vec<f64> {
    let lesser = |a: Vec<f64>, b: Vec<f64>| a.into_iter().zip(b).map(|(a, b)| a.min(b)).collect();
    (0..5).map(|_| series()).reduce(lesser).unwrap()
}

fn report(name: &str, mut times: Vec<f64>) {
    let (count, first) = (times.len(), times[0]);
    times.sort_by(f64::total_cmp);
    let (median, worst) = (times[count / 2], times[count - 1]);
    println!(
        "{name:<36} {count:>4} times: first {first:.1}, median {median:.1}, worst {worst:.1} µs"
    );
}

/// Hangs two leaves in each doorway, and last a gate across the whole town. Returns their parts.
fn hang_doors(town: &mut Town) -> Vec<usize> {
    let first = town.geometry.parts().len();
    town.hang_doors();
    let (level, def) = (&mut town.geometry, PartDef { door: true, ..PartDef::default() });
    level.add_box(def, Vec3::ZERO, vec3(Town::SIZE, 20.0, 0.5)).unwrap();
    (first..level.parts().len()).collect()
}

fn turned_crate(at: Vec3, turn: f32) -> Option<Arc<Geometry>> {
    let (mut cube, mut placed) = (Geometry::new(), Geometry::new());
    cube.add_box("", Vec3::Y * 0.6, Vec3::splat(1.2)).unwrap();
    let place = |&vertex: &Vec3| at + Quat::from_rotation_y(turn) * vertex;
    let vertices: Vec<Vec3> = cube.vertices().iter().map(place).collect();
    placed.add_mesh("crate", &vertices, cube.triangles()).unwrap();
    Some(Arc::new(placed))
}

/// `chasers` in packs of ten, each 20 to 40 m from its target, and 20,000 bodies with no goal.
fn crowd(town: &Town, meshes: &[NavMesh], chasers: u32, rng: &mut Rng) -> Crowd {
    let (mut crowd, mut target) = (Crowd::new(), (0, Vec3::ZERO));
    for id in 0..chasers * 11 / 10 + 20_000 {
        let (mut def, mut at) = (BodyDef::default(), town.standing_point(rng));
        let is_chaser = id < chasers * 11 / 10 && id % 11 > 0;
        if is_chaser {
            at = town.standing_point_near(target.1, 20.0, 40.0, rng);
        } else {
            target = (id, at);
            def.mover = if id < chasers * 11 / 10 { Mover::Host } else { Mover::Crowd };
        }
        crowd.insert(id, &def, at, Vec3::Z, meshes).unwrap();
        if is_chaser {
            crowd.set_goal(id, Goal::Body { target: target.0, within: 1.4 }).unwrap();
        }
    }
    crowd
}

/// How much longer a step takes after a toggle than with doors that stay open.
fn extra_time(town: &Town, mesh: &NavMesh, doors: &[usize], chasers: u32) -> Vec<f64> {
    let still = [mesh.clone()];
    let mut start = crowd(town, &still, chasers, &mut Rng::with_seed(2));
    (0..10).for_each(|_| start.step(&still, TICK));
    let [with, without] = [true, false].map(|toggles| {
        least(|| {
            let (mut crowd, mut meshes) = (start.clone(), still.clone());
            let step = |tick: usize| {
                meshes[0].set_door(doors[tick / 2 * 3], !toggles || tick % 2 == 1);
                micros(|| crowd.step(&meshes, TICK))
            };
            (0..100).map(step).collect()
        })
    });
    with.into_iter().zip(without).map(|(with, without)| with - without).collect()
}

/// The time of each update, when one crate is placed before each, or all before the first.
fn updates(mesh: &NavMesh, crates: &[(u32, Vec3)], at_once: bool) -> Vec<f64> {
    least(|| {
        let (mut mesh, mut times) = (mesh.clone(), Vec::new());
        for batch in crates.chunks(if at_once { crates.len() } else { 1 }) {
            let mut new: Vec<_> =
                batch.iter().map(|&(id, at)| (id, turned_crate(at, at.x))).collect();
            let mut is_busy = true;
            while is_busy {
                times.push(micros(|| {
                    new.drain(..).for_each(|(id, obstacle)| mesh.set_obstacle(id, obstacle));
                    is_busy = mesh.update();
                }));
            }
        }
        times
    })
}

fn main() {
    let (mut town, rng) = (town(1), &mut Rng::with_seed(1));
    let mut doors = hang_doors(&mut town);
    let level = &town.geometry;
    let mut mesh = NavMesh::bake(level, &BakeDef::default()).unwrap();
    println!("{} doors, {} islands", doors.len(), mesh.island_areas().len());
    let gate = [doors.pop().unwrap()];
    for (name, doors) in [("toggle a gate 500 m wide", &gate[..]), ("toggle a door", &doors)] {
        let turns =
            [true, false].into_iter().flat_map(|open| doors.iter().map(move |&d| (d, open)));
        let times = || turns.clone().map(|(d, open)| micros(|| mesh.set_door(d, open))).collect();
        report(name, least(times));
        doors.iter().for_each(|&door| mesh.set_door(door, true));
    }
    for chasers in [0, 100, 2000] {
        let name = format!("more in a step of {chasers} chasers");
        report(&name, extra_time(&town, &mesh, &doors, chasers));
    }
    let crates: Vec<_> = (0..1000).map(|id| (id, town.standing_point(rng))).collect();
    report("add 1,000 crates, one by one", updates(&mesh, &crates, false));
    report("add 100 crates at once", updates(&mesh, &crates[..100], true));
    let road: Vec<_> = (-500..500).map(|x| (0, town.on_ground(x as f32 * 0.2, 25.0))).collect();
    report("move a crate 1,000 times", updates(&mesh, &road, false));

    let mut bare = Geometry::new();
    bare.add_floor(Town::SIZE, Town::SIZE).unwrap();
    let mesh = NavMesh::bake(&bare, &BakeDef::default()).unwrap();
    let crates: Vec<_> = crates.iter().map(|&(id, at)| (id, at.with_y(0.0))).collect();
    report("add 1,000 crates to one bare floor", updates(&mesh, &crates, false));
}
