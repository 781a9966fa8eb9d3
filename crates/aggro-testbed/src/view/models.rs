//! The user's own glTF models, each playing the clip that fits what its body does.

use std::panic;
use std::sync::Arc;

use aggro::{Entity, KindId};
use aggro_scene::{Clips, Look, Scene};
use glam::{Quat, Vec3};
use kiss3d::glamx::Pose3;
use kiss3d::scene::{GltfModel, SceneNode3d};
use rustc_hash::FxHashMap;

use crate::figure::Motion;
use crate::{Actor, Testbed};

/// kiss3d cannot share a model's skeleton, so each body loads its own. The others keep their figures.
const MOST_MODELS: usize = 32;
/// Seconds in which one clip fades into the next.
const FADE: f32 = 0.15;

pub struct Models {
    root: SceneNode3d,
    scene: Option<Arc<Scene>>,
    worn: FxHashMap<Entity, Model>,
    spare: Vec<Model>,
    /// The kinds whose model cannot be shown, and why.
    problems: Vec<(KindId, String)>,
}

struct Model {
    kind: KindId,
    gltf: GltfModel,
    /// Every node with its pose and scale at rest, parents first.
    nodes: Vec<(SceneNode3d, Joint)>,
    is_skinned: bool,
    /// The joints as they were last shown, and as they were when the clip began.
    shown: Vec<Joint>,
    faded: Vec<Joint>,
    clip: Option<String>,
    clip_began: f32,
}

type Joint = (Pose3, Vec3);

impl Models {
    pub fn new(root: SceneNode3d) -> Self {
        Self {
            root,
            scene: None,
            worn: FxHashMap::default(),
            spare: Vec::new(),
            problems: Vec::new(),
        }
    }

    pub fn shows(&self, who: Entity) -> bool {
        self.worn.contains_key(&who)
    }

    pub fn problem(&self) -> Option<&str> {
        self.problems.first().map(|(_, problem)| problem.as_str())
    }

    pub fn update(&mut self, testbed: &Testbed) {
        let (world, scene) = (testbed.play.world(), testbed.play.scene());
        if self.scene.replace(Arc::clone(scene)).is_none_or(|old| !Arc::ptr_eq(&old, scene)) {
            let all = self.worn.drain().map(|(_, model)| model).chain(self.spare.drain(..));
            all.for_each(|mut model| model.gltf.root.remove());
            self.problems.clear();
        }
        let dressed =
            testbed.actors().iter().filter(|actor| !actor.is_hidden).filter_map(|actor| {
                let look = scene.look(world.kind_name(actor.status.kind).ok()?)?;
                look.model.as_ref().map(|file| (actor, look, file))
            });
        let dressed: Vec<_> = dressed.take(MOST_MODELS).collect();
        for (_, mut model) in
            self.worn.extract_if(|&who, _| dressed.iter().all(|it| it.0.who != who))
        {
            model.gltf.root.set_visible(false);
            model.shown.clear();
            self.spare.push(model);
        }
        for (actor, look, file) in dressed {
            let model = self.worn.remove(&actor.who);
            if let Some(mut model) =
                model.or_else(|| self.fetch(actor.status.kind, scene, look, file))
            {
                model.pose(actor, look);
                self.worn.insert(actor.who, model);
            }
        }
    }

    fn fetch(&mut self, kind: KindId, scene: &Scene, look: &Look, file: &str) -> Option<Model> {
        if let Some(index) = self.spare.iter().position(|model| model.kind == kind) {
            return Some(self.spare.swap_remove(index));
        }
        if self.problems.iter().any(|&(failed, _)| failed == kind) {
            return None;
        }
        let path = scene.beside(file);
        let loaded = load(&path, &look.clips).map_err(|cause| {
            self.problems.push((kind, format!("model {}: {cause}", path.display())))
        });
        let model = Model::new(kind, loaded.ok()?);
        self.root.add_child(model.gltf.root.clone());
        Some(model)
    }
}

fn load(path: &std::path::Path, clips: &Clips) -> Result<GltfModel, String> {
    if !path.is_file() {
        return Err("there is no such file".to_owned());
    }
    // kiss3d trusts the numbers in a file.
    let loaded = panic::catch_unwind(|| kiss3d::loader::gltf::load(path));
    let gltf = loaded.map_err(|_| "it is damaged")?.map_err(|error| error.to_string())?;
    let known: Vec<&str> = gltf.player.clip_names().collect();
    let mut named = [&clips.idle, &clips.walk, &clips.attack, &clips.death].into_iter().flatten();
    match named.find(|name| !known.contains(&name.as_str())) {
        Some(name) => Err(format!("it has no clip `{name}`; its clips are {known:?}")),
        None => Ok(gltf),
    }
}

impl Model {
    fn new(kind: KindId, gltf: GltfModel) -> Self {
        let (mut nodes, mut is_skinned) = (Vec::new(), false);
        gltf.root
            .apply_to_scene_nodes_recursive(&mut |node| nodes.push((node.clone(), joint(node))));
        gltf.root.apply_to_objects_recursive(&mut |object| is_skinned |= object.data().has_skin());
        let (shown, faded) = (Vec::new(), Vec::new());
        Self { kind, gltf, nodes, is_skinned, shown, faded, clip: None, clip_began: 0.0 }
    }

    fn pose(&mut self, actor: &Actor, look: &Look) {
        self.nodes.iter_mut().for_each(|(node, rest)| set_joint(node, *rest));
        let clip = self.play(&look.clips, &actor.motion);
        if clip != self.clip.as_deref() {
            self.faded.clone_from(&self.shown);
            (self.clip, self.clip_began) = (clip.map(str::to_owned), actor.motion.clock);
        }
        let share = (actor.motion.clock - self.clip_began) / FADE;
        if (0.0..1.0).contains(&share) {
            for ((node, _), (old, old_scale)) in self.nodes.iter_mut().zip(&self.faded) {
                let (new, scale) = joint(node);
                let rotation = old.rotation.slerp(new.rotation, share);
                let pose =
                    Pose3::from_parts(old.translation.lerp(new.translation, share), rotation);
                set_joint(node, (pose, old_scale.lerp(scale, share)));
            }
        }
        self.shown.clear();
        self.shown.extend(self.nodes.iter().map(|(node, _)| joint(node)));

        let turn = Quat::from_rotation_y(actor.facing.x.atan2(actor.facing.z));
        let place = Pose3::from_parts(actor.position, turn);
        set_joint(&mut self.gltf.root.set_visible(true), (place, Vec3::splat(look.scale.0)));
        if !self.is_skinned {
            scale_offsets(&self.gltf.root, Vec3::ONE);
        }
    }

    /// Poses the nodes by the first clip that applies, and returns its name.
    fn play<'a>(&mut self, clips: &'a Clips, motion: &Motion) -> Option<&'a str> {
        let walking = (motion.walk > 0.3).then_some(motion.clock);
        let choices = [
            (&clips.death, motion.since_death, false),
            (&clips.attack, motion.since_cast.or(motion.since_swing), false),
            (&clips.walk, walking, true),
            (&clips.idle, Some(motion.clock), true),
        ];
        let player = &mut self.gltf.player;
        choices.into_iter().find_map(|(name, time, loops)| {
            let (name, time) = (name.as_deref()?, time?);
            player.play(name);
            player.set_looping(loops);
            player.update(time);
            if player.is_playing() || motion.since_death.is_some() {
                return Some(name);
            }
            self.nodes.iter_mut().for_each(|(node, rest)| set_joint(node, *rest));
            None
        })
    }
}

fn joint(node: &SceneNode3d) -> Joint {
    (node.local_transformation(), node.local_scale())
}

fn set_joint(node: &mut SceneNode3d, (pose, scale): Joint) {
    node.set_pose(pose).set_local_scale(scale.x, scale.y, scale.z);
}

/// Outside a skin, kiss3d scales the meshes of a node's children, but not their offsets.
fn scale_offsets(node: &SceneNode3d, outer: Vec3) {
    let (scale, children) = (outer * node.local_scale(), node.data().children().to_vec());
    for mut child in children {
        child.set_position(child.position() * scale);
        scale_offsets(&child, scale);
    }
}
