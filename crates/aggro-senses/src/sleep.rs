//! Keeps still bodies that have no enemy near out of the update.
//!
//! The rule: if either of two enemies has the other within its range on the ground plane, both are
//! awake. A body falls asleep only if no enemy is within that range plus `MARGIN`. A body that
//! moves into another `PATCH` of ground wakes the enemies within that same distance, and moves
//! within a patch are shorter than the margin. So sleep cannot change what is seen.

use aggro_space::{Grid, Vec3};
use glam::{Vec2, Vec3Swizzles};

use crate::bodies::{Bodies, Body, Group, Member};
use crate::candidates::Lineup;
use crate::profile::{Profiles, longer};

const PATCH: f32 = 4.0;
const MARGIN: f32 = PATCH * 1.5;
const GRID_CELL: f32 = 32.0;
/// Updates between two tries of a still body to fall asleep.
const REST: u8 = 16;

#[derive(Debug, educe::Educe)]
#[educe(Clone)]
pub(crate) struct Sleep {
    /// May name removed bodies, until the next update.
    pub awake: Vec<u32>,
    sleepers: Grid,
    /// The bodies that have `has_arrived` set.
    arrivals: Vec<u32>,
    /// Scratch.
    woken: Vec<u32>,
}

impl Default for Sleep {
    fn default() -> Self {
        let sleepers = Grid::new(GRID_CELL);
        Self { awake: Vec::new(), sleepers, arrivals: Vec::new(), woken: Vec::new() }
    }
}

impl Sleep {
    /// To be called before a body's position changes.
    #[inline]
    pub fn note_move(&mut self, id: u32, body: &mut Body, to: Vec3) {
        if body.position.xz() != to.xz() {
            body.rest = 0;
            if !body.is_awake || patch(body.position) != patch(to) {
                self.arrive(id, body);
            }
        }
    }

    /// To be called when a body may have new enemies near. If it has none, it sleeps again at once.
    pub fn note_change(&mut self, id: u32, body: &mut Body) {
        body.rest = REST;
        self.arrive(id, body);
    }

    pub fn note_removal(&mut self, id: u32) {
        self.sleepers.remove(id);
    }

    fn arrive(&mut self, id: u32, body: &mut Body) {
        if !std::mem::replace(&mut body.has_arrived, true) {
            self.arrivals.push(id);
        }
        self.wake(id, body);
    }

    fn wake(&mut self, id: u32, body: &mut Body) {
        if !std::mem::replace(&mut body.is_awake, true) {
            self.sleepers.remove(id);
            self.awake.push(id);
        }
    }

    /// Takes removed bodies off the list of those that are awake.
    pub fn drop_removed(&mut self, bodies: &mut Bodies) {
        self.awake.retain(|&id| {
            bodies[id].is_awake = bodies[id].exists();
            bodies[id].is_awake
        });
    }

    /// Wakes the enemies of those that have arrived somewhere.
    pub fn wake_neighbours(&mut self, bodies: &mut Bodies, profiles: &Profiles) {
        while let Some(id) = self.arrivals.pop() {
            bodies[id].has_arrived = false;
            if bodies[id].exists() {
                self.find_sleepers_near(&bodies[id], bodies, profiles);
            }
            while let Some(id) = self.woken.pop() {
                bodies[id].rest = 0;
                self.wake(id, &mut bodies[id]);
            }
        }
    }

    fn find_sleepers_near(&mut self, body: &Body, bodies: &Bodies, profiles: &Profiles) {
        for (group, radius) in enemy_groups(body, profiles) {
            self.sleepers.visit(group.key(), body.position, radius, |id| {
                if are_near(body, &bodies[id], profiles) {
                    self.woken.push(id);
                }
            });
        }
    }

    /// Counts an update of rest for each body that is awake, and yields a copy of it.
    pub fn roll_call(&self, bodies: &mut Bodies) -> impl Iterator<Item = Member> {
        self.awake.iter().map(|&id| {
            let body = bodies[id];
            bodies[id].rest = body.rest + 1;
            Member { id, body }
        })
    }

    /// Puts to sleep those that have rested and have no enemy near. The others take the order of
    /// `lineup`, so that the next update finds neighbours close together in memory.
    pub fn settle(&mut self, bodies: &mut Bodies, profiles: &Profiles, lineup: &Lineup) {
        self.awake.clear();
        let stays_awake = |&&Member { id, ref body }: &&Member| {
            if body.rest < REST {
                return true;
            }
            let has_company = has_company(body, profiles, lineup);
            (bodies[id].is_awake, bodies[id].rest) = (has_company, 0);
            if !has_company {
                self.sleepers.set(id, body.group(profiles).key(), body.position);
            }
            has_company
        };
        self.awake.extend(lineup.in_order().filter(stays_awake).map(|member| member.id));
    }
}

/// Whether an enemy that is awake is near. One that was asleep would have been woken.
#[inline(never)]
fn has_company(body: &Body, profiles: &Profiles, lineup: &Lineup) -> bool {
    enemy_groups(body, profiles).any(|(group, radius)| {
        lineup.near(group, body.position.xz(), radius).any(|other| are_near(body, other, profiles))
    })
}

/// Names the patch that holds a point.
#[inline]
fn patch(point: Vec3) -> Vec2 {
    // Floats of this size are `PATCH` apart, so the sum is rounded to a multiple of it.
    point.xz() + PATCH * 1.5 / f32::EPSILON
}

/// The groups that may hold an enemy near to `body`, each with the radius to search.
fn enemy_groups(body: &Body, profiles: &Profiles) -> impl Iterator<Item = (Group, f32)> {
    let own = body.group(profiles);
    (0..profiles.squads.len() as u32).filter_map(move |squad| {
        Some((Group { squad, ..own }, profiles.reach_between(own.squad, squad)? + MARGIN))
    })
}

fn are_near(a: &Body, b: &Body, profiles: &Profiles) -> bool {
    let reach = |body: &Body| body.eye(profiles).map(|eye| eye.keep.range);
    let distance = a.position.xz().distance(b.position.xz());
    longer(reach(a), reach(b)).is_some_and(|reach| distance <= reach + MARGIN)
}
