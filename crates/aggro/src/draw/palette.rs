//! One colour for each meaning.

use super::Colour;

pub const FRIEND: Colour = Colour::hex(0x56c2ff);
pub const CALM: Colour = Colour::hex(0xffe9a8);
pub const WARY: Colour = Colour::hex(0xffb020);
pub const DANGER: Colour = Colour::hex(0xff4d3d);
pub const CLEAR: Colour = Colour::hex(0x6fe08a);
pub const AGGRO: Colour = Colour::hex(0xff9d4d);
pub const LEASH: Colour = Colour::hex(0xd9a0ff);
pub const PATH: Colour = Colour::hex(0xffffff);
pub const NOISE: Colour = Colour::hex(0xfff3d6);
pub const INTEREST: Colour = Colour::hex(0x5fe3d0);
pub const NAVMESH: Colour = Colour::hex(0x3f9bff);
