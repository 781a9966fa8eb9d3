//! One number for the state of a world.

use aggro_space::Vec3;
use xxhash_rust::xxh3::Xxh3Default;

use super::World;
use crate::Entity;
use crate::brain::Mind;

/// Takes numbers in a fixed width and byte order, so that the hash is the same on every platform.
#[derive(Default)]
struct Digest {
    hasher: Xxh3Default,
    /// The hasher is far faster on long runs.
    pending: Vec<u8>,
}

impl Digest {
    fn add<const N: usize>(&mut self, numbers: [u64; N]) {
        self.pending.extend(numbers.map(u64::to_le_bytes).as_flattened());
    }

    fn add_points(&mut self, points: &[Vec3]) {
        for point in points {
            self.pending.extend(point.to_array().map(f32::to_le_bytes).as_flattened());
        }
    }

    /// Kinds and skills count by name, since their numbers follow the order in which they were added.
    fn add_text(&mut self, text: &str) {
        self.pending.extend(text.as_bytes());
        self.pending.push(u8::MAX);
    }

    fn add_mind(&mut self, mind: &Mind) {
        let (target, awareness) = (mind.target.map_or(0, Entity::to_bits), mind.awareness().value);
        self.add_text(mind.state.name());
        self.add([target, mind.waiting_since.0, awareness.to_bits().into()]);
        self.add_points(&[mind.home.position, mind.post]);
        for enemy in &mind.enemies {
            self.add([enemy.entity.to_bits(), enemy.threat.to_bits(), enemy.last_contact.0]);
        }
    }

    fn flush(&mut self) {
        self.hasher.update(&self.pending);
        self.pending.clear();
    }
}

impl World {
    /// A hash of the tick, of the level's doors and obstacles, and of every entity's pose, health,
    /// mind, view, swings, skills and conditions. The same calls give the same hash at any thread
    /// count and SIMD level.
    pub fn state_hash(&self) -> u64 {
        let mut digest = Digest::default();
        digest.add([self.clock.tick, self.level.links().len() as u64]);
        for entity in self.entities() {
            self.hash_entity(entity, &mut digest);
            if digest.pending.len() > 4096 {
                digest.flush();
            }
        }
        self.level.doors().for_each(|(_, is_open)| digest.add([is_open.into()]));
        self.level.obstacles().for_each(|(_, placed)| digest.add_points(placed.vertices()));
        for swing in self.combat.swings() {
            digest.add([swing.who.to_bits(), swing.target.to_bits(), swing.lands_at.0]);
        }
        digest.flush();
        digest.hasher.digest()
    }

    fn hash_entity(&self, entity: Entity, digest: &mut Digest) {
        let (id, body) = (entity.id, &self.bodies[entity.id]);
        digest.add_text(&self.kinds[body.kind].name);
        digest.add([entity.to_bits(), body.layer.into(), body.life as u64, body.phases.into()]);
        digest.add_points(&[body.position, body.facing]);
        let (health, ready_at) = (self.health[entity.index()].value(), self.combat.ready_at(id));
        digest.add([health.to_bits(), ready_at.0, body.visibility.to_bits().into()]);
        self.sight.targets_of(id).for_each(|target| digest.add([target.into()]));
        self.brain.mind(id).into_iter().for_each(|mind| digest.add_mind(mind));
        self.conditions.of(id).iter().for_each(|condition| digest.add([condition.ends_at.0]));
        let Some(caster) = self.skills.casters.get(id) else { return };
        let cast = caster.cast.map(|cast| (cast.skill, cast.ends_at));
        for (skill, until) in caster.cooldowns.iter().copied().chain(cast) {
            digest.add_text(self.name_text(skill));
            digest.add([until.0]);
        }
    }
}
