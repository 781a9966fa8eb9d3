//! Asks, for many bodies at once, whether a clear line leads to them.

use aggro_senses::Sight;
use aggro_space::{Blocks, Line, LineTest, Vec3};

const NOBODY: u32 = u32::MAX;

/// A line is clear if it leads from the eye to any of the target's body points.
#[derive(Clone, Default)]
pub(crate) struct LineBatch {
    questions: Vec<Question>,
    clear: Vec<bool>,
    /// The questions that are blocked so far and have another body point to try.
    open: Vec<u32>,
    lines: Vec<Line>,
    blocked: Vec<bool>,
}

#[derive(Clone, Copy)]
struct Question {
    eye: Vec3,
    feet: Vec3,
    target: u32,
}

/// Finds one answer after [`LineBatch::run`].
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Ticket(u32);

impl LineBatch {
    pub fn clear(&mut self) {
        self.questions.clear();
    }

    /// Asks about the body `target` as if it stood at `feet`.
    pub fn ask(&mut self, eye: Vec3, target: u32, feet: Vec3) -> Ticket {
        self.questions.push(Question { eye, feet, target });
        Ticket(self.questions.len() as u32 - 1)
    }

    /// Asks about one line.
    pub fn ask_for(&mut self, line: Line) -> Ticket {
        self.ask(line.from, NOBODY, line.to)
    }

    /// Has `run` answer the batches of all `jobs` at once.
    pub fn run_for_all<J>(
        &mut self,
        jobs: &mut [J],
        batch_of: fn(&mut J) -> &mut Self,
        run: impl FnOnce(&mut Self),
    ) {
        if let [job] = jobs {
            return run(batch_of(job));
        }
        self.clear();
        jobs.iter_mut().for_each(|job| self.questions.extend(&batch_of(job).questions));
        run(self);
        let mut answers = &self.clear[..];
        for Self { questions, clear, .. } in jobs.iter_mut().map(batch_of) {
            answers.split_off(..questions.len()).unwrap_or_default().clone_into(clear);
        }
    }

    pub fn run(&mut self, sight: &Sight, test: &dyn LineTest, blocks: Blocks) {
        let Self { questions, clear, open, lines, blocked } = self;
        let points_of = |index: u32| match questions[index as usize].target {
            NOBODY => &[0.0],
            target => sight.body_points(target),
        };
        clear.clear();
        clear.resize(questions.len(), false);
        open.clear();
        // A body that has been removed has no points, and so no line leads to it.
        open.extend((0..questions.len() as u32).filter(|&index| !points_of(index).is_empty()));
        let mut point = 0;
        while !open.is_empty() {
            lines.clear();
            lines.extend(open.iter().map(|&index| {
                let Question { eye, feet, .. } = questions[index as usize];
                Line { from: eye, to: feet + Vec3::Y * points_of(index)[point] }
            }));
            blocked.resize(lines.len(), false);
            test.test(lines, blocks, blocked);
            for (&index, &blocked) in open.iter().zip(&*blocked) {
                clear[index as usize] = !blocked;
            }
            point += 1;
            open.retain(|&index| !clear[index as usize] && point < points_of(index).len());
        }
    }

    pub fn is_clear(&self, ticket: Ticket) -> bool {
        self.clear[ticket.0 as usize]
    }

    /// Without a ticket, no line was needed.
    pub fn allows(&self, ticket: Option<Ticket>) -> bool {
        ticket.is_none_or(|ticket| self.is_clear(ticket))
    }
}
