//! Prints each change of state in a scene: `cargo run -p aggro-scene --example play zombie`.

use aggro::Event;
use aggro_scene::{Runner, Scene, SceneError};

fn main() -> Result<(), SceneError> {
    let scene = std::env::args_os().nth(1).unwrap_or("zombie".into());
    let mut runner = Runner::new(Scene::open(scene)?)?;
    while !runner.is_finished() {
        runner.step()?;
        for event in runner.world().events() {
            if let Event::State { who, to, reason, .. } = *event {
                println!("{:5.1} s  {}: {to} ({reason})", runner.now().1, runner.name(who));
            }
        }
    }
    Ok(())
}
