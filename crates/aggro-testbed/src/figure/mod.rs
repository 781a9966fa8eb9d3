//! Jointed figures, built of blocks. This file says what a figure is doing; `pose` turns that into
//! angles, and `rig` into blocks.

mod pose;
mod rig;
mod wardrobe;

use aggro::{Entity, KindDef, Status};
use aggro_scene::Figure;

pub use self::pose::Pose;
pub use self::rig::{Block, HEIGHT, blocks};
pub use self::wardrobe::head_colour;
use crate::Play;
use crate::actors::Costume;

/// What a figure is doing. Weights are from 0 to 1, and times in seconds.
#[derive(Clone, Copy, Debug, Default)]
pub struct Motion {
    /// Runs with the world, and is offset for each body, so that no two breathe together.
    pub clock: f32,
    pub speed: f32,
    /// Where the legs are in their cycle, in radians.
    pub stride: f32,
    pub walk: f32,
    pub crouch: f32,
    pub cast: f32,
    pub since_cast: Option<f32>,
    pub since_swing: Option<f32>,
    pub since_hurt: Option<f32>,
    pub since_death: Option<f32>,
}

impl Motion {
    /// What the library says that the body is doing right now.
    pub fn of(who: Entity, status: &Status, play: &Play) -> Self {
        let (runner, record) = (play.runner(), play.journal().of(who));
        let since = |then: Option<f64>| then.map(|then| (play.time() - then) as f32);
        let cast = play.world().cast_of(who).ok().flatten();
        let clock = (play.time() % 3600.0) as f32 + (who.index() % 97) as f32 * 0.37;
        Self {
            clock,
            speed: status.speed,
            stride: clock * 9.0,
            walk: (status.speed / 1.5).min(1.0),
            crouch: f32::from(runner.is_player_crouching() && runner.player() == Some(who)),
            cast: f32::from(cast.is_some()),
            since_cast: cast.map(|cast| (cast.progress * cast.seconds) as f32),
            since_swing: since(record.and_then(|record| record.swung_at)),
            since_hurt: since(record.and_then(|record| record.hurt_at)),
            since_death: status.dead.then(|| since(record?.died_at).or(Some(f32::MAX))).flatten(),
        }
    }

    /// Eases toward `goal` over `seconds`. Time that has jumped goes straight there.
    pub fn toward(self, goal: Self, seconds: f32, costume: &Costume) -> Self {
        if !(-0.1..0.6).contains(&seconds) {
            return goal;
        }
        let share = 1.0 - (-12.0 * seconds.max(0.0)).exp();
        let ease = |from: f32, to: f32| from + (to - from) * share;
        let speed = ease(self.speed, goal.speed);
        let pace = (3.0 + 3.2 * speed / costume.height).min(22.0);
        Self {
            speed,
            stride: (self.stride + pace * seconds) % std::f32::consts::TAU,
            walk: ease(self.walk, goal.walk),
            crouch: ease(self.crouch, goal.crouch),
            cast: ease(self.cast, goal.cast),
            ..goal
        }
    }
}

/// The figure for a kind that names none.
pub fn default_figure(kind: &KindDef) -> Figure {
    let reach = kind.attack.as_ref().map_or(0.0, |attack| attack.range);
    match kind {
        _ if kind.height < 1.2 => Figure::Beast,
        _ if kind.height > 2.4 => Figure::Brute,
        _ if reach > 4.0 && kind.skills.is_empty() => Figure::Archer,
        _ if reach > 4.0 => Figure::Mage,
        KindDef { attack: None, .. } => Figure::Rogue,
        KindDef { brain: Some(_), sight: None, .. } => Figure::Zombie,
        _ => Figure::Soldier,
    }
}
