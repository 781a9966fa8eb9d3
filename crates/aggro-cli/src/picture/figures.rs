//! The bodies and what they did, drawn over the level.

use std::collections::BTreeMap;

use aggro::draw::Layers;
use aggro::{Blocks, Entity, FactionId, KindDef, Line, LineTest, LinkDef, Status, Vec3, World};
use aggro_scene::Runner;
use glam::{Vec2, Vec3Swizzles};

use super::canvas::{Canvas, circle, text, text_width};
use super::frame::{BACKGROUND, INK, Legend, Symbol};
use super::{FEW, Picture, is_named, outline};

/// The first faction in the scene gets the first colour.
const COLOURS: [&str; 6] = ["#56c2ff", "#ff9d4d", "#8fe388", "#d9a0ff", "#ffe066", "#5fe3d0"];
const MOST_DOTS: usize = 30_000;
const LABEL_SIZE: f32 = 14.0;
/// A longer step of a trail is a teleport.
const LONGEST_STEP: f32 = 5.0;

struct Figure<'a> {
    body: Entity,
    status: Status,
    kind: &'a KindDef,
    colour: &'static str,
    /// Whether it is drawn large, with its name and ranges.
    is_star: bool,
}

struct Painter<'a> {
    canvas: &'a mut Canvas,
    world: &'a World,
    legend: Legend,
    /// The boxes that labels must keep out of.
    taken: Vec<[Vec2; 2]>,
}

pub fn draw(canvas: &mut Canvas, picture: &Picture, runner: &Runner) -> Legend {
    let mut legend = Legend::default();
    let figures = figures(runner, picture, &mut legend);
    let colours: BTreeMap<Entity, &Figure> = figures.iter().map(|it| (it.body, it)).collect();
    let (stars, extras): (Vec<&Figure>, Vec<_>) = figures.iter().partition(|figure| figure.is_star);
    let mut painter = Painter { canvas, world: runner.world(), legend, taken: Vec::new() };

    for (index, sighting) in picture.sightings.iter().enumerate() {
        let colour = colours.get(&sighting.who).map_or(COLOURS[0], |figure| figure.colour);
        // Cones from nearly one spot would pile up into a blot.
        if picture.sightings[..index]
            .iter()
            .all(|earlier| earlier.from.distance(sighting.from) > 3.0)
        {
            painter.cone(&sighting.cone, colour, 0.07);
        }
        let line = painter.canvas.line([sighting.from, sighting.to]);
        painter.stroke(&line, Symbol::Sighting, colour);
    }
    for area in &picture.areas {
        let line = painter.canvas.line(area.iter().copied()) + "z";
        painter.stroke(&line, Symbol::Area, INK);
    }
    // Many cones together must still let the level show through.
    let seers = stars.iter().filter(|it| it.kind.sight.is_some() && !it.status.dead).count();
    stars.iter().for_each(|figure| painter.senses(figure, (0.45 / seers as f32).min(0.2)));
    runner.world().level().links().iter().for_each(|link| painter.link(link));
    for figure in extras.iter().chain(&stars) {
        if let Some(trail) = picture.trails.get(&figure.body) {
            painter.trail(figure, &trail.points);
        }
    }
    extras.iter().for_each(|figure| painter.extra(figure));
    painter.blows(&picture.blows, if extras.is_empty() { 1.0 } else { 0.3 });
    extras.iter().filter(|figure| figure.status.dead).for_each(|figure| painter.cross(figure, 0.9));
    stars.iter().for_each(|figure| painter.star(figure));
    stars.iter().for_each(|figure| painter.label(figure, runner.name(figure.body)));
    painter.legend
}

/// The bodies to draw. Adds their factions to `legend`.
fn figures<'a>(runner: &'a Runner, picture: &Picture, legend: &mut Legend) -> Vec<Figure<'a>> {
    let world = runner.world();
    let every = world.entity_count().div_ceil(MOST_DOTS).max(1);
    let (mut figures, mut stars) = (Vec::new(), 0);
    let mut colours = BTreeMap::<FactionId, &str>::new();
    for body in world.entities() {
        let Ok(status) = world.status(body) else { continue };
        let Ok(kind) = world.kind_def(status.kind) else { continue };
        let is_star = stars < FEW && (world.entity_count() <= FEW || is_named(runner, body));
        stars += usize::from(is_star);
        let next = COLOURS[colours.len() % COLOURS.len()];
        let colour = *colours.entry(status.faction).or_insert_with(|| {
            legend.colours.push((kind.faction().to_owned(), next));
            next
        });
        if is_star || body.index().is_multiple_of(every) || picture.trails.contains_key(&body) {
            figures.push(Figure { body, status, kind, colour, is_star });
        }
    }
    figures
}

impl Painter<'_> {
    fn stroke(&mut self, data: &str, symbol: Symbol, colour: &str) {
        if !data.is_empty() {
            self.legend.symbols.insert(symbol);
            self.canvas.path(data, symbol.style(colour));
        }
    }

    /// An arrow to each end that it leads to. A ladder that is too steep for one is a ring.
    fn link(&mut self, &LinkDef { from, to, two_way, .. }: &LinkDef) {
        const HEAD: f32 = 6.0;
        if !self.canvas.shows(&[from, to]) {
            return;
        }
        let mut data = self.canvas.line([from, to]);
        let (from, to) = (self.canvas.pixel(from), self.canvas.pixel(to));
        if from.distance(to) < HEAD {
            self.canvas.add(circle(to, HEAD, Symbol::Link.style(INK)));
        } else {
            for (tail, tip) in [(from, to), (to, from)].into_iter().take(1 + usize::from(two_way)) {
                let back = (tail - tip).normalize() * HEAD;
                let [a, b] = [0.7, -0.7].map(|side| tip + back + back.perp() * side);
                data += &format!(
                    "M{:.1},{:.1} {:.1},{:.1} {:.1},{:.1}",
                    a.x, a.y, tip.x, tip.y, b.x, b.y
                );
            }
        }
        self.stroke(&data, Symbol::Link, INK);
    }

    fn cone(&mut self, outline: &[Vec3], colour: &str, opacity: f32) {
        self.legend.symbols.insert(Symbol::Cone);
        let style = format!(r#"{} fill-opacity="{opacity}""#, Symbol::Cone.style(colour));
        self.canvas.path(&(self.canvas.line(outline.iter().copied()) + "z"), style);
    }

    fn senses(&mut self, Figure { body, status, kind, colour, .. }: &Figure, opacity: f32) {
        if let Some(outline) = outline(self.world, *body, Layers::CONES) {
            self.cone(&outline, colour, opacity);
        }
        let aggro = status
            .home
            .zip(kind.brain.as_ref())
            .map(|(home, it)| (Symbol::Aggro, home, it.aggro_range));
        let interest =
            kind.interest.as_ref().map(|it| (Symbol::Interest, status.position, it.range));
        for (symbol, centre, range) in aggro.into_iter().chain(interest).filter(|it| it.2 > 0.0) {
            self.legend.symbols.insert(symbol);
            let radius = range * self.canvas.pixels_per_metre;
            self.canvas.add(circle(self.canvas.pixel(centre), radius, symbol.style(colour)));
        }
    }

    fn trail(&mut self, figure: &Figure, points: &[Vec3]) {
        if points.len() < 2 {
            return;
        }
        let points = [points, &[figure.status.position]].concat();
        let steps: Vec<_> =
            points.windows(2).map(|step| (self.manner(figure, step), step[0], step[1])).collect();
        self.canvas.add(format_args!(
            r#"<g opacity="{}">"#,
            if figure.is_star {
                1.0
            } else if figure.status.state.is_none() {
                0.7
            } else {
                0.2
            }
        ));
        for run in steps.chunk_by(|a, b| a.0 == b.0) {
            let (symbol, start, _) = run[0];
            let line = self.canvas.line([start].into_iter().chain(run.iter().map(|step| step.2)));
            self.stroke(&line, symbol, figure.colour);
        }
        if figure.is_star {
            let style =
                format!(r#"fill="{BACKGROUND}" stroke="{}" stroke-width="2""#, figure.colour);
            self.canvas.add(circle(self.canvas.pixel(points[0]), 3.5, style));
        }
        self.canvas.add("</g>");
    }

    /// How to draw one step of a trail.
    fn manner(&self, figure: &Figure, step: &[Vec3]) -> Symbol {
        let head = step[1] + Vec3::Y * figure.kind.height;
        let upward = Line { from: head, to: head + Vec3::Y * 100.0 };
        if step[0].distance(step[1]) > LONGEST_STEP {
            Symbol::Teleport
        } else if self.world.level().rays().first_hit(upward, Blocks::MOVE).is_some() {
            Symbol::Covered
        } else {
            Symbol::Trail
        }
    }

    fn extra(&mut self, Figure { status, kind, colour, .. }: &Figure) {
        if !status.dead {
            let opacity = if status.asleep { 0.35 } else { 1.0 };
            self.legend.symbols.extend(status.asleep.then_some(Symbol::Asleep));
            let least = if status.state.is_some() { 1.6 } else { 2.6 };
            let radius = (kind.radius * self.canvas.pixels_per_metre).max(least);
            let style = format_args!(r#"fill="{colour}" fill-opacity="{opacity}""#);
            self.canvas.add(circle(self.canvas.pixel(status.position), radius, style));
        }
    }

    /// Blows on one spot make a larger burst.
    fn blows(&mut self, places: &[Vec3], size: f32) {
        let mut spots = BTreeMap::<[i32; 2], (Vec2, f32)>::new();
        for at in places.iter().map(|&place| self.canvas.pixel(place)) {
            spots.entry((at / 8.0).as_ivec2().to_array()).or_insert((at, 0.0)).1 += 1.0;
        }
        for (at, count) in spots.into_values() {
            self.legend.symbols.insert(Symbol::Blow);
            self.canvas.add(Symbol::Blow.mark(at, size * (1.0 + 0.4 * count.min(6.0)), ""));
        }
    }

    fn cross(&mut self, figure: &Figure, size: f32) {
        self.legend.symbols.insert(Symbol::Death);
        self.canvas.add(Symbol::Death.mark(
            self.canvas.pixel(figure.status.position),
            size,
            figure.colour,
        ));
    }

    fn radius(&self, figure: &Figure) -> f32 {
        (figure.kind.radius * self.canvas.pixels_per_metre)
            .clamp(if figure.kind.radius < 0.15 { 3.0 } else { 6.0 }, 60.0)
    }

    fn star(&mut self, figure: &Figure) {
        let (at, radius) = (self.canvas.pixel(figure.status.position), self.radius(figure));
        self.taken.push([at - radius, at + radius]);
        if figure.status.dead {
            let style =
                format!(r#"fill="{BACKGROUND}" stroke="{}" stroke-width="1.5""#, figure.colour);
            self.canvas.add(circle(at, 10.0, style));
            return self.cross(figure, 1.0);
        }
        let style = format!(r#"fill="{}" stroke="{BACKGROUND}" stroke-width="1.5""#, figure.colour);
        let ahead = figure.status.facing.xz().normalize_or_zero() * radius;
        let nose =
            [ahead * 1.8, ahead * 0.4 + ahead.perp() * 0.8, ahead * 0.4 - ahead.perp() * 0.8];
        let nose = nose.map(|offset| format!("{:.1},{:.1}", at.x + offset.x, at.y + offset.y));
        self.canvas.path(&format!("M{}z", nose.join(" ")), &style);
        self.canvas.add(circle(at, radius, style));
    }

    /// Puts the name on the first free side of the body.
    fn label(&mut self, figure: &Figure, name: &str) {
        let at = self.canvas.pixel(figure.status.position);
        let half = Vec2::new(text_width(name, LABEL_SIZE), LABEL_SIZE) / 2.0;
        let is_free = |&centre: &Vec2| {
            let (min, max) = (centre - half, centre + half);
            let overlaps = |[low, high]: &[Vec2; 2]| (min.cmplt(*high) & max.cmpgt(*low)).all();
            (min.cmpge(Vec2::ZERO) & max.cmple(self.canvas.size)).all()
                && !self.taken.iter().any(overlaps)
        };
        let reach = half + self.radius(figure) + 8.0;
        let sides =
            [(0, -1), (0, 1), (1, 0), (-1, 0), (1, -1), (-1, -1), (1, 1), (-1, 1), (0, -2), (0, 2)];
        let spots = sides.map(|(x, y)| at + Vec2::new(x as f32, y as f32) * reach);
        let centre = spots.into_iter().find(is_free).unwrap_or(spots[0]);
        self.taken.push([centre - half, centre + half]);
        let style = format!(
            r#"fill="{}" font-size="{LABEL_SIZE}" font-weight="600" text-anchor="middle" stroke="{BACKGROUND}" stroke-width="3.5" paint-order="stroke""#,
            figure.colour
        );
        self.canvas.add(text(centre + Vec2::Y * LABEL_SIZE * 0.35, name, style));
    }
}
