//! Taking a monster over, handing it back, and moving its home.

use aggro_nav::{Goal, Progress};
use aggro_space::{PLACING_RANGE, Vec3};

use super::{Call, World};
use crate::bodies::Life;
use crate::brain::Pose;
use crate::error::{check_facing, check_position, check_range};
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

    /// Whether a controlled monster has come to rest at the end of its [`Command::WalkTo`] or
    /// [`Command::Follow`], or as near to it as it can get. False until a step has taken the command up.
    pub fn has_arrived(&self, who: Entity) -> Result<bool, Error> {
        let mind = self.mind_of(who)?;
        let command = mind.extra(|extras| Some(extras.command));
        let goal = match command.filter(|_| mind.state == State::Controlled) {
            Some(Command::WalkTo(at)) => Goal::Point { at, facing: None },
            Some(Command::Follow { target, within }) => Goal::Body { target: target.id, within },
            _ => return Ok(false),
        };
        Ok(self.crowd.goal(who.id) == Some(goal)
            && self.crowd.progress(who.id) == Some(Progress::Arrived))
    }

    /// Moves a monster's home to the nearest walkable point within 2 m of `position`, and ties its
    /// leash there. It walks there once it is idle, and respawns there. A patrol keeps its route.
    pub fn set_home(&mut self, who: Entity, position: Vec3, facing: Vec3) -> Result<(), Error> {
        self.record(|| Call::SetHome(who, position, facing));
        let state = self.mind_of(who)?.state;
        check_position(position)?;
        let (facing, body) = (check_facing(facing)?, self.bodies[who.id]);
        let position = match self.kinds[body.kind].navmesh.filter(|_| !body.host_moved) {
            Some(index) => {
                let ground =
                    self.level.navmeshes()[usize::from(index)].nearest(position, PLACING_RANGE);
                ground.ok_or(Error::NoGround(position))?.position
            }
            None => position,
        };
        if let Some(mind) = self.brain.mind_mut(who.id) {
            (mind.home, mind.post) = (Pose { position, facing }, position);
        }
        // Having just arrived at the old home must not count.
        if state == State::Return && !body.is_busy() {
            self.set_goal(who.id, Goal::Point { at: position, facing: Some(facing) });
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
