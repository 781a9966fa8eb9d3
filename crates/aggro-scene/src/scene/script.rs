//! The `[[script]]` tables: what the host does, and when.

use std::collections::{BTreeMap, BTreeSet};

use aggro::{Aim, Effect, KindDef, MAX_RANGE, Vec3};
use toml::Spanned;

use super::cast::Cast;
use super::error::{Fault, Span, unknown};
use super::format::{CastTable, ScriptTable};
use super::kinds::Kind;
use super::scenery::{self, Change};

const ACTIONS: &str = "`hit`, `heal`, `taunt`, `apply`, `cast`, `teleport`, `face`, `walk_to`, \
    `hand_back`, `noise`, `visibility`, `body_points`, `remove`, `open`, `close`, `obstacle` or `clear`";
const TAUNT_SECONDS: f64 = 3.0;

/// One entry of a script.
#[derive(Clone, Debug)]
pub(crate) struct Cue {
    pub time: f64,
    pub note: Option<String>,
    pub who: Option<usize>,
    pub deed: Option<Deed>,
    /// Where the deed is written.
    pub span: Span,
}

/// Bodies are named by their numbers.
#[derive(Clone, Debug)]
pub(crate) enum Deed {
    By(usize, Action),
    Change(Change),
    /// It has a maker, a place, or both.
    Noise {
        range: f32,
        maker: Option<usize>,
        at: Option<Vec3>,
    },
}

#[derive(Clone, Debug)]
pub(crate) enum Action {
    Apply { target: usize, effect: Effect },
    Cast { skill: String, target: Option<usize> },
    Teleport(Vec3),
    Face(Vec3),
    WalkTo(Vec3),
    HandBack,
    Visibility(f32),
    BodyPoints(Option<Vec<f32>>),
    Remove,
}

/// The cues by time, and in the order of the file within one time.
pub(super) fn read(
    mut tables: Vec<Spanned<ScriptTable>>,
    cast: &Cast,
    kinds: &[Kind],
) -> Result<Vec<Cue>, Fault> {
    tables.sort_by(|a, b| a.get_ref().time.0.total_cmp(&b.get_ref().time.0));
    let mut reader = Reader { cast, kinds, removed: BTreeMap::new(), obstacles: BTreeSet::new() };
    tables.iter().map(|table| reader.cue(table.get_ref(), table.span())).collect()
}

struct Reader<'a> {
    cast: &'a Cast,
    kinds: &'a [Kind],
    /// When each body that the cues so far remove leaves.
    removed: BTreeMap<usize, f64>,
    /// The obstacles that the cues so far leave standing.
    obstacles: BTreeSet<String>,
}

type Written<T> = Result<(T, Span), Fault>;

impl Reader<'_> {
    fn cue(&mut self, table: &ScriptTable, header: Span) -> Result<Cue, Fault> {
        let mut deeds = Vec::new();
        for (action, span) in self.actions(table)? {
            let who =
                table.who.as_ref().ok_or_else(|| Fault::at(header.clone(), "missing key `who`"))?;
            let (body, kind) = self.body(who)?;
            check_fit(&action, who.get_ref(), kind)
                .map_err(|cause| Fault::at(span.clone(), cause))?;
            deeds.push((Deed::By(body, action), span));
        }
        deeds.extend(self.noise(table)?);
        let who = self.optional_body(&table.who)?;
        let changes = scenery::read(table, &mut self.obstacles)?;
        deeds.extend(changes.into_iter().map(|(change, span)| (Deed::Change(change), span)));
        deeds.sort_by_key(|(_, span)| span.start);
        if let Some((_, second)) = deeds.get(1) {
            let cause = "a script has one action: give this one a `[[script]]` of its own";
            return Err(Fault::at(second.clone(), cause));
        }
        let (deed, span) = deeds.pop().unzip();
        match deed {
            None if table.note.is_none() || table.who.is_some() => {
                return Err(Fault::at(header, format!("a script needs an action: {ACTIONS}")));
            }
            Some(Deed::By(body, Action::Remove)) => drop(self.removed.insert(body, table.time.0)),
            _ => {}
        }
        let (time, note) = (table.time.0, table.note.clone());
        Ok(Cue { time, note, who, deed, span: span.unwrap_or(header) })
    }

    /// All that is written of the actions that need a `who`.
    fn actions(&self, table: &ScriptTable) -> Result<Vec<(Action, Span)>, Fault> {
        fn plain<T>(key: &Option<Spanned<T>>, make: fn(&T) -> Action) -> Option<Written<Action>> {
            key.as_ref().map(|value| Ok((make(value.get_ref()), value.span())))
        }
        let flag = |key: &Option<Spanned<bool>>, make| {
            plain(&key.clone().filter(|on| *on.get_ref()), make)
        };
        let actions = [
            table.hit.as_ref().map(|hit| {
                self.apply(&hit.target, Effect::Damage(*hit.damage.get_ref()), hit.damage.span())
            }),
            table.heal.as_ref().map(|heal| {
                self.apply(&heal.target, Effect::Heal(*heal.amount.get_ref()), heal.amount.span())
            }),
            table
                .taunt
                .as_ref()
                .map(|target| self.apply(target, Effect::Taunt(TAUNT_SECONDS), target.span())),
            table
                .apply
                .as_ref()
                .map(|it| self.apply(&it.target, it.effect.get_ref().clone(), it.effect.span())),
            table.cast.as_ref().map(|cast| self.cast(cast)),
            plain(&table.teleport, |to| Action::Teleport(to.point())),
            plain(&table.face, |to| Action::Face(to.0)),
            plain(&table.walk_to, |to| Action::WalkTo(to.point())),
            plain(&table.visibility, |&share| Action::Visibility(share)),
            plain(&table.body_points, |points| {
                Action::BodyPoints(Some(points.clone()).filter(|it| !it.is_empty()))
            }),
            flag(&table.hand_back, |_| Action::HandBack),
            flag(&table.remove, |_| Action::Remove),
        ];
        actions.into_iter().flatten().collect()
    }

    fn apply(&self, name: &Spanned<String>, effect: Effect, span: Span) -> Written<Action> {
        let (target, kind) = self.body(name)?;
        effect.check().map_err(|bad| Fault::at(span.clone(), bad))?;
        let known = self.kinds.iter().map(|kind| kind.name.as_str());
        match &effect {
            Effect::Taunt(_) | Effect::Threat(_) if kind.def.brain.is_none() => {
                Err(Fault::at(name.span(), format!("`{name}` has no brain, and so no threat")))
            }
            Effect::Summon { kind, .. } if !known.clone().any(|name| name == kind) => {
                Err(Fault::at(span, unknown("kind", kind, known)))
            }
            _ => Ok((Action::Apply { target, effect }, span)),
        }
    }

    fn cast(&self, CastTable { skill, target }: &CastTable) -> Written<Action> {
        let target = self.optional_body(target)?;
        Ok((Action::Cast { skill: skill.get_ref().clone(), target }, skill.span()))
    }

    fn noise(&self, table: &ScriptTable) -> Result<Option<(Deed, Span)>, Fault> {
        let Some(noise) = &table.noise else {
            return table
                .at
                .as_ref()
                .map_or(Ok(None), |at| Err(Fault::at(at.span(), "`at` goes only with `noise`")));
        };
        let (range, at) = (*noise.get_ref(), table.at.as_ref().map(|at| at.get_ref().point()));
        if !(0.0..=MAX_RANGE).contains(&range) {
            return Err(Fault::at(
                noise.span(),
                format!("`noise` must be from 0 to {MAX_RANGE}, but is {range}"),
            ));
        }
        match self.optional_body(&table.who)? {
            None if at.is_none() => Err(Fault::at(noise.span(), "a `noise` needs `who` or `at`")),
            maker => Ok(Some((Deed::Noise { range, maker, at }, noise.span()))),
        }
    }

    fn optional_body(&self, name: &Option<Spanned<String>>) -> Result<Option<usize>, Fault> {
        name.as_ref().map(|name| Ok(self.body(name)?.0)).transpose()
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

/// Whether the body `who`, of `kind`, can do this.
fn check_fit(action: &Action, who: &str, kind: &Kind) -> Result<(), String> {
    let skills = kind.def.skills.iter().map(|skill| skill.name.as_str());
    let is_aimed =
        |name| kind.def.skills.iter().any(|it| it.name == name && it.target != Aim::Caster);
    match action {
        Action::HandBack if kind.def.brain.is_none() => {
            Err(format!("`{who}` has no brain to hand it back to"))
        }
        Action::Cast { skill, .. } if !skills.clone().any(|name| name == skill) => {
            Err(unknown("skill", skill, skills))
        }
        Action::Cast { skill, target: None } if is_aimed(skill.as_str()) => {
            Err(format!("the `cast` needs a `target`, since `{skill}` is not aimed at `self`"))
        }
        Action::Visibility(share) if !(0.0..=1.0).contains(share) => {
            Err(format!("`visibility` must be from 0 to 1, but is {share}"))
        }
        Action::BodyPoints(points) => KindDef { body_points: points.clone(), ..KindDef::default() }
            .check()
            .map_err(|bad| bad.to_string()),
        _ => Ok(()),
    }
}
