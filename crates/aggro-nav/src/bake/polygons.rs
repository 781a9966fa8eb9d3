//! Fills the faces of a floor that are ground with convex polygons.

use std::cmp::Reverse;

use glam::DVec2;
use i_triangle::advanced::delaunay::IntDelaunay;
use i_triangle::geom::triangle::IntTriangle;
use i_triangle::int::triangulatable::IntTriangulatable;

use super::floors::Floor;
use super::outline::{self, vector};
use super::patch::Patch;
use super::probe::Probe;
use super::surface::{Kind, Surface};
use crate::mesh::{Rect, Relief, Sheet};

/// More corners make fewer polygons, but each takes longer to cross.
const MAX_CORNERS: usize = 8;

pub(super) fn sheet(patch: &Patch, floor: &Floor) -> Option<Sheet> {
    let body = &patch.body;
    let (mut vertices, mut polygons) = (Vec::new(), Vec::new());
    for face in outline::faces(floor, body) {
        let mesh = face.triangulate().into_delaunay();
        if is_ground(patch, floor, &mesh) {
            merge(&mesh, vertices.len() as u32, &mut polygons);
            vertices.extend(mesh.points.iter().map(|&point| (vector(point) * body.unit).as_vec2()));
        }
    }
    if polygons.is_empty() {
        return None;
    }
    let bounds = Rect::around(vertices.iter().map(|vertex| vertex.as_dvec2()));
    Some(Sheet { vertices, polygons, relief: relief(patch, floor, bounds) })
}

fn relief(patch: &Patch, floor: &Floor, bounds: Rect) -> Relief {
    let body = &patch.body;
    let is_near = |&id: &u32| patch.rects[id as usize].grown(body.crack).touches(bounds);
    let grounds = floor.grounds.iter().copied().filter(is_near).map(|id| patch.surface(id));
    let lowest = grounds.clone().fold(f64::INFINITY, |lowest, ground| lowest.min(ground.low));
    // A hairline crack gets no lid from `ledges`, yet a body must not sink to what lies under it.
    let raised = grounds.clone().filter(|g| g.kind == Kind::Ground && g.high > lowest + body.climb);
    let rims = raised.flat_map(|g| (0..3).filter(|&edge| g.is_rim[edge]).map(|edge| g.edge(edge)));
    let lids = rims.flat_map(|rim| Surface::lids(rim, body.offset)).map(|lid| lid.corners);
    let triangles = grounds.map(|ground| ground.corners).chain(lids);
    Relief::new(triangles.map(|corners| corners.map(|c| c.as_vec3())), bounds, 2.0 * body.crack)
}

/// The largest triangles of a face vote, since a single point might fall into a pinhole.
fn is_ground(patch: &Patch, floor: &Floor, face: &IntDelaunay<i32>) -> bool {
    let ballot = |triangle: &IntTriangle<i32>| {
        let [a, b, c] = triangle.vertices.map(|vertex| vector(vertex.point) * patch.body.unit);
        ((b - a).perp_dot(c - a), a * 0.31 + b * 0.33 + c * 0.36)
    };
    let mut ballots: Vec<(f64, DVec2)> = face.triangles.iter().map(ballot).collect();
    ballots.sort_by(|a, b| b.0.total_cmp(&a.0));
    let mut probe = Probe::new(patch);
    let votes = ballots.iter().take(5).map(|&(area, at)| {
        if probe.standing_at(at, &floor.grounds).is_empty() { -area } else { area }
    });
    votes.sum::<f64>() > 0.0
}

/// Removes edges between triangles, longest first, while the polygons stay convex.
///
/// Side `3 * t + i` runs from corner `i` of triangle `t` to its next corner.
fn merge(mesh: &IntDelaunay<i32>, base: u32, polygons: &mut Vec<Vec<u32>>) {
    let sides = 3 * mesh.triangles.len();
    let start = |side: usize| mesh.triangles[side / 3].vertices[side % 3];
    let turned = |by: usize| (0..sides).map(move |side| side / 3 * 3 + (side + by) % 3);
    let (mut next, mut previous): (Vec<_>, Vec<_>) = (turned(1).collect(), turned(2).collect());
    let twin = |side: usize| {
        let beyond = mesh.triangles[side / 3].neighbors[(side + 2) % 3];
        let opposite = mesh.triangles.get(beyond)?.opposite(side / 3);
        Some([side, 3 * beyond + (opposite + 1) % 3]).filter(|[side, twin]| side < twin)
    };
    let mut inner: Vec<[usize; 2]> = (0..sides).filter_map(twin).collect();
    inner.sort_by_key(|&[a, b]| Reverse(start(a).point.sqr_distance(start(b).point)));
    let mut is_done = vec![false; sides];
    for [a, b] in inner {
        let stays_convex = |side: usize, twin: usize| {
            let [p, q, r] =
                [previous[side], side, next[next[twin]]].map(|s| vector(start(s).point));
            (q - p).perp_dot(r - q) >= 0.0
        };
        let corners = || ring(&next, a).count() + ring(&next, b).count() - 2;
        if stays_convex(a, b) && stays_convex(b, a) && corners() <= MAX_CORNERS {
            for (side, twin) in [(a, b), (b, a)] {
                let (before, after) = (previous[side], next[twin]);
                (next[before], previous[after], is_done[side]) = (after, before, true);
            }
        }
    }
    for first in 0..sides {
        if !is_done[first] {
            ring(&next, first).for_each(|side| is_done[side] = true);
            polygons.push(ring(&next, first).map(|side| base + start(side).index as u32).collect());
        }
    }
}

/// The sides of the polygon that has the side `first`.
fn ring(next: &[usize], first: usize) -> impl Iterator<Item = usize> {
    std::iter::successors(Some(first), move |&side| Some(next[side]).filter(|&side| side != first))
}
