//! A stored save of each format version loads whole. Never write these files anew: they stand for
//! those that users have. If a test here fails, a layout has changed that needs a new version.

use crate::arena::*;

const KEEP_1: &[u8] = include_bytes!("../data/keep-1.save");

/// The level and kinds of the stored file.
fn keep() -> Arena {
    let mut geometry = Geometry::new();
    geometry.add_floor(60.0, 60.0).unwrap();
    geometry
        .add_box(PartDef { door: true, .."gate".into() }, v(0.0, 1.0, 20.0), v(3.0, 2.0, 0.2))
        .unwrap();
    geometry.add_box("ledge", v(20.0, 1.5, 0.0), v(6.0, 3.0, 6.0)).unwrap();
    let mut world = World::new(Level::new(geometry), &WorldDef::default()).unwrap();
    let area = Some(AreaDef { radius: 6.0, angle: Some(90.0) });
    let blast = SkillDef {
        name: "blast".into(),
        cast_time: 2.0,
        area,
        effects: vec![Effect::Damage(7.0)],
        ..SkillDef::default()
    };
    let interest = Some(InterestDef { range: 10.0, leave_range: Some(14.0) });
    let boss = KindDef {
        skills: vec![blast],
        phases: vec![PhaseDef { name: "hurt".into(), below: 0.8, ..PhaseDef::default() }],
        ..zombie_with(|brain, _| brain.assist_range = 5.0)
    };
    let guard = KindDef {
        sight: Some(SightDef { notice_time: 3.0, ..SightDef::new(15.0) }),
        ..zombie_with(|brain, attack| {
            (brain.respawn, brain.memory, attack.windup) = (Some(2.0), Some(5.0), 1.5)
        })
    };
    let player = KindDef { sight: Some(SightDef::new(20.0)), interest, hide_delay: 2.0, ..hero() };
    world.set_kinds([("player", &player), ("boss", &boss), ("guard", &guard)]).unwrap();
    let mut arena = Arena::open();
    arena.world = world;
    arena
}

fn assert_is_the_keep(save: &[u8]) {
    let mut arena = keep();
    arena.load(save).unwrap();
    assert_eq!(World::host_data(save), Ok(&b"quest"[..]));
    let [player, boss, striker, corpse, climber, patroller] = *arena.entities().collect::<Vec<_>>()
    else {
        panic!("not six entities")
    };
    let level = arena.level();
    assert_eq!((arena.ticks(), level.obstacles().count(), level.links().len()), (30, 1, 1));
    assert!(level.is_door_open("gate").unwrap());
    let status = arena.status(boss).unwrap();
    assert_eq!((status.health, arena.name_text(status.phase.unwrap())), (60.0, "hurt"));
    assert_eq!((status.speed_factor, status.target), (0.5, Some(player)));
    assert!(arena.threat_of(boss).unwrap().eq([(player, 40.0)]));
    assert_near(arena.cast_of(boss).unwrap().unwrap().progress, 0.5, 0.02);
    let states = [striker, corpse, climber, patroller].map(|who| arena.state(who));
    assert_eq!(states, [State::Attack, State::Dead, State::Controlled, State::Patrol]);
    assert!(arena.targets_of(player).unwrap().any(|seen| seen == boss));
    assert!(arena.subjects_of(player).unwrap().contains(&boss));

    arena.run(3.0);
    let has = |wanted: &dyn Fn(&Event) -> bool| !arena.times(wanted).is_empty();
    assert!(has(
        &|event| matches!(event, &Event::Effect { name, .. } if arena.name_text(name) == "pending")
    ));
    assert!(has(&|event| matches!(event, &Event::Heard { who, .. } if who == patroller)));
    assert!(has(&|event| matches!(event, &Event::Leave { target, .. } if !arena.contains(target))));
    assert!(has(&|event| matches!(event, &Event::LinkEnded { who, .. } if who == climber)));
    assert!(has(&|event| matches!(event, &Event::Hit { who, damage: 7.0, .. } if who == boss)));
    assert!(has(
        &|event| matches!(event, &Event::Hit { target, damage: 1.0, .. } if target == striker)
    ));
    assert_near(arena.hit_times(striker)[0], 1.5, 0.05);
    assert_near(arena.times(|event| *event == Event::Respawned { who: corpse })[0], 2.0, 0.05);
    assert_eq!(arena.at(climber), v(20.0, 3.0, 0.0));
}

#[test]
fn format_1_loads() {
    assert_is_the_keep(KEEP_1);
}

/// Its last bytes seal the paths and polygons, and fit only the release that wrote them.
#[test]
fn format_1_loads_in_another_release() {
    let mut save = KEEP_1.to_vec();
    *save.last_mut().unwrap() ^= 1;
    let checksum = xxhash_rust::xxh3::xxh3_64(&save[16..]);
    save[8..16].copy_from_slice(&checksum.to_le_bytes());
    assert_is_the_keep(&save);
}
