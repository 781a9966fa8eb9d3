//! Where bodies can stand, and which of that ground a group is scattered over.

use aggro::nav::{Edge, NavPoint, PLACING_RANGE, Sampler};
use aggro::{Error, KindId, MAX_COORDINATE, NavMesh, Vec3, World};
use glam::{Vec2, Vec3Swizzles};

use crate::Scene;

/// An island is fit for a group if it has at least this share of the roomiest island's ground.
const FAIR_SHARE: f64 = 0.2;

/// An island that lies this many metres above another is taken for a roof.
const STOREY: f32 = 2.0;

#[derive(Clone, Copy, Debug, Default)]
pub(super) enum Ground {
    /// One of the level's navmeshes.
    Baked(usize),
    /// The bare floor.
    #[default]
    Plain,
}

#[derive(Clone)]
pub(super) struct Grounds {
    /// One rectangle, if nothing stands on the floor: host-moved bodies then need no baking.
    plain: Option<NavMesh>,
}

impl Grounds {
    pub fn new(scene: &Scene) -> Self {
        let bounds = scene.level.geometry().bounds();
        let Vec3 { x, z, .. } = bounds.map_or(Vec3::splat(MAX_COORDINATE), |bounds| bounds.max);
        let corners = [(-x, -z), (-x, z), (x, z), (x, -z)].map(|(x, z)| Vec3::new(x, 0.0, z));
        Self { plain: NavMesh::from_polygons(&[corners]).ok().filter(|_| scene.is_bare) }
    }

    /// The ground for `kind`, baked now if need be.
    pub fn prepare(&self, world: &mut World, kind: KindId) -> Result<Ground, Error> {
        if self.plain.is_some() && world.kind_def(kind)?.brain.is_none() {
            return Ok(Ground::Plain);
        }
        world.bake_for(kind).map(Ground::Baked)
    }

    pub fn mesh<'a>(&'a self, world: &'a World, ground: Ground) -> &'a NavMesh {
        match ground {
            Ground::Baked(index) => &world.level().navmeshes()[index],
            Ground::Plain => self.plain.as_ref().expect("only `prepare` makes a ground"),
        }
    }
}

pub(super) fn footing(mesh: &NavMesh, near: Vec3) -> Result<NavPoint, Error> {
    mesh.nearest(near, PLACING_RANGE).ok_or(Error::NoGround(near))
}

/// Whether `point` is in or just beside the polygon that it names.
pub(super) fn lies_in(mesh: &NavMesh, point: NavPoint) -> bool {
    let is_behind = |edge: Edge| {
        let (along, offset) = ((edge.end - edge.start).xz(), (point.position - edge.start).xz());
        along.perp_dot(offset) >= -0.1 * along.length()
    };
    point.polygon < mesh.polygon_count()
        && mesh.edges(point.polygon).len() > 0
        && mesh.edges(point.polygon).all(is_behind)
}

/// The ground between two (x, z) corners on one island, so that nobody starts on a roof or a box.
///
/// Of the islands that have a fair share of that ground, it takes the first on which one of
/// `anchors` stands, or else the largest that does not lie a storey above another. Size alone will
/// not do: the roof of an indoor level is often its largest island.
pub(super) fn scatter_ground<'a>(
    mesh: &'a NavMesh,
    [min, max]: [Vec2; 2],
    anchors: impl Iterator<Item = Vec3>,
) -> Option<Sampler<'a>> {
    let (mut islands, mut most) = (Vec::new(), 0.0);
    for (island, &whole_area) in (0..).zip(mesh.island_areas()) {
        if f64::from(whole_area) < most * FAIR_SHARE {
            break;
        }
        if let Some(sampler) = mesh.sampler(min, max, Some(island)) {
            most = sampler.area().max(most);
            islands.push((island, sampler));
        }
    }
    islands.retain(|(_, sampler)| sampler.area() >= most * FAIR_SHARE);
    let mut anchored = anchors.filter_map(|at| footing(mesh, at).ok()).map(|at| mesh.island_of(at));
    let chosen = anchored.find_map(|wanted| islands.iter().position(|(is, _)| *is == wanted));
    let heights: Vec<f32> = islands.iter().map(|(_, sampler)| mean_height(sampler)).collect();
    let lowest = heights.iter().copied().fold(f32::INFINITY, f32::min);
    let chosen = chosen.or_else(|| heights.iter().position(|&height| height < lowest + STOREY))?;
    Some(islands.swap_remove(chosen).1)
}

fn mean_height(sampler: &Sampler) -> f32 {
    const SAMPLES: u8 = 32;
    let picks = (0..SAMPLES).map(|index| (f32::from(index) + 0.5) / f32::from(SAMPLES));
    picks.map(|pick| sampler.sample([pick, 0.3, 0.3]).position.y).sum::<f32>() / f32::from(SAMPLES)
}

/// A direction on the ground plane. Drawn from a disc, since sines differ between platforms.
pub(super) fn random_direction(random: &mut fastrand::Rng) -> Vec2 {
    loop {
        let point = Vec2::new(random.f32(), random.f32()) * 2.0 - 1.0;
        if (0.01..=1.0).contains(&point.length_squared()) {
            return point.normalize();
        }
    }
}

/// An (x, z) at height 0.
pub(super) fn on_the_level(plan: Vec2) -> Vec3 {
    Vec3::new(plan.x, 0.0, plan.y)
}
