//! Random kinds under random calls. Whatever happens, the events tell a consistent story, and sleep
//! changes none of it.

use std::collections::{BTreeMap, BTreeSet};

use crate::arena::*;
use crate::random::{Host, assert_same_ticks};

/// What the events so far say.
#[derive(Default)]
pub struct Story {
    /// What has begun and not ended, such as `("seen", who, target)`.
    open: BTreeSet<(&'static str, Entity, Entity)>,
    reasons: BTreeSet<Reason>,
    casts: BTreeMap<Entity, Name>,
}

impl Story {
    pub fn hear(&mut self, event: Event) {
        let (begins, fact) = match event {
            Event::Seen { who, target } => (true, ("seen", who, target)),
            Event::Lost { who, target } => (false, ("seen", who, target)),
            Event::Enter { who, target } => (true, ("near", who, target)),
            Event::Leave { who, target } => (false, ("near", who, target)),
            Event::CombatBegan { who } => (true, ("in combat", who, who)),
            Event::CombatEnded { who } => (false, ("in combat", who, who)),
            Event::Died { who, .. } => (true, ("dead", who, who)),
            Event::Respawned { who } => (false, ("dead", who, who)),
            Event::State { reason, .. } => {
                self.reasons.insert(reason);
                return;
            }
            Event::Cast { who, skill, .. } => {
                return assert_eq!(self.casts.insert(who, skill), None);
            }
            Event::Interrupted { who, skill } => {
                return assert_eq!(self.casts.remove(&who), Some(skill));
            }
            Event::Skill { who, .. } => {
                self.casts.remove(&who);
                return;
            }
            Event::Hit { target, .. } | Event::Healed { target, .. } => {
                return assert!(!self.open.contains(&("dead", target, target)), "{event:?}");
            }
            _ => return,
        };
        assert!(if begins { self.open.insert(fact) } else { self.open.remove(&fact) }, "{event:?}");
    }

    pub fn check(&self, world: &World) {
        let listed: BTreeSet<_> = world
            .entities()
            .flat_map(|who| world.threat_of(who).into_iter().flatten())
            .map(|(enemy, _)| enemy)
            .collect();
        for who in world.entities() {
            let (status, holds) =
                (world.status(who).unwrap(), |what| self.open.contains(&(what, who, who)));
            assert_eq!(
                [status.in_combat, holds("in combat")],
                [listed.contains(&who); 2],
                "{status:?}"
            );
            assert_eq!([holds("dead"), status.health == 0.0], [status.dead; 2], "{status:?}");
            assert_eq!(status.state == Some(State::Dead), status.dead && status.state.is_some());
            assert!(!status.evading || status.state == Some(State::Return), "{status:?}");
            assert_eq!(
                world.cast_of(who).unwrap().map(|cast| cast.skill),
                self.casts.get(&who).copied()
            );
            assert!(status.position.is_finite() && status.facing.is_normalized());
        }
    }
}

#[test]
fn random_calls_keep_every_promise() {
    let mut story = Story::default();
    for seed in 0..40 {
        println!("seed {seed}");
        let [sleepy, sleepless] = [true, false].map(|sleep| {
            let mut host = Host::new(&WorldDef { sleep, seed, ..WorldDef::default() });
            (story.open, story.casts) = Default::default();
            let tick = |_| {
                let outcome = host.tick();
                outcome.1.iter().for_each(|&event| story.hear(event));
                story.check(&host.world);
                outcome
            };
            (0..500).map(tick).collect::<Vec<_>>()
        });
        assert_same_ticks(&sleepy, &sleepless);
    }
    assert_eq!(story.reasons.len(), Reason::ALL.len(), "some never came up: {:?}", story.reasons);
}
