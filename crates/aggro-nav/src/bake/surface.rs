//! A triangle as the bake sees it, and stretches of lines across triangles.

use glam::{DVec2, DVec3, Vec3Swizzles};

use super::tiles::Source;
use crate::mesh::{Rect, clip};

/// A stretch of a line, as shares of the way from its start to its end.
#[derive(Clone, Copy, Debug)]
pub(super) struct Span {
    pub from: f64,
    pub to: f64,
}

impl Span {
    pub const WHOLE: Self = Self { from: 0.0, to: 1.0 };
    pub const EMPTY: Self = Self { from: f64::INFINITY, to: f64::NEG_INFINITY };

    #[inline]
    pub fn is_empty(self) -> bool {
        self.from >= self.to
    }

    #[inline]
    pub fn and(self, other: Self) -> Self {
        Self { from: self.from.max(other.from), to: self.to.min(other.to) }
    }

    /// The part on which a linear function, given by its values at 0 and 1, is not negative.
    #[inline]
    pub fn above_zero(self, values: DVec2) -> Self {
        match (values.x >= 0.0, values.y >= 0.0) {
            (true, true) => self,
            (false, false) => Self::EMPTY,
            (true, false) => Self { to: self.to.min(values.x / (values.x - values.y)), ..self },
            (false, true) => Self { from: self.from.max(values.x / (values.x - values.y)), ..self },
        }
    }

    /// The part on which such a function lies from `low` to `high`.
    #[inline]
    pub fn between(self, values: DVec2, low: f64, high: f64) -> Self {
        self.above_zero(values - low).above_zero(high - values)
    }

    #[inline]
    pub fn of(self, [start, end]: [DVec2; 2]) -> [DVec2; 2] {
        [self.from, self.to].map(|share| start + (end - start) * share)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Kind {
    Ground,
    /// Ground that the bake has laid over a crack. It has no edges and stops nobody.
    Lid,
    /// Too steep, facing down, or of a part that is not walkable.
    Cover,
    /// So steep that it covers nothing.
    Upright,
}

pub(super) struct Surface {
    /// Wound as polygons are. Those of an upright surface are in no particular order.
    pub corners: [DVec3; 3],
    gradient: DVec2,
    pub kind: Kind,
    /// It fills the space from `bottom`, if that is lower than itself.
    pub bottom: f64,
    pub low: f64,
    pub high: f64,
    /// Whether a body steps over it where it is low enough.
    pub walkable: bool,
    pub faces_up: bool,
    /// Whether each edge lacks a like surface that goes on beyond it.
    pub is_rim: [bool; 3],
}

impl Surface {
    pub fn new(source: &Source) -> Self {
        let [a, b, c] = source.corners.map(|corner| corner.as_dvec3());
        let normal = (b - a).cross(c - a);
        let kind = match source.is_ground {
            true => Kind::Ground,
            false if normal.y * normal.y <= 1e-8 * normal.length_squared() => Kind::Upright,
            false => Kind::Cover,
        };
        let bottom = f64::from(source.bottom);
        Self {
            corners: if normal.y > 0.0 { [a, c, b] } else { [a, b, c] },
            gradient: if kind == Kind::Upright { DVec2::ZERO } else { -normal.xz() / normal.y },
            kind,
            bottom,
            low: a.min(b).min(c).y.min(bottom),
            high: a.max(b).max(c).y,
            walkable: source.walkable,
            faces_up: normal.y > 0.0,
            is_rim: [true; 3],
        }
    }

    /// The two triangles of a level strip outward of an edge, unless rounding leaves nothing of them.
    pub fn lids([a, b]: [DVec3; 2], width: f64) -> impl Iterator<Item = Self> {
        let out = (b - a).cross(DVec3::NEG_Y).normalize_or_zero() * width;
        [[a, b, b + out], [a, b + out, a + out]].into_iter().filter_map(|corners| {
            let corners = corners.map(|corner| corner.as_vec3());
            let source = Source { corners, bottom: f32::INFINITY, walkable: true, is_ground: true };
            Some(Self { kind: Kind::Lid, ..Self::new(&source) }).filter(|lid| lid.faces_up)
        })
    }

    #[inline]
    pub fn is_ground(&self) -> bool {
        matches!(self.kind, Kind::Ground | Kind::Lid)
    }

    #[inline]
    pub fn is_solid(&self) -> bool {
        self.bottom.is_finite()
    }

    pub fn rect(&self) -> Rect {
        Rect::around(self.corners.map(|corner| corner.xz()))
    }

    #[inline]
    pub fn edge(&self, index: usize) -> [DVec3; 2] {
        [self.corners[index], self.corners[(index + 1) % 3]]
    }

    /// The height of its plane.
    #[inline]
    pub fn height(&self, at: DVec2) -> f64 {
        self.corners[0].y + self.gradient.dot(at - self.corners[0].xz())
    }

    /// The height of its plane at both ends of a line.
    #[inline]
    pub fn heights(&self, line: [DVec2; 2]) -> DVec2 {
        line.map(|at| self.height(at)).into()
    }

    /// How far `point` is above its plane.
    #[inline]
    pub fn depth_under(&self, point: DVec3) -> f64 {
        point.y - self.height(point.xz())
    }

    /// Positive on the inner side of an edge, in proportion to the distance and the edge's length.
    #[inline]
    pub fn inside(&self, edge: usize, at: DVec2) -> f64 {
        let [a, b] = self.edge(edge);
        (b.xz() - a.xz()).perp_dot(at - a.xz())
    }

    /// The stretch of a line that is over it, or within about `slack` of that.
    #[inline]
    pub fn span(&self, line: [DVec2; 2], slack: f64) -> Span {
        (0..3).fold(Span::WHOLE, |span, edge| {
            let [a, b] = self.edge(edge);
            let slack = slack * (b - a).xz().abs().max_element();
            span.above_zero(DVec2::from(line.map(|at| self.inside(edge, at))) + slack)
        })
    }

    /// Sets `outline` to the part of `other` that is over or under it. False if that has no area.
    pub fn overlap(&self, other: &Self, outline: &mut Vec<DVec3>) -> bool {
        let parts = |a: &Self, b: &Self| {
            (0..3).any(|edge| b.corners.iter().all(|corner| a.inside(edge, corner.xz()) <= 1e-9))
        };
        if parts(self, other) || parts(other, self) {
            return false;
        }
        outline.clear();
        outline.extend(other.corners);
        (0..3).for_each(|edge| clip(outline, |point| self.inside(edge, point.xz())));
        true
    }
}

/// The rectangle round some points, as seen from above.
pub(super) fn footprint(points: &[DVec3]) -> Rect {
    Rect::around(points.iter().map(|point| point.xz()))
}
