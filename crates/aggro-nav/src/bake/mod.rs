//! Makes a navmesh from level triangles.
//!
//! The bake works on the triangles themselves and has no voxels, so its cost follows the detail of
//! a level rather than its area, and no obstacle is too thin to count. Each tile is baked from
//! nothing but the triangles near it:
//!
//! 1. `patch` sorts them into ground and obstacles.
//! 2. `walls` finds the lines at which a body of no width would have to stop.
//! 3. `floors` parts the ground into floors that do not lie over themselves.
//! 4. `outline` widens a floor's walls by the body's radius. They cut the tile into faces, and
//!    each face is ground throughout or not at all, so testing a few points settles which.
//! 5. `polygons` fills the faces with convex polygons.
//!
//! Step 4 is what makes this robust: a wall is then a body wide, so no rounding in step 2 can open
//! a way through it.

mod def;
mod error;
mod floors;
mod ledges;
mod outline;
mod patch;
mod polygons;
mod probe;
mod surface;
mod survey;
mod tiles;
mod walls;

use aggro_space::{Geometry, parallel};

pub use def::BakeDef;
use def::Body;
pub use error::BakeError;
use patch::Patch;
pub use survey::Survey;
use tiles::{Source, Tile};

use crate::NavMesh;
use crate::mesh::Sheet;

impl NavMesh {
    /// Finds where a body can walk in a level, on all floors. Bake one mesh per body size.
    ///
    /// It uses all threads, and gives the same mesh with any number of them.
    pub fn bake(level: &Geometry, def: &BakeDef) -> Result<Self, BakeError> {
        def.check()?;
        survey::refuse_miniature(level, def)?;
        let sources = tiles::sources(level, def);
        let body = Body::new(def, tiles::extent(&sources));
        let tiles = tiles::split(&sources, &body);
        let mut jobs: Vec<_> = tiles.into_iter().map(|tile| (tile, Vec::new())).collect();
        parallel::for_each(&mut jobs, |_, (tile, sheets)| {
            *sheets = bake_tile(&sources, tile, &body);
        });
        if jobs.iter().all(|(_, sheets)| sheets.is_empty()) {
            return Err(BakeError::NoGround(Survey::new(level, def, 0.0)));
        }
        let sheets = jobs.into_iter().flat_map(|(_, sheets)| sheets);
        let mut mesh = Self::from_sheets(sheets, body.height as f32 / 2.0, 8.0 * body.unit as f32);
        mesh.hang_doors(level, body.fit());
        Ok(mesh)
    }
}

fn bake_tile(sources: &[Source], tile: &Tile, body: &Body) -> Vec<Sheet> {
    let sources = tile.sources.iter().map(|&source| &sources[source as usize]);
    let mut patch = Patch::new(sources, tile.rect.grown(body.reach()), *body);
    let found = walls::find(&mut patch);
    let floors = floors::split(&patch, found, tile.rect);
    floors.iter().filter_map(|floor| polygons::sheet(&patch, floor)).collect()
}
