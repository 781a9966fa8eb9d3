//! Where the bodies are.

use std::ops::{Index, IndexMut};

use aggro_space::{Line, MAX_BODIES, Vec3, is_in_world};

use crate::cone::Eye;
use crate::profile::Profiles;
use crate::{Profile, SightError};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Body {
    pub position: Vec3,
    /// A unit vector.
    pub facing: Vec3,
    pub layer: u32,
    pub profile: Profile,
    /// The share of an observer's ranges within which it is seen.
    pub visibility: f32,
    /// Whether it has body points of its own.
    pub has_posture: bool,
    pub is_blind: bool,
    /// Whether its id is in the list of those that are awake.
    pub is_awake: bool,
    /// Whether it may have come near a sleeping enemy since the last update.
    pub has_arrived: bool,
    /// Updates since it last moved, or was found to have an enemy near.
    pub rest: u8,
}

impl Body {
    pub const VACANT: Self = Self {
        position: Vec3::ZERO,
        facing: Vec3::Z,
        layer: 0,
        profile: Profile::NONE,
        visibility: 1.0,
        has_posture: false,
        is_blind: false,
        is_awake: false,
        has_arrived: false,
        rest: 0,
    };

    #[inline]
    pub fn exists(&self) -> bool {
        self.profile != Profile::NONE
    }

    /// Its eye, if it can see.
    #[inline]
    pub fn eye<'a>(&self, profiles: &'a Profiles) -> Option<&'a Eye> {
        profiles[self.profile].eye.as_ref().filter(|_| !self.is_blind)
    }

    /// The line from its eye to the point `height` above the feet of `target`.
    #[inline]
    pub fn line_to(&self, eye: &Eye, target: &Body, height: f32) -> Line {
        Line { from: self.above_feet(eye.height), to: target.above_feet(height) }
    }

    #[inline]
    pub fn above_feet(&self, height: f32) -> Vec3 {
        self.position.with_y(self.position.y + height)
    }

    #[inline]
    pub fn group(&self, profiles: &Profiles) -> Group {
        Group { layer: self.layer, squad: profiles[self.profile].squad }
    }
}

/// A copy of a body that is awake, for one update.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Member {
    pub id: u32,
    pub body: Body,
}

/// The bodies of one squad on one layer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Group {
    pub layer: u32,
    pub squad: u32,
}

impl Group {
    /// Its name in the spatial indices. The groups of a layer sort together.
    #[inline]
    pub fn key(self) -> u64 {
        u64::from(self.layer) << 32 | u64::from(self.squad)
    }

    pub fn from_key(key: u64) -> Self {
        Self { layer: (key >> 32) as u32, squad: key as u32 }
    }
}

/// The bodies, by id.
#[derive(Debug, Default, educe::Educe)]
#[educe(Clone)]
pub(crate) struct Bodies(Vec<Body>);

impl Bodies {
    #[inline]
    pub fn get(&self, id: u32) -> Result<&Body, SightError> {
        self.0.get(id as usize).filter(|body| body.exists()).ok_or(SightError::UnknownId(id))
    }

    #[inline]
    pub fn get_mut(&mut self, id: u32) -> Result<&mut Body, SightError> {
        self.0.get_mut(id as usize).filter(|body| body.exists()).ok_or(SightError::UnknownId(id))
    }

    /// The place for a new body.
    pub fn vacancy(&mut self, id: u32) -> Result<&mut Body, SightError> {
        if id >= MAX_BODIES {
            return Err(SightError::IdTooLarge(id));
        }
        if self.get(id).is_ok() {
            return Err(SightError::IdInUse(id));
        }
        self.0.resize(self.0.len().max(id as usize + 1), Body::VACANT);
        Ok(&mut self[id])
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = (u32, &mut Body)> {
        (0..).zip(&mut self.0).filter(|(_, body)| body.exists())
    }
}

impl Index<u32> for Bodies {
    type Output = Body;

    #[inline]
    fn index(&self, id: u32) -> &Body {
        &self.0[id as usize]
    }
}

impl IndexMut<u32> for Bodies {
    #[inline]
    fn index_mut(&mut self, id: u32) -> &mut Body {
        &mut self.0[id as usize]
    }
}

/// Checks a pose, and returns its facing as a unit vector.
#[inline]
pub(crate) fn check_pose(position: Vec3, facing: Vec3) -> Result<Vec3, SightError> {
    if !is_in_world(position) {
        return Err(SightError::BadPosition(position));
    }
    if (facing.length_squared() - 1.0).abs() <= 4.0 * f32::EPSILON {
        return Ok(facing);
    }
    // The square of no `f32` overflows or underflows an `f64`.
    let unit = facing.as_dvec3().try_normalize().ok_or(SightError::BadFacing(facing))?;
    Ok(unit.as_vec3())
}
