//! What is drawn agrees with what the world does.

use aggro::draw::{Drawing, LIFT, Layers, Segment, Triangle};

use crate::arena::*;

fn drawn(arena: &Arena, who: Entity, layers: Layers) -> Drawing {
    let mut drawing = Drawing::new();
    drawing.add_entity(arena, who, layers).unwrap();
    drawing
}

fn covers(drawing: &Drawing, point: Vec3) -> bool {
    drawing.triangles.iter().any(|Triangle { corners: [a, b, c], .. }| {
        let sides = [(a, b), (b, c), (c, a)].map(|(p, q)| (q - p).xz().perp_dot((point - p).xz()));
        sides.iter().all(|&side| side >= 0.0) || sides.iter().all(|&side| side <= 0.0)
    })
}

fn has_circle(drawing: &Drawing, center: Vec3, radius: f32) -> bool {
    let is_on_it = |line: &&Segment| (line.from.xz().distance(center.xz()) - radius).abs() < 1e-3;
    drawing.lines.iter().filter(is_on_it).count() >= 48
}

/// A wall across the way from the origin to +Z.
fn walled() -> Arena {
    Arena::with_boxes(&[(v(0.0, 1.5, 5.0), v(4.0, 3.0, 1.0), Blocks::ALL)])
}

fn scout() -> KindDef {
    KindDef { faction: Some("scouts".into()), sight: Some(SightDef::new(12.0)), ..hero() }
}

#[test]
fn shapes_have_the_sizes_that_other_languages_rely_on() {
    assert_eq!((size_of::<Segment>(), size_of::<Triangle>()), (28, 40));
}

#[test]
fn a_cone_covers_the_ground_on_which_a_body_is_seen() {
    let mut arena = walled();
    let (scout, other) = arena.duel(&scout(), Vec3::ZERO);
    let cone = drawn(&arena, scout, Layers::CONES);
    for (x, z, is_seen) in [
        (0.0, 3.0, true),
        (0.0, 8.0, false),
        (6.0, 8.0, true),
        (5.0, 1.0, false),
        (9.0, 9.0, false),
    ] {
        arena.set_position(other, v(x, 0.0, z)).unwrap();
        assert_eq!(arena.explain_sight(scout, other).unwrap().is_seen(), is_seen, "{x}, {z}");
        assert_eq!(covers(&cone, v(x, 0.0, z)), is_seen, "{x}, {z}");
    }
    assert!(cone.lines.iter().all(|line| line.from.y == LIFT));
}

#[test]
fn a_blocked_ray_ends_at_the_wall_and_a_clear_one_at_the_body() {
    let mut arena = walled();
    let (scout, other) = arena.duel(&scout(), v(0.0, 0.0, 8.0));
    let blocked = drawn(&arena, scout, Layers::RAYS).lines;
    arena.set_position(other, v(0.0, 0.0, 3.0)).unwrap();
    let clear = drawn(&arena, scout, Layers::RAYS).lines;
    assert_eq!((blocked.len(), clear.len()), (3, 3));
    assert!(blocked.iter().all(|line| (line.to.z - 4.5).abs() < 1e-3));
    assert!(clear.iter().all(|line| line.to.z == 3.0 && line.colour != blocked[0].colour));
}

#[test]
fn a_chaser_has_a_path_round_the_wall_and_a_leash_round_its_home() {
    let mut arena = walled();
    let (zombie, hero) = arena.duel(&zombie(), v(0.0, 0.0, 10.0));
    assert_eq!(drawn(&arena, zombie, Layers::PATHS), Drawing::new());
    arena.hit(hero, zombie, 1.0).unwrap();
    arena.run(0.5);

    let path = drawn(&arena, zombie, Layers::PATHS).lines;
    assert_eq!(path[0].from.xz(), arena.at(zombie).xz());
    assert_eq!(path.last().unwrap().to.xz(), arena.at(hero).xz());
    let is_clear = |&Segment { from, to, .. }: &Segment| {
        arena.level().rays().first_hit(Line { from, to }, Blocks::MOVE).is_none()
    };
    assert!(path.iter().all(is_clear));

    let ranges = drawn(&arena, zombie, Layers::RANGES);
    assert!(has_circle(&ranges, arena.at(zombie), 5.0) && has_circle(&ranges, Vec3::ZERO, 20.0));
    arena.hit(hero, zombie, 1000.0).unwrap();
    assert_eq!(drawn(&arena, zombie, Layers::all()), Drawing::new());
}

#[test]
fn a_telegraph_covers_what_the_cast_will_strike() {
    let area = Some(AreaDef { radius: 6.0, angle: Some(90.0) });
    let effects = vec![Effect::Damage(5.0)];
    let sweep =
        SkillDef { name: "sweep".into(), cast_time: 2.0, area, effects, ..SkillDef::default() };
    let mut arena = Arena::open();
    let (boss, _) = arena.duel(&KindDef { skills: vec![sweep], ..zombie() }, v(3.0, 0.0, 1.0));
    arena.run(1.0);
    let area = arena.cast_of(boss).unwrap().unwrap().area.unwrap();
    let drawing = drawn(&arena, boss, Layers::AREAS);
    for point in (0..256).map(|i| v((i % 16) as f32 - 7.43, 0.0, (i / 16) as f32 - 7.61)) {
        assert_eq!(covers(&drawing, point), area.contains(point), "{point}");
    }
}

#[test]
fn the_whole_world_has_only_the_layers_that_are_asked_for() {
    let mut arena = walled();
    let interest = Some(InterestDef { range: 9.0, leave_range: Some(11.0) });
    arena.add(&zombie(), v(-30.0, 0.0, -30.0));
    arena.add(&KindDef { interest, ..hero() }, v(20.0, 0.0, 20.0));
    arena.run(1.0);
    let whole = |layers| {
        let mut drawing = Drawing::new();
        drawing.add_world(&arena, layers);
        drawing
    };
    assert_eq!(whole(Layers::CONES | Layers::RAYS | Layers::AREAS), Drawing::new());
    let circles = whole(Layers::INTEREST);
    assert!([9.0, 11.0].iter().all(|&range| has_circle(&circles, v(20.0, 0.0, 20.0), range)));
    let navmesh = whole(Layers::NAVMESH);
    assert!(covers(&navmesh, v(0.0, 0.0, 3.0)) && !covers(&navmesh, v(0.0, 0.0, 4.3)));
    let grid = whole(Layers::GRID);
    assert_eq!(grid.lines.len(), 8);
    assert!(covers(&grid, v(17.0, 0.0, 30.0)) && !covers(&grid, v(-30.0, 0.0, -30.0)));
}

#[test]
fn a_noise_spreads_to_its_range_and_fades() {
    let (mut early, mut late) = (Drawing::new(), Drawing::new());
    early.add_noise(&Noise::new(Vec3::X, 8.0), 0.2);
    late.add_noise(&Noise::new(Vec3::X, 8.0), 1.0);
    assert!(has_circle(&late, Vec3::X, 8.0) && !has_circle(&early, Vec3::X, 8.0));
    assert!(early.lines[0].colour.a > 200 && late.lines[0].colour.a == 0);
}

#[test]
fn enemies_near_lists_the_living_nearest_first() {
    let mut arena = Arena::open();
    let hero = arena.add(&hero(), Vec3::ZERO);
    let [far, near, _, dead] = [9.0, -7.0, 11.0, 6.0].map(|x| arena.add(&zombie(), v(x, 0.0, 0.0)));
    arena.hit(hero, dead, 1000.0).unwrap();
    assert_eq!(arena.enemies_near(hero, 10.0).unwrap(), [near, far]);
    assert!(arena.are_enemies(hero, far).unwrap() && !arena.are_enemies(near, far).unwrap());
    assert!(arena.enemies_near(hero, f32::NAN).is_err());
}
