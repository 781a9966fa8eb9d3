//! Level files, good and bad.

use aggro_scene::{
    LevelError, LoadOptions, MAX_FILE_BYTES, MAX_STORED_BYTES, Pick, Up, load_level,
};
use aggro_space::{Blocks, Geometry, Vec3};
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
    let level =
        load_with("l.obj", text, LoadOptions { scale: 0.01, up: Up::Z, picks: vec![] }).unwrap();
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
    overrun["accessors"][0]["count"] = json!(5);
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

fn picking(picks: impl Into<Vec<Pick>>) -> LoadOptions {
    LoadOptions { picks: picks.into(), ..LoadOptions::default() }
}

#[test]
fn picks_match_nodes_and_their_ancestors_and_the_later_one_wins() {
    let nodes = json!([
        { "name": "Root", "children": [1, 4, 5, 6] },
        { "name": "Trees", "children": [2, 3] },
        { "name": "Leaves.001", "mesh": 0 },
        { "name": "Trunk", "mesh": 0 },
        { "name": "Sky [far]", "mesh": 0 },
        { "name": "Camera" },
        { "name": "Gate 1", "children": [7] },
        { "name": "Plank", "mesh": 0 },
    ]);
    let text = square_gltf(nodes).to_string();
    let picks = [
        Pick { blocks: Some(Blocks::SIGHT), walkable: Some(false), ..Pick::from("Trees") },
        Pick { blocks: Some(Blocks::ALL), ..Pick::from("Tr?nk") },
        Pick { skip: Some(true), ..Pick::from("*[far]") },
        Pick { door: Some(true), ..Pick::from("Gate*") },
    ];
    let level = load_with("l.gltf", &text, picking(picks)).unwrap();
    let defs = level.parts().iter().map(|part| &part.def);
    let found: Vec<_> =
        defs.map(|it| (it.name.as_str(), it.blocks, it.walkable, it.door)).collect();
    let expected = [
        ("Leaves.001", Blocks::SIGHT, false, false),
        ("Trunk", Blocks::ALL, false, false),
        ("Gate 1", Blocks::ALL, true, true),
    ];
    assert_eq!(found, expected);
    for (pattern, hint) in [("leaves*", "there are `Leaves.001`, "), ("Camera", "with triangles")] {
        let error = load_with("l.gltf", &text, picking(["*".into(), pattern.into()])).unwrap_err();
        assert!(error.pick == Some(1) && error.cause.contains(hint), "{error}");
    }
}

#[test]
fn obj_groups_are_also_picked_by_their_object() {
    let text = format!("{CORNERS}o Window\ng Frame\nf 1 2 3\ng Pane\nf 1 2 3\no Wall\nf 1 2 3");
    let without = |name: &str| {
        load_with("l.obj", &text, picking([Pick { skip: Some(true), ..Pick::from(name) }]))
    };
    assert_eq!(names(&without("Window").unwrap()), ["Wall"]);
    assert_eq!(names(&without("Pane").unwrap()), ["Frame", "Wall"]);
    assert!(without("*").unwrap_err().cause.contains("no triangles left"));
}

#[test]
fn a_file_beyond_the_limit_is_refused_unread() {
    let folder = tempfile::tempdir().unwrap();
    let mut document = square_gltf(json!([{ "mesh": 0 }]));
    document["buffers"][0]["uri"] = json!("l.bin");
    std::fs::write(folder.path().join("l.gltf"), document.to_string()).unwrap();
    for (huge, size, opened) in [
        ("l.obj", MAX_FILE_BYTES + 1, "l.obj"),
        ("l.bin", MAX_FILE_BYTES, "l.gltf"),
        ("l.aggro", MAX_STORED_BYTES + 1, "l.aggro"),
    ] {
        std::fs::File::create(folder.path().join(huge)).unwrap().set_len(size).unwrap();
        let error = load_level(folder.path().join(opened), &LoadOptions::default()).unwrap_err();
        assert!(error.cause.contains("the limit is"), "{error}");
    }
}

#[test]
fn what_a_small_file_claims_is_refused_before_it_is_made() {
    // Each node is within the limit, and all of them are not.
    let instancing = json!({ "EXT_mesh_gpu_instancing": { "attributes": { "TRANSLATION": 1 } } });
    let node = json!({ "mesh": 0, "extensions": instancing });
    let mut forest = square_gltf(json!([{ "children": [1, 2] }, node, node]));
    let (indices, values) =
        (json!({ "bufferView": 0, "componentType": 5125 }), json!({ "bufferView": 0 }));
    forest["accessors"].as_array_mut().unwrap().push(json!({
        "componentType": 5126, "count": 16_000_000, "type": "VEC3",
        "sparse": { "count": 1, "indices": indices, "values": values },
    }));
    // No copies of a mesh that is too large.
    let mut hidden = forest.clone();
    hidden["accessors"][0] = forest["accessors"][1].clone();
    hidden["accessors"][0]["count"] = json!(30_000_002);
    hidden["accessors"][1]["count"] = json!(0);
    let mut packed = square_gltf(json!([{ "mesh": 0 }]));
    packed["bufferViews"][0]["extensions"] = json!({ "EXT_meshopt_compression": {
        "buffer": 0, "byteLength": 48, "byteStride": 12, "count": 80_000_000, "mode": "ATTRIBUTES",
    } });
    for (name, text, expected) in [
        ("l.gltf", forest.to_string(), "this one has 64000000"),
        ("l.gltf", hidden.to_string(), "this one has 60000000"),
        ("l.gltf", packed.to_string(), "limit of 512 MiB"),
        ("l.map", "type octile\nheight 5000\nwidth 5000\nmap\n".to_owned(), "5000 x 5000 cells"),
        ("l.obj", format!("{CORNERS}v 0 0 2e6\nf 1 2 4"), "set `scale`"),
    ] {
        let message = load(name, &text).unwrap_err().to_string();
        assert!(message.contains(expected), "{message}");
    }
}

#[test]
fn sparse_data_count_toward_the_limit() {
    let mut document = square_gltf(json!([{ "mesh": 0 }]));
    let (count, values) = (14_000_000, json!({ "bufferView": 1 }));
    let indices = json!({ "bufferView": 1, "componentType": 5121 });
    document["accessors"][0]["componentType"] = json!(5121);
    document["accessors"][0]["sparse"] =
        json!({ "count": count, "indices": indices, "values": values });
    for (list, zeros) in [
        ("buffers", json!({ "byteLength": 3 * count, "uri": "l.bin" })),
        ("bufferViews", json!({ "byteLength": 3 * count, "buffer": 1 })),
    ] {
        document[list].as_array_mut().unwrap().push(zeros);
    }
    let folder = tempfile::tempdir().unwrap();
    std::fs::File::create(folder.path().join("l.bin")).unwrap().set_len(3 * count).unwrap();
    std::fs::write(folder.path().join("l.gltf"), document.to_string()).unwrap();
    let error = load_level(folder.path().join("l.gltf"), &LoadOptions::default()).unwrap_err();
    assert!(error.cause.contains("limit of 512 MiB"), "{error}");
}

#[test]
fn a_name_that_every_node_copies_is_cut_short() {
    let mut document = square_gltf(json!([{ "mesh": 0 }]));
    document["meshes"][0]["name"] = json!("é".repeat(1000));
    assert_eq!(names(&load("l.gltf", document.to_string()).unwrap()), ["é".repeat(256)]);
}
