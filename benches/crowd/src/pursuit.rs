//! The workload of the rows `crowd` and `zone`: 10,000 bodies chase 1,000 targets through the town.

use std::f32::consts::TAU;

use aggro_space::Grid;
use common::{Timings, Town};
use fastrand::Rng;
use glam::{Vec2, Vec3, Vec3Swizzles};

pub const CHASERS: u32 = 10_000;
pub const TARGETS: u32 = 1000;
pub const RADIUS: f32 = 0.4;
pub const SPEED: f32 = 3.0;
const TARGET_SPEED: f32 = 2.0;
pub const REACH: f32 = 1.4;
pub const TICK: f32 = 1.0 / 30.0;
/// Long enough for the approach, and then as long again in packs at the targets' heels.
pub const SECONDS: usize = 15;

/// Chaser `i` is after target `i` modulo the number of targets.
pub struct Pursuit<'a> {
    /// Where the chasers begin.
    pub starts: Vec<Vec3>,
    runners: Vec<Runner>,
    town: &'a Town,
    rng: Rng,
}

impl<'a> Pursuit<'a> {
    pub fn new(town: &'a Town) -> Self {
        let mut rng = Rng::with_seed(2);
        let runners = (0..TARGETS)
            .map(|_| (town.standing_point(&mut rng), Vec2::from_angle(rng.f32() * TAU)))
            .map(|(position, heading)| Runner { position, heading })
            .collect();
        let mut pursuit = Self { starts: Vec::new(), runners, town, rng };
        pursuit.starts = starts(town, &pursuit.advance(), &mut pursuit.rng);
        pursuit
    }

    /// Where the targets are now.
    pub fn targets(&self) -> Vec<Vec3> {
        self.runners.iter().map(|runner| runner.position).collect()
    }

    /// Where the targets are in each tick of the next second.
    pub fn next_second(&mut self) -> Vec<Vec<Vec3>> {
        (0..TICK.recip().round() as u32).map(|_| self.advance()).collect()
    }

    fn advance(&mut self) -> Vec<Vec3> {
        self.runners.iter_mut().for_each(|runner| runner.step(self.town, &mut self.rng));
        self.targets()
    }
}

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

/// The time and quality of one side.
#[derive(Default)]
pub struct Score {
    /// A round is a whole second.
    pub seconds: Timings,
    /// The sum over all looks of the share of chasers that overlap another by over 10 cm.
    overlapping: f64,
    /// How far each chaser was from its target at the last look, nearest first.
    distances: Vec<f32>,
}

impl Score {
    pub fn look(&mut self, bodies: &[Vec3], targets: &[Vec3]) {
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
    pub fn describe(&self, name: &str) -> String {
        let [median, most] = [50, 90].map(|p| self.distances[self.distances.len() * p / 100]);
        assert!(median < 5.0 && most < 15.0, "{name} did not chase: {median} m, {most} m");
        let overlapping = 100.0 * self.overlapping / SECONDS as f64;
        format!(
            "{name}: {overlapping:.2}% overlap, half end within {median:.1} m, 90% within {most:.1} m"
        )
    }

    pub fn milliseconds_a_tick(&self) -> f64 {
        self.seconds.median() * f64::from(TICK) * 1e3
    }
}
