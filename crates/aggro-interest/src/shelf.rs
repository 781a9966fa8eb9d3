//! Bodies as columns, sorted for range queries.

use aggro_space::{MAX_BODIES, Strips};
use glam::Vec2;

use crate::Watch;
use crate::bodies::{Body, State};

/// The rows that are tested at once. Event order depends on it, so it is the same on every machine.
pub(crate) const LANES: usize = 16;

/// A body's id, and which part of its change a row stands for.
///
/// A body that takes a step has one row, with both positions. Any other change has a row that
/// departs from the old state and one that arrives in the new, each with NaN at its other end.
#[derive(Clone, Copy, Debug, Default)]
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
        Row { entry: self, from, to, watch }
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Row {
    pub entry: Entry,
    pub from: Vec2,
    pub to: Vec2,
    pub watch: Watch,
}

/// What the rows of a shelf have in common.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Summary {
    pub longest_step: f32,
    pub longest_range: f32,
    /// Whether any row has a band between its circles.
    pub has_band: bool,
    /// The watch of every row, if they all have the same.
    pub shared_watch: Option<Watch>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Shelf {
    pub strips: Strips,
    pub entries: Vec<Entry>,
    /// From X and Z, to X and Z, range and leave range, each with [`LANES`] spare rows at its end.
    columns: [Vec<f32>; 6],
    /// The rows that have not been struck out.
    pub live: usize,
    pub summary: Summary,
}

impl Shelf {
    pub fn rebuild(&mut self, entries: &[Entry], bodies: &[Body], strip_width: f32) {
        let body = |entry: Entry| &bodies[entry.id() as usize];
        let states = entries.iter().map(|&entry| entry.state(body(entry)));
        self.strips.rebuild(strip_width, states.map(|at| (at.layer.into(), at.position)));
        self.live = entries.len();
        self.entries.clear();
        self.entries.extend(self.strips.order().iter().map(|&index| entries[index as usize]));
        let [from_x, from_z, to_x, to_z, range, leave_range] =
            self.columns.each_mut().map(|column| {
                column.resize(entries.len() + LANES, 0.0);
                &mut column[..entries.len()]
            });
        for (index, &entry) in self.entries[..entries.len()].iter().enumerate() {
            let Row { from, to, watch, .. } = entry.row(body(entry));
            (from_x[index], from_z[index], to_x[index], to_z[index]) = (from.x, from.y, to.x, to.y);
            (range[index], leave_range[index]) = (watch.range, watch.leave_range);
        }
        self.summary = self.summarise();
    }

    fn summarise(&self) -> Summary {
        let [from_x, from_z, to_x, to_z, range, leave_range] =
            self.columns.each_ref().map(|column| &column[..self.live]);
        let first = self.row(0).watch;
        // Floats that are not negative sort like their bits, and integer maxima vectorise.
        let bits = |value: f32| if value > 0.0 { value.to_bits().cast_signed() } else { 0 };
        let (mut step, mut longest, mut has_band, mut differs) = (0, 0, false, false);
        for i in 0..self.live {
            let (x, z) = (to_x[i] - from_x[i], to_z[i] - from_z[i]);
            step = step.max(bits(x * x + z * z));
            longest = longest.max(bits(leave_range[i]));
            has_band |= range[i] != leave_range[i];
            differs |= (range[i] != first.range) | (leave_range[i] != first.leave_range);
        }
        Summary {
            longest_step: f32::from_bits(step.cast_unsigned()).sqrt(),
            longest_range: f32::from_bits(longest.cast_unsigned()),
            has_band,
            shared_watch: (!differs).then_some(first),
        }
    }

    /// The columns, all of one length so that one bounds check serves them all.
    #[inline(always)]
    pub fn columns(&self) -> [&[f32]; 6] {
        let ([a, b, c, d, e, f], len) = (&self.columns, self.entries.len() + LANES);
        [&a[..len], &b[..len], &c[..len], &d[..len], &e[..len], &f[..len]]
    }

    #[inline(always)]
    pub fn row(&self, index: usize) -> Row {
        let [from_x, from_z, to_x, to_z, range, leave_range] = self.columns();
        Row {
            entry: self.entries.get(index).copied().unwrap_or_default(),
            from: Vec2::new(from_x[index], from_z[index]),
            to: Vec2::new(to_x[index], to_z[index]),
            watch: Watch { range: range[index], leave_range: leave_range[index] },
        }
    }

    /// Puts a row outside every circle.
    pub fn strike_out(&mut self, index: usize) {
        let [from_x, _, to_x, ..] = &mut self.columns;
        (from_x[index], to_x[index]) = (f32::NAN, f32::NAN);
        self.live -= 1;
    }

    /// Moves the entries that are not struck out to `entries`.
    pub fn empty_into(&mut self, entries: &mut Vec<Entry>) {
        let rows = self.entries.drain(..).zip(&self.columns[0]);
        entries.extend(rows.filter(|(_, x)| !x.is_nan()).map(|(entry, _)| entry));
        self.live = 0;
    }

    /// The rows that ended the last update within `radius` of `center`, and some beyond.
    pub fn rows_near(&self, center: State, radius: f32) -> impl Iterator<Item = Row> {
        let runs = self.strips.runs_near(center.layer.into(), center.position, radius);
        runs.flatten().map(|index| self.row(index))
    }
}
