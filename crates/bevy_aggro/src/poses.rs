//! Transforms in and out.
//!
//! Each body remembers what its transform and the world last said. Only a side that has changed since
//! is copied to the other, so that neither rounding nor the plugin's own writes come back as moves.

use aggro::World;
use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use bevy_math::{Affine3A, Quat, Vec2, Vec3};
use bevy_transform::components::Transform;

use crate::events::Errors;
use crate::{Aggro, BodyId};

/// Bevy's vector as aggro's. The two use different versions of glam.
pub fn to_aggro(vector: Vec3) -> aggro::Vec3 {
    vector.to_array().into()
}

/// aggro's vector as Bevy's.
pub fn to_bevy(vector: aggro::Vec3) -> Vec3 {
    vector.to_array().into()
}

/// In world space.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Pose {
    pub position: aggro::Vec3,
    pub facing: aggro::Vec3,
}

impl Pose {
    /// Differs from every pose.
    const UNKNOWN: Self = Self { position: aggro::Vec3::NAN, facing: aggro::Vec3::NAN };

    /// `parent` is the frame that `transform` is in.
    pub fn of(transform: &Transform, parent: Option<Affine3A>) -> Self {
        let (mut position, mut facing) = (transform.translation, transform.rotation * Vec3::NEG_Z);
        if let Some(parent) = parent {
            position = parent.transform_point3(position);
            facing = parent.transform_vector3(facing).try_normalize().unwrap_or(facing);
        }
        Self { position: to_aggro(position), facing: to_aggro(facing) }
    }
}

/// An upright transform with this pose.
pub(crate) fn transform_of(Pose { position, facing }: Pose) -> Transform {
    let Vec2 { x, y: z } = Vec2::new(facing.x, facing.z).normalize_or(Vec2::NEG_Y);
    // The sine and cosine of half the turn from -Z, in whichever form is far from 0 / 0.
    let (sin, cos) = if z < 0.0 { (-x, 1.0 - z) } else { (1.0 + z, -x) };
    Transform::from_translation(to_bevy(position))
        .with_rotation(Quat::from_xyzw(0.0, sin, 0.0, cos).normalize())
}

/// The last pose on each side.
#[derive(Component)]
pub(crate) struct Synced {
    bevy: Pose,
    aggro: Pose,
}

impl Synced {
    /// The world has taken `pose`. If it has put the body elsewhere, that will be written back.
    pub fn sent(pose: Pose, world: &World, id: aggro::Entity) -> Self {
        let facing = world.status(id).map_or(pose.facing, |status| status.facing);
        Self { bevy: pose, aggro: Pose { facing, ..pose } }
    }
}

/// Where entities are now. A `GlobalTransform` is only as of the last frame.
#[derive(SystemParam)]
pub(crate) struct Frames<'w, 's> {
    nodes: Query<'w, 's, (&'static Transform, Option<&'static ChildOf>)>,
}

impl Frames<'_, '_> {
    pub fn of(&self, entity: Entity) -> Affine3A {
        frame_of(&self.nodes, entity)
    }
}

fn frame_of(nodes: &Query<(&Transform, Option<&ChildOf>)>, entity: Entity) -> Affine3A {
    std::iter::successors(nodes.get(entity).ok(), |(_, parent)| nodes.get((*parent)?.0).ok())
        .fold(Affine3A::IDENTITY, |frame, (transform, _)| transform.compute_affine() * frame)
}

pub(crate) fn read(
    mut aggro: ResMut<Aggro>,
    mut bodies: Query<(Entity, &BodyId, &Transform, Option<&ChildOf>, &mut Synced)>,
    frames: Frames,
    mut errors: Errors,
) {
    for (entity, &BodyId(id), transform, parent, mut synced) in &mut bodies {
        let pose = Pose::of(transform, parent.map(|parent| frames.of(parent.0)));
        if pose != synced.bevy && aggro.contains(id) {
            *synced = match errors.check(entity, aggro.set_pose(id, pose.position, pose.facing)) {
                Some(()) => Synced::sent(pose, &aggro, id),
                None => Synced { bevy: pose, aggro: Pose::UNKNOWN },
            };
        }
    }
}

type Nodes<'w, 's> = Query<'w, 's, (&'static mut Transform, Option<&'static ChildOf>)>;

/// Also despawns the entities that the world has removed.
pub(crate) fn write(
    aggro: Res<Aggro>,
    mut bodies: Query<(Entity, &BodyId, &mut Synced, Option<&ChildOf>)>,
    mut nodes: Nodes,
    mut commands: Commands,
) {
    let mut children = Vec::new();
    for (entity, &BodyId(id), mut synced, parent) in &mut bodies {
        let Ok(status) = aggro.status(id) else {
            commands.entity(entity).try_despawn();
            continue;
        };
        let pose = Pose { position: status.position, facing: status.facing };
        if pose == synced.aggro {
            continue;
        }
        if status.host_moved && status.state.is_some() && pose.position == synced.aggro.position {
            // It has only turned in its mind. The next tick tells the world where it really looks.
            *synced = Synced { bevy: Pose::UNKNOWN, aggro: pose };
        } else if let Some(parent) = parent {
            children.push((entity, parent.0, pose));
        } else if let Ok((mut transform, _)) = nodes.get_mut(entity) {
            put(pose, None, &mut transform, &mut synced);
        }
    }
    // They come last, since their parents may be bodies too.
    for (entity, parent, pose) in children {
        let frame = frame_of(&nodes.as_readonly(), parent);
        if let (Ok(mut node), Ok(mut body)) = (nodes.get_mut(entity), bodies.get_mut(entity)) {
            put(pose, Some(frame), &mut node.0, &mut body.2);
        }
    }
}

/// Leaves the scale alone, and the rotation too unless the body has turned.
fn put(pose: Pose, parent: Option<Affine3A>, transform: &mut Transform, synced: &mut Synced) {
    let mut new = transform_of(pose);
    if let Some(inverse) = parent.map(|parent| parent.inverse()) {
        let [forward, up] =
            [to_bevy(pose.facing), Vec3::Y].map(|way| inverse.transform_vector3(way));
        new.translation = inverse.transform_point3(new.translation);
        new.look_to(forward, up);
    }
    // Under a parent with a scale of 0, no transform gives this pose.
    if new.translation.is_finite() {
        transform.translation = new.translation;
        if pose.facing != synced.aggro.facing {
            transform.rotation = new.rotation;
        }
    }
    *synced = Synced { bevy: Pose::of(transform, parent), aggro: pose };
}
