//! Jumps, drops and ladders.

use aggro_nav::{Crossing, Goal, Link, LinkError, Mover, PathFinder, Progress};
use aggro_space::{Geometry, PartDef};
use glam::{Vec3, Vec3Swizzles, vec3};

use super::sim::*;

const TOP: Vec3 = vec3(0.0, 4.0, 0.6);
const FOOT: Vec3 = vec3(0.0, 0.0, -0.6);
const LADDER: Link = Link { id: 7, from: FOOT, to: TOP, two_way: true, seconds: Some(0.5) };
const DROP: Link = Link { id: 8, from: TOP, to: FOOT, two_way: false, seconds: None };

/// A block 4 m high, whose foot runs along z = 0.
fn cliff(width: f32, depth: f32) -> Geometry {
    let mut level = level(60.0, &[]);
    level.add_box("cliff", vec3(0.0, 2.0, depth / 2.0), vec3(width, 4.0, depth)).unwrap();
    level
}

fn with_links(level: &Geometry, links: &[Link]) -> Sim {
    let mut sim = Sim::new(level);
    links.iter().for_each(|&link| sim.meshes[0].add_link(link).unwrap());
    sim
}

fn above(x: f32, z: f32) -> Vec3 {
    vec3(x, 4.0, z)
}

/// The points of a path, and its links.
type Path = (Vec<Vec3>, Vec<(usize, u32)>);

fn find(sim: &Sim, from: Vec3, to: Vec3, speed: f32) -> Option<Path> {
    let [from, to] = [from, to].map(|point| sim.meshes[0].nearest(point, 1.0).unwrap());
    let (mut finder, mut path) = (PathFinder::new(), Vec::new());
    finder.speed = speed;
    finder.find(&sim.meshes[0], from, to, &mut path).then(|| (path, finder.links().to_vec()))
}

/// Steps for `seconds`, checks that one body at a time is on a link, and lists the crossings.
fn crossings(sim: &mut Sim, seconds: f32) -> Vec<Crossing> {
    let (mut all, mut open) = (Vec::new(), Vec::<Crossing>::new());
    sim.play(seconds, |sim, _| {
        for ended in sim.crowd.crossings_ended() {
            assert!(sim.position(ended.body).distance(ended.to) < 0.01);
            open.retain(|crossing| crossing.body != ended.body);
        }
        for &begun in sim.crowd.crossings_begun() {
            assert!(open.iter().all(|crossing| crossing.link != begun.link));
            open.push(begun);
            all.push(begun);
        }
    });
    all
}

/// A body half way up the ladder.
fn climber(mover: Mover) -> (Sim, u32) {
    let mut sim = with_links(&cliff(20.0, 20.0), &[Link { seconds: Some(2.0), ..LADDER }]);
    sim.def.mover = mover;
    let id = sim.walker(FOOT, go_to(above(0.0, 5.0)));
    sim.run(1.0);
    assert!(sim.crowd.crossing(id).is_some());
    (sim, id)
}

#[test]
fn a_path_takes_a_link_only_the_way_that_it_leads() {
    let sim = with_links(&cliff(20.0, 20.0), &[DROP]);
    let (high, low) = (above(5.0, 5.0), at(-3.0, -4.0));
    assert_eq!(find(&sim, high, low, 3.0), Some((vec![high, TOP, FOOT, low], vec![(1, 8)])));
    assert_eq!(find(&sim, low, high, 3.0), None);
}

#[test]
fn a_link_is_taken_when_it_is_quicker_for_that_speed() {
    // The way round the wall is about 19 m longer.
    let vault = Link { from: at(0.0, -1.0), to: at(0.0, 1.0), seconds: Some(4.0), ..LADDER };
    let mut sim = with_links(&level(60.0, &[[-11.0, -0.2, 11.0, 0.2]]), &[vault]);
    for (speed, count) in [(3.0, 1), (8.0, 0)] {
        assert_eq!(find(&sim, at(0.0, -2.0), at(0.0, 2.0), speed).unwrap().1.len(), count);
        sim.def.speed = speed;
        let id = sim.walker(at(0.0, -2.0), go_to(at(0.0, 2.0)));
        assert_eq!(crossings(&mut sim, 6.0).len(), count);
        assert_eq!(sim.position(id), at(0.0, 2.0));
        sim.crowd.remove(id).unwrap();
    }
}

#[test]
fn paths_over_random_links_are_as_cheap_as_the_best_chain_of_walks() {
    let walls = [[-30.0, -0.2, 30.0, 0.2], [-0.2, -30.0, 0.2, 30.0], [8.0, 8.0, 9.0, 29.0]];
    let plain = Sim::new(&level(60.0, &walls));
    let (mut rng, mut found, mut linked) = (fastrand::Rng::with_seed(1), 0, 0);
    for _ in 0..40 {
        let mut point = || at(rng.f32() * 56.0 - 28.0, rng.f32() * 56.0 - 28.0);
        let points = [(); 12].map(|()| plain.meshes[0].nearest(point(), 2.0).unwrap().position);
        let walk = |a, b| find(&plain, a, b, 3.0).map_or(f32::INFINITY, |(path, _)| length(&path));
        let mut best = points.map(|a| points.map(|b| walk(a, b)));
        let mut sim = plain.clone();
        for id in 0..4 {
            let (from, to, two_way) = (points[2 * id], points[2 * id + 1], id == 0);
            sim.meshes[0]
                .add_link(Link { id: id as u32, from, to, two_way, seconds: None })
                .unwrap();
            best[2 * id][2 * id + 1] = from.distance(to);
        }
        best[1][0] = best[0][1];
        let pairs = || (0..12).flat_map(|a| (0..12).map(move |b| (a, b)));
        for via in 0..12 {
            pairs().for_each(|(a, b)| best[a][b] = best[a][b].min(best[a][via] + best[via][b]));
        }
        for (a, b) in pairs() {
            let path = find(&sim, points[a], points[b], 3.0);
            assert_eq!(path.is_some(), best[a][b].is_finite());
            if let Some((path, links)) = path {
                assert!((length(&path) - best[a][b]).abs() <= 0.03 * best[a][b], "{path:?}");
                (found, linked) = (found + 1, linked + usize::from(links.len() > 1));
            }
        }
    }
    assert!(found > 2000 && linked > 200, "{found} {linked}");
}

#[test]
fn a_body_that_has_dropped_cannot_get_back() {
    let mut sim = with_links(&cliff(20.0, 20.0), &[DROP]);
    let (low, high) = (sim.host(at(3.0, -6.0)), sim.host(above(6.0, 2.0)));
    let wolf = sim.walker(above(-4.0, 4.0), chase(low));
    let reaches =
        |sim: &Sim| [low, high].map(|id| sim.crowd.can_reach(wolf, id, REACH, &sim.meshes));
    let mut has_left = false;
    sim.play(7.0, |sim, _| {
        has_left |= sim.crowd.crossing(wolf).is_some();
        assert_eq!(reaches(sim), [true, !has_left]);
    });
    assert!(sim.distance(wolf, low) < REACH);
    sim.crowd.set_goal(wolf, go_to(above(6.0, 2.0))).unwrap();
    assert!(sim.run(8.0) < 4.0);
    assert_eq!(sim.progress(wolf), Progress::Arrived);
    assert!(sim.position(wolf).distance(at(6.0, -0.4)) < 0.2, "{}", sim.position(wolf));
}

#[test]
fn a_pack_climbs_one_after_another() {
    for rate in [10.0, 30.0, 60.0] {
        // The second target stands right at the top.
        for place in [above(3.0, 9.0), TOP] {
            let mut sim = with_links(&cliff(20.0, 20.0), &[LADDER]);
            sim.dt = 1.0 / rate;
            let target = sim.host(place);
            let count = if place == TOP { 5 } else { 20 };
            let pack = sim.block(count, 5, at(1.0, -6.0), chase(target));
            let mut worst = 0.0_f32;
            sim.play(26.0, |sim, _| {
                sim.fight();
                let is_down = |id: &u32| sim.crowd.crossing(*id).is_none();
                let grounded: Vec<u32> = pack.iter().copied().filter(is_down).collect();
                worst = sim.overlaps(&grounded).into_iter().fold(worst, f32::max);
            });
            let up = pack.iter().filter(|&&id| sim.position(id).y > 3.9).count();
            assert!(up == pack.len() && worst < 0.2, "{rate} Hz, {place}: {up} up, {worst} m");
            assert!(sim.worst_overlap() < 0.05);
        }
    }
}

#[test]
fn packs_take_turns_from_both_ends() {
    // On the narrow cliff there is no room to pass.
    for (width, count, row) in [(20.0, 12, 4), (1.4, 6, 1)] {
        let mut sim = with_links(&cliff(width, 28.0), &[LADDER]);
        let (high, low) = (above(0.0, 25.0), at(0.0, -25.0));
        let up = sim.block(count, row, at(0.0, -6.0), go_to(high));
        let down = sim.block(count, row, above(0.0, 6.0), go_to(low));
        let crossed = crossings(&mut sim, 60.0);
        assert_eq!(crossed.len(), 2 * count as usize, "{width}");
        assert!(crossed[..4].iter().any(|first| first.to.y > 3.0));
        assert!(crossed[..4].iter().any(|first| first.to.y < 1.0));
        for (pack, goal) in [(up, high), (down, low)] {
            assert!(pack.iter().all(|&id| sim.position(id).distance(goal) < 6.0), "{width}");
        }
        assert!(sim.worst_overlap() < 0.05, "{width}");
    }
}

#[test]
fn nobody_climbs_onto_a_ledge_that_is_full() {
    let mut sim = with_links(&cliff(2.0, 2.0), &[LADDER]);
    let target = sim.host(above(0.4, 1.5));
    let pack = sim.block(12, 4, at(0.0, -5.0), chase(target));
    let crossed = crossings(&mut sim, 30.0).len();
    assert!((1..5).contains(&crossed), "{crossed}");
    assert!(sim.overlaps(&pack).iter().all(|&depth| depth < 0.1));
}

#[test]
fn a_crossing_is_finished_whatever_the_goal_and_speed() {
    for goal in [Goal::None, go_to(at(0.0, -5.0))] {
        let (mut sim, id) = climber(Mover::Crowd);
        sim.crowd.set_goal(id, goal).unwrap();
        sim.crowd.set_speed(id, 0.0).unwrap();
        sim.put(id, sim.position(id));
        sim.run(1.5);
        assert_eq!((sim.position(id), sim.crowd.crossing(id)), (TOP, None));
        sim.crowd.set_speed(id, 3.0).unwrap();
        sim.run(5.0);
        assert_eq!(sim.position(id), if goal == Goal::None { TOP } else { at(0.0, -5.0) });
    }
}

#[test]
fn a_removal_or_a_teleport_frees_the_link() {
    for is_removed in [true, false] {
        let (mut sim, id) = climber(Mover::Crowd);
        let next = sim.walker(at(0.0, -1.5), go_to(above(5.0, 5.0)));
        if is_removed {
            sim.crowd.remove(id).unwrap();
        } else {
            sim.put(id, above(-5.0, 5.0));
        }
        assert_eq!(sim.crowd.crossing(id), None);
        assert_eq!(crossings(&mut sim, 0.6)[0].body, next);
        sim.run(5.0);
        assert!(is_removed || sim.position(id) == above(0.0, 5.0));
    }
}

#[test]
fn a_steered_body_is_told_of_its_crossing_and_moves_itself() {
    let (mut sim, id) = climber(Mover::Steered);
    assert_eq!(sim.position(id), FOOT);
    sim.play(4.0, |sim, _| {
        let on_link = sim.crowd.crossing(id).or(sim.crowd.crossings_ended().first().copied());
        let walked = sim.position(id) + sim.crowd.velocity(id).unwrap() * sim.dt;
        sim.put(id, on_link.map_or(walked, |c| c.from.lerp(c.to, c.elapsed / c.seconds)));
        assert!(sim.crowd.crossings_begun().is_empty());
    });
    assert!(sim.position(id).distance(above(0.0, 5.0)) < 0.06);
}

#[test]
fn one_that_never_steps_up_does_not_hold_up_the_line() {
    let mut sim = with_links(&cliff(20.0, 20.0), &[LADDER]);
    sim.def.mover = Mover::Steered;
    sim.walker(at(0.9, -0.7), go_to(above(0.0, 5.0)));
    sim.def.mover = Mover::Crowd;
    let id = sim.walker(at(-3.0, -2.0), go_to(above(0.0, 5.0)));
    sim.run(6.0);
    assert_eq!(sim.position(id).xz(), at(0.0, 5.0).xz());
}

#[test]
fn bad_links_are_refused() {
    let mut mesh = bake(&cliff(20.0, 20.0));
    let error = |link| mesh.clone().add_link(link).unwrap_err();
    assert!(matches!(error(Link { to: Vec3::NAN, ..DROP }), LinkError::BadPosition(_)));
    assert_eq!(error(Link { to: TOP, ..DROP }), LinkError::NoLength(TOP));
    assert_eq!(error(Link { seconds: Some(0.0), ..DROP }), LinkError::BadSeconds(0.0));
    let loose = Link { to: above(0.0, -9.0), ..DROP };
    assert_eq!(loose.ends_on(&mesh), Err(LinkError::NoGround(loose.to)));
    mesh.add_link(loose).unwrap();
    let [top, foot] = DROP.ends_on(&mesh).unwrap().map(|end| mesh.island_of(end));
    assert!(!mesh.leads(top, foot));
}

#[test]
fn a_new_link_is_used_by_those_who_had_given_up() {
    let mut sim = Sim::new(&cliff(20.0, 20.0));
    let target = sim.host(above(-5.0, 8.0));
    let walker = sim.walker(at(8.0, -5.0), go_to(above(8.0, 8.0)));
    let chaser = sim.walker(at(-8.0, -5.0), chase(target));
    assert!(sim.run(8.0) < 7.0);
    sim.meshes[0].add_link(LADDER).unwrap();
    sim.run(15.0);
    assert_eq!(sim.position(walker), above(8.0, 8.0));
    assert!(sim.distance(chaser, target) < REACH);
}

#[test]
fn a_door_beyond_a_link_counts() {
    let mut level = cliff(20.0, 20.0);
    let door = PartDef { door: true, .."gate".into() };
    level.add_box(door, vec3(0.0, 5.5, 8.0), vec3(20.0, 3.0, 0.3)).unwrap();
    let (mut sim, door) = (with_links(&level, &[LADDER]), level.parts().len() - 1);
    let target = sim.host(above(0.0, 10.0));
    let id = sim.walker(at(4.0, -6.0), chase(target));
    for is_open in [false, true, false] {
        sim.meshes[0].set_door(door, is_open);
        assert_eq!(sim.crowd.can_reach(id, target, REACH, &sim.meshes), is_open);
        sim.run(0.3);
    }
    assert_eq!(crossings(&mut sim, 8.0).len(), 1);
    assert!((7.0..8.0).contains(&sim.position(id).z));
    sim.meshes[0].set_door(door, true);
    sim.run(2.0);
    assert!(sim.distance(id, target) < REACH);
}

#[test]
fn an_obstacle_moves_the_end_of_a_link_or_puts_it_out_of_use() {
    let level = cliff(20.0, 20.0);
    let put_crate = |sim: &mut Sim, size: Option<f32>| {
        let shape = size.map(|size| {
            let mut shape = Geometry::new();
            shape.add_box("crate", TOP + Vec3::Y, vec3(size, 2.0, size)).unwrap();
            shape.into()
        });
        sim.meshes[0].set_obstacle(0, shape);
        while sim.meshes[0].update() {}
    };
    let (mut sim, goal) = (with_links(&level, &[LADDER]), above(0.0, 9.0));
    let id = sim.walker(at(0.0, -6.0), go_to(goal));
    sim.run(0.5);
    put_crate(&mut sim, Some(6.0));
    assert!(crossings(&mut sim, 5.0).is_empty());
    put_crate(&mut sim, Some(1.0));
    let crossed = crossings(&mut sim, 9.0);
    assert!((0.8..1.1).contains(&crossed[0].to.distance(TOP)), "{crossed:?}");
    assert_eq!(sim.position(id), goal);

    // This crate comes down while the body is on its way up.
    let (mut sim, id) = climber(Mover::Crowd);
    put_crate(&mut sim, Some(3.0));
    sim.run(6.0);
    assert_eq!(sim.position(id), above(0.0, 5.0));
}
