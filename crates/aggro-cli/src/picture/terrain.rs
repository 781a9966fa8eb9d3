//! The level as a relief map.
//!
//! Triangles are cut into bands of height, and the bands are painted from the lowest up, each with
//! a tint and a small shadow. That sorts out floors over floors with no depth buffer, and a band is
//! one path, so no seams show between its triangles. As in a floor plan, the level is cut off at
//! head height above the highest body: roofs do not hide the action, and walls that are cut stand
//! out.

use std::collections::BTreeSet;

use aggro::{Blocks, Level, Vec3};
use glam::Vec3Swizzles;

use super::canvas::Canvas;

const HEAD_ROOM: f32 = 1.9;
const MOST_BANDS: f32 = 40.0;
const LOW_GROUND: Vec3 = Vec3::new(34.0, 42.0, 56.0);
const HIGH_GROUND: Vec3 = Vec3::new(84.0, 98.0, 121.0);
const CUT_WALL: &str = "#8f9cb3";
const OVERHEAD: &str = "#727f96";

#[derive(Clone, Default)]
struct Band {
    ground: String,
    /// The upper edges of the walls that end in this band.
    edges: BTreeSet<String>,
}

struct Relief {
    bottom: f32,
    step: f32,
    /// The last one is the cut.
    bands: Vec<Band>,
    /// Ground above the cut. It shows only where there is nothing below it, as on a hill.
    overhead: String,
    /// The edges of what can be seen or walked through.
    ghosts: BTreeSet<String>,
}

pub fn draw(canvas: &mut Canvas, level: &Level, places: &[Vec3]) {
    let Some(bounds) = level.geometry().bounds() else { return };
    let highest = places.iter().map(|place| place.y).reduce(f32::max).unwrap_or(bounds.max.y);
    let mut relief =
        Relief::new(bounds.min.y, highest.clamp(bounds.min.y, bounds.max.y) + HEAD_ROOM);
    for geometry in
        [level.geometry()].into_iter().chain(level.obstacles().map(|(_, placed)| placed))
    {
        for part in geometry.parts() {
            let is_open = part.def.door && level.is_door_open(&part.def.name).unwrap_or(false);
            let is_ghost = is_open
                || ![Blocks::SIGHT, Blocks::MOVE].iter().all(|&it| part.def.blocks.intersects(it));
            let triangles = part.triangles.clone().map(|index| geometry.corners(index));
            for corners in triangles.filter(|corners| canvas.shows(corners)) {
                relief.add(canvas, corners, part.solid.map(|solid| solid.min.y), is_ghost);
            }
        }
    }
    relief.paint(canvas);
}

impl Relief {
    fn new(lowest: f32, cut: f32) -> Self {
        // Floors are mostly at round heights, which this keeps clear of the borders of the bands.
        let bottom = lowest - 0.0731;
        let count = ((cut - bottom) / 0.3).ceil().clamp(1.0, MOST_BANDS);
        let bands = vec![Band::default(); count as usize + 1];
        Self {
            bottom,
            step: (cut - bottom) / count,
            bands,
            overhead: String::new(),
            ghosts: BTreeSet::new(),
        }
    }

    fn band_of(&self, height: f32) -> usize {
        (((height - self.bottom) / self.step) as usize).min(self.bands.len() - 1)
    }

    fn floor_of(&self, band: usize) -> f32 {
        self.bottom + self.step * band as f32
    }

    /// `solid_from` is the height of the underside, if the triangle belongs to a box.
    fn add(
        &mut self,
        canvas: &Canvas,
        corners: [Vec3; 3],
        solid_from: Option<f32>,
        is_ghost: bool,
    ) {
        let [a, b, c] = corners;
        let upward = (b - a).cross(c - a).normalize_or_zero().y;
        let heights = Vec3::new(a.y, b.y, c.y);
        let (first, last) =
            (self.band_of(heights.min_element()), self.band_of(heights.max_element()));
        let cut = self.bands.len() - 1;
        if upward.abs() < 0.2 && first < cut {
            let edge = upper_edge(canvas, &clip(&corners, self.floor_of(cut), -1.0));
            if is_ghost { &mut self.ghosts } else { &mut self.bands[last].edges }.extend(edge);
        }
        if upward < 0.01 || is_ghost {
            return;
        }
        for band in first..=last {
            let piece = clip(&corners, self.floor_of(band), 1.0);
            if band < cut {
                let piece = clip(&piece, self.floor_of(band + 1), -1.0);
                self.bands[band].ground += &canvas.line(piece);
            } else if solid_from.is_some_and(|underside| underside < self.floor_of(cut)) {
                self.bands[cut].ground += &canvas.line(piece);
            } else {
                self.overhead += &canvas.line(piece);
            }
        }
    }

    fn paint(self, canvas: &mut Canvas) {
        canvas.path(&self.overhead, format_args!(r#"fill="{OVERHEAD}""#));
        let cut = self.bands.len() - 1;
        let lowest = self.bands.iter().position(|band| !band.ground.is_empty()).unwrap_or(0);
        let shadow = (canvas.pixels_per_metre * 0.12).clamp(1.0, 3.0);
        for (index, Band { ground, edges }) in self.bands.into_iter().enumerate() {
            let share = index.saturating_sub(lowest) as f32 / (cut - lowest).max(1) as f32;
            let (fill, edge, width, shadow) = if index == cut {
                (CUT_WALL.to_owned(), CUT_WALL.to_owned(), 1.6, shadow * 1.8)
            } else {
                (tint(share.powf(0.8)), tint(share + 0.6), 0.9, shadow)
            };
            if !ground.is_empty() {
                canvas.add(format_args!(
                    r##"<defs><path id="band{index}" d="{ground}"/></defs>
<use href="#band{index}" x="{shadow:.1}" y="{shadow:.1}" fill="#000" fill-opacity=".22"/>
<use href="#band{index}" fill="{fill}"/>"##
                ));
            }
            let style = format!(r#"fill="none" stroke="{edge}" stroke-width="{width}""#);
            canvas.path(&String::from_iter(edges), style);
        }
        let style = r##"fill="none" stroke="#8fd0e8" stroke-opacity=".7" stroke-dasharray="4 3""##;
        canvas.path(&String::from_iter(self.ghosts), style);
    }
}

fn tint(share: f32) -> String {
    let [red, green, blue] =
        LOW_GROUND.lerp(HIGH_GROUND, share).to_array().map(|value| value as u8);
    format!("#{red:02x}{green:02x}{blue:02x}")
}

/// A wall as seen from above: the line between its two corners that are farthest apart.
fn upper_edge(canvas: &Canvas, wall: &[Vec3]) -> Option<String> {
    let length = |[a, b]: &[Vec3; 2]| a.xz().distance(b.xz());
    let pairs = wall.iter().flat_map(|&a| wall.iter().map(move |&b| [a, b]));
    let longest = pairs
        .filter(|[a, b]| (a.x, a.z) < (b.x, b.z))
        .max_by(|a, b| length(a).total_cmp(&length(b)))?;
    (length(&longest) * canvas.pixels_per_metre > 0.5).then(|| canvas.line(longest))
}

/// The part of `polygon` above `height` if `side` is 1, or below it if `side` is -1.
fn clip(polygon: &[Vec3], height: f32, side: f32) -> Vec<Vec3> {
    let mut kept = Vec::new();
    for (&from, &to) in polygon.iter().zip(polygon.iter().cycle().skip(1)) {
        let (start, end) = ((from.y - height) * side, (to.y - height) * side);
        kept.extend((start >= 0.0).then_some(from));
        kept.extend((start * end < 0.0).then(|| from.lerp(to, start / (start - end))));
    }
    kept
}
