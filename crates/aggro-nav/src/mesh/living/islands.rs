//! Keeps track of which polygons are connected.
//!
//! A *region* is a connected set of polygons that lie in the same doors, mostly in none. Doors never
//! change regions, so a toggle only has to join the few regions into islands again. An obstacle may
//! part or join regions, and a search from the place of the change finds out: it ends as soon as
//! the sides have met, or all but one of them have been seen whole.

use std::cmp::Reverse;
use std::collections::hash_map::Entry;

use glam::Vec3Swizzles;
use rustc_hash::FxHashMap;

use crate::mesh::{NONE, NavMesh};

#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
struct Region {
    area: f64,
    polygons: u32,
    is_open: bool,
}

#[derive(Clone, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
pub(in crate::mesh) struct Islands {
    regions: Vec<Region>,
    /// The regions that have no polygons.
    unused: Vec<u32>,
    /// The pairs of regions that touch.
    gates: Vec<[u32; 2]>,
    /// The island of each region, or `NONE`.
    pub of_region: Vec<u32>,
    pub areas: Vec<f32>,
    /// Memory for `number`.
    sets: Sets,
    totals: Vec<(f64, u32)>,
}

/// Disjoint sets: each number points to a lower one of its set, or to itself.
#[derive(Clone, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
struct Sets(Vec<u32>);

impl Sets {
    fn reset(&mut self, count: usize) {
        self.0.clear();
        self.0.extend(0..count as u32);
    }

    fn root(&mut self, mut at: u32) -> u32 {
        while self.0[at as usize] != at {
            self.0[at as usize] = self.0[self.0[at as usize] as usize];
            at = self.0[at as usize];
        }
        at
    }

    fn join(&mut self, a: u32, b: u32) {
        let (a, b) = (self.root(a), self.root(b));
        self.0[a.max(b) as usize] = a.min(b);
    }
}

impl Islands {
    pub(super) fn set_open(&mut self, region: u32, is_open: bool) {
        self.regions[region as usize].is_open = is_open;
    }

    fn add_region(&mut self) -> u32 {
        self.unused.pop().unwrap_or_else(|| {
            self.regions.push(Region::default());
            self.regions.len() as u32 - 1
        })
    }

    /// Joins the open regions into islands, and numbers those, largest first.
    pub(super) fn number(&mut self) {
        let Self { regions, gates, of_region, areas, sets, totals, .. } = self;
        sets.reset(regions.len());
        for &[a, b] in &*gates {
            if regions[a as usize].is_open & regions[b as usize].is_open {
                sets.join(a, b);
            }
        }
        totals.clear();
        totals.extend((0..regions.len() as u32).map(|region| (0.0, region)));
        for (region, index) in regions.iter().zip(0..) {
            totals[sets.root(index) as usize].0 += region.area;
        }
        totals.retain(|&(_, at)| regions[at as usize].is_open && sets.0[at as usize] == at);
        totals.sort_unstable_by_key(|&(area, at)| (Reverse(area.max(0.0).to_bits()), at));
        areas.clear();
        areas.extend(totals.iter().map(|&(area, _)| area as f32));
        of_region.clear();
        of_region.resize(regions.len(), NONE);
        totals.iter().zip(0..).for_each(|(&(_, root), island)| of_region[root as usize] = island);
        for region in 0..regions.len() {
            of_region[region] = of_region[sets.root(region as u32) as usize];
        }
    }
}

impl NavMesh {
    /// Finds the islands of a new mesh.
    pub(in crate::mesh) fn find_islands(&mut self) {
        for polygon in 0..self.polygon_count() {
            if self.region(polygon) == NONE {
                let region = self.islands.add_region();
                self.paint(polygon, region);
            }
        }
        self.islands.number();
    }

    fn region(&self, polygon: u32) -> u32 {
        self.polygons[polygon as usize].region
    }

    /// Moves a polygon into a region, or with `NONE` out of its own.
    pub(super) fn set_region(&mut self, polygon: u32, region: u32) {
        let ring = self.full_ring(polygon);
        let from_first = |index: usize| (ring[index].position - ring[0].position).xz().as_dvec2();
        let fan = (1..ring.len()).map(|index| from_first(index - 1).perp_dot(from_first(index)));
        let (area, is_open) = (fan.sum::<f64>() / 2.0, self.is_ground(polygon));
        let old = std::mem::replace(&mut self.polygons[polygon as usize].region, region);
        if let Some(to) = self.islands.regions.get_mut(region as usize) {
            *to = Region { area: to.area + area, polygons: to.polygons + 1, is_open };
        }
        if let Some(from) = self.islands.regions.get_mut(old as usize) {
            (from.area, from.polygons) = (from.area - area, from.polygons - 1);
            if from.polygons == 0 {
                *from = Region::default();
                self.islands.unused.push(old);
            }
        }
    }

    /// The neighbours that belong in the same region as a polygon.
    fn kin(&self, polygon: u32) -> impl Iterator<Item = u32> {
        let doors = self.living.doors_of(polygon);
        let is_kin = move |&other: &u32| self.living.doors_of(other).iter().eq(doors);
        self.beyond(polygon).filter(|&other| other != NONE).filter(is_kin)
    }

    /// Spreads a region from a polygon, as far as it meets polygons that are not yet in it.
    fn paint(&mut self, start: u32, region: u32) {
        let mut open = vec![start];
        while let Some(polygon) = open.pop() {
            if self.region(polygon) != region {
                self.set_region(polygon, region);
                open.extend(self.kin(polygon).filter(|&other| self.region(other) != region));
            }
        }
    }

    /// Puts the regions right. `seeds` holds every new polygon, and all beside one that has gone.
    /// `gates_changed` says whether any of them may be at a door.
    pub(super) fn mend_regions(&mut self, seeds: Vec<u32>, mut gates_changed: bool) {
        let (mut sides, heirs) = self.explore(&seeds);
        let mut regions = vec![NONE; seeds.len()];
        // Each side that goes on beyond the search keeps the largest of its regions.
        for (region, side) in heirs {
            let size = |at: u32| self.islands.regions.get(at as usize).map_or(0, |r| r.polygons);
            if size(region) > size(regions[side as usize]) {
                regions[side as usize] = region;
            }
        }
        let old: Vec<u32> = seeds.iter().map(|&seed| self.region(seed)).collect();
        for (&seed, index) in seeds.iter().zip(0..) {
            let region = &mut regions[sides.root(index) as usize];
            if *region == NONE {
                *region = self.islands.add_region();
            }
            gates_changed |= ![NONE, *region].contains(&old[index as usize]);
            self.paint(seed, *region);
        }
        if gates_changed {
            self.find_gates();
        }
        self.islands.number();
    }

    /// Searches outward from all seeds until it is known which belong together. Returns those sets,
    /// and the old regions of the sets that were not seen whole, each with the root of its set.
    fn explore(&self, seeds: &[u32]) -> (Sets, Vec<(u32, u32)>) {
        let mut sides = Sets::default();
        sides.reset(seeds.len());
        let mut queue: Vec<(u32, u32)> = seeds.iter().copied().zip(0..).collect();
        let mut seen: FxHashMap<u32, u32> = queue.iter().copied().collect();
        let (mut done, mut limit) = (0, seeds.len());
        loop {
            while done < limit.min(queue.len()) {
                let (polygon, side) = queue[done];
                done += 1;
                for other in self.kin(polygon) {
                    match seen.entry(other) {
                        Entry::Occupied(met) => sides.join(side, *met.get()),
                        Entry::Vacant(new) => queue.push((other, *new.insert(side))),
                    }
                }
            }
            let mut goes_on = vec![false; seeds.len()];
            queue[done..].iter().for_each(|&(_, side)| goes_on[sides.root(side) as usize] = true);
            let all = seeds.iter().zip(0..).map(|(&seed, i)| (self.region(seed), sides.root(i)));
            let mut heirs: Vec<_> =
                all.filter(|&(region, side)| region != NONE && goes_on[side as usize]).collect();
            heirs.sort_unstable();
            heirs.dedup();
            if heirs.windows(2).all(|pair| pair[0].0 != pair[1].0) {
                return (sides, heirs);
            }
            limit += limit / 2 + 1;
        }
    }

    fn find_gates(&mut self) {
        let mut gates = std::mem::take(&mut self.islands.gates);
        gates.clear();
        for door in &self.living.doors {
            let first = gates.len();
            for pair in door.thresholds.iter() {
                let gate = pair.map(|polygon| self.region(polygon));
                // The same few come again and again, and one too many does no harm.
                let is_new = !gates[first..].iter().rev().take(8).any(|&known| known == gate);
                gates.extend(is_new.then_some(gate));
            }
        }
        self.islands.gates = gates;
    }
}
