//! Finds the pairs of enemies in which one may have the other in view.
//!
//! The bodies that are awake are sorted into columns, by group and place. Of two hostile groups,
//! each member of the smaller one asks the larger for its neighbours, and both directions of sight
//! come from that one scan. The test here is the generous [`Wedge`]; the exact one follows later.

use std::ops::Range;

use aggro_space::Strips;
use fearless_simd::{f32x8, mask32x8, prelude::*, u32x8};
use glam::{Vec2, Vec3Swizzles, vec2};

use crate::bodies::{Body, Group, Member};
use crate::cone::Wedge;
use crate::profile::Profiles;

const LANES: usize = 8;

/// One body's search of one hostile group.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Query {
    slot: u32,
    group: Group,
    radius: f32,
    /// Whether any member of the group has a view.
    group_sees: bool,
}

/// The bodies that are awake. Each column ends in a vector of padding.
#[derive(Debug, Default)]
pub(crate) struct Lineup {
    pub members: Vec<Member>,
    strips: Strips,
    /// The index in `members` of the body in each slot.
    indices: Vec<u32>,
    /// X and Z, and the wedge's axis, slack and reach.
    columns: [Vec<f32>; 6],
    groups: Vec<(Group, Range<usize>)>,
}

impl Lineup {
    pub fn rebuild(&mut self, awake: impl Iterator<Item = Member>, profiles: &Profiles) {
        self.members.clear();
        self.members.extend(awake);
        let reaches = profiles.squads.iter().filter_map(|squad| squad.reach);
        let width = reaches.fold(f32::MAX, f32::min).clamp(8.0, 64.0);
        let places = self.members.iter().map(|member| &member.body);
        let places = places.map(|body| (body.group(profiles).key(), body.position.xz()));
        self.strips.rebuild(width, places);
        self.fill_columns(profiles);
        self.groups.clear();
        for (key, run) in self.strips.strips_in(0..self.members.len()) {
            match self.groups.last_mut() {
                Some((group, slots)) if group.key() == key => slots.end = run.end,
                _ => self.groups.push((Group::from_key(key), run)),
            }
        }
    }

    fn fill_columns(&mut self, profiles: &Profiles) {
        let order = self.strips.order();
        order.clone_into(&mut self.indices);
        self.indices.extend([0; LANES]);
        self.columns.iter_mut().for_each(|column| column.resize(order.len() + LANES, 0.0));
        let mut columns = self.columns.each_mut().map(|column| &mut column[..order.len()]);
        for (slot, &index) in order.iter().enumerate() {
            let body = &self.members[index as usize].body;
            let Wedge { axis, slack, reach } =
                body.eye(profiles).map_or(Wedge::EMPTY, |eye| eye.wedge(body.facing));
            let values = [body.position.x, body.position.z, axis.x, axis.y, slack, reach];
            columns.iter_mut().zip(values).for_each(|(column, value)| column[slot] = value);
        }
    }

    /// The members, by group and place.
    pub fn in_order(&self) -> impl Iterator<Item = &Member> {
        self.strips.order().iter().map(|&index| &self.members[index as usize])
    }

    /// The bodies of `group` within `radius` of `center`, and some beyond.
    pub fn near(&self, group: Group, center: Vec2, radius: f32) -> impl Iterator<Item = &Body> {
        let slots = self.strips.runs_near(group.key(), center, radius).flatten();
        slots.map(|slot| &self.members[self.indices[slot] as usize].body)
    }

    /// Lists the searches that between them meet every pair of enemies once.
    pub fn plan(&self, profiles: &Profiles, queries: &mut Vec<Query>) {
        queries.clear();
        for layer in self.groups.chunk_by(|a, b| a.0.layer == b.0.layer) {
            let pairs = (0..layer.len()).flat_map(|a| (0..a).map(move |b| (&layer[a], &layer[b])));
            for (a, b) in pairs {
                let Some(radius) = profiles.reach_between(a.0.squad, b.0.squad) else { continue };
                let (slots, group) = if a.1.len() < b.1.len() { (&a.1, b.0) } else { (&b.1, a.0) };
                let group_sees = profiles.squads[group.squad as usize].reach.is_some();
                let query = |slot| Query { slot: slot as u32, group, radius, group_sees };
                queries.extend(slots.clone().map(query));
            }
        }
    }

    /// Appends the candidates of `query`, each as observer and target.
    #[inline(always)]
    pub fn scan<S: Simd>(&self, simd: S, query: &Query, found: &mut Candidates) {
        let values = self.columns.each_ref().map(|column| column[query.slot as usize]);
        let [x, z, axis_x, axis_z, slack, reach] = values;
        let own = u32x8::splat(simd, self.indices[query.slot as usize]);
        let lanes = u32x8::load_array(simd, [0, 1, 2, 3, 4, 5, 6, 7]);
        for run in self.strips.runs_near(query.group.key(), vec2(x, z), query.radius) {
            found.reserve(2 * run.len());
            for start in run.clone().step_by(LANES) {
                let others = u32x8::from_slice(simd, &self.indices[start..start + LANES]);
                let is_used = lanes.simd_lt((run.end - start) as u32);
                let (dx, dz) = (self.load(simd, 0, start) - x, self.load(simd, 1, start) - z);
                let distance = (dx * dx + dz * dz).sqrt();
                if reach >= 0.0 {
                    let limit = (dx * axis_x + dz * axis_z + slack).min(reach);
                    let keep = distance.simd_le(limit) & is_used;
                    found.push(own, others.compress(keep), keep);
                }
                if query.group_sees {
                    let along = dx * self.load(simd, 2, start) + dz * self.load(simd, 3, start);
                    let limit = (self.load(simd, 4, start) - along).min(self.load(simd, 5, start));
                    let keep = distance.simd_le(limit) & is_used;
                    found.push(others.compress(keep), own, keep);
                }
            }
        }
    }

    #[inline(always)]
    fn load<S: Simd>(&self, simd: S, column: usize, start: usize) -> f32x8<S> {
        f32x8::from_slice(simd, &self.columns[column][start..start + LANES])
    }
}

/// Observers and targets, as indices of members. The list grows by vectors, without branching.
#[derive(Debug, Default)]
pub(crate) struct Candidates {
    observers: Vec<u32>,
    targets: Vec<u32>,
    len: usize,
}

impl Candidates {
    #[inline(always)]
    fn reserve(&mut self, count: usize) {
        if self.observers.len() < self.len + count + LANES {
            self.observers.resize(2 * (self.len + count + LANES), 0);
            self.targets.resize(self.observers.len(), 0);
        }
    }

    /// Appends as many of the first lanes as `keep` has set.
    #[inline(always)]
    fn push<S: Simd>(&mut self, observers: u32x8<S>, targets: u32x8<S>, keep: mask32x8<S>) {
        observers.store_slice(&mut self.observers[self.len..self.len + LANES]);
        targets.store_slice(&mut self.targets[self.len..self.len + LANES]);
        self.len += keep.to_bitmask().count_ones() as usize;
    }

    #[inline]
    pub fn push_one(&mut self, (observer, target): (u32, u32)) {
        self.reserve(1);
        (self.observers[self.len], self.targets[self.len]) = (observer, target);
        self.len += 1;
    }

    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    pub fn drain(&mut self) -> impl Iterator<Item = (u32, u32)> {
        let len = std::mem::take(&mut self.len);
        self.observers[..len].iter().copied().zip(self.targets[..len].iter().copied())
    }
}
