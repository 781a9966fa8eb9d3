//! A run as an SVG picture, from above. This file remembers the run; the others draw it.

mod canvas;
mod figures;
pub mod floors;
mod frame;
mod terrain;

use std::collections::{BTreeMap, BTreeSet};

use aggro::draw::{Drawing, Layers};
use aggro::{Entity, Event, Vec3, World};
use aggro_scene::Runner;

use self::canvas::Canvas;

/// Limits that keep the picture readable, and its memory flat however long the run.
const MOST_TRAILS: usize = 300;
const MOST_TRAIL_POINTS: usize = 4000;
const MOST_SIGHTINGS: usize = 12;
const MOST_AREAS: usize = 24;
const MOST_BLOWS: usize = 2000;

/// Metres from one point of a trail to the next, at least.
const TRAIL_SPACING: f32 = 0.25;

/// Only this many bodies can be named, and drawn with all their circles.
const FEW: usize = 24;

pub struct Picture {
    trails: BTreeMap<Entity, Trail>,
    sightings: Vec<Sighting>,
    /// The pairs of `sightings`.
    sighted: BTreeSet<(Entity, Entity)>,
    /// Where blows landed.
    blows: Vec<Vec3>,
    /// The outlines of the areas that casts announced.
    areas: Vec<Vec<Vec3>>,
}

struct Trail {
    points: Vec<Vec3>,
}

/// The first time that one body saw another.
struct Sighting {
    who: Entity,
    from: Vec3,
    to: Vec3,
    cone: Vec<Vec3>,
}

impl Picture {
    /// Follows the bodies that are not of a group, the first few of the host's, and an even share
    /// of the rest.
    pub fn new(runner: &Runner) -> Self {
        let bodies = runner.bodies().iter();
        let named = bodies.clone().filter(|&&body| is_named(runner, body)).take(MOST_TRAILS);
        let is_hosted =
            |body| runner.world().status(body).is_ok_and(|status| status.state.is_none());
        let hosted = bodies.clone().filter(|&&body| is_hosted(body)).take(FEW);
        let share = bodies.step_by(runner.bodies().len().div_ceil(MOST_TRAILS).max(1));
        let trail = |&body| {
            let points = runner.world().position(body).into_iter().collect();
            (body, Trail { points })
        };
        let trails = named.chain(hosted).chain(share).map(trail).collect();
        let (sightings, blows, areas) = Default::default();
        Self { trails, sightings, sighted: BTreeSet::new(), blows, areas }
    }

    pub fn watch(&mut self, runner: &Runner) {
        let world = runner.world();
        for (&body, trail) in &mut self.trails {
            world.position(body).into_iter().for_each(|position| trail.extend(position));
        }
        let wants_sightings = runner.bodies().len() <= FEW;
        for &event in world.events() {
            match event {
                Event::Hit { target, .. } if self.blows.len() < MOST_BLOWS => {
                    self.blows.extend(world.position(target));
                }
                Event::Cast { who, .. } if self.areas.len() < MOST_AREAS => {
                    self.areas.extend(outline(world, who, Layers::AREAS));
                }
                Event::Seen { who, target }
                    if wants_sightings && self.sighted.insert((who, target)) =>
                {
                    self.sightings.extend(Sighting::now(runner, who, target));
                    self.sightings.truncate(MOST_SIGHTINGS);
                }
                _ => {}
            }
        }
    }

    pub fn draw(&self, runner: &Runner) -> String {
        let world = runner.world();
        let trails = self.trails.values().flat_map(|trail| &trail.points).copied();
        let places: Vec<Vec3> =
            world.entities().flat_map(|body| world.position(body)).chain(trails).collect();
        let level = world.level().geometry();
        let mut canvas = Canvas::around(&places, level.bounds());
        terrain::draw(&mut canvas, world.level(), &places);
        let legend = figures::draw(&mut canvas, self, runner);
        frame::wrap(&canvas, runner, &legend)
    }
}

impl Trail {
    fn extend(&mut self, position: Vec3) {
        if self.points.last().is_none_or(|last| last.distance(position) >= TRAIL_SPACING) {
            self.points.push(position);
        }
        if self.points.len() > MOST_TRAIL_POINTS {
            self.points.drain(..MOST_TRAIL_POINTS / 4);
        }
    }
}

impl Sighting {
    fn now(runner: &Runner, who: Entity, target: Entity) -> Option<Self> {
        let world = runner.world();
        let (from, to) = (world.position(who).ok()?, world.position(target).ok()?);
        Some(Self { who, from, to, cone: outline(world, who, Layers::CONES)? })
    }
}

/// The corners of the one shape that the library draws for `who` on `layer`, if there is one.
fn outline(world: &World, who: Entity, layer: Layers) -> Option<Vec<Vec3>> {
    let mut drawing = Drawing::new();
    drawing.add_entity(world, who, layer).ok()?;
    (drawing.lines.len() > 2).then(|| drawing.lines.iter().map(|line| line.from).collect())
}

/// Whether `body` has a name of its own, rather than a number in a group.
fn is_named(runner: &Runner, body: Entity) -> bool {
    runner.name(body).rsplit_once('#').is_none_or(|(_, number)| number.parse::<u32>().is_err())
}
