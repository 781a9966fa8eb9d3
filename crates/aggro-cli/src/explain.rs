//! `aggro explain`.

use aggro::{Entity, Status};
use aggro_scene::{Runner, Scene};
use anyhow::{Context, Result};

use crate::args::ExplainArgs;
use crate::output;
use crate::words::{printable, short};

pub fn explain(args: &ExplainArgs) -> Result<()> {
    let mut runner = Runner::new(Scene::open(&args.scene)?)?;
    let (who, target) = (runner.find(&args.who)?, runner.find(&args.target)?);
    for _ in 0..=runner.scene().tick_at(args.time) {
        runner.step()?;
    }
    let (tick, time) = runner.now();
    let mut lines = vec![format!("At {} s, tick {tick}:", short(time))];
    lines.extend([describe(&runner, who)?, describe(&runner, target)?, String::new()]);
    let explanation = runner.world().explain_sight(who, target)?;
    let answer = format!("{} looks for {}: {explanation}", args.who, args.target);
    lines.extend(answer.lines().map(printable));
    output::print(&(lines.join("\n") + "\n"))
}

fn describe(runner: &Runner, body: Entity) -> Result<String> {
    let name = runner.name(body);
    let status = runner.world().status(body).ok();
    let Status { position, facing, health, state, reason, target, .. } = status
        .with_context(|| format!("`{name}` has been removed by {} s", short(runner.now().1)))?;
    let [at, facing] = [position, facing].map(|vector| vector.to_array().map(short));
    let mut text = format!("  {name}: at {at:?}, facing {facing:?}, health {}", short(health));
    text.extend(state.map(|state| format!(", {state}")));
    text.extend(reason.map(|reason| format!(" ({reason})")));
    text.extend(target.map(|target| format!(", after {}", runner.name(target))));
    Ok(printable(&text))
}
