//! Where to hide from an enemy, and where to run.

use std::sync::LazyLock;

use aggro_nav::{NavPoint, WallSearch};
use aggro_space::{Vec2, Vec3, Vec3Swizzles};

use super::think::Minds;
use super::{Mind, State};
use crate::bodies::is_within;
use crate::chance::direction;
use crate::line_batch::{LineBatch, Ticket};
use crate::surroundings::{Actor, Facts};

/// A monster reconsiders this many times a second. Monsters take turns, which spreads the work.
const RETHINKS: u32 = 5;
/// The most spots whose lines are tested for one monster at a time.
const MOST_SPOTS: usize = 64;
/// The shares of `cover_range` that are searched in turn. Most find cover in the first, small one.
pub(super) const CIRCLES: [f32; 2] = [0.35, 1.0];
/// Runs of 6 m, all round.
static ESCAPE_WAYS: LazyLock<[Vec2; 16]> =
    LazyLock::new(|| std::array::from_fn(|index| direction(index as f32 / 16.0) * 6.0));

/// The searches of one job. After each call that asks for `lines`, they must be tested.
#[derive(Default)]
pub(super) struct Refuges {
    /// The monsters whose turn it is, and who have no spot yet. In rising order.
    pub seekers: Vec<u32>,
    pub lines: LineBatch,
    /// A monster, a spot, and the enemy's line to it there.
    offers: Vec<(u32, Vec3, Ticket)>,
    spots: Vec<NavPoint>,
    ranks: Vec<(u32, u32)>,
    walls: WallSearch,
}

pub(super) fn is_turn_of(monster: Actor) -> bool {
    let clock = monster.around.clock;
    (clock.tick + u64::from(monster.id)).is_multiple_of(clock.tick_rate.div_ceil(RETHINKS).into())
}

impl Refuges {
    /// Asks whether the spots that the seekers have are still hidden.
    pub fn review_spots(&mut self, minds: &Minds, around: &Facts) {
        self.lines.clear();
        for (id, mind, eye) in hiders(&self.seekers, minds, around) {
            let Some(errand) = mind.errand() else { continue };
            let spot = errand.arrival.map_or(errand.spot, |(_, pose)| pose.position);
            self.offers.push((id, spot, self.lines.ask(eye, id, spot)));
        }
    }

    pub fn keep_hidden_spots(&mut self) {
        self.offers.retain(|&(_, _, line)| !self.lines.is_clear(line));
        self.close_offers();
    }

    /// Asks about the spots along the walls within `share` of each seeker's range, best first.
    pub fn offer_spots(&mut self, share: f32, minds: &Minds, around: &Facts) {
        let Self { seekers, lines, offers, spots, ranks, walls } = self;
        lines.clear();
        for (id, mind, eye) in hiders(seekers, minds, around) {
            let monster @ Actor { body, kind, .. } = around.actor(id);
            let Some((navmesh, start)) = monster.ground_at(body.position) else { continue };
            let range = share * kind.brain.cover_range;
            spots.clear();
            walls.find(navmesh, start, range, kind.def.radius * 2.0, spots);
            // A spot beyond the circle costs more than its radius, so only cheaper ones are safe to take.
            let most = if share < 1.0 { range } else { f32::MAX };
            ranks.clear();
            ranks.extend(spots.iter().zip(0..).filter_map(|(spot, index)| {
                let cost = cost_of(spot.position, body.position, eye);
                let is_allowed = is_within(spot.position, mind.post, kind.brain.leash_range);
                (cost <= most && is_allowed).then_some((cost.to_bits(), index))
            }));
            ranks.sort_unstable();
            offers.extend(ranks.iter().take(MOST_SPOTS).map(|&(_, index)| {
                let NavPoint { position, polygon } = spots[index as usize];
                let spot = navmesh.point(polygon, position.xz()).position;
                (id, spot, lines.ask(eye, id, spot))
            }));
        }
    }

    /// Sends each seeker to its first offer that is hidden and free.
    pub fn take_offers(&mut self, minds: &mut Minds, around: &Facts) {
        let mut served = None;
        self.offers.retain(|&(id, spot, line)| {
            let is_good =
                served != Some(id) && !self.lines.is_clear(line) && is_free(spot, around.actor(id));
            if let (true, Some(mind)) = (is_good, &mut minds[id]) {
                mind.head_for(spot);
                served = Some(id);
            }
            is_good
        });
        self.close_offers();
    }

    /// Takes those who have an offer off the seekers.
    fn close_offers(&mut self) {
        self.seekers.retain(|id| self.offers.binary_search_by_key(id, |&(id, ..)| id).is_err());
        self.offers.clear();
    }

    /// Those who are left run, or pass the turn to another reaction.
    pub fn give_up(&mut self, minds: &mut Minds, around: &Facts) {
        for id in self.seekers.drain(..) {
            let Some(mind) = &mut minds[id] else { continue };
            let monster = around.actor(id);
            if mind.state == State::Cover && monster.stats.stances.len() > 1 {
                mind.extras().turn_ends_at = Some(monster.now());
            } else if let Some(spot) = mind.escape(monster) {
                mind.head_for(spot);
            }
        }
    }
}

/// The seekers that want cover, each with its enemy's eye.
fn hiders<'a>(
    seekers: &'a [u32],
    minds: &'a Minds,
    around: &'a Facts,
) -> impl Iterator<Item = (u32, &'a Mind, Vec3)> {
    seekers.iter().filter_map(|&id| {
        let mind = minds[id].as_ref().filter(|mind| mind.state == State::Cover)?;
        let target = mind.quarry()?;
        Some((id, mind, target.known_at + Vec3::Y * around.actor(target.entity.id).kind.eye_height))
    })
}

/// The best spot is near, and not toward the enemy.
fn cost_of(spot: Vec3, here: Vec3, enemy: Vec3) -> f32 {
    spot.distance(here) + 2.0 * (here.distance(enemy) - spot.distance(enemy)).max(0.0)
}

fn is_free(spot: Vec3, Actor { id, body, kind, around, .. }: Actor) -> bool {
    let (room, mut is_free) = (kind.def.radius * 2.0, true);
    around.presence.visit((body.layer, body.faction), spot, room, |other| {
        is_free &= other == id || !is_within(around.bodies[other].position, spot, room);
    });
    is_free
}

impl Mind {
    /// The end of the short run that leads farthest from the enemy. None if it is safe, or cornered.
    fn escape(&self, monster: Actor) -> Option<Vec3> {
        let (enemy, here) = (self.quarry()?.known_at, monster.body.position);
        let ground = (!self.is_safe(monster)).then(|| monster.ground_at(here))?;
        if ground.is_none() && !monster.body.host_moved {
            return None;
        }
        // The middle of the run counts too, so that it does not lead past the enemy.
        let safety = |end: Vec3| end.distance(enemy) + end.midpoint(here).distance(enemy);
        let mut aims =
            ESCAPE_WAYS.map(|way| here.with_xz(here.xz() + way)).map(|aim| (safety(aim), aim));
        aims.sort_by(|a, b| b.0.total_cmp(&a.0));
        let mut best = (safety(here) + 0.5, None);
        // The most promising first, until none would be better even with no wall in the way.
        for (promise, aim) in aims {
            if promise <= best.0 && best.1.is_some() {
                break;
            }
            let end =
                ground.map_or(aim, |(navmesh, start)| navmesh.slide(start, aim.xz()).position);
            if safety(end) > best.0 {
                best = (safety(end), Some(end));
            }
        }
        best.1
    }

    pub(super) fn is_safe(&self, monster: Actor) -> bool {
        let range = monster.kind.brain.safe_range;
        self.quarry().is_none_or(|target| !is_within(target.known_at, monster.body.position, range))
    }
}
