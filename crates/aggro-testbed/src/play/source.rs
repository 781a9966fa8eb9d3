//! Notices when a scene file is saved.

use std::path::{Path, PathBuf};
use std::time::SystemTime;

use aggro_scene::Scene;

/// Seconds between two looks at the file.
const INTERVAL: f32 = 0.25;

pub struct Source {
    path: PathBuf,
    /// When the file was last written, and its size.
    stamp: Option<(SystemTime, u64)>,
    waited: f32,
}

impl Source {
    pub fn new(path: &Path) -> Self {
        Self { path: path.to_owned(), stamp: stamp(path), waited: 0.0 }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Lets `seconds` pass. A missing file is no change, since editors save by replacing it.
    pub fn has_changed(&mut self, seconds: f32) -> bool {
        self.waited += seconds;
        if self.waited < INTERVAL {
            return false;
        }
        self.waited = 0.0;
        stamp(&self.path).is_some_and(|stamp| self.stamp.replace(stamp) != Some(stamp))
    }
}

fn stamp(path: &Path) -> Option<(SystemTime, u64)> {
    let is_file = Scene::built_in_names().all(|name| path != Path::new(name));
    let metadata = path.metadata().ok().filter(|_| is_file)?;
    Some((metadata.modified().ok()?, metadata.len()))
}
