//! Skills, their effects, and phases.

use crate::arena::*;

const NEAR: Vec3 = Vec3::new(0.0, 0.0, 4.0);

fn skill(name: &str, effects: &[Effect]) -> SkillDef {
    SkillDef { name: name.into(), effects: effects.to_vec(), ..SkillDef::default() }
}

fn slam() -> SkillDef {
    let area = Some(AreaDef::new(3.0));
    SkillDef { cast_time: 1.5, area, ..skill("slam", &[Effect::Damage(40.0)]) }
}

/// It stands and only casts.
fn caster(skills: Vec<SkillDef>) -> KindDef {
    KindDef { skills, attack: None, speed: 0.0, ..zombie_with(|brain, _| brain.give_up = 1e3) }
}

fn phase(name: &str, below: f64) -> PhaseDef {
    PhaseDef { name: name.into(), below, ..PhaseDef::default() }
}

impl Arena {
    /// The events that carry a name, such as `cast slam`.
    fn named(&self) -> Vec<String> {
        let text = |&(_, event): &(f64, Event)| match event {
            Event::Cast { skill, .. } => Some(format!("cast {}", self.name_text(skill))),
            Event::Skill { skill, .. } => Some(self.name_text(skill).to_owned()),
            Event::Interrupted { skill, .. } => {
                Some(format!("interrupted {}", self.name_text(skill)))
            }
            Event::Phase { name, .. } | Event::Effect { name, .. } => {
                Some(self.name_text(name).to_owned())
            }
            _ => None,
        };
        self.log.iter().filter_map(text).collect()
    }

    fn lost_health(&self, hero: Entity) -> f64 {
        1e6 - self.health(hero)
    }
}

#[test]
fn a_skill_keeps_its_opening_delay_and_cooldown() {
    let mut arena = Arena::open();
    let bolt = SkillDef {
        opening_delay: 1.0,
        cooldown: 2.0,
        cast_time: 0.5,
        ..skill("bolt", &[Effect::Damage(5.0)])
    };
    let (monster, _) = arena.duel(&caster(vec![bolt]), NEAR);
    arena.run(6.0);
    assert_eq!(arena.hit_times(monster), [1.5, 3.5, 5.5]);
}

#[test]
fn a_telegraphed_area_can_be_dodged_and_spares_allies_and_the_sheltered() {
    let mut arena = Arena::with_boxes(&[(v(1.5, 1.5, 4.0), v(0.2, 3.0, 3.0), Blocks::ALL)]);
    let (monster, dodger) = arena.duel(&caster(vec![slam()]), NEAR);
    let [slow, sheltered] = [-3.0, 2.5].map(|x| arena.add(&hero(), NEAR + Vec3::X * x));
    let ally = arena.add(&KindDef { faction: Some("monsters".into()), ..hero() }, v(0.0, 0.0, 6.0));
    arena.run(0.75);
    let cast = arena.cast_of(monster).unwrap().unwrap();
    assert_eq!((cast.area.unwrap().center, cast.seconds), (NEAR, 1.5));
    assert_near(cast.progress, 0.5, 0.03);
    arena.teleport(dodger, v(0.0, 0.0, 7.1)).unwrap();
    arena.run(1.0);
    assert_eq!(arena.named(), ["cast slam", "slam"]);
    assert_eq!(
        [dodger, slow, sheltered, ally].map(|who| arena.lost_health(who)),
        [0.0, 40.0, 0.0, 0.0]
    );
}

#[test]
fn a_cone_strikes_toward_the_target() {
    let mut arena = Arena::open();
    let breath = SkillDef { area: Some(AreaDef { radius: 8.0, angle: Some(90.0) }), ..slam() };
    let (_, target) = arena.duel(&caster(vec![breath]), v(4.0, 0.0, 0.0));
    let others = [v(5.0, 0.0, 4.9), v(5.0, 0.0, 5.1), v(8.1, 0.0, 0.0), v(-6.0, 0.0, 0.0)]
        .map(|at| arena.add(&hero(), at));
    arena.run(2.0);
    assert_eq!(arena.lost_health(target), 40.0);
    assert_eq!(others.map(|who| arena.lost_health(who)), [40.0, 0.0, 0.0, 0.0]);
}

#[test]
fn a_caster_neither_walks_nor_swings() {
    let mut arena = Arena::open();
    let (monster, hero) =
        arena.duel(&KindDef { skills: vec![slam()], ..zombie() }, v(0.0, 0.0, 1.2));
    arena.run(1.0);
    arena.teleport(hero, v(0.0, 0.0, 9.0)).unwrap();
    arena.run(0.5);
    assert!(arena.at(monster) == Vec3::ZERO && arena.hit_times(monster).is_empty());
    arena.run(1.0);
    assert!(arena.at(monster).z > 2.5);
}

#[test]
fn each_interruption_breaks_what_it_should() {
    use Interruption::{Damage, Nothing, Stun};
    let effects =
        [Effect::Damage(1.0), Effect::Stun(0.2), Effect::Interrupt, Effect::Damage(100.0)];
    for (interrupted_by, breaks) in [
        (Nothing, [false, false, false, true]),
        (Stun, [false, true, true, true]),
        (Damage, [true; 4]),
    ] {
        for (effect, breaks) in effects.iter().zip(breaks) {
            let mut arena = Arena::open();
            let (monster, hero) =
                arena.duel(&caster(vec![SkillDef { interrupted_by, ..slam() }]), NEAR);
            arena.run(0.5);
            arena.apply(hero, monster, effect).unwrap();
            arena.run(2.0);
            assert_eq!(
                arena.named(),
                ["cast slam", if breaks { "interrupted slam" } else { "slam" }]
            );
        }
    }
}

#[test]
fn a_bolt_misses_a_target_that_gets_behind_a_wall() {
    let mut arena = Arena::with_boxes(&[(v(0.0, 1.5, 6.0), v(4.0, 3.0, 0.2), Blocks::ALL)]);
    let (who, target) = arena.duel(&caster(vec![SkillDef { area: None, ..slam() }]), NEAR);
    arena.run(1.0);
    arena.teleport(target, v(0.0, 0.0, 8.0)).unwrap();
    arena.run(9.0);
    assert_eq!((arena.count(Event::Missed { who, target }), arena.named().len()), (1, 2));
    assert_eq!(
        arena.explain_monster(who, |_| String::new()).unwrap().skills[0].1,
        Some(Refusal::Blocked)
    );
}

#[test]
fn a_stun_stops_and_a_slow_slows_and_both_wear_off() {
    let mut arena = Arena::open();
    let (monster, hero) = arena.duel(&zombie(), v(0.0, 0.0, 18.0));
    let slow = |factor, seconds| Effect::Slow { factor, seconds };
    for effect in [Effect::Stun(1.0), slow(0.5, 3.0), slow(0.25, 2.0)] {
        arena.apply(hero, monster, &effect).unwrap();
    }
    for z in [0.0, 0.75, 2.25, 5.25] {
        arena.run(1.0);
        assert_near(arena.at(monster).z.into(), z, 0.01);
    }
}

#[test]
fn damage_over_time_keeps_its_beat_outlives_its_source_and_ends_on_evade() {
    let poison = Effect::DamageOverTime { damage: 1.0, interval: 1.0, seconds: 3.0 };
    let mut arena = Arena::open();
    let (source, victim) = (arena.add(&hero(), Vec3::ZERO), arena.add(&hero(), NEAR));
    arena.run_with(1.5, |arena| arena.apply(source, victim, &poison).unwrap());
    arena.remove(source).unwrap();
    arena.run(5.0);
    assert_eq!(arena.hit_times(source), [1.0, 2.0, 3.0, 4.0]);

    let monster = arena.add(&zombie(), v(0.0, 0.0, -30.0));
    arena
        .apply(
            victim,
            monster,
            &Effect::DamageOverTime { damage: 1.0, interval: 1.0, seconds: 60.0 },
        )
        .unwrap();
    arena.run(25.0);
    assert_eq!(
        (arena.reasons(monster), arena.health(monster)),
        (vec!["hit", "leash", "home"], 100.0)
    );
}

#[test]
fn a_healer_tends_the_neediest_ally() {
    let mut arena = Arena::open();
    let mend = SkillDef {
        target: Aim::Ally,
        target_below: 0.8,
        cooldown: 1.0,
        ..skill("mend", &[Effect::Heal(30.0)])
    };
    let (_, hero) = arena.duel(&caster(vec![mend]), NEAR);
    let allies = [10.0, 40.0, 60.0].map(|damage| {
        let ally = arena.add(&caster(vec![]), v(damage as f32 / 10.0, 0.0, 0.0));
        arena.hit(hero, ally, damage).unwrap();
        ally
    });
    arena.run(0.5);
    assert_eq!(allies.map(|ally| arena.health(ally)), [90.0, 60.0, 70.0]);
    arena.run(5.0);
    assert_eq!(allies.map(|ally| arena.health(ally)), [90.0, 90.0, 100.0]);
}

#[test]
fn a_random_skill_picks_among_all_enemies_and_the_host_carries_it_out() {
    let mut arena = Arena::open();
    let hex = SkillDef {
        target: Aim::RandomEnemy,
        cooldown: 0.2,
        ..skill("hex", &[Effect::Host("frog".into())])
    };
    let monster = arena.add(&caster(vec![hex]), Vec3::ZERO);
    let heroes = [3.0, 6.0, 30.0].map(|z| arena.add(&hero(), Vec3::Z * z));
    heroes.iter().for_each(|&hero| arena.hit(hero, monster, 1.0).unwrap());
    arena.run(8.0);
    let hexed = |hero| {
        arena.times(|event| matches!(event, Event::Effect { target, .. } if *target == hero)).len()
    };
    assert_eq!(heroes.map(|hero| hexed(hero) > 10), [true, true, false]);
    assert_eq!(arena.named()[..2], ["hex", "frog"]);
}

#[test]
fn summons_join_the_fight_are_limited_and_go_when_the_boss_resets() {
    let mut arena = Arena::open();
    arena.add_kind("imp", &zombie()).unwrap();
    let summon = Effect::Summon { kind: "imp".into(), count: 2, most: 3 };
    let skills =
        vec![SkillDef { cooldown: 1.0, target: Aim::Caster, ..skill("call imps", &[summon]) }];
    let (boss, hero) = arena.duel(&KindDef { skills, ..zombie() }, NEAR);
    arena.run(5.0);
    let imps: Vec<_> = arena.entities().skip(2).collect();
    assert!(imps.len() == 3 && imps.iter().all(|&imp| arena.reasons(imp)[0] == "summoned"));

    arena.hit(hero, imps[0], 100.0).unwrap();
    arena.run(5.1);
    assert_eq!((arena.count(Event::Removed { who: imps[0] }), arena.entity_count()), (1, 5));
    arena.teleport(hero, v(39.0, 0.0, 39.0)).unwrap();
    arena.run_until(boss, State::Idle);
    assert_eq!(arena.entity_count(), 2);
}

#[test]
fn a_burst_skips_no_phase_and_evading_re_arms_them() {
    let mut arena = Arena::open();
    let phases = vec![phase("berserk", 0.3), phase("angry", 0.7)];
    let (boss, hero) =
        arena.duel(&KindDef { health: 1000.0, phases, ..zombie() }, v(0.0, 0.0, 30.0));
    for _ in 0..2 {
        arena.hit(hero, boss, 950.0).unwrap();
        arena.apply(boss, boss, &Effect::Heal(950.0)).unwrap();
        arena.tick();
    }
    assert_eq!(arena.named(), ["angry", "berserk"]);
    arena.run_until(boss, State::Idle);
    assert_eq!(arena.status(boss).unwrap().phase, None);
    arena.hit(hero, boss, 300.0).unwrap();
    arena.tick();
    assert_eq!(arena.named()[2..], ["angry"]);
}

#[test]
fn phases_change_stats_and_skills_and_explain_says_so() {
    let mut arena = Arena::open();
    let attack = Some(AttackChange { damage: Some(25.0), ..AttackChange::default() });
    let phases = vec![
        PhaseDef { attack, ..phase("angry", 0.7) },
        PhaseDef { damage_taken: Some(0.5), speed: Some(6.0), ..phase("berserk", 0.3) },
    ];
    let roar = SkillDef {
        phase: Some("angry".into()),
        until_phase: Some("berserk".into()),
        ..skill("roar", &[])
    };
    let (boss, hero) =
        arena.duel(&KindDef { phases, skills: vec![roar], ..zombie() }, v(0.0, 0.0, 1.2));
    let refusals = [0.0, 30.0, 40.0].map(|damage| {
        arena.hit(hero, boss, damage).unwrap();
        arena.run(1.0);
        arena.explain_monster(boss, |_| String::new()).unwrap().skills[0].1.unwrap()
    });
    assert_eq!(
        refusals,
        [Refusal::PhaseToCome, Refusal::Cooldown { seconds: 4.0 }, Refusal::PhaseOver]
    );
    assert_eq!(arena.lost_health(hero), 10.0 + 25.0 + 25.0);
    arena.hit(hero, boss, 20.0).unwrap();
    arena.teleport(hero, v(0.0, 0.0, 15.0)).unwrap();
    arena.run(1.0);
    assert_eq!(arena.health(boss), 20.0);
    assert_near(arena.at(boss).z.into(), 6.0, 0.01);
}

#[test]
fn a_monster_respawns_at_home_fully_reset() {
    let mut arena = Arena::open();
    let kind = KindDef {
        phases: vec![phase("angry", 0.5)],
        ..zombie_with(|brain, _| brain.respawn = Some(3.0))
    };
    let (who, hero) = arena.duel(&kind, v(0.0, 0.0, 15.0));
    for _ in 0..2 {
        arena.hit(hero, who, 60.0).unwrap();
        arena.run(2.0);
        arena.hit(hero, who, 60.0).unwrap();
        arena.run(4.0);
        let status = arena.status(who).unwrap();
        assert_eq!(
            (status.position, status.health, status.phase, status.target),
            (Vec3::ZERO, 100.0, None, None)
        );
    }
    assert_eq!(arena.reasons(who), ["hit", "killed", "respawn"].repeat(2));
    assert_eq!(arena.times(|&event| event == Event::Respawned { who }), [5.0, 11.0]);
    assert_eq!(arena.named(), ["angry", "angry"]);
}

#[test]
fn the_host_casts_a_players_skill_by_the_same_rules() {
    let mut arena = Arena::open();
    let mage = arena
        .add(&KindDef { skills: vec![SkillDef { range: 10.0, ..slam() }], ..hero() }, Vec3::ZERO);
    let [near, far] = [9.0, 14.0].map(|z| arena.add(&caster(vec![]), Vec3::Z * z));
    let refusal =
        |arena: &mut Arena, skill, target| arena.cast(mage, skill, target).unwrap_err().to_string();
    assert_eq!(
        refusal(&mut arena, "slam", far),
        "`slam` cannot be used, since the target is 14.0 m away, range 10"
    );
    assert!(refusal(&mut arena, "slum", far).contains("has no skill named `slum`"));
    arena.cast(mage, "slam", near).unwrap();
    arena.run(2.0);
    assert!(refusal(&mut arena, "slam", near).ends_with("it is on cooldown for another 3.0 s"));
    assert_eq!([near, far].map(|who| arena.health(who)), [60.0, 100.0]);
}

#[test]
fn contradictions_are_refused_by_key() {
    let with_skill = |skill| KindDef {
        skills: vec![slam(), skill],
        phases: vec![phase("angry", 0.5)],
        ..zombie()
    };
    let with_phase = |phase| KindDef { phases: vec![phase], ..zombie() };
    let summon = Effect::Summon { kind: "ghost".into(), count: 1, most: 1 };
    let angry = Some("angry".to_owned());
    for (kind, key) in [
        (with_skill(slam()), "skill.1.name"),
        (with_skill(SkillDef { phase: Some("calm".into()), ..skill("a", &[]) }), "skill.1.phase"),
        (
            with_skill(SkillDef { phase: angry.clone(), until_phase: angry, ..skill("a", &[]) }),
            "skill.1.until_phase",
        ),
        (with_skill(SkillDef { min_range: 30.0, ..skill("a", &[]) }), "skill.1.range"),
        (
            with_skill(skill("a", &[Effect::Interrupt, Effect::Heal(-1.0)])),
            "skill.1.effects.1.heal",
        ),
        (with_skill(skill("a", &[summon])), "skill.1.effects.0.summon.kind"),
        (with_phase(phase("late", 30.0)), "phase.0.below"),
        (with_phase(PhaseDef { speed: Some(f32::NAN), ..phase("late", 0.3) }), "phase.0.speed"),
    ] {
        let Err(Error::Invalid(error)) = Arena::open().add_kind("kind", &kind) else {
            panic!("{key}")
        };
        assert_eq!(error.key, key);
    }
}

#[test]
fn a_second_cast_in_one_tick_is_refused_also_after_a_load() {
    let mut arena = Arena::open();
    let skills = ["a", "b"].map(|name| skill(name, &[Effect::Damage(1.0)])).into();
    let mage = arena.add(&KindDef { skills, ..hero() }, Vec3::ZERO);
    let foe = arena.add(&caster(vec![]), NEAR);
    arena.cast(mage, "a", foe).unwrap();
    let refused = Err(Error::SkillRefused { skill: "b".into(), refusal: Refusal::Casting });
    assert_eq!(arena.cast(mage, "b", foe), refused);
    let save = arena.save();
    arena.load(&save).unwrap();
    assert_eq!(arena.cast(mage, "b", foe), refused);
    arena.run(1.0);
    assert_eq!(["a", "b"].map(|skill| arena.cooldown_of(mage, skill).unwrap()), [4.0, 0.0]);
    arena.cast(mage, "b", foe).unwrap();
}

#[test]
fn a_skill_for_the_caster_centres_on_it_whoever_the_host_names() {
    let mut arena = Arena::open();
    let skills = vec![SkillDef { target: Aim::Caster, ..slam() }];
    let mage = arena.add(&KindDef { skills, ..hero() }, Vec3::ZERO);
    let [near, far] = [2.0, 30.0].map(|z| arena.add(&caster(vec![]), Vec3::Z * z));
    arena.cast(mage, "slam", far).unwrap();
    arena.run(2.0);
    assert_eq!([near, far].map(|who| arena.health(who)), [60.0, 100.0]);
}
