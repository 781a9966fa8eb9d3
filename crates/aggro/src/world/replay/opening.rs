//! All that is needed to make a world again, with nothing else at hand.

use std::borrow::Cow;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::level::StoredGeometry;
use crate::save::Roster;
use crate::{Error, KindDef, Level, World, WorldDef};

#[derive(Serialize, Deserialize)]
pub(crate) struct Opening<'a> {
    /// None if it is that of the last opening.
    #[serde(borrow)]
    geometry: Option<StoredGeometry<'a>>,
    tick_rate: u32,
    host_resolves_blows: bool,
    /// It gives factions and names the numbers that the calls know them by.
    roster: Roster,
    /// In the order of the roster.
    kinds: Vec<KindDef>,
    #[serde(borrow, serialize_with = "aggro_space::raw::serialize")]
    save: Cow<'a, [u8]>,
}

impl<'a> Opening<'a> {
    pub fn of(world: &'a World, with_geometry: bool) -> Self {
        Self {
            geometry: with_geometry.then(|| StoredGeometry::of(world.level.geometry())),
            tick_rate: world.tick_rate(),
            host_resolves_blows: world.host_resolves_blows,
            roster: Roster::of(&world.kinds),
            kinds: world.kinds.iter().map(|kind| kind.def.clone()).collect(),
            save: world.save().into(),
        }
    }

    /// The recorded world, with the level of `last` if that has stayed the same.
    pub fn world(&self, last: &World) -> Result<World, Error> {
        let geometry = self.geometry.as_ref().map(StoredGeometry::geometry).transpose()?;
        let level = geometry.map_or_else(|| last.level.clone(), Level::new);
        let Self { tick_rate, host_resolves_blows, .. } = *self;
        let mut world =
            World::new(level, &WorldDef { tick_rate, host_resolves_blows, ..last.def() })?;
        self.roster.adopt(Arc::make_mut(&mut world.kinds), world.clock, 0)?;
        world
            .set_kinds(self.roster.kinds.iter().map(|kind| kind.name.as_str()).zip(&self.kinds))?;
        world.load(&self.save)?;
        Ok(world)
    }
}
