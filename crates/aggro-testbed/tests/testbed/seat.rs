//! A person at the testbed, with no window.

use std::ops::{Deref, DerefMut};
use std::path::{Path, PathBuf};

use aggro::{Entity, Status};
use aggro_testbed::{Hud, Mode, Play, Testbed};
use glam::{Vec2, Vec3};
use kiss3d::egui;
pub use kiss3d::event::Key;
use kiss3d::event::{Action, Modifiers, MouseButton, WindowEvent};

const SCREEN: Vec2 = Vec2::new(1280.0, 720.0);
const FRAME: f32 = 1.0 / 60.0;

pub struct Seat {
    testbed: Testbed,
    egui: egui::Context,
    hud: Hud,
}

impl Seat {
    pub fn at(scene: impl AsRef<Path>) -> Self {
        let (mut testbed, egui) =
            (Testbed::new(Play::open(scene, Mode::ByHand).unwrap()), Default::default());
        testbed.update(0.0, SCREEN);
        Self { testbed, hud: Hud::new(&egui), egui }
    }

    pub fn wait(&mut self, seconds: f32) {
        (0..(seconds / FRAME).round() as u32).for_each(|_| self.testbed.update(FRAME, SCREEN));
    }

    pub fn hold(&mut self, key: Key, seconds: f32) {
        self.handle(WindowEvent::Key(key, Action::Press, Modifiers::empty()));
        self.wait(seconds);
        self.handle(WindowEvent::Key(key, Action::Release, Modifiers::empty()));
    }

    pub fn tap(&mut self, key: Key) {
        self.hold(key, 0.0);
        self.testbed.update(0.0, SCREEN);
    }

    pub fn point_at(&mut self, point: Vec3) {
        let place = self.camera.to_screen(point).as_dvec2();
        self.handle(WindowEvent::CursorPos(place.x, place.y, Modifiers::empty()));
    }

    pub fn click_on(&mut self, name: &str) {
        self.point_at(self.status(name).position + Vec3::Y);
        for action in [Action::Press, Action::Release] {
            self.handle(WindowEvent::MouseButton(MouseButton::Button1, action, Modifiers::empty()));
        }
    }

    pub fn body(&self, name: &str) -> Entity {
        self.play.runner().find(name).unwrap()
    }

    pub fn status(&self, name: &str) -> Status {
        self.play.world().status(self.body(name)).unwrap()
    }

    pub fn shows(&self, name: &str) -> bool {
        self.actors().iter().any(|actor| actor.who == self.body(name))
    }

    pub fn hash(&self) -> impl PartialEq + std::fmt::Debug + use<> {
        self.play.world().state_hash()
    }

    /// Every text on the screen, with where it is.
    fn lay_out(&mut self, events: Vec<egui::Event>) -> Vec<(String, egui::Pos2)> {
        let screen_rect =
            Some(egui::Rect::from_min_max(egui::Pos2::ZERO, SCREEN.to_array().into()));
        self.egui.begin_pass(egui::RawInput { screen_rect, events, ..Default::default() });
        self.hud.show(&self.egui, &mut self.testbed, None);
        let mut output = self.egui.end_pass();
        output.textures_delta.clear();
        let texts = output.shapes.iter().filter_map(|clipped| match &clipped.shape {
            egui::Shape::Text(text) => {
                Some((text.galley.text().to_owned(), text.visual_bounding_rect().center()))
            }
            _ => None,
        });
        texts.collect()
    }

    fn texts(&mut self) -> Vec<(String, egui::Pos2)> {
        // egui measures a new panel before it shows it.
        (0..2).for_each(|_| drop(self.lay_out(Vec::new())));
        self.lay_out(Vec::new())
    }

    pub fn text(&mut self) -> String {
        self.texts().into_iter().map(|(text, _)| text + "\n").collect()
    }

    #[track_caller]
    pub fn assert_reads(&mut self, expected: &[&str]) {
        let text = self.text();
        expected.iter().for_each(|words| assert!(text.contains(words), "no {words:?} in:\n{text}"));
    }

    /// Clicks the widget that has this text.
    pub fn press(&mut self, label: &str) {
        self.press_beside(label, 0.0);
    }

    /// Clicks, within one frame, this many points to the right of a text.
    pub fn press_beside(&mut self, label: &str, points: f32) {
        let (_, middle) = self.texts().into_iter().find(|(text, _)| text == label).unwrap();
        let (pos, button) = (middle + egui::vec2(points, 0.0), egui::PointerButton::Primary);
        let modifiers = egui::Modifiers::NONE;
        self.lay_out(vec![egui::Event::PointerMoved(pos)]);
        let click = [true, false].map(|pressed| egui::Event::PointerButton {
            pos,
            button,
            pressed,
            modifiers,
        });
        self.lay_out(click.into());
    }
}

impl Deref for Seat {
    type Target = Testbed;

    fn deref(&self) -> &Testbed {
        &self.testbed
    }
}

impl DerefMut for Seat {
    fn deref_mut(&mut self) -> &mut Testbed {
        &mut self.testbed
    }
}

/// A scene file in a folder of its own, which lasts as long as the first value.
pub fn scene_file(text: &str) -> (tempfile::TempDir, PathBuf) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("scene.toml");
    std::fs::write(&path, text).unwrap();
    (folder, path)
}
