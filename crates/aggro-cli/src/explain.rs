//! `aggro explain`.

use aggro::{Entity, Status};
use aggro_scene::{Runner, Scene};
use anyhow::{Context, Result};

use crate::args::ExplainArgs;
use crate::output;
use crate::words::{printable, short};

pub fn explain(args: &ExplainArgs) -> Result<()> {
    let mut runner = Runner::new(Scene::open(&args.scene)?)?;
    for _ in 0..=runner.scene().tick_at(args.time) {
        runner.step()?;
    }
    let (tick, time) = runner.now();
    // Only now, since a summoned body has no name before it comes.
    let who = runner.find(&args.who)?;
    let target = args.target.as_ref().map(|name| runner.find(name)).transpose()?;
    let mut lines = vec![format!("At {} s, tick {tick}:", short(time))];
    for body in [who].into_iter().chain(target) {
        lines.push(describe(&runner, body)?);
    }
    let (world, mut answers) = (runner.world(), String::new());
    if let Some(target) = target {
        let explanation = world.explain_sight(who, target)?;
        answers += &format!("\n{} looks for {}: {explanation}\n", args.who, runner.name(target));
    }
    if target.is_none() || world.status(who)?.state.is_some() {
        let explanation = world.explain_monster(who, |body| runner.name(body).to_owned());
        answers +=
            &format!("\n{}", explanation.context("name a TARGET for this body to look for")?);
    }
    lines.extend(answers.lines().map(printable));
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
