//! The ground that one body can walk on, island by island.

use aggro::nav::BakeError;
use aggro::{Aabb, Error, KindDef, Level, NavMesh, Vec3};

pub struct Ground {
    /// The radius and height that it was baked for.
    pub body: [f32; 2],
    pub mesh: Option<NavMesh>,
    pub area: f64,
    /// The largest is first.
    pub islands: Vec<Island>,
    /// Why there is none, or hardly any.
    pub problem: Option<String>,
}

pub struct Island {
    pub area: f32,
    pub bounds: Aabb,
    /// A point on it.
    pub at: Vec3,
}

impl Ground {
    /// Without `body`, it is for the first one of a baked level, or else for the default.
    pub fn find(level: &mut Level, body: Option<&KindDef>) -> Result<Self, Error> {
        let baked = level.body_sizes().next();
        let baked = baked.map(|[radius, height]| KindDef { radius, height, ..KindDef::default() });
        let kind = body.cloned().or(baked).unwrap_or_default();
        let body = [kind.radius, kind.height];
        match level.bake_for(&kind) {
            Ok(index) => {
                let mesh = &level.navmeshes()[index];
                let scant = level.survey(index).filter(|survey| survey.is_scant());
                Ok(Self {
                    body: level.body_sizes().nth(index).unwrap_or(body),
                    area: level.walkable_area(index).unwrap_or_default(),
                    islands: islands(mesh),
                    mesh: Some(mesh.clone()),
                    problem: scant.map(|survey| BakeError::ScantGround(survey).to_string()),
                })
            }
            Err(error @ Error::Bake(BakeError::NoGround(_) | BakeError::Miniature { .. })) => {
                let problem = Some(error.to_string());
                Ok(Self { body, mesh: None, area: 0.0, islands: Vec::new(), problem })
            }
            Err(error) => Err(error),
        }
    }
}

/// A polygon of a navmesh.
pub struct Patch {
    pub corners: Vec<Vec3>,
    pub middle: Vec3,
    /// As seen from above.
    pub area: f32,
    pub island: usize,
}

pub fn patches(mesh: &NavMesh) -> impl Iterator<Item = Patch> {
    (0..mesh.polygon_count()).filter_map(|polygon| {
        let corners: Vec<Vec3> = mesh.edges(polygon).map(|edge| edge.start).collect();
        let first = *corners.first()?;
        let mean =
            corners.iter().map(|&corner| corner - first).sum::<Vec3>() / corners.len() as f32;
        let middle = mesh.point(polygon, glam::vec2(first.x + mean.x, first.z + mean.z));
        let fan = corners.windows(2).map(|pair| (pair[0] - first).cross(pair[1] - first).y);
        let (area, island) = (fan.sum::<f32>().abs() / 2.0, mesh.island_of(middle) as usize);
        Some(Patch { corners, middle: middle.position, area, island })
    })
}

fn islands(mesh: &NavMesh) -> Vec<Island> {
    let bounds = Aabb { min: Vec3::INFINITY, max: Vec3::NEG_INFINITY };
    let blank = |&area| Island { area, bounds, at: Vec3::ZERO };
    let mut islands: Vec<Island> = mesh.island_areas().iter().map(blank).collect();
    let mut largest = vec![-1.0; islands.len()];
    for Patch { corners, middle, area, island: index } in patches(mesh) {
        let Island { bounds: Aabb { min, max }, at, .. } = &mut islands[index];
        for corner in corners.into_iter().chain([middle]) {
            (*min, *max) = (min.min(corner), max.max(corner));
        }
        if area > largest[index] {
            (largest[index], *at) = (area, middle);
        }
    }
    islands.retain(|island| island.bounds.min.is_finite());
    islands
}
