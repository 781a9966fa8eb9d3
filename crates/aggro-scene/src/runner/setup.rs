//! From a scene to a world at tick 0.

use std::sync::Arc;

use aggro::nav::NavPoint;
use aggro::{KindId, MAX_COORDINATE, SpawnDef, Vec3, World, WorldDef};
use glam::Vec2;

use super::Runner;
use super::ground::{Grounds, footing, on_the_level, random_direction, scatter_ground};
use super::motion::Motion;
use crate::Scene;
use crate::scene::{Action, Deed, Fault, Place, Spawn, add_links, install};

const EVERYWHERE: [Vec2; 2] = [Vec2::splat(-MAX_COORDINATE), Vec2::splat(MAX_COORDINATE)];

type Refusal = Box<dyn std::error::Error>;

impl Runner {
    /// With no bodies yet.
    pub(super) fn on(scene: Arc<Scene>, world: World) -> Self {
        Self {
            grounds: Grounds::new(&scene),
            scene,
            world,
            bodies: Vec::new(),
            names: Arc::default(),
            helper_names: Default::default(),
            obstacles: Default::default(),
            motions: Default::default(),
            hand: None,
            played: 0..0,
            replay: None,
            notes: Vec::new(),
            stage_times: Default::default(),
        }
    }

    pub(super) fn set_up(scene: Arc<Scene>, def: &WorldDef) -> Result<Self, Fault> {
        let (world, kinds) = empty_world(&scene, def)?;
        let mut runner = Self::on(Arc::clone(&scene), world);
        let mut random = fastrand::Rng::with_seed(scene.seed);
        for spawn in &scene.cast.spawns {
            // Each spawn has its own numbers, so that changing one group's count moves no other.
            let spawned = runner.spawn(spawn, kinds[spawn.kind], random.fork());
            let refuse =
                |error| Fault::at(spawn.span.clone(), format!("spawn `{}`: {error}", spawn.name));
            spawned.map_err(|error| refuse(runner.diagnose(&*error, kinds[spawn.kind])))?;
            if let Some((stops, span)) = &spawn.patrol {
                let refuse = |error| {
                    Fault::at(span.clone(), format!("the patrol of `{}`: {error}", spawn.name))
                };
                let mut members = runner.bodies[spawn.first_body..].iter();
                members
                    .try_for_each(|&body| runner.world.set_patrol(body, stops))
                    .map_err(refuse)?;
            }
        }
        add_links(&scene.links, &mut runner.world)?;
        for cue in &scene.script {
            if let Some(Deed::By(body, ref action)) = cue.deed {
                runner
                    .rehearse(body, action)
                    .map_err(|error| Fault::at(cue.span.clone(), error))?;
            }
        }
        scene.check_ground(runner.world.level())?;
        Ok(runner)
    }

    fn spawn(
        &mut self,
        spawn: &Spawn,
        kind: KindId,
        mut random: fastrand::Rng,
    ) -> Result<(), Refusal> {
        let mut def = SpawnDef { layer: spawn.layer, ..SpawnDef::new(kind, Vec3::ZERO) };
        let (mut area, mut scattered) = (EVERYWHERE, Vec::new());
        match spawn.place {
            Place::At(at) => def.position = at,
            Place::Route { ref keys, .. } => {
                (def.position, def.host_moved) = (keys[0].at.point(), true)
            }
            Place::Scattered(None) if self.world.level().geometry().triangles().is_empty() => {
                return Err("without a level, `count` needs an `area`".into());
            }
            Place::Scattered(corners) => {
                area = corners.unwrap_or(EVERYWHERE);
                scattered = self.scatter(kind, area, spawn.bodies(), random.fork())?;
            }
        }
        for member in 0..spawn.bodies() {
            let spot = scattered.get(member).copied();
            def.position = spot.map_or(def.position, |spot| spot.position);
            let any_way = spot.map(|_| on_the_level(random_direction(&mut random)));
            def.facing = spawn.facing.or(any_way).unwrap_or(Vec3::Z);
            let body = self.world.spawn(&def)?;
            self.bodies.push(body);
            let names = Arc::make_mut(&mut self.names);
            names.resize(names.len().max(body.index() + 1), String::new());
            names[body.index()] = spawn.name_of(member);

            if let Place::Route { keys, face_ahead } = &spawn.place {
                self.motions.insert(body, Motion::route(keys, *face_ahead));
            } else if spawn.roams {
                let ground = self.grounds.prepare(&mut self.world, kind)?;
                let mesh = self.grounds.mesh(&self.world, ground);
                let start = spot.map_or_else(|| footing(mesh, def.position), Ok)?;
                let speed = self.world.kind_def(kind)?.speed;
                self.motions.insert(body, Motion::roam(ground, start, area, speed, random.fork()));
            }
        }
        Ok(())
    }

    fn scatter(
        &mut self,
        kind: KindId,
        area: [Vec2; 2],
        count: usize,
        mut random: fastrand::Rng,
    ) -> Result<Vec<NavPoint>, Refusal> {
        let ground = self.grounds.prepare(&mut self.world, kind)?;
        let anchors = self.scene.cast.spawns.iter().filter_map(|spawn| match &spawn.place {
            Place::At(at) => Some(*at),
            Place::Route { keys, .. } => Some(keys[0].at.point()),
            Place::Scattered(_) => None,
        });
        let sampler = scatter_ground(self.grounds.mesh(&self.world, ground), area, anchors)
            .ok_or("there is no walkable ground in its `area`")?;
        Ok((0..count).map(|_| sampler.sample([(); 3].map(|()| random.f32()))).collect())
    }

    /// Refuses a place without ground now rather than in mid-run, and bakes ahead for walks.
    fn rehearse(&mut self, body: usize, action: &Action) -> Result<(), Refusal> {
        let who = self.bodies[body];
        let status = self.world.status(who)?;
        let is_walked = status.state.is_some() && !self.motions.contains_key(&who);
        let to = match *action {
            Action::WalkTo(to) => to,
            Action::Teleport(to) if is_walked => to,
            _ => return Ok(()),
        };
        let ground = self.grounds.prepare(&mut self.world, status.kind)?;
        let found = footing(self.grounds.mesh(&self.world, ground), to);
        found.map(drop).map_err(|error| self.diagnose(&error, status.kind).into())
    }
}

fn empty_world(scene: &Scene, def: &WorldDef) -> Result<(World, Vec<KindId>), Fault> {
    let def = WorldDef { tick_rate: scene.tick_rate, seed: scene.seed, ..def.clone() };
    let mut world = World::new(scene.level.clone(), &def).map_err(Fault::new)?;
    scene.open_doors.iter().try_for_each(|door| world.set_door(door, true)).map_err(Fault::new)?;
    install(&scene.kinds, &mut world)?;
    let kinds = scene.kinds.iter().filter_map(|kind| world.find_kind(&kind.name).ok()).collect();
    for group in &scene.allies {
        let factions: Result<Vec<_>, _> =
            group.iter().map(|name| world.find_faction(name)).collect();
        let factions = factions.map_err(Fault::new)?;
        for (index, &a) in factions.iter().enumerate() {
            factions[..index]
                .iter()
                .try_for_each(|&b| world.set_allied(a, b, true))
                .map_err(Fault::new)?;
        }
    }
    Ok((world, kinds))
}
