//! Parts the ground of a tile into floors that can each be treated as a flat drawing.
//!
//! Ground that is not connected within a rectangle makes separate floors. Where connected ground
//! lies over itself, as with stairs to an upper storey, the rectangle is cut until it does not.

use glam::{DVec2, Vec3Swizzles};

use super::patch::Patch;
use super::probe::Probe;
use super::surface::Surface;
use super::walls::Found;
use crate::mesh::{Rect, clip};

/// Ground within `rect` that has room for a body at one height at most, wherever one looks.
pub(super) struct Floor {
    pub rect: Rect,
    /// Its surfaces, in rising order of id.
    pub grounds: Vec<u32>,
    pub found: Found,
}

impl Floor {
    fn has(&self, ground: u32) -> bool {
        self.grounds.binary_search(&ground).is_ok()
    }

    /// The part in `rect` that lies on the surfaces which `keep` accepts.
    fn part(&self, patch: &Patch, rect: Rect, keep: impl Fn(&Surface) -> bool) -> Self {
        let window = rect.grown(patch.body.reach());
        let keep = |id: u32| patch.rects[id as usize].touches(window) && keep(patch.surface(id));
        let walls = self.found.walls.iter().copied();
        let walls =
            walls.filter(|wall| Rect::around(wall.ends).touches(window) && keep(wall.ground));
        let contacts = self.found.contacts.iter().copied();
        let contacts =
            contacts.filter(|c| c.place.touches(window) && c.surfaces.into_iter().all(keep));
        Self {
            rect,
            grounds: self.grounds.iter().copied().filter(|&id| keep(id)).collect(),
            found: Found { walls: walls.collect(), contacts: contacts.collect() },
        }
    }
}

pub(super) fn split(patch: &Patch, found: Found, rect: Rect) -> Vec<Floor> {
    let grounds = (0..patch.surfaces.len() as u32).filter(|&id| patch.surface(id).is_ground());
    let mut open = vec![Floor { rect, grounds: grounds.collect(), found }];
    let mut floors = Vec::new();
    while let Some(ground) = open.pop() {
        for floor in connected_parts(patch, &ground) {
            if !lies_over_itself(patch, &floor) {
                floors.push(floor);
            } else if floor.rect.size().max_element() > patch.body.radius {
                let halves = floor.rect.halves(patch.body.unit);
                open.extend(halves.map(|half| floor.part(patch, half, |_| true)));
            } else {
                floors.extend(bands(patch, &floor));
            }
        }
    }
    floors
}

/// The connected parts that are wide enough for a body.
fn connected_parts(patch: &Patch, all: &Floor) -> Vec<Floor> {
    // Each surface points to a lower one of its part, or to itself.
    let mut parents: Vec<u32> = (0..patch.surfaces.len() as u32).collect();
    for contact in &all.found.contacts {
        let [a, b] = contact.surfaces.map(|id| root(&mut parents, id));
        parents[a.max(b) as usize] = a.min(b);
    }
    let mut part_of = vec![0; parents.len()];
    let mut parts = Vec::new();
    for &id in &all.grounds {
        let root = root(&mut parents, id);
        if root == id {
            part_of[id as usize] = parts.len();
            parts.push(Floor { rect: Rect::EMPTY, grounds: Vec::new(), found: Found::default() });
        }
        part_of[id as usize] = part_of[root as usize];
        let part = &mut parts[part_of[id as usize]];
        part.rect = part.rect.union(patch.rects[id as usize]);
        part.grounds.push(id);
    }
    for &wall in &all.found.walls {
        parts[part_of[wall.ground as usize]].found.walls.push(wall);
    }
    for &contact in &all.found.contacts {
        parts[part_of[contact.surfaces[0] as usize]].found.contacts.push(contact);
    }
    let body = &patch.body;
    parts.retain_mut(|part| {
        // Ground that goes on beyond the window is missing here, but is too far off to matter.
        let inner = part.rect.grown(body.crack - body.radius);
        part.rect = inner.rounded_out(body.unit).intersection(all.rect);
        part.rect.size().min_element() > 0.0
    });
    parts
}

fn root(parents: &mut [u32], mut id: u32) -> u32 {
    while parents[id as usize] != id {
        parents[id as usize] = parents[parents[id as usize] as usize];
        id = parents[id as usize];
    }
    id
}

fn lies_over_itself(patch: &Patch, floor: &Floor) -> bool {
    let (height, window) = (patch.body.height, floor.rect.grown(patch.body.reach()));
    let surfaces = || floor.grounds.iter().map(|&id| patch.surface(id));
    let lowest = surfaces().fold(f64::INFINITY, |lowest, surface| lowest.min(surface.low));
    let mut outline = Vec::new();
    surfaces().filter(|upper| upper.high - height >= lowest).any(|upper| {
        let mut found = false;
        let top = upper.high.min(upper.bottom) - height;
        patch.near(upper.rect().intersection(window), lowest, top, |id, lower| {
            if !found && floor.has(id) && lower.overlap(upper, &mut outline) {
                clip(&mut outline, |at| {
                    lower.depth_under(at.with_y(at.y.min(upper.bottom))) - height
                });
                let mut flat: Vec<DVec2> = outline.iter().map(|point| point.xz()).collect();
                window.clip(&mut flat);
                found = !flat.is_empty();
            }
        });
        found
    })
}

/// For a rectangle smaller than a body: a floor for each height at which its middle has room.
fn bands(patch: &Patch, floor: &Floor) -> Vec<Floor> {
    let (middle, half) = (floor.rect.min.midpoint(floor.rect.max), patch.body.height / 2.0);
    let grounds = Probe::new(patch).standing_at(middle, &floor.grounds).into_iter();
    let mut heights: Vec<f64> = grounds.map(|id| patch.surface(id).height(middle)).collect();
    heights.sort_by(f64::total_cmp);
    heights.dedup_by(|a, b| *a - *b < half);
    let band = |y: f64| {
        let is_near = |surface: &Surface| {
            let nearest = middle.clamp(surface.rect().min, surface.rect().max);
            (surface.height(nearest).clamp(surface.low, surface.high) - y).abs() <= half
        };
        floor.part(patch, floor.rect, is_near)
    };
    heights.into_iter().map(band).collect()
}
