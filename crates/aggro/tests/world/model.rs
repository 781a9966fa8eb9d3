//! Random calls, a third of them with bad values, against a plain reference. The reference knows
//! which calls must be refused, and works out health, sight and interest from the rules alone.

use std::collections::{BTreeMap, BTreeSet};

use fastrand::Rng;

use crate::arena::*;
use crate::random::pick;

const HEALTH: f64 = 100.0;
const SIGHT_RANGE: f32 = 12.0;
const WATCH_RANGES: [f32; 2] = [9.0, 11.0];
const BAD: [f32; 5] = [f32::NAN, f32::INFINITY, f32::NEG_INFINITY, 1e30, -f32::MAX];

#[derive(Clone, Copy, Debug, PartialEq)]
struct Body {
    at: Vec3,
    facing: Vec3,
    layer: u32,
    health: f64,
    /// Its kind, and so its faction.
    side: usize,
}

#[derive(Clone, Default)]
struct Reference {
    bodies: BTreeMap<Entity, Body>,
    seen: BTreeSet<(Entity, Entity)>,
    watched: BTreeSet<(Entity, Entity)>,
    /// While shut, it parts the world at x = 0.
    is_door_open: bool,
}

impl Reference {
    fn pairs(
        &self,
        holds: impl Fn((Entity, Entity), Body, Body) -> bool,
    ) -> BTreeSet<(Entity, Entity)> {
        let all = self.bodies.iter().flat_map(|a| self.bodies.iter().map(move |b| (a, b)));
        let met = all.filter(|((a, one), (b, other))| a != b && one.layer == other.layer);
        let held = met.filter(|&((&a, &one), (&b, &other))| holds((a, b), one, other));
        held.map(|((&a, _), (&b, _))| (a, b)).collect()
    }

    /// The events of sight and interest that a step must give.
    fn step(&mut self) -> Vec<Event> {
        let seen = self.pairs(|_, who, target| {
            let offset = target.at - who.at;
            (who.side != target.side && who.health > 0.0)
                && (offset.length() <= SIGHT_RANGE && offset.dot(who.facing) > 0.0)
                && (self.is_door_open || (who.at.x < 0.0) == (target.at.x < 0.0))
        });
        let watched = self.pairs(|pair, who, target| {
            who.at.distance(target.at) <= WATCH_RANGES[usize::from(self.watched.contains(&pair))]
        });
        let mut events = Vec::new();
        events
            .extend(seen.difference(&self.seen).map(|&(who, target)| Event::Seen { who, target }));
        events
            .extend(self.seen.difference(&seen).map(|&(who, target)| Event::Lost { who, target }));
        events.extend(
            watched.difference(&self.watched).map(|&(who, target)| Event::Enter { who, target }),
        );
        events.extend(
            self.watched.difference(&watched).map(|&(who, target)| Event::Leave { who, target }),
        );
        (self.seen, self.watched) = (seen, watched);
        events
    }
}

struct Trial {
    world: World,
    reference: Reference,
    handles: Vec<Entity>,
    kinds: [KindId; 2],
    rng: Rng,
}

impl Trial {
    fn new(seed: u64) -> Self {
        let mut geometry = Geometry::new();
        let door = PartDef { door: true, .."door".into() };
        geometry.add_box(door, Vec3::ZERO, v(1e-4, 10.0, 100.0)).unwrap();
        let mut world = World::new(Level::new(geometry), &WorldDef::default()).unwrap();
        let kinds = ["red", "blue"].map(|side| {
            let def = KindDef {
                faction: Some(side.into()),
                body_points: Some(vec![1.6]),
                sight: Some(SightDef { fov: 180.0, ..SightDef::new(SIGHT_RANGE) }),
                interest: Some(InterestDef {
                    range: WATCH_RANGES[0],
                    leave_range: Some(WATCH_RANGES[1]),
                }),
                ..KindDef::default()
            };
            world.add_kind(side, &def).unwrap()
        });
        let handles = vec![Entity::from_bits(u64::MAX).unwrap()];
        Self { world, reference: Reference::default(), handles, kinds, rng: Rng::with_seed(seed) }
    }

    /// A vector on the ground plane, and whether it has been left a good one.
    fn vector(&mut self, bad: &[f32]) -> (Vec3, bool) {
        let mut vector = v(self.rng.f32() - 0.5, 0.0, self.rng.f32() - 0.5) * 30.0;
        let is_good = self.rng.u8(..6) > 0;
        if !is_good {
            vector[self.rng.usize(..3)] = pick(&mut self.rng, bad);
        }
        (vector, is_good)
    }

    /// Makes one call of both. Returns what the world said, and whether it should have agreed.
    fn call(&mut self) -> (Result<(), Error>, bool) {
        let recent = &self.handles[self.handles.len().saturating_sub(30)..];
        let [who, other] = [(); 2].map(|()| pick(&mut self.rng, recent));
        let ((at, is_place), (facing, is_facing)) = (self.vector(&BAD), self.vector(&BAD[..3]));
        let (layer, side) = (self.rng.u32(..5) / 4 * u32::MAX, self.rng.usize(..2));
        let amount =
            pick(&mut self.rng, &[0.0, 30.0, 70.0, 1e9, -1.0, f64::NAN, f64::INFINITY, 1e300]);
        let is_amount = (0.0..1e15).contains(&amount);
        let (world, bodies) = (&mut self.world, &mut self.reference.bodies);
        let source = bodies.get(&other).copied();
        let mut change = |is_valid: bool, change: &dyn Fn(&mut Body)| {
            bodies.get_mut(&who).filter(|_| is_valid).map(change).is_some()
        };
        let mut affect = |health: &dyn Fn(f64) -> f64| {
            change(is_amount && source.is_some(), &|body| {
                if body.health > 0.0 && source.is_some_and(|source| source.layer == body.layer) {
                    body.health = health(body.health).clamp(0.0, HEALTH);
                }
            })
        };
        match self.rng.u8(..12) {
            0 => (world.hit(other, who, amount), affect(&|health| health - amount)),
            1 => {
                (world.apply(other, who, &Effect::Heal(amount)), affect(&|health| health + amount))
            }
            2 => (world.teleport(who, at), change(is_place, &|body| body.at = at)),
            3 => (world.set_facing(who, facing), change(is_facing, &|body| body.facing = facing)),
            4 => (world.set_layer(who, layer), change(true, &|body| body.layer = layer)),
            5 | 6 => {
                let pose = |body: &mut Body| (body.at, body.facing) = (at, facing);
                (world.set_pose(who, at, facing), change(is_place && is_facing, &pose))
            }
            7 => (world.remove(who), bodies.remove(&who).is_some()),
            8 => {
                let name = pick(&mut self.rng, &["door", "", "no door"]);
                self.reference.is_door_open ^= name == "door";
                (world.set_door(name, self.reference.is_door_open), name == "door")
            }
            9 => {
                let noise = Noise { maker: Some(who), ..Noise::new(at, amount as f32) };
                (
                    world.make_noise(&noise),
                    change(is_place && (0.0..1e5).contains(&amount), &|_| {}),
                )
            }
            _ => {
                let spawned =
                    world.spawn(&SpawnDef { facing, layer, ..SpawnDef::new(self.kinds[side], at) });
                let added = spawned.map(|new| {
                    assert!(!self.handles.contains(&new));
                    bodies.insert(new, Body { at, facing, layer, health: HEALTH, side });
                    self.handles.push(new);
                });
                (added, is_place && is_facing)
            }
        }
    }

    fn step(&mut self) -> usize {
        self.world.step();
        let is_of_senses = |event: &&Event| {
            matches!(
                event,
                Event::Seen { .. } | Event::Lost { .. } | Event::Enter { .. } | Event::Leave { .. }
            )
        };
        let (mut ours, expected) =
            (self.world.events().iter().filter(is_of_senses), self.reference.step());
        assert_eq!(ours.clone().count(), expected.len());
        assert_eq!(ours.find(|event| !expected.contains(event)), None);
        assert!(self.world.entities().eq(self.reference.bodies.keys().copied()));
        for (&who, body) in &self.reference.bodies {
            let Status { position, facing, layer, health, dead, .. } =
                self.world.status(who).unwrap();
            assert_eq!(
                (position, layer, health, dead),
                (body.at, body.layer, body.health, body.health == 0.0)
            );
            assert!(facing.abs_diff_eq(body.facing.normalize(), 1e-6));
        }
        expected.len()
    }
}

#[test]
fn random_calls_agree_with_a_plain_reference() {
    let (mut refusals, mut events) = (0, 0);
    for seed in 0..30 {
        println!("seed {seed}");
        let mut trial = Trial::new(seed);
        let mut past = None;
        for _ in 0..1000 {
            let (outcome, is_valid) = trial.call();
            assert_eq!(outcome.is_ok(), is_valid, "{outcome:?}");
            refusals += usize::from(!is_valid);
            match trial.rng.u8(..100) {
                0 => {
                    past =
                        Some((trial.world.save(), trial.reference.clone(), trial.handles.clone()))
                }
                1 => {
                    let Some((save, reference, handles)) = past.clone() else { continue };
                    trial.world.load(&save).unwrap();
                    (trial.reference, trial.handles) = (reference, handles);
                }
                2..30 => events += trial.step(),
                _ => {}
            }
        }
    }
    assert!(refusals > 5000 && events > 5000, "{refusals} refusals and {events} events");
}
