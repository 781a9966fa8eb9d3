//! Levels, and the bytes of files.

use aggro::Level;
use aggro_scene::{LevelFile, LoadOptions, Pick, Up};

use super::geometry::{GeometryHandle, PartDef, copy_of};
use super::library::Code;
use super::world::{WorldHandle, ask};
use crate::boundary::handles::{self, Object};
use crate::boundary::{Flag, Items, Out, Result, Space, Text, call, threads};

/// A level made ready for play. Any number of worlds share its data.
pub type LevelHandle = usize;

/// The contents of a file: a baked level, a saved world or a recording.
pub type BytesHandle = usize;

impl Object for Level {
    const NAME: &str = "level";
}

impl Object for Vec<u8> {
    const NAME: &str = "run of bytes";
}

/// Changes the objects of a level file whose names match a pattern. The last that matches wins.
#[repr(C)]
pub struct LevelPick {
    /// The whole name of an object or of an ancestor, with `*` and `?`. It must match something.
    pub pattern: Text,
    /// What they become.
    pub def: PartDef,
    /// Whether they are left out.
    pub skip: Flag,
}

impl LevelPick {
    fn to_core(&self) -> Result<Pick> {
        let aggro::PartDef { name, blocks, walkable, door } = self.def.named(&self.pattern)?;
        let (skip, blocks) = (Some(self.skip.get()), Some(blocks));
        Ok(Pick { pattern: name, skip, blocks, walkable: Some(walkable), door: Some(door) })
    }
}

fn make(level: Out<LevelHandle>, build: impl FnOnce() -> Result<Level> + Send) -> Result {
    level.fill(|| threads::run(build).map(handles::add))
}

/// Makes a level of a copy of `geometry`. Navmeshes are baked when a monster first needs them.
#[unsafe(no_mangle)]
pub extern "C" fn aggro_level_new(geometry: GeometryHandle, level: Out<LevelHandle>) -> Code {
    call(|| make(level, || copy_of(geometry).map(Level::new)))
}

/// Reads an .obj, .gltf, .glb, .map or baked .aggro file. `scale` is metres for each unit of the
/// file. With `z_up`, the file's (x, y, z) becomes (x, z, -y). A baked file takes 1, false and no picks.
#[unsafe(no_mangle)]
pub extern "C" fn aggro_level_open(
    path: Text,
    scale: f32,
    z_up: bool,
    picks: Items<LevelPick>,
    pick_count: usize,
    level: Out<LevelHandle>,
) -> Code {
    call(|| {
        let picks = picks.get(pick_count)?.iter().map(LevelPick::to_core).collect::<Result<_>>()?;
        let options = LoadOptions { scale, up: if z_up { Up::Z } else { Up::Y }, picks };
        let path = path.get()?;
        make(level, || Ok(LevelFile::open(path, &options)?.level))
    })
}

/// Loads a baked level from memory.
#[unsafe(no_mangle)]
pub extern "C" fn aggro_level_from_bytes(
    bytes: Items<u8>,
    count: usize,
    level: Out<LevelHandle>,
) -> Code {
    call(|| {
        let bytes = bytes.get(count)?;
        make(level, || Ok(Level::from_bytes(bytes)?))
    })
}

/// Writes a level as a baked file, with the navmeshes that it has.
#[unsafe(no_mangle)]
pub extern "C" fn aggro_level_to_bytes(level: LevelHandle, bytes: Out<BytesHandle>) -> Code {
    call(|| bytes.fill(|| handles::read(level, |level: &Level| Ok(handles::add(level.to_bytes())))))
}

/// The level of a world as it is now, with its navmeshes, links, doors and obstacles. New worlds on
/// it need not bake again.
#[unsafe(no_mangle)]
pub extern "C" fn aggro_world_level(world: WorldHandle, level: Out<LevelHandle>) -> Code {
    ask(world, level, |world| Ok(handles::add(world.level().clone())))
}

/// Lists the bytes.
#[unsafe(no_mangle)]
pub extern "C" fn aggro_bytes_read(
    bytes: BytesHandle,
    items: Space<u8>,
    capacity: usize,
    count: Out<usize>,
) -> Code {
    call(|| handles::read(bytes, |all: &Vec<u8>| items.list(capacity, count, all.iter().copied())))
}
