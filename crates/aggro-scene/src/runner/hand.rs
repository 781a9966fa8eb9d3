//! Playing a scene by hand: what the player's controls do to the world.

use aggro::{Blocks, Command, Entity, Error, Line, LineTest, Noise, Status, Vec3};
use glam::{Vec2, Vec3Swizzles};

use super::Runner;
use super::ground::{footing, on_the_level};
use crate::SceneError;
use crate::scene::{Cue, Deed, Fault};

/// The share of its height and of its speed that a crouching body keeps.
const CROUCH: f32 = 0.5;
/// How far the player throws, and how far the noise carries, in metres.
const THROW: f32 = 14.0;
const THROWN_NOISE: f32 = 10.0;
/// Metres from the player's waist to a door that it can work.
const DOOR_REACH: f32 = 2.0;
/// The cosine of the widest angle between the facing and an enemy that the player strikes.
const AHEAD: f32 = 0.5;

/// What the player asks for in one tick.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Input {
    /// The (x, z) direction to walk in. At a length of 1 or more, the player goes at full speed.
    pub walk: Vec2,
    /// The point to face, to strike toward and to throw at.
    pub aim: Option<Vec3>,
    /// Whether to crouch: half as tall, and half as fast.
    pub crouch: bool,
    /// Whether to swing, as soon as the attack's interval allows.
    pub attack: bool,
    /// Whether to cast the first of the kind's skills that is ready.
    pub skill: bool,
    /// Whether to throw something that makes a noise where it lands.
    pub throw: bool,
    /// Whether to open or shut [the door in reach](Runner::door_in_reach).
    pub door: bool,
}

/// The player, once it is played by hand.
#[derive(Clone, Default)]
pub(super) struct Hand {
    is_crouching: bool,
    /// The first tick of the next swing, also if the last one met nobody.
    ready_at: u64,
    swung_at: Option<u64>,
    /// The last noise that it threw, and in which tick.
    thrown: Option<(u64, Noise)>,
}

impl Runner {
    /// The body that a person plays: the scene's `player`, or else its first without a brain.
    pub fn player(&self) -> Option<Entity> {
        self.bodies.get(self.scene.player?).copied()
    }

    /// Whether [`Self::step_by_hand`] has taken the player over.
    pub fn is_played_by_hand(&self) -> bool {
        self.hand.is_some()
    }

    /// Carries out `input` for the player, then plays one tick like [`Self::step`].
    ///
    /// From the first call on, the player's route, its brain, the script's entries in which it is
    /// `who`, and all notes are set aside. Without a living player, the input has no effect.
    pub fn step_by_hand(&mut self, input: &Input) -> Result<(), SceneError> {
        let is_alive = |&who: &Entity| self.world.status(who).is_ok_and(|status| !status.dead);
        if let Some(who) = self.player().filter(is_alive) {
            self.obey(who, input).map_err(|error| {
                self.scene.locate(Fault::new(format!("the player `{}`: {error}", self.name(who))))
            })?;
        }
        self.step()
    }

    /// Whether the player crouches by [`Input::crouch`].
    pub fn is_player_crouching(&self) -> bool {
        self.hand.as_ref().is_some_and(|hand| hand.is_crouching)
    }

    /// Whether the player swung by hand in the last tick. A swing at nobody makes no event.
    pub fn has_player_swung(&self) -> bool {
        self.hand.as_ref().is_some_and(|hand| hand.swung_at == Some(self.now().0))
    }

    /// The noises that the script and the player made in the last tick.
    pub fn noises(&self) -> impl Iterator<Item = Noise> {
        let cues = self.scene.script[self.played.clone()].iter();
        let scripted = cues.filter(|cue| !self.sets_aside(cue)).filter_map(|cue| {
            let Some(Deed::Noise { range, maker, at }) = cue.deed else { return None };
            self.noise(range, maker.map(|body| self.bodies[body]), at).ok()
        });
        let thrown = self.hand.as_ref().and_then(|hand| hand.thrown);
        scripted.chain(thrown.filter(|&(tick, _)| tick == self.now().0).map(|(_, noise)| noise))
    }

    /// The name of the nearest door that the player can work, and whether it is open.
    pub fn door_in_reach(&self) -> Option<(&str, bool)> {
        let status = self.world.status(self.player()?).ok()?;
        let waist = status.position + Vec3::Y * self.world.kind_def(status.kind).ok()?.height / 2.0;
        let (level, geometry) = (self.world.level(), self.world.level().geometry());
        let doors = geometry.parts().iter().filter(|part| part.def.door).filter_map(|part| {
            let corners = geometry.triangles()[part.triangles.clone()].as_flattened().iter();
            let corners = corners.map(|&corner| geometry.vertices()[corner as usize]);
            let (min, max) = (corners.clone().reduce(Vec3::min)?, corners.reduce(Vec3::max)?);
            Some((part.def.name.as_str(), waist.distance(waist.clamp(min, max))))
        });
        let near = doors.filter(|&(_, distance)| distance <= DOOR_REACH);
        let (name, _) = near.min_by(|a, b| a.1.total_cmp(&b.1))?;
        Some((name, level.is_door_open(name).ok()?))
    }

    pub(super) fn sets_aside(&self, cue: &Cue) -> bool {
        self.hand.is_some() && cue.who.is_some() && cue.who == self.scene.player
    }

    fn obey(&mut self, who: Entity, input: &Input) -> Result<(), Error> {
        let status = self.world.status(who)?;
        if status.state.is_some_and(|state| state != aggro::State::Controlled) {
            self.world.command(who, Command::Stand)?;
        }
        if self.hand.as_ref().is_none_or(|hand| hand.is_crouching != input.crouch) {
            self.motions.remove(&who);
            self.hand.get_or_insert_default().is_crouching = input.crouch;
            let points = self.world.kind_def(status.kind)?.body_points();
            let lowered: Vec<f32> = points.iter().map(|height| height * CROUCH).collect();
            self.world.set_body_points(who, input.crouch.then_some(&lowered))?;
        }
        if status.stunned || self.world.cast_of(who)?.is_some() {
            return Ok(());
        }
        self.move_player(who, &status, input)?;
        let status = self.world.status(who)?;
        let aim = input.aim.filter(|aim| aim.is_finite());
        let aim = aim.unwrap_or(status.position + status.facing * THROW);
        if input.skill {
            self.cast_any(who, &status, aim)?;
        }
        if input.attack {
            self.strike(who, &status, aim)?;
        }
        if input.throw {
            self.throw(who, &status, aim)?;
        }
        if let Some((name, is_open)) = input.door.then(|| self.door_in_reach()).flatten() {
            let name = name.to_owned();
            self.world.set_door(&name, !is_open)?;
        }
        Ok(())
    }

    /// Slides over the navmesh of the player's own size, so that no wall is passed.
    fn move_player(&mut self, who: Entity, status: &Status, input: &Input) -> Result<(), Error> {
        let way =
            if input.walk.is_finite() { input.walk.clamp_length_max(1.0) } else { Vec2::ZERO };
        let pace = status.speed_factor * if input.crouch { CROUCH } else { 1.0 };
        let stride = self.world.kind_def(status.kind)?.speed * pace / self.world.tick_rate() as f32;
        let ground = self.grounds.prepare(&mut self.world, status.kind)?;
        let mut position = status.position;
        if way != Vec2::ZERO {
            let mesh = self.grounds.mesh(&self.world, ground);
            let from = footing(mesh, position)?;
            position = mesh.slide(from, from.position.xz() + way * stride).position;
        }
        let ahead = input.aim.map_or(way, |aim| (aim - position).xz());
        let facing = ahead.try_normalize().map_or(status.facing, on_the_level);
        self.world.set_pose(who, position, facing)
    }

    /// Of the enemies ahead and within `range`, the one nearest to `aim`.
    fn enemy_toward(&self, who: Entity, aim: Vec3, range: f32) -> Result<Option<Entity>, Error> {
        let player = self.world.status(who)?;
        let enemies = self.world.enemies_near(who, range.min(aggro::MAX_RANGE))?.into_iter();
        let placed = enemies.filter_map(|enemy| Some((enemy, self.world.position(enemy).ok()?)));
        let ahead = placed.filter(|&(_, at)| {
            let offset = (at - player.position).with_y(0.0);
            offset.dot(player.facing) >= offset.length() * AHEAD
        });
        let nearest = ahead.min_by(|a, b| a.1.distance(aim).total_cmp(&b.1.distance(aim)));
        Ok(nearest.map(|(enemy, _)| enemy))
    }

    fn strike(&mut self, who: Entity, status: &Status, aim: Vec3) -> Result<(), Error> {
        let (kind, now) = (self.world.kind_def(status.kind)?, self.world.ticks());
        let is_ready = self.hand.as_ref().is_some_and(|hand| hand.ready_at <= now);
        let Some(attack) = kind.attack.clone().filter(|_| is_ready) else { return Ok(()) };
        let target = self.enemy_toward(who, aim, attack.range + attack.slack)?;
        if target.map_or(Ok(true), |target| self.world.swing(who, target))? {
            let hand = self.hand.get_or_insert_default();
            hand.swung_at = Some(now);
            // The world times the swings that have a target, also when a phase quickens them.
            hand.ready_at = now + target.map_or(self.scene.tick_at(attack.interval), |_| 0);
        }
        Ok(())
    }

    /// Skills that are meant for an ally go to the player itself.
    fn cast_any(&mut self, who: Entity, status: &Status, aim: Vec3) -> Result<(), Error> {
        for skill in self.world.kind_def(status.kind)?.skills.clone() {
            let target = match skill.target {
                aggro::Aim::Ally | aggro::Aim::Caster => Some(who),
                _ => self.enemy_toward(who, aim, skill.range)?,
            };
            match target.map(|target| self.world.cast(who, &skill.name, target)) {
                None | Some(Err(Error::SkillRefused { .. })) => {}
                Some(cast) => return cast,
            }
        }
        Ok(())
    }

    /// The throw is level with the eye, so it clears low things and drops short of a wall.
    fn throw(&mut self, who: Entity, status: &Status, aim: Vec3) -> Result<(), Error> {
        const REBOUND: f32 = 0.3;
        let lift = Vec3::Y * self.world.kind_def(status.kind)?.eye_height();
        let (from, to) = (status.position, status.position.move_towards(aim, THROW));
        let flight = Line { from: from + lift, to: to + lift };
        let wall = self.world.level().rays().first_hit(flight, Blocks::MOVE);
        let at = wall.map_or(to, |hit| from.move_towards(to, (hit.distance - REBOUND).max(0.0)));
        let noise = Noise { maker: Some(who), ..Noise::new(at, THROWN_NOISE) };
        self.hand.get_or_insert_default().thrown = Some((self.world.ticks(), noise));
        self.world.make_noise(&noise)
    }
}
