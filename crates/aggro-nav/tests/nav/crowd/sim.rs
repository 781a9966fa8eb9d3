//! Levels, and a host that checks in every step what must always hold.

use std::fmt::Write;

use aggro_nav::{BakeDef, BodyDef, Crowd, Goal, Mover, NavMesh, PathFinder, Progress};
use aggro_space::Geometry;
use glam::{Vec2, Vec3, Vec3Swizzles, vec3};

pub const REACH: f32 = 1.4;

pub fn at(x: f32, z: f32) -> Vec3 {
    vec3(x, 0.0, z)
}

/// A square floor with walls, each given as min x, min z, max x, max z.
pub fn level(size: f32, walls: &[[f32; 4]]) -> Geometry {
    let mut level = Geometry::new();
    level.add_floor(size, size).unwrap();
    for &[x0, z0, x1, z1] in walls {
        let center = vec3((x0 + x1) / 2.0, 1.5, (z0 + z1) / 2.0);
        level.add_box("wall", center, vec3(x1 - x0, 3.0, z1 - z0)).unwrap();
    }
    level
}

/// A wall across z = 0, with a door at x = 0.
pub fn doorway(width: f32) -> Geometry {
    level(60.0, &[[-30.0, -0.15, -width / 2.0, 0.15], [width / 2.0, -0.15, 30.0, 0.15]])
}

/// A deck 3 m above the origin, with stairs that come down at x = 14.
pub fn bridge() -> Geometry {
    let mut level = level(60.0, &[]);
    level.add_box("deck", vec3(0.0, 2.9, 0.0), vec3(16.0, 0.2, 4.0)).unwrap();
    for step in 0..12 {
        let (x, top) = (8.25 + 0.5 * step as f32, 3.0 - 0.25 * step as f32);
        level.add_box("stair", vec3(x, top / 2.0, 0.0), vec3(0.5, top, 4.0)).unwrap();
    }
    level
}

/// Random walls and pillars.
pub fn rubble(size: f32, count: usize, seed: u64) -> Geometry {
    let mut rng = fastrand::Rng::with_seed(seed);
    let wall = |_| {
        let [x, z] = [(); 2].map(|()| (rng.f32() - 0.5) * (size - 14.0));
        let [width, depth] = [(); 2].map(|()| 0.2 + 7.0 * rng.f32().powi(3));
        [x, z, x + width, z + depth]
    };
    level(size, &(0..count).map(wall).collect::<Vec<_>>())
}

pub fn bake(level: &Geometry) -> NavMesh {
    NavMesh::bake(level, &BakeDef::default()).unwrap()
}

pub fn length(path: &[Vec3]) -> f32 {
    path.windows(2).map(|leg| leg[0].xz().distance(leg[1].xz())).sum()
}

/// Points spread evenly over the largest island.
pub fn scatter(mesh: &NavMesh, seed: u64) -> impl FnMut() -> Vec3 + '_ {
    let sampler = mesh.sampler(Vec2::splat(-1e4), Vec2::splat(1e4), Some(0)).unwrap();
    let mut rng = fastrand::Rng::with_seed(seed);
    move || sampler.sample([(); 3].map(|()| rng.f32())).position
}

#[derive(Clone)]
pub struct Sim {
    pub meshes: [NavMesh; 1],
    pub crowd: Crowd,
    pub dt: f32,
    /// The definition of the bodies that are added next.
    pub def: BodyDef,
    defs: Vec<BodyDef>,
    trails: Vec<Vec<Vec3>>,
}

impl Sim {
    pub fn new(level: &Geometry) -> Self {
        let (meshes, def) = ([bake(level)], BodyDef::default());
        Self { meshes, crowd: Crowd::new(), dt: 1.0 / 30.0, def, defs: vec![], trails: vec![] }
    }

    fn add(&mut self, def: BodyDef, position: Vec3) -> u32 {
        let id = self.defs.len() as u32;
        self.crowd.insert(id, &def, position, Vec3::Z, &self.meshes).unwrap();
        self.defs.push(def);
        self.trails.push(vec![self.position(id)]);
        id
    }

    pub fn host(&mut self, position: Vec3) -> u32 {
        self.add(BodyDef { mover: Mover::Host, ..self.def }, position)
    }

    pub fn walker(&mut self, position: Vec3, goal: Goal) -> u32 {
        let id = self.add(self.def, position);
        self.crowd.set_goal(id, goal).unwrap();
        id
    }

    /// Walkers in rows of `width`, a metre apart, round `center`.
    pub fn block(&mut self, count: u32, width: u32, center: Vec3, goal: Goal) -> Vec<u32> {
        let corner = center - at(width as f32 - 1.0, count.div_ceil(width) as f32 - 1.0) / 2.0;
        let place = |index| corner + at((index % width) as f32, (index / width) as f32);
        (0..count).map(|index| self.walker(place(index), goal)).collect()
    }

    pub fn position(&self, id: u32) -> Vec3 {
        self.crowd.position(id).unwrap()
    }

    pub fn progress(&self, id: u32) -> Progress {
        self.crowd.progress(id).unwrap()
    }

    pub fn distance(&self, a: u32, b: u32) -> f32 {
        self.position(a).distance(self.position(b))
    }

    pub fn put(&mut self, id: u32, position: Vec3) {
        self.crowd.set_pose(id, position, Vec3::ZERO, &self.meshes).unwrap();
    }

    pub fn walked(&self, id: u32) -> f32 {
        length(&self.trails[id as usize])
    }

    pub fn shortest(&self, from: Vec3, to: Vec3) -> f32 {
        let [from, to] = [from, to].map(|point| self.meshes[0].nearest(point, 2.0).unwrap());
        let mut path = Vec::new();
        assert!(PathFinder::new().find(&self.meshes[0], from, to, &mut path));
        length(&path)
    }

    fn ids(&self) -> Vec<u32> {
        (0..self.defs.len() as u32).filter(|&id| self.crowd.contains(id)).collect()
    }

    /// Steps once, and says whether any body changed its place.
    pub fn step(&mut self) -> bool {
        let pose = |sim: &Self, id| (id, sim.position(id), sim.crowd.facing(id).unwrap());
        let before: Vec<_> = self.ids().into_iter().map(|id| pose(self, id)).collect();
        self.crowd.step(&self.meshes, self.dt);
        let (mut changed, mut has_moved) = (Vec::new(), false);
        for (id, from, looked) in before {
            let ((_, to, looks), def) = (pose(self, id), self.defs[id as usize]);
            changed.extend(((from, looked) != (to, looks)).then_some(id));
            let mut ended = self.crowd.crossings_ended().iter();
            let is_on_link = ended.any(|crossing| crossing.body == id)
                || self.crowd.crossing(id).is_some_and(|crossing| crossing.elapsed > 0.0);
            assert!(
                is_on_link || from.xz().distance(to.xz()) <= def.speed * self.dt + 2e-3,
                "{id} is too fast from {from} to {to}"
            );
            let turn = looked.xz().angle_to(looks.xz()).abs().to_degrees();
            assert!(turn <= def.turn_rate * self.dt + 0.1, "{id} turned by {turn}");
            has_moved |= from != to;
            if from != to && !is_on_link {
                assert_eq!(def.mover, Mover::Crowd);
                assert!(self.meshes[0].nearest(to, 5e-3).is_some(), "{id} left the mesh at {to}");
                assert!((to.y - from.y).abs() <= 0.4 + def.speed * self.dt, "{id} changed floor");
            }
            self.trails[id as usize].push(to);
        }
        let mut moved = self.crowd.moved().to_vec();
        moved.sort_unstable();
        assert_eq!(moved, changed);
        has_moved
    }

    /// Steps for `seconds`, calling `host` before each step, and returns the time of the last move.
    pub fn play(&mut self, seconds: f32, mut host: impl FnMut(&mut Self, f32)) -> f32 {
        let mut last_move = 0.0;
        for tick in 0..(seconds / self.dt).round() as u32 {
            host(self, tick as f32 * self.dt);
            if self.step() {
                last_move = (tick + 1) as f32 * self.dt;
            }
        }
        last_move
    }

    pub fn run(&mut self, seconds: f32) -> f32 {
        self.play(seconds, |_, _| {})
    }

    /// Does as a brain would: those in reach of their target stand and strike, and the others chase.
    pub fn fight(&mut self) {
        for id in self.ids() {
            let goal = match self.crowd.goal(id).unwrap() {
                Goal::Body { target, .. } if self.distance(id, target) <= REACH => {
                    Goal::Face(target)
                }
                Goal::Face(target) if self.distance(id, target) > REACH + 0.3 => chase(target),
                goal => goal,
            };
            self.crowd.set_goal(id, goal).unwrap();
        }
    }

    /// For each of `ids`, how deep it is in any other of them.
    pub fn overlaps(&self, ids: &[u32]) -> Vec<f32> {
        let radius = |id: u32| self.defs[id as usize].radius;
        let depth = |a, b| if a == b { 0.0 } else { radius(a) + radius(b) - self.distance(a, b) };
        ids.iter().map(|&a| ids.iter().map(|&b| depth(a, b)).fold(0.0, f32::max)).collect()
    }

    pub fn worst_overlap(&self) -> f32 {
        self.overlaps(&self.ids()).into_iter().fold(0.0, f32::max)
    }

    /// Draws the mesh and the trails into the folder `AGGRO_TRAILS`, if that is set.
    pub fn draw(&self, name: &str) {
        let Ok(folder) = std::env::var("AGGRO_TRAILS") else { return };
        let all = || self.trails.iter().flatten().map(|point| point.xz());
        let min = all().fold(Vec2::MAX, Vec2::min) - 2.0;
        let size = all().fold(Vec2::MIN, Vec2::max) + 2.0 - min;
        let mut svg = format!(
            "<svg xmlns='http://www.w3.org/2000/svg' viewBox='{} {} {} {}' stroke-width='.03'>",
            min.x, min.y, size.x, size.y
        );
        let points = |points: &mut dyn Iterator<Item = Vec3>| {
            points.map(|point| format!("{},{}", point.x, point.z)).collect::<Vec<_>>().join(" ")
        };
        for mut polygon in self.meshes[0].polygons() {
            write!(svg, "<polygon points='{}' fill='#eee'/>", points(&mut polygon)).unwrap();
        }
        for id in self.ids() {
            let trail = points(&mut self.trails[id as usize].iter().copied());
            let (Vec3 { x, z, .. }, radius) = (self.position(id), self.defs[id as usize].radius);
            let fill = ["#d228", "#2a28", "#22d8", "#e908"][self.progress(id) as usize];
            write!(svg, "<polyline points='{trail}' fill='none' stroke='#0005'/>").unwrap();
            write!(svg, "<circle cx='{x}' cy='{z}' r='{radius}' fill='{fill}'/>").unwrap();
        }
        std::fs::write(format!("{folder}/{name}.svg"), svg + "</svg>").unwrap();
    }
}

pub fn chase(target: u32) -> Goal {
    Goal::Body { target, within: REACH }
}

pub fn go_to(at: Vec3) -> Goal {
    Goal::Point { at, facing: None }
}

/// A point that jumps about within 5 cm.
pub fn tremble(center: Vec3, time: f32) -> Vec3 {
    center + at((time * 997.0).sin(), (time * 641.0).cos()) * 0.035
}
