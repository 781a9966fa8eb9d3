//! Draws the lines of [`aggro::draw`] as gizmos.

use aggro::draw::{Colour, Drawing, Layers, Segment};
use bevy_app::{App, PostUpdate};
use bevy_color::Color;
use bevy_ecs::prelude::*;
use bevy_gizmos::config::GizmoConfigStore;
use bevy_gizmos::gizmos::Gizmos;

use crate::{Aggro, to_bevy};

/// What to draw in each frame, with Bevy's default gizmos. Default: nothing.
#[derive(Resource, Clone, Copy, Debug, Default)]
pub struct AggroGizmos(pub Layers);

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<AggroGizmos>()
        .add_systems(PostUpdate, draw.run_if(resource_exists::<GizmoConfigStore>));
}

fn draw(
    aggro: Res<Aggro>,
    layers: Res<AggroGizmos>,
    mut drawing: Local<Drawing>,
    mut gizmos: Gizmos,
) {
    if layers.0.is_empty() {
        return;
    }
    drawing.clear();
    drawing.add_world(&aggro, layers.0);
    for &Segment { from, to, colour: Colour { r, g, b, a } } in &drawing.lines {
        gizmos.line(to_bevy(from), to_bevy(to), Color::srgba_u8(r, g, b, a));
    }
}
