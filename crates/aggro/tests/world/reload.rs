//! Changing kinds in a running world.

use crate::arena::*;

fn watchful() -> KindDef {
    let (sight, interest) = (Some(SightDef::new(15.0)), Some(InterestDef::new(15.0)));
    KindDef { sight, interest, ..zombie() }
}

#[test]
fn a_reload_keeps_threat_and_the_share_of_health() {
    let mut arena = Arena::open();
    let (monster, hero) = arena.duel(&watchful(), v(0.0, 0.0, 14.0));
    arena.hit(hero, monster, 25.0).unwrap();
    arena.run(1.0);
    arena.log.clear();
    let bigger = KindDef { health: 400.0, speed: 6.0, radius: 0.7, ..watchful() };
    arena.set_kinds([("kind0", &bigger)]).unwrap();
    arena.run(1.0);
    assert_eq!(arena.log, []);
    assert_eq!(arena.health(monster), 300.0);
    assert!(arena.threat_of(monster).unwrap().eq([(hero, 25.0)]));
    assert_near(arena.at(monster).z.into(), 9.0, 0.01);
}

#[test]
fn a_reload_wakes_a_sleeper_whose_senses_grow() {
    let mut arena = Arena::open();
    let (monster, _) = arena.duel(&zombie(), v(0.0, 0.0, 14.0));
    arena.run(1.0);
    arena.set_kinds([("kind0", &watchful())]).unwrap();
    arena.tick();
    assert_eq!(arena.reasons(monster), ["seen"]);
}

#[test]
fn a_reload_can_take_a_brain_away_and_give_it_back() {
    let mut arena = Arena::open();
    let (monster, hero) = arena.duel(&zombie(), v(0.0, 0.0, 4.9));
    arena.run(0.5);
    let stopped_at = arena.at(monster);
    arena.set_kinds([("kind0", &KindDef::default())]).unwrap();
    arena.run(1.0);
    assert_eq!((arena.at(monster), arena.count(Event::CombatEnded { who: hero })), (stopped_at, 1));
    arena.set_kinds([("kind0", &zombie())]).unwrap();
    arena.run_until(monster, State::Attack);
}

#[test]
fn a_failed_reload_leaves_the_world_as_it_was() {
    let mut arena = Arena::open();
    let (monster, _) = arena.duel(&zombie(), v(0.0, 0.0, 4.9));
    arena.teleport(monster, v(39.0, 0.0, 0.0)).unwrap();
    arena.run(0.5);
    let mut twin = arena.world.clone();
    let tough = KindDef { health: 5.0, ..hero() };
    for (bad, cause) in [
        (KindDef { speed: -1.0, ..zombie() }, "`speed`"),
        (KindDef { radius: 9.0, ..zombie() }, "no walkable ground"),
    ] {
        let error = arena
            .set_kinds([("new", &tough), ("kind1", &tough), ("kind0", &bad)])
            .unwrap_err()
            .to_string();
        assert!(error.starts_with("kind `kind0`: ") && error.contains(cause), "{error}");
    }
    assert_eq!(arena.find_kind("new"), Err(Error::UnknownKindName("new".into())));
    arena.run_with(5.0, |_| twin.step());
    assert_eq!(arena.state_hash(), twin.state_hash());
}
