//! Asks, for many pairs of bodies at once, whether one has a clear line to the other.

use aggro_space::{Blocks, Line, LineTest, Vec3};

use crate::bodies::Bodies;
use crate::kind::Kinds;

/// A line is clear if it leads from the eye to any of the target's body points.
#[derive(Clone, Default)]
pub(crate) struct LineBatch {
    pairs: Vec<(u32, u32)>,
    clear: Vec<bool>,
    /// The pairs that are blocked so far and have another body point to try.
    open: Vec<u32>,
    lines: Vec<Line>,
    blocked: Vec<bool>,
}

/// Finds one answer after [`LineBatch::run`].
#[derive(Clone, Copy)]
pub(crate) struct Ticket(u32);

impl LineBatch {
    pub fn clear(&mut self) {
        self.pairs.clear();
    }

    pub fn ask(&mut self, from: u32, to: u32) -> Ticket {
        self.pairs.push((from, to));
        Ticket(self.pairs.len() as u32 - 1)
    }

    pub fn run(&mut self, bodies: &Bodies, kinds: &Kinds, test: &dyn LineTest, blocks: Blocks) {
        let Self { pairs, clear, open, lines, blocked } = self;
        let points_of = |id: u32| &kinds[bodies[id].kind].body_points;
        clear.clear();
        clear.resize(pairs.len(), false);
        open.clear();
        open.extend(0..pairs.len() as u32);
        let mut point = 0;
        while !open.is_empty() {
            lines.clear();
            lines.extend(open.iter().map(|&pair| {
                let (from, to) = pairs[pair as usize];
                Line {
                    from: bodies[from].position + Vec3::Y * kinds[bodies[from].kind].eye_height,
                    to: bodies[to].position + Vec3::Y * points_of(to)[point],
                }
            }));
            blocked.resize(lines.len(), false);
            test.test(lines, blocks, blocked);
            for (&pair, &blocked) in open.iter().zip(&*blocked) {
                clear[pair as usize] = !blocked;
            }
            point += 1;
            open.retain(|&pair| {
                !clear[pair as usize] && point < points_of(pairs[pair as usize].1).len()
            });
        }
    }

    pub fn is_clear(&self, ticket: Ticket) -> bool {
        self.clear[ticket.0 as usize]
    }
}
