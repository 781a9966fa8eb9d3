//! The public face: checks the host's calls, and runs the stages of an update.

use aggro_space::is_in_world;
use fearless_simd::Level;
use glam::{Vec2, Vec3, Vec3Swizzles};

use crate::bodies::State;
use crate::class::Class;
use crate::events::Ledger;
use crate::index::Index;
use crate::search::Search;
use crate::{InterestError, InterestEvent, Watch};

/// Tracks which entities each watcher has in range.
///
/// Tell it what has changed, call [`update`](Self::update), and read the [`events`](Self::events).
/// Only the state at each update counts, not the way there. Ids are the caller's, and index arrays:
/// keep them dense.
#[derive(Debug, educe::Educe)]
#[educe(Clone)]
pub struct Interest {
    pub(crate) index: Index,
    pub(crate) ledger: Ledger,
    search: Search,
    load: Load,
    pub(crate) level: Level,
}

impl Default for Interest {
    fn default() -> Self {
        Self::new()
    }
}

impl Interest {
    /// An empty world, without bounds.
    pub fn new() -> Self {
        Self {
            index: Index::default(),
            ledger: Ledger::default(),
            search: Search::default(),
            load: Load::default(),
            level: Level::new(),
        }
    }

    /// Chooses the instruction set, by default the machine's best. All give the same results.
    pub fn set_simd_level(&mut self, level: Level) {
        self.level = level;
    }

    /// Adds an entity. It meets only those on its `layer`, and without a `watch` it sees nobody.
    ///
    /// An id may be used again as soon as it is removed. It then stands for a new entity: the old
    /// one leaves, and the new one enters.
    pub fn insert(
        &mut self,
        id: u32,
        position: Vec3,
        layer: u32,
        watch: Option<Watch>,
    ) -> Result<(), InterestError> {
        let state = State { position: on_ground(position)?, layer, watch: checked(watch)? };
        self.index.bodies.insert(id, state)?;
        self.index.recount(Watch::NONE, state.watch);
        Ok(())
    }

    /// Removes an entity. It leaves all who saw it, and all that it saw leave it.
    pub fn remove(&mut self, id: u32) -> Result<(), InterestError> {
        self.index.recount(self.index.bodies.get(id)?.watch, Watch::NONE);
        *self.index.touch(id) = State::ABSENT;
        Ok(())
    }

    /// Moves an entity, by any distance. Height plays no part.
    #[inline]
    pub fn set_position(&mut self, id: u32, position: Vec3) -> Result<(), InterestError> {
        let position = on_ground(position)?;
        if let Some(next) = self.index.next_position(id) {
            *next = position;
        } else if self.index.bodies.get(id)?.position != position {
            self.index.bodies.touch(id).position = position;
        }
        Ok(())
    }

    /// Moves an entity to another layer.
    pub fn set_layer(&mut self, id: u32, layer: u32) -> Result<(), InterestError> {
        if self.index.bodies.get(id)?.layer != layer {
            self.index.touch(id).layer = layer;
        }
        Ok(())
    }

    /// Changes what an entity watches. Subjects that it sees stay while within the new leave range.
    pub fn set_watch(&mut self, id: u32, watch: Option<Watch>) -> Result<(), InterestError> {
        let (old, new) = (self.index.bodies.get(id)?.watch, checked(watch)?);
        if old != new {
            self.index.recount(old, new);
            self.index.touch(id).watch = new;
        }
        Ok(())
    }

    /// Works out the events that follow from the changes since the last update.
    pub fn update(&mut self) {
        let load = self.index.bodies.touched.len() + self.ledger.events.len();
        self.ledger.events.clear();
        // With nobody to tell, changes can wait. Each body is listed once, however often it moves.
        if !self.index.has_watchers() {
            return;
        }
        if self.load.has_subsided(load) {
            self.release();
        }
        self.index.update();
        let findings = self.search.run(&self.index, self.level);
        self.ledger.record(findings, &self.index);
    }

    fn release(&mut self) {
        self.index.classes.iter_mut().for_each(Class::release);
        self.search.release();
        self.ledger.events.shrink_to_fit();
        self.index.bodies.touched.shrink_to_fit();
        self.index.bodies.moved.shrink_to_fit();
    }

    /// The events of the last update. The same calls always give the same order.
    pub fn events(&self) -> &[InterestEvent] {
        &self.ledger.events
    }

    /// The entities that `watcher` saw at the last update. An unknown id has none.
    pub fn subjects_of(&self, watcher: u32) -> impl Iterator<Item = u32> {
        let own = self.index.last_state_of(watcher);
        let shelves = self.index.shelves(0).filter(move |_| own.watch.is_some());
        shelves.flat_map(move |shelf| shelf.rows_near(own, own.watch.leave_range)).filter_map(
            move |row| {
                let (subject, zone) =
                    (row.entry.id(), own.watch.circles().zone(row.to - own.position));
                self.ledger.sees(watcher, subject, zone).then_some(subject)
            },
        )
    }

    /// The entities that saw `subject` at the last update. An unknown id has none.
    pub fn watchers_of(&self, subject: u32) -> impl Iterator<Item = u32> {
        let own = self.index.last_state_of(subject);
        let shelves = self.index.shelves(1).filter(move |_| own.is_present());
        shelves.flat_map(move |shelf| shelf.rows_near(own, shelf.summary.longest_range)).filter_map(
            move |row| {
                let (watcher, zone) = (row.entry.id(), row.circles.zone(own.position - row.to));
                self.ledger.sees(watcher, subject, zone).then_some(watcher)
            },
        )
    }
}

#[inline]
fn on_ground(position: Vec3) -> Result<Vec2, InterestError> {
    if is_in_world(position) {
        Ok(position.xz())
    } else {
        Err(InterestError::BadPosition(position))
    }
}

fn checked(watch: Option<Watch>) -> Result<Watch, InterestError> {
    watch.map_or(Ok(Watch::NONE), Watch::validate)
}

/// Notices when buffers that grew in a burst, such as the loading of a world, are far too large.
#[derive(Clone, Debug, Default)]
struct Load {
    peak: usize,
    quiet_updates: u32,
}

impl Load {
    const SMALL: usize = 1 << 16;
    const PATIENCE: u32 = 64;

    fn has_subsided(&mut self, load: usize) -> bool {
        self.peak = self.peak.max(load);
        let is_quiet = self.peak > Self::SMALL + 8 * load;
        self.quiet_updates = if is_quiet { self.quiet_updates + 1 } else { 0 };
        let has_subsided = self.quiet_updates == Self::PATIENCE;
        if has_subsided {
            *self = Self::default();
        }
        has_subsided
    }
}
