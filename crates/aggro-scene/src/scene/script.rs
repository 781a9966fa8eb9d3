//! The `[[script]]` tables: what the host does, and when.

use std::collections::BTreeMap;

use aggro::Vec3;
use toml::Spanned;

use super::cast::Cast;
use super::error::{Fault, Span};
use super::format::ScriptTable;
use super::kinds::Kind;

const ACTIONS: &str = "`hit`, `teleport`, `face`, `walk_to` or `remove`";

/// One entry of a script.
#[derive(Clone, Debug)]
pub(crate) struct Cue {
    pub time: f64,
    pub note: Option<String>,
    /// The number of the body that acts, and what it does.
    pub action: Option<(usize, Action)>,
    /// Where the action is written.
    pub span: Span,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Action {
    Hit { target: usize, damage: f64 },
    Teleport(Vec3),
    Face(Vec3),
    WalkTo(Vec3),
    Remove,
}

/// The cues by time, and in the order of the file within one time.
pub(super) fn read(
    mut tables: Vec<Spanned<ScriptTable>>,
    cast: &Cast,
    kinds: &[Kind],
) -> Result<Vec<Cue>, Fault> {
    tables.sort_by(|a, b| a.get_ref().time.0.total_cmp(&b.get_ref().time.0));
    let mut reader = Reader { cast, kinds, removed: BTreeMap::new() };
    tables.iter().map(|table| reader.cue(table.get_ref(), table.span())).collect()
}

struct Reader<'a> {
    cast: &'a Cast,
    kinds: &'a [Kind],
    /// When each body that the cues so far remove leaves.
    removed: BTreeMap<usize, f64>,
}

impl Reader<'_> {
    fn cue(&mut self, table: &ScriptTable, header: Span) -> Result<Cue, Fault> {
        let mut cue =
            Cue { time: table.time.0, note: table.note.clone(), action: None, span: header };
        let Some((action, span)) = self.action(table)? else {
            if table.note.is_none() || table.who.is_some() {
                return Err(Fault::at(cue.span, format!("a script needs an action: {ACTIONS}")));
            }
            return Ok(cue);
        };
        let who =
            table.who.as_ref().ok_or_else(|| Fault::at(cue.span.clone(), "missing key `who`"))?;
        let (body, kind) = self.body(who)?;
        match action {
            Action::Remove => drop(self.removed.insert(body, cue.time)),
            Action::WalkTo(_) if kind.def.brain.is_some() => {
                let cause = format!("`walk_to` is for a host-moved body, but `{who}` has a brain");
                return Err(Fault::at(span, cause));
            }
            _ => {}
        }
        (cue.action, cue.span) = (Some((body, action)), span);
        Ok(cue)
    }

    fn action(&self, table: &ScriptTable) -> Result<Option<(Action, Span)>, Fault> {
        let mut actions = Vec::new();
        if let Some(hit) = &table.hit {
            let (target, damage) = (self.body(&hit.target)?.0, *hit.damage.get_ref());
            if !(0.0..=1e15).contains(&damage) {
                let cause = format!("`damage` must be from 0 to 1e15, but is {damage:?}");
                return Err(Fault::at(hit.damage.span(), cause));
            }
            actions.push((Action::Hit { target, damage }, hit.target.span()));
        }
        actions.extend(
            table.teleport.iter().map(|to| (Action::Teleport(to.get_ref().point()), to.span())),
        );
        actions.extend(table.face.iter().map(|to| (Action::Face(to.get_ref().0), to.span())));
        actions.extend(
            table.walk_to.iter().map(|to| (Action::WalkTo(to.get_ref().point()), to.span())),
        );
        let remove = table.remove.iter().filter(|remove| *remove.get_ref());
        actions.extend(remove.map(|remove| (Action::Remove, remove.span())));
        actions.sort_by_key(|(_, span)| span.start);
        if let Some((_, second)) = actions.get(1) {
            let cause = "a script has one action: give this one a `[[script]]` of its own";
            return Err(Fault::at(second.clone(), cause));
        }
        Ok(actions.pop())
    }

    fn body(&self, name: &Spanned<String>) -> Result<(usize, &Kind), Fault> {
        let (spawn, body) =
            self.cast.find(name.get_ref()).map_err(|e| Fault::at(name.span(), e))?;
        if let Some(time) = self.removed.get(&body) {
            return Err(Fault::at(name.span(), format!("`{name}` was removed at {time} s")));
        }
        Ok((body, &self.kinds[spawn.kind]))
    }
}
