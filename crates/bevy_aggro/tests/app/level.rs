//! A level from meshes.

use bevy_asset::{Assets, Handle, RenderAssetUsages};
use bevy_mesh::{Mesh, Mesh3d, PrimitiveTopology};

use crate::game::*;

fn meshes(game: &mut Game) -> Mut<'_, Assets<Mesh>> {
    game.app.world_mut().get_resource_or_init()
}

pub fn mesh(game: &mut Game, mesh: impl Into<Mesh>) -> Mesh3d {
    Mesh3d(meshes(game).add(mesh))
}

pub fn unindexed(topology: PrimitiveTopology, points: Vec<[f32; 3]>) -> Mesh {
    Mesh::new(topology, RenderAssetUsages::default())
        .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, points)
}

fn plane() -> Plane3d {
    Plane3d::new(Vec3::Y, Vec2::splat(20.0))
}

#[test]
fn the_world_waits_for_a_scene_and_takes_its_meshes_where_they_are() {
    let mut game = Game::with_kinds(AggroPlugin::default());
    let mirrored = Transform::from_xyz(0.0, 0.0, -2.0).with_scale(Vec3::new(-1.0, 1.0, 1.0));
    let scene = game.spawn((LevelMesh::default(), Name::new("yard"), mirrored));
    let (hero, zombie) = (game.body("hero", 0.0, 0.0), game.body("zombie", 0.0, -4.0));
    game.run(2);
    let (ground, wall): (Handle<Mesh>, _) =
        (meshes(&mut game).reserve_handle(), mesh(&mut game, Cuboid::new(4.0, 6.0, 0.2)));
    game.spawn((Mesh3d(ground.clone()), ChildOf(scene)));
    game.spawn((Body::new("hero"), wall.clone(), ChildOf(scene)));
    let smoke = PartDef { blocks: Blocks::SIGHT, .."smoke".into() };
    game.spawn((wall, LevelMesh(smoke), ChildOf(scene)));
    game.run(2);
    assert!(game.aggro().is_loading() && game.aggro().ticks() == 0);

    meshes(&mut game).insert(&ground, plane().into()).unwrap();
    game.run(2);
    let (who, target, aggro) = (game.id(hero), game.id(zombie), game.aggro());
    let why = aggro.explain_sight(who, target).unwrap().to_string();
    assert!(why.contains("blocked by `smoke` at 1.9"), "{why}");
    let names: Vec<_> = aggro.level().geometry().parts().iter().map(|it| &it.def.name).collect();
    assert_eq!(names, ["yard", "smoke"]);
}

#[test]
fn a_strip_is_ground_and_a_bad_mesh_is_named() {
    let mut game = Game::with_kinds(AggroPlugin::default());
    let corners = vec![[-9.0, 0.0, -9.0], [-9.0, 0.0, 9.0], [9.0, 0.0, -9.0], [9.0, 0.0, 9.0]];
    let strip = mesh(&mut game, unindexed(PrimitiveTopology::TriangleStrip, corners.clone()));
    let lines = mesh(&mut game, unindexed(PrimitiveTopology::LineList, corners));
    game.spawn((strip, LevelMesh::default()));
    let lines = game.spawn((lines, LevelMesh::default()));
    game.body("zombie", -6.0, -6.0);
    game.body("zombie", 6.0, 6.0);
    game.run(2);
    game.assert_refused(Some(lines), "needs triangles");
    assert_eq!(game.aggro().entity_count(), 2);
}

#[test]
fn a_new_level_starts_the_bodies_afresh_and_keeps_kinds_and_alliances() {
    let mut game = Game::new();
    let (hero, witch) = (game.body("hero", 0.0, 4.0), game.body("witch", 0.0, 0.0));
    game.run(90);
    let helper = game.parties(|event| matches!(event, Event::Summoned { .. }))[0].0;
    let (players, monsters) = (game.status(hero).faction, game.status(witch).faction);
    assert!(game.status(hero).health < 1e6);
    game.aggro().set_allied(players, monsters, true).unwrap();

    let ground = mesh(&mut game, plane());
    game.spawn((ground, LevelMesh::default(), Transform::from_xyz(0.0, -1.0, 0.0)));
    game.run(30);
    assert_eq!((game.status(hero).health, game.status(witch).state), (1e6, Some(State::Idle)));
    assert!((game.transform(witch).translation.y + 1.0).abs() < 0.05);
    assert!(!game.exists(helper) && game.aggro().entity_count() == 2 && game.errors.is_empty());
}
