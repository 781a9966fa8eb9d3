//! How a monster without a target finds one: by nearness, or by sight.

use aggro_space::Vec3;

use super::targeting::Choice;
use super::{Contact, Mind, Reason};
use crate::bodies::is_within;
use crate::line_batch::{LineBatch, Ticket};
use crate::surroundings::{Actor, Facts};

/// A chaser stops up to this many metres inside its reach.
const OVERSHOOT: f32 = 0.5;

/// An enemy that a monster has noticed, or will notice if the line is clear.
#[derive(Clone, Copy)]
pub(super) struct Sighting {
    /// The index of the monster's thought.
    pub thought: usize,
    monster: u32,
    enemy: u32,
    reason: Reason,
    is_cut_off: bool,
    distance_squared: f32,
}

impl Sighting {
    pub fn contact(&self, around: &Facts) -> Contact {
        let (entity, at) = (around.bodies.entity(self.enemy), around.bodies[self.enemy].position);
        Contact { entity, at, time: around.clock.now(), cause: self.reason }
    }

    /// Lowest first: one that can be reached, the earlier row of the table, the nearest, by id.
    fn rank(&self) -> (bool, Reason, u32, u32) {
        (self.is_cut_off, self.reason, self.distance_squared.to_bits(), self.enemy)
    }
}

/// Finds each monster's best sighting. In a throng the best candidate is nearly always in the clear,
/// so the lines to the others are tested only if it is not.
#[derive(Clone, Default)]
pub(super) struct Lookout {
    /// The candidates of the monster at hand.
    candidates: Vec<Sighting>,
    /// Candidates that wait for a line test, with how choosy their monster is.
    first_tries: Vec<(Sighting, Ticket, Demands)>,
    second_tries: Vec<(Sighting, Option<Ticket>)>,
    pub lines: LineBatch,
    sightings: Vec<Sighting>,
}

/// Which enemies are worth noticing.
#[derive(Clone, Copy)]
struct Demands {
    /// It already has a target that it cannot get to, and has no use for another such.
    other_than: Option<u32>,
    /// See [`Mind::tether`].
    tether: Option<Vec3>,
    /// What it sees goes to its awareness first.
    is_unaware: bool,
}

impl Lookout {
    pub fn clear(&mut self) {
        self.first_tries.clear();
        self.second_tries.clear();
        self.lines.clear();
        self.sightings.clear();
    }

    /// Has a monster look round. Returns whether any enemy is in sight or could soon be in range.
    pub fn look(&mut self, thought: usize, monster: Actor, mind: &Mind) -> bool {
        let demands = Demands {
            other_than: mind
                .quarry()
                .filter(|target| target.is_sensed)
                .map(|target| target.entity.id),
            is_unaware: monster.kind.gradual_sight().is_some() && mind.enemies.is_empty(),
            tether: mind.tether(),
        };
        let is_anyone_near = self.find_candidates(thought, monster, demands);
        match self.candidates.iter().min_by_key(|sighting| sighting.rank()) {
            Some(&best) if best.reason == Reason::Aggro => {
                self.first_tries.push((
                    best,
                    monster.ask_for_line(best.enemy, &mut self.lines),
                    demands,
                ));
            }
            Some(&best) => self.sightings.push(best),
            None => {}
        }
        is_anyone_near
    }

    pub fn has_candidates(&self) -> bool {
        !(self.first_tries.is_empty() && self.sightings.is_empty())
    }

    /// Once the lines are tested: asks for those to all other candidates of whoever's best is hidden.
    pub fn try_the_others(&mut self, around: &Facts) {
        let Self { first_tries, lines, sightings, .. } = self;
        let clear = first_tries.extract_if(.., |(_, line, _)| lines.is_clear(*line));
        sightings.extend(clear.map(|(sighting, ..)| sighting));

        self.lines.clear();
        while let Some((failed, _, demands)) = self.first_tries.pop() {
            self.find_candidates(failed.thought, around.actor(failed.monster), demands);
            self.candidates.sort_unstable_by_key(Sighting::rank);
            self.second_tries.extend(self.candidates[1..].iter().map(|&next| {
                let needs_line = next.reason == Reason::Aggro;
                (
                    next,
                    needs_line.then(|| {
                        around.actor(next.monster).ask_for_line(next.enemy, &mut self.lines)
                    }),
                )
            }));
        }
    }

    /// Once those are tested too: the best sighting of each monster that has one.
    pub fn finish(&mut self) -> &[Sighting] {
        for tries in self.second_tries.chunk_by(|a, b| a.0.thought == b.0.thought) {
            let best = tries.iter().find(|(_, line)| self.lines.allows(*line));
            self.sightings.extend(best.map(|&(sighting, _)| sighting));
        }
        &self.sightings
    }

    fn find_candidates(&mut self, thought: usize, monster: Actor, demands: Demands) -> bool {
        let Actor { id, body, kind, around, .. } = monster;
        let mut is_anyone_near = false;
        self.candidates.clear();
        let mut consider = |enemy: u32, reason: Reason| {
            let other = &around.bodies[enemy];
            is_anyone_near |= other.is_alive();
            let is_noticed = match reason {
                Reason::Seen => !demands.is_unaware,
                _ => {
                    let range = kind.brain.aggro_range * other.visibility;
                    range > 0.0 && is_within(body.position, other.position, range)
                }
            };
            if !is_noticed || around.bodies.opponent(body, around.bodies.entity(enemy)).is_none() {
                return;
            }
            let is_cut_off = !monster.can_get_to(enemy, 0.0);
            let is_no_better =
                demands.other_than.is_some_and(|target| is_cut_off || target == enemy);
            let is_futile = demands.tether.is_some_and(|post| is_off_leash(post, monster, enemy));
            if !is_no_better && !is_futile {
                let distance_squared = body.position.distance_squared(other.position);
                let sighting =
                    Sighting { thought, monster: id, enemy, reason, is_cut_off, distance_squared };
                self.candidates.push(sighting);
            }
        };
        if kind.brain.aggro_range > 0.0 {
            for faction in around.kinds.factions.enemies_of(body.faction) {
                let (group, range) = ((body.layer, faction), kind.brain.aggro_range);
                around
                    .presence
                    .visit(group, body.position, range, |id| consider(id, Reason::Aggro));
            }
        }
        around.sight.targets_of(id).for_each(|id| consider(id, Reason::Seen));
        is_anyone_near
    }
}

impl Mind {
    /// Its post, if its last fight ended at the leash. It then ignores enemies that would only leash
    /// it again.
    pub(super) fn tether(&self) -> Option<Vec3> {
        (self.choice == Choice::Leashed).then_some(self.post)
    }
}

/// Whether a monster could strike `enemy` only from beyond a leash that is tied at `post`.
pub(super) fn is_off_leash(post: Vec3, monster: Actor, enemy: u32) -> bool {
    let leash = monster.kind.brain.leash_range;
    let reach = (monster.stats.attack.range - OVERSHOOT).max(0.0);
    !is_within(post, monster.body.position, leash)
        || !is_within(post, monster.around.bodies[enemy].position, leash + reach)
}
