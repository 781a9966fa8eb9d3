//! Sorts lines by place before a test, which can repay its cost when they come in no order.

use aggro_space::Line;
use common::Town;
use glam::Vec3Swizzles;

/// Cells along a side of the town.
const SIDE: u32 = 64;

#[derive(Default)]
pub struct Sorter {
    /// The cell of each line, and then its place in `lines`.
    places: Vec<u32>,
    lines: Vec<Line>,
    blocked: Vec<bool>,
}

impl Sorter {
    /// Runs `test` on the lines in order of cell, and gives the answers in their own order.
    pub fn test(
        &mut self,
        lines: &[Line],
        blocked: &mut [bool],
        test: impl Fn(&[Line], &mut [bool]),
    ) {
        let mut starts = [0; (SIDE * SIDE) as usize];
        self.places.clear();
        self.places.extend(lines.iter().map(cell).inspect(|&cell| starts[cell as usize] += 1));
        starts.iter_mut().fold(0, |total, start| total + std::mem::replace(start, total));
        self.lines.resize(lines.len(), Line::default());
        for (&line, place) in lines.iter().zip(&mut self.places) {
            let start = &mut starts[*place as usize];
            (self.lines[*start as usize], *place) = (line, *start);
            *start += 1;
        }
        self.blocked.resize(lines.len(), false);
        test(&self.lines, &mut self.blocked);
        for (answer, &place) in blocked.iter_mut().zip(&self.places) {
            *answer = self.blocked[place as usize];
        }
    }
}

fn cell(line: &Line) -> u32 {
    let cell = ((line.from.midpoint(line.to).xz() / Town::SIZE + 0.5) * SIDE as f32).as_uvec2();
    cell.y * SIDE + cell.x
}
