//! `aggro run`, `aggro replay`, and the demo.

use std::path::Path;

use aggro_scene::{MAX_STORED_BYTES, Runner, Scene, read_stored};
use anyhow::{Context, Result, ensure};
use indicatif::{HumanBytes, ProgressBar, ProgressStyle};

use crate::args::{PlayArgs, ReplayArgs, RunArgs};
use crate::json::{self, Names};
use crate::output::{self, Output, cannot_write};
use crate::picture::Picture;
use crate::stats::StepTimes;
use crate::story::Story;

const AFTER_THE_DEMO: &str = "
Next:
  aggro run lookout --picture lookout.svg       sight, drawn from above
  aggro explain lookout scout lurker --time 1   why she cannot see him
  aggro run horde                               thousands at once
  aggro --help                                  your own scenes and levels
";

/// A run of fewer bodies times ticks is over before a progress bar could be read.
const BIG_RUN: u64 = 500_000;

pub fn demo() -> Result<()> {
    run(&RunArgs { scene: "zombie".into(), ..RunArgs::default() })?;
    output::print(AFTER_THE_DEMO)
}

pub fn run(args: &RunArgs) -> Result<()> {
    on_threads(&args.play, || {
        // A scene or save that is refused leaves the outputs of the last run alone.
        let mut runner = set_up(Scene::open(&args.scene)?, &args.play)?;
        if let Some(path) = &args.resume {
            let resumed = read_stored(path)
                .map_err(anyhow::Error::from)
                .and_then(|save| Ok(runner.load(&save)?));
            resumed.with_context(|| format!("cannot resume from {}", path.display()))?;
        }
        let [save, record] = [&args.save, &args.record].map(Option::as_deref);
        let mut taken = runner.scene().sources().to_vec();
        for path in save.into_iter().chain(record) {
            output::reserve(path, &mut taken).with_context(|| cannot_write(path))?;
        }
        taken.extend(args.resume.clone());
        let outputs = output::open_all(args.play.outputs(), &taken)?;
        record.inspect(|_| runner.start_recording());
        let played = play(&mut runner, outputs);
        // A run that has failed is the one most worth a replay.
        store(record, || runner.world().recording().unwrap_or_default())?;
        played.and_then(|()| store(save, || runner.save()))
    })
}

pub fn replay(args: &ReplayArgs) -> Result<()> {
    on_threads(&args.play, || {
        let mut runner = set_up(Scene::open_replay(&args.file)?, &args.play)?;
        let outputs = output::open_all(args.play.outputs(), runner.scene().sources())?;
        play(&mut runner, outputs)
    })
}

fn on_threads(args: &PlayArgs, work: impl FnOnce() -> Result<()> + Send) -> Result<()> {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(args.threads.unwrap_or(0).into());
    pool.build()?.install(work)
}

fn set_up(mut scene: Scene, args: &PlayArgs) -> Result<Runner> {
    args.seconds.map(|seconds| scene.set_seconds(seconds)).transpose()?;
    scene.warnings().iter().for_each(crate::warn);
    Ok(Runner::new(scene)?)
}

fn store(path: Option<&Path>, bytes: impl FnOnce() -> Vec<u8>) -> Result<()> {
    let Some(path) = path else { return Ok(()) };
    let (bytes, limit) = (bytes(), HumanBytes(MAX_STORED_BYTES));
    ensure!(bytes.len() as u64 <= limit.0, "{}: it would exceed {limit}", cannot_write(path));
    aggro::write_atomically(path, &bytes).with_context(|| cannot_write(path))
}

fn play(runner: &mut Runner, outputs: [Option<Output>; 4]) -> Result<()> {
    let is_told = !outputs.iter().flatten().any(|output| output.is_standard_output);
    let bar = progress_bar(runner, is_told || !console::user_attended());
    let mut audience = Audience::new(runner, outputs, is_told);
    while !runner.is_finished() {
        if let Err(error) = runner.step() {
            audience.abandon()?;
            return Err(error.into());
        }
        audience.watch(runner, &bar)?;
        bar.set_position(runner.world().ticks());
    }
    bar.finish_and_clear();
    audience.finish(runner)
}

/// It draws on standard error, and only if that is a terminal.
fn progress_bar(runner: &Runner, is_welcome: bool) -> ProgressBar {
    let ticks = runner.scene().ticks();
    if !is_welcome || ticks.saturating_mul(runner.bodies().len() as u64) < BIG_RUN {
        return ProgressBar::hidden();
    }
    let style =
        ProgressStyle::with_template("{bar:40} tick {human_pos} of {human_len}, {eta} left");
    ProgressBar::new(ticks).with_style(style.expect("the template is constant and valid"))
}

/// All that follows a run.
struct Audience {
    names: Option<Names>,
    events: Option<Output>,
    trace: Option<Output>,
    stats: Option<Output>,
    picture: Option<(Picture, Output)>,
    story: Option<Story>,
    times: StepTimes,
}

impl Audience {
    fn new(runner: &Runner, outputs: [Option<Output>; 4], is_told: bool) -> Self {
        let [events, trace, stats, picture] = outputs;
        Self {
            names: (events.is_some() || trace.is_some()).then(|| Names::new(runner)),
            events,
            trace,
            stats,
            picture: picture.map(|output| (Picture::new(runner), output)),
            story: is_told.then(|| Story::new(runner)),
            times: StepTimes::new(),
        }
    }

    fn watch(&mut self, runner: &Runner, bar: &ProgressBar) -> Result<()> {
        self.times.record(runner.stage_times().total());
        if let Some(names) = &self.names {
            self.events.iter_mut().try_for_each(|to| json::write_events(runner, names, to))?;
            self.trace.iter_mut().try_for_each(|to| json::write_trace(runner, names, to))?;
        }
        if let Some((picture, _)) = &mut self.picture {
            picture.watch(runner);
        }
        match self.story.as_mut().map(|story| story.watch(runner)) {
            Some(text) if !text.is_empty() => bar.suspend(|| output::print(&text)),
            _ => Ok(()),
        }
    }

    /// Writes the lines so far. A file for which there are none stays as it was.
    fn abandon(self) -> Result<()> {
        let outputs = self.events.into_iter().chain(self.trace);
        outputs
            .filter(|output| !output.pending.is_empty())
            .try_for_each(|mut output| output.flush())
    }

    fn finish(mut self, runner: &Runner) -> Result<()> {
        self.events.iter_mut().chain(&mut self.trace).try_for_each(Output::flush)?;
        if let Some(mut output) = self.stats {
            output.pending = format!("{}\n", self.times.to_json(runner.world())).into();
            output.flush()?;
        }
        if let Some((picture, mut output)) = self.picture {
            output.pending = picture.draw(runner).into();
            output.flush()?;
        }
        self.story.map_or(Ok(()), |story| output::print(&story.finish(runner, &self.times)))
    }
}
