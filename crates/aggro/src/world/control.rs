//! Taking a monster over, and handing it back.

use super::{Call, World};
use crate::bodies::Life;
use crate::error::{check_position, check_range};
use crate::kind::DISTANCE;
use crate::{Command, Entity, Error, InvalidValue, Reason, State};

impl World {
    /// Takes a monster over, if the host does not yet control it, and gives it a command that stands
    /// until the next. It goes on sensing, listing enemies and choosing a target, but moves, strikes
    /// ([`Self::swing`]) and casts ([`Self::cast`]) only when told. The dead ignore commands.
    pub fn command(&mut self, who: Entity, command: Command) -> Result<(), Error> {
        self.record(|| Call::Command(who, command));
        let state = self.mind_of(who)?.state;
        self.check_command(who, command)?;
        if state == State::Dead {
            return Ok(());
        }
        if state != State::Controlled {
            self.break_off_cast(who.id);
            self.brain.force(
                who,
                (State::Controlled, Reason::TakenOver),
                self.clock.now(),
                &mut self.news,
            );
            if self.bodies[who.id].life == Life::Evading {
                self.recover(who.id);
            }
            self.update_pace(who.id);
        }
        self.brain.mind_mut(who.id).into_iter().for_each(|mind| mind.extras().command = command);
        Ok(())
    }

    /// Gives a controlled monster back to its brain. It takes up its fight, or goes home.
    pub fn hand_back(&mut self, who: Entity) -> Result<(), Error> {
        self.record(|| Call::HandBack(who));
        if self.mind_of(who)?.state == State::Controlled {
            self.brain.force(
                who,
                (State::Idle, Reason::HandedBack),
                self.clock.now(),
                &mut self.news,
            );
        }
        Ok(())
    }

    fn check_command(&self, who: Entity, command: Command) -> Result<(), Error> {
        let (target, within) = match command {
            Command::Stand => return Ok(()),
            Command::WalkTo(point) => return Ok(check_position(point)?),
            Command::Face(target) => (target, 0.0),
            Command::Follow { target, within } => (target, within),
        };
        self.bodies.find(target)?;
        if target == who {
            return Err(InvalidValue::new("target", "must not be the monster itself").into());
        }
        Ok(check_range("within", within, DISTANCE)?)
    }
}
