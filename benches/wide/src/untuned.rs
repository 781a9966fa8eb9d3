//! Inputs of other shapes than those that the library was tuned on.

use std::cell::Cell;
use std::path::{Path, PathBuf};

use aggro::{Event, Geometry, KindDef, Level, PartDef, Vec3, Vec3Swizzles};
use aggro_scene::{LoadOptions, is_level_file, load_level};
use common::Players;
use glam::vec3;

use crate::site::{ANYWHERE, Game, Site, baked, fighter, player, watcher};
use crate::steps::{self, PER_TICK};
use crate::table::{Figure, Table, duration};
use crate::timing::{per_tick, seconds};

pub fn add_rows(table: &mut Table, towns: &[Site]) {
    table.row("150 m sight", PER_TICK, towns, |site| steps::sight(site, 150.0));
    table.row("all watch, all move", PER_TICK, towns, |site| watch(site, 1));
    table.row("all watch, 5% move", PER_TICK, towns, |site| watch(site, 20));
    table.row("50 hostile factions", PER_TICK, towns, factions);
    table.row("500 players on one spot", PER_TICK, &[one_spot(&towns[0].level)], steps::fight);
    let house = baked(Level::new(storeys()));
    assert!(house.navmeshes()[0].nearest_on(0, Vec3::Y * 5.0 * STOREY, 2.0).is_some());
    let houses = [10, 1000].map(|count| Site::new(&house, count, ANYWHERE, ANYWHERE));
    table.row("six storeys", PER_TICK, &houses, steps::fight);
    corpus().iter().for_each(|path| hunt(table, path));
}

/// Everyone is a player with interest, and one in `one_in` walks.
fn watch(site: &Site, one_in: usize) -> Figure {
    let new_game = || {
        let mut world = site.world(&watcher(), &[watcher()]);
        let places = site.players.iter().chain(&site.monsters).map(|place| place.at);
        let everyone = site.spawn(&mut world).into_iter().flatten().zip(places);
        Game { players: Players::of(everyone.step_by(one_in)), world, monsters: Vec::new() }
    };
    // The first step reports all entries. Ten entities may well stay within range of each other.
    let is_small = site.count() < 100;
    let proof = |event: &Event| match event {
        Event::Enter { .. } => is_small,
        _ => matches!(event, Event::Leave { .. }),
    };
    per_tick(new_game, Game::walk, proof)
}

fn factions(site: &Site) -> Figure {
    let clan = |number| KindDef { faction: Some(format!("clan {number}")), ..fighter() };
    let (clans, first_monster): (Vec<_>, _) = ((0..50).map(clan).collect(), Cell::new(None));
    let new_game = || {
        let game = site.game(&player(), &clans);
        first_monster.set(game.monsters.first().copied());
        game
    };
    let hits_a_monster = |event: &Event| matches!(event, Event::Hit { target, .. } if Some(*target) >= first_monster.get());
    per_tick(new_game, Game::walk, hits_a_monster)
}

/// They walk off it, with 500 monsters from 20 m round after them.
fn one_spot(town: &Level) -> Site {
    let mut site = Site::new(town, 1000, 1.0, 20.0);
    site.players = vec![site.players[0]; 500];
    site.monsters.truncate(500);
    site
}

const STOREY: f32 = 3.5;

/// Six floors of 40 m square, each with 16 rooms, and ramps outside on alternate sides.
fn storeys() -> Geometry {
    let mut house = Geometry::new();
    let wall = PartDef { walkable: false, ..PartDef::from("wall") };
    for storey in 0..6 {
        let floor = Vec3::Y * storey as f32 * STOREY;
        house.add_box("floor", floor - Vec3::Y * 0.1, vec3(40.0, 0.2, 40.0)).unwrap();
        for across in [-10.0, 0.0, 10.0] {
            for along in [-15.0, -5.0, 5.0, 15.0] {
                let (at, size) = (vec3(across, 1.6, along), vec3(0.2, 3.2, 7.0));
                for (at, size) in [(at, size), (at.zyx(), size.zyx())] {
                    house.add_box(wall.clone(), floor + at, size).unwrap();
                }
            }
        }
        if storey < 5 {
            add_ramp(&mut house, floor, if storey % 2 == 0 { 1.0 } else { -1.0 });
        }
    }
    house
}

/// A landing, a slope and a landing along one side.
fn add_ramp(house: &mut Geometry, floor: Vec3, side: f32) {
    let profile = [(-9.0, 0.0), (-5.0, 0.0), (5.0, STOREY), (9.0, STOREY)];
    let edge = |(x, y)| [20.0, 23.0].map(|z| floor + vec3(x * side, y, z * side));
    let triangles = [0, 2, 4].map(|i| [[i, i + 1, i + 3], [i, i + 3, i + 2]]);
    house.add_mesh("ramp", profile.map(edge).as_flattened(), triangles.as_flattened()).unwrap();
}

/// The levels under `$AGGRO_CORPUS/levels`.
fn corpus() -> Vec<PathBuf> {
    let Some(corpus) = std::env::var_os("AGGRO_CORPUS") else { return Vec::new() };
    let folder = std::fs::read_dir(Path::new(&corpus).join("levels"));
    let paths =
        folder.expect("$AGGRO_CORPUS/levels is a folder").map(|entry| entry.unwrap().path());
    let mut levels: Vec<_> = paths.filter(|path| is_level_file(path)).collect();
    levels.sort();
    levels
}

/// Monsters from all over the level hunt players all over it.
fn hunt(table: &mut Table, path: &Path) {
    let file = path.file_name().unwrap().to_string_lossy();
    let name = format!("level {file}");
    if !table.wants(&name) {
        return;
    }
    // These two are miniatures.
    let scale = if file.starts_with("tower") || file.starts_with("godot") { 4.0 } else { 1.0 };
    let options = LoadOptions { scale, ..LoadOptions::default() };
    let mut level = Level::default();
    let loading = duration(seconds(|| level = Level::new(load_level(path, &options).unwrap())));
    let baking = duration(seconds(|| level = baked(std::mem::take(&mut level))));
    let area = level.navmeshes()[0].island_areas()[0];
    table.row(&name, PER_TICK, &[Site::new(&level, 1000, ANYWHERE, ANYWHERE)], |site| {
        let Figure { seconds, note } = steps::fight(site);
        Figure { seconds, note: format!("{note}; load {loading}, bake {baking}, {area:.0} m²") }
    });
}
