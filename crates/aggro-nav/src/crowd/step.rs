//! One step of a crowd: plan, search, act, and publish.

use std::ops::Range;

use aggro_space::{IdSet, parallel};
use fearless_simd::{Level, Simd, dispatch};
use glam::Vec2;

use super::body::{Body, Orders};
use super::changes::News;
use super::near::{BodyIndex, Near};
use super::route::Ends;
use super::searches::Searches;
use super::walker::{Deed, Stride, Walker};
use super::{Crowd, Goal};
use crate::mesh::NavMesh;

/// The number of walkers in one job.
const JOB_LEN: usize = 256;

/// The most jobs in a step. Each has memory of its own.
const MAX_JOBS: usize = 128;

/// Walkers are put in order of place once in this many steps.
const SORT_PERIOD: usize = 32;

/// How many bodies ahead their walkers are fetched.
const LOOKAHEAD: usize = 12;

/// A host-moved body that is faster than this, in metres a second, was teleported.
const TELEPORT_SPEED: f32 = 100.0;

/// What walkers read during a step.
pub(super) struct Scene<'a> {
    pub bodies: &'a [Option<Body>],
    pub orders: &'a [Orders],
    pub index: &'a BodyIndex,
    pub meshes: &'a [NavMesh],
    /// How the meshes have changed since the last step.
    pub news: &'a [News],
    pub simd: Level,
    pub tick: u32,
    pub dt: f32,
}

impl Scene<'_> {
    #[inline]
    pub fn body(&self, id: u32) -> Option<&Body> {
        self.bodies.get(id as usize)?.as_ref()
    }

    /// True once in every one to two times `seconds`, and in the same steps for equal `phase`.
    /// A step that is due for a long period is due for all shorter ones.
    #[inline]
    pub fn is_due(&self, seconds: f32, phase: u32) -> bool {
        let period = ((seconds / self.dt) as u32).min(1 << 16).next_power_of_two();
        self.tick.wrapping_add(phase) & (period - 1) == 0
    }
}

/// The memory for one run of walkers.
#[derive(Clone, Debug, Default)]
struct Job {
    near: Near,
    /// The place of its first walker. The next two lists count from there.
    first: usize,
    awake: Vec<usize>,
    /// The walkers that cannot act before a search.
    needy: Vec<usize>,
    /// Those that have acted with some result.
    acted: Vec<(usize, Option<Stride>)>,
    /// The ids of the bodies that have changed, and of those with nothing left to do.
    changed: Vec<u32>,
    finished: Vec<u32>,
    lined_up: Vec<u32>,
}

impl Job {
    /// Plans for all walkers, and lets those act that need no search, while they are in the cache.
    #[inline(always)]
    fn begin<S: Simd>(&mut self, simd: S, scene: &Scene, walkers: &mut [Walker]) {
        // On their own, these scattered reads overlap.
        for walker in walkers.iter().filter(|walker| !walker.is_dozing) {
            walker.prefetch(scene);
        }
        self.awake.clear();
        for (index, walker) in walkers.iter_mut().enumerate() {
            walker.read(scene);
            self.awake.extend((!walker.is_dozing).then_some(index));
        }
        for walker in self.awake.iter().map(|&index| &walkers[index]) {
            if let Some(mesh) = scene.meshes.get(usize::from(walker.body.mesh)) {
                mesh.prefetch_outline(walker.footing.polygon);
                mesh.prefetch_height(walker.footing);
            }
        }
        self.near.expect(self.awake.iter().map(|&index| walkers[index].body.at()));
        let mut ends = Ends::default();
        for turn in 0..self.awake.len() {
            let (index, walker) = (self.awake[turn], &mut walkers[self.awake[turn]]);
            self.near.turn = turn;
            if !scene.news.is_empty() {
                walker.heed_news(scene, &mut ends);
            }
            if walker.plan(scene, &mut ends) {
                self.needy.push(index);
            } else {
                self.act(simd, scene, index, walker);
            }
        }
        self.conclude(scene, walkers);
    }

    fn act<S: Simd>(&mut self, simd: S, scene: &Scene, index: usize, walker: &mut Walker) {
        match simd.vectorize(
            #[inline(always)]
            || walker.act(simd, scene, &mut self.near),
        ) {
            Deed::Nothing => {}
            Deed::Change => self.acted.push((index, None)),
            Deed::Stride(stride) => self.acted.push((index, Some(stride))),
        }
    }

    /// Ends the strides. In short loops of their own, the cache misses and roots of many overlap.
    #[inline(always)]
    fn conclude(&mut self, scene: &Scene, walkers: &mut [Walker]) {
        let strides = || self.acted.iter().filter_map(|&(index, stride)| Some((index, stride?)));
        for (index, _) in strides() {
            walkers[index].find_height(scene);
        }
        for (index, stride) in strides() {
            walkers[index].finish_stride(scene, stride);
        }
        for (index, stride) in strides() {
            walkers[index].stop_if_there(scene, stride);
        }
        for walker in self.acted.drain(..).map(|(index, _)| &walkers[index]) {
            self.changed.push(walker.id);
            self.finished.extend(walker.is_finished.then_some(walker.id));
            self.lined_up.extend(walker.gate.map(|_| walker.id));
        }
    }

    /// Lets the rest act.
    #[inline(always)]
    fn finish<S: Simd>(&mut self, simd: S, scene: &Scene, walkers: &mut [Walker]) {
        self.near.expect(std::iter::empty());
        for turn in 0..self.needy.len() {
            let index = self.needy[turn];
            self.act(simd, scene, index, &mut walkers[index]);
        }
        self.conclude(scene, walkers);
        self.needy.clear();
    }
}

#[derive(Debug, Default)]
pub(super) struct Scratch {
    jobs: Vec<Job>,
    searches: Searches,
    order: Vec<(u64, u32)>,
    finished: Vec<u32>,
    changed: IdSet,
    changed_in_order: Vec<u32>,
    moves: Vec<Moves>,
}

/// The bodies of one job that have moved or turned, and those that have left their cell.
#[derive(Debug, Default)]
struct Moves {
    moved: Vec<u32>,
    strayed: Vec<u32>,
}

aggro_space::scratch!(Scratch);

impl Crowd {
    /// Advances by `dt` seconds. A `dt` that is not positive and finite moves nobody.
    pub fn step(&mut self, meshes: &[NavMesh], dt: f32) {
        self.moved.clear();
        self.crossings.forget_news();
        if !(dt > 0.0 && dt.is_finite()) {
            return;
        }
        self.measure_hosts(dt);
        self.follow_meshes(meshes);
        if self.busy > 0 {
            self.sort_walkers(self.due_for_sorting());
            self.run_walkers(meshes, dt);
            self.publish();
        }
        self.work_links(meshes, dt);
        self.changes.list_displaced(&mut self.moved);
        self.tick = self.tick.wrapping_add(1);
    }

    /// Gives host-moved bodies the velocities that their poses imply.
    fn measure_hosts(&mut self, dt: f32) {
        for (id, _) in self.coasting.drain(..) {
            if let Some(body) = &mut self.bodies[id as usize] {
                body.velocity = Vec2::ZERO;
            }
        }
        for &(id, from) in &self.posed {
            if let Some(body) = self.bodies[id as usize].as_mut().filter(|body| body.is_posed) {
                let velocity = (body.at() - from) / dt;
                body.is_posed = false;
                if velocity.length() <= TELEPORT_SPEED {
                    body.velocity = velocity;
                }
            }
        }
        std::mem::swap(&mut self.posed, &mut self.coasting);
    }

    /// Sorting all at once would make one step long. So, unless many are new, overlapping stretches
    /// take turns.
    fn due_for_sorting(&self) -> Range<usize> {
        let (turn, stretch) = (self.tick as usize % SORT_PERIOD, self.busy.div_ceil(SORT_PERIOD));
        match turn {
            _ if self.newcomers > self.busy / 4 + JOB_LEN => 0..self.busy,
            _ if self.busy > JOB_LEN => {
                self.busy.min(turn * stretch)..self.busy.min((turn + 2) * stretch)
            }
            0 => 0..self.busy,
            _ => 0..0,
        }
    }

    /// Brings neighbours together in memory, where they share the work of finding each other.
    fn sort_walkers(&mut self, slots: Range<usize>) {
        self.newcomers = if slots.len() == self.busy { 0 } else { self.newcomers };
        let mut order = std::mem::take(&mut self.scratch.order);
        let place = |walker: &Walker| self.body(walker.id).map_or(0, BodyIndex::place_of);
        order.clear();
        order.extend(self.walkers[slots.clone()].iter().map(place).zip(0..));
        order.sort_unstable();
        for start in 0..order.len() {
            // Follows one cycle of the permutation, and marks each slot as done.
            let mut slot = start;
            loop {
                let source = std::mem::replace(&mut order[slot].1, slot as u32) as usize;
                if source == start || source == slot {
                    break;
                }
                self.walkers[slots.clone()].swap(slot, source);
                slot = source;
            }
            self.seat(self.walkers[slots.start + start].id, (slots.start + start) as u32);
        }
        self.scratch.order = order;
    }

    fn run_walkers(&mut self, meshes: &[NavMesh], dt: f32) {
        let Self { bodies, orders, index, simd, tick, .. } = self;
        let news = self.changes.news();
        let scene = &Scene { bodies, orders, index, meshes, news, simd: *simd, tick: *tick, dt };
        let Scratch { jobs, searches, .. } = &mut self.scratch;
        let walkers = &mut self.walkers[..self.busy];
        run_jobs(jobs, walkers, |job, walkers| {
            dispatch!(scene.simd, simd => job.begin(simd, scene, walkers));
        });
        if jobs.iter().any(|job| !job.needy.is_empty()) {
            let needy = jobs.iter().flat_map(|job| job.needy.iter().map(|index| job.first + index));
            searches.run(scene, walkers, needy.map(|slot| slot as u32));
            run_jobs(jobs, walkers, |job, walkers| {
                dispatch!(scene.simd, simd => job.finish(simd, scene, walkers));
            });
        }
    }

    /// Shows the walkers' changes to all, and dismisses those that have nothing left to do.
    fn publish(&mut self) {
        let mut finished = std::mem::take(&mut self.scratch.finished);
        for job in &mut self.scratch.jobs {
            job.changed.drain(..).for_each(|id| self.scratch.changed.insert(id));
            finished.append(&mut job.finished);
            self.crossings.lined_up.append(&mut job.lined_up);
        }
        self.publish_bodies();
        for id in finished.drain(..) {
            let goal = &mut self.orders[id as usize].goal;
            if goal.target().is_some() {
                *goal = Goal::None;
            }
            self.note_shortfall(id);
            self.dismiss(id);
        }
        self.scratch.finished = finished;
    }

    /// In the order of the ids, in which the caller too will want to go through them.
    fn publish_bodies(&mut self) {
        let Self { bodies, walkers, index, moved, scratch, .. } = self;
        let Scratch { changed, changed_in_order: ids, moves, .. } = scratch;
        ids.clear();
        changed.drain_into(ids);
        parallel::for_each_id(bodies, ids, moves, |job, ids, mut bodies| {
            for (turn, &id) in ids.iter().enumerate() {
                if let Some(Some(ahead)) = ids.get(turn + LOOKAHEAD).map(|&id| &bodies[id]) {
                    walkers[ahead.walker as usize].prefetch_body();
                }
                let Some(body) = &mut bodies[id] else { continue };
                let old = std::mem::replace(body, walkers[body.walker as usize].body);
                if old.position != body.position || old.facing != body.facing {
                    job.moved.push(id);
                    job.strayed.extend(index.has_left_cell(&old, body).then_some(id));
                }
            }
        });
        for job in moves {
            moved.append(&mut job.moved);
            for id in job.strayed.drain(..) {
                bodies[id as usize].iter().for_each(|body| index.update(id, body));
            }
        }
    }
}

/// Calls `work` with runs of `walkers`, each with its job.
fn run_jobs(
    jobs: &mut Vec<Job>,
    walkers: &mut [Walker],
    work: impl Fn(&mut Job, &mut [Walker]) + Sync,
) {
    let len = walkers.len().div_ceil(MAX_JOBS).max(JOB_LEN);
    let count = walkers.len().div_ceil(len);
    jobs.resize_with(jobs.len().max(count), Job::default);
    let mut pairs = jobs.iter_mut().zip(walkers.chunks_mut(len));
    let mut pairs: [_; MAX_JOBS] = std::array::from_fn(|_| pairs.next());
    parallel::for_each(&mut pairs[..count], |index, pair| {
        if let Some((job, walkers)) = pair {
            job.first = index * len;
            work(job, walkers);
        }
    });
}
