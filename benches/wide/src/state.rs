//! Calls that take in the whole state of a fight.

use aggro::{KindDef, World};

use crate::site::{Site, fighter, watcher};
use crate::table::{Case, Figure};
use crate::timing::{fastest, seconds};

pub const CASES: &[Case] = &[
    ("state_hash", "entity", state_hash),
    ("snapshot_into", "entity", snapshot),
    ("restore", "entity", restore),
    ("save", "entity", save),
    ("load", "entity", load),
    ("set_kinds", "entity", set_kinds),
];

fn per_entity(site: &Site, mut work: impl FnMut()) -> Figure {
    fastest(|| Figure::each(seconds(&mut work), site.count()))
}

/// The fight, and the same a tick later.
fn two_moments(site: &Site) -> (&World, World) {
    let (now, mut later) = (&site.fight().world, site.fight().world.clone());
    later.step();
    assert_ne!(later.state_hash(), now.state_hash());
    (now, later)
}

fn state_hash(site: &Site) -> Figure {
    let (now, _) = two_moments(site);
    let hash = now.state_hash();
    per_entity(site, || assert_eq!(now.state_hash(), hash))
}

fn snapshot(site: &Site) -> Figure {
    let (now, later) = two_moments(site);
    let mut snapshot = later.snapshot();
    let figure = per_entity(site, || now.snapshot_into(&mut snapshot));
    assert_eq!(snapshot.world().state_hash(), now.state_hash());
    figure
}

fn restore(site: &Site) -> Figure {
    let (now, mut world) = two_moments(site);
    let snapshot = now.snapshot();
    let figure = per_entity(site, || world.restore(&snapshot));
    assert_eq!(world.state_hash(), now.state_hash());
    figure
}

fn save(site: &Site) -> Figure {
    // The first save also takes the level's fingerprint.
    let world = &site.fight().world;
    let bytes = world.save().len();
    assert!(bytes > 12 * site.count(), "too small even for the positions");
    let figure = per_entity(site, || assert_eq!(world.save().len(), bytes));
    Figure { note: format!("{} bytes an entity", bytes / site.count()), ..figure }
}

fn load(site: &Site) -> Figure {
    let (now, mut world) = two_moments(site);
    let file = now.save();
    let figure = per_entity(site, || world.load(&file).unwrap());
    assert_eq!(world.state_hash(), now.state_hash());
    figure
}

fn set_kinds(site: &Site) -> Figure {
    let (game, player) = (site.fight(), watcher());
    let (mut world, mut monster) = (game.world.clone(), KindDef { health: 1.0, ..fighter() });
    let figure = per_entity(site, || {
        monster.health += 1.0;
        world.set_kinds([("player", &player), ("monster 0", &monster)]).unwrap();
    });
    assert!((world.status(game.monsters[0]).unwrap().health - monster.health).abs() < 0.5);
    figure
}
