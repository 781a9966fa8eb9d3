//! Calls between steps, in a world in which a fight is going on.

use std::hint::black_box;
use std::sync::Arc;

use aggro::draw::{Drawing, Layers};
use aggro::{Blocks, Entity, Geometry, Line, LineTest, Vec3, World};

use crate::site::{Site, fighter, watcher};
use crate::table::{Case, Figure};
use crate::timing::{fastest, per_call, seconds};

pub const DOORS: usize = 160;

pub const CASES: &[Case] = &[
    ("spawn, and a step", "entity", spawn),
    ("remove, and a step", "entity", remove),
    ("set_pose", "call", set_pose),
    ("hit", "call", hit),
    ("set_door", "call", set_door),
    ("add, move, remove_obstacle", "call", obstacles),
    ("status", "call", |site| {
        ask(site, 100_000, |world, who, _| black_box(world.status(who).unwrap()).target.is_some())
    }),
    ("subjects_of", "call", |site| {
        ask(site, 1000, |world, _, player| !world.subjects_of(player).unwrap().is_empty())
    }),
    ("watchers_of", "call", |site| {
        ask(site, 1000, |world, who, _| !world.watchers_of(who).unwrap().is_empty())
    }),
    ("enemies_near", "call", |site| {
        ask(site, 1000, |world, _, player| !world.enemies_near(player, 10.0).unwrap().is_empty())
    }),
    ("explain_sight", "call", |site| {
        ask(site, 1000, |world, who, player| {
            !world.explain_sight(who, player).unwrap().to_string().is_empty()
        })
    }),
    ("explain_monster", "call", |site| {
        ask(site, 1000, |world, who, _| {
            !world.explain_monster(who, |it| format!("{it:?}")).unwrap().target.is_empty()
        })
    }),
    ("draw a monster, all layers", "call", draw_entity),
    ("draw world: paths, grid", "entity", draw_world),
];

/// Times a question about a monster and its player.
fn ask(site: &Site, count: usize, mut call: impl FnMut(&World, Entity, Entity) -> bool) -> Figure {
    let game = site.fight();
    per_call(&game.pairs(), count, |(monster, player)| call(&game.world, monster, player))
}

fn spawn(site: &Site) -> Figure {
    fastest(|| {
        let mut world = site.world(&watcher(), &[fighter()]);
        let taken = seconds(|| {
            site.spawn(&mut world);
            world.step();
        });
        assert_eq!(world.entity_count(), site.count());
        Figure::each(taken, site.count())
    })
}

fn remove(site: &Site) -> Figure {
    let entities: Vec<_> = site.fight().world.entities().collect();
    fastest(|| {
        let mut world = site.fight().world.clone();
        let taken = seconds(|| {
            entities.iter().for_each(|&who| world.remove(who).unwrap());
            world.step();
        });
        assert_eq!(world.entity_count(), 0);
        Figure::each(taken, entities.len())
    })
}

fn set_pose(site: &Site) -> Figure {
    let mut world = site.fight().world.clone();
    let players = site.fight().players.walkers.iter();
    let poses: Vec<_> = [0.1, -0.1]
        .iter()
        .flat_map(|&x| players.clone().map(move |it| (it.entity, it.at.position + Vec3::X * x)))
        .collect();
    let figure = per_call(&poses, 20_000, |(who, at)| world.set_pose(who, at, Vec3::X).is_ok());
    let (who, at) = poses[poses.len() - 1];
    assert_eq!(world.position(who).unwrap(), at);
    figure
}

fn hit(site: &Site) -> Figure {
    let (before, pairs) = (&site.fight().world, site.fight().pairs());
    fastest(|| {
        let mut world = before.clone();
        let hit = |&(monster, player): &_| world.hit(player, monster, 1.0).unwrap();
        let taken = seconds(|| pairs.iter().for_each(hit));
        let health = |world: &World| world.status(pairs[0].0).unwrap().health;
        assert_eq!(health(&world), health(before) - 1.0);
        Figure::each(taken, pairs.len())
    })
}

fn set_door(site: &Site) -> Figure {
    let names: Vec<_> = (0..DOORS).map(|door| format!("door {door}")).collect();
    let mut world = site.fight().world.clone();
    fastest(|| {
        let [(opening, open), (shutting, shut)] = [true, false].map(|is_open| {
            let taken =
                seconds(|| names.iter().for_each(|it| world.set_door(it, is_open).unwrap()));
            (taken, world.level().navmeshes()[0].island_areas()[0])
        });
        assert!(open > shut, "the houses stayed shut");
        Figure::each(opening + shutting, 2 * DOORS)
    })
}

pub fn crate_shape() -> Arc<Geometry> {
    let mut shape = Geometry::new();
    shape.add_box("crate", Vec3::Y * 0.6, Vec3::splat(1.2)).unwrap();
    Arc::new(shape)
}

/// A crate for each player, so there are a tenth as many as entities.
fn obstacles(site: &Site) -> Figure {
    let (shape, places) = (crate_shape(), site.players.iter().map(|place| place.at.position));
    let first = site.players[0].at.position + Vec3::X;
    let line = Line { from: first + Vec3::Y * 1.5, to: first + Vec3::Y * 0.9 };
    fastest(|| {
        let (mut world, mut crates) = (site.fight().world.clone(), Vec::new());
        let placing = seconds(|| {
            let add = |at| world.add_obstacle(shape.clone(), at, Vec3::Z).unwrap();
            crates.extend(places.clone().map(add));
            for (&obstacle, at) in crates.iter().zip(places.clone()) {
                world.move_obstacle(obstacle, at + Vec3::X, Vec3::X).unwrap();
            }
        });
        assert!(world.level().rays().first_hit(line, Blocks::SIGHT).is_some());
        let removing = seconds(|| crates.iter().for_each(|&it| world.remove_obstacle(it).unwrap()));
        assert_eq!(world.level().obstacles().count(), 0);
        Figure::each(placing + removing, 3 * crates.len())
    })
}

fn draw_entity(site: &Site) -> Figure {
    let mut drawing = Drawing::new();
    ask(site, 100, |world, monster, _| {
        drawing.clear();
        drawing.add_entity(world, monster, Layers::all()).unwrap();
        !drawing.triangles.is_empty()
    })
}

fn draw_world(site: &Site) -> Figure {
    let (world, mut drawing) = (&site.fight().world, Drawing::new());
    fastest(|| {
        drawing.clear();
        let taken = seconds(|| drawing.add_world(world, Layers::PATHS | Layers::GRID));
        assert!(drawing.lines.len() > site.count() / 2);
        Figure::each(taken, site.count())
    })
}
