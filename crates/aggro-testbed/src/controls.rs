//! From keys and buttons to the player's input.

use aggro_scene::Input;
use glam::{Vec2, Vec3};
use kiss3d::event::Key;

const WAYS: [(Key, Vec2); 4] =
    [(Key::W, Vec2::NEG_Y), (Key::A, Vec2::NEG_X), (Key::S, Vec2::Y), (Key::D, Vec2::X)];

#[derive(Default)]
pub struct Controls {
    held: Vec<Key>,
    /// Pressed since the last tick. A tap between two ticks must not be lost.
    tapped: Vec<Key>,
    is_button_held: bool,
    has_clicked: bool,
    pub is_crouching: bool,
}

impl Controls {
    /// Returns false if the key is only repeating.
    pub fn press(&mut self, key: Key) -> bool {
        let is_new = !self.held.contains(&key);
        if is_new {
            self.held.push(key);
            self.tapped.retain(|&tapped| tapped != key);
            self.tapped.push(key);
            self.is_crouching ^= key == Key::C;
        }
        is_new
    }

    pub fn release(&mut self, key: Key) {
        self.held.retain(|&held| held != key);
    }

    pub fn set_button(&mut self, is_down: bool) {
        self.is_button_held = is_down;
        self.has_clicked |= is_down;
    }

    pub fn forget_taps(&mut self) {
        self.tapped.clear();
        self.has_clicked = false;
    }

    /// The (x, z) direction of the keys that are held.
    pub fn way(&self) -> Vec2 {
        way_of(|key| self.held.contains(key))
    }

    /// The input for one tick.
    pub fn take(&mut self, aim: Option<Vec3>) -> Input {
        let is_down = |key: &Key| self.held.contains(key) || self.tapped.contains(key);
        let input = Input {
            walk: way_of(is_down),
            aim,
            crouch: self.is_crouching,
            attack: self.is_button_held || self.has_clicked,
            skill: is_down(&Key::F),
            throw: self.tapped.contains(&Key::Q),
            door: self.tapped.contains(&Key::E),
        };
        self.forget_taps();
        input
    }
}

fn way_of(is_down: impl Fn(&Key) -> bool) -> Vec2 {
    WAYS.iter().filter(|(key, _)| is_down(key)).map(|(_, way)| way).sum()
}
