//! The `aggro-testbed` program.

use std::io::{self, Write};
use std::panic;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Instant;

use aggro_scene::Scene;
use aggro_testbed::{Mode, Play, Testbed, View};
use anyhow::{Context, Result, anyhow, ensure};
use clap::Parser;
use kiss3d::window::{CanvasSetup, Window};

/// Plays a scene in a 3D window, and shows why each monster does what it does.
#[derive(Parser)]
#[command(version)]
struct Args {
    /// A scene file, a replay file, or lookout, zombie, horde, heist, skirmish, boss or kennel
    #[arg(default_value = "zombie")]
    scene: PathBuf,
    /// Let the script play the player, until you walk
    #[arg(long)]
    watch: bool,
    /// Watch up to this time in seconds, and begin paused there
    #[arg(long, value_name = "T", value_parser = seconds)]
    time: Option<f64>,
    /// Begin with the body of this name inspected
    #[arg(long, value_name = "NAME")]
    inspect: Option<String>,
    /// Begin without the panels
    #[arg(long)]
    bare: bool,
    /// The size of the window or the screenshot
    #[arg(long, value_name = "WxH", default_value = "1280x720", value_parser = size)]
    size: (u32, u32),
    /// Write one frame to a PNG file, and open no window
    #[arg(long, value_name = "FILE.png", value_parser = png)]
    screenshot: Option<PathBuf>,
}

fn seconds(text: &str) -> Result<f64, String> {
    let time = text.parse().ok().filter(|time| (0.0..=Scene::MAX_SECONDS).contains(time));
    time.ok_or_else(|| format!("expected seconds from 0 to {}", Scene::MAX_SECONDS))
}

fn size(text: &str) -> Result<(u32, u32), &'static str> {
    let side = |text: &str| text.parse().ok().filter(|side| (64..=4096).contains(side));
    let sides = text.split_once('x').and_then(|(width, height)| side(width).zip(side(height)));
    sides.ok_or("expected a size such as 1280x720, with sides from 64 to 4096")
}

/// The ending also keeps a slip of the hand from overwriting a scene.
fn png(text: &str) -> Result<PathBuf, &'static str> {
    let is_png = Path::new(text).extension().is_some_and(|it| it.eq_ignore_ascii_case("png"));
    is_png.then(|| text.into()).ok_or("expected a name that ends in .png")
}

fn main() -> ExitCode {
    let Err(error) = run(&Args::parse()) else { return ExitCode::SUCCESS };
    // If standard error is closed, the exit status is all that is left to say.
    let _ = writeln!(io::stderr(), "error: {error:#}");
    ExitCode::FAILURE
}

fn run(args: &Args) -> Result<()> {
    let watches = args.watch || args.time.is_some() || args.screenshot.is_some();
    let mut play = Play::open(&args.scene, if watches { Mode::Watch } else { Mode::ByHand })?;
    if let Some(time) = args.time {
        play.run_to(time)?;
        play.is_paused = args.screenshot.is_none();
    }
    let selected = args.inspect.as_ref().map(|name| play.runner().find(name)).transpose()?;
    let mut testbed = Testbed::new(play);
    (testbed.selected, testbed.has_panels) = (selected, !args.bare);

    let mut window = open_window(args)?;
    let mut view = View::new(&mut window);
    if let Some(path) = &args.screenshot {
        let picture = view.photograph(&mut window, &mut testbed);
        ensure!(view.problem().is_none(), "{}", view.problem().unwrap_or_default());
        return picture.save(path).with_context(|| format!("cannot write {}", path.display()));
    }
    let (mut last, mut seconds) = (Instant::now(), 0.0);
    while view.frame(&mut window, &mut testbed, seconds) {
        seconds = std::mem::replace(&mut last, Instant::now()).elapsed().as_secs_f32();
    }
    Ok(())
}

/// kiss3d panics without a display or an adapter, and winit cannot be asked twice.
fn open_window(args: &Args) -> Result<Window> {
    let ((width, height), setup) = (args.size, CanvasSetup::default());
    let is_offscreen = args.screenshot.is_some();
    let report_panic = panic::take_hook();
    panic::set_hook(Box::new(|_| {}));
    let window = panic::catch_unwind(|| {
        if is_offscreen {
            pollster::block_on(Window::new_headless_with_setup(width, height, setup))
        } else {
            pollster::block_on(Window::new_with_setup("aggro testbed", width, height, setup))
        }
    });
    panic::set_hook(report_panic);
    window.map_err(|cause| {
        let cause = cause.downcast_ref::<String>().map_or("", String::as_str);
        let needs_display = cause.contains("event loop") || cause.contains("create window");
        let lack = if needs_display { "display" } else { "graphics adapter" };
        anyhow!("there is no {lack}; `aggro run {}` plays without one", args.scene.display())
    })
}
