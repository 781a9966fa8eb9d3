//! The command line.

use std::path::PathBuf;

use aggro::{Blocks, KindDef};
use aggro_scene::{LoadOptions, Pick, Scene, Up};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::error::ErrorKind;
use clap::{Args, CommandFactory, Parser, Subcommand, value_parser};

use crate::output::STANDARD_OUTPUT;

/// Senses, combat AI and area of interest of game characters. With no command, plays a demo.
#[derive(Parser)]
#[command(name = "aggro", version)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
pub enum Command {
    /// Play a scene and tell what happens
    Run(RunArgs),
    /// Play a recording again, and check that it leads to the same states
    Replay(ReplayArgs),
    /// Say why a monster does what it does, and why one body sees another or not
    Explain(ExplainArgs),
    /// Describe a level file and its walkable ground
    Info(Box<InfoArgs>),
    /// Bake a level ahead, into a file that loads at once
    Bake(BakeArgs),
}

#[derive(Args, Default)]
pub struct RunArgs {
    #[arg(help = scene_help())]
    pub scene: PathBuf,
    #[command(flatten)]
    pub play: PlayArgs,
    /// Go on from a saved state of this scene
    #[arg(long, value_name = "FILE")]
    pub resume: Option<PathBuf>,
    /// Write the state at the end of the run
    #[arg(long, value_name = "FILE")]
    pub save: Option<PathBuf>,
    /// Write every call that the scene makes, for `aggro replay`
    #[arg(long, value_name = "FILE", conflicts_with = "resume")]
    pub record: Option<PathBuf>,
}

#[derive(Args)]
pub struct ReplayArgs {
    /// What `World::recording` or `aggro run --record` wrote
    pub file: PathBuf,
    #[command(flatten)]
    pub play: PlayArgs,
}

#[derive(Args, Default)]
#[command(after_help = "An output FILE of - is standard output, which then carries nothing else.")]
pub struct PlayArgs {
    /// Run until this time [default: the scene's `seconds`]
    #[arg(long, value_name = "S", value_parser = seconds, allow_negative_numbers = true)]
    pub seconds: Option<f64>,
    /// Use this many threads; the outcome is the same [default: all cores]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=256))]
    pub threads: Option<u16>,
    /// Write every event, as JSON Lines
    #[arg(long, value_name = "FILE")]
    pub events: Option<PathBuf>,
    /// Write every body in every tick, as JSON Lines
    #[arg(long, value_name = "FILE")]
    pub trace: Option<PathBuf>,
    /// Write the final state's hash and the step times, as JSON
    #[arg(long, value_name = "FILE")]
    pub stats: Option<PathBuf>,
    /// Draw the run from above, as SVG
    #[arg(long, value_name = "FILE")]
    pub picture: Option<PathBuf>,
}

impl PlayArgs {
    pub fn outputs(&self) -> [Option<&PathBuf>; 4] {
        [&self.events, &self.trace, &self.stats, &self.picture].map(Option::as_ref)
    }
}

#[derive(Args)]
pub struct ExplainArgs {
    #[arg(help = scene_help())]
    pub scene: PathBuf,
    /// The name of a monster, or of a body that looks
    pub who: String,
    /// The name of the body that it looks for [default: only explain the monster]
    pub target: Option<String>,
    /// Play the scene up to this time first
    #[arg(long, value_name = "T", default_value_t = 0.0)]
    #[arg(value_parser = seconds, allow_negative_numbers = true)]
    pub time: f64,
}

#[derive(Args)]
pub struct InfoArgs {
    /// An .obj, .gltf, .glb, .map or .aggro file
    #[arg(value_name = "LEVEL")]
    pub input: PathBuf,
    /// Print JSON
    #[arg(long)]
    pub json: bool,
    /// The body whose ground is reported, in metres [default: the first in a baked file, or 0.4,1.8]
    #[arg(long, value_name = "RADIUS,HEIGHT", value_parser = body)]
    pub body: Option<KindDef>,
    /// Draw the islands of ground floor by floor, as SVG; - is standard output
    #[arg(long, value_name = "FILE")]
    pub picture: Option<PathBuf>,
    #[command(flatten)]
    pub level: LevelArgs,
}

#[derive(Args)]
pub struct BakeArgs {
    /// A scene, or an .obj, .gltf, .glb, .map or .aggro file
    #[arg(value_name = "SCENE_OR_LEVEL")]
    pub input: PathBuf,
    /// The file to write [default: the input, with the extension .aggro]
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,
    /// A body to bake for, in metres; may be repeated [default: those of a scene, or 0.4,1.8]
    #[arg(long = "body", value_name = "RADIUS,HEIGHT", value_parser = body)]
    pub bodies: Vec<KindDef>,
    #[command(flatten)]
    pub level: LevelArgs,
}

#[derive(Args)]
#[command(
    next_help_heading = "Loading a level (a PATTERN is a name with * and ?; each may be repeated)"
)]
pub struct LevelArgs {
    /// Metres per unit of the file
    #[arg(long, default_value_t = 1.0, allow_negative_numbers = true)]
    scale: f32,
    /// The axis that points up in the file
    #[arg(long, value_name = "AXIS", default_value = "y", value_parser = axis())]
    up: Up,
    /// Leave out all objects but these
    #[arg(long, value_name = "PATTERN")]
    only: Vec<String>,
    /// Leave out these objects
    #[arg(long, value_name = "PATTERN")]
    skip: Vec<String>,
    /// These objects stop only some of sight, sound, attack and move, as in 'Glass*=attack,move'
    #[arg(long, value_name = "PATTERN=LIST", value_parser = blocks)]
    blocks: Vec<Pick>,
    /// Nobody stands on these objects
    #[arg(long, value_name = "PATTERN")]
    unwalkable: Vec<String>,
    /// These objects are doors
    #[arg(long, value_name = "PATTERN")]
    door: Vec<String>,
}

impl LevelArgs {
    pub fn options(&self) -> LoadOptions {
        let mut picks = self.blocks.clone();
        let mut add = |patterns: &[String], change: Pick| {
            picks
                .extend(patterns.iter().cloned().map(|pattern| Pick { pattern, ..change.clone() }));
        };
        let skip = |skip| Pick { skip: Some(skip), ..Pick::default() };
        if !self.only.is_empty() {
            add(&["*".to_owned()], skip(true));
        }
        add(&self.only, skip(false));
        add(&self.skip, skip(true));
        add(&self.unwalkable, Pick { walkable: Some(false), ..Pick::default() });
        add(&self.door, Pick { door: Some(true), ..Pick::default() });
        LoadOptions { scale: self.scale, up: self.up, picks }
    }
}

/// Ends the program, with status 2, on a wrong call.
pub fn parse() -> Option<Command> {
    let command = Cli::parse().command;
    if let Some(Command::Run(RunArgs { play, .. }) | Command::Replay(ReplayArgs { play, .. })) =
        &command
    {
        let outputs = play.outputs().into_iter().flatten();
        if outputs.filter(|path| path.as_os_str() == STANDARD_OUTPUT).count() > 1 {
            Cli::command().error(ErrorKind::ArgumentConflict, "only one output can be `-`").exit();
        }
    }
    command
}

fn scene_help() -> String {
    let names: Vec<&str> = Scene::built_in_names().collect();
    format!("A scene file, or a built-in scene: {}", names.join(", "))
}

fn seconds(text: &str) -> Result<f64, String> {
    let seconds = text.parse().ok().filter(|seconds| (0.0..=Scene::MAX_SECONDS).contains(seconds));
    seconds.ok_or_else(|| format!("must be a number of seconds from 0 to {}", Scene::MAX_SECONDS))
}

fn body(text: &str) -> Result<KindDef, String> {
    let number = |text: &str| text.trim().parse().ok();
    let size = text.split_once(',').and_then(|(radius, height)| number(radius).zip(number(height)));
    let (radius, height) = size.ok_or("must be two numbers, such as 0.4,1.8")?;
    let kind = KindDef { radius, height, ..KindDef::default() };
    kind.check().map_err(|error| error.to_string())?;
    Ok(kind)
}

fn blocks(text: &str) -> Result<Pick, String> {
    let (pattern, list) = text.rsplit_once('=').ok_or("must be like 'Glass*=attack,move'")?;
    let mut words = list.split(',').map(str::trim).filter(|word| !word.is_empty());
    let blocks = words.try_fold(Blocks::NONE, |all, word| match word {
        "sight" => Ok(all | Blocks::SIGHT),
        "sound" => Ok(all | Blocks::SOUND),
        "attack" => Ok(all | Blocks::ATTACK),
        "move" => Ok(all | Blocks::MOVE),
        _ => Err(format!("`{word}` is not sight, sound, attack or move")),
    })?;
    Ok(Pick { blocks: Some(blocks), ..pattern.into() })
}

fn axis() -> impl TypedValueParser<Value = Up> {
    PossibleValuesParser::new(["y", "z"]).map(|axis| if axis == "z" { Up::Z } else { Up::Y })
}
