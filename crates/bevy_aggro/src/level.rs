//! A level from Bevy's meshes.

use std::error::Error;

use aggro::{Geometry, Level, PartDef};
use bevy_asset::Assets;
use bevy_ecs::prelude::*;
use bevy_math::Affine3A;
use bevy_mesh::{Mesh, Mesh3d, PrimitiveTopology};

use crate::events::Errors;
use crate::poses::Frames;
use crate::{Aggro, Body, to_aggro};

/// Makes the `Mesh3d` of an entity, and those of its descendants, part of the level. A descendant may
/// have a `LevelMesh` of its own, and a [`Body`] is left out. A part with no name takes the entity's `Name`.
///
/// Adding one builds a [new level](Aggro::set_level) from all that there are, once each has a mesh
/// and all meshes have loaded. Moving or despawning one afterwards changes nothing.
#[derive(Component, Clone, Debug, Default)]
pub struct LevelMesh(pub PartDef);

type Tree<'w, 's> = Query<
    'w,
    's,
    (Option<&'static Mesh3d>, Option<&'static Children>, Has<LevelMesh>),
    Without<Body>,
>;

pub(crate) fn collect(
    mut aggro: ResMut<Aggro>,
    added: Query<(), Added<LevelMesh>>,
    roots: Query<(Entity, &LevelMesh, Option<&Name>)>,
    (tree, frames): (Tree, Frames),
    assets: Option<Res<Assets<Mesh>>>,
    mut errors: Errors,
) {
    if added.is_empty() && !aggro.is_loading {
        return;
    }
    let was_loading = std::mem::replace(&mut aggro.is_loading, true);
    let mut parts = Vec::new();
    for (root, LevelMesh(def), name) in
        roots.iter().sort_by_key::<Entity, _>(|root| root.index_u32())
    {
        let Some(meshes) = assets.as_ref().and_then(|assets| meshes_of(root, &tree, assets)) else {
            if !was_loading {
                log::info!("waiting for the meshes of the `LevelMesh` of entity {root}");
            }
            return;
        };
        let name = name.filter(|_| def.name.is_empty()).map_or(def.name.clone(), Name::to_string);
        let def = PartDef { name, ..def.clone() };
        parts.extend(meshes.into_iter().map(|(entity, mesh)| (entity, mesh, def.clone())));
    }
    let mut geometry = Geometry::new();
    for (entity, mesh, def) in parts {
        errors.check(entity, add(&mut geometry, def, mesh, frames.of(entity)));
    }
    aggro.set_level(Level::new(geometry));
    aggro.is_loading = false;
}

/// The meshes that belong to the `LevelMesh` of `root`, unless some are yet to come.
fn meshes_of<'a>(
    root: Entity,
    tree: &Tree,
    assets: &'a Assets<Mesh>,
) -> Option<Vec<(Entity, &'a Mesh)>> {
    let (mut meshes, mut open, mut has_parts) = (Vec::new(), vec![root], false);
    while let Some(entity) = open.pop() {
        let Ok((mesh, children, is_root)) = tree.get(entity) else { continue };
        has_parts |= mesh.is_some() || is_root && entity != root;
        if entity == root || !is_root {
            open.extend(children.into_iter().flatten());
            if let Some(Mesh3d(handle)) = mesh {
                meshes.push((entity, assets.get(handle)?));
            }
        }
    }
    has_parts.then_some(meshes)
}

fn add(
    geometry: &mut Geometry,
    def: PartDef,
    mesh: &Mesh,
    frame: Affine3A,
) -> Result<(), Box<dyn Error>> {
    let positions = mesh.try_attribute(Mesh::ATTRIBUTE_POSITION)?;
    let positions = positions.as_float3().ok_or("a level mesh needs `Float32x3` positions")?;
    let vertices: Vec<_> =
        positions.iter().map(|&point| to_aggro(frame.transform_point3(point.into()))).collect();
    let indices: Vec<_> = match mesh.try_indices_option()? {
        Some(indices) => indices.iter().map(|index| index as u32).collect(),
        None => (0..vertices.len() as u32).collect(),
    };
    let mut triangles: Vec<[u32; 3]> = match mesh.primitive_topology() {
        PrimitiveTopology::TriangleList => indices.as_chunks().0.to_vec(),
        PrimitiveTopology::TriangleStrip => {
            let unwound = |(&[a, b, c], place): (&[u32; 3], usize)| {
                if place % 2 == 0 { [a, b, c] } else { [b, a, c] }
            };
            indices.array_windows().zip(0..).map(unwound).collect()
        }
        other => return Err(format!("a level mesh needs triangles, but is a {other:?}").into()),
    };
    // A mirrored mesh would otherwise have its floors face down.
    if frame.matrix3.determinant() < 0.0 {
        triangles.iter_mut().for_each(|triangle| triangle.reverse());
    }
    Ok(geometry.add_mesh(def, &vertices, &triangles)?)
}
