//! The row `fight`, written down so that any host can play it.

use std::fs;
use std::path::Path;

use aggro::Vec3;

pub const PLAYERS: usize = 1000;

pub const KINDS: &str = "
kind.player = { health = 1e9, interest.range = 30 }
kind.monster = { sight.range = 20, attack = {}, brain.leash_range = 1000 }
";

/// A host spawns the players in their first poses, and then the monsters. Each monster is hit for 1
/// by the next player in turn.
pub struct Fight {
    pub baked_level: Vec<u8>,
    pub monsters: Vec<Vec3>,
    /// The position and facing of each player, tick after tick.
    pub walks: Vec<[Vec3; 2]>,
}

impl Fight {
    pub fn new(ticks: usize) -> Self {
        let (mut world, mut players) = common::fight();
        for name in ["player", "monster"] {
            let (kind, mut written) = (world.find_kind(name).unwrap(), world.clone());
            aggro_scene::load_kinds(&mut written, KINDS, "KINDS").unwrap();
            assert_eq!(written.kind_def(kind).unwrap(), world.kind_def(kind).unwrap());
        }
        let monsters = world.entities().skip(PLAYERS).map(|it| world.position(it).unwrap());
        let (monsters, mut walks) = (monsters.collect(), Vec::new());
        for _ in 0..ticks {
            players.walk(&mut world);
            let statuses = players.walkers.iter().map(|it| world.status(it.entity).unwrap());
            walks.extend(statuses.map(|status| [status.position, status.facing]));
        }
        Self { baked_level: world.level().to_bytes(), monsters, walks }
    }

    pub fn write_to(&self, folder: &Path) {
        let write = |name, bytes: &[u8]| fs::write(folder.join(name), bytes).unwrap();
        write("level.aggro", &self.baked_level);
        write("kinds.toml", KINDS.as_bytes());
        write("monsters", bytemuck::cast_slice(&self.monsters));
        write("walks", bytemuck::cast_slice(&self.walks));
    }
}
