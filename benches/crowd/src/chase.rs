//! `crowd`: 10,000 bodies chase 1,000 moving targets through the town, and avoid each other.
//!
//! A tick's time includes telling each side where the targets are. In aggro the targets are also
//! obstacles; DetourCrowd is spared that.

use aggro_nav::{BakeDef, BodyDef, Crowd, Goal, Mover, NavMesh};
use common::{Row, Town, town};
use crowd::peer::{DetourChase, RecastMesh, Regions};
use crowd::pursuit::{CHASERS, Pursuit, RADIUS, REACH, SECONDS, SPEED, Score, TARGETS, TICK};
use glam::Vec3;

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

pub fn measure() -> Row {
    let town = town(1);
    let mut pursuit = Pursuit::new(&town);
    let mut chase = Chase::new(&town, &pursuit.starts, &pursuit.targets());
    let mesh = RecastMesh::bake(&town.geometry, Regions::Watershed);
    let mut detour = DetourChase::new(&mesh, &pursuit.starts, RADIUS, SPEED, REACH);

    // A round is a whole second, so that work which is done only on some ticks counts too.
    let (mut ours, mut theirs) = (Score::default(), Score::default());
    for _ in 0..SECONDS {
        let ticks = pursuit.next_second();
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
