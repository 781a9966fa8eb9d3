//! The figures, instanced: the nearest with joints, and all others as a stiff body and a head.

use aggro::draw::{Colour, Layers};
use aggro::{Entity, State};
use glam::{Affine3A, Mat3, Vec3, vec3};
use kiss3d::scene::{InstanceData3d, SceneNode3d};
use rustc_hash::FxHashSet;

use super::mesh::Mesh;
use crate::figure::{self, Block, HEIGHT, Pose};
use crate::palette::{linear, paint};
use crate::{Actor, Testbed};

const JOINTED: usize = 200;
/// A figure that is fewer points tall than this has joints only if it is one of the nearest few.
const SMALL: f32 = 26.0;
const NEAREST: usize = 16;

const DIMMED: Colour = Colour::hex(0x4c566b);
/// A sleeper in the hero's area of interest.
const WATCHED: Colour = Colour::hex(0x4f958f);
const FIGHTING: Colour = Colour::hex(0xe8583a);

pub struct Crowd {
    blocks: Instances,
    trunks: Instances,
    heads: Instances,
}

struct Instances {
    node: SceneNode3d,
    list: Vec<InstanceData3d>,
}

impl Crowd {
    pub fn new(root: &mut SceneNode3d) -> Self {
        let mut instances = |center, size, bevel: f32| {
            let mut mesh = Mesh::default();
            let place = Affine3A::from_translation(center) * Affine3A::from_scale(size);
            mesh.add_block(place, Vec3::splat(bevel));
            // Thousands of shadows would cost four times as much as the bodies that cast them.
            Instances { node: mesh.attach(root).set_casts_shadows(bevel > 0.0), list: Vec::new() }
        };
        Self {
            blocks: instances(Vec3::ZERO, Vec3::ONE, 0.13),
            trunks: instances(vec3(0.0, 0.68, 0.0), vec3(0.62, 1.36, 0.36), 0.0),
            heads: instances(vec3(0.0, 1.58, 0.08), Vec3::splat(0.38), 0.0),
        }
    }

    pub fn update(&mut self, testbed: &Testbed, has_model: impl Fn(Entity) -> bool) {
        let world = testbed.play.world();
        let is_crowd = testbed.play.is_crowd();
        let jointed = if HEIGHT * testbed.camera.scale() < SMALL { NEAREST } else { JOINTED };
        let watcher = testbed.hero().filter(|_| testbed.layers.contains(Layers::INTEREST));
        let watched = watcher.and_then(|hero| world.subjects_of(hero).ok()).unwrap_or_default();
        let watched: FxHashSet<Entity> = watched.into_iter().collect();
        for (rank, actor) in testbed.actors().iter().filter(|it| !has_model(it.who)).enumerate() {
            let (place, costume) = (place(actor), &actor.costume);
            let is_fighting = matches!(actor.status.state, Some(State::Chase | State::Attack));
            let cloth = linear(if is_crowd && is_fighting { FIGHTING } else { costume.colour });
            let is_dimmed = actor.is_hidden || (is_crowd && actor.status.asleep);
            let dimmed =
                is_dimmed.then(|| if watched.contains(&actor.who) { WATCHED } else { DIMMED });
            let (tint, share) = tint(actor, dimmed);
            if rank < jointed || Some(actor.who) == testbed.selected {
                let pose = Pose::of(costume.figure, &actor.motion, costume.windup);
                for Block { place: block, colour } in figure::blocks(costume.figure, &pose, cloth) {
                    self.blocks.push(place * block, colour.lerp(tint, share));
                }
            } else {
                let sway = 0.12 * actor.motion.walk * actor.motion.stride.sin();
                let fall = if actor.status.dead { -1.5 } else { 0.0 };
                let place =
                    place * Affine3A::from_rotation_x(fall) * Affine3A::from_rotation_z(sway);
                self.trunks.push(place, cloth.lerp(tint, share) * 0.8);
                self.heads
                    .push(place, figure::head_colour(costume.figure, cloth).lerp(tint, share));
            }
        }
        [&mut self.blocks, &mut self.trunks, &mut self.heads]
            .into_iter()
            .for_each(Instances::flush);
    }
}

/// From a figure's own space to the world.
fn place(actor: &Actor) -> Affine3A {
    let turn = Mat3::from_cols(Vec3::Y.cross(actor.facing), Vec3::Y, actor.facing);
    let leap = actor.status.link.map_or(0.0, |link| link.progress * (1.0 - link.progress) * 2.0);
    let feet = actor.position + Vec3::Y * leap;
    Affine3A::from_mat3_translation(turn * (actor.costume.height / HEIGHT), feet)
}

/// A colour, and how much of it to mix into all of the figure.
fn tint(actor: &Actor, dimmed: Option<Colour>) -> (Vec3, f32) {
    match (actor.motion.since_hurt, actor.motion.since_death, dimmed) {
        (Some(since @ ..0.15), ..) => (vec3(1.0, 0.4, 0.2), 0.25 * (1.0 - since / 0.15)),
        (_, Some(since), _) => (Vec3::splat(0.06), 0.6 * since.min(1.0)),
        (.., Some(colour)) => (linear(colour), 0.96),
        _ => (Vec3::ZERO, 0.0),
    }
}

impl Instances {
    fn push(&mut self, place: Affine3A, colour: Vec3) {
        let (position, deformation) = (place.translation.into(), place.matrix3.into());
        let color = paint(colour, 1.0);
        self.list.push(InstanceData3d { position, deformation, color, ..Default::default() });
    }

    fn flush(&mut self) {
        self.node.set_visible(!self.list.is_empty()).set_instances(&self.list);
        self.list.clear();
    }
}
