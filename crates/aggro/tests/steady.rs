//! Memory and progress under long and heavy loads, seen through a counting allocator. The tests in
//! `slow` run only in a release build.

use std::alloc::System;
use std::sync::Mutex;

use aggro::*;
use fastrand::Rng;
use stats_alloc::{INSTRUMENTED_SYSTEM, StatsAlloc};

#[global_allocator]
static ALLOCATOR: &StatsAlloc<System> = &INSTRUMENTED_SYSTEM;

fn allocations() -> usize {
    let stats = ALLOCATOR.stats();
    stats.allocations + stats.reallocations
}

fn bytes_in_use() -> usize {
    let stats = ALLOCATOR.stats();
    stats.bytes_allocated - stats.bytes_deallocated
}

/// The counts are those of the whole process, so one test runs at a time.
fn alone(threads: usize, test: impl FnOnce() + Send) {
    static TURN: Mutex<()> = Mutex::new(());
    let _turn = TURN.lock();
    rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(test);
}

fn spot(rng: &mut Rng, side: f32) -> Vec3 {
    Vec3::new(rng.f32() - 0.5, 0.0, rng.f32() - 0.5) * side
}

fn floor(side: f32) -> Geometry {
    let mut geometry = Geometry::new();
    geometry.add_floor(side + 20.0, side + 20.0).unwrap();
    geometry
}

/// A floor with a wall for every 100 m².
fn town(side: f32) -> Geometry {
    let (mut rng, mut geometry) = (Rng::with_seed(1), floor(side));
    for _ in 0..(side * side / 100.0) as usize {
        let size = if rng.bool() { Vec3::new(3.0, 5.0, 0.5) } else { Vec3::new(0.5, 5.0, 3.0) };
        geometry.add_box("", spot(&mut rng, side), size).unwrap();
    }
    geometry
}

/// With the kinds `player` and `monster`.
fn world_on(geometry: Geometry, monster: &KindDef) -> (World, [KindId; 2]) {
    let mut world = World::new(Level::new(geometry), &WorldDef::default()).unwrap();
    let interest = Some(InterestDef { range: 15.0, leave_range: Some(17.0) });
    let player =
        KindDef { health: 1e12, sight: Some(SightDef::new(15.0)), interest, ..KindDef::default() };
    let kinds = [("player", &player), ("monster", monster)];
    let kinds = kinds.map(|(name, def)| world.add_kind(name, def).unwrap());
    (world, kinds)
}

fn chaser(brain: BrainDef) -> KindDef {
    KindDef { brain: Some(brain), attack: Some(AttackDef::default()), ..KindDef::default() }
}

/// Uses every stage: it sees, hears, remembers, assists, wanders, casts and respawns.
fn fighter() -> KindDef {
    let brain = BrainDef {
        assist_range: 4.0,
        memory: Some(3.0),
        wander: 3.0,
        respawn: Some(2.0),
        ..BrainDef::default()
    };
    let burn = Effect::DamageOverTime { damage: 1.0, interval: 0.5, seconds: 1.0 };
    let spit = SkillDef {
        name: "spit".into(),
        cast_time: 0.3,
        area: Some(AreaDef::new(2.0)),
        effects: vec![burn, Effect::Host("splash".into())],
        ..SkillDef::default()
    };
    KindDef { sight: Some(SightDef::new(10.0)), skills: vec![spit], ..chaser(brain) }
}

fn spawn(world: &mut World, kind: KindId, at: Vec3) -> Entity {
    world.spawn(&SpawnDef::new(kind, at)).unwrap()
}

/// Each player walks in a circle, and hits whoever it sees once a second.
fn play_players(world: &mut World, players: &[(Entity, Vec3)]) {
    for (&(player, center), number) in players.iter().zip(0..) {
        let turn = ((world.ticks() + 7 * number) % 300) as f32 / 300.0 * std::f32::consts::TAU;
        let way = Vec3::new(turn.cos(), 0.0, turn.sin());
        world.set_pose(player, center + way * 5.0, way).unwrap();
        let victim = world.targets_of(player).unwrap().next();
        if let Some(victim) = victim.filter(|_| world.ticks() % 30 == number % 30) {
            world.hit(player, victim, 40.0).unwrap();
            world.make_noise(&Noise::new(center, 10.0)).unwrap();
        }
    }
}

/// Warm means that no list has to hold more than it has held before. So every monster first casts,
/// suffers and lists enemies, every thread tests lines, and the stretch of the fight that counts is
/// one played before.
#[test]
fn a_warm_step_allocates_nothing() {
    alone(2, || {
        let ((mut world, [player, monster]), mut rng) =
            (world_on(town(120.0), &fighter()), Rng::with_seed(2));
        let centers = [(); 30].map(|()| spot(&mut rng, 120.0));
        let players = centers.map(|center| (spawn(&mut world, player, center), center));
        for _ in 0..1200 {
            let who = spawn(&mut world, monster, spot(&mut rng, 120.0));
            world.cast(who, "spit", who).unwrap();
            for (enemy, _) in &players[..16] {
                world.apply(*enemy, who, &Effect::Slow { factor: 0.5, seconds: 0.1 }).unwrap();
            }
        }
        let lines = [(); 2000]
            .map(|()| Line { from: spot(&mut rng, 120.0) + Vec3::Y, to: spot(&mut rng, 120.0) });
        rayon::broadcast(|_| world.level().rays().test(&lines, Blocks::SIGHT, &mut [false; 2000]));
        let play = |world: &mut World| {
            let (mut allocated, mut respawns) = (0, 0);
            for _ in 0..600 {
                play_players(world, &players);
                let before = allocations();
                world.step();
                allocated += allocations() - before;
                respawns += count(world, |event| matches!(event, Event::Respawned { .. }));
            }
            (allocated, respawns)
        };
        assert!(play(&mut world).0 > 0, "the allocator does not count");
        let snapshot = world.snapshot();
        let [.., warm] = [(); 3].map(|()| {
            world.restore(&snapshot);
            play(&mut world)
        });
        assert!(matches!(warm, (0, 20..)), "allocations and respawns: {warm:?}");
    });
}

fn count(world: &World, matches: fn(&Event) -> bool) -> usize {
    world.events().iter().filter(|event| matches(event)).count()
}

mod slow {
    use super::*;

    #[test]
    #[cfg_attr(debug_assertions, ignore = "slow")]
    fn a_million_ticks_of_spawning_fighting_and_removing_leave_memory_flat() {
        alone(1, || {
            let ((mut world, [player, monster]), mut rng) =
                (world_on(town(30.0), &fighter()), Rng::with_seed(3));
            let mut players = [Vec3::X, Vec3::NEG_X].map(|at| (spawn(&mut world, player, at), at));
            let mut monsters = [(); 12].map(|()| spawn(&mut world, monster, spot(&mut rng, 30.0)));
            let (mut bytes, mut deaths) = ([0; 10], 0);
            for tick in 0..1_000_000 {
                if tick % 20 == 0 {
                    let old = &mut monsters[rng.usize(..12)];
                    world.remove(*old).unwrap();
                    *old = spawn(&mut world, monster, spot(&mut rng, 30.0));
                }
                if tick % 1000 == 0 {
                    world.remove(players[0].0).unwrap();
                    players[0].0 = spawn(&mut world, player, Vec3::X);
                }
                play_players(&mut world, &players);
                world.step();
                deaths += count(&world, |event| matches!(event, Event::Died { .. }));
                bytes[tick / 100_000] = bytes_in_use();
            }
            // One leaked byte for each spawn would be 45,000.
            assert!(bytes[9] < bytes[0] + 10_000 && deaths > 1000, "{bytes:?}, {deaths} deaths");
        });
    }

    /// Steps until every monster has left its spot by `distance`. Returns the ticks that took, and
    /// the most bytes for each monster that were in use meanwhile.
    fn until_all_have_left(world: &mut World, monsters: &[Entity], distance: f32) -> (u64, usize) {
        let mut waiting: Vec<_> =
            monsters.iter().map(|&who| (who, world.position(who).unwrap())).collect();
        let mut most_bytes = 0;
        while !waiting.is_empty() && world.ticks() < 3000 {
            world.step();
            waiting.retain(|&(who, start)| world.position(who).unwrap().distance(start) < distance);
            most_bytes = most_bytes.max(bytes_in_use());
        }
        (world.ticks(), most_bytes / monsters.len())
    }

    fn hunter() -> KindDef {
        chaser(BrainDef { aggro_range: 0.0, leash_range: 1e4, ..BrainDef::default() })
    }

    #[test]
    #[cfg_attr(debug_assertions, ignore = "slow")]
    fn five_thousand_on_one_spot_all_get_away() {
        alone(2, || {
            let (mut world, [player, monster]) = world_on(floor(200.0), &hunter());
            let prey = spawn(&mut world, player, Vec3::new(105.0, 0.0, 105.0));
            let pile = vec![(); 5000].into_iter().map(|()| spawn(&mut world, monster, Vec3::ZERO));
            let pile: Vec<_> = pile.collect();
            pile.iter().for_each(|&who| world.hit(prey, who, 1.0).unwrap());
            let (ticks, bytes) = until_all_have_left(&mut world, &pile, 5.0);
            assert!(ticks < 2700 && bytes < 4000, "{ticks} ticks, {bytes} bytes each");
        });
    }

    /// Each is pulled by a player of its own across the town, so no two can share a search.
    #[test]
    #[cfg_attr(debug_assertions, ignore = "slow")]
    fn ten_thousand_pulled_at_once_all_set_off() {
        alone(2, || {
            let ((mut world, [_, monster]), mut rng) =
                (world_on(town(400.0), &hunter()), Rng::with_seed(4));
            let decoy =
                world.add_kind("decoy", &KindDef { health: 1e12, ..KindDef::default() }).unwrap();
            let mut pull = |_| {
                let at = spot(&mut rng, 400.0);
                let prey = spawn(&mut world, decoy, at - Vec3::X * 150.0 * at.x.signum());
                let who = spawn(&mut world, monster, at);
                world.hit(prey, who, 1.0).unwrap();
                who
            };
            let monsters: Vec<_> = (0..10_000).map(&mut pull).collect();
            let (ticks, bytes) = until_all_have_left(&mut world, &monsters, 5.0);
            assert!(ticks < 600 && bytes < 6000, "{ticks} ticks, {bytes} bytes each");
        });
    }

    #[test]
    #[cfg_attr(debug_assertions, ignore = "slow")]
    fn the_last_of_four_million_monsters_wakes_and_strikes() {
        alone(2, || {
            let mut geometry = Geometry::new();
            geometry.add_floor(16_000.0, 16_000.0).unwrap();
            let mut world = World::new(Level::new(geometry), &WorldDef::default()).unwrap();
            let monster = world.add_kind("monster", &chaser(BrainDef::default())).unwrap();
            let place =
                |number: u32| Vec3::new((number % 2000) as f32, 0.0, (number / 2000) as f32) * 3.9;
            let last = (0..4_000_000).map(|number| spawn(&mut world, monster, place(number))).max();
            world.step();
            let player = world.add_kind("player", &KindDef::default()).unwrap();
            let target = spawn(&mut world, player, place(3_999_999) + Vec3::X * 3.0);
            let mut events = Vec::new();
            for _ in 0..30 {
                world.step();
                events.extend_from_slice(world.events());
            }
            assert!(events.contains(&Event::Hit {
                who: last.unwrap(),
                target,
                damage: 10.0,
                health: 90.0
            }));
        });
    }
}
