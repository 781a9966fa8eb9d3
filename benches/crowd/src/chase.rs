//! `crowd`: 10,000 bodies chase 1,000 moving targets through the town, and avoid each other.
//!
//! A tick's time includes telling each side where the targets are. In aggro the targets are also
//! obstacles; DetourCrowd is spared that.

use std::f32::consts::TAU;

use aggro_nav::{BakeDef, BodyDef, Crowd, Goal, Mover, NavMesh};
use aggro_space::Grid;
use common::{Row, Timings, Town, town};
use fastrand::Rng;
use glam::{Vec2, Vec3, Vec3Swizzles};

use crate::peer::{DetourChase, RecastMesh, Regions};

const CHASERS: u32 = 10_000;
const TARGETS: u32 = 1000;
const RADIUS: f32 = 0.4;
const SPEED: f32 = 3.0;
const TARGET_SPEED: f32 = 2.0;
const REACH: f32 = 1.4;
const TICK: f32 = 1.0 / 30.0;
/// Long enough for the approach, and then as long again in packs at the targets' heels.
const SECONDS: usize = 15;

/// A target, which walks straight and turns now and then, or before an obstacle.
struct Runner {
    position: Vec3,
    heading: Vec2,
}

impl Runner {
    fn step(&mut self, town: &Town, rng: &mut Rng) {
        let next = self.position.xz() + self.heading * TARGET_SPEED * TICK;
        if town.is_open(next.x, next.y) && rng.f32() > TICK / 4.0 {
            self.position = town.on_ground(next.x, next.y);
        } else {
            self.heading = Vec2::from_angle(rng.f32() * TAU);
        }
    }
}

/// Free places 5 to 30 m from each body's target.
fn starts(town: &Town, targets: &[Vec3], rng: &mut Rng) -> Vec<Vec3> {
    let (mut starts, mut grid) = (Vec::<Vec3>::new(), Grid::new(2.0));
    while starts.len() < CHASERS as usize {
        let start = town.standing_point_near(targets[starts.len() % targets.len()], 5.0, 30.0, rng);
        let mut is_free = true;
        grid.visit(0, start, 1.0, |other| is_free &= starts[other as usize].distance(start) > 1.0);
        if is_free {
            grid.set(starts.len() as u32, 0, start);
            starts.push(start);
        }
    }
    starts
}

struct Chase {
    meshes: [NavMesh; 1],
    crowd: Crowd,
}

impl Chase {
    fn new(town: &Town, starts: &[Vec3], targets: &[Vec3]) -> Self {
        let meshes = [NavMesh::bake(&town.geometry, &BakeDef::default()).expect("ground")];
        let mut crowd = Crowd::new();
        let chaser = BodyDef { radius: RADIUS, speed: SPEED, ..BodyDef::default() };
        for (&target, id) in targets.iter().zip(CHASERS..) {
            let def = BodyDef { mover: Mover::Host, ..chaser };
            crowd.insert(id, &def, target, Vec3::Z, &meshes).expect("a valid target");
        }
        for (&start, id) in starts.iter().zip(0..) {
            crowd.insert(id, &chaser, start, Vec3::Z, &meshes).expect("open ground");
            let goal = Goal::Body { target: CHASERS + id % TARGETS, within: REACH };
            crowd.set_goal(id, goal).expect("a valid goal");
        }
        Self { meshes, crowd }
    }

    fn step(&mut self, targets: &[Vec3]) {
        for (&target, id) in targets.iter().zip(CHASERS..) {
            self.crowd.set_pose(id, target, Vec3::Z, &self.meshes).expect("a valid pose");
        }
        self.crowd.step(&self.meshes, TICK);
    }

    fn positions(&self) -> Vec<Vec3> {
        (0..CHASERS).filter_map(|id| self.crowd.position(id)).collect()
    }
}

/// The time and quality of one side.
#[derive(Default)]
struct Score {
    seconds: Timings,
    /// The sum over all looks of the share of chasers that overlap another by over 10 cm.
    overlapping: f64,
    /// How far each chaser was from its target at the last look, nearest first.
    distances: Vec<f32>,
}

impl Score {
    fn look(&mut self, bodies: &[Vec3], targets: &[Vec3]) {
        let mut grid = Grid::new(2.0);
        bodies.iter().zip(0..).for_each(|(&body, id)| grid.set(id, 0, body));
        for (body, id) in bodies.iter().zip(0..) {
            let mut overlaps = false;
            grid.visit(0, *body, 2.0 * RADIUS, |other| {
                let apart = bodies[other as usize] - *body;
                let is_near = apart.xz().length() < 2.0 * RADIUS - 0.1 && apart.y.abs() < 1.8;
                overlaps |= other != id && is_near;
            });
            self.overlapping += f64::from(overlaps) / bodies.len() as f64;
        }
        let pairs = bodies.iter().zip(targets.iter().cycle());
        self.distances = pairs.map(|(body, target)| body.xz().distance(target.xz())).collect();
        self.distances.sort_by(f32::total_cmp);
    }

    /// Panics unless the side has really chased. Bodies that stood still would be some 25 m away.
    fn describe(&self, name: &str) -> String {
        let [median, most] = [50, 90].map(|p| self.distances[self.distances.len() * p / 100]);
        assert!(median < 5.0 && most < 15.0, "{name} did not chase: {median} m, {most} m");
        let overlapping = 100.0 * self.overlapping / SECONDS as f64;
        format!(
            "{name}: {overlapping:.2}% overlap, half end within {median:.1} m, 90% within {most:.1} m"
        )
    }

    fn milliseconds_a_tick(&self) -> f64 {
        self.seconds.median() * f64::from(TICK) * 1e3
    }
}

pub fn measure() -> Row {
    let (town, rng) = (town(1), &mut Rng::with_seed(2));
    let mut runners: Vec<Runner> = (0..TARGETS)
        .map(|_| (town.standing_point(rng), Vec2::from_angle(rng.f32() * TAU)))
        .map(|(position, heading)| Runner { position, heading })
        .collect();
    let mut advance = |rng: &mut Rng| -> Vec<Vec3> {
        runners.iter_mut().for_each(|runner| runner.step(&town, rng));
        runners.iter().map(|runner| runner.position).collect()
    };
    let targets = advance(rng);
    let starts = starts(&town, &targets, rng);
    let mut chase = Chase::new(&town, &starts, &targets);
    let mesh = RecastMesh::bake(&town.geometry, Regions::Watershed);
    let mut detour = DetourChase::new(&mesh, &starts, RADIUS, SPEED, REACH);

    // A round is a whole second, so that work which is done only on some ticks counts too.
    let (mut ours, mut theirs) = (Score::default(), Score::default());
    for _ in 0..SECONDS {
        let ticks: Vec<Vec<Vec3>> =
            (0..TICK.recip().round() as u32).map(|_| advance(rng)).collect();
        ours.seconds.time(|| ticks.iter().for_each(|targets| chase.step(targets)));
        theirs.seconds.time(|| ticks.iter().for_each(|targets| detour.step(targets, TICK)));
        ours.look(&chase.positions(), &ticks[ticks.len() - 1]);
        theirs.look(&detour.positions(), &ticks[ticks.len() - 1]);
    }
    Row {
        unit: "ms",
        ours: ours.milliseconds_a_tick(),
        peers: vec![("DetourCrowd, tuned".to_owned(), theirs.milliseconds_a_tick())],
        note: format!("{}; {}", ours.describe("aggro"), theirs.describe("Detour")),
    }
}
