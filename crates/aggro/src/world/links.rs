//! Monsters on links. The crowd moves them; this tells the host, and keeps them from fighting.

use aggro_space::Vec3;

use super::{Call, World};
use crate::{Entity, Error, Event, LinkDef, Name};

/// A monster's way over a link.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Crossing {
    /// The name of the link.
    pub name: Name,
    /// Where it set off.
    pub from: Vec3,
    /// Where it lands.
    pub to: Vec3,
    /// The whole time, in seconds.
    pub seconds: f32,
    /// How far it has got, from 0 to 1.
    pub progress: f32,
}

impl World {
    /// Adds a jump, a drop or a ladder, on all layers. See [`Level::add_link`](crate::Level::add_link).
    pub fn add_link(&mut self, def: &LinkDef) -> Result<(), Error> {
        self.record(|| Call::AddLink(def.clone()));
        self.level.add_link(def)
    }

    pub(super) fn crossing(&self, id: u32) -> Option<Crossing> {
        let aggro_nav::Crossing { link, from, to, seconds, elapsed, .. } =
            self.crowd.crossing(id)?;
        let name = self.kinds.names.find(&self.level.links()[link as usize].name)?;
        Some(Crossing { name, from, to, seconds, progress: elapsed / seconds })
    }

    /// The event that will end the crossing of an entity, if it is on a link.
    pub(super) fn landing(&self, who: Entity) -> Option<Event> {
        let Crossing { name, from, to, seconds, .. } = self.crossing(who.id)?;
        Some(Event::LinkEnded { who, name, from, to, seconds })
    }

    /// Reports who has come off a link in the crowd's step, and who has got on one.
    pub(super) fn note_crossings(&mut self) {
        for index in 0..self.crowd.crossings_ended().len() {
            self.note_crossing(self.crowd.crossings_ended()[index], false);
        }
        for index in 0..self.crowd.crossings_begun().len() {
            self.note_crossing(self.crowd.crossings_begun()[index], true);
        }
    }

    pub(super) fn note_crossing(&mut self, crossing: aggro_nav::Crossing, begins: bool) {
        let aggro_nav::Crossing { body, link, from, to, seconds, .. } = crossing;
        let name = self.kinds.intern(&self.level.links()[link as usize].name);
        let who = self.bodies.entity(body);
        self.bodies[body].is_crossing = begins;
        self.news.push(if begins {
            Event::LinkBegan { who, name, from, to, seconds }
        } else {
            Event::LinkEnded { who, name, from, to, seconds }
        });
    }

    /// Ends the crossing of a body that is about to leave the crowd, so that none hangs in mid-air.
    pub(super) fn land_at_once(&mut self, id: u32) {
        let Some(crossing) = self.crowd.crossing(id) else { return };
        self.note_crossing(crossing, false);
        if !self.bodies[id].host_moved {
            self.record_pose(id, crossing.to, self.bodies[id].facing);
            self.bodies.forget_stride(id);
        }
    }
}
