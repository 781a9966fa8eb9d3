//! Entities that walk on a plane, tick by tick.

use std::f32::consts::{PI, TAU};

use aggro_interest::Watch;
use fastrand::Rng;
use glam::Vec2;

const RANGE: f32 = 30.0;
const NEIGHBOURS: f32 = 50.0;
const STEP: f32 = 0.15;
const TICK_RATE: usize = 30;
const HOT_RADIUS: f32 = 60.0;

#[derive(Clone, Copy)]
pub struct Entity {
    pub at: Vec2,
    pub watch: Watch,
}

/// The world at one tick.
#[derive(Clone, Default)]
pub struct Frame {
    /// By id.
    pub entities: Vec<Option<Entity>>,
    pub spawned: Vec<u32>,
    pub removed: Vec<u32>,
    /// Those with lower ids are watched, but do not watch.
    pub first_watcher: u32,
}

impl Frame {
    pub fn present(&self) -> impl Iterator<Item = (u32, Entity)> {
        (0..).zip(&self.entities).filter_map(|(id, entity)| Some((id, (*entity)?)))
    }

    pub fn newcomers(&self) -> impl Iterator<Item = (u32, Entity)> {
        self.spawned.iter().map(|&id| (id, self.entities[id as usize].expect("just spawned")))
    }
}

pub struct Plane {
    rng: Rng,
    side: f32,
    /// Ranges differ and have a band, and each second 1% spawn, leave or teleport.
    pub is_mixed: bool,
    velocities: Vec<Vec2>,
    free_ids: Vec<u32>,
    pub frame: Frame,
}

impl Plane {
    /// `count` entities, `hot` of which stand round one point.
    pub fn new(count: usize, hot: usize, is_mixed: bool) -> Self {
        let mut rng = Rng::with_seed(7);
        let side = (count as f32 * PI * RANGE * RANGE / NEIGHBOURS).sqrt();
        let velocities = (0..count).map(|_| Vec2::from_angle(rng.f32() * TAU) * STEP).collect();
        let mut plane =
            Self { rng, side, is_mixed, velocities, free_ids: Vec::new(), frame: Frame::default() };
        let mut entities: Vec<_> = (0..count).map(|_| plane.newcomer()).collect();
        for entity in &mut entities[..hot] {
            entity.at =
                Vec2::from_angle(plane.rng.f32() * TAU) * plane.rng.f32().sqrt() * HOT_RADIUS;
        }
        plane.rng.shuffle(&mut entities);
        plane.frame.entities = entities.into_iter().map(Some).collect();
        plane.frame.spawned = (0..count as u32).collect();
        plane
    }

    fn newcomer(&mut self) -> Entity {
        let at = (Vec2::new(self.rng.f32(), self.rng.f32()) - 0.5) * self.side;
        let range = 20.0 + 20.0 * self.rng.f32();
        let mixed = Watch { range, leave_range: range * 1.1 };
        Entity { at, watch: if self.is_mixed { mixed } else { Watch::new(RANGE) } }
    }

    pub fn advance(&mut self) -> Frame {
        for (entity, velocity) in self.frame.entities.iter_mut().zip(&self.velocities) {
            if let Some(entity) = entity {
                entity.at += velocity;
            }
        }
        self.frame.spawned.clear();
        self.frame.removed.clear();
        if self.is_mixed {
            self.churn();
        }
        self.frame.clone()
    }

    fn churn(&mut self) {
        let count = self.frame.entities.len();
        for id in std::mem::take(&mut self.free_ids) {
            self.frame.entities[id as usize] = Some(self.newcomer());
            self.frame.spawned.push(id);
        }
        for _ in 0..count / 100 / TICK_RATE / 3 {
            let (at, id) = (self.newcomer().at, self.rng.u32(..count as u32));
            if let Some(teleported) = &mut self.frame.entities[self.rng.usize(..count)] {
                teleported.at = at;
            }
            if !self.frame.spawned.contains(&id)
                && self.frame.entities[id as usize].take().is_some()
            {
                self.frame.removed.push(id);
            }
        }
        self.free_ids.clone_from(&self.frame.removed);
    }
}
