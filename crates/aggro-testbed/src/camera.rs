//! A camera that follows from above. North, which is -Z, is up on the screen.

use aggro::Aabb;
use glam::camera::rh::proj::directx;
use glam::{Mat4, Vec2, Vec3};
use kiss3d::camera::Camera3d;
use kiss3d::event::WindowEvent;
use kiss3d::glamx::Pose3;
use kiss3d::window::Canvas;

/// From the focus toward the eye: 52° above the ground.
const BACK: Vec3 = Vec3::new(0.0, 0.788, 0.6157);
const FIELD_OF_VIEW: f32 = 0.6;

/// Where the window looks from. Places on the screen are in points from its top left corner.
#[derive(Clone, Copy, Debug)]
pub struct Camera {
    /// The point in the middle of the screen.
    pub focus: Vec3,
    /// Metres from the eye to the focus.
    pub distance: f32,
    /// The size of the screen.
    pub screen: Vec2,
}

impl Camera {
    /// Where `point` is on the screen.
    pub fn to_screen(&self, point: Vec3) -> Vec2 {
        let flat = self.transformation().project_point3(point);
        Vec2::new(1.0 + flat.x, 1.0 - flat.y) * self.screen / 2.0
    }

    /// The point under `place` on the screen that lies at `height`.
    pub(crate) fn to_world(self, place: Vec2, height: f32) -> Vec3 {
        let (_, way) = self.unproject(place, self.screen);
        self.eye() + way * ((height - self.eye().y) / way.y)
    }

    /// The points on the screen that one metre takes at the focus.
    pub(crate) fn scale(&self) -> f32 {
        self.screen.y / (2.0 * self.distance * (FIELD_OF_VIEW / 2.0).tan())
    }

    /// Tells whether a body at a point may reach into the picture.
    pub(crate) fn sees(&self) -> impl Fn(Vec3) -> bool + use<> {
        const MARGIN: f32 = 8.0;
        let transformation = self.transformation();
        move |point| {
            let clip = transformation * point.extend(1.0);
            clip.w > 0.0 && clip.x.abs().max(clip.y.abs()) < clip.w + MARGIN
        }
    }

    pub(crate) fn zoom(&mut self, notches: f32) {
        self.distance = (self.distance * 0.88_f32.powf(notches)).clamp(6.0, 600.0);
    }

    /// The focus that shows `point`, and little of the void beyond `level`.
    pub(crate) fn framing(&self, point: Vec3, level: Option<Aabb>) -> Vec3 {
        let Some(Aabb { min, max }) = level else { return point };
        // The camera sees farther to the north, and the south has a panel.
        let side = 0.16 * self.screen.x / self.screen.y;
        let [north, south] = [0.26, 0.15].map(|z| Vec3::new(side, 0.0, z) * self.distance);
        let middle = min.midpoint(max);
        let inside = point.clamp((min + north).min(middle), (max - south).max(middle));
        inside.clamp(point - south, point + north)
    }

    fn projection(&self) -> Mat4 {
        let (near, far) = self.clip_planes();
        directx::perspective(FIELD_OF_VIEW, self.screen.x / self.screen.y, near, far)
    }
}

impl Camera3d for Camera {
    fn handle_event(&mut self, _: &Canvas, _: &WindowEvent) {}

    fn update(&mut self, _: &Canvas) {}

    fn eye(&self) -> Vec3 {
        self.focus + BACK * self.distance
    }

    fn view_transform(&self) -> Pose3 {
        Pose3::look_at_rh(self.eye(), self.focus, Vec3::Y)
    }

    fn transformation(&self) -> Mat4 {
        self.projection() * self.view_transform().to_mat4()
    }

    fn inverse_transformation(&self) -> Mat4 {
        self.transformation().inverse()
    }

    fn clip_planes(&self) -> (f32, f32) {
        (0.2 * self.distance, 4.0 * self.distance)
    }

    fn view_transform_pair(&self, _: usize) -> (Pose3, Mat4) {
        (self.view_transform(), self.projection())
    }
}
