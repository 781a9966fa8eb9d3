//! The public face of sight, and the order of an update.

use aggro_space::{LineTest, Vec3};
use fearless_simd::Level;

use crate::bodies::{Bodies, Body, check_pose};
use crate::pair::Pair;
use crate::profile::{Profiles, check, check_points};
use crate::reveal::Reveal;
use crate::search::Search;
use crate::seen::Seen;
use crate::sleep::Sleep;
use crate::{Factions, Profile, ProfileDef, SightError};

/// Scratch memory is given back when more bodies than this, and most, fall asleep in one update.
const MASS_SLEEP: usize = 50_000;

/// A change in who sees whom. For any two ids, and any body and faction, the events alternate.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[expect(missing_docs, reason = "the variants describe their fields")]
#[non_exhaustive]
pub enum SightEvent {
    /// `observer` now sees `target`.
    Seen { observer: u32, target: u32 },
    /// `observer` no longer sees `target`, or one of them was removed.
    Lost { observer: u32, target: u32 },
    /// A member of `faction` sees `body`, which was hidden from it.
    Revealed { body: u32, faction: u8 },
    /// No member of `faction` has seen `body` for its `hide_ticks`, or it was removed.
    Hidden { body: u32, faction: u8 },
}

/// Keeps track of who sees whom among bodies with the caller's own dense ids.
#[derive(Debug, educe::Educe)]
#[educe(Clone)]
pub struct Sight {
    pub(crate) profiles: Profiles,
    pub(crate) bodies: Bodies,
    pub(crate) seen: Seen,
    sleep: Sleep,
    pub(crate) reveal: Reveal,
    events: Vec<SightEvent>,
    pub(crate) level: Level,
    search: Search,
    /// Scratch.
    removed: Vec<u32>,
}

impl Default for Sight {
    fn default() -> Self {
        Self::new()
    }
}

impl Sight {
    /// No profiles, no bodies and no alliances.
    pub fn new() -> Self {
        Self {
            profiles: Profiles::default(),
            bodies: Bodies::default(),
            sleep: Sleep::default(),
            seen: Seen::default(),
            reveal: Reveal::default(),
            events: Vec::new(),
            level: Level::new(),
            search: Search::default(),
            removed: Vec::new(),
        }
    }

    /// Uses `level` in place of the best instruction set. The results stay the same.
    pub fn set_simd_level(&mut self, level: Level) {
        self.level = level;
    }

    /// Replaces the alliances. After a change, the next update looks at every body.
    pub fn set_factions(&mut self, factions: &Factions) {
        if self.profiles.factions != *factions {
            self.profiles.factions.clone_from(factions);
            self.bodies.iter_mut().for_each(|(id, body)| self.sleep.note_change(id, body));
        }
    }

    /// Adds a profile, which any number of bodies can share.
    pub fn add_profile(&mut self, def: &ProfileDef) -> Result<Profile, SightError> {
        self.profiles.add(def)
    }

    /// Adds a body with its feet at `position`. Bodies on different layers never see each other.
    pub fn insert(
        &mut self,
        id: u32,
        profile: Profile,
        layer: u32,
        position: Vec3,
        facing: Vec3,
    ) -> Result<(), SightError> {
        let facing = check_pose(position, facing)?;
        if !self.profiles.contains(profile) {
            return Err(SightError::UnknownProfile);
        }
        let body = self.bodies.vacancy(id)?;
        *body = Body {
            position,
            facing,
            layer,
            profile,
            visibility: 1.0,
            has_posture: false,
            is_blind: false,
            ..*body
        };
        self.sleep.note_change(id, body);
        Ok(())
    }

    /// Moves and turns a body. `facing` is any vector but zero, and may point up or down.
    #[inline]
    pub fn set_pose(&mut self, id: u32, position: Vec3, facing: Vec3) -> Result<(), SightError> {
        let facing = check_pose(position, facing)?;
        let body = self.bodies.get_mut(id)?;
        self.sleep.note_move(id, body, position);
        (body.position, body.facing) = (position, facing);
        Ok(())
    }

    /// Moves a body to another layer.
    pub fn set_layer(&mut self, id: u32, layer: u32) -> Result<(), SightError> {
        let body = self.bodies.get_mut(id)?;
        if std::mem::replace(&mut body.layer, layer) != layer {
            self.sleep.note_change(id, body);
        }
        Ok(())
    }

    /// Gives a body another profile. If that changes its faction, it starts unseen and unseeing.
    pub fn set_profile(&mut self, id: u32, profile: Profile) -> Result<(), SightError> {
        if !self.profiles.contains(profile) {
            return Err(SightError::UnknownProfile);
        }
        let body = self.bodies.get_mut(id)?;
        let faction = |profile| self.profiles[profile].def.faction;
        if faction(std::mem::replace(&mut body.profile, profile)) != faction(profile) {
            self.seen.removed.insert(id);
        }
        self.sleep.note_change(id, body);
        Ok(())
    }

    /// Has a body seen within only this share, from 0 to 1, of each observer's ranges.
    pub fn set_visibility(&mut self, id: u32, visibility: f32) -> Result<(), SightError> {
        check("visibility", visibility, 0.0, 1.0)?;
        // Sleep goes by the full ranges, so nobody needs waking.
        self.bodies.get_mut(id)?.visibility = visibility;
        Ok(())
    }

    /// Gives a body its own body points, as when it crouches. `None` goes back to its profile's.
    pub fn set_body_points(&mut self, id: u32, points: Option<&[f32]>) -> Result<(), SightError> {
        points.map(check_points).transpose()?;
        self.bodies.get_mut(id)?.has_posture = points.is_some();
        if let Some(points) = points {
            points.clone_into(self.profiles.postures.entry(id).or_default());
        }
        Ok(())
    }

    /// The heights at which a body is seen. Empty if there is no such body.
    #[inline]
    pub fn body_points(&self, id: u32) -> &[f32] {
        self.bodies.get(id).map_or(&[], |body| self.profiles.points_of(id, body))
    }

    /// A blind body loses what it saw and sees nothing more, but is still seen.
    pub fn set_blind(&mut self, id: u32, is_blind: bool) -> Result<(), SightError> {
        let body = self.bodies.get_mut(id)?;
        if std::mem::replace(&mut body.is_blind, is_blind) != is_blind {
            self.sleep.note_change(id, body);
        }
        Ok(())
    }

    /// Removes a body. The next update reports it as lost and hidden, and what it saw as lost. Its
    /// id may be used again at once, for a body that starts unseen.
    pub fn remove(&mut self, id: u32) -> Result<(), SightError> {
        self.bodies.get_mut(id)?.profile = Profile::NONE;
        self.sleep.note_removal(id);
        self.seen.removed.insert(id);
        self.profiles.postures.remove(&id);
        Ok(())
    }

    /// Works out who sees whom now. `lines` is asked afresh every time, so the level may change.
    pub fn update(&mut self, lines: &dyn LineTest) {
        self.events.clear();
        if !self.seen.removed.is_empty() {
            self.report_removals();
        }
        let can_anyone_see = self.profiles.squads.iter().any(|squad| squad.reach.is_some());
        if !can_anyone_see && self.reveal.is_empty() && self.seen.pairs().is_empty() {
            return;
        }
        self.sleep.wake_neighbours(&mut self.bodies, &self.profiles);
        self.search.lineup.rebuild(self.sleep.roll_call(&mut self.bodies), &self.profiles);
        self.search.run(&self.profiles, &self.seen, lines, self.level);
        self.report_changes();
        self.settle();
    }

    fn report_removals(&mut self) {
        self.sleep.drop_removed(&mut self.bodies);
        self.removed.extend(&self.seen.removed);
        self.removed.sort_unstable();
        let Self { bodies, profiles, reveal, events, .. } = self;
        self.seen.drop_removed(|pair| events.push(lose(pair, bodies, profiles, reveal)));
        for body in self.removed.drain(..) {
            let hidden = (0..=reveal.last_faction).filter(|&faction| reveal.hide(body, faction));
            events.extend(hidden.map(|faction| SightEvent::Hidden { body, faction }));
        }
    }

    fn report_changes(&mut self) {
        let Self { bodies, profiles, reveal, events, .. } = self;
        self.seen.replace(&mut self.search.visible, |pair, is_seen| {
            if !is_seen {
                return events.push(lose(pair, bodies, profiles, reveal));
            }
            let (body, faction) = (pair.target(), pair.faction());
            events.push(SightEvent::Seen { observer: pair.observer(), target: body });
            if reveal.add_observer(body, faction) {
                events.push(SightEvent::Revealed { body, faction });
            }
        });
        reveal.tick(|body, faction| events.push(SightEvent::Hidden { body, faction }));
    }

    fn settle(&mut self) {
        let before = self.sleep.awake.len();
        self.sleep.settle(&mut self.bodies, &self.profiles, &self.search.lineup);
        if before > MASS_SLEEP + 2 * self.sleep.awake.len() {
            self.search = Search::default();
        }
    }

    /// What changed in the last update: first what removals caused, then the rest by observer and
    /// target, then the bodies whose hiding was due.
    pub fn events(&self) -> &[SightEvent] {
        &self.events
    }

    /// The bodies that `observer` saw in the last update, by id.
    #[inline]
    pub fn targets_of(&self, observer: u32) -> impl Iterator<Item = u32> {
        self.seen.targets_of(observer)
    }

    /// Whether `observer` saw `target` in the last update.
    #[inline]
    pub fn sees(&self, observer: u32, target: u32) -> bool {
        self.seen.contains(observer, target)
    }

    /// Whether `body` was revealed to `faction` as of the last update.
    pub fn is_revealed(&self, body: u32, faction: u8) -> bool {
        self.reveal.contains(body, faction) && !self.seen.removed.contains(&body)
    }

    /// How many bodies the last update left awake. The others cost no time.
    pub fn awake_count(&self) -> usize {
        self.sleep.awake.len()
    }
}

fn lose(pair: Pair, bodies: &Bodies, profiles: &Profiles, reveal: &mut Reveal) -> SightEvent {
    let target = pair.target();
    let hide_ticks = bodies.get(target).map_or(0, |body| profiles[body.profile].def.hide_ticks);
    reveal.remove_observer(target, pair.faction(), hide_ticks);
    SightEvent::Lost { observer: pair.observer(), target }
}
