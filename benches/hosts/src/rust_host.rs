//! The host that the others are measured against.

use std::fmt;

use aggro::{Entity, Event, Level, SpawnDef, Vec3, World, WorldDef};

use crate::fight::{Fight, KINDS, PLAYERS};

pub struct RustHost<'a> {
    world: World,
    players: Vec<Entity>,
    walks: &'a [[Vec3; 2]],
    poses: Vec<(Entity, Vec3, Vec3)>,
    hits: usize,
}

/// What shows that a host has played a tick and read its results.
pub struct Tally {
    pub hits: usize,
    /// How many of the poses are at x > 0 and face that way.
    eastward: usize,
    hash: u64,
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} {} {}", self.hits, self.eastward, self.hash)
    }
}

impl<'a> RustHost<'a> {
    pub fn new(fight: &'a Fight) -> Self {
        let level = Level::from_bytes(&fight.baked_level).unwrap();
        let mut world = World::new(level, &WorldDef::default()).unwrap();
        aggro_scene::load_kinds(&mut world, KINDS, "kinds.toml").unwrap();
        let [player, monster] = ["player", "monster"].map(|name| world.find_kind(name).unwrap());
        let spawn = |&[at, _]: &[Vec3; 2]| world.spawn(&SpawnDef::new(player, at)).unwrap();
        let players: Vec<_> = fight.walks[..PLAYERS].iter().map(spawn).collect();
        for (&at, &player) in fight.monsters.iter().zip(players.iter().cycle()) {
            let monster = world.spawn(&SpawnDef::new(monster, at)).unwrap();
            world.hit(player, monster, 1.0).unwrap();
        }
        Self { world, players, walks: &fight.walks, poses: Vec::new(), hits: 0 }
    }

    pub fn tick(&mut self) {
        let Self { world, players, walks, poses, hits } = self;
        for (&player, &[at, facing]) in players.iter().zip(walks.split_off(..PLAYERS).unwrap()) {
            world.set_pose(player, at, facing).unwrap();
        }
        world.step();
        *hits = world.events().iter().filter(|event| matches!(event, Event::Hit { .. })).count();
        poses.clear();
        poses.extend(world.entities().map(|who| {
            let status = world.status(who).unwrap();
            (who, status.position, status.facing)
        }));
    }

    pub fn tally(&self) -> Tally {
        let eastward = self.poses.iter().filter(|(_, at, facing)| at.x > 0.0 && facing.x > 0.0);
        Tally { hits: self.hits, eastward: eastward.count(), hash: self.world.state_hash() }
    }
}
