//! The program, on a machine with no display.

use std::path::Path;
use std::process::Command;

/// The exit status and standard error.
fn run(folder: &Path, args: &str, environment: &[(&str, &str)]) -> (Option<i32>, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_aggro-testbed"));
    command.current_dir(folder).args(args.split(' ')).envs(environment.iter().copied());
    let output = command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").output().unwrap();
    (output.status.code(), String::from_utf8(output.stderr).unwrap())
}

#[test]
fn a_screenshot_needs_no_display_and_shows_its_time() {
    let folder = tempfile::tempdir().unwrap();
    let [early, late] = [0, 10].map(|time| {
        let args = format!("boss --bare --size 320x200 --time {time} --screenshot shot.png");
        assert_eq!(run(folder.path(), &args, &[]).0, Some(0));
        image::open(folder.path().join("shot.png")).unwrap().into_rgb8()
    });
    assert!(early.dimensions() == (320, 200) && early != late);
}

#[test]
#[cfg(target_os = "linux")]
fn with_no_display_or_adapter_one_line_points_to_the_headless_program() {
    let folder = tempfile::tempdir().unwrap();
    let line = |lack| {
        (Some(1), format!("error: there is no {lack}; `aggro run heist` plays without one\n"))
    };
    assert_eq!(run(folder.path(), "heist", &[]), line("display"));
    let no_drivers = ["VK_DRIVER_FILES", "VK_ICD_FILENAMES", "__EGL_VENDOR_LIBRARY_FILENAMES"];
    let without =
        run(folder.path(), "heist --screenshot a.png", &no_drivers.map(|key| (key, "none")));
    assert_eq!(without, line("graphics adapter"));
}

#[test]
fn a_wrong_call_names_its_cause() {
    let folder = tempfile::tempdir().unwrap();
    for (args, status, cause) in [
        ("zombi", 1, "zombie"),
        ("zombie --inspect nobody", 1, "unknown name `nobody`"),
        ("zombie --time nan", 2, "expected seconds"),
        ("zombie --size 0x9", 2, "expected a size"),
        ("zombie --screenshot scene.toml", 2, "ends in .png"),
    ] {
        let (code, errors) = run(folder.path(), args, &[]);
        assert!(code == Some(status) && errors.contains(cause), "{args}: {errors}");
    }
}
