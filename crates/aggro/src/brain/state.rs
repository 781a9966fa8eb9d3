//! The states of a monster, and the reasons for which they change.

use std::fmt;

/// What a monster is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum State {
    /// Standing, and looking out for enemies.
    Idle,
    /// Going after its target.
    Chase,
    /// Standing in reach of its target, and striking.
    Attack,
    /// Going home.
    Return,
    /// Killed.
    Dead,
}

impl State {
    /// The name in events and traces, such as `chase`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Idle => "idle",
            Self::Chase => "chase",
            Self::Attack => "attack",
            Self::Return => "return",
            Self::Dead => "dead",
        }
    }
}

/// Why a monster changed its state.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Reason {
    /// Its health reached 0.
    Killed,
    /// It was more than `leash_range` from home.
    Leash,
    /// Its target died or was removed, and it has no other enemy.
    TargetGone,
    /// It could reach none of its enemies for `give_up` seconds.
    Unreachable,
    /// An enemy hit it.
    Hit,
    /// An enemy came within `aggro_range`, with a clear line.
    Aggro,
    /// It saw an enemy.
    Seen,
    /// Its target is in reach, with a clear line.
    InRange,
    /// Its target is beyond reach and slack, or the line is blocked.
    OutOfRange,
    /// It stood idle away from home for 2 s.
    GoHome,
    /// It came home.
    Home,
}

impl Reason {
    /// The name in events, such as `target_gone`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Killed => "killed",
            Self::Leash => "leash",
            Self::TargetGone => "target_gone",
            Self::Unreachable => "unreachable",
            Self::Hit => "hit",
            Self::Aggro => "aggro",
            Self::Seen => "seen",
            Self::InRange => "in_range",
            Self::OutOfRange => "out_of_range",
            Self::GoHome => "go_home",
            Self::Home => "home",
        }
    }
}

impl fmt::Display for State {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.name())
    }
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.name())
    }
}
