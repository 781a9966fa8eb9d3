//! Links: jumps, drops and ladders between points of the mesh.
//!
//! Only the definitions are state. Where their ends lie, and which islands lead to which, is worked
//! out when it is first asked for, and forgotten whenever the ground changes.

use std::sync::{Arc, OnceLock};

use aggro_space::{Aabb, MAX_COORDINATE, PLACING_RANGE, is_in_world};
use glam::{Vec3, Vec3Swizzles};

use super::reach::Reach;
use super::{Change, NavMesh, NavPoint};

const MAX_SECONDS: f32 = 3600.0;

/// No link counts as shorter than this, so that going to and fro is never free.
const MIN_COST: f32 = 0.1;

/// A way between two points that is no walk: a jump, a drop or a ladder.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Link {
    /// The caller's number for it. Give a link the same number on every mesh: one body at a time
    /// crosses the links that share a number.
    pub id: u32,
    /// Where it begins.
    pub from: Vec3,
    /// Where it ends.
    pub to: Vec3,
    /// Whether it also leads back.
    pub two_way: bool,
    /// How long crossing takes. `None` is its length over the body's speed.
    pub seconds: Option<f32>,
}

/// Why a link was refused.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum LinkError {
    /// An end is not finite, or too far out.
    #[error("its end {0} is not within {MAX_COORDINATE} m of the origin")]
    BadPosition(Vec3),
    /// The ends are one point.
    #[error("both of its ends are at {0}")]
    NoLength(Vec3),
    /// The time is not positive, or too long.
    #[error("`seconds` must be above 0 and at most {MAX_SECONDS}, but is {0}")]
    BadSeconds(f32),
    /// An end is far from the mesh.
    #[error("there is no walkable ground within {PLACING_RANGE} m of its end {0}")]
    NoGround(Vec3),
}

impl Link {
    /// A one-way link, crossed at the body's own speed.
    pub fn new(id: u32, from: Vec3, to: Vec3) -> Self {
        Self { id, from, to, two_way: false, seconds: None }
    }

    /// Checks its numbers.
    pub fn check(&self) -> Result<(), LinkError> {
        if let Some(end) = [self.from, self.to].into_iter().find(|&end| !is_in_world(end)) {
            return Err(LinkError::BadPosition(end));
        }
        match self.seconds {
            _ if self.from == self.to => Err(LinkError::NoLength(self.from)),
            Some(time) if !(time > 0.0 && time <= MAX_SECONDS) => Err(LinkError::BadSeconds(time)),
            _ => Ok(()),
        }
    }

    /// The points of `mesh` that it joins: those nearest to its ends, within 2 m.
    pub fn ends_on(&self, mesh: &NavMesh) -> Result<[NavPoint; 2], LinkError> {
        let snap = |end| mesh.nearest(end, PLACING_RANGE).ok_or(LinkError::NoGround(end));
        Ok([snap(self.from)?, snap(self.to)?])
    }
}

/// A link in one direction, on the ground as it now is.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Hop {
    pub link: u32,
    pub entrance: NavPoint,
    pub exit: NavPoint,
    pub seconds: Option<f32>,
}

impl Hop {
    /// The metres that a body could walk in the time of crossing. They are never fewer than it spans
    /// on the ground plane, so that a straight line stays a bound on every path.
    pub fn cost(&self, speed: f32) -> f32 {
        let span = self.exit.position - self.entrance.position;
        let metres = self.seconds.map_or(span.length(), |seconds| seconds * speed);
        metres.max(span.xz().length()).max(MIN_COST)
    }
}

#[derive(Debug)]
struct Snapped {
    /// Two for each link: there, and back. An index stays valid whatever changes.
    hops: Vec<Option<Hop>>,
    /// The polygon of each hop's exit, and the hop's index. Sorted.
    by_exit: Vec<(u32, u32)>,
    reach: Reach,
}

impl Snapped {
    fn new(links: &[Link], mesh: &NavMesh) -> Self {
        let both_ways = |link: &Link| {
            let (ends, Link { id, seconds, .. }) = (link.ends_on(mesh).ok(), *link);
            let hop = |[entrance, exit]: [NavPoint; 2]| Hop { link: id, entrance, exit, seconds };
            [ends.map(hop), ends.filter(|_| link.two_way).map(|[from, to]| hop([to, from]))]
        };
        let hops: Vec<_> = links.iter().flat_map(both_ways).collect();
        let exit = |(hop, index): (&Option<Hop>, u32)| Some((hop.as_ref()?.exit.polygon, index));
        let mut by_exit: Vec<_> = hops.iter().zip(0..).filter_map(exit).collect();
        by_exit.sort_unstable();
        let islands = |hop: &Hop| (mesh.island_of(hop.entrance), mesh.island_of(hop.exit));
        Self { reach: Reach::new(hops.iter().flatten().map(islands)), hops, by_exit }
    }
}

#[derive(Clone, Debug, Default, serde::Serialize, serde::Deserialize)]
pub(super) struct Links {
    list: Vec<Link>,
    #[serde(skip)]
    snapped: OnceLock<Arc<Snapped>>,
}

impl Links {
    pub fn unsnap(&mut self) {
        self.snapped.take();
    }
}

impl PartialEq for Links {
    fn eq(&self, other: &Self) -> bool {
        self.list == other.list
    }
}

impl NavMesh {
    /// Adds a link. It is in use whenever both of its [ends](Link::ends_on) have ground.
    pub fn add_link(&mut self, link: Link) -> Result<(), LinkError> {
        link.check()?;
        self.links.list.push(link);
        let bounds = Aabb { min: link.from - PLACING_RANGE, max: link.from + PLACING_RANGE };
        self.announce(Change { bounds, may_open: true });
        Ok(())
    }

    /// The links, in the order in which they were added.
    #[inline]
    pub fn links(&self) -> &[Link] {
        &self.links.list
    }

    /// Whether a body can get from one island to another, on foot or by links.
    #[inline]
    pub fn leads(&self, from_island: u32, to_island: u32) -> bool {
        from_island == to_island
            || self.snapped().is_some_and(|snapped| snapped.reach.leads(from_island, to_island))
    }

    #[inline]
    pub(crate) fn hop(&self, index: u32) -> Option<Hop> {
        *self.snapped()?.hops.get(index as usize)?
    }

    /// The indices of the hops that end in a polygon.
    #[inline]
    pub(crate) fn hops_into(&self, polygon: u32) -> impl ExactSizeIterator<Item = u32> + '_ {
        let all = self.snapped().map_or(&[][..], |snapped| &snapped.by_exit);
        let rest = &all[all.partition_point(|entry| entry.0 < polygon)..];
        rest[..rest.partition_point(|entry| entry.0 == polygon)].iter().map(|entry| entry.1)
    }

    #[inline]
    fn snapped(&self) -> Option<&Snapped> {
        let Links { list, snapped } = &self.links;
        (!list.is_empty()).then(|| &**snapped.get_or_init(|| Arc::new(Snapped::new(list, self))))
    }
}
