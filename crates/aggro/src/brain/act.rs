//! What a monster does on a change of state, and in each state.

use aggro_nav::Goal;

use super::{Mind, Monster, Order, Reason, State};
use crate::bodies::Life;

impl Mind {
    /// The consequences of the change that `reason` is about to bring.
    pub(super) fn prepare_for(
        &mut self,
        reason: Reason,
        monster: Monster,
        order: &mut impl FnMut(Order),
    ) {
        match reason {
            Reason::Leash | Reason::Unreachable => {
                self.forget_enemies();
                if monster.kind.brain.evades {
                    order(Order::Evade);
                }
            }
            Reason::TargetGone => order(Order::Go(Goal::None)),
            Reason::Home => {
                self.post = monster.body.position;
                if monster.body.life == Life::Evading {
                    order(Order::Recover);
                }
            }
            _ => {}
        }
    }

    pub(super) fn act(&mut self, monster: Monster, order: &mut impl FnMut(Order)) {
        match (self.state, self.target) {
            (State::Chase, Some(target)) => {
                let within = if self.closing_in { 0.0 } else { monster.kind.attack.range };
                order(Order::Go(Goal::Body { target: target.id, within }));
            }
            (State::Attack, Some(target)) => {
                order(Order::Go(Goal::Face(target.id)));
                order(Order::Strike(target));
            }
            (State::Return, _) => {
                order(Order::Go(Goal::Point { at: self.home, facing: Some(self.home_facing) }));
            }
            _ => {
                // At home the last goal stands, so that the monster finishes its turn.
                let is_away = !self.is_at_rest(monster);
                self.keep_waiting(is_away, monster);
                if is_away {
                    order(Order::Go(Goal::None));
                }
            }
        }
    }
}
