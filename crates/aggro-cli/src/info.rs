//! `aggro info`.

use std::collections::BTreeMap;

use aggro::{Aabb, Geometry, Vec3};
use aggro_scene::LevelFile;
use anyhow::{Context, Result};
use indicatif::HumanCount;

use crate::args::InfoArgs;
use crate::islands::{Ground, Island};
use crate::output;
use crate::picture::floors;
use crate::words::{body, count, printable, short};

/// The most parts or islands that the text lists.
const MOST_LISTED: usize = 10;

pub fn info(args: &InfoArgs) -> Result<()> {
    let LevelFile { mut level, sources, .. } = LevelFile::open(&args.input, &args.level.options())?;
    let bounds = level.geometry().bounds().context("the level is empty")?;
    let [picture] = output::open_all([args.picture.as_ref()], &sources)?;
    let baked: Vec<[f32; 2]> = level.body_sizes().collect();
    let ground = Ground::find(&mut level, args.body.as_ref())?;
    if let Some(mut picture) = picture {
        let name = args.input.file_name().unwrap_or_default().to_string_lossy();
        picture.pending = floors::draw(&name, &ground, bounds).into();
        picture.flush()?;
        if picture.is_standard_output {
            return Ok(());
        }
    }
    let facts = Facts { level: level.geometry(), bounds, baked, ground };
    output::print(&if args.json {
        facts.json()
    } else {
        format!("{}\n{}", args.input.display(), facts.text())
    })
}

struct Facts<'a> {
    level: &'a Geometry,
    bounds: Aabb,
    /// The bodies whose navmeshes are in the file.
    baked: Vec<[f32; 2]>,
    ground: Ground,
}

impl Facts<'_> {
    fn json(&self) -> String {
        let point = |Vec3 { x, y, z }| format!("[{x},{y},{z}]");
        let bounds = |Aabb { min, max }| format!(r#""min":{},"max":{}"#, point(min), point(max));
        let size =
            |&[radius, height]: &[f32; 2]| format!(r#"{{"radius":{radius},"height":{height}}}"#);
        let island = |it: &Island| {
            format!(r#"{{"area":{},{},"at":{}}}"#, it.area, bounds(it.bounds), point(it.at))
        };
        let Self { level, ground, .. } = self;
        let fields = [
            format!(r#""triangles":{}"#, level.triangles().len()),
            bounds(self.bounds),
            format!(r#""area":{}"#, level.area()),
            format!(r#""baked":[{}]"#, Vec::from_iter(self.baked.iter().map(size)).join(",")),
            format!(r#""body":{}"#, size(&ground.body)),
            format!(r#""walkable_area":{}"#, ground.area),
            format!(
                r#""islands":[{}]"#,
                Vec::from_iter(ground.islands.iter().map(island)).join(",")
            ),
            format!(r#""problem":{}"#, serde_json::json!(ground.problem)),
        ];
        format!("{{{}}}\n", fields.join(","))
    }

    fn text(&self) -> String {
        let join = |point: Vec3, by| point.to_array().map(|axis| short(axis).to_string()).join(by);
        let island = |(index, it): (usize, &Island)| {
            format!("{}: {} m², at {}", index + 1, short(it.area), join(it.at, ", "))
        };
        let Self { level, bounds: Aabb { min, max }, ground, .. } = self;
        let islands = count(ground.islands.len(), "island", "islands");
        let rows = [
            ("triangles", HumanCount(level.triangles().len() as u64).to_string()),
            ("size", format!("{} m (x, y, z; y is up)", join(max - min, " × "))),
            ("from", join(*min, ", ")),
            ("to", join(*max, ", ")),
            ("area", format!("{} m²", short(level.area()))),
            ("parts", list(largest_parts(level))),
            ("baked for", list(self.baked.iter().copied().map(body))),
            (
                "walkable",
                format!("{} m² in {islands}, for {}", short(ground.area), body(ground.body)),
            ),
            ("islands", list(ground.islands.iter().enumerate().map(island))),
            ("problem", ground.problem.clone().unwrap_or_default()),
        ];
        let rows = rows.into_iter().filter(|(_, value)| !value.is_empty());
        rows.map(|(name, value)| format!("  {name:<11}{value}\n")).collect()
    }
}

fn list(items: impl ExactSizeIterator<Item = String>) -> String {
    let rest =
        (items.len() > MOST_LISTED).then(|| format!("and {} more", items.len() - MOST_LISTED));
    Vec::from_iter(items.take(MOST_LISTED).chain(rest)).join("\n             ")
}

/// Parts of one name count as one.
fn largest_parts(level: &Geometry) -> impl ExactSizeIterator<Item = String> {
    let mut by_name = BTreeMap::<&str, usize>::new();
    for part in level.parts() {
        *by_name.entry(&part.def.name).or_default() += part.triangles.len();
    }
    let mut parts: Vec<_> = by_name.into_iter().collect();
    parts.sort_by_key(|&(_, triangles)| std::cmp::Reverse(triangles));
    parts.into_iter().map(|(name, size)| {
        format!("{} ({})", printable(name), count(size, "triangle", "triangles"))
    })
}
