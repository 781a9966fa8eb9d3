//! A crowd as serde writes it: all but its scratch and its grid, which is filled anew.

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::Crowd;

impl Serialize for Crowd {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Self::serialize(self, serializer)
    }
}

/// It goes on exactly as the original would, on equal meshes. The data must be what the same release
/// wrote: they are not checked.
impl<'de> Deserialize<'de> for Crowd {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mut crowd = Self::deserialize(deserializer)?;
        for (body, id) in crowd.bodies.iter().zip(0..) {
            body.iter().for_each(|body| crowd.index.update(id, body));
        }
        Ok(crowd)
    }
}
