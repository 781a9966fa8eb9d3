//! Builds flat-shaded meshes.

use std::cell::RefCell;
use std::rc::Rc;

use glam::{Affine3A, Vec2, Vec3, Vec3Swizzles};
use kiss3d::resource::GpuMesh3d;
use kiss3d::scene::SceneNode3d;

/// Metres after which a texture repeats.
pub const REPEAT: f32 = 4.0;

#[derive(Default)]
pub struct Mesh {
    corners: Vec<Vec3>,
    normals: Vec<Vec3>,
    uvs: Vec<Vec2>,
}

impl Mesh {
    /// Its texture is projected along the axis that it faces most.
    pub fn add_triangle(&mut self, corners: [Vec3; 3]) {
        let normal = normal(corners);
        let project = match normal.abs().max_position() {
            0 => Vec3::zy,
            1 => Vec3::xz,
            _ => Vec3::xy,
        };
        self.corners.extend(corners);
        self.normals.extend([normal; 3]);
        self.uvs.extend(corners.map(|corner| project(corner) / REPEAT));
    }

    /// A cube of side 1, moved by `place`. Its edges are cut off by the shares in `bevel`.
    pub fn add_block(&mut self, place: Affine3A, bevel: Vec3) {
        // Each corner of the cube becomes three points: one on the face of each axis.
        let point = |corner: Vec3, axis: usize| {
            corner * (Vec3::splat(0.5) - bevel * (Vec3::ONE - Vec3::AXES[axis]))
        };
        let mut add_face = |points: &[Vec3]| {
            for pair in points[1..].windows(2) {
                let (a, b, c) = (points[0], pair[0], pair[1]);
                let outward = (b - a).cross(c - a).dot(a + b + c);
                if outward != 0.0 {
                    let corners = if outward > 0.0 { [a, b, c] } else { [a, c, b] };
                    self.add_triangle(corners.map(|corner| place.transform_point3(corner)));
                }
            }
        };
        let round = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)];
        for axis in 0..3 {
            let (u, v) = ((axis + 1) % 3, (axis + 2) % 3);
            let corner = |along: f32, (a, b): (f32, f32)| {
                Vec3::AXES[axis] * along + Vec3::AXES[u] * a + Vec3::AXES[v] * b
            };
            for along in [-1.0, 1.0] {
                add_face(&round.map(|across| point(corner(along, across), axis)));
            }
            for across in round {
                let (low, high) = (corner(-1.0, across), corner(1.0, across));
                add_face(&[point(low, u), point(high, u), point(high, v), point(low, v)]);
                if axis == 0 {
                    [low, high]
                        .iter()
                        .for_each(|&end| add_face(&[0, 1, 2].map(|it| point(end, it))));
                }
            }
        }
    }

    /// Adds it to `parent`, with a matt surface.
    pub fn attach(self, parent: &mut SceneNode3d) -> SceneNode3d {
        let faces =
            (0..self.corners.len() as u32 / 3).map(|face| [0, 1, 2].map(|it| 3 * face + it));
        let mesh = GpuMesh3d::new(
            self.corners,
            faces.collect(),
            Some(self.normals),
            Some(self.uvs),
            false,
        );
        parent.add_mesh(Rc::new(RefCell::new(mesh)), Vec3::ONE).set_roughness(0.9).set_metallic(0.0)
    }
}

pub fn normal([a, b, c]: [Vec3; 3]) -> Vec3 {
    (b - a).cross(c - a).normalize_or(Vec3::Y)
}
