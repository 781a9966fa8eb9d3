//! Walking to a spot and staying there: what patrolling, searching and hiding have in common.

use aggro_nav::Goal;
use aggro_space::{MAX_COORDINATE, Vec3, Vec3Swizzles};

use super::Mind;
use super::mind::Pose;
use crate::chance::direction;
use crate::clock::Time;
use crate::surroundings::Actor;

/// A monster that looks round turns by a third of a circle after this many seconds.
const GLANCE: f64 = 1.0;

#[derive(Clone, Copy, serde::Serialize, serde::Deserialize)]
pub(crate) struct Errand {
    pub spot: Vec3,
    /// Until the crowd has had this goal for a step, its progress is that of the last one.
    pub is_under_way: bool,
    /// When and how it came to rest.
    pub arrival: Option<(Time, Pose)>,
    /// Seconds to stay, for a patrol.
    pub pause: f64,
}

/// With no navmesh to stop it, a monster near the edge of the world may pick a spot beyond.
fn within_world(spot: Vec3) -> Vec3 {
    spot.clamp(Vec3::splat(-MAX_COORDINATE), Vec3::splat(MAX_COORDINATE))
}

impl Errand {
    pub fn new(spot: Vec3) -> Self {
        Self { spot: within_world(spot), is_under_way: false, arrival: None, pause: 0.0 }
    }

    /// The goal for this tick: the spot, and from then on the direction that `look` gives.
    pub fn pursue(&mut self, monster: Actor, look: impl FnOnce(Time, Pose) -> Vec3) -> Goal {
        if self.arrival.is_none() && self.is_under_way && monster.has_arrived() {
            self.arrival = Some((monster.now(), Pose::of(monster.body)));
        }
        self.is_under_way = true;
        match self.arrival {
            Some((time, pose)) => Goal::Point { at: pose.position, facing: Some(look(time, pose)) },
            None => Goal::Point { at: self.spot, facing: None },
        }
    }

    pub fn has_stayed(&self, seconds: f64, monster: Actor) -> bool {
        self.arrival.is_some_and(|(time, _)| monster.is_past(time, seconds))
    }
}

impl Mind {
    pub fn errand(&self) -> Option<Errand> {
        self.extra(|extras| extras.errand)
    }

    /// The errand to `spot`: the one under way, or a new one.
    pub(super) fn head_for(&mut self, spot: Vec3) -> &mut Errand {
        let errand = &mut self.extras().errand;
        errand.take_if(|errand| errand.spot != within_world(spot));
        errand.get_or_insert(Errand::new(spot))
    }

    /// Goes to `spot`, looks at it, and then looks all round.
    pub(super) fn look_into(&mut self, spot: Vec3, monster: Actor) -> Goal {
        self.head_for(spot).pursue(monster, |arrived_at, pose| {
            let glances =
                monster.now().since(arrived_at).0 / monster.around.clock.duration(GLANCE).0;
            let turned = direction((glances % 3) as f32 / 3.0).rotate(toward(pose, spot).xz());
            Vec3::new(turned.x, 0.0, turned.y)
        })
    }
}

/// The way from a pose to a point; straight on if the point is underfoot.
pub(super) fn toward(pose: Pose, point: Vec3) -> Vec3 {
    let offset = (point - pose.position).with_y(0.0);
    if offset.length_squared() < 0.25 { pose.facing } else { offset }
}
