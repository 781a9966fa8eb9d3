//! A crowd as serde writes it: all but its scratch and its grid, which is filled anew.

use fearless_simd::Level;
use glam::Vec2;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{Body, BodyIndex, Changes, Crossings, Crowd, Orders, Scratch, Walker};

/// Private, so that nobody can read a crowd without filling its grid.
#[derive(Serialize, Deserialize)]
#[serde(remote = "Crowd")]
struct Fields {
    bodies: Vec<Option<Body>>,
    orders: Vec<Orders>,
    index: BodyIndex,
    walkers: Vec<Walker>,
    busy: usize,
    newcomers: usize,
    posed: Vec<(u32, Vec2)>,
    coasting: Vec<(u32, Vec2)>,
    moved: Vec<u32>,
    changes: Changes,
    crossings: Crossings,
    tick: u32,
    #[serde(skip, default = "Level::new")]
    simd: Level,
    #[serde(skip)]
    scratch: Scratch,
}

impl Serialize for Crowd {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Fields::serialize(self, serializer)
    }
}

/// It goes on exactly as the original would, on equal meshes. The data must be what the same release
/// wrote: they are not checked.
impl<'de> Deserialize<'de> for Crowd {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mut crowd = Fields::deserialize(deserializer)?;
        for (body, id) in crowd.bodies.iter().zip(0..) {
            body.iter().for_each(|body| crowd.index.update(id, body));
        }
        Ok(crowd)
    }
}
