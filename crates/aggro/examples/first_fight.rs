//! A player walks up to a zombie, and they fight.

use aggro::{
    AttackDef, BrainDef, Event, Geometry, KindDef, Level, SpawnDef, Vec3, World, WorldDef,
};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut geometry = Geometry::new();
    geometry.add_floor(40.0, 40.0)?;
    geometry.add_box("fence", Vec3::new(0.0, 0.5, 2.0), Vec3::new(4.0, 1.0, 0.2))?;
    let mut world = World::new(Level::new(geometry), &WorldDef::default())?;

    let sword = AttackDef { damage: 35.0, ..AttackDef::default() };
    let hero = world.add_kind("hero", &KindDef { attack: Some(sword), ..KindDef::default() })?;
    let (brain, attack) = (Some(BrainDef::default()), Some(AttackDef::default()));
    let zombie = world.add_kind("zombie", &KindDef { brain, attack, ..KindDef::default() })?;
    let player = world.spawn(&SpawnDef::new(hero, Vec3::new(0.0, 0.0, 9.0)))?;
    let monster = world.spawn(&SpawnDef::new(zombie, Vec3::ZERO))?;

    while !world.status(monster)?.dead {
        let position = world.position(player)?.move_towards(Vec3::new(0.0, 0.0, 4.5), 0.1);
        world.set_position(player, position)?;
        if world.status(monster)?.in_reach {
            world.swing(player, monster)?;
        }

        world.step();

        let name = |who| if who == player { "the player" } else { "the zombie" };
        for event in world.events() {
            match *event {
                Event::State { to, reason, .. } => println!("the zombie: {to} ({reason})"),
                Event::Hit { who, health, .. } => {
                    println!("{} strikes, leaving {health}", name(who))
                }
                _ => {}
            }
        }
    }
    Ok(())
}
