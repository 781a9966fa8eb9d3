//! Spawning and despawning, both ways.

use crate::game::*;

#[test]
fn a_despawned_entity_leaves_the_world_and_is_still_named_in_events() {
    let mut game = Game::new();
    let (hero, zombie) = (game.body("hero", 0.0, 0.0), game.body("zombie", 0.0, -10.0));
    game.run(1);
    game.app.world_mut().despawn(zombie);
    let next = game.body("zombie", 0.0, -12.0);
    // Frames without a tick do not lose the news.
    game.app.insert_resource(TimeUpdateStrategy::FixedTimesteps(0));
    game.run(5);
    game.app.insert_resource(TimeUpdateStrategy::FixedTimesteps(1));
    game.run(1);
    assert_eq!(game.parties(|event| matches!(event, Event::Lost { .. })), [(hero, Some(zombie))]);
    assert_eq!(game.aggro().entity_count(), 2);

    game.app.world_mut().entity_mut(next).remove::<Body>();
    game.run(1);
    assert!(game.exists(next) && game.aggro().entity_count() == 1 && game.errors.is_empty());
}

#[test]
fn helpers_get_entities_and_corpses_lose_theirs() {
    let mut game = Game::new();
    let (hero, witch) = (game.body("hero", 0.0, 4.0), game.body("witch", 0.0, 0.0));
    let hat = game.spawn(ChildOf(witch));
    game.run(90);
    let [(helper, by)] = game.parties(|event| matches!(event, Event::Summoned { .. }))[..] else {
        panic!("{:?}", game.events)
    };
    assert_eq!((by, &*game.get::<Body>(helper).kind), (Some(witch), "zombie"));
    assert_eq!(game.transform(helper).translation, to_bevy(game.status(helper).position));
    assert_eq!(game.status(helper).state, Some(State::Attack));

    let (who, target) = (game.id(hero), game.id(witch));
    game.aggro().hit(who, target, 100.0).unwrap();
    game.run(40);
    let removed = game.parties(|event| matches!(event, Event::Removed { .. }));
    assert_eq!(removed, [(witch, None), (helper, None)]);
    assert_eq!([witch, hat, helper, hero].map(|it| game.exists(it)), [false, false, false, true]);
    assert_eq!(game.errors, []);
}

#[test]
fn a_changed_body_changes_its_layer_or_starts_anew() {
    let mut game = Game::new();
    let body = game.body("hero", 0.0, 0.0);
    game.run(1);
    let first = game.id(body);
    game.get::<Body>(body).layer = 7;
    game.run(1);
    assert_eq!((game.id(body), game.status(body).layer), (first, 7));
    game.get::<Body>(body).kind = "zombie".into();
    game.run(1);
    assert_eq!((game.status(body).state, game.aggro().entity_count()), (Some(State::Idle), 1));
}

#[test]
fn a_cloned_entity_is_a_body_of_its_own() {
    let mut game = Game::new();
    let zombie = game.body("zombie", 0.0, 0.0);
    game.run(1);
    let twin = game.app.world_mut().entity_mut(zombie).clone_and_spawn();
    game.run(1);
    assert_ne!(game.id(twin), game.id(zombie));
}

#[test]
fn a_refused_body_is_reported_once_and_comes_when_it_can() {
    let mut game = Game::new();
    let ogre = game.body("ogre", 0.0, 0.0);
    game.run(3);
    game.assert_refused(Some(ogre), "there is no kind named `ogre`");
    game.spawn(Kind::new("ogre", KindDef { health: 500.0, ..KindDef::default() }));
    game.run(1);
    assert_eq!(game.status(ogre).health, 500.0);

    let adrift = game.body("zombie", 100.0, 0.0);
    game.run(3);
    game.assert_refused(Some(adrift), "no walkable ground");
}
