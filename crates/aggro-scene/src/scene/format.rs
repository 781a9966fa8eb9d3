//! The keys of a scene file, as they are written. Kinds are in [`super::kinds`].

use std::ops::RangeInclusive;

use aggro::{Effect, MAX_COORDINATE, Vec3};
use serde::Deserialize;
use serde::de::IgnoredAny;
use toml::Spanned;

use super::Scene;
use super::error::Fault;
use super::links::LinkTable;
use super::look::Colours;
use crate::Up;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct SceneTable {
    pub about: String,
    pub player: Option<Spanned<String>>,
    pub seconds: Option<Seconds>,
    pub tick_rate: Option<Whole>,
    pub seed: Option<Whole>,
    pub allies: Vec<Vec<Spanned<String>>>,
    pub level: LevelTable,
    #[serde(rename = "kind")]
    _kinds: IgnoredAny,
    pub spawn: Vec<Spanned<SpawnTable>>,
    pub script: Vec<Spanned<ScriptTable>>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct LevelTable {
    pub file: Option<Spanned<String>>,
    pub scale: Option<Spanned<f32>>,
    pub up: Up,
    pub floor: Option<Spanned<Metres<2>>>,
    #[serde(rename = "box")]
    pub boxes: Vec<BoxTable>,
    #[serde(rename = "link")]
    pub links: Vec<Spanned<LinkTable>>,
    #[serde(rename = "pick")]
    pub picks: Vec<PickTable>,
    pub open: Vec<String>,
    pub colours: Colours,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct PickTable {
    pub name: Spanned<String>,
    pub skip: Option<bool>,
    pub blocks: Option<Vec<Blocked>>,
    pub walkable: Option<bool>,
    pub door: Option<bool>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct BoxTable {
    pub name: Option<String>,
    pub center: Metres<3>,
    pub size: Spanned<Metres<3>>,
    pub blocks: Option<Vec<Blocked>>,
    pub walkable: Option<bool>,
    #[serde(default)]
    pub door: bool,
    #[serde(default)]
    pub open: bool,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct ObstacleTable {
    pub name: String,
    pub center: Metres<3>,
    pub size: Spanned<Metres<3>>,
    pub facing: Option<Direction>,
    pub blocks: Option<Vec<Blocked>>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Blocked {
    Sight,
    Sound,
    Attack,
    Move,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct SpawnTable {
    pub name: Option<Spanned<String>>,
    pub kind: Spanned<String>,
    pub at: Option<Spanned<Metres<3>>>,
    pub facing: Option<Direction>,
    pub layer: Option<Whole>,
    pub route: Option<Spanned<Vec<Spanned<RouteKey>>>>,
    #[serde(default)]
    pub face_ahead: bool,
    pub count: Option<Whole>,
    pub area: Option<Spanned<Metres<4>>>,
    pub roam: Option<Spanned<bool>>,
    pub patrol: Option<Spanned<Vec<StopTable>>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct StopTable {
    pub at: Metres<3>,
    pub pause: Option<Seconds>,
    pub facing: Option<Direction>,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct RouteKey {
    pub time: Seconds,
    pub at: Metres<3>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct ScriptTable {
    pub time: Seconds,
    pub note: Option<String>,
    pub who: Option<Spanned<String>>,
    pub hit: Option<HitTable>,
    pub teleport: Option<Spanned<Metres<3>>>,
    pub face: Option<Spanned<Direction>>,
    pub walk_to: Option<Spanned<Metres<3>>>,
    pub remove: Option<Spanned<bool>>,
    pub heal: Option<HealTable>,
    pub taunt: Option<Spanned<String>>,
    pub apply: Option<ApplyTable>,
    pub cast: Option<CastTable>,
    pub noise: Option<Spanned<f32>>,
    pub at: Option<Spanned<Metres<3>>>,
    pub visibility: Option<Spanned<f32>>,
    pub body_points: Option<Spanned<Vec<f32>>>,
    pub hand_back: Option<Spanned<bool>>,
    pub open: Option<Spanned<String>>,
    pub close: Option<Spanned<String>>,
    pub obstacle: Option<ObstacleTable>,
    pub clear: Option<Spanned<String>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct HealTable {
    pub target: Spanned<String>,
    pub amount: Spanned<f64>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct ApplyTable {
    pub target: Spanned<String>,
    pub effect: Spanned<Effect>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct CastTable {
    pub skill: Spanned<String>,
    pub target: Option<Spanned<String>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct HitTable {
    pub target: Spanned<String>,
    pub damage: Spanned<f64>,
}

/// A moment of a run.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(try_from = "f64")]
pub(crate) struct Seconds(pub f64);

impl TryFrom<f64> for Seconds {
    type Error = String;

    fn try_from(seconds: f64) -> Result<Self, String> {
        if !(0.0..=Scene::MAX_SECONDS).contains(&seconds) {
            return Err(format!("must be from 0 to {}, but is {seconds:?}", Scene::MAX_SECONDS));
        }
        Ok(Self(seconds))
    }
}

/// Exactly `N` coordinates or lengths. A plain array would drop any further ones in silence.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(try_from = "Vec<f32>")]
pub(crate) struct Metres<const N: usize>(pub [f32; N]);

impl<const N: usize> TryFrom<Vec<f32>> for Metres<N> {
    type Error = String;

    fn try_from(numbers: Vec<f32>) -> Result<Self, String> {
        if let Some(far) = numbers.iter().find(|number| number.abs() > MAX_COORDINATE) {
            return Err(format!("must be within {MAX_COORDINATE} m of 0, but is {far:?}"));
        }
        let count = numbers.len();
        numbers.try_into().map(Self).map_err(|_| format!("must be {N} numbers, but is {count}"))
    }
}

impl Metres<3> {
    pub fn point(&self) -> Vec3 {
        self.0.into()
    }
}

#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "Metres<3>")]
pub(super) struct Direction(pub Vec3);

impl TryFrom<Metres<3>> for Direction {
    type Error = &'static str;

    fn try_from(vector: Metres<3>) -> Result<Self, Self::Error> {
        vector
            .point()
            .try_normalize()
            .map(|_| Self(vector.point()))
            .ok_or("must be a direction, but has no length")
    }
}

/// A whole number, which may be written `30`, `30.0` or `3e1`.
pub(super) type Whole = Spanned<toml::Value>;

/// The value of `key`, if it is written.
pub(super) fn whole(
    key: &str,
    written: &Option<Whole>,
    range: RangeInclusive<i64>,
) -> Result<Option<i64>, Fault> {
    let Some(written) = written else { return Ok(None) };
    let (number, found) = match *written.get_ref() {
        toml::Value::Integer(number) => (Some(number), number.to_string()),
        toml::Value::Float(x) => ((x as i64 as f64 == x).then_some(x as i64), format!("{x:?}")),
        ref other => (None, format!("a {}", other.type_str())),
    };
    let (min, max) = (range.start(), range.end());
    let cause = format!("`{key}` must be a whole number from {min} to {max}, but is {found}");
    number.filter(|n| range.contains(n)).map(Some).ok_or_else(|| Fault::at(written.span(), cause))
}
