//! The command line.

use std::path::PathBuf;

use aggro_scene::{Scene, Up};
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
    /// Say why a monster does what it does, and why one body sees another or not
    Explain(ExplainArgs),
    /// Describe a level file
    Info(InfoArgs),
}

#[derive(Args, Default)]
#[command(after_help = "A FILE of - is standard output, which then carries nothing else.")]
pub struct RunArgs {
    #[arg(help = scene_help())]
    pub scene: PathBuf,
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

impl RunArgs {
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
    /// An .obj, .gltf, .glb or .map file
    pub level: PathBuf,
    /// Print JSON
    #[arg(long)]
    pub json: bool,
    /// Metres per unit of the file
    #[arg(long, default_value_t = 1.0, allow_negative_numbers = true)]
    pub scale: f32,
    /// The axis that points up in the file
    #[arg(long, value_name = "AXIS", default_value = "y", value_parser = axis())]
    pub up: Up,
}

/// Ends the program, with status 2, on a wrong call.
pub fn parse() -> Option<Command> {
    let command = Cli::parse().command;
    if let Some(Command::Run(args)) = &command {
        let outputs = args.outputs().into_iter().flatten();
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

fn axis() -> impl TypedValueParser<Value = Up> {
    PossibleValuesParser::new(["y", "z"]).map(|axis| if axis == "z" { Up::Z } else { Up::Y })
}
