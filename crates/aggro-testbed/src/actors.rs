//! The bodies in the picture: where each is between two ticks, and what its figure is doing.

use aggro::draw::Colour;
use aggro::{Entity, KindId, Status, World};
use aggro_scene::Figure;
use glam::{Vec2, Vec3};
use rustc_hash::FxHashMap;

use crate::figure::{Motion, default_figure};
use crate::{Camera, Play, palette};

/// A body that moves farther than this in one tick has been teleported.
const JUMP: f32 = 2.0;

/// A body in the picture.
#[derive(Clone, Copy)]
pub struct Actor {
    /// Which body it is.
    pub who: Entity,
    /// What the library says of it.
    pub status: Status,
    /// Its feet, between the last two ticks.
    pub position: Vec3,
    pub(crate) facing: Vec3,
    pub(crate) costume: Costume,
    pub(crate) motion: Motion,
    /// Whether the hero's side does not see it.
    pub(crate) is_hidden: bool,
    /// Its pose in the tick before, and the number of its last tick.
    before: (Vec3, Vec3),
    tick: u64,
}

/// What all bodies of a kind look like.
#[derive(Clone, Copy)]
pub(crate) struct Costume {
    pub figure: Figure,
    pub colour: Colour,
    pub radius: f32,
    /// The height of the figure, which for a beast is less than its headroom.
    pub height: f32,
    /// Seconds from the start of a swing to its blow.
    pub windup: f32,
}

#[derive(Default)]
pub(crate) struct Actors {
    all: Vec<Actor>,
    /// Those of the frame before.
    last: FxHashMap<Entity, Actor>,
    time: f64,
}

impl Actors {
    pub fn all(&self) -> &[Actor] {
        &self.all
    }

    pub fn update(&mut self, play: &Play, camera: &Camera, hero: Option<Entity>, shows_all: bool) {
        let (world, sees) = (play.world(), camera.sees());
        let passed = (play.time() - std::mem::replace(&mut self.time, play.time())) as f32;
        self.last.clear();
        self.last.extend(self.all.drain(..).map(|actor| (actor.who, actor)));
        let mut costumes = FxHashMap::default();
        let is_hidden = hiding(world, hero);
        // A cone or a path may reach into the picture from outside, so only a crowd is culled.
        let matters = |&who: &Entity| !play.is_crowd() || world.position(who).is_ok_and(&sees);
        for who in world.entities().filter(matters) {
            let is_hidden = is_hidden(who);
            let Some(status) = world.status(who).ok().filter(|_| shows_all || !is_hidden) else {
                continue;
            };
            let costume =
                *costumes.entry(status.kind).or_insert_with(|| costume(play, status.kind));
            let last = self.last.get(&who);
            let before = last.and_then(|last| last.pose_before(&status, play.tick()));
            let before = before.unwrap_or((status.position, status.facing));
            let motion = Motion::of(who, &status, play);
            self.all.push(Actor {
                who,
                status,
                position: before.0.lerp(status.position, play.blend()),
                facing: before
                    .1
                    .lerp(status.facing, play.blend())
                    .with_y(0.0)
                    .normalize_or(Vec3::Z),
                motion: last.map_or(motion, |last| last.motion.toward(motion, passed, &costume)),
                costume,
                is_hidden,
                before,
                tick: play.tick(),
            });
        }
        let middle = hero.and_then(|hero| world.position(hero).ok()).unwrap_or(camera.focus);
        self.all.sort_by_cached_key(|actor| actor.position.distance_squared(middle).to_bits());
    }

    /// The body that is drawn at `place` on the screen. The living come before the dead.
    pub fn at(&self, place: Vec2, camera: &Camera) -> Option<Entity> {
        const LEAST_REACH: f32 = 12.0;
        let rough = camera.to_world(place, camera.focus.y);
        let near = self.all.iter().filter(|it| it.position.distance(rough) < camera.distance / 2.0);
        let hits = near.filter_map(|actor| {
            let (feet, head) = (camera.to_screen(actor.position), camera.to_screen(actor.top()));
            let along =
                ((place - feet).dot(head - feet) / feet.distance_squared(head)).clamp(0.0, 1.0);
            let off = place.distance(feet.lerp(head, along));
            let reach = (actor.costume.radius * 1.5 * camera.scale()).max(LEAST_REACH);
            (off <= reach).then_some((actor.status.dead, off.to_bits(), actor.who))
        });
        hits.min().map(|(_, _, who)| who)
    }
}

impl Actor {
    /// The top of its head, or of its corpse.
    pub(crate) fn top(&self) -> Vec3 {
        self.position + Vec3::Y * self.costume.height * if self.status.dead { 0.3 } else { 1.0 }
    }

    /// Its pose in the tick before `tick`, if that can be told from this earlier frame.
    fn pose_before(&self, status: &Status, tick: u64) -> Option<(Vec3, Vec3)> {
        let (ticks, old) = (tick.checked_sub(self.tick)? as f32, &self.status);
        if ticks == 0.0 {
            return Some(self.before);
        }
        let share = 1.0 - 1.0 / ticks;
        (old.position.distance(status.position) < JUMP * ticks).then(|| {
            (old.position.lerp(status.position, share), old.facing.lerp(status.facing, share))
        })
    }
}

/// A living hero with sight is shown only the enemies that are revealed to its side.
pub(crate) fn hiding(world: &World, hero: Option<Entity>) -> impl Fn(Entity) -> bool {
    let seer = hero.and_then(|hero| {
        let status = world.status(hero).ok().filter(|status| !status.dead)?;
        world.kind_def(status.kind).ok()?.sight.as_ref().map(|_| (hero, status.faction))
    });
    move |who| {
        seer.is_some_and(|(hero, faction)| {
            world.are_enemies(hero, who).unwrap_or(false)
                && !world.is_revealed(who, faction).unwrap_or(true)
        })
    }
}

fn costume(play: &Play, kind: KindId) -> Costume {
    let world = play.world();
    let look = world.kind_name(kind).ok().and_then(|name| play.scene().look(name));
    let def = world.kind_def(kind).cloned().unwrap_or_default();
    let figure = look.and_then(|look| look.figure).unwrap_or_else(|| default_figure(&def));
    let colour = look.and_then(|look| look.colour).map(|paint| paint.0);
    Costume {
        figure,
        colour: colour.unwrap_or_else(|| palette::of_faction(def.faction())),
        radius: def.radius,
        height: if figure == Figure::Beast { def.height.min(3.0 * def.radius) } else { def.height },
        windup: def.attack.map_or(0.0, |attack| attack.windup as f32),
    }
}
