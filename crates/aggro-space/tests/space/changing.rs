//! A level whose doors and obstacles change answers like one that was built that way.

use aggro_space::{
    Blocks, Geometry, Line, LineTest, Occluders, PartDef, RayTree, Vec3, simd_levels,
};
use fastrand::Rng;

#[derive(Clone)]
struct Block {
    def: PartDef,
    center: Vec3,
    size: Vec3,
}

/// On a grid of half metres, so that many lines graze a face or an edge.
fn point(rng: &mut Rng, origin: Vec3) -> Vec3 {
    origin + Vec3::new(rng.i8(-50..50).into(), rng.i8(0..8).into(), rng.i8(-50..50).into()) / 2.0
}

fn block(rng: &mut Rng, origin: Vec3, door: bool) -> Block {
    let blocks = [Blocks::ALL, Blocks::SIGHT, Blocks::MOVE][rng.usize(..3)];
    let size = Vec3::new(rng.choice([1.0, 2.0, 9.0, 70.0]).unwrap(), 2.0, 1.0);
    Block { def: PartDef { blocks, door, ..PartDef::default() }, center: point(rng, origin), size }
}

fn geometry<'a>(blocks: impl IntoIterator<Item = &'a Block>) -> Geometry {
    let mut geometry = Geometry::new();
    for block in blocks {
        geometry.add_box(block.def.clone(), block.center, block.size).unwrap();
    }
    geometry
}

#[test]
fn every_change_gives_the_answers_of_a_fresh_tree() {
    for (seed, level) in (0..).zip(simd_levels()) {
        let (rng, origin) = (&mut Rng::with_seed(seed), Vec3::X * 5000.0 * (seed % 2) as f32);
        let parts: Vec<_> = (0..16).map(|index| block(rng, origin, index % 4 != 0)).collect();
        let mut changing = Occluders::new(RayTree::new(&geometry(&parts)));
        changing.set_simd_level(level);
        let (mut open, mut obstacles) = ([false; 16], vec![None; 12]);
        for _ in 0..40 {
            let (part, id) = (rng.usize(..16), rng.usize(..12));
            changing.set_door(part, !open[part]);
            open[part] = !open[part];
            obstacles[id] = (rng.f32() < 0.7).then(|| block(rng, origin, false));
            changing
                .set_obstacle(id as u32, obstacles[id].as_ref().map(|it| geometry([it])).as_ref());

            let shut = parts.iter().zip(open).filter(|(part, open)| !(part.def.door && *open));
            let fresh = RayTree::new(&geometry(
                shut.map(|(part, _)| part).chain(obstacles.iter().flatten()),
            ));
            let lines: Vec<_> = (0..300)
                .map(|_| Line { from: point(rng, origin), to: point(rng, origin) })
                .collect();
            let (mut ours, mut expected) = (vec![false; 300], vec![false; 300]);
            changing.test(&lines, Blocks::SIGHT, &mut ours);
            fresh.test(&lines, Blocks::SIGHT, &mut expected);
            assert_eq!(ours, expected);
            assert!(ours.contains(&true) && ours.contains(&false));
            for &line in &lines[..20] {
                assert_eq!(
                    changing.first_hit(line, Blocks::SIGHT),
                    fresh.first_hit(line, Blocks::SIGHT)
                );
            }
        }
    }
}
