//! Real frames, rendered offscreen. They need a graphics adapter, for which Mesa's software one will do.

use aggro_testbed::View;
use base64::prelude::{BASE64_STANDARD, Engine};
use glam::{Vec3, vec3};
use image::RgbImage;
use kiss3d::window::{CanvasSetup, Window};
use serde_json::json;

use crate::play::meet_the_zombie;
use crate::seat::{Key, Seat, scene_file};

struct Screen {
    view: View,
    window: Window,
    picture: RgbImage,
}

impl Screen {
    fn new() -> Self {
        let mut window =
            pollster::block_on(Window::new_headless_with_setup(640, 360, CanvasSetup::default()));
        Self { view: View::new(&mut window), window, picture: RgbImage::default() }
    }

    fn show(&mut self, seat: &mut Seat) {
        (seat.has_panels, seat.selected) = (false, None);
        self.picture = self.view.photograph(&mut self.window, seat);
    }

    /// Whether a pixel at `point` is clearly red.
    fn is_red(&self, seat: &Seat, point: Vec3) -> bool {
        let at = seat.camera.to_screen(point).as_uvec2();
        let pixels = (0..9).map(|i| self.picture[(at.x + i % 3 - 1, at.y + i / 3 - 1)].0);
        pixels.map(|pixel| pixel.map(f32::from)).any(|[r, g, b]| r > 80.0 && r > 1.7 * g.max(b))
    }
}

#[test]
fn a_bandit_is_drawn_only_while_the_scout_sees_it() {
    let (mut screen, mut seat) = (Screen::new(), Seat::at("lookout"));
    let chest = seat.status("sentry").position + Vec3::Y * 1.2;
    screen.show(&mut seat);
    assert!(!screen.is_red(&seat, chest));
    seat.hold(Key::D, 2.0);
    screen.show(&mut seat);
    assert!(screen.is_red(&seat, chest));
}

#[test]
fn a_zombie_that_is_killed_falls() {
    let (mut screen, mut seat) = (Screen::new(), meet_the_zombie());
    seat.camera.distance = 12.0;
    seat.wait(1.0);
    let head = seat.status("zombie").position + Vec3::Y * 1.55;
    let pixel = |screen: &Screen, seat: &Seat| {
        let at = seat.camera.to_screen(head).as_uvec2();
        Vec3::from(screen.picture[(at.x, at.y)].0.map(f32::from))
    };
    screen.show(&mut seat);
    let standing = pixel(&screen, &seat);
    for _ in 0..5 {
        seat.click_on("zombie");
        seat.wait(0.7);
    }
    screen.show(&mut seat);
    assert!(seat.status("zombie").dead && pixel(&screen, &seat).distance(standing) > 40.0);
}

/// A red tile of 4 units. Its clip `Hover` holds it 2 up, and `Roll` 6 to the side.
fn tile() -> String {
    let corners = [[-2.0, -2.0], [-2.0, 2.0], [2.0, 2.0], [-2.0, -2.0], [2.0, 2.0], [2.0, -2.0]];
    let corners = corners.map(|[x, z]: [f32; 2]| [x, 0.0, z]);
    let keys = [0.0, 1.0, 0.0, 2.0, 0.0, 0.0, 2.0, 0.0, 6.0, 2.0, 0.0, 6.0, 2.0, 0.0];
    let bytes = bytemuck::cast_slice::<f32, u8>(&[corners.as_flattened(), &keys].concat()).to_vec();
    let floats = |first: usize, count: usize, shape: &str| json!({ "bufferView": 0, "byteOffset": 4 * first, "componentType": 5126, "count": count, "type": shape });
    let mut positions = floats(0, 6, "VEC3");
    (positions["min"], positions["max"]) = (json!([-2, 0, -2]), json!([2, 0, 2]));
    let clip = |name: &str, output: usize| {
        let channel = json!({ "sampler": 0, "target": { "node": 0, "path": "translation" } });
        json!({ "name": name, "samplers": [{ "input": 1, "output": output }], "channels": [channel] })
    };
    let uri = format!("data:application/octet-stream;base64,{}", BASE64_STANDARD.encode(&bytes));
    let file = json!({
        "asset": { "version": "2.0" },
        "scenes": [{ "nodes": [0] }],
        "nodes": [{ "mesh": 0 }],
        "meshes": [{ "primitives": [{ "attributes": { "POSITION": 0 }, "material": 0 }] }],
        "materials": [{ "pbrMetallicRoughness": { "baseColorFactor": [1, 0, 0, 1], "metallicFactor": 0 } }],
        "animations": [clip("Hover", 2), clip("Roll", 3)],
        "accessors": [positions, floats(18, 2, "SCALAR"), floats(20, 2, "VEC3"), floats(26, 2, "VEC3")],
        "bufferViews": [{ "buffer": 0, "byteLength": bytes.len() }],
        "buffers": [{ "uri": uri, "byteLength": bytes.len() }],
    });
    file.to_string()
}

#[test]
fn a_kinds_own_model_plays_its_clips_and_a_wrong_one_is_reported() {
    let text = "level.floor = [30, 30]\nspawn = [{ kind = 'hero' }]
        kind.hero.look = { model = 'tile.gltf', scale = 0.5, clips = { idle = 'Hover', walk = 'Roll' } }";
    let (folder, path) = scene_file(text);
    std::fs::write(folder.path().join("tile.gltf"), tile()).unwrap();
    let (mut screen, mut seat) = (Screen::new(), Seat::at(&path));
    let mut red = |seat: &mut Seat| {
        screen.show(seat);
        let at = seat.status("hero").position;
        (
            [0.8, 3.0].map(|x| screen.is_red(seat, at + vec3(x, 1.0, 0.0))),
            screen.view.problem().map(str::to_owned),
        )
    };
    assert_eq!(red(&mut seat), ([true, false], None));
    seat.hold(Key::S, 0.5);
    assert_eq!(red(&mut seat), ([true, false], None), "the fade has only begun");
    seat.hold(Key::S, 0.5);
    assert_eq!(red(&mut seat), ([false, true], None));

    for (wrong, right, cause) in
        [("Gallop", "Roll", "no clip `Gallop`"), ("x.glb", "tile.gltf", "no such file")]
    {
        std::fs::write(&path, text.replace(right, wrong)).unwrap();
        seat.wait(0.3);
        let (is_red, problem) = red(&mut seat);
        assert!(is_red == [false; 2] && problem.unwrap().contains(cause));
    }
}
