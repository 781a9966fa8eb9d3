//! Errors that point into a scene file.

use std::fmt::Display;
use std::ops::Range;
use std::path::PathBuf;

use crate::files::place;

/// Why a scene was refused.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("{}: {cause}", place(path, *line))]
#[non_exhaustive]
pub struct SceneError {
    /// The scene file.
    pub path: PathBuf,
    /// The line, counted from 1, where there is one to blame.
    pub line: Option<usize>,
    /// The text of that line.
    pub excerpt: String,
    /// What is wrong.
    pub cause: String,
}

/// A run of bytes in the text of a scene.
pub(crate) type Span = Range<usize>;

/// A [`SceneError`] that does not know its file yet.
#[derive(Clone, Debug)]
pub(crate) struct Fault {
    offset: Option<usize>,
    cause: String,
}

impl Fault {
    pub fn new(cause: impl Display) -> Self {
        Self { offset: None, cause: cause.to_string() }
    }

    pub fn at(span: Span, cause: impl Display) -> Self {
        Self { offset: Some(span.start), cause: cause.to_string() }
    }

    /// The error for a file at `path` that holds `text`.
    pub fn locate(self, path: impl Into<PathBuf>, text: &str) -> SceneError {
        let breaks = |offset| text.bytes().take(offset).filter(|&byte| byte == b'\n').count();
        let index = self.offset.map(breaks);
        let excerpt = index.and_then(|index| text.lines().nth(index)).unwrap_or_default().into();
        SceneError { path: path.into(), line: index.map(|i| i + 1), excerpt, cause: self.cause }
    }
}

/// Says that `name` is no known `what`, and offers the nearest name, or else a list.
pub(crate) fn unknown<'a>(what: &str, name: &str, known: impl Iterator<Item = &'a str>) -> String {
    const MOST_LISTED: usize = 40;
    let known: Vec<&str> = known.collect();
    let lowercase = name.to_lowercase();
    let likeness = |other: &str| strsim::jaro_winkler(&lowercase, &other.to_lowercase());
    let nearest = known.iter().map(|&k| (likeness(k), k)).rev().max_by(|a, b| a.0.total_cmp(&b.0));
    let hint = match nearest {
        Some((likeness, nearest)) if likeness > 0.8 => format!("did you mean `{nearest}`?"),
        Some(_) if known.len() <= MOST_LISTED => format!("expected `{}`", known.join("`, `")),
        Some(_) => {
            let more = known.len() - MOST_LISTED;
            format!("expected `{}`, or one of {more} more", known[..MOST_LISTED].join("`, `"))
        }
        None => "the scene has none".to_owned(),
    };
    format!("unknown {what} `{name}`; {hint}")
}
