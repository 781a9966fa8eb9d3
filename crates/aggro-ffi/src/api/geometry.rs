//! Triangles, for a level or an obstacle.

use aggro::{Geometry, Vec3};

use super::library::{Blocks, Code, blocks_from};
use crate::boundary::handles::{self, Object};
use crate::boundary::{Failure, Flag, In, Items, Out, Result, Text, call};

/// Triangles in named parts.
pub type GeometryHandle = usize;

impl Object for Geometry {
    const NAME: &str = "geometry";
}

/// What a part of a level does. All zeros, or a null pointer, is a solid wall or floor.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct PartDef {
    /// What it does not stop. Glass lets sight and sound through.
    pub lets_through: Blocks,
    /// Whether bodies may not stand on it, however flat it is.
    pub unwalkable: Flag,
    /// Whether `aggro_set_door` can open it, by its name.
    pub door: Flag,
}

impl PartDef {
    pub(super) fn named(self, name: &Text) -> Result<aggro::PartDef> {
        Ok(aggro::PartDef {
            name: name.get()?.to_owned(),
            blocks: aggro::Blocks::from_bits(!blocks_from(self.lets_through)?.bits()),
            walkable: !self.unwalkable.get(),
            door: self.door.get(),
        })
    }
}

fn add_part(
    geometry: GeometryHandle,
    (name, def): (Text, In<PartDef>),
    add: impl FnOnce(&mut Geometry, aggro::PartDef) -> Result,
) -> Code {
    call(|| {
        let part = def.optional()?.copied().unwrap_or_default().named(&name)?;
        handles::write(geometry, |geometry| add(geometry, part))
    })
}

/// Makes an empty geometry.
#[unsafe(no_mangle)]
pub extern "C" fn aggro_geometry_new(geometry: Out<GeometryHandle>) -> Code {
    call(|| geometry.fill(|| Ok(handles::add(Geometry::new()))))
}

/// Adds a mesh, with three indices for each triangle. For corners a, b and c, the cross product of
/// b - a and c - a points outward, or up.
#[unsafe(no_mangle)]
pub extern "C" fn aggro_geometry_add_mesh(
    geometry: GeometryHandle,
    name: Text,
    def: In<PartDef>,
    vertices: Items<Vec3>,
    vertex_count: usize,
    indices: Items<u32>,
    index_count: usize,
) -> Code {
    add_part(geometry, (name, def), |geometry, part| {
        let (triangles, []) = indices.get(index_count)?.as_chunks() else {
            let problem = format_args!("{index_count} indices are no whole number of triangles");
            return Err(Failure::new(Code::Invalid, problem));
        };
        Ok(geometry.add_mesh(part, vertices.get(vertex_count)?, triangles)?)
    })
}

/// Adds a solid box along the axes.
#[unsafe(no_mangle)]
pub extern "C" fn aggro_geometry_add_box(
    geometry: GeometryHandle,
    name: Text,
    def: In<PartDef>,
    center: Vec3,
    size: Vec3,
) -> Code {
    add_part(geometry, (name, def), |geometry, part| Ok(geometry.add_box(part, center, size)?))
}

/// Adds a flat floor at y = 0, centred on the origin: `width` along x and `depth` along z.
#[unsafe(no_mangle)]
pub extern "C" fn aggro_geometry_add_floor(
    geometry: GeometryHandle,
    width: f32,
    depth: f32,
) -> Code {
    call(|| handles::write(geometry, |it: &mut Geometry| Ok(it.add_floor(width, depth)?)))
}

pub(super) fn copy_of(geometry: GeometryHandle) -> Result<Geometry> {
    handles::read(geometry, |geometry: &Geometry| Ok(geometry.clone()))
}
