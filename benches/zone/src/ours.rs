//! aggro's side: the host moves the players, steps the world and reads all events.

use aggro::{
    AttackDef, BrainDef, Effect, Entity, Event, InterestDef, KindDef, Level, SightDef, SpawnDef,
    Vec3, World, WorldDef,
};
use common::Town;
use common::lookouts::{EYE_HEIGHT, FOV, POINT_HEIGHT, RANGE};
use crowd::pursuit::{Pursuit, RADIUS, REACH, SPEED};

use crate::{INTEREST_RANGE, Tally};

pub struct Zone {
    pub tally: Tally,
    world: World,
    players: Vec<Entity>,
    monsters: Vec<Entity>,
}

impl Zone {
    pub fn new(town: &Town, pursuit: &Pursuit) -> Self {
        let mut world =
            World::new(Level::new(town.geometry.clone()), &WorldDef::default()).unwrap();
        let player = KindDef {
            health: 1e9,
            body_points: Some(vec![POINT_HEIGHT]),
            interest: Some(InterestDef::new(INTEREST_RANGE)),
            ..KindDef::default()
        };
        let monster = KindDef {
            speed: SPEED,
            radius: RADIUS,
            eye_height: Some(EYE_HEIGHT),
            sight: Some(SightDef { fov: FOV, ..SightDef::new(RANGE) }),
            attack: Some(AttackDef { range: REACH, ..AttackDef::default() }),
            brain: Some(BrainDef { leash_range: 1000.0, ..BrainDef::default() }),
            ..KindDef::default()
        };
        let mut spawn = |name, def, places: &[Vec3]| -> Vec<_> {
            let kind = world.add_kind(name, def).unwrap();
            places.iter().map(|&at| world.spawn(&SpawnDef::new(kind, at)).unwrap()).collect()
        };
        let players = spawn("player", &player, &pursuit.targets());
        let monsters = spawn("monster", &monster, &pursuit.starts);
        for (&monster, &player) in monsters.iter().zip(players.iter().cycle()) {
            world.apply(player, monster, &Effect::Threat(1.0)).unwrap();
        }
        Self { tally: Tally::default(), world, players, monsters }
    }

    /// Plays one second, given where the players are in each tick.
    pub fn play(&mut self, ticks: &[Vec<Vec3>]) {
        let Self { tally, world, players, monsters } = self;
        let tick = |places: &Vec<Vec3>| {
            for (&player, &at) in players.iter().zip(places) {
                world.set_position(player, at).unwrap();
            }
            world.step();
            for event in world.events() {
                tally.blows += usize::from(matches!(event, Event::Hit { .. }));
                tally.crossings +=
                    usize::from(matches!(event, Event::Enter { .. } | Event::Leave { .. }));
            }
        };
        tally.score.seconds.time(|| ticks.iter().for_each(tick));
        let positions: Vec<_> = monsters.iter().map(|&who| world.position(who).unwrap()).collect();
        tally.score.look(&positions, &ticks[ticks.len() - 1]);
        tally.seen += monsters.iter().flat_map(|&who| world.targets_of(who).unwrap()).count();
    }
}
