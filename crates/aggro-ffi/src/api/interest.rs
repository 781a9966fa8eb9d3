//! Area of interest alone, among entities with the host's own ids.

use aggro::Vec3;
use aggro_interest::{Change, Interest, InterestEvent, Watch};

use super::events::EventType;
use super::library::Code;
use super::sight::PairEvent;
use crate::boundary::handles::{self, Object};
use crate::boundary::{Items, Out, Result, Space, call, each, threads};

/// Tracks what each watcher has in range, with no world. Ids are the host's and index arrays: keep
/// them dense.
pub type InterestHandle = usize;

impl Object for Interest {
    const NAME: &str = "interest";
}

/// Where an entity is. Height plays no part.
#[repr(C)]
pub struct InterestPosition {
    /// The host's id.
    pub id: u32,
    /// Its place.
    pub position: Vec3,
}

fn change(interest: InterestHandle, work: impl FnOnce(&mut Interest) -> Result) -> Code {
    call(|| handles::write(interest, work))
}

fn read(interest: InterestHandle, work: impl FnOnce(&Interest) -> Result) -> Code {
    call(|| handles::read(interest, work))
}

fn watch(range: f32, leave_range: f32) -> Option<Watch> {
    let leave_range = if leave_range == 0.0 { range } else { leave_range };
    (range != 0.0).then_some(Watch { range, leave_range })
}

/// Makes an interest with no entities.
#[unsafe(no_mangle)]
pub extern "C" fn aggro_interest_new(interest: Out<InterestHandle>) -> Code {
    call(|| interest.fill(|| Ok(handles::add(Interest::new()))))
}

/// Adds an entity, which meets only those on its `layer`. Others enter within `range`, and leave
/// beyond `leave_range`. A `range` of 0 watches nothing, and a `leave_range` of 0 is `range`.
#[unsafe(no_mangle)]
pub extern "C" fn aggro_interest_insert(
    interest: InterestHandle,
    id: u32,
    position: Vec3,
    layer: u32,
    range: f32,
    leave_range: f32,
) -> Code {
    change(interest, |it| Ok(it.insert(id, position, layer, watch(range, leave_range))?))
}

/// Removes an entity. Its id may be used again at once.
#[unsafe(no_mangle)]
pub extern "C" fn aggro_interest_remove(interest: InterestHandle, id: u32) -> Code {
    change(interest, |it| Ok(it.remove(id)?))
}

/// Moves entities. A bad position fails the call, but the others still count.
#[unsafe(no_mangle)]
pub extern "C" fn aggro_interest_set_positions(
    interest: InterestHandle,
    positions: Items<InterestPosition>,
    count: usize,
) -> Code {
    change(interest, |it| {
        each(positions.get(count)?, |to| Ok(it.set_position(to.id, to.position)?))
    })
}

/// Moves an entity to another layer.
#[unsafe(no_mangle)]
pub extern "C" fn aggro_interest_set_layer(interest: InterestHandle, id: u32, layer: u32) -> Code {
    change(interest, |it| Ok(it.set_layer(id, layer)?))
}

/// Changes the ranges of an entity, which are as for `aggro_interest_insert`.
#[unsafe(no_mangle)]
pub extern "C" fn aggro_interest_set_watch(
    interest: InterestHandle,
    id: u32,
    range: f32,
    leave_range: f32,
) -> Code {
    change(interest, |it| Ok(it.set_watch(id, watch(range, leave_range))?))
}

/// Works out the events that follow from the changes since the last update.
#[unsafe(no_mangle)]
pub extern "C" fn aggro_interest_update(interest: InterestHandle) -> Code {
    change(interest, |it| {
        threads::run(|| it.update());
        Ok(())
    })
}

/// Lists who entered and left in the last update.
#[unsafe(no_mangle)]
pub extern "C" fn aggro_interest_events(
    interest: InterestHandle,
    items: Space<PairEvent>,
    capacity: usize,
    count: Out<usize>,
) -> Code {
    let flatten = |&InterestEvent { watcher, subject, change }: &InterestEvent| {
        let r#type = if change == Change::Enter { EventType::Enter } else { EventType::Leave };
        PairEvent { who: watcher, target: subject, r#type, faction: 0 }
    };
    read(interest, |it| items.list(capacity, count, it.events().iter().map(flatten)))
}

/// Lists the entities that `watcher` had in range at the last update.
#[unsafe(no_mangle)]
pub extern "C" fn aggro_interest_subjects_of(
    interest: InterestHandle,
    watcher: u32,
    items: Space<u32>,
    capacity: usize,
    count: Out<usize>,
) -> Code {
    read(interest, |it| items.list(capacity, count, it.subjects_of(watcher)))
}

/// Lists the entities that had `subject` in range at the last update.
#[unsafe(no_mangle)]
pub extern "C" fn aggro_interest_watchers_of(
    interest: InterestHandle,
    subject: u32,
    items: Space<u32>,
    capacity: usize,
    count: Out<usize>,
) -> Code {
    read(interest, |it| items.list(capacity, count, it.watchers_of(subject)))
}
