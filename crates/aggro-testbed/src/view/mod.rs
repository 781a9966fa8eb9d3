//! Draws a testbed into a window, or offscreen.

mod crowd;
mod mesh;
mod models;
mod overlay;
mod scenery;

use aggro::draw::Colour;
use glam::Vec3;
use image::RgbImage;
use kiss3d::egui;
use kiss3d::event::{Action, WindowEvent};
use kiss3d::light::Light;
use kiss3d::post_processing::Tonemap;
use kiss3d::scene::SceneNode3d;
use kiss3d::window::Window;

use self::crowd::Crowd;
use self::models::Models;
use self::overlay::Overlay;
use self::scenery::Scenery;
use crate::palette::{self, linear, paint};
use crate::{Hud, Testbed};

/// A sun takes four maps. kiss3d's default of 2,048 pixels is slow on a weak adapter.
const SHADOW_PIXELS: u32 = 1024;

/// All that is on the graphics adapter.
pub struct View {
    root: SceneNode3d,
    scenery: Scenery,
    crowd: Crowd,
    models: Models,
    overlay: Overlay,
    hud: Hud,
}

impl View {
    /// Sets up the light in `window`.
    pub fn new(window: &mut Window) -> Self {
        let light = |rgb| paint(linear(Colour::hex(rgb)), 1.0);
        window.set_background_color(paint(linear(palette::VOID), 1.0));
        window.set_ambient_color(light(0xb9c8ff));
        window.set_ambient(0.42);
        window.set_tonemap(Tonemap::None);
        window.set_shadow_atlas_layers(4);
        window.set_shadow_resolution(SHADOW_PIXELS);
        let mut root = SceneNode3d::empty();
        let sun = Light::directional(Vec3::new(0.7, -1.0, -0.3));
        root.add_light(sun.with_color(light(0xffeed2)).with_intensity(3.7));
        let mut fill = Light::directional(Vec3::new(-0.4, -0.3, -1.0)).with_intensity(0.6);
        fill.casts_shadows = false;
        root.add_light(fill);
        Self {
            scenery: Scenery::new(root.add_group()),
            crowd: Crowd::new(&mut root),
            models: Models::new(root.add_group()),
            overlay: Overlay::new(),
            hud: Hud::new(window.egui_context()),
            root,
        }
    }

    /// Passes the window's events on, lets `seconds` pass, and draws. Returns false once it is closed.
    pub fn frame(&mut self, window: &mut Window, testbed: &mut Testbed, seconds: f32) -> bool {
        pass_events(window, testbed);
        let pixels_per_point = window.scale_factor() as f32;
        testbed.update(seconds, window.size().as_vec2() / pixels_per_point);
        self.scenery.update(testbed);
        self.models.update(testbed);
        self.crowd.update(testbed, |who| self.models.shows(who));
        testbed.draw(&mut self.overlay.drawing);
        self.overlay.line_width = 1.8 * pixels_per_point;
        let mut camera = testbed.camera;
        window.draw_ui(|egui| self.hud.show(egui, testbed, self.models.problem()));
        window.set_first_cascade_far_bound(0.85 * camera.distance);
        window.set_shadow_distance(1.6 * camera.distance);
        let (scene, overlay) = (Some(&mut self.root), Some(&mut self.overlay as _));
        pollster::block_on(window.render(scene, None, Some(&mut camera), None, overlay, None))
    }

    /// A picture of this moment.
    pub fn photograph(&mut self, window: &mut Window, testbed: &mut Testbed) -> RgbImage {
        // egui measures a new panel in one frame, and places it in the next.
        for is_last in [false, false, true] {
            self.root.set_visible(is_last);
            self.frame(window, testbed, 0.0);
        }
        window.snap_image()
    }

    /// Why a model cannot be shown.
    pub fn problem(&self) -> Option<&str> {
        self.models.problem()
    }
}

/// The panels get the mouse while it is over them, and never the keys.
fn pass_events(window: &Window, testbed: &mut Testbed) {
    let scale = window.scale_factor();
    for mut event in window.events().iter() {
        let cursor = testbed.cursor().map(|at| egui::pos2(at.x, at.y));
        let layer = cursor.and_then(|at| window.egui_context().layer_id_at(at));
        let is_over_panel = layer.is_some_and(|layer| layer.order != egui::Order::Background);
        event.inhibited = event.value.is_keyboard_event();
        match event.value {
            WindowEvent::MouseButton(_, Action::Press, _) | WindowEvent::Scroll(..)
                if is_over_panel => {}
            WindowEvent::CursorPos(x, y, keys) => {
                testbed.handle(WindowEvent::CursorPos(x / scale, y / scale, keys));
            }
            other => testbed.handle(other),
        }
    }
}
