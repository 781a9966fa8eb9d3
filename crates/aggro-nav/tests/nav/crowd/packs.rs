//! Many walkers in each other's way.

use aggro_nav::{Goal, Progress};
use glam::{Vec3, vec3};

use super::sim::*;

fn strikers(sim: &Sim, pack: &[u32], target: u32) -> Vec<u32> {
    pack.iter().copied().filter(|&id| sim.distance(id, target) <= REACH + 0.1).collect()
}

/// A pack that comes from one side.
fn siege(count: u32) -> (Sim, u32, Vec<u32>) {
    let mut sim = Sim::new(&level(60.0, &[]));
    let (target, width) = (sim.host(Vec3::ZERO), (count as f32 * 2.0).sqrt() as u32);
    let pack = sim.block(count, width, at(0.3, -4.0 - (count / width / 2) as f32), chase(target));
    (sim, target, pack)
}

#[test]
fn a_pack_surrounds_its_target_and_comes_to_rest() {
    for count in [8, 20, 50, 200] {
        for (rate, fights, trembles) in [
            (30, false, false),
            (30, true, false),
            (30, true, true),
            (10, true, true),
            (60, false, true),
        ] {
            let (mut sim, target, pack) = siege(count);
            sim.dt = 1.0 / rate as f32;
            let last_move = sim.play(13.0, |sim, time| {
                if trembles {
                    sim.put(target, tremble(Vec3::ZERO, time));
                }
                if fights {
                    sim.fight();
                }
            });
            let (ring, overlap) = (strikers(&sim, &pack, target).len(), sim.worst_overlap());
            let name = format!("siege-{count}-{rate}-{fights}-{trembles}");
            sim.draw(&name);
            assert!(
                last_move < 10.0 && ring >= 8 && overlap < 0.05,
                "{name}: {last_move} s, {ring}, {overlap} m"
            );
            assert!(pack.iter().all(|&id| sim.progress(id) != Progress::Moving), "{name}");
        }
    }
}

#[test]
fn packs_of_any_size_and_speed_fill_the_ring() {
    for (radius, speed, rate) in
        [(0.4, 1.0, 30), (0.4, 8.0, 30), (0.4, 20.0, 10), (0.15, 3.0, 30), (1.5, 4.0, 30)]
    {
        let mut sim = Sim::new(&level(90.0, &[]));
        (sim.def.radius, sim.def.speed, sim.dt) = (radius, speed, 1.0 / rate as f32);
        let (target, within) = (sim.host(Vec3::ZERO), 3.5 * radius);
        let place =
            |index: u32| at((index % 5) as f32 - 2.0, (index / 5) as f32 + 3.0) * 2.5 * radius;
        let pack: Vec<_> =
            (0..20).map(|i| sim.walker(place(i), Goal::Body { target, within })).collect();
        let (last_move, overlap) = (sim.run(25.0), sim.worst_overlap());
        let ring = pack.iter().filter(|&&id| sim.distance(id, target) <= within).count();
        assert!(last_move < 20.0 && ring >= 7 && overlap < 0.05, "{radius}, {speed}: {ring}");
    }
}

#[test]
fn a_pack_settles_round_a_target_in_a_corner_a_doorway_or_out_of_reach() {
    let places =
        [(at(29.7, 0.5), 2), (at(0.0, 0.0), 3), (at(1.5, -0.7), 2), (vec3(5.0, 3.0, 0.0), 0)];
    for (index, (place, room)) in places.into_iter().enumerate() {
        let mut sim = Sim::new(&doorway(1.5));
        let target = sim.host(place);
        let pack = sim.block(20, 5, at(place.x.min(25.0), 6.0), chase(target));
        let last_move = sim.play(25.0, |sim, _| sim.fight());
        sim.draw(&format!("nook-{index}"));
        let (ring, overlap) = (strikers(&sim, &pack, target).len(), sim.worst_overlap());
        assert!(
            last_move < 12.0 && ring >= room && overlap < 0.05,
            "{place}: {last_move} s, {ring}"
        );
    }
}

#[test]
fn the_waiting_move_up_when_room_appears() {
    let (mut sim, target, mut pack) = siege(20);
    sim.play(10.0, |sim, _| sim.fight());
    while pack.len() > 1 {
        let ring = strikers(&sim, &pack, target);
        assert!(ring.len() >= pack.len().min(8), "{} of {}", ring.len(), pack.len());
        let farthest = |a: &u32, b: &u32| sim.position(*a).z.total_cmp(&sim.position(*b).z);
        let victim = ring.into_iter().max_by(farthest).unwrap();
        sim.crowd.remove(victim).unwrap();
        pack.retain(|&id| id != victim);
        assert!(sim.play(8.0, |sim, _| sim.fight()) < 7.0 && sim.worst_overlap() < 0.05);
    }
}

#[test]
fn fifty_get_through_a_door() {
    for (width, rate) in [(1.5, 10), (1.5, 30), (1.5, 60), (1.0, 30)] {
        let mut sim = Sim::new(&doorway(width));
        sim.dt = 1.0 / rate as f32;
        let target = sim.host(at(2.0, 20.0));
        let pack = sim.block(50, 10, at(0.0, -6.0), chase(target));
        let (mut through, mut overlap) = (0.0, 0.0f32);
        sim.play(45.0, |sim, time| {
            overlap = overlap.max(sim.worst_overlap());
            if pack.iter().any(|&id| sim.position(id).z < 0.5) {
                through = time;
            }
        });
        sim.draw(&format!("door-{width}-{rate}"));
        assert!(
            through < 25.0 && overlap < 0.05,
            "{width} m at {rate} Hz: {through} s, {overlap} m"
        );
    }
}

#[test]
fn two_groups_pass_in_a_corridor() {
    for (width, count) in [(5, 30), (4, 21), (3, 20), (2, 9), (1, 3)] {
        let half = width as f32 / 2.0 + 0.1;
        let mut sim =
            Sim::new(&level(60.0, &[[-30.0, -12.0, -half, 12.0], [half, -12.0, 30.0, 12.0]]));
        let groups = [1.0, -1.0].map(|side| {
            let target = sim.host(at(0.0, 25.0 * side));
            (side, sim.block(count, width, at(0.0, -7.0 * side), chase(target)))
        });
        let (mut passed, mut overlap) = (0.0, 0.0f32);
        sim.play(40.0, |sim, time| {
            overlap = overlap.max(sim.worst_overlap());
            if groups
                .iter()
                .any(|(side, ids)| ids.iter().any(|&id| sim.position(id).z * side < 12.0))
            {
                passed = time;
            }
        });
        sim.draw(&format!("corridor-{width}"));
        // Where there is hardly room for two lanes, they may have to squeeze past.
        assert!(
            passed < 30.0 && (width < 3 || overlap < 0.1),
            "{width} m: {passed} s, {overlap} m"
        );
    }
}

#[test]
fn two_groups_get_through_one_door_against_each_other() {
    for (count, rate) in [(5, 30), (20, 30), (20, 10)] {
        let mut sim = Sim::new(&doorway(1.5));
        sim.dt = 1.0 / rate as f32;
        let groups = [1.0, -1.0].map(|side| {
            let target = sim.host(at(0.0, 22.0 * side));
            (side, sim.block(count, 5, at(0.0, -7.0 * side), chase(target)))
        });
        assert!(sim.run(60.0) < 55.0);
        sim.draw(&format!("both-ways-{count}"));
        assert!(
            groups.iter().all(|(side, ids)| ids.iter().all(|&id| sim.position(id).z * side > 5.0))
        );
    }
}

#[test]
fn an_idle_body_in_a_doorway_is_not_shoved_and_traps_nobody() {
    let mut sim = Sim::new(&doorway(1.5));
    let (idler, target) = (sim.walker(Vec3::ZERO, Goal::None), sim.host(at(0.0, 15.0)));
    let pack = sim.block(20, 5, at(0.0, -6.0), chase(target));
    let last_move = sim.run(40.0);
    sim.draw("idler");
    assert!(pack.iter().all(|&id| sim.position(id).z > 5.0) && last_move < 30.0);
    assert_eq!(sim.walked(idler), 0.0);
}

#[test]
fn a_standing_body_in_the_open_is_walked_round() {
    let mut sim = Sim::new(&level(60.0, &[]));
    sim.block(5, 5, Vec3::ZERO, Goal::None);
    let monster = sim.walker(at(0.0, -5.0), go_to(at(0.0, 5.0)));
    let last_move = sim.play(10.0, |sim, _| assert!(sim.worst_overlap() < 0.05));
    sim.draw("round");
    assert!(sim.position(monster) == at(0.0, 5.0) && last_move < 5.5, "{last_move}");
}

#[test]
fn bodies_on_one_spot_separate_once_they_walk() {
    for count in [2, 20, 100] {
        let mut sim = Sim::new(&level(60.0, &[]));
        let target = sim.host(at(0.0, 10.0));
        (0..count).for_each(|_| _ = sim.walker(Vec3::ZERO, chase(target)));
        let last_move = sim.play(15.0, |sim, _| sim.fight());
        sim.draw(&format!("pile-{count}"));
        assert!(last_move < 12.0 && sim.worst_overlap() < 0.05);
    }
}

#[test]
fn a_pack_returns_to_its_scattered_homes() {
    let (mut sim, _, pack) = siege(50);
    let homes: Vec<_> = pack.iter().map(|&id| sim.position(id)).collect();
    sim.run(10.0);
    for (&id, &home) in pack.iter().zip(&homes) {
        sim.crowd.set_goal(id, go_to(home)).unwrap();
    }
    let last_move = sim.run(30.0);
    sim.draw("homes");
    assert_eq!(pack.iter().map(|&id| sim.position(id)).collect::<Vec<_>>(), homes);
    assert!(pack.iter().all(|&id| sim.progress(id) == Progress::Arrived) && last_move < 20.0);
}

#[test]
fn many_sent_to_one_point_arrive_as_near_as_they_can() {
    let mut sim = Sim::new(&level(60.0, &[]));
    let pack = sim.block(30, 6, at(0.0, -8.0), go_to(Vec3::ZERO));
    assert!(sim.run(12.0) < 10.0 && sim.worst_overlap() < 0.05);
    sim.draw("point");
    assert!(pack.iter().all(|&id| sim.progress(id) == Progress::Arrived));
    assert!(pack.iter().all(|&id| sim.position(id).length() < 4.5));
}

#[test]
fn other_floors_and_layers_are_not_in_the_way() {
    let mut sim = Sim::new(&bridge());
    sim.host(vec3(0.0, 3.0, 0.0));
    let ghost = sim.host(at(2.0, 0.0));
    sim.crowd.set_layer(ghost, 7).unwrap();
    let monster = sim.walker(at(-5.0, 0.0), go_to(at(5.0, 0.0)));
    sim.play(4.0, |sim, _| assert_eq!(sim.position(monster).z, 0.0));
    assert_eq!(sim.position(monster), at(5.0, 0.0));
}

#[test]
fn a_moving_crowd_hardly_overlaps() {
    let mut sim = Sim::new(&rubble(70.0, 40, 8));
    let mesh = sim.meshes[0].clone();
    let mut random = scatter(&mesh, 6);
    // The targets shadow runners on another layer, so that nothing holds them up.
    let targets = [(); 20].map(|()| sim.host(random()));
    let pack: Vec<_> = (0..200).map(|i| sim.walker(random(), chase(targets[i % 20]))).collect();
    (sim.def.speed, sim.def.layer) = (2.0, 1);
    let runners = targets.map(|target| sim.walker(sim.position(target), go_to(random())));
    let (mut deep, mut samples) = (0, 0);
    sim.play(40.0, |sim, time| {
        for (runner, target) in runners.into_iter().zip(targets) {
            sim.put(target, sim.position(runner));
            if sim.progress(runner) == Progress::Arrived {
                sim.crowd.set_goal(runner, go_to(random())).unwrap();
            }
        }
        sim.fight();
        if time > 2.0 && time.fract() < 0.1 {
            deep += sim.overlaps(&pack).into_iter().filter(|&depth| depth > 0.1).count();
            samples += pack.len();
        }
    });
    sim.draw("melee");
    assert!(deep * 200 < samples, "{deep} of {samples}");
}
