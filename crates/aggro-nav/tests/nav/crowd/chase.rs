//! One walker and its goal.

use aggro_nav::{Goal, Mover, Progress};
use glam::{Vec3, vec3};

use super::sim::*;

#[test]
fn a_chaser_starts_at_once_at_full_speed_and_stops_in_reach() {
    let mut sim = Sim::new(&level(60.0, &[]));
    let target = sim.host(at(0.0, -10.0));
    let monster = sim.walker(Vec3::ZERO, chase(target));
    sim.step();
    assert!(sim.position(monster).abs_diff_eq(at(0.0, -0.1), 1e-4));
    assert!(sim.crowd.velocity(monster).unwrap().abs_diff_eq(at(0.0, -3.0), 1e-3));
    assert!(sim.run(5.0) < 2.95);
    assert_eq!(sim.progress(monster), Progress::Arrived);
    assert!((1.2..REACH).contains(&sim.distance(monster, target)));
    assert!(sim.crowd.facing(monster).unwrap().z < -0.999);
    assert_eq!(sim.crowd.velocity(monster), Some(Vec3::ZERO));
}

#[test]
fn no_jitter_on_arrival() {
    let mut sim = Sim::new(&level(60.0, &[]));
    let target = sim.host(at(3.0, 4.0));
    let monster = sim.walker(Vec3::ZERO, chase(target));
    sim.run(3.0);
    sim.play(10.0, |sim, time| {
        assert!(sim.crowd.moved().is_empty() && sim.progress(monster) == Progress::Arrived);
        sim.put(target, tremble(at(3.0, 4.0), time));
    });
}

#[test]
fn it_resumes_when_the_target_leaves_or_within_shrinks() {
    let mut sim = Sim::new(&level(60.0, &[]));
    let target = sim.host(at(0.0, 20.0));
    let archer = sim.walker(Vec3::ZERO, Goal::Body { target, within: 15.0 });
    sim.run(3.0);
    sim.put(target, at(0.0, 20.2));
    assert!(sim.run(1.0) > 0.0 && (14.7..15.0).contains(&sim.distance(archer, target)));
    sim.crowd.set_goal(archer, Goal::Body { target, within: 0.0 }).unwrap();
    assert!(sim.step());
    sim.run(6.0);
    assert!((0.78..=0.8).contains(&sim.distance(archer, target)));
    assert_eq!(sim.progress(archer), Progress::Arrived);
}

#[test]
fn no_overshoot_at_20_metres_a_second_and_10_ticks() {
    let mut sim = Sim::new(&level(60.0, &[[-5.0, 10.0, 4.0, 10.2]]));
    (sim.dt, sim.def.speed) = (0.1, 20.0);
    let target = sim.host(at(0.0, 13.0));
    let monster = sim.walker(at(0.0, -20.0), chase(target));
    let shortest = sim.shortest(at(0.0, -20.0), at(0.0, 13.0));
    let last_move = sim.play(5.0, |sim, _| assert!(sim.distance(monster, target) > 1.2));
    assert!(sim.distance(monster, target) < REACH && last_move < (shortest - 1.25) / 20.0 + 0.11);
}

#[test]
fn a_target_on_the_bridge_above_is_reached_by_the_stairs() {
    let mut sim = Sim::new(&bridge());
    let target = sim.host(vec3(0.0, 3.0, 0.0));
    let monster = sim.walker(Vec3::ZERO, Goal::Body { target, within: 3.5 });
    assert!(sim.crowd.can_reach(monster, target, REACH, &sim.meshes));
    sim.run(12.0);
    assert!(sim.position(monster).y > 2.9 && sim.distance(monster, target) < 3.5);
}

#[test]
fn a_target_behind_glass_is_not_near() {
    let mut sim = Sim::new(&level(60.0, &[[-3.0, 0.55, 3.0, 0.65]]));
    let target = sim.host(at(0.0, 1.2));
    let monster = sim.walker(Vec3::ZERO, chase(target));
    sim.run(5.0);
    assert!(sim.position(monster).z > 1.0 && sim.distance(monster, target) < REACH);
}

#[test]
fn with_no_way_it_stands_at_the_nearest_point() {
    let mut sim = Sim::new(&level(60.0, &[[-2.0, 8.0, 2.0, 12.0]]));
    let target = sim.host(vec3(0.0, 3.0, 9.0));
    let monster = sim.walker(at(10.0, 0.0), chase(target));
    assert!(sim.run(10.0) < 4.5);
    assert!(sim.position(monster).abs_diff_eq(at(0.0, 7.6), 0.05));
    assert_eq!(sim.progress(monster), Progress::Arrived);
    assert!(!sim.crowd.can_reach(monster, target, REACH, &sim.meshes));
    assert!(sim.crowd.can_reach(monster, target, 15.0, &sim.meshes));
    sim.put(target, at(0.0, 15.0));
    assert!(sim.crowd.can_reach(monster, target, REACH, &sim.meshes));
    sim.run(5.0);
    assert!(sim.distance(monster, target) < REACH);
}

#[test]
fn a_point_is_reached_exactly_by_the_shortest_way_and_then_it_turns() {
    let mut sim = Sim::new(&rubble(60.0, 60, 3));
    let mesh = sim.meshes[0].clone();
    let mut random = scatter(&mesh, 2);
    let mut trips = Vec::new();
    for layer in 0..40 {
        sim.def.layer = layer;
        let (from, to) = (random(), random());
        trips.push((sim.walker(from, Goal::Point { at: to, facing: Some(Vec3::X) }), from, to));
    }
    sim.run(35.0);
    for (id, from, to) in trips {
        assert_eq!((sim.position(id), sim.crowd.facing(id)), (to, Some(Vec3::X)));
        assert_eq!(sim.progress(id), Progress::Arrived);
        assert!(sim.walked(id) <= sim.shortest(from, to) + 0.01);
    }
}

#[test]
fn a_moving_target_is_followed_through_a_500_metre_maze() {
    let wall = |row: u32| {
        let (x, z) = (if row.is_multiple_of(2) { -25.0 } else { -21.0 }, row as f32 * 4.0 - 22.0);
        [x, z, x + 46.0, z + 0.3]
    };
    let mut sim = Sim::new(&level(50.0, &(0..12).map(wall).collect::<Vec<_>>()));
    sim.def.speed = 6.0;
    let target = sim.host(at(0.0, 24.0));
    let monster = sim.walker(at(-20.0, -24.0), chase(target));
    let shortest = sim.shortest(at(-20.0, -24.0), at(0.0, 24.0));
    assert!(shortest > 500.0);
    sim.play(shortest / 6.0 + 1.0, |sim, time| sim.put(target, at(2.0 * time.sin(), 24.0)));
    assert!(sim.distance(monster, target) < 1.6 && sim.walked(monster) < shortest * 1.01);
}

#[test]
fn chasers_keep_up_with_a_target_that_runs_round_corners() {
    let mut sim = Sim::new(&rubble(50.0, 50, 5));
    let mesh = sim.meshes[0].clone();
    let (mut random, start) = (scatter(&mesh, 4), scatter(&mesh, 9)());
    sim.def.speed = 2.7;
    let target = sim.walker(start, go_to(start));
    (sim.def.speed, sim.def.layer) = (3.0, 1);
    let monster = sim.walker(start, chase(target));
    sim.play(120.0, |sim, _| {
        if sim.progress(target) == Progress::Arrived {
            sim.crowd.set_goal(target, go_to(random())).unwrap();
        }
        assert!(sim.distance(monster, target) < 1.7);
    });
    assert!(sim.walked(monster) > 200.0 && sim.walked(monster) < sim.walked(target));
}

#[test]
fn a_teleported_walker_finds_its_way_again() {
    let mut sim = Sim::new(&doorway(1.5));
    let monster = sim.walker(at(10.0, 5.0), go_to(at(15.0, 5.0)));
    for seconds in [0.5, 20.0] {
        sim.run(seconds);
        sim.put(monster, at(15.0, -1.0));
    }
    sim.run(20.0);
    assert_eq!(sim.position(monster), at(15.0, 5.0));
}

#[test]
fn a_steered_body_is_led_round_walls_and_then_left_in_peace() {
    for lag in [1.0, 0.3] {
        let mut sim = Sim::new(&doorway(1.5));
        let target = sim.host(at(8.0, 4.0));
        sim.def.mover = Mover::Steered;
        let monster = sim.walker(at(8.0, -4.0), chase(target));
        let mut velocity = Vec3::ZERO;
        sim.play(12.0, |sim, time| {
            let wanted = sim.crowd.velocity(monster).unwrap();
            assert!(wanted.length() < 3.01 && (time < 8.0 || wanted == Vec3::ZERO));
            velocity = velocity.lerp(wanted, lag);
            let to = sim.position(monster) + velocity * sim.dt;
            assert!(sim.meshes[0].nearest(to, 0.3).is_some());
            sim.put(monster, to);
        });
        assert!((0.8..REACH).contains(&sim.distance(monster, target)));
    }
}

#[test]
fn facing_turns_on_the_spot_until_the_target_is_removed() {
    let mut sim = Sim::new(&level(60.0, &[]));
    let target = sim.host(at(0.0, -5.0));
    let monster = sim.walker(Vec3::ZERO, Goal::Face(target));
    assert_eq!(sim.run(1.0), 0.0);
    assert_eq!(sim.crowd.facing(monster), Some(Vec3::NEG_Z));
    sim.crowd.set_goal(monster, chase(target)).unwrap();
    sim.step();
    sim.crowd.remove(target).unwrap();
    assert!(!sim.step());
    assert_eq!(sim.crowd.goal(monster), Some(Goal::None));
    assert_eq!(sim.progress(monster), Progress::Standing);
}
