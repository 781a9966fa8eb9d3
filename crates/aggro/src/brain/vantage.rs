//! Where to shoot from at an enemy that cannot be walked to, and has no line from the nearest spot.

use aggro_nav::{NavPoint, WallSearch};
use aggro_space::{Blocks, Vec3, Vec3Swizzles};

use super::{Brain, Mind};
use crate::bodies::is_within;
use crate::chance::direction;
use crate::line_batch::{LineBatch, Ticket};
use crate::surroundings::{Actor, Surroundings};

/// An attack with less reach gains nothing from another spot.
pub(super) const LEAST_RANGE: f32 = 2.0;
const DIRECTIONS: u8 = 16;
/// The circles round the enemy that are tried, as shares of the reach.
const CIRCLES: [f32; 4] = [0.3, 0.5, 0.75, 0.95];
/// How far along the walls the monster looks for a window, in metres.
const WALL_RANGE: f32 = 15.0;

#[derive(Clone, Default)]
pub(super) struct Vantages {
    /// The monsters whose turn it is.
    pub seekers: Vec<u32>,
    /// A monster, a spot, and its line to the enemy from there; each monster's nearest spot first.
    offers: Vec<(u32, Vec3, Ticket)>,
    spots: Vec<NavPoint>,
    walls: WallSearch,
    lines: LineBatch,
}

impl Brain {
    pub(super) fn find_vantages(&mut self, around: &Surroundings, scratch: &mut Vantages) {
        let Vantages { seekers, offers, spots, walls, lines } = scratch;
        lines.clear();
        for id in seekers.drain(..) {
            let Some((mind, target)) = self.mind(id).and_then(|mind| Some((mind, mind.target?.id)))
            else {
                continue;
            };
            let (monster, enemy) = (around.actor(id), around.bodies[target].position);
            mind.list_vantages(monster, enemy, walls, spots);
            let eye = Vec3::Y * monster.kind.eye_height;
            offers.extend(spots.drain(..).map(|NavPoint { position: spot, .. }| {
                (id, spot, lines.ask(spot + eye, target, enemy))
            }));
        }
        around.test(lines, Blocks::ATTACK);
        offers.retain(|&(_, _, line)| lines.is_clear(line));
        offers.dedup_by_key(|&mut (id, ..)| id);
        for (id, spot, _) in offers.drain(..) {
            self.minds[id as usize].iter_mut().for_each(|mind| _ = mind.head_for(spot));
        }
    }
}

impl Mind {
    fn list_vantages(
        &self,
        monster: Actor,
        enemy: Vec3,
        walls: &mut WallSearch,
        spots: &mut Vec<NavPoint>,
    ) {
        let (here, range) = (monster.body.position, monster.stats.attack.range);
        let Some((navmesh, start)) = monster.ground_at(here) else { return };
        walls.find(navmesh, start, WALL_RANGE, 1.0, spots);
        spots.iter_mut().for_each(|spot| *spot = navmesh.point(spot.polygon, spot.position.xz()));
        for index in 0..DIRECTIONS {
            let way = direction(f32::from(index) / f32::from(DIRECTIONS)) * range;
            let aims =
                CIRCLES.map(|share| enemy.with_y(here.y) + Vec3::new(way.x, 0.0, way.y) * share);
            let grounds = aims
                .into_iter()
                .filter_map(|aim| navmesh.nearest_on(navmesh.island_of(start), aim, 2.0));
            spots.extend(grounds);
        }
        spots.retain(|&NavPoint { position: spot, .. }| {
            is_within(spot, enemy, range)
                && is_within(spot, self.post, monster.kind.brain.leash_range)
        });
        spots.sort_unstable_by_key(|NavPoint { position: spot, .. }| {
            (spot.distance_squared(here).to_bits(), spot.to_array().map(f32::to_bits))
        });
    }
}
