//! `aggro info`.

use std::collections::BTreeMap;

use aggro::{Aabb, Geometry, Vec3};
use aggro_scene::{LoadOptions, load_level};
use anyhow::{Context, Result};
use indicatif::HumanCount;

use crate::args::InfoArgs;
use crate::output;
use crate::words::{count, printable, short};

const MOST_PARTS: usize = 10;

pub fn info(args: &InfoArgs) -> Result<()> {
    let level = load_level(&args.level, &LoadOptions { scale: args.scale, up: args.up })?;
    let Aabb { min, max } = level.bounds().context("the level is empty")?;
    let (triangles, area) = (level.triangles().len(), level.area());
    if args.json {
        let list = |point: Vec3| format!("[{},{},{}]", point.x, point.y, point.z);
        let (min, max) = (list(min), list(max));
        return output::print(&format!(
            "{{\"triangles\":{triangles},\"min\":{min},\"max\":{max},\"area\":{area}}}\n"
        ));
    }
    let join = |point: Vec3, by| point.to_array().map(|axis| short(axis).to_string()).join(by);
    let lines = [
        args.level.display().to_string(),
        format!("  triangles  {}", HumanCount(triangles as u64)),
        format!("  size       {} m (x, y, z; y is up)", join(max - min, " × ")),
        format!("  from       {}", join(min, ", ")),
        format!("  to         {}", join(max, ", ")),
        format!("  area       {} m²", short(area)),
        format!("  parts      {}\n", largest_parts(&level).join("\n             ")),
    ];
    output::print(&lines.join("\n"))
}

/// Parts of one name count as one.
fn largest_parts(level: &Geometry) -> Vec<String> {
    let mut by_name = BTreeMap::<&str, usize>::new();
    for part in level.parts() {
        *by_name.entry(&part.def.name).or_default() += part.triangles.len();
    }
    let mut parts: Vec<_> = by_name.into_iter().collect();
    parts.sort_by_key(|&(_, triangles)| std::cmp::Reverse(triangles));
    let line = |&(name, size): &(&str, usize)| {
        format!("{} ({})", printable(name), count(size, "triangle", "triangles"))
    };
    let rest = (parts.len() > MOST_PARTS).then(|| format!("and {} more", parts.len() - MOST_PARTS));
    parts.iter().take(MOST_PARTS).map(line).chain(rest).collect()
}
