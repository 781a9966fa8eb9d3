//! From a pose to blocks. A figure stands on the origin and faces +Z, with its right hand toward -X.

use aggro_scene::Figure;
use glam::{Affine3A, Quat, Vec3, vec3};

use super::Pose;
use super::wardrobe::{self, Bone, Piece, Side};

/// The height that figures are modelled at, in metres.
pub const HEIGHT: f32 = 1.8;

/// Where a cube of side 1 goes, and its amounts of red, green and blue light.
pub struct Block {
    pub place: Affine3A,
    pub colour: Vec3,
}

/// Joints are given for the left side, from the middle of the hips.
struct Skeleton {
    hips: Vec3,
    neck: Vec3,
    shoulder: Vec3,
    hip: Vec3,
    upper_arm: f32,
    thigh: f32,
    falls_about: Vec3,
}

const UPRIGHT: Skeleton = Skeleton {
    hips: vec3(0.0, 0.76, 0.0),
    neck: vec3(0.0, 0.63, 0.0),
    shoulder: vec3(0.37, 0.52, 0.0),
    hip: vec3(0.15, 0.0, 0.0),
    upper_arm: 0.28,
    thigh: 0.38,
    falls_about: Vec3::NEG_X,
};

const ON_ALL_FOURS: Skeleton = Skeleton {
    hips: vec3(0.0, 0.95, -0.6),
    neck: vec3(0.0, 0.36, 1.3),
    shoulder: vec3(0.26, 0.0, 1.05),
    hip: vec3(0.26, 0.0, 0.0),
    upper_arm: 0.48,
    thigh: 0.48,
    falls_about: Vec3::Z,
};

/// The blocks of `figure` in `pose`, dressed in `colour`.
pub fn blocks(figure: Figure, pose: &Pose, colour: Vec3) -> impl Iterator<Item = Block> + use<> {
    let skeleton = if figure == Figure::Beast { &ON_ALL_FOURS } else { &UPRIGHT };
    let sides = [Side::Right, Side::Left].map(|side| (side, skeleton.bones(pose, side)));
    wardrobe::pieces(figure).flat_map(move |piece: &Piece| {
        let worn = sides.into_iter().filter(move |&(side, _)| piece.is_on(side));
        worn.map(move |(side, bones)| {
            let center = Vec3::from(piece.center) * side.mirror();
            let shape =
                Affine3A::from_translation(center) * Affine3A::from_scale(piece.size.into());
            Block { place: bones[piece.bone as usize] * shape, colour: piece.stuff.light(colour) }
        })
    })
}

impl Side {
    fn mirror(self) -> Vec3 {
        if self == Self::Right { vec3(-1.0, 1.0, 1.0) } else { Vec3::ONE }
    }
}

impl Skeleton {
    /// In the order of [`Bone`].
    fn bones(&self, pose: &Pose, side: Side) -> [Affine3A; Bone::COUNT] {
        let joint = |at: Vec3, turn| Affine3A::from_rotation_translation(turn, at * side.mirror());
        let pitch = Quat::from_rotation_x;
        let limb = usize::from(side == Side::Left);
        // A corpse lies on the ground, not half in it, and near to where it stood.
        let fall = Quat::from_axis_angle(self.falls_about, pose.fall);
        let lying = (Vec3::Y * 0.2 - (fall * Vec3::Y).with_y(0.0) * 0.6) * pose.fall.sin();
        let hips = Affine3A::from_rotation_translation(fall, lying)
            * Affine3A::from_translation(self.hips - Vec3::Y * pose.sink);
        let chest = hips * joint(Vec3::ZERO, Quat::from_rotation_y(pose.twist) * pitch(pose.lean));
        let spread = Quat::from_rotation_z(pose.spread * side.mirror().x);
        let arm = chest * joint(self.shoulder, pitch(-pose.shoulders[limb]) * spread);
        let thigh = hips * joint(self.hip, pitch(-pose.hips[limb]));
        [
            chest,
            chest * joint(self.neck, pitch(pose.nod)),
            arm,
            arm * joint(Vec3::NEG_Y * self.upper_arm, pitch(-pose.elbows[limb])),
            thigh,
            thigh * joint(Vec3::NEG_Y * self.thigh, pitch(pose.knees[limb])),
        ]
    }
}
