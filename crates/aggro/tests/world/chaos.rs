//! Random kinds under random calls. Whatever happens, the events tell a consistent story, and sleep
//! changes none of it.

use std::collections::{BTreeMap, BTreeSet};

use fastrand::Rng;

use crate::arena::*;

const KINDS: [&str; 5] = ["a", "b", "c", "d", "e"];

fn pick<T: Clone>(rng: &mut Rng, options: &[T]) -> T {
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

fn kind(rng: &mut Rng) -> KindDef {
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
        speed: pick(rng, &[0.0, 3.0, 6.0]),
        radius: pick(rng, &[0.4, 0.4, 0.8]),
        corpse_time: (!respawns && rng.bool()).then_some(0.5),
        sight: rng.bool().then(|| SightDef {
            notice_time: pick(rng, &[0.0, 1.0]),
            calm_time: 1.0,
            ..SightDef::new(10.0)
        }),
        interest: rng.bool().then(|| InterestDef::new(8.0)),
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

/// One random call. It may well be refused.
fn meddle(world: &mut World, known: &mut Vec<Entity>, rng: &mut Rng) -> Result<(), Error> {
    let recent = &known[known.len().saturating_sub(40)..];
    let (who, other) = (pick(rng, recent), pick(rng, recent));
    match rng.u8(..20) {
        0..3 if world.entity_count() < 30 => spawn(world, known, rng),
        3 => world.remove(who),
        4 => world.teleport(who, spot(rng)),
        5 => world.set_layer(who, rng.u32(..5) / 4),
        6 => world.revive(who),
        7 => world.swing(who, other).map(drop),
        8 => world.cast(who, "x", other),
        9 => world
            .make_noise(&Noise { maker: rng.bool().then_some(who), ..Noise::new(spot(rng), 12.0) }),
        10 => world.set_visibility(who, pick(rng, &[0.0, 0.5, 1.0])),
        11 => world.set_body_points(who, rng.bool().then_some(&[0.5][..])),
        12 => world.set_patrol(who, &[spot(rng), spot(rng)].map(Waypoint::new)[..rng.usize(..3)]),
        13 if rng.u8(..3) == 0 => {
            let follow = Command::Follow { target: other, within: 1.0 };
            let commands =
                [Command::Stand, Command::WalkTo(spot(rng)), Command::Face(other), follow];
            world.command(who, pick(rng, &commands))
        }
        13 | 14 => world.hand_back(who),
        15 if rng.u8(..6) == 0 => world.set_kinds([(pick(rng, &KINDS), &kind(rng))]),
        16 => world.explain_monster(who, |_| String::new()).map(drop),
        17 if rng.u8(..6) == 0 => {
            world.set_allied(world.status(who)?.faction, world.status(other)?.faction, rng.bool());
            Ok(())
        }
        _ => world.apply(who, other, &effect(rng)),
    }
}

fn spawn(world: &mut World, known: &mut Vec<Entity>, rng: &mut Rng) -> Result<(), Error> {
    let kind = world.find_kind(pick(rng, &KINDS)).unwrap();
    known.push(
        world
            .spawn(&SpawnDef { host_moved: rng.u8(..8) == 0, ..SpawnDef::new(kind, spot(rng)) })?,
    );
    Ok(())
}

/// What the events so far say.
#[derive(Default)]
struct Story {
    /// What has begun and not ended, such as `("seen", who, target)`.
    open: BTreeSet<(&'static str, Entity, Entity)>,
    reasons: BTreeSet<Reason>,
    casts: BTreeMap<Entity, Name>,
}

impl Story {
    fn hear(&mut self, event: Event) {
        let (begins, fact) = match event {
            Event::Seen { who, target } => (true, ("seen", who, target)),
            Event::Lost { who, target } => (false, ("seen", who, target)),
            Event::Enter { who, target } => (true, ("near", who, target)),
            Event::Leave { who, target } => (false, ("near", who, target)),
            Event::CombatBegan { who } => (true, ("in combat", who, who)),
            Event::CombatEnded { who } => (false, ("in combat", who, who)),
            Event::Died { who, .. } => (true, ("dead", who, who)),
            Event::Respawned { who } => (false, ("dead", who, who)),
            Event::State { reason, .. } => {
                self.reasons.insert(reason);
                return;
            }
            Event::Cast { who, skill, .. } => {
                return assert_eq!(self.casts.insert(who, skill), None);
            }
            Event::Interrupted { who, skill } => {
                return assert_eq!(self.casts.remove(&who), Some(skill));
            }
            Event::Skill { who, .. } => {
                self.casts.remove(&who);
                return;
            }
            Event::Hit { target, .. } | Event::Healed { target, .. } => {
                return assert!(!self.open.contains(&("dead", target, target)), "{event:?}");
            }
            _ => return,
        };
        assert!(if begins { self.open.insert(fact) } else { self.open.remove(&fact) }, "{event:?}");
    }

    fn check(&self, world: &World) {
        let listed: BTreeSet<_> = world
            .entities()
            .flat_map(|who| world.threat_of(who).into_iter().flatten())
            .map(|(enemy, _)| enemy)
            .collect();
        for who in world.entities() {
            let (status, holds) =
                (world.status(who).unwrap(), |what| self.open.contains(&(what, who, who)));
            assert_eq!(
                [status.in_combat, holds("in combat")],
                [listed.contains(&who); 2],
                "{status:?}"
            );
            assert_eq!([holds("dead"), status.health == 0.0], [status.dead; 2], "{status:?}");
            assert_eq!(status.state == Some(State::Dead), status.dead && status.state.is_some());
            assert!(!status.evading || status.state == Some(State::Return), "{status:?}");
            assert_eq!(
                world.cast_of(who).unwrap().map(|cast| cast.skill),
                self.casts.get(&who).copied()
            );
            assert!(status.position.is_finite() && status.facing.is_normalized());
        }
    }
}

fn play(level: &Level, seed: u64, sleep: bool, story: &mut Story) -> Vec<(u64, Vec<Event>)> {
    let rng = &mut Rng::with_seed(seed);
    let mut world =
        World::new(level.clone(), &WorldDef { sleep, seed, ..WorldDef::default() }).unwrap();
    let kinds = KINDS.map(|_| kind(rng));
    world.set_kinds(KINDS.into_iter().zip(&kinds)).unwrap();
    let mut known = Vec::new();
    while known.len() < 12 {
        spawn(&mut world, &mut known, rng).ok();
    }
    (story.open, story.casts) = Default::default();
    let tick = |_| {
        for _ in 0..pick(rng, &[0, 0, 0, 0, 0, 1, 3]) {
            let before = world.state_hash();
            assert!(meddle(&mut world, &mut known, rng).is_ok() || world.state_hash() == before);
        }
        world.step();
        world.events().iter().for_each(|&event| story.hear(event));
        story.check(&world);
        (world.state_hash(), world.events().to_vec())
    };
    (0..500).map(tick).collect()
}

#[test]
fn random_calls_keep_every_promise() {
    let mut rng = Rng::with_seed(1);
    let walls: Vec<_> = (0..25)
        .map(|_| (v(rng.f32() - 0.5, 0.0, rng.f32() - 0.5) * 50.0, v(3.0, 5.0, 1.0), Blocks::ALL))
        .collect();
    let mut level = level(&walls);
    for radius in [0.4, 0.8] {
        level.bake_for(&KindDef { radius, ..zombie() }).unwrap();
    }
    let mut story = Story::default();
    for seed in 0..40 {
        println!("seed {seed}");
        let runs = [true, false].map(|sleep| play(&level, seed, sleep, &mut story));
        assert_eq!(runs[0].iter().zip(&runs[1]).enumerate().find(|(_, (a, b))| a != b), None);
    }
    assert_eq!(story.reasons.len(), 28, "not every reason came up: {:?}", story.reasons);
}
