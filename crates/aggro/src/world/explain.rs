//! Why a monster does what it does.

use std::fmt;

use aggro_space::{Blocks, LineTest};

use super::{World, surroundings};
use crate::line_batch::LineBatch;
use crate::skills::line_for;
use crate::{Entity, Error, Refusal};

/// The answers to why a monster is in its state, has its target, and is not using each skill.
/// `Display` gives them as lines of text.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct MonsterExplanation {
    /// How it got into its state, and what keeps it there.
    pub state: String,
    /// Why it has its target, and what a rival would need.
    pub target: String,
    /// The name of each skill, with the first of its conditions that does not hold.
    pub skills: Vec<(String, Option<Refusal>)>,
}

impl fmt::Display for MonsterExplanation {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "State: {}\nTarget: {}", self.state, self.target)?;
        self.skills.iter().try_for_each(|(name, refusal)| match refusal {
            Some(refusal) => write!(f, "\nSkill `{name}`: not used, since {refusal}."),
            None => write!(f, "\nSkill `{name}`: ready."),
        })
    }
}

impl World {
    /// Explains a monster as it is now, calling each entity by the text that `name` gives.
    pub fn explain_monster(
        &self,
        who: Entity,
        name: impl Fn(Entity) -> String,
    ) -> Result<MonsterExplanation, Error> {
        self.explain_monster_with(who, name, self.level.rays())
    }

    /// Like [`Self::explain_monster`], for a world that is stepped with [`Self::step_with`].
    pub fn explain_monster_with(
        &self,
        who: Entity,
        name: impl Fn(Entity) -> String,
        lines: &dyn LineTest,
    ) -> Result<MonsterExplanation, Error> {
        let (around, mind) = (surroundings!(self, lines), self.mind_of(who)?);
        let monster = around.actor(who.id);
        let skills = monster.kind.skills.iter().map(|skill| {
            let checked = self.skills.check_monster(monster, mind, skill).and_then(|target| {
                let mut lines = LineBatch::default();
                let line = line_for(monster, skill, target.id, &mut lines);
                around.test(&mut lines, Blocks::ATTACK);
                if lines.allows(line) { Ok(()) } else { Err(Refusal::Blocked) }
            });
            (skill.def.name.clone(), checked.err())
        });
        let is_clear = |target, blocks| {
            let mut lines = LineBatch::default();
            let line = monster.ask_for_line(target, &mut lines);
            around.test(&mut lines, blocks);
            lines.is_clear(line)
        };
        Ok(MonsterExplanation {
            state: mind.explain_state(monster, &name, &is_clear),
            target: mind.explain_target(monster, &name),
            skills: skills.collect(),
        })
    }

    /// The enemies that a monster lists, each with its threat. Its target comes first.
    pub fn threat_of(&self, who: Entity) -> Result<impl Iterator<Item = (Entity, f64)>, Error> {
        Ok(self.mind_of(who)?.enemies.iter().map(|enemy| (enemy.entity, enemy.threat)))
    }
}
