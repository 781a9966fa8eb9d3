//! How kinds and the parts of a level look in a window. Nothing here affects a run.

use std::collections::BTreeMap;
use std::path::PathBuf;

use aggro::draw::Colour;
use serde::Deserialize;

use super::Scene;

/// The `look` table of a kind.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Look {
    /// The colour of its figure. Default: its faction's.
    pub colour: Option<Paint>,
    /// The built-in figure. Default: one that suits its size and attack.
    pub figure: Option<Figure>,
    /// A glTF file to show in place of the figure. See [`Scene::beside`].
    pub model: Option<String>,
    /// Metres per unit of the model.
    pub scale: Scale,
    /// The animations of the model.
    pub clips: Clips,
}

/// A built-in jointed figure.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Figure {
    /// With a helmet, a sword and a shield.
    Soldier,
    /// With a hood and a dagger.
    Rogue,
    /// With a cap and a bow.
    Archer,
    /// With a robe and a staff.
    Mage,
    /// With outstretched arms.
    Zombie,
    /// With horns and a hammer.
    Brute,
    /// On four legs.
    Beast,
}

/// The name of the model's clip for each thing that a body does. One that is left out is not played.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Clips {
    /// Loops while it stands.
    pub idle: Option<String>,
    /// Loops while it moves.
    pub walk: Option<String>,
    /// Plays from the start of each swing or cast.
    pub attack: Option<String>,
    /// Plays once, and holds its last pose.
    pub death: Option<String>,
}

/// A colour that is written `"#rrggbb"`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(try_from = "String")]
pub struct Paint(pub Colour);

impl TryFrom<String> for Paint {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let is_hex = |digits: &&str| digits.len() == 6 && !digits.starts_with('+');
        let digits = text.strip_prefix('#').filter(is_hex);
        let rgb = digits.and_then(|digits| u32::from_str_radix(digits, 16).ok());
        let refusal = || format!("must be a colour such as \"#4d9de0\", but is {text:?}");
        rgb.map(|rgb| Self(Colour::hex(rgb))).ok_or_else(refusal)
    }
}

/// A factor above 0. Default: 1.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(try_from = "f32")]
pub struct Scale(pub f32);

impl Default for Scale {
    fn default() -> Self {
        Self(1.0)
    }
}

impl TryFrom<f32> for Scale {
    type Error = String;

    fn try_from(factor: f32) -> Result<Self, String> {
        let is_valid = factor > 0.0 && factor.is_finite();
        is_valid.then_some(Self(factor)).ok_or_else(|| format!("must be above 0, but is {factor}"))
    }
}

/// The colours of a level's parts, by name.
pub(super) type Colours = BTreeMap<String, Paint>;

impl Scene {
    /// The look of the kind called `kind`, if the scene has that kind.
    pub fn look(&self, kind: &str) -> Option<&Look> {
        self.kinds.iter().find(|known| known.name == kind).map(|kind| &kind.look)
    }

    /// The colour that the scene gives to the boxes, objects and obstacles called `part`.
    pub fn colour_of(&self, part: &str) -> Option<Colour> {
        self.colours.get(part).map(|paint| paint.0)
    }

    /// The place of a file that the scene names: relative to the scene file, or absolute.
    pub fn beside(&self, file: &str) -> PathBuf {
        super::stage::beside(self.path.parent().unwrap_or("".as_ref()), file)
    }
}
