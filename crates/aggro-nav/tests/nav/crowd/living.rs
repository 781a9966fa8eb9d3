//! How bodies follow doors and obstacles.

use std::sync::Arc;

use aggro_nav::{Goal, Progress};
use aggro_space::{Geometry, PartDef};
use glam::{Vec3, Vec3Swizzles, vec3};

use super::sim::{Sim, at, chase, doorway, level, rubble, scatter};

fn add_door(level: &mut Geometry, center: Vec3, width: f32) -> usize {
    let def = PartDef { door: true, ..PartDef::default() };
    level.add_box(def, center + Vec3::Y, vec3(width, 2.0, 0.1)).unwrap();
    level.parts().len() - 1
}

fn with_door(mut level: Geometry) -> (Sim, usize) {
    let door = add_door(&mut level, Vec3::ZERO, 2.0);
    (Sim::new(&level), door)
}

fn drop_crate(sim: &mut Sim, id: u32, center: Vec3, side: f32) {
    let mut obstacle = Geometry::new();
    obstacle.add_box("crate", center, vec3(side, 3.0, side)).unwrap();
    sim.meshes[0].set_obstacle(id, Some(Arc::new(obstacle)));
    while sim.meshes[0].update() {}
}

/// A step in which bodies may jump.
fn jolt(sim: &mut Sim) {
    sim.crowd.step(&sim.meshes, sim.dt);
}

fn go(to: Vec3) -> Goal {
    Goal::Point { at: to, facing: None }
}

#[test]
fn those_who_rest_at_a_shut_door_set_off_when_it_opens() {
    let (mut sim, door) = with_door(doorway(2.0));
    let (player, home) = (sim.host(at(20.0, 5.0)), at(-20.0, 1.0));
    let pack = sim.block(9, 3, at(10.0, -5.0), chase(player));
    let homer = sim.walker(at(-10.0, -5.0), go(home));
    assert!(sim.run(15.0) < 14.0);
    assert!(!sim.crowd.can_reach(pack[0], player, 1.4, &sim.meshes));
    sim.meshes[0].set_door(door, true);
    assert!(sim.crowd.can_reach(pack[0], player, 1.4, &sim.meshes));
    sim.run(30.0);
    assert!(pack.iter().all(|&id| sim.distance(id, player) < 4.0));
    assert_eq!(sim.position(homer), home);
}

#[test]
fn a_chaser_learns_that_a_door_has_shut() {
    let (mut sim, door) = with_door(doorway(2.0));
    sim.meshes[0].set_door(door, true);
    let player = sim.host(at(5.0, 10.0));
    let monster = sim.walker(at(-5.0, -10.0), chase(player));
    sim.run(1.0);
    sim.meshes[0].set_door(door, false);
    assert!(!sim.crowd.can_reach(monster, player, 1.4, &sim.meshes));
    sim.run(10.0);
    assert_eq!(sim.progress(monster), Progress::Arrived);
    assert!(sim.position(monster).z < 0.0);
}

#[test]
fn a_walker_takes_the_best_way_that_is_open() {
    for opens in [true, false] {
        let walls = [[-30.0, -0.15, -1.0, 0.15], [1.0, -0.15, 20.0, 0.15]];
        let (mut sim, door) = with_door(level(60.0, &walls));
        sim.meshes[0].set_door(door, !opens);
        let id = sim.walker(at(-3.0, -10.0), go(at(-3.0, 10.0)));
        sim.run(0.5);
        sim.meshes[0].set_door(door, opens);
        let best = sim.walked(id) + sim.shortest(sim.position(id), at(-3.0, 10.0));
        sim.run(25.0);
        assert_eq!(sim.position(id), at(-3.0, 10.0));
        assert!((sim.walked(id) - best).abs() < 0.1);
    }
}

#[test]
fn a_door_that_shuts_puts_each_body_on_its_own_side() {
    let (mut sim, door) = with_door(doorway(2.0));
    sim.meshes[0].set_door(door, true);
    let ids = [-0.3, -0.01, 0.01, 0.3, 3.0].map(|z| (sim.walker(at(0.2, z), Goal::None), z));
    sim.run(1.0);
    sim.meshes[0].set_door(door, false);
    jolt(&mut sim);
    assert_eq!(sim.crowd.moved(), [0, 1, 2, 3]);
    for (id, z) in ids {
        assert!(sim.position(id).distance(at(0.2, z.abs().max(0.45).copysign(z))) < 0.02);
    }
}

#[test]
fn a_crate_pushes_nobody_through_a_wall_or_a_door() {
    for x in [0.0, 10.0] {
        let (mut sim, _) = with_door(doorway(2.0));
        let id = sim.walker(at(x, 0.6), Goal::None);
        drop_crate(&mut sim, 0, at(x, 2.2), 4.0);
        jolt(&mut sim);
        assert_eq!(sim.crowd.moved(), [id]);
        assert!(sim.position(id).z > 0.0 && (sim.position(id).x - x).abs() > 2.0);
    }
}

#[test]
fn a_body_with_no_ground_left_waits_for_it_to_come_back() {
    let mut sim = Sim::new(&level(10.0, &[]));
    let id = sim.walker(at(-3.0, 0.0), go(at(3.0, 0.0)));
    sim.run(0.2);
    drop_crate(&mut sim, 0, Vec3::ZERO, 12.0);
    assert_eq!(sim.run(1.0), 0.0);
    drop_crate(&mut sim, 0, Vec3::ZERO, 1.0);
    sim.run(5.0);
    assert_eq!(sim.position(id), at(3.0, 0.0));
}

#[test]
fn amid_constant_change_all_stay_on_the_ground_and_arrive_in_the_end() {
    for seed in 0..4 {
        let (mut level, mut rng) = (rubble(50.0, 25, seed), fastrand::Rng::with_seed(seed));
        let mut spot = move || at(rng.f32() - 0.5, rng.f32() - 0.5) * 44.0;
        let doors = [3.0, 6.0, 9.0, 200.0].map(|width| add_door(&mut level, spot(), width));
        let mut sim = Sim::new(&level);
        doors.iter().for_each(|&door| sim.meshes[0].set_door(door, true));
        let open = sim.meshes[0].clone();
        let mut point = scatter(&open, seed);
        let goals = [(); 30].map(|()| point());
        let ids = goals.map(|goal| sim.walker(point(), go(goal)));
        for tick in 0..300 {
            sim.meshes[0].set_door(doors[tick % 4], tick % 23 < 9);
            if tick % 3 == 0 {
                drop_crate(&mut sim, tick as u32 % 11, spot(), 2.5);
            }
            let (mesh, before) = (sim.meshes[0].clone(), ids.map(|id| sim.position(id)));
            jolt(&mut sim);
            for (id, from) in ids.into_iter().zip(before) {
                let to = mesh.nearest(sim.position(id), 5e-3).expect("it is on the ground");
                if let Some(from) = mesh.nearest(from, 0.0) {
                    assert_eq!(mesh.island_of(from), mesh.island_of(to));
                    assert!(from.position.xz().distance(to.position.xz()) < 0.3);
                }
            }
        }
        doors.iter().for_each(|&door| sim.meshes[0].set_door(door, true));
        (0..11).for_each(|id| sim.meshes[0].set_obstacle(id, None));
        while sim.meshes[0].update() {}
        // Alone in its layer, none can be held up by another.
        ids.iter().for_each(|&id| sim.crowd.set_layer(id, id).unwrap());
        sim.run(30.0);
        for (id, goal) in ids.into_iter().zip(goals) {
            assert!(sim.position(id).distance(goal) < 1.5, "seed {seed}: {id} is not at {goal}");
        }
    }
}

#[test]
fn a_crowd_that_has_missed_very_many_changes_still_follows() {
    let mut level = doorway(2.0);
    let other = add_door(&mut level, at(20.0, 20.0), 2.0);
    let (mut sim, door) = with_door(level);
    sim.meshes[0].set_door(door, true);
    let id = sim.walker(at(0.0, 0.1), Goal::None);
    sim.step();
    sim.meshes[0].set_door(door, false);
    (0..3000).for_each(|turn| sim.meshes[0].set_door(other, turn % 2 == 0));
    jolt(&mut sim);
    assert_eq!(sim.crowd.moved(), [id]);
}

#[test]
fn a_warm_toggle_and_the_step_after_it_allocate_nothing() {
    let (mut sim, door) = with_door(doorway(2.0));
    let player = sim.host(at(5.0, 10.0));
    sim.block(9, 3, at(5.0, -20.0), chase(player));
    let idler = sim.walker(at(0.0, 1.0), Goal::None);
    let mut toggle = move |tick| {
        sim.meshes[0].set_door(door, tick % 2 == 0);
        sim.put(idler, at(0.0, 0.1));
        jolt(&mut sim);
        sim.meshes[0].set_door(door, tick % 2 == 1);
        jolt(&mut sim);
    };
    // Allocations are counted by thread.
    let used = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap().install(|| {
        (0..20).for_each(&mut toggle);
        allocation_counter::measure(|| (0..10).for_each(&mut toggle))
    });
    assert_eq!(used.count_total, 0);
}

#[test]
fn bodies_keep_their_footing_while_a_floor_fills_with_crates_and_empties() {
    let mut sim = Sim::new(&level(60.0, &[]));
    let place = |i: u32| at((i % 10) as f32 * 4.0 - 18.0, (i / 10) as f32 * 4.0 - 18.0);
    let hit: Vec<_> = (0..100).map(|i| sim.walker(place(i) + Vec3::X * 0.3, Goal::None)).collect();
    let (aside, goal) = (sim.walker(Vec3::ZERO, Goal::None), at(25.0, 21.0));
    let walker = sim.walker(at(-25.0, -24.0), go(goal));
    for (i, id) in (0..).zip(hit) {
        drop_crate(&mut sim, i, place(i), 1.0);
        jolt(&mut sim);
        assert!(sim.position(id).distance(place(i) + Vec3::X * 0.9) < 0.03);
        assert_eq!(sim.position(aside), Vec3::ZERO);
    }
    sim.run(3.0);
    for i in 0..100 {
        sim.meshes[0].set_obstacle(i, None);
        sim.meshes[0].update();
        sim.run(0.1);
    }
    sim.run(30.0);
    assert_eq!(sim.position(walker), goal);
}
