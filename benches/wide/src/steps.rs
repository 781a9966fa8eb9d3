//! Steps of a world in which all monsters use one feature, while the players walk.

use std::cell::Cell;

use aggro::{
    AreaDef, AttackDef, BrainDef, Effect, Event, KindDef, Noise, Reaction, Reason, Replay,
    SightDef, SkillDef, State, Vec3,
};

use crate::calls::{DOORS, crate_shape};
use crate::site::{Game, Site, monster, player};
use crate::table::{Case, Figure};
use crate::timing::per_tick;

pub const PER_TICK: &str = "entity-tick";

pub const CASES: &[Case] = &[
    ("sight", PER_TICK, |site| sight(site, 20.0)),
    ("hearing", PER_TICK, hearing),
    ("awareness", PER_TICK, awareness),
    ("cover", PER_TICK, |site| react(site, Reaction::Cover, State::Cover)),
    ("fleeing", PER_TICK, |site| react(site, Reaction::Flee, State::Flee)),
    ("archers", PER_TICK, archers),
    ("skills with areas", PER_TICK, skills),
    ("assist", PER_TICK, assist),
    ("fight", PER_TICK, fight),
    ("fight, a door a tick", PER_TICK, doors),
    ("fight, a moving obstacle", PER_TICK, moving_obstacle),
    ("fight, recorded", PER_TICK, recorded),
];

fn is_blow(event: &Event) -> bool {
    matches!(event, Event::Hit { damage: 10.0, .. })
}

/// Watchers against monsters with sight.
pub fn fight(site: &Site) -> Figure {
    per_tick(|| site.new_fight(), Game::walk, is_blow)
}

/// Sentries without a brain.
pub fn sight(site: &Site, range: f32) -> Figure {
    let sentry =
        KindDef { faction: Some("sentries".into()), sight: Some(SightDef::new(range)), ..player() };
    let new_game = || site.game(&player(), std::slice::from_ref(&sentry));
    per_tick(new_game, Game::walk, |event| matches!(event, Event::Seen { .. }))
}

fn calm() -> BrainDef {
    BrainDef { aggro_range: 0.0, ..BrainDef::default() }
}

/// Each player makes a noise a second.
fn hearing(site: &Site) -> Figure {
    let host = |game: &mut Game| {
        game.walk();
        let turn = (game.world.ticks() as usize - 1) % 30;
        for player in game.players.walkers.iter().skip(turn).step_by(30) {
            let noise =
                Noise { maker: Some(player.entity), ..Noise::new(player.at.position, 12.0) };
            game.world.make_noise(&noise).unwrap();
        }
    };
    let new_game = || site.game(&player(), &[monster(calm())]);
    per_tick(new_game, host, |event| matches!(event, Event::Heard { .. }))
}

fn awareness(site: &Site) -> Figure {
    let sight = Some(SightDef { notice_time: 2.0, ..SightDef::new(15.0) });
    let guards = [KindDef { sight, ..monster(BrainDef { memory: Some(5.0), ..calm() }) }];
    let new_game = || site.game(&player(), &guards);
    per_tick(new_game, Game::walk, |event| matches!(event, Event::Awareness { .. }))
}

fn provoked(site: &Site, monster: KindDef, proof: impl Fn(&Event) -> bool) -> Figure {
    let monsters = [monster];
    per_tick(|| site.game(&player(), &monsters).provoked(), Game::walk, proof)
}

fn react(site: &Site, reaction: Reaction, state: State) -> Figure {
    let coward = monster(BrainDef { reactions: vec![reaction], ..calm() });
    provoked(site, coward, |event| matches!(event, Event::State { to, .. } if *to == state))
}

fn archers(site: &Site) -> Figure {
    let attack = Some(AttackDef { range: 15.0, ..AttackDef::default() });
    provoked(site, KindDef { attack, ..monster(calm()) }, is_blow)
}

fn skills(site: &Site) -> Figure {
    let blast = SkillDef {
        name: "blast".into(),
        cooldown: 1.0,
        cast_time: 0.2,
        area: Some(AreaDef { radius: 5.0, angle: None }),
        effects: vec![Effect::Damage(1.0), Effect::Slow { factor: 0.5, seconds: 1.0 }],
        ..SkillDef::default()
    };
    let mage = KindDef { skills: vec![blast], ..monster(calm()) };
    provoked(site, mage, |event| matches!(event, Event::Slowed { .. }))
}

/// Each player hits one monster, who brings the others.
fn assist(site: &Site) -> Figure {
    let wolves = [monster(BrainDef { assist_range: 10.0, assist_delay: 0.2, ..calm() })];
    let new_game = || site.game(&player(), &wolves).first_provoked(site.players.len());
    let joins = |event: &Event| matches!(event, Event::State { reason: Reason::Assist, .. });
    per_tick(new_game, Game::walk, joins)
}

/// The players stand, as their places on the navmesh would go stale.
fn doors(site: &Site) -> Figure {
    let host = |game: &mut Game| {
        let tick = game.world.ticks() as usize - 1;
        let (name, opens) = (format!("door {}", tick / 2 % DOORS), tick.is_multiple_of(2));
        assert_ne!(game.world.level().is_door_open(&name).unwrap(), opens);
        game.world.set_door(&name, opens).unwrap();
    };
    per_tick(|| site.new_fight(), host, is_blow)
}

/// A crate circles the first player. The players stand.
fn moving_obstacle(site: &Site) -> Figure {
    let place = |tick| site.players[0].at.position + Vec3::X.rotate_y(tick as f32 / 20.0) * 3.0;
    let obstacle = Cell::new(None);
    let new_game = || {
        let mut game = site.new_fight();
        obstacle.set(game.world.add_obstacle(crate_shape(), place(0), Vec3::Z).ok());
        game
    };
    let host = |Game { world, .. }: &mut Game| {
        world.move_obstacle(obstacle.get().unwrap(), place(world.ticks()), Vec3::Z).unwrap();
    };
    per_tick(new_game, host, is_blow)
}

fn recorded(site: &Site) -> Figure {
    let new_game = || {
        let mut game = site.new_fight();
        game.world.start_recording();
        game
    };
    let mut trial = new_game().world;
    trial.step();
    assert_eq!(Replay::from_bytes(&trial.recording().unwrap()).unwrap().0.end_tick(), 1);
    per_tick(new_game, Game::walk, is_blow)
}
