//! Bodies as columns, sorted for range queries.

use aggro_space::{MAX_BODIES, Strips};
use glam::Vec2;

use crate::bodies::{Body, State};
use crate::watch::Circles;

/// The rows that are tested at once. Event order depends on it, so it is the same on every machine.
pub(crate) const LANES: usize = 8;

/// A body's id, and which part of its change a row stands for.
///
/// A body that takes a step has one row, with both positions. Any other change has a row that
/// departs from the old state and one that arrives in the new, each with NaN at its other end.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Entry(u32);

impl Entry {
    pub const RESTS: u32 = 0;
    pub const STEPS: u32 = MAX_BODIES;
    pub const DEPARTS: u32 = MAX_BODIES << 1;
    pub const ARRIVES: u32 = MAX_BODIES << 2;
    /// The body both departs and arrives, so a pair may be reported twice.
    pub const SPLIT: u32 = MAX_BODIES << 3;

    #[inline]
    pub fn new(id: u32, flags: u32) -> Self {
        Self(id | flags)
    }

    #[inline]
    pub fn id(self) -> u32 {
        self.0 % MAX_BODIES
    }

    #[inline]
    pub fn has(self, flag: u32) -> bool {
        self.0 & flag != 0
    }

    /// The state by which the row is sorted.
    #[inline]
    fn state(self, body: &Body) -> &State {
        if self.has(Self::DEPARTS) { &body.then } else { &body.now }
    }

    #[inline]
    fn row(self, body: &Body) -> Row {
        let State { position, watch, .. } = *self.state(body);
        let (from, to) = match self.0 & (Self::STEPS | Self::DEPARTS | Self::ARRIVES) {
            Self::STEPS => (body.then.position, position),
            Self::DEPARTS => (position, Vec2::NAN),
            Self::ARRIVES => (Vec2::NAN, position),
            _ => (position, position),
        };
        Row { entry: self, from, to, circles: watch.circles() }
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Row {
    pub entry: Entry,
    pub from: Vec2,
    pub to: Vec2,
    pub circles: Circles,
}

/// What the rows of a shelf have in common.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Summary {
    pub longest_range: f32,
    /// Whether any row has a band between its circles.
    pub has_band: bool,
    /// The circles of every row, if they all have the same.
    pub shared_circles: Option<Circles>,
}

#[derive(Debug, Default, educe::Educe)]
#[educe(Clone)]
pub(crate) struct Shelf {
    pub strips: Strips,
    pub entries: Vec<Entry>,
    /// From X and Z, to X and Z, inner and outer circle, each with [`LANES`] spare rows at its end.
    columns: [Vec<f32>; 6],
    /// The rows that have not been struck out.
    pub live: usize,
    pub summary: Summary,
    /// The longest way that a row goes in this update.
    pub longest_step: f32,
    /// The farthest that a row can have gone from where it was sorted.
    pub drift: f32,
}

impl Shelf {
    pub fn rebuild(&mut self, entries: &[Entry], bodies: &[Body], strip_width: f32) {
        let body = |entry: Entry| &bodies[entry.id() as usize];
        let states = entries.iter().map(|&entry| entry.state(body(entry)));
        self.strips.rebuild(strip_width, states.map(|at| (at.layer.into(), at.position)));
        self.live = entries.len();
        self.entries.clear();
        self.entries.extend(self.strips.order().iter().map(|&index| entries[index as usize]));
        let [from_x, from_z, to_x, to_z, inner, outer] = self.columns.each_mut().map(|column| {
            column.resize(entries.len() + LANES, 0.0);
            &mut column[..entries.len()]
        });
        for (index, &entry) in self.entries[..entries.len()].iter().enumerate() {
            let Row { from, to, circles, .. } = entry.row(body(entry));
            (from_x[index], from_z[index], to_x[index], to_z[index]) = (from.x, from.y, to.x, to.y);
            (inner[index], outer[index]) = (circles.inner, circles.outer);
        }
        (self.summary, self.longest_step, self.drift) =
            (self.summarise(), self.measure_step(), 0.0);
    }

    fn summarise(&self) -> Summary {
        let [.., inner, outer] = self.columns();
        let first = Circles { inner: inner[0], outer: outer[0] };
        let rows = || inner.iter().zip(outer).take(self.live);
        let differs = rows().fold(false, |any, (&inner, &outer)| {
            any | (inner != first.inner) | (outer != first.outer)
        });
        Summary {
            longest_range: root_of_largest(rows().map(|(_, &outer)| outer)),
            has_band: rows().fold(false, |any, (inner, outer)| any | (inner != outer)),
            shared_circles: (!differs).then_some(first),
        }
    }

    fn measure_step(&self) -> f32 {
        let [from_x, from_z, to_x, to_z] = self.ends();
        let steps = from_x.iter().zip(to_x).zip(from_z.iter().zip(to_z));
        root_of_largest(steps.map(|((a, b), (c, d))| (b - a) * (b - a) + (d - c) * (d - c)))
    }

    /// Moves each row on by at most `longest_step`, keeping the order.
    pub fn step_to(&mut self, positions: &[Vec2], longest_step: f32) {
        let [from_x, from_z, to_x, to_z, ..] = &mut self.columns;
        std::mem::swap(from_x, to_x);
        std::mem::swap(from_z, to_z);
        for ((x, z), position) in to_x.iter_mut().zip(to_z).zip(positions) {
            (*x, *z) = (position.x, position.y);
        }
        (self.longest_step, self.drift) = (longest_step, (self.drift + longest_step).next_up());
    }

    /// From X and Z, and to X and Z, without the spare rows.
    #[inline(always)]
    pub fn ends(&self) -> [&[f32]; 4] {
        let ([a, b, c, d, ..], len) = (&self.columns, self.entries.len());
        [&a[..len], &b[..len], &c[..len], &d[..len]]
    }

    /// The columns, all of one length so that one bounds check serves them all.
    #[inline(always)]
    pub fn columns(&self) -> [&[f32]; 6] {
        let ([a, b, c, d, e, f], len) = (&self.columns, self.entries.len() + LANES);
        [&a[..len], &b[..len], &c[..len], &d[..len], &e[..len], &f[..len]]
    }

    /// A function from an index to its row.
    #[inline(always)]
    pub fn rows(&self) -> impl Fn(usize) -> Row {
        let (entries, columns) = (&self.entries[..], self.columns());
        let shared = self.summary.shared_circles;
        #[inline(always)]
        move |index| {
            let [from_x, from_z, to_x, to_z, inner, outer] = columns;
            Row {
                entry: entries[index],
                from: Vec2::new(from_x[index], from_z[index]),
                to: Vec2::new(to_x[index], to_z[index]),
                circles: shared
                    .unwrap_or_else(|| Circles { inner: inner[index], outer: outer[index] }),
            }
        }
    }

    /// Puts a row outside every circle.
    pub fn strike_out(&mut self, index: usize) {
        let [from_x, _, to_x, ..] = &mut self.columns;
        (from_x[index], to_x[index]) = (f32::NAN, f32::NAN);
        self.live -= 1;
    }

    /// Empties the shelf, and yields the ids that were not struck out.
    pub fn drain(&mut self) -> impl Iterator<Item = u32> {
        self.live = 0;
        let rows = self.entries.drain(..).zip(&self.columns[0]);
        rows.filter(|(_, x)| !x.is_nan()).map(|(entry, _)| entry.id())
    }

    /// The rows that ended the last update within `radius` of `center`, and some beyond.
    pub fn rows_near(&self, center: State, radius: f32) -> impl Iterator<Item = Row> {
        let runs = self.strips.runs_near(center.layer.into(), center.position, radius + self.drift);
        runs.flatten().map(self.rows())
    }
}

/// The [`LANES`] rows of a column from `first` on.
#[inline(always)]
pub(crate) fn window(column: &[f32], first: usize) -> &[f32; LANES] {
    column[first..first + LANES].try_into().expect("the slice has that length")
}

/// A little more than the root of the largest of `squares`, to cover rounding. NaN counts as zero.
#[inline]
pub(crate) fn root_of_largest(squares: impl Iterator<Item = f32>) -> f32 {
    // Positive floats sort like their bits, and integer maxima vectorise.
    let bits = squares.map(|square| if square > 0.0 { square.to_bits().cast_signed() } else { 0 });
    f32::from_bits(bits.fold(0, i32::max).cast_unsigned()).sqrt() * 1.0001
}
