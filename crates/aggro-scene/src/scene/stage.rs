//! The `[level]` table: a file, a floor and boxes, in any mix.

use std::path::{Path, PathBuf};

use aggro::{Blocks, Geometry, PartDef};
use toml::Spanned;

use super::error::Fault;
use super::format::{Blocked, BoxTable, LevelTable, PickTable};
use crate::level::{Contents, LoadOptions, Pick};

/// `folder` is where the scene file is.
pub(super) fn build(
    table: &LevelTable,
    folder: &Path,
    sources: &mut Vec<PathBuf>,
) -> Result<Contents, Fault> {
    if let Some(scale) = table.scale.as_ref().filter(|scale| *scale.get_ref() <= 0.0) {
        return Err(Fault::at(scale.span(), format!("`scale` must be above 0, but is {scale}")));
    }
    let contents = match (&table.file, table.picks.first()) {
        (Some(file), _) => read_file(table, file, folder, sources)?,
        (None, Some(pick)) => return Err(Fault::at(pick.name.span(), "a pick needs a `file`")),
        (None, None) => Contents::Triangles(Geometry::new()),
    };
    let Contents::Triangles(mut level) = contents else {
        return check_nothing_is_added(table).map(|()| contents);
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
    Ok(Contents::Triangles(level))
}

/// Whether the level is at most what `floor` makes. The answer is the same once it is baked.
pub(super) fn is_bare(level: &Geometry) -> bool {
    let mut floor = Geometry::new();
    level.triangles().len() <= 2
        && level.bounds().is_none_or(|bounds| {
            floor.add_floor(2.0 * bounds.max.x, 2.0 * bounds.max.z).is_ok() && floor == *level
        })
}

fn read_file(
    table: &LevelTable,
    file: &Spanned<String>,
    folder: &Path,
    sources: &mut Vec<PathBuf>,
) -> Result<Contents, Fault> {
    let picks = table.picks.iter().map(pick).collect::<Result<_, _>>()?;
    let mut options = LoadOptions { up: table.up, picks, ..LoadOptions::default() };
    options.scale = table.scale.as_ref().map_or(options.scale, |scale| *scale.get_ref());
    let path = beside(folder, file.get_ref());
    Contents::read(&path, &options, sources).map_err(|error| {
        let span = error.pick.map_or(file.span(), |index| table.picks[index].name.span());
        Fault::at(span, format!("level {error}"))
    })
}

/// A scene that was written on Windows must also run on the server.
pub(super) fn beside(folder: &Path, file: &str) -> PathBuf {
    folder.join(file.replace('\\', "/"))
}

fn pick(table: &PickTable) -> Result<Pick, Fault> {
    let PickTable { ref name, skip, blocks: ref list, walkable, door } = *table;
    let blocks = list.as_deref().map(|list| blocks(Some(list)));
    let pick = Pick { pattern: name.get_ref().clone(), skip, blocks, walkable, door };
    if pick == Pick::from(name.get_ref().as_str()) {
        return Err(Fault::at(name.span(), "a pick needs `skip`, `blocks`, `walkable` or `door`"));
    }
    Ok(pick)
}

/// Adding to a baked level would mean baking it again, which is what the file is there to save.
fn check_nothing_is_added(table: &LevelTable) -> Result<(), Fault> {
    let floor = table.floor.as_ref().map(Spanned::span);
    let cause = "nothing can be added to a baked level: keep `floor` and the boxes in the scene that it is baked from";
    let added = floor.or(table.boxes.first().map(|block| block.size.span()));
    added.map_or(Ok(()), |span| Err(Fault::at(span, cause)))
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
    open.map(|(block, number)| box_name(block, number)).chain(table.open.clone()).collect()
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
