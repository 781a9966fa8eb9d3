//! The colours that a scene does not choose.

use aggro::draw::Colour;
use glam::Vec3;
use kiss3d::color::Color;

pub const VOID: Colour = Colour::hex(0x1b2030);
pub const GROUND: Colour = Colour::hex(0x505b6a);
pub const STONE: Colour = Colour::hex(0xa9a59c);
pub const DOOR: Colour = Colour::hex(0xa9774a);
pub const GLASS: Colour = Colour::hex(0x9fd8f0);
pub const HERO: Colour = Colour::hex(0x8fd6ff);
pub const SELECTED: Colour = Colour::hex(0xffe066);
pub const SHOT: Colour = Colour::hex(0xfff0b8);

/// A faction has the same colour in every scene.
pub fn of_faction(name: &str) -> Colour {
    const OTHERS: [u32; 6] = [0xe8a03a, 0x5fbf6b, 0xb06bf0, 0x2fc4b2, 0xe86ba8, 0xd9d05b];
    Colour::hex(match name {
        "players" => 0x3d9be9,
        "monsters" => 0xe8503a,
        _ => OTHERS[name.bytes().map(usize::from).sum::<usize>() % OTHERS.len()],
    })
}

/// The amounts of red, green and blue light.
pub fn linear(colour: Colour) -> Vec3 {
    Vec3::from([colour.r, colour.g, colour.b].map(kiss3d::egui::ecolor::linear_f32_from_gamma_u8))
}

/// For kiss3d.
pub fn paint(light: Vec3, opacity: f32) -> Color {
    Color::new(light.x, light.y, light.z, opacity)
}
