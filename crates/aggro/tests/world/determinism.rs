//! A seeded brawl gives the same events and state however it is run.

use crate::arena::*;
use crate::random::assert_same_ticks;

struct Brawl {
    arena: Arena,
    rng: fastrand::Rng,
    players: Vec<Entity>,
}

impl Brawl {
    fn new(def: &WorldDef) -> Self {
        let mut rng = fastrand::Rng::with_seed(7);
        let mut geometry = Geometry::new();
        geometry.add_floor(240.0, 240.0).unwrap();
        for _ in 0..150 {
            geometry.add_box("", spot(&mut rng), v(0.5 + rng.f32() * 2.0, 5.0, 1.0)).unwrap();
        }
        let mut brawl = Self { arena: Arena::new(Level::new(geometry), def), rng, players: vec![] };
        (0..1200).for_each(|_| brawl.add_monster());
        let (sight, interest) = (Some(SightDef::new(15.0)), Some(InterestDef::new(20.0)));
        for _ in 0..25 {
            let player = KindDef { sight: sight.clone(), interest: interest.clone(), ..hero() };
            brawl.players.push(brawl.arena.add(&player, spot(&mut brawl.rng)));
        }
        brawl
    }

    fn add_monster(&mut self) {
        let mut kind = zombie_with(|brain, attack| (brain.leash_range, attack.windup) = (9.0, 0.3));
        match self.rng.u8(..12) {
            0 => kind.faction = Some("wolves".into()),
            1..4 => kind.sight = Some(SightDef::new(8.0)),
            _ => kind.health = 30.0,
        }
        self.arena.add(&kind, spot(&mut self.rng));
    }

    fn play(&mut self, ticks: u32) {
        for _ in 0..ticks {
            let time = self.arena.time() as f32;
            for (index, &player) in self.players.iter().enumerate() {
                let turn = time * 0.4 + index as f32;
                let facing = v(turn.cos(), 0.0, turn.sin());
                let position = self.arena.at(player) + facing * 0.12;
                self.arena.set_pose(player, position, facing).unwrap();
            }
            let everyone: Vec<Entity> = self.arena.entities().collect();
            let (player, anyone) =
                (self.players[self.rng.usize(..25)], self.rng.choice(everyone).unwrap());
            match self.rng.u8(..8) {
                0 => self.arena.teleport(player, spot(&mut self.rng)).unwrap(),
                1 => self.arena.hit(player, anyone, 20.0).unwrap(),
                2 if !self.players.contains(&anyone) => self.arena.remove(anyone).unwrap(),
                3 => self.add_monster(),
                4 => self.arena.set_layer(anyone, self.rng.u32(..2)).unwrap(),
                _ => {}
            }
            self.arena.tick();
        }
    }
}

fn spot(rng: &mut fastrand::Rng) -> Vec3 {
    v(rng.f32() - 0.5, 0.0, rng.f32() - 0.5) * 220.0
}

fn outcome(def: &WorldDef, threads: usize) -> (Arena, u64) {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
    pool.install(|| {
        let mut brawl = Brawl::new(def);
        brawl.play(360);
        let hash = brawl.arena.state_hash();
        (brawl.arena, hash)
    })
}

#[test]
fn threads_simd_and_sleep_change_no_outcome() {
    let (first, hash) = outcome(&WorldDef::default(), 1);
    for reason in
        [Reason::Aggro, Reason::Seen, Reason::Hit, Reason::Leash, Reason::Killed, Reason::Home]
    {
        assert!(first.time_of(reason) < 12.0);
    }
    assert!(first.entities().filter(|&e| first.status(e).unwrap().asleep).count() > 200);

    let simd = |level| (WorldDef { simd_level: Some(level), ..WorldDef::default() }, 2);
    let sleepless = (WorldDef { sleep: false, ..WorldDef::default() }, 8);
    for (def, threads) in simd_levels().into_iter().map(simd).chain([sleepless]) {
        let (other, other_hash) = outcome(&def, threads);
        let difference = first.log.iter().zip(&other.log).find(|(a, b)| a != b);
        assert_eq!(difference, None, "{def:?}");
        assert_eq!((other.log.len(), other_hash), (first.log.len(), hash), "{def:?}");
    }
}

/// Large enough that every stage cuts its work into several jobs.
#[test]
fn a_large_world_goes_on_exactly_after_a_restore_and_after_a_load() {
    let mut brawl = Brawl::new(&WorldDef::default());
    brawl.play(60);
    let (snapshot, save) = (brawl.arena.snapshot(), brawl.arena.save());
    let next_seconds = |world: &mut World| {
        let tick = |_| {
            world.step();
            (world.state_hash(), world.events().to_vec())
        };
        (0..60).map(tick).collect::<Vec<_>>()
    };
    let first = next_seconds(&mut brawl.arena);
    assert!(first.is_sorted_by(|a, b| a.0 != b.0));
    brawl.arena.restore(&snapshot);
    assert_same_ticks(&next_seconds(&mut brawl.arena), &first);
    brawl.arena.load(&save).unwrap();
    assert_same_ticks(&next_seconds(&mut brawl.arena), &first);
}
