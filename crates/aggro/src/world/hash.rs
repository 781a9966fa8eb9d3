//! One number for the state of a world.

use aggro_space::Vec3;
use xxhash_rust::xxh3::Xxh3Default;

use super::World;
use crate::Entity;
use crate::brain::Mind;

/// Takes numbers in a fixed width and byte order, so that the hash is the same on every platform.
#[derive(Default)]
struct Digest(Xxh3Default);

impl Digest {
    fn add(&mut self, numbers: &[u64]) {
        numbers.iter().for_each(|number| self.0.update(&number.to_le_bytes()));
    }

    fn add_points(&mut self, points: &[Vec3]) {
        for point in points {
            self.add(&point.to_array().map(|axis| axis.to_bits().into()));
        }
    }

    fn add_mind(&mut self, mind: &Mind) {
        let waiting_since = mind.waiting_since.0;
        let target = mind.target.map_or(0, Entity::to_bits);
        self.add(&[mind.state as u64, target, waiting_since, mind.enemies.len() as u64]);
        self.add_points(&[mind.home.position, mind.post]);
        for enemy in &mind.enemies {
            self.add(&[enemy.entity.to_bits(), enemy.threat.to_bits()]);
        }
    }
}

impl World {
    /// A hash of the tick, of every entity's pose, health, mind and view, of the level's changes, and of the swings under
    /// way. The same calls give the same hash at any thread count and SIMD level.
    pub fn state_hash(&self) -> u64 {
        let mut digest = Digest::default();
        digest.add(&[self.clock.tick]);
        for entity in self.entities() {
            let (id, body) = (entity.id, &self.bodies[entity.id]);
            digest.add(&[
                entity.to_bits(),
                body.kind.0.into(),
                body.layer.into(),
                body.life as u64,
            ]);
            digest.add_points(&[body.position, body.facing]);
            digest
                .add(&[self.health[entity.index()].value().to_bits(), self.combat.ready_at(id).0]);
            self.sight.targets_of(id).for_each(|target| digest.add(&[target.into()]));
            self.brain.mind(id).into_iter().for_each(|mind| digest.add_mind(mind));
        }
        self.level.doors().for_each(|(_, is_open)| digest.add(&[is_open.into()]));
        self.level.obstacles().for_each(|(_, placed)| digest.add_points(placed.vertices()));
        for swing in self.combat.swings() {
            digest.add(&[swing.who.to_bits(), swing.target.to_bits(), swing.lands_at.0]);
        }
        digest.0.digest()
    }
}
