//! Patrol routes, and wandering.

use aggro_nav::Goal;
use aggro_space::{Vec3, Vec3Swizzles};

use super::errand::Errand;
use super::{Mind, State};
use crate::chance::{Draw, direction};
use crate::error::{InvalidValue, check_facing, check_position, check_range};
use crate::kind::SECONDS;
use crate::surroundings::Actor;

/// A stop on a patrol. After the last, the patrol goes on to the first.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Waypoint {
    /// Where to walk to.
    pub at: Vec3,
    /// Seconds to stand there.
    pub pause: f64,
    /// Where to look meanwhile. Default: straight on.
    pub facing: Option<Vec3>,
}

impl Waypoint {
    /// A stop without a pause.
    pub fn new(at: Vec3) -> Self {
        Self { at, pause: 0.0, facing: None }
    }

    pub(crate) fn check(&self) -> Result<(), InvalidValue> {
        check_position(self.at)?;
        check_range("pause", self.pause, SECONDS)?;
        self.facing.map(check_facing).transpose().map(drop)
    }
}

impl Mind {
    pub fn set_route(&mut self, route: &[Waypoint]) {
        let is_patrolling = self.state == State::Patrol;
        let extras = self.extras();
        (extras.route, extras.next_waypoint) = ((!route.is_empty()).then(|| route.into()), 0);
        extras.errand.take_if(|_| is_patrolling);
    }

    fn waypoint(&self) -> Option<Waypoint> {
        self.extra(|extras| extras.route.as_ref().map(|route| route[extras.next_waypoint]))
    }

    pub(super) fn has_rounds(&self, monster: Actor) -> bool {
        monster.kind.brain.wander > 0.0 || self.waypoint().is_some()
    }

    pub(super) fn patrol(&mut self, monster: Actor) -> Goal {
        self.post = monster.body.position;
        let extras = self.extras();
        if extras.errand.take_if(|errand| errand.has_stayed(errand.pause, monster)).is_some() {
            let stops = extras.route.as_ref().map_or(1, |route| route.len());
            extras.next_waypoint = (extras.next_waypoint + 1) % stops;
        }
        let (waypoint, home) = (self.waypoint(), self.home.position);
        let errand = self.extras().errand.get_or_insert_with(|| {
            let Waypoint { at, pause, .. } = waypoint.unwrap_or_else(|| random_stop(home, monster));
            Errand { pause, ..Errand::new(at) }
        });
        errand
            .pursue(monster, |_, pose| waypoint.and_then(|stop| stop.facing).unwrap_or(pose.facing))
    }
}

/// A spot in a straight line from home, so that a wanderer keeps to its own room and floor.
fn random_stop(home: Vec3, monster: Actor) -> Waypoint {
    let brain = &monster.kind.brain;
    let distance = brain.wander * monster.chance(Draw::Distance).sqrt();
    let aim = home.xz() + direction(monster.chance(Draw::Direction)) * distance;
    let unmapped = if monster.body.host_moved { home.with_xz(aim) } else { home };
    let at = monster.ground_at(home).map_or(unmapped, |(navmesh, start)| {
        let walk = navmesh.walk(start, aim);
        navmesh.point(walk.polygon, walk.end).position
    });
    let pause = brain.wander_pause * f64::from(0.5 + monster.chance(Draw::Pause));
    Waypoint { pause, ..Waypoint::new(at) }
}
