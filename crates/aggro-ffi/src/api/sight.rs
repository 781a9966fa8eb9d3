//! Sight alone, among bodies with the host's own ids.

use std::ffi::c_void;

use aggro::{Level, LineTest, Vec3};
use aggro_senses::{Factions, Profile, ProfileDef, Sight, SightError, View};

use super::entities::direction;
use super::events::EventType;
use super::level::LevelHandle;
use super::library::{Code, LineTestFn, Raycaster};
use crate::boundary::handles::{self, Object};
use crate::boundary::{
    Flag, HostLines, HostRays, In, Items, Out, Result, Space, Text, call, each, threads,
};

/// Keeps track of who sees whom, with no world. Ids are the host's and index arrays: keep them dense.
pub type SightHandle = usize;

#[derive(Default)]
struct Senses {
    sight: Sight,
    profiles: Vec<Profile>,
    factions: Factions,
}

impl Object for Senses {
    const NAME: &str = "sight";
}

impl Senses {
    fn profile(&self, number: u32) -> Result<Profile> {
        Ok(*self.profiles.get(number as usize).ok_or(SightError::UnknownProfile)?)
    }
}

fn change(sight: SightHandle, work: impl FnOnce(&mut Senses) -> Result) -> Code {
    call(|| handles::write(sight, work))
}

fn read(sight: SightHandle, work: impl FnOnce(&Sight) -> Result) -> Code {
    call(|| handles::read(sight, |senses: &Senses| work(&senses.sight)))
}

fn read_on(
    sight: SightHandle,
    (level, rays): (LevelHandle, In<Raycaster>),
    work: impl FnOnce(&Sight, &dyn LineTest) -> Result,
) -> Code {
    read(sight, |sight| match HostRays::new(&rays)? {
        Some(host) => work(sight, &host),
        None => handles::read(level, |level: &Level| work(sight, level.rays())),
    })
}

/// How a sort of body sees and is seen.
#[repr(C)]
pub struct SightProfile {
    /// Metres from the eye. With 0, the body is only seen.
    pub range: f32,
    /// The full angle of the cone, in degrees.
    pub fov: f32,
    /// The range for a target that is already seen. 0 is `range`.
    pub lose_range: f32,
    /// The angle for a target that is already seen. 0 is `fov`.
    pub lose_fov: f32,
    /// Within this many metres of the eye, the angle does not matter.
    pub near_range: f32,
    /// Metres above the feet.
    pub eye_height: f32,
    /// How many updates the body stays revealed after it was last seen.
    pub hide_ticks: u32,
    /// Bodies look only for those of other factions that are not allied.
    pub faction: u8,
}

impl SightProfile {
    fn view(&self) -> Option<View> {
        let Self { range, fov, near_range, eye_height, .. } = *self;
        let or = |value: f32, default| if value == 0.0 { default } else { value };
        let (lose_range, lose_fov) = (or(self.lose_range, range), or(self.lose_fov, fov));
        (range != 0.0).then_some(View { range, fov, lose_range, lose_fov, near_range, eye_height })
    }
}

/// Where a body is.
#[repr(C)]
pub struct SightPose {
    /// The host's id.
    pub id: u32,
    /// Its feet.
    pub position: Vec3,
    /// Where it looks, which may be up or down. Zero is +Z.
    pub facing: Vec3,
}

/// A change in who sees or watches whom, among the host's own ids.
#[repr(C)]
pub struct PairEvent {
    /// The observer or watcher, or the body that was revealed or hidden.
    pub who: u32,
    /// The one that was seen or lost, or that entered or left.
    pub target: u32,
    /// Seen, lost, revealed or hidden for sight. Enter or leave for interest.
    pub r#type: EventType,
    /// To whom `who` was revealed or hidden.
    pub faction: u8,
}

/// Makes a sight with no profiles and no bodies.
#[unsafe(no_mangle)]
pub extern "C" fn aggro_sight_new(sight: Out<SightHandle>) -> Code {
    call(|| sight.fill(|| Ok(handles::add(Senses::default()))))
}

/// Adds a profile, seen at up to 8 heights above the feet. With none, they are 1.7, 1.0 and 0.2 m.
#[unsafe(no_mangle)]
pub extern "C" fn aggro_sight_add_profile(
    sight: SightHandle,
    def: In<SightProfile>,
    heights: Items<f32>,
    count: usize,
    profile: Out<u32>,
) -> Code {
    change(sight, |senses| {
        let given @ &SightProfile { faction, hide_ticks, .. } = def.get()?;
        let mut def = ProfileDef { faction, hide_ticks, view: given.view(), ..Default::default() };
        if count > 0 {
            def.body_points = heights.get(count)?.to_vec();
        }
        profile.fill(|| {
            senses.profiles.push(senses.sight.add_profile(&def)?);
            Ok(senses.profiles.len() as u32 - 1)
        })
    })
}

/// Makes two factions allies, or enemies again.
#[unsafe(no_mangle)]
pub extern "C" fn aggro_sight_set_allied(sight: SightHandle, a: u8, b: u8, allied: bool) -> Code {
    change(sight, |senses| {
        senses.factions.set_allied(a, b, allied);
        senses.sight.set_factions(&senses.factions);
        Ok(())
    })
}

/// Adds a body. Bodies on different layers never see each other.
#[unsafe(no_mangle)]
pub extern "C" fn aggro_sight_insert(
    sight: SightHandle,
    pose: In<SightPose>,
    profile: u32,
    layer: u32,
) -> Code {
    change(sight, |senses| {
        let (SightPose { id, position, facing }, profile) = (pose.get()?, senses.profile(profile)?);
        let facing = direction(*facing).unwrap_or(Vec3::Z);
        Ok(senses.sight.insert(*id, profile, layer, *position, facing)?)
    })
}

/// Removes a body. Its id may be used again at once.
#[unsafe(no_mangle)]
pub extern "C" fn aggro_sight_remove(sight: SightHandle, id: u32) -> Code {
    change(sight, |senses| Ok(senses.sight.remove(id)?))
}

/// Moves and turns bodies. A bad pose fails the call, but the others still count.
#[unsafe(no_mangle)]
pub extern "C" fn aggro_sight_set_poses(
    sight: SightHandle,
    poses: Items<SightPose>,
    count: usize,
) -> Code {
    change(sight, |senses| {
        each(poses.get(count)?, |&SightPose { id, position, facing }| {
            Ok(senses.sight.set_pose(id, position, direction(facing).unwrap_or(Vec3::Z))?)
        })
    })
}

/// Moves a body to another layer.
#[unsafe(no_mangle)]
pub extern "C" fn aggro_sight_set_layer(sight: SightHandle, id: u32, layer: u32) -> Code {
    change(sight, |senses| Ok(senses.sight.set_layer(id, layer)?))
}

/// Gives a body another profile.
#[unsafe(no_mangle)]
pub extern "C" fn aggro_sight_set_profile(sight: SightHandle, id: u32, profile: u32) -> Code {
    change(sight, |senses| Ok(senses.sight.set_profile(id, senses.profile(profile)?)?))
}

/// Has a body seen within only this share, from 0 to 1, of each observer's ranges.
#[unsafe(no_mangle)]
pub extern "C" fn aggro_sight_set_visibility(sight: SightHandle, id: u32, visibility: f32) -> Code {
    change(sight, |senses| Ok(senses.sight.set_visibility(id, visibility)?))
}

/// Sets the heights at which a body is seen. With none, it has those of its profile again.
#[unsafe(no_mangle)]
pub extern "C" fn aggro_sight_set_body_points(
    sight: SightHandle,
    id: u32,
    heights: Items<f32>,
    count: usize,
) -> Code {
    change(sight, |it| {
        Ok(it.sight.set_body_points(id, (count > 0).then_some(heights.get(count)?))?)
    })
}

/// A blind body sees nothing, but is still seen.
#[unsafe(no_mangle)]
pub extern "C" fn aggro_sight_set_blind(sight: SightHandle, id: u32, blind: bool) -> Code {
    change(sight, |senses| Ok(senses.sight.set_blind(id, blind)?))
}

/// Works out who sees whom now, among the walls of `level`.
#[unsafe(no_mangle)]
pub extern "C" fn aggro_sight_update(sight: SightHandle, level: LevelHandle) -> Code {
    change(sight, |senses| {
        handles::read(level, |level: &Level| {
            threads::run(|| senses.sight.update(level.rays()));
            Ok(())
        })
    })
}

/// Works out who sees whom now, with every line test answered by `test`, which is passed `user`.
#[unsafe(no_mangle)]
pub extern "C" fn aggro_sight_update_with(
    sight: SightHandle,
    test: LineTestFn,
    user: *mut c_void,
) -> Code {
    change(sight, |senses| {
        threads::run_asking(&HostLines::new(test, user)?, |lines| senses.sight.update(lines));
        Ok(())
    })
}

/// Lists what changed in the last update.
#[unsafe(no_mangle)]
pub extern "C" fn aggro_sight_events(
    sight: SightHandle,
    items: Space<PairEvent>,
    capacity: usize,
    count: Out<usize>,
) -> Code {
    read(sight, |sight| items.list(capacity, count, sight.events().iter().filter_map(flatten)))
}

/// Lists the bodies that `observer` saw in the last update.
#[unsafe(no_mangle)]
pub extern "C" fn aggro_sight_targets_of(
    sight: SightHandle,
    observer: u32,
    items: Space<u32>,
    capacity: usize,
    count: Out<usize>,
) -> Code {
    read(sight, |sight| items.list(capacity, count, sight.targets_of(observer)))
}

/// Whether a body was revealed to `faction` as of the last update.
#[unsafe(no_mangle)]
pub extern "C" fn aggro_sight_is_revealed(
    sight: SightHandle,
    id: u32,
    faction: u8,
    revealed: Out<Flag>,
) -> Code {
    read(sight, |sight| revealed.fill(|| Ok(sight.is_revealed(id, faction).into())))
}

/// The share of the body points of `target` that `observer` has in view, from 0 to 1. Here and below,
/// `level` is not read if there are `rays`.
#[unsafe(no_mangle)]
pub extern "C" fn aggro_sight_exposure(
    sight: SightHandle,
    level: LevelHandle,
    rays: In<Raycaster>,
    observer: u32,
    target: u32,
    share: Out<f32>,
) -> Code {
    read_on(sight, (level, rays), |sight, lines| {
        share.fill(|| Ok(sight.exposure(observer, target, lines)?))
    })
}

/// Lists the corners of a view cone, as a polygon on the ground that walls clip.
#[unsafe(no_mangle)]
pub extern "C" fn aggro_sight_outline(
    sight: SightHandle,
    level: LevelHandle,
    rays: In<Raycaster>,
    observer: u32,
    items: Space<Vec3>,
    capacity: usize,
    count: Out<usize>,
) -> Code {
    read_on(sight, (level, rays), |it, lines| {
        items.list(capacity, count, it.outline(observer, lines)?)
    })
}

/// Says why `observer` sees `target`, or which test fails, with its numbers.
#[unsafe(no_mangle)]
pub extern "C" fn aggro_sight_explain(
    sight: SightHandle,
    level: LevelHandle,
    rays: In<Raycaster>,
    observer: u32,
    target: u32,
    text: Out<Text>,
) -> Code {
    read_on(sight, (level, rays), |sight, lines| text.lend(sight.explain(observer, target, lines)?))
}

#[deny(clippy::wildcard_enum_match_arm, reason = "every event needs its type")]
fn flatten(event: &aggro_senses::SightEvent) -> Option<PairEvent> {
    use aggro_senses::SightEvent as E;
    let (r#type, who, target, faction) = match *event {
        E::Seen { observer, target } => (EventType::Seen, observer, target, 0),
        E::Lost { observer, target } => (EventType::Lost, observer, target, 0),
        E::Revealed { body, faction } => (EventType::Revealed, body, 0, faction),
        E::Hidden { body, faction } => (EventType::Hidden, body, 0, faction),
        _ => return None,
    };
    Some(PairEvent { who, target, r#type, faction })
}
