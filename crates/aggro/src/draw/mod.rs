//! What to draw, as plain lines and triangles in world space, for any renderer.
//!
//! Drawing only reads the world. Shapes on the ground lie [`LIFT`] above it. Triangles are
//! translucent: draw them unlit, from both sides, and without shadows.
//!
//! ```
//! use aggro::draw::{Drawing, Layers};
//! use aggro::{KindDef, Level, SightDef, SpawnDef, Vec3, World, WorldDef};
//!
//! let mut world = World::new(Level::default(), &WorldDef::default())?;
//! let sight = Some(SightDef::new(10.0));
//! let scout = world.add_kind("scout", &KindDef { sight, ..KindDef::default() })?;
//! world.spawn(&SpawnDef::new(scout, Vec3::ZERO))?;
//!
//! let mut drawing = Drawing::new();
//! drawing.add_world(&world, Layers::CONES | Layers::PATHS);
//! for line in &drawing.lines {
//!     println!("{} to {} in {:?}", line.from, line.to, line.colour);
//! }
//! drawing.clear(); // for the next frame, keeping the memory
//! # Ok::<(), aggro::Error>(())
//! ```

mod bodies;
mod level;
mod palette;
mod shapes;

use aggro_space::Vec3;

use crate::World;

/// Metres between the ground and a shape that lies on it, so that the two do not flicker.
pub const LIFT: f32 = 0.03;

bitflags::bitflags! {
    /// A choice of things to draw.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    #[repr(transparent)]
    pub struct Layers: u32 {
        /// The polygons of the level's first navmesh, and its links.
        const NAVMESH = 1;
        /// View cones, clipped by the walls, and coloured by how alarmed a monster is.
        const CONES = 2;
        /// Lines of sight to the enemies in a cone: clear, or up to the wall that blocks them.
        const RAYS = 4;
        /// The way that each monster has yet to go.
        const PATHS = 8;
        /// The aggro circle round each monster, and the leash circle round its post.
        const RANGES = 16;
        /// The ground that a cast will strike. It fills as the cast goes on.
        const AREAS = 32;
        /// The circles at which others enter and leave an area of interest.
        const INTEREST = 64;
        /// The occupied cells of the grid that wakes sleepers. Those with someone awake are filled.
        const GRID = 128;
    }
}

/// A colour in sRGB, with an opacity that is not premultiplied.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[repr(C)]
pub struct Colour {
    /// Red.
    pub r: u8,
    /// Green.
    pub g: u8,
    /// Blue.
    pub b: u8,
    /// From 0, clear, to 255, opaque.
    pub a: u8,
}

impl Colour {
    /// The opaque colour that is written `0xRRGGBB`.
    pub const fn hex(rgb: u32) -> Self {
        let [_, r, g, b] = rgb.to_be_bytes();
        Self { r, g, b, a: u8::MAX }
    }

    /// The same colour with `share` of its opacity.
    pub fn faded(self, share: f32) -> Self {
        Self { a: (f32::from(self.a) * share).round() as u8, ..self }
    }
}

/// A straight line. 28 bytes.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C)]
pub struct Segment {
    /// Where it starts.
    pub from: Vec3,
    /// Where it ends.
    pub to: Vec3,
    /// Its colour.
    pub colour: Colour,
}

/// A filled triangle. 40 bytes.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C)]
pub struct Triangle {
    /// Its corners, in either order.
    pub corners: [Vec3; 3],
    /// Its colour.
    pub colour: Colour,
}

/// Lines and triangles, to be filled anew for each frame.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Drawing {
    /// The lines. Those of one outline or path follow each other, end to start.
    pub lines: Vec<Segment>,
    /// The triangles, to be drawn in order and before the lines.
    pub triangles: Vec<Triangle>,
}

impl Drawing {
    /// An empty drawing.
    pub fn new() -> Self {
        Self::default()
    }

    /// Empties it, and keeps its memory.
    pub fn clear(&mut self) {
        self.lines.clear();
        self.triangles.clear();
    }

    /// Adds `layers` of the level and of every entity. A cone costs hundreds of line tests: in a
    /// crowd, call [`Self::add_level`], and [`Self::add_entity`] for those in view.
    pub fn add_world(&mut self, world: &World, layers: Layers) {
        self.add_level(world, layers);
        for who in world.entities() {
            crate::error::prechecked(self.add_entity(world, who, layers));
        }
    }
}
