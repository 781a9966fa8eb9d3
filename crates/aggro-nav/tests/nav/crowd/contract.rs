//! Determinism, shared searches, and bad input.

use aggro_nav::{BodyDef, Crowd, CrowdError, Goal, Mover, Progress};
use glam::Vec3;

use super::sim::*;

/// 700 chase 35 that walk about.
fn melee() -> Sim {
    let mut sim = Sim::new(&rubble(80.0, 80, 1));
    let mesh = sim.meshes[0].clone();
    let mut random = scatter(&mesh, 1);
    let targets = [(); 35].map(|()| sim.walker(random(), go_to(random())));
    (0..700).for_each(|index| _ = sim.walker(random(), chase(targets[index % 35])));
    sim
}

fn history(sim: &mut Sim, steps: usize) -> Vec<(u32, Option<Vec3>, Option<Vec3>)> {
    let mut history = Vec::new();
    for _ in 0..steps {
        sim.crowd.step(&sim.meshes, sim.dt);
        let pose = |&id: &u32| (id, sim.crowd.position(id), sim.crowd.facing(id));
        history.extend(sim.crowd.moved().iter().map(pose));
    }
    history
}

#[test]
fn threads_simd_levels_and_snapshots_change_nothing() {
    let mut start = melee();
    history(&mut start, 50);
    let snapshot = start.clone();
    let expected = history(&mut start, 100);
    for (level, threads) in aggro_space::simd_levels().into_iter().zip([1, 3, 2, 5]) {
        let mut sim = snapshot.clone();
        sim.crowd.set_simd_level(level);
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        assert!(pool.install(|| history(&mut sim, 100)) == expected);
    }
}

#[test]
fn a_warm_step_allocates_nothing() {
    let Sim { mut crowd, meshes, dt, .. } = melee();
    let mut steps = |count| (0..count).for_each(|_| crowd.step(&meshes, dt));
    // Allocations are counted by thread.
    rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap().install(|| {
        // Buffers grow until the packs are as dense as they get.
        steps(1500);
        assert_eq!(allocation_counter::measure(|| steps(100)).count_total, 0);
    });
    assert!(!crowd.moved().is_empty());
}

/// Sends 2,000 across a large level, and returns the steps that they lose against the shortest way.
fn steps_lost(goal: impl Fn(u32, Vec3) -> Goal) -> Vec<f32> {
    let mut sim = Sim::new(&rubble(200.0, 900, 2));
    let mesh = sim.meshes[0].clone();
    let mut random = scatter(&mesh, 3);
    let (target, mut trips) = (sim.host(random()), Vec::new());
    for layer in 0..2000 {
        sim.def.layer = layer;
        let goal = goal(target, random());
        let end = if let Goal::Point { at, .. } = goal { at } else { sim.position(target) };
        let id = sim.walker(random(), goal);
        trips.extend((layer % 10 == 0).then(|| (id, end, sim.shortest(sim.position(id), end))));
    }
    sim.step();
    assert_eq!(sim.crowd.moved().len(), 2000);
    history(&mut sim, 59);
    trips.retain(|trip| trip.2 > 10.0);
    let lost = |&(id, end, length)| 60.0 - (length - sim.shortest(sim.position(id), end)) * 10.0;
    trips.iter().map(lost).collect()
}

#[test]
fn the_chasers_of_one_target_all_get_their_paths_at_once() {
    let lost = steps_lost(|target, _| chase(target));
    let mean = lost.iter().sum::<f32>() / lost.len() as f32;
    assert!(mean < 1.0, "{mean}");
}

#[test]
fn all_get_their_turn_when_searches_exceed_the_budget() {
    let worst = steps_lost(|_, point| go_to(point)).into_iter().fold(0.0, f32::max);
    assert!((2.0..60.0).contains(&worst), "{worst}");
}

#[test]
fn bad_input_is_refused_and_changes_nothing() {
    let meshes = [bake(&level(20.0, &[]))];
    let (mut crowd, def) = (Crowd::new(), BodyDef::default());
    let mut insert = |id, def: BodyDef, at, facing| crowd.insert(id, &def, at, facing, &meshes);
    insert(0, def, Vec3::Y, Vec3::ZERO).unwrap();
    insert(1, BodyDef { mover: Mover::Host, ..def }, at(50.0, 0.0), Vec3::X).unwrap();
    let errors = [
        (insert(0, def, Vec3::ZERO, Vec3::Z), "already"),
        (insert(u32::MAX, def, Vec3::ZERO, Vec3::Z), "limit"),
        (insert(2, def, at(12.0, 0.0), Vec3::Z), "no walkable ground"),
        (insert(2, def, Vec3::NAN, Vec3::Z), "position"),
        (insert(2, def, Vec3::ZERO, Vec3::INFINITY), "facing"),
        (insert(2, BodyDef { radius: -1.0, ..def }, Vec3::ZERO, Vec3::Z), "radius"),
        (insert(2, BodyDef { mesh: 1, ..def }, Vec3::ZERO, Vec3::Z), "navmesh 1"),
        (crowd.set_pose(0, at(50.0, 0.0), Vec3::X, &meshes), "no walkable ground"),
        (crowd.set_speed(0, f32::NAN), "speed"),
        (crowd.set_goal(0, chase(0)), "own target"),
        (crowd.set_goal(0, chase(9)), "body 9"),
        (crowd.set_goal(0, Goal::Body { target: 1, within: -1.0 }), "within"),
        (crowd.set_goal(0, go_to(Vec3::NAN)), "position"),
        (crowd.set_goal(1, chase(0)), "host"),
    ];
    for (result, cause) in errors {
        assert!(result.unwrap_err().to_string().contains(cause), "{result:?}");
    }
    assert_eq!(crowd.remove(2), Err(CrowdError::UnknownId(2)));
    assert_eq!((crowd.position(0), crowd.facing(0)), (Some(Vec3::ZERO), Some(Vec3::Z)));
    assert_eq!(crowd.progress(0), Some(Progress::Standing));

    crowd.set_goal(0, chase(1)).unwrap();
    [0.0, -1.0, f32::NAN].into_iter().for_each(|dt| crowd.step(&meshes, dt));
    crowd.step(&[], 0.1);
    assert_eq!(crowd.position(0), Some(Vec3::ZERO));
}

#[test]
fn random_calls_with_extreme_bodies_keep_everybody_on_the_mesh() {
    let meshes = [bake(&bridge()), bake(&rubble(30.0, 20, 1))];
    let (mut crowd, mut rng) = (Crowd::new(), fastrand::Rng::with_seed(1));
    let mut walks_on = [None; 30];
    for _ in 0..20_000 {
        let (id, other) = (rng.u32(..30), rng.u32(..30));
        let [radius, speed, turn_rate, within] =
            [(); 4].map(|()| rng.choice([0.0, 1e-6, 0.4, 0.4, 3.0, 3.0, 500.0]).unwrap());
        let point = Vec3::from([(); 3].map(|()| rng.i32(-1..=3) as f32)) * Vec3::new(4.0, 1.0, 1.0);
        let mover = rng.choice([Mover::Crowd, Mover::Crowd, Mover::Steered, Mover::Host]).unwrap();
        let def =
            BodyDef { radius, speed, turn_rate, mover, mesh: rng.u8(..2), ..BodyDef::default() };
        let _ = match rng.u32(..12) {
            0 | 1 => crowd.insert(id, &def, point, point, &meshes).map(|()| {
                walks_on[id as usize] = (mover == Mover::Crowd).then_some(usize::from(def.mesh));
            }),
            2 => crowd.remove(id),
            3 => crowd.set_pose(id, point, point, &meshes),
            4 => crowd.set_goal(id, Goal::Point { at: point * within, facing: Some(point) }),
            5 => crowd.set_goal(id, rng.choice([Goal::None, Goal::Face(other)]).unwrap()),
            6 | 7 => crowd.set_goal(id, Goal::Body { target: other, within }),
            _ => {
                crowd.step(&meshes, rng.choice([1e-4, 0.03, 0.03, 2.0]).unwrap());
                Ok(())
            }
        };
        for id in (0..30).filter(|&id| crowd.contains(id)) {
            assert!(crowd.facing(id).unwrap().is_normalized());
            assert!(crowd.velocity(id).unwrap().is_finite());
            let is_on =
                |mesh: usize| meshes[mesh].nearest(crowd.position(id).unwrap(), 0.01).is_some();
            assert!(walks_on[id as usize].is_none_or(is_on));
        }
    }
}
