//! Finds the lines at which a body of no width has to stop, and the places where it can go on.
//!
//! Such a line is either a rim of the ground (see `ledges`), or part of the outline of what an
//! obstacle puts into the space above the ground, from step height to head height. It counts only
//! where a body can stand beside it: the floor under a staircase has obstacles all over it, but
//! they must not close the stairs.

use glam::{DVec2, DVec3, Vec3Swizzles};

use super::patch::{Band, Contact, Patch};
use super::probe::{Footing, Probe};
use super::surface::{Kind, Span, Surface};
use super::{Body, ledges};
use crate::mesh::clip;

/// A line that stops a body standing on `ground`.
#[derive(Clone, Copy)]
pub(super) struct Wall {
    pub ends: [DVec2; 2],
    pub ground: u32,
}

#[derive(Default)]
pub(super) struct Found {
    pub walls: Vec<Wall>,
    pub contacts: Vec<Contact>,
}

impl Found {
    pub fn add_walls(&mut self, line: [DVec2; 2], footings: &[Footing]) {
        let wall = |footing: &Footing| Wall { ends: footing.span.of(line), ground: footing.ground };
        self.walls.extend(footings.iter().map(wall));
    }
}

/// The walls and contacts of a patch. This also lays lids over its cracks.
pub(super) fn find(patch: &mut Patch) -> Found {
    let mut found = Found { walls: Vec::new(), contacts: patch.join_edges() };
    let lids = ledges::find(patch, &mut found);
    patch.add(lids);
    let (mut probe, mut footings, mut outline) = (Probe::new(patch), Vec::new(), Vec::new());
    let body = &patch.body;
    for (surface, id) in patch.surfaces.iter().zip(0..) {
        let rect = patch.rects[id as usize].grown(body.offset).intersection(patch.window);
        let (low, high) = (surface.low - body.height, surface.high + body.flush);
        patch.near(rect, low, high, |ground_id, ground| {
            if !ground.is_ground() || ground_id == id {
                return;
            }
            if surface.is_ground() {
                let place = meeting(surface, ground, body, &mut outline);
                found
                    .contacts
                    .extend(place.map(|place| Contact { surfaces: [id, ground_id], place }));
            }
            obstacle_outline(surface, ground, body, &mut outline, |line| {
                let span = ground.span(line, body.offset / 2.0).and(patch.span(line));
                if span.is_empty() || line[0] == line[1] {
                    return;
                }
                probe.aim(span.of(line), ground, body.offset);
                footings.clear();
                for shift in [body.offset, -body.offset] {
                    probe.footings(shift, -body.climb, body.offset_rise, &mut footings);
                }
                found.add_walls(probe.line, &footings);
            });
        });
    }
    found
}

/// Where two ground surfaces cross or coincide.
fn meeting(a: &Surface, b: &Surface, body: &Body, outline: &mut Vec<DVec3>) -> Option<Band> {
    if !b.overlap(a, outline) {
        return None;
    }
    clip(outline, |point| 2.0 * body.flush - b.depth_under(point));
    clip(outline, |point| 2.0 * body.flush + b.depth_under(point));
    (!outline.is_empty()).then(|| Band::around(outline.iter().map(|point| point.xz()), 0.0))
}

/// Visits the outline of the part of `obstacle` that would stop a body on the plane of `ground`.
fn obstacle_outline(
    obstacle: &Surface,
    ground: &Surface,
    body: &Body,
    outline: &mut Vec<DVec3>,
    mut visit: impl FnMut([DVec2; 2]),
) {
    let low = if obstacle.walkable { body.climb } else { body.flush };
    let high = body.height + if obstacle.is_solid() { obstacle.high - obstacle.low } else { 0.0 };
    let rises = DVec3::from(obstacle.corners.map(|corner| ground.depth_under(corner)));
    if rises.max_element() <= low || rises.min_element() >= high || obstacle.kind == Kind::Lid {
        return;
    }
    if obstacle.kind == Kind::Upright {
        outline.clear();
        outline.extend(obstacle.corners);
        clip(outline, |point| ground.depth_under(point) - low);
        clip(outline, |point| high - ground.depth_under(point));
        let axis = obstacle.rect().size().max_position();
        let ends = outline.iter().map(|point| point.xz());
        let order = |a: &DVec2, b: &DVec2| a[axis].total_cmp(&b[axis]);
        if let Some(line) = ends.clone().min_by(order).zip(ends.max_by(order)) {
            visit(line.into());
        }
        return;
    }
    let edge = |index: usize| {
        let line = obstacle.edge(index).map(|end| end.xz());
        (line, DVec2::new(rises[index], rises[(index + 1) % 3]))
    };
    for (line, rises) in (0..3).filter(|&index| obstacle.is_rim[index]).map(edge) {
        let span = Span::WHOLE.between(rises, low, high);
        if !span.is_empty() {
            visit(span.of(line));
        }
    }
    for level in [low, high] {
        let crossed = (0..3).map(edge).filter(|(_, rises)| (rises.x > level) != (rises.y > level));
        let mut ends =
            crossed.map(|([a, b], rises)| a.lerp(b, (level - rises.x) / (rises.y - rises.x)));
        if let Some(line) = ends.next().zip(ends.next()) {
            visit(line.into());
        }
    }
}
