//! The picture. It has its own background, so it reads on any page.

use crate::Bar;

const WIDTH: f64 = 800.0;
const MARGIN: f64 = 24.0;
const TOP: f64 = 84.0;
const ROW: f64 = 40.0;
/// Where the axis begins and ends, and where the two columns of figures end.
const AXIS: [f64; 2] = [250.0, 630.0];
const COLUMNS: [f64; 2] = [708.0, WIDTH - MARGIN];

const STYLE: &str = "\
text { font: 14px system-ui, 'Segoe UI', Helvetica, Arial, sans-serif; fill: #1f2328 }
.title { font-size: 18px } .title, .ratio { font-weight: 600 }
.small { font-size: 12px } .small, .faint { fill: #59636e }
.card { fill: #fff; stroke: #d1d9e0 } .grid { stroke: #e4e8ec }
.bar { fill: #3b8eea } .target { stroke: #1f2328; stroke-width: 2 }
@media (prefers-color-scheme: dark) {
text { fill: #f0f6fc } .small, .faint { fill: #9198a1 }
.card { fill: #0d1117; stroke: #3d444d } .grid { stroke: #262c36 } .target { stroke: #f0f6fc }
}";

pub fn chart(bars: &[Bar]) -> String {
    let bottom = TOP + ROW * bars.len() as f64;
    let (height, scale) = (bottom + 36.0, Scale::of(bars));
    let title = "How many times as fast as the fastest peer";
    let mut parts = vec![
        format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{height}" viewBox="0 0 {WIDTH} {height}" role="img">"#
        ),
        format!("<title>{title}</title>\n<style>\n{STYLE}\n</style>"),
        format!(
            r#"<rect class="card" x="0.5" y="0.5" width="{}" height="{}" rx="8"/>"#,
            WIDTH - 1.0,
            height - 1.0
        ),
        text("title", "start", [MARGIN, 36.0], title),
        text(
            "small",
            "start",
            [MARGIN, 56.0],
            "The scale is logarithmic. A stroke marks the target.",
        ),
        text("small", "end", [COLUMNS[0], TOP - 6.0], "aggro"),
        text("small", "end", [COLUMNS[1], TOP - 6.0], "target"),
    ];
    for ratio in (scale.first..=scale.last).map(|power| 2f64.powi(power)) {
        parts.push(upright("grid", scale.x(ratio), [TOP, bottom]));
        parts.push(text("small", "middle", [scale.x(ratio), bottom + 18.0], &format!("{ratio}×")));
    }
    for (index, bar) in bars.iter().enumerate() {
        parts.extend(row(bar, &scale, TOP + ROW * (index as f64 + 0.5)));
    }
    parts.join("\n") + "\n</svg>\n"
}

/// A bar starts at 1, so that of a row that aggro loses points left.
fn row(bar: &Bar, scale: &Scale, y: f64) -> [String; 6] {
    let (one, end) = (scale.x(1.0), scale.x(bar.ratio));
    let decimals = usize::from(bar.ratio < 9.95);
    [
        text("label", "start", [MARGIN, y - 2.0], bar.label),
        text("small", "start", [MARGIN, y + 13.0], &bar.peer),
        format!(
            r#"<rect class="bar" x="{:.1}" y="{}" width="{:.1}" height="18" rx="2"/>"#,
            one.min(end),
            y - 9.0,
            (end - one).abs()
        ),
        upright("target", scale.x(bar.target), [y - 13.0, y + 13.0]),
        text("ratio", "end", [COLUMNS[0], y + 5.0], &format!("{:.decimals$}×", bar.ratio)),
        text("faint", "end", [COLUMNS[1], y + 5.0], &format!("{}×", bar.target)),
    ]
}

/// The powers of two at the ends of the axis.
struct Scale {
    first: i32,
    last: i32,
}

impl Scale {
    fn of(bars: &[Bar]) -> Self {
        let powers = || bars.iter().flat_map(|bar| [bar.ratio, bar.target]).map(f64::log2);
        let (least, most) = (powers().fold(0.0, f64::min), powers().fold(1.0, f64::max));
        Self { first: least.floor() as i32, last: most.ceil() as i32 }
    }

    fn x(&self, ratio: f64) -> f64 {
        let share = (ratio.log2() - f64::from(self.first)) / f64::from(self.last - self.first);
        AXIS[0] + share * (AXIS[1] - AXIS[0])
    }
}

fn text(class: &str, anchor: &str, [x, y]: [f64; 2], words: &str) -> String {
    let words = words.replace('&', "&amp;").replace('<', "&lt;");
    format!(r#"<text class="{class}" x="{x:.1}" y="{y}" text-anchor="{anchor}">{words}</text>"#)
}

fn upright(class: &str, x: f64, [top, bottom]: [f64; 2]) -> String {
    format!(r#"<path class="{class}" d="M{x:.1} {top}V{bottom}"/>"#)
}
