//! A world as a file: the host's bytes, a [`Saved`], and a sealed [`Derived`].
//!
//! `Saved` is all that a later release needs. Its layout is frozen, with that of every type in it:
//! a change needs a new version of the format and a reader for the old one, though an enum may gain
//! variants at its end. `Derived` holds paths and polygons as they lie in memory, which make the
//! world go on exactly. It is used only if its seal is this release's, and is otherwise made anew.

use std::sync::LazyLock;

use aggro_interest::Watch;
use aggro_nav::Crowd;
use aggro_space::{Geometry, Vec3};
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use super::life::Fate;
use super::{SpawnDef, World, WorldDef};
use crate::bodies::Bodies;
use crate::brain::SavedBrain;
use crate::clock::{Clock, Time};
use crate::combat::Combat;
use crate::conditions::Condition;
use crate::file::{Bytes, Format, decode, decode_front, encode};
use crate::health::Health;
use crate::level::{SavedLevel, SavedMeshes};
use crate::save::Roster;
use crate::skills::SavedSkills;
use crate::{BrainDef, Entity, Error, Event, FileError, KindDef, Level};

const FORMAT: Format = Format { tag: *b"save", name: "a save", version: 1 };

#[derive(Serialize, Deserialize)]
pub(super) struct Saved<'a> {
    pub clock: Clock,
    pub seed: u64,
    #[serde(borrow)]
    pub level: SavedLevel<'a>,
    pub roster: Roster,
    pub bodies: Bodies,
    pub health: Vec<Health>,
    pub senses: SavedSenses,
    pub brain: SavedBrain,
    pub combat: Combat,
    pub skills: SavedSkills,
    pub conditions: Vec<(u32, Vec<Condition>)>,
    pub fates: Vec<(Time, Entity, Fate)>,
    pub news: Vec<Event>,
    /// The end of each crossing under way, for when the crowd is made anew.
    pub landings: Vec<Event>,
}

/// The fields of a `SightMemory` and an `InterestMemory`.
#[derive(Serialize, Deserialize)]
pub(super) struct SavedSenses {
    pub seen: Vec<(u32, u32, u8)>,
    pub fading: Vec<(u32, u8, u32)>,
    pub removed: Vec<u32>,
    pub postures: Vec<(u32, Vec<f32>)>,
    pub watched: Vec<(u32, Vec3, u32, Option<[f32; 2]>)>,
    pub lingering: Vec<(u32, u32)>,
}

pub(super) type Derived = (SavedMeshes, Crowd);

impl World {
    /// The state as a versioned, checksummed file, for [`Self::load`]. It names the kinds and the
    /// level, and holds neither. Store it with [`write_atomically`](crate::write_atomically).
    pub fn save(&self) -> Vec<u8> {
        self.save_with(&[])
    }

    /// Like [`Self::save`], with bytes of the host's own under the same checksum.
    pub fn save_with(&self, host_data: &[u8]) -> Vec<u8> {
        FORMAT.seal(|header| {
            let start = header.len();
            let bytes = self.append_derived(encode(&(Bytes(host_data), self.saved()), header));
            encode(&seal_of(&bytes[start..]), bytes)
        })
    }

    /// What was given to [`Self::save_with`].
    pub fn host_data(save: &[u8]) -> Result<&[u8], FileError> {
        decode(FORMAT.open(save)?.1)
    }

    /// Takes on a saved state, in place of its own. On failure, nothing has changed.
    ///
    /// The world must have the same level and tick rate, and a kind of the same name for every saved
    /// entity. Its kinds stay as they are: the entities take them on as in [`Self::set_kinds`]. Every
    /// [`Entity`] and [`Obstacle`](crate::Obstacle) of the saved world is valid again.
    pub fn load(&mut self, save: &[u8]) -> Result<(), Error> {
        let (_version, contents) = FORMAT.open(save)?;
        let ((_host_data, saved), rest): ((&[u8], Saved), _) = decode_front(contents)?;
        let is_sealed =
            contents.split_last_chunk().is_some_and(|(sealed, &seal)| seal_of(sealed) == seal);
        let derived = is_sealed.then(|| decode(rest)).transpose()?;
        let resumed = self.resumed(saved, derived).map_err(|error| match error {
            Error::File(_) | Error::InKind { .. } => error,
            _ => FileError::damaged(error).into(),
        })?;
        self.replace_with(resumed);
        self.record_restart();
        Ok(())
    }

    fn saved(&self) -> Saved<'_> {
        let mut fates: Vec<_> = self.fates.iter().map(|fate| fate.0).collect();
        fates.sort_unstable();
        Saved {
            clock: self.clock,
            seed: self.seed,
            level: self.level.saved(),
            roster: Roster::of(&self.kinds),
            bodies: self.bodies.clone(),
            health: self.health.clone(),
            senses: self.saved_senses(),
            brain: self.brain.saved(),
            combat: self.combat.clone(),
            skills: self.skills.saved(),
            conditions: self.conditions.saved(),
            fates,
            news: self.news.clone(),
            landings: self.entities().filter_map(|who| self.landing(who)).collect(),
        }
    }

    fn saved_senses(&self) -> SavedSenses {
        let (sight, interest) = (self.sight.memory(), self.interest.memory());
        let ranges = |watch: Watch| [watch.range, watch.leave_range];
        let watched = interest.entities.into_iter();
        SavedSenses {
            seen: sight.seen,
            fading: sight.fading,
            removed: sight.removed,
            postures: sight.postures,
            watched: watched
                .map(|(id, at, layer, watch)| (id, at, layer, watch.map(ranges)))
                .collect(),
            lingering: interest.lingering,
        }
    }

    fn append_derived(&self, bytes: Vec<u8>) -> Vec<u8> {
        encode(&(self.level.saved_meshes(), &self.crowd), bytes)
    }
}

/// Ties the derived data to this release, and to the state that they were derived from.
fn seal_of(contents: &[u8]) -> [u8; 8] {
    xxh3_64_with_seed(contents, *STAMP).to_le_bytes()
}

/// A hash of the release's number and of how it stores a short chase. So it follows the layout of
/// the derived data, and nobody can forget to raise it.
static STAMP: LazyLock<u64> = LazyLock::new(|| {
    let chase = || {
        let (mut floor, mut post) = (Geometry::new(), Geometry::new());
        floor.add_floor(8.0, 8.0)?;
        post.add_box("", Vec3::Y, Vec3::new(1.0, 2.0, 0.2))?;
        let mut world = World::new(Level::new(floor), &WorldDef::default())?;
        world.add_obstacle(post, Vec3::ZERO, Vec3::Z)?;
        let brain = Some(BrainDef::default());
        let kind = world.add_kind("", &KindDef { brain, ..KindDef::default() })?;
        let monster = world.spawn(&SpawnDef::new(kind, Vec3::Z * 2.0))?;
        world.command(monster, crate::Command::WalkTo(Vec3::Z * -2.0))?;
        world.step();
        Ok::<_, Box<dyn std::error::Error>>(world)
    };
    let world = chase().expect("the chase is constant and valid");
    xxh3_64(&world.append_derived(env!("CARGO_PKG_VERSION").into()))
});
