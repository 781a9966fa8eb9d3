//! The `aggro` program.

mod args;
mod bake;
mod explain;
mod info;
mod islands;
mod json;
mod output;
mod picture;
mod run;
mod stats;
mod story;
mod words;

use std::io::{self, Write};
use std::process::ExitCode;

use aggro_scene::SceneError;
use console::style;

use crate::args::Command;

fn main() -> ExitCode {
    let done = match args::parse() {
        None => run::demo(),
        Some(Command::Run(args)) => run::run(&args),
        Some(Command::Replay(args)) => run::replay(&args),
        Some(Command::Explain(args)) => explain::explain(&args),
        Some(Command::Bake(args)) => bake::bake(&args),
        Some(Command::Info(args)) => info::info(&args),
    };
    match done {
        Err(error) if !is_closed_pipe(&error) => {
            // If standard error is closed too, the exit status is all that is left to say.
            let _ = report(&error);
            ExitCode::FAILURE
        }
        _ => ExitCode::SUCCESS,
    }
}

fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}

fn report(error: &anyhow::Error) -> io::Result<()> {
    let mut stderr = io::stderr().lock();
    writeln!(stderr, "{} {error:#}", style("error:").for_stderr().red().bold())?;
    if let Some(SceneError { line: Some(line), excerpt, .. }) = error.downcast_ref() {
        let excerpt = words::printable(excerpt.trim());
        writeln!(stderr, "{line:>5} | {}", console::truncate_str(&excerpt, 120, "…"))?;
    }
    Ok(())
}

fn warn(slip: &SceneError) {
    let (label, text) = (style("warning:").for_stderr().yellow().bold(), slip.to_string());
    // A closed standard error is no reason to stop.
    let _ = writeln!(io::stderr(), "{label} {}", words::printable(&text));
}
