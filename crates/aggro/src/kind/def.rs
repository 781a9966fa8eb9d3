//! Kinds as a designer writes them. The field names are the keys of a scene file.

use serde::{Deserialize, Serialize};

use super::{PhaseDef, SkillDef};

/// What a kind of entity is and can do, in any mix.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct KindDef {
    /// Different factions are hostile unless allied. Default: `monsters` with a brain, else `players`.
    pub faction: Option<String>,
    /// Full health. Default: 100.
    pub health: f64,
    /// The share of the damage dealt to it that it takes. Default: 1.
    pub damage_taken: f64,
    /// Walking speed, in metres a second. Default: 3.
    pub speed: f32,
    /// Turning speed, in degrees a second. Default: 540.
    pub turn_rate: f32,
    /// Radius of the body, in metres. Default: 0.4.
    pub radius: f32,
    /// Height of the body, in metres. Default: 1.8.
    pub height: f32,
    /// Height of the eye above the feet. Default: 1.6, scaled with `height`.
    pub eye_height: Option<f32>,
    /// Heights of 1 to 8 points by which the body is seen. Default: 1.7, 1 and 0.2, scaled with `height`.
    pub body_points: Option<Vec<f32>>,
    /// Seconds for which the body stays revealed after it was last seen. Default: 0.3.
    pub hide_delay: f64,
    /// Seconds that the health bar takes to slide to a new value. Default: 2.
    pub health_bar_time: f64,
    /// Seconds after which its corpse is removed. Default: never, or 5 if it was summoned.
    pub corpse_time: Option<f64>,
    /// Lets it see.
    pub sight: Option<SightDef>,
    /// Lets it watch an area.
    pub interest: Option<InterestDef>,
    /// Lets it strike.
    pub attack: Option<AttackDef>,
    /// Makes it a monster: the library decides and moves for it.
    pub brain: Option<BrainDef>,
    /// Its skills, most wanted first.
    #[serde(rename = "skill")]
    pub skills: Vec<SkillDef>,
    /// The stages that it goes through as its health falls.
    #[serde(rename = "phase")]
    pub phases: Vec<PhaseDef>,
}

impl Default for KindDef {
    fn default() -> Self {
        Self {
            faction: None,
            health: 100.0,
            damage_taken: 1.0,
            speed: 3.0,
            turn_rate: 540.0,
            radius: 0.4,
            height: DEFAULT_HEIGHT,
            eye_height: None,
            body_points: None,
            hide_delay: 0.3,
            health_bar_time: 2.0,
            corpse_time: None,
            sight: None,
            interest: None,
            attack: None,
            brain: None,
            skills: Vec::new(),
            phases: Vec::new(),
        }
    }
}

const DEFAULT_HEIGHT: f32 = 1.8;

impl KindDef {
    /// The faction, with its default filled in.
    pub fn faction(&self) -> &str {
        self.faction.as_deref().unwrap_or(if self.brain.is_some() { "monsters" } else { "players" })
    }

    /// The height of the eye, with its default filled in.
    pub fn eye_height(&self) -> f32 {
        self.eye_height.unwrap_or(self.scaled(1.6))
    }

    /// The body points, with their default filled in.
    pub fn body_points(&self) -> Vec<f32> {
        let default = || [1.7, 1.0, 0.2].map(|height| self.scaled(height)).to_vec();
        self.body_points.clone().unwrap_or_else(default)
    }

    fn scaled(&self, height: f32) -> f32 {
        height * (self.height / DEFAULT_HEIGHT)
    }
}

/// A cone of view.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SightDef {
    /// How far it sees, in metres from the eye.
    pub range: f32,
    /// The full angle of the cone, in degrees; 360 is all round. Default: 120.
    #[serde(default = "SightDef::default_fov")]
    pub fov: f32,
    /// Within this distance it sees in every direction. Default: 0.
    #[serde(default)]
    pub near_range: f32,
    /// A target that it sees is kept out to this distance. Default: `range`.
    pub lose_range: Option<f32>,
    /// A target that it sees is kept out to this angle. Default: `fov`.
    pub lose_fov: Option<f32>,
    /// Seconds that a monster takes to notice an enemy in full view at the edge of its sight. Right in
    /// front it takes a quarter of that. Default: 0, at once.
    #[serde(default)]
    pub notice_time: f64,
    /// Seconds in which full awareness fades, once nobody is in view. Default: 5.
    #[serde(default = "SightDef::default_calm_time")]
    pub calm_time: f64,
}

impl SightDef {
    /// A cone of 120° out to `range`.
    pub fn new(range: f32) -> Self {
        Self {
            range,
            fov: Self::default_fov(),
            near_range: 0.0,
            lose_range: None,
            lose_fov: None,
            notice_time: 0.0,
            calm_time: Self::default_calm_time(),
        }
    }

    fn default_calm_time() -> f64 {
        5.0
    }

    fn default_fov() -> f32 {
        120.0
    }
}

/// A circle on the ground plane, within which other entities matter to this one.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct InterestDef {
    /// Others enter within this many metres.
    pub range: f32,
    /// Others leave beyond this many metres. Default: `range`.
    pub leave_range: Option<f32>,
}

impl InterestDef {
    /// A circle that others enter and leave at `range`.
    pub fn new(range: f32) -> Self {
        Self { range, leave_range: None }
    }
}

/// A repeated blow.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct AttackDef {
    /// Reach, in metres from centre to centre. Bodies that touch are always in reach. Default: 1.4.
    pub range: f32,
    /// Health that one blow takes. Default: 10.
    pub damage: f64,
    /// Seconds from the start of one swing to the start of the next. Default: 1.
    pub interval: f64,
    /// Seconds from the start of a swing to its blow. Default: 0.
    pub windup: f64,
    /// Metres beyond reach within which an attack goes on and a blow still lands. Default: 0.3.
    pub slack: f32,
}

impl Default for AttackDef {
    fn default() -> Self {
        Self { range: 1.4, damage: 10.0, interval: 1.0, windup: 0.0, slack: 0.3 }
    }
}

/// How a monster notices, chases and gives up.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct BrainDef {
    /// It notices an enemy this near, in any direction, if the line is clear; 0 is never. Default: 5.
    pub aggro_range: f32,
    /// It gives up beyond this many metres from home. Default: 20.
    pub leash_range: f32,
    /// It gives up after this many seconds without a way to any enemy. Default: 5.
    pub give_up: f64,
    /// After giving up it is untouchable until it is home, and arrives healed. Default: true.
    pub evade: bool,
    /// Seconds after its death at which it comes back, at home and fully reset. Default: never.
    pub respawn: Option<f64>,
    /// Idle allies within this many metres, with a clear line, join its fights. Default: 0, none.
    pub assist_range: f32,
    /// Seconds into a fight at which they join. Default: 0.5.
    pub assist_delay: f64,
    /// With this, it knows only what it senses, and searches until this many seconds after the last
    /// contact. Default: it always knows where its enemies are.
    pub memory: Option<f64>,
    /// The factor on the range of the noises and calls that it hears; 0 is deaf. Default: 1.
    pub hearing: f32,
    /// Seconds that it looks round at the place of a noise or a glimpse. Default: 3.
    pub look_time: f64,
    /// It wanders within this many metres of home, unless it has a route. Default: 0, it stands.
    pub wander: f32,
    /// The average seconds that it rests between two wanderings. Default: 3.
    pub wander_pause: f64,
    /// The share of its speed at which it patrols, wanders and follows a suspicion. Default: 0.5.
    pub patrol_pace: f32,
    /// What it does about an enemy. All but `Call` take turns, in this order. Default: attack.
    pub reactions: Vec<Reaction>,
    /// Seconds that one turn lasts. Default: 3.
    pub reaction_time: f64,
    /// How far its call carries, in metres. Default: 20.
    pub call_range: f32,
    /// How far it looks for cover, in metres. Default: 12.
    pub cover_range: f32,
    /// In cover or in flight, it feels safe beyond this many metres. Default: 20.
    pub safe_range: f32,
}

impl Default for BrainDef {
    fn default() -> Self {
        Self {
            aggro_range: 5.0,
            leash_range: 20.0,
            give_up: 5.0,
            evade: true,
            respawn: None,
            assist_range: 0.0,
            assist_delay: 0.5,
            memory: None,
            hearing: 1.0,
            look_time: 3.0,
            wander: 0.0,
            wander_pause: 3.0,
            patrol_pace: 0.5,
            reactions: vec![Reaction::Attack],
            reaction_time: 3.0,
            call_range: 20.0,
            cover_range: 12.0,
            safe_range: 20.0,
        }
    }
}

/// What a monster does about an enemy.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Reaction {
    /// Get in reach, with a clear line, and strike.
    Attack,
    /// Shout for allies, once in each fight.
    Call,
    /// Go to a nearby spot that the enemy cannot see. Without one, run or pass the turn.
    Cover,
    /// Run until the enemy is beyond `safe_range`.
    Flee,
}
