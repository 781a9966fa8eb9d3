//! Jumps, drops and ladders: hands each link to every navmesh whose bodies may use it.

use std::sync::Arc;

use aggro_nav::{Link, NavMesh};
use aggro_space::{MAX_RANGE, Vec3};

use super::{BodySize, Level};
use crate::error::{check_range, prechecked};
use crate::{Error, KindDef};

const MAX_LINKS: usize = 100_000;

/// A way between two points that is no walk: a jump, a drop or a ladder.
#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct LinkDef {
    /// What the host animates by, such as `ladder`. Many links may share it.
    pub name: String,
    /// Where it begins. It is moved to the nearest walkable point within 2 m.
    pub from: Vec3,
    /// Where it ends, likewise.
    pub to: Vec3,
    /// Whether it also leads back.
    pub two_way: bool,
    /// How long crossing takes. `None` is its length over the monster's speed.
    pub seconds: Option<f32>,
    /// The radius of the largest monster that may use it. Radii are rounded up to 5 cm.
    pub max_radius: Option<f32>,
}

impl LinkDef {
    /// A one-way link for monsters of any size, crossed at their own speed.
    pub fn new(name: &str, from: Vec3, to: Vec3) -> Self {
        Self { name: name.to_owned(), from, to, two_way: false, seconds: None, max_radius: None }
    }

    fn numbered(&self, index: usize) -> Link {
        let Self { from, to, two_way, seconds, .. } = *self;
        Link { id: index as u32, from, to, two_way, seconds }
    }

    pub(super) fn check(&self) -> Result<(), Error> {
        self.numbered(0).check().map_err(|error| self.refusal(error))?;
        let radius = self.max_radius.unwrap_or(MAX_RANGE);
        check_range("max_radius", radius, 0.01..=MAX_RANGE).map_err(|error| self.refusal(error))
    }

    fn admits(&self, size: BodySize) -> bool {
        self.max_radius.is_none_or(|radius| size.radius <= BodySize::round_radius(radius))
    }

    fn refusal(&self, cause: impl ToString) -> Error {
        Error::BadLink { name: self.name.clone(), cause: cause.to_string() }
    }
}

impl Level {
    /// The links, in the order in which they were added.
    pub fn links(&self) -> &[LinkDef] {
        &self.links
    }

    /// Adds a link to every navmesh, and to those that are baked later.
    ///
    /// Both ends need ground on one navmesh at least. If none of those baked so far will do, the one
    /// for the default body, narrowed to `max_radius`, is baked and tried.
    pub fn add_link(&mut self, def: &LinkDef) -> Result<(), Error> {
        if self.links.len() == MAX_LINKS {
            return Err(Error::TooMany { what: "links", limit: MAX_LINKS });
        }
        let link = def.numbered(self.links.len());
        def.check()?;
        let has_ground = |(mesh, &size)| def.admits(size) && link.ends_on(mesh).is_ok();
        if !self.navmeshes.iter().zip(&self.sizes).any(has_ground) {
            let (mut tried, mut body) = (self.clone(), KindDef::default());
            body.radius = def.max_radius.map_or(body.radius, |radius| radius.min(body.radius));
            let index = tried.bake_for(&body).map_err(|error| def.refusal(error))?;
            link.ends_on(&tried.navmeshes[index]).map_err(|error| def.refusal(error))?;
            *self = tried;
        }
        for (mesh, &size) in Arc::make_mut(&mut self.navmeshes).iter_mut().zip(&self.sizes) {
            offer(def, self.links.len(), mesh, size);
        }
        Arc::make_mut(&mut self.links).push(def.clone());
        Ok(())
    }

    /// Gives a navmesh that has just been baked the links so far.
    pub(super) fn link_up(&self, mesh: &mut NavMesh, size: BodySize) {
        self.links.iter().enumerate().for_each(|(index, def)| offer(def, index, mesh, size));
    }
}

fn offer(def: &LinkDef, index: usize, mesh: &mut NavMesh, size: BodySize) {
    if def.admits(size) {
        prechecked(mesh.add_link(def.numbered(index)));
    }
}
