//! The blocks that each figure is made of.

use aggro::draw::Colour;
use aggro_scene::Figure;
use glam::Vec3;

use self::Bone::{Arm, Chest, Forearm, Head, Shin, Thigh};
use self::Stuff::{Cloth, Dark, Gold, Ivory, Leather, Lining, Rot, Skin, Spark, Steel};
use crate::palette::linear;

#[derive(Clone, Copy)]
pub enum Bone {
    Chest,
    Head,
    Arm,
    Forearm,
    Thigh,
    Shin,
}

impl Bone {
    pub const COUNT: usize = 6;
}

#[derive(Clone, Copy, PartialEq)]
pub enum Side {
    Right,
    Left,
}

#[derive(Clone, Copy)]
pub enum Stuff {
    /// In the colour of the kind.
    Cloth,
    /// Likewise, but darker.
    Lining,
    Skin,
    Rot,
    Steel,
    Gold,
    Leather,
    Ivory,
    Dark,
    /// Brighter than white, so that it glows in the shade.
    Spark,
}

impl Stuff {
    pub fn light(self, cloth: Vec3) -> Vec3 {
        let fixed = |rgb| linear(Colour::hex(rgb));
        match self {
            Cloth => cloth,
            Lining => cloth * 0.35,
            Skin => fixed(0xf0c29e),
            Rot => fixed(0x8fc470).lerp(cloth, 0.15),
            Steel => fixed(0xd5dde8),
            Gold => fixed(0xf2c14e),
            Leather => fixed(0x6b4a32),
            Ivory => fixed(0xf0e8d2),
            Dark => fixed(0x23252e),
            Spark => fixed(0xffb340) * 3.0,
        }
    }
}

/// A block on a bone. Its centre is given for the left side, and mirrored for the right.
pub struct Piece {
    pub bone: Bone,
    /// Without one, it is on both.
    side: Option<Side>,
    pub stuff: Stuff,
    pub center: [f32; 3],
    pub size: [f32; 3],
}

impl Piece {
    pub fn is_on(&self, side: Side) -> bool {
        self.side.is_none_or(|own| own == side)
    }
}

const fn pair(bone: Bone, stuff: Stuff, center: [f32; 3], size: [f32; 3]) -> Piece {
    Piece { bone, side: None, stuff, center, size }
}

/// In the middle, or on the left.
const fn one(bone: Bone, stuff: Stuff, center: [f32; 3], size: [f32; 3]) -> Piece {
    Piece { bone, side: Some(Side::Left), stuff, center, size }
}

/// In the right hand, `ahead` of the fist.
const fn held(stuff: Stuff, ahead: f32, size: [f32; 3]) -> Piece {
    Piece { bone: Forearm, side: Some(Side::Right), stuff, center: [0.0, -0.28, ahead], size }
}

pub fn pieces(figure: Figure) -> impl Iterator<Item = &'static Piece> {
    let sets: &[&[Piece]] = match figure {
        Figure::Rogue => &[CLOTHES, LIVING, HOOD, DAGGER],
        Figure::Archer => &[CLOTHES, LIVING, HOOD, BOW],
        Figure::Mage => &[CLOTHES, LIVING, MAGE],
        Figure::Zombie => &[CLOTHES, ZOMBIE],
        Figure::Brute => &[CLOTHES, BRUTE],
        Figure::Beast => &[BEAST],
        _ => &[CLOTHES, LIVING, SOLDIER],
    };
    sets.iter().copied().flatten()
}

/// The colour of the head from above, for a figure that is too far away to be shown in pieces.
pub fn head_colour(figure: Figure, cloth: Vec3) -> Vec3 {
    let stuff = match figure {
        Figure::Zombie => Rot,
        Figure::Soldier => Steel,
        _ => Cloth,
    };
    stuff.light(cloth).lerp(cloth, 0.4)
}

const CLOTHES: &[Piece] = &[
    one(Chest, Cloth, [0.0, 0.32, 0.0], [0.58, 0.64, 0.38]),
    pair(Arm, Cloth, [0.0, -0.1, 0.0], [0.2, 0.38, 0.22]),
    pair(Thigh, Lining, [0.0, -0.17, 0.0], [0.25, 0.46, 0.27]),
    pair(Shin, Lining, [0.0, -0.15, 0.0], [0.21, 0.34, 0.23]),
    pair(Shin, Leather, [0.0, -0.3, 0.05], [0.24, 0.17, 0.36]),
];

const LIVING: &[Piece] = &[
    one(Chest, Leather, [0.0, 0.06, 0.0], [0.61, 0.11, 0.41]),
    one(Head, Skin, [0.0, 0.2, 0.02], [0.4, 0.4, 0.4]),
    pair(Head, Dark, [0.09, 0.19, 0.215], [0.06, 0.09, 0.03]),
    pair(Forearm, Skin, [0.0, -0.16, 0.0], [0.17, 0.36, 0.18]),
];

const SOLDIER: &[Piece] = &[
    one(Head, Steel, [0.0, 0.36, 0.01], [0.46, 0.2, 0.47]),
    one(Head, Steel, [0.0, 0.2, -0.1], [0.46, 0.32, 0.25]),
    one(Head, Cloth, [0.0, 0.5, -0.04], [0.1, 0.16, 0.44]),
    pair(Arm, Steel, [0.03, 0.06, 0.0], [0.28, 0.16, 0.3]),
    one(Forearm, Lining, [0.13, -0.16, 0.0], [0.08, 0.62, 0.5]),
    one(Forearm, Gold, [0.18, -0.16, 0.0], [0.06, 0.18, 0.18]),
    held(Gold, 0.14, [0.09, 0.3, 0.07]),
    held(Steel, 0.55, [0.06, 0.13, 0.8]),
];

const HOOD: &[Piece] = &[
    one(Head, Cloth, [0.0, 0.38, 0.02], [0.47, 0.16, 0.5]),
    one(Head, Cloth, [0.0, 0.19, -0.08], [0.48, 0.42, 0.38]),
    one(Chest, Lining, [0.0, 0.22, -0.22], [0.6, 0.84, 0.08]),
];

const DAGGER: &[Piece] = &[held(Steel, 0.3, [0.05, 0.1, 0.45])];

const BOW: &[Piece] = &[
    one(Forearm, Leather, [0.0, -0.36, 0.0], [0.07, 0.08, 0.6]),
    one(Forearm, Leather, [0.0, -0.29, 0.42], [0.06, 0.09, 0.32]),
    one(Forearm, Leather, [0.0, -0.29, -0.42], [0.06, 0.09, 0.32]),
    one(Forearm, Ivory, [0.0, -0.22, 0.0], [0.025, 0.025, 1.1]),
    one(Chest, Leather, [-0.14, 0.45, -0.32], [0.16, 0.6, 0.16]),
    one(Chest, Ivory, [-0.14, 0.8, -0.32], [0.11, 0.14, 0.11]),
];

const MAGE: &[Piece] = &[
    one(Chest, Cloth, [0.0, -0.22, 0.0], [0.64, 0.56, 0.5]),
    one(Head, Lining, [0.0, 0.38, 0.0], [0.66, 0.07, 0.66]),
    one(Head, Cloth, [0.0, 0.49, -0.01], [0.36, 0.2, 0.36]),
    one(Head, Cloth, [0.0, 0.65, -0.06], [0.18, 0.2, 0.18]),
    held(Leather, 0.25, [0.07, 0.07, 1.4]),
    held(Spark, 1.0, [0.19, 0.19, 0.19]),
];

const ZOMBIE: &[Piece] = &[
    one(Head, Rot, [0.0, 0.19, 0.06], [0.42, 0.42, 0.42]),
    one(Head, Dark, [0.0, 0.07, 0.265], [0.2, 0.07, 0.03]),
    pair(Head, Spark, [0.1, 0.24, 0.265], [0.09, 0.08, 0.03]),
    pair(Forearm, Rot, [0.0, -0.2, 0.0], [0.17, 0.44, 0.17]),
];

const BRUTE: &[Piece] = &[
    one(Chest, Lining, [0.0, 0.42, 0.0], [0.72, 0.42, 0.5]),
    one(Chest, Gold, [0.0, 0.06, 0.0], [0.62, 0.12, 0.43]),
    one(Chest, Cloth, [0.0, 0.12, -0.28], [0.7, 1.04, 0.07]),
    one(Head, Dark, [0.0, 0.16, 0.06], [0.36, 0.36, 0.38]),
    pair(Head, Spark, [0.085, 0.18, 0.245], [0.09, 0.06, 0.03]),
    pair(Head, Ivory, [0.24, 0.26, 0.06], [0.2, 0.09, 0.09]),
    pair(Head, Ivory, [0.31, 0.4, 0.06], [0.08, 0.28, 0.08]),
    pair(Arm, Steel, [0.08, 0.07, 0.0], [0.34, 0.22, 0.38]),
    pair(Forearm, Dark, [0.0, -0.17, 0.0], [0.23, 0.38, 0.24]),
    held(Leather, 0.3, [0.07, 0.07, 1.0]),
    held(Steel, 0.82, [0.24, 0.46, 0.26]),
];

const BEAST: &[Piece] = &[
    one(Chest, Cloth, [0.0, 0.1, 0.25], [0.62, 0.56, 1.0]),
    one(Chest, Cloth, [0.0, 0.14, 0.95], [0.76, 0.72, 0.8]),
    one(Chest, Lining, [0.0, 0.32, -0.55], [0.14, 0.14, 0.75]),
    one(Head, Cloth, [0.0, 0.12, 0.2], [0.56, 0.52, 0.56]),
    one(Head, Lining, [0.0, 0.0, 0.6], [0.3, 0.26, 0.42]),
    pair(Head, Lining, [0.19, 0.46, 0.08], [0.16, 0.26, 0.1]),
    pair(Head, Spark, [0.16, 0.23, 0.475], [0.09, 0.08, 0.03]),
    pair(Arm, Cloth, [0.0, -0.22, 0.0], [0.24, 0.56, 0.27]),
    pair(Forearm, Lining, [0.0, -0.23, 0.02], [0.2, 0.48, 0.24]),
    pair(Thigh, Cloth, [0.0, -0.18, 0.0], [0.26, 0.62, 0.38]),
    pair(Shin, Lining, [0.0, -0.23, 0.0], [0.2, 0.48, 0.24]),
];
