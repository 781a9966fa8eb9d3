//! Every call that changes a world, chosen by the fuzzer's bytes.

use aggro::{Command, Error, Geometry, LinkDef, Noise, SpawnDef, Vec3, Waypoint, World};
use libfuzzer_sys::arbitrary::Unstructured;

use crate::values::Values;

/// Beyond this, time would grow with the summons and tell nothing.
const MOST_ENTITIES: usize = 100;

/// Makes calls until the bytes are used up. A call that is refused must change nothing.
pub fn make_calls(world: &mut World, bytes: &[u8]) {
    let mut values = Values(Unstructured::new(bytes));
    while !values.0.is_empty() && world.entity_count() < MOST_ENTITIES {
        let before = world.state_hash();
        if let Err(error) = call(world, &mut values) {
            assert_eq!(world.state_hash(), before, "{error}");
        }
    }
}

fn call(world: &mut World, values: &mut Values) -> Result<(), Error> {
    match values.any::<u8>() % 16 {
        0..4 => (0..=values.any::<u8>() % 8).for_each(|_| world.step()),
        4 if values.any() => world.load(&world.save()).expect("a world loads its own save"),
        4 => world.restore(&world.snapshot()),
        5..7 => change_kinds(world, values)?,
        7..9 => change_level(world, values)?,
        _ => change_entity(world, values)?,
    }
    Ok(())
}

fn change_kinds(world: &mut World, values: &mut Values) -> Result<(), Error> {
    let kind = values.pick(world.kinds()).expect("the world has kinds");
    if values.any() {
        let (position, facing) = (values.point(), values.point());
        let (layer, host_moved) = (values.amount() as u32 / 12, values.any());
        return world.spawn(&SpawnDef { kind, position, facing, layer, host_moved }).map(drop);
    }
    let Some(def) = values.retuned(world.kind_def(kind)?) else { return Ok(()) };
    world.set_kinds([(values.kind_name(), &def)])
}

fn change_level(world: &mut World, values: &mut Values) -> Result<(), Error> {
    let obstacle = values.pick(world.level().obstacles().map(|(obstacle, _)| obstacle));
    match (values.any::<u8>() % 6, obstacle) {
        (0, Some(obstacle)) => world.move_obstacle(obstacle, values.point(), values.point()),
        (1, Some(obstacle)) => world.remove_obstacle(obstacle),
        (2, _) => world.set_door("gate", values.any()),
        (3, _) => world.add_link(&LinkDef {
            two_way: values.any(),
            seconds: values.maybe(Values::length),
            max_radius: values.maybe(Values::length),
            ..LinkDef::new("jump", values.point(), values.point())
        }),
        _ => world.add_obstacle(shape(values), values.point(), values.point()).map(drop),
    }
}

fn shape(values: &mut Values) -> Geometry {
    let mut shape = Geometry::new();
    _ = if values.any() {
        shape.add_box("box", Vec3::ZERO, Vec3::from([(); 3].map(|()| values.length())))
    } else {
        shape.add_mesh("shard", &[(); 4].map(|()| values.point()), &[[0, 1, 2], [0, 2, 3]])
    };
    shape
}

fn change_entity(world: &mut World, values: &mut Values) -> Result<(), Error> {
    let (who, other) = (values.entity(world), values.entity(world));
    match values.any::<u8>() % 20 {
        0 => world.remove(who),
        1 => world.revive(who),
        2 => world.set_pose(who, values.point(), values.point()),
        3 => world.teleport(who, values.point()),
        4 => world.set_layer(who, values.amount() as u32),
        5 => world.swing(who, other).map(drop),
        6 => world.cast(who, "zap", other),
        7 => world.command(who, Command::WalkTo(values.point())),
        8 => world.command(who, Command::Follow { target: other, within: values.length() }),
        9 => world.command(who, if values.any() { Command::Face(other) } else { Command::Stand }),
        10 => world.hand_back(who),
        11 => world.set_visibility(who, values.length()),
        12 => world.set_body_points(who, values.maybe(|it| it.list(Values::length)).as_deref()),
        13 => world.set_patrol(who, &values.list(waypoint)),
        14 => world.enemies_near(who, values.length()).map(drop),
        15 => {
            let maker = values.maybe(|_| who);
            world.make_noise(&Noise { maker, ..Noise::new(values.point(), values.length()) })
        }
        16 => {
            let (a, b) = (world.status(who)?.faction, world.status(other)?.faction);
            world.set_allied(a, b, values.any())
        }
        _ => world.apply(who, other, &values.effect()),
    }
}

fn waypoint(values: &mut Values) -> Waypoint {
    Waypoint { at: values.point(), pause: values.amount(), facing: values.maybe(Values::point) }
}
