//! Fetches what a step at some point will read. In a large level each part is a cache miss, and is
//! found through the one before, so a caller takes many points through one stage after another.

use glam::Vec3Swizzles;
use prefetch_index::prefetch_index;

use super::{NavMesh, NavPoint};

impl NavMesh {
    #[inline(always)]
    pub(crate) fn prefetch_polygon(&self, polygon: u32) {
        prefetch_index(&self.polygons, polygon as usize);
    }

    #[inline(always)]
    pub(crate) fn prefetch_outline(&self, polygon: u32) {
        if let Some(polygon) = self.polygons.get(polygon as usize) {
            prefetch_index(&self.corners, polygon.first as usize);
            prefetch_index(&self.corners, (polygon.end as usize).saturating_sub(1));
        }
    }

    #[inline(always)]
    pub(crate) fn prefetch_height(&self, point: NavPoint) {
        let polygon = self.polygons.get(point.polygon as usize);
        if let Some(relief) = polygon.and_then(|polygon| self.reliefs.get(polygon.relief as usize))
        {
            relief.prefetch(point.position.xz());
        }
    }
}
