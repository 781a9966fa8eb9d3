//! A small level with a host that logs events.

use std::ops::{Deref, DerefMut};

pub use aggro::*;

pub fn v(x: f32, y: f32, z: f32) -> Vec3 {
    Vec3::new(x, y, z)
}

pub fn zombie() -> KindDef {
    let (brain, attack) = (Some(BrainDef::default()), Some(AttackDef::default()));
    KindDef { brain, attack, ..KindDef::default() }
}

pub fn zombie_with(change: impl FnOnce(&mut BrainDef, &mut AttackDef)) -> KindDef {
    let mut kind = zombie();
    change(kind.brain.as_mut().unwrap(), kind.attack.as_mut().unwrap());
    kind
}

pub fn hero() -> KindDef {
    KindDef { health: 1e6, ..KindDef::default() }
}

/// A floor of 80 m with boxes on it, each given by its centre, its size and what it blocks.
pub fn level(boxes: &[(Vec3, Vec3, Blocks)]) -> Level {
    let mut geometry = Geometry::new();
    geometry.add_floor(80.0, 80.0).unwrap();
    for &(center, size, blocks) in boxes {
        geometry.add_box(PartDef { blocks, .."wall".into() }, center, size).unwrap();
    }
    Level::new(geometry)
}

pub struct Arena {
    pub world: World,
    /// Every event so far, with its time.
    pub log: Vec<(f64, Event)>,
    kinds: Vec<(KindDef, KindId)>,
}

impl Arena {
    pub fn open() -> Self {
        Self::with_boxes(&[])
    }

    pub fn with_boxes(boxes: &[(Vec3, Vec3, Blocks)]) -> Self {
        Self::new(level(boxes), &WorldDef::default())
    }

    pub fn at_rate(tick_rate: u32) -> Self {
        Self::new(level(&[]), &WorldDef { tick_rate, ..WorldDef::default() })
    }

    pub fn new(level: Level, def: &WorldDef) -> Self {
        Self { world: World::new(level, def).unwrap(), log: Vec::new(), kinds: Vec::new() }
    }

    pub fn kind(&mut self, def: &KindDef) -> KindId {
        if let Some((_, kind)) = self.kinds.iter().find(|(known, _)| known == def) {
            return *kind;
        }
        let kind = self.world.add_kind(&format!("kind{}", self.kinds.len()), def).unwrap();
        self.kinds.push((def.clone(), kind));
        kind
    }

    pub fn add(&mut self, def: &KindDef, position: Vec3) -> Entity {
        let kind = self.kind(def);
        self.world.spawn(&SpawnDef::new(kind, position)).unwrap()
    }

    /// A monster at the origin, and a hero.
    pub fn duel(&mut self, monster: &KindDef, hero_at: Vec3) -> (Entity, Entity) {
        (self.add(monster, Vec3::ZERO), self.add(&hero(), hero_at))
    }

    pub fn time(&self) -> f64 {
        self.ticks() as f64 / f64::from(self.tick_rate())
    }

    pub fn tick(&mut self) {
        let time = self.time();
        self.world.step();
        self.log.extend(self.world.events().iter().map(|&event| (time, event)));
    }

    pub fn run(&mut self, seconds: f64) {
        self.run_with(seconds, |_| {});
    }

    /// Calls `host` before each tick.
    pub fn run_with(&mut self, seconds: f64, mut host: impl FnMut(&mut Self)) {
        for _ in 0..(seconds * f64::from(self.tick_rate())).round() as u32 {
            host(self);
            self.tick();
        }
    }

    #[track_caller]
    pub fn run_until(&mut self, who: Entity, state: State) {
        let deadline = self.time() + 60.0;
        while self.state(who) != state {
            assert!(self.time() < deadline, "never {state}: {:?}", self.reasons(who));
            self.tick();
        }
    }

    /// Walks a body in a straight line.
    pub fn walk(&mut self, who: Entity, to: Vec3, speed: f32) {
        while self.at(who) != to {
            let next = self.at(who).move_towards(to, speed / self.tick_rate() as f32);
            self.set_position(who, next).unwrap();
            self.tick();
        }
    }

    pub fn at(&self, who: Entity) -> Vec3 {
        self.position(who).unwrap()
    }

    pub fn state(&self, who: Entity) -> State {
        self.status(who).unwrap().state.unwrap()
    }

    pub fn target(&self, who: Entity) -> Option<Entity> {
        self.status(who).unwrap().target
    }

    pub fn health(&self, who: Entity) -> f64 {
        self.status(who).unwrap().health
    }

    /// The reason of each change of state of `monster`.
    pub fn reasons(&self, monster: Entity) -> Vec<&'static str> {
        let reason = |&(_, event): &(f64, Event)| match event {
            Event::State { who, reason, .. } if who == monster => Some(reason.name()),
            _ => None,
        };
        self.log.iter().filter_map(reason).collect()
    }

    pub fn times(&self, matches: impl Fn(&Event) -> bool) -> Vec<f64> {
        self.log.iter().filter(|(_, event)| matches(event)).map(|&(time, _)| time).collect()
    }

    pub fn count(&self, event: Event) -> usize {
        self.times(|&other| other == event).len()
    }

    pub fn time_of(&self, wanted: Reason) -> f64 {
        self.times(|event| matches!(event, Event::State { reason, .. } if *reason == wanted))[0]
    }

    pub fn hit_times(&self, attacker: Entity) -> Vec<f64> {
        self.times(|event| matches!(event, Event::Hit { who, .. } if *who == attacker))
    }
}

impl Deref for Arena {
    type Target = World;

    fn deref(&self) -> &World {
        &self.world
    }
}

impl DerefMut for Arena {
    fn deref_mut(&mut self) -> &mut World {
        &mut self.world
    }
}

#[track_caller]
pub fn assert_near(value: f64, expected: f64, tolerance: f64) {
    assert!((value - expected).abs() <= tolerance, "{value} is not {expected} ± {tolerance}");
}
