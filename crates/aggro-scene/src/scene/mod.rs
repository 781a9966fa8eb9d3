//! Scenes: read, and checked as far as that needs no navmesh.

mod bake;
mod cast;
mod document;
mod error;
mod format;
mod kinds;
mod links;
mod look;
mod recorded;
mod scenery;
mod script;
mod slips;
mod stage;

use std::collections::BTreeSet;
use std::fmt;
use std::path::{Path, PathBuf};

use aggro::{Level, Replay, World};
use toml::Spanned;

use self::cast::Cast;
pub(crate) use self::cast::{Place, Spawn};
pub(crate) use self::error::Fault;
pub use self::error::SceneError;
pub(crate) use self::format::RouteKey;
use self::format::{SceneTable, Seconds, whole};
use self::kinds::Kind;
pub(crate) use self::kinds::install;
pub use self::kinds::load_kinds;
use self::links::LinkTable;
pub(crate) use self::links::add_links;
use self::look::Colours;
pub use self::look::{Clips, Figure, Look, Paint, Scale};
pub(crate) use self::scenery::Change;
pub(crate) use self::script::{Action, Cue, Deed};
use crate::files;
use crate::level::{Contents, is_level_file};

const BUILT_IN: [(&str, &str); 7] = [
    ("lookout", include_str!("../../scenes/lookout.toml")),
    ("zombie", include_str!("../../scenes/zombie.toml")),
    ("horde", include_str!("../../scenes/horde.toml")),
    ("heist", include_str!("../../scenes/heist.toml")),
    ("skirmish", include_str!("../../scenes/skirmish.toml")),
    ("boss", include_str!("../../scenes/boss.toml")),
    ("kennel", include_str!("../../scenes/kennel.toml")),
];

/// A level, kinds, bodies and a script. A [`Runner`](crate::Runner) plays it.
#[derive(Clone)]
pub struct Scene {
    path: PathBuf,
    text: String,
    sources: Vec<PathBuf>,
    about: String,
    seconds: f64,
    written_seconds: f64,
    slips: Vec<Fault>,
    pub(crate) tick_rate: u32,
    pub(crate) seed: u64,
    pub(crate) level: Level,
    /// Whether the level is at most a floor, which needs no baking to know where one can stand.
    pub(crate) is_bare: bool,
    pub(crate) open_doors: Vec<String>,
    /// Whether the level comes from another tool, and so may have the wrong scale, axis or winding.
    pub(crate) is_exported: bool,
    pub(crate) kinds: Vec<Kind>,
    pub(crate) allies: Vec<BTreeSet<String>>,
    pub(crate) cast: Cast,
    /// The number of the body that a person plays.
    pub(crate) player: Option<usize>,
    colours: Colours,
    pub(crate) links: Vec<Spanned<LinkTable>>,
    pub(crate) script: Vec<Cue>,
    pub(crate) recorded: Option<(Replay, World)>,
}

impl fmt::Debug for Scene {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Scene")
            .field("path", &self.path)
            .field("seconds", &self.seconds)
            .finish_non_exhaustive()
    }
}

impl Scene {
    /// The longest run, and the latest time in a script or route.
    pub const MAX_SECONDS: f64 = 1e6;
    /// The most bodies in a scene.
    pub const MAX_BODIES: usize = 5_000_000;

    /// The names of the built-in scenes.
    pub fn built_in_names() -> impl Iterator<Item = &'static str> {
        BUILT_IN.iter().map(|&(name, _)| name)
    }

    /// The built-in scene of this name, or else the scene or replay file at this path.
    pub fn open(name_or_path: impl AsRef<Path>) -> Result<Self, SceneError> {
        let path = name_or_path.as_ref();
        if let Some((_, text)) = BUILT_IN.iter().find(|(name, _)| path == Path::new(name)) {
            return Self::parse(text, path);
        }
        let mut sources = Vec::new();
        let bytes = read_scene(path, &mut sources).map_err(|fault| fault.locate(path, ""))?;
        let mut scene = if aggro::is_stored_file(&bytes) {
            Self::from_replay(&bytes, path)?
        } else {
            Self::parse(&files::decode(&bytes), path)?
        };
        scene.sources.append(&mut sources);
        Ok(scene)
    }

    /// The scene in `text`. Errors name `path`, and a level file is looked for beside it.
    pub fn parse(text: &str, path: impl AsRef<Path>) -> Result<Self, SceneError> {
        Self::read(text, path.as_ref()).map_err(|fault| fault.locate(path.as_ref(), text))
    }

    fn read(text: &str, path: &Path) -> Result<Self, Fault> {
        if text.trim().is_empty() {
            return Err(Fault::new("the scene is empty"));
        }
        let root = document::parse(text)?;
        cast::check_stops(&root)?;
        let table: SceneTable = document::deserialize(&root)?;
        let tick_rate = whole("tick_rate", &table.tick_rate, 1..=1000)?.unwrap_or(30) as u32;
        let seed = whole("seed", &table.seed, 0..=i64::MAX)?.unwrap_or(1) as u64;
        let kinds = kinds::read(&root)?;
        let allies = kinds::alliances(table.allies, &kinds)?;
        let cast = Cast::read(&table.spawn, &kinds)?;
        let script = script::read(table.script, &cast, &kinds)?;
        let slips = slips::in_kinds(&root, &kinds, &cast, &script)?;
        let seconds = table.seconds.map_or(20.0, |seconds| seconds.0);
        let mut sources = Vec::new();
        let folder = path.parent().unwrap_or(Path::new(""));
        let mut contents = stage::build(&table.level, folder, &mut sources)?;
        scenery::make_doors(&script, &mut contents)?;
        let is_exported = table.level.file.is_some() && matches!(contents, Contents::Triangles(_));
        let level = contents.into_level();
        Ok(Self {
            path: path.to_owned(),
            text: text.to_owned(),
            sources,
            about: table.about,
            seconds,
            written_seconds: seconds,
            slips,
            tick_rate,
            seed,
            is_bare: stage::is_bare(level.geometry()),
            is_exported,
            level,
            open_doors: stage::open_doors(&table.level),
            player: cast.player(table.player.as_ref(), &kinds)?,
            colours: table.level.colours,
            kinds,
            allies,
            cast,
            links: table.level.links,
            script,
            recorded: None,
        })
    }

    /// The name of its file, without the folder and the extension.
    pub fn name(&self) -> String {
        self.path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
    }

    /// What the scene says of itself. May be empty.
    pub fn about(&self) -> &str {
        &self.about
    }

    /// The files that it was read from.
    pub fn sources(&self) -> &[PathBuf] {
        &self.sources
    }

    /// The length of a headless run.
    pub fn seconds(&self) -> f64 {
        self.seconds
    }

    /// Changes the length of a headless run.
    pub fn set_seconds(&mut self, seconds: f64) -> Result<(), SceneError> {
        let refuse = |problem| self.locate(Fault::new(format!("`seconds` {problem}")));
        self.seconds = Seconds::try_from(seconds).map_err(refuse)?.0;
        Ok(())
    }

    /// The number of ticks in a headless run.
    pub fn ticks(&self) -> u64 {
        self.tick_at(self.seconds)
    }

    /// The number of the first tick at or after `seconds`.
    pub fn tick_at(&self, seconds: f64) -> u64 {
        // 0.1 s is tick 3 of 30 a second, though the product comes out a hair above 3.
        (seconds * f64::from(self.tick_rate) - 1e-6).ceil() as u64
    }

    pub(crate) fn locate(&self, fault: Fault) -> SceneError {
        fault.locate(&self.path, &self.text)
    }
}

fn read_scene(path: &Path, sources: &mut Vec<PathBuf>) -> Result<Vec<u8>, Fault> {
    match path.extension() {
        Some(_) if is_level_file(path) => Err(Fault::new(
            "this is a level, not a scene: name it as `file` under a scene's `[level]`",
        )),
        None if !path.exists() => {
            let hint =
                error::unknown("built-in scene", &path.to_string_lossy(), Scene::built_in_names());
            Err(Fault::new(format!("no such file, and {hint}")))
        }
        _ => files::read(path, files::limit_for(path), sources)
            .map_err(|e| Fault::new(format!("cannot read it: {e}"))),
    }
}
