//! The host's answers to the line tests of one step, at one bit a line.
//!
//! The order within a batch follows who has slept when, which a replay need not share. So the bits
//! are kept in the order of the lines' coordinates.

use std::cell::{Cell, RefCell};

use aggro_space::{Blocks, Line, LineHit, LineTest};
use serde::{Deserialize, Serialize};

#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Answers {
    bits: Vec<u8>,
    #[serde(skip)]
    count: Cell<usize>,
}

fn sorted(lines: &[Line]) -> impl Iterator<Item = usize> {
    let key = |line: &Line| [line.from, line.to].map(|end| end.to_array().map(f32::to_bits));
    let mut order: Vec<_> = lines.iter().map(key).zip(0..).collect();
    order.sort_unstable();
    order.into_iter().map(|(_, index)| index)
}

impl Answers {
    /// The byte and the mask of the next answer.
    fn next(&self) -> (usize, u8) {
        let index = self.count.replace(self.count.get() + 1);
        (index / 8, 1 << (index % 8))
    }
}

/// Plays the answers back.
impl LineTest for Answers {
    fn test(&self, lines: &[Line], _: Blocks, blocked: &mut [bool]) {
        for index in sorted(lines) {
            let (byte, mask) = self.next();
            blocked[index] = self.bits.get(byte).is_some_and(|bits| bits & mask != 0);
        }
    }

    fn first_hit(&self, _: Line, _: Blocks) -> Option<LineHit> {
        None
    }
}

/// Passes line tests on to the host, and notes its answers.
pub(super) struct Witness<'a> {
    pub host: &'a dyn LineTest,
    pub answers: RefCell<Answers>,
}

impl LineTest for Witness<'_> {
    fn test(&self, lines: &[Line], blocks: Blocks, blocked: &mut [bool]) {
        self.host.test(lines, blocks, blocked);
        let mut answers = self.answers.borrow_mut();
        for index in sorted(lines) {
            let (byte, mask) = answers.next();
            answers.bits.resize(byte + 1, 0);
            answers.bits[byte] |= mask * u8::from(blocked[index]);
        }
    }

    fn first_hit(&self, line: Line, blocks: Blocks) -> Option<LineHit> {
        self.host.first_hit(line, blocks)
    }
}
