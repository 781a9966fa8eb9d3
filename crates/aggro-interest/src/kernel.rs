//! The SIMD kernel: which pairs of a tile are within which circles.

use fearless_simd::{Level, dispatch, f32x8, prelude::*};

use crate::shelf::{LANES, window};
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
    let theirs = |column: usize| {
        f32x8::load_array_ref(simd, window(targets[column], tile.first_target as usize))
    };
    let (own, theirs) =
        ([own(0), own(1), own(2), own(3)], [theirs(0), theirs(1), theirs(2), theirs(3)]);
    // Two seekers a turn, from the two halves of the party, make the loop's own cost small.
    let half = LANES / 2 - tile.pairs.leading_zeros() as usize / (2 * LANES);
    let mut halves = [[0; CIRCLES]; 2];
    for turn in (0..half).rev() {
        for (within, member) in halves.iter_mut().zip([turn, turn + half]) {
            let (x, z) = (theirs[0] - own[0][member], theirs[1] - own[1][member]);
            let squared = x * x + z * z;
            for (circle, within) in within.iter_mut().enumerate() {
                let limit = if circle < OWN {
                    f32x8::splat(simd, own[2 + circle][member])
                } else {
                    theirs[2 + circle - OWN]
                };
                *within = *within << LANES | squared.simd_le(limit).to_bitmask();
            }
        }
    }
    std::array::from_fn(|circle| halves[0][circle] | halves[1][circle] << (LANES * half))
}
