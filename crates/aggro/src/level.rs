//! A level made ready for play.

mod baked;
mod ground;
mod links;
mod saved;
mod scenery;
mod stored;

use std::fmt;
use std::sync::{Arc, OnceLock};

use aggro_nav::{BakeDef, NavMesh};
use aggro_space::{Geometry, Occluders, RayTree};

pub use links::LinkDef;
pub(crate) use saved::{SavedLevel, SavedMeshes};
pub use scenery::Obstacle;
use scenery::Scenery;
pub(crate) use stored::StoredGeometry;

use crate::kind::check_body_size;
use crate::{Error, KindDef, SimdLevel};

const MAX_BODY_SIZES: usize = 64;

/// A level's triangles, the tree that answers line tests, and a navmesh for each size of monster.
///
/// Clones share their data, so many worlds can play on one level.
#[derive(educe::Educe)]
#[educe(Clone)]
pub struct Level {
    geometry: Arc<Geometry>,
    fingerprint: Arc<OnceLock<u64>>,
    rays: Arc<Occluders>,
    navmeshes: Arc<Vec<NavMesh>>,
    /// The body that each navmesh was baked for.
    sizes: Vec<BodySize>,
    /// Every navmesh that there has been, before doors, obstacles and links changed it.
    baked: Arc<Vec<NavMesh>>,
    baked_sizes: Vec<BodySize>,
    scenery: Scenery,
    links: Arc<Vec<LinkDef>>,
}

/// Rounded up, so that kinds of nearly the same size share a navmesh.
#[derive(Clone, Copy, PartialEq)]
struct BodySize {
    radius: f32,
    height: f32,
}

impl BodySize {
    fn new(radius: f32, height: f32) -> Self {
        Self { radius: Self::round_radius(radius), height: round_up(height, 10.0) }
    }

    fn round_radius(radius: f32) -> f32 {
        round_up(radius, 20.0)
    }
}

fn round_up(metres: f32, steps: f32) -> f32 {
    (metres * steps - 1e-3).ceil() / steps
}

impl Level {
    /// Builds the ray tree. Navmeshes are baked when a monster first needs them.
    pub fn new(geometry: Geometry) -> Self {
        let tree = RayTree::new(&geometry);
        Self::with_tree(geometry, tree)
    }

    fn with_tree(geometry: Geometry, tree: RayTree) -> Self {
        Self {
            rays: Arc::new(Occluders::new(tree)),
            scenery: Scenery::new(&geometry),
            geometry: Arc::new(geometry),
            fingerprint: Arc::default(),
            navmeshes: Arc::default(),
            sizes: Vec::new(),
            baked: Arc::default(),
            baked_sizes: Vec::new(),
            links: Arc::default(),
        }
    }

    /// The triangles.
    pub fn geometry(&self) -> &Geometry {
        &self.geometry
    }

    /// Answers line tests against the triangles.
    pub fn rays(&self) -> &Occluders {
        &self.rays
    }

    /// The navmeshes baked so far.
    pub fn navmeshes(&self) -> &[NavMesh] {
        &self.navmeshes
    }

    /// Bakes the navmesh for bodies of this kind, unless it exists. Returns its place in
    /// [`Self::navmeshes`].
    pub fn bake_for(&mut self, kind: &KindDef) -> Result<usize, Error> {
        self.bake_for_body(kind.radius, kind.height)
    }

    fn bake_for_body(&mut self, radius: f32, height: f32) -> Result<usize, Error> {
        let size = BodySize::new(radius, height);
        if let Some(index) = self.sizes.iter().position(|&known| known == size) {
            return Ok(index);
        }
        let mut navmesh = self.as_baked(radius, height)?.clone();
        self.catch_up(&mut navmesh);
        self.link_up(&mut navmesh, size);
        Arc::make_mut(&mut self.navmeshes).push(navmesh);
        self.sizes.push(size);
        Ok(self.sizes.len() - 1)
    }

    fn as_baked(&mut self, radius: f32, height: f32) -> Result<&NavMesh, Error> {
        let size = BodySize::new(radius, height);
        if let Some(index) = self.baked_sizes.iter().position(|&known| known == size) {
            return Ok(&self.baked[index]);
        }
        check_body_size(radius, height)?;
        if self.baked.len() >= MAX_BODY_SIZES {
            return Err(Error::TooMany { what: "sizes of walking body", limit: MAX_BODY_SIZES });
        }
        let def = BakeDef { radius: size.radius, height: size.height, ..BakeDef::default() };
        let navmesh = NavMesh::bake(&self.geometry, &def)?;
        self.baked_sizes.push(size);
        Ok(Arc::make_mut(&mut self.baked).push_mut(navmesh))
    }

    pub(crate) fn shared_geometry(&self) -> Arc<Geometry> {
        Arc::clone(&self.geometry)
    }

    pub(crate) fn shared_rays(&self) -> Arc<Occluders> {
        Arc::clone(&self.rays)
    }

    pub(crate) fn set_simd_level(&mut self, level: SimdLevel) {
        Arc::make_mut(&mut self.rays).set_simd_level(level);
    }
}

impl fmt::Debug for Level {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Level")
            .field("triangles", &self.geometry.triangles().len())
            .field("navmeshes", &self.navmeshes.len())
            .finish_non_exhaustive()
    }
}

impl Default for Level {
    /// Empty space: nothing blocks a line, and there is no ground.
    fn default() -> Self {
        Self::new(Geometry::new())
    }
}
