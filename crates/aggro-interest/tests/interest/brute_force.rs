//! Random calls give the same events and lists as a model that tests every pair.

use std::collections::BTreeSet;

use aggro_interest::{Change, Interest, InterestEvent, Vec3, Watch};
use aggro_space::simd_levels;
use fastrand::Rng;

#[derive(Clone, Copy)]
struct Entity {
    at: Vec3,
    layer: u32,
    watch: Option<Watch>,
    /// Tells apart the entities that have had one id.
    birth: u64,
}

/// The watcher's id, the subject's, and their births.
type Pair = (u32, u32, u64, u64);

struct Scenario {
    rng: Rng,
    center: Vec3,
    side: f32,
    step: f32,
    layers: u32,
    /// Whole coordinates put many pairs exactly on a circle.
    on_lattice: bool,
    watches: Vec<Option<Watch>>,
    entities: Vec<Option<Entity>>,
    seen: BTreeSet<Pair>,
    interest: Interest,
}

impl Scenario {
    fn new(seed: u64, count: usize) -> Self {
        let mut rng = Rng::with_seed(seed);
        let banded = |range, leave_range| Some(Watch { range, leave_range });
        let plain = |range| Some(Watch::new(range));
        let watches = match seed % 6 {
            0 => vec![plain(10.0)],
            1 => vec![banded(10.0, 13.0)],
            2 => vec![None, None, plain(5.0)],
            3 => vec![None, plain(0.0), banded(0.0, 5.0), plain(13.0), banded(25.0, 2000.0)],
            4 => vec![plain(5.0), plain(10.0), plain(1e5)],
            _ => (4..20).map(|range| banded(range as f32, range as f32 * 1.3)).collect(),
        };
        Self {
            center: Vec3::new(1.0, 0.0, -1.0) * rng.choice([0.0, 0.0, 1340.0, 9e5]).unwrap(),
            side: (count as f32).sqrt() * rng.choice([0.5, 4.0, 8.0]).unwrap(),
            step: rng.choice([0.3, 2.0, 9.0]).unwrap(),
            layers: rng.choice([1, 1, 3]).unwrap(),
            on_lattice: rng.bool(),
            rng,
            watches,
            entities: vec![None; count],
            seen: BTreeSet::new(),
            interest: Interest::new(),
        }
    }

    fn near(&mut self, center: Vec3, side: f32) -> Vec3 {
        let at = center + (Vec3::new(self.rng.f32(), self.rng.f32(), self.rng.f32()) - 0.5) * side;
        if self.on_lattice { at.round() } else { at }
    }

    fn newcomer(&mut self) -> Entity {
        Entity {
            at: self.near(self.center, self.side),
            layer: self.rng.u32(..self.layers).wrapping_neg(),
            watch: self.watches[self.rng.usize(..self.watches.len())],
            birth: self.rng.u64(..),
        }
    }

    /// Spawns, removes, teleports, or changes a layer or a watch.
    fn upset(&mut self, id: u32) {
        let new = self.newcomer();
        let slot = &mut self.entities[id as usize];
        match (slot.as_mut(), self.rng.u32(..4)) {
            (None, _) => {
                *slot = Some(new);
                self.interest.insert(id, new.at, new.layer, new.watch)
            }
            (Some(_), 0) => {
                *slot = None;
                self.interest.remove(id)
            }
            (Some(entity), 1) => {
                entity.at = new.at;
                self.interest.set_position(id, new.at)
            }
            (Some(entity), 2) => {
                entity.layer = new.layer;
                self.interest.set_layer(id, new.layer)
            }
            (Some(entity), _) => {
                entity.watch = new.watch;
                self.interest.set_watch(id, new.watch)
            }
        }
        .unwrap();
    }

    fn stir(&mut self) {
        let moving = self.rng.choice([0.0, 0.02, 0.02, 0.1, 0.1, 0.5, 1.0]).unwrap();
        let upset = self.rng.choice([0.0, 0.01, 0.01, 0.05, 0.6]).unwrap();
        for id in 0..self.entities.len() as u32 {
            match self.entities[id as usize] {
                Some(entity) if self.rng.f32() < moving => {
                    let at = self.near(entity.at, 2.0 * self.step);
                    self.entities[id as usize] = Some(Entity { at, ..entity });
                    self.interest.set_position(id, at).unwrap();
                }
                None if self.rng.f32() < moving => self.upset(id),
                _ => {}
            }
            while self.rng.f32() < upset {
                self.upset(id);
            }
        }
    }

    fn brute_force(&self) -> BTreeSet<Pair> {
        let present = || (0..).zip(&self.entities).filter_map(|(id, e)| Some((id, e.as_ref()?)));
        let mut seen = Vec::new();
        for (w, watcher) in present() {
            let Some(Watch { range, leave_range }) = watcher.watch else { continue };
            for (s, subject) in present().filter(|(s, e)| *s != w && e.layer == watcher.layer) {
                let (offset, pair) =
                    (subject.at - watcher.at, (w, s, watcher.birth, subject.birth));
                let within =
                    |range: f32| offset.x * offset.x + offset.z * offset.z <= range * range;
                if within(range) || within(leave_range) && self.seen.contains(&pair) {
                    seen.push(pair);
                }
            }
        }
        seen.into_iter().collect()
    }

    fn check_events(&mut self) {
        let seen = self.brute_force();
        let event =
            |change| move |pair: &Pair| InterestEvent { watcher: pair.0, subject: pair.1, change };
        let leaves = self.seen.difference(&seen).map(event(Change::Leave));
        let mut expected: Vec<_> =
            leaves.chain(seen.difference(&self.seen).map(event(Change::Enter))).collect();
        let mut found = self.interest.events().to_vec();
        // The sort is stable, so the order of each pair's events is compared too.
        for events in [&mut expected, &mut found] {
            events.sort_by_key(|event| (event.watcher, event.subject));
        }
        assert_eq!(found, expected);
        self.seen = seen;
    }

    fn check_lists(&mut self) {
        for _ in 0..4 {
            let id = self.rng.u32(..=self.entities.len() as u32);
            let mut subjects: Vec<_> = self.interest.subjects_of(id).collect();
            let mut watchers: Vec<_> = self.interest.watchers_of(id).collect();
            subjects.sort_unstable();
            watchers.sort_unstable();
            assert!(self.seen.iter().filter(|pair| pair.0 == id).map(|pair| pair.1).eq(subjects));
            assert!(self.seen.iter().filter(|pair| pair.1 == id).map(|pair| pair.0).eq(watchers));
        }
    }

    fn run(mut self, ticks: usize) {
        for _ in 0..ticks {
            self.stir();
            self.check_lists();
            self.interest.update();
            self.check_events();
        }
    }
}

#[test]
fn small_worlds_equal_brute_force_at_every_simd_level() {
    for (index, level) in (0..).zip(simd_levels()) {
        for seed in index * 42..(index + 1) * 42 {
            let mut scenario = Scenario::new(seed, [3, 12, 40, 40, 70][seed as usize % 5]);
            scenario.interest.set_simd_level(level);
            scenario.run(50);
        }
    }
}

#[test]
fn large_worlds_equal_brute_force() {
    for seed in [0, 1, 2, 5] {
        Scenario { side: 250.0, ..Scenario::new(seed, 1300) }.run(30);
    }
}

#[test]
fn crowds_that_march_in_straight_lines_equal_brute_force() {
    for seed in 0..36 {
        let mut scenario = Scenario { side: 70.0, on_lattice: false, ..Scenario::new(seed, 150) };
        (0..150).for_each(|id| scenario.upset(id));
        let pace = [0.1, 0.3, 0.6][seed as usize / 12];
        for tick in 0..40 {
            for (id, entity) in (0..).zip(&mut scenario.entities) {
                let Some(entity) = entity else { continue };
                entity.at += [Vec3::X, Vec3::NEG_X, Vec3::Z, Vec3::NEG_Z][id as usize % 4] * pace;
                scenario.interest.set_position(id, entity.at).unwrap();
            }
            scenario.upset(tick % 7);
            scenario.check_lists();
            scenario.interest.update();
            scenario.check_events();
        }
    }
}

#[test]
fn order_is_the_same_at_any_thread_count_and_simd_level_and_in_a_clone() {
    let story = |seed, threads, level| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        let mut scenario = Scenario { side: 400.0, ..Scenario::new(seed, 3000) };
        scenario.interest.set_simd_level(level);
        let mut events = Vec::new();
        for _ in 0..15 {
            scenario.stir();
            if threads > 1 {
                scenario.interest = scenario.interest.clone();
            }
            pool.install(|| scenario.interest.update());
            events.extend_from_slice(scenario.interest.events());
        }
        events
    };
    for seed in [0, 5] {
        let expected = story(seed, 1, simd_levels()[0]);
        assert!(expected.len() > 10_000);
        for (level, threads) in simd_levels().into_iter().zip(2..) {
            assert!(story(seed, threads, level) == expected);
        }
    }
}
