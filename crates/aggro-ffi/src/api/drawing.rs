//! Debug shapes.

use aggro::draw::{self, Colour, Drawing, Layers};
use aggro::{Vec3, World};

use super::entities::{Entity, id};
use super::library::Code;
use super::world::{WorldHandle, look};
use crate::boundary::handles::{self, Object};
use crate::boundary::{Out, Result, Space, call};

/// Debug shapes, as lines and translucent triangles in world space.
pub type DrawingHandle = usize;

impl Object for Drawing {
    const NAME: &str = "drawing";
}

/// A choice of things to draw. Unknown bits are ignored, so all ones is everything.
pub type DrawLayers = u32;
/// The polygons of the level's first navmesh, and its links.
pub const DRAW_NAVMESH: u32 = 1;
/// View cones, clipped by the walls.
pub const DRAW_CONES: u32 = 2;
/// Lines of sight to the enemies in a cone.
pub const DRAW_RAYS: u32 = 4;
/// The way that each monster has yet to go.
pub const DRAW_PATHS: u32 = 8;
/// Aggro and leash circles.
pub const DRAW_RANGES: u32 = 16;
/// The ground that a cast will strike.
pub const DRAW_AREAS: u32 = 32;
/// Areas of interest.
pub const DRAW_INTEREST: u32 = 64;
/// The grid that wakes sleepers.
pub const DRAW_GRID: u32 = 128;

fn layers_from(bits: DrawLayers) -> Layers {
    let known = [
        (DRAW_NAVMESH, Layers::NAVMESH),
        (DRAW_CONES, Layers::CONES),
        (DRAW_RAYS, Layers::RAYS),
        (DRAW_PATHS, Layers::PATHS),
        (DRAW_RANGES, Layers::RANGES),
        (DRAW_AREAS, Layers::AREAS),
        (DRAW_INTEREST, Layers::INTEREST),
        (DRAW_GRID, Layers::GRID),
    ];
    known.into_iter().filter(|(bit, _)| bits & bit != 0).map(|(_, layer)| layer).collect()
}

/// A straight line to draw.
#[repr(C)]
pub struct Segment {
    /// Where it starts.
    pub from: Vec3,
    /// Where it ends.
    pub to: Vec3,
    /// Its colour.
    pub colour: Colour,
}

/// A filled triangle, to draw unlit and from both sides.
#[repr(C)]
pub struct Triangle {
    /// One corner.
    pub a: Vec3,
    /// The next.
    pub b: Vec3,
    /// The last.
    pub c: Vec3,
    /// Its colour.
    pub colour: Colour,
}

fn add(
    drawing: DrawingHandle,
    world: WorldHandle,
    work: impl FnOnce(&mut Drawing, &World) -> Result,
) -> Code {
    look(world, |world| handles::write(drawing, |drawing| work(drawing, world)))
}

fn read(drawing: DrawingHandle, work: impl FnOnce(&Drawing) -> Result) -> Code {
    call(|| handles::read(drawing, work))
}

/// Makes an empty drawing.
#[unsafe(no_mangle)]
pub extern "C" fn aggro_drawing_new(drawing: Out<DrawingHandle>) -> Code {
    call(|| drawing.fill(|| Ok(handles::add(Drawing::new()))))
}

/// Empties a drawing for the next frame.
#[unsafe(no_mangle)]
pub extern "C" fn aggro_drawing_clear(drawing: DrawingHandle) -> Code {
    call(|| {
        handles::write(drawing, |drawing: &mut Drawing| {
            drawing.clear();
            Ok(())
        })
    })
}

/// Adds the level and every entity. Cones are dear: in a crowd, add only the entities in view.
#[unsafe(no_mangle)]
pub extern "C" fn aggro_draw_world(
    drawing: DrawingHandle,
    world: WorldHandle,
    layers: DrawLayers,
) -> Code {
    add(drawing, world, |drawing, world| {
        drawing.add_world(world, layers_from(layers));
        Ok(())
    })
}

/// Adds what belongs to no entity.
#[unsafe(no_mangle)]
pub extern "C" fn aggro_draw_level(
    drawing: DrawingHandle,
    world: WorldHandle,
    layers: DrawLayers,
) -> Code {
    add(drawing, world, |drawing, world| {
        drawing.add_level(world, layers_from(layers));
        Ok(())
    })
}

/// Adds one entity.
#[unsafe(no_mangle)]
pub extern "C" fn aggro_draw_entity(
    drawing: DrawingHandle,
    world: WorldHandle,
    who: Entity,
    layers: DrawLayers,
) -> Code {
    add(drawing, world, |it, world| Ok(it.add_entity(world, id(who)?, layers_from(layers))?))
}

/// Lists the lines of a drawing.
#[unsafe(no_mangle)]
pub extern "C" fn aggro_drawing_lines(
    drawing: DrawingHandle,
    items: Space<Segment>,
    capacity: usize,
    count: Out<usize>,
) -> Code {
    let copy = |line: &draw::Segment| Segment { from: line.from, to: line.to, colour: line.colour };
    read(drawing, |drawing| items.list(capacity, count, drawing.lines.iter().map(copy)))
}

/// Lists the triangles of a drawing, which are to be drawn in order and before the lines.
#[unsafe(no_mangle)]
pub extern "C" fn aggro_drawing_triangles(
    drawing: DrawingHandle,
    items: Space<Triangle>,
    capacity: usize,
    count: Out<usize>,
) -> Code {
    let copy = |&draw::Triangle { corners: [a, b, c], colour }: &draw::Triangle| Triangle {
        a,
        b,
        c,
        colour,
    };
    read(drawing, |drawing| items.list(capacity, count, drawing.triangles.iter().map(copy)))
}
