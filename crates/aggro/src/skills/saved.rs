//! What a save holds of the skills.

use serde::{Deserialize, Serialize};

use super::{Caster, Request, Skills};
use crate::FileError;
use crate::bodies::{Bodies, Life};
use crate::kind::DISTANCE;
use crate::save::{Adoption, check_point};

#[derive(Serialize, Deserialize)]
pub(crate) struct SavedSkills {
    casters: Vec<(u32, Caster)>,
    requests: Vec<Request>,
}

impl Skills {
    pub fn saved(&self) -> SavedSkills {
        let casters = self.casters.iter().map(|(id, caster)| (id, caster.clone())).collect();
        SavedSkills { casters, requests: self.requests.clone() }
    }

    pub fn resumed(
        SavedSkills { casters, requests }: SavedSkills,
        bodies: &mut Bodies,
        adoption: &Adoption,
    ) -> Result<Self, FileError> {
        let mut skills = Self::default();
        for mut request in requests {
            adoption.ids([request.who.id, request.target.id])?;
            adoption.name(&mut request.skill)?;
            skills.request(request);
        }
        for (id, mut caster) in casters {
            adoption.ids([id])?;
            FileError::unless(bodies[id].life != Life::Removed, "skills")?;
            caster.cooldowns.iter_mut().try_for_each(|(skill, _)| adoption.name(skill))?;
            if let Some(cast) = &mut caster.cast {
                adoption.name(&mut cast.skill)?;
                cast.area.iter().try_for_each(|area| check_point(area.center))?;
                let is_bounded = cast.area.is_none_or(|area| DISTANCE.contains(&area.radius));
                FileError::unless(is_bounded && bodies[id].is_alive(), "casts")?;
            }
            bodies[id].is_casting = caster.cast.is_some();
            skills.casting.set(id, caster.cast.is_some());
            *skills.casters.entry(id) = caster;
        }
        Ok(skills)
    }
}
