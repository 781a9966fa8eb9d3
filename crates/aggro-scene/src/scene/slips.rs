//! What is well-formed in a scene, but hardly what its author meant.

use std::collections::BTreeSet;
use std::f32::consts::TAU;

use aggro::Effect;

use super::cast::Cast;
use super::document::{Node, deserialize};
use super::kinds::Kind;
use super::{Action, Cue, Deed, Fault, Scene, SceneError};

const MOST_WARNINGS: usize = 20;

/// Names are compared in pairs, so only among so many kinds, and up to this length.
const MOST_COMPARED: usize = 1000;
const LONGEST_NAME: usize = 64;

impl Scene {
    /// The likely slips that do not keep the scene from being played.
    pub fn warnings(&self) -> Vec<SceneError> {
        // A run that is cut short on purpose leaves no entry out by mistake.
        let end = self.seconds.max(self.written_seconds);
        let late = self.script.iter().find(|cue| self.tick_at(cue.time) >= self.tick_at(end));
        let late = late.map(|Cue { time, span, .. }| {
            let cause = format!(
                "the scene ends at {end} s, so its script from {time} s on is never played"
            );
            Fault::at(span.clone(), cause)
        });
        self.slips.iter().cloned().chain(late).map(|fault| self.locate(fault)).collect()
    }
}

/// The warnings about kinds. Fails for a skill or phase under a misspelt kind.
pub(super) fn in_kinds(
    root: &Node,
    kinds: &[Kind],
    cast: &Cast,
    script: &[Cue],
) -> Result<Vec<Fault>, Fault> {
    let written = |kind: &Kind| root.get_ref().get("kind")?.get_ref().get(kind.name.as_str());
    let used = used_kinds(kinds, cast, script);
    let mut slips = Vec::new();
    for (Kind { name, span, .. }, node) in
        kinds.iter().filter_map(|kind| Some((kind, written(kind)?)))
    {
        slips.extend(radians(node));
        if kinds.len() > MOST_COMPARED || used.contains(name.as_str()) {
            continue;
        }
        let Some(meant) = used.iter().find(|other| is_near_miss(name, other)) else { continue };
        let cause = format!(
            "nothing spawns, summons or extends the kind `{name}`; did you mean `{meant}`?"
        );
        let mut keys =
            node.get_ref().as_table().into_iter().flat_map(|table| table.keys()).peekable();
        if keys.peek().is_some() && keys.all(|key| matches!(&**key.get_ref(), "skill" | "phase")) {
            return Err(Fault::at(span.clone(), cause));
        }
        slips.push(Fault::at(span.clone(), cause));
    }
    slips.truncate(MOST_WARNINGS);
    Ok(slips)
}

fn used_kinds<'a>(kinds: &'a [Kind], cast: &Cast, script: &'a [Cue]) -> BTreeSet<&'a str> {
    let applied = script.iter().filter_map(|cue| match &cue.deed {
        Some(Deed::By(_, Action::Apply { effect, .. })) => Some(effect),
        _ => None,
    });
    let skills = kinds.iter().flat_map(|kind| &kind.def.skills);
    let effects = skills.flat_map(|skill| &skill.effects).chain(applied);
    let summoned = effects.filter_map(|effect| match effect {
        Effect::Summon { kind, .. } => Some(kind.as_str()),
        _ => None,
    });
    let spawned = cast.spawns.iter().map(|spawn| kinds[spawn.kind].name.as_str());
    spawned.chain(summoned).chain(kinds.iter().filter_map(|kind| kind.parent.as_deref())).collect()
}

/// One slip of the fingers apart. Short names, and numbered ones such as `orc1`, are alike on purpose.
fn is_near_miss(a: &str, b: &str) -> bool {
    let is_fit = |name: &str| (4..=LONGEST_NAME).contains(&name.len());
    let stem = |name: &str| name.replace(char::is_numeric, "");
    is_fit(a)
        && is_fit(b)
        && stem(a) != stem(b)
        && strsim::osa_distance(&a.to_lowercase(), &b.to_lowercase()) <= 1
}

/// The angles of a kind that are too small to be meant as degrees.
fn radians(kind: &Node) -> impl Iterator<Item = Fault> {
    let angles = [("sight.fov", TAU), ("sight.lose_fov", TAU), ("turn_rate", 2.0 * TAU)];
    angles.into_iter().filter_map(move |(path, most)| {
        let node = path.split('.').try_fold(kind, |node, key| node.get_ref().get(key))?;
        let angle = deserialize::<f32>(node).ok().filter(|&it| it > 0.0 && it <= most + 0.02)?;
        let degrees = angle.to_degrees();
        let cause = format!(
            "`{path}` is in degrees, but {angle} looks like radians; did you mean {degrees:.0}?"
        );
        Some(Fault::at(node.span(), cause))
    })
}
