//! What surrounds the map: the title, the scale, and a legend of the symbols that it uses.

use std::collections::BTreeSet;

use aggro_scene::Runner;
use glam::Vec2;

use super::canvas::{Canvas, circle, escape, text, text_width};
use crate::words::{count, short};

pub const BACKGROUND: &str = "#11151d";
pub const INK: &str = "#e6ebf4";
const FAINT_INK: &str = "#9aa6ba";
const MARGIN: f32 = 24.0;
const HEADER: f32 = 76.0;
const SMALL: f32 = 13.0;

#[derive(Default)]
pub struct Legend {
    /// Names and colours.
    pub colours: Vec<(String, &'static str)>,
    pub symbols: BTreeSet<Symbol>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Symbol {
    Asleep,
    Trail,
    Covered,
    Teleport,
    Link,
    Cone,
    Sighting,
    Aggro,
    Interest,
    Area,
    Blow,
    Death,
}

impl Symbol {
    /// Its meaning, and a path of its shape round the origin.
    fn looks(self) -> (&'static str, &'static str) {
        const LINE: &str = "M-10,0H10";
        const RING: &str = "M-8,0a8,8 0 1 0 16,0a8,8 0 1 0 -16,0";
        match self {
            Self::Asleep => ("asleep", "M-3,0a3,3 0 1 0 6,0a3,3 0 1 0 -6,0"),
            Self::Trail => ("trail", LINE),
            Self::Covered => ("under a roof or floor", LINE),
            Self::Teleport => ("teleport", LINE),
            Self::Link => ("link", "M-10,0H10M4,-4L10,0 4,4"),
            Self::Cone => ("view cone", "M-9,0L6,-8Q11,0 6,8z"),
            Self::Sighting => ("first sighting", LINE),
            Self::Aggro => ("aggro range at home", RING),
            Self::Interest => ("area of interest", RING),
            Self::Area => ("area of a cast", RING),
            Self::Blow => (
                "blows",
                "M0,-7L1.2,-2.8 5,-5 2.8,-1.2 7,0 2.8,1.2 5,5 1.2,2.8 0,7 -1.2,2.8 -5,5 -2.8,1.2 -7,0 -2.8,-1.2 -5,-5 -1.2,-2.8z",
            ),
            Self::Death => {
                ("death", "M-6,-4l2,-2 4,4 4,-4 2,2 -4,4 4,4 -2,2 -4,-4 -4,4 -2,-2 4,-4z")
            }
        }
    }

    pub fn style(self, colour: &str) -> String {
        let line = |width: f32, opacity: f32, dashes: &str| {
            format!(
                r#"fill="none" stroke="{colour}" stroke-width="{width}" stroke-opacity="{opacity}" stroke-dasharray="{dashes}""#
            )
        };
        match self {
            Self::Asleep => format!(r#"fill="{colour}" fill-opacity=".35""#),
            Self::Trail => line(2.2, 0.9, "none"),
            Self::Covered => line(2.2, 0.9, "3 5"),
            Self::Teleport => line(1.0, 0.5, "8 6"),
            Self::Link => line(1.8, 0.9, "none"),
            Self::Cone => format!(r#"fill="{colour}" stroke="{colour}" stroke-opacity=".25""#),
            Self::Sighting => line(1.6, 0.9, "0.1 4"),
            Self::Aggro => line(1.0, 0.5, "4 5"),
            Self::Interest => line(1.2, 0.7, "none"),
            Self::Area => r##"fill="#ff4d5e" fill-opacity=".1" stroke="#ff4d5e""##.to_owned(),
            Self::Blow => r##"fill="#ff4d5e" fill-opacity=".9""##.to_owned(),
            Self::Death => format!(r#"fill="{colour}" stroke="{BACKGROUND}" stroke-width="1""#),
        }
    }

    pub fn mark(self, Vec2 { x, y }: Vec2, size: f32, colour: &str) -> String {
        let (shape, style) = (self.looks().1, self.style(colour));
        format!(
            r#"<path transform="translate({x:.1} {y:.1}) scale({size:.1})" {style} d="{shape}"/>"#
        )
    }
}

/// The whole SVG document for a run.
pub fn wrap(map: &Canvas, runner: &Runner, legend: &Legend) -> String {
    let scene = runner.scene();
    let facts =
        format!("{}, {} s", count(runner.bodies().len(), "body", "bodies"), short(scene.seconds()));
    let subtitle =
        if scene.about().is_empty() { facts } else { format!("{} ({facts})", scene.about()) };
    page(map, &scene.name(), &subtitle, legend)
}

/// A whole SVG document.
pub fn page(map: &Canvas, name: &str, subtitle: &str, legend: &Legend) -> String {
    let (legend, legend_height) = draw_legend(legend, map.size.x);
    let (map_width, map_height) = map.size.into();
    let (width, legend_top) = (map_width + 2.0 * MARGIN, HEADER + map_height + 24.0);
    let height = legend_top + legend_height;
    let title = escape(name);
    let heading = text(
        Vec2::new(0.0, 38.0),
        name,
        format_args!(r#"fill="{INK}" font-size="22" font-weight="700""#),
    );
    let subtitle =
        text(Vec2::new(0.0, 61.0), &console::truncate_str(subtitle, 130, "…"), r#"font-size="14""#);
    let (scale, drawing) = (draw_scale(map), &map.svg);
    format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" font-family="Inter, 'Segoe UI', Helvetica, Arial, sans-serif" font-size="{SMALL}" stroke-linecap="round" stroke-linejoin="round">
<title>{title}</title>
<rect width="{width}" height="{height}" fill="{BACKGROUND}"/>
<g transform="translate({MARGIN} 0)" fill="{FAINT_INK}">
{heading}
{subtitle}
{scale}
<svg y="{HEADER}" width="{map_width}" height="{map_height}">
{drawing}</svg>
<g transform="translate(0 {legend_top})">
{legend}</g>
</g>
</svg>
"##
    )
}

/// A bar of a round length, at the top right.
fn draw_scale(map: &Canvas) -> String {
    let most = f64::from(160.0 / map.pixels_per_metre);
    let power = 10f64.powi(most.log10().floor() as i32);
    let metres = [5.0, 2.0].map(|m| m * power).into_iter().find(|&m| m <= most).unwrap_or(power);
    let (right, length) = (map.size.x, metres as f32 * map.pixels_per_metre);
    let words = format!("x → z ↓    {} m", short(metres));
    let label = text(
        Vec2::new(right - length - 10.0, 38.0),
        &words,
        r#"text-anchor="end" xml:space="preserve""#,
    );
    format!(r#"{label}<path d="M{right},30v6h-{length:.1}v-6" fill="none" stroke="{FAINT_INK}"/>"#)
}

/// The legend, in rows of at most `width`, and its height.
fn draw_legend(legend: &Legend, width: f32) -> (String, f32) {
    const ROW: f32 = 26.0;
    let (mut svg, mut at) = (String::new(), Vec2::ZERO);
    let mut entry = |words: &str, mark: &dyn Fn(Vec2) -> String| {
        let length = 26.0 + text_width(words, SMALL) + 14.0;
        if at.x + length > width {
            at = Vec2::new(0.0, at.y + ROW);
        }
        svg += &format!(
            "{}{}\n",
            mark(at + Vec2::X * 10.0),
            text(at + Vec2::new(26.0, 4.5), words, "")
        );
        at.x += length;
    };
    for (name, colour) in &legend.colours {
        entry(name, &|at| circle(at, 6.0, format_args!(r#"fill="{colour}""#)));
    }
    for &symbol in &legend.symbols {
        let opacity = if symbol == Symbol::Cone { 0.4 } else { 1.0 };
        entry(symbol.looks().0, &|at| {
            format!(r#"<g opacity="{opacity}">{}</g>"#, symbol.mark(at, 1.0, INK))
        });
    }
    (svg, at.y + ROW)
}
