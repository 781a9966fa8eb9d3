//! What belongs to one entity: its senses, its way, its ranges and its cast.

use aggro_senses::Outcome;

use super::{Drawing, Layers, Segment, palette};
use crate::{
    Awareness, BrainDef, Effect, Entity, Error, InterestDef, KindDef, State, Status, World,
};

impl Drawing {
    /// Adds `layers` of one entity. What its kind lacks is left out, and the dead have nothing.
    pub fn add_entity(&mut self, world: &World, who: Entity, layers: Layers) -> Result<(), Error> {
        let status = world.status(who)?;
        let kind = world.kind_def(status.kind)?;
        let wants = |layer| layers.contains(layer) && !status.dead;
        if let Some(interest) = kind.interest.as_ref().filter(|_| wants(Layers::INTEREST)) {
            self.interest(&status, interest);
        }
        if kind.sight.is_some() && wants(Layers::CONES) {
            self.cone(world, who, &status)?;
        }
        if let Some(brain) = kind.brain.as_ref().filter(|_| wants(Layers::RANGES)) {
            self.ranges(world, who, brain)?;
        }
        if wants(Layers::AREAS) {
            self.telegraph(world, who, kind)?;
        }
        if kind.brain.is_some() && wants(Layers::PATHS) {
            self.path(world, who)?;
        }
        if let Some(sight) = kind.sight.as_ref().filter(|_| wants(Layers::RAYS)) {
            // Feet may be farther apart than the eye is from a body point.
            let range = sight.lose_range.unwrap_or(sight.range) + kind.eye_height();
            for target in world.enemies_near(who, range.min(crate::MAX_RANGE))? {
                self.add_sight(world, who, target)?;
            }
        }
        Ok(())
    }

    /// Adds a line from the eye of `who` to each body point of `target` that is in its cone. A clear
    /// line is green. A blocked one is red, and ends at the wall.
    pub fn add_sight(&mut self, world: &World, who: Entity, target: Entity) -> Result<(), Error> {
        for point in world.explain_sight(who, target)?.points() {
            let (from, to) = (point.line.from, point.line.to);
            let (to, colour) = match &point.outcome {
                Outcome::InView => (to, palette::CLEAR),
                Outcome::Blocked(hit) => {
                    let distance = hit.as_ref().map_or(point.distance, |hit| hit.distance);
                    (from.move_towards(to, distance), palette::DANGER)
                }
                _ => continue,
            };
            self.lines.push(Segment { from, to, colour });
        }
        Ok(())
    }

    fn cone(&mut self, world: &World, who: Entity, status: &Status) -> Result<(), Error> {
        let colour = match (status.state, status.awareness) {
            (None, _) => palette::FRIEND,
            (Some(State::Investigate | State::Search), _) => palette::WARY,
            (Some(state), _) if state.is_fighting() => palette::DANGER,
            (_, Awareness::Suspicious | Awareness::Alerted) => palette::WARY,
            (_, Awareness::Unaware) => palette::CALM,
        };
        let outline = world.view_outline(who)?;
        let ring = || outline.iter().chain(outline.first()).copied();
        self.fan(status.position, ring(), colour.faded(0.22));
        self.trace(ring(), colour.faded(0.7));
        Ok(())
    }

    fn interest(&mut self, status: &Status, interest: &InterestDef) {
        self.disc(status.position, interest.range, palette::INTEREST.faded(0.1));
        self.add_circle(status.position, interest.range, palette::INTEREST);
        if let Some(range) = interest.leave_range.filter(|&range| range > interest.range) {
            self.dashed_circle(status.position, range, palette::INTEREST);
        }
    }

    fn ranges(&mut self, world: &World, who: Entity, brain: &BrainDef) -> Result<(), Error> {
        if brain.aggro_range > 0.0 {
            self.add_circle(world.position(who)?, brain.aggro_range, palette::AGGRO);
        }
        let post = world.post_of(who)?;
        self.dashed_circle(post, brain.leash_range, palette::LEASH);
        self.disc(post, 0.15, palette::LEASH);
        Ok(())
    }

    fn path(&mut self, world: &World, who: Entity) -> Result<(), Error> {
        let Some(end) = world.path_of(who)?.last() else { return Ok(()) };
        let way = [world.position(who)?].into_iter().chain(world.path_of(who)?);
        self.trace(way, palette::PATH.faded(0.85));
        self.disc(end, 0.12, palette::PATH.faded(0.85));
        Ok(())
    }

    fn telegraph(&mut self, world: &World, who: Entity, kind: &KindDef) -> Result<(), Error> {
        let Some(cast) = world.cast_of(who)? else { return Ok(()) };
        let Some(area) = cast.area else { return Ok(()) };
        let skills = kind.skills.iter().filter(|skill| skill.name == world.name_text(cast.skill));
        let only_heals = skills.flat_map(|it| &it.effects).all(|it| matches!(it, Effect::Heal(_)));
        let colour = if only_heals { palette::CLEAR } else { palette::DANGER };
        self.add_area(&area, cast.progress as f32, colour);
        Ok(())
    }
}
