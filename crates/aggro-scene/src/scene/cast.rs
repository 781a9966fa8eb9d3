//! The `[[spawn]]` tables, and the names of the bodies that they make.

use std::collections::BTreeMap;

use aggro::{Vec3, Waypoint};
use glam::Vec2;
use toml::Spanned;

use super::Scene;
use super::document::Node;
use super::error::{Fault, Span, unknown};
use super::format::{RouteKey, SpawnTable, StopTable, whole};
use super::kinds::Kind;

/// Each body of a group has its own copy of the name, the route and the patrol.
const MAX_GROUP_NAME: usize = 100;
const MAX_STOPS: usize = 4 * Scene::MAX_BODIES;

/// All bodies of a scene, numbered in the order of the file.
#[derive(Clone, Debug, Default)]
pub(crate) struct Cast {
    pub spawns: Vec<Spawn>,
    by_name: BTreeMap<String, usize>,
    bodies: usize,
}

/// One body, or a counted group.
#[derive(Clone, Debug)]
pub(crate) struct Spawn {
    pub name: String,
    /// Its place in [`Scene::kinds`].
    pub kind: usize,
    pub first_body: usize,
    pub count: Option<usize>,
    pub place: Place,
    pub facing: Option<Vec3>,
    pub layer: u32,
    pub roams: bool,
    /// The stops, and where they are written.
    pub patrol: Option<(Vec<Waypoint>, Span)>,
    /// Where the place is written.
    pub span: Span,
}

#[derive(Clone, Debug)]
pub(crate) enum Place {
    At(Vec3),
    /// There is at least one key, and the times never fall.
    Route {
        keys: Vec<RouteKey>,
        face_ahead: bool,
    },
    /// Scattered between two (x, z) corners, or over the whole level.
    Scattered(Option<[Vec2; 2]>),
}

impl Spawn {
    pub fn bodies(&self) -> usize {
        self.count.unwrap_or(1)
    }

    /// The keys and stops of all its bodies.
    fn stops(&self) -> usize {
        let keys = if let Place::Route { keys, .. } = &self.place { keys.len() } else { 0 };
        let stops = self.patrol.as_ref().map_or(0, |(stops, _)| stops.len());
        self.bodies().saturating_mul(keys + stops)
    }

    pub fn name_of(&self, member: usize) -> String {
        if self.count.is_some() { format!("{}#{member}", self.name) } else { self.name.clone() }
    }
}

impl Cast {
    /// The spawn that makes the body of this number.
    pub fn spawn_of(&self, body: usize) -> &Spawn {
        &self.spawns[self.spawns.partition_point(|spawn| spawn.first_body <= body) - 1]
    }

    pub(super) fn read(tables: &[Spanned<SpawnTable>], kinds: &[Kind]) -> Result<Self, Fault> {
        let (mut cast, mut stops) = (Self::default(), 0);
        for table in tables {
            let spawn = read_spawn(table, kinds, cast.bodies)?;
            cast.bodies += spawn.bodies();
            if cast.bodies > Scene::MAX_BODIES {
                let cause = format!("a scene may have at most {} bodies", Scene::MAX_BODIES);
                return Err(Fault::at(table.span(), cause));
            }
            stops = spawn.stops().saturating_add(stops);
            if stops > MAX_STOPS {
                let cause = format!(
                    "the routes and patrols of all bodies may have at most {MAX_STOPS} stops"
                );
                return Err(Fault::at(table.span(), cause));
            }
            cast.by_name.entry(spawn.name.clone()).or_insert(cast.spawns.len());
            cast.spawns.push(spawn);
        }
        for (index, Spawn { name, count, .. }) in cast.spawns.iter().enumerate() {
            let span = written_name(tables[index].get_ref()).span();
            if name.is_empty() {
                return Err(Fault::at(span, "`name` must not be empty"));
            }
            if count.is_some() && name.chars().count() > MAX_GROUP_NAME {
                let cause = format!("a group's name may have at most {MAX_GROUP_NAME} characters");
                return Err(Fault::at(span, cause));
            }
            if cast.by_name[name] != index || cast.member(name).is_some() {
                return Err(Fault::at(
                    span,
                    format!("duplicate name `{name}`: each spawn needs its own"),
                ));
            }
        }
        Ok(cast)
    }

    /// The spawn and the number of the body called `name`.
    pub fn find(&self, name: &str) -> Result<(&Spawn, usize), String> {
        match (self.spawn(name), self.member(name)) {
            (_, Some(member)) => Ok(member),
            (Some(spawn @ Spawn { count: None, .. }), _) => Ok((spawn, spawn.first_body)),
            _ => Err(match self.spawn(name.rsplit_once('#').map_or(name, |(group, _)| group)) {
                Some(Spawn { name: group, count: Some(count), .. }) => format!(
                    "unknown name `{name}`; `{group}` is a group of {count}, counted from `{group}#0`"
                ),
                _ => unknown("name", name, self.spawns.iter().map(|spawn| spawn.name.as_str())),
            }),
        }
    }

    /// The number of the body that is `written` as the player, or else of the first without a brain.
    pub(super) fn player(
        &self,
        written: Option<&Spanned<String>>,
        kinds: &[Kind],
    ) -> Result<Option<usize>, Fault> {
        let is_fit = |spawn: &&Spawn| spawn.bodies() > 0 && kinds[spawn.kind].def.brain.is_none();
        let Some(name) = written else {
            return Ok(self.spawns.iter().find(is_fit).map(|spawn| spawn.first_body));
        };
        let (_, body) = self.find(name.get_ref()).map_err(|cause| Fault::at(name.span(), cause))?;
        Ok(Some(body))
    }

    fn spawn(&self, name: &str) -> Option<&Spawn> {
        self.by_name.get(name).map(|&index| &self.spawns[index])
    }

    fn member(&self, name: &str) -> Option<(&Spawn, usize)> {
        let (group, member) = name.rsplit_once('#')?;
        let (spawn, member) = (self.spawn(group)?, member.parse().ok()?);
        (member < spawn.count? && spawn.name_of(member) == name)
            .then(|| (spawn, spawn.first_body + member))
    }
}

/// Refuses a bare point as a stop, which serde would read as the stop's fields in order.
pub(super) fn check_stops(root: &Node) -> Result<(), Fault> {
    fn items<'n, 'a>(node: &'n Node<'a>, key: &str) -> &'n [Node<'a>] {
        let list = node.get_ref().get(key).and_then(|list| list.get_ref().as_array());
        list.map_or(&[], |list| list)
    }
    for (key, form) in [("patrol", "{ at = [x, y, z] }"), ("route", "{ time = 0, at = [x, y, z] }")]
    {
        let mut stops = items(root, "spawn").iter().flat_map(|spawn| items(spawn, key));
        if let Some(stop) = stops.find(|stop| stop.get_ref().as_table().is_none()) {
            return Err(Fault::at(
                stop.span(),
                format!("each stop of a `{key}` is a table: `{form}`"),
            ));
        }
    }
    Ok(())
}

/// A spawn without a name is called after its kind.
fn written_name(table: &SpawnTable) -> &Spanned<String> {
    table.name.as_ref().unwrap_or(&table.kind)
}

fn read_spawn(
    table: &Spanned<SpawnTable>,
    kinds: &[Kind],
    first_body: usize,
) -> Result<Spawn, Fault> {
    let (header, table) = (table.span(), table.get_ref());
    let (wanted, known) = (table.kind.get_ref(), kinds.iter().map(|kind| kind.name.as_str()));
    let kind = known.clone().position(|name| name == wanted);
    let kind = kind.ok_or_else(|| Fault::at(table.kind.span(), unknown("kind", wanted, known)))?;
    let roam = table.roam.as_ref().filter(|roam| *roam.get_ref());
    if let Some(roam) = roam {
        if kinds[kind].def.brain.is_some() {
            let cause =
                format!("`roam` is for a body that is no monster, but `{wanted}` has a brain");
            return Err(Fault::at(roam.span(), cause));
        }
        if table.route.is_some() {
            return Err(Fault::at(roam.span(), "a body cannot both `roam` and follow a `route`"));
        }
    }
    if let (Some(patrol), None) = (&table.patrol, &kinds[kind].def.brain) {
        let cause = format!("`patrol` is for a monster, but `{wanted}` has no brain: use `route`");
        return Err(Fault::at(patrol.span(), cause));
    }
    let (place, span) = read_place(table, header)?;
    Ok(Spawn {
        name: written_name(table).get_ref().clone(),
        kind,
        first_body,
        count: whole("count", &table.count, 0..=Scene::MAX_BODIES as i64)?.map(|n| n as usize),
        place,
        facing: table.facing.map(|facing| facing.0),
        layer: whole("layer", &table.layer, 0..=u32::MAX.into())?.unwrap_or(0) as u32,
        roams: roam.is_some(),
        patrol: table
            .patrol
            .as_ref()
            .map(|stops| (stops.get_ref().iter().map(waypoint).collect(), stops.span())),
        span,
    })
}

fn waypoint(stop: &StopTable) -> Waypoint {
    let (pause, facing) = (stop.pause.map_or(0.0, |pause| pause.0), stop.facing.map(|way| way.0));
    Waypoint { at: stop.at.point(), pause, facing }
}

fn read_place(table: &SpawnTable, header: Span) -> Result<(Place, Span), Fault> {
    match (&table.at, &table.route, &table.area) {
        (None, None, None) if table.count.is_some() => Ok((Place::Scattered(None), header)),
        (None, None, None) => Ok((Place::At(Vec3::ZERO), header)),
        (Some(at), None, None) => Ok((Place::At(at.get_ref().point()), at.span())),
        (at, Some(route), None) => {
            let keys = read_route(route)?;
            if let Some(at) = at.as_ref().filter(|at| *at.get_ref() != keys[0].at) {
                let cause = "a body starts at the first key of its `route`: leave `at` out";
                return Err(Fault::at(at.span(), cause));
            }
            Ok((Place::Route { keys, face_ahead: table.face_ahead }, route.span()))
        }
        (None, None, Some(area)) => {
            let [min_x, min_z, max_x, max_z] = area.get_ref().0;
            if min_x >= max_x || min_z >= max_z {
                let cause = "`area` is [min x, min z, max x, max z], with each min below its max";
                return Err(Fault::at(area.span(), cause));
            }
            let corners = [Vec2::new(min_x, min_z), Vec2::new(max_x, max_z)];
            Ok((Place::Scattered(Some(corners)), area.span()))
        }
        (_, _, Some(area)) => Err(Fault::at(area.span(), "`area` cannot go with `at` or `route`")),
    }
}

fn read_route(route: &Spanned<Vec<Spanned<RouteKey>>>) -> Result<Vec<RouteKey>, Fault> {
    let keys = route.get_ref();
    if keys.is_empty() {
        return Err(Fault::at(route.span(), "a `route` needs at least one key"));
    }
    for pair in keys.windows(2) {
        let (before, time) = (pair[0].get_ref().time.0, pair[1].get_ref().time.0);
        if time < before {
            let cause =
                format!("the times of a `route` must not fall, but {time} follows {before}");
            return Err(Fault::at(pair[1].span(), cause));
        }
    }
    Ok(keys.iter().map(|key| *key.get_ref()).collect())
}
