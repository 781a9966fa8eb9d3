//! Gizmos, as far as the vertices that a renderer would be given.

use aggro::draw::Layers;
use bevy_asset::Assets;
use bevy_gizmos::config::DefaultGizmoConfigGroup;
use bevy_gizmos::{AppGizmoBuilder, GizmoAsset};

use crate::game::*;

#[test]
fn the_chosen_layers_are_drawn() {
    let mut game = Game::new();
    game.app.init_resource::<Assets<GizmoAsset>>().init_gizmo_group::<DefaultGizmoConfigGroup>();
    game.body("zombie", 0.0, 0.0);
    let mut radii = |layers| {
        game.app.insert_resource(AggroGizmos(layers));
        game.run(2);
        let assets = game.app.world().resource::<Assets<GizmoAsset>>();
        let points = assets.iter().flat_map(|(_, asset)| &asset.buffer().list_positions);
        points.map(|point| point.length().round() as u32).collect::<std::collections::BTreeSet<_>>()
    };
    assert!(radii(Layers::empty()).is_empty());
    assert_eq!(radii(Layers::RANGES), [5, 20].into());
}
