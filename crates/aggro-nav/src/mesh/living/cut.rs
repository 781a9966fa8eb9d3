//! Cuts a cell into convex pieces along the shapes of its doors and obstacles.
//!
//! Every edge lies on a line with evenly spaced *marks*, and cuts begin and end only there. The
//! pieces on the two sides of a line, in one cell or in two, therefore have corners that are either
//! the very same or well apart, and whole numbers say which.

use std::ops::RangeInclusive;

use glam::{DVec2, Vec2, Vec3Swizzles};

use super::blocker::Solid;
use super::shape::Shape;
use super::touches;
use crate::mesh::{Corner, NavMesh, Rect};

/// The distance between marks, as a share of the body's radius.
const GRAIN: f64 = 0.02;

/// The work of making a polygon of a piece.
const PIECE_WORK: usize = 25;

#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub(super) struct Line {
    /// In an order that does not depend on the side from which it is seen.
    ends: [Vec2; 2],
    /// The mark at the second end.
    last: u32,
}

impl Line {
    /// The line from `start` to `end`, and their marks on it.
    fn between(start: Vec2, end: Vec2, grain: f64) -> (Self, [u32; 2]) {
        let last = ((f64::from(start.distance(end)) / grain) as u32).max(1);
        let is_forward = start.to_array() < end.to_array();
        let (ends, marks) =
            if is_forward { ([start, end], [0, last]) } else { ([end, start], [last, 0]) };
        (Self { ends, last }, marks)
    }

    pub fn at(&self, mark: u32) -> Vec2 {
        let [a, b] = self.ends.map(|end| end.as_dvec2());
        let share = f64::from(mark) / f64::from(self.last);
        if mark == self.last { self.ends[1] } else { (a + (b - a) * share).as_vec2() }
    }
}

/// An edge of a cell.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub(super) struct Border {
    line: Line,
    marks: [u32; 2],
    /// The baked cell on the other side, or `NONE`.
    beyond: u32,
}

impl Border {
    pub fn start(&self) -> Vec2 {
        self.line.at(self.marks[0])
    }
}

/// Where a border of a cell lies on the same line as one of another cell.
pub(super) struct Contact {
    pub other: u32,
    pub own_line: u32,
    pub other_line: u32,
    /// Those of the other's border.
    pub marks: RangeInclusive<u32>,
}

/// An edge of a piece: a stretch of a line between two marks.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub(super) struct Side {
    pub start: Vec2,
    pub line: u32,
    pub marks: [u32; 2],
}

#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub(super) struct Piece {
    pub sides: Vec<Side>,
    /// The doors that it lies in.
    pub doors: Vec<u32>,
    rect: Rect,
}

impl Piece {
    fn new(sides: Vec<Side>, doors: Vec<u32>) -> Self {
        Self { rect: Rect::around(sides.iter().map(|side| side.start.as_dvec2())), sides, doors }
    }

    fn corners(&self) -> impl Iterator<Item = DVec2> {
        self.sides.iter().map(|side| side.start.as_dvec2())
    }

    /// How far its corners are in front of a side of a shape, at least and at most.
    fn depths(&self, (normal, offset): (DVec2, f64)) -> (f64, f64) {
        let depths = self.corners().map(|corner| normal.dot(corner) - offset);
        depths.fold((f64::MAX, f64::MIN), |(low, high), depth| (low.min(depth), high.max(depth)))
    }
}

/// What is left of a cell.
#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub(super) struct Cut {
    /// The edges of the cell come first.
    pub lines: Vec<Line>,
    pub pieces: Vec<Piece>,
    /// The lines and marks at which a side ends before its line does, in order.
    pub stops: Vec<(u32, u32)>,
    grain: f64,
}

impl Cut {
    /// The marks at which a line is cut.
    pub fn marks(&self, line: u32) -> impl Iterator<Item = u32> {
        let stops = &self.stops[self.stops.partition_point(|stop| stop.0 < line)..];
        stops.iter().take_while(move |stop| stop.0 == line).map(|stop| stop.1)
    }

    /// Adds a line, and returns all of it as a side.
    fn add_line(&mut self, start: Vec2, end: Vec2) -> Side {
        let (line, marks) = Line::between(start, end, self.grain);
        self.lines.push(line);
        Side { start, line: self.lines.len() as u32 - 1, marks }
    }

    /// Takes a shape out of the pieces, or with a `door` only marks what lies in it.
    fn carve(&mut self, shape: &Shape, door: Option<u32>) {
        for index in (0..self.pieces.len()).rev() {
            let piece = &self.pieces[index];
            if piece.rect.touches(shape.rect)
                && door.is_none_or(|door| !piece.doors.contains(&door))
                && shape.sides.iter().all(|&side| piece.depths(side).0 < -self.grain)
                && let Some(inside) = self.peel(piece.clone(), shape)
            {
                self.pieces[index] = inside;
                self.block(index, door);
            }
        }
    }

    fn block(&mut self, index: usize, door: Option<u32>) {
        match door {
            Some(door) if self.pieces[index].doors.contains(&door) => {}
            Some(door) => self.pieces[index].doors.push(door),
            None => _ = self.pieces.swap_remove(index),
        }
    }

    /// Returns the part of a piece that is in a shape, and adds the other parts. If there is no such
    /// part, nothing changes.
    fn peel(&mut self, mut piece: Piece, shape: &Shape) -> Option<Piece> {
        let counts = (self.lines.len(), self.pieces.len());
        let mut sides = shape.sides.clone();
        // The deepest cut goes first, which leaves the fewest slivers.
        while let Some((index, (low, high))) = (sides.iter().map(|&side| piece.depths(side)))
            .enumerate()
            .max_by(|a, b| a.1.1.total_cmp(&b.1.1))
            && high > self.grain
        {
            let side = sides.swap_remove(index);
            if low >= -self.grain {
                self.lines.truncate(counts.0);
                self.pieces.truncate(counts.1);
                return None;
            }
            let [inside, outside] = self.split(piece, side);
            self.pieces.push(outside);
            piece = inside;
        }
        Some(piece)
    }

    /// The parts behind and in front of a side of a shape. The piece reaches well beyond it both ways.
    fn split(&mut self, mut piece: Piece, (normal, offset): (DVec2, f64)) -> [Piece; 2] {
        let depth = |side: &Side| normal.dot(side.start.as_dvec2()) - offset;
        let sides = &mut piece.sides;
        let deepest = |sides: &[Side], sign: f64| {
            let key = |index: &usize| sign * depth(&sides[*index]);
            (0..sides.len()).max_by(|a, b| key(a).total_cmp(&key(b))).unwrap_or(0)
        };
        // From the farthest corner on each side, goes on to where the outline crosses.
        let [_, back] = [1.0, -1.0].map(|sign| {
            let count = sides.len();
            let mut index = deepest(sides, sign);
            while sign * depth(&sides[(index + 1) % count]) > self.grain {
                index = (index + 1) % count;
            }
            let (before, after) = (depth(&sides[index]), depth(&sides[(index + 1) % count]));
            let Side { line, marks: [from, to], .. } = sides[index];
            let share = before / (before - after);
            let mark = (f64::from(from) + (f64::from(to) - f64::from(from)) * share).round() as u32;
            if after.abs() > self.grain && mark != from && mark != to {
                let start = self.lines[line as usize].at(mark);
                sides[index].marks[1] = mark;
                sides.insert(index + 1, Side { start, line, marks: [mark, to] });
            }
            if sign > 0.0 {
                let first = (index + 1) % sides.len();
                sides.rotate_left(first);
            }
            index + 1
        });
        let mut outside = sides.split_off(back.clamp(1, sides.len() - 1));
        let chord = self.add_line(outside[0].start, sides[0].start);
        let marks = [chord.marks[1], chord.marks[0]];
        outside.push(Side { start: sides[0].start, marks, ..chord });
        sides.push(chord);
        [Piece::new(piece.sides, piece.doors.clone()), Piece::new(outside, piece.doors)]
    }

    fn find_stops(&mut self) {
        let sides = self.pieces.iter().flat_map(|piece| &piece.sides);
        let ends = sides.flat_map(|side| side.marks.map(|mark| (side.line, mark)));
        let is_inner = |&(line, mark): &(u32, u32)| mark % self.lines[line as usize].last != 0;
        self.stops = ends.filter(is_inner).collect();
        self.stops.sort_unstable();
        self.stops.dedup();
    }
}

impl NavMesh {
    fn grain(&self) -> f64 {
        let radius = self.living.fit.radius;
        // Far from the origin, marks must be farther apart than positions are.
        (GRAIN * radius).max(2.0 * f64::from(self.skin)).min(radius / 2.0)
    }

    fn borders(&self, cell: u32) -> Vec<Border> {
        let border = |pair: &[Corner]| {
            let [start, end] = [0, 1].map(|index| pair[index].position.xz());
            let (line, marks) = Line::between(start, end, self.grain());
            Border { line, marks, beyond: pair[0].neighbour }
        };
        match self.living.zones.get(&cell) {
            Some(zone) => zone.borders.clone(),
            None => self.living.ring(cell).windows(2).map(border).collect(),
        }
    }

    pub(super) fn contacts(&self, cell: u32) -> Vec<Contact> {
        let (own, mut contacts) = (self.borders(cell), Vec::new());
        for other in self.cells_beside(cell) {
            let root = self.living.root(other);
            for (other_line, Border { line, marks: [a, b], .. }) in (0..).zip(self.borders(other)) {
                let twins = (0..).zip(&own).filter(|(_, at)| at.beyond == root && at.line == line);
                let marks = || a.min(b)..=a.max(b);
                let contact =
                    |(own_line, _)| Contact { other, own_line, other_line, marks: marks() };
                contacts.extend(twins.map(contact));
            }
        }
        contacts
    }

    /// The borders of the two parts that a cut across its longer side makes of a cell.
    pub(super) fn halved_borders(&self, cell: u32) -> [Vec<Border>; 2] {
        let (borders, mut cut) = (self.borders(cell), self.whole(cell));
        let piece = cut.pieces.remove(0);
        let normal = DVec2::AXES[piece.rect.size().max_position()];
        let middle = normal.dot(piece.rect.min.midpoint(piece.rect.max));
        let halves = cut.split(piece, (normal, middle));
        let border = |&Side { line, marks, .. }: &Side| {
            let beyond =
                borders.get(line as usize).map_or(self.living.root(cell), |old| old.beyond);
            Border { line: cut.lines[line as usize], marks, beyond }
        };
        halves.map(|half| half.sides.iter().map(border).collect())
    }

    /// A cell as one piece.
    pub(super) fn whole(&self, cell: u32) -> Cut {
        let borders = self.borders(cell);
        let side = |(line, at): (u32, &Border)| Side { start: at.start(), line, marks: at.marks };
        let pieces = vec![Piece::new((0..).zip(&borders).map(side).collect(), Vec::new())];
        let lines = borders.iter().map(|border| border.line).collect();
        Cut { lines, pieces, stops: Vec::new(), grain: self.grain() }
    }

    /// What the doors and obstacles of a cell leave of it. `None` if they all miss it.
    pub(super) fn cut(&self, cell: u32, work: &mut usize) -> Option<Cut> {
        let (living, mut cut) = (&self.living, self.whole(cell));
        let state = living.cells.get(&cell)?;
        let doors = state.doors.iter().map(|&i| (&living.doors[i as usize].blocker, Some(i)));
        let obstacles = state.carved.iter().map(|id| (&living.obstacles[id], None));
        for (blocker, door) in doors.chain(obstacles) {
            for solid in &blocker.solids {
                if touches(&living.fit.reach(solid.bounds), self.bounds(cell)) {
                    self.carve_solid(cell, &mut cut, solid, door, work);
                }
            }
        }
        *work += PIECE_WORK * (cut.pieces.len() + 1);
        cut.find_stops();
        let is_whole = !living.zones.contains_key(&cell)
            && cut.lines.len() + 1 == living.ring(cell).len()
            && matches!(&cut.pieces[..], [piece] if piece.doors.is_empty());
        (!is_whole).then_some(cut)
    }

    fn carve_solid(
        &self,
        cell: u32,
        cut: &mut Cut,
        solid: &Solid,
        door: Option<u32>,
        work: &mut usize,
    ) {
        for shape in self.shapes(cell, solid, work) {
            *work += 10 + cut.pieces.len() / 32;
            cut.carve(&shape, door);
        }
        // No piece that is left meets the surface, so one point tells whether it is inside.
        let fit = &self.living.fit;
        let waist = fit.step(solid).midpoint(fit.height) as f32;
        let rect = Rect::around([solid.bounds.min, solid.bounds.max].map(|at| at.xz().as_dvec2()));
        for index in (0..cut.pieces.len()).rev() {
            let piece = &cut.pieces[index];
            if piece.rect.touches(rect) {
                let middle = (piece.corners().sum::<DVec2>() / piece.sides.len() as f64).as_vec2();
                *work += solid.triangles.len() / 8;
                if solid.contains(middle.extend(self.height(cell, middle) + waist).xzy()) {
                    cut.block(index, door);
                }
            }
        }
    }
}
