//! Players who stroll about the town.

use aggro::nav::NavPoint;
use aggro::{Entity, KindDef, SpawnDef, Vec3, Vec3Swizzles, World};
use fastrand::Rng;

use crate::Town;

/// Metres a tick.
const STRIDE: f32 = 2.0 / 30.0;

#[derive(Clone)]
pub struct Players {
    pub walkers: Vec<Walker>,
    navmesh: usize,
    rng: Rng,
}

#[derive(Clone)]
pub struct Walker {
    pub entity: Entity,
    pub at: NavPoint,
    heading: Vec3,
}

impl Players {
    pub fn spawn(world: &mut World, town: &Town, count: usize, def: &KindDef) -> Self {
        Self::spawn_in(world, town, &[Vec3::ZERO], count, def)
    }

    /// `count` in each copy of the town, which they are dealt to in turn.
    pub fn spawn_in(
        world: &mut World,
        town: &Town,
        centers: &[Vec3],
        count: usize,
        def: &KindDef,
    ) -> Self {
        let kind = world.add_kind("player", def).unwrap();
        let (navmesh, mut rng) = (world.bake_for(kind).unwrap(), Rng::with_seed(2));
        let walker = |&center: &Vec3| {
            let at = world.level().navmeshes()[navmesh]
                .nearest(center + town.standing_point(&mut rng), 2.0)
                .unwrap();
            let entity = world.spawn(&SpawnDef::new(kind, at.position)).unwrap();
            Walker { entity, at, heading: any_heading(&mut rng) }
        };
        let walkers = centers.iter().cycle().take(count * centers.len()).map(walker).collect();
        Self { walkers, navmesh, rng }
    }

    /// Takes over entities that stand on the level's first navmesh.
    pub fn of(entities: impl Iterator<Item = (Entity, NavPoint)>) -> Self {
        let mut rng = Rng::with_seed(2);
        let walker = |(entity, at)| Walker { entity, at, heading: any_heading(&mut rng) };
        Self { walkers: entities.map(walker).collect(), navmesh: 0, rng }
    }

    /// Each walks straight on, and turns at a wall.
    pub fn walk(&mut self, world: &mut World) {
        for Walker { entity, at, heading } in &mut self.walkers {
            let navmesh = &world.level().navmeshes()[self.navmesh];
            let walk = navmesh.walk(*at, (at.position + *heading * STRIDE).xz());
            match walk.wall {
                None => *at = navmesh.point(walk.polygon, walk.end),
                Some(_) => *heading = any_heading(&mut self.rng),
            }
            world.set_pose(*entity, at.position, *heading).unwrap();
        }
    }
}

fn any_heading(rng: &mut Rng) -> Vec3 {
    Vec3::X.rotate_y(rng.f32() * std::f32::consts::TAU)
}
