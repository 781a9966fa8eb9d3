//! How a kind of body sees and is seen.

use std::collections::BTreeMap;
use std::ops::Index;
use std::sync::Arc;

use aggro_space::MAX_RANGE;

use crate::bodies::Body;
use crate::cone::Eye;
use crate::{Factions, SightError};

/// The most body points of one profile.
pub const MAX_BODY_POINTS: usize = 8;

/// How far and how wide a body sees.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct View {
    /// Metres from the eye.
    pub range: f32,
    /// The full angle of the cone, in degrees. 360 is all round.
    pub fov: f32,
    /// Takes the place of `range` for a target that is already seen. At least `range`.
    pub lose_range: f32,
    /// Takes the place of `fov` for a target that is already seen. At least `fov`.
    pub lose_fov: f32,
    /// Within this many metres of the eye, the angle does not matter.
    pub near_range: f32,
    /// Metres above the feet.
    pub eye_height: f32,
}

impl View {
    /// A view from 1.6 m up, with no near range, that loses targets where it finds them.
    pub fn new(range: f32, fov: f32) -> Self {
        Self { range, fov, lose_range: range, lose_fov: fov, near_range: 0.0, eye_height: 1.6 }
    }

    fn check(&self) -> Result<(), SightError> {
        check("range", self.range, 0.0, MAX_RANGE)?;
        check("fov", self.fov, 0.0, 360.0)?;
        check("lose_range", self.lose_range, self.range, MAX_RANGE)?;
        check("lose_fov", self.lose_fov, self.fov, 360.0)?;
        check("near_range", self.near_range, 0.0, MAX_RANGE)?;
        check("eye_height", self.eye_height, -MAX_RANGE, MAX_RANGE)
    }
}

/// How a kind of body sees and is seen.
#[derive(Clone, Debug, PartialEq)]
pub struct ProfileDef {
    /// See [`Factions`]. Default: 0.
    pub faction: u8,
    /// Without one, the body is only seen. Default: none.
    pub view: Option<View>,
    /// The heights above the feet at which the body can be seen: 1 to [`MAX_BODY_POINTS`]. They are
    /// tried in order, so put the most exposed first. Default: 1.7, 1.0 and 0.2.
    pub body_points: Vec<f32>,
    /// The body is hidden from a faction this many updates after the last in which a member saw
    /// it. 0 acts as 1. Default: 0.
    pub hide_ticks: u32,
}

impl Default for ProfileDef {
    fn default() -> Self {
        Self { faction: 0, view: None, body_points: vec![1.7, 1.0, 0.2], hide_ticks: 0 }
    }
}

impl ProfileDef {
    fn check(&self) -> Result<(), SightError> {
        check_points(&self.body_points)?;
        self.view.iter().try_for_each(View::check)
    }
}

pub(crate) fn check_points(points: &[f32]) -> Result<(), SightError> {
    if !(1..=MAX_BODY_POINTS).contains(&points.len()) {
        return Err(SightError::BadPointCount(points.len()));
    }
    points.iter().try_for_each(|&height| check("body_points", height, -MAX_RANGE, MAX_RANGE))
}

pub(crate) fn check(name: &'static str, value: f32, min: f32, max: f32) -> Result<(), SightError> {
    let is_valid = (min..=max).contains(&value);
    is_valid.then_some(()).ok_or(SightError::OutOfRange { name, value, min, max })
}

/// A profile that was added to a [`Sight`](crate::Sight).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Profile(u32);

impl Profile {
    /// Marks an id that has no body.
    pub(crate) const NONE: Self = Self(u32::MAX);
}

/// A profile, ready for use.
#[derive(Clone, Debug)]
pub(crate) struct Traits {
    pub def: ProfileDef,
    pub eye: Option<Eye>,
    pub squad: u32,
}

/// The profiles of one faction that see about equally far. Bodies are indexed by squad, so that
/// friends are never paired, and one far-sighted body does not widen every search.
#[derive(Clone, Debug)]
pub(crate) struct Squad {
    pub faction: u8,
    range_class: u32,
    /// The longest `lose_range`, if any profile has a view.
    pub reach: Option<f32>,
}

#[derive(Debug, Default, educe::Educe)]
#[educe(Clone)]
pub(crate) struct Profiles {
    traits: Arc<Vec<Traits>>,
    pub squads: Vec<Squad>,
    pub factions: Factions,
    /// The body points of the bodies that have their own, by id.
    pub postures: BTreeMap<u32, Vec<f32>>,
}

impl Profiles {
    pub fn add(&mut self, def: &ProfileDef) -> Result<Profile, SightError> {
        def.check()?;
        let squad = self.enlist(def.faction, def.view.map(|view| view.lose_range));
        let traits = Traits { def: def.clone(), eye: def.view.map(Eye::new), squad };
        Arc::make_mut(&mut self.traits).push(traits);
        Ok(Profile(self.traits.len() as u32 - 1))
    }

    fn enlist(&mut self, faction: u8, reach: Option<f32>) -> u32 {
        // Under 32 m, under 128 m, under 512 m and so on.
        let range_class = (reach.unwrap_or(0.0) as u32 / 8).max(1).ilog(4);
        let fits = |squad: &Squad| (squad.faction, squad.range_class) == (faction, range_class);
        let index = self.squads.iter().position(fits).unwrap_or_else(|| {
            self.squads.push(Squad { faction, range_class, reach });
            self.squads.len() - 1
        });
        self.squads[index].reach = longer(self.squads[index].reach, reach);
        index as u32
    }

    #[inline]
    pub fn points_of(&self, id: u32, body: &Body) -> &[f32] {
        if body.has_posture { &self.postures[&id] } else { &self[body.profile].def.body_points }
    }

    pub fn contains(&self, profile: Profile) -> bool {
        (profile.0 as usize) < self.traits.len()
    }

    /// The distance within which a member of one squad may see a member of the other, if any.
    pub fn reach_between(&self, a: u32, b: u32) -> Option<f32> {
        let (a, b) = (&self.squads[a as usize], &self.squads[b as usize]);
        longer(a.reach, b.reach).filter(|_| self.factions.are_hostile(a.faction, b.faction))
    }
}

impl Index<Profile> for Profiles {
    type Output = Traits;

    #[inline]
    fn index(&self, profile: Profile) -> &Traits {
        &self.traits[profile.0 as usize]
    }
}

/// The longer of two reaches. To have none is shortest.
pub(crate) fn longer(a: Option<f32>, b: Option<f32>) -> Option<f32> {
    if a < b { b } else { a }
}
