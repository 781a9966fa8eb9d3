//! Sight on parry3d.

use std::ops::Range;

use aggro_space::Geometry;
use common::lookouts::{EYE_HEIGHT, FOV, OBSERVERS, POINT_HEIGHT, Pose, RANGE};
use glam::Vec3;
use parry3d::bounding_volume::Aabb;
use parry3d::partitioning::{Bvh, BvhBuildStrategy};
use parry3d::query::{Ray, RayCast};
use parry3d::shape::TriMesh;

#[derive(Clone, Copy)]
pub struct Setting {
    /// Whether the tree holds the observers and the targets search it, or the other way round.
    index_observers: bool,
    /// Whether a ray stops at any triangle, through the mesh's tree, or finds the nearest.
    any_hit: bool,
}

pub const SETTINGS: [Setting; 4] = [
    Setting { index_observers: false, any_hit: false },
    Setting { index_observers: false, any_hit: true },
    Setting { index_observers: true, any_hit: false },
    Setting { index_observers: true, any_hit: true },
];

pub fn mesh(geometry: &Geometry) -> TriMesh {
    TriMesh::new(geometry.vertices().to_vec(), geometry.triangles().to_vec()).expect("a valid mesh")
}

/// The eye of an observer, or the body point of a target.
pub(crate) fn point(poses: &[Pose], id: usize) -> Vec3 {
    poses[id].position + Vec3::Y * if id < OBSERVERS { EYE_HEIGHT } else { POINT_HEIGHT }
}

/// Its leaves are numbered from the first of `ids`.
pub(crate) fn tree_of(poses: &[Pose], ids: Range<usize>) -> Bvh {
    let leaves = ids.map(|id| point(poses, id)).map(|point| Aabb::new(point, point));
    Bvh::from_iter(BvhBuildStrategy::Binned, leaves.enumerate())
}

/// Whether `ray` meets the level before time 1.
pub fn hits_any(mesh: &TriMesh, ray: &Ray) -> bool {
    // A hit at time 0 ends the search.
    let hit = |index, _| mesh.triangle(index).intersects_local_ray(ray, 1.0).then_some(0.0);
    mesh.bvh().cast_ray(ray, 1.0, hit).is_some()
}

impl Setting {
    pub fn name(self) -> String {
        let indexed = if self.index_observers { "observers" } else { "targets" };
        let hit = if self.any_hit { "any" } else { "nearest" };
        format!("parry3d 0.31, tree of {indexed}, {hit} hit")
    }

    /// Lists each observer with each target that it sees.
    pub fn tick(self, mesh: &TriMesh, poses: &[Pose], pairs: &mut Vec<(u32, u32)>) {
        let point = |id| point(poses, id);
        let (observers, targets) = (0..OBSERVERS, OBSERVERS..poses.len());
        let (indexed, askers) =
            if self.index_observers { (observers, targets) } else { (targets, observers) };
        let tree = tree_of(poses, indexed.clone());
        let cos = (FOV / 2.0).to_radians().cos();
        pairs.clear();
        for asker in askers {
            let ball = Aabb::from_half_extents(point(asker), Vec3::splat(RANGE));
            for other in tree.intersect_aabb(&ball).map(|leaf| indexed.start + leaf as usize) {
                let (observer, target) = (asker.min(other), asker.max(other));
                let ray = Ray::new(point(observer), point(target) - point(observer));
                if ray.dir.length_squared() <= RANGE * RANGE
                    && poses[observer].facing.dot(ray.dir) >= cos * ray.dir.length()
                    && !self.is_blocked(mesh, &ray)
                {
                    pairs.push((observer as u32, target as u32));
                }
            }
        }
    }

    fn is_blocked(self, mesh: &TriMesh, ray: &Ray) -> bool {
        if self.any_hit { hits_any(mesh, ray) } else { mesh.intersects_local_ray(ray, 1.0) }
    }
}
