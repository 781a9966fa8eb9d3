//! The islands of a navmesh, with a plan for each floor.
//!
//! A floor is a band of height in which no ground lies over other ground. Polygons are taken from
//! the lowest up, and the first that covers one of the current floor begins the next.

use std::collections::BTreeMap;

use aggro::{Aabb, Vec3};
use glam::{Vec2, vec2};

use super::canvas::{Canvas, ROOM, text};
use super::frame::{self, BACKGROUND, INK, Legend};
use crate::islands::{Ground, Patch, patches};
use crate::words::{body, count, short};

/// Beyond this many, neighbouring floors share a plan.
const MOST_PLANS: usize = 24;
/// Ground that is less far above other ground is of the same floor, in metres.
const FLUSH: f32 = 0.3;
const GAP: f32 = 14.0;
const CAPTION: f32 = 26.0;
/// An island gets its number where one polygon of it has this many square pixels.
const LABEL_ROOM: f32 = 200.0;
const COLOURS: [&str; 10] = [
    "#4f9fe0", "#f2a541", "#5fc98a", "#e8637a", "#b48cf2", "#e6dc6a", "#52d1cf", "#e58ad0",
    "#a9c95f", "#d9a486",
];
const OTHER_ISLANDS: &str = "#8f9cb3";
const PAPER: &str = "#181e29";
const LOWER_FLOORS: &str = "#2a3344";

pub fn draw(title: &str, ground: &Ground, level: Aabb) -> String {
    let mut patches: Vec<Patch> = ground.mesh.iter().flat_map(patches).collect();
    patches.sort_by(|a, b| a.middle.y.total_cmp(&b.middle.y));
    let bounds = ground.islands.iter().map(|island| island.bounds);
    let bounds = bounds.reduce(|a, b| Aabb { min: a.min.min(b.min), max: a.max.max(b.max) });
    let bounds = bounds.unwrap_or(level);
    let starts = floor_starts(&patches, &Canvas::of(bounds, ROOM));
    let floors_per_plan = starts.len().div_ceil(MOST_PLANS);
    let plans: Vec<usize> = starts.iter().copied().step_by(floors_per_plan).collect();

    let columns = ((plans.len() - 1).isqrt() + 1).min(4);
    let width = (ROOM.x + GAP) / columns as f32 - GAP;
    let mut canvas = Canvas::of(bounds, vec2(width, width.min(ROOM.y)));
    let pitch = canvas.size + vec2(GAP, GAP + CAPTION);
    for (index, &start) in plans.iter().enumerate() {
        let floor = &patches[start..plans.get(index + 1).copied().unwrap_or(patches.len())];
        let Vec2 { x, y } = vec2((index % columns) as f32, (index / columns) as f32) * pitch;
        canvas.add(format_args!(r#"<g transform="translate({x:.1} {:.1})">"#, y + CAPTION));
        let caption = caption(floor, index * floors_per_plan + 1, floors_per_plan > 1);
        canvas.add(text(vec2(0.0, -8.0), &caption, format_args!(r#"fill="{INK}""#)));
        draw_plan(&mut canvas, floor, index);
        canvas.add("</g>");
    }
    canvas.size = vec2(ROOM.x, (plans.len().div_ceil(columns) as f32 * pitch.y - GAP).round());

    let islands = count(ground.islands.len(), "island", "islands");
    let subtitle = format!(
        "{} m² walkable in {islands}, for a body of {}",
        short(ground.area),
        body(ground.body)
    );
    frame::page(&canvas, title, &subtitle, &legend(ground, plans.len() > 1))
}

fn caption(floor: &[Patch], number: usize, is_shared: bool) -> String {
    let Some((lowest, highest)) = floor.first().zip(floor.last()) else {
        return "No ground".into();
    };
    let [low, high] = [lowest, highest].map(|patch| short(patch.middle.y));
    let heights = if low == high { low.to_string() } else { format!("{low} to {high}") };
    format!("{} {number}: y = {heights} m", if is_shared { "From floor" } else { "Floor" })
}

fn colour(island: usize) -> &'static str {
    COLOURS.get(island).unwrap_or(&OTHER_ISLANDS)
}

fn legend(ground: &Ground, has_lower_floors: bool) -> Legend {
    let name =
        |index: usize| format!("island {}: {} m²", index + 1, short(ground.islands[index].area));
    let named = ground.islands.len().min(COLOURS.len());
    let mut colours: Vec<_> = (0..named).map(|index| (name(index), colour(index))).collect();
    let rest = ground.islands.len() - named;
    colours.extend(
        (rest > 0).then(|| (count(rest, "smaller island", "smaller islands"), OTHER_ISLANDS)),
    );
    colours.extend(has_lower_floors.then(|| ("lower floors".to_owned(), LOWER_FLOORS)));
    Legend { colours, ..Legend::default() }
}

/// Each island is one path, so that no seams show between its polygons.
fn draw_plan(canvas: &mut Canvas, floor: &[Patch], plan: usize) {
    let Vec2 { x: width, y: height } = canvas.size;
    canvas.add(format_args!(
        r#"<rect width="{width:.1}" height="{height:.1}" rx="4" fill="{PAPER}"/>"#
    ));
    for lower in 0..plan {
        canvas.add(format_args!(r##"<use href="#floor{lower}" fill="{LOWER_FLOORS}"/>"##));
    }
    let mut islands = BTreeMap::<usize, (String, &Patch)>::new();
    for patch in floor {
        let (outline, largest) = islands.entry(patch.island).or_insert((String::new(), patch));
        *outline += &canvas.line(patch.corners.iter().copied());
        *largest = if patch.area > largest.area { patch } else { largest };
    }
    let whole: String = islands.values().map(|(outline, _)| outline.as_str()).collect();
    canvas.add(format_args!(r#"<defs><path id="floor{plan}" d="{whole}"/></defs>"#));
    for (&island, (outline, _)) in &islands {
        canvas.path(outline, format_args!(r#"fill="{}""#, colour(island)));
    }
    let style =
        format!(r#"text-anchor="middle" font-size="11" font-weight="700" fill="{BACKGROUND}""#);
    for (island, (_, largest)) in islands {
        if largest.area * canvas.pixels_per_metre.powi(2) >= LABEL_ROOM {
            let at = canvas.pixel(largest.middle) + vec2(0.0, 4.0);
            canvas.add(text(at, &(island + 1).to_string(), &style));
        }
    }
}

/// Where each floor begins among `patches`, which rise. Covering is judged by the pixels of `grid`.
fn floor_starts(patches: &[Patch], grid: &Canvas) -> Vec<usize> {
    let width = grid.size.x as usize + 1;
    let mut topmost = vec![None; width * (grid.size.y as usize + 1)];
    let (mut starts, mut start) = (vec![0], 0);
    for (index, patch) in patches.iter().enumerate() {
        let flush = patches.partition_point(|other| other.middle.y < patch.middle.y - FLUSH);
        let mut covers = false;
        for (row, columns) in rows(&patch.corners, grid) {
            for top in &mut topmost[row * width..][columns] {
                covers |= top.replace(index).is_some_and(|below| (start..flush).contains(&below));
            }
        }
        if covers {
            start = flush;
            starts.push(start);
        }
    }
    starts
}

/// The pixels in a convex outline, row by row.
fn rows(corners: &[Vec3], grid: &Canvas) -> impl Iterator<Item = (usize, std::ops::Range<usize>)> {
    let between = |values: &mut dyn Iterator<Item = f32>| {
        let (low, high) = values.fold((f32::MAX, 0f32), |(low, high), v| (low.min(v), high.max(v)));
        low.min(high).ceil() as usize..high.ceil() as usize
    };
    let points: Vec<Vec2> =
        corners.iter().map(|&corner| grid.pixel(corner).min(grid.size)).collect();
    between(&mut points.iter().map(|point| point.y)).map(move |row| {
        let y = row as f32;
        let edges = points.iter().zip(points.iter().cycle().skip(1));
        let crossing = edges.filter(|(a, b)| (a.y <= y) != (b.y <= y));
        (row, between(&mut crossing.map(|(a, b)| a.lerp(*b, (y - a.y) / (b.y - a.y)).x)))
    })
}
