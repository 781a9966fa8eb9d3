//! The host in charge: parry3d answers the line tests and moves the ogre, and the game resolves the
//! blows. aggro has no level. Run it with `cargo run -p aggro-parry-example`.
//!
//! The hero hides behind a pillar, and steps out. The ogre comes round a well, and strikes. The hero
//! parries the second blow, which throws the ogre back. Then he runs, and the ogre gives up.

mod physics;

use aggro::{
    AttackDef, Blocks, BrainDef, Entity, Error, Event, KindDef, Level, SightDef, SpawnDef, Vec3,
    World, WorldDef,
};
use parry3d::shape::SharedShape;
use physics::{Collider, Physics};

const DT: f32 = 1.0 / 30.0;
const OGRE_RADIUS: f32 = 0.4;
/// The speed of the ogre's walk cycle, which aggro need not know.
const OGRE_SPEED: f32 = 3.7;

struct Game {
    world: World,
    physics: Physics,
    hero: Entity,
    ogre: Entity,
    /// The velocity of the ogre's knock-back.
    recoil: Vec3,
    blows: u32,
    story: Vec<String>,
}

impl Game {
    fn new() -> Result<Self, Error> {
        let def = WorldDef { host_resolves_blows: true, ..WorldDef::default() };
        let mut world = World::new(Level::default(), &def)?;
        let ogre = KindDef {
            radius: OGRE_RADIUS,
            sight: Some(SightDef::new(15.0)),
            attack: Some(AttackDef::default()),
            brain: Some(BrainDef::default()),
            ..KindDef::default()
        };
        let (hero, ogre) =
            (world.add_kind("hero", &KindDef::default())?, world.add_kind("ogre", &ogre)?);
        let hero = world.spawn(&SpawnDef::new(hero, Vec3::Z * 10.0))?;
        let ogre =
            world.spawn(&SpawnDef { host_moved: true, ..SpawnDef::new(ogre, Vec3::ZERO) })?;
        let column = |name, x, z, height: f32| Collider {
            name,
            center: Vec3::new(x, height / 2.0, z),
            shape: SharedShape::cylinder(height / 2.0, 0.8),
            blocks: Blocks::ALL,
        };
        let physics = Physics(vec![column("pillar", 0.0, 8.0, 4.0), column("well", 1.0, 4.0, 0.9)]);
        Ok(Self { world, physics, hero, ogre, recoil: Vec3::ZERO, blows: 0, story: Vec::new() })
    }

    fn tick(&mut self) -> Result<(), Error> {
        self.move_hero()?;
        self.move_ogre()?;
        self.world.step_with(&self.physics);
        for event in self.world.events().to_vec() {
            match event {
                Event::State { to, reason, .. } => self.story.push(format!("{to} ({reason})")),
                Event::Blow { who, target } => self.resolve_blow(who, target)?,
                _ => {}
            }
        }
        Ok(())
    }

    fn move_hero(&mut self) -> Result<(), Error> {
        let (to, speed) = match self.blows {
            _ if self.world.ticks() < 30 => return Ok(()),
            0..3 => (Vec3::new(4.0, 0.0, 10.0), 4.0),
            _ => (Vec3::new(4.0, 0.0, 60.0), 7.0),
        };
        let position = self.world.position(self.hero)?.move_towards(to, speed * DT);
        self.world.set_position(self.hero, position)
    }

    /// Sliding along colliders is all the navigation that this level needs.
    fn move_ogre(&mut self) -> Result<(), Error> {
        let (at, steering) = (self.world.position(self.ogre)?, self.world.steering(self.ogre)?);
        let to = match steering.goal {
            _ if self.recoil != Vec3::ZERO => at + self.recoil * DT,
            Some(goal) => at.move_towards(goal, OGRE_SPEED * DT),
            None => at,
        };
        self.recoil = self.recoil.move_towards(Vec3::ZERO, 20.0 * DT);
        self.world.set_pose(self.ogre, self.physics.settle(to, OGRE_RADIUS), steering.facing)
    }

    fn resolve_blow(&mut self, who: Entity, target: Entity) -> Result<(), Error> {
        self.blows += 1;
        if self.blows == 2 {
            self.recoil = self.world.status(who)?.facing * -8.0;
            self.story.push("parried".into());
            return Ok(());
        }
        self.story.push("hit".into());
        self.world.hit(who, target, 15.0)
    }

    fn why(&self) -> Result<String, Error> {
        Ok(self.world.explain_sight_with(self.ogre, self.hero, &self.physics)?.to_string())
    }
}

fn main() -> Result<(), Error> {
    let mut game = Game::new()?;
    println!("At first the ogre does not see the hero: {}", game.why()?);
    for _ in 0..900 {
        game.tick()?;
        let time = game.world.ticks() as f32 * DT;
        game.story.drain(..).for_each(|line| println!("{time:5.1} s  {line}"));
    }
    Ok(())
}

#[test]
fn the_story_is_as_told() -> Result<(), Error> {
    let mut game = Game::new()?;
    assert!(game.why()?.contains("blocked by `pillar`"));
    let mut nearest_to_well = f32::MAX;
    for tick in 0..900 {
        game.tick()?;
        assert!(tick >= 30 || game.story.is_empty());
        let ogre = game.world.position(game.ogre)?;
        nearest_to_well = nearest_to_well.min(ogre.distance(Vec3::new(1.0, 0.0, 4.0)));
    }
    let (closes_in, falls_back) = ("attack (in_range)", "chase (out_of_range)");
    let fight = ["chase (seen)", closes_in, "hit", "parried", falls_back, closes_in, "hit"];
    assert_eq!(game.story[..7], fight);
    assert_eq!(game.story[7..], [falls_back, "return (leash)", "idle (home)"]);
    assert!((nearest_to_well - 0.8 - OGRE_RADIUS).abs() < 0.01, "{nearest_to_well}");
    assert!(game.world.position(game.ogre)?.length() < 0.2);
    assert_eq!(game.world.status(game.hero)?.health, 70.0);
    assert!(game.world.level().geometry().triangles().is_empty());
    Ok(())
}
