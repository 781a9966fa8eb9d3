//! Why one body sees another, or does not.

use std::fmt;

use aggro_space::{Blocks, Line, LineHit, LineTest};

use crate::bodies::Body;
use crate::cone::{Eye, Fit};

use crate::{MAX_BODY_POINTS, Sight, SightError};

/// What an update would find for one observer and one target, where they stand now.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Explanation {
    /// The observer does not look for this target at all.
    Unfit(Unfit),
    /// The outcome for each of the target's body points.
    Points(Vec<PointReport>),
}

/// Why an observer does not look for a target.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Unfit {
    /// The observer's profile has no view.
    NoView,
    /// The observer is blind.
    Blind,
    /// The two are on different layers.
    OtherLayer,
    /// The two are of one faction, or of allied ones.
    NotHostile,
}

/// The tests of one body point.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct PointReport {
    /// Metres above the target's feet.
    pub height: f32,
    /// From the eye to the point.
    pub line: Line,
    /// The length of the line.
    pub distance: f32,
    /// Degrees between the line and the observer's facing.
    pub angle: f32,
    /// The first test that failed, if any.
    pub outcome: Outcome,
}

/// The first test that a body point failed. For a target that is already seen, the limits are
/// `lose_range` and `lose_fov`.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Outcome {
    /// It passed them all.
    InView,
    /// It is too far away.
    OutOfRange {
        /// The limit, in metres, scaled by the visibility of the target.
        range: f32,
    },
    /// It is too far to the side.
    OutsideCone {
        /// The full angle of the cone, in degrees.
        fov: f32,
    },
    /// A surface is in the way: the nearest, if the [`LineTest`] names it.
    Blocked(Option<LineHit>),
}

impl Explanation {
    /// Whether any body point is in view.
    pub fn is_seen(&self) -> bool {
        self.points().iter().any(|point| point.outcome == Outcome::InView)
    }

    /// The reports of the body points, if they were tested.
    pub fn points(&self) -> &[PointReport] {
        match self {
            Self::Unfit(_) => &[],
            Self::Points(points) => points,
        }
    }
}

/// An observer that looks for a target.
#[derive(Clone, Copy)]
struct Look<'a> {
    observer: &'a Body,
    target: &'a Body,
    eye: &'a Eye,
    heights: &'a [f32],
    is_seen: bool,
}

impl Look<'_> {
    fn aim(&self, height: f32) -> (Line, Fit) {
        let line = self.observer.line_to(self.eye, self.target, height);
        (line, self.eye.fit(line, self.observer.facing, self.target.visibility, || self.is_seen))
    }

    fn lines(self) -> impl Iterator<Item = Line> {
        let aims = self.heights.iter().map(move |&height| self.aim(height));
        aims.filter(|(_, fit)| fit.is_inside()).map(|(line, _)| line)
    }

    fn exposure(self, test: &dyn LineTest) -> f32 {
        let mut lines = [Line::default(); MAX_BODY_POINTS];
        let count = lines.iter_mut().zip(self.lines()).map(|(slot, line)| *slot = line).count();
        let blocked = &mut [false; MAX_BODY_POINTS][..count];
        test.test(&lines[..count], Blocks::SIGHT, blocked);
        blocked.iter().filter(|&&is_blocked| !is_blocked).count() as f32 / self.heights.len() as f32
    }

    fn report(&self, height: f32, test: &dyn LineTest) -> PointReport {
        let (line, fit) = self.aim(height);
        let cone = if self.is_seen { self.eye.keep } else { self.eye.find };
        let outcome = if !fit.in_range {
            Outcome::OutOfRange { range: cone.range * self.target.visibility }
        } else if !fit.in_angle {
            Outcome::OutsideCone { fov: cone.fov }
        } else if is_blocked(line, test) {
            Outcome::Blocked(test.first_hit(line, Blocks::SIGHT))
        } else {
            Outcome::InView
        };
        let (offset, facing) = (line.to - line.from, self.observer.facing);
        let angle = libm::atan2f(facing.cross(offset).length(), facing.dot(offset)).to_degrees();
        PointReport { height, line, distance: offset.length(), angle, outcome }
    }
}

fn is_blocked(line: Line, test: &dyn LineTest) -> bool {
    let mut blocked = [false];
    test.test(&[line], Blocks::SIGHT, &mut blocked);
    blocked[0]
}

impl Sight {
    /// The share of the body points of `target` that `observer` has in view now, from 0 to 1. It is
    /// above 0 exactly if an update would find the target seen.
    pub fn exposure(
        &self,
        observer: u32,
        target: u32,
        lines: &dyn LineTest,
    ) -> Result<f32, SightError> {
        Ok(self.look(observer, target)?.map_or(0.0, |look| look.exposure(lines)))
    }

    /// The lines that [`Self::exposure`] tests, for a caller that tests those of many pairs at once.
    #[doc(hidden)]
    pub fn lines_in_cone(&self, observer: u32, target: u32) -> impl Iterator<Item = Line> {
        self.look(observer, target).into_iter().flatten().flat_map(Look::lines)
    }

    /// Runs an update's tests on one pair, where both stand now, and reports each with its numbers.
    pub fn explain(
        &self,
        observer: u32,
        target: u32,
        lines: &dyn LineTest,
    ) -> Result<Explanation, SightError> {
        Ok(self.look(observer, target)?.map_or_else(Explanation::Unfit, |look| {
            Explanation::Points(look.heights.iter().map(|&at| look.report(at, lines)).collect())
        }))
    }

    fn look(&self, observer: u32, target: u32) -> Result<Result<Look<'_>, Unfit>, SightError> {
        let Self { bodies, profiles, seen, .. } = self;
        let is_seen = seen.contains(observer, target);
        let heights = self.body_points(target);
        let (observer, target) = (bodies.get(observer)?, bodies.get(target)?);
        let (own, other) = (&profiles[observer.profile].def, &profiles[target.profile].def);
        Ok(match observer.eye(profiles) {
            None if own.view.is_none() => Err(Unfit::NoView),
            None => Err(Unfit::Blind),
            _ if observer.layer != target.layer => Err(Unfit::OtherLayer),
            _ if !profiles.factions.are_hostile(own.faction, other.faction) => {
                Err(Unfit::NotHostile)
            }
            Some(eye) => Ok(Look { observer, target, eye, heights, is_seen }),
        })
    }
}

/// A line with the verdict, then an indented line for each body point.
impl fmt::Display for Explanation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let points = match self {
            Self::Unfit(reason) => return write!(f, "not seen: {reason}"),
            Self::Points(points) => points,
        };
        let verdict = if self.is_seen() { "seen" } else { "not seen" };
        let in_view = points.iter().filter(|point| point.outcome == Outcome::InView).count();
        let plural = if points.len() == 1 { "" } else { "s" };
        write!(f, "{verdict}: {in_view} of {} body point{plural} in view", points.len())?;
        points.iter().try_for_each(|point| write!(f, "\n  {point}"))
    }
}

impl fmt::Display for Unfit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::NoView => "the observer has no sight",
            Self::Blind => "the observer is blind or dead",
            Self::OtherLayer => "the two are on different layers",
            Self::NotHostile => "the two are not enemies",
        })
    }
}

impl fmt::Display for PointReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { height, distance, angle, .. } = *self;
        write!(f, "at height {height:.2}: ")?;
        match &self.outcome {
            Outcome::InView => write!(f, "in view, {distance:.1} m away, {angle:.0}° off centre"),
            Outcome::OutOfRange { range } => {
                write!(f, "{distance:.*} m away, range {range}", decimals(distance, *range))
            }
            Outcome::OutsideCone { fov } => {
                let (limit, decimals) = (fov / 2.0, decimals(angle, fov / 2.0));
                write!(f, "{angle:.decimals$}° off centre, beyond {limit}° (fov {fov})")
            }
            Outcome::Blocked(None) => write!(f, "blocked"),
            Outcome::Blocked(Some(LineHit { distance, name })) if name.is_empty() => {
                write!(f, "blocked at {distance:.1} m")
            }
            Outcome::Blocked(Some(LineHit { distance, name })) => {
                write!(f, "blocked by `{name}` at {distance:.1} m")
            }
        }
    }
}

/// Enough decimals to show that `value` is above `limit`.
fn decimals(value: f32, limit: f32) -> usize {
    [0.06, 6e-3, 6e-4, 6e-5, 6e-6].iter().take_while(|&&gap| value - limit < gap).count() + 1
}
