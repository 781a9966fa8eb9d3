//! `aggro bake`.

use aggro::{KindDef, Level};
use aggro_scene::{LevelFile, LoadOptions, MAX_STORED_BYTES, Scene, is_level_file};
use anyhow::{Context, Result, ensure};
use indicatif::HumanBytes;

use crate::args::BakeArgs;
use crate::output;
use crate::words::{body, count, short};

pub fn bake(args: &BakeArgs) -> Result<()> {
    let (input, options) = (&args.input, args.level.options());
    let path = args.output.clone().unwrap_or_else(|| input.with_extension("aggro"));
    let cannot_write = || output::cannot_write(&path);
    let level = if is_level_file(input) {
        let LevelFile { mut level, sources, .. } = LevelFile::open(input, &options)?;
        output::check_is_no_input(&path, &sources).with_context(cannot_write)?;
        let default =
            (args.bodies.is_empty() && level.navmeshes().is_empty()).then(KindDef::default);
        let added = add_bodies(&mut level, args.bodies.iter().chain(&default));
        added.and_then(|()| Ok(level.check_ground()?)).context(input.display().to_string())?;
        level
    } else {
        ensure!(
            options == LoadOptions::default(),
            "a scene sets its scale, axis and picks under `[level]`, not by options"
        );
        let scene = Scene::open(input)?;
        output::check_is_no_input(&path, scene.sources()).with_context(cannot_write)?;
        let mut level = scene.bake()?;
        add_bodies(&mut level, &args.bodies).context(input.display().to_string())?;
        level
    };
    let bytes = level.to_bytes();
    let (size, limit) = (HumanBytes(bytes.len() as u64), HumanBytes(MAX_STORED_BYTES));
    ensure!(size.0 <= limit.0, "the baked level has {size}, and the limit is {limit}");
    aggro::write_atomically(&path, &bytes).with_context(cannot_write)?;

    let triangles = count(level.geometry().triangles().len(), "triangle", "triangles");
    let mut report = format!("{}: {size}, {triangles}\n", path.display());
    for (index, size) in level.body_sizes().enumerate() {
        let area = level.walkable_area(index).unwrap_or_default();
        report += &format!("  {}: {} m² walkable\n", body(size), short(area));
    }
    output::print(&report)
}

fn add_bodies<'a>(level: &mut Level, bodies: impl IntoIterator<Item = &'a KindDef>) -> Result<()> {
    Ok(bodies.into_iter().try_for_each(|body| level.bake_for(body).map(drop))?)
}
