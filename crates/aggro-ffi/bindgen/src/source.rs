//! The Rust source that both generators start from.

use std::fs;
use std::path::Path;

use regex::{Captures, Regex, Replacer};
use tempfile::NamedTempFile;

use crate::Result;

const SPACE_TYPES: &str = "
/// A point or a direction, in metres. Y is up.
#[repr(C)]
pub struct Vec3 {
    /// Across the ground.
    pub x: f32,
    /// Up.
    pub y: f32,
    /// Across the ground.
    pub z: f32,
}

/// A segment between two points.
#[repr(C)]
pub struct Line {
    /// Where it starts.
    pub from: Vec3,
    /// Where it ends.
    pub to: Vec3,
}
";

pub fn read(root: &Path) -> Result {
    let api = root.join("crates/aggro-ffi/src/api");
    let mut source = SPACE_TYPES.to_owned();
    for file in ["state.rs", "awareness.rs"] {
        source +=
            &numbered_enums(&fs::read_to_string(root.join("crates/aggro/src/brain").join(file))?);
    }
    let draw = fs::read_to_string(root.join("crates/aggro/src/draw/mod.rs"))?;
    source += &draw.swap(r"(?ms).*^(/// A colour in sRGB.*?^\}\n).*", "$1");
    let modules = fs::read_to_string(api.join("mod.rs"))?;
    for module in Regex::new(r"(?m)^mod (\w+);")?.captures_iter(&modules) {
        source += &fs::read_to_string(api.join(&module[1]).with_extension("rs"))?;
    }
    Ok(source
        .swap(r"(?m)^//!.*\n", "")
        .swap(r"(?ms)^(pub\(super\) )?enum .*?^\}", "")
        .swap(r"\b(?:Raw|Numbered)<(\w+)>", "$1")
        .swap(r"Out<Text>", "Out<*const c_char>"))
}

/// The core's `named_enum!`s, with the numbers that `Numbered` gives them.
fn numbered_enums(core: &str) -> String {
    let declaration = Regex::new(r"(?s)named_enum! \{(.*?)(\w+) \{\n(.*?)\}\n\}").unwrap();
    let spell_out = |found: Captures| {
        let (comment, name, variants) = (&found[1], &found[2], found[3].swap(r#" = "\w+""#, ""));
        format!(
            "{comment}#[repr(u8)] pub enum {name} {{\n/// There is none.\nNone,\n{variants}}}\n"
        )
    };
    declaration.captures_iter(core).map(spell_out).collect()
}

/// Both generators read only files.
pub fn as_file(source: &str) -> Result<NamedTempFile> {
    let file = NamedTempFile::with_suffix(".rs")?;
    fs::write(&file, source)?;
    Ok(file)
}

pub trait Swap {
    /// Replaces every match of `pattern`. There must be one, so that no rule goes stale unnoticed.
    fn swap(&self, pattern: &str, with: impl Replacer) -> String;
}

impl Swap for str {
    fn swap(&self, pattern: &str, with: impl Replacer) -> String {
        let pattern = Regex::new(pattern).unwrap();
        assert!(pattern.is_match(self), "nothing matches {pattern}");
        pattern.replace_all(self, with).into_owned()
    }
}
