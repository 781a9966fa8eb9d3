//! Level files, good and bad.

use aggro_scene::{LevelError, LoadOptions, Up, load_level};
use aggro_space::{Geometry, Vec3};
use base64::Engine;
use serde_json::{Value, json};

fn load_with(
    name: &str,
    bytes: impl AsRef<[u8]>,
    options: LoadOptions,
) -> Result<Geometry, LevelError> {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join(name), bytes).unwrap();
    load_level(folder.path().join(name), &options)
}

fn load(name: &str, bytes: impl AsRef<[u8]>) -> Result<Geometry, LevelError> {
    load_with(name, bytes, LoadOptions::default())
}

fn names(level: &Geometry) -> Vec<&str> {
    level.parts().iter().map(|part| part.def.name.as_str()).collect()
}

/// The area that faces up, less the area that faces down.
fn upward_area(level: &Geometry) -> f32 {
    let corners = (0..level.triangles().len()).map(|index| level.corners(index));
    corners.map(|[a, b, c]| (b - a).cross(c - a).y / 2.0).sum()
}

const CORNERS: &str = "v 0 0 0\nv 0 0 1\nv 1 0 0\n";

/// A document whose one mesh is a unit square that faces up, as a strip.
fn square_gltf(nodes: Value) -> Value {
    let corners = [0f32, 0., 0., 0., 0., 1., 1., 0., 0., 1., 0., 1.].map(f32::to_le_bytes);
    let data = base64::prelude::BASE64_STANDARD.encode(corners.as_flattened());
    json!({
        "scenes": [{ "nodes": [0] }, {}],
        "nodes": nodes,
        "meshes": [{ "primitives": [{ "attributes": { "POSITION": 0 }, "mode": 5 }] }],
        "accessors": [{ "bufferView": 0, "componentType": 5126, "count": 4, "type": "VEC3" }],
        "bufferViews": [{ "buffer": 0, "byteLength": 48 }],
        "buffers": [{ "byteLength": 48, "uri": format!("data:application/gltf-buffer;base64,{data}") }],
    })
}

#[test]
fn obj_parts_carry_object_names() {
    let text =
        format!("\u{feff}mtllib gone.mtl\n{CORNERS}f 1 2 3 # a\r\no Old gate #2\nf 1 \\\n2 3");
    assert_eq!(names(&load("keep.OBJ", text).unwrap()), ["keep", "Old gate #2"]);
}

#[test]
fn lines_may_end_in_a_carriage_return_alone() {
    let text = format!("{CORNERS}f 1 2 3\n").replace('\n', "\r");
    assert_eq!(load("l.obj", text).unwrap().area(), 0.5);
}

#[test]
fn a_concave_face_keeps_its_area_its_winding_and_every_corner() {
    let corners = [(2, 1), (2, 0), (1, 0), (0, 0), (0, 1), (0, 2), (1, 2), (1, 1)];
    let vertices: String = corners.map(|(x, z)| format!("v {x} 0 {z}\n")).concat();
    for (face, upward) in [("f 1 2 3 4 5 6 7 8", 3.0), ("f 1 8 7 6 5 4 3 2", -3.0)] {
        let level = load("l.obj", format!("{vertices}{face}")).unwrap();
        assert_eq!((level.triangles().len(), level.area(), upward_area(&level)), (6, 3.0, upward));
    }
}

#[test]
fn a_z_up_level_in_centimetres_is_turned_and_scaled() {
    let text = "v 0 0 50\nv 200 0 50\nv 0 400 50\nf 1 2 3";
    let level = load_with("l.obj", text, LoadOptions { scale: 0.01, up: Up::Z }).unwrap();
    assert!(level.bounds().unwrap().min.abs_diff_eq(Vec3::new(0.0, 0.5, -4.0), 1e-6));
    assert!((upward_area(&level) - 4.0).abs() < 1e-5);
}

#[test]
fn a_mirrored_floor_still_faces_up() {
    let nodes = json!([
        { "translation": [5, 0, 0], "children": [1] },
        { "name": "deck", "mesh": 0, "scale": [-2, 1, 1] },
    ]);
    let level = load("l.gltf", square_gltf(nodes).to_string()).unwrap();
    assert_eq!((names(&level), upward_area(&level)), (vec!["deck"], 2.0));
    assert_eq!(level.bounds().unwrap().min, Vec3::new(3.0, 0.0, 0.0));
}

#[test]
fn grid_walls_are_merged_into_boxes_that_carry_nobody() {
    let text = "type octile\r\nheight 3\r\nwidth 4\r\nmap\r\n@T.G\r\n@W.S\r\n...@\r\n";
    let level = load_with("l.map", text, LoadOptions { scale: 2.0, ..Default::default() }).unwrap();
    let walls = level.parts().iter().filter(|part| !part.def.walkable);
    let boxes: Vec<_> = walls.map(|part| part.solid.unwrap()).map(|b| [b.min, b.max]).collect();
    let expected = [[[0., 0., 0.], [4., 3., 4.]], [[6., 0., 4.], [8., 3., 6.]]];
    assert_eq!(boxes, expected.map(|corners| corners.map(Vec3::from)));
    assert_eq!(upward_area(&level), 48.0);
}

#[test]
fn broken_files_name_the_line_and_the_cause() {
    let grid = |rows| format!("type octile\nheight 2\nwidth 2\nmap\n{rows}");
    let mut overrun = square_gltf(json!([{ "mesh": 0 }]));
    overrun["accessors"][0]["count"] = json!(u64::MAX);
    let mut no_buffer = square_gltf(json!([{ "mesh": 0 }]));
    no_buffer["buffers"][0]["uri"] = json!("gone%20away.bin");
    for (name, text, expected) in [
        ("l.obj", String::new(), "l.obj: the file is empty"),
        ("l.obj", CORNERS.to_owned(), "no triangles"),
        ("l.obj", format!("{CORNERS}v 1,5 0 0"), "l.obj:4: a vertex needs"),
        ("l.obj", format!("{CORNERS}f 1 2"), "l.obj:4: a face needs"),
        ("l.obj", format!("{CORNERS}f 1 2 4\nf 1 2 3\n"), "l.obj:4: a face names a vertex"),
        ("l.obj", format!("{CORNERS}v nan 0 0\nf 1 2 3 4"), "not a finite point"),
        ("l.fbx", CORNERS.to_owned(), "unknown format"),
        ("l.map", grid("...\n."), "l.map:5: 3 cells, but the width is 2"),
        ("l.map", grid(".."), "1 rows follow"),
        ("l.map", "{ \"classname\" \"worldspawn\" }".to_owned(), "not a MovingAI grid"),
        ("l.glb", "glTF\x02\0\0\0\x01\0\0\0".to_owned(), "cut short"),
        ("l.gltf", "{\n\"nodes\": [".to_owned(), "l.gltf:2: not valid glTF"),
        ("l.gltf", square_gltf(json!([{ "children": [0] }])).to_string(), "cycle"),
        ("l.gltf", square_gltf(json!([{ "mesh": 7 }])).to_string(), "mesh 7"),
        ("l.gltf", overrun.to_string(), "too short"),
        ("l.gltf", no_buffer.to_string(), "gone away.bin"),
    ] {
        let message = load(name, &text).unwrap_err().to_string();
        assert!(message.contains(expected), "{text:?} gave: {message}");
    }
}
