//! Rectangles and convex outlines on the ground plane, where a point is (x, z).

use glam::DVec2;

/// A rectangle along the axes. It includes its boundary.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub(crate) struct Rect {
    pub min: DVec2,
    pub max: DVec2,
}

impl Rect {
    pub const EMPTY: Self = Self { min: DVec2::INFINITY, max: DVec2::NEG_INFINITY };

    #[inline]
    pub fn around(points: impl IntoIterator<Item = DVec2>) -> Self {
        points.into_iter().fold(Self::EMPTY, |rect, at| rect.union(Self { min: at, max: at }))
    }

    #[inline]
    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    #[inline]
    pub fn intersection(self, other: Self) -> Self {
        Self { min: self.min.max(other.min), max: self.max.min(other.max) }
    }

    #[inline]
    pub fn touches(self, other: Self) -> bool {
        (self.min.cmple(other.max) & other.min.cmple(self.max)).all()
    }

    #[inline]
    pub fn grown(self, margin: f64) -> Self {
        Self { min: self.min - margin, max: self.max + margin }
    }

    #[inline]
    pub fn size(self) -> DVec2 {
        self.max - self.min
    }

    /// The smallest rectangle round this one with its sides on multiples of `unit`.
    pub fn rounded_out(self, unit: f64) -> Self {
        Self { min: (self.min / unit).floor() * unit, max: (self.max / unit).ceil() * unit }
    }

    /// The parts below and above `at` along `axis`.
    pub fn cut(self, axis: usize, at: f64) -> [Self; 2] {
        let mut parts = [self; 2];
        (parts[0].max[axis], parts[1].min[axis]) = (at, at);
        parts
    }

    /// Cuts the longer side in the middle, at a multiple of `unit`.
    pub fn halves(self, unit: f64) -> [Self; 2] {
        let axis = self.size().max_position();
        self.cut(axis, (self.min[axis].midpoint(self.max[axis]) / unit).round() * unit)
    }

    /// Cuts a convex outline down to the part inside.
    pub fn clip(self, outline: &mut Vec<DVec2>) {
        for axis in 0..2 {
            clip(outline, |point| point[axis] - self.min[axis]);
            clip(outline, |point| self.max[axis] - point[axis]);
        }
    }
}

/// Cuts a convex outline down to where the linear function `inside` is not negative.
#[inline]
pub(crate) fn clip<P>(outline: &mut Vec<P>, inside: impl Fn(P) -> f64)
where
    P: Copy + std::ops::Add<Output = P> + std::ops::Mul<f64, Output = P>,
{
    if outline.iter().all(|&point| inside(point) >= 0.0) {
        return;
    }
    let count = outline.len();
    let mut last = (outline[count - 1], inside(outline[count - 1]));
    for index in 0..count {
        let (point, depth) = (outline[index], inside(outline[index]));
        if depth * last.1 < 0.0 {
            let share = last.1 / (last.1 - depth);
            outline.push(last.0 * (1.0 - share) + point * share);
        }
        if depth >= 0.0 {
            outline.push(point);
        }
        last = (point, depth);
    }
    outline.drain(..count);
}

/// The area of an outline: positive if it winds as the polygons of a mesh do.
pub(crate) fn area(outline: &[DVec2]) -> f64 {
    let fan = outline.windows(2).map(|pair| (pair[0] - outline[0]).perp_dot(pair[1] - outline[0]));
    fan.sum::<f64>() / 2.0
}
