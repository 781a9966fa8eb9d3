//! The part of the world that is shown, and SVG text in pixels. X runs to the right and Z down.

use std::fmt::{Display, Write};

use aggro::{Aabb, Vec3};
use glam::{Vec2, Vec3Swizzles};

use crate::words::printable;

/// The most pixels that the map takes.
pub const ROOM: Vec2 = Vec2::new(1120.0, 900.0);

pub struct Canvas {
    /// The (x, z) of the top left corner.
    origin: Vec2,
    pub pixels_per_metre: f32,
    pub size: Vec2,
    pub svg: String,
}

impl Canvas {
    /// Shows the whole level, unless all of `places` are in a small part of it.
    pub fn around(places: &[Vec3], level: Option<Aabb>) -> Self {
        let level = level.map(|level| (level.min.xz(), level.max.xz()));
        let action =
            places.iter().map(|at| (at.xz(), at.xz())).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)));
        let (low, high) = action.or(level).unwrap_or_default();
        let margin = ((high - low).max_element() * 0.15).max(12.0);
        let (mut min, mut max) = (low - margin, high + margin);
        if let Some((level_min, level_max)) = level {
            let (all_min, all_max) = (level_min.min(low), level_max.max(high));
            (min, max) = (min.max(all_min), max.min(all_max));
            if (max - min).element_product() > 0.3 * (all_max - all_min).element_product() {
                (min, max) = (all_min, all_max);
            }
        }
        Self::between(min, max, ROOM)
    }

    /// Shows `bounds` in at most `room` pixels.
    pub fn of(bounds: Aabb, room: Vec2) -> Self {
        Self::between(bounds.min.xz(), bounds.max.xz(), room)
    }

    fn between(min: Vec2, max: Vec2, room: Vec2) -> Self {
        let span = (max - min).max(Vec2::ONE) * 1.04;
        let pixels_per_metre = (room / span).min_element();
        let size = Vec2::new(room.x, (span.y * pixels_per_metre).max(240.0).round());
        let origin = min.midpoint(max) - size / 2.0 / pixels_per_metre;
        Self { origin, pixels_per_metre, size, svg: String::new() }
    }

    pub fn pixel(&self, point: Vec3) -> Vec2 {
        (point.xz() - self.origin) * self.pixels_per_metre
    }

    /// Whether the box round `points` reaches into the picture.
    pub fn shows(&self, points: &[Vec3]) -> bool {
        let pixels = points.iter().map(|&point| self.pixel(point));
        let (min, max) =
            pixels.fold((Vec2::MAX, Vec2::MIN), |(min, max), at| (min.min(at), max.max(at)));
        (min.cmple(self.size) & max.cmpge(Vec2::ZERO)).all()
    }

    /// Path data for a line through `points`.
    pub fn line(&self, points: impl IntoIterator<Item = Vec3>) -> String {
        let mut data = String::new();
        for Vec2 { x, y } in points.into_iter().map(|point| self.pixel(point)) {
            let pen = if data.is_empty() { 'M' } else { ' ' };
            let _ = write!(data, "{pen}{x:.1},{y:.1}");
        }
        data
    }

    pub fn add(&mut self, element: impl Display) {
        let _ = writeln!(self.svg, "{element}");
    }

    pub fn path(&mut self, data: &str, style: impl Display) {
        if !data.is_empty() {
            self.add(format_args!(r#"<path {style} d="{data}"/>"#));
        }
    }
}

pub fn circle(Vec2 { x, y }: Vec2, radius: f32, style: impl Display) -> String {
    format!(r#"<circle cx="{x:.1}" cy="{y:.1}" r="{radius:.1}" {style}/>"#)
}

pub fn text(Vec2 { x, y }: Vec2, words: &str, style: impl Display) -> String {
    format!(r#"<text x="{x:.1}" y="{y:.1}" {style}>{}</text>"#, escape(words))
}

/// About how wide `words` are at `font_size`. The viewer chooses the font.
pub fn text_width(words: &str, font_size: f32) -> f32 {
    console::measure_text_width(words) as f32 * font_size * 0.6
}

pub fn escape(words: &str) -> String {
    printable(words).replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}
