//! glTF and GLB: the default scene, in its rest pose.
//!
//! The `gltf` crate's container and JSON types are used, but not its validation and its readers:
//! they refuse files over materials or animations that a level does not need, know no quantized
//! data, and panic on bad offsets. So every index into the document is checked here, by [`item`].

mod accessor;
mod mesh;
mod views;

use std::path::{Path, PathBuf};

use aggro_space::{Geometry, GeometryError, PartDef};
use glam::{DAffine3, DQuat, DVec3, DVec4, Mat4, Quat, Vec3};
use gltf::json;
use serde::Deserialize;
use serde_json::{Map, Value};

use self::accessor::Accessor;
use self::mesh::Mesh;
use self::views::{Bytes, Views};
use super::Fault;
use super::pick::{Matches, Picker, shortened};
use crate::files::MAX_FILE_BYTES;

/// The parts of a document that bear on its shape.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Document {
    accessors: Vec<json::Accessor>,
    buffers: Vec<json::Buffer>,
    buffer_views: Vec<json::buffer::View>,
    meshes: Vec<json::Mesh>,
    nodes: Vec<json::Node>,
    scene: usize,
    scenes: Vec<Roots>,
}

#[derive(Deserialize)]
struct Roots {
    #[serde(default)]
    nodes: Vec<usize>,
}

pub(super) fn load(
    bytes: &[u8],
    path: &Path,
    to_world: DAffine3,
    picker: &mut Picker,
    sources: &mut Vec<PathBuf>,
) -> Result<Geometry, Fault> {
    let (document, blob) = parse(bytes)?;
    let folder = path.parent().unwrap_or(Path::new(""));
    let views = Views::new(
        &document,
        blob,
        folder,
        MAX_FILE_BYTES.saturating_sub(bytes.len() as u64),
        sources,
    );
    let objects = objects(&document, to_world, picker)?;
    check_size(&objects, &views)?;
    let mut meshes: Vec<Option<Mesh>> = vec![None; document.meshes.len()];
    let mut level = Geometry::new();
    for Object { node, mesh, def, to_world } in objects {
        let mesh = match &mut meshes[mesh] {
            Some(mesh) => mesh,
            unread => unread.insert(Mesh::read(&document.meshes[mesh], &views)?),
        };
        add_instances(&mut level, def, mesh, to_world, &Instances::of(node, &views)?)?;
    }
    Ok(level)
}

fn parse(bytes: &[u8]) -> Result<(Document, Option<Bytes<'_>>), Fault> {
    let bad_json = |error: &serde_json::Error| format!("not valid glTF: {error}");
    if !bytes.starts_with(b"glTF") {
        let document = serde_json::from_str(&super::text(bytes)?);
        return Ok((
            document.map_err(|error| Fault::on_line(error.line(), bad_json(&error)))?,
            None,
        ));
    }
    // The reader subtracts the header's 12 bytes from the stated length without looking.
    let length = bytes.get(8..).and_then(<[u8]>::first_chunk).map(|&b| u32::from_le_bytes(b));
    if !length.is_some_and(|length| (12..=bytes.len()).contains(&(length as usize))) {
        return Err(Fault::new("the GLB file is cut short, or its header is damaged"));
    }
    let glb =
        gltf::Glb::from_slice(bytes).map_err(|e| Fault::new(format!("not valid GLB: {e}")))?;
    let document = serde_json::from_slice(&glb.json).map_err(|e| Fault::new(bad_json(&e)))?;
    Ok((document, glb.bin))
}

fn item<'a, T>(items: &'a [T], index: usize, what: &str) -> Result<&'a T, Fault> {
    items
        .get(index)
        .ok_or_else(|| Fault::new(format!("it refers to {what} {index}, which is missing")))
}

/// The contents of an object's extension `name`, if it has that.
fn extension<T: for<'a> Deserialize<'a>>(
    extensions: Option<&Map<String, Value>>,
    name: &str,
) -> Result<Option<T>, Fault> {
    let parsed = extensions.and_then(|all| all.get(name)).map(T::deserialize).transpose();
    parsed.map_err(|error| Fault::new(format!("bad {name}: {error}")))
}

/// A node that has a mesh, and is not left out.
struct Object<'a> {
    node: &'a json::Node,
    /// It exists.
    mesh: usize,
    def: PartDef,
    to_world: DAffine3,
}

/// Adds up the triangles that the document claims, before a mesh is decoded or copied.
fn check_size(objects: &[Object], views: &Views) -> Result<(), Fault> {
    let document = views.document;
    let sizes: Vec<usize> =
        document.meshes.iter().map(|mesh| mesh::claimed_triangles(mesh, document)).collect();
    let mut total = 0usize;
    for object in objects {
        // A mesh is read even if there are no copies of it.
        let copies = Instances::of(object.node, views)?.count.max(1);
        total = total.saturating_add(sizes[object.mesh].saturating_mul(copies));
    }
    if total > Geometry::MAX_TRIANGLES {
        let cause = format!("{}, but this one has {total}", GeometryError::TooManyTriangles);
        return Err(Fault::new(cause));
    }
    Ok(())
}

/// The scene's objects, depth first.
fn objects<'a>(
    document: &'a Document,
    to_world: DAffine3,
    picker: &mut Picker,
) -> Result<Vec<Object<'a>>, Fault> {
    if document.scenes.is_empty() {
        return Err(Fault::new("there is no scene in it"));
    }
    let roots = &item(&document.scenes, document.scene, "scene")?.nodes;
    let mut pending: Vec<_> =
        roots.iter().rev().map(|&root| (root, to_world, Matches::default())).collect();
    let mut reached = vec![false; document.nodes.len()];
    let mut objects = Vec::new();
    while let Some((index, parent, inherited)) = pending.pop() {
        let node = item(&document.nodes, index, "node")?;
        if std::mem::replace(&mut reached[index], true) {
            return Err(Fault::new(format!("node {index} is in a cycle, or has two parents")));
        }
        let to_world = parent * local_transform(node);
        if let Some(mesh) = node.mesh.map(|mesh| mesh.value()) {
            let source = item(&document.meshes, mesh, "mesh")?;
            let name = node.name.as_deref().or(source.name.as_deref()).map(shortened);
            let name = name.map_or_else(|| format!("node {index}"), str::to_owned);
            let def = picker.part(name.as_str().into(), &inherited);
            objects.extend(def.map(|def| Object { node, mesh, def, to_world }));
        }
        let matches = picker.matches(node.name.as_deref().map_or("", shortened), &inherited);
        let children = node.children.iter().flatten().rev();
        pending.extend(children.map(|child| (child.value(), to_world, matches.clone())));
    }
    Ok(objects)
}

fn local_transform(node: &json::Node) -> DAffine3 {
    if let Some(matrix) = &node.matrix {
        return DAffine3::from_mat4(Mat4::from_cols_array(matrix).as_dmat4());
    }
    DAffine3::from_scale_rotation_translation(
        node.scale.map_or(Vec3::ONE, Vec3::from).as_dvec3(),
        node.rotation.map_or(Quat::IDENTITY, |turn| Quat::from_array(turn.0)).as_dquat(),
        node.translation.map_or(Vec3::ZERO, Vec3::from).as_dvec3(),
    )
}

/// The copies of a node's mesh: one, unless it uses `EXT_mesh_gpu_instancing`.
struct Instances<'a> {
    count: usize,
    /// Scale, rotation and translation.
    columns: [Option<Accessor<'a>>; 3],
}

impl<'a> Instances<'a> {
    fn of(node: &json::Node, views: &'a Views) -> Result<Self, Fault> {
        #[derive(Default, Deserialize)]
        struct Instancing {
            attributes: std::collections::BTreeMap<String, usize>,
        }
        let extensions = node.extensions.as_ref().map(|all| &all.others);
        let Instancing { attributes } =
            extension(extensions, "EXT_mesh_gpu_instancing")?.unwrap_or_default();
        let column = |name, width| {
            attributes.get(name).map(|&index| Accessor::new(views, index, width)).transpose()
        };
        let columns = [column("SCALE", 3)?, column("ROTATION", 4)?, column("TRANSLATION", 3)?];
        Ok(Self { count: columns.iter().flatten().map(Accessor::len).min().unwrap_or(1), columns })
    }

    fn transform(&self, index: usize) -> DAffine3 {
        let [scale, turn, shift] =
            self.columns.each_ref().map(|c| c.as_ref().map(|c| c.get(index)));
        DAffine3::from_scale_rotation_translation(
            scale.map_or(DVec3::ONE, DVec4::truncate),
            turn.map_or(DQuat::IDENTITY, DQuat::from_vec4),
            shift.map_or(DVec3::ZERO, DVec4::truncate),
        )
    }
}

fn add_instances(
    level: &mut Geometry,
    def: PartDef,
    mesh: &Mesh,
    node: DAffine3,
    instances: &Instances,
) -> Result<(), GeometryError> {
    if mesh.triangles.is_empty() {
        return Ok(());
    }
    if mesh.triangles.len().saturating_mul(instances.count) > Geometry::MAX_TRIANGLES {
        return Err(GeometryError::TooManyTriangles);
    }
    let (mut vertices, mut triangles) = (Vec::new(), Vec::new());
    for index in 0..instances.count {
        let transform = node * instances.transform(index);
        // A mirror turns triangles inside out, which would make ceilings of floors.
        let order = if transform.matrix3.determinant() < 0.0 { [0, 2, 1] } else { [0, 1, 2] };
        let base = vertices.len() as u32;
        triangles.extend(mesh.triangles.iter().map(|corners| order.map(|i| base + corners[i])));
        vertices.extend(mesh.vertices.iter().map(|&v| transform.transform_point3(v).as_vec3()));
    }
    level.add_mesh(def, &vertices, &triangles)
}
