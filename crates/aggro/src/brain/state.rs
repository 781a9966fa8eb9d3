//! The states of a monster, and the reasons for which they change.

use crate::named::named_enum;

named_enum! {
    /// What a monster is doing.
    #[non_exhaustive]
    State {
        /// Standing, and looking out for enemies.
        Idle = "idle",
        /// Walking its route, or wandering.
        Patrol = "patrol",
        /// Going to look into a noise or a glimpse.
        Investigate = "investigate",
        /// Going after its target.
        Chase = "chase",
        /// Standing in reach of its target, and striking.
        Attack = "attack",
        /// Going to where it last sensed its target, and looking round.
        Search = "search",
        /// Hiding from its target.
        Cover = "cover",
        /// Running from its target.
        Flee = "flee",
        /// Going home, or back to its patrol.
        Return = "return",
        /// Doing what the host commands.
        Controlled = "controlled",
        /// Killed.
        Dead = "dead",
    }
}

impl State {
    pub(crate) fn is_fighting(self) -> bool {
        matches!(self, Self::Chase | Self::Attack | Self::Search | Self::Cover | Self::Flee)
    }

    pub(crate) fn is_calm(self) -> bool {
        matches!(self, Self::Idle | Self::Patrol | Self::Investigate | Self::Return)
    }

    pub(crate) fn may_cast(self) -> bool {
        matches!(self, Self::Chase | Self::Attack | Self::Cover)
    }
}

named_enum! {
    /// Why a monster changed its state.
    #[non_exhaustive]
    Reason {
        /// Its health reached 0.
        Killed = "killed",
        /// It was more than `leash_range` from home.
        Leash = "leash",
        /// Its target died or was removed, and it has no other enemy.
        TargetGone = "target_gone",
        /// It could reach none of its enemies for `give_up` seconds.
        Unreachable = "unreachable",
        /// An enemy hit it.
        Hit = "hit",
        /// An enemy came within `aggro_range`, with a clear line.
        Aggro = "aggro",
        /// It saw an enemy.
        Seen = "seen",
        /// An ally within `assist_range` entered combat.
        Assist = "assist",
        /// An ally called it.
        Called = "called",
        /// It was summoned into a fight.
        Summoned = "summoned",
        /// An enemy taunted it.
        Taunt = "taunt",
        /// An enemy gained threat in some other way.
        Threat = "threat",
        /// Its target is in reach, with a clear line.
        InRange = "in_range",
        /// Its target is beyond reach and slack, or the line is blocked.
        OutOfRange = "out_of_range",
        /// Another of its reactions has the turn.
        Reaction = "reaction",
        /// It no longer senses its target.
        Lost = "lost",
        /// It senses an enemy again.
        Found = "found",
        /// It has had no contact for `memory` seconds.
        Forgot = "forgot",
        /// Its target was beyond `safe_range` for `give_up` seconds.
        Safe = "safe",
        /// It heard a noise.
        Heard = "heard",
        /// It has seen enough to be suspicious.
        Suspicious = "suspicious",
        /// It looked round for `look_time` seconds, or reached the end of its leash.
        NothingFound = "nothing_found",
        /// It stood idle away from home for 2 s.
        GoHome = "go_home",
        /// It came home.
        Home = "home",
        /// It has a route to walk, or wanders.
        Patrol = "patrol",
        /// It came back to life.
        Respawn = "respawn",
        /// The host took it over.
        TakenOver = "taken_over",
        /// The host handed it back.
        HandedBack = "handed_back",
    }
}
