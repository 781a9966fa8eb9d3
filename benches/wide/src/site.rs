//! Where entities stand, and the worlds that are made from that.

use std::cell::OnceCell;

use aggro::nav::NavPoint;
use aggro::{
    AttackDef, BrainDef, Entity, InterestDef, KindDef, KindId, Level, SightDef, SpawnDef,
    Vec3Swizzles, World, WorldDef,
};
use common::Players;
use fastrand::Rng;
use glam::Vec2;

/// The square metres for each entity in the town. It then holds 10,000, and more go on other layers.
const ROOM: f32 = 25.0;
const LAYER_SIZE: usize = 10_000;
/// Metres that cover any level.
pub const ANYWHERE: f32 = 1e4;

/// A level, and the places of players and monsters in it.
pub struct Site {
    pub level: Level,
    pub players: Vec<Place>,
    /// Monster `i` belongs to player `i` modulo the number of players.
    pub monsters: Vec<Place>,
    fight: OnceCell<Game>,
}

#[derive(Clone, Copy)]
pub struct Place {
    pub at: NavPoint,
    pub layer: u32,
}

pub struct Game {
    pub world: World,
    pub players: Players,
    pub monsters: Vec<Entity>,
}

pub fn baked(mut level: Level) -> Level {
    level.bake_for(&KindDef::default()).unwrap();
    level
}

/// Nobody dies, so that the load stays the same.
pub fn player() -> KindDef {
    KindDef { health: 1e9, ..KindDef::default() }
}

/// Watches about 50 others in the town.
pub fn watcher() -> KindDef {
    KindDef { interest: Some(InterestDef::new(20.0)), ..player() }
}

pub fn monster(brain: BrainDef) -> KindDef {
    let brain = Some(BrainDef { leash_range: ANYWHERE, ..brain });
    KindDef { brain, attack: Some(AttackDef::default()), ..player() }
}

pub fn fighter() -> KindDef {
    KindDef { sight: Some(SightDef::new(20.0)), ..monster(BrainDef::default()) }
}

impl Site {
    /// The same density at every size, with each monster within 8 m of its player along x and z.
    pub fn in_town(level: &Level, count: usize) -> Self {
        let side = (count.min(LAYER_SIZE) as f32 * ROOM).sqrt();
        Self::new(level, count, side / 2.0, 8.0)
    }

    /// One in ten is a player. They stand on the largest island, up to `extent` from the origin along
    /// x and z, and their monsters up to `spread` from them.
    pub fn new(level: &Level, count: usize, extent: f32, spread: f32) -> Self {
        let (mesh, mut rng) = (&level.navmeshes()[0], Rng::with_seed(1));
        let round =
            |centre: Vec2, half| mesh.sampler(centre - half, centre + half, Some(0)).unwrap();
        let mut random = || [(); 3].map(|()| rng.f32());
        let (ground, mut players, mut packs) = (round(Vec2::ZERO, extent), Vec::new(), Vec::new());
        for first in (0..count).step_by(10) {
            let (at, layer) = (ground.sample(random()), (first / LAYER_SIZE) as u32);
            let near = round(at.position.xz(), spread);
            players.push(Place { at, layer });
            packs.push([(); 9].map(|()| Place { at: near.sample(random()), layer }));
        }
        let monsters = (0..9).flat_map(|rank| packs.iter().map(move |pack| pack[rank])).collect();
        Self { level: level.clone(), players, monsters, fight: OnceCell::new() }
    }

    pub fn count(&self) -> usize {
        self.players.len() + self.monsters.len()
    }

    /// A world with kinds and no entities.
    pub fn world(&self, player: &KindDef, monsters: &[KindDef]) -> World {
        let mut world = World::new(self.level.clone(), &WorldDef::default()).unwrap();
        world.add_kind("player", player).unwrap();
        for (number, def) in monsters.iter().enumerate() {
            world.add_kind(&format!("monster {number}"), def).unwrap();
        }
        world
    }

    /// Spawns everyone into such a world. Each monster is of a random kind.
    pub fn spawn(&self, world: &mut World) -> [Vec<Entity>; 2] {
        let kinds: Vec<KindId> = world.kinds().collect();
        let mut rng = Rng::with_seed(3);
        [(&self.players, &kinds[..1]), (&self.monsters, &kinds[1..])].map(|(places, kinds)| {
            let spawn = |&Place { at, layer }: &Place| {
                let def = SpawnDef::new(kinds[rng.usize(..kinds.len())], at.position);
                world.spawn(&SpawnDef { layer, ..def }).unwrap()
            };
            places.iter().map(spawn).collect()
        })
    }

    pub fn game(&self, player: &KindDef, monsters: &[KindDef]) -> Game {
        let mut world = self.world(player, monsters);
        let [players, monsters] = self.spawn(&mut world);
        let places = self.players.iter().map(|place| place.at);
        Game { world, players: Players::of(players.into_iter().zip(places)), monsters }
    }

    /// Watchers against fighters, before the first step.
    pub fn new_fight(&self) -> Game {
        self.game(&watcher(), &[fighter()]).provoked()
    }

    /// The same, some ticks later.
    pub fn fight(&self) -> &Game {
        self.fight.get_or_init(|| {
            let mut game = self.new_fight();
            for _ in 0..5 {
                game.walk();
                game.world.step();
            }
            game
        })
    }
}

impl Game {
    /// Each monster, with its player.
    pub fn pairs(&self) -> Vec<(Entity, Entity)> {
        let players = self.players.walkers.iter().map(|walker| walker.entity);
        self.monsters.iter().copied().zip(players.cycle()).collect()
    }

    /// Each monster has been hit by its player.
    pub fn provoked(self) -> Self {
        self.first_provoked(usize::MAX)
    }

    pub fn first_provoked(mut self, count: usize) -> Self {
        for (monster, player) in self.pairs().into_iter().take(count) {
            self.world.hit(player, monster, 1.0).unwrap();
        }
        self
    }

    pub fn walk(&mut self) {
        self.players.walk(&mut self.world);
    }
}
