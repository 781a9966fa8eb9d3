//! Random worlds, against a plain model that tests every pair.

use std::collections::{BTreeMap, BTreeSet};

use aggro_senses::{Factions, Profile};
use aggro_space::{Blocks, Line, LineTest, simd_levels};
use fastrand::Rng;
use glam::vec3;

use super::*;

#[derive(Clone, Copy)]
struct Body {
    kind: usize,
    layer: u32,
    position: Vec3,
    facing: Vec3,
    is_blind: bool,
}

struct Model {
    rng: Rng,
    center: Vec3,
    side: f32,
    sight: Sight,
    kinds: Vec<(ProfileDef, Profile)>,
    factions: Factions,
    bodies: Vec<Option<Body>>,
    seen: BTreeSet<(u32, u32)>,
    /// The last tick in which each faction saw each body that is revealed to it.
    revealed: BTreeMap<(u32, u8), u32>,
}

fn scatter(rng: &mut Rng, side: f32) -> Vec3 {
    (vec3(rng.f32(), rng.f32(), rng.f32()) - 0.5) * vec3(side, side.min(3.0), side)
}

fn random_kind(rng: &mut Rng) -> ProfileDef {
    let (range, fov) = (2.0 + rng.f32().powi(2) * 40.0, (rng.f32() * 400.0).min(360.0));
    let view = View {
        lose_range: range + rng.f32() * 3.0,
        lose_fov: (fov + rng.f32() * 30.0).min(360.0),
        near_range: (rng.f32() * 8.0 - 4.0).max(0.0),
        eye_height: rng.f32() * 3.0,
        ..View::new(range, fov)
    };
    ProfileDef {
        faction: rng.u8(..3),
        view: (rng.f32() < 0.8).then_some(view),
        body_points: (0..rng.usize(1..=8)).map(|_| rng.f32() * 3.0).collect(),
        hide_ticks: rng.u32(..6),
    }
}

impl Model {
    fn new(seed: u64, ids: usize, center: Vec3, side: f32) -> Self {
        let (mut rng, mut sight) = (Rng::with_seed(seed), Sight::new());
        let defs = (0..8).map(|_| random_kind(&mut rng));
        let kinds = defs.map(|def| (def.clone(), sight.add_profile(&def).unwrap())).collect();
        let (factions, seen, revealed) = Default::default();
        Self { rng, center, side, sight, kinds, factions, bodies: vec![None; ids], seen, revealed }
    }

    fn change(&mut self, id: u32) {
        let Self { rng, sight, .. } = self;
        let anywhere = self.center + scatter(rng, self.side);
        let facing = scatter(rng, 2.0) * vec3(1.0, [0.0, 1.0][rng.usize(..2)], 1.0);
        let Some(body) = &mut self.bodies[id as usize] else {
            let kind = rng.usize(..self.kinds.len());
            let body = Body { kind, layer: 0, position: anywhere, facing, is_blind: false };
            self.bodies[id as usize] = Some(body);
            return sight.insert(id, self.kinds[kind].1, 0, anywhere, facing).unwrap();
        };
        match rng.u32(..40) {
            0 => return self.remove(id),
            1 => body.layer = rng.u32(..4) / 3 * u32::MAX,
            2 => body.is_blind = rng.u32(..3) == 0,
            3 => body.position = anywhere,
            4..10 => body.facing = facing,
            _ => body.position += scatter(rng, 1.0) + body.facing.with_y(0.0),
        }
        sight.set_pose(id, body.position, body.facing).unwrap();
        sight.set_layer(id, body.layer).unwrap();
        sight.set_blind(id, body.is_blind).unwrap();
    }

    fn remove(&mut self, id: u32) {
        self.sight.remove(id).unwrap();
        self.bodies[id as usize] = None;
        self.seen.retain(|&(observer, target)| observer != id && target != id);
        self.revealed.retain(|&(body, _), _| body != id);
    }

    fn def(&self, id: u32) -> &ProfileDef {
        &self.kinds[self.bodies[id as usize].unwrap().kind].0
    }

    fn sees(&self, (observer, target): (u32, u32), walls: &RayTree) -> Option<bool> {
        let (a, b) = (self.bodies[observer as usize]?, self.bodies[target as usize]?);
        let view = self.def(observer).view.filter(|_| !a.is_blind && a.layer == b.layer)?;
        let (range, fov) = match self.seen.contains(&(observer, target)) {
            true => (view.lose_range, view.lose_fov),
            false => (view.range, view.fov),
        };
        let in_view = |&height: &f32| {
            let (from, to) =
                (a.position + Vec3::Y * view.eye_height, b.position + Vec3::Y * height);
            let offset = (to - from).as_dvec3();
            let angle = || offset.normalize().dot(a.facing.as_dvec3().normalize()).acos();
            offset.length() <= range.into()
                && (offset.length() <= view.near_range.into()
                    || angle().to_degrees() * 2.0 <= fov.into())
                && walls.first_hit(Line { from, to }, Blocks::SIGHT).is_none()
        };
        let is_enemy =
            self.factions.are_hostile(self.def(observer).faction, self.def(target).faction);
        Some(is_enemy && self.def(target).body_points.iter().any(in_view))
    }

    fn update(&mut self, tick: u32, walls: &RayTree) {
        let ids = self.bodies.len() as u32;
        let pairs = (0..ids).flat_map(|observer| (0..ids).map(move |target| (observer, target)));
        self.seen = pairs.filter(|&pair| self.sees(pair, walls) == Some(true)).collect();
        let mut revealed = std::mem::take(&mut self.revealed);
        revealed.extend(self.seen.iter().map(|&(by, body)| ((body, self.def(by).faction), tick)));
        revealed.retain(|&(body, _), last| tick - *last < self.def(body).hide_ticks.max(1));
        self.revealed = revealed;
        self.sight.update(walls);
    }

    fn check_queries(&mut self, walls: &RayTree) {
        let observer = self.rng.u32(..self.bodies.len() as u32);
        let targets = self.seen.range((observer, 0)..(observer + 1, 0)).map(|pair| pair.1);
        assert!(self.sight.targets_of(observer).eq(targets));
        for target in 0..self.bodies.len() as u32 {
            let is_seen = self.seen.contains(&(observer, target));
            assert_eq!(self.sight.sees(observer, target), is_seen);
            assert_eq!(self.sight.is_revealed(target, 1), self.revealed.contains_key(&(target, 1)));
            let explanation = self.sight.explain(observer, target, walls);
            assert_eq!(explanation.is_ok_and(|why| why.is_seen()), is_seen);
            assert_eq!(self.sight.exposure(observer, target, walls).unwrap_or(0.0) > 0.0, is_seen);
        }
    }

    /// Plays the world, checks every tick, and returns all events.
    fn play(mut self, ticks: u32, movers: u32) -> Vec<SightEvent> {
        let boxes =
            (0..60).map(|_| (self.center + scatter(&mut self.rng, self.side), Vec3::splat(4.0)));
        let walls = walls(&boxes.collect::<Vec<_>>());
        let ids = self.bodies.len() as u32;
        (0..ids).for_each(|id| self.change(id));
        let (mut seen, mut revealed, mut story) = (BTreeSet::new(), BTreeSet::new(), Vec::new());
        for tick in 0..ticks {
            for id in (0..2 * movers).map(|i| i % movers).chain([self.rng.u32(..ids)]) {
                self.change(id);
            }
            if tick % 50 == 7 {
                self.factions.set_allied(self.rng.u8(..3), self.rng.u8(..3), tick % 100 == 7);
                self.sight = self.sight.clone();
                self.sight.set_factions(&self.factions);
            }
            self.update(tick, &walls);
            for &event in self.sight.events() {
                let alternates = match event {
                    SightEvent::Seen { observer, target } => seen.insert((observer, target)),
                    SightEvent::Lost { observer, target } => seen.remove(&(observer, target)),
                    SightEvent::Revealed { body, faction } => revealed.insert((body, faction)),
                    SightEvent::Hidden { body, faction } => revealed.remove(&(body, faction)),
                    _ => panic!("{event:?} has no model"),
                };
                assert!(alternates, "{event:?} in tick {tick}");
                story.push(event);
            }
            assert_eq!(seen, self.seen, "tick {tick}");
            assert!(revealed.iter().eq(self.revealed.keys()), "tick {tick}");
            self.check_queries(&walls);
        }

        story
    }
}

#[test]
fn sparse_worlds_that_mostly_sleep_equal_brute_force() {
    let stories = (0..12).flat_map(|seed| {
        let center = [Vec3::ZERO, vec3(-5000.0, 80.0, 5000.0)][seed as usize % 2];
        Model::new(seed, 100, center, 220.0).play(400, 12)
    });
    assert!(stories.count() > 10_000, "too little happened");
}

#[test]
fn dense_worlds_equal_brute_force_with_the_same_events_at_every_simd_level_and_thread_count() {
    for seed in 0..3 {
        let levels = simd_levels();
        let settings =
            levels.iter().map(|&level| (level, 1)).chain([(levels[0], 2), (levels[0], 8)]);
        let stories = settings.map(|(level, threads)| {
            let mut model = Model::new(seed, 400, Vec3::ZERO, 90.0);
            model.sight.set_simd_level(level);
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
            pool.install(|| model.play(10, 300))
        });
        let stories: Vec<_> = stories.collect();
        assert!(stories.iter().all(|story| story.len() > 1000 && *story == stories[0]));
    }
}
