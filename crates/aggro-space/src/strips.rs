//! A packed index that is sorted anew whenever its points move, for range queries on SIMD.
//!
//! The ground is cut into strips that run along X, and the points of a strip are put in order of X,
//! so a query covers one contiguous run per strip. Only occupied strips exist, and each has as many
//! buckets as points, spread over its own extent: one counting sort suits any density. Very long
//! strips are cut into sections, so that a far point does not stretch the buckets of the near ones.

use std::ops::Range;

use glam::Vec2;
use rustc_hash::FxHashMap;

/// The length of a section, in strip widths.
const SECTION_LENGTH: f32 = 256.0;

/// The number of the strip and of the section at the origin. Points too far out share the last ones.
const MIDDLE: f32 = (1 << 22) as f32;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
struct Key {
    group: u64,
    /// The strip in the high half, and the section in the low half.
    place: u64,
}

impl Key {
    #[inline]
    fn new(group: u64, strip: u32, section: u32) -> Self {
        Self { group, place: u64::from(strip) << 32 | u64::from(section) }
    }
}

/// The points of one group in one section of one strip.
#[derive(Clone, Copy, Debug)]
struct Piece {
    key: Key,
    min_x: f32,
    max_x: f32,
    buckets_per_metre: f32,
    /// The index of its first point in the order, and also of its first bucket.
    start: u32,
    len: u32,
}

impl Piece {
    #[inline]
    fn bucket(&self, x: f32) -> usize {
        (self.start + round((x - self.min_x) * self.buckets_per_metre).min(self.len - 1)) as usize
    }
}

/// The nearest whole number from 0 to `2 * MIDDLE`: a few instructions, where a cast takes branches.
#[inline]
fn round(value: f32) -> u32 {
    // From this number to its double, floats are one apart.
    const WHOLE: f32 = 2.0 * MIDDLE;
    let value = if value > 0.0 { value } else { 0.0 };
    let value = if value < WHOLE { value } else { WHOLE };
    (value + WHOLE).to_bits() - WHOLE.to_bits()
}

/// Sorts points on the ground plane so that those near any place lie in a few contiguous runs.
///
/// Callers copy their own columns into [`order`](Self::order), and read them by the ranges that a
/// query yields. Points belong to groups (a layer, a faction), and a query sees one group. There are
/// no bounds, and the order depends on nothing but the input.
///
/// ```
/// use aggro_space::{Strips, Vec2};
///
/// let points = [Vec2::new(900.0, 0.0), Vec2::new(1.0, 2.0), Vec2::new(0.0, 70.0)];
/// let mut strips = Strips::default();
/// strips.rebuild(10.0, points.iter().map(|&point| (0, point)));
/// let near = strips.runs_near(0, Vec2::ZERO, 10.0).flat_map(|run| &strips.order()[run]);
/// assert!(near.eq(&[1]));
/// ```
#[derive(Debug, Default, educe::Educe)]
#[educe(Clone)]
pub struct Strips {
    strips_per_metre: f32,
    /// In order of key, once sorted.
    pieces: Vec<Piece>,
    /// Where each bucket starts in `order`, and then where the last one ends.
    bucket_starts: Vec<u32>,
    order: Vec<u32>,
    scratch: Scratch,
}

#[derive(Debug, Default)]
struct Scratch {
    piece_of_key: FxHashMap<Key, u32>,
    /// The X of each point, with its piece and later its bucket.
    points: Vec<(f32, u32)>,
    pieces_by_key: Vec<(Key, u32)>,
}

crate::scratch!(Scratch);

impl Strips {
    /// Replaces the contents with `points`: each a group and a finite (X, Z).
    ///
    /// Any positive `width` of a strip gives right answers. The radius of a typical query is fastest.
    pub fn rebuild(&mut self, width: f32, points: impl IntoIterator<Item = (u64, Vec2)>) {
        self.strips_per_metre = 1.0 / width;
        self.pieces.clear();
        self.scratch.piece_of_key.clear();
        self.scratch.points.clear();
        let mut last = None;
        points.into_iter().for_each(|(group, point)| self.add(group, point, &mut last));
        self.lay_out_pieces();
        self.sort_points();
        self.pieces.sort_unstable_by_key(|piece| piece.start);
    }

    /// The strip and the section of `point`. Neither falls as the point's coordinates rise.
    #[inline]
    fn locate(&self, point: Vec2) -> (u32, u32) {
        let scaled = point * self.strips_per_metre;
        (round(scaled.y + MIDDLE), round(scaled.x / SECTION_LENGTH + MIDDLE))
    }

    /// `last` is the piece of the point before, which is mostly the same if the input is nearly sorted.
    #[inline]
    fn add(&mut self, group: u64, point: Vec2, last: &mut Option<(Key, u32)>) {
        let (strip, section) = self.locate(point);
        let (key, x) = (Key::new(group, strip, section), point.x);
        let index = match *last {
            Some((known, index)) if known == key => index,
            _ => self
                .scratch
                .piece_of_key
                .get(&key)
                .copied()
                .unwrap_or_else(|| self.add_piece(key, x)),
        };
        *last = Some((key, index));
        let piece = &mut self.pieces[index as usize];
        piece.min_x = if x < piece.min_x { x } else { piece.min_x };
        piece.max_x = if x > piece.max_x { x } else { piece.max_x };
        piece.len += 1;
        self.scratch.points.push((x, index));
    }

    #[cold]
    fn add_piece(&mut self, key: Key, x: f32) -> u32 {
        let index = self.pieces.len() as u32;
        let piece = Piece { key, min_x: x, max_x: x, buckets_per_metre: 0.0, start: 0, len: 0 };
        self.pieces.push(piece);
        self.scratch.piece_of_key.insert(key, index);
        index
    }

    fn lay_out_pieces(&mut self) {
        let by_key = &mut self.scratch.pieces_by_key;
        by_key.clear();
        by_key.extend(self.pieces.iter().map(|piece| piece.key).zip(0..));
        by_key.sort_unstable_by_key(|&(key, _)| key);
        let mut start = 0;
        for &(_, index) in by_key.iter() {
            let piece = &mut self.pieces[index as usize];
            piece.buckets_per_metre = piece.len as f32 / (piece.max_x - piece.min_x).max(1e-6);
            piece.start = start;
            start += piece.len;
        }
    }

    fn sort_points(&mut self) {
        let points = &mut self.scratch.points[..];
        self.bucket_starts.clear();
        self.bucket_starts.resize(points.len() + 1, 0);
        self.order.resize(points.len(), 0);
        let (starts, order) = (&mut self.bucket_starts[..], &mut self.order[..]);
        for (x, slot) in points.iter_mut() {
            let bucket = self.pieces[*slot as usize].bucket(*x);
            starts[bucket] += 1;
            *slot = bucket as u32;
        }
        let mut end = 0;
        for count in starts.iter_mut() {
            end += *count;
            *count = end;
        }
        // Filling each bucket from its end leaves its start behind, and keeps ties in input order.
        for (index, &(_, bucket)) in points.iter().enumerate().rev() {
            let start = &mut starts[bucket as usize];
            *start -= 1;
            order[*start as usize] = index as u32;
        }
    }

    /// The index in the input of each point: by group, then by strip, then roughly by X.
    #[inline]
    pub fn order(&self) -> &[u32] {
        &self.order
    }

    /// Cuts the part `range` of the order into runs that each lie in one strip of one group.
    pub fn strips_in(&self, range: Range<usize>) -> impl Iterator<Item = (u64, Range<usize>)> {
        let Range { start, end } = range;
        let span = |piece: &Piece| piece.start as usize..(piece.start + piece.len) as usize;
        let first = self.pieces.partition_point(|piece| span(piece).end <= start);
        self.pieces[first..]
            .iter()
            .map(move |piece| {
                (piece.key.group, span(piece).start.max(start)..span(piece).end.min(end))
            })
            .take_while(|(_, run)| !run.is_empty())
    }

    /// Runs of the order that hold every point of `group` within `radius` of `center`, and some
    /// beyond. They ascend, do not overlap, and are not empty.
    #[inline]
    pub fn runs_near(&self, group: u64, center: Vec2, radius: f32) -> Runs<'_> {
        self.runs_near_box(group, center, center, radius)
    }

    /// Like [`runs_near`](Self::runs_near), for all centres from `min` to `max` at once.
    #[inline]
    pub fn runs_near_box(&self, group: u64, min: Vec2, max: Vec2, radius: f32) -> Runs<'_> {
        // The padding covers the rounding of the caller's own distance test.
        let reach = radius + (radius + min.abs().max(max.abs()).max_element()) * 1e-6 + 1e-18;
        let (min, max) = (min - reach, max + reach);
        let ((first_strip, first_section), (last_strip, last_section)) =
            (self.locate(min), self.locate(max));
        Runs {
            pieces: skip_to(&self.pieces, Key::new(group, first_strip, first_section)),
            bucket_starts: &self.bucket_starts,
            last: Key::new(group, last_strip, last_section),
            sections: (first_section, last_section),
            min_x: min.x,
            max_x: max.x,
        }
    }
}

#[inline]
fn skip_to(pieces: &[Piece], key: Key) -> &[Piece] {
    // One wide comparison has no branch to mispredict.
    let wide = |key: Key| u128::from(key.group) << 64 | u128::from(key.place);
    &pieces[pieces.partition_point(|piece| wide(piece.key) < wide(key))..]
}

/// The runs of [`Strips::order`] that a query covers.
#[derive(Clone, Debug)]
pub struct Runs<'a> {
    /// Those not yet visited.
    pieces: &'a [Piece],
    bucket_starts: &'a [u32],
    last: Key,
    sections: (u32, u32),
    min_x: f32,
    max_x: f32,
}

impl Iterator for Runs<'_> {
    type Item = Range<usize>;

    #[inline(always)]
    fn next(&mut self) -> Option<Range<usize>> {
        loop {
            let (piece, rest) = self.pieces.split_first().filter(|(p, _)| p.key <= self.last)?;
            self.pieces = rest;
            let (strip, section) = ((piece.key.place >> 32) as u32, piece.key.place as u32);
            if section < self.sections.0 || section > self.sections.1 {
                let strip = strip + u32::from(section > self.sections.1);
                self.pieces = skip_to(rest, Key::new(piece.key.group, strip, self.sections.0));
            } else if piece.min_x <= self.max_x && self.min_x <= piece.max_x {
                let start = self.bucket_starts[piece.bucket(self.min_x)];
                let end = self.bucket_starts[piece.bucket(self.max_x) + 1];
                if start < end {
                    return Some(start as usize..end as usize);
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn scatter(rng: &mut fastrand::Rng, side: f32) -> Vec2 {
        (Vec2::new(rng.f32(), rng.f32()) - 0.5) * side
    }

    #[test]
    fn runs_hold_all_that_brute_force_finds_once() {
        let mut rng = fastrand::Rng::with_seed(1);
        let mut strips = Strips::default();
        assert_eq!(strips.runs_near(0, Vec2::ZERO, 1.0).count(), 0);
        for round in 0..300 {
            let side = [0.0, 20.0, 500.0, 2e6][round % 4];
            let points: Vec<_> =
                (0..rng.usize(1..300)).map(|_| (rng.u64(..3), scatter(&mut rng, side))).collect();
            strips.rebuild([1e-5, 0.1, 8.0][round % 3], points.iter().copied());
            for _ in 0..30 {
                let center = scatter(&mut rng, side);
                let radius = points[rng.usize(..points.len())].1.distance(center);
                let runs: Vec<_> = strips.runs_near(1, center, radius).collect();
                assert!(runs.is_sorted_by(|a, b| a.end <= b.start));
                let mut found: Vec<_> = runs.into_iter().flat_map(|r| &strips.order()[r]).collect();
                assert!(found.iter().all(|&&index| points[index as usize].0 == 1));
                let near = |&(group, at): &(u64, Vec2)| group == 1 && at.distance(center) <= radius;
                found.retain(|&&index| near(&points[index as usize]));
                found.sort_unstable();
                found.dedup();
                assert_eq!(found.len(), points.iter().filter(|point| near(point)).count());
            }
        }
    }

    #[test]
    fn strips_cover_a_range_and_keep_groups_apart() {
        let mut rng = fastrand::Rng::with_seed(2);
        let points: Vec<_> = (0..200).map(|_| (rng.u64(..3), scatter(&mut rng, 50.0))).collect();
        let mut strips = Strips::default();
        strips.rebuild(8.0, points.iter().copied());
        assert!(strips.strips_in(17..150).flat_map(|(_, run)| run).eq(17..150));
        for (group, run) in strips.strips_in(0..200) {
            assert!(strips.order()[run].iter().all(|&index| points[index as usize].0 == group));
        }
    }

    #[test]
    fn far_outliers_add_no_candidates() {
        let mut rng = fastrand::Rng::with_seed(3);
        let town: Vec<_> = (0..5000).map(|_| (0, scatter(&mut rng, 500.0))).collect();
        let outliers = [Vec2::X, Vec2::NEG_X, Vec2::Y].map(|direction| (0, direction * 1e5));
        let mut strips = Strips::default();
        let mut candidates = |extra: &[(u64, Vec2)]| {
            strips.rebuild(10.0, town.iter().chain(extra).copied());
            strips.runs_near(0, Vec2::ONE, 10.0).flatten().count()
        };
        let alone = candidates(&[]);
        assert!((1..30).contains(&alone));
        assert_eq!(candidates(&outliers), alone);
    }
}
