//! Packs, threat, and who is in combat.

use crate::arena::*;

fn social() -> KindDef {
    zombie_with(|brain, _| brain.assist_range = 10.0)
}

fn boss() -> KindDef {
    KindDef { health: 1e6, ..zombie() }
}

#[test]
fn allies_do_not_join_through_walls_or_in_chains() {
    let mut arena = Arena::with_boxes(&[(v(-4.0, 1.5, 0.0), v(0.3, 3.0, 12.0), Blocks::ALL)]);
    let (caller, hero) = arena.duel(&social(), v(0.0, 0.0, 1.2));
    let [near, walled, far] = [8.0, -8.0, 16.0].map(|x| arena.add(&social(), v(x, 0.0, 0.0)));
    arena.run(5.0);
    assert_eq!(arena.reasons(caller)[0], "aggro");
    assert_eq!(arena.reasons(near), ["assist", "in_range"]);
    assert_eq!(arena.time_of(Reason::Assist), 0.5);
    assert_eq!(arena.target(near), Some(hero));
    assert!(arena.reasons(walled).is_empty() && arena.reasons(far).is_empty());
}

#[test]
fn a_monster_killed_within_the_delay_brings_nobody() {
    let mut arena = Arena::open();
    let (caller, hero) = arena.duel(&social(), v(0.0, 0.0, 1.2));
    let ally = arena.add(&social(), v(8.0, 0.0, 0.0));
    arena.run(0.3);
    arena.hit(hero, caller, 100.0).unwrap();
    arena.run(2.0);
    assert!(arena.reasons(ally).is_empty());
}

#[test]
fn linked_monsters_both_reset() {
    let mut arena = Arena::open();
    let (first, hero) = arena.duel(&social(), v(0.0, 0.0, 35.0));
    let second = arena.add(&KindDef { speed: 2.4, ..social() }, v(3.0, 0.0, 0.0));
    arena.hit(hero, first, 1.0).unwrap();
    arena.run(30.0);
    assert_eq!(arena.reasons(first), ["hit", "leash", "home"]);
    assert_eq!(arena.reasons(second), ["assist", "leash", "home"]);
}

#[test]
fn monsters_fight_monsters_and_allied_factions_assist() {
    let mut arena = Arena::open();
    let of = |faction: &str| KindDef { faction: Some(faction.into()), ..social() };
    let (orc, elf) =
        (arena.add(&of("orcs"), Vec3::ZERO), arena.add(&of("elves"), v(0.0, 0.0, 4.0)));
    let dwarf = arena.add(&of("dwarves"), v(0.0, 0.0, 11.0));
    let [elves, dwarves] = ["elves", "dwarves"].map(|name| arena.find_faction(name).unwrap());
    arena.set_allied(elves, dwarves, true).unwrap();
    arena.run(15.0);
    assert_eq!(arena.reasons(dwarf)[0], "assist");
    assert_eq!([orc, elf, dwarf].map(|who| arena.status(who).unwrap().dead), [true, false, false]);
    assert!(arena.health(elf) < 100.0);
}

#[test]
fn a_challenger_needs_over_110_percent_in_reach_and_130_beyond() {
    for (z, threat, takes_over) in
        [(-1.2, 1100.0, false), (-1.2, 1101.0, true), (-9.0, 1300.0, false), (-9.0, 1301.0, true)]
    {
        let mut arena = Arena::open();
        let (who, tank) = arena.duel(&boss(), v(0.0, 0.0, 1.2));
        let target = arena.add(&hero(), v(0.0, 0.0, z));
        arena.hit(tank, who, 1000.0).unwrap();
        arena.run(1.0);
        arena.hit(target, who, threat).unwrap();
        arena.run(1.0);
        assert_eq!(
            arena.target(who),
            Some(if takes_over { target } else { tank }),
            "{threat} at {z}"
        );
        assert_eq!(arena.count(Event::Target { who, target }), usize::from(takes_over));
    }
}

#[test]
fn alternating_taunts_do_not_inflate_threat() {
    let mut arena = Arena::open();
    let (boss, tank) = arena.duel(&boss(), v(0.0, 0.0, 1.2));
    let other = arena.add(&hero(), v(0.0, 0.0, -1.2));
    arena.hit(tank, boss, 1000.0).unwrap();
    for taunter in [other, tank].repeat(5) {
        arena.apply(taunter, boss, &Effect::Taunt(3.0)).unwrap();
        arena.run(0.5);
        assert_eq!(arena.target(boss), Some(taunter));
    }
    assert!(arena.threat_of(boss).unwrap().eq([(tank, 1000.0), (other, 1000.0)]));
}

#[test]
fn a_taunt_holds_for_its_duration() {
    let mut arena = Arena::open();
    let (who, tank) = arena.duel(&boss(), v(0.0, 0.0, 1.2));
    let target = arena.add(&hero(), v(0.0, 0.0, -9.0));
    arena.apply(tank, who, &Effect::Taunt(3.0)).unwrap();
    arena.hit(target, who, 500.0).unwrap();
    arena.run(4.0);
    assert_eq!(arena.reasons(who)[0], "taunt");
    assert_near(arena.times(|&event| event == Event::Target { who, target })[0], 3.0, 0.04);
}

#[test]
fn healing_an_enemy_is_threat_but_overhealing_is_not() {
    let mut arena = Arena::open();
    let (boss, tank) = arena.duel(&boss(), v(0.0, 0.0, 1.2));
    let bystander = arena.add(&zombie(), v(30.0, 0.0, 0.0));
    let healer = arena.add(&hero(), v(0.0, 0.0, -12.0));
    arena.hit(tank, boss, 20.0).unwrap();
    arena.run(2.5);
    arena.apply(healer, tank, &Effect::Heal(500.0)).unwrap();
    arena.tick();
    assert!(arena.threat_of(boss).unwrap().eq([(healer, 30.0), (tank, 20.0)]));
    assert_eq!(arena.state(bystander), State::Idle);

    arena.apply(healer, boss, &Effect::Threat(-100.0)).unwrap();
    arena.tick();
    assert!(arena.threat_of(boss).unwrap().eq([(tank, 20.0), (healer, 0.0)]));
}

#[test]
fn the_player_leaves_combat_in_the_tick_that_the_last_monster_does() {
    for is_removed in [false, true] {
        let mut arena = Arena::open();
        let who = arena.add(&hero(), v(0.0, 0.0, 30.0));
        let [first, second, last] = [0.0, 2.0, 4.0].map(|x| arena.add(&zombie(), v(x, 0.0, 0.0)));
        for (monster, damage) in
            [(first, 1.0), (second, 1.0), (last, 1.0), (first, 99.0), (second, 99.0)]
        {
            arena.hit(who, monster, damage).unwrap();
            arena.run(0.5);
            assert!(arena.status(who).unwrap().in_combat);
        }
        if is_removed {
            arena.remove(last).unwrap();
        }
        arena.run(15.0);
        let end = if is_removed { 2.5 } else { arena.time_of(Reason::Leash) };
        assert_eq!(arena.times(|&event| event == Event::CombatBegan { who }), [0.0]);
        assert_eq!(arena.times(|&event| event == Event::CombatEnded { who }), [end]);
    }
}

#[test]
fn explain_gives_the_threat_that_a_rival_needs() {
    let mut arena = Arena::open();
    let (boss, tank) = arena.duel(&boss(), v(0.0, 0.0, 1.2));
    let mage = arena.add(&hero(), v(0.0, 0.0, -9.0));
    let explain = |arena: &Arena| {
        let name = |who| if who == tank { "tank" } else { "mage" }.to_owned();
        arena.explain_monster(boss, name).unwrap().to_string()
    };
    assert!(explain(&arena).contains("The nearest enemy, tank, is 1.2 m away, aggro_range 5"));
    arena.hit(tank, boss, 1000.0).unwrap();
    arena.hit(mage, boss, 900.0).unwrap();
    arena.run(1.0);
    let text = explain(&arena);
    assert!(text.contains("State: attack since 0.0 s (in_range)"), "{text}");
    assert!(text.contains("The next, mage, has 900 and needs over 1300 (130%)"), "{text}");
}
