//! What floats over the bodies: names, health and cast bars, awareness marks and damage numbers.

use aggro::{Awareness, Entity, State};
use aggro_scene::Runner;
use kiss3d::egui::{self, Align2, Color32, FontId, Painter, Pos2, Rect, Stroke, vec2};

use super::theme::{self, INK, NIGHT, fill_bar};
use super::words::{name, number};
use crate::play::journal::Shape;
use crate::{Actor, Testbed};

/// In a world of more bodies than these, only the hurt have labels, and this many of them.
const FEW: usize = 24;
/// Among more bodies than these, names and full health bars would crowd the picture.
const NAMED: usize = 7;
const BAR: egui::Vec2 = vec2(38.0, 7.0);
const TEXT_HEIGHT: f32 = 14.0;
/// A label that must give way by more points than these would seem to be another body's.
const FARTHEST: f32 = 44.0;
const MARK_SIZE: f32 = 24.0;
const NUMBERS_PER_BODY: usize = 2;
const NUMBER_SECONDS: f64 = 1.0;

/// One row of a label, from the head upward.
enum Row {
    /// Shares of full health: as it is, and as it slides.
    Health {
        real: f32,
        shown: f32,
        colour: Color32,
    },
    Cast(f32),
    /// Points at the hero in a crowd.
    Arrow,
    Text(String, Color32),
    /// A `?` or a `!`, in a ring that is filled to a share.
    Mark(&'static str, f32, Color32),
}

struct Labels<'a> {
    testbed: &'a Testbed,
    painter: Painter,
    /// What the labels so far cover.
    taken: Vec<Rect>,
}

pub fn show(egui: &egui::Context, testbed: &Testbed) {
    let painter = egui.layer_painter(egui::LayerId::background());
    let mut labels = Labels { testbed, painter, taken: Vec::new() };
    let is_few = testbed.play.world().entity_count() <= FEW;
    let sees = testbed.camera.sees();
    let rows = testbed
        .actors()
        .iter()
        .filter(|actor| sees(actor.position))
        .map(|actor| (actor, rows(testbed, actor, is_few)));
    let mut labelled: Vec<_> = rows.filter(|(_, rows)| !rows.is_empty()).take(FEW).collect();
    if is_few {
        labels.taken = labelled.iter().map(|(actor, _)| labels.body(actor)).collect();
    }
    // Labels give way upward, so the lowest goes first.
    labelled.sort_by(|a, b| labels.anchor(b.0).y.total_cmp(&labels.anchor(a.0).y));
    labelled.iter().for_each(|(actor, rows)| labels.label(actor, rows));
    labels.numbers();
}

fn rows(testbed: &Testbed, actor: &Actor, is_few: bool) -> Vec<Row> {
    let (world, status, who) = (testbed.play.world(), &actor.status, Some(actor.who));
    let Ok(kind) = world.kind_def(status.kind) else { return Vec::new() };
    let name = || name(testbed.play.runner(), actor.who);
    let (real, shown) =
        ((status.health / kind.health) as f32, (status.health_bar / kind.health) as f32);
    let mut rows =
        Vec::from_iter((who == testbed.hero() && testbed.play.is_crowd()).then_some(Row::Arrow));
    if shown <= 0.0 || !(is_few || is_star(testbed, actor) || real < 1.0) {
        return rows;
    }
    let is_enemy =
        testbed.hero().is_some_and(|hero| world.are_enemies(hero, actor.who).unwrap_or(false));
    let is_roomy = testbed.actors().len() <= NAMED;
    if real < 1.0 || (is_roomy && (status.in_combat || status.target.is_some())) {
        rows.push(Row::Health {
            real,
            shown,
            colour: if is_enemy { theme::RED } else { theme::GREEN },
        });
    }
    if status.dead {
        return rows;
    }
    if let Ok(Some(cast)) = world.cast_of(actor.who) {
        let skill = Row::Text(world.name_text(cast.skill).to_owned(), theme::VIOLET);
        rows.extend([Row::Cast(cast.progress as f32), skill]);
    } else if status.stunned || status.evading {
        let word = if status.stunned { "stunned" } else { "evading" };
        rows.push(Row::Text(word.to_owned(), theme::AMBER));
    } else if who == testbed.selected
        || (who != testbed.hero() && is_roomy && !name().contains(['#', '+']))
    {
        let colour =
            if who == testbed.selected { theme::colour(crate::palette::SELECTED) } else { INK };
        rows.push(Row::Text(name(), colour));
    }
    rows.extend(mark(actor));
    rows.extend(door_prompt(testbed.play.runner(), actor.who));
    rows
}

fn is_star(testbed: &Testbed, actor: &Actor) -> bool {
    [testbed.hero(), testbed.selected].contains(&Some(actor.who))
}

fn door_prompt(runner: &Runner, who: Entity) -> Option<Row> {
    let plays = runner.player() == Some(who) && runner.is_played_by_hand();
    let (door, is_open) = plays.then(|| runner.door_in_reach()).flatten()?;
    Some(Row::Text(format!("E: {} {door}", if is_open { "shut" } else { "open" }), theme::BLUE))
}

fn mark(Actor { status, .. }: &Actor) -> Option<Row> {
    let meter = status.awareness_meter;
    match (status.state?, status.awareness) {
        (State::Investigate | State::Search, _) | (_, Awareness::Suspicious) => {
            Some(Row::Mark("?", meter, theme::AMBER))
        }
        (_, Awareness::Alerted) => Some(Row::Mark("!", meter, theme::RED)),
        _ => (meter > 0.0).then_some(Row::Mark("?", meter, INK)),
    }
}

impl Labels<'_> {
    fn anchor(&self, actor: &Actor) -> Pos2 {
        let camera = &self.testbed.camera;
        let head = camera.to_screen(actor.top());
        Pos2::new(head.x, head.y - 3.0 - 0.16 * actor.costume.height * camera.scale())
    }

    /// What a body covers, below its own label.
    fn body(&self, actor: &Actor) -> Rect {
        let (camera, top) = (&self.testbed.camera, self.anchor(actor) + vec2(0.0, 1.0));
        let half = 0.5 * actor.costume.radius * camera.scale();
        Rect::from_x_y_ranges(
            top.x - half..=top.x + half,
            top.y..=camera.to_screen(actor.position).y,
        )
    }

    fn size(&self, row: &Row) -> egui::Vec2 {
        match row {
            Row::Health { .. } | Row::Cast(_) => BAR + vec2(0.0, 1.0),
            Row::Arrow => egui::Vec2::splat(16.0),
            Row::Mark(..) => egui::Vec2::splat(MARK_SIZE + 2.0),
            Row::Text(text, colour) => {
                let galley =
                    self.painter.layout_no_wrap(text.clone(), FontId::proportional(12.0), *colour);
                vec2(galley.size().x + 4.0, TEXT_HEIGHT + 1.0)
            }
        }
    }

    /// The first free place for something of `size`, from `foot` upward.
    fn claim(&mut self, foot: Pos2, size: egui::Vec2) -> Rect {
        let mut rect = Align2::CENTER_BOTTOM.anchor_size(foot, size);
        while let Some(other) = self.taken.iter().find(|other| other.intersects(rect)) {
            rect = rect.translate(vec2(0.0, other.top() - rect.bottom() - 0.5));
        }
        self.taken.push(rect);
        rect
    }

    fn label(&mut self, actor: &Actor, rows: &[Row]) {
        let sizes: Vec<_> = rows.iter().map(|row| self.size(row)).collect();
        let size =
            sizes.iter().fold(vec2(0.0, 0.0), |all, row| vec2(all.x.max(row.x), all.y + row.y));
        let mut foot = self.claim(self.anchor(actor), size).center_bottom();
        if self.anchor(actor).y - foot.y > FARTHEST && !is_star(self.testbed, actor) {
            self.taken.pop();
            return;
        }
        for (row, size) in rows.iter().zip(sizes) {
            self.row(row, foot);
            foot.y -= size.y;
        }
    }

    fn row(&self, row: &Row, foot: Pos2) {
        let (painter, frame) = (&self.painter, Align2::CENTER_BOTTOM.anchor_size(foot, BAR));
        let bar = |fills: &[(f32, Color32)]| {
            painter.rect_filled(frame, 3, NIGHT);
            fills
                .iter()
                .for_each(|&(share, fill)| fill_bar(painter, frame.shrink(1.0), share, fill));
        };
        match *row {
            Row::Health { real, shown, colour } => {
                bar(&[(shown.max(real), INK), (shown.min(real), colour)])
            }
            Row::Arrow => {
                let corners = vec![foot, foot + vec2(-9.0, -13.0), foot + vec2(9.0, -13.0)];
                painter.add(egui::Shape::convex_polygon(corners, INK, Stroke::new(2.0, NIGHT)));
            }
            Row::Cast(progress) => bar(&[(progress, theme::VIOLET)]),
            Row::Text(ref text, colour) => self.text(foot, text, 12.0, colour),
            Row::Mark(sign, share, colour) => {
                let (radius, center) = (MARK_SIZE / 2.0, foot - vec2(0.0, MARK_SIZE / 2.0 + 1.0));
                painter.circle_filled(center, radius, NIGHT);
                let turn = |step: u8| {
                    egui::Vec2::angled(
                        std::f32::consts::TAU * (share * f32::from(step) / 24.0 - 0.25),
                    )
                };
                let ring = (0..=24).map(|step| center + turn(step) * (radius - 2.0));
                painter.line(ring.collect(), Stroke::new(2.5, colour));
                self.text(center + vec2(0.0, 9.0), sign, 16.0, colour);
            }
        }
    }

    /// With a dark edge, so that it can be read on any ground, and twice, for weight.
    fn text(&self, foot: Pos2, text: &str, size: f32, colour: Color32) {
        let edge = NIGHT.gamma_multiply(f32::from(colour.a()) / 255.0);
        let edges =
            [(-1.0, 0.0), (1.0, 0.0), (0.0, -1.0), (0.0, 1.0), (1.0, 1.0)].map(|way| (way, edge));
        for (way, colour) in edges.into_iter().chain([((0.0, 0.0), colour); 2]) {
            let font = FontId::proportional(size);
            self.painter.text(foot + way.into(), Align2::CENTER_BOTTOM, text, font, colour);
        }
    }

    /// The newest numbers of each body rise beside its head: the hero's on the left.
    fn numbers(&mut self) {
        let (testbed, mut shown) = (self.testbed, Vec::new());
        let find = |who: Entity| {
            testbed
                .actors()
                .iter()
                .find(|actor| actor.who == who && testbed.camera.sees()(actor.position))
        };
        for sign in testbed.play.journal().signs.iter().rev() {
            let age = ((testbed.play.time() - sign.time) / NUMBER_SECONDS) as f32;
            let Shape::Number { over, change } = sign.shape else { continue };
            let has_room = shown.iter().filter(|&&who| who == over).count() < NUMBERS_PER_BODY;
            let Some(actor) = (age < 1.0 && has_room).then(|| find(over)).flatten() else {
                continue;
            };
            shown.push(over);
            let is_hero = Some(over) == testbed.hero();
            let (text, colour) = match change {
                0.0 => ("miss".to_owned(), INK),
                ..0.0 => (number(change), if is_hero { theme::RED } else { theme::AMBER }),
                _ => (format!("+{}", number(change)), theme::GREEN),
            };
            let size = vec2(10.0 * text.len() as f32, 18.0);
            let aside = (BAR.x + size.x + 6.0) * if is_hero { -0.5 } else { 0.5 };
            let place = self.claim(self.anchor(actor) + vec2(aside, 16.0 - 30.0 * age), size);
            self.text(place.center_bottom(), &text, 18.0, colour.gamma_multiply(1.0 - age.powi(4)));
        }
    }
}
