//! A monster's state and target in words, with the numbers that decide them.

use aggro_space::Blocks;

use super::notice::is_off_leash;
use super::rules::LINGER;
use super::targeting::{Choice, takeover_percent};
use super::{Mind, State};
use crate::Entity;
use crate::bodies::Life;
use crate::clock::Time;
use crate::surroundings::Actor;

/// How far beyond `aggro_range` an explanation looks for the nearest enemy, in metres.
const HORIZON: f32 = 50.0;

type Namer<'a> = &'a dyn Fn(Entity) -> String;
/// Tests the line from the monster to a body, from where both now stand.
type IsClear<'a> = &'a dyn Fn(u32, Blocks) -> bool;

impl Mind {
    /// How it got into its state, and what keeps it there.
    pub fn explain_state(&self, monster: Actor, name: Namer, is_clear: IsClear) -> String {
        let since = monster.around.clock.seconds(self.changed_at);
        let entry = match self.reason {
            Some(reason) => {
                format!("{} since {since:.1} s ({reason}). {}", self.state, reason.meaning())
            }
            None => format!("{} since it was spawned.", self.state),
        };
        let hindrances = [
            (monster.body.is_stunned, " It is stunned."),
            (monster.body.is_casting, " It is casting."),
            (monster.body.is_crossing, " It is crossing a link."),
        ];
        let hindrance: String =
            hindrances.iter().filter(|(holds, _)| *holds).map(|(_, text)| *text).collect();
        format!("{entry} {}{hindrance}", self.explain_standing(monster, name, is_clear))
    }

    fn explain_standing(&self, monster: Actor, name: Namer, is_clear: IsClear) -> String {
        let (brain, here) = (&monster.kind.brain, monster.body.position);
        let elapsed = |then: Time| monster.around.clock.seconds(monster.now().since(then));
        let (waited, from_post) = (elapsed(self.waiting_since), here.distance(self.post));
        let is_waiting = self.waiting_since != Time::NEVER;
        let Some(target) = self.quarry().filter(|_| self.state.is_fighting()) else {
            return match self.state {
                State::Return if monster.body.life == Life::Evading => {
                    "It is evading: it takes no damage and notices nobody until it is home."
                        .to_owned()
                }
                State::Idle if is_waiting => {
                    format!("It is {from_post:.1} m from home, and goes back after {LINGER} s.")
                }
                State::Dead | State::Controlled => self.state.meaning().to_owned(),
                _ => self.explain_calm(monster, name, is_clear),
            };
        };
        let (who, distance) = (name(target.entity), here.distance(target.known_at));
        let reach = monster.stats.attack.range;
        let leash = format!("It is {from_post:.1} m from home, leash_range {}.", brain.leash_range);
        match self.state {
            State::Search => format!(
                "It last had contact with {who} {:.1} s ago, memory {}, and searches at {:.1}.",
                elapsed(target.last_contact),
                brain.memory.unwrap_or_default(),
                target.known_at,
            ),
            State::Cover | State::Flee => {
                format!("{who} is {distance:.1} m away, safe_range {}.", brain.safe_range)
            }
            State::Chase if is_waiting => format!(
                "It has had no way to {who} for {waited:.1} s, give_up {}. {leash}",
                brain.give_up
            ),
            State::Chase if !monster.kind.is_armed() => {
                format!("It has no attack, and only follows {who}. {leash}")
            }
            State::Chase if distance <= reach && !is_clear(target.entity.id, Blocks::ATTACK) => {
                format!("The line to {who}, {distance:.1} m away, is blocked. {leash}")
            }
            _ => format!("{who} is {distance:.1} m away, reach {reach}. {leash}"),
        }
    }

    fn explain_calm(&self, monster: Actor, name: Namer, is_clear: IsClear) -> String {
        let Actor { body, kind, around, .. } = monster;
        let meter = self.awareness();
        if meter.value > 0.0 {
            return format!(
                "It is {}, with its awareness at {:.0}%.",
                meter.level,
                meter.value * 100.0
            );
        }
        let (range, mut nearest) = (kind.brain.aggro_range, None);
        for faction in around.kinds.factions.enemies_of(body.faction) {
            around.presence.visit((body.layer, faction), body.position, range + HORIZON, |id| {
                let rank = (around.bodies[id].position.distance(body.position), id);
                if around.bodies[id].life == Life::Alive && nearest.is_none_or(|best| rank < best) {
                    nearest = Some(rank);
                }
            });
        }
        let Some((distance, id)) = nearest else {
            return format!("No enemy is within {} m.", range + HORIZON);
        };
        let (who, range) = (name(around.bodies.entity(id)), range * around.bodies[id].visibility);
        let obstacle = if self.tether().is_some_and(|post| is_off_leash(post, monster, id)) {
            ", but it was leashed, and ignores those beyond its leash"
        } else if distance <= range && !is_clear(id, Blocks::SIGHT) {
            ", but the line is not clear"
        } else {
            ""
        };
        format!("The nearest enemy, {who}, is {distance:.1} m away, aggro_range {range}{obstacle}.")
    }

    /// Why this enemy is its target, and no other.
    pub fn explain_target(&self, monster: Actor, name: Namer) -> String {
        let Some(target) = self.quarry() else {
            return "none, since it lists no enemy.".to_owned();
        };
        let who = name(target.entity);
        if let (Some(_), Some((_, until))) =
            (self.taunter(monster.now()), self.extra(|extras| extras.taunt))
        {
            let left = monster.around.clock.seconds(until.since(monster.now()));
            return format!("{who}, whose taunt holds it for another {left:.1} s.");
        }
        let how = match self.choice {
            Choice::First | Choice::Leashed => format!("its first choice ({})", target.cause),
            Choice::Taunted => "who taunted it".to_owned(),
            Choice::Overtook => "who passed the threat of its last target".to_owned(),
            Choice::Fallback => "since it could not get at its last target".to_owned(),
        };
        let Some(rival) = self.enemies[1..].iter().min_by(|a, b| b.threat.total_cmp(&a.threat))
        else {
            return format!("{who}, {how}. It lists nobody else.");
        };
        let percent = takeover_percent(
            monster.reaches(&monster.around.bodies[rival.entity.id], self.slack(monster)),
        );
        let needed = target.threat * percent / 100.0;
        let obstacle =
            if self.is_open(rival, monster) { "" } else { " It also cannot get at that one." };
        format!(
            "{who}, {how}, with threat {}. The next, {}, has {} and needs over {needed} ({percent}%).{obstacle}",
            target.threat,
            name(rival.entity),
            rival.threat,
        )
    }
}
