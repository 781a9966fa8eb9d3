//! An app that plays one fixed tick in each update, and logs its messages.

pub use aggro::{Blocks, Event, Geometry, KindDef, Level, PartDef, State, Status};
pub use bevy_aggro::*;
pub use bevy_app::prelude::*;
pub use bevy_ecs::prelude::*;
pub use bevy_math::prelude::*;
pub use bevy_time::{Fixed, Time, TimePlugin, TimeUpdateStrategy};
pub use bevy_transform::prelude::*;

const KINDS: &str = r#"
[kind.hero]
health = 1e6
sight = { range = 20 }

[kind.zombie]
attack = {}
brain = {}
corpse_time = 1

[kind.witch]
extends = "zombie"
skill = [{ name = "call", target = "self", effects = [{ summon = { kind = "zombie", count = 1, most = 1 } }] }]
"#;

pub struct Game {
    pub app: App,
    pub events: Vec<AggroEvent>,
    pub errors: Vec<AggroError>,
}

impl Game {
    /// At 30 Hz, with no level and no kinds.
    pub fn bare(plugin: AggroPlugin) -> Self {
        let mut app = App::new();
        app.add_plugins((TimePlugin, TransformPlugin, plugin))
            .insert_resource(Time::<Fixed>::from_hz(30.0))
            .insert_resource(TimeUpdateStrategy::FixedTimesteps(1));
        // The first update only starts the clock.
        app.update();
        Self { app, events: Vec::new(), errors: Vec::new() }
    }

    pub fn with_kinds(plugin: AggroPlugin) -> Self {
        let mut game = Self::bare(plugin);
        game.spawn(KindsToml(KINDS.into()));
        game
    }

    /// With the kinds, on a floor of 40 m.
    pub fn new() -> Self {
        let mut game = Self::with_kinds(AggroPlugin::default());
        game.aggro().set_level(floor());
        game
    }

    pub fn aggro(&mut self) -> Mut<'_, Aggro> {
        self.app.world_mut().resource_mut()
    }

    pub fn spawn(&mut self, bundle: impl Bundle) -> Entity {
        self.app.world_mut().spawn(bundle).id()
    }

    pub fn body(&mut self, kind: &str, x: f32, z: f32) -> Entity {
        self.spawn((Body::new(kind), Transform::from_xyz(x, 0.0, z)))
    }

    pub fn run(&mut self, ticks: u32) {
        for _ in 0..ticks {
            self.app.update();
            let world = self.app.world_mut();
            self.events.extend(world.resource_mut::<Messages<AggroEvent>>().drain());
            self.errors.extend(world.resource_mut::<Messages<AggroError>>().drain());
        }
    }

    pub fn id(&self, entity: Entity) -> aggro::Entity {
        self.app.world().get::<BodyId>(entity).unwrap_or_else(|| panic!("{:?}", self.errors)).0
    }

    pub fn status(&self, entity: Entity) -> Status {
        self.app.world().resource::<Aggro>().status(self.id(entity)).unwrap()
    }

    pub fn get<C: Component<Mutability = bevy_ecs::component::Mutable>>(
        &mut self,
        entity: Entity,
    ) -> Mut<'_, C> {
        self.app.world_mut().get_mut(entity).unwrap()
    }

    pub fn transform(&self, entity: Entity) -> Transform {
        *self.app.world().get(entity).unwrap()
    }

    pub fn exists(&self, entity: Entity) -> bool {
        self.app.world().get_entity(entity).is_ok()
    }

    /// The `who` and `other` of each event that matches.
    pub fn parties(&self, matches: fn(&Event) -> bool) -> Vec<(Entity, Option<Entity>)> {
        let found = self.events.iter().filter(|message| matches(&message.event));
        found.map(|message| (message.who, message.other)).collect()
    }

    /// Takes the errors so far, which must be just one, about `entity`, that has `words` in it.
    #[track_caller]
    pub fn assert_refused(&mut self, entity: Option<Entity>, words: &str) {
        let errors = std::mem::take(&mut self.errors);
        let is_it = |error: &AggroError| error.entity == entity && error.text.contains(words);
        assert!(matches!(&errors[..], [error] if is_it(error)), "{errors:?}");
    }
}

pub fn floor() -> Level {
    let mut geometry = Geometry::new();
    geometry.add_floor(40.0, 40.0).unwrap();
    Level::new(geometry)
}

#[track_caller]
pub fn assert_near(a: Vec3, b: Vec3) {
    assert!(a.distance(b) < 1e-3, "{a} is not {b}");
}
