//! A scene's level, baked ahead.

use std::collections::BTreeSet;

use aggro::{Effect, Level};

use super::{Action, Deed, Fault, Place, Scene, SceneError, Spawn};

impl Scene {
    /// The whole level, with a navmesh for every size of body that walks or is scattered in the
    /// scene. [`Level::to_bytes`] makes a baked file of it.
    pub fn bake(&self) -> Result<Level, SceneError> {
        let mut level = self.level.clone();
        if level.geometry().triangles().is_empty() {
            return Err(self.locate(Fault::new("the scene has no level to bake")));
        }
        for kind in self.walking_kinds().into_iter().map(|index| &self.kinds[index]) {
            let refuse =
                |error| Fault::at(kind.span.clone(), format!("kind `{}`: {error}", kind.name));
            level.bake_for(&kind.def).map_err(|error| self.locate(refuse(error)))?;
        }
        self.check_ground(&level).map_err(|fault| self.locate(fault))?;
        Ok(level)
    }

    /// Refuses an exported level in which none of the navmeshes has found much ground.
    pub(crate) fn check_ground(&self, level: &Level) -> Result<(), Fault> {
        if self.is_exported { level.check_ground().map_err(Fault::new) } else { Ok(()) }
    }

    /// Their places in `kinds`.
    fn walking_kinds(&self) -> BTreeSet<usize> {
        let has_brain = |kind: &usize| self.kinds[*kind].def.brain.is_some();
        let walks = |spawn: &&Spawn| {
            has_brain(&spawn.kind) || spawn.roams || matches!(spawn.place, Place::Scattered(_))
        };
        let spawns = &self.cast.spawns;
        let scripted = self.script.iter().filter_map(|cue| match cue.deed {
            Some(Deed::By(body, Action::WalkTo(_))) => Some(self.cast.spawn_of(body)),
            _ => None,
        });
        let skills = self.kinds.iter().flat_map(|kind| &kind.def.skills);
        let summoned = skills.flat_map(|skill| &skill.effects).filter_map(|effect| match effect {
            Effect::Summon { kind, .. } => self.kinds.iter().position(|known| known.name == **kind),
            _ => None,
        });
        let spawned = spawns.iter().filter(walks).chain(scripted).map(|spawn| spawn.kind);
        spawned.chain(summoned.filter(has_brain)).collect()
    }
}
