//! Shares out a step's path searches.
//!
//! Walkers with one destination share one search. Those that have waited longest go first, and the
//! rest wait once the step's budget is spent. Searches are dealt to lanes, whose number depends on
//! the requests alone, so the same ones are served on any number of threads.

use std::cmp::Reverse;
use std::ops::Range;

use aggro_space::parallel;
use glam::Vec3Swizzles;

use super::route::Route;
use super::step::Scene;
use super::walker::Walker;
use crate::mesh::NavPoint;
use crate::path::Search;

/// The budget of a step, in steps of a search, is this...
const BASE_BUDGET: usize = 20_000;
/// ...and this for each walker. A search that has begun is always finished.
const BUDGET_PER_WALKER: usize = 2;

const MAX_LANES: usize = 8;
const GROUPS_PER_LANE: usize = 16;

/// A search for more walkers than this spreads evenly, instead of leaning toward each in turn.
const MAX_AIMS: usize = 48;

/// The mesh, polygon and place of a destination, and the bits of the speed if that matters.
type Key = (u8, u32, [u32; 2], u32);

#[derive(Clone, Debug)]
struct Request {
    key: Key,
    slot: u32,
    from: NavPoint,
    /// On loan from the walker.
    route: Route,
}

#[derive(Clone, Debug, Default)]
struct Lane {
    search: Search,
    requests: Vec<Request>,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Searches {
    /// The walkers in need, by destination.
    wanted: Vec<(Key, u32)>,
    /// The runs of `wanted` with one destination, each with its longest wait.
    groups: Vec<(Reverse<u32>, Range<usize>)>,
    lanes: Vec<Lane>,
}

impl Searches {
    /// Serves the walkers at `slots`, as far as the budget goes.
    pub fn run(&mut self, scene: &Scene, walkers: &mut [Walker], slots: impl Iterator<Item = u32>) {
        self.group(scene, walkers, slots);
        let count = self.groups.len().div_ceil(GROUPS_PER_LANE).min(MAX_LANES);
        if count == 0 {
            return;
        }
        self.lanes.resize_with(self.lanes.len().max(count), Lane::default);
        for (turn, (_, run)) in self.groups.iter().enumerate() {
            self.lanes[turn % count].requests.extend(self.wanted[run.clone()].iter().map(
                |&(key, slot)| {
                    let walker = &mut walkers[slot as usize];
                    let route = std::mem::take(&mut walker.route);
                    Request { key, slot, from: walker.footing, route }
                },
            ));
        }
        let budget = (BASE_BUDGET + BUDGET_PER_WALKER * walkers.len()) / count;
        parallel::for_each(&mut self.lanes[..count], |_, lane| lane.serve(scene, budget));
        for request in self.lanes.iter_mut().flat_map(|lane| lane.requests.drain(..)) {
            walkers[request.slot as usize].route = request.route;
        }
    }

    fn group(&mut self, scene: &Scene, walkers: &mut [Walker], slots: impl Iterator<Item = u32>) {
        self.wanted.clear();
        self.wanted.extend(slots.map(|slot| {
            let walker = &mut walkers[slot as usize];
            walker.route.waited = walker.route.waited.saturating_add(1);
            let NavPoint { position, polygon } = walker.route.source();
            let has_links = !scene.meshes[usize::from(walker.body.mesh)].links().is_empty();
            let speed = if has_links { scene.orders[walker.id as usize].speed } else { 0.0 };
            let place = position.xz().to_array().map(f32::to_bits);
            ((walker.body.mesh, polygon, place, speed.to_bits()), slot)
        }));
        self.wanted.sort_unstable();
        self.groups.clear();
        let mut start = 0;
        for run in self.wanted.chunk_by(|a, b| a.0 == b.0) {
            let waits = run.iter().map(|&(_, slot)| walkers[slot as usize].route.waited);
            self.groups.push((Reverse(waits.fold(0, u32::max)), start..start + run.len()));
            start += run.len();
        }
        self.groups.sort_unstable_by_key(|(waited, run)| (*waited, run.start));
    }
}

impl Lane {
    fn serve(&mut self, scene: &Scene, budget: usize) {
        let mut spent = 0;
        for group in self.requests.chunk_by_mut(|a, b| a.key == b.key) {
            if spent >= budget {
                break;
            }
            let mesh = &scene.meshes[usize::from(group[0].key.0)];
            let aims = group.len() <= MAX_AIMS;
            self.search.start(mesh, group[0].route.source(), Some(f32::from_bits(group[0].key.3)));
            for Request { from, route, .. } in group {
                if aims {
                    self.search.aim_at(*from);
                }
                let bends = self.search.path_from(mesh, *from);
                route.accept(from.position.xz(), bends.into_iter().flatten());
            }
            spent += self.search.work();
        }
    }
}
