//! Which entities exist, and where they are.

use std::num::NonZeroU32;
use std::ops::{Index, IndexMut};

use aggro_space::{IdSet, MAX_BODIES, Vec3, is_in_world};

use crate::clock::Time;
use crate::kind::Kind;
use crate::{Entity, Error, FactionId, FileError, KindId, Name};

/// Bodies this near to each other touch.
const TOUCH_GAP: f32 = 0.1;

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub(crate) enum Life {
    Alive,
    /// Alive, but on its way home and out of everyone's reach.
    Evading,
    Dead,
    Removed,
}

#[derive(Clone, Copy, serde::Serialize, serde::Deserialize)]
pub(crate) struct Body {
    pub position: Vec3,
    pub facing: Vec3,
    pub layer: u32,
    pub kind: KindId,
    pub faction: FactionId,
    pub life: Life,
    /// How many of its kind's phases have begun.
    pub phases: u8,
    #[serde(skip)]
    pub is_casting: bool,
    #[serde(skip)]
    pub is_stunned: bool,
    /// Whether it is on a link.
    #[serde(skip)]
    pub is_crossing: bool,
    /// Whether the host moves it although it may have a brain.
    pub host_moved: bool,
    /// From 0 to 1: the share of the usual distance at which it is seen and noticed.
    pub visibility: f32,
    pub generation: NonZeroU32,
}

impl Body {
    pub fn is_alive(&self) -> bool {
        matches!(self.life, Life::Alive | Life::Evading)
    }

    /// Takes on a retuned kind. It stays in the last phase that `has_begun`, by name.
    pub fn take_on(&mut self, kind: &Kind, has_begun: impl Fn(Name) -> bool) {
        let last = kind.phases.iter().rposition(|phase| has_begun(phase.name));
        (self.phases, self.faction) = (last.map_or(0, |index| index as u8 + 1), kind.faction);
        if self.life == Life::Evading && !kind.has_brain() {
            self.life = Life::Alive;
        }
    }

    pub fn is_busy(&self) -> bool {
        self.is_casting || self.is_stunned || self.is_crossing
    }

    /// Whether `target` is within `range`, or touches a body whose centre is `touch` from its own.
    pub fn reaches(&self, target: &Body, range: f32, touch: f32) -> bool {
        let (offset, touch) = (target.position - self.position, touch + TOUCH_GAP);
        // Nobody can walk nearer than that, so a body on a slope or a crate is then in reach too.
        let touching = offset.with_y(0.0).length_squared() <= touch * touch
            && offset.y.abs() <= touch.max(range);
        touching || is_within(self.position, target.position, range)
    }
}

/// Whether two points are at most `range` apart.
pub(crate) fn is_within(a: Vec3, b: Vec3, range: f32) -> bool {
    a.distance_squared(b) <= range * range
}

/// Where a body stood before the last tick in which it moved.
#[derive(Clone, Copy, serde::Serialize, serde::Deserialize)]
struct Stride {
    from: Vec3,
    at: Time,
}

#[derive(Default, serde::Serialize, serde::Deserialize, educe::Educe)]
#[educe(Clone)]
pub(crate) struct Bodies {
    bodies: Vec<Body>,
    strides: Vec<Stride>,
    free: Vec<u32>,
    /// Removed since the last step. Their ids stay taken until that step has named them in events.
    leaving: Vec<u32>,
    #[serde(skip)]
    count: usize,
}

impl Bodies {
    /// The handle that the next [`Self::insert`] must use.
    pub fn next_entity(&self) -> Result<Entity, Error> {
        match self.free.last() {
            Some(&id) => Ok(Entity { id, generation: self[id].generation.saturating_add(1) }),
            None if self.bodies.len() < MAX_BODIES as usize => {
                Ok(Entity { id: self.bodies.len() as u32, generation: NonZeroU32::MIN })
            }
            None => Err(Error::TooMany { what: "entities", limit: MAX_BODIES as usize }),
        }
    }

    pub fn insert(&mut self, id: u32, body: Body) {
        self.free.pop();
        put(&mut self.bodies, id, body);
        put(&mut self.strides, id, Stride { from: body.position, at: Time::default() });
        self.count += 1;
    }

    pub fn remove(&mut self, id: u32) {
        self[id].life = Life::Removed;
        self.count -= 1;
        // An id whose generations are used up is retired, so that no handle ever comes back.
        if self[id].generation != NonZeroU32::MAX {
            self.leaving.push(id);
        }
    }

    pub fn recycle_removed(&mut self) {
        self.free.append(&mut self.leaving);
    }

    pub fn get(&self, entity: Entity) -> Option<&Body> {
        let body = self.bodies.get(entity.index())?;
        (body.generation == entity.generation && body.life != Life::Removed).then_some(body)
    }

    pub fn is_alive(&self, entity: Entity) -> bool {
        self.get(entity).is_some_and(Body::is_alive)
    }

    pub fn find(&self, entity: Entity) -> Result<&Body, Error> {
        self.get(entity).ok_or(Error::StaleEntity(entity))
    }

    /// The body of `target`, if `attacker` can still fight it.
    pub fn opponent(&self, attacker: &Body, target: Entity) -> Option<&Body> {
        self.get(target).filter(|body| body.life == Life::Alive && body.layer == attacker.layer)
    }

    pub fn entity(&self, id: u32) -> Entity {
        Entity { id, generation: self[id].generation }
    }

    pub fn entities(&self) -> impl Iterator<Item = Entity> {
        let ids = 0..self.bodies.len() as u32;
        ids.filter(|&id| self[id].life != Life::Removed).map(|id| self.entity(id))
    }

    pub fn count(&self) -> usize {
        self.count
    }

    pub fn move_to(&mut self, id: u32, position: Vec3, facing: Vec3, now: Time) {
        let (body, stride) = (&mut self.bodies[id as usize], &mut self.strides[id as usize]);
        if stride.at != now {
            *stride = Stride { from: body.position, at: now };
        }
        (body.position, body.facing) = (position, facing);
    }

    /// Keeps the last move from counting as speed.
    pub fn forget_stride(&mut self, id: u32) {
        self.strides[id as usize].from = self[id].position;
    }

    /// How far the body moved on the ground plane in the last tick.
    pub fn stride_length(&self, id: u32, now: Time) -> f32 {
        let Stride { from, at } = self.strides[id as usize];
        if now.since(at) > Time::TICK {
            0.0
        } else {
            (self[id].position - from).with_y(0.0).length()
        }
    }
}

/// For saves.
impl Bodies {
    /// How many ids have ever been in use.
    pub fn slots(&self) -> usize {
        self.bodies.len()
    }

    pub fn checked(mut self) -> Result<Self, FileError> {
        let mut vacant = IdSet::default();
        let is_vacant = |&id: &u32| {
            let is_removed = self.bodies.get(id as usize).is_some_and(|body| {
                body.life == Life::Removed && body.generation != NonZeroU32::MAX
            });
            let is_new = is_removed && !vacant.contains(id);
            is_new.then(|| vacant.insert(id)).is_some()
        };
        let is_placed = |body: &Body| {
            is_in_world(body.position)
                && body.facing.is_normalized()
                && (0.0..=1.0).contains(&body.visibility)
        };
        let is_sound = self.slots() <= MAX_BODIES as usize
            && self.strides.len() == self.slots()
            && self.strides.iter().all(|stride| is_in_world(stride.from))
            && self.bodies.iter().all(is_placed)
            && self.free.iter().chain(&self.leaving).all(is_vacant);
        FileError::unless(is_sound, "entities")?;
        self.count = self.entities().count();
        Ok(self)
    }

    /// A test of whether an entity exists, or its id is at least not yet free for another.
    pub fn nameable(&self) -> impl Fn(Entity) -> bool {
        let mut free = IdSet::default();
        self.free.iter().for_each(|&id| free.insert(id));
        move |entity| {
            entity.index() < self.slots()
                && self.entity(entity.id) == entity
                && !free.contains(entity.id)
        }
    }
}

impl Index<u32> for Bodies {
    type Output = Body;

    fn index(&self, id: u32) -> &Body {
        &self.bodies[id as usize]
    }
}

impl IndexMut<u32> for Bodies {
    fn index_mut(&mut self, id: u32) -> &mut Body {
        &mut self.bodies[id as usize]
    }
}

/// Sets an entity's value in a column. A new id is always the next after the column's last.
pub(crate) fn put<T>(column: &mut Vec<T>, id: u32, value: T) {
    match column.get_mut(id as usize) {
        Some(old) => *old = value,
        None => column.push(value),
    }
}
