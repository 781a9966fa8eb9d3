//! Where to hide from an enemy, and where to run.

use aggro_nav::WallSearch;
use aggro_space::{Blocks, Vec3, Vec3Swizzles};

use super::{Brain, Mind, State};
use crate::bodies::is_within;
use crate::chance::direction;
use crate::line_batch::{LineBatch, Ticket};
use crate::surroundings::{Actor, Surroundings};

/// A monster reconsiders this many times a second. Monsters take turns, which spreads the work.
const RETHINKS: u32 = 5;
/// The most spots whose lines are tested for one monster at a time.
const MOST_SPOTS: usize = 64;
const ESCAPE_DIRECTIONS: u8 = 16;
const ESCAPE_LENGTH: f32 = 6.0;

#[derive(Clone, Default)]
pub(super) struct Refuges {
    /// The monsters whose turn it is.
    pub seekers: Vec<u32>,
    /// A monster, a spot, and the enemy's line to it there.
    offers: Vec<(u32, Vec3, Ticket)>,
    spots: Vec<Vec3>,
    walls: WallSearch,
    lines: LineBatch,
}

pub(super) fn is_turn_of(monster: Actor) -> bool {
    let clock = monster.around.clock;
    (clock.tick + u64::from(monster.id)).is_multiple_of(clock.tick_rate.div_ceil(RETHINKS).into())
}

impl Brain {
    pub(super) fn find_refuges(&mut self, around: &Surroundings, scratch: &mut Refuges) {
        self.keep_good_cover(around, scratch);
        self.find_cover(around, scratch);
        for id in scratch.seekers.drain(..) {
            let Some(mind) = &mut self.minds[id as usize] else { continue };
            let monster = around.actor(id);
            if mind.state == State::Cover && monster.stats.stances.len() > 1 {
                mind.extras().turn_ends_at = Some(monster.now());
            } else if let Some(spot) = mind.escape(monster) {
                mind.head_for(spot);
            }
        }
    }

    /// Takes those off the seekers whose spot is still hidden.
    fn keep_good_cover(&self, around: &Surroundings, scratch: &mut Refuges) {
        scratch.lines.clear();
        scratch.offers.clear();
        for (id, mind) in self.hiders(&scratch.seekers) {
            let (Some(errand), Some(eye)) = (mind.errand(), mind.enemy_eye(around)) else {
                continue;
            };
            let spot = errand.arrival.map_or(errand.spot, |(_, pose)| pose.position);
            scratch.offers.push((id, spot, scratch.lines.ask(eye, id, spot)));
        }
        scratch.accept_offers(around);
    }

    fn find_cover(&mut self, around: &Surroundings, scratch: &mut Refuges) {
        scratch.lines.clear();
        scratch.offers.clear();
        for (id, mind) in self.hiders(&scratch.seekers) {
            let Some(eye) = mind.enemy_eye(around) else { continue };
            mind.list_spots(around.actor(id), eye, &mut scratch.walls, &mut scratch.spots);
            let offers =
                scratch.spots.iter().map(|&spot| (id, spot, scratch.lines.ask(eye, id, spot)));
            scratch.offers.extend(offers);
        }
        scratch.accept_offers(around);
        for &(id, spot, _) in &scratch.offers {
            self.minds[id as usize].iter_mut().for_each(|mind| _ = mind.head_for(spot));
        }
    }

    fn hiders(&self, seekers: &[u32]) -> impl Iterator<Item = (u32, &Mind)> {
        let minds = seekers.iter().filter_map(|&id| Some((id, self.mind(id)?)));
        minds.filter(|(_, mind)| mind.state == State::Cover)
    }
}

impl Refuges {
    /// Keeps each monster's first hidden offer, and takes those who have one off the seekers.
    fn accept_offers(&mut self, around: &Surroundings) {
        around.test(&mut self.lines, Blocks::SIGHT);
        self.offers.retain(|&(_, _, line)| !self.lines.is_clear(line));
        self.offers.dedup_by_key(|&mut (id, ..)| id);
        self.seekers.retain(|id| self.offers.binary_search_by_key(id, |&(id, ..)| id).is_err());
    }
}

impl Mind {
    fn enemy_eye(&self, around: &Surroundings) -> Option<Vec3> {
        let target = self.quarry()?;
        Some(target.known_at + Vec3::Y * around.actor(target.entity.id).kind.eye_height)
    }

    /// The free spots along nearby walls, best first: near, and not toward the enemy.
    fn list_spots(
        &self,
        monster: Actor,
        enemy: Vec3,
        walls: &mut WallSearch,
        spots: &mut Vec<Vec3>,
    ) {
        let Actor { body, kind, around, .. } = monster;
        spots.clear();
        let Some((navmesh, start)) = monster.ground_at(body.position) else { return };
        walls.find(navmesh, start, kind.brain.cover_range, kind.def.radius * 2.0, spots);
        spots.retain(|&spot| is_within(spot, self.post, kind.brain.leash_range));
        let cost = |spot: &Vec3| {
            let approach = body.position.distance(enemy) - spot.distance(enemy);
            spot.distance(body.position) + 2.0 * approach.max(0.0)
        };
        spots
            .sort_unstable_by_key(|spot| (cost(spot).to_bits(), spot.to_array().map(f32::to_bits)));
        spots.truncate(MOST_SPOTS);
        spots.retain(|&spot| {
            let (room, mut is_free) = (kind.def.radius * 2.0, true);
            around.presence.visit((body.layer, body.faction), spot, room, |other| {
                is_free &=
                    other == monster.id || !is_within(around.bodies[other].position, spot, room);
            });
            is_free
        });
    }

    /// The end of the short run that leads farthest from the enemy. None if it is safe, or cornered.
    fn escape(&self, monster: Actor) -> Option<Vec3> {
        let (enemy, here) = (self.quarry()?.known_at, monster.body.position);
        let ground = monster.ground_at(here);
        if self.is_safe(monster) || ground.is_none() && !monster.body.host_moved {
            return None;
        }
        let ends = (0..ESCAPE_DIRECTIONS).map(|index| {
            let way = direction(f32::from(index) / f32::from(ESCAPE_DIRECTIONS));
            let end = here.xz() + way * ESCAPE_LENGTH;
            ground.map_or(here.with_xz(end), |(navmesh, start)| navmesh.slide(start, end).position)
        });
        // The middle of the run counts too, so that it does not lead past the enemy.
        let safety = |end: &Vec3| end.distance(enemy) + end.midpoint(here).distance(enemy);
        let best = ends.max_by(|a, b| safety(a).total_cmp(&safety(b)))?;
        (safety(&best) > safety(&here) + 0.5).then_some(best)
    }

    pub(super) fn is_safe(&self, monster: Actor) -> bool {
        let range = monster.kind.brain.safe_range;
        self.quarry().is_none_or(|target| !is_within(target.known_at, monster.body.position, range))
    }
}
