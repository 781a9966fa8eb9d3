//! The SIMD kernel: which pairs of a tile are within which circles.

use fearless_simd::{Level, dispatch, prelude::*};

use crate::lanes::{self, BITS_PER_TURN, TURNS};
use crate::shelf::window;
use crate::tiles::{Role, Sides, Tile};

/// Which of the rows' two positions to test.
#[derive(Clone, Copy)]
pub(crate) enum End {
    From,
    To,
}

/// Tests tiles at one end. It replaces their answers, writes to the front of the last slice the
/// tiles with pairs whose answers differ, cut down to those pairs, and returns how many they are.
type Test = fn(Level, Sides, End, &[Tile], &mut [u64], &mut [Tile]) -> usize;

/// The test that suits two shelves.
#[derive(Clone, Copy)]
pub(crate) struct Kernel {
    pub test: Test,
    /// A tile has this many answers: for each circle, the pairs within it.
    pub circles: usize,
}

impl Kernel {
    pub fn for_sides(sides: Sides) -> Self {
        match (sides.role, sides.seekers.summary.has_band, sides.targets.summary.has_band) {
            (Role::Watcher | Role::Twin, false, _) => Self::with::<1, 1>(),
            (Role::Watcher | Role::Twin, true, _) => Self::with::<2, 2>(),
            (Role::Subject, _, false) => Self::with::<0, 1>(),
            (Role::Subject, _, true) => Self::with::<0, 2>(),
            (Role::Peer, false, false) => Self::with::<1, 2>(),
            (Role::Peer, ..) => Self::with::<2, 4>(),
        }
    }

    /// Of the `CIRCLES`, the first `OWN` are each seeker's, and the rest each target's.
    fn with<const OWN: usize, const CIRCLES: usize>() -> Self {
        let test: Test = |level, sides, end, tiles, answers, changed| {
            dispatch!(level, simd => {
                test::<_, OWN, CIRCLES>(simd, sides, end, tiles, answers.as_chunks_mut().0, changed)
            })
        };
        Self { test, circles: CIRCLES }
    }
}

#[inline(always)]
fn test<S: Simd, const OWN: usize, const CIRCLES: usize>(
    simd: S,
    sides: Sides,
    end: End,
    tiles: &[Tile],
    answers: &mut [[u64; CIRCLES]],
    changed: &mut [Tile],
) -> usize {
    let pick = |columns| {
        let [from_x, from_z, to_x, to_z, inner, outer]: [&[f32]; 6] = columns;
        match end {
            End::From => [from_x, from_z, inner, outer],
            End::To => [to_x, to_z, inner, outer],
        }
    };
    let (seekers, targets) = (pick(sides.seekers.columns()), pick(sides.targets.columns()));
    let mut count = 0;
    for (tile, old) in tiles.iter().zip(answers) {
        let new = answer::<S, OWN, CIRCLES>(simd, tile, seekers, targets);
        let pairs = old.iter().zip(new).fold(0, |pairs, (old, new)| pairs | old ^ new) & tile.pairs;
        *old = new;
        // Always writing, and advancing only on a change, leaves nothing to mispredict.
        changed[count] = Tile { pairs, ..*tile };
        count += usize::from(pairs != 0);
    }
    count
}

/// Columns are X, Z, inner circle and outer circle.
#[inline(always)]
fn answer<S: Simd, const OWN: usize, const CIRCLES: usize>(
    simd: S,
    tile: &Tile,
    seekers: [&[f32]; 4],
    targets: [&[f32]; 4],
) -> [u64; CIRCLES] {
    let own = |column: usize| window(seekers[column], tile.first_seeker as usize);
    let theirs = |column: usize| window(targets[column], tile.first_target as usize);
    let own = [own(0), own(1), own(2), own(3)];
    let theirs = lanes::targets(simd, [theirs(0), theirs(1), theirs(2), theirs(3)]);
    let mut answers = [0; CIRCLES];
    for turn in 0..TURNS {
        let x = theirs[0] - lanes::seekers(simd, own[0], turn);
        let z = theirs[1] - lanes::seekers(simd, own[1], turn);
        let squared = x * x + z * z;
        for (circle, within) in answers.iter_mut().enumerate() {
            let limit = if circle < OWN {
                lanes::seekers(simd, own[2 + circle], turn)
            } else {
                theirs[2 + circle - OWN]
            };
            *within |= squared.simd_le(limit).to_bitmask() << (BITS_PER_TURN * turn);
        }
    }
    answers
}
