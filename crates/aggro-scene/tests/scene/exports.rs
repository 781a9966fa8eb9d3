//! Scenes on levels that were exported in every way, or baked ahead.

use aggro::{Geometry, Level, Vec3};
use aggro_scene::{Runner, Scene, SceneError};
use glam::vec3;
use serde_json::json;

const CAST: &str = r#"
kind.hero = {}
kind.zombie = { attack = {}, brain = { aggro_range = 20 } }
spawn = [{ kind = "hero", at = [12, 0, 15] }, { kind = "zombie", at = [4, 0, 4] }]
"#;

/// A floor from 0 to 20 m, with a crate on it.
fn yard(place: impl Fn(Vec3) -> Vec3) -> String {
    let mut level = Geometry::new();
    level.add_floor(20.0, 20.0).unwrap();
    level.add_box("", vec3(-2.0, 0.5, 0.0), vec3(2.0, 1.0, 2.0)).unwrap();
    let vertices = level.vertices().iter().map(|&at| place(at + vec3(10.0, 0.0, 10.0)));
    let vertices = vertices.map(|Vec3 { x, y, z }| format!("v {x} {y} {z}\n"));
    let faces = level.triangles().iter().map(|face| face.map(|index| index + 1));
    vertices.chain(faces.map(|[a, b, c]| format!("f {a} {b} {c}\n"))).collect()
}

/// A scene of `text`, whose level table ends with `file` and then `keys`.
fn scene(text: &str, file: (&str, &[u8]), keys: &str) -> Result<Scene, SceneError> {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join(file.0), file.1).unwrap();
    let text = format!("{text}\n[level]\nfile = '{}'\n{keys}", file.0);
    Scene::parse(&text, folder.path().join("scene.toml"))
}

fn play(scene: Scene, ticks: u32) -> Result<Runner, SceneError> {
    let mut runner = Runner::new(scene)?;
    (0..ticks).try_for_each(|_| runner.step()).map(|()| runner)
}

fn assert_the_hero_is_bitten(scene: Scene) {
    let runner = play(scene, 240).unwrap();
    assert!(runner.world().status(runner.bodies()[0]).unwrap().health < 100.0);
}

#[test]
fn a_level_loaded_the_wrong_way_says_what_to_try_and_that_works() {
    let z_up = |at: Vec3| vec3(at.x, -at.z, at.y);
    for (text, advice, keys) in [
        (yard(z_up), "set `up` to \"z\"", "up = 'z'"),
        (yard(|at| z_up(at) * 100.0), "set `scale` to 0.01", "up = 'z'\nscale = 0.01"),
        (yard(|at| at * 0.02), "raise `scale`", "scale = 50"),
        (yard(|at| (at + Vec3::Y * 0.1) * 100.0), "set `scale` to 0.01", "scale = 0.01"),
    ] {
        let file = ("yard.obj", text.as_bytes());
        let error = play(scene(CAST, file, "").unwrap(), 0).err().unwrap();
        assert!(error.cause.contains("14 triangles") && error.cause.contains(advice), "{error}");
        assert_the_hero_is_bitten(scene(CAST, file, keys).unwrap());
    }
}

#[test]
fn a_group_is_not_scattered_over_the_scraps_of_a_level_that_is_inside_out() {
    let cast = "kind.zombie.brain = {}\nspawn = [{ kind = 'zombie', count = 9 }]";
    let text = yard(|at| at.with_x(-at.x));
    let scene = scene(cast, ("yard.obj", text.as_bytes()), "scale = 3").unwrap();
    for error in [scene.bake().err().unwrap(), play(scene, 0).err().unwrap()] {
        assert!(error.cause.contains("hardly any") && error.cause.contains("winding"), "{error}");
    }
}

#[test]
fn a_mirrored_floor_is_walked_on() {
    let data = "AAAAAAAAAAAAAAAAAAAAAAAAAAAAAIA/AACAPwAAAAAAAAAAAACAPwAAAAAAAIA/";
    let document = json!({
        "scenes": [{ "nodes": [0] }],
        "nodes": [{ "mesh": 0, "scale": [-20, 1, 20], "translation": [20, 0, 0] }],
        "meshes": [{ "primitives": [{ "attributes": { "POSITION": 0 }, "mode": 5 }] }],
        "accessors": [{ "bufferView": 0, "componentType": 5126, "count": 4, "type": "VEC3" }],
        "bufferViews": [{ "buffer": 0, "byteLength": 48 }],
        "buffers": [{ "byteLength": 48, "uri": format!("data:;base64,{data}") }],
    });
    assert_the_hero_is_bitten(
        scene(CAST, ("l.gltf", document.to_string().as_bytes()), "").unwrap(),
    );
}

#[test]
fn a_world_of_16_km_plays_at_its_edge_and_its_empty_space_takes_no_room() {
    let baked_size = |side: u32| {
        let x = side / 2 - 20;
        let cast =
            CAST.replace("[12,", &format!("[{},", x + 12)).replace("[4,", &format!("[{},", x + 4));
        let level = format!(
            "floor = [{side}, {side}]\nbox = [{{ center = [{}, 0.5, 10], size = [2, 1, 2] }}]",
            x + 8
        );
        let scene = Scene::parse(&format!("{cast}[level]\n{level}"), "").unwrap();
        let size = scene.bake().unwrap().to_bytes().len();
        assert_the_hero_is_bitten(scene);
        size
    };
    assert!(baked_size(16_000) < 50_000);
}

fn assert_plays_alike(source: Scene, cast: &str, baked: &Level) -> Runner {
    let baked = play(scene(cast, ("l.aggro", &baked.to_bytes()), "").unwrap(), 150).unwrap();
    assert_eq!(baked.world().state_hash(), play(source, 150).unwrap().world().state_hash());
    baked
}

#[test]
fn a_baked_scene_has_every_size_that_walks_and_others_are_baked_on_demand() {
    let cast = r#"
        kind.statue = { radius = 0.1 }
        kind.hero = { radius = 0.3 }
        kind.rat = { radius = 0.2, brain = {} }
        kind.ogre = { radius = 1, brain = {}, attack = {} }
        spawn = [{ kind = "statue" }, { kind = "hero", at = [4, 0, 4] }, { kind = "rat", count = 5 }, { kind = "ogre", count = 2 }]
        script = [{ time = 0, who = "hero", walk_to = [15, 0, 15] }]"#;
    let keys = "box = [{ center = [12, 1, 12], size = [3, 2, 1] }]";
    let source = scene(cast, ("yard.obj", yard(|at| at).as_bytes()), keys).unwrap();
    let baked = source.bake().unwrap();
    assert_eq!(Vec::from_iter(baked.body_sizes().map(|[radius, _]| radius)), [0.3, 0.2, 1.0]);
    for level in [Level::new(baked.geometry().clone()), baked] {
        assert_eq!(
            assert_plays_alike(source.clone(), cast, &level).world().level().navmeshes().len(),
            3
        );
    }
}

#[test]
fn a_bare_floor_plays_alike_when_baked() {
    let cast = "kind.hero = {}\nspawn = [{ kind = 'hero', count = 9, roam = true }]";
    let source = Scene::parse(&format!("{cast}\nlevel.floor = [20, 30]"), "").unwrap();
    assert_plays_alike(source.clone(), cast, &source.bake().unwrap());
}

#[test]
fn picks_and_baked_levels_are_refused_on_their_line() {
    let text = yard(|at| at);
    let source = ("yard.obj", text.as_bytes());
    let bytes = scene(CAST, source, "").unwrap().bake().unwrap().to_bytes();
    let baked = ("l.aggro", &bytes[..]);
    for (file, keys, line, cause) in [
        (source, "pick = [{ name = 'Yard', skip = true }]", 4, "there are `yard`"),
        (source, "pick = [{ name = 'yard' }]", 4, "a pick needs"),
        (baked, "box = [{ center = [0, 0, 0], size = [1, 1, 1] }]", 4, "nothing can be added"),
        (baked, "scale = 2", 3, "give them when you bake"),
        (("l.aggro", &bytes[..100]), "", 3, "cut short"),
    ] {
        let error = scene("", file, keys).err().unwrap();
        assert!(error.line == Some(line) && error.cause.contains(cause), "{error}");
    }
}

#[test]
fn the_doors_of_a_baked_level_work_as_before_and_no_other_part_becomes_one() {
    let cast =
        format!("{CAST}script = [{{ time = 1, close = 'gate' }}, {{ time = 2, open = 'gate' }}]");
    let gate = "box = [{ name = 'gate', center = [10, 1, 12], size = [20, 2, 0.2], open = true }]";
    let source = scene(&cast, ("yard.obj", yard(|at| at).as_bytes()), gate).unwrap();
    let file = ("l.aggro", &source.bake().unwrap().to_bytes()[..]);
    let baked = scene(&cast, file, "open = ['gate']").unwrap();
    let [a, b] = [source, baked].map(|scene| play(scene, 150).unwrap().world().state_hash());
    assert_eq!(a, b);
    let error = scene(&cast.replace("gate", "yard"), file, "").err().unwrap();
    assert!(error.cause.contains("marked when a level is baked"), "{error}");
}
