//! The `[level]` table: a file, a floor and boxes, in any mix.

use std::path::{Path, PathBuf};

use aggro::{Blocks, Geometry, PartDef};

use super::error::Fault;
use super::format::{Blocked, BoxTable, LevelTable};
use crate::level::{LoadOptions, load_with_sources};

/// `folder` is where the scene file is.
pub(super) fn build(
    table: &LevelTable,
    folder: &Path,
    sources: &mut Vec<PathBuf>,
) -> Result<Geometry, Fault> {
    let mut options = LoadOptions { up: table.up, ..LoadOptions::default() };
    if let Some(scale) = &table.scale {
        options.scale = *scale.get_ref();
        if options.scale <= 0.0 {
            return Err(Fault::at(
                scale.span(),
                format!("`scale` must be above 0, but is {scale}"),
            ));
        }
    }
    let mut level = match &table.file {
        // A scene that was written on Windows must also run on the server.
        Some(file) => {
            load_with_sources(&folder.join(file.get_ref().replace('\\', "/")), &options, sources)
                .map_err(|error| Fault::at(file.span(), format!("level {error}")))?
        }
        None => Geometry::new(),
    };
    if let Some(floor) = &table.floor {
        let [width, depth] = floor.get_ref().0;
        level
            .add_floor(width, depth)
            .map_err(|e| Fault::at(floor.span(), format!("`floor`: {e}")))?;
    }
    for (block, number) in table.boxes.iter().zip(1..) {
        level
            .add_box(part_def(block, number), block.center.point(), block.size.get_ref().point())
            .map_err(|error| Fault::at(block.size.span(), format!("`size`: {error}")))?;
    }
    Ok(level)
}

fn part_def(block: &BoxTable, number: usize) -> PartDef {
    PartDef {
        name: box_name(block, number),
        blocks: blocks(block.blocks.as_deref()),
        walkable: block.walkable.unwrap_or(true),
        door: block.door || block.open,
    }
}

fn box_name(block: &BoxTable, number: usize) -> String {
    block.name.clone().unwrap_or_else(|| format!("box {number}"))
}

/// The names of the doors that begin open.
pub(super) fn open_doors(table: &LevelTable) -> Vec<String> {
    let open = table.boxes.iter().zip(1..).filter(|(block, _)| block.open);
    open.map(|(block, number)| box_name(block, number)).collect()
}

/// Everything, if no list is written.
pub(super) fn blocks(list: Option<&[Blocked]>) -> Blocks {
    let add = |all, blocked: &Blocked| match blocked {
        Blocked::Sight => all | Blocks::SIGHT,
        Blocked::Sound => all | Blocks::SOUND,
        Blocked::Attack => all | Blocks::ATTACK,
        Blocked::Move => all | Blocks::MOVE,
    };
    list.map_or(Blocks::ALL, |list| list.iter().fold(Blocks::NONE, add))
}
