//! Bodies on links, and whose turn it is.
//!
//! One body at a time crosses a link. Walkers line up a little short of either end, which leaves the
//! end itself free to land on. After they have acted, the one that has waited longest is cleared to
//! step up and cross. Nothing is held from one step to the next but the crossing itself, which ends
//! by the clock, so no change of goal, speed or ground can leave a link locked.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::body::Body;
use super::defs::PLACING_RANGE;
use super::{Crowd, Mover};
use crate::mesh::{Hop, NONE, NavMesh};

/// A body's way over a [`Link`](crate::Link).
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
#[non_exhaustive]
pub struct Crossing {
    /// The body.
    pub body: u32,
    /// The [`Link::id`](crate::Link::id).
    pub link: u32,
    /// Where it set off.
    pub from: Vec3,
    /// Where it lands: the link's other end, or a free spot beside it.
    pub to: Vec3,
    /// How long it takes in all.
    pub seconds: f32,
    /// How many of those seconds have passed.
    pub elapsed: f32,
}

impl Crossing {
    /// Whether a host that moves the body by itself can have put it here on the way.
    pub(super) fn is_near(&self, position: Vec3) -> bool {
        position.distance(self.from.midpoint(self.to))
            <= self.from.distance(self.to) + PLACING_RANGE
    }

    fn is_over(&self, dt: f32) -> bool {
        self.elapsed >= self.seconds - 0.01 * dt
    }
}

/// A walker that is lined up at a link.
#[derive(Clone, Copy, Debug)]
struct Claim {
    /// The link and the layer.
    line: (u32, u32),
    rank: f32,
    id: u32,
    hop: Hop,
}

#[derive(Debug, Default, serde::Serialize, serde::Deserialize, educe::Educe)]
#[educe(Clone)]
pub(super) struct Crossings {
    /// Sorted by body.
    current: Vec<Crossing>,
    begun: Vec<Crossing>,
    ended: Vec<Crossing>,
    /// The walkers that have lined up in this step.
    pub lined_up: Vec<u32>,
    #[serde(skip)]
    claims: Vec<Claim>,
    /// The link and layer of each crossing. Sorted.
    taken: Vec<(u32, u32)>,
}

impl Crossings {
    pub fn forget_news(&mut self) {
        self.begun.clear();
        self.ended.clear();
    }

    fn find(&self, id: u32) -> Result<usize, usize> {
        self.current.binary_search_by_key(&id, |crossing| crossing.body)
    }
}

impl Crowd {
    /// The crossing that a body is in the middle of.
    #[inline]
    pub fn crossing(&self, id: u32) -> Option<Crossing> {
        self.crossings.find(id).ok().map(|index| self.crossings.current[index])
    }

    /// The crossings that began in the last step. The bodies leave the ground in the next.
    pub fn crossings_begun(&self) -> &[Crossing] {
        &self.crossings.begun
    }

    /// The crossings that were completed in the last step. A removal or a teleport ends one at once,
    /// and is not listed.
    pub fn crossings_ended(&self) -> &[Crossing] {
        &self.crossings.ended
    }

    /// Takes a body off its link, if it is on one, and leaves it where it is.
    pub(super) fn leave_link(&mut self, id: u32) {
        if let (Ok(index), Some(body)) = (self.crossings.find(id), &mut self.bodies[id as usize]) {
            self.crossings.current.remove(index);
            (body.is_crossing, body.velocity) = (false, Vec2::ZERO);
        }
    }

    /// Moves the bodies on links, and lets the next ones on.
    pub(super) fn work_links(&mut self, meshes: &[NavMesh], dt: f32) {
        if self.crossings.current.is_empty() && self.crossings.lined_up.is_empty() {
            return;
        }
        self.crossings.taken.clear();
        (0..self.crossings.current.len()).for_each(|index| self.carry(index, meshes, dt));
        let Crossings { current, ended, taken, .. } = &mut self.crossings;
        ended.extend(current.extract_if(.., |crossing| crossing.is_over(dt)));
        taken.sort_unstable();

        let mut claims = std::mem::take(&mut self.crossings.claims);
        claims.extend(self.crossings.lined_up.iter().filter_map(|&id| self.claim(id, meshes)));
        claims.sort_unstable_by(|a, b| {
            a.line.cmp(&b.line).then(b.rank.total_cmp(&a.rank)).then(a.id.cmp(&b.id))
        });
        claims.chunk_by(|a, b| a.line == b.line).for_each(|line| self.serve(line, meshes, dt));
        claims.clear();
        self.crossings.claims = claims;
        self.crossings.lined_up.clear();
    }

    fn carry(&mut self, index: usize, meshes: &[NavMesh], dt: f32) {
        let crossing = &mut self.crossings.current[index];
        crossing.elapsed += dt;
        let (is_over, id) = (crossing.is_over(dt), crossing.body);
        let Some(body) = &mut self.bodies[id as usize] else { return };
        let (before, span) = ((body.position, body.facing), (crossing.to - crossing.from).xz());
        if is_over {
            (crossing.elapsed, body.is_crossing) = (crossing.seconds, false);
            body.velocity = Vec2::ZERO;
        } else {
            body.velocity = span / crossing.seconds;
            self.crossings.taken.push((crossing.link, body.layer));
        }
        if let Some(walker) = self.walkers.get_mut(body.walker as usize) {
            body.facing = walker.ride(body.facing, span, self.orders[id as usize].turn_rate * dt);
        }
        if body.mover == Mover::Crowd {
            body.position = crossing.from.lerp(crossing.to, crossing.elapsed / crossing.seconds);
            // The ground may have changed on the way.
            let mesh = meshes.get(usize::from(body.mesh)).filter(|_| is_over);
            if let Some(ground) = mesh.and_then(|mesh| mesh.nearest(crossing.to, f32::INFINITY)) {
                (body.position, body.polygon) = (ground.position, ground.polygon);
            }
        }
        if (body.position, body.facing) != before {
            self.index.update(id, body);
            self.moved.push(id);
        }
    }

    fn claim(&self, id: u32, meshes: &[NavMesh]) -> Option<Claim> {
        let body = self.body(id).ok()?;
        let gate = self.walkers.get(body.walker as usize)?.gate?;
        let hop = meshes.get(usize::from(body.mesh))?.hop(gate.hop)?;
        Some(Claim { line: (hop.link, body.layer), rank: gate.rank(), id, hop })
    }

    /// Clears the first in line that can move and has somewhere to land, if the link is free.
    fn serve(&mut self, line: &[Claim], meshes: &[NavMesh], dt: f32) {
        let mut is_taken = self.crossings.taken.binary_search(&line[0].line).is_ok();
        for &Claim { id, hop, .. } in line {
            let Ok(&body) = self.body(id) else { continue };
            let Some(mut gate) = self.walkers[body.walker as usize].gate else { continue };
            let (mesh, speed) = (&meshes[usize::from(body.mesh)], self.orders[id as usize].speed);
            if is_taken || speed == 0.0 {
                gate.stand_by();
            } else if gate.is_due_to_look(self.tick)
                && let Some(to) = self.landing(id, &body, mesh, &hop, gate.is_impatient())
            {
                is_taken = true;
                gate.clear(dt, speed, &body);
                if gate.is_at(&body, hop.entrance.position) {
                    self.set_off(id, body, &hop, to);
                    continue;
                }
            } else {
                gate.find_no_room(dt);
            }
            self.walkers[body.walker as usize].gate = Some(gate);
        }
    }

    fn set_off(&mut self, id: u32, body: Body, hop: &Hop, to: Vec3) {
        let from = if body.mover == Mover::Crowd { hop.entrance.position } else { body.position };
        let speed = self.orders[id as usize].speed;
        let seconds = hop.seconds.unwrap_or(from.distance(to) / speed).clamp(1e-3, f32::MAX);
        let crossing = Crossing { body: id, link: hop.link, from, to, seconds, elapsed: 0.0 };
        let (Ok(place) | Err(place)) = self.crossings.find(id);
        self.crossings.current.insert(place, crossing);
        self.crossings.begun.push(crossing);
        self.walkers[body.walker as usize].take_off();
        let velocity = (to - from).xz() / seconds;
        self.bodies[id as usize] =
            Some(Body { is_crossing: true, polygon: NONE, velocity, ..body });
    }
}
