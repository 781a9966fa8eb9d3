//! The peers' side. Each does a whole second at a time, which is kind to its caches, and at the
//! setting that is fastest in that second. They are spared threat, states, and the events of sight.

use aggro::{AttackDef, Vec3, Vec3Swizzles};
use aggro_interest::{InterestEvent, Watch};
use common::lookouts::{EYE_HEIGHT, OBSERVERS, POINT_HEIGHT, Pose};
use common::{Timings, Town, seconds};
use crowd::peer::{DetourChase, RecastMesh};
use crowd::pursuit::{CHASERS, Pursuit, RADIUS, REACH, SPEED, TICK};
use interest::methods::{self, Method};
use interest::plane::{Entity, Frame};
use parry3d::query::Ray;
use parry3d::shape::TriMesh;
use sight::parry;

use crate::{INTEREST_RANGE, Tally};

const _: () = assert!(OBSERVERS == CHASERS as usize);

pub struct Zone<'a> {
    pub tally: Tally,
    detour: DetourChase<'a>,
    level: TriMesh,
    /// The monsters, then the players.
    poses: Vec<Pose>,
    /// The seconds until each monster can strike again.
    cooldowns: Vec<f32>,
    pairs: Vec<(u32, u32)>,
    watchers: Vec<Method>,
    events: Vec<InterestEvent>,
    /// The seconds that chasing, seeing and watching took in each second of the game.
    parts: Vec<[f64; 3]>,
}

impl<'a> Zone<'a> {
    pub fn new(town: &Town, mesh: &'a RecastMesh, pursuit: &Pursuit) -> Self {
        let places = pursuit.starts.iter().copied().chain(pursuit.targets());
        let poses: Vec<_> = places.map(|position| Pose { position, facing: Vec3::Z }).collect();
        let watchers = methods::peers(&frame(&poses)).into_iter();
        let watchers = watchers.filter(|(name, _)| name.starts_with("kiddo"));
        Self {
            tally: Tally::default(),
            detour: DetourChase::new(mesh, &pursuit.starts, RADIUS, SPEED, REACH),
            level: parry::mesh(&town.geometry),
            poses,
            cooldowns: vec![0.0; OBSERVERS],
            pairs: Vec::new(),
            watchers: watchers.map(|(_, method)| method).collect(),
            events: Vec::new(),
            parts: Vec::new(),
        }
    }

    /// Plays one second, given where the players are in each tick.
    pub fn play(&mut self, ticks: &[Vec<Vec3>]) {
        let (mut chasing, mut history) = (0.0, Vec::new());
        for players in ticks {
            chasing += seconds(|| self.chase(players));
            history.push(self.poses.clone());
        }
        let parts = [chasing, self.see(&history), self.watch(&history)];
        self.parts.push(parts);
        self.tally.score.look(&self.detour.positions(), &ticks[ticks.len() - 1]);
    }

    /// A monster faces its way. In reach it faces its player, and strikes if the line is clear.
    fn chase(&mut self, players: &[Vec3]) {
        self.detour.step(players, TICK);
        let (attack, (monsters, rest)) = (AttackDef::default(), self.poses.split_at_mut(OBSERVERS));
        rest.iter_mut().zip(players).for_each(|(pose, &at)| pose.position = at);
        for (id, (pose, at)) in monsters.iter_mut().zip(self.detour.positions()).enumerate() {
            let (player, cooldown) = (players[id % players.len()], &mut self.cooldowns[id]);
            let in_reach = at.distance(player) <= REACH + attack.slack;
            let ahead = if in_reach { player - at } else { at - pose.position };
            *pose = Pose { position: at, facing: ahead.with_y(0.0).normalize_or(pose.facing) };
            *cooldown -= TICK;
            if in_reach && *cooldown < TICK / 2.0 {
                let eye = at + Vec3::Y * EYE_HEIGHT;
                let line = Ray::new(eye, player + Vec3::Y * POINT_HEIGHT - eye);
                if !parry::hits_any(&self.level, &line) {
                    *cooldown = attack.interval as f32;
                    self.tally.blows += 1;
                }
            }
        }
    }

    /// Returns the seconds taken by the setting that won a trial on two ticks.
    fn see(&mut self, history: &[Vec<Pose>]) -> f64 {
        let mut time = |setting: parry::Setting, ticks: &[Vec<Pose>]| {
            let tick = |poses: &Vec<Pose>| setting.tick(&self.level, poses, &mut self.pairs);
            seconds(|| ticks.iter().for_each(tick))
        };
        let trials = parry::SETTINGS.map(|setting| (time(setting, &history[..2]), setting));
        let (_, best) = trials.into_iter().min_by(|a, b| a.0.total_cmp(&b.0)).expect("settings");
        let taken = time(best, history);
        self.tally.seen += self.pairs.len();
        taken
    }

    /// Returns the seconds taken by the fastest setting.
    fn watch(&mut self, history: &[Vec<Pose>]) -> f64 {
        let frames: Vec<_> = history.iter().map(|poses| frame(poses)).collect();
        let time = |method: &mut Method| {
            self.events.clear();
            seconds(|| frames.iter().for_each(|frame| method(frame, &mut self.events)))
        };
        let taken = self.watchers.iter_mut().map(time).fold(f64::INFINITY, f64::min);
        self.tally.crossings += self.events.len();
        taken
    }

    pub fn milliseconds_a_tick(&self) -> f64 {
        self.median(|parts| parts.iter().sum())
    }

    pub fn describe_parts(&self) -> String {
        let [chase, sight, interest] = [0, 1, 2].map(|part| self.median(|parts| parts[part]));
        format!("DetourCrowd takes {chase:.1} ms, parry3d {sight:.1} and kiddo {interest:.1}")
    }

    /// In milliseconds a tick.
    fn median(&self, seconds: impl Fn(&[f64; 3]) -> f64) -> f64 {
        self.parts.iter().map(seconds).collect::<Timings>().median() * f64::from(TICK) * 1e3
    }
}

fn frame(poses: &[Pose]) -> Frame {
    let entity = |pose: &Pose| Entity { at: pose.position.xz(), watch: Watch::new(INTEREST_RANGE) };
    let entities = poses.iter().map(entity).map(Some).collect();
    Frame { entities, first_watcher: CHASERS, ..Frame::default() }
}
