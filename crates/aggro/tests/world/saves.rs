//! A loaded world goes on as the saved one would have, and a bad file changes nothing.

use crate::arena::*;
use crate::chaos::Story;
use crate::random::{self, Host, KINDS, LEVEL, assert_same_ticks};

/// An empty world with the kinds of `old`, added in another order and after a new one.
fn patched(old: &World, mut retune: impl FnMut(&KindDef) -> KindDef) -> World {
    let mut world = World::new(LEVEL.clone(), &WorldDef::default()).unwrap();
    let skills = vec![SkillDef {
        name: "new".into(),
        effects: vec![Effect::Interrupt],
        ..SkillDef::default()
    }];
    world.add_kind("new", &KindDef { faction: Some("new".into()), skills, ..hero() }).unwrap();
    let defs = KINDS.map(|name| retune(old.kind_def(old.find_kind(name).unwrap()).unwrap()));
    world.set_kinds(KINDS.into_iter().zip(&defs).rev()).unwrap();
    world
}

#[test]
fn saving_and_loading_at_any_moment_changes_no_event_and_no_hash() {
    for seed in 0..24 {
        println!("seed {seed}");
        let mut host = Host::seeded(seed);
        let straight = host.clone().play(400);
        let tick_with_load = |tick: u64| {
            host.meddle();
            if tick % 5 == seed % 5 {
                let save = host.world.save();
                host.step();
                host.world.load(&save).unwrap();
            }
            host.step()
        };
        assert_same_ticks(&(0..400).map(tick_with_load).collect::<Vec<_>>(), &straight);
    }
}

#[test]
fn kinds_that_were_added_or_reordered_change_no_hash() {
    for seed in 0..12 {
        let mut host = Host::seeded(seed);
        let straight: Vec<_> = host.clone().play(300).into_iter().map(|tick| tick.0).collect();
        let tick_with_load = |tick: u64| {
            host.meddle();
            if tick.is_multiple_of(25) {
                let save = host.world.save();
                host.world = patched(&host.world, KindDef::clone);
                host.world.load(&save).unwrap();
            }
            host.step().0
        };
        assert_same_ticks(&(0..300).map(tick_with_load).collect::<Vec<_>>(), &straight);
    }
}

#[test]
fn the_story_stays_whole_when_every_kind_is_replaced_between_save_and_load() {
    let mut loads = 0;
    for seed in 0..12 {
        println!("seed {seed}");
        let (mut host, mut story) = (Host::seeded(seed), Story::default());
        for tick in 0..300 {
            host.meddle();
            if tick % 20 == 19 {
                // The same world, so that the names in the story keep their numbers.
                let (save, kinds) = (host.world.save(), KINDS.map(|_| random::kind(&mut host.rng)));
                let mut world = host.world.clone();
                world
                    .entities()
                    .collect::<Vec<_>>()
                    .into_iter()
                    .for_each(|who| _ = world.remove(who));
                world.set_kinds(KINDS.into_iter().zip(&kinds)).unwrap();
                match world.load(&save) {
                    Ok(()) => (host.world, loads) = (world, loads + 1),
                    Err(error) => {
                        assert!(error.to_string().contains("no walkable ground"), "{error}")
                    }
                }
            }
            host.step().1.into_iter().for_each(|event| story.hear(event));
            story.check(&host.world);
        }
    }
    assert!(loads > 100, "{loads}");
}

#[test]
fn a_save_in_mid_wind_up_with_an_assist_pending_changes_no_aggro() {
    let guard = zombie_with(|brain, attack| (brain.assist_range, attack.windup) = (10.0, 0.6));
    let [plain, loaded] = [false, true].map(|is_loaded| {
        let mut arena = Arena::open();
        let (first, _) = arena.duel(&guard, v(0.0, 0.0, 1.2));
        let second = arena.add(&guard, v(0.0, 0.0, -8.0));
        arena.run(0.3);
        assert_eq!([arena.state(first), arena.state(second)], [State::Attack, State::Idle]);
        assert!(arena.hit_times(first).is_empty());
        if is_loaded {
            let mut fresh = Arena::open();
            fresh.duel(&guard, Vec3::X);
            fresh.load(&arena.save()).unwrap();
            arena.world = fresh.world;
        }
        arena.run(5.0);
        assert_eq!(arena.reasons(second)[0], "assist");
        assert_near(arena.hit_times(first)[0], 0.6, 0.07);
        (arena.state_hash(), arena.log)
    });
    assert_eq!(loaded, plain);
}

#[test]
fn a_retuned_kind_keeps_its_threat_and_its_share_of_health() {
    let mut arena = Arena::open();
    let (monster, hero) = arena.duel(&zombie(), v(0.0, 0.0, 15.0));
    arena.hit(hero, monster, 25.0).unwrap();
    arena.run(0.5);
    let (save, saved_at) = (arena.save(), arena.at(monster));

    let mut later = Arena::open();
    later.duel(&KindDef { health: 400.0, speed: 6.0, radius: 0.7, ..zombie() }, Vec3::X);
    later.load(&save).unwrap();
    assert_eq!((later.health(monster), later.at(monster)), (300.0, saved_at));
    assert!(later.threat_of(monster).unwrap().eq([(hero, 25.0)]));
    later.run(1.0);
    assert_near(later.at(monster).distance(saved_at).into(), 6.0, 0.3);
}

#[test]
fn a_cut_altered_or_foreign_file_is_refused_and_changes_nothing() {
    let mut host = Host::seeded(1);
    host.play(50);
    let save = host.world.save_with(b"inventory");
    assert_eq!(World::host_data(&save), Ok(&b"inventory"[..]));
    host.play(10);
    let expected = host.clone().play(20);

    let mut refusal = |file: &[u8]| host.world.load(file).unwrap_err().to_string();
    for at in (0..save.len()).step_by(37) {
        assert!(refusal(&save[..at]).contains("cut short"));
        let mut altered = save.clone();
        altered[at] ^= 4;
        refusal(&altered);
    }
    assert_eq!(refusal(b"seconds = 20"), "this is not a save of aggro");
    assert_eq!(refusal(&LEVEL.to_bytes()), "this is not a save of aggro");
    assert_eq!(
        refusal(&Arena::open().save()),
        "the save does not fit: it was made on another level"
    );
    let mut other = Arena::new(LEVEL.clone(), &WorldDef { tick_rate: 60, ..WorldDef::default() });
    assert!(refusal(&other.save()).ends_with("it was made at 60 ticks a second, not 30"));
    other = Arena::new(LEVEL.clone(), &WorldDef::default());
    other.add(&hero(), Vec3::ZERO);
    assert!(refusal(&other.save()).ends_with("there is no kind named `kind0`"));
    assert_same_ticks(&host.play(20), &expected);
}
