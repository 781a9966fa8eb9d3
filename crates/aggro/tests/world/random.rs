//! A host that makes random calls on random kinds, in a level with doors and links.

use std::sync::LazyLock;

use fastrand::Rng;

use crate::arena::*;

pub const KINDS: [&str; 5] = ["a", "b", "c", "d", "e"];

pub fn pick<T: Clone>(rng: &mut Rng, options: &[T]) -> T {
    options[rng.usize(..options.len())].clone()
}

fn spot(rng: &mut Rng) -> Vec3 {
    v(rng.f32() - 0.5, 0.0, rng.f32() - 0.5) * pick(rng, &[0.0, 12.0, 70.0])
}

fn effect(rng: &mut Rng) -> Effect {
    let (amount, seconds) = (pick(rng, &[0.0, 15.0, 200.0]), pick(rng, &[0.0, 0.3, 2.0]));
    match rng.u8(..10) {
        0 => Effect::Heal(amount),
        1 => Effect::Stun(seconds),
        2 => Effect::Slow { factor: pick(rng, &[0.0, 0.5]), seconds },
        3 => Effect::DamageOverTime { damage: amount, interval: 0.3, seconds: 2.0 },
        4 => Effect::Taunt(seconds),
        5 => Effect::Threat(amount - 20.0),
        6 => Effect::Interrupt,
        7 => Effect::Summon { kind: pick(rng, &KINDS).into(), count: 2, most: 3 },
        8 => Effect::Host("host".into()),
        _ => Effect::Damage(amount),
    }
}

fn skill(rng: &mut Rng, name: &str) -> SkillDef {
    SkillDef {
        name: name.into(),
        target: pick(rng, &[Aim::Enemy, Aim::RandomEnemy, Aim::Ally, Aim::Caster]),
        cooldown: pick(rng, &[0.5, 3.0]),
        cast_time: pick(rng, &[0.0, 0.7]),
        interrupted_by: pick(
            rng,
            &[Interruption::Nothing, Interruption::Stun, Interruption::Damage],
        ),
        area: rng.bool().then(|| AreaDef { radius: 4.0, angle: rng.bool().then_some(90.0) }),
        effects: vec![effect(rng), effect(rng)],
        ..SkillDef::default()
    }
}

fn reactions(rng: &mut Rng) -> Vec<Reaction> {
    let all = [Reaction::Attack, Reaction::Attack, Reaction::Call, Reaction::Cover, Reaction::Flee];
    (0..rng.u8(..4)).map(|_| pick(rng, &all)).collect()
}

pub fn kind(rng: &mut Rng) -> KindDef {
    let brain = (rng.f32() < 0.8).then(|| BrainDef {
        aggro_range: pick(rng, &[0.0, 5.0]),
        leash_range: pick(rng, &[3.0, 20.0]),
        give_up: pick(rng, &[0.0, 2.0]),
        evade: rng.bool(),
        respawn: pick(rng, &[None, Some(0.0), Some(1.0)]),
        assist_range: pick(rng, &[0.0, 10.0]),
        memory: pick(rng, &[None, None, Some(0.0), Some(2.0)]),
        wander: pick(rng, &[0.0, 0.0, 4.0]),
        reactions: reactions(rng),
        reaction_time: 1.0,
        look_time: 1.0,
        ..BrainDef::default()
    });
    let respawns = brain.as_ref().is_some_and(|brain| brain.respawn.is_some());
    let reactions = brain.as_ref().map(|_| reactions(rng));
    let phase = PhaseDef { name: "hurt".into(), below: 0.5, reactions, ..PhaseDef::default() };
    KindDef {
        faction: Some(pick(rng, &["red", "green", "blue"]).into()),
        hide_delay: pick(rng, &[0.0, 0.3, 1.0]),
        speed: pick(rng, &[0.0, 3.0, 6.0]),
        radius: pick(rng, &[0.4, 0.4, 0.8]),
        corpse_time: (!respawns && rng.bool()).then_some(0.5),
        sight: rng.bool().then(|| SightDef {
            notice_time: pick(rng, &[0.0, 1.0]),
            calm_time: 1.0,
            ..SightDef::new(10.0)
        }),
        interest: rng.bool().then_some(InterestDef { range: 8.0, leave_range: Some(9.0) }),
        attack: (rng.f32() < 0.8).then(|| AttackDef {
            range: pick(rng, &[1.4, 8.0]),
            windup: 0.3,
            ..AttackDef::default()
        }),
        skills: ["x", "y"][..rng.usize(..3)].iter().map(|name| skill(rng, name)).collect(),
        phases: if rng.bool() { vec![phase] } else { vec![] },
        brain,
        ..KindDef::default()
    }
}

const DOORS: [&str; 3] = ["north", "middle", "south"];

/// Walls, three of which are doors, and a platform that only a ladder leads to.
pub static LEVEL: LazyLock<Level> = LazyLock::new(|| {
    let (mut rng, mut geometry) = (Rng::with_seed(1), Geometry::new());
    geometry.add_floor(80.0, 80.0).unwrap();
    for _ in 0..25 {
        let center = v(rng.f32() - 0.5, 0.0, rng.f32() - 0.5) * 50.0;
        geometry.add_box("wall", center, v(3.0, 5.0, 1.0)).unwrap();
    }
    for (door, z) in DOORS.into_iter().zip([-3.0, 1.5, 4.0]) {
        let door = PartDef { door: true, ..door.into() };
        geometry.add_box(door, v(-2.0, 1.0, z), v(5.0, 2.0, 0.2)).unwrap();
    }
    geometry.add_box("platform", v(5.0, 0.75, 0.0), v(4.0, 1.5, 4.0)).unwrap();
    let mut level = Level::new(geometry);
    for radius in [0.4, 0.8] {
        level.bake_for(&KindDef { radius, ..zombie() }).unwrap();
    }
    level
});

#[derive(Clone)]
pub struct Host {
    pub world: World,
    pub rng: Rng,
    known: Vec<Entity>,
    obstacles: Vec<Obstacle>,
    /// Whether it answers the line tests itself, with a wall along the Z axis.
    tests_lines: bool,
}

struct Screen;

impl LineTest for Screen {
    fn test(&self, lines: &[Line], _: Blocks, blocked: &mut [bool]) {
        for (line, blocked) in lines.iter().zip(blocked) {
            *blocked = (line.from.x < -1.0) != (line.to.x < -1.0);
        }
    }

    fn first_hit(&self, _: Line, _: Blocks) -> Option<LineHit> {
        None
    }
}

impl Host {
    pub fn new(def: &WorldDef) -> Self {
        let mut rng = Rng::with_seed(def.seed);
        let mut world = World::new(LEVEL.clone(), def).unwrap();
        world.set_kinds(KINDS.into_iter().zip(&KINDS.map(|_| kind(&mut rng)))).unwrap();
        let tests_lines = def.seed % 4 == 3;
        let mut host = Self { world, rng, known: Vec::new(), obstacles: Vec::new(), tests_lines };
        while host.known.len() < 12 {
            host.spawn().ok();
        }
        host
    }

    pub fn seeded(seed: u64) -> Self {
        Self::new(&WorldDef { seed, ..WorldDef::default() })
    }

    /// The calls of one tick. One that is refused must change nothing.
    pub fn meddle(&mut self) {
        for _ in 0..pick(&mut self.rng, &[0, 0, 0, 0, 0, 1, 3]) {
            let before = self.world.state_hash();
            assert!(self.call().is_ok() || self.world.state_hash() == before);
        }
    }

    pub fn step(&mut self) -> (u64, Vec<Event>) {
        if self.tests_lines {
            self.world.step_with(&Screen)
        } else {
            self.world.step()
        }
        (self.world.state_hash(), self.world.events().to_vec())
    }

    pub fn tick(&mut self) -> (u64, Vec<Event>) {
        self.meddle();
        self.step()
    }

    pub fn play(&mut self, ticks: usize) -> Vec<(u64, Vec<Event>)> {
        (0..ticks).map(|_| self.tick()).collect()
    }

    fn call(&mut self) -> Result<(), Error> {
        let Self { world, known, rng, .. } = self;
        let recent = &known[known.len().saturating_sub(40)..];
        let (who, other) = (pick(rng, recent), pick(rng, recent));
        match rng.u8(..24) {
            0..3 if world.entity_count() < 30 => self.spawn(),
            3 => world.remove(who),
            4 => world.teleport(who, spot(rng)),
            5 => world.set_layer(who, rng.u32(..5) / 4),
            6 => world.revive(who),
            7 => world.swing(who, other).map(drop),
            8 => world.cast(who, "x", other),
            9 => world.make_noise(&Noise {
                maker: rng.bool().then_some(who),
                ..Noise::new(spot(rng), 12.0)
            }),
            10 => world.set_visibility(who, pick(rng, &[0.0, 0.5, 1.0])),
            11 => world.set_body_points(who, rng.bool().then_some(&[0.5][..])),
            12 => {
                world.set_patrol(who, &[spot(rng), spot(rng)].map(Waypoint::new)[..rng.usize(..3)])
            }
            13 if rng.u8(..3) == 0 => {
                let follow = Command::Follow { target: other, within: 1.0 };
                let commands =
                    [Command::Stand, Command::WalkTo(spot(rng)), Command::Face(other), follow];
                world.command(who, pick(rng, &commands))
            }
            13 | 14 => world.hand_back(who),
            15 if rng.u8(..6) == 0 => world.set_kinds([(pick(rng, &KINDS), &kind(rng))]),
            16 => world.explain_monster(who, |_| String::new()).map(drop),
            17 if rng.u8(..6) == 0 => world.set_allied(
                world.status(who)?.faction,
                world.status(other)?.faction,
                rng.bool(),
            ),
            18 => world.set_pose(who, world.position(who)? + v(0.5, 0.0, 0.3), spot(rng)),
            19 => world.set_position(who, v(5.0, 1.5, 0.0)),
            20 | 21 => self.change_level(),
            _ => world.apply(who, other, &effect(rng)),
        }
    }

    fn change_level(&mut self) -> Result<(), Error> {
        let Self { world, obstacles, rng, .. } = self;
        let obstacle = pick(rng, &[obstacles.last(), obstacles.first(), None]).copied();
        match (rng.u8(..6), obstacle) {
            (0, Some(obstacle)) => world.move_obstacle(obstacle, spot(rng), spot(rng)),
            (1, Some(obstacle)) => world.remove_obstacle(obstacle),
            (0..3, _) => {
                let mut shape = Geometry::new();
                shape.add_box("crate", Vec3::Y, v(1.0 + rng.f32(), 2.0, 2.0)).unwrap();
                world.add_obstacle(shape, spot(rng), Vec3::Z).map(|new| obstacles.push(new))
            }
            (3, _) => {
                let ladder = LinkDef::new("ladder", v(2.0, 0.0, rng.f32()), v(4.0, 1.5, 0.0));
                world.add_link(&LinkDef { two_way: true, seconds: Some(1.0), ..ladder })
            }
            _ => world.set_door(pick(rng, &DOORS), rng.bool()),
        }
    }

    fn spawn(&mut self) -> Result<(), Error> {
        let Self { world, known, rng, .. } = self;
        let def = SpawnDef::new(world.find_kind(pick(rng, &KINDS)).unwrap(), spot(rng));
        known.push(world.spawn(&SpawnDef { host_moved: rng.u8(..8) == 0, ..def })?);
        Ok(())
    }
}

#[track_caller]
pub fn assert_same_ticks<T: PartialEq + std::fmt::Debug>(ours: &[T], theirs: &[T]) {
    assert_eq!(ours.iter().zip(theirs).enumerate().find(|(_, (a, b))| a != b), None);
    assert_eq!(ours.len(), theirs.len());
}
