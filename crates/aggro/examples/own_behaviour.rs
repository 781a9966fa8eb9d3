//! A wolf driven by the host's own logic: it circles its prey, darts in for one bite, and backs off.
//! aggro still does its seeing, keeps its threat table, picks its target and finds its way.

use aggro::{
    AttackDef, BrainDef, Command, Entity, Error, Event, Geometry, KindDef, Level, SightDef,
    SpawnDef, Vec3, World, WorldDef,
};

const CIRCLE_RADIUS: f32 = 5.0;
const TICKS_BETWEEN_BITES: u64 = 75;

struct Wolf {
    entity: Entity,
    next_bite: u64,
}

impl Wolf {
    fn think(&mut self, world: &mut World) -> Result<(), Error> {
        let status = world.status(self.entity)?;
        let Some(target) = status.target else { return world.hand_back(self.entity) };
        let command = if world.ticks() < self.next_bite {
            let prey = world.position(target)?;
            let outward = (status.position - prey).normalize_or(Vec3::X);
            Command::WalkTo(
                prey + (outward + outward.cross(Vec3::Y) * 0.5).normalize() * CIRCLE_RADIUS,
            )
        } else if status.in_reach && world.swing(self.entity, target)? {
            self.next_bite = world.ticks() + TICKS_BETWEEN_BITES;
            Command::Face(target)
        } else {
            Command::Follow { target, within: 1.2 }
        };
        world.command(self.entity, command)
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut geometry = Geometry::new();
    geometry.add_floor(60.0, 60.0)?;
    let mut world = World::new(Level::new(geometry), &WorldDef::default())?;
    let wolf_def = KindDef {
        speed: 6.0,
        sight: Some(SightDef::new(15.0)),
        attack: Some(AttackDef::default()),
        brain: Some(BrainDef::default()),
        ..KindDef::default()
    };
    let (wolf_kind, person) =
        (world.add_kind("wolf", &wolf_def)?, world.add_kind("person", &KindDef::default())?);
    let mut wolf =
        Wolf { entity: world.spawn(&SpawnDef::new(wolf_kind, Vec3::ZERO))?, next_bite: 60 };
    let shepherd = world.spawn(&SpawnDef::new(person, Vec3::new(0.0, 0.0, 10.0)))?;
    let hunter = world.spawn(&SpawnDef::new(person, Vec3::new(14.0, 0.0, -6.0)))?;
    let name = |who| if who == shepherd { "the shepherd" } else { "the hunter" };

    for tick in 0..420 {
        if tick == 210 {
            println!("the hunter shoots");
            world.hit(hunter, wolf.entity, 30.0)?;
        }
        wolf.think(&mut world)?;
        world.step();
        for event in world.events() {
            match *event {
                Event::Seen { target, .. } if tick == 0 => {
                    println!("the wolf sees {}", name(target))
                }
                Event::Target { target, .. } => println!("the wolf turns on {}", name(target)),
                Event::Hit { who, target, .. } if who == wolf.entity => {
                    println!("the wolf bites {}", name(target))
                }
                _ => {}
            }
        }
    }
    println!("{}", world.explain_monster(wolf.entity, |who| name(who).to_owned())?);
    Ok(())
}
