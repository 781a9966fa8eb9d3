//! Paths against a brute-force search of the corners that see each other.

use aggro_nav::{NavMesh, NavPoint, PathFinder};
use glam::{Vec3, Vec3Swizzles, vec3};

use super::sim::{at, bake, bridge, doorway, length, rubble, scatter};

/// Walks from the middle, which unlike a corner lies in the polygon that the line passes through.
fn sees(mesh: &NavMesh, a: Vec3, b: Vec3) -> bool {
    let is_clear = |middle| [a, b].iter().all(|end| mesh.walk(middle, end.xz()).wall.is_none());
    mesh.nearest(a.midpoint(b), 2e-4).is_some_and(is_clear)
}

/// The exact distances from `source` to `goals`, on a level with one floor.
fn exact_lengths(mesh: &NavMesh, source: NavPoint, goals: &[NavPoint]) -> Vec<f32> {
    let mut open: Vec<(NavPoint, f32)> = vec![(source, 0.0)];
    for polygon in 0..mesh.polygon_count() {
        let walls = mesh.edges(polygon).filter(|edge| edge.neighbour.is_none());
        let corners = walls.map(|wall| NavPoint { position: wall.start, polygon });
        open.extend(corners.filter(|&c| mesh.island_of(c) == 0).map(|c| (c, f32::INFINITY)));
    }
    let mut goals: Vec<_> = goals.iter().map(|&goal| (goal, f32::INFINITY)).collect();
    while let Some(next) = (0..open.len()).min_by(|&a, &b| open[a].1.total_cmp(&open[b].1)) {
        let (from, so_far) = open.swap_remove(next);
        for (to, best) in open.iter_mut().chain(&mut goals) {
            let through = so_far + from.position.distance(to.position);
            if through < *best && sees(mesh, from.position, to.position) {
                *best = through;
            }
        }
    }
    goals.into_iter().map(|goal| goal.1).collect()
}

#[test]
fn paths_are_walkable_and_near_the_shortest() {
    let (mut finder, mut path, mut ratios) = (PathFinder::new(), Vec::new(), Vec::new());
    for (size, walls) in [(40.0, 30), (200.0, 12), (120.0, 90)] {
        let mesh = bake(&rubble(size, walls, walls as u64));
        let mut random = scatter(&mesh, 1);
        let mut point = || mesh.nearest(random(), 0.1).unwrap();
        for _ in 0..3 {
            let (from, goals) = (point(), [(); 100].map(|()| point()));
            for (&to, exact) in goals.iter().zip(exact_lengths(&mesh, from, &goals)) {
                assert!(finder.find(&mesh, from, to, &mut path));
                assert_eq!((path[0], path[path.len() - 1]), (from.position, to.position));
                assert!(path.windows(2).all(|leg| sees(&mesh, leg[0], leg[1])), "{path:?}");
                ratios.push(length(&path) / exact);
            }
        }
    }
    let mean = ratios.iter().sum::<f32>() / ratios.len() as f32;
    let worst = ratios.iter().copied().fold(0.0, f32::max);
    println!("mean {mean}, worst {worst}");
    assert!(ratios.iter().all(|&ratio| ratio > 0.999) && mean < 1.003 && worst < 1.05);
}

#[test]
fn a_path_to_the_deck_above_takes_the_stairs() {
    let (mesh, mut path) = (bake(&bridge()), Vec::new());
    let [from, to] = [Vec3::ZERO, vec3(0.0, 3.0, 0.0)].map(|p| mesh.nearest(p, 0.1).unwrap());
    assert!(PathFinder::new().find(&mesh, from, to, &mut path));
    assert!((26.0..31.0).contains(&length(&path)), "{path:?}");
}

#[test]
fn there_is_no_path_through_a_slit_or_from_a_foreign_point() {
    let (mesh, mut path) = (bake(&doorway(0.5)), vec![Vec3::ZERO]);
    let [from, to] = [at(0.0, -5.0), at(0.0, 5.0)].map(|p| mesh.nearest(p, 0.1).unwrap());
    assert!(!PathFinder::new().find(&mesh, from, to, &mut path));
    assert!(path.is_empty());
    let foreign = NavPoint { polygon: 1 << 30, ..from };
    assert!(!PathFinder::new().find(&mesh, foreign, from, &mut path));
}
