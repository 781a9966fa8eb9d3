//! How the fight of [`common::fight`] scales: up, down, over threads, and beside sleepers.

use aggro::{Event, Geometry, SpawnDef, Vec3, World};
use common::{Players, Row, Timings, fight, fight_in};

use crate::{TIMED_TICKS, WARM_UP_TICKS, bytes_in_use};

/// Rivals take turns of this many ticks.
const TURN: u32 = 30;

/// A fight that is past its opening, with the times of its steps.
pub struct Fight {
    pub world: World,
    players: Players,
    pool: rayon::ThreadPool,
    timings: Timings,
    /// What the world took beyond its level, once warm.
    bytes: usize,
    blows: usize,
}

impl Fight {
    pub fn new(threads: usize, (world, players): (World, Players)) -> Self {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        // A clone shares the level, so all that it takes is the world's own.
        let before = bytes_in_use();
        let own = world.clone();
        let timings = Timings::default();
        let mut fight = Self { world: own, players, pool, timings, bytes: 0, blows: 0 };
        fight.play(WARM_UP_TICKS);
        Self { timings: Timings::default(), bytes: bytes_in_use() - before, blows: 0, ..fight }
    }

    /// Times the host's calls and the step together.
    pub fn play(&mut self, ticks: u32) {
        let Self { world, players, pool, timings, blows, .. } = self;
        pool.install(|| {
            for _ in 0..ticks {
                timings.time(|| {
                    players.walk(world);
                    world.step();
                });
                *blows += world.events().iter().filter(|e| matches!(e, Event::Hit { .. })).count();
            }
        });
    }

    fn milliseconds(&self, percent: usize) -> f64 {
        assert!(self.blows > 0, "nobody fought");
        self.timings.percentile(percent) * 1e3
    }
}

fn in_turns<const N: usize>(mut fights: [Fight; N]) -> [Fight; N] {
    (0..TIMED_TICKS / TURN).for_each(|_| fights.iter_mut().for_each(|fight| fight.play(TURN)));
    fights
}

/// Ten towns on two threads, against the same on one, and against one town.
pub fn ten_towns() -> Row {
    let large = fight_in(10, 1000, Geometry::new());
    let fights = [(2, large.clone()), (1, large), (1, fight())];
    let [two, one, small] = in_turns(fights.map(|(threads, fight)| Fight::new(threads, fight)));
    assert_eq!(two.world.state_hash(), one.world.state_hash());
    let note = format!(
        "99th percentile {:.1} ms; {:.2}x one thread; {:.1}x the time and {:.1}x the memory of one town; {} bytes an entity",
        two.milliseconds(99),
        one.milliseconds(50) / two.milliseconds(50),
        one.milliseconds(50) / small.milliseconds(50),
        one.bytes as f64 / small.bytes as f64,
        one.bytes / one.world.entity_count(),
    );
    Row::alone("ms", two.milliseconds(50), note)
}

/// The fight with a million more of its monsters asleep, 3 m apart on a plain beside the town.
pub fn sleepers() -> Row {
    const SIDE: usize = 1000;
    let (mut plain, center) = (Geometry::new(), Vec3::X * -2000.0);
    plain.add_box("plain", center - Vec3::Y * 0.5, Vec3::new(3100.0, 1.0, 3100.0)).unwrap();
    let (mut world, players) = fight_in(1, 1000, plain);
    let without = Fight::new(1, (world.clone(), players.clone()));
    let kind = world.find_kind("monster").unwrap();
    let mut spawning = Timings::default();
    spawning.time(|| {
        for index in 0..SIDE * SIDE {
            let offset =
                Vec3::new((index % SIDE) as f32 - 500.0, 0.0, (index / SIDE) as f32 - 500.0);
            world.spawn(&SpawnDef::new(kind, center + offset * 3.0)).unwrap();
        }
    });
    spawning.time(|| world.step());
    let [with, without] = in_turns([Fight::new(1, (world, players)), without]);
    let is_asleep = |&who: &_| with.world.status(who).unwrap().asleep;
    assert!(with.world.entities().filter(is_asleep).count() >= SIDE * SIDE);
    let note = format!(
        "{:+.1}% on the same fight without them; {} bytes each; {:.0} ms to spawn them and step once",
        (with.milliseconds(50) / without.milliseconds(50) - 1.0) * 100.0,
        (with.bytes - without.bytes) / (SIDE * SIDE),
        (spawning.percentile(0) + spawning.percentile(50)) * 1e3,
    );
    Row::alone("ms", with.milliseconds(50), note)
}

/// 50 monsters and 5 players.
pub fn small() -> Row {
    let [fight] = in_turns([Fight::new(2, fight_in(1, 5, Geometry::new()))]);
    let note = format!("99th percentile {:.1} µs", fight.milliseconds(99) * 1e3);
    Row::alone("µs", fight.milliseconds(50) * 1e3, note)
}
