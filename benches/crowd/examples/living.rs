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

fn report(name: &str, mut times: Vec<f64>) {
    times.sort_by(f64::total_cmp);
    let [median, most, worst] = [50, 99, 100].map(|share| times[(times.len() - 1) * share / 100]);
    println!(
        "{name:<34} {:>5} times: median {median:.1}, 99% {most:.1}, worst {worst:.1} µs",
        times.len()
    );
}

/// Hangs two leaves in each doorway, and last a gate across the whole town. Returns their parts.
fn hang_doors(level: &mut Geometry) -> Vec<usize> {
    let (first, def) = (level.parts().len(), PartDef { door: true, ..PartDef::default() });
    let lintels = level.parts().iter().filter(|part| part.def.name == "lintel");
    for lintel in lintels.filter_map(|part| part.solid).collect::<Vec<_>>() {
        let top = lintel.min.midpoint(lintel.max).with_y(lintel.min.y);
        for z in [-0.5, 0.5] {
            level.add_box(def.clone(), top + vec3(0.0, -1.5, z), vec3(0.1, 3.0, 1.0)).unwrap();
        }
    }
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

/// How much longer a step takes after a toggle than that of a twin whose doors stay as they are.
fn time_steps(town: &Town, mesh: &NavMesh, doors: &[usize], chasers: u32) {
    let (still, mut meshes) = ([mesh.clone()], [mesh.clone()]);
    let mut crowd = crowd(town, &still, chasers, &mut Rng::with_seed(2));
    (0..10).for_each(|_| crowd.step(&still, TICK));
    let mut twin = crowd.clone();
    let extra = (0..200).map(|tick| {
        meshes[0].set_door(doors[tick / 2], tick % 2 == 1);
        micros(|| crowd.step(&meshes, TICK)) - micros(|| twin.step(&still, TICK))
    });
    report(&format!("more in a step of {chasers} chasers"), extra.collect());
}

fn main() {
    let (mut town, rng) = (town(1), &mut Rng::with_seed(1));
    let mut doors = hang_doors(&mut town.geometry);
    let level = &town.geometry;
    let mut mesh = NavMesh::bake(level, &BakeDef::default()).unwrap();
    println!("{} doors, {} islands", doors.len(), mesh.island_areas().len());
    let gate = doors.pop().unwrap();
    let toggles = (0..101).map(|turn| micros(|| mesh.set_door(gate, turn % 2 == 0)));
    report("toggle a gate 500 m wide", toggles.collect());
    let toggles = [true, false, true]
        .into_iter()
        .flat_map(|open| doors.iter().map(move |&door| (door, open)));
    report(
        "toggle a door",
        toggles.map(|(door, open)| micros(|| mesh.set_door(door, open))).collect(),
    );
    [0, 100, 2000].into_iter().for_each(|chasers| time_steps(&town, &mesh, &doors, chasers));

    let (mut mesh, mut late) = (mesh.clone(), 0);
    let mut change = |mesh: &mut NavMesh, id, obstacle| {
        let time = micros(|| {
            mesh.set_obstacle(id, obstacle);
            late += usize::from(mesh.update(level));
        });
        while mesh.update(level) {}
        time
    };
    let mut any_crate = || turned_crate(town.standing_point(rng), rng.f32() * 6.3);
    report("add the first crate", vec![change(&mut mesh, 0, any_crate())]);
    report("add a crate", (1..1000).map(|id| change(&mut mesh, id, any_crate())).collect());
    let on_road = |tick| turned_crate(town.on_ground(tick as f32 * 0.2 - 100.0, 25.0), 0.3);
    report("move a crate", (0..1000).map(|tick| change(&mut mesh, 0, on_road(tick))).collect());
    println!("{late} of these 2,000 changes took more than one update");
    (1000..1100).for_each(|id| mesh.set_obstacle(id, any_crate()));
    let (mut times, mut is_busy) = (Vec::new(), true);
    while is_busy {
        times.push(micros(|| is_busy = mesh.update(level)));
    }
    report("update, after 100 crates at once", times);
}
