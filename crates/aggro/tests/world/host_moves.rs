//! Monsters that the host moves: by root motion, by knock-back, and by its own navigation.

use std::collections::VecDeque;

use crate::arena::*;

const DT: f32 = 1.0 / 30.0;

/// How an engine turns a monster's steering into a step.
#[derive(Clone, Copy, Debug)]
enum Gait {
    /// This many times the velocity.
    Scaled(f32),
    /// A walk cycle of this speed, which carries it straight ahead for as long as it wants to move.
    RootMotion(f32),
    /// To the goal at this speed, round the end of the wall of [`Wall`].
    OwnWay(f32),
}

/// An engine's monster.
struct Puppet {
    who: Entity,
    gait: Gait,
    /// The steering that the engine has yet to act on.
    late: VecDeque<Steering>,
    lag: usize,
    poses: Vec<(Vec3, Vec3)>,
}

impl Puppet {
    fn new(arena: &mut Arena, def: &KindDef, at: Vec3, gait: Gait, lag: usize) -> Self {
        let spawn = SpawnDef { host_moved: true, ..SpawnDef::new(arena.kind(def), at) };
        let who = arena.spawn(&spawn).unwrap();
        Self { who, gait, late: VecDeque::new(), lag, poses: vec![(at, Vec3::Z)] }
    }

    fn follow(&mut self, arena: &mut Arena) {
        self.late.push_back(arena.steering(self.who).unwrap());
        let Some(steering) = (self.late.len() > self.lag).then(|| self.late.pop_front()).flatten()
        else {
            return;
        };
        let (at, Steering { goal, velocity, facing, .. }) = (arena.at(self.who), steering);
        let to = match self.gait {
            Gait::Scaled(factor) => at + velocity * factor * DT,
            Gait::RootMotion(speed) if velocity.dot(facing) > 0.5 => at + facing * speed * DT,
            Gait::RootMotion(_) => at,
            Gait::OwnWay(speed) => {
                goal.map_or(at, |goal| at.move_towards(Wall::way(at, goal), speed * DT))
            }
        };
        arena.set_pose(self.who, to, facing).unwrap();
        self.poses.push((to, facing));
    }

    fn run(&mut self, arena: &mut Arena, seconds: f64) {
        arena.run_with(seconds, |arena| self.follow(arena));
    }

    /// How often a step went back on the one before.
    fn reversals(&self) -> usize {
        let steps: Vec<_> = self.poses.windows(2).map(|pair| pair[1].0 - pair[0].0).collect();
        steps.windows(2).filter(|pair| pair[0].dot(pair[1]) < 0.0).count()
    }

    /// Whether it has neither moved nor turned in the last two seconds.
    fn is_still(&self) -> bool {
        self.poses.iter().rev().take(60).all(|pose| Some(pose) == self.poses.last())
    }
}

/// A wall that only the engine knows: at z = 2, for all x below 3.
struct Wall;

impl Wall {
    fn crosses(from: Vec3, to: Vec3) -> bool {
        let share = (2.0 - from.z) / (to.z - from.z);
        share > 0.0 && share < 1.0 && from.lerp(to, share).x < 3.0
    }

    fn way(from: Vec3, to: Vec3) -> Vec3 {
        if Self::crosses(from, to) { v(3.5, 0.0, 2.0) } else { to }
    }
}

fn no_level() -> Arena {
    Arena::new(Level::default(), &WorldDef::default())
}

/// Each way of moving a monster, with no lag and with some.
fn engines() -> impl Iterator<Item = (Gait, usize)> {
    let scaled = [0.5, 1.0, 1.7].map(Gait::Scaled);
    let gaits = scaled.into_iter().chain([1.5, 3.0, 5.0].map(Gait::RootMotion));
    gaits.flat_map(|gait| (0..=2).map(move |lag| (gait, lag)))
}

#[test]
fn a_monster_fights_and_goes_home_without_jitter_at_any_pace_and_lag() {
    let hedge = level(&[(v(0.0, 0.4, 2.0), v(4.0, 0.8, 0.3), Blocks::ALL)]);
    for level in [hedge, Level::default()] {
        for (gait, lag) in engines() {
            let case = format!("{gait:?}, lag {lag}, ground {}", level.has_ground());
            let mut arena = Arena::new(level.clone(), &WorldDef::default());
            let mut puppet = Puppet::new(&mut arena, &zombie(), Vec3::ZERO, gait, lag);
            let hero = arena.add(&hero(), v(0.7, 0.0, 4.3));
            puppet.run(&mut arena, 8.0);
            assert!(puppet.is_still() && arena.hit_times(puppet.who).len() >= 3, "{case}");

            arena.remove(hero).unwrap();
            puppet.run(&mut arena, 12.0);
            let story = ["aggro", "in_range", "target_gone", "go_home", "home"];
            assert_eq!(arena.reasons(puppet.who), story, "{case}");
            assert!(puppet.is_still() && puppet.reversals() == 0, "{case}");
            assert!(arena.at(puppet.who).length() <= 0.4, "{case}");
            assert_eq!(puppet.poses.last().unwrap().1, Vec3::Z, "{case}");
        }
    }
}

#[test]
fn a_guard_that_coasts_past_its_stop_does_not_walk_back() {
    for level in [level(&[]), Level::default()] {
        for (gait, lag) in engines() {
            let mut arena = Arena::new(level.clone(), &WorldDef::default());
            let mut puppet = Puppet::new(&mut arena, &zombie(), Vec3::ZERO, gait, lag);
            let stop = Waypoint { at: v(0.0, 0.0, 3.0), pause: 60.0, facing: Some(Vec3::X) };
            arena.set_patrol(puppet.who, &[stop]).unwrap();
            puppet.run(&mut arena, 8.0);
            let never_back = puppet.poses.is_sorted_by(|a, b| a.0.z <= b.0.z);
            assert!(puppet.is_still() && never_back, "{gait:?}, lag {lag}");
            assert!(arena.at(puppet.who).distance(stop.at) <= 0.4, "{gait:?}, lag {lag}");
            assert_eq!(puppet.poses.last().unwrap().1, Vec3::X);
        }
    }
}

#[test]
fn a_pack_comes_to_rest_round_its_target() {
    for (gait, lag) in engines() {
        let mut arena = Arena::open();
        let hero = arena.add(&hero(), v(0.0, 0.0, 4.0));
        let mut pack = [-2.0, -1.0, 0.0, 1.0, 2.0]
            .map(|x| Puppet::new(&mut arena, &zombie(), v(x, 0.0, 0.0), gait, lag));
        arena.run_with(15.0, |arena| pack.iter_mut().for_each(|puppet| puppet.follow(arena)));
        for puppet in &pack {
            assert!(puppet.is_still(), "{gait:?}, lag {lag}");
            assert_eq!(arena.target(puppet.who), Some(hero));
        }
    }
}

#[test]
fn a_monster_that_is_knocked_back_stays_where_it_is_put_and_comes_again() {
    // The longer throw ends 4 m beyond the edge of the floor.
    for (level, throw) in [(level(&[]), 3.0), (level(&[]), 8.0), (Level::default(), 3.0)] {
        let mut arena = Arena::new(level, &WorldDef::default());
        let start = v(36.0, 0.0, 0.0);
        let mut puppet = Puppet::new(&mut arena, &zombie(), start, Gait::RootMotion(3.0), 1);
        let (who, hero) = (puppet.who, arena.add(&hero(), start - Vec3::X));
        puppet.run(&mut arena, 1.0);
        for tick in 1..=15 {
            let share = tick as f32 / 15.0;
            let flying = start + v(throw * share, 10.0 * share * (1.0 - share), 0.0);
            arena.set_position(who, flying).unwrap();
            arena.tick();
            assert_eq!(arena.at(who), flying);
        }
        puppet.run(&mut arena, 6.0);
        assert_eq!(arena.reasons(who), ["aggro", "in_range", "out_of_range", "in_range"]);
        assert!(puppet.is_still() && arena.at(who).distance(arena.at(hero)) <= 1.4);
    }
}

#[test]
fn with_no_level_a_monster_chases_strikes_gives_up_and_goes_home_by_goals_alone() {
    for lag in 0..=2 {
        let mut arena = no_level();
        let mut puppet = Puppet::new(&mut arena, &zombie(), Vec3::ZERO, Gait::OwnWay(4.0), lag);
        let (who, hero) = (puppet.who, arena.add(&hero(), v(0.0, 0.0, 4.0)));
        puppet.run(&mut arena, 6.0);
        assert!(puppet.is_still() && arena.hit_times(who).len() >= 3);

        arena.teleport(hero, v(0.0, 0.0, 30.0)).unwrap();
        arena.hit(hero, who, 10.0).unwrap();
        puppet.run(&mut arena, 15.0);
        assert_eq!(arena.reasons(who), ["aggro", "in_range", "out_of_range", "leash", "home"]);
        assert!(puppet.is_still() && arena.at(who).length() <= 0.3);
        assert!(puppet.poses.windows(2).all(|pair| !Wall::crosses(pair[0].0, pair[1].0)));
        assert_eq!(arena.health(who), 100.0);
        assert!(arena.level().navmeshes().is_empty());
    }
}

#[test]
fn a_monster_that_its_host_finds_no_way_for_gives_up() {
    let mut arena = no_level();
    let who = Puppet::new(&mut arena, &zombie(), Vec3::ZERO, Gait::OwnWay(0.0), 0).who;
    let upstairs = arena.add(&hero(), v(0.0, 3.0, 0.0));
    arena.run(7.0);
    assert_eq!(arena.steering(who).unwrap().goal, Some(arena.at(upstairs)));
    arena.run_until(who, State::Return);
    assert_near(arena.time_of(Reason::Unreachable), 3.0 + 5.0, 0.2);
}

#[test]
fn a_monster_settles_where_its_host_stops_short_of_home() {
    for mut arena in [Arena::open(), no_level()] {
        let who = Puppet::new(&mut arena, &zombie(), Vec3::ZERO, Gait::OwnWay(0.0), 0).who;
        arena.teleport(who, Vec3::X * 1.5).unwrap();
        arena.run(10.0);
        assert_eq!(arena.reasons(who), ["go_home", "home"]);
        assert_eq!(arena.steering(who).unwrap().goal, None);
    }
}

#[test]
fn with_no_level_a_monster_waits_behind_its_mate_and_then_moves_up() {
    let mut arena = no_level();
    let hero = arena.add(&hero(), Vec3::ZERO);
    let [front, back] = [1.2, 2.1]
        .map(|x| Puppet::new(&mut arena, &zombie(), Vec3::X * x, Gait::OwnWay(0.0), 0).who);
    arena.run(15.0);
    assert_eq!((arena.reasons(back), arena.steering(back).unwrap().goal), (vec!["aggro"], None));
    arena.hit(hero, front, 100.0).unwrap();
    arena.run(1.5);
    assert_eq!(arena.steering(back).unwrap().goal, Some(Vec3::ZERO));
}

#[test]
fn the_goal_follows_commands_and_patrols_and_is_gone_during_a_stun() {
    let mut arena = no_level();
    let mut puppet = Puppet::new(&mut arena, &zombie(), Vec3::ZERO, Gait::OwnWay(3.0), 0);
    let (who, stop) = (puppet.who, v(-6.0, 0.0, 0.0));
    let goal = |arena: &Arena| arena.steering(who).unwrap().goal;
    arena.set_patrol(who, &[Waypoint { pause: 60.0, ..Waypoint::new(stop) }]).unwrap();
    puppet.run(&mut arena, 5.0);
    assert!(arena.at(who).distance(stop) <= 0.3 && goal(&arena).is_none());

    // After a fight it returns to where it broke off, not to where it was spawned.
    let (post, hero) = (arena.at(who), arena.add(&hero(), v(-40.0, 0.0, 0.0)));
    arena.hit(hero, who, 1.0).unwrap();
    puppet.run(&mut arena, 8.0);
    assert!(arena.state(who) == State::Return && goal(&arena).unwrap().distance(post) < 1e-3);

    arena.command(who, Command::WalkTo(Vec3::X)).unwrap();
    arena.tick();
    assert_eq!(goal(&arena), Some(Vec3::X));
    arena.apply(hero, who, &Effect::Stun(1.0)).unwrap();
    arena.tick();
    assert_eq!(goal(&arena), None);
}

#[test]
fn with_no_level_monsters_wander_flee_summon_and_are_retuned() {
    let mut arena = no_level();
    let mut puppet = |def: &KindDef, x| {
        let at = v(x, 0.0, -50.0);
        Puppet::new(&mut arena, def, at, Gait::OwnWay(3.0), 0)
    };
    let wanderer = puppet(&zombie_with(|brain, _| brain.wander = 5.0), -100.0);
    let coward = puppet(&zombie_with(|brain, _| brain.reactions = vec![Reaction::Flee]), 0.0);
    let effects = vec![Effect::Summon { kind: "kind0".into(), count: 1, most: 1 }];
    let call =
        SkillDef { name: "call".into(), target: Aim::Caster, effects, ..SkillDef::default() };
    let boss = puppet(&KindDef { skills: vec![call], ..zombie() }, 100.0);
    let heroes = [1.0, 101.0].map(|x| arena.add(&hero(), v(x, 0.0, -50.0)));
    let mut all = [wanderer, coward, boss];
    arena.run_with(9.0, |arena| all.iter_mut().for_each(|puppet| puppet.follow(arena)));

    assert!(all[0].poses.iter().any(|pose| pose.0.distance(all[0].poses[0].0) > 1.0));
    assert!(arena.at(all[1].who).distance(arena.at(heroes[0])) >= 20.0);
    assert_eq!(arena.times(|event| matches!(event, Event::Summoned { .. })).len(), 1);
    arena.set_kinds([("kind0", &KindDef { radius: 1.0, ..zombie() })]).unwrap();
}
