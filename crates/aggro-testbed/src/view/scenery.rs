//! The level: its meshes, boxes, doors and obstacles, with what hides the hero cut away.

use std::collections::BTreeMap;
use std::sync::Arc;

use aggro::draw::Colour;
use aggro::{Aabb, Blocks, Geometry, Level, Line, LineTest, Part};
use aggro_scene::Scene;
use glam::{Affine3A, Vec3};
use image::{GrayImage, Luma};
use kiss3d::camera::Camera3d;
use kiss3d::resource::{Texture, TextureManager};
use kiss3d::scene::SceneNode3d;

use super::mesh::{Mesh, REPEAT, normal};
use crate::Testbed;
use crate::palette::{self, linear, paint};

/// How a part is shown.
#[derive(Clone, Copy, PartialEq)]
enum Guise {
    Solid,
    /// Glass, or a box between the camera and the hero.
    SeeThrough,
    /// Only its sill.
    Open,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Finish {
    Paving,
    Courses,
    /// Paved, and lighter: the top of a box.
    Coping,
    SeeThrough,
}

/// One mesh for each colour and finish.
type Batches = BTreeMap<([u8; 3], Finish), Mesh>;

/// The guise of each box and door, and the shape of each obstacle.
type Arrangement = (Vec<Guise>, Vec<Geometry>);

pub struct Scenery {
    root: SceneNode3d,
    paving: Arc<Texture>,
    courses: Arc<Texture>,
    /// The scene that gave the level, and the one that gave the colours.
    scenes: Option<(*const Scene, Arc<Scene>)>,
    /// The plain meshes, which may be large, and the height above which they are cut off.
    fixed: Option<(SceneNode3d, f32)>,
    /// Boxes, doors and obstacles.
    loose: Option<(SceneNode3d, Arrangement)>,
}

impl Scenery {
    pub fn new(root: SceneNode3d) -> Self {
        let (paving, courses) = (masonry("paving", [4, 4], 0.0), masonry("courses", [4, 10], 0.5));
        Self { root, paving, courses, scenes: None, fixed: None, loose: None }
    }

    pub fn update(&mut self, testbed: &Testbed) {
        let (level, scene) = (testbed.play.world().level(), testbed.play.scene());
        let source = std::ptr::from_ref(testbed.play.runner().scene());
        let old = self.scenes.replace((source, Arc::clone(scene)));
        if old.is_none_or(|old| old.0 != source || !Arc::ptr_eq(&old.1, scene)) {
            remove(&mut self.fixed);
            remove(&mut self.loose);
        }
        let hero = testbed.actors().iter().find(|actor| Some(actor.who) == testbed.hero());
        let up = |share| hero.map(|hero| hero.position + Vec3::Y * hero.costume.height * share);
        self.update_fixed(
            level,
            scene,
            up(1.0).map_or(f32::INFINITY, |head| ceiling_cut(level, head)),
        );
        self.update_loose(
            level,
            scene,
            up(0.5).map(|from| Line { from, to: testbed.camera.eye() }),
        );
    }

    fn update_fixed(&mut self, level: &Level, scene: &Scene, cut: f32) {
        if self.fixed.as_ref().is_some_and(|(_, old)| *old == cut) {
            return;
        }
        let mut batches = Batches::new();
        for part in level.geometry().parts().iter().filter(|part| !is_loose(part)) {
            add_part(&mut batches, scene, level.geometry(), part, guise(part, None), cut);
        }
        remove(&mut self.fixed);
        self.fixed = Some((self.attach(batches), cut));
    }

    /// `sight` is the line from the hero to the camera.
    fn update_loose(&mut self, level: &Level, scene: &Scene, sight: Option<Line>) {
        let parts = level.geometry().parts().iter().enumerate().filter(|(_, part)| is_loose(part));
        let guises = parts.clone().map(|(index, part)| {
            let is_open = part.def.door && level.rays().is_open(index);
            if is_open { Guise::Open } else { guise(part, sight) }
        });
        let state: Arrangement =
            (guises.collect(), level.obstacles().map(|(_, shape)| shape.clone()).collect());
        if self.loose.as_ref().is_some_and(|(_, old)| *old == state) {
            return;
        }
        let mut batches = Batches::new();
        let own = parts.zip(&state.0).map(|((_, part), &guise)| (level.geometry(), part, guise));
        let added = state.1.iter().flat_map(|shape| {
            shape.parts().iter().map(move |part| (shape, part, guise(part, None)))
        });
        for (geometry, part, guise) in own.chain(added) {
            add_part(&mut batches, scene, geometry, part, guise, f32::INFINITY);
        }
        remove(&mut self.loose);
        self.loose = Some((self.attach(batches), state));
    }

    fn attach(&mut self, batches: Batches) -> SceneNode3d {
        let mut group = self.root.add_group();
        for (([r, g, b], finish), mesh) in batches {
            let light = linear(Colour { r, g, b, a: u8::MAX });
            let mut node = mesh.attach(&mut group).set_color(paint(light, 1.0));
            match finish {
                Finish::Paving => node.set_texture(Arc::clone(&self.paving)),
                Finish::Courses => node.set_texture(Arc::clone(&self.courses)),
                Finish::Coping => {
                    node.set_color(paint(light * 1.1, 1.0)).set_texture(Arc::clone(&self.paving))
                }
                Finish::SeeThrough => node.set_color(paint(light, 0.3)).set_casts_shadows(false),
            };
        }
        group
    }
}

fn remove<T>(built: &mut Option<(SceneNode3d, T)>) {
    built.take().into_iter().for_each(|(mut node, _)| node.remove());
}

fn is_loose(part: &Part) -> bool {
    part.solid.is_some() || part.def.door
}

/// Under a roof or a floor, all that lies wholly above the head is left out.
fn ceiling_cut(level: &Level, head: Vec3) -> f32 {
    let upward = Line { from: head, to: head + Vec3::Y * 100.0 };
    let ceiling = level.rays().first_hit(upward, Blocks::ALL);
    ceiling.map_or(f32::INFINITY, |_| (head.y * 2.0).floor() / 2.0)
}

fn guise(part: &Part, sight: Option<Line>) -> Guise {
    let hides = part.solid.zip(sight).is_some_and(|(solid, line)| crosses(line, solid));
    if hides || is_glass(part) { Guise::SeeThrough } else { Guise::Solid }
}

fn is_glass(part: &Part) -> bool {
    !part.def.blocks.intersects(Blocks::SIGHT)
}

fn crosses(Line { from, to }: Line, Aabb { min, max }: Aabb) -> bool {
    let (a, b) = ((min - from) / (to - from), (max - from) / (to - from));
    a.min(b).max_element().max(0.0) <= a.max(b).min_element().min(1.0)
}

fn add_part(
    batches: &mut Batches,
    scene: &Scene,
    of: &Geometry,
    part: &Part,
    guise: Guise,
    cut: f32,
) {
    let colour = |is_ground| {
        let Colour { r, g, b, .. } = scene.colour_of(&part.def.name).unwrap_or(match () {
            () if is_glass(part) => palette::GLASS,
            () if part.def.door => palette::DOOR,
            () if is_ground => palette::GROUND,
            () => palette::STONE,
        });
        [r, g, b]
    };
    if let Some(solid) = part.solid {
        return add_box(batches, colour(false), solid, guise);
    }
    for triangle in of.triangles()[part.triangles.clone()].iter().filter(|_| guise != Guise::Open) {
        let corners = triangle.map(|index| of.vertices()[index as usize]);
        let is_ground = normal(corners).y > 0.7;
        let finish = match guise {
            Guise::SeeThrough => Finish::SeeThrough,
            _ if is_ground => Finish::Paving,
            _ => Finish::Courses,
        };
        if corners.iter().any(|corner| corner.y < cut) {
            batches.entry((colour(is_ground), finish)).or_default().add_triangle(corners);
        }
    }
}

/// A solid box has a coping that juts out a little, so that its top edge catches the light.
fn add_box(batches: &mut Batches, colour: [u8; 3], Aabb { min, max }: Aabb, guise: Guise) {
    const JUT: Vec3 = Vec3::new(0.04, 0.0, 0.04);
    let mut block = |finish, min: Vec3, max: Vec3, bevel: f32| {
        let place = Affine3A::from_translation(min.midpoint(max)) * Affine3A::from_scale(max - min);
        let bevel = (bevel / (max - min)).min(Vec3::splat(0.3));
        batches.entry((colour, finish)).or_default().add_block(place, bevel);
    };
    let coping = ((max.y - min.y) / 2.0).min(0.16);
    match guise {
        Guise::Solid => {
            block(Finish::Courses, min, max - Vec3::Y * coping / 2.0, 0.0);
            block(Finish::Coping, min.with_y(max.y - coping) - JUT, max + JUT, 0.03);
        }
        Guise::SeeThrough => block(Finish::SeeThrough, min, max, 0.0),
        Guise::Open => block(Finish::Coping, min, max.with_y(min.y + 0.02), 0.0),
    }
}

/// A grey texture of stones in columns and rows. Every other row is shifted by `shift` of a stone.
fn masonry(name: &str, [columns, rows]: [u32; 2], shift: f32) -> Arc<Texture> {
    const PIXELS: u32 = 64 * REPEAT as u32;
    let image = GrayImage::from_fn(PIXELS, PIXELS, |x, y| {
        let v = y as f32 * rows as f32 / PIXELS as f32;
        let u = x as f32 * columns as f32 / PIXELS as f32 + shift * (v.floor() % 2.0);
        let stone = u64::from(u as u32 % columns + columns * v as u32);
        let is_joint = u.fract() * ((PIXELS / columns) as f32) < 1.5
            || v.fract() * ((PIXELS / rows) as f32) < 1.5;
        Luma([if is_joint { 222 } else { fastrand::Rng::with_seed(stone * 7919).u8(240..=255) }])
    });
    TextureManager::get_global_manager(|textures| {
        textures.set_generate_mipmaps(true);
        textures.add_image_with_color_space(image.clone().into(), name, true)
    })
}
