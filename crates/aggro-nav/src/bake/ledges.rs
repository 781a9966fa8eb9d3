//! Examines the rims of the ground: each stretch is a step, a crack to step over, or a wall.

use glam::{DVec2, Vec3Swizzles};

use super::patch::{Band, Contact, Patch};
use super::probe::{Footing, Probe, subtract};
use super::surface::{Span, Surface};
use super::walls::Found;

struct Ledges<'a> {
    probe: Probe<'a>,
    found: &'a mut Found,
    lids: Vec<Surface>,
    /// The rim, within the probe's line. That is longer, to see cracks at the rim's ends.
    rim: Span,
    /// The width of a crack, as a share of the probe's line.
    crack: f64,
    /// Footings on the rim from which no way on is known yet.
    stuck: Vec<Footing>,
    beyond: Vec<Footing>,
}

/// Adds the walls and contacts at the rims of all ground, and returns lids for the cracks.
pub(super) fn find(patch: &Patch, found: &mut Found) -> Vec<Surface> {
    let (probe, rim) = (Probe::new(patch), Span::WHOLE);
    let mut ledges =
        Ledges { probe, found, lids: vec![], rim, crack: 0.0, stuck: vec![], beyond: vec![] };
    for ground in patch.surfaces.iter().filter(|surface| surface.is_ground()) {
        for edge in (0..3).filter(|&edge| ground.is_rim[edge]) {
            let line = ground.edge(edge).map(|end| end.xz());
            let span = patch.span(line);
            if !span.is_empty() {
                ledges.examine(span.of(line), ground);
            }
        }
    }
    ledges.lids
}

impl Ledges<'_> {
    fn examine(&mut self, [start, end]: [DVec2; 2], ground: &Surface) {
        let body = self.probe.patch.body;
        let Some(direction) = (end - start).try_normalize() else { return };
        let extra = direction * body.crack;
        self.probe.aim([start - extra, end + extra], ground, body.crack);
        self.crack = body.crack / (start.distance(end) + 2.0 * body.crack);
        self.rim = Span { from: self.crack, to: 1.0 - self.crack };

        self.wall_off_if_cramped();
        self.stuck.clear();
        self.probe.footings(body.offset, -body.offset_rise, body.offset_rise, &mut self.stuck);
        trim(&mut self.stuck, self.rim);
        for width in [body.offset, body.crack / 4.0, body.crack / 2.0, body.crack] {
            if !self.stuck.is_empty() {
                self.step_out(width);
            }
        }
        self.found.add_walls(self.probe.line, &self.stuck);
    }

    /// A step with no headroom on it is a wall for those on the ground below.
    fn wall_off_if_cramped(&mut self) {
        let body = self.probe.patch.body;
        self.stuck.clear();
        self.probe.footings(-body.offset, -body.climb, body.offset_rise, &mut self.stuck);
        trim(&mut self.stuck, self.rim);
        if self.stuck.is_empty() {
            return;
        }
        self.beyond.clear();
        self.probe.footings(body.offset, -body.climb, body.climb, &mut self.beyond);
        close_cracks(&mut self.beyond, self.crack);
        self.beyond.iter().for_each(|footing| subtract(&mut self.stuck, 0, footing.span));
        self.found.add_walls(self.probe.line, &self.stuck);
        self.wall_off_if_steep();
    }

    /// Two steps down within one tread are a drop. Else a wall with narrow ledges would be stairs.
    fn wall_off_if_steep(&mut self) {
        let body = self.probe.patch.body;
        self.beyond.clear();
        let too_low = -body.climb - body.tread_rise;
        self.probe.footings(-body.tread, -2.0 * body.climb, too_low, &mut self.beyond);
        // Shorter stretches are cracks.
        self.beyond.retain(|footing| footing.span.to - footing.span.from > self.crack);
        for below in &self.beyond {
            self.stuck.clear();
            self.probe.footings(-body.offset, -body.climb, -body.offset_rise, &mut self.stuck);
            trim(&mut self.stuck, self.rim.and(below.span));
            self.found.add_walls(self.probe.line, &self.stuck);
        }
    }

    /// Frees the stuck footings that have ground `width` beyond the rim.
    fn step_out(&mut self, width: f64) {
        let body = self.probe.patch.body;
        self.beyond.clear();
        self.probe.footings(-width, -body.climb, body.climb, &mut self.beyond);
        if self.beyond.is_empty() {
            return;
        }
        close_cracks(&mut self.beyond, self.crack);
        self.probe.subtract_obstructed(width, &mut self.beyond);
        for index in 0..self.beyond.len() {
            for from in 0..self.stuck.len() {
                self.connect(self.stuck[from], self.beyond[index], width);
            }
        }
        self.beyond.iter().for_each(|footing| subtract(&mut self.stuck, 0, footing.span));
    }

    fn connect(&mut self, from: Footing, to: Footing, width: f64) {
        let (patch, span) = (self.probe.patch, from.span.and(to.span));
        if span.is_empty() {
            return;
        }
        let [a, b] = span.of(self.probe.line);
        let place = Band::around([a, b].into_iter(), width);
        self.found.contacts.push(Contact { surfaces: [from.ground, to.ground], place });
        if width == patch.body.offset || a.distance(b) < patch.body.offset {
            return;
        }
        let heights = patch.surface(from.ground).heights([a, b]);
        let (a, b) = (glam::dvec3(a.x, heights.x, a.y), glam::dvec3(b.x, heights.y, b.y));
        let middle =
            a.midpoint(b) - width * glam::dvec3(self.probe.inward.x, 0.0, self.probe.inward.y);
        if patch.surface(to.ground).depth_under(middle) < -patch.body.offset_rise {
            // The higher side lays the lid.
            return;
        }
        for lid in Surface::lids([a, b], width) {
            let id = (patch.surfaces.len() + self.lids.len()) as u32;
            let contact = |ground| Contact { surfaces: [id, ground], place };
            self.found.contacts.extend([from.ground, to.ground].map(contact));
            self.lids.push(lid);
        }
    }
}

fn trim(footings: &mut Vec<Footing>, span: Span) {
    footings.retain_mut(|footing| {
        footing.span = footing.span.and(span);
        !footing.span.is_empty()
    });
}

/// Lengthens footings over the gaps between them that are at most `crack` long.
fn close_cracks(footings: &mut [Footing], crack: f64) {
    footings.sort_by(|a, b| a.span.from.total_cmp(&b.span.from));
    let mut reached = f64::NEG_INFINITY;
    for Footing { span, .. } in footings {
        if span.from - reached <= crack {
            span.from = span.from.min(reached);
        }
        reached = reached.max(span.to);
    }
}
